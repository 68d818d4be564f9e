#include "levels/vocabulary.hpp"

#include "base/lists.hpp"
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
  std::vector<std::string> words = mapped(words_of(spaced), lowercase);
  for (std::string& word : words) {
    if (word.size() > 3 && word.ends_with('s')) word.pop_back();
  }
  return words;
}

bool has_any(const std::vector<std::string>& words, std::initializer_list<std::string_view> wanted) {
  return std::find_first_of(words.begin(), words.end(), wanted.begin(), wanted.end()) != words.end();
}

bool has_only(const std::vector<std::string>& words, std::initializer_list<std::string_view> allowed) {
  return std::ranges::all_of(words, [&](const std::string& word) { return is_one_of(word, allowed); });
}

/// Without the prefixes that projects put before the names of objects.
std::vector<std::string> words_of_entity(std::string_view name) {
  std::vector<std::string> words = singular_words(name);
  std::erase_if(words, [](const std::string& word) {
    return word.size() == 1 || is_one_of(word, {"ob", "obj", "object", "par", "parent", "entity"});
  });
  for (const std::string_view noun : {"player", "wall", "block", "ground", "floor", "slope", "platform"}) {
    for (const char* prefix : {"o", "obj"})
      std::replace(words.begin(), words.end(), prefix + std::string(noun), std::string(noun));
  }
  return words;
}

}  // namespace

bool spells_one_way(std::string_view name) {
  return contains_any(simplified(name), {"oneway", "1way", "jumpthr", "dropthr", "passthr", "semisolid"});
}

Meaning meaning_of_name(std::string_view name) {
  const std::string plain = simplified(name);
  const std::vector<std::string> words = singular_words(name);
  const auto spells = [&](std::initializer_list<std::string_view> parts) {
    return contains_any(plain, parts);
  };
  // Short words must stand alone: a trampoline is no ramp.
  const auto has = [&](std::initializer_list<std::string_view> wanted) { return has_any(words, wanted); };
  if (spells({"nocolli", "noncolli", "nonsolid", "notsolid"})) return Meaning::harmless;
  if (spells_one_way(name) || plain == "platform" || plain == "isplatform") return Meaning::one_way;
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
  if (has({"exit",    "entrance",    "goal",        "finish", "start",    "portal",  "teleport", "teleporter",
           "warp",    "death",       "deadly",      "kill",   "killzone", "damage",  "hurt",     "danger",
           "enemy",   "enemie",      "monster",     "npc",    "player",   "spawner", "item",     "pickup",
           "powerup", "collectible", "collectable", "gem",    "key",      "camera"}) ||
      spells({"checkpoint", "savepoint"}))
    return Meaning::actor;
  return Meaning::none;
}

bool is_passable(Meaning meaning) {
  return meaning == Meaning::harmless || meaning == Meaning::scenery || meaning == Meaning::actor;
}

bool names_walls(std::string_view name) {
  return has_any(singular_words(name), {"wall"});
}

bool names_blocks(std::string_view name) {
  return has_any(singular_words(name), {"block", "brick", "crate", "pipe"}) &&
         meaning_of_name(name) == Meaning::none && !names_other_actor(name) && !names_mover(name);
}

bool names_barrier(std::string_view name) {
  return contains_any(simplified(name), {"invisible", "hidden", "barrier", "bound", "border", "limit", "edge",
                                         "blocker", "stopper"});
}

bool names_one_way_layer(std::string_view name) {
  // A layer called just "Platform" is usually the floor.
  return meaning_of_name(name) == Meaning::one_way && simplified(name) != "platform";
}

Tile tile_for_name(std::string_view name) {
  const Meaning meaning = meaning_of_name(name);
  if (meaning == Meaning::one_way) return Tile::one_way;
  return is_passable(meaning) || names_other_actor(name) ? Tile::empty : Tile::solid;
}

std::optional<Tile> tile_for_entity(std::string_view name) {
  const std::vector<std::string> words = words_of_entity(name);
  const Meaning meaning = meaning_of_name(joined(words, " "));
  const bool is_actor = has_any(
      words, {"enemy", "player", "torch", "lamp", "light", "button", "switch", "jump", "fake", "controller",
              "manager", "kill", "death", "point", "marker", "target", "trigger", "gun", "turret"});
  if (meaning == Meaning::one_way && !names_mover(name)) return Tile::one_way;
  if (names_mover(name) || is_actor || is_passable(meaning)) return Tile::empty;
  const bool is_wall = meaning == Meaning::collision || meaning == Meaning::slope ||
                       has_any(words, {"wall", "ground", "floor", "terrain", "block", "brick", "platform"});
  return is_wall ? std::optional(Tile::solid) : std::nullopt;
}

bool names_mover(std::string_view name) {
  return has_any(singular_words(name),
                 {"moving", "move", "mover", "movable", "moveable", "falling", "elevator"});
}

bool names_platform(std::string_view name) {
  const std::vector<std::string> words = singular_words(name);
  const bool is_thing = has_any(words, {"elevator", "lift", "ferry", "raft", "bridge", "door", "gate",
                                        "crate", "box", "barrel", "plank", "seesaw", "crusher", "piston"});
  const bool is_ground = has_any(words, {"wall", "floor", "ground", "block", "brick"});
  return (is_thing || is_ground || contains(simplified(name), "platform")) && !names_other_actor(name) &&
         !has_any(words, {"player", "platformer"});
}

bool names_other_actor(std::string_view name) {
  const std::vector<std::string> words = singular_words(name);
  return has_any(words, {"enemy", "enemie", "npc", "monster", "bullet", "camera"}) &&
         !has_any(words, {"player"});
}

int spawn_rank(std::string_view name) {
  std::vector<std::string> words = words_of_entity(name);
  if (is_one_of(simplified(name), {"playerstart", "playerspawn", "spawnpoint", "startpoint"}))
    words = {simplified(name).starts_with("player") ? "player" : "spawn"};
  const bool is_player = has_any(words, {"player", "hero"});
  if (has_only(words, {"player", "hero", "spawn", "spawner", "start", "starting", "point", "pos", "position",
                       "location", "marker", "character", "initial", "default", "one"}))
    return is_player                                        ? bare_spawn_rank + 1
           : has_any(words, {"spawn", "start", "starting"}) ? bare_spawn_rank
                                                            : 0;
  const bool is_other = has_any(words, {"animation", "anim", "audio", "stream", "sound", "music", "sfx",
                                        "video", "kill", "hurt", "follow", "detect", "non", "dead"});
  return words.back() == "player" && !is_other ? 1 : 0;
}

}  // namespace tilescope
