#include "cli/import.hpp"

#include "base/error.hpp"
#include "cli/output.hpp"
#include "export/output.hpp"
#include "scene/file/scene_file.hpp"

namespace tilescope::cli {

int import_command(const ImportArguments& arguments, const LevelArguments& level) {
  const Scene scene = open_scene(level);
  protect_inputs(arguments.output, scene, level.file);
  require_replaceable(arguments.output, OutputKind::scene);
  const bool replaces = file_exists(arguments.output);
  save_scene(scene, arguments.output);
  if (replaces)
    tell(fmt::format("replaced {}; the editor's Reload keeps a scene's boxes and lanes instead",
                     arguments.output));
  return exit_done;
}

}  // namespace tilescope::cli
