// Saying what an import did, and what may be wrong with it.
#include <set>

#include "base/error.hpp"
#include "levels/build_map.hpp"
#include "levels/vocabulary.hpp"

namespace tilescope {
namespace {

/// Up to this many different walls are more likely kinds of wall than a sheet of tiles.
constexpr std::size_t few_walls = 4;

std::string layer_note(const LevelLayer& layer, const std::vector<ValueChoice>& choices, bool guessed) {
  std::map<Tile, std::set<std::string, decltype(&is_key_before)>> lists;
  for (const Tile tile : {Tile::empty, Tile::solid, Tile::one_way}) lists.try_emplace(tile, is_key_before);
  for (std::size_t index = 0; index < choices.size(); ++index) {
    const LevelValue& value = layer.values[index];
    std::string word = value.name.empty() ? value.key : fmt::format("{} ({})", value.key, value.name);
    if (choices[index].shape) word += "=" + choices[index].shape->name;
    if (value.count > 0) lists.at(choices[index].tile).insert(word);
  }
  const auto listed = [&](Tile tile) { return some_of({lists.at(tile).begin(), lists.at(tile).end()}); };
  const bool is_by_name = layer.score == likelihood::possible && names_blocks(layer.name);
  const std::string reason = is_by_name ? "chosen by its name" : layer.reason;
  std::string note = fmt::format("layer {} ({}{}): solid {}", excerpt(layer.name), layer.kind,
                                 guessed && !reason.empty() ? "; " + reason : "", listed(Tile::solid));
  if (!lists.at(Tile::one_way).empty()) note += "; one-way " + listed(Tile::one_way);
  if (!lists.at(Tile::empty).empty()) note += "; empty " + listed(Tile::empty);
  return printable(note);
}

/// Many games keep their slopes in code, as a list of ids.
void warn_of_hidden_slopes(const LevelLayer& layer, std::size_t layer_index,
                           const std::vector<ValueChoice>& choices, Imported& imported) {
  std::vector<std::string>& warnings = imported.warnings;
  std::set<std::string> walls;
  std::map<std::string, std::vector<std::string>> lookalikes;
  bool sees_all = true;
  for (std::size_t index = 0; index < choices.size(); ++index) {
    const LevelValue& value = layer.values[index];
    if (choices[index] != ValueChoice{Tile::solid} || !value.outlines.empty() || value.count == 0) continue;
    if (!walls.insert(value.key).second) continue;
    sees_all = sees_all && (patch_of(value.picture) || !value.name.empty());
    if (const ShapeRef shape = shape_like(value.picture)) lookalikes[shape->name].push_back(value.key);
  }
  std::vector<std::string> options;
  for (auto& [name, keys] : lookalikes) {
    std::sort(keys.begin(), keys.end(), is_key_before);
    options.push_back(fmt::format("--shape {}={}", joined(keys, ","), name));
    const std::string prefix = imported.selection.size() > 1 ? fmt::format("#{}:", layer_index + 1) : "";
    imported.likely_shapes.push_back(fmt::format("{}{}={}", prefix, joined(keys, "," + prefix), name));
  }
  if (!options.empty()) {
    warnings.push_back(printable(fmt::format(
        "in layer {}, some tiles with no shape look like slopes or half tiles. If they are, give {}",
        excerpt(layer.name), joined(options, " "))));
  } else if (walls.size() > few_walls && !sees_all) {
    warnings.push_back(fmt::format(
        "{} different values of layer {} became whole walls. If some are slopes, give --shape VALUES=NAME",
        walls.size(), excerpt(layer.name)));
  }
}

/// "Platforms" is the ground in some games, and ledges to jump through in others.
bool may_be_one_way(const LevelLayer& layer, const std::vector<ValueChoice>& choices, bool is_alone) {
  const std::vector<Tile> tiles = mapped(choices, &ValueChoice::tile);
  const bool is_all_solid = is_one_of(Tile::solid, tiles) && !is_one_of(Tile::one_way, tiles);
  if (!is_all_solid || !contains(simplified(layer.name), "platform")) return false;
  bool is_thin = true;
  for_each_value(layer, [&](Cell cell, std::size_t /*index*/) {
    is_thin =
        is_thin && (cell.y == layer.cells.y.last || layer.indices[layer.offset_of(cell + Cell{0, 1})] == 0);
  });
  return !is_alone || is_thin;
}

std::string summary_of(const Imported& imported, const Level& level, std::vector<std::string>& warnings) {
  const Map& map = imported.map;
  std::array<std::size_t, 256> by_flags{};
  for (const std::uint8_t flags : map.data()) ++by_flags[flags & ~flag::pushes];
  const std::size_t solid = by_flags[flag::wall];
  const std::size_t one_way = by_flags[flag::one_way];
  const std::size_t partial = by_flags[flag::wall | flag::unknown];
  std::size_t shaped = 0;
  if (map.has_shapes())
    for_each_cell(map.cells(), [&](Cell cell) { shaped += map.shape_id(cell) != ShapeId::none ? 1U : 0U; });
  std::string summary =
      fmt::format("{}: {}x{} cells of {}, {} solid, {} one-way", level.format, map.size().x, map.size().y,
                  brief_size(map.layout().tile), with_commas(solid), with_commas(one_way));
  if (shaped > 0) summary += fmt::format(", {} shaped", with_commas(shaped));
  if (!imported.solids.empty())
    summary += fmt::format("; {} off the grid", counted(imported.solids.size(), "solid"));
  if (partial > shaped) {
    warnings.push_back(fmt::format(
        "{} with a slope or shape that the file does not give, or that a map cannot hold, became ?, and "
        "moves near them are not judged. --shape VALUES=NAME gives them one",
        counted(partial - shaped, "cell")));
  }
  if (solid + one_way + partial == 0 && imported.solids.empty()) warnings.emplace_back("no cell is solid");
  if (solid == map.data().size() && !level.marks_collision) warnings.emplace_back("every cell is solid");
  return summary;
}

}  // namespace

void write_notes(Imported& imported, const Level& level, const ImportChoices& choices) {
  std::vector<std::string>& notes = imported.notes;
  std::vector<std::string>& warnings = imported.warnings;
  notes.push_back(summary_of(imported, level, warnings));
  if (level.levels.size() > 1) {
    notes.push_back(printable(
        fmt::format("level {}; --level chooses from {}", excerpt(level.level), some_of(level.levels))));
  }
  std::vector<std::string> others;
  for (std::size_t index = 0; index < level.layers.size(); ++index) {
    const LevelLayer& layer = level.layers[index];
    const auto chosen = imported.selection.find(index);
    if (chosen == imported.selection.end()) {
      others.push_back(excerpt(layer.name));
      if (!layer.if_left_out.empty() && choices.layers.empty())
        notes.push_back(
            fmt::format("{}; --solid {} takes that layer", layer.if_left_out, excerpt(layer.name)));
      continue;
    }
    const bool is_listed =
        !layer.name.empty() &&
        contains(lowercase(choices.solid.value_or("") + choices.one_way.value_or("")), lowercase(layer.name));
    notes.push_back(layer_note(layer, chosen->second, choices.layers.empty() && !is_listed));
    warnings.insert(warnings.end(), layer.warnings.begin(), layer.warnings.end());
    if (level.marks_collision) continue;
    if (!layer.indices.empty() && layer.syntax == ValueSyntax::ids_or_names)
      warn_of_hidden_slopes(layer, index, chosen->second, imported);
    if (!is_listed && may_be_one_way(layer, chosen->second, imported.selection.size() == 1)) {
      warnings.push_back(
          fmt::format("layer {0} is taken as solid. If the player can jump up through it, give --one-way {0}",
                      excerpt(layer.name)));
    }
  }
  notes.insert(notes.end(), level.notes.begin(), level.notes.end());
  if (imported.player) {
    notes.push_back(fmt::format("the box is {} at {}, from {}", brief_size(imported.player->size),
                                brief(imported.player->at), excerpt(level.spawn->name)));
  }
  notes.push_back(fmt::format("--solid and --one-way choose other values, and --shape makes slopes of them{}",
                              others.empty() ? "" : "; --layer chooses from " + some_of(others)));
  if (!level.has_tile_size && !choices.tile)
    notes.emplace_back("the file gives no tile size; --tile WxH sets it");
  warnings.insert(warnings.end(), level.warnings.begin(), level.warnings.end());
}

}  // namespace tilescope
