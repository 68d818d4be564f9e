// Playing and exploring a real pygame game from the window.
// Labels: long
#include "editor/shell/games.hpp"
#include "editor/shell/problems.hpp"
#include "support/editor_test.hpp"

namespace tilescope::testing {
namespace {

struct OwnGame : EditorTest {
  void SetUp() override {
    if (scheduling_under_test() == Scheduling::in_line)
      GTEST_SKIP() << "Only a desktop runs games, and it has threads.";
    space.write("game/main.py", read_file(example_path("walker/pygame/main.py")));
    space.write("game/tilescope.py", read_file(source_path("kits/pygame/tilescope.py")));
    ui->drop(space / "game");
    ASSERT_NE(editor().game, nullptr);
    game().spec.command.front() = "/usr/bin/python3";
  }
  GameSession& game() { return *editor().game; }
  void run(const char* action) {
    ui->perform(action);
    ASSERT_EQ(ui->dialog(), "Run this game?");
    ASSERT_EQ(game().activity(), GameSession::Activity::none);
    ui->press(SDLK_RETURN);
  }
};

TEST_F(OwnGame, ExploringShowsAProblemWhoseReplayTurnsGreenOnceItIsMended) {
  game().options.frames = 1500;
  run("Explore my game");
  ASSERT_TRUE(ui->settle());
  ASSERT_EQ(game().news().failure, "");
  ASSERT_GE(game().news().exploration->count_errors(), 1U);
  EXPECT_EQ(rows().back(), "####################");
  const std::string card = fmt::format("{} card", name_of(list_problems(editor()).at(0).problem->cause()));
  ui->click_on(card);
  EXPECT_TRUE(open().is_finding);
  ui->click_on("Ignore");
  EXPECT_EQ(list_problems(editor()).at(0).standing, Standing::ignored);
  EXPECT_THAT(space.read("game/tilescope-baseline.jsonl"), HasSubstr(card.substr(0, card.find(' '))));
  ui->perform("Ignore the problem, or bring it back");
  EXPECT_EQ(list_problems(editor()).at(0).standing, Standing::open);

  space.write("game/main.py", space.read("game/main.py") + "# This mends nothing.\n");
  ASSERT_TRUE(ui->settle());
  EXPECT_EQ(game().news().replayed.at(editor().chosen.value().key).outcome, ReplayResult::Outcome::occurs);

  space.write("game/main.py",
              replaced(space.read("game/main.py"), "else WALLS[wall].left", "else WALLS[wall].right"));
  ASSERT_TRUE(ui->settle());
  ui->frames(2);
  EXPECT_TRUE(ui->control(card + ", mended"));
  ui->perform("Replay in the game");
  ASSERT_TRUE(ui->settle());
  EXPECT_TRUE(game().is_gone(editor().chosen.value().key));
}

TEST_F(OwnGame, AProblemThatIsPlayedIntoIsSavedAsAReplayThatFails) {
  // It stands in for a user who holds Left.
  space.write("game/main.py", replaced(space.read("game/main.py"), "keys[pygame.K_LEFT]", "1"));
  run("Play my game");
  ASSERT_TRUE(ui->until([&] { return has_moment_to_replay(editor()); }));
  ui->perform("Stop my game");
  ui->perform("Save the problem as a test...");
  ui->press(SDLK_RETURN);
  ASSERT_TRUE(ui->settle());
  EXPECT_THAT(space.run("check game --trust").output, HasSubstr("It still occurs"));
}

}  // namespace
}  // namespace tilescope::testing
