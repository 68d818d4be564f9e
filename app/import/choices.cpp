#include "import/choices.hpp"

#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "import/import.hpp"
#include "import/vocabulary.hpp"

namespace tilescope {
namespace {

std::vector<std::size_t> layers_named(const Level& level, const std::string& name) {
  const std::array<std::function<bool(const std::string&)>, 3> matchers{
      [&](const std::string& full) { return full == name; },
      [&](const std::string& full) { return lowercase(full) == lowercase(name); },
      [&](const std::string& full) { return lowercase(full).ends_with("/" + lowercase(name)); }};
  std::vector<std::size_t> found;
  std::vector<std::string> names;
  for (const auto& matches : matchers) {
    for (std::size_t index = 0; index < level.layers.size(); ++index) {
      if (matches(level.layers[index].name)) found.push_back(index);
    }
    if (!found.empty()) return found;
  }
  // Names need not be unique, so a layer also goes by its number.
  const std::int64_t number = name.starts_with('#') ? parse_integer(name.substr(1)).value_or(0) : 0;
  if (number >= 1 && static_cast<std::size_t>(number) <= level.layers.size())
    return {static_cast<std::size_t>(number - 1)};
  for (const LevelLayer& layer : level.layers) names.push_back(excerpt(layer.name));
  fail("there is no layer {}; it has {}", excerpt(name), some_of(names));
}

std::vector<std::size_t> guessed_layers(const Level& level) {
  const auto rank = [](const LevelLayer& layer) {
    return std::pair(layer.filled() > 0 ? layer.score : 0, layer.filled());
  };
  const auto best =
      std::max_element(level.layers.begin(), level.layers.end(),
                       [&](const LevelLayer& a, const LevelLayer& b) { return rank(a) < rank(b); });
  std::vector<std::size_t> chosen;
  for (std::size_t index = 0; index < level.layers.size(); ++index) {
    const LevelLayer& layer = level.layers[index];
    const bool as_likely = layer.score == best->score && best->score >= likelihood::by_name;
    if (&layer == &*best || (layer.filled() > 0 && (as_likely || names_one_way_layer(layer.name)))) {
      chosen.push_back(index);
    }
  }
  return chosen;
}

std::optional<std::pair<std::int64_t, std::int64_t>> id_range(std::string_view item) {
  if (const auto single = parse_integer(item)) return std::pair(*single, *single);
  const std::size_t dash = item.find('-', 1);
  if (dash == std::string_view::npos) return std::nullopt;
  const auto first = parse_integer(item.substr(0, dash));
  const auto last = parse_integer(item.substr(dash + 1));
  return first && last ? std::optional(std::pair(*first, *last)) : std::nullopt;
}

std::string_view without_layer(std::string_view item, const LevelLayer& layer, std::size_t layer_index) {
  for (const std::string& prefix : {layer.name + ":", fmt::format("#{}:", layer_index + 1)}) {
    if (item.size() > prefix.size() && item.starts_with(prefix)) item.remove_prefix(prefix.size());
  }
  return item;
}

bool item_means(std::string_view item, const LevelLayer& layer, const LevelValue& value) {
  if (item == value.key) return true;
  if (layer.syntax == ValueSyntax::colours)
    return lowercase(item.substr(item.starts_with('#') ? 1 : 0)) == value.key;
  const auto range = id_range(item);
  const auto id = parse_integer(value.key);
  if (range && id) return *id >= range->first && *id <= range->second;
  // Characters may also be run together, as "#-~".
  if (layer.syntax == ValueSyntax::characters)
    return !range && item != "comma" && item != "space" && contains(item, value.key);
  return lowercase(item) == lowercase(value.key) ||
         (!simplified(item).empty() && simplified(item) == simplified(value.name));
}

/// A list may name every one of a layer's thousands of values, so no item is tried against them all.
class ValueFinder {
 public:
  explicit ValueFinder(const LevelLayer& layer) : layer_(&layer) {
    for (std::size_t index = 0; index < layer.values.size(); ++index) {
      const LevelValue& value = layer.values[index];
      by_word_.emplace(lowercase(value.key), index);
      if (!simplified(value.name).empty()) by_word_.emplace(simplified(value.name), index);
      if (const auto id = parse_integer(value.key)) by_id_.emplace(*id, index);
    }
  }

  std::vector<std::size_t> meant_by(std::string_view item) const {
    std::vector<std::string> words{lowercase(item), lowercase(item.substr(1)), simplified(item), "comma",
                                   "space"};
    for (const std::string_view character : characters_of(item)) words.push_back(lowercase(character));
    std::vector<std::size_t> found;
    for (const std::string& word : words) {
      for (auto [entry, end] = by_word_.equal_range(word); entry != end; ++entry)
        found.push_back(entry->second);
    }
    if (const auto range = id_range(item)) {
      for (auto entry = by_id_.lower_bound(range->first);
           entry != by_id_.end() && entry->first <= range->second; ++entry)
        found.push_back(entry->second);
    }
    std::erase_if(found,
                  [&](std::size_t index) { return !item_means(item, *layer_, layer_->values[index]); });
    return found;
  }

 private:
  const LevelLayer* layer_;
  std::multimap<std::string, std::size_t> by_word_;
  std::multimap<std::int64_t, std::size_t> by_id_;
};

/// Sets every value that `list` names to `tile`.
void apply_list(const Level& level, const std::vector<std::size_t>& layers, std::string_view list, Tile tile,
                std::vector<std::vector<Tile>>& tiles, std::vector<std::string>& warnings) {
  const char* option = tile == Tile::solid ? "--solid" : "--one-way";
  std::vector<ValueFinder> finders;
  std::vector<std::string> known;
  for (const std::size_t layer : layers) {
    finders.emplace_back(level.layers[layer]);
    for (const LevelValue& value : level.layers[layer].values) {
      if (known.size() < 40) known.push_back(value.name.empty() ? value.key : value.name);
    }
  }
  for (const std::string_view given : split(list, ',')) {
    const std::string_view item = trimmed(given);
    bool found = item.empty();
    for (std::size_t slot = 0; slot < layers.size() && !item.empty(); ++slot) {
      const std::string_view bare = without_layer(item, level.layers[layers[slot]], layers[slot]);
      for (const std::size_t index : finders[slot].meant_by(bare)) {
        tiles[slot][index] = tile;
        found = true;
      }
    }
    if (found) continue;
    // An id or a character may just not occur in this level; a word is more likely mistyped.
    const std::string problem =
        fmt::format("{}: no cell has the value {}; there are {}", option, excerpt(item), some_of(known));
    if (!id_range(item) && !parse_integer(item, 16) && characters_of(item).size() > 1 && !contains(item, ":"))
      throw Error(problem);
    warnings.push_back(problem);
  }
}

}  // namespace

std::string some_of(std::vector<std::string> names) {
  constexpr std::size_t shown = 16;
  if (names.empty()) return "none";
  const bool more = names.size() > shown;
  names.resize(std::min(names.size(), shown));
  return joined(names, ", ") + (more ? " and more" : "");
}

std::vector<std::size_t> chosen_layers(const Level& level, const ImportChoices& choices) {
  if (level.layers.empty()) fail("it has no layer with cells or shapes");
  if (choices.layers.empty()) return guessed_layers(level);
  std::vector<std::size_t> chosen;
  for (const std::string& name : choices.layers) {
    for (const std::size_t index : layers_named(level, name)) chosen.push_back(index);
  }
  std::sort(chosen.begin(), chosen.end());
  chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
  return chosen;
}

std::vector<std::vector<Tile>> chosen_tiles(const Level& level, const std::vector<std::size_t>& layers,
                                            const ImportChoices& choices,
                                            std::vector<std::string>& warnings) {
  std::vector<std::vector<Tile>> tiles;
  for (const std::size_t index : layers) {
    const LevelLayer& layer = level.layers[index];
    tiles.emplace_back();
    for (const LevelValue& value : layer.values) {
      Tile tile = choices.layers.empty() ? value.guess : value.if_layer_named;
      if (tile == Tile::solid && names_one_way_layer(layer.name)) tile = Tile::one_way;
      // A list replaces our guess for its kind of tile.
      const bool replaced =
          (tile == Tile::solid && choices.solid) || (tile == Tile::one_way && choices.one_way);
      tiles.back().push_back(replaced ? Tile::empty : tile);
    }
  }
  if (choices.solid) apply_list(level, layers, *choices.solid, Tile::solid, tiles, warnings);
  if (choices.one_way) apply_list(level, layers, *choices.one_way, Tile::one_way, tiles, warnings);
  return tiles;
}

ImportChoices spelled_out(const Level& level, const std::vector<std::size_t>& layers,
                          const std::vector<std::vector<Tile>>& tiles) {
  ImportChoices choices;
  choices.level = level.level;
  std::array<std::vector<std::string>, 4> lists;
  for (std::size_t slot = 0; slot < layers.size(); ++slot) {
    const LevelLayer& layer = level.layers[layers[slot]];
    const bool plain = !layer.name.empty() && !contains(layer.name, ",") &&
                       layer.name == trimmed(layer.name) && layers_named(level, layer.name).size() == 1;
    choices.layers.push_back(plain ? layer.name : fmt::format("#{}", layers[slot] + 1));
    for (std::size_t index = 0; index < layer.values.size(); ++index) {
      const std::string prefix = layers.size() > 1 ? choices.layers.back() + ":" : "";
      lists[static_cast<std::size_t>(tiles[slot][index])].push_back(prefix + layer.values[index].key);
    }
  }
  choices.solid = joined(lists[static_cast<std::size_t>(Tile::solid)], ",");
  choices.one_way = joined(lists[static_cast<std::size_t>(Tile::one_way)], ",");
  return choices;
}

}  // namespace tilescope
