// Causes, habits and the Source panel in the window.
#include "editor/dialogs/dialogs.hpp"
#include "editor/state/leading.hpp"
#include "support/editor_test.hpp"

namespace tilescope::testing {
namespace {

struct Diagnosing : EditorTest {
  Path script =
      space.write("player.lua", replaced(read_file(example_path("solvers/seam_snagger.lua")), "\n", "\r\n"));

  void open_seam_with(const Path& file) {
    Scene scene = load_scene(example_path("causes/seam.scene.json"));
    set_lanes(scene, {"swept"});
    ui->show(scene);
    add_chosen_lane(open(), lane_for_file(file));
    ui->settle();
    ui->frames(2);
    ui->settle();
  }

  CodeView& view() { return editor().scripts.views[script]; }
  std::string typed() { return editor().scripts.file(script).newest(); }

  void mend() {
    std::optional<std::string>& draft = editor().scripts.file(script).draft;
    draft = replaced(editor().scripts.file(script).text, R"(a <= b and "x" or "y")", R"("y")");
  }
};

TEST_F(Diagnosing, AScriptsFaultShowsItsCauseAndLineAndTheKeysStepThroughIt) {
  open_seam_with(script);
  ASSERT_NE(open().selected_diagnosis(), nullptr);
  EXPECT_EQ(open().selected_diagnosis()->cause, Cause::seam);
  EXPECT_EQ(editor().scripts.followed, std::pair(script, 13));
  ui->press(SDLK_k);
  ui->press(SDLK_k);
  EXPECT_EQ(editor().scripts.followed, std::pair(script, 24));

  ui->perform("Source");
  ui->press(SDLK_k);
  EXPECT_EQ(open().decisions().at(open().decisions_shown().value() - 1).kind, "read")
      << "hidden lines are passed over";
}

TEST_F(Diagnosing, ABrokenScriptLeadsToAGreenCard) {
  open_seam_with(script);
  editor().hunt_settings.options.moves = 5000;
  ui->click_on("Problems tab");
  ui->click_on("Hunt in lane 1");
  ui->settle();
  ui->click_on("seam card");
  ui->settle();
  ui->frames(3);
  EXPECT_EQ(view().caret_line() + 1, 13);
  ui->click_on("Save as a test...");
  ui->answer(space / "seam");
  EXPECT_EQ(space.run("check seam.scene.json --trust").status, 1);
  mend();
  ui->click_on("Save and run");
  ui->settle();
  ui->frames(2);
  EXPECT_TRUE(ui->control("seam card, mended"));
  EXPECT_EQ(space.run("check seam.scene.json --trust").status, 0);
  EXPECT_THAT(space.read("player.lua"), HasSubstr("return \"y\" end)\r\nend\r\n")) << "with its line ends";
}

TEST_F(Diagnosing, KeysAfterAClickOnTheCodeAreNeverTheScenes) {
  open_seam_with(script);
  const std::string saved = typed();
  ui->click_on("Code");
  ui->press(SDLK_HOME, KMOD_LCTRL);
  ui->send_text("--[[é]]");
  ui->frames(3);
  ui->press(SDLK_s, KMOD_LCTRL);
  EXPECT_THAT(space.read("player.lua"), ::testing::StartsWith("--[[é]]-- A"));
  ui->press(SDLK_DELETE);
  EXPECT_EQ(open().scene().boxes.size(), 1U);
  ui->press(SDLK_ESCAPE);
  EXPECT_THAT(typed(), ::testing::StartsWith("--[[é]]- A")) << "Escape keeps it";
  ui->click_on("Save and run");
  for (int step = 0; step < 9; ++step) ui->press(SDLK_z, KMOD_LCTRL);
  EXPECT_EQ(typed(), saved);
  EXPECT_EQ(open().document.undo_label(), "Add a lane");
}

TEST_F(Diagnosing, FindLeadsToALineWhereEnterKeepsTheIndent) {
  open_seam_with(script);
  ui->press(SDLK_f, KMOD_LCTRL);
  ui->send_text("DEPTH_Y");
  ui->frames(3);
  const int first = view().caret_line();
  EXPECT_THAT(std::string(view().text.line(view().text.line_at(view().caret))), HasSubstr("depth_y"));
  ui->press(SDLK_RETURN);
  EXPECT_NE(view().caret_line(), first);
  ui->press(SDLK_ESCAPE);
  ui->frames(3);
  ui->press(SDLK_END);
  ui->press(SDLK_RETURN);
  ui->send_text("--x");
  ui->frames(3);
  EXPECT_THAT(typed(), HasSubstr("\n      --x\n"));
  ui->press(SDLK_z, KMOD_LCTRL);
  EXPECT_THAT(typed(), Not(HasSubstr("--x")));
  ui->press(SDLK_y, KMOD_LCTRL);
  EXPECT_THAT(typed(), HasSubstr("--x"));
}

TEST_F(Diagnosing, TabIndentsTheSelectedLines) {
  open_seam_with(space.write("short.lua", "return function(map, x, y)\n  return x, y\nend"));
  const auto now = [&] { return editor().scripts.file(space / "short.lua").newest(); };
  const std::string saved = now();
  ui->click_on("Code");
  ui->press(SDLK_a, KMOD_LCTRL);
  ui->press(SDLK_TAB);
  EXPECT_EQ(now(), "  return function(map, x, y)\n    return x, y\n  end");
  ui->press(SDLK_TAB, KMOD_LSHIFT);
  EXPECT_EQ(now(), saved);
  EXPECT_TRUE(editor().scripts.is_editing());
}

TEST_F(Diagnosing, AFileThatChangesUnderTheCaretIsShownAndNotWrittenBack) {
  open_seam_with(script);
  ui->click_on("Code");
  space.write("player.lua", "return function(map, x, y) return x, y end");
  ui->frames(4);
  EXPECT_EQ(typed(), "return function(map, x, y) return x, y end");
  EXPECT_THAT(editor().scripts.unsaved(), ElementsAre());
}

TEST_F(Diagnosing, ALineOpensInTheUsersOwnEditorOnceThatIsChosen) {
  open_seam_with(space.write("a b;$(c).lua", space.read("player.lua")));
  ui->click_on("Open in my editor");
  EXPECT_EQ(ui->dialog(), "Which editor do you write code in?");
  ui->press(SDLK_ESCAPE);
  const Path fake =
      space.write("my editor.sh", R"(printf '%s|' "$@" > "$0.out.new"; mv "$0.out.new" "$0.out")");
  editor().settings.code_editor = fmt::format("sh \"{}\" -n{{line}} {{file}}", fake.string());
  ui->click_on("Open in my editor");
  ASSERT_TRUE(ui->until([&] { return file_exists(space / "my editor.sh.out"); }));
  EXPECT_EQ(space.read("my editor.sh.out"), "-n13|" + (space / "a b;$(c).lua").string() + "|");
  for (const char* bad : {"no-such-editor {file}", "{file}"}) {
    editor().settings.code_editor = bad;
    ui->click_on("Open in my editor");
    EXPECT_EQ(ui->dialog(), "That did not work") << bad;
    ui->press(SDLK_RETURN);
  }
}

TEST_F(Diagnosing, AnExampleKeepsTheUsersSolver) {
  open_seam_with(script);
  open().document.mark_saved();
  open_example(editor(), example_scenes().at(1));
  ASSERT_EQ(ui->scene().lanes.size(), example_scenes().at(1).lanes.size() + 1);
  EXPECT_EQ(code_file_of(*open().selected_lane()), script);
  EXPECT_NE(ui->verdict(open().lane_index()), Verdict::unjudged);
}

TEST_F(Diagnosing, AnEditedScriptIsNeitherLostNorSavedOverAnothersChange) {
  open_seam_with(script);
  mend();
  space.write("player.lua", "return function(map, x, y) return x, y end");
  ui->press(SDLK_q, KMOD_LCTRL);
  EXPECT_EQ(ui->dialog(), "Save your script?");
  ui->press(SDLK_RETURN);
  EXPECT_EQ(ui->dialog(), "The file has changed");
  ui->press(SDLK_ESCAPE);
  EXPECT_FALSE(editor().quit);
  EXPECT_THAT(editor().scripts.unsaved(), ElementsAre(script));
  EXPECT_THAT(space.read("player.lua"), Not(HasSubstr("push_out")));
}

TEST_F(Diagnosing, ADiscardCanBeUndone) {
  open_seam_with(script);
  const std::string saved = typed();
  mend();
  const std::string mine = typed();
  ui->click_on("Discard");
  EXPECT_EQ(typed(), saved);
  ui->press(SDLK_z, KMOD_LCTRL);
  EXPECT_EQ(typed(), mine);
  EXPECT_EQ(open().document.undo_label(), "Add a lane") << "the keys were not the scene's";
}

TEST_F(Diagnosing, AScriptThatIsNotUtf8IsShownAndNotEdited) {
  const Path old = space.write("old.lua", "-- caf\xE9\nreturn function(map, x, y) return x, y end");
  open_seam_with(old);
  ui->click_on("Code");
  ui->send_text("x");
  ui->frames(3);
  EXPECT_EQ(editor().scripts.file(old).lines.at(0), "-- caf\uFFFD");
  EXPECT_THAT(editor().scripts.unsaved(), ElementsAre());
}

TEST_F(Diagnosing, HabitsAreMeasuredForLanesAndHuntsAndLeaveTheSceneAlone) {
  space.shell(fmt::format("cp '{}'/*.lua .", source_path("tests/solvers").string()));
  open_seam_with(space.write("skin.lua", "return require('rays')()"));
  open().edit_box("Lift", [](SceneBox& box) { box.box.at.y -= 2; });
  ui->settle();
  EXPECT_EQ(ui->verdict(0), Verdict::ok);
  EXPECT_EQ(open().runs().lanes().at(0).run->settings.habits.skin, 0.12);
  EXPECT_EQ(ui->scene().lanes.at(0).options.habits, GivenHabits());

  editor().hunt_settings.options.moves = 5000;
  ui->perform("Hunt in every lane");
  ui->settle();
  EXPECT_EQ(habits_text(editor().hunt.value().reports().at(0).report.measured), "skin=0.12");
  EXPECT_EQ(editor().hunt.value().reports().at(0).report.faults, 0U);
}

TEST_F(Diagnosing, HabitsAreMeasuredAtTheStartIfAsked) {
  const Path whole = space.write(
      "whole.lua",
      "return function(map, x, y, w, h, dx, dy) return math.floor(x + dx), math.floor(y + dy) end");
  open_at_start(editor(), {.lanes = {lane_for_file(whole)}, .habits = {.nudge = 3}, .keep_measured = true});
  ui->settle();
  EXPECT_EQ(habits_text(ui->scene().lanes.at(0).options.habits), "numbers=whole,nudge=3,one_way=false");
  EXPECT_EQ(ui->scene().lanes.at(1).options.habits, GivenHabits());
}

}  // namespace
}  // namespace tilescope::testing
