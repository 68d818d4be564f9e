#include "import/vocabulary.hpp"

#include "base/text.hpp"

namespace tilescope {
namespace {

/// "isOneWay_platforms2" gives is, one, way, platform.
std::vector<std::string> singular_words(std::string_view name) {
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  std::string spaced;
  for (const char c : name) {
    if (is_upper(c) && !spaced.empty() && is_lower(spaced.back())) spaced += ' ';
    spaced += is_lower(c) || is_upper(c) ? c : ' ';
  }
  std::vector<std::string> words;
  for (const std::string_view word : words_of(spaced))
    words.push_back(
        lowercase(word.substr(0, word.size() - (word.size() > 3 && lowercase(word).ends_with('s') ? 1 : 0))));
  return words;
}

}  // namespace

Meaning meaning_of_name(std::string_view name) {
  const std::string plain = simplified(name);
  const std::vector<std::string> words = singular_words(name);
  const auto spells = [&](std::initializer_list<std::string_view> parts) {
    return std::any_of(parts.begin(), parts.end(),
                       [&](std::string_view part) { return contains(plain, part); });
  };
  // Short words must stand alone: a trampoline is no ramp.
  const auto has = [&](std::initializer_list<std::string_view> wanted) {
    return std::find_first_of(words.begin(), words.end(), wanted.begin(), wanted.end()) != words.end();
  };
  if (spells({"nocolli", "noncolli", "nonsolid", "notsolid"})) return Meaning::harmless;
  if (spells({"oneway", "1way", "jumpthr", "dropthr", "passthr", "semisolid"}) || plain == "platform" ||
      plain == "isplatform")
    return Meaning::one_way;
  if (has({"slope", "sloped", "ramp"})) return Meaning::slope;
  if (spells({"background", "decor", "parallax", "shadow"}) || has({"bg"})) return Meaning::scenery;
  if (has({"block", "brick"}) && !spells({"colli", "solid"})) return Meaning::none;
  if (has({"ladder", "water", "lava", "acid", "spike", "hazard", "rope", "vine", "climbable", "trigger",
           "spawn", "coin", "empty"}) ||
      plain == "air")
    return Meaning::harmless;
  if (spells({"colli", "solid", "obstacle", "blocked", "impassable"})) return Meaning::collision;
  if (has({"sky"})) return Meaning::scenery;
  if (has({"wall", "terrain", "ground", "foreground", "platform", "world", "main"}) || spells({"intgrid"}))
    return Meaning::terrain;
  return Meaning::none;
}

bool names_one_way_layer(std::string_view name) {
  // A layer called just "Platform" is usually the floor.
  return meaning_of_name(name) == Meaning::one_way && simplified(name) != "platform";
}

Tile tile_for_name(std::string_view name) {
  const Meaning meaning = meaning_of_name(name);
  if (meaning == Meaning::one_way) return Tile::one_way;
  return meaning == Meaning::harmless || meaning == Meaning::scenery ? Tile::empty : Tile::solid;
}

}  // namespace tilescope
