#include "editor/dialogs/dialogs.hpp"
#include "editor/state/leading.hpp"
#include "editor/state/watching.hpp"
#include "support/editor_test.hpp"

namespace tilescope::testing {
namespace {

struct EditorFiles : EditorTest {
  std::vector<std::string> log() {
    std::vector<std::string> texts;
    for (const LogLine& line : editor().output.lines()) texts.push_back(line.text);
    return texts;
  }
};

TEST_F(EditorFiles, AsksBeforeUnsavedWorkIsLost) {
  ui->press(SDLK_RIGHT);
  EXPECT_THAT(SDL_GetWindowTitle(ui->application().window().handle()), ::testing::StartsWith("*"));
  ui->press(SDLK_q, KMOD_LCTRL);
  ui->press(SDLK_ESCAPE);
  EXPECT_FALSE(editor().quit);
  ui->press(SDLK_q, KMOD_LCTRL);
  ui->press(SDLK_RETURN);
  ui->answer(space.write("a-file", "") / "mine");
  ui->press(SDLK_RETURN);
  EXPECT_EQ(ui->dialog(), "That did not work");
  EXPECT_FALSE(editor().quit) << "a failed save must not go on to quit";
  ui->press(SDLK_RETURN);
  ui->answer(space / "mine");
  EXPECT_TRUE(editor().quit);
  EXPECT_EQ(load_scene(space / "mine.scene.json").boxes[0].box.at.x, 21);
}

TEST_F(EditorFiles, BadInputKeepsTheOpenScene) {
  const std::string before = text();
  for (const std::string& bytes :
       {tall_box_scene().substr(0, 80), std::string("<map orientation=\"isometric\"/>")}) {
    ui->drop(space.write("bad", bytes));
    EXPECT_EQ(ui->dialog(), "That did not work");
    ui->press(SDLK_RETURN);
    EXPECT_EQ(text(), before);
  }
}

TEST_F(EditorFiles, AFileChangedOnDiskIsNotOverwrittenUnasked) {
  ui->drop(space.write("a.scene.json", tall_box_scene()));
  ui->press(SDLK_RIGHT);
  const std::string theirs = tall_box_scene(R"("name": "theirs")");
  space.write("a.scene.json", theirs);
  EXPECT_TRUE(ui->until([&] { return open().files.changed_on_disk; }));
  ui->press(SDLK_s, KMOD_LCTRL);
  EXPECT_EQ(ui->dialog(), "The file has changed");
  EXPECT_EQ(space.read("a.scene.json"), theirs);
  ui->press_dialog_button("Overwrite it");
  EXPECT_EQ(load_scene(space / "a.scene.json").boxes[0].box.at.x, 39);
}

TEST_F(EditorFiles, RecoveredWorkDoesNotOverwriteALaterChangeUnasked) {
  ui->drop(space.write("a.scene.json", tall_box_scene()));
  ui->press(SDLK_RIGHT);
  ASSERT_TRUE(ui->until([&] { return open().autosave.is_current(open().document); }));
  ui.reset();
  space.write("a.scene.json", tall_box_scene(R"("name": "theirs")"));
  ui.emplace(space / "config");
  ui->press_dialog_button("Recover");
  EXPECT_THAT(text(), ::testing::Not(HasSubstr("autosave")));
  ui->press(SDLK_s, KMOD_LCTRL);
  EXPECT_EQ(ui->dialog(), "The file has changed");
}

TEST_F(EditorFiles, ALaneThatHasNotRunCannotBeExported) {
  ui->show(parse_scene(tall_box_scene(R"("solvers": ["lua:mine.lua", "swept"])"), "x"));
  ui->press(SDLK_e, KMOD_LCTRL);
  ui->press(SDLK_RETURN);
  EXPECT_EQ(ui->dialog(), "Export case");
}

TEST_F(EditorFiles, AFaultOfYourOwnSolverExportsAsACaseThatFails) {
  open().edit("Clear", [](Scene& scene) { scene.lanes.clear(); });
  add_chosen_lane(open(),
                  lane_for_file(space.write(
                      "mine.lua", "return function(map, x, y, w, h, dx, dy) return x + dx, y + dy end")));
  ASSERT_EQ(ui->verdict(0), Verdict::embedded);
  ui->press(SDLK_e, KMOD_LCTRL);
  ui->press(SDLK_RETURN);
  ui->answer(space / "case");
  ui->settle();
  const Outcome checked = space.run("check case.scene.json --trust");
  EXPECT_EQ(checked.status, 1) << checked.output << checked.errors << ui->dialog();
}

TEST_F(EditorFiles, ALinePrintedInPiecesIsOneLineOfTheLog) {
  add_chosen_lane(
      open(), lane_for_file(space.write("mine.lua",
                                        R"(io.stderr:write("a") os.execute("sleep 0.1") io.stderr:write("b\n")
    return function(map, x, y) return x, y end)")));
  ui->settle();
  EXPECT_THAT(log(), ::testing::AllOf(::testing::Contains("mine.lua: ab"), ::testing::Each("mine.lua: ab")));
}

TEST_F(EditorFiles, SettingsAreKeptAndACorruptFileIsSetAside) {
  ui->perform("Light theme");
  ui.reset();
  ui.emplace(space / "config");
  EXPECT_TRUE(editor().settings.light);
  ui.reset();
  space.write("config/settings.json", "{\"light\": tru");
  ui.emplace(space / "config");
  EXPECT_EQ(ui->dialog(), "That did not work");
  EXPECT_EQ(space.read("config/settings.broken.json"), "{\"light\": tru");
}

// Labels: threads
TEST_F(EditorFiles, ALevelIsImportedAndReloadedKeepingItsBoxes) {
  ui->drop(space.write("level.csv", "0,0,0\n0,0,0\n0,0,0\n1,1,1\n"));
  ASSERT_EQ(ui->dialog(), "What is solid?");
  ui->press(SDLK_RETURN);
  ui->settle();
  const SceneBox player = box();
  EXPECT_EQ(player.box.end().y, 48) << "it stands on the floor";
  space.write("level.csv", "0,0,1\n1,1,1\n");
  ASSERT_TRUE(ui->until([&] { return rows().size() == 2; }));
  EXPECT_THAT(rows(), ElementsAre("..#", "###"));
  EXPECT_EQ(box(), player);
}

// Labels: threads
TEST_F(EditorFiles, ASolverRunsOnlyWithConsentAndReloadsWhenSaved) {
  space.write("mine.lua",
              "io.open('ran', 'w'):close() print('hi') return function(map, x, y, w, h, dx, dy) return x + "
              "dx, y + dy end");
  ui->drop(space.write("s.scene.json", tall_box_scene(R"("solvers": ["lua:mine.lua", "swept"])")));
  ui->press(SDLK_RETURN);
  ui->press(SDLK_ESCAPE);
  ui->press(SDLK_m);
  EXPECT_EQ(ui->verdict(1), Verdict::ok);
  EXPECT_FALSE(file_exists(space / "ran")) << "neither Enter nor Escape agrees";
  ask_for_consent(editor());
  ui->frames(3);
  ui->press_dialog_button("Run them");
  EXPECT_EQ(ui->verdict(0), Verdict::embedded);
  EXPECT_THAT(log(), ::testing::Contains("mine.lua: hi"));

  space.write("mine.lua", "return function() while true do end end");
  ui->application().do_chores();
  ui->press(SDLK_LEFT);
  EXPECT_EQ(box().box.at.x, 37) << "the window goes on while the solver hangs";
  space.write("mine.lua", read_file(example_path("solvers/starter.lua")));
  EXPECT_TRUE(ui->until([&] { return ui->verdict(0) == Verdict::ok; }));
}

TEST_F(EditorFiles, NewSolverWritesOneThatWorks) {
  ui->perform("New solver...");
  ui->answer(space / "fresh");
  EXPECT_EQ(ui->verdict(0), Verdict::ok);
  EXPECT_EQ(open().decisions().back().sentence, "Nothing stops y.");
}

// Labels: threads
TEST_F(EditorFiles, ARecordingIsALaneAndItsFrameExportsAsACase) {
  ui->drop(space.write("log.csv", "x,y,w,h,dx,dy,to_x,to_y\n2,68,12,12,1,1,3,68\n17,68,12,12,-2,4,16,68\n"));
  ui->press(SDLK_RETURN);
  ui->settle();
  ui->press(SDLK_n);
  EXPECT_EQ(ui->verdict(0), Verdict::snagged);
  EXPECT_EQ(open().runs().frames(0, 2)[1]->result.at, (Vec2{15, 68}))
      << "the solvers get the game's start and move";
  ui->press(SDLK_e, KMOD_LCTRL);
  ui->press(SDLK_RETURN);
  ui->answer(space / "case");
  ui->settle();
  EXPECT_EQ(space.run("check case.scene.json").status, 0);
  EXPECT_THAT(space.read("case.scene.json"), HasSubstr("snagged"));
}

// Labels: threads
TEST_F(EditorFiles, ARecordedFaultExportedAsNoFaultFails) {
  ui->drop(space.write("log.csv", "x,y,w,h,dx,dy,to_x,to_y\n17,68,12,12,-2,4,16,68\n"));
  ui->press(SDLK_RETURN);
  open().edit("Lanes", [](Scene& scene) { set_lanes(scene, {"recording", "swept"}); });
  ui->settle();
  ui->press(SDLK_e, KMOD_LCTRL);
  ui->press_in_dialog("Just no fault");
  ui->press_dialog_button("Export...");
  ui->answer(space / "case");
  ui->settle();
  EXPECT_THAT(space.run("check case.scene.json").output,
              ::testing::AllOf(HasSubstr("FAIL"), HasSubstr("solver recording")));
}

TEST_F(EditorFiles, NoExportReplacesTheUsersOwnFile) {
  const std::string solver = "return function(map, x, y) return x, y end";
  const std::vector<std::pair<std::function<void()>, std::string>> exports{
      {[&] { new_solver(editor()); }, "mine.lua"},
      {[&] { export_map(editor(), MapForm::tmx); }, "mine.tmx"},
      {[&] { export_picture(editor(), OutputKind::png); }, "mine.png"},
      {[&] { save_as(editor()); }, "mine.scene.json"}};
  for (const auto& [start, name] : exports) {
    start();
    ui->answer(space.write(name, solver));
    ui->press(SDLK_RETURN);
    ui->settle();
    EXPECT_EQ(ui->dialog(), "That did not work") << name;
    EXPECT_EQ(space.read(name), solver);
    ui->press(SDLK_RETURN);
    ui->press(SDLK_ESCAPE);
  }
}

TEST_F(EditorFiles, ACommandThatDiesAtStartShowsItsErrorAndCanBeEdited) {
  const Lane lane = parse_lane("exec:printf . >> starts; pyhton3 solver.py", space.folder.path());
  open().allow(lane);
  open().edit("Long run", [&](Scene& scene) {
    scene.lanes.clear();
    add_lane(scene, lane);
    scene.boxes[0].drive = MoveList{std::vector<Vec2>(1000)};
  });
  ui->settle();
  EXPECT_EQ(space.read("starts"), ".");
  const SharedText cause = open().runs().lanes().at(0).run->why_given_up;
  ASSERT_TRUE(cause);
  EXPECT_THAT(*cause, HasSubstr("pyhton3: not found"));

  edit_selected_command(editor());
  ui->answer("python3 '" + example_path("solvers/remainder.py") + "'");
  EXPECT_EQ(ui->verdict(0), Verdict::ok);
  EXPECT_EQ(ui->scene().lanes.size(), 1U);
  EXPECT_FALSE(open().runs().lanes().at(0).run->why_given_up);
}

TEST_F(EditorFiles, TheTimeoutOfTheCommandLineBecomesTheLanes) {
  const Lane lane = lane_for_file(example_path("solvers/starter.lua"));
  open_at_start(editor(), {.lanes = {lane}, .timeout = 30});
  EXPECT_EQ(timeout_of(ui->scene().lanes.front()), 30);
}

TEST_F(EditorFiles, ALockThatAKillLeftIsRemoved) {
  ui.reset();
  space.write("config/autosave/1-1.scene.json.lock", "");
  ui.emplace(space / "config");
  EXPECT_TRUE(std::filesystem::is_empty(native(space / "config/autosave")));
}

TEST_F(EditorFiles, PicturesNeedNoDisplay) {
  ui->press(SDLK_p, KMOD_LCTRL);
  ui->answer(space / "frame");
  ui->settle();
  const Image image = decode_png(space.read("frame.png"));
  for (const Verdict verdict : {Verdict::ok, Verdict::ejected}) {
    EXPECT_GT(
        std::count(image.pixels.begin(), image.pixels.end(), std::bit_cast<Rgba>(dark_theme.of(verdict))),
        100)
        << verdict;
  }
  const std::string blind = "env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER tilescope ";
  const std::string scene = "'" + example_path("scenes/09-exact-fit.scene.json") + "'";
  ASSERT_EQ(space.shell(blind + "render " + scene + " -o run.gif").status, 0);
  const std::string gif = space.read("run.gif");
  EXPECT_TRUE(gif.starts_with("GIF89a"));
  EXPECT_EQ((gif.size() - replaced(gif, "\x21\xF9\x04\x05", "").size()) / 4, 11U) << "one picture per frame";
  EXPECT_EQ(space.shell(blind + "render " + scene + " --frame 12 -o x.png").status, 2);
  EXPECT_THAT(space.shell("XDG_RUNTIME_DIR=$PWD XDG_CONFIG_HOME=$PWD " + blind).errors,
              HasSubstr("needs a display"));
}

}  // namespace
}  // namespace tilescope::testing
