#include "play/text_picture.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace tilescope {
namespace {

constexpr Cell most_characters{24, 12};

struct Panel {
  std::string_view title;
  char letter;
  Box box;
};

char character_at(const Map& map, const Box& patch, const Panel& panel) {
  const Box shared = intersection(patch, panel.box);
  if (!overlaps(patch, panel.box)) return symbol_of(map.tile(map.cell_at(patch.center())));
  return map.any(map.covered(shared), flag::wall) ? 'X' : panel.letter;
}

}  // namespace

std::string text_picture(const Map& map, const Frame& frame, std::optional<Vec2> expected) {
  std::vector<Panel> panels{{"start", 'S', frame.start()}, {"result", 'R', frame.end()}};
  if (expected) panels.push_back({"expected", 'E', {*expected, frame.start().size}});
  Box around = frame.start();
  for (const Panel& panel : panels) around = hull(around, panel.box);
  const CellRange cells = grown(map.overlapped(around), 1);
  const Box area = map.box_of(cells);
  // A character is about twice as tall as wide.
  const Cell per_tile = size_of(cells).x <= 6 && size_of(cells).y <= 6 ? Cell{4, 2} : Cell{2, 1};
  const Cell count = per_axis(
      [&](Axis axis) { return std::min(cells[axis].count() * per_tile[axis], most_characters[axis]); });
  const Vec2 patch = per_axis([&](Axis axis) { return area.size[axis] / static_cast<double>(count[axis]); });

  std::string text;
  for (Index row = -1; row < count.y; ++row) {
    for (const Panel& panel : panels) {
      std::string line(row < 0 ? panel.title : "");
      for (Index col = 0; row >= 0 && col < count.x; ++col) {
        const Vec2 offset{patch.x * static_cast<double>(col), patch.y * static_cast<double>(row)};
        line += character_at(map, {area.at + offset, patch}, panel);
      }
      text += fmt::format("  {:<{}}", line, std::max<Index>(count.x, 8));
    }
    text.erase(text.find_last_not_of(' ') + 1).append("\n");
  }
  return text + fmt::format("  top-left {}; # wall, - one-way, X box in a wall\n", brief(area.at));
}

}  // namespace tilescope
