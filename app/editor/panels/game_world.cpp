// What a followed log or an exploration adds to the lanes.
#include "editor/panels/canvas_parts.hpp"
#include "editor/tools/follow.hpp"

namespace tilescope {
namespace {

void draw_other_boxes(const OpenScene& open, Sketch& sketch) {
  constexpr std::size_t most_looked_at = 1000;
  const std::optional<std::uint64_t> shown = serial_on_show(open);
  if (!shown) return;
  const MoveWindow& window = open.following->feed.window();
  for (std::size_t count = 0; const auto& [name, serials] : window.boxes()) {
    if (++count > most_looked_at) return;
    const std::optional<std::uint64_t> serial = window.beside(name, *shown);
    if (!serial || name == open.following->shown.box) continue;
    const KeptMove& move = window[*serial];
    for (const Solid& solid : move.logged.solids.view())
      sketch.outline(solid.moved(), {faded(sketch.theme.solid, 0.7F), 1});
    const Box box = end_of(move.logged);
    if (!is_finite(box.at) || !overlaps(box, sketch.view.visible())) continue;
    const Colour colour = move.diagnosis ? sketch.theme.disagree : sketch.theme.muted;
    sketch.mark(box, 0.15F, {colour, 1.5});
    sketch.label(printable(name), {box.center().x, box.at.y}, {0, -1}, colour, 1);
    sketch.labels.back().is_name = true;
  }
}

void draw_differences(OpenScene& open, Sketch& sketch, const MapDifferences& differences) {
  const Colour colour = sketch.theme.disagree;
  for (const CellDifference& difference : differences.cells) {
    const Box box = sketch.map.box_of(range_of(difference.cell));
    if (!overlaps(box, sketch.view.visible())) continue;
    sketch.mark(box, 0.2F, {colour, 2, Stroke::dashed});
    if (open.view.pointer && holds(box, *open.view.pointer)) open.view.pointer_note = words_for(difference);
  }
}

}  // namespace

Colour colour_of(const Theme& theme, Floor::Visit visit) {
  const std::array colours{theme.of(Verdict::ejected), theme.disagree, theme.of(Verdict::ok)};
  return colours[static_cast<std::size_t>(visit)];
}

void draw_coverage(Sketch& sketch, const LevelCoverage& coverage) {
  for (const Floor& floor : coverage.floors) {
    Box mark = coverage.map->box_of(floor.cell);
    if (!overlaps(mark, sketch.view.visible())) continue;
    const double height = std::max(mark.size.y / 5, 3 / sketch.view.camera.zoom);
    if (!coverage.is_top_down) mark = {{mark.at.x, floor.feet.y - height}, {mark.size.x, height}};
    sketch.fill(mark, faded(colour_of(sketch.theme, floor.visit), coverage.is_top_down ? 0.3F : 0.85F));
  }
}

void draw_game_world(OpenScene& open, Sketch& sketch) {
  const LogSegmentRef& segment = open.following->shown.segment;
  if (segment && segment->differences) draw_differences(open, sketch, *segment->differences);
  draw_other_boxes(open, sketch);
}

}  // namespace tilescope
