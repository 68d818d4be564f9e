// The command palette: type a few letters of any command, overlay, example or recent file.
#include <imgui_stdlib.h>

#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"

namespace tilescope {
namespace {

/// Those that can be run now.
std::vector<Action> commands_of(const Editor& editor) {
  std::vector<Action> commands;
  for (const Action* action : editor.actions.all()) {
    if (action->id != ActionId::palette && editor.actions.is_enabled(*action)) commands.push_back(*action);
  }
  const auto add = [&](std::string name, std::string_view help, EditorCallback run) {
    commands.push_back({.name = std::move(name), .run = std::move(run), .help = std::string(help)});
  };
  for (std::size_t index = 0; index < overlay_infos.size(); ++index) {
    const OverlayInfo& info = overlay_infos[index];
    add(fmt::format("{} the overlay: {}", editor.settings.overlays[index] ? "Hide" : "Show", info.title),
        info.help, [index](Editor& on) { on.settings.overlays.flip(index); });
  }
  for (const Scene& scene : example_scenes())
    add("Example: " + scene.name, scene.note, [scene](Editor& on) { open_example(on, scene); });
  for (const std::string& path : editor.settings.recent)
    add("Open recent: " + Path(path).filename().string(), path,
        [path](Editor& on) { open_after_asking(on, path); });
  return commands;
}

/// Lower is better: the name begins so, it has every word, or its help has the rest. Absent for no match.
std::optional<int> rank_of(const Action& command, const std::string& typed) {
  const std::string name = lowercase(command.name);
  const std::vector<std::string_view> words = words_of(typed);
  const auto has_words = [&](const std::string& text) {
    return std::ranges::all_of(words, [&](std::string_view word) { return contains(text, word); });
  };
  if (name.starts_with(typed)) return 0;
  if (has_words(name)) return 1;
  return has_words(name + " " + lowercase(command.help)) ? std::optional(2) : std::nullopt;
}

struct Palette {
  std::vector<Action> commands;
  std::string typed{};
  std::vector<std::size_t> matches{};
  std::size_t chosen = 0;

  void search() {
    const std::string wanted = lowercase(trimmed(typed));
    std::multimap<int, std::size_t> ranked;
    for (std::size_t index = 0; index < commands.size(); ++index) {
      if (const std::optional<int> rank = rank_of(commands[index], wanted)) ranked.emplace(*rank, index);
    }
    matches.clear();
    for (const auto& [rank, index] : ranked) matches.push_back(index);
    chosen = 0;
  }

  /// Returns whether a row was clicked.
  bool draw_matches(const Look& look, bool follows) {
    bool clicked = false;
    const float height = std::min(scaled(look, 270), ImGui::GetMainViewport()->Size.y * 0.5F);
    child("matches", {0, height}, [&] {
      for (std::size_t row = 0; row < matches.size(); ++row) {
        const Action& command = commands[matches[row]];
        const bool pressed = list_row(look, row, command.name, row == chosen, shortcut_text(command));
        if (follows && row == chosen) ImGui::SetScrollHereY();
        if (pressed) chosen = row;
        clicked |= pressed;
      }
      if (matches.empty()) text("No command has those words.", look.theme->muted);
    });
    return clicked;
  }

  bool operator()(Editor& editor) {
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool changed = ImGui::InputTextWithHint("##command", "Type what you want to do", &typed);
    if (changed) search();
    const std::size_t before = chosen;
    if (ImGui::IsKeyPressed(ImGuiKey_DownArrow) && chosen + 1 < matches.size()) ++chosen;
    if (ImGui::IsKeyPressed(ImGuiKey_UpArrow) && chosen > 0) --chosen;
    const bool clicked = draw_matches(editor.look, changed || chosen != before);
    ImGui::Separator();
    one_line(editor.look, matches.empty() ? "" : commands[matches[chosen]].help, editor.look.theme->muted);
    const auto pressed = dialog_buttons(editor.look, {"Run", "Cancel"}, first_if(!matches.empty()));
    if (!clicked && pressed != 0U) return !pressed;
    // After this frame, when the dialog is gone and a command may close the scene.
    editor.after_typing.emplace_back(
        [command = commands[matches[chosen]]](Editor& on) { on.actions.perform(command); });
    return false;
  }
};

}  // namespace

void open_palette(Editor& editor) {
  Palette palette{commands_of(editor)};
  palette.search();
  editor.dialogs.push_front({"Find a command", std::move(palette), 560});
}

}  // namespace tilescope
