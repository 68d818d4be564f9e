// From a game's log to its bugs.
#include "analysis/problem_output.hpp"
#include "support/played_game.hpp"
#include "support/workspace.hpp"

namespace tilescope::testing {
namespace {

using ::testing::IsEmpty;
using ::testing::Not;

bool is_in_wall(const Map& map, Vec2 at, Vec2 size) {
  return map.any(map.covered({at, size}), flag::wall);
}

/// Sound, unless `flaw` gives another result.
CollisionCode sound_but(const std::function<std::optional<Vec2>(const Map&, const Step&, Vec2 sound)>& flaw) {
  return [flaw](const Map& map, const Step& step) {
    const Vec2 sound = sweep(map, step).at;
    return flaw(map, step, sound).value_or(sound);
  };
}

/// As many tutorials have it: both axes are tested from the start, x is cancelled, and the position is an
/// integer.
Vec2 cancels_and_truncates(const Map& map, const Step& step) {
  const auto [at, size, radius] = step.box;
  const Vec2 to{std::floor(at.x + step.move.x), std::floor(at.y + step.move.y)};
  return {is_in_wall(map, {to.x, at.y}, size) ? at.x : to.x, sweep(map, {step.box, {0, to.y - at.y}}).at.y};
}

TEST(ALogsProblems, AreOneForEachSlipOfTheCode) {
  Game game{.code = cancels_and_truncates, .frames = 4000};
  game.rows[6] = "#..#..#.....#..#...#";
  game.rows[8] = "#.#.....#.#...#..#.#";
  const JudgedLog judged(log_of(game));
  EXPECT_THAT(judged.named(),
              ::testing::UnorderedElementsAre("no-snap", "truncation", HasSubstr("stale-axis")))
      << problem_text(judged.problems.back().problem);
  EXPECT_EQ(
      model_sentence(judged.causes),
      "Your code behaves like: both axes tested from the start, fractions dropped, x cancelled on a hit.");
  std::uint64_t faults = 0;
  std::uint64_t counted = 0;
  for (const Problem& part : judged.list.all()) faults += part.count.times;
  for (const LogProblem& problem : judged.problems) {
    for (const LogProblem& incident : incidents_of(judged.list, problem))
      counted += incident.problem.count.times;
  }
  EXPECT_EQ(counted, faults) << "no fault is lost, or counted twice";
}

TEST(ALogsProblems, AreTheSameWithAPlatformThatMovesFarAway) {
  const std::string log = log_of({.code = cancels_and_truncates, .frames = 4000});
  const std::string platform = R"("solids": [{"at": [900, 0], "size": [8, 8], "move": [1, 0]}], "from")";
  ASSERT_THAT(log, HasSubstr(R"("from")"));
  const JudgedLog with_platform(replaced(log, R"("from")", platform));
  EXPECT_TRUE(with_platform.causes.model.has_value());
  EXPECT_EQ(with_platform.named(), JudgedLog(log).named());
}

TEST(ALogsProblems, AreNotOfSpeedWhereNoMoveIsStopped) {
  const auto tests_too_late = [](const Map& map, const Step& step, Vec2 sound) -> std::optional<Vec2> {
    if (step.move.x <= 0 || is_in_wall(map, step.box.at, step.box.size)) return std::nullopt;
    return Vec2{step.box.at.x + step.move.x, sound.y};
  };
  const JudgedLog judged(log_of({.code = sound_but(tests_too_late), .frames = 4000}));
  EXPECT_THAT(judged.named(), ::testing::ElementsAre(HasSubstr("missed-tile")));
}

TEST(ALogsProblems, ComeFromAFittedModel) {
  for (const auto& [spec, cause] : {std::pair{"overlap", "seam"},
                                    {"model:tiles=nearest,touch=all", "touching"},
                                    {"model:order=yx,gap=1,gap_at=right", "gap"},
                                    {"model:rect=floor", "truncation"},
                                    {"model:sticky=x", "sticky"},
                                    {"model:depth=4,depth_at=down", "too-fast"},
                                    {"model:tiles=edge,one_way=lifts", "one-way"},
                                    {"model:probes=middle,probes_at=down", "missed-tile"},
                                    {"model:stop=cancel,reach=9,reach_at=x", "no-snap"}}) {
    const JudgedLog judged(log_of({.code = code_of(spec)}));
    EXPECT_THAT(judged.named(),
                ::testing::AllOf(::testing::Contains(cause), ::testing::SizeIs(::testing::Le(2U))))
        << spec;
    EXPECT_TRUE(judged.causes.model.has_value()) << spec;
  }
}

TEST(ALogsProblems, AreNoneInASoundGame) {
  for (const char* spec : {"swept", "model", "model:order=yx"}) {
    const JudgedLog judged(log_of({.code = code_of(spec), .long_frame_period = 50}));
    EXPECT_THAT(judged.named(), IsEmpty()) << spec;
    EXPECT_EQ(judged.causes.caveat, "") << spec;
  }
}

TEST(ALogsProblems, ComeFromASurveyWhereNoModelFits) {
  const auto skips_fast_walls = [](const Map& /*map*/, const Step& step, Vec2 sound) {
    return std::abs(step.move.x) > 2 ? std::optional(Vec2{step.box.at.x + step.move.x, sound.y})
                                     : std::nullopt;
  };
  const JudgedLog fast(log_of({.code = sound_but(skips_fast_walls), .frames = 3000}));
  ASSERT_THAT(fast.named(), ElementsAre("too-fast?"));
  EXPECT_THAT(fast.problems[0].problem.diagnosis.because, HasSubstr("wrong ones move by 2.3 px or more"));

  const auto limits_speed = [](const Map& map, Step step, Vec2 /*sound*/) {
    step.move.x = std::clamp(step.move.x, -2.0, 2.0);
    return std::optional(sweep(map, step).at);
  };
  EXPECT_THAT(JudgedLog(log_of({.code = sound_but(limits_speed)})).named(), ElementsAre("lost-motion?"));
}

enum class TestedBy : std::uint8_t { move, new_velocity, key };

/// A box is run at a wall on its left, again and again, and coasts when the key is let go.
std::string log_of_runs_at_wall(TestedBy tested_by) {
  std::string log = R"({"tilescope": 1, "map": {"rows": ["#......", "#......", "#######"]}})"
                    "\n";
  const auto add_move = [&](double from, double speed, double to) {
    log += JsonObject()
               .pair("from", {from, 18})
               .pair("size", {12, 14})
               .pair("move", {-speed, 0})
               .pair("to", {to, 18})
               .line() +
           "\n";
  };
  Random random(1);
  for (int run = 0; run < 300; ++run) {
    const int frames_held = random.pick(std::array{1, 2, 6, 9, 14});
    double x = random.chance(0.3) ? 16 : random.between(16, 30);
    double speed = 0;
    for (int frame = 0; frame < 24 && x >= 16; ++frame) {
      const double next = frame < frames_held ? std::min(speed + 0.3, 2.5) : std::max(speed - 0.4, 0.0);
      const bool is_tested =
          tested_by == TestedBy::move || (tested_by == TestedBy::key ? frame <= frames_held : next > 0);
      const bool is_hit = is_tested && x - speed < 16;
      const double to = is_hit ? 16 : x - speed;
      add_move(x, speed, to);
      speed = is_hit ? 0 : next;
      x = to;
    }
    add_move(x, speed, x - speed);
  }
  return log;
}

TEST(ALogsProblems, NameATestThatGoesByAnythingButTheMove) {
  EXPECT_THAT(JudgedLog(log_of_runs_at_wall(TestedBy::move)).named(), IsEmpty());
  for (const TestedBy flaw : {TestedBy::new_velocity, TestedBy::key})
    EXPECT_THAT(JudgedLog(log_of_runs_at_wall(flaw)).named(), ElementsAre("wrong-side?"));
}

TEST(ALogsProblems, NameTheCapWhenOnlyLongFramesGoThrough) {
  const JudgedLog judged(
      log_of({.code = code_of("model:tiles=edge"), .frames = 4000, .long_frame_period = 7}));
  ASSERT_THAT(judged.named(), ElementsAre("too-fast"));
  EXPECT_THAT(judged.problems[0].problem.diagnosis.because, HasSubstr("Only long frames"));
  EXPECT_THAT(fix_of(judged.problems[0].problem), HasSubstr("Cap the time step at 1"));
}

TEST(ALogsProblems, AreSetupWhenSomethingIsNotLogged) {
  const auto has_crate = [](const Map& map, Step step, Vec2 /*sound*/) {
    const std::array crate{Solid{{{53, 128}, {16, 16}}}};
    step.solids = crate;
    return std::optional(sweep(map, step).at);
  };
  const JudgedLog judged(log_of({.code = sound_but(has_crate), .frames = 3000}));
  ASSERT_THAT(judged.named(), ElementsAre("unlogged-solid?"));
  EXPECT_EQ(judged.problems[0].problem.advice.kind, ProblemKind::setup);
}

TEST(ALogsProblems, AreOneOfSetupWhenTheScreenScrolls) {
  const auto follows = [](Vec2 at) { return Vec2{std::max(at.x - 100, 0.0), 0}; };
  const JudgedLog judged(log_of({.frames = 3000, .camera = follows}));
  ASSERT_THAT(judged.named(), ElementsAre("coordinates"));
  EXPECT_EQ(judged.problems[0].problem.advice.kind, ProblemKind::setup);
  EXPECT_THAT(summary_of(judged.problems[0].problem), HasSubstr("scrolling"));
}

TEST(ALogsProblems, AreNotGuessedFromAShortLog) {
  const JudgedLog judged(log_of({.code = code_of("model:sticky=whole"), .frames = 40}));
  EXPECT_THAT(judged.causes.caveat, HasSubstr("too short to tell"));
  EXPECT_FALSE(judged.causes.model.has_value());
  ASSERT_THAT(judged.named(), Not(IsEmpty()));
  EXPECT_THAT(judged.named(), ::testing::Each(::testing::AnyOf("sticky?", "unknown?")));
  EXPECT_THAT(JudgedLog(log_of({.frames = 40})).causes.caveat, HasSubstr("whether the game has a bug"));
}

TEST(ALogsProblems, NeverTellAnEnginesUserToWriteASolver) {
  const std::string log = replaced(log_of({.code = code_of("model:stop=cancel")}), R"("tilescope": 1,)",
                                   R"("tilescope": 1, "engine": "godot",)");
  const JudgedLog judged(log);
  ASSERT_THAT(judged.named(), Not(IsEmpty()));
  EXPECT_FALSE(judged.causes.model.has_value());
  for (const LogProblem& one : judged.problems)
    EXPECT_NE(fix_of(one.problem), info_of(one.problem.cause()).cure);
}

TEST(Judge, AsksTheUsersSolverOnlyIfItDoesAsTheGameDid) {
  const Workspace space;
  space.write("log", log_of({.code = code_of("model:stop=cancel,one_way=none"),
                             .rows = {"########", "#......#", "#......#", "#......#", "#......#", "#......#",
                                      "#......#", "#......#", "#......#", "########"},
                             .frames = 400}));
  space.write("player.lua", R"(local function hits(map, x, y, w, h)
  for row = math.floor((y - map.origin_y) / map.tile_h), math.ceil((y + h - map.origin_y) / map.tile_h) - 1 do
    for col = math.floor((x - map.origin_x) / map.tile_w), math.ceil((x + w - map.origin_x) / map.tile_w) - 1 do
      if map:solid(col, row) then return true end
    end
  end
end
return function(map, x, y, w, h, dx, dy)
  if not hits(map, x + dx, y, w, h) then x = x + dx end
  if not hits(map, x, y + dy, w, h) then y = y + dy end
  return x, y
end
)");
  const std::string asked = space.run("judge log --json --problems --solver lua:player.lua").output;
  EXPECT_THAT(column_of(asked, "cause"), ElementsAre("no-snap"));
  EXPECT_THAT(asked,
              ::testing::AllOf(HasSubstr("Your solver does as the game did"), HasSubstr("player.lua")));
  EXPECT_THAT(space.run("judge log --json --problems --solver swept").output, Not(HasSubstr("Your solver")));
}

// Labels: wine
TEST(Judge, PrintsEachProblemOnceAndGivesItsFramesTheSameCause) {
  const Workspace space;
  space.write("log", log_of({.code = code_of("model:stop=cancel,stop_at=y,reach=1,reach_at=y")}));
  const Outcome outcome = space.run("judge log --json --problems -o cases");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(column_of(outcome.output, "cause"), ElementsAre("no-snap"));
  const JsonDocument document(outcome.output, "problem");
  const Json problem = document.root();
  for (const char* key :
       {"kind", "severity", "certainty", "summary", "fix", "where", "points", "count", "by"})
    EXPECT_TRUE(problem[key]) << key;
  EXPECT_EQ(space.run("check " + std::string(problem["case"].text())).status, 1);
  EXPECT_EQ(
      space.run(fmt::format("hunt --solver {} --size 12x14 --speed 6 --moves 2000", problem["model"].text()))
          .status,
      1);
  EXPECT_THAT(column_of(space.run("judge log --json --faults-only").output, "cause"),
              ::testing::Each("no-snap"));
}

// Labels: wine
TEST(Judge, ABaselineAcceptsAProblemWhereverItShowsAndNoOther) {
  const Workspace space;
  const CollisionCode truncates = code_of("model:rect=floor");
  space.write("first", log_of({.code = truncates}));
  space.write("other-keys", log_of({.code = truncates, .seed = 2}));
  space.write("worse", log_of({.code = code_of("model:rect=floor,sticky=x")}));
  ASSERT_EQ(space.run("judge first --baseline known --update").status, 0);
  const std::string known = "// Soon.\n" + space.read("known");
  EXPECT_THAT(known, Not(HasSubstr("places")));
  space.write("known", known);
  EXPECT_EQ(space.run("judge other-keys --baseline known --update").status, 0);
  EXPECT_EQ(space.read("known"), known);
  EXPECT_EQ(space.run("judge other-keys --baseline known").status, 0);
  EXPECT_THAT(column_of(space.run("judge worse --baseline known --json --problems").output, "cause"),
              ElementsAre("sticky"));
  for (const char* entry : {R"({"cause": "truncation", "verdict": "embedded", "by": 0.2})",
                            R"({"cause": "truncation", "verdict": "snagged"})",
                            R"({"cause": "truncation", "box": "bat"})", R"({"cause": "unknown"})"}) {
    space.write("narrow", entry);
    EXPECT_EQ(space.run("judge first --baseline narrow").status, 1) << entry;
  }
  space.write("printed", space.run("judge first --json --problems").output);
  EXPECT_EQ(space.run("judge first --baseline printed").status, 0);
}

}  // namespace
}  // namespace tilescope::testing
