#include "cli/export.hpp"

#include "base/enum_table.hpp"
#include "base/error.hpp"
#include "cli/output.hpp"
#include "export/test_export.hpp"

namespace tilescope::cli {

int export_command(const ExportArguments& arguments, const LevelArguments& level,
                   const SolverArguments& solvers) {
  if (solvers.habits.measure)
    fail(
        "--habits auto: export runs no solver, so name the habits; `tilescope run --habits auto` prints "
        "them");
  const Scene scene = open_scene(level);
  const std::vector<ChosenLane> chosen = choose_lanes(scene, solvers);
  protect_inputs(arguments.output, scene, level.file, lanes_of(chosen));
  if (const std::optional<MapForm> form = value_with_key(map_form_infos, arguments.form)) {
    const MapFormInfo& info = row_of(map_form_infos, *form);
    require_replaceable(arguments.output, info.kind);
    write_file(arguments.output, at_place(level.file, [&] { return info.write(*scene.map, scene.solids); }));
    if (const std::string caveat = info.caveat(*scene.map, scene.solids); !caveat.empty())
      tell("warning: " + caveat);
    return exit_done;
  }

  const TestForm form = value_with_key(test_form_infos, arguments.form).value();
  require_replaceable(arguments.output, row_of(test_form_infos, form).kind);
  if (solvers.specs.size() > 1) fail("--solver: a test holds the expectations of one solver");
  ChosenLane tested = solvers.specs.empty() ? ChosenLane{lane_to_export(scene)} : chosen.front();
  if (solvers.tolerance) tested.lane.options.tolerance = solvers.tolerance;
  const Path folder = Path(arguments.output).parent_path();
  write_file(arguments.output,
             at_place(level.file, [&] { return exported_test(scene, tested.lane, form, folder); }));
  tell(
      fmt::format("The test expects what the case expects of {}; --solver picks another. Put your own solver "
                  "in solve_step.",
                  tested.label()));
  if (const std::string caveat = test_caveat(scene, tested.lane, form); !caveat.empty())
    tell("warning: " + caveat);
  return exit_done;
}

}  // namespace tilescope::cli
