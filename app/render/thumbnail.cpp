// A small picture of one move or one place, for a gallery.
#include "render/world_sketch.hpp"

namespace tilescope {
namespace {

constexpr Index most_cells_from_center = 24;

void draw_tiles(const Sketch& sketch) {
  sketch.pen.fill(sketch.pen.area(), sketch.theme.canvas);
  const Map& map = sketch.map;
  const CellRange near = grown(range_of(map.cell_at(sketch.view.camera.center)), most_cells_from_center);
  for_each_cell(intersection(map.overlapped(sketch.view.visible()), near), [&](Cell cell) {
    // The gaps between tiles show the seams.
    const Box tile = grown(sketch.view.to_screen(map.box_of(cell)), {-0.5, -0.5});
    if (const ShapeRef shape = map.shape_at(cell)) return draw_shape(sketch.pen, tile, *shape);
    if (map.is_solid(cell)) sketch.pen.fill(tile, sketch.theme.wall);
    if (map.tile(cell) == Tile::unknown) sketch.pen.fill(tile, faded(sketch.theme.unknown, 0.4F));
    if (map.tile(cell) == Tile::one_way)
      sketch.pen.fill({tile.at, {tile.size.x, sketch.pen.scaled(2)}}, sketch.theme.one_way);
  });
}

}  // namespace

Box event_area(const Frame& frame) {
  Box area = frame.start();
  for (const Frame& step : frame.all())
    area = hull(hull(hull(area, step.start()), step.target()), step.end());
  return area;
}

void draw_thumbnail(const Pen& pen, const Map& map, const Frame& frame, const Evidence* evidence) {
  const Theme& theme = pen.theme();
  const Box subject = grown(event_area(frame), map.layout().tile * 0.6);
  Sketch sketch{pen, {fitted(subject, pen.area().size, 0), pen.area()}, map, Overlays().set()};
  draw_tiles(sketch);
  for (const Solid& solid : frame.query.step.solids) draw_solid(sketch, solid);
  if (evidence != nullptr) draw_evidence(sketch, frame, *evidence);
  const Colour colour = theme.of(frame.judgement.verdict);
  sketch.outline(frame.start(), {theme.start, 1, Stroke::dotted});
  sketch.outline(frame.target(), {theme.target, 1, Stroke::dashed});
  sketch.mark(frame.end(), 0.3F, {colour, 1.5});
  sketch.arrow(frame.start().center(), frame.target().center(), {theme.text, 1.2});
}

void draw_thumbnail(const Pen& pen, const Map& map, Vec2 spot) {
  const Box subject = grown(Box{spot, {}}, map.layout().tile * 1.5);
  Sketch sketch{pen, {fitted(subject, pen.area().size, 0), pen.area()}, map, Overlays().set()};
  draw_tiles(sketch);
  sketch.dot(spot, pen.theme().disagree, 5);
}

}  // namespace tilescope
