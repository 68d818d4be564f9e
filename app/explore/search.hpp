// Choosing what to play next, after Go-Explore (Ecoffet and others, 2021): go back to a place that has seldom
// been tried, and play a short random episode from there. docs/internals/explore.md has the method.
#pragma once

#include "base/random.hpp"
#include "explore/controls.hpp"
#include "explore/floors.hpp"

namespace tilescope {

using PlanRef = std::shared_ptr<const KeyPlan>;

class KeySearch {
 public:
  /// `lead` is how many frames a game is left alone before it takes keys.
  KeySearch(KeyRoles controls, bool can_place, std::int64_t lead, std::uint64_t seed)
      : controls_(std::move(controls)), can_place_(can_place), lead_(lead), random_(seed) {}

  /// Of about that many frames.
  RunSetup next_run(std::int64_t frames);
  /// Call it before the moves of each run.
  void begin_run(PlanRef plan);
  /// Takes a move of the player.
  void add(const JudgedMove& move);
  void add_movers(const std::map<std::string, Vec2>& movers);
  /// The first is the level in which the game starts.
  std::vector<LevelCoverage> coverage() const;
  std::size_t cells_visited() const { return routes_.size(); }

 private:
  /// The keys that lead to a cell from the game's start.
  struct Route {
    PlanRef plan;
    std::int64_t frames = 0;
    std::uint32_t tries = 0;
  };

  /// A place that lint suspects, or a platform that moves.
  struct Aim {
    FlawPlace place{};
    std::string mover{};
    std::uint32_t tries = 0;
  };

  Floors* floors_of(const JudgedMove& move);
  void add_aims(const JudgedMove& move);
  KeyNames keys_toward(Vec2 heading) const;
  Vec2 random_heading();
  void add_random_play(KeyPlan& plan, std::int64_t frames, Vec2 heading);
  void add_floor_episode(KeyPlan& plan);
  void add_mover_episode(KeyPlan& plan, const Aim& aim, std::uint32_t tries);
  void add_first_fall(KeyPlan& plan);
  void add_aimed_episode(KeyPlan& plan, Aim& aim);
  RunSetup next_route(std::int64_t frames);

  KeyRoles controls_;
  bool can_place_;
  std::int64_t lead_;
  Random random_;
  std::vector<Floors> levels_;
  std::vector<std::uint32_t> starts_;  // How often each floor of the first level has been chosen.
  std::vector<Aim> aims_;
  std::size_t runs_ = 0;
  std::map<std::tuple<std::string, Index, Index>, Route> routes_;
  PlanRef plan_;
  std::deque<std::int64_t> placings_;  // The frames of those that are still to come in it.
  std::optional<Box> last_box_;
};

}  // namespace tilescope
