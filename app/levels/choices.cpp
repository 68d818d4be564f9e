#include "levels/choices.hpp"

#include <set>

#include "base/error.hpp"
#include "levels/lost_names.hpp"
#include "levels/value_lists.hpp"
#include "levels/vocabulary.hpp"
#include "scene/shapes.hpp"

namespace tilescope {
namespace {

std::vector<std::size_t> layers_named(const Level& level, std::string_view name) {
  const std::string lower = lowercase(name);
  // Names need not be unique, so a layer also goes by its number.
  const std::array<std::function<bool(const std::string&, std::size_t)>, 5> matchers{
      [&](const std::string& full, std::size_t) { return full == name; },
      [&](const std::string& full, std::size_t) { return lowercase(full) == lower; },
      [&](const std::string& full, std::size_t) { return lowercase(full).ends_with("/" + lower); },
      [&](const std::string&, std::size_t index) { return name == fmt::format("#{}", index + 1); },
      [&](const std::string& full, std::size_t) {
        return contains("/" + lowercase(full), "/" + lower + "/");
      }};
  std::vector<std::size_t> found;
  for (const auto& matches : matchers) {
    for (std::size_t index = 0; index < level.layers.size(); ++index) {
      if (matches(level.layers[index].name, index)) found.push_back(index);
    }
    if (!found.empty()) return found;
  }
  return without_accents(name) == name ? found : layers_named(level, without_accents(name));
}

std::string layer_names(const Level& level) {
  return some_of(mapped(level.layers, [](const LevelLayer& layer) { return excerpt(layer.name); }));
}

bool is_one_way_by_name(const Level& level, const LevelLayer& layer) {
  return !level.marks_collision && names_one_way_layer(layer.name);
}

/// Seen from above, "Ground" is what the player walks over, between the "Walls". It then fills nearly all of
/// the level, or most of the walls stand on it.
bool is_floor_under(const LevelLayer& walls, const LevelLayer& layer) {
  if (layer.indices.empty() || names_walls(layer.name) || layer.filled() <= walls.filled()) return false;
  if (4 * layer.filled() > 3 * layer.indices.size()) return true;
  if (walls.tile != layer.tile) return false;
  std::size_t on_it = 0;
  for_each_value(walls, [&](Cell cell, std::size_t /*index*/) {
    on_it += contains(layer.cells, cell) && layer.indices[layer.offset_of(cell)] != 0 ? 1U : 0U;
  });
  return 2 * on_it > walls.filled();
}

/// Only layers that were chosen by no more than their names are in doubt.
void drop_floors(const Level& level, std::vector<std::size_t>& chosen) {
  const auto is_by_name = [&](std::size_t index) {
    const int score = level.layers[index].score;
    return score >= likelihood::by_name && score < likelihood::by_tile_shape;
  };
  const auto walls = std::ranges::find_if(chosen, [&](std::size_t index) {
    return is_by_name(index) && level.layers[index].filled() > 0 && names_walls(level.layers[index].name);
  });
  if (walls == chosen.end()) return;
  std::erase_if(chosen, [&, &walls_layer = level.layers[*walls]](std::size_t index) {
    return is_by_name(index) && is_floor_under(walls_layer, level.layers[index]);
  });
}

std::vector<std::size_t> guessed_layers(const Level& level) {
  // Ledges and slopes on a layer of their own are not all the walls.
  const auto is_extra = [&](const LevelLayer& layer) {
    return is_one_way_by_name(level, layer) ||
           (!level.marks_collision && meaning_of_name(layer.name) == Meaning::slope);
  };
  const auto rank = [&](const LevelLayer& layer) {
    const int score = is_extra(layer) ? std::min(layer.score, likelihood::possible - 1) : layer.score;
    return std::pair(layer.filled() > 0 ? score : -1, layer.filled());
  };
  const LevelLayer& best = *std::ranges::max_element(level.layers, {}, rank);
  std::vector<std::size_t> chosen;
  for (std::size_t index = 0; index < level.layers.size(); ++index) {
    const LevelLayer& layer = level.layers[index];
    const bool as_likely = layer.score == best.score && rank(best).first >= likelihood::by_name;
    // An empty layer still gives the map its size, if the best has none.
    const bool matters = layer.filled() > 0 || (as_likely && is_empty(best.cells));
    // Beside a layer that is marked as the collision, blocks are only art.
    const bool adds_blocks = !level.marks_collision && best.score < likelihood::by_tile_shape &&
                             layer.score >= likelihood::possible && names_blocks(layer.name);
    if (&layer == &best || (matters && (as_likely || layer.joins || is_extra(layer) || adds_blocks)))
      chosen.push_back(index);
  }
  drop_floors(level, chosen);
  return chosen;
}

std::vector<ValueChoice> usual_choices(const Level& level, const LevelLayer& layer, Tile LevelValue::*usual) {
  const bool one_way = is_one_way_by_name(level, layer);
  return mapped(layer.values, [&](const LevelValue& value) {
    return ValueChoice{value.*usual == Tile::solid && one_way ? Tile::one_way : value.*usual};
  });
}

/// A layer, and one of its values.
using ValuePlace = std::pair<std::size_t, std::size_t>;

/// What the items of one list mean.
struct Meant {
  std::vector<std::size_t> whole_layers{};
  std::vector<ValuePlace> values{};
  std::set<ValuePlace> flagged{};  ///< Those that it names by a flag, of which a value may have several.
  bool only_adds = false;          ///< Each item is a whole layer, or has a + in front.
};

struct ListReader {
  const Level& level;
  const ImportChoices& choices;
  const Selection& selection;
  std::vector<std::string>& warnings;
  std::map<std::size_t, ValueFinder> finders{};

  bool find_in(std::size_t layer, std::string_view item, Meant& meant) {
    const ValueFinder& finder = finders.try_emplace(layer, level, layer).first->second;
    std::vector<std::size_t> found = finder.meant_by(item);
    if (found.empty()) found = finder.meant_by(without_accents(item));
    const bool is_flag = is_one_of(simplified(item), level.flags);
    for (const std::size_t index : found) {
      if (is_flag) meant.flagged.emplace(layer, index);
      if (!is_flag) meant.values.emplace_back(layer, index);
    }
    return !found.empty();
  }

  /// A value of the chosen layers comes first, then a layer, and then a name in any other layer.
  bool find(std::string_view item, Meant& meant) {
    bool found = false;
    for (const auto& [layer, values] : selection) found = find_in(layer, item, meant) || found;
    if (found) return true;
    const bool is_starred = item.ends_with(":*");
    if (is_plain_item(item) && !is_starred && (parse_integer(item) || level.layers.size() == 1)) return false;
    const std::vector<std::size_t> layers =
        layers_named(level, item.substr(0, item.size() - (is_starred ? 2 : 0)));
    meant.whole_layers.insert(meant.whole_layers.end(), layers.begin(), layers.end());
    if (!layers.empty() || is_plain_item(item) || !choices.layers.empty()) return !layers.empty();
    for (std::size_t layer = 0; layer < level.layers.size(); ++layer)
      found = find_in(layer, item, meant) || found;
    return found;
  }

  std::string known_values() const {
    std::vector<std::string> known;
    for (const auto& [layer, chosen] : selection) {
      for (const LevelValue& value : level.layers[layer].values) {
        const std::string& word = value.name.empty() ? value.key : value.name;
        if (known.size() < 40 && !is_one_of(word, known)) known.push_back(word);
      }
    }
    return printable(some_of(known)) +
           (level.layers.size() > 1 ? "; the layers are " + layer_names(level) : "");
  }

  Meant read(const char* option, std::string_view list) {
    Meant meant;
    std::size_t adding_items = 0;
    std::optional<std::string> known;
    const std::vector<std::string_view> items = split(list, ',');
    for (const std::string_view given : items) {
      std::string_view item = trimmed(given);
      const bool has_plus =
          item.size() > 1 && item.starts_with('+') && level.layers[0].syntax != ValueSyntax::characters;
      item.remove_prefix(has_plus ? 1 : 0);
      const std::size_t layers_before = meant.whole_layers.size();
      const bool found = item.empty() || find(item, meant);
      adding_items += has_plus || meant.whole_layers.size() > layers_before ? 1U : 0U;
      if (found) continue;
      if (!known) known = known_values();
      const std::string problem =
          fmt::format("{}: no cell has the value {}{}; there are {}", option, excerpt(item),
                      selection.size() < level.layers.size() ? " in the chosen layers" : "", *known);
      // A word is more likely mistyped than absent.
      if (!is_plain_item(item)) throw Error(problem);
      warnings.push_back(problem);
    }
    meant.only_adds = adding_items > 0 && adding_items == items.size();
    return meant;
  }
};

/// The list of values, and the shape.
std::pair<std::string_view, ShapeRef> split_shape_choice(std::string_view choice) {
  const std::size_t sign = choice.rfind('=');
  if (sign == std::string_view::npos || sign == 0)
    fail("--shape: expected VALUES=NAME, such as 5,6=up45, found {}", excerpt(choice));
  const std::string name = lowercase(trimmed(choice.substr(sign + 1)));
  if (const ShapeRef shape = shape_named(name)) return {choice.substr(0, sign), shape};
  fail("--shape: there is no shape {}; there are {}, and floors by their heights, such as 1/4:1/2",
       excerpt(name), joined(mapped(stock_shapes(), &Shape::name), ", "));
}

/// Sets what the list means to `tile`. With a shape, a value that is taken already stays the kind that it is.
void apply_list(const Level& level, const Meant& meant, const ValueChoice& choice, Selection& selection) {
  const auto set = [&](std::size_t layer, std::size_t index) {
    ValueChoice& held = selection.try_emplace(layer, level.layers[layer].values.size()).first->second[index];
    held = {choice.shape && held.tile != Tile::empty ? held.tile : choice.tile, choice.shape};
  };
  for (const std::size_t layer : meant.whole_layers) {
    const std::vector<ValueChoice> whole = as_a_whole(level.layers[layer], choice.tile);
    selection.try_emplace(layer, whole.size());
    for (std::size_t index = 0; index < whole.size(); ++index) {
      if (whole[index].tile != Tile::empty) set(layer, index);
    }
  }
  for (const auto& [layer, index] : meant.flagged) set(layer, index);
  for (const auto& [layer, index] : meant.values) set(layer, index);
}

/// A sprite with the flag of floors and that of walls is a wall. But where only some of the walls have the
/// one-way flag, and nothing else has, the game uses that flag to tell them apart.
void settle_shared_flags(const std::set<ValuePlace>& solid, std::set<ValuePlace>& one_way) {
  const bool marks_some_walls = one_way.size() < solid.size() && std::ranges::includes(solid, one_way);
  if (!marks_some_walls)
    std::erase_if(one_way, [&](const ValuePlace& place) { return solid.contains(place); });
}

bool has_same_tiles(const std::vector<ValueChoice>& a, const std::vector<ValueChoice>& b) {
  return std::ranges::equal(a, b, {}, &ValueChoice::tile, &ValueChoice::tile);
}

}  // namespace

std::vector<ValueChoice> as_named(const Level& level, std::size_t layer) {
  return usual_choices(level, level.layers[layer], &LevelValue::if_layer_named);
}

std::vector<ValueChoice> as_a_whole(const LevelLayer& layer, Tile tile) {
  const auto is_wall = [](const LevelValue& value) { return value.if_layer_named != Tile::empty; };
  const bool has_walls = std::ranges::any_of(layer.values, is_wall);
  return mapped(layer.values, [&](const LevelValue& value) {
    return ValueChoice{is_wall(value) || !has_walls ? tile : Tile::empty};
  });
}

Selection selection_for(const Level& level, const ImportChoices& choices,
                        std::vector<std::string>& warnings) {
  if (level.layers.empty()) fail("it has no layer with cells or shapes");
  Selection selection;
  for (const std::string& name : choices.layers) {
    const std::vector<std::size_t> layers = layers_named(level, name);
    // A layer that could not be read has left a warning.
    for (const std::string& warning : level.warnings) {
      if (layers.empty() && contains(warning, excerpt(name))) throw Error(warning);
    }
    if (layers.empty()) fail("there is no layer {}; it has {}", excerpt(name), layer_names(level));
    for (const std::size_t layer : layers) selection[layer] = as_named(level, layer);
  }
  if (choices.layers.empty()) {
    for (const std::size_t layer : guessed_layers(level))
      selection[layer] = usual_choices(level, level.layers[layer], &LevelValue::guess);
  }

  ListReader reader{level, choices, selection, warnings};
  std::vector<std::pair<Meant, ValueChoice>> lists;
  if (choices.solid) lists.emplace_back(reader.read("--solid", *choices.solid), ValueChoice{Tile::solid});
  if (choices.one_way)
    lists.emplace_back(reader.read("--one-way", *choices.one_way), ValueChoice{Tile::one_way});
  // A list of values replaces our guess for its kind of tile.
  for (const auto& [meant, choice] : lists) {
    for (auto& [layer, values] : selection) {
      if (!meant.only_adds) std::replace(values.begin(), values.end(), choice, ValueChoice());
    }
  }
  if (lists.size() == 2) settle_shared_flags(lists[0].first.flagged, lists[1].first.flagged);
  for (const auto& [meant, choice] : lists) apply_list(level, {meant.whole_layers}, choice, selection);
  for (const auto& [meant, choice] : lists) apply_list(level, {.flagged = meant.flagged}, choice, selection);
  for (const auto& [meant, choice] : lists) apply_list(level, {.values = meant.values}, choice, selection);
  for (const std::string& given : choices.shapes) {
    const auto [list, shape] = split_shape_choice(given);
    apply_list(level, reader.read("--shape", list), {Tile::solid, shape}, selection);
  }
  return selection;
}

ImportChoices spelled_out(const Level& level, const Selection& selection) {
  ImportChoices choices{.level = level.level};
  std::map<Tile, std::vector<std::string>> by_value;
  std::map<Tile, std::vector<std::string>> by_layer;
  std::map<std::string, std::vector<std::string>> by_shape;
  bool needs_values = false;
  for (const auto& [index, chosen] : selection) {
    const LevelLayer& layer = level.layers[index];
    const bool plain = !layer.name.empty() && !contains(layer.name, ",") &&
                       layer.name == trimmed(layer.name) && layers_named(level, layer.name).size() == 1;
    const std::string& name = choices.layers.emplace_back(plain ? layer.name : fmt::format("#{}", index + 1));
    std::set<std::pair<std::string, Tile>> listed;
    for (std::size_t value = 0; value < chosen.size(); ++value) {
      const std::string item = (selection.size() > 1 ? name + ":" : "") + layer.values[value].key;
      if (chosen[value].tile == Tile::empty || !listed.emplace(item, chosen[value].tile).second) continue;
      by_value[chosen[value].tile].push_back(item);
      if (chosen[value].shape) by_shape[chosen[value].shape->name].push_back(item);
    }
    if (has_same_tiles(chosen, as_named(level, index))) continue;
    const Tile tile = has_same_tiles(chosen, as_a_whole(layer, Tile::solid)) ? Tile::solid : Tile::one_way;
    by_layer[tile].push_back(name + ":*");
    needs_values = needs_values || !has_same_tiles(chosen, as_a_whole(layer, tile));
  }
  auto& lists = needs_values ? by_value : by_layer;
  if (needs_values || lists.contains(Tile::solid)) choices.solid = joined(lists[Tile::solid], ",");
  if (needs_values || lists.contains(Tile::one_way)) choices.one_way = joined(lists[Tile::one_way], ",");
  for (const auto& [shape, items] : by_shape) choices.shapes.push_back(joined(items, ",") + "=" + shape);
  return choices;
}

}  // namespace tilescope
