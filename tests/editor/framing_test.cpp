// The event fills the view: the lanes' layout, the camera, the minimap and the panels.
#include "editor/panels/canvas_parts.hpp"
#include "support/editor_test.hpp"
#include "support/levels.hpp"

namespace tilescope::testing {
namespace {

struct TheView : EditorTest {
  Box canvas(std::size_t index) { return open().view.canvases.at(index).screen; }
  Box visible() { return open().view.canvases.at(0).visible(); }
};

TEST_F(TheView, LanesAreRowsColumnsOrAGridAndOneCanBeMaximised) {
  EXPECT_EQ(canvas(0).at.y, canvas(2).at.y) << "the first example is side by side";
  Scene level = wide_level();
  ui->show(level);
  EXPECT_EQ(canvas(0).at.x, canvas(2).at.x) << "a wide level is in rows";
  level.map = wide_level({44, 40}).map;
  set_lanes(level, {"quad", "center", "axis", "swept"});
  ui->show(level);
  EXPECT_EQ(canvas(0).at.y, canvas(1).at.y);
  EXPECT_EQ(canvas(0).at.x, canvas(2).at.x);

  const double zoom = open().view.camera.zoom;
  ui->press(SDLK_3);
  ui->press(SDLK_z);
  EXPECT_EQ(open().view.canvases.size(), 1U);
  EXPECT_EQ(open().lane_on(0), 2U);
  EXPECT_GT(open().view.camera.zoom, 2 * zoom);
  ui->press(SDLK_z);
  EXPECT_EQ(open().view.canvases.size(), 4U);
}

TEST_F(TheView, GoingToAFaultFramesItAndTheMinimapLeadsElsewhere) {
  ui->show(wide_level());
  EXPECT_FALSE(place_minimap(open(), editor().look)) << "the whole level is in view";
  ui->press(SDLK_n);
  ui->settle();
  ASSERT_EQ(open().frame_number(), 3U);
  EXPECT_EQ(open().lane_index(), 1U);
  const Frame fault = *open().selected_frame();
  EXPECT_EQ(hull(visible(), hull(fault.start(), fault.end())), visible());
  EXPECT_GT(fault.end().size.x * open().view.camera.zoom, 30);

  const std::optional<Minimap> minimap = place_minimap(open(), editor().look);
  if (!minimap) FAIL() << "there is no minimap";
  ui->click(minimap->view.to_screen(Vec2{200, 96}));
  EXPECT_NEAR(open().view.camera.center.x, 200, 1 / minimap->view.camera.zoom);
  EXPECT_FALSE(open().document.is_edited());
  ui->press(SDLK_f);
  EXPECT_GE(visible().size.x, 80 * 16);
}

TEST_F(TheView, ACaseOpensOnItsFrame) {
  Scene level = wide_level();
  level.expect = SharedList(
      std::vector{Expectation{.lane = std::nullopt, .box = "player", .frame = 3, .verdict = Verdict::ok}});
  ui->show(level);
  EXPECT_EQ(open().frame_number(), 3U);
  EXPECT_LT(visible().size.x, 10 * 16);
  EXPECT_TRUE(holds(visible(), {640, 150}));
}

TEST_F(TheView, PanelsAreResizedAndCollapsedAndStaySo) {
  const double gap = Window::panel("left_")->Size.x + 2;
  ui->drag_on_screen({gap, 300}, {320, 300});
  EXPECT_NEAR(Window::panel("left_")->Size.x, 320, 1);
  const double width = canvas(0).size.x;
  ui->press_in("right_", "collapse");
  EXPECT_EQ(Window::panel("right_"), nullptr);
  EXPECT_GT(canvas(0).size.x, width);

  ui.reset();
  ui.emplace(space / "config");
  EXPECT_NEAR(Window::panel("left_")->Size.x, 320, 1);
  EXPECT_EQ(Window::panel("right_"), nullptr);
  ui->press(SDLK_2, KMOD_LCTRL);
  EXPECT_NE(Window::panel("right_"), nullptr);
}

TEST_F(TheView, FiftyLanesAreShownAPageAtATimeAndTheTimelineFollows) {
  Scene level = wide_level();
  set_lanes(level, std::vector<std::string>(50, "axis"));
  ui->show(level);
  const View& view = open().view;
  const std::size_t page = view.canvases.size();
  ASSERT_LT(page, 50U);
  EXPECT_GE(canvas(0).size.x, 150);
  ui->press_in("legend_", "later lanes");
  EXPECT_EQ(open().lane_on(0), page);
  EXPECT_LE(view.timeline_rows * 17, Window::panel("timeline_")->Size.y) << "its rows can be read";
  EXPECT_EQ(view.timeline_top + view.timeline_rows - 1, open().lane_index());
}

}  // namespace
}  // namespace tilescope::testing
