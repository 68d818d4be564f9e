#include "render/world_sketch.hpp"

#include "scene/solver_shapes.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_solids_drawn = 4000;
/// A scene with more solids shows only the paths of those that are in view.
constexpr std::size_t most_paths_drawn = 200;
constexpr std::size_t most_moves_in_path = 4096;
constexpr std::size_t most_turns_outlined = 8;

std::vector<Vec2> screen_points(const Box& cell, const Piece& piece) {
  std::vector<Vec2> points = clockwise_points(piece);
  for (Vec2& point : points) point = cell.at + Vec2{point.x * cell.size.x, point.y * cell.size.y};
  return points;
}

/// Where the path begins, changes its move, and ends.
std::vector<Vec2> turns_of(const SceneSolid& solid) {
  const std::size_t count = std::min(solid.moves->size(), most_moves_in_path);
  std::vector<Vec2> turns{solid.box.at};
  Vec2 at = solid.box.at;
  for (std::size_t index = 0; index < count; ++index) {
    const Vec2 move = (*solid.moves)[index];
    at = at + move;
    if (move != Vec2{} && (index + 1 == count || (*solid.moves)[index + 1] != move)) turns.push_back(at);
  }
  return turns;
}

}  // namespace

void fill_piece(const Pen& pen, const Box& cell, const Piece& piece, Colour colour) {
  if (!overlaps(cell, pen.area())) return;
  for (const Vec2 point : screen_points(cell, piece)) pen.list()->PathLineTo(im(point));
  pen.list()->PathFillConvex(colour);
}

void outline_piece(const Pen& pen, const Box& cell, const Piece& piece, const LineStyle& ink) {
  const std::vector<Vec2> points = screen_points(cell, piece);
  for (std::size_t index = 0; index < points.size(); ++index)
    pen.line(points[index], points[(index + 1) % points.size()], ink);
}

void draw_shape(const Pen& pen, const Box& cell, const Shape& shape) {
  const Theme& theme = pen.theme();
  for (const Piece& piece : shape.pieces) {
    fill_piece(pen, cell, piece, piece.one_way ? faded(theme.one_way, 0.2F) : theme.wall);
    if (!piece.one_way) {
      outline_piece(pen, cell, piece, {theme.face, 1});
      continue;
    }
    const std::vector<Vec2> points = screen_points(cell, piece);
    for (Vec2 from = points.back(); const Vec2 to : points) {
      // Clockwise, the floors are the edges that run to the right.
      if (to.x > from.x) pen.line(from, to, {theme.one_way, 2});
      from = to;
    }
  }
}

void draw_solid(const Sketch& sketch, const Solid& solid) {
  const Pen& pen = sketch.pen;
  const Theme& theme = pen.theme();
  const Box place = sketch.view.to_screen(solid.moved(), 2);
  if (!solid.one_way) pen.fill(place, theme.wall);
  pen.fill(place, faded(theme.solid, solid.one_way ? 0.16F : 0.3F));
  if (longest(place.size) < pen.scaled(6)) return;
  pen.outline(place, {faded(theme.solid, solid.one_way ? 0.5F : 1), solid.one_way ? 1 : 1.5});
  if (solid.one_way) {
    const Vec2 left = place.at + Vec2{0, pen.scaled(1.5)};
    pen.line(left, left + Vec2{place.size.x, 0}, {theme.one_way, 3, Stroke::dashed});
  }
  if (!solid.moves() || longest(place.size) < pen.scaled(16)) return;
  const Vec2 move = solid.move * sketch.view.camera.zoom;
  if (longest(move) >= pen.scaled(3))
    sketch.outline(solid.box, {faded(theme.solid, 0.8F), 1, Stroke::dotted});
  // A slow move would be too short to show its direction.
  const double least = std::min(pen.scaled(14), longest(place.size) / 2);
  const Vec2 arrow = move * std::max(1.0, least / longest(move));
  pen.arrow(place.center() - arrow / 2, place.center() + arrow / 2, {theme.text, 1.2});
}

void draw_solid_path(const Sketch& sketch, const SceneSolid& solid, Colour colour) {
  const std::vector<Vec2> turns = turns_of(solid);
  const Vec2 half = solid.box.size / 2;
  for (std::size_t index = 1; index < turns.size(); ++index) {
    sketch.line(turns[index - 1] + half, turns[index] + half, {colour, 1});
    if (turns.size() <= most_turns_outlined)
      sketch.outline(placed_at(solid.box, turns[index]), {colour, 1, Stroke::dotted});
  }
}

void draw_solids(Sketch& sketch, const SceneSolids& solids, std::size_t frame) {
  std::vector<Solid> in_view = solids.in(sketch.map, sketch.view.visible(), frame - 1);
  in_view.resize(std::min(in_view.size(), most_solids_drawn));
  const bool are_few = solids->size() <= most_paths_drawn;
  const std::size_t paths = are_few ? solids->size() : std::min(in_view.size(), most_paths_drawn);
  for (std::size_t index = 0; index < paths; ++index) {
    const SceneSolid& solid = (*solids)[are_few ? index : in_view[index].id];
    if (!solid.moves->empty() && sketch.draws(Overlay::trails))
      draw_solid_path(sketch, solid, faded(sketch.theme.solid, 0.5F));
  }
  for (const Solid& solid : in_view) draw_solid(sketch, solid);
}

}  // namespace tilescope
