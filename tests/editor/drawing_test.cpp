// The window draws for as long as it must, and within what the machine has.
#include <glad/gl.h>

#include <thread>

#include "editor/widgets/widgets.hpp"
#include "support/editor_test.hpp"

namespace tilescope::testing {
namespace {

struct Drawing : EditorTest {
  /// Runs the real loop until a turn of it draws nothing.
  void turn_until_asleep() {
    for (int before = -1; before != ImGui::GetFrameCount();) {
      before = ImGui::GetFrameCount();
      ui->application().turn();
    }
  }
};

TEST_F(Drawing, ANewDialogIsDrawnUntilItHasSettledHoweverSlowTheFrames) {
  ui->settle();
  turn_until_asleep();
  int draws = 0;
  editor().dialogs.push_front({"Slow", [&](Editor&) {
                                 ++draws;
                                 std::this_thread::sleep_for(std::chrono::milliseconds(100));
                                 return true;
                               }});
  editor().services.wake();
  turn_until_asleep();
  EXPECT_GE(draws, 4);
  EXPECT_EQ(ImGui::GetCurrentContext()->DimBgRatio, 1);
  EXPECT_FALSE(ImGui::GetTopMostPopupModal()->Hidden);
}

TEST_F(Drawing, WhatAChoreHasToSayIsDrawnWithoutAnyInput) {
  space.write("config/autosave", "a file where the folder should be");
  open().edit_box("Move", [](SceneBox& box) { box.box.at.x += 1; });
  while (editor().dialogs.empty()) ui->application().turn();
  turn_until_asleep();
  ASSERT_NE(ImGui::GetTopMostPopupModal(), nullptr);
  EXPECT_FALSE(ImGui::GetTopMostPopupModal()->Hidden);
  EXPECT_EQ(ImGui::GetCurrentContext()->DimBgRatio, 1);
}

TEST_F(Drawing, AShaderThatDoesNotLinkIsReported) {
  const auto link = std::exchange(glad_glLinkProgram, [](GLuint) {});
  EXPECT_THAT(error_of([] { GridPainter(); }), HasSubstr("cannot link map.frag"));
  glad_glLinkProgram = link;
}

TEST_F(Drawing, AMapLargerThanTheCardsTexturesIsReported) {
  const auto get = std::exchange(glad_glGetIntegerv, [](GLenum, GLint* value) { *value = 64; });
  Scene wide;
  wide.map = share(Map({65, 2}));
  show_scene(editor(), wide);
  ui->frames(2);
  glad_glGetIntegerv = get;
  EXPECT_THAT(open().picture().problem, HasSubstr("at most 64 a side"));
  ui->show(example_scenes().front());
  EXPECT_EQ(open().picture().problem, "");
}

TEST(FramesThatFit, AllLanesShareOneLimitAndShortRunsAreWhole) {
  Scene scene;
  set_lanes(scene, std::vector<std::string>(7, "swept"));
  scene.boxes = {{"long", {}, Physics{.velocity = {}, .frames = 9999000}},
                 {"short", {}, Physics{.velocity = {}, .frames = 1000}}};
  EXPECT_EQ(frames_that_fit(scene), box_frame_limit / 7 - 1000);
  scene.lanes.resize(1);
  EXPECT_GE(frames_that_fit(scene), 9999000U);
}

TEST(Render, KeepsOnlyTheFramesThatItDrawsAndRefusesTooMany) {
#ifdef TILESCOPE_SANITIZED
  GTEST_SKIP() << "a sanitizer cannot run under a memory cap";
#endif
  const Workspace space;
  space.write(
      "s", replaced(tall_box_scene(
                        R"("solvers": ["quad", "center", "axis", "combined", "swept", "overlap", "pixel"])"),
                    "\"moves\": [[3, 0]]", R"("velocity": [0, 0], "frames": 2000000)"));
  const std::string render = "ulimit -d 1048576; LP_NUM_THREADS=0 tilescope render s ";
  const Outcome last = space.shell(render + "--frame 2000000 -o last.png");
  EXPECT_EQ(last.status, 0) << last.errors;
  EXPECT_THAT(space.shell(render + "-o all.gif").errors, HasSubstr("10,000,000 frames over all lanes"));
}

}  // namespace
}  // namespace tilescope::testing
