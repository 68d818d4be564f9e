// The whole level in a corner, with the part that the lanes show.
#include "editor/panels/canvas_parts.hpp"
#include "editor/tools/tools.hpp"
#include "render/world_sketch.hpp"

namespace tilescope {
namespace {

constexpr Vec2 largest_minimap{170, 110};
/// Of the canvas's width and height.
constexpr double largest_share = 0.36;
/// A level that is less than this many views wide or high needs none.
constexpr double least_views_across = 1.8;

}  // namespace

std::optional<Minimap> place_minimap(const OpenScene& open, const Look& look) {
  if (open.view.framing == Framing::level || open.view.was_narrow) return std::nullopt;
  // The last canvas is the reference's, so nothing of the user's own lane is covered.
  const std::size_t canvas = open.view.canvases.size() - 1;
  const Viewport main = open.viewport(canvas);
  const Box level = level_area(open);
  const Vec2 views = per_axis([&](Axis axis) { return level.size[axis] / main.visible().size[axis]; });
  if (longest(views) < least_views_across && overlaps(level, main.visible())) return std::nullopt;

  const Vec2 most = per_axis([&](Axis axis) {
    return std::min(largest_minimap[axis] * look.scale, main.screen.size[axis] * largest_share);
  });
  const Camera camera = fitted(level, most, 0);
  const Vec2 size = per_axis(
      [&](Axis axis) { return std::ceil(std::max(level.size[axis] * camera.zoom, 16 * look.scale)); });
  Box place{main.screen.end() - size - Vec2{6, 6} * look.scale, size};
  // It gives way to the box, but not while it is in use itself.
  const Frame* frame = open.selected_frame();
  const bool is_in_the_way = frame != nullptr && overlaps(grown(place, Vec2{24, 24} * look.scale),
                                                          main.to_screen(event_area(*frame), 1));
  const bool is_held = ImGui::IsMouseDown(ImGuiMouseButton_Left) &&
                       holds(place, vec(ImGui::GetIO().MouseClickedPos[0])) && !open.tools.drag;
  if (is_in_the_way && !is_held) return std::nullopt;
  return Minimap{canvas, {camera, place}};
}

void take_minimap_input(OpenScene& open, const Minimap& minimap) {
  hit_area("minimap", minimap.view.screen);
  if (ImGui::IsItemHovered())
    open.view.pointer_note = "Click or drag to look elsewhere. F shows the whole level.";
  if (!ImGui::IsItemActive() || !ImGui::IsMousePosValid()) return;
  const Box level = minimap.view.visible();
  const Vec2 point = minimap.view.to_world(vec(ImGui::GetMousePos()));
  open.view.camera.center = nearest_point(level, point);
  open.view.framing = Framing::by_hand;
}

void draw_minimap(const OpenScene& open, const Look& look, const CanvasExtras& extras,
                  const Minimap& minimap) {
  const Theme& theme = *look.theme;
  const Viewport& view = minimap.view;
  const Pen frame(look, grown(view.screen, {2, 2}));
  frame.fill(frame.area(), theme.window);
  frame.outline(grown(view.screen, {1, 1}), {theme.muted, 1});
  const Pen pen(frame.list(), look, view.screen);
  extras.painter.draw_map(pen, view, *open.scene().map, open.picture(), false, ArtView::collision);
  Sketch sketch{pen, view, *open.scene().map, {}};
  draw_solids(sketch, open.scene().solids, open.frame_number());
  for (const Pin& pin : pins_of(open, extras, open.lane_index())) {
    pen.dot(view.to_screen(pin.spot), 1.8,
            faded(colour_of(theme, pin.entry->number, pin.is_mended), pin.is_dimmed ? 0.25F : 1));
  }
  const Box marked = view.to_screen(open.viewport(minimap.canvas).visible(), pen.scaled(7));
  pen.fill(marked, faded(theme.accent, 0.2F));
  pen.outline(marked, {theme.accent, 1});
  if (const Frame* box = open.selected_frame())
    pen.dot(view.to_screen(box->last().end().center()), 2, theme.text);
}

}  // namespace tilescope
