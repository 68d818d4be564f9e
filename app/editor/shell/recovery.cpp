// Getting back work that was not saved when the editor last stopped.
#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"

namespace tilescope {
namespace {

void recover_scene(Editor& editor, Scene scene, const Provenance& origin, const Orphan& orphan) {
  show_scene(editor, std::move(scene), origin.path);
  OpenScene& open = editor.open();
  // The file may have changed since, and saving must then ask.
  open.files.changed_on_disk = file_exists(origin.path) && open.files.stamp != origin.stamp;
  open.files.stamp = origin.stamp;
  open.document.mark_unsaved();
  open.autosave.take_over(orphan);
}

void offer_recovery(Editor& editor, const Orphan& orphan, bool is_resumed) {
  auto [scene, origin] = read_orphan(orphan);
  if (is_resumed) {
    recover_scene(editor, std::move(scene), origin, orphan);
    return editor.open().say("Your unsaved work is back.");
  }
  const std::string name = !origin.path.empty() ? origin.path.string()
                           : scene.name.empty() ? "an untitled scene"
                                                : excerpt(scene.name);
  const EditorCallback recover = [orphan, found = std::move(scene), file = origin](Editor& asked) {
    after_asking(asked, [=](Editor& on) { recover_scene(on, found, file, orphan); });
  };
  ask(editor, "Recover unsaved work?",
      fmt::format("Tilescope stopped before your changes to {} were saved.", name),
      {{"Recover", recover},
       {"Discard", [orphan](Editor&) { remove_copy(orphan.copy); }},
       {"Ask me next time", {}}});
}

}  // namespace

void offer_unsaved_work(Editor& editor, const Path& resumed) {
  // Each question goes in front of the last, so the newest is offered first.
  for (const Orphan& orphan : editor.open().autosave.orphans()) {
    if (!attempt(editor, [&] { offer_recovery(editor, orphan, orphan.copy == resumed); }))
      rename_quietly(orphan.copy, orphan.copy.string() + ".broken");
  }
}

}  // namespace tilescope
