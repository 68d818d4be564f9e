// Painting and drawing shapes.
#include "base/image.hpp"
#include "editor/tools/tools.hpp"
#include "render/verdict_style.hpp"
#include "support/editor_test.hpp"

namespace tilescope::testing {
namespace {

struct Shapes : EditorTest {
  void SetUp() override {
    Scene scene;
    scene.map = share(Map::from_rows({"......", "......", "......", "......", "######"}));
    scene.boxes = {{"player", {{2, 48}, {8, 16}}, MoveList{std::vector{Vec2{12, 1}}}}};
    set_lanes(scene, {"swept"});
    ui->show(scene);
  }

  std::string name_at(Cell cell) {
    const ShapeRef shape = ui->scene().map->shape_at(cell);
    return shape ? shape->name : "none";
  }

  void paint(Vec2 at) { ui->drag(at, at); }

  /// In the polygon editor, from fractions of the cell.
  static Vec2 in_cell(Vec2 point) {
    const ImGuiWindow& cell = *Window::panel("cell");
    return vec(cell.Pos) + Vec2{14, 14} + point * (cell.Size.x - 28);
  }
};

TEST_F(Shapes, EveryPaintingToolPaintsTheChosenShapeAndItsFlips) {
  const std::string before = text();
  ui->press(SDLK_a);
  paint({24, 56});
  EXPECT_EQ(name_at({1, 3}), "up45");
  ui->press(SDLK_y);
  paint({24, 56});
  EXPECT_EQ(name_at({1, 3}), "down45") << "one shape paints over another";
  ui->press(SDLK_y, KMOD_LSHIFT);
  ui->press(SDLK_l);
  ui->drag({8, 8}, {40, 8});
  EXPECT_EQ(name_at({2, 0}), "ceiling-up45");
  ui->press(SDLK_r);
  ui->drag({72, 24}, {88, 40});
  EXPECT_EQ(name_at({5, 2}), "ceiling-up45");
  ui->press(SDLK_y);
  ui->press(SDLK_g);
  paint({8, 8});
  EXPECT_EQ(name_at({2, 0}), "ceiling-down45");
  EXPECT_THAT(rows(), ElementsAre("???...", "....??", "....??", ".?....", "######"));
  while (!open().document.undo_label().empty()) open().document.undo();
  EXPECT_EQ(text(), before);
}

TEST_F(Shapes, AClickInThePaletteChoosesOne) {
  ui->press(SDLK_a);
  const ImGuiWindow& page = *Window::panel("page");
  ui->click(vec(page.Pos) + Vec2{12, 40});
  paint({24, 56});
  EXPECT_EQ(name_at({1, 3}), "half");
}

TEST_F(Shapes, ARampIsWalkedAndUndoTakesItsShapesAway) {
  const std::string before = text();
  ui->press(SDLK_l, KMOD_LSHIFT);
  ui->drag({17, 63}, {63, 49});
  EXPECT_EQ(rows()[3], ".???..");
  EXPECT_EQ(own_shapes(*ui->scene().map).size(), 3U);
  EXPECT_EQ(ui->verdict(0), Verdict::ok);
  EXPECT_NEAR(open().selected_frame()->result.at.y, 46, 1e-9);
  EXPECT_TRUE(open().view.overlays_used[static_cast<std::size_t>(Overlay::normals)]);

  ui->press(SDLK_e);
  ui->press(SDLK_b);
  paint({56, 56});
  ui->perform("Remove unused shapes");
  EXPECT_EQ(own_shapes(*ui->scene().map).size(), 2U);
  for (int step = 0; step < 3; ++step) ui->press(SDLK_z, KMOD_LCTRL);
  EXPECT_EQ(text(), before);
}

TEST_F(Shapes, TheyAreMovedFlippedCopiedAndPasted) {
  ui->press(SDLK_a);
  paint({24, 56});
  ui->press(SDLK_s);
  ui->drag({24, 56}, {40, 56});
  ui->press(SDLK_UP);
  ui->press(SDLK_y);
  EXPECT_EQ(name_at({1, 2}), "none");
  EXPECT_EQ(name_at({2, 2}), "down45");
  ui->press(SDLK_c, KMOD_LCTRL);
  ui->point_at({88, 8});
  ui->press(SDLK_v, KMOD_LCTRL);
  EXPECT_EQ(name_at({6, 0}), "down45") << "also when the map grows";
  EXPECT_EQ(name_at({2, 2}), "down45");
}

TEST_F(Shapes, ThePolygonEditorRefusesAHollowPieceAndChangesEveryCell) {
  ui->perform("New shape...");
  ui->click(in_cell({0.75, 0.5}));
  ui->press(SDLK_RETURN);
  ASSERT_EQ(ui->dialog(), "New shape") << "the new point makes a hollow";
  ui->drag_on_screen(in_cell({0.75, 0.5}), in_cell({0.26, 0.24}));
  ui->press_in("fields", "Add a piece");
  ui->press_in("fields", "One-way");
  ui->press(SDLK_RETURN);
  paint({56, 56});
  const ShapeRef made = ui->scene().map->shape_at({3, 3});
  ASSERT_TRUE(made && made->pieces.size() == 2);
  EXPECT_THAT(made->pieces[0].points, ElementsAre(Vec2{0, 1}, Vec2{0.25, 0.25}, Vec2{1, 0}, Vec2{1, 1}));
  EXPECT_TRUE(made->pieces[1].one_way);

  ui->perform("Edit the shape...");
  ui->press_in("fields", "Remove it");
  ui->press(SDLK_RETURN);
  EXPECT_EQ(ui->scene().map->shape_at({3, 3})->pieces.size(), 1U);
  ui->perform("Remove the shape");
  EXPECT_EQ(rows()[3], "......");
  EXPECT_THAT(ui->scene().map->shapes(), ElementsAre());
}

TEST_F(Shapes, TheFirstSlopeBringsAnOfferOfSolversThatKnowIt) {
  open().edit("Lanes", [](Scene& scene) { scene.lanes = default_lanes(); });
  ui->press(SDLK_a);
  EXPECT_FALSE(open().view.lacks_slope_lane);
  paint({24, 56});
  EXPECT_EQ(ui->verdict(0), Verdict::unjudged);
  ui->click_on("Add lanes that do");
  EXPECT_EQ(ui->verdict(0), Verdict::ok);
  EXPECT_EQ(ui->scene().lanes.size(), 3U);
  EXPECT_FALSE(open().view.lacks_slope_lane);
}

TEST_F(Shapes, ALaneTakesAnyNumberForAnOptionAndHabitsForSlopes) {
  ui->press(SDLK_a);
  paint({24, 56});
  editor().tab_wanted = LeftTab::lanes;
  ui->frames(3);
  ui->type_into("walk", std::nullopt, "0.3");
  ui->press(SDLK_RETURN);
  EXPECT_EQ(spec_of(solver_of(ui->scene().lanes[0])), "swept:walk=0.3");
  ui->type_into("Step", std::nullopt, "2");
  ui->press(SDLK_RETURN);
  ui->type_into("Foot", std::nullopt, "0");
  ui->press(SDLK_RETURN);
  EXPECT_EQ(ui->scene().lanes[0].options.habits, (GivenHabits{.step = 2, .foot = 0}));
}

TEST_F(Shapes, TheEvidenceOfAFaultNamesItsSurface) {
  ImDrawList list(ImGui::GetDrawListSharedData());
  list._ResetForNewFrame();
  list.PushClipRectFullScreen();
  const Pen pen(&list, editor().look, {{}, {200, 200}});
  Sketch sketch{pen, {{}, pen.area()}, *ui->scene().map, Overlays().set()};
  const Surface top{
      .is_solid = true, .normal = {0, -1}, .ends = {Vec2{8, 4}, Vec2{24, 4}}, .owner = {{8, 4}, {16, 8}}};
  draw_evidence(sketch, *open().selected_frame(), {.contacts = {{.surface = top}}, .gap = 0});
  ASSERT_EQ(sketch.labels.size(), 1U);
  EXPECT_EQ(sketch.labels[0].text, owner_name(top) + ": top face");
}

TEST(Render, DrawsAShapeWhereItsPiecesAreAndNoSeamBetweenThem) {
  const Workspace space;
  space.write(
      "s", R"({"tilescope": 1, "solvers": ["swept"], "boxes": [], "map": {"tile": [16, 16], "rows": ["??#"],
    "placed": [[0, 0, "one-way-half"], [1, 0, "up45"]]}})");
  const Outcome outcome =
      space.shell("tilescope render s --overlays none --size 488x300 --view 0,0,48,16 -o s.png");
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  const Image image = decode_png(space.read("s.png"));
  // The map is 480 pixels wide, and in the middle of what the header and the legend leave.
  const auto colour_at = [&](double x, double y) {
    const Rgba pixel =
        image.pixels[static_cast<std::size_t>(std::floor(78 + y * 10) * 488 + std::floor(4 + x * 10))];
    return IM_COL32(pixel[0], pixel[1], pixel[2], 255);
  };
  EXPECT_EQ(colour_at(20, 4), dark_theme.canvas);
  EXPECT_EQ(colour_at(28, 12), dark_theme.wall);
  EXPECT_EQ(colour_at(31.95, 12), dark_theme.wall) << "the seam with the wall is no face";
  EXPECT_EQ(colour_at(2, 4), dark_theme.canvas);
  EXPECT_EQ(colour_at(2, 8.8), dark_theme.one_way);
}

TEST(VerdictStyles, EachHasItsOwnHatching) {
  std::set<int> strokes{hatching_of(Sample::lanes_disagree).strokes};
  for (const Verdict verdict : verdicts)
    EXPECT_TRUE(strokes.insert(style_of(verdict).hatching.strokes).second) << name_of(verdict);
}

}  // namespace
}  // namespace tilescope::testing
