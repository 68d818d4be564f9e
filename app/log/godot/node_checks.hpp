// What the checks of a Godot game's nodes share.
#pragma once

#include <fmt/format.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "log/godot/nodes.hpp"
#include "log/new_symptom.hpp"

namespace tilescope {

struct NodeWatch : NodeMove {  // NOLINT(*-member-init): it cannot be made without its references
  NodeMemory& memory;
  WatchedFrame now{frame.start(), frame.query.step.move, frame.end(), frame.judgement.verdict};
  std::int64_t frames_since_last = recorded.logged.game_frame.value_or(0) - memory.last_frame;
  double slack = settings.tolerance + settings.habits.skin;

  Origin body() const { return recorded.origin ? *recorded.origin : Origin{.node = recorded.box}; }
  bool is_free_to(Vec2 shift) const;
  /// As is_on_floor() says after the move. A floating body says nothing.
  std::optional<bool> is_on_floor() const;
  /// Whether the script around the call has that text, outside its comments.
  bool has_in_code(std::string_view text) const;
};

/// Counts the moves in a row for which something holds, and says whether there have been enough.
bool has_lasted(int& count, bool holds, int least);
/// "Ferry in level.tscn".
std::string node_words(const Origin& node);
Advice node_advice(ProblemKind kind, const Origin& node, std::string property, std::string symptom,
                   std::string fix, Severity severity = Severity::error);

using NodeCheck = SymptomRef(const NodeWatch&);

// In platforms.cpp.
NodeCheck parting_floor, ignored_floor, missed_floor;
/// Nothing unless the log says why the box's floor does not carry it.
std::optional<Advice> carry_advice(const NodeWatch& at);
// In settings.cpp.
NodeCheck not_sliding, never_on_floor, sliding_down, long_snap, wide_margin;
// In scripts.cpp.
NodeCheck lost_layer, hanging, cut_jump, rounded_position, moved_without_call, moved_twice;
Advice uncollided_advice(const NodeWatch& at);
// In sprites.cpp and ghosts.cpp.
NodeCheck off_sprite, ghost;

}  // namespace tilescope
