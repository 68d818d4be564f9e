// The editor beside a running game.
#include "analysis/problem_case.hpp"
#include "editor/tools/follow.hpp"
#include "render/lane_view.hpp"
#include "support/editor_test.hpp"
#include "support/game_log.hpp"

namespace tilescope::testing {
namespace {

struct RunningGame : EditorTest {
  using Mode = Following::Mode;

  Path log = space / "tilescope.jsonl";

  RunningGame() { ui->drop(log); }

  Following& following() { return *open().following; }
  std::int64_t frame() { return open().frame_name(open().frame_number()); }

  void play(std::string_view bytes) {
    append_to(log, bytes);
    ui->frames(1);
    ui->settle();
  }

  void click_incident(std::size_t run, std::size_t index) {
    following().wanted = LogItem{LogItem::Kind::incident, run, index};
    ui->perform("Go to the chosen incident");
    ui->settle();
  }
};

TEST_F(RunningGame, IsFollowedThroughAHalfWrittenLineATruncationAndAChangeOfLevel) {
  ASSERT_TRUE(open().following);
  EXPECT_TRUE(following().feed.is_missing());
  play(corridor_line() + walk_lines(1, 10));
  EXPECT_EQ(frame(), 10);

  const std::string line = walk_lines(11, 1);
  play(line.substr(0, 30));
  EXPECT_EQ(frame(), 10);
  play(line.substr(30));
  EXPECT_EQ(frame(), 11);
  EXPECT_EQ(ui->verdict(0), Verdict::ok);

  play(R"({"tilescope": 1, "level": "hill", "map": {"rows": ["...", "..#", "###"]}})"
       "\n" +
       walk_line(12, 20, 0));
  EXPECT_EQ(ui->scene().name, "hill");
  EXPECT_THAT(rows(), ElementsAre("...", "..#", "###"));
  EXPECT_EQ(ui->verdict(0), Verdict::ok) << "the wall that stops it is only in this level";
  ui->press(SDLK_COMMA);
  EXPECT_EQ(std::pair(ui->scene().name, frame()), (std::pair<std::string, std::int64_t>("cave", 11)));

  std::ofstream(log.string(), std::ios::trunc).close();
  play("");
  play(corridor_line() + walk_lines(1, 3));
  EXPECT_EQ(std::pair(frame(), open().frame_total()), (std::pair<std::int64_t, std::size_t>(3, 3)));
  EXPECT_EQ(following().feed.runs().back().number, 2U);
  EXPECT_THAT(following().feed.warnings(), ElementsAre());
  EXPECT_FALSE(open().document.is_edited());
  EXPECT_EQ(open().document.undo_label(), "");
}

TEST_F(RunningGame, AnIncidentIsOneClickAwayWhileAHuntsCaseIsOnShow) {
  play(corridor_line() + walk_line(11, 22, 0) + walk_lines(12, 30));
  const Problem& incident = following().feed.runs().back().incidents.all().at(0);
  open_finding(editor(), case_of(incident, incident.occurrences.at(0)));
  editor().tab_wanted = LeftTab::problems;
  ui->settle();
  ui->frames(3);
  ASSERT_TRUE(open().is_finding);
  const ImGuiWindow* details = Window::panel("details");
  ASSERT_NE(details, nullptr) << "the Game tab is hidden";
  ui->click(vec(details->Pos) + Vec2{40, -40});
  ui->settle();
  EXPECT_FALSE(open().is_finding);
  EXPECT_EQ(frame(), 11);
}

TEST_F(RunningGame, StopsOnAFaultAndSaysWhyUntilAKeyResumes) {
  play(corridor_line() + walk_lines(1, 10));
  play(walk_line(11, 22, 0) + walk_lines(12, 30));
  EXPECT_EQ(frame(), 11);
  EXPECT_EQ(ui->verdict(0), Verdict::snagged);
  ASSERT_NE(open().selected_diagnosis(), nullptr);
  EXPECT_EQ(open().selected_diagnosis()->cause, following().selected_incident().cause());
  play(walk_lines(42, 10));
  EXPECT_EQ(frame(), 11);
  play(walk_line(52, 300, 0));
  EXPECT_EQ(frame(), 52) << "the user is looking at the game, and will want the latest";
  play(walk_lines(53, 5));
  ui->press(SDLK_c);
  EXPECT_EQ(frame(), 57);
  EXPECT_EQ(following().mode, Mode::live);
}

TEST_F(RunningGame, ScrubbingBackStopsFollowingAndIncidentsStillPileUp) {
  play(corridor_line() + walk_lines(1, 10));
  play(walk_lines(11, 900));
  EXPECT_LT(open().frame_total(), 700U);
  EXPECT_TRUE(overlaps(open().view.canvases[0].visible(), open().selected_frame()->end()))
      << "the camera follows";
  ui->press(SDLK_COMMA);
  EXPECT_EQ(open().frame_total(), 910U);
  play(walk_line(911, 22, 0));
  EXPECT_EQ(frame(), 909);
  click_incident(1, 0);
  EXPECT_EQ(frame(), 911);
}

TEST_F(RunningGame, ABookmarkGoesToTheFaultThatWasFelt) {
  editor().settings.pause_on_fault = false;
  const std::string mark = "{\"mark\": \"F8\"}\n";
  play(corridor_line() + walk_lines(1, 10) + walk_line(11, 22, 0) + walk_lines(12, 30));
  EXPECT_EQ(frame(), 41);
  play(mark + walk_lines(42, 300));
  EXPECT_EQ(frame(), 11);
  play(mark + walk_lines(342, 5));
  EXPECT_EQ(frame(), 341) << "that fault was too long ago";
}

TEST_F(RunningGame, AnIncidentOfAnEarlierRunIsShownAndBecomesACase) {
  play(corridor_line() + walk_lines(1, 10) + walk_line(11, 22, 0));
  space.write("tilescope.jsonl", corridor_line("hill") + walk_lines(1, 3));
  play("");
  click_incident(1, 0);
  EXPECT_EQ(std::pair(ui->scene().name, frame()), (std::pair<std::string, std::int64_t>("cave", 11)));
  ui->perform("Save the incident as a case...");
  ui->answer(space / "snag");
  EXPECT_THAT(space.run("check snag.scene.json").output, HasSubstr("snagged"));
  EXPECT_EQ(space.run("check snag.scene.json --solver swept").status, 0);
}

TEST_F(RunningGame, AShiftIntoAWallIsNotCalledOk) {
  play(corridor_line() + walk_line(1, 608) + walk_line(2, 610) + walk_line(3, 616, -4));
  ASSERT_EQ(ui->verdict(0), Verdict::ok) << "the move itself is right";
  const Diagnosis* diagnosis = open().selected_diagnosis();
  ASSERT_NE(diagnosis, nullptr);
  EXPECT_EQ(diagnosis->cause, Cause::moved_outside);
  EXPECT_THAT(headline_of(dark_theme, *open().selected_frame(), diagnosis).words, HasSubstr("a bug"));
}

TEST_F(RunningGame, AnEditIsNotLostToTheNextMove) {
  play(corridor_line() + walk_lines(1, 10));
  open().document.paint("Paint", {{{5, 0}, Tile::solid}});
  play(walk_line(11, 22, 0));
  space.write("tilescope.jsonl", corridor_line() + walk_lines(1, 3));
  play("");
  EXPECT_EQ(rows()[0][5], '#');
  ui->press(SDLK_c);
  ASSERT_EQ(ui->dialog(), "Save your changes?");
  ui->press_dialog_button("Discard");
  EXPECT_EQ(std::pair(rows()[0][5], frame()), (std::pair<char, std::int64_t>('.', 3)));
}

TEST_F(RunningGame, NewHabitsJudgeTheWholeRunAgain) {
  // The gap is too wide to be measured as a skin.
  play(corridor_line() + walk_lines(1, 10) + walk_line(11, 610, 0.3));
  ASSERT_EQ(following().feed.runs().back().incidents.all().size(), 1U);
  ui->press(SDLK_COMMA);
  give_habits(open(), ui->scene().lanes[0].id, {.skin = 2});
  play("");
  EXPECT_EQ(frame(), 10) << "the user keeps their place";
  ui->press(SDLK_z, KMOD_LCTRL);
  play("");
  EXPECT_EQ(following().feed.runs().back().incidents.all().size(), 1U);
  ui->press(SDLK_y, KMOD_LCTRL);
  play("");
  ui->press(SDLK_c);
  play(walk_line(12, 610, 0.3));
  EXPECT_EQ(following().feed.runs().back().incidents.all().size(), 0U);
  EXPECT_EQ(ui->verdict(0), Verdict::ok);
}

TEST_F(RunningGame, JumpsAndReplaysGoOnAcrossAChangedCell) {
  editor().settings.pause_on_fault = false;
  play(corridor_line() + walk_lines(1, 3) + walk_line(4, 22, 0) + walk_lines(5, 3) +
       "{\"set\": [[9, 0, \"#\"]]}\n" + walk_lines(8, 5));
  EXPECT_EQ(open().frame_total(), 5U);
  ui->press(SDLK_n, KMOD_LSHIFT);
  EXPECT_EQ(frame(), 4);
  ui->press(SDLK_SPACE);
  ui->until([&] { return open().playback.mode == Playback::Mode::paused; });
  EXPECT_EQ(frame(), 12);
  seek_game_frame(open(), 2);
  EXPECT_EQ(frame(), 2);
}

TEST_F(RunningGame, AValueIsPlottedByAClick) {
  play(corridor_line() + walk_line(1, 0, 2, R"("values": {"vy": 1}, )") +
       walk_line(2, 2, 2, R"("values": {"vy": 4}, )"));
  ImGuiWindow* why = nullptr;
  for (ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
    if (window->Active && contains(window->Name, "/right_") && contains(window->Name, "/page_")) why = window;
  }
  ASSERT_NE(why, nullptr);
  ImGui::ActivateItemByID(ImHashStr("##row", 0, why->GetID(0)));
  ui->frames(4);
  EXPECT_THAT(open().view.plotted, ElementsAre("vy"));
}

TEST_F(RunningGame, TheMenuWritesAKitAndThenWaitsForItsLog) {
  make_folder(space / "game");
  ui->perform("Add a kit to my game...");
  ui->press(SDLK_RETURN);
  ui->answer(space / "game");
  EXPECT_EQ(space.read("game/tilescope.gd"), read_file(source_path("kits/godot4/tilescope.gd")));
  ui->press_dialog_button("Follow its log");
  EXPECT_EQ(following().feed.setup().log, full_path(space / "game/tilescope.jsonl"));
}

}  // namespace
}  // namespace tilescope::testing
