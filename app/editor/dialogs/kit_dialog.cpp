// Putting a kit in the user's game, and then following its log.
#include "editor/dialogs/dialogs.hpp"
#include "editor/state/delivery.hpp"
#include "export/kits.hpp"
#include "platform/traits.hpp"

namespace tilescope {
namespace {

void draw_instructions(const Look& look, Kit kit) {
  const std::string words = instructions_of(kit);
  code_box(look, words, 290);
  if (button("Copy this")) ImGui::SetClipboardText(words.c_str());
}

struct KitDialog {
  Kit kit = Kit::godot4;
  /// The dialog waits behind the file browser, and then says what comes next.
  std::shared_ptr<Path> written = std::make_shared<Path>();

  bool draw_choice(Editor& editor) {
    wrapped(
        "A kit is one file for your project. It logs the map and each move, in your game's own coordinates.");
    enum_field(editor.look, "Engine", kit_infos, kit);
    draw_instructions(editor.look, kit);
    const auto pressed =
        dialog_buttons(editor.look, {is_browser ? "Download" : "Choose my game's folder...", "Cancel"});
    if (pressed != 0U) return !pressed;
    if (is_browser) {
      attempt(editor, [&] { deliver(editor.open(), *written = write_kit(kit, home_folder()), "Wrote"); });
      return true;
    }
    choose_file(editor,
                {.title = "Choose your game's folder", .button = "Put the kit here", .wants_folder = true},
                [chosen = kit, result = written](Editor&, const Path& folder) {
                  *result = write_kit(chosen, folder);
                });
    return true;
  }

  bool draw_next_steps(Editor& editor) const {
    if (is_browser) {
      wrapped(
          fmt::format("Put {} in your project, add these lines, and play. Then drop its {} on this page. "
                      "Only the desktop program can follow a log while you play.",
                      written->filename().string(), kit_log_name));
      draw_instructions(editor.look, kit);
      return !dialog_buttons(editor.look, {"Close"});
    }
    wrapped(fmt::format("Wrote {}. Add these lines, and start your game.", written->string()));
    draw_instructions(editor.look, kit);
    const auto pressed = dialog_buttons(editor.look, {"Follow its log", "Close"});
    if (pressed == 0U)
      attempt(editor,
              [&] { open_log(editor, written->parent_path() / kit_log_name, LogContents::with_map); });
    return !pressed;
  }

  bool operator()(Editor& editor) { return written->empty() ? draw_choice(editor) : draw_next_steps(editor); }
};

}  // namespace

void open_kit_dialog(Editor& editor) {
  editor.dialogs.push_front({"Add a kit to my game", KitDialog(), 860});
}

}  // namespace tilescope
