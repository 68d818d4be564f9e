#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <utility>

#include "base/text.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/widgets/widgets.hpp"
#include "render/icons.hpp"

namespace tilescope {
namespace {

struct FolderEntry {
  bool is_file = false;
  std::string sort_key;
  std::string name;

  bool operator<(const FolderEntry& other) const {
    return std::tie(is_file, sort_key) < std::tie(other.is_file, other.sort_key);
  }
};

struct FileBrowser {
  FileQuestion question;
  std::function<void(Editor&, const Path&)> then;
  Path folder{};
  std::string typed{};
  std::vector<FolderEntry> entries{};
  std::string problem{};
  Path confirmed{};  ///< The file that the user has been told is there already.
  bool focus = true;

  bool saving() const { return !question.extension.empty(); }

  void go_to(const Path& path) {
    folder = full_path(path);
    entries = {{false, "", ".."}};
    const FolderListing listing = list_folder(folder);
    for (const Path& entry : listing.entries) {
      const std::string name = entry.filename().string();
      if (!name.starts_with('.')) entries.push_back({!is_folder(entry), lowercase(name), name});
    }
    std::sort(entries.begin(), entries.end());
    problem = listing.problem.empty() ? "" : "This folder cannot be listed: " + listing.problem;
    focus = true;
  }

  /// Returns whether the browser is done.
  bool accept(Editor& editor) {
    Path path = typed == "~" || typed.starts_with("~/") ? Path(home_folder().string() + typed.substr(1))
                                                        : folder / trimmed(typed);
    focus = true;
    if (is_folder(path)) {
      go_to(path);
      typed = saving() ? question.start.filename().string() : "";
      return false;
    }
    if (saving() && !lowercase(path.filename().string()).ends_with(question.extension)) {
      if (path.extension() == Path(question.extension).extension()) path.replace_extension();
      path += question.extension;
    }
    if (!saving() && !file_exists(path)) {
      problem = "There is no such file.";
      return false;
    }
    if (saving() && file_exists(path) && confirmed != path) {
      confirmed = path;
      problem = fmt::format("{} exists. {} again to replace it.", path.filename().string(), question.button);
      return false;
    }
    return attempt(editor, [&] { then(editor, full_path(path)); });
  }

  /// Returns whether a file was double-clicked.
  bool draw_entries(const Editor& editor) {
    std::optional<FolderEntry> clicked;
    if (ImGui::BeginChild("entries",
                          {0, std::min(scaled(editor.look, 300), ImGui::GetMainViewport()->Size.y * 0.45F)},
                          ImGuiChildFlags_FrameStyle)) {
      ImGuiListClipper clipper;
      for (clipper.Begin(static_cast<int>(entries.size())); clipper.Step();) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
          const FolderEntry& entry = entries[static_cast<std::size_t>(row)];
          if (list_row(editor.look, row,
                       fmt::format("{}  {}", entry.is_file ? icon::file : icon::folder, entry.name),
                       entry.name == typed))
            clicked = entry;
        }
      }
    }
    ImGui::EndChild();
    const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    if (clicked && clicked->is_file) typed = clicked->name;
    if (clicked && !clicked->is_file && !twice) go_to(folder / clicked->name);
    return clicked && clicked->is_file && twice;
  }

  bool operator()(Editor& editor) {
    if (ImGui::Button("Home")) go_to(home_folder());
    ImGui::SameLine();
    one_line(editor.look, folder.string(), editor.look.theme->muted);
    const bool double_clicked = draw_entries(editor);
    const std::string id = captioned(editor.look, "File");
    if (std::exchange(focus, false) || ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::InputTextWithHint(id.c_str(), "a name, or a whole path", &typed,
                             ImGuiInputTextFlags_AutoSelectAll);
    if (!problem.empty()) wrapped(problem, editor.look.theme->disagree);
    const auto pressed =
        dialog_buttons(editor.look, {question.button, "Cancel"}, first_if(!trimmed(typed).empty()));
    return pressed != 1U && !((pressed == 0U || double_clicked) && accept(editor));
  }
};

}  // namespace

void choose_file(Editor& editor, FileQuestion question, std::function<void(Editor&, const Path&)> then) {
  FileBrowser browser{std::move(question), std::move(then)};
  const Path& start = browser.question.start;
  browser.go_to(browser.saving() ? start.parent_path() : start);
  if (browser.saving()) browser.typed = start.filename().string();
  editor.dialogs.push_front({browser.question.title, browser, 600});
}

}  // namespace tilescope
