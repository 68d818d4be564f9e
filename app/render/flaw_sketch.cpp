// What is drawn of a level's flaws.
#include "render/grid_painter.hpp"
#include "render/sketch.hpp"

namespace tilescope {

void draw_flaw(Sketch& sketch, const Box& area, const std::string& label) {
  const Pen& pen = sketch.pen;
  const Colour colour = sketch.theme.of(Verdict::embedded);
  const Box shown = sketch.view.to_screen(area, pen.scaled(4));
  const bool is_thin = std::min(area.size.x, area.size.y) == 0;
  pen.fill(shown, faded(colour, is_thin ? 1 : 0.25F));
  pen.outline(is_thin ? grown(shown, Vec2{9, 9} * pen.look().scale) : shown, {colour, 2});
  sketch.keep_clear(area);
  sketch.label(label, {area.center().x, area.end().y}, {0.5, 1}, colour, essential_priority + 1);
}

void draw_differences_key(Sketch& sketch) {
  const Pen& pen = sketch.pen;
  const std::array<std::pair<const char*, Colour>, 2> rows{
      {{"collision with no art", bare_wall_colour(sketch.theme)},
       {"art with no collision", hollow_art_colour(sketch.theme)}}};
  const Vec2 row{pen.measure(rows[0].first, small_type).x + pen.scaled(32), pen.scaled(18)};
  const Box card{pen.area().at + Vec2{6, 6} * pen.look().scale, {row.x, 2 * row.y + pen.scaled(8)}};
  pen.fill(card, faded(sketch.theme.panel, 0.92F), 4);
  for (Vec2 at = card.at + Vec2{7, 4} * pen.look().scale; const auto& [words, colour] : rows) {
    pen.fill({at + Vec2{0, pen.scaled(3)}, Vec2{11, 11} * pen.look().scale}, colour, 2);
    pen.text(at + Vec2{pen.scaled(17), 0}, words, small_type, sketch.theme.text);
    at.y += row.y;
  }
  sketch.room.taken.push_back(card);
}

}  // namespace tilescope
