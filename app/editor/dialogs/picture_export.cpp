// Exporting a picture or the map.
#include "base/enum_table.hpp"
#include "base/error.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"
#include "platform/child.hpp"
#include "platform/draft.hpp"
#include "scene/edits.hpp"
#include "scene/file/scene_file.hpp"

namespace tilescope {
namespace {

std::vector<std::string> render_arguments(const Editor& editor, const Path& path, PictureForm form) {
  const View& view = editor.open().view;
  const Settings& settings = editor.settings;
  std::vector<std::string> arguments{"--trust",
                                     "-o",
                                     path.string(),
                                     "--theme",
                                     settings.light ? "light" : "dark",
                                     "--overlays",
                                     overlay_keys(settings.overlays)};
  if (editor.open().selected_box() != nullptr)
    arguments.push_back("--box=" + editor.open().selected_box()->name);
  if (settings.overlaid && !view.is_maximized) arguments.emplace_back("--overlay-lanes");
  if (settings.all_labels) arguments.emplace_back("--all-labels");
  if (view.faults == FaultView::by_verdict) arguments.emplace_back("--fault-map");
  if (form == PictureForm::gif) {
    const auto first = static_cast<std::size_t>(view.timeline_first);
    if (view.timeline_span > 0)
      arguments.push_back(
          fmt::format("--frames={}-{}", first + 1, first + static_cast<std::size_t>(view.timeline_span)));
    return arguments;
  }
  arguments.push_back(fmt::format("--frame={}", editor.open().frame_number()));
  if (view.framing != Framing::level && !view.canvases.empty()) {
    const Box shown = view.canvases[0].visible();
    arguments.push_back(
        fmt::format("--view={},{},{},{}", shown.at.x, shown.at.y, shown.size.x, shown.size.y));
  }
  return arguments;
}

/// With a lane maximised, that one alone, and any that it starts from.
Scene scene_on_show(const OpenScene& open) {
  Scene scene = open.scene();
  for (const Lane& lane : open.scene().lanes) {
    if (open.view.is_maximized && &lane != open.selected_lane() && lane.id != scene.follow)
      remove_lane(scene, lane.id);
  }
  return scene;
}

/// `render` draws it in a process of its own, so a long GIF never holds up the window.
struct PictureExport {
  Scene scene;
  Path program;
  std::vector<std::string> arguments;
  std::optional<Draft> scene_file;
  std::optional<ProgramRun> render;

  /// Returns whether it is done.
  bool run(const TimeSlice& slice) {
    if (!render) {
      scene_file.emplace(temporary_folder(), Draft::Readers::only_the_user);
      scene_file->write(scene_text(scene, temporary_folder()));
      arguments.insert(arguments.begin(), {program.string(), "render", scene_file->path().string()});
      render.emplace(Launch{arguments});
    }
    const std::optional<Outcome> outcome = render->wait(slice);
    if (outcome && outcome->status != 0) fail("{}", outcome->errors);
    return outcome.has_value();
  }
};

}  // namespace

void export_picture(Editor& editor, PictureForm form) {
  const std::string extension = form == PictureForm::gif ? ".gif" : ".png";
  const auto write = [form](Editor& on, const Path& path) {
    check_output(on, path, form == PictureForm::gif ? OutputKind::gif : OutputKind::png);
    const auto drawing = std::make_shared<PictureExport>();
    drawing->scene = without_unapproved_lanes(on.open(), scene_on_show(on.open()));
    drawing->arguments = render_arguments(on, path, form);
    drawing->program = on.services.program;
    start_export(on, "Drawing " + path.filename().string(), [drawing, path](const TimeSlice& slice) {
      return drawing->run(slice) ? std::optional("Exported " + path.string()) : std::nullopt;
    });
  };
  choose_file(editor, {"Export a picture", "Export", suggested_path(editor.open(), extension), extension},
              write);
}

void export_map(Editor& editor, MapForm form) {
  const MapFormInfo& info = row_of(map_form_infos, form);
  const std::string extension(info.extension);
  choose_file(
      editor,
      {"Export the map", "Export", suggested_path(editor.open(), "-collision" + extension), extension},
      [info](Editor& on, const Path& path) {
        check_output(on, path, info.kind);
        write_file(path, info.write(*on.open().scene().map));
        on.open().say("Exported " + path.string());
      });
}

}  // namespace tilescope
