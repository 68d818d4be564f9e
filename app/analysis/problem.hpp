// A problem is one thing for the user to change. Hunts and logs both report what they find as problems.
#pragma once

#include <set>

#include "analysis/diagnosis.hpp"
#include "scene/origin.hpp"

namespace tilescope {

/// Cells of a grid that has the map's tiles and starts at (0, 0), so that a map may grow under them.
using Places = std::set<Cell, RowOrder>;

/// The part of a log in which one box had one problem at one place. The manual calls it an incident.
struct LogSpan {
  std::string level{};
  std::string box{};
  Places places{};  ///< Where the middle of the box was.
  std::uint64_t visits = 0;
  std::int64_t first_frame = 0;
  std::int64_t last_frame = 0;

  // These are of its worst frame.
  LoggedMove logged{};
  std::size_t line = 0;  ///< It is 0 for a log that is not kept.
  /// The map was cropped to save memory, so its cells are numbered otherwise than the game's.
  bool is_cropped = false;
  bool is_of_player = false;  ///< Whatever its box is called.
};

/// One place where a problem shows.
struct Occurrence {
  enum class Role : std::uint8_t {
    in_place,  ///< Where it happened, on the user's own level.
    smallest,  ///< Shrunk as far as it goes.
    worst,     ///< The largest fault, if that is larger than the smallest case's.
    lead_up    ///< The frames of a walk or a drill that lead to a fault.
  };

  Role role = Role::in_place;
  Scene scene{};                 ///< Its map. If it can be played again, also one box whose last frame it is.
  Vec2 spot{};                   ///< The point in the world that it is about.
  std::optional<Frame> frame{};  ///< With its fault. A flaw in a level has none.
  std::optional<LogSpan> log{};
  std::string case_path{};  ///< Empty until it is saved.
  Origin origin{};          ///< Of what is at the spot, for a flaw in a level.

  Judgement fault() const { return frame ? Judgement(frame->judgement) : Judgement(); }
  bool can_replay() const { return frame && !scene.boxes.empty(); }
};

/// How often a problem showed.
struct ProblemCount {
  std::uint64_t times = 0;
  std::string_view unit = "move";  ///< What `times` counts, in the singular.
  std::uint64_t drills = 0;        ///< A hunt's, besides its moves.
  bool is_estimate = false;        ///< `times` is scaled up from a sample.
  std::string_view preposition{};  ///< Such as the "in" of "in 14 cells".
  std::uint64_t places = 0;        ///< A log's incidents. It is 0 for one incident by itself.

  std::uint64_t total() const { return times + drills; }
};

/// What does the collision in a game. A user of an engine's own has no solver to change.
enum class Engine : std::uint8_t { own_code, godot, arcade, bump };

struct CodeLine {
  std::string file;
  int line = 0;
  std::string text{};  ///< Without its indent. It is empty if it is not known.

  friend bool operator==(const CodeLine&, const CodeLine&) = default;
};

/// What has to change. With `setup` it is the log, which does not describe the game.
enum class ProblemKind : std::uint8_t { code, level, setting, setup };
/// Only an error fails a command. A note may well be meant.
enum class Severity : std::uint8_t { error, note };

/// What is known of a problem beyond its cause. An empty text stands for that of the cause.
struct Advice {
  ProblemKind kind = ProblemKind::code;
  Engine engine = Engine::own_code;
  std::string symptom{};
  std::string fix{};
  std::vector<CodeLine> lines{};  ///< The likeliest first.
  Severity severity = Severity::error;
  std::string summary{};   ///< A sentence without its capital, in place of one about the symptom.
  Origin culprit{};        ///< The tile, layer or node to change.
  std::string property{};  ///< Of that.
  /// Each place is mended by itself, so a baseline accepts only the places that it lists.
  bool is_by_place = false;
  bool shows_in_moves =
      false;  ///< It is a node's setting that makes moves go wrong, and no flaw that lint finds.
};

inline bool is_about_level(const Advice& advice) {
  return (advice.kind == ProblemKind::level || advice.kind == ProblemKind::setting) && !advice.shows_in_moves;
}

inline constexpr std::size_t most_points = 1000;

struct Problem {
  Diagnosis diagnosis{};  ///< Of its first occurrence.
  bool is_confirmed =
      false;  ///< By an experiment, a fitted model or a check. Otherwise the cause is only likely.
  ProblemCount count{};
  std::vector<Occurrence> occurrences{};  ///< The first is the example that is printed and drawn.
  Advice advice{};
  /// The most severe verdict and the largest size of all its faults, where those are known.
  std::optional<Judgement> largest{};
  std::vector<Vec2>
      points{};  ///< In the user's level. Without any, the spots of the occurrences stand for them.

  std::optional<double> size{};  ///< Of a flaw in a level, in pixels.

  bool is_error() const { return advice.severity == Severity::error; }
  Cause cause() const { return diagnosis.cause; }
  /// The first in that role, or null.
  const Occurrence* find(Occurrence::Role role) const;

  // These are of the example. Each is null if there is no example, or it has no such part.
  const Frame* frame() const;
  const LogSpan* log() const;
};

/// 0 for a box that is stopped or pushed wrongly, and more for one that gets into or through a wall.
int severity_of(Verdict verdict);
bool is_more_severe(const Judgement& a, const Judgement& b);
/// The order in which to mend them: errors first, then `setup`, then what is sure, then by how often and how
/// badly.
bool is_worse(const Problem& a, const Problem& b);
/// Up to three: those of its advice, or else the one that its diagnosis marks.
std::vector<CodeLine> lines_of(const Problem& problem);

}  // namespace tilescope
