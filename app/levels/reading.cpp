#include "levels/reading.hpp"

#include "platform/traits.hpp"

namespace tilescope {

void allocate_cells(LevelLayer& layer, const CellRange& cells, const Level& level) {
  layer.cells = cells;
  if (is_empty(cells)) return;
  refuse(map_size_problem(size_of(cells)));
  const auto count = static_cast<std::size_t>(cells.x.count() * cells.y.count());
  std::size_t total = count;
  for (const LevelLayer& other : level.layers) total += other.indices.size();
  if (total * sizeof(std::uint32_t) > file_limit) fail("its layers unpack to more than the limit of 512 MiB");
  layer.indices.assign(count, 0);
}

std::uint16_t add_value(LevelLayer& layer, LevelValue value) {
  if (layer.values.size() == UINT16_MAX)
    fail("layer {} has more than the limit of 65,535 different values", excerpt(layer.name));
  layer.values.push_back(std::move(value));
  return static_cast<std::uint16_t>(layer.values.size());
}

void count_values(LevelLayer& layer) {
  std::vector<std::size_t> counts(layer.values.size() + 1);
  for (const std::uint16_t index : layer.indices) ++counts[index];
  for (const auto& [cell, index] : layer.stacked) ++counts[index];
  for (const LevelObject& object : layer.objects) ++counts[object.value];
  for (std::size_t value = 0; value < layer.values.size(); ++value)
    layer.values[value].count = counts[value + 1];
}

void add_layer(Level& level, LevelLayer layer) {
  count_values(level.layers.emplace_back(std::move(layer)));
}

void rate_by_meaning(LevelLayer& layer, Meaning meaning, std::string_view sign) {
  layer.score = meaning == Meaning::collision ? likelihood::marked
                : meaning == Meaning::terrain ? likelihood::by_name
                : is_passable(meaning)        ? likelihood::unlikely
                                              : likelihood::possible;
  layer.reason =
      layer.score >= likelihood::by_name ? fmt::format("chosen by its {}", sign) : "the fullest layer";
}

void rate_by_name(LevelLayer& layer) {
  rate_by_meaning(layer, names_other_actor(layer.name) ? Meaning::actor : meaning_of_name(layer.name),
                  "name");
}

LevelValue entity_value(const std::string& name, const std::vector<std::string>& tags) {
  std::optional<Tile> tile = tile_for_entity(name);
  for (const std::string& tag : tags) {
    const std::optional<Tile> by_tag = tile_for_entity(tag);
    // A mere "platform" is only guessed to be one-way, so a wall's child of that name is a wall.
    const bool is_guess = tile == Tile::empty || (tile == Tile::one_way && !spells_one_way(name));
    const bool is_wall_by_tag = by_tag.value_or(Tile::empty) != Tile::empty && spawn_rank(name) == 0;
    if (!tile || (is_wall_by_tag && (is_guess || spells_one_way(tag)))) tile = by_tag;
  }
  return {.key = name,
          .guess = tile.value_or(Tile::empty),
          .partial = meaning_of_name(name) == Meaning::slope,
          .tags = tags,
          .moves = names_mover(name)};
}

void rate_entities(LevelLayer& layer, int score) {
  count_values(layer);
  const Meaning meaning = meaning_of_name(layer.name);
  const bool has_walls =
      std::ranges::any_of(layer.values, [](const LevelValue& value) { return value.guess != Tile::empty; });
  const bool is_marked = meaning == Meaning::collision || names_one_way_layer(layer.name);
  for (LevelValue& value : layer.values) {
    const bool is_actor = spawn_rank(value.key) > 0 || is_passable(meaning_of_name(value.key));
    if (has_walls || is_actor) continue;
    value.if_layer_named = Tile::solid;
    if (is_marked) value.guess = Tile::solid;
  }
  layer.joins = has_walls || is_marked;
  layer.score = layer.joins ? score : 0;
  layer.reason = has_walls ? "chosen by the names of its objects" : is_marked ? "chosen by its name" : "";
}

void offer_spawn(Level& level, const std::string& name, const Box& box) {
  const int rank = spawn_rank(name);
  const bool is_better = !level.spawn || rank > level.spawn->rank ||
                         (rank == level.spawn->rank && is_key_before(name, level.spawn->name));
  if (rank > 0 && is_better) level.spawn = Spawn{name, box, rank};
}

Path project_above(const Path& level, std::string_view extension) {
  Path folder = full_path(level).parent_path();
  for (int up = 0; up < 4 && folder.has_relative_path(); ++up, folder = folder.parent_path()) {
    std::vector<Path> entries = list_folder(folder).entries;
    std::erase_if(entries, [&](const Path& entry) { return entry.extension().string() != extension; });
    if (!entries.empty()) return *std::min_element(entries.begin(), entries.end());
  }
  return {};
}

std::vector<Path> files_of_project(const Path& folder) {
  std::vector<Path> files =
      list_tree(folder, {.depth = 16, .entries = 200000, .enter_hidden = false}).entries;
  std::ranges::sort(files, is_key_before, &Path::string);
  return files;
}

Path file_in(const Path& folder, std::string_view relative) {
  std::string path(relative);
  std::replace(path.begin(), path.end(), '\\', '/');
  if (path.empty()) return {};
  const Path named = (folder / path).lexically_normal();
  // Files that are dropped on a page together lie side by side, wherever they were.
  const bool is_beside = is_browser && !is_name_taken(named) && file_exists(folder / named.filename());
  return is_beside ? folder / named.filename() : named;
}

ArtTiles art_of_layers(std::vector<LevelLayer> layers) {
  return [shown = std::move(layers)](const ArtVisitor& visit) {
    for (std::size_t number = 0; number < shown.size(); ++number) {
      const LevelLayer& layer = shown[number];
      for_each_value(layer, [&](Cell cell, std::size_t index) {
        visit(layer.values[index].picture, onto(layer.box_of(cell)) * layer.values[index].flips, number);
      });
    }
  };
}

std::shared_ptr<const JsonDocument> read_json(Level& level, const Path& path) {
  level.files.push_back(path);
  return std::make_shared<const JsonDocument>(read_text(path), path.string());
}

SheetRef sheet_of(Level& level, const Path& path, std::optional<Rgba> key) {
  if (path.empty()) return nullptr;
  return remembered(level.sheets, path, [&] { return std::make_shared<const Sheet>(path, key); });
}

Vec2 numbers_at(const Json& object, const char* x_key, const char* y_key, Vec2 fallback) {
  return {object[x_key].number_or(fallback.x), object[y_key].number_or(fallback.y)};
}

Cell counts_at(const Json& object, const char* x_key, const char* y_key, Index least) {
  return {object[x_key].integer(least, INT32_MAX), object[y_key].integer(least, INT32_MAX)};
}

CellRange cells_covering(Vec2 size, Vec2 tile) {
  return per_axis([&](Axis axis) { return Span{0, -Ruler(0, tile[axis]).cell_at(-size[axis]) - 1}; });
}

}  // namespace tilescope
