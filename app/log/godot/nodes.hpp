// The bugs of a Godot game that lie in a node's property, or in how its script uses the engine.
#pragma once

#include "analysis/checks/watched.hpp"
#include "analysis/problem.hpp"
#include "log/log_entry.hpp"

namespace tilescope {

/// What is remembered of one box.
struct NodeMemory {
  std::optional<WatchedFrame> last{};
  std::int64_t last_frame = 0;  ///< The game's.
  std::optional<Vec2> apart{};  ///< That of its floor, on its last move.
  std::shared_ptr<const Origin> scaled{};
  bool has_gravity = false;  ///< A game that is seen from above may leave its body in the grounded mode.
  std::shared_ptr<const BodySettings> settings{};  ///< Null for a body that is not moved by move_and_slide().
  /// Of each body that the box has met: its sprite's last size, and how often in a row that was the same.
  std::map<std::string, std::pair<Vec2, int>> sprite_sizes{};
  bool is_isometric = false;
  int poses = 0;
  int rises_at_walls = 0;
  int rises_ended_at_walls = 0;
  bool has_fitted_from_above = false;
  bool has_fitted_from_side = false;
  // Each counts moves in a row.
  int since_scaled = 0;
  int parting = 0;
  int left_behind = 0;
  int without_layers = 0;
  int not_sliding = 0;
  int hanging = 0;
  int held_off = 0;
  int falling_faster = 0;
  int never_on_floor = 0;
  int sliding_down = 0;
  int moved_twice = 0;
  int rounded = 0;
};

struct NodeMove {
  const RecordedMove& recorded;
  const Map& map;
  const Frame& frame;
  const JudgeSettings& settings;
  bool watches_notes;  ///< Else what may well be meant is let pass.
};

/// Gives the symptom the node to change, if the log names it. A move that is right may get one too.
std::shared_ptr<const Symptom> with_node(std::shared_ptr<const Symptom> symptom, const NodeMove& move,
                                         NodeMemory& memory);

/// `drop` is the most that the ground falls away in one step, and `snap` the present floor_snap_length.
Advice snap_advice(const Origin& body, double drop, double snap);

}  // namespace tilescope
