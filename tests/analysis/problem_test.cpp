// A problem is printed and saved in one way, wherever it comes from and whether or not it has a frame.
#include "analysis/problem_case.hpp"
#include "analysis/problem_output.hpp"
#include "support/game_log.hpp"
#include "support/problems.hpp"
#include "support/workspace.hpp"

namespace tilescope::testing {
namespace {

TEST(AProblem, NeedsNoFrame) {
  Problem problem = tile_problem();
  EXPECT_THAT(
      problem_text(problem, "cave.tmx"),
      ::testing::AllOf(::testing::StartsWith("cave.tmx: seam (likely), 2 cells: the box catches"),
                       HasSubstr("\n  The first is at (16, 16).\n  Each tile has a collider of its own.\n")));
  JsonObject object;
  add_problem(object, problem);
  const JsonDocument json(object.line(), "problem");
  EXPECT_EQ(json.root()["cause"].text(), "seam");
  EXPECT_THAT(object.line(),
              ::testing::AllOf(HasSubstr(R"("verdict": null)"), HasSubstr(R"("count": 2, "by": null)")));

  const Workspace space;
  CaseFolder(space / ".").save(problem);
  EXPECT_EQ(problem.occurrences[0].case_path, "") << "there is no move to save";
}

TEST(AProblem, NeedsNoPlace) {
  Problem problem = tile_problem();
  problem.occurrences.clear();
  problem.count = {};
  EXPECT_THAT(problem_text(problem, "a\x1b[31m", "A note."),
              ::testing::AllOf(::testing::StartsWith(printable("a\x1b[31m") + ": seam (likely): "),
                               ::testing::EndsWith("\n  A note.\n")));
}

TEST(AProblem, SaysWhatToChangeAndWhere) {
  Problem problem = tile_problem();
  EXPECT_EQ(fix_of(problem), info_of(Cause::seam).cure);
  problem.is_confirmed = true;
  problem.advice = {.fix = "Mend it.", .lines = {{"src/game.py", 223, "dx = 0"}, {"tiles.py", 7}}};
  EXPECT_THAT(
      problem_text(problem),
      ::testing::AllOf(::testing::StartsWith("seam, 2 cells: "),
                       HasSubstr("\n  Likely at game.py:223, dx = 0. Mend it.\n  Or at tiles.py:7\n")));
  JsonObject object;
  add_problem(object, problem);
  EXPECT_THAT(object.line(), ::testing::AllOf(HasSubstr(R"("where": {"file": "src/game.py", "line": 223})"),
                                              HasSubstr(R"("points": [[16, 16], [32, 16]])")));
}

TEST(AProblem, ReadsAlikeFromAHuntAndFromALog) {
  const Workspace space;
  space.write("log", corridor_line() + walk_line(7, 100, 0));
  const std::string move = "12x12 box at .* moves .*, and ends at .*\n  snagged by [0-9.]+ px: ";
  EXPECT_THAT(
      space.run("judge log").output,
      ::testing::ContainsRegex(
          "seam .likely., frame 7: the player .*\n  On frame 7 of level cave .line 2 of the log., a " +
          move));
  EXPECT_THAT(space.run("hunt --solver overlap --size 12x12 --speed 4 --moves 5000").output,
              ::testing::ContainsRegex("overlap: seam, .* moves: the box .*\n  A " + move));
}

TEST(AProblem, AsJsonServesAsABaselineThatAnUpdateTidies) {
  const Workspace space;
  space.write("log", corridor_line() + walk_line(7, 100, 0, R"("values": {"vx": 2}, )"));
  space.write("known", space.run("judge log --json --incidents -o cases").output);
  EXPECT_EQ(space.run("judge log --baseline known").status, 0);
  ASSERT_EQ(space.run("judge log --baseline known --update").status, 0);
  ASSERT_EQ(space.run("judge log --baseline fresh --update").status, 0);
  EXPECT_EQ(space.read("known"), space.read("fresh"));
}

}  // namespace
}  // namespace tilescope::testing
