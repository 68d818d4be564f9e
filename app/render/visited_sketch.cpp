// The cells that a solver looked at.
#include <set>

#include "render/sketch.hpp"

namespace tilescope {
namespace {

/// Numbers each cell that a user's solver asked about, by its first read. While stepping, the latest is lit.
void draw_reads(Sketch& sketch, std::span<const Event> events, bool stepping) {
  constexpr std::size_t most_numbered = 99;
  const Theme& theme = sketch.theme;
  const TextStyle type{13, &Fonts::mono};
  std::set<Cell, RowOrder> seen;
  for (const Event& event : events) {
    const auto* read = std::get_if<event::Read>(&event);
    if (read == nullptr || !sketch.draws(Overlay::visited) || !seen.insert(read->cell).second) continue;
    if (seen.size() > most_events_drawn) break;
    const Box cell = sketch.map.box_of(read->cell);
    sketch.fill(cell, faded(theme.visited, 0.13F));
    sketch.outline(cell, {faded(theme.visited, 0.45F), 1});
    const Box shown = sketch.view.to_screen(cell);
    if (seen.size() <= most_numbered && std::min(shown.size.x, shown.size.y) >= sketch.pen.scaled(22))
      sketch.pen.text(shown.at + Vec2{4, 2} * sketch.pen.look().scale, std::to_string(seen.size()), type,
                      theme.visited);
  }
  const auto* latest = stepping && !events.empty() ? std::get_if<event::Read>(&events.back()) : nullptr;
  if (latest == nullptr || !sketch.draws(Overlay::visited)) return;
  const Box cell = sketch.map.box_of(latest->cell);
  sketch.outline(cell, {theme.accent, 3});
  if (!latest->answer.empty())
    sketch.label(latest->answer, {cell.center().x, cell.end().y}, {0, 1}, theme.accent, 8);
}

}  // namespace

void draw_visited(Sketch& sketch, const Trace& trace, std::size_t count) {
  draw_reads(sketch, std::span(trace).first(std::min(count, trace.size())), count < trace.size());
  // Each cell is tinted once, however often it was visited.
  std::set<Cell, RowOrder> cells;
  const Colour tint = faded(sketch.theme.visited, 0.13F);
  for (const Event& event : std::span(trace).first(std::min({count, trace.size(), most_events_drawn}))) {
    const auto* visited = std::get_if<event::Visited>(&event);
    if (visited == nullptr || !sketch.draws(Overlay::visited)) continue;
    if (visited->cells.x.count() * visited->cells.y.count() > 64) {
      sketch.fill(sketch.map.box_of(visited->cells), tint);
      continue;
    }
    for_each_cell(visited->cells, [&](Cell cell) {
      if (cells.insert(cell).second) sketch.fill(sketch.map.box_of(cell), tint);
    });
  }
}

}  // namespace tilescope
