// Naming the node and the property behind a fault, from what a log says of a game's nodes.
#pragma once

#include "analysis/checks/watched.hpp"
#include "analysis/problem.hpp"
#include "log/log_entry.hpp"

namespace tilescope {

/// What is remembered of one box.
struct NodeMemory {
  std::optional<Vec2> apart{};  ///< That of its floor, on its last move.
  int frames_parting = 0;
  std::shared_ptr<const Origin> scaled{};
  int frames_since_scaled = 0;
  Vec2 end{};  ///< Of its last move.
};

/// For a Godot game. Gives the symptom the node to change, if the log names it. A floor whose node leaves its collider behind
/// gets a symptom of its own, since the move itself is right.
std::shared_ptr<const Symptom> with_node(std::shared_ptr<const Symptom> symptom, const RecordedMove& move,
                                         const Frame& frame, NodeMemory& memory);

/// `drop` is the most that the ground falls away in one step, and `snap` the present floor_snap_length.
Advice snap_advice(const Origin& body, double drop, double snap);

}  // namespace tilescope
