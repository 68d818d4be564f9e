// A lane: one solver with its options, shown beside the others.
#pragma once

#include <variant>

#include "base/json_writer.hpp"
#include "platform/files.hpp"
#include "scene/habits.hpp"
#include "tilescope/solver.hpp"

namespace tilescope {

/// Names a lane of one scene, whatever is done to its name, solver or place. It is not saved.
enum class LaneId : std::uint32_t { none };

struct Builtin {
  const SolverInfo* info = nullptr;
  Choices choices{};

  friend bool operator==(const Builtin&, const Builtin&) = default;
};

/// The results that a game logged.
struct Recording {
  friend bool operator==(const Recording&, const Recording&) = default;
};

// The paths in these three are full ones.
struct Script {
  Path file;

  friend bool operator==(const Script&, const Script&) = default;
};

struct Plugin {
  Path file;

  friend bool operator==(const Plugin&, const Plugin&) = default;
};

struct Program {
  std::string command;
  Path folder;  ///< Where it runs.

  friend bool operator==(const Program&, const Program&) = default;
};

using SolverSource = std::variant<Builtin, Recording, Script, Plugin, Program>;

struct LaneOptions {
  double substep = 0;                 ///< 0 for whole moves.
  std::optional<double> timeout{};    ///< In seconds, for a user's solver.
  std::optional<double> tolerance{};  ///< In pixels.
  GivenHabits habits{};               ///< They come before those that the solver declares.

  friend bool operator==(const LaneOptions&, const LaneOptions&) = default;
};

/// A lane's solver as a file or the command line writes it. Only file/lane_spec.hpp looks inside.
struct LaneSpelling {
  std::string spec{};
  JsonMembers options{};
  Path folder{};  ///< What the spec's path or command is relative to.

  friend bool operator==(const LaneSpelling&, const LaneSpelling&) = default;
};

struct Lane {
  LaneId id = LaneId::none;  ///< None until it is in a scene.
  std::string name{};        ///< The user's, if any. A file calls it "id".
  SolverSource source;
  LaneOptions options{};
  LaneSpelling as_written{};  ///< Output and saving repeat it for as long as it means the same.
  JsonMembers extras{};

  template <class Kind>
  bool is() const {
    return std::holds_alternative<Kind>(source);
  }
  friend bool operator==(const Lane&, const Lane&) = default;
};

Lane builtin_lane(const Solver& solver);
/// `swept`, the solver that is known to be right.
Lane reference_lane();

/// Whether it is a script, a plugin or a program.
bool runs_code(const Lane& lane);
/// Whether two lanes give the same results.
bool solves_alike(const Lane& a, const Lane& b);
/// For a built-in lane.
Solver solver_of(const Lane& lane);
/// The seconds that a user's solver has for a reply.
double timeout_of(const Lane& lane);
double tolerance_of(const Lane& lane, const Map& map);
/// The file of a script or a plugin; otherwise empty.
Path code_file_of(const Lane& lane);
/// That file, or the files that a program's command names.
std::vector<Path> files_named_by(const Lane& lane);
/// What to call it on screen.
std::string title_of(const Lane& lane);

}  // namespace tilescope
