#include "editor/hunting.hpp"

#include "support/editor_test.hpp"

namespace tilescope::testing {
namespace {

struct Hunting : EditorTest {
  void hunt_to_the_end() {
    editor().hunt.options.moves = 5000;
    editor().hunt.options.least_size = editor().hunt.options.most_size = {12, 48};
    start_hunt(editor());
    ui->settle();
  }
};

TEST_F(Hunting, AFindingHasAWayBackAndAnotherSceneForgetsTheHunt) {
  ui->drop(space.write("a.scene.json", tall_box_scene()));
  const std::string before = text();
  hunt_to_the_end();
  open_finding(editor(), editor().hunt.reports.at(1).report.findings.at(0).scene);
  EXPECT_TRUE(is_fault(ui->verdict(0)));
  open_finding(editor(), editor().hunt.reports.at(0).report.findings.at(0).scene);
  leave_finding(editor());
  EXPECT_EQ(text(), before);
  EXPECT_EQ(editor().files.path, space / "a.scene.json");
  EXPECT_EQ(editor().hunt.reports.size(), 3U);

  start_hunt(editor());
  ui->show(example_scenes().back());
  EXPECT_TRUE(editor().hunt.reports.empty());
}

TEST_F(Hunting, AStoppedHuntListsTheLanesThatItNeverReached) {
  editor().hunt.options.moves = 1000000000000;
  start_hunt(editor());
  editor().hunt.stop.request_stop();
  ui->settle();
  ASSERT_EQ(editor().hunt.reports.size(), 3U);
  for (const LaneHunt& lane : editor().hunt.reports) EXPECT_EQ(lane.report.end, HuntEnd::stopped);
}

TEST_F(Hunting, ALaneThatRefusesTheSpeedSaysSoAndTheOthersGoOn) {
  edit(editor(), "Lanes", [](Scene& scene) {
    scene.lanes = {{.spec = "quad:substep=0.001"}, {.spec = "swept"}};
  });
  ui->settle();
  editor().hunt.options.speed = 70;
  hunt_to_the_end();
  ASSERT_EQ(editor().hunt.reports.size(), 2U);
  EXPECT_THAT(editor().hunt.reports[0].error, HasSubstr("65,536 substeps"));
  EXPECT_EQ(editor().hunt.reports[1].report.moves, 5000U);
}

TEST_F(Hunting, ALaneThatCannotBeHuntedDoesNotStopTheOthers) {
  add_lane(editor(), lane_for_file(space.write("broken.lua", "return function(")));
  add_lane(editor(), {.spec = "swept"});
  ui->settle();
  hunt_to_the_end();
  ASSERT_EQ(editor().hunt.reports.size(), 5U);
  EXPECT_GT(editor().hunt.reports[4].report.moves, 0U);
}

}  // namespace
}  // namespace tilescope::testing
