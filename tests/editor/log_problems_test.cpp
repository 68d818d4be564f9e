// A followed log's problems: their cards, the fitted model, ignoring them, and their lines.
#include "editor/dialogs/dialogs.hpp"
#include "editor/panels/panels.hpp"
#include "editor/state/game_text.hpp"
#include "editor/state/leading.hpp"
#include "editor/tools/follow.hpp"
#include "support/editor_test.hpp"
#include "support/game_log.hpp"
#include "support/played_game.hpp"

namespace tilescope::testing {
namespace {

struct GameWithProblems : EditorTest {
  using Mode = Following::Mode;

  Path log = space / "tilescope.jsonl";
  Path baseline = space / "tilescope-baseline.jsonl";
  std::string unplayed = log_of({.code = code_of("model:stop=cancel,stop_at=x")});

  Following& following() { return *editor().own().following; }
  const RunProblems& found() { return *following().problems.of(following().feed.reading()); }

  std::string next_lines(int count) {
    std::size_t end = 0;
    for (int line = 0; line < count; ++line) end = unplayed.find('\n', end) + 1;
    std::string lines = unplayed.substr(0, end);
    unplayed.erase(0, end);
    return lines;
  }

  void open_log_of(int moves) {
    write_file(log, next_lines(1 + moves));
    open_log_again();
  }

  void open_log_again() {
    ui->drop(log);
    ui->until([&] { return following().mode != Mode::opening; });
    ui->settle();
  }

  void play(std::string_view bytes) {
    append_to(log, bytes);
    ui->frames(1);
    ui->settle();
  }

  void toggle_ignoring() { ui->perform("Ignore the problem, or bring it back"); }
};

TEST_F(GameWithProblems, ManyFaultsAreOneCardWhosePlacesCanBeSteppedThrough) {
  unplayed = replaced(unplayed, R"({"from")", R"({"source": "game.py:2", "from")");
  open_log_of(700);
  ASSERT_EQ(found().problems.size(), 1U);
  const Problem problem = found().problems[0].problem();
  EXPECT_EQ(problem.cause(), Cause::no_snap);
  EXPECT_TRUE(problem.is_confirmed);
  ASSERT_GT(problem.count.places, 1U);
  EXPECT_EQ(following().mode, Mode::at_fault);

  std::set<std::size_t> frames;
  const std::size_t first = open().frame_number();
  for (std::uint64_t place = 0; place < problem.count.places; ++place) {
    frames.insert(open().frame_number());
    ASSERT_NE(open().selected_diagnosis(), nullptr);
    EXPECT_EQ(open().selected_diagnosis()->cause, Cause::no_snap);
    ui->click_on("Next place");
    ui->settle();
  }
  EXPECT_EQ(frames.size(), problem.count.places);
  EXPECT_EQ(open().frame_number(), first) << "the last place leads back to the first";
  EXPECT_TRUE(shows_game_source(open()));
  EXPECT_EQ(editor().scripts.followed, std::pair(Path("game/game.py"), 2));
}

TEST_F(GameWithProblems, ALongerLogKeepsTheSelectionAndGivesAModelToTraceAndHunt) {
  open_log_of(115);
  EXPECT_THAT(found().causes.caveat, HasSubstr("too short"));
  EXPECT_FALSE(found().causes.model);
  ASSERT_NE(following().selected_problem(), nullptr);
  stop_following(open());
  const std::optional<LogItem> selected = following().selected;
  append_to(log, next_lines(600));
  ui->until([&] {
    EXPECT_NE(following().selected_problem(), nullptr);
    return !is_busy(editor());
  });
  EXPECT_EQ(found().causes.caveat, "");
  EXPECT_TRUE(found().causes.model);
  EXPECT_EQ(following().selected, selected);

  ui->perform("Show the model of your code");
  ui->perform("Show the model of your code");
  ui->settle();
  EXPECT_EQ(ui->scene().lanes.size(), 3U) << "a second click adds no second lane";
  EXPECT_EQ(open().lane_index(), 1U);
  EXPECT_EQ(title_of(*open().selected_lane()), "Model of your code");
  EXPECT_EQ(open().frame_in(1)->result.at, open().frame_in(0)->result.at);
  EXPECT_FALSE(open().decisions().empty());

  ui->perform("Hunt in the model of your code");
  ASSERT_TRUE(editor().hunt);
  EXPECT_EQ(editor().hunt->lane_title(), "Model of your code");
  EXPECT_EQ(editor().hunt->options().most_size, (Vec2{12, 14}));
  EXPECT_EQ(editor().hunt->options().speed, std::ceil(found().causes.top_speed));
}

TEST_F(GameWithProblems, AnIgnoredProblemStopsNothingAndCanBeBroughtBack) {
  const std::string own = "// Known since the jam.\n{\"cause\": \"seam\", \"owner\": \"level team\"}\n";
  open_log_of(700);
  write_file(baseline, own);
  toggle_ignoring();
  EXPECT_THAT(read_file(baseline), AllOf(HasSubstr(own), HasSubstr("no-snap")));
  EXPECT_EQ(space.run("judge tilescope.jsonl --baseline tilescope-baseline.jsonl").status, 0);

  open_log_again();
  EXPECT_EQ(found().count_ignored(), 1U);
  EXPECT_EQ(following().mode, Mode::live);
  const std::uint64_t faults = following().feed.runs().back().faults;
  play(next_lines(400));
  ASSERT_GT(following().feed.runs().back().faults, faults);
  EXPECT_EQ(following().mode, Mode::live);

  following().selected = LogItem{LogItem::Kind::incident, 1, 0};
  toggle_ignoring();
  EXPECT_EQ(read_file(baseline), own);
  play(next_lines(400));
  EXPECT_EQ(following().mode, Mode::at_fault);
}

TEST_F(GameWithProblems, AProblemThatIsNotIgnoredStillStopsTheGame) {
  write_file(baseline, "// Too late to mend.\n{\"cause\": \"no-snap\", \"ticket\": 7}\n");
  open_log_of(700);
  ASSERT_EQ(following().mode, Mode::live);
  play(R"({"from": [60, 130], "size": [12, 14], "move": [0, 7], "to": [60, 137]})"
       "\n");
  EXPECT_EQ(following().mode, Mode::at_fault);
  EXPECT_EQ(ui->verdict(0), Verdict::embedded);

  following().selected = LogItem{LogItem::Kind::incident, 1, 0};
  toggle_ignoring();
  EXPECT_EQ(read_file(baseline), "// Too late to mend.\n// {\"cause\": \"no-snap\", \"ticket\": 7}\n")
      << "bringing one back keeps what the user wrote about it";
}

TEST_F(GameWithProblems, AFileThatIsNoBaselineIsRefusedAndLeftAlone) {
  write_file(baseline, "{\"cause\": \"seam\"}\nmy notes\n");
  open_log_of(115);
  EXPECT_THAT(following().problems.baseline().refusal(), HasSubstr("tilescope-baseline.jsonl:2"));
  EXPECT_THAT(error_of([&] { tilescope::toggle_ignoring(editor()); }), HasSubstr("left as it is"));
  EXPECT_EQ(read_file(baseline), "{\"cause\": \"seam\"}\nmy notes\n");
  EXPECT_THAT(error_of([&] { use_baseline(editor(), log); }), HasSubstr("is the log"));

  ui->perform("Choose the baseline...");
  ui->answer(space / "known.jsonl");
  toggle_ignoring();
  open_log_again();
  EXPECT_EQ(following().problems.baseline().path().filename(), "known.jsonl") << "the choice is remembered";
  EXPECT_EQ(found().count_ignored(), 1U);
}

TEST_F(GameWithProblems, TheUsersOwnSolverIsAskedOnceItHasALane) {
  write_file(log, corridor_line() + walk_line(1, 610.5, 0));
  open_log_again();
  ASSERT_FALSE(found().problems.at(0).problem().is_confirmed);
  add_chosen_lane(open(), lane_for_file(space.write("mine.lua", R"(return function(map, x, y, w, h, dx, dy)
    local function hits(left, top)
      for row = math.floor(top / 16), math.ceil((top + h) / 16) - 1 do
        for col = math.floor(left / 16), math.ceil((left + w) / 16) - 1 do
          if map:solid(col, row) then return true end
        end
      end
    end
    if not hits(x + dx, y) then x = x + dx end
    if not hits(x, y + dy) then y = y + dy end
    return x, y
  end)")));
  ui->settle();
  EXPECT_EQ(found().problems.at(0).problem().cause(), Cause::no_snap);
  EXPECT_TRUE(found().problems.at(0).problem().is_confirmed);
}

TEST_F(GameWithProblems, ABugOfTheGameLoopIsMarkedAndJumpedTo) {
  write_file(log, corridor_line() + walk_line(1, 608) + walk_line(2, 610) + walk_line(3, 616, -4));
  open_log_again();
  EXPECT_TRUE(has_check_fault(open(), 3));
  EXPECT_FALSE(has_check_fault(open(), 2));
  ui->press(SDLK_HOME);
  ui->press(SDLK_n);
  EXPECT_EQ(open().frame_number(), 3U);

  ui->perform("Save the incident as a case...");
  ui->answer(space / "shift");
  ui->drop(space / "shift.scene.json");
  ui->settle();
  ASSERT_FALSE(open().following);
  ASSERT_NE(open().selected_diagnosis(), nullptr) << "its case shows it too";
  EXPECT_EQ(open().selected_diagnosis()->cause, Cause::moved_outside);
}

TEST_F(GameWithProblems, ALogOpensOnItsProblemThoughItsFirstFaultWaitedToProveAHabit) {
  write_file(log, corridor_line() + walk_lines(1, 10) + walk_line(11, 610, 1.9) + walk_line(12, 22, 0));
  open_log_again();
  EXPECT_EQ(following().mode, Mode::at_fault);
  EXPECT_NE(following().selected_problem(), nullptr);
}

TEST(GameText, OnlySourceFilesUnderTheLogsFolderAreRead) {
  const Workspace space;
  const Path log = space / "game/tilescope.jsonl";
  const Path player = space.write("game/src/player.py", "x = 0\n");
  const Path outside = space.write("other.py", "x = 0\n");
  space.write("game/notes.txt", "x = 0\n");
  space.shell("ln -s ../other.py game/link.py");
  for (const std::string& name : {std::string("src/player.py"), player.string()})
    EXPECT_EQ(game_file_for(log, name), player);
  for (const char* name : {"../other.py", outside.string().c_str(), "notes.txt", "link.py", "gone.py"})
    EXPECT_EQ(game_file_for(log, name), Path()) << name;
}

TEST(GameText, AFileThatHasChangedGivesWayToTheLogsText) {
  const Workspace space;
  Scripts scripts;
  const GameCode code{std::make_shared<const CodeBlock>(CodeBlock{"game.py", 2, {"if hit:", "  dx = 0"}})};
  const CodeLine line{"game.py", 3, "dx = 0"};
  const auto around = [&](const Path& file) { return text_around(line, file, &code, scripts); };
  EXPECT_EQ(around(space.write("same.py", "# Moving\nif hit:\n  dx = 0\nx += dx\n")).lines.size(), 4U);
  const GameText old = around(space.write("mended.py", "# Moving\nif hit:\n  dx = wall - x\n"));
  EXPECT_TRUE(old.is_file_changed);
  EXPECT_EQ(old.lines[static_cast<std::size_t>(line.line - old.first_line)], "  dx = 0");
  EXPECT_EQ(around({}).from, GameText::From::log);
  EXPECT_EQ(text_around({"game.py", 9}, {}, &code, scripts).from, GameText::From::nowhere);
}

}  // namespace
}  // namespace tilescope::testing
