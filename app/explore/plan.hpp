// What a game is told to do: which keys are down on each frame, and where the player is put.
#pragma once

#include "base/json.hpp"

namespace tilescope {

/// Godot's actions, and else keys as the engine names them.
using KeyNames = std::vector<std::string>;

struct Placing {
  Vec2 feet{};  ///< The middle of the box's bottom edge.
  std::string
      on{};  ///< A body's path, from whose top `feet` counts. With "." the player goes back to its start.

  friend bool operator==(const Placing&, const Placing&) = default;
};

struct PlanStep {
  std::int64_t frames = 0;
  KeyNames keys{};
  std::optional<Placing>
      placing{};  ///< With one, the frames are for the player to settle, and are not judged.

  friend bool operator==(const PlanStep&, const PlanStep&) = default;
};

using KeyPlan = std::vector<PlanStep>;

inline constexpr std::int64_t most_plan_frames = 10'000'000;

PlanStep placing_step(Placing placing);
/// It joins the last step if that has the same keys.
void add_step(KeyPlan& plan, const PlanStep& step);
void add_steps(KeyPlan& plan, const KeyPlan& more);
std::int64_t frames_of(const KeyPlan& plan);
/// The frames from `first` up to `end`, which is left out.
KeyPlan part_of(const KeyPlan& plan, std::int64_t first, std::int64_t end);
/// The frame of the last placing up to that one, or nothing.
std::optional<std::int64_t> last_placing(const KeyPlan& plan, std::int64_t frame);

/// As the drivers read it.
std::string plan_lines(const KeyPlan& plan);
std::string plan_json(const KeyPlan& plan, int indent);
KeyPlan read_plan(const Json& steps);
/// Throws an Error unless it can stand in a line for a driver.
std::string read_word(const Json& word);

}  // namespace tilescope
