// Dragging out a ramp.
#include "base/text.hpp"
#include "editor/tools/tools.hpp"
#include "geometry/angles.hpp"
#include "scene/ramp.hpp"

namespace tilescope {
namespace {

/// On an upright grid line, at a whole or half cell unless Alt is held.
RampEnd ramp_end_near(const Map& map, Vec2 point) {
  const Vec2 cells = per_axis([&](Axis axis) {
    const double place = (point[axis] - map.layout().origin[axis]) / map.layout().tile[axis];
    return std::clamp(place, 0.0, static_cast<double>(map.size()[axis]));
  });
  const double steps = ImGui::GetIO().KeyAlt ? map.layout().tile.y / pixel_of(map) : 2;
  return {std::llround(cells.x), std::round(cells.y * steps) / steps};
}

Vec2 in_world(const Map& map, RampEnd end) {
  return {map.ruler(Axis::x).line(end.column), map.layout().origin.y + end.row * map.layout().tile.y};
}

RampKind ramp_kind(const Paint& paint) {
  if (ImGui::GetIO().KeyShift) return RampKind::ceiling;
  const bool one_way = paint.shape ? paint.shape->pieces.front().one_way : paint.tile == Tile::one_way;
  return one_way ? RampKind::one_way : RampKind::floor;
}

/// "4 by 2 cells, 27°".
std::string ramp_words(RampEnd from, RampEnd to, Vec2 along) {
  return fmt::format("{} by {} cells, {:.0f}°", std::abs(to.column - from.column),
                     brief(std::abs(to.row - from.row)),
                     to_degrees(std::atan2(std::abs(along.y), std::abs(along.x))));
}

}  // namespace

void lay_ramp(OpenScene& open, const Drag& drag, Vec2 point) {
  const MapRef map = open.scene().map;
  std::vector<CellEdit> edits =
      ramp_edits(*map, ramp_end_near(*map, drag.from), ramp_end_near(*map, point), ramp_kind(drag.paint));
  if (edits.empty()) return open.say("Drag sideways too: a ramp is at least one cell wide.");
  if (drag.paint.tile == Tile::empty) {
    for (CellEdit& edit : edits) edit = {edit.cell, Tile::empty};
  }
  edit_cells(open, "Ramp", edits);
}

void draw_ramp_cursor(const OpenScene& open, Sketch& sketch) {
  const Map& map = sketch.map;
  const Colour accent = sketch.theme.accent;
  const RampEnd end = ramp_end_near(map, *open.view.pointer);
  const Vec2 to = in_world(map, end);
  sketch.dot(to, accent, 4);
  const std::optional<Drag>& drag = open.tools.drag;
  if (!drag || drag->kind != Drag::Kind::paint) return;
  const RampEnd start = ramp_end_near(map, drag->from);
  const Vec2 from = in_world(map, start);
  const RampKind kind = ramp_kind(drag->paint);
  sketch.dot(from, accent, 4);
  sketch.line(from, to, {accent, 2.5, kind == RampKind::one_way ? Stroke::dashed : Stroke::solid});
  if (kind != RampKind::one_way) {
    const bool base_is_at_start = (from.y > to.y) == (kind == RampKind::floor);
    const Vec2 corner = base_is_at_start ? Vec2{to.x, from.y} : Vec2{from.x, to.y};
    for (const Vec2 tip : {from, to}) sketch.line(tip, corner, {accent, 1, Stroke::dashed});
  }
  sketch.label(ramp_words(start, end, to - from), to, {0, -1}, accent, essential_priority);
}

}  // namespace tilescope
