// The checks of a level, in the window.
#include "editor/panels/panels.hpp"
#include "lint/stops.hpp"
#include "support/editor_test.hpp"

namespace tilescope::testing {
namespace {

struct Linting : EditorTest {
  void open_example(const std::string& name) {
    ui->drop(example_path("lint/" + name + ".tscn"));
    ui->press_dialog_button("Open");
    ASSERT_TRUE(ui->settle());
  }
  std::vector<Cause> causes() { return mapped(editor().own().checks.findings()->problems, &Problem::cause); }
};

TEST_F(Linting, APinOpensThePlayerRunningIntoTheFlaw) {
  open_example("lip");
  ASSERT_THAT(causes(), ElementsAre(Cause::lip));
  const Vec2 spot = open().checks.findings()->problems[0].occurrences[1].spot;
  ui->click(ui->on_screen(spot) - Vec2{0, 14});
  ASSERT_TRUE(ui->settle());
  ASSERT_TRUE(open().flaw_mark);
  EXPECT_EQ(open().flaw_mark->label, "0.5 px lip");
  EXPECT_LT(longest(open().flaw_mark->area.at - spot), 9);
  EXPECT_GT(open().view.camera.zoom, 8);
  const Frame& frame = *open().selected_frame();
  EXPECT_EQ(
      stop_sentence(
          stop_of(*ui->scene().map, frame, open().selected_live().run->settings, open().origins()).value()),
      "Stopped by a 0.5 px lip: layer Ground, cell (15, 6), tile (2, 0) of tiles.tres.");
}

TEST_F(Linting, AnEditOrAnotherSizeIsCheckedAgain) {
  open_example("tight-gap");
  EXPECT_THAT(causes(), ElementsAre(Cause::tight_gap));
  open().edit_box("Shrink", [](SceneBox& player) { player.box.size.y = 15; });
  ui->frames(1);
  ASSERT_TRUE(ui->settle());
  EXPECT_THAT(causes(), ElementsAre());
  ui->press(SDLK_z, KMOD_CTRL);
  ASSERT_TRUE(ui->settle());
  EXPECT_THAT(causes(), ElementsAre(Cause::tight_gap));

  ui->press(SDLK_w);
  ui->drag({136, 88}, {168, 88});
  ASSERT_TRUE(ui->settle());
  EXPECT_THAT(causes(), ElementsAre());
}

}  // namespace
}  // namespace tilescope::testing
