#include "levels/value_lists.hpp"

#include <fmt/format.h>

namespace tilescope {
namespace {

std::optional<std::pair<std::int64_t, std::int64_t>> id_range(std::string_view item) {
  if (const auto single = parse_integer(item)) return std::pair(*single, *single);
  const std::size_t dash = item.find('-', 1);
  if (dash == std::string_view::npos) return std::nullopt;
  const auto first = parse_integer(item.substr(0, dash));
  const auto last = parse_integer(item.substr(dash + 1));
  return first && last ? std::optional(std::pair(*first, *last)) : std::nullopt;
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
  const auto is_it = [word = simplified(item)](const std::string& name) {
    return !word.empty() && word == simplified(name);
  };
  return lowercase(item) == lowercase(value.key) || is_it(value.name) ||
         std::ranges::any_of(value.tags, is_it);
}

}  // namespace

ValueFinder::ValueFinder(const Level& level, std::size_t layer)
    : layer_(&level.layers[layer]), prefixes_{layer_->name + ":", fmt::format("#{}:", layer + 1)} {
  for (std::size_t index = 0; index < layer_->values.size(); ++index) {
    const LevelValue& value = layer_->values[index];
    by_word_.emplace(lowercase(value.key), index);
    if (!simplified(value.name).empty()) by_word_.emplace(simplified(value.name), index);
    for (const std::string& tag : value.tags) by_word_.emplace(simplified(tag), index);
    if (const auto id = parse_integer(value.key)) by_id_.emplace(*id, index);
  }
}

std::vector<std::size_t> ValueFinder::meant_by(std::string_view item) const {
  for (const std::string& prefix : prefixes_) {
    if (item.size() > prefix.size() && item.starts_with(prefix)) item.remove_prefix(prefix.size());
  }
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
  std::erase_if(found, [&](std::size_t index) { return !item_means(item, *layer_, layer_->values[index]); });
  return found;
}

bool is_plain_item(std::string_view item) {
  return id_range(item) || parse_integer(item, 16) || characters_of(item).size() == 1 || contains(item, ":");
}

}  // namespace tilescope
