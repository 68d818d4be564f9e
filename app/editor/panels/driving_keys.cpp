// Keys on the screen, for driving the box where there is no keyboard.
#include "editor/panels/panels.hpp"

namespace tilescope {
namespace {

constexpr double key_size = 54;

struct ScreenKey {
  const char* name = "";
  const char* sign = "";
  Keys bit = 0;
  Vec2 slot;  ///< In keys from the bottom left corner, or if x is negative from the right one.
};

constexpr std::array screen_keys{ScreenKey{"Left key", icon::left, key_of(Direction::left), {0, 0}},
                                 ScreenKey{"Right key", icon::right, key_of(Direction::right), {2, 0}},
                                 ScreenKey{"Up key", icon::up, key_of(Direction::up), {1, 1}},
                                 ScreenKey{"Down key", icon::down, key_of(Direction::down), {1, 0}},
                                 ScreenKey{"Jump key", "Jump", jump_key, {-1, 0}}};

}  // namespace

void draw_driving_keys(OpenScene& open, const Look& look, const Box& area, const std::vector<Vec2>& fingers) {
  const SceneBox* box = open.selected_box();
  const auto* played = box != nullptr ? std::get_if<Played>(&box->drive) : nullptr;
  if (played == nullptr) return;
  const Pen pen(look, area);
  const Box room = grown(area, Vec2{-8, -8} * look.scale);
  const double size = pen.scaled(key_size);
  open.playback.touched = 0;
  for (const ScreenKey& key : screen_keys) {
    if (key.bit == (played->controls.top_down ? jump_key : key_of(Direction::up))) continue;
    const Box place{Vec2{key.slot.x < 0 ? room.end().x : room.at.x, room.end().y - size} +
                        Vec2{key.slot.x, -key.slot.y} * size,
                    {size, size}};
    hit_area(key.name, place);
    const bool is_held =
        fingers.empty() ? ImGui::IsItemActive()
                        : std::ranges::any_of(fingers, [&](Vec2 finger) { return holds(place, finger); });
    if (is_held) open.playback.touched |= key.bit;
    pen.fill(grown(place, Vec2{-2, -2} * look.scale), is_held ? look.theme->accent : look.theme->control_hot,
             10);
    pen.centered_text(place.center(), key.sign, bold_type,
                      is_held ? look.theme->on_accent : look.theme->text);
  }
}

}  // namespace tilescope
