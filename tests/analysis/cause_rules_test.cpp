// A fault keeps its cause wherever the box starts, whatever owns the face, and whoever is asked.
#include "analysis/diagnosis.hpp"
#include "scene/file/lane_spec.hpp"
#include "support/workspace.hpp"

namespace tilescope::testing {
namespace {

struct CauseRules : ::testing::Test {
  Workspace space;

  /// `map` and `more` are JSON members. Each box is its start, size and move.
  std::string played(std::string_view solver, const std::string& map,
                     const std::vector<std::array<Vec2, 3>>& boxes, const std::string& more = "") const {
    std::vector<std::string> listed;
    listed.reserve(boxes.size());
    for (const auto& [at, size, move] : boxes)
      listed.push_back(fmt::format(R"({{"name": "{}", "at": {}, "size": {}, "moves": [{}]}})", listed.size(),
                                   exact(at), exact(size), exact(move)));
    space.write("s", fmt::format(R"({{"tilescope": 1, "map": {{"tile": [16, 16], {}}}, "boxes": [{}]{}}})",
                                 map, joined(listed, ", "), more));
    const Outcome outcome = space.run(fmt::format("run s --json --solver '{}'", solver));
    EXPECT_EQ(outcome.errors, "");
    return outcome.output;
  }

  static std::vector<std::string> causes_of(const std::string& output, std::string_view verdict) {
    const std::vector<std::string> verdicts = column_of(output, "verdict");
    const std::vector<std::string> causes = column_of(output, "cause");
    std::vector<std::string> found;
    for (std::size_t index = 0; index < verdicts.size(); ++index) {
      if (verdicts[index] == verdict) found.push_back(causes[index]);
    }
    return found;
  }
};

TEST_F(CauseRules, TheTallBoxIsWrongAxisWhereverItStarts) {
  std::vector<std::array<Vec2, 3>> boxes;
  for (int x = 14; x <= 40; ++x) {
    for (const double y : {20.0, 29.5, 32.0, 33.0}) boxes.push_back({{{x + 0.0, y}, {12, 48}, {7, 0}}});
  }
  const std::string output =
      played("center", R"("rows": ["....", "....", "....", "....", "..#.", "####"])", boxes);
  EXPECT_THAT(causes_of(output, "ejected"),
              ::testing::AllOf(::testing::SizeIs(::testing::Gt(80)), ::testing::Each("wrong-axis")));
}

TEST_F(CauseRules, AMissedTileIsNamedThoughTheBoxBeginsALittleInIt) {
  const std::string output =
      played("lua:" + example_path("causes/missed-tile.lua"), R"("rows": ["....", "..#.", "....", "####"])",
             {{{{18, 10}, {12, 28}, {8, 0}}}, {{{22, 10}, {12, 28}, {8, 0}}}});
  EXPECT_THAT(causes_of(output, "embedded"), ElementsAre("missed-tile", "missed-tile"));
}

TEST_F(CauseRules, TilesPiecesAndSolidsGetTheSameCausesFromASolverAndFromItsLog) {
  // Each has a floor from x = 16 to 48 whose top is at y = 32, with a seam in the middle.
  const std::array<std::pair<std::string, std::string>, 3> floors{
      {{R"("rows": ["....", "....", ".##.", "....", "....", "...."])", ""},
       {R"("rows": ["....", "....", ".??.", "....", "....", "...."], "placed": [[1, 2, "half-top"], [2, 2, "half-top"]])",
        ""},
       {R"("rows": ["....", "....", "....", "....", "....", "...."])",
        R"(, "solids": [{"name": "a", "at": [16, 32], "size": [16, 8]}, {"name": "b", "at": [32, 32], "size": [16, 8]}])"}}};
  const std::vector<std::array<Vec2, 3>> boxes{
      {{{33, 20}, {12, 12}, {-2, 4}}}, {{{6, 18}, {12, 12}, {0, 6}}}, {{{34, 18}, {12, 12}, {0, 40}}}};
  for (const auto& [map, solids] : floors) {
    SCOPED_TRACE(map + solids);
    const std::string output = played("overlap", map, boxes, solids);
    EXPECT_THAT(column_of(output, "cause"), ElementsAre("seam", "wrong-axis", "too-fast"));
    space.write("log.csv",
                "x,y,w,h,dx,dy,to_x,to_y\n33,20,12,12,-2,4,32,20\n6,18,12,12,0,6,4,24\n"
                "34,18,12,12,0,40,34,58\n");
    EXPECT_THAT(column_of(space.run("judge s log.csv --json").output, "cause"),
                ElementsAre("seam", "wrong-axis", "too-fast"));
  }
}

TEST_F(CauseRules, AHarmlessSolidOrShapeChangesNoCause) {
  const std::string rows = R"("rows": ["....", "....", ".##.", "....", "....", "...."])";
  const std::vector<std::array<Vec2, 3>> boxes{
      {{{33, 20}, {12, 12}, {-2, 4}}}, {{{6, 18}, {12, 12}, {0, 6}}}, {{{34, 18}, {12, 12}, {0, 40}}}};
  const std::string plain = played("overlap", rows, boxes);
  for (const char* solid : {R"("at": [0, 10], "size": [64, 2], "one_way": true)",
                            R"("at": [0, 14], "size": [64, 4])", R"("at": [46, 18], "size": [4, 6])"}) {
    const std::string output =
        played("overlap", rows, boxes, fmt::format(R"(, "solids": [{{"name": "a", {}}}])", solid));
    EXPECT_EQ(column_of(output, "cause"), column_of(plain, "cause")) << solid;
  }
  const std::string by_shape = played(
      "overlap",
      R"("rows": ["....", "...?", ".##.", "....", "....", "...."], "placed": [[3, 1, "half-top"]])", boxes);
  EXPECT_EQ(column_of(by_shape, "cause"), column_of(plain, "cause"));
}

TEST_F(CauseRules, AStartThatAFloatRoundsIntoAWallIsRounding) {
  // Like a sweep, it is held by a wall that it is flush with, and not by one that it begins in.
  const Path script = space.write("sweep.lua", R"(return {habits = {numbers = "float32"},
    step = function(map, x, y, w, h, dx) return x % 16 == 0 and x or x + dx, y end})");
  const std::string output =
      played("lua:" + script.string(), R"("origin": [1048583.3, 0], "rows": ["#...", "...."])",
             {{{{1048599.25, 2}, {12, 12}, {-3, 0}}}});
  EXPECT_THAT(column_of(output, "cause"), ElementsAre("rounding"));
}

TEST_F(CauseRules, FractionsDroppedOnOneAxisAreTruncation) {
  const Path script = space.write("x.lua", R"(return {habits = {numbers = "whole"},
    step = function(map, x, y, w, h, dx, dy) return math.floor(x + dx), y end})");
  space.write("s", R"({"tilescope": 1, "map": {"tile": [16, 16], "rows": ["....", "...."]},
    "boxes": [{"at": [4, 4], "size": [8, 8], "moves": [[1.75, 0], [1.75, 0], [1.75, 0]]}]})");
  const std::string output = space.run(fmt::format("run s --json --solver 'lua:{}'", script.string())).output;
  EXPECT_THAT(causes_of(output, "drifted"), ElementsAre("truncation"));
}

struct CountingStepper : Stepper {
  std::unique_ptr<Stepper> solver = make_builtin_stepper(parse_lane("overlap"));
  std::size_t calls = 0;

  void step(const MapRef& map, std::span<const Query> queries, std::span<Answer> answers, Trace* trace,
            const std::stop_token& stop) override {
    calls += queries.size();
    solver->step(map, queries, answers, trace, stop);
  }
};

TEST(Diagnoses, ThatShareTheirAnswersAskNothingTwice) {
  const MapRef map = share(Map::from_rows({"....", "....", ".##.", "...."}));
  const JudgeSettings settings = judge_settings_of(parse_lane("overlap"), *map);
  CountingStepper stepper;
  const Query query{{{{33, 20}, {12, 12}}, {-2, 4}}};
  const Answer answer = stepper.solver->step_one(map, query);
  const Frame fault = frame_of(query, answer, rule_on(settings, *map, query.step, answer));

  KnownAnswers known;
  const Diagnosis first = diagnose(map, fault, settings, stepper, Detail::full, {}, &known);
  const std::size_t calls = stepper.calls;
  EXPECT_EQ(first.cause, Cause::seam);
  EXPECT_GT(calls, 0U);
  EXPECT_EQ(sentences_of(diagnose(map, fault, settings, stepper, Detail::full, {}, &known)),
            sentences_of(first));
  EXPECT_EQ(stepper.calls, calls);
}

}  // namespace
}  // namespace tilescope::testing
