// The checks of a level, in the window.
#include "editor/panels/panels.hpp"
#include "editor/shell/problems.hpp"
#include "lint/stops.hpp"
#include "support/editor_test.hpp"

namespace tilescope::testing {
namespace {

struct Linting : EditorTest {
  void open_example(const std::string& name) {
    ui->drop(example_path("lint/" + name + ".tscn"));
    ASSERT_TRUE(ui->settle());
  }
  std::vector<Cause> causes() {
    return mapped(list_problems(editor()), [](const ProblemEntry& entry) { return entry.problem->cause(); });
  }
  std::vector<Standing> standings() { return mapped(list_problems(editor()), &ProblemEntry::standing); }

  /// A copy of the example with a lip, as a project.
  void open_project() {
    for (const char* name : {"tiles.tres", "tiles.png", "player.gd", "lip.tscn"})
      space.write(std::string("game/") + name, read_file(example_path(std::string("lint/") + name)));
    space.write("game/project.godot", "config_version=5\n");
    ui->drop(space / "game");
    ASSERT_TRUE(ui->settle());
  }
  void change(const std::string& file, const std::string& text) {
    space.write(file, text);
    ASSERT_TRUE(ui->settle());
  }
  std::string mended_tiles() { return replaced(space.read("game/tiles.tres"), "-8.5, 8, -8.5", "-8, 8, -8"); }
};

TEST_F(Linting, APinOpensThePlayerRunningIntoTheFlaw) {
  open_example("lip");
  ASSERT_THAT(causes(), ElementsAre(Cause::lip));
  const Vec2 spot = open().checks.findings()->problems[0].problem.occurrences[1].spot;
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

TEST_F(Linting, ADroppedFolderLeadsToTheTileInOneClickAndItsCardTurnsGreen) {
  open_project();
  EXPECT_EQ(ui->dialog(), "");
  EXPECT_EQ(open().view.canvases.size(), 1U);
  EXPECT_GT(open().view.canvases[0].screen.size.x, 600);
  ui->click_on("lip card");
  EXPECT_TRUE(open().flaw_mark);
  ui->click_on("Next place");
  EXPECT_EQ(editor().chosen.value().occurrence, 1U);

  const std::string flawed = space.read("game/tiles.tres");
  change("game/tiles.tres", mended_tiles());
  EXPECT_THAT(standings(), ElementsAre(Standing::mended));
  EXPECT_FALSE(open().is_finding) << "the flaw is no longer shown";
  EXPECT_FALSE(open().document.is_edited());
  change("game/tiles.tres", flawed);
  EXPECT_THAT(standings(), ElementsAre(Standing::open));
}

TEST_F(Linting, AProblemThatOnlyGoesOutOfSightIsNotCalledMended) {
  open_project();
  const std::string level = space.read("game/lip.tscn");
  change("game/lip.tscn", replaced(level, "res://tiles.tres", "res://gone.tres"));
  EXPECT_THAT(standings(), Not(::testing::Contains(Standing::mended)));
  change("game/lip.tscn", level);
  ASSERT_THAT(standings(), ElementsAre(Standing::open));

  ui->press(SDLK_w);
  ui->drag({56, 88}, {280, 88});
  ASSERT_TRUE(ui->settle());
  EXPECT_THAT(standings(), ElementsAre()) << "painting mends no file";
  const std::vector<std::string> painted = rows();
  change("game/tiles.tres", mended_tiles());
  EXPECT_EQ(rows(), painted);
  EXPECT_TRUE(open().files.source_changed);
}

TEST_F(Linting, ATileThatIsMadeWorseIsNotMended) {
  open_project();
  ui->click_on("lip card");
  ui->click_on("Save as a test...");
  ui->answer(space / "game/lip");
  const std::string tiles = space.read("game/tiles.tres");
  change("game/tiles.tres", replaced(tiles, "2:0/0/physics_layer_0/polygon_0/points", "2:0/0/unused"));
  EXPECT_THAT(standings(), ::testing::AllOf(::testing::Contains(Standing::replaced),
                                            Not(::testing::Contains(Standing::mended))));
  EXPECT_THAT(space.run("check game").output, HasSubstr("lip is gone from tile (2, 0)"));

  change("game/tiles.tres", replaced(tiles, "8, 8, -8, 8)", "8, 8, -8, 8"));
  EXPECT_THAT(editor().own().files.source_error,
              ::testing::AllOf(HasSubstr("tiles.tres:"), Not(HasSubstr("/game/"))));
  change("game/tiles.tres", replaced(tiles, "-8.5, 8, -8.5", "-8, 8, -8"));
  EXPECT_THAT(standings(), ElementsAre(Standing::mended, Standing::mended))
      << "the lip, and the missing shape";
}

TEST_F(Linting, AProjectOpensOnItsMainScene) {
  space.write("game/a.tscn", read_file(example_path("lint/sound.tscn")));
  open_project();
  space.write("game/project.godot", "config_version=5\n[application]\nrun/main_scene=\"res://lip.tscn\"\n");
  ui->drop(space / "game");
  EXPECT_EQ(ui->scene().source->choices.level, "lip.tscn");
}

TEST_F(Linting, AFlawIsIgnoredAndSavedAsATestInWaysThatTheCommandsRead) {
  open_project();
  ui->click_on("lip card");
  ui->click_on("Save as a test...");
  ui->answer(space / "game/lip");
  EXPECT_THAT(space.run("check game").output,
              ::testing::AllOf(HasSubstr("0.5 px"), HasSubstr("0 passed, 1 failed")));
  ui->click_on("Ignore");
  EXPECT_THAT(standings(), ElementsAre(Standing::ignored));
  EXPECT_EQ(space.run("lint game --baseline game/tilescope-baseline.jsonl").status, 0);
  ui->click_on("1 ignored");
  ui->click_on("Bring back");
  EXPECT_EQ(space.run("lint game --baseline game/tilescope-baseline.jsonl").status, 1);

  space.write("game/tiles.tres", mended_tiles());
  EXPECT_THAT(space.run("check game").output, HasSubstr("1 passed, 0 failed"));
  remove_quietly(space / "game/tiles.png");
  EXPECT_THAT(space.run("check game").errors,
              HasSubstr("lip cannot be checked, since the level lacks tiles.png"));
}

TEST_F(Linting, OneLevelPointsToTheErrorsInTheOthers) {
  space.write("game/a.tscn", read_file(example_path("lint/tight-gap.tscn")));
  open_project();
  ASSERT_EQ(ui->scene().source->choices.level, "a.tscn");
  ui->click_on("lip.tscn");
  ASSERT_TRUE(ui->settle());
  EXPECT_THAT(causes(), ElementsAre(Cause::lip));
  EXPECT_NE(editor().game, nullptr);
  ui->click_on("Compare solvers");
  EXPECT_GT(open().view.canvases.size(), 2U);
}

}  // namespace
}  // namespace tilescope::testing
