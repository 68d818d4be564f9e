// The user's own solver or game leads, and a hunt's findings are ticked off as they are mended.
#include "editor/state/leading.hpp"
#include "editor/shell/problems.hpp"

#include "editor/panels/canvas_parts.hpp"
#include "editor/tools/tools.hpp"
#include "support/editor_test.hpp"
#include "support/levels.hpp"
#include "support/played_log.hpp"

namespace tilescope::testing {
namespace {

struct Leading : EditorTest {
  std::string sound = read_file(example_path("solvers/starter.lua"));

  static std::vector<std::string> titles(const Scene& scene) {
    std::vector<std::string> all(scene.lanes.size());
    std::transform(scene.lanes.begin(), scene.lanes.end(), all.begin(),
                   [](const Lane& lane) { return title_of(lane); });
    return all;
  }

  /// The sound solver, with `flaws` done to its answer `x, y`.
  Path write_solver(const std::string& flaws) {
    space.write("sound.lua", sound);
    return space.write("mine.lua",
                       "local sound = require('sound').step\n"
                       "return function(map, x0, y0, w, h, dx, dy)\n"
                       "local x, y = sound(map, x0, y0, w, h, dx, dy, {}, {})\n" +
                           flaws + "\nreturn x, y end");
  }

  void hunt_with(const std::string& flaws) {
    ui->show(wide_level());
    add_chosen_lane(open(), lane_for_file(write_solver(flaws)));
    editor().hunt_settings.options.moves = 8000;
    ui->press(SDLK_h);
    ui->settle();
  }

  const LaneReport& report() { return editor().hunt.value().reports().at(0); }
  bool is_mended(std::size_t problem) {
    return problem < report().rechecks.size() && report().rechecks[problem].is_mended();
  }

  std::vector<std::string> standing() {
    std::vector<std::string> all;
    for (std::size_t index = 0; const Problem& problem : report().report.problems)
      all.push_back(fmt::format("{}{}", name_of(problem.cause()), is_mended(index++) ? " mended" : ""));
    return all;
  }
};

constexpr const char* leaves_a_gap = "if x < x0 + dx - 1e-6 then x = x - 2 end\n";
constexpr const char* sticks = "if x > x0 + dx + 1e-6 then y = y0 end\n";

TEST_F(Leading, YourSolverComesFirstWithSweptAndTheDefaultLanesMakeWay) {
  ui->show(wide_level());
  const std::vector<std::string> usual = titles(ui->scene());
  add_chosen_lane(open(), lane_for_file(write_solver("")));
  EXPECT_THAT(titles(ui->scene()), ElementsAre("mine.lua", "Swept"));
  EXPECT_EQ(open().lane_index(), 0U);
  ui->press(SDLK_z, KMOD_LCTRL);
  EXPECT_EQ(titles(ui->scene()), usual);

  open().edit("Lanes", [](Scene& scene) { set_lanes(scene, {"pixel"}); });
  add_chosen_lane(open(), lane_for_file(space / "mine.lua"));
  EXPECT_THAT(titles(ui->scene()), ElementsAre("mine.lua", "Swept", "Pixel by pixel")) << "chosen lanes stay";
}

TEST_F(Leading, JumpsAndExportsFollowTheSelectedLane) {
  ui->show(wide_level());
  add_chosen_lane(open(), lane_for_file(write_solver("")));
  add_chosen_lane(open(), parse_lane("center"));
  ui->settle();
  ui->press(SDLK_1);
  ui->press(SDLK_n);
  EXPECT_EQ(std::pair(open().lane_index(), open().frame_number()),
            (std::pair<std::size_t, std::size_t>(0, 1)))
      << "another lane's fault is not the user's";
  ui->press(SDLK_e, KMOD_LCTRL);
  ui->press(SDLK_RETURN);
  ui->answer(space / "case");
  ui->settle();
  EXPECT_THAT(titles(load_scene(space / "case.scene.json")), ElementsAre("mine.lua", "Swept"));
  ui->press(SDLK_3);
  ui->press(SDLK_n);
  EXPECT_EQ(open().frame_number(), 3U);
}

TEST_F(Leading, ALogGoesToItsWorstFrameAndThenToTheNextWorst) {
  ui->show(wide_level());
  std::string log = "x,y,w,h,dx,dy,to_x,to_y\n";
  for (const int lost : {0, 2, 0, 3, 6, 0, 4, 0})
    log += fmt::format("100,164,12,12,7,0,{},164\n", 107 - lost);
  ui->drop(space.write("log.csv", log));
  ui->press(SDLK_RETURN);
  ui->settle();
  EXPECT_THAT(titles(ui->scene()), ElementsAre("Your game", "Swept"));
  for (const std::size_t frame : {5U, 7U, 2U, 5U}) {
    ui->press(SDLK_q);
    EXPECT_EQ(open().frame_number(), frame);
  }
}

TEST_F(Leading, TheCoordinatesThatFitALogAreOneButtonAway) {
  const Map map = Map::from_rows(room_with_steps());
  Scene scene = wide_level();
  scene.map = share(Map(map));
  ui->show(scene);
  ui->drop(space.write("log.csv", played_log(map, [](Vec2 at) { return at + Vec2{6, 10}; })));
  ui->press(SDLK_RETURN);
  ui->settle();
  ASSERT_EQ(ui->dialog(), "About this log");
  EXPECT_EQ(ui->scene().boxes.at(0).box.at, (Vec2{26, 30}));
  ui->press_dialog_button("Use these coordinates");
  ui->settle();
  EXPECT_EQ(ui->dialog(), "");
  EXPECT_EQ(ui->scene().boxes.at(0).box.at, (Vec2{20, 20}));
  EXPECT_THAT(titles(ui->scene()), ElementsAre("Your game", "Swept"));
}

TEST_F(Leading, AHuntIsInYourLaneAndItsPinsOpenTheMovesOnTheLevel) {
  hunt_with(leaves_a_gap);
  EXPECT_EQ(editor().hunt.value().reports().size(), 1U);
  const ProblemList problems = list_problems(editor());
  const std::vector<Pin> pins = place_pins(
      open(), editor().look, {editor().settings, editor().painter, problems, &editor().hunt.value()});
  ASSERT_FALSE(pins.empty());
  for (const Pin& pin : pins) {
    EXPECT_EQ(pin.canvas, 0U) << "the reference has none";
    EXPECT_EQ(pin.entry->problem->cause(), Cause::gap);
    EXPECT_THAT(pin.spot.x, ::testing::AnyOf(0, 640)) << "on the left face of the floor or the block";
  }
  const Box start = pins[0].entry->problem->occurrences[pins[0].occurrence].frame.value().start();
  ui->click(pins[0].head.center());
  EXPECT_TRUE(open().is_finding);
  EXPECT_TRUE(is_fault(ui->verdict(0)));
  EXPECT_EQ(ui->verdict(1), Verdict::ok);
  EXPECT_EQ(open().selected_frame()->start(), start);
  EXPECT_LT(open().view.canvases[0].visible().size.x, 16 * 16);
}

TEST_F(Leading, AHuntWithNoFindingsNoLongerVouchesForAChangedSolver) {
  hunt_with("");
  ASSERT_TRUE(report().report.problems.empty());
  EXPECT_FALSE(report().is_outdated);
  write_solver(sticks);
  EXPECT_TRUE(ui->until([&] { return report().is_outdated; }));
}

TEST_F(Leading, AHuntIsOfTheTextOnShowAlsoInARequiredFile) {
  hunt_with("");
  const Path required = space / "sound.lua";
  editor().scripts.file(required).draft =
      "return {step = function(map, x, y, w, h, dx, dy) return x + dx, y + dy end}";
  editor().hunt.reset();
  ui->press(SDLK_h);
  EXPECT_EQ(ui->dialog(), "Save your script?");
  ui->press(SDLK_ESCAPE);
  EXPECT_FALSE(editor().hunt);
  EXPECT_EQ(space.read("sound.lua"), sound);
  ui->press(SDLK_h);
  ui->press(SDLK_RETURN);
  ui->settle();
  EXPECT_GT(report().report.faults, 0U);
  EXPECT_FALSE(report().is_outdated);
}

TEST_F(Leading, ACaseThatFailsForAnotherCauseDoesNotPass) {
  const auto words_after_saving = [&](const std::string& flaws) {
    write_solver(flaws);
    EXPECT_TRUE(ui->until([&] { return report().is_outdated; }));
    ui->settle();
    return mended_words(report().rechecks);
  };
  hunt_with(leaves_a_gap);
  ASSERT_THAT(standing(), ElementsAre("gap"));
  // The smallest case moves on one axis, which this flaw leaves alone.
  EXPECT_THAT(words_after_saving("if x < x0 + dx - 1e-6 then y = y0 end"),
              HasSubstr("These causes are gone, but there is sticky in"));
  EXPECT_EQ(standing_words(report().rechecks.at(0)), "Other faults left");
  const ProblemList problems = list_problems(editor());
  EXPECT_THAT(pins_of(open(), {editor().settings, editor().painter, problems, &editor().hunt.value()}, 0),
              ::testing::Contains(::testing::Field(&Pin::is_mended, false)));
  EXPECT_THAT(words_after_saving(""), HasSubstr("These cases all pass now"));
}

TEST(ANewBox, StandsOnAShapeWhereThereAreNoWholeTiles) {
  Map map({5, 6});
  const ShapeId slab = map.add_shape({"slab", {{{{0, 0.5}, {1, 0.5}, {1, 1}, {0, 1}}}}});
  for (Index col = 0; col < 5; ++col) map.place({col, 3}, slab);
  EXPECT_EQ(box_standing_near(map, {40, 56}).end().y, 56);
}

TEST_F(Leading, EachFindingIsTickedWhenASaveMendsIt) {
  hunt_with(std::string(leaves_a_gap) + sticks);
  ASSERT_THAT(standing(), ::testing::UnorderedElementsAre("gap", "sticky"));
  write_solver(sticks);
  ASSERT_TRUE(ui->until([&] { return !report().rechecks.empty(); }));
  EXPECT_THAT(standing(), ::testing::UnorderedElementsAre("gap mended", "sticky"));
  write_solver("error('a slip')");
  EXPECT_TRUE(ui->until([&] { return !is_mended(0) && !is_mended(1) && !is_busy(editor()); }))
      << "a script that fails has mended nothing";
}

}  // namespace
}  // namespace tilescope::testing
