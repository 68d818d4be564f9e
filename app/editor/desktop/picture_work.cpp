// `render` draws the picture in a process of its own, since OpenGL belongs to the window's thread.
#include "base/error.hpp"
#include "editor/state/delivery.hpp"
#include "platform/child.hpp"
#include "platform/draft.hpp"
#include "scene/file/scene_file.hpp"

namespace tilescope {
namespace {

std::vector<std::string> render_arguments(const Scene& scene, const PictureOptions& options,
                                          const Path& file) {
  std::vector<std::string> arguments{"--trust",
                                     "-o",
                                     file.string(),
                                     "--theme",
                                     options.light ? "light" : "dark",
                                     "--overlays",
                                     overlay_keys(options.overlays)};
  if (!scene.boxes.empty()) arguments.push_back("--box=" + scene.boxes[options.box].name);
  if (options.overlaid) arguments.emplace_back("--overlay-lanes");
  if (options.all_labels) arguments.emplace_back("--all-labels");
  if (options.fault_map) arguments.emplace_back("--fault-map");
  if (options.frames)
    arguments.push_back(fmt::format("--frames={}-{}", options.frames->first, options.frames->last));
  if (const std::optional<Box>& shown = options.view)
    arguments.push_back(
        fmt::format("--view={},{},{},{}", shown->at.x, shown->at.y, shown->size.x, shown->size.y));
  return arguments;
}

struct RenderRun {
  std::optional<Draft> scene_file;
  std::optional<ProgramRun> render;
};

}  // namespace

PictureWork picture_work(const OpenScene& open, const Scene& scene, const PictureOptions& options,
                         const Path& file) {
  return [scene, options, file, program = open.services.program,
          run = std::make_shared<RenderRun>()](const TimeSlice& slice) {
    if (!run->render) {
      run->scene_file.emplace(temporary_folder(), Draft::Readers::only_the_user);
      run->scene_file->write(scene_text(scene, temporary_folder()));
      std::vector<std::string> arguments = render_arguments(scene, options, file);
      arguments.insert(arguments.begin(), {program.string(), "render", run->scene_file->path().string()});
      run->render.emplace(Launch{arguments});
    }
    const std::optional<Outcome> outcome = run->render->wait(slice);
    if (outcome && outcome->status != 0) fail("{}", outcome->errors);
    return outcome.has_value();
  };
}

}  // namespace tilescope
