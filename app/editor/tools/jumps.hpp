// Going to faults and disagreements, and pausing on them.
#pragma once

#include "editor/tools/playback.hpp"

namespace tilescope {

enum class MarkKind : std::uint8_t { fault, disagreement };

/// Goes to where the next stretch of faults, or of disagreement, begins in the selected lane. Among built-in
/// lanes alone, the others' turn comes when it has no more.
void jump_to_mark(OpenScene& open, Way way, MarkKind kind);
/// Goes to the selected lane's largest fault, and from there to the largest of each lesser stretch in turn.
void jump_to_worst(OpenScene& open);
/// Looks at the frames that have been played since the last call.
void pause_if_asked(OpenScene& open, const Settings& settings);

}  // namespace tilescope
