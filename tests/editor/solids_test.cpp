// Editing solids, and playing among them.
#include "editor/tools/tools.hpp"
#include "render/lane_view.hpp"
#include "support/editor_test.hpp"

namespace tilescope::testing {
namespace {

struct SolidsAndSizes : EditorTest {
  static Scene room() {
    Scene scene;
    scene.map = share(Map::from_rows({"......", "......", "......", "......", "######"}));
    scene.boxes = {{"player", {{2, 40}, {8, 24}}, MoveList{std::vector{Vec2{}}}}};
    set_lanes(scene, {"swept"});
    return scene;
  }

  void select_ferry_that_goes_once(double reach) {
    Scene scene = room();
    scene.solids =
        std::vector<SceneSolid>{{"ferry",
                                 {{32, 16}, {24, 8}},
                                 false,
                                 moves_of({.reach = {reach, 0}, .speed = 4, .comes_back = false})}};
    ui->show(scene);
    open().tools.solid = 0;
  }

  const SceneSolid& solid() { return ui->scene().solids->at(open().tools.solid.value()); }
};

TEST_F(SolidsAndSizes, ASolidIsAddedResizedMovedNudgedDuplicatedAndDeleted) {
  ui->show(room());
  const std::string before = text();
  ui->press(SDLK_x, KMOD_LSHIFT);
  ui->drag({32, 16}, {56, 28});
  EXPECT_EQ(solid().box, (Box{{32, 16}, {24, 12}}));
  ui->drag({56, 28}, {60, 32});
  ui->drag({38, 20}, {42, 30});
  ui->press(SDLK_LEFT);
  EXPECT_EQ(solid().box, (Box{{35, 26}, {28, 16}}));
  ui->press(SDLK_d, KMOD_LCTRL);
  EXPECT_EQ(solid().name, "solid 2");
  ui->press(SDLK_DELETE);
  EXPECT_EQ(ui->scene().solids->size(), 1U);
  EXPECT_EQ(box().box, room().boxes[0].box) << "the box was left alone";
  ui->drag({40, 30}, {40, 30});
  EXPECT_EQ(solid().name, "solid 1");
  while (!open().document.undo_label().empty()) ui->press(SDLK_z, KMOD_LCTRL);
  EXPECT_EQ(text(), before);
}

TEST_F(SolidsAndSizes, ARingRoundsTheCornersAndACapsuleStaysOneWhenItIsResized) {
  ui->show(room());
  ui->press(SDLK_x, KMOD_LSHIFT);
  ui->drag({32, 8}, {64, 48});
  const Vec2 ring = Vec2{64, 8} + Vec2{-10, 10} / open().view.camera.zoom;
  ui->drag(ring, ring + Vec2{-12, 12});
  EXPECT_EQ(solid().box, (Box{{32, 8}, {32, 40}, 16}));
  ui->drag({64, 48}, {52, 48});
  EXPECT_EQ(solid().box, (Box{{32, 8}, {20, 40}, 10}));
  ui->type_into("Radius", {}, "3", -1);
  EXPECT_EQ(solid().box.radius, 3);
}

TEST_F(SolidsAndSizes, APathIsDraggedOutThereAndBackAndCanBeWatched) {
  ui->show(room());
  ui->press(SDLK_x, KMOD_LSHIFT);
  ui->drag({16, 16}, {40, 24});
  ui->drag({28, 20}, {68, 21});
  EXPECT_TRUE(solid().loop);
  EXPECT_EQ(open().frame_total(), 80U);
  EXPECT_EQ(ui->scene().solids.at(0, 40).box.at, (Vec2{56, 16}));
  EXPECT_EQ(ui->scene().solids.at(0, 80).box.at, (Vec2{16, 16}));
  ui->press(SDLK_SPACE);
  ui->frames(10);
  EXPECT_GT(open().frame_number(), 10U);

  ui->press(SDLK_HOME);
  ui->drag({68, 20}, {28, 20});
  EXPECT_THAT(*solid().moves, ElementsAre()) << "the dot is back at its center";
}

TEST_F(SolidsAndSizes, TypingAPathsReachChangesNothingElse) {
  select_ferry_that_goes_once(40);
  open().seek(8);
  ui->frames(2);
  ui->type_into("Goes by", 0, "100", -1);
  EXPECT_EQ(*solid().moves, std::vector(25, Vec2{4, 0}));
  EXPECT_FALSE(solid().loop);
  EXPECT_EQ(open().frame_number(), 8U) << "although a reach of 1 has one frame";

  ui->press(SDLK_RETURN);
  ui->type_into("Goes by", 0, "0", -1);
  ASSERT_THAT(*solid().moves, ElementsAre());
  ui->type_into("Goes by", 1, "-20", -1);
  EXPECT_EQ(*solid().moves, std::vector(5, Vec2{0, -4})) << "it stood still between the two fields";
  EXPECT_FALSE(solid().loop);
  ui->type_into("Speed", {}, "0.25", -1);
  EXPECT_EQ(*solid().moves, std::vector(80, Vec2{0, -0.25}));
}

TEST_F(SolidsAndSizes, APathThatIsDraggedThroughItsStartKeepsItsSettings) {
  select_ferry_that_goes_once(24);
  ui->point_at({68, 20});
  ui->send_button(true);
  ui->frames(1);
  ui->point_at({44, 20});
  ASSERT_THAT(*solid().moves, ElementsAre());
  ui->point_at({20, 20});
  EXPECT_EQ(*solid().moves, std::vector(6, Vec2{-4, 0}));
  EXPECT_FALSE(solid().loop);
}

TEST_F(SolidsAndSizes, AVerdictIsInTheRideOnlyIfAMoverTouchedTheBox) {
  Scene scene = room();
  Map map = *scene.map;
  map.set({0, 4}, Tile::unknown);
  scene.map = share(std::move(map));
  scene.boxes[0].drive = MoveList{std::vector{Vec2{1, 2}}};
  const auto words_with_mover_at = [&](Vec2 at) {
    scene.solids = std::vector<SceneSolid>{{"ferry", {at, {16, 8}}, false, std::vector{Vec2{-1, 0}}}};
    ui->show(scene);
    EXPECT_EQ(open().selected_frame()->all().size(), 2U) << "it is near enough for a ride";
    return outcome_words(*open().selected_frame());
  };
  EXPECT_EQ(words_with_mover_at({30, 20}), "unjudged");
  EXPECT_EQ(words_with_mover_at({10, 44}), "unjudged in the ride");
}

TEST(Shuttles, ReadBackFromTheirMoves) {
  const std::vector<Vec2> moves = moves_of({.reach = {30, -40}, .speed = 2});
  EXPECT_EQ(moves.size(), 50U);
  EXPECT_TRUE(is_shuttle(moves));
  EXPECT_EQ(shuttle_of(moves).reach, (Vec2{30, -40}));
  EXPECT_TRUE(shuttle_of(moves).comes_back);
  EXPECT_FALSE(shuttle_of(moves_of({.reach = {8, 0}, .speed = 1, .comes_back = false})).comes_back);
  EXPECT_FALSE(is_shuttle({{1, 0}, {0, 1}}));
}

TEST_F(SolidsAndSizes, CrouchingIsRecordedAndDrivingAgainReplacesIt) {
  ui->show(room());
  ui->press(SDLK_p);
  ui->send_key(true, SDLK_c);
  ui->frames(5);
  ui->send_key(false, SDLK_c);
  ui->frames(5);
  ui->press(SDLK_p);
  ASSERT_EQ(box().sizes.size(), 2U);
  EXPECT_EQ(box().sizes[1].size, (Vec2{8, 24}));
  open().seek(static_cast<Index>(box().sizes[0].frame));
  ui->settle();
  EXPECT_EQ(open().selected_frame()->last().end(), (Box{{2, 52}, {8, 12}}));
  open().seek(1);
  ui->press(SDLK_p);
  EXPECT_THAT(box().sizes, ElementsAre());
}

TEST_F(SolidsAndSizes, ASizeIsTypedForTheFrameOnShow) {
  ui->show(room());
  ui->type_into("From here", 1, "6");
  EXPECT_THAT(box().sizes, ElementsAre(WantedSize{1, {8, 6}}));
}

TEST_F(SolidsAndSizes, DrivingStopsWhenTheBoxIsCrushed) {
  Scene scene = room();
  scene.solids = std::vector<SceneSolid>{{"press", {{0, 16}, {16, 16}}, false, std::vector(30, Vec2{0, 1})}};
  ui->show(scene);
  ui->press(SDLK_p);
  ASSERT_TRUE(ui->until([&] { return open().playback.mode == Playback::Mode::paused; }));
  EXPECT_THAT(open().message, HasSubstr("crushed at frame 9"));
  ui->settle();
  EXPECT_EQ(outcome_words(*open().selected_frame()), "ok, crushed");
}

TEST_F(SolidsAndSizes, TheHillsAreWalkedCrouchedAndRiddenWithNoFaultInSwept) {
  Scene hills = load_scene(example_path("scenes/20-hills.scene.json"));
  add_lane(hills, parse_lane("sat"));
  hills.follow = hills.lanes[0].id;
  ui->show(hills);
  const LiveLane& swept = open().runs().lanes()[0];
  ASSERT_EQ(swept.marks.size(), frame_count(box()));
  for (const FrameMark& mark : swept.marks) ASSERT_EQ(mark.verdict, Verdict::ok);
  const Box end = swept.track[swept.track.size() - 1].last().end();
  EXPECT_EQ(end.end().y, 80) << "it came back over the top";
  EXPECT_EQ(outcome_words(*open().runs().frame(1, 0, 280)), "dropped by 1 px in the ride");
}

}  // namespace
}  // namespace tilescope::testing
