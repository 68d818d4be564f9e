// Finding the values that an item of --solid, --one-way or --shape names.
#pragma once

#include "levels/level.hpp"

namespace tilescope {

/// A list may name every one of a layer's thousands of values, so no item is tried against them all.
class ValueFinder {
 public:
  ValueFinder(const Level& level, std::size_t layer);

  /// Indices into the layer's values. The item may begin with the layer's name or number and a colon.
  std::vector<std::size_t> meant_by(std::string_view item) const;

 private:
  const LevelLayer* layer_;
  std::array<std::string, 2> prefixes_;
  std::multimap<std::string, std::size_t> by_word_;
  std::multimap<std::int64_t, std::size_t> by_id_;
};

/// Whether it is an id, a range, a colour or a character, which may just not occur in a level.
bool is_plain_item(std::string_view item);

}  // namespace tilescope
