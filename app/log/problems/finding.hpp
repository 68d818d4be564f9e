// What one way of looking at a log concludes about some of its groups of faults.
#pragma once

#include "log/problems/fit.hpp"

namespace tilescope {

using Groups = std::vector<std::size_t>;

struct Finding {
  Groups groups{};
  Cause cause = Cause::unknown;
  bool is_confirmed = false;
  std::string because{};
  Advice advice{};
  bool is_traced_to_line = false;  ///< As in a Diagnosis, of its first line.
  Groups folded{};                 ///< Those that only follow from it.
};

using Findings = std::vector<Finding>;

/// Fewer sightings of a pattern than this could be chance.
inline constexpr std::size_t least_moments = 3;

/// Asks the user's solver, if it does as the game did. Each function leaves out the groups that it cannot
/// explain.
Findings ask_solver(const LogSample& sample, const Groups& groups, Stepper& stepper,
                    const std::stop_token& stop);
/// Blames each group on the slip of the fitted solver without which it would be right.
Findings blame_slips(const LogSample& sample, const Groups& groups, const FittedSolver& fitted,
                     const std::stop_token& stop);
/// For a box that goes into tiles: looks for what sets the wrong contacts apart from the right ones.
Findings survey_entries(const LogSample& sample, const Groups& groups);
/// The same for one that is stopped or pushed with no face in its way.
Findings survey_stops(const LogSample& sample, const Groups& groups);
/// For stops short of a face, of which some may look like a fixed gap though they differ.
Findings survey_gaps(const LogSample& sample, const Groups& groups);
/// For a box that goes wrong along some faces and not along others.
Findings survey_rounding(const LogSample& sample, const Groups& groups);
/// Names the node, the property and the lines, as far as the log gives them.
void put_in_godots_terms(const LogSample& sample, Finding& finding);
/// `call` is the line that makes the move, and `side` that of the box on which the faults are.
std::vector<CodeLine> godot_lines(const GameCode& code, const CodeLine& call, Direction side,
                                  const Finding& finding);
/// If only long frames have this `too-fast`, says so, and which cap on the time step would be safe.
void tell_long_frames(const LogSample& sample, Finding& finding);

}  // namespace tilescope
