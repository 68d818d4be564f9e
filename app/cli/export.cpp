#include "base/error.hpp"
#include "cli/common.hpp"
#include "export/markup.hpp"
#include "export/test_export.hpp"
#include "scene/scene_file.hpp"

namespace tilescope::cli {

int export_command(const Arguments& arguments) {
  const Scene scene = open_and_tell(arguments.file, import_choices(arguments)).scene;
  check_output(arguments, kind_of_form(arguments.form), scene, choose_lanes(scene, arguments.solvers));
  if (arguments.form == "tmx" || arguments.form == "csv") {
    write_file(arguments.output, at_place(arguments.file, [&] {
                 return (arguments.form == "tmx" ? map_as_tmx : map_as_csv)(*scene.map);
               }));
    return exit_done;
  }
  if (arguments.solvers.size() > 1) fail("--solver: a test holds the expectations of one solver");
  Lane lane = arguments.solvers.empty() ? lane_to_export(scene) : choose_lanes(scene, arguments.solvers)[0];
  if (arguments.tolerance) lane.tolerance = arguments.tolerance;
  const Path folder = Path(arguments.output).parent_path();
  write_file(arguments.output,
             at_place(arguments.file, [&] { return exported_test(scene, lane, arguments.form, folder); }));
  tell(
      fmt::format("The test expects what the case expects of {}; --solver picks another. Put your own solver "
                  "in solve_step.",
                  solver_label(lane)));
  return exit_done;
}

}  // namespace tilescope::cli
