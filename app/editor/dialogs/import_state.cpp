#include "editor/dialogs/import_state.hpp"

#include <numeric>

#include "base/error.hpp"

namespace tilescope {
namespace {

constexpr int thumbnail_side = 32;
/// A blank pixel between two keeps them from bleeding into each other.
constexpr int thumbnail_pitch = thumbnail_side + 1;
constexpr int thumbnails_in_a_row = 60;
constexpr std::size_t most_lit = 20000;

std::vector<ValueRow> sorted_rows(const Level& level, const Selection& selection) {
  std::vector<ValueRow> rows;
  for (const auto& [layer, chosen] : selection) {
    std::map<std::string_view, ValueRow, decltype(&is_key_before)> by_key(is_key_before);
    const std::vector<LevelValue>& values = level.layers[layer].values;
    for (std::size_t index = 0; index < values.size(); ++index) {
      ValueRow& row = by_key.try_emplace(values[index].key, ValueRow{layer, {}}).first->second;
      row.values.push_back(index);
      row.count += values[index].count;
    }
    for (auto& [key, row] : by_key)
      row.outlines = transformed(values[row.values[0]].outlines, inverse(values[row.values[0]].flips));
    for (const LevelObject& object : level.layers[layer].objects) {
      Outlines& outlines = by_key.at(values[object.value - 1U].key).outlines;
      // A level line has no height to divide by.
      if (outlines.empty() && object.outlines)
        outlines = transformed(*object.outlines, out_of(grown(object.frame, {1e-6, 1e-6})));
    }
    for (auto& [key, row] : by_key) rows.push_back(std::move(row));
  }
  return rows;
}

Box used_area_of(const Level& level, const Imported& imported) {
  std::optional<Box> area;
  const auto add = [&](const Box& box) { area = hull(area.value_or(box), box); };
  for (const auto& [index, chosen] : imported.selection) {
    const LevelLayer& layer = level.layers[index];
    CellRange cells;
    for_each_value(layer, [&](Cell cell, std::size_t /*value*/) { cells = hull(cells, range_of(cell)); });
    if (!is_empty(cells))
      add(hull(layer.box_of(first_cell(cells)), layer.box_of({cells.x.last, cells.y.last})));
    for (const LevelObject& object : layer.objects) {
      if (chosen[object.value - 1U].tile != Tile::empty) add(bounds_of(object.place, object.frame));
    }
  }
  const Map& map = imported.map;
  if (!area) return map.box_of(map.cells());
  area = bounds_of(scaling(imported.scale), *area);
  if (imported.player) add(*imported.player);
  return grown(*area, map.layout().tile);
}

void draw_thumbnails(ImportState& state) {
  const int side = thumbnails_in_a_row * thumbnail_pitch;
  Image sheet;
  int drawn = 0;
  for (ValueRow& row : state.rows) {
    const TilePicture& picture = state.level->layers[row.layer].values[row.values[0]].picture;
    const std::optional<Box> patch = patch_of(picture);
    if (!patch || drawn == thumbnails_in_a_row * thumbnails_in_a_row) continue;
    if (drawn == 0) sheet = Image(side, side);
    const Pair<int> corner =
        Pair<int>{drawn % thumbnails_in_a_row, drawn / thumbnails_in_a_row} * thumbnail_pitch;
    for (int y = 0; y < thumbnail_side; ++y) {
      for (int x = 0; x < thumbnail_side; ++x)
        sheet.pixels[sheet.offset(corner.x + x, corner.y + y)] =
            colour_at(picture, *patch, Vec2{x + 0.5, y + 0.5} / thumbnail_side);
    }
    row.thumbnail =
        Box{Vec2{corner.x + 0.5, corner.y + 0.5} / side, Vec2{1, 1} * (thumbnail_side - 1.0) / side};
    ++drawn;
  }
  if (drawn > 0) state.thumbnails.set_image(sheet);
}

}  // namespace

void apply_choices(ImportState& state, const std::shared_ptr<const Level>& level,
                   const ImportChoices& wanted) {
  const bool is_new_level = level != state.level;
  Imported imported = build_map(*level, wanted);
  const auto is_same_layer = [](const auto& a, const auto& b) { return a.first == b.first; };
  const bool has_same_rows =
      !is_new_level && std::ranges::equal(state.imported.selection, imported.selection, is_same_layer);
  state.imported = std::move(imported);
  state.level = level;
  state.choices = wanted;
  state.problem.clear();
  state.used_area = used_area_of(*level, state.imported);
  state.picture.set_map(state.imported.map);
  point_at(state, 0, {});
  if (is_new_level) {
    state.layer_order.resize(level->layers.size());
    std::iota(state.layer_order.begin(), state.layer_order.end(), 0);
    std::stable_partition(state.layer_order.begin(), state.layer_order.end(),
                          [&](std::size_t layer) { return state.imported.selection.contains(layer); });
    state.art_warnings.clear();
    state.picture.set_art(draw_art(level->art, state.art_warnings));
  }
  if (has_same_rows) return;
  state.rows = sorted_rows(*level, state.imported.selection);
  draw_thumbnails(state);
}

void choose(ImportState& state, const ImportChoices& wanted) {
  try {
    const bool is_same = wanted.level == state.choices.level;
    apply_choices(state,
                  is_same ? state.level : std::make_shared<const Level>(read_level(state.path, wanted.level)),
                  wanted);
  } catch (const std::exception& error) {
    state.problem = error.what();
  }
}

void choose_exactly(ImportState& state, const Selection& selection) {
  if (selection.empty()) {
    state.problem = "Take another layer first: at least one is needed.";
    return;
  }
  ImportChoices wanted = spelled_out(*state.level, selection);
  wanted.level = state.choices.level;
  wanted.tile = state.choices.tile;
  choose(state, wanted);
}

void point_at(ImportState& state, std::size_t layer, const std::vector<std::size_t>& values) {
  if (state.pointed == std::pair(layer, values)) return;
  state.pointed = {layer, values};
  state.lit.clear();
  if (values.empty()) return;
  const LevelLayer& source = state.level->layers[layer];
  std::vector<bool> is_pointed(source.values.size());
  for (const std::size_t value : values) is_pointed[value] = true;
  std::vector<Box>& lit = state.lit;
  const auto light = [&](const Box& in_level) {
    const Box box = bounds_of(scaling(state.imported.scale), in_level);
    const bool extends =
        !lit.empty() && lit.back().end() == Vec2{box.at.x, box.end().y} && lit.back().at.y == box.at.y;
    if (extends) lit.back() = hull(lit.back(), box);
    if (!extends && lit.size() < most_lit) lit.push_back(box);
  };
  for_each_value(source, [&](Cell cell, std::size_t value) {
    if (is_pointed[value]) light(source.box_of(cell));
  });
  for (const LevelObject& object : source.objects) {
    if (is_pointed[object.value - 1U]) light(bounds_of(object.place, object.frame));
  }
}

}  // namespace tilescope
