// The shapes to paint with: the stock ones, and the scene's own.
#include "editor/panels/panels.hpp"
#include "editor/tools/tools.hpp"
#include "render/world_sketch.hpp"

namespace tilescope {
namespace {

constexpr double least_swatch_pitch = 26;
constexpr float most_own_rows = 3.5F;

/// Mirror images on x stand side by side, so the count is even.
std::size_t swatch_columns(const Look& look, double width) {
  return std::max<std::size_t>(static_cast<std::size_t>(width / (least_swatch_pitch * look.scale)) / 2 * 2,
                               2);
}

void draw_shape_swatch(OpenScene& open, const Look& look, const Box& place, const ShapeRef& shape) {
  if (hit_area("shape", place)) choose_shape(open, shape);
  const Theme& theme = *look.theme;
  const Pen pen(look, place);
  const Box cell = grown(place, Vec2{-3, -3} * look.scale);
  const bool is_chosen = *shape == *open.tools.shape;
  const bool is_in_use = is_chosen && paints(open.tools.tool) && open.tools.tile == Tile::unknown;
  if (is_chosen || ImGui::IsItemHovered()) pen.fill(place, is_in_use ? theme.accent : theme.control_hot, 4);
  pen.fill(cell, theme.outside);
  draw_shape(pen, cell, *shape);
  tooltip(shape->name);
}

void draw_swatches(OpenScene& open, const Look& look, const std::vector<ShapeRef>& shapes, double width) {
  const std::size_t columns = swatch_columns(look, width);
  const double pitch = std::max(std::floor(width / static_cast<double>(columns)), 1.0);
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const std::size_t rows = (shapes.size() + columns - 1) / columns;
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    const std::size_t row = index / columns;
    const Box place{corner + Vec2{static_cast<double>(index % columns), static_cast<double>(row)} * pitch,
                    {pitch, pitch}};
    if (!is_visible(place)) continue;
    const ScopedId id(index);
    draw_shape_swatch(open, look, place, shapes[index]);
  }
  ImGui::SetCursorScreenPos(im(corner));
  ImGui::Dummy(im({width, static_cast<double>(rows) * pitch}));
}

void draw_own_swatches(OpenScene& open, const Look& look) {
  const std::vector<ShapeRef> own = own_shapes(*open.scene().map);
  if (own.empty()) return;
  text("The scene's own", look.theme->muted);
  ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, most_own_rows * scaled(look, least_swatch_pitch)});
  if (ImGui::BeginChild("own shapes", {0, 0}, ImGuiChildFlags_AutoResizeY))
    draw_swatches(open, look, own, ImGui::GetContentRegionAvail().x);
  ImGui::EndChild();
}

}  // namespace

void draw_shape_palette(OpenScene& open, const Look& look, Actions& actions) {
  heading(look, "Shapes");
  draw_swatches(open, look, stock_shapes(), ImGui::GetContentRegionAvail().x);
  draw_own_swatches(open, look);
  action_button(look, actions, ActionId::ramp, "Ramp", 3);
  action_button(look, actions, ActionId::flip_x, icon::flip_x, 3);
  action_button(look, actions, ActionId::flip_y, fmt::format(" {} ", icon::flip_y), 6);
  one_line(look, open.tools.shape->name);

  action_button(look, actions, ActionId::new_shape, "New...", 3);
  action_button(look, actions, ActionId::edit_shape, "Edit...", 3);
  action_button(look, actions, ActionId::remove_shape, icon::trash);
}

}  // namespace tilescope
