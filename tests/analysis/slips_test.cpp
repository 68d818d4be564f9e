// A one-line slip in a script is one problem, with a cause and with that line marked.
#include <cstring>

#include "analysis/diagnosis.hpp"
#include "hosts/external.hpp"
#include "scene/file/lane_spec.hpp"
#include "support/hunts.hpp"
#include "support/workspace.hpp"

namespace tilescope::testing {
namespace {

struct Slip {
  const char* right;  ///< Text of the starter script, and what it becomes.
  const char* wrong;
  Cause cause;
  const char* words;  ///< A part of the diagnosis.
};

constexpr std::array starter_slips{
    Slip{"line * tile - size", "line * tile", Cause::gap,
         "12 px past a plain face. That is the box's width."},
    Slip{"(line + 1) * tile", "(line + 2) * tile", Cause::gap, "That is 1 whole tile"},
    Slip{"line * tile - size", "line - size", Cause::coordinates, "cells and pixels"},
    Slip{"slide(x, w,", "slide(x, h,", Cause::gap, "uses the box's height where it needs the width"},
    Slip{"row = top, bottom", "row = top, bottom + 1", Cause::touching, "rows tested go one too far down"},
    Slip{"last + 1, new_last", "last + 1, new_last + 1", Cause::touching, "than the move reaches"},
    Slip{"col = left, right", "col = left + 1, right", Cause::missed_tile, "leaves out the leftmost column"},
    Slip{"line = first - 1", "line = first - 2", Cause::missed_tile, "that the move enters"},
    Slip{"math.ceil", "math.floor", Cause::missed_tile, "never asked about"},
    Slip{"cells(new_x,", "cells(x,", Cause::stale_axis, "passes the old x"},
    Slip{"solid(col, row) then", "solid(row, col) then", Cause::coordinates, "the row first"},
    Slip{"y, h, dy,", "y, h, -dy,", Cause::lost_motion, "passes dy with the wrong sign"},
    Slip{"dy > 0 and ", "", Cause::one_way, "from below"}};

StepperFactory trusting(const Lane& lane) {
  const auto consent = std::make_shared<Consent>();
  consent->allow(lane);
  return stepper_factory({program_path(), consent});
}

std::vector<Problem> problems_of_script(const std::string& text) {
  const Workspace space;
  const Lane lane = parse_lane("lua:" + space.write("mine.lua", text).string());
  const HuntOptions options{.speed = 4, .moves = 1500, .is_generated = true};
  return hunt_to_the_end(share(generated_level(options, {16, 16})), lane, options, trusting(lane)).problems;
}

void expect_one_problem(std::string text, const Slip& slip) {
  SCOPED_TRACE(fmt::format("{} for {}", slip.wrong, slip.right));
  const std::size_t place = text.find(slip.right);
  ASSERT_NE(place, std::string::npos);
  const auto line = std::ranges::count(text.substr(0, place), '\n') + 1;
  const std::vector<Problem> problems =
      problems_of_script(text.replace(place, std::strlen(slip.right), slip.wrong));
  ASSERT_EQ(problems.size(), 1U);
  const Diagnosis& diagnosis = problems[0].diagnosis;
  EXPECT_EQ(name_of(diagnosis.cause), name_of(slip.cause));
  EXPECT_EQ(diagnosis.file, "mine.lua");
  EXPECT_EQ(diagnosis.line, line);
  EXPECT_THAT(joined(sentences_of(diagnosis), " "), HasSubstr(slip.words));
}

TEST(Slips, EachInTheStarterIsOneProblemAtItsLine) {
  for (const Slip& slip : starter_slips)
    expect_one_problem(read_file(example_path("solvers/starter.lua")), slip);
}

TEST(Slips, AResultIsFollowedThroughFieldsAndHelpers) {
  expect_one_problem(fmt::format(R"(local sound = dofile("{}").step
local function pass_on(x, y) return x, y end
return function(map, x, y, w, h, dx, dy)
  local body = {{x = x, y = y}}
  local to_x, to_y = sound(map, x, y, w, h, dx, dy, {{}}, {{}})
  body.y = to_y
  body.x = to_x < x + dx - 0.001 and to_x - 0 or to_x
  return pass_on(body.x, body.y)
end)",
                                 example_path("solvers/starter.lua")),
                     {"to_x - 0", "to_x - 16", Cause::gap, "set body.x to"});
}

/// It keeps a count outside its state, so no two answers are alike.
struct StepperWithHiddenState : Stepper {
  double count = 0;

  void step(const MapRef& /*map*/, std::span<const Query> queries, std::span<Answer> answers,
            Trace* /*trace*/, const std::stop_token& /*stop*/) override {
    for (std::size_t index = 0; index < queries.size(); ++index)
      answers[index] = {{.at = queries[index].step.box.at + Vec2{++count, 0}}};
  }
};

TEST(KnownAnswers, AreNotUsedForASolverWithHiddenState) {
  const Experiment experiment{share(Map::from_rows({"....", "...."})), {{{{4, 4}, {8, 8}}, {1, 0}}}};
  StepperWithHiddenState stepper;
  KnownAnswers known;
  ExperimentRunner runner(stepper, judge_settings_of(parse_lane("swept"), *experiment.map), {}, &known);
  const Vec2 first = runner.run(experiment).end().at;
  EXPECT_GT(runner.run(experiment).end().at.x, first.x);
  EXPECT_TRUE(runner.has_hidden_state());
}

/// The cause of one logged move of a 12x12 box, and all that is said of it.
std::pair<std::string_view, std::string> logged_diagnosis(const Map& map, Vec2 from, Vec2 move, Vec2 to) {
  const JudgeSettings settings = judge_settings_of(parse_lane("swept"), map);
  const Query query{{{from, {12, 12}}, move}};
  const Answer answer{{.at = to}};
  const Frame fault = frame_of(query, answer, rule_on(settings, map, query.step, answer));
  EXPECT_TRUE(is_wrong(fault));
  const Diagnosis diagnosis = diagnose_by_geometry(map, fault, settings);
  return {name_of(diagnosis.cause), joined(sentences_of(diagnosis), " ")};
}

TEST(Geometry, NamesOnlyWhatOneMoveShows) {
  const Map room = Map::from_rows({"#......", "#......", "#......", "#....#.", "#......", "#######"});
  const auto cause_of = [&](Vec2 from, Vec2 move, Vec2 to) {
    return logged_diagnosis(room, from, move, to).first;
  };
  EXPECT_EQ(cause_of({32, 63.5}, {0, 4}, {32, 63.5}), "no-snap") << "it looks a pixel past its move";
  EXPECT_EQ(cause_of({16, 63.5}, {-1, 4}, {16, 63.5}), "no-snap") << "the wall is not what stops the fall";
  EXPECT_EQ(cause_of({66, 58}, {4, 8}, {66, 66}), "no-snap") << "the block was ahead before the fall";
  EXPECT_EQ(cause_of({40, 20}, {3, 0}, {40, 20}), "unknown") << "something unlogged may be there";
  EXPECT_EQ(cause_of({40, 20}, {4, 2}, {42, 21}), "lost-motion");
  EXPECT_EQ(cause_of({40, 68}, {2, 1}, {44, 68}), "lost-motion");
  EXPECT_EQ(cause_of({40, 68}, {4, 1}, {40, 68}), "sticky");
  EXPECT_EQ(cause_of({40, 68}, {4, 1}, {41, 68}), "unknown") << "the floor was hit at once";
}

TEST(Unknown, SaysWhatIsRuledOutAndWhatToTry) {
  const Map open = Map::from_rows({".....", ".....", ".....", ".....", "....."});
  EXPECT_THAT(
      logged_diagnosis(open, {34, 34}, {2, 0}, {34, 34}).second,
      HasSubstr("Ruled out: a start inside a wall, a leap over a tile, one-way tiles, slopes and the map's "
                "edge. Play longer, or give your code as a solver"));
  const Map ledge = Map::from_rows({"..-", "..."});
  EXPECT_THAT(logged_diagnosis(ledge, {18, 18}, {-2, 0}, {18, 18}).second,
              HasSubstr("Ruled out: a start inside a wall, a leap over a tile and slopes."));

  // A hit on the right throws the box up by as much as it was stopped.
  const std::vector<Problem> problems = problems_of_script(fmt::format(R"(local sound = dofile("{}").step
    return function(map, x, y, w, h, dx, dy)
      local to_x, to_y = sound(map, x, y, w, h, dx, dy, {{}}, {{}})
      return to_x, to_y - math.max(x + dx - to_x, 0)
    end)",
                                                                       example_path("solvers/starter.lua")));
  const auto unknown = std::ranges::find(problems, Cause::unknown, &Problem::cause);
  ASSERT_NE(unknown, problems.end());
  EXPECT_THAT(unknown->diagnosis.because, ::testing::AllOf(HasSubstr("Ruled out: its place in the world"),
                                                           HasSubstr("Next, step through")));
}

}  // namespace
}  // namespace tilescope::testing
