// What several commands do alike.
#pragma once

#include "cli/commands.hpp"
#include "export/output.hpp"
#include "import/import.hpp"
#include "scene/player.hpp"

namespace tilescope::cli {

void print_line(std::string_view text);
/// To standard error.
void tell(std::string_view text);
/// Red or green on a terminal.
std::string coloured(std::string_view text, bool good);

/// "12x24" or "12,24". `option` is for the message.
Vec2 parse_pair(std::string_view text, std::string_view option);
ImportChoices import_choices(const Arguments& arguments);
GameSpace game_space(const Arguments& arguments);
/// Tells what was chosen in opening a level.
OpenedLevel told(OpenedLevel opened);
OpenedLevel open_and_tell(const Path& path, const ImportChoices& choices);

/// Throws an Error unless -o may be written, for a command that has opened `scene` and plays `lanes`.
void check_output(const Arguments& arguments, OutputKind kind, const Scene& scene,
                  const std::vector<Lane>& lanes = {});

/// The lanes that --solver, --tolerance and --timeout ask for.
std::vector<Lane> lanes_for(const Scene& scene, const Arguments& arguments, const Path& path);
/// What users' solvers print goes to standard error, up to a limit.
StepperFactory steppers_for(const Arguments& arguments);
/// Throws an Error before anything runs if a lane needs consent, or its file is missing.
void require_runnable(const Scene& scene, const std::vector<Lane>& lanes, const StepperFactory& make_stepper);

std::string solver_label(const Lane& lane);
JsonObject frame_json(std::string_view solver, std::string_view box, std::int64_t number, const Frame& frame);
std::string frame_line(std::string_view solver, std::string_view box, std::int64_t number,
                       const Frame& frame);

}  // namespace tilescope::cli
