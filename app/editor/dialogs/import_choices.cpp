// The left half of the import dialog: the level, its layers and their values.
#include <numeric>
#include "editor/dialogs/import_state.hpp"

#include "editor/widgets/widgets.hpp"
#include "render/world_sketch.hpp"

namespace tilescope {
namespace {

enum class LayerUse : std::uint8_t { left_out, by_value, solid, one_way };

constexpr std::array<Titled<LayerUse>, 4> layer_use_infos{{{LayerUse::left_out, "Left out"},
                                                           {LayerUse::by_value, "By value"},
                                                           {LayerUse::solid, "Solid"},
                                                           {LayerUse::one_way, "One-way"}}};

LayerUse use_of(const ImportState& state, std::size_t layer) {
  const auto chosen = state.imported.selection.find(layer);
  if (chosen == state.imported.selection.end()) return LayerUse::left_out;
  const auto is_all = [&](Tile tile) {
    return chosen->second == as_a_whole(state.level->layers[layer], tile);
  };
  return is_all(Tile::solid)     ? LayerUse::solid
         : is_all(Tile::one_way) ? LayerUse::one_way
                                 : LayerUse::by_value;
}

Outlines outlines_of_choice(const ValueRow& row, const ValueChoice& choice) {
  if (choice.shape) return {{choice.shape->pieces[0].points}};
  return row.outlines.empty() ? Outlines{rectangle_outline(unit_square)} : row.outlines;
}

/// One frame of the panel. What it chooses is applied afterwards, since that replaces what it draws from.
struct ChoicesPanel {
  const ImportState& state;
  const Look& look;
  std::optional<Selection> wanted{};
  std::pair<std::size_t, std::vector<std::size_t>> pointed{};

  /// Whether the pointer is on the line that is about to be drawn.
  static bool is_line_pointed_at() {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float top = at.y - ImGui::GetStyle().CellPadding.y;
    const float mouse = ImGui::GetMousePos().y;
    return ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) && mouse >= top &&
           mouse < top + ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().CellPadding.y;
  }

  void draw_layer(std::size_t index) {
    const LevelLayer& layer = state.level->layers[index];
    if (is_line_pointed_at()) {
      pointed = {index, std::vector<std::size_t>(layer.values.size())};
      std::iota(pointed.second.begin(), pointed.second.end(), 0);
    }
    LayerUse use = use_of(state, index);
    ImGui::SetNextItemWidth(scaled(look, 104));
    if (enum_combo(fmt::format("##layer{}", index).c_str(), layer_use_infos, use)) {
      wanted = state.imported.selection;
      (*wanted)[index] = use == LayerUse::by_value
                             ? as_named(*state.level, index)
                             : as_a_whole(layer, use == LayerUse::solid ? Tile::solid : Tile::one_way);
      if (use == LayerUse::left_out) wanted->erase(index);
    }
    ImGui::SameLine();
    one_line(look,
             fmt::format("{}  ({})", layer.name,
                         counted(layer.filled(), layer.indices.empty() ? "object" : "cell")),
             use == LayerUse::left_out ? look.theme->muted : 0);
  }

  void draw_layers() {
    const std::size_t count = state.level->layers.size();
    heading(look, "Layers");
    const double rows = std::min(static_cast<double>(count), state.rows.size() < 10 ? 7.5 : 4.5);
    child("layers", {0, rows * ImGui::GetFrameHeightWithSpacing()},
          [&] { draw_rows(count, [&](std::size_t row) { draw_layer(state.layer_order[row]); }); });
  }

  void set_row(const ValueRow& row, const ValueChoice& choice) {
    wanted = state.imported.selection;
    for (const std::size_t value : row.values) (*wanted)[row.layer][value] = choice;
  }

  /// A square as high as a line, which takes its room.
  static Box next_square() {
    return {vec(ImGui::GetCursorScreenPos()), Vec2{1, 1} * ImGui::GetFrameHeight()};
  }

  void draw_picture(const ValueRow& row, const LevelValue& value) const {
    const Box place = next_square();
    ImGui::Dummy(im(place.size));
    const bool is_colour = state.level->layers[row.layer].syntax == ValueSyntax::colours;
    if (const auto hex = is_colour ? parse_integer(value.key, 16) : std::nullopt)
      Pen(look, place).fill(place, rgb(static_cast<unsigned>(*hex)));
    if (!row.thumbnail) return;
    ImGui::GetWindowDrawList()->AddImage(ImTextureID{state.thumbnails.id()}, im(place.at), im(place.end()),
                                         im(row.thumbnail->at), im(row.thumbnail->end()));
  }

  void draw_shape_menu(const ValueRow& row, const ValueChoice& choice) {
    if (ImGui::Selectable("As the file has it", !choice.shape)) set_row(row, {choice.tile});
    constexpr int columns = 8;
    for (int index = 0; const ShapeRef& shape : usual_shapes()) {
      if (index++ % columns != 0) ImGui::SameLine();
      const Box place = next_square();
      if (ImGui::InvisibleButton(shape->name.c_str(), im(place.size))) {
        set_row(row, {choice.tile == Tile::empty ? Tile::solid : choice.tile, shape});
        ImGui::CloseCurrentPopup();
      }
      const Pen pen(look, place);
      pen.fill(place, choice.shape && *shape == *choice.shape ? look.theme->accent
                      : ImGui::IsItemHovered()                ? look.theme->control_hot
                                                              : look.theme->outside);
      draw_shape(pen, grown(place, Vec2{-2, -2} * look.scale), *shape);
      tooltip(shape->name);
    }
  }

  void draw_shape_button(const ValueRow& row, const LevelValue& value, const ValueChoice& choice) {
    const Box place = next_square();
    const bool opens = ImGui::Button("##shape", im(place.size));
    const bool is_bare = value.partial && !choice.shape;
    tooltip(choice.shape ? choice.shape->name
            : is_bare    ? "The file does not give its shape, so it becomes a ? cell. Click to choose one."
                         : "Click to make it a slope or a half tile.");
    {
      const Pen pen(look, place);
      const Colour colour = choice.tile == Tile::one_way ? look.theme->one_way : look.theme->face;
      const Box cell = grown(place, Vec2{-5, -5} * look.scale);
      if (is_bare) pen.hatch(cell, look.theme->unknown);
      for (const Outline& outline :
           choice.tile == Tile::empty || is_bare ? Outlines() : outlines_of_choice(row, choice))
        outline_piece(pen, cell, {outline.points}, {colour});
    }
    popup("shapes", opens, [&] {
      pointed = {row.layer, row.values};
      draw_shape_menu(row, choice);
    });
  }

  void draw_value(const ValueRow& row) {
    const LevelLayer& layer = state.level->layers[row.layer];
    const LevelValue& value = layer.values[row.values[0]];
    const ValueChoice& choice = state.imported.selection.at(row.layer)[row.values[0]];
    ImGui::TableNextColumn();
    if (is_line_pointed_at()) {
      pointed = {row.layer, row.values};
      ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg1, look.theme->control_hot);
    }
    if (row.thumbnail || layer.syntax == ValueSyntax::colours) {
      draw_picture(row, value);
      ImGui::SameLine();
    }
    ImGui::AlignTextToFramePadding();
    const std::string words = fmt::format("{} {}", value.key, value.name);
    one_line(look, words);
    if (state.imported.selection.size() > 1) {
      tooltip(fmt::format("{}in {}", words + (value.name.empty() ? "" : " "), layer.name));
      ImGui::SameLine();
      if (ImGui::GetContentRegionAvail().x > scaled(look, 30)) one_line(look, layer.name, look.theme->muted);
    }
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    text(with_commas(row.count), look.theme->muted);
    for (const Tile tile : {Tile::empty, Tile::solid, Tile::one_way}) {
      ImGui::TableNextColumn();
      if (ImGui::RadioButton(fmt::format("##{}", static_cast<int>(tile)).c_str(), choice.tile == tile))
        set_row(row, {tile, tile == Tile::empty ? nullptr : choice.shape});
      name_item(fmt::format("{} is {}", value.key,
                            tile == Tile::empty   ? "empty"
                            : tile == Tile::solid ? "solid"
                                                  : "one-way"));
    }
    ImGui::TableNextColumn();
    draw_shape_button(row, value, choice);
  }

  void draw_values() {
    if (!ImGui::BeginTable("values", 6,
                           ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingFixedFit))
      return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Value", ImGuiTableColumnFlags_WidthStretch);
    for (const char* title : {"Count", "Empty", "Solid", "One-way", "Shape"}) ImGui::TableSetupColumn(title);
    ImGui::TableHeadersRow();
    draw_rows(state.rows.size(), [&](std::size_t row) {
      const ScopedId id(row);
      draw_value(state.rows[row]);
    });
    ImGui::EndTable();
  }
};

/// A button for each flag, which makes its values the walls.
void draw_flags(ImportState& state, const Look& look) {
  ImGui::AlignTextToFramePadding();
  text("Walls have", look.theme->muted);
  for (const std::string& flag : std::vector(state.level->flags)) {
    ImGui::SameLine(0, scaled(look, 4));
    const bool is_guess = !state.choices.solid && flag == state.level->wall_flag;
    if (!toggle_button(look, flag, is_guess || state.choices.solid == flag)) continue;
    choose(state, {.layers = state.choices.layers, .solid = flag});
  }
}

}  // namespace

void draw_import_choices(ImportState& state, const Look& look) {
  const std::vector<std::string> names = state.level->levels;
  auto chosen = static_cast<std::size_t>(std::ranges::find(names, state.level->level) - names.begin());
  if (names.size() > 1 && choice_field(look, "Level", names, chosen))
    choose(state, {.level = names[chosen], .tile = state.choices.tile});
  if (Vec2 tile = state.imported.map.layout().tile;
      !state.level->has_tile_size && pair_field(look, "Tile size", tile)) {
    ImportChoices wanted = state.choices;
    wanted.tile = tile;
    choose(state, wanted);
  }
  if (!state.level->flags.empty()) draw_flags(state, look);
  ChoicesPanel panel{state, look};
  if (state.level->layers.size() > 1 || state.level->art) panel.draw_layers();
  panel.draw_values();
  point_at(state, panel.pointed.first, panel.pointed.second);
  if (panel.wanted) choose_exactly(state, *panel.wanted);
}

}  // namespace tilescope
