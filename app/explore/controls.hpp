// Finding what a game's keys do, by trying each.
#pragma once

#include <algorithm>

#include "explore/game_run.hpp"
#include "log/log_judge.hpp"

namespace tilescope {

struct KeyRoles {
  std::array<std::string, directions.size()> ways{};  ///< The key for each direction, if any.
  KeyNames jumps{};
  KeyNames others{};  ///< Those that may change a move, such as a dash.
  bool is_top_down = false;

  const std::string& toward(Direction way) const { return ways[static_cast<std::size_t>(way)]; }
  bool can_move() const {
    return !std::ranges::all_of(ways, [](const std::string& key) { return key.empty(); });
  }
};

/// Without those that are named like quit, save or pause.
KeyNames safe_keys(const KeyNames& keys);

class KeyTrials {
 public:
  /// `lead` is how many frames the game is left alone at first.
  KeyTrials(KeyNames keys, bool can_place, std::int64_t lead);

  /// Each is for a run of its own.
  const std::vector<KeyPlan>& plans() const { return plans_; }
  /// Takes a move of the player in that run.
  void add(std::size_t run, const JudgedMove& move);
  KeyRoles controls() const;

 private:
  struct Trial {
    std::string key;  // Empty for the trial that the others are compared with.
    std::size_t run = 0;
    std::int64_t first_frame = 0;
    Vec2 asked{};  // While the key was down.
    double highest_move = 0;
    double least_height = HUGE_VAL;
    std::int64_t faults = 0;
    double last_fall = 0;
    int frames_falling = 0;  // Faster and faster, with no key down.
    bool has_gravity = false;
  };

  std::vector<Trial> trials_;
  std::vector<KeyPlan> plans_;
};

/// "move_left, move_right and jump".
std::string controls_words(const KeyRoles& controls);

}  // namespace tilescope
