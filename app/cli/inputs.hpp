// The scenes and the solvers that a command's arguments name.
#pragma once

#include "cli/commands.hpp"
#include "hosts/external.hpp"
#include "log/baseline.hpp"

namespace tilescope::cli {

/// "12x24" or "12,24". `option` and `example` are for the message.
Vec2 parse_pair(std::string_view text, std::string_view option, std::string_view example = "16x24");

/// Opens the scene or level, and says on standard error what was chosen in doing so.
Scene open_scene(const Arguments& arguments);
enum class Replays : std::uint8_t { left_out, taken };

/// Each path that is no folder, and the `*.scene.json` files at any depth in each that is, sorted.
std::vector<Path> case_files(const std::vector<std::string>& paths, Replays replays = Replays::left_out);

/// What --size, --radius and --habits say.
GivenBody given_body(const Arguments& arguments);
/// An empty one without --baseline, or if --update is to make it.
Baseline baseline_of(const Arguments& arguments);

struct ChosenLane {
  Lane lane;
  std::string typed_spec{};  ///< Empty unless --solver gave its spec.

  /// What output calls it.
  std::string label() const;
};

/// The tolerance, habits and timeout become options of the lane, so that a saved case keeps them.
Lane with_options(Lane lane, const Arguments& arguments);
/// The scene's own lanes that --solver names, and new ones for the rest. Without it, all of the scene's.
std::vector<ChosenLane> choose_lanes(const Scene& scene, const Arguments& arguments);
std::vector<Lane> lanes_of(const std::vector<ChosenLane>& chosen);

/// Passes on what users' solvers print to standard error, up to a limit.
SolverLog solver_log();

/// Makes steppers for the lanes. Throws an Error, before anything runs, if one needs consent, lacks its file,
/// or is past a limit.
StepperFactory prepare_solvers(const Scene& scene, const std::vector<ChosenLane>& chosen,
                               const Arguments& arguments, const SolverLog& log = solver_log());

/// With `--habits auto`, gives each lane the habits that are measured for it in this scene, and says which.
void measure_if_asked(const Scene& scene, std::vector<ChosenLane>& chosen, const Arguments& arguments,
                      const StepperFactory& make_stepper);
/// The steppers to play `scene` with. Unless it is a case, they measure a solver at its first fault.
StepperFactory measuring_by_default(const Scene& scene, const std::vector<ChosenLane>& chosen,
                                    const Arguments& arguments, const StepperFactory& make_stepper);

}  // namespace tilescope::cli
