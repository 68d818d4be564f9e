#include "explore/controls.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"
#include "scene/logged_values.hpp"

namespace tilescope {
namespace {

constexpr std::int64_t frames_held = 20;
constexpr std::int64_t frames_watched = 40;
constexpr std::size_t most_keys_tried = 48;

bool is_unsafe(const std::string& key) {
  const std::string name = lowercase(key.substr(key.starts_with("key:") ? 4 : key.starts_with("K_") ? 2 : 0));
  const bool is_function_key = name.size() > 1 && name[0] == 'f' && parse_integer(name.substr(1));
  return is_function_key || is_one_of(name, {"q", "p", "r", "esc"}) ||
         contains_any(name, {"quit",    "exit",   "save",   "load",  "pause",   "menu",    "escape",
                             "restart", "reset",  "debug",  "cheat", "console", "screen",  "cancel",
                             "delete",  "editor", "noclip", "god",   "toggle",  "teleport"});
}

bool is_on_floor(const JudgedMove& move) {
  return move.logged.move.y > 0 || on_floor_of(move.logged) == true;
}

/// It may do nothing until the player runs, or stands on the right floor.
bool is_named_like_move(const std::string& key) {
  return contains_any(lowercase(key), {"dash", "run", "sprint", "crouch", "duck", "down", "drop", "slide",
                                       "roll", "climb", "shift"});
}

}  // namespace

KeyNames safe_keys(const KeyNames& keys) {
  KeyNames safe = keys;
  std::erase_if(safe, is_unsafe);
  // Actions come before plain keys, and those that are named for a direction first.
  std::ranges::stable_sort(safe, {}, [](const std::string& key) {
    return std::pair(key.starts_with("key:"),
                     !contains_any(lowercase(key), {"left", "right", "up", "down", "jump", "space"}));
  });
  safe.resize(std::min(safe.size(), most_keys_tried));
  return safe;
}

KeyTrials::KeyTrials(KeyNames keys, bool can_place, std::int64_t lead) {
  keys.insert(keys.begin(), "");
  for (const std::string& key : keys) {
    if (plans_.empty() || !can_place) plans_.push_back({{lead}});
    KeyPlan& plan = plans_.back();
    if (can_place) add_step(plan, placing_step({.on = "."}));
    trials_.push_back({key, plans_.size() - 1, frames_of(plan)});
    add_step(plan, {frames_held, key.empty() ? KeyNames() : KeyNames{key}});
    add_step(plan, {frames_watched - frames_held});
  }
}

void KeyTrials::add(std::size_t run, const JudgedMove& move) {
  for (Trial& trial : trials_) {
    const std::int64_t frame = move.game_frame() - trial.first_frame;
    const Vec2 asked = move.logged.move;
    const bool is_in_lead = trial.key.empty() && frame < 0;
    if (trial.run != run || (frame < 0 && !is_in_lead) || frame >= frames_watched) continue;
    if ((is_in_lead || frame > frames_held) && asked.y != 0) {
      trial.frames_falling = asked.y > std::max(trial.last_fall, 0.0) ? trial.frames_falling + 1 : 0;
      trial.last_fall = asked.y;
    }
    const bool rests = trial.key.empty() && frame >= 0 && is_on_floor(move);
    trial.has_gravity = trial.has_gravity || trial.frames_falling >= 3 || rests;
    if (is_in_lead) continue;
    if (frame < frames_held) trial.asked = trial.asked + asked;
    trial.highest_move = std::min(trial.highest_move, asked.y);
    trial.least_height = std::min(trial.least_height, move.logged.from.size.y);
    trial.faults += move.symptom ? 1 : 0;
  }
}

KeyRoles KeyTrials::controls() const {
  constexpr double least_effect = 1;
  const Trial& idle = trials_.front();
  const auto rises = [&](const Trial& trial) {
    return trial.highest_move < idle.highest_move - least_effect / 4;
  };
  const bool has_jump = std::ranges::any_of(trials_, rises);
  KeyRoles roles{.is_top_down = std::ranges::none_of(trials_, &Trial::has_gravity)};
  KeyNames steering;
  for (const Trial& trial : std::span(trials_).subspan(1)) {
    const Vec2 effect = trial.asked - idle.asked;
    const std::string name = lowercase(trial.key);
    // A player that walks off a ledge goes down too.
    const Direction way = roles.is_top_down ? main_direction(effect) : direction_on(Axis::x, effect.x > 0);
    if (std::abs(effect[axis_of(way)]) > least_effect && !contains_any(name, {"dash", "roll", "attack"})) {
      if (roles.toward(way).empty()) roles.ways[static_cast<std::size_t>(way)] = trial.key;
    } else if (!roles.is_top_down && (rises(trial) || (!has_jump && contains(name, "jump")))) {
      roles.jumps.push_back(trial.key);
    } else if (longest(effect) > least_effect || trial.least_height < idle.least_height ||
               trial.faults > idle.faults || is_named_like_move(trial.key)) {
      roles.others.push_back(trial.key);
    } else if (roles.is_top_down && contains_any(name, {"left", "right"})) {
      steering.push_back(trial.key);
    }
  }
  // A player that is steered like a car has keys that only turn it.
  auto turn = steering.begin();
  for (std::string& key : roles.ways) {
    if (key.empty() && turn != steering.end() && roles.can_move()) key = *turn++;
  }
  return roles;
}

std::string controls_words(const KeyRoles& controls) {
  KeyNames keys(controls.ways.begin(), controls.ways.end());
  for (const KeyNames* more : {&controls.jumps, &controls.others})
    keys.insert(keys.end(), more->begin(), more->end());
  std::erase(keys, "");
  return listed_in_words(keys);
}

}  // namespace tilescope
