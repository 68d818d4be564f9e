#include "base/error.hpp"
#include "cli/common.hpp"
#include "scene/scene_file.hpp"

namespace tilescope::cli {

int import_command(const Arguments& arguments) {
  save_scene(open_and_tell(arguments.file, import_choices(arguments)).scene, arguments.output);
  return exit_done;
}

}  // namespace tilescope::cli
