// `tilescope import` converts a level to a scene.
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "scene/file/scene_file.hpp"

namespace tilescope::cli {

int import_command(const Arguments& arguments) {
  const Scene scene = open_scene(arguments);
  protect_inputs(arguments.output, scene, arguments.file);
  const Path output = arguments.output;
  const bool replaces = file_exists(output);
  write_output(output, OutputKind::imported_scene, scene_text(scene, output.parent_path()),
               arguments.if_changed);
  if (replaces)
    tell(fmt::format("replaced {}; the editor's Reload keeps a scene's boxes and lanes instead",
                     arguments.output));
  return exit_done;
}

}  // namespace tilescope::cli
