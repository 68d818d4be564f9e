#include "import/vocabulary.hpp"

#include "base/text.hpp"

namespace tilescope {

Meaning meaning_of_name(std::string_view name) {
  const std::string plain = simplified(name);
  const auto has = [&](std::initializer_list<std::string_view> words) {
    return std::any_of(words.begin(), words.end(),
                       [&](std::string_view word) { return contains(plain, word); });
  };
  if (has({"nocolli", "noncolli", "nonsolid", "notsolid"})) return Meaning::harmless;
  if (has({"oneway", "1way", "jumpthr", "dropthr", "passthr", "semisolid"}) || plain == "platform" ||
      plain == "isplatform") {
    return Meaning::one_way;
  }
  if (has({"slope", "ramp"})) return Meaning::slope;
  if (has({"ladder", "water", "lava", "acid", "spike", "hazard", "rope", "vine", "climb", "trigger", "spawn",
           "coin", "empty"}) ||
      plain == "air") {
    return Meaning::harmless;
  }
  if (has({"background", "decor", "parallax", "shadow", "sky"}) || plain == "bg") return Meaning::scenery;
  if (has({"colli", "solid", "obstacle", "blocked", "impassable"})) return Meaning::collision;
  if (has({"wall", "terrain", "ground", "platforms", "world", "main", "intgrid"})) return Meaning::terrain;
  return Meaning::none;
}

Tile tile_for_name(std::string_view name) {
  const Meaning meaning = meaning_of_name(name);
  if (meaning == Meaning::one_way) return Tile::one_way;
  return meaning == Meaning::harmless || meaning == Meaning::scenery ? Tile::empty : Tile::solid;
}

}  // namespace tilescope
