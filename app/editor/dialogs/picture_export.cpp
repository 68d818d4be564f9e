// Exporting a picture or the map.
#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"
#include "editor/state/delivery.hpp"
#include "scene/edits.hpp"

namespace tilescope {
namespace {

PictureOptions picture_on_show(const Editor& editor, OutputKind form) {
  const View& view = editor.open().view;
  const Settings& settings = editor.settings;
  PictureOptions options{.animated = form == OutputKind::gif,
                         .box = editor.open().box_index(),
                         .overlays = settings.overlays,
                         .light = settings.light,
                         .overlaid = settings.overlaid && !view.is_maximized,
                         .fault_map = view.faults == FaultView::by_verdict,
                         .all_labels = settings.all_labels};
  const auto first = static_cast<Index>(view.timeline_first);
  const auto frame = static_cast<Index>(editor.open().frame_number());
  if (!options.animated) {
    options.frames = {frame, frame};
    if (view.framing != Framing::level && !view.canvases.empty()) options.view = view.canvases[0].visible();
  } else if (view.timeline_span > 0) {
    options.frames = {first + 1, first + static_cast<Index>(view.timeline_span)};
  }
  return options;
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

}  // namespace

void export_picture(Editor& editor, OutputKind form) {
  const std::string extension = form == OutputKind::gif ? ".gif" : ".png";
  const auto write = [form](Editor& on, const Path& path) {
    check_output(on, path, form);
    const Scene scene = without_unapproved_lanes(on.open(), scene_on_show(on.open()));
    const PictureWork draw = picture_work(on.open(), scene, picture_on_show(on, form), path);
    start_export(on, "Drawing " + path.filename().string(), [draw, path](const TimeSlice& slice) {
      return draw(slice) ? std::optional(delivered(path, "Exported")) : std::nullopt;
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
        const Scene& scene = on.open().scene();
        write_output(path, info.kind, info.write(*scene.map, scene.solids));
        deliver(on.open(), path, "Exported");
      });
}

}  // namespace tilescope
