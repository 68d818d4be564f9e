// What lint finds. A flaw is one tile, layer, node or setting to change, with all the places where it shows.
#pragma once

#include "analysis/problem.hpp"
#include "lint/subject.hpp"

namespace tilescope {

/// What shows that a move has run into a flaw.
enum class Encounter : std::uint8_t {
  stopped,  ///< It ends against the area, short of its target in the way of the flaw's own move.
  entered,  ///< It ends inside the area.
  lifted,   ///< It starts with its feet in the area, and ends higher than it asked to.
};

struct FlawPlace {
  Vec2 spot;  ///< For a pin.
  Box area;   ///< The lip, the hole or the opening itself.
  Box body;   ///< The player just before it.
  Vec2 move;  ///< That takes the player into it.
  Encounter encounter = Encounter::stopped;
  std::optional<Owner> owner{};  ///< What is to blame there.
  double size = 0;               ///< In pixels or, for a slope, degrees.
  std::size_t cells = 1;         ///< How many it adds to the count of its flaw.
};

struct Flaw {
  Cause cause = Cause::unknown;
  Advice advice{};
  bool counts_cells = true;  ///< Else it counts places.
  std::vector<FlawPlace> places{};
};

/// A check that could not run.
struct LeftOut {
  Cause cause = Cause::unknown;
  std::string_view reason;  ///< To follow "since".
};

struct LintReport {
  LintSubject subject;
  std::vector<Flaw> flaws{};  ///< Errors first.
  std::vector<LeftOut> left_out{};
  std::size_t checks_run = 0;
};

/// The same for two flaws that one change mends, in one level or in several.
std::string key_of(Cause cause, const Advice& advice);
/// The cell of Places that it is in.
Cell cell_of(const FlawPlace& place, const Map& map);
/// It has an occurrence for each of its first places.
Problem problem_of(const Flaw& flaw, const LintSubject& subject);
/// The place that became that occurrence of its problem, or else the first.
const FlawPlace& place_of_occurrence(const Flaw& flaw, std::size_t occurrence);
/// Adds the places of the same flaw in another level.
void merge(Problem& problem, const Problem& more);

/// "lip and leak are left out, since there is no player." One for each reason.
std::vector<std::string> left_out_sentences(const std::vector<LeftOut>& left_out);

/// What to point at in a picture of a flaw.
struct FlawMark {
  Box area;
  std::string label;
  Cause cause = Cause::unknown;
  Box view;                 ///< The part of the world that shows it best.
  bool is_in_level = true;  ///< Else it is a bug in the game's code or settings that no one move shows.
};

FlawMark mark_of(const Flaw& flaw, const FlawPlace& place, const LintSubject& subject);
/// The level with the player at that place, running into the flaw.
Scene scene_showing(const Flaw& flaw, const FlawPlace& place, const LintSubject& subject);

}  // namespace tilescope
