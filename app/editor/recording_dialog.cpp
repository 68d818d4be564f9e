// Opening a game's log as a lane.
#include <fmt/format.h>

#include "editor/dialogs.hpp"
#include "editor/documents.hpp"
#include "editor/widgets.hpp"

namespace tilescope {

void add_recording(Editor& editor, const Path& path, const GameSpace& space) {
  std::vector<std::string> warnings;
  const Scene scene = with_recording(editor.scene(), path, space,
                                     [&](const std::string& warning) { warnings.push_back(warning); });
  editor.document.end_gesture();
  editor.document.edit("Open a recording", [&](Scene& open) { open = scene; });
  editor.view.box = editor.view.lane = 0;
  seek(editor, 1);
  say(editor,
      fmt::format("Opened {}. N goes to the next fault.", counted(box_frame_count(scene), "logged move")));
  if (!warnings.empty()) ask(editor, "About this recording", joined(warnings, "\n\n"), {{"OK", {}}});
}

void open_recording_dialog(Editor& editor, const Path& path) {
  editor.dialogs.push_front(
      {"Open a recording", [path, space = GameSpace()](Editor& on) mutable {
         wrapped(fmt::format(
             "The boxes in {} take the place of this scene's, on this map. Say how your game counts:",
             path.filename().string()));
         auto anchor = static_cast<std::size_t>(space.anchor);
         choice_field(on, "Position",
                      {"The box's top-left corner", "The box's center", "The middle of its feet"}, anchor);
         space.anchor = static_cast<BoxAnchor>(anchor);
         number_field(on, "Scale", space.scale);
         tooltip("Pixels per unit of your game.");
         if (Vec2 origin = origin_of(space, *on.scene().map); pair_field(on, "Origin", origin))
           space.origin = origin;
         tooltip("Where your game's (0, 0) is in this map.");
         ImGui::Checkbox("y grows upward", &space.y_up);
         const auto pressed = dialog_buttons(on, {"Open", "Cancel"}, first_if(space.scale > 0));
         return pressed != 1U && !(pressed == 0U && attempt(on, [&] { add_recording(on, path, space); }));
       }});
}

void choose_recording(Editor& editor) {
  choose_file(editor, {"Choose a game's log", "Open", suggested_path(editor, "").parent_path()},
              open_recording_dialog);
}

}  // namespace tilescope
