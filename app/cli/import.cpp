#include "base/error.hpp"
#include "cli/common.hpp"
#include "scene/scene_file.hpp"

namespace tilescope::cli {

int import_command(const Arguments& arguments) {
  const Scene scene = open_and_tell(arguments.file, import_choices(arguments)).scene;
  check_output(arguments, OutputKind::scene, scene);
  const bool replaces = file_exists(arguments.output);
  save_scene(scene, arguments.output);
  if (replaces)
    tell(fmt::format("replaced {}; the editor's Reload keeps a scene's boxes and lanes instead",
                     arguments.output));
  return exit_done;
}

}  // namespace tilescope::cli
