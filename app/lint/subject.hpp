// What lint looks at: a map, where its parts come from, and who plays in it.
#pragma once

#include "levels/origins.hpp"
#include "scene/habits.hpp"

namespace tilescope {

struct LintBody : PlayerBody {
  /// The box is the game's own collider. Else it is a marker's or a rough one, and gives only notes.
  bool is_known = false;
  bool is_given = false;  ///< The user has said how large it is.
  double step_up = 0;     ///< The highest step that it gets over by itself.
};

struct LintSubject {
  MapRef map;
  SceneSolids solids{};
  OriginsRef origins{};  ///< Null if nothing is known of them.
  std::optional<LintBody> body{};
  std::optional<Box> start{};  ///< As the level has it. With no size, the point that the player stands on.
  std::optional<Box> default_start{};  ///< In its place, if the player has never been moved from (0, 0).
  bool is_collision_sure = true;       ///< Else which layers are walls is a guess, and gives only notes.
  std::vector<std::string> remarks{};  ///< Sentences on what was guessed or could not be read.

  /// The level as a whole.
  Origin origin() const { return {.file = origins ? origins->file() : ""}; }
  LevelEditor editor() const { return origins ? origins->level().editor : LevelEditor::other; }
};

using SubjectRef = std::shared_ptr<const LintSubject>;

/// What the user says of the body. It comes before what the level says.
struct GivenBody {
  std::optional<Vec2> size{};
  std::optional<double> radius{};
  GivenHabits habits{};
};

/// `path` is the file that was opened, which may be the level's project. Of a scene, the first box is the
/// body.
LintSubject lint_subject(std::variant<Scene, Level> content, const Path& path, const ImportChoices& choices);
/// Null if the level cannot be read, as when it is on another machine.
SubjectRef subject_if_there(const Source& source);
/// Throws an Error for a size or a radius that no box can have.
LintSubject with_body(LintSubject subject, const GivenBody& given);

}  // namespace tilescope
