// A lane: one solver with its options, shown beside the others.
#pragma once

#include "base/json_writer.hpp"
#include "platform/files.hpp"
#include "tilescope/solver.hpp"

namespace tilescope {

enum class LaneKind : std::uint8_t { builtin, recording, lua, plugin, exec };

struct Lane {
  std::string id{};
  std::string spec{};
  JsonMembers options{};
  std::optional<double> tolerance{};
  JsonMembers extras{};

  // These three are not saved.
  Path folder{};         ///< What the spec's path or command is relative to.
  std::string label{};   ///< The spec as given on the command line.
  bool trusted = false;  ///< The user named it, so its code may run.

  friend bool operator==(const Lane&, const Lane&) = default;
};

LaneKind kind_of(const Lane& lane);
inline bool runs_code(const Lane& lane) {
  return kind_of(lane) >= LaneKind::lua;
}
/// Throws an Error for an unknown solver or a bad option.
void validate(const Lane& lane);
/// For a valid built-in lane: its spec and options as one solver.
Solver solver_of(const Lane& lane);
double substep_of(const Lane& lane);
/// The seconds that a user's solver has for a reply.
double timeout_of(const Lane& lane);
double tolerance_of(const Lane& lane, const Map& map);

/// What follows the colon in the spec of a user's solver.
std::string_view argument_of(const Lane& lane);
/// The file of a `lua:` or `plugin:` lane; otherwise empty.
Path script_of(const Lane& lane);
/// Where an `exec:` command runs.
Path working_folder_of(const Lane& lane);
/// Its script or plugin, or the files that its command names.
std::vector<Path> files_named_by(const Lane& lane);

/// Equal for lanes that compute the same: no spelled-out defaults, and full paths.
std::string identity_of(const Lane& lane);
bool has_spec(const Lane& lane, std::string_view spec, const Path& folder);
/// Whether an expectation or a state under `name` is meant for this lane.
bool answers_to(const Lane& lane, std::string_view name);
/// What to call the lane in a file and in output: its id, or else its spec.
std::string name_of(const Lane& lane);
/// What to call it on screen.
std::string title_of(const Lane& lane);
/// The same lane as a scene in `folder` must spell it.
Lane moved_to(Lane lane, const Path& folder);

std::optional<std::string> option_of(const Lane& lane, std::string_view key);
/// Sets an option to a JSON value, or removes it.
void set_option(Lane& lane, const std::string& key, const std::optional<std::string>& json);

}  // namespace tilescope
