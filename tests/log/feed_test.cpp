// Reading a log as it grows, and what is kept of it.
#include "log/feed.hpp"

#include "support/game_log.hpp"
#include "support/workspace.hpp"

namespace tilescope::testing {
namespace {

struct GrowingLog : ::testing::Test {
  Workspace space;
  Path log = space / "log.jsonl";
  Feed feed{{log}};

  std::uint64_t moves_after(std::string_view bytes) {
    append_to(log, bytes);
    feed.read(Clock::time_point::max());
    return feed.window().end_serial();
  }
};

TEST_F(GrowingLog, AnyCutIntoPiecesGivesTheSameMoves) {
  const std::string whole =
      "\xEF\xBB\xBF" +
      replaced(corridor_line("第一关") + walk_lines(1, 5) + walk_line(6, 99, 0), "\n", "\r\n");
  for (const char byte : whole) moves_after({&byte, 1});
  EXPECT_EQ(feed.window().end_serial(), 6U);
  EXPECT_THAT(feed.warnings(), ElementsAre());
  EXPECT_EQ(feed.runs().back().incidents.all().at(0).log()->level, "第一关");
}

TEST_F(GrowingLog, ARestartIsSeenEvenIfTheNewRunIsAlreadyLonger) {
  EXPECT_EQ(moves_after(corridor_line() + walk_lines(1, 3) + walk_line(4, 99, 0)), 4U);
  space.write("log.jsonl", corridor_line() + walk_lines(1, 50));
  EXPECT_EQ(moves_after(""), 50U);
  ASSERT_EQ(feed.runs().size(), 2U);
  EXPECT_EQ(feed.runs().front().incidents.all().size(), 1U);
  EXPECT_EQ(feed.runs().back().incidents.all().size(), 0U);
}

TEST_F(GrowingLog, ACutUnderARunningGameKeepsItsMapCellsAndHabits) {
  moves_after(corridor_line("cave", R"("habits": {"skin": 1}, )") + "{\"set\": [[7, 1, \"#\"]]}\n" +
              walk_lines(1, 3));
  // A game that does not append goes on at its old place, after zeros, and perhaps in the middle of a line.
  for (const std::string& start : {std::string(), std::string(500, '\0') + walk_line(4, 8).substr(20)}) {
    space.write("log.jsonl", start + walk_line(5, 99, 0.5));
    EXPECT_EQ(moves_after(""), 1U);
    EXPECT_EQ(feed.problem(), "");
    EXPECT_EQ(feed.judge().counts()[Verdict::ok], 1U) << "the new wall stops it, a skin early";
  }
  space.write("log.jsonl", corridor_line() + walk_line(5, 99, 0.5));
  EXPECT_EQ(moves_after(""), 1U);
  EXPECT_EQ(feed.judge().counts()[Verdict::snagged], 1U) << "a new run has only its own world";
}

TEST_F(GrowingLog, AHabitsLineOutlastsTheLinesOfAKit) {
  const auto habits_after = [&](const std::string& lines) {
    return habits_text(feed.window()[moves_after(lines + walk_line(1, 2)) - 1].segment->habits);
  };
  const std::string kits_map = corridor_line("cave", R"("habits": {"numbers": "double"}, )");
  EXPECT_EQ(habits_after("{\"habits\": {\"skin\": 1}}\n" + kits_map), "skin=1,numbers=double");
  EXPECT_EQ(habits_after("{\"habits\": {\"numbers\": \"whole\"}}\n"), "skin=1,numbers=whole");
  EXPECT_EQ(habits_after(corridor_line("lake", R"("habits": {"skin": 2, "nudge": 4}, )")), "skin=2,nudge=4");
  EXPECT_EQ(habits_after("{\"habits\": {\"nudge\": 3}}\n"), "skin=1,nudge=3");
  EXPECT_EQ(habits_after(kits_map), "skin=1,numbers=double") << "a level's own give way to the next one's";
}

TEST(ACutCsvLog, KeepsItsHeader) {
  const Workspace space;
  Scene level;
  level.map = share(Map::from_rows({"...", "...", "###"}));
  Feed feed({space.write("log.csv", "x,y,w,h,dx,dy,to_x,to_y\n4,20,12,12,2,1,6,20\n"), level});
  feed.read(Clock::time_point::max());
  space.write("log.csv", "6,20,12,12,2,1,8,20\n8,20,12,12,2,1,10,20\n");
  feed.read(Clock::time_point::max());
  EXPECT_EQ(feed.judge().counts()[Verdict::ok], 2U);
}

TEST_F(GrowingLog, ARunThatCannotBeReadDoesNotSpoilTheNext) {
  EXPECT_EQ(moves_after(walk_line(1, 0)), 0U);
  EXPECT_THAT(feed.problem(), HasSubstr("it has no map"));
  space.write("log.jsonl", corridor_line() + walk_line(1, 0));
  EXPECT_EQ(moves_after(""), 1U);
  EXPECT_EQ(feed.problem(), "");
}

TEST_F(GrowingLog, ALastLineWithNoEndIsTakenOnceTheFileStandsStill) {
  const std::string line = walk_line(2, 2);
  EXPECT_EQ(moves_after(corridor_line() + walk_line(1, 0) + line.substr(0, line.size() - 1)), 1U);
  for (const auto end = Clock::now() + std::chrono::minutes(1); moves_after("") == 1 && Clock::now() < end;)
    Tail(space / "nothing").read(std::chrono::milliseconds(50));
  EXPECT_EQ(moves_after(""), 2U);
  EXPECT_EQ(moves_after("\n" + walk_line(3, 4)), 3U);
  EXPECT_THAT(feed.warnings(), ElementsAre());
}

TEST_F(GrowingLog, BoxesLineUpByTheGamesFrame) {
  const char* slime = R"("box": "slime", )";
  moves_after(corridor_line() + walk_lines(1, 4) + walk_line(3, 200, 2, slime) + walk_line(4, 202, 2, slime));
  EXPECT_EQ(feed.window().beside("slime", 1), std::nullopt);
  EXPECT_EQ(feed.window().beside("slime", 3), 5U);
  EXPECT_EQ(feed.window().beside(feed.window()[0].box, 4), 2U);
}

TEST(TheWindow, ForgetsItsOldestMoves) {
  MoveWindow window;
  JudgedMove move;
  move.segment =
      std::make_shared<const LogSegment>(LogSegment{.number = 1, .level = {}, .map = share(Map())});
  for (std::size_t count = 0; count < window_moves + 7; ++count) {
    move.box = count < 5 ? "early" : "late";
    window.add(move);
  }
  EXPECT_EQ(window.first_serial(), 7U);
  EXPECT_FALSE(window.boxes().contains("early"));
  EXPECT_THAT(window.excerpt(8, {5, 1}).serials, ElementsAre(7, 8, 9));
}

}  // namespace
}  // namespace tilescope::testing
