// The tour, the doors, the gallery of examples, the command palette and the file browser.
#include "support/editor_test.hpp"

namespace tilescope::testing {
namespace {

struct TheWayIn : EditorTest {
  void start_for_the_first_time() {
    ui.reset();
    std::filesystem::remove(native(space / "config/settings.json"));
    std::string problem;
    Settings fresh = load_settings(space / "config", problem);
    fresh.window_size = {1280, 720};
    save_settings(fresh, space / "config");
    ui.emplace(space / "config");
  }

  /// From the dialog's corner.
  void click_card(double across, double down) {
    ui->frames(4);
    ui->click(vec(ImGui::GetTopMostPopupModal()->Pos) + Vec2{across, down});
  }
};

TEST_F(TheWayIn, TheTourGoesFromAFaultToASavedCaseAndIsNotShownAgain) {
  start_for_the_first_time();
  ASSERT_EQ(editor().tour, TourStep::fault);
  EXPECT_EQ(ui->verdict(open().lane_index()), Verdict::ejected);
  for (int step = 0; step < 3; ++step) ui->press_in("tour_", "Next");
  editor().hunt_settings.options.moves = 3000;
  ui->press_in("tour_", "Hunt");
  ui->settle();
  ui->frames(2);
  ASSERT_EQ(editor().tour, TourStep::finding);
  ui->click({50, 270});
  ASSERT_EQ(editor().tour, TourStep::keep);
  ui->settle();
  ui->press_in("tour_", "Export case");
  ui->press(SDLK_RETURN);
  ui->answer(space / "first");
  ui->settle();
  EXPECT_EQ(editor().tour, TourStep::own_game);
  EXPECT_THAT(space.run("run first.scene.json").output, HasSubstr("ejected"));
  ui->press_in("tour_", "Done");
  ui.reset();
  ui.emplace(space / "config");
  EXPECT_FALSE(editor().tour);
}

TEST_F(TheWayIn, TheTourCanBeSkippedAndTakenLater) {
  start_for_the_first_time();
  ui->press_in("tour_", "Skip the tour");
  EXPECT_EQ(Window::panel("tour_"), nullptr);
  EXPECT_FALSE(editor().settings.owes_tour);
  ui->perform("Take the tour");
  EXPECT_NE(Window::panel("tour_"), nullptr);
}

TEST_F(TheWayIn, ThePaletteFindsACommandByAnyOfItsWords) {
  const auto run = [&](std::string_view words) {
    ui->press(SDLK_k, KMOD_LCTRL);
    ui->answer(words);
    ui->frames(2);
  };
  run("THEME light");
  EXPECT_TRUE(editor().settings.light);
  run("example tunn");
  EXPECT_EQ(ui->scene().name, "Tunneling");
  run("no such thing");
  EXPECT_EQ(ui->dialog(), "Find a command");
  EXPECT_FALSE(open().document.is_edited()) << "the letters were not taken for shortcuts";
}

TEST_F(TheWayIn, TheGalleryOpensAnExampleAndTheDoorsLeadToYourOwnFiles) {
  ui->perform("Gallery of examples...");
  ui->frames(3);
  ui->press_in_dialog("Tunneling");
  EXPECT_EQ(ui->scene().name, "Tunneling");

  ui->drop(space.write("level.csv", "0,0,0\n0,0,0\n0,0,0\n1,1,1\n"));
  ui->press(SDLK_RETURN);
  ui->perform("Follow my game...");
  click_card(300, 240);
  ui->answer(space.write("log.csv", "x,y,w,h,dx,dy,to_x,to_y\n4,36,12,12,2,1,4,36\n"));
  ui->press(SDLK_RETURN);
  EXPECT_EQ(ui->dialog(), "");
  EXPECT_EQ(ui->verdict(0), Verdict::snagged);

  ui->perform("Try my solver...");
  click_card(300, 170);
  ui->answer(space / "fresh");
  EXPECT_EQ(title_of(*open().selected_lane()), "fresh.lua");
}

TEST_F(TheWayIn, AnExportIsNamedAfterItsCaseAndKeepsItsChoices) {
  ui->drop(space.write("a.scene.json", tall_box_scene(R"("name": "Snag: 第一关")")));
  ui->settle();
  ui->press(SDLK_e, KMOD_LCTRL);
  ui->press_in_dialog("Just no fault");
  ui->press_dialog_button("Export...");
  ui->press_dialog_button("Cancel");
  ASSERT_EQ(ui->dialog(), "Export case");
  ui->press_dialog_button("Export...");
  ui->frames(3);
  ui->press_in_dialog("###new folder");
  ui->answer("cases");
  ui->press(SDLK_RETURN);
  ui->settle();
  EXPECT_EQ(ui->dialog(), "");
  EXPECT_EQ(space.run("check cases/snag-第一关.scene.json").status, 1) << "it expects no fault";

  ui->press(SDLK_e, KMOD_LCTRL);
  ui->press(SDLK_RETURN);
  ui->answer("not/there/b");
  EXPECT_FALSE(is_folder(space / "cases/not")) << "a slip of the finger makes no folder";
  ui->press(SDLK_RETURN);
  ui->settle();
  EXPECT_TRUE(file_exists(space / "cases/not/there/b.scene.json"));
}

TEST_F(TheWayIn, TheBrowserFiltersItsListAndItsPathLeadsUp) {
  make_folder(space / "deep");
  space.write("a-notes.md", "");
  space.write("b.scene.json", tall_box_scene(R"("name": "b")"));
  space.write("wanted.scene.json", tall_box_scene(R"("name": "wanted")"));
  ui->drop(space.write("deep/start.scene.json", tall_box_scene()));
  ui->press(SDLK_o, KMOD_LCTRL);
  ui->frames(3);
  const auto depth = static_cast<int>(split(space.folder.path().string(), '/').size());
  ImGui::ActivateItemByID(ImHashStr("##part", 0, ImGui::GetTopMostPopupModal()->GetID(depth - 1)));
  ui->frames(4);
  const Vec2 list = vec(Window::panel("entries_")->Pos);
  ui->click(list + Vec2{100, -18});
  ui->send_text("WANT");
  ui->frames(6);
  ui->click(list + Vec2{100, 12});
  ui->press_dialog_button("Open");
  EXPECT_EQ(ui->scene().name, "wanted");
}

}  // namespace
}  // namespace tilescope::testing
