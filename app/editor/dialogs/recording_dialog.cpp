// Opening a game's log as a lane.
#include <fmt/format.h>

#include "base/text.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"
#include "editor/state/leading.hpp"
#include "editor/widgets/widgets.hpp"

namespace tilescope {

void add_recording(Editor& editor, const Path& path, const GameSpace& space) {
  std::vector<std::string> warnings;
  const bool takes_lead = !leading_lane(editor.open().scene());
  RecordedScene recorded = with_recording(editor.open().scene(), path, space,
                                          [&](const std::string& warning) { warnings.push_back(warning); });
  Scene& scene = recorded.scene;
  if (takes_lead) lead_with_own_lane(scene, editor.open().is_unsaved_example());
  editor.open().document.end_gesture();
  editor.open().document.edit("Open a recording", [&](Scene& changed) { changed = scene; });
  editor.open().select_box(0);
  const auto log = std::find_if(scene.lanes.begin(), scene.lanes.end(),
                                [](const Lane& lane) { return lane.is<Recording>(); });
  editor.open().select_lane(static_cast<std::size_t>(log - scene.lanes.begin()));
  editor.open().seek(1);
  editor.open().view.framing = Framing::level;
  editor.open().say(fmt::format("Opened {}. N goes to the next fault, and Q to the worst.",
                                counted(box_frame_count(scene), "logged move")));

  if (!recorded.advice.words.empty()) warnings.push_back(recorded.advice.words);
  if (warnings.empty()) return;
  std::vector<std::pair<std::string, EditorCallback>> answers{{"OK", {}}};
  if (const std::optional<GameSpace> fitting = recorded.advice.fitting) {
    answers = {
        {"Use these coordinates", [path, better = *fitting](Editor& on) { add_recording(on, path, better); }},
        {"Keep mine", {}}};
  }
  ask(editor, "About this recording", joined(warnings, "\n\n"), std::move(answers));
}

void open_recording_dialog(Editor& editor, const Path& path) {
  editor.dialogs.push_front(
      {"Open a recording", [path, space = GameSpace()](Editor& on) mutable {
         wrapped(fmt::format(
             "The boxes in {} take the place of this scene's, on this map. Say how your game counts:",
             path.filename().string()));
         enum_field(on.look, "Position", anchor_infos, space.anchor);
         number_field(on.look, "Scale", space.scale);
         tooltip("Pixels per unit of your game.");
         if (Vec2 origin = origin_of(space, *on.open().scene().map); pair_field(on.look, "Origin", origin))
           space.origin = origin;
         tooltip("Where your game's (0, 0) is in this map.");
         ImGui::Checkbox("y grows upward", &space.y_up);
         const auto pressed = dialog_buttons(on.look, {"Open", "Cancel"}, first_if(space.scale > 0));
         return pressed != 1U && !(pressed == 0U && attempt(on, [&] { add_recording(on, path, space); }));
       }});
}

void choose_recording(Editor& editor) {
  choose_file(editor,
              {.title = "Choose a game's log",
               .button = "Open",
               .start = suggested_path(editor.open(), "").parent_path(),
               .listed = {".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".log", ".txt"}},
              open_recording_dialog);
}

}  // namespace tilescope
