#include <imgui_stdlib.h>

#include <utility>

#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"
#include "editor/state/delivery.hpp"
#include "editor/state/window_words.hpp"
#include "platform/page.hpp"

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

/// A button and its menu, on a system that has drives.
std::optional<Path> choose_drive() {
  const std::vector<Path> roots = drives();
  if (roots.empty()) return std::nullopt;
  std::optional<Path> chosen;
  popup("drives", button(fmt::format("{}  Drives", icon::drive)), [&] {
    for (const Path& root : roots) {
      if (ImGui::Selectable(root.string().c_str())) chosen = root;
    }
  });
  ImGui::SameLine();
  return chosen;
}

/// The way in which files get into a page.
void draw_pickers([[maybe_unused]] const Look& look) {
  if constexpr (is_browser) {
    wrapped(
        "Choose a file together with those that it needs, such as a level's tilesets and pictures, or choose "
        "their whole folder, or a zip of it. Dropping them on the page does the same. They never leave this "
        "computer.");
    if (toggle_button(look, fmt::format("{}  Choose files...", icon::upload), true))
      pick_files(Picking::files);
    const std::string of_folder = fmt::format("{}  Choose a folder...", icon::folder);
    beside_if_room(look, of_folder);
    if (button(of_folder)) pick_files(Picking::folder);
    heading(look, "What the page has");
  }
}

struct FileBrowser {
  FileQuestion question;
  std::function<void(Editor&, const Path&)> then;
  Path folder{};
  std::string typed{};
  std::vector<FolderEntry> entries{};
  std::string problem{};
  Path
      confirmed{};  ///< The file of which the user has been told that it is there, or that its folder is not.
  std::string filter{};
  bool shows_all = false;
  std::optional<std::string> new_folder{};  ///< Its name, while that is being typed.
  std::vector<std::size_t> listed{};        ///< The entries that pass the filter.
  bool focus = true;

  bool saving() const { return !question.extension.empty(); }

  std::vector<std::string> extensions() const {
    return saving() ? std::vector{question.extension} : question.listed;
  }

  void apply_filter() {
    const std::string wanted = lowercase(trimmed(filter));
    const std::vector<std::string> kinds = extensions();
    listed.clear();
    for (std::size_t index = 0; index < entries.size(); ++index) {
      const FolderEntry& entry = entries[index];
      const bool is_of_kind =
          !entry.is_file || shows_all || kinds.empty() || has_any_ending(entry.name, kinds);
      if (is_of_kind && contains(entry.sort_key, wanted)) listed.push_back(index);
    }
  }

  void go_to(const Path& path) {
    folder = full_path(path);
    if (is_browser && path_from(home_folder(), folder).starts_with("..")) folder = home_folder();
    entries.clear();
    filter.clear();
    const FolderListing listing = list_folder(folder);
    for (const Path& entry : listing.entries) {
      const std::string name = entry.filename().string();
      if (!name.starts_with('.')) entries.push_back({!is_folder(entry), lowercase(name), name});
    }
    std::sort(entries.begin(), entries.end());
    apply_filter();
    problem = listing.problem.empty() ? "" : "This folder cannot be listed: " + listing.problem;
    focus = true;
  }

  Path typed_path() const {
    const std::string_view name = trimmed(typed);
    if (name == "~" || name.starts_with("~/")) return home_folder().string() + std::string(name.substr(1));
    // Explorer's "Copy as path" adds quotes.
    const bool is_quoted = name.size() > 2 && name.starts_with('"') && name.ends_with('"');
    return folder / (is_quoted ? name.substr(1, name.size() - 2) : name);
  }

  /// Returns whether the browser is done.
  bool accept(Editor& editor) {
    Path path = typed_path();
    focus = true;
    if (question.wants_folder && is_folder(path))
      return attempt(editor, [&] { then(editor, full_path(path)); });
    if (question.wants_folder) {
      problem = "There is no such folder.";
      return false;
    }
    if (is_folder(path)) {
      go_to(path);
      typed = saving() ? question.start.filename().string() : "";
      return false;
    }
    if (saving() && !lowercase(path.filename().string()).ends_with(question.extension)) {
      if (path.extension() == Path(question.extension).extension()) path = path.without_extension();
      path = path.string() + question.extension;
    }
    const bool is_new = question.may_be_new && is_folder(path.parent_path());
    if (!saving() && !file_exists(path) && !is_new) {
      problem = "There is no such file.";
      return false;
    }
    const bool lacks_folder = !is_folder(path.parent_path());
    if (saving() && (file_exists(path) || lacks_folder) && confirmed != path) {
      confirmed = path;
      problem = lacks_folder ? fmt::format("There is no folder {}. {} again to make it.",
                                           path.parent_path().string(), question.button)
                             : fmt::format("{} exists{}. {} again to replace it.", path.filename().string(),
                                           is_browser ? " in this page" : "", question.button);
      return false;
    }
    return attempt(editor, [&] {
      if (saving() && lacks_folder) make_folder(path.parent_path());
      // Some exports write much later, when the browser and its choices would be gone.
      if (saving()) require_writable(path);
      then(editor, full_path(path));
    });
  }

  /// A button for each folder of the path, as far up as there is room.
  void draw_path(const Look& look) {
    std::optional<Path> clicked;
    if (button(icon::home, "Your home folder")) clicked = home_folder();
    ImGui::SameLine();
    if (button(icon::up, "The folder above")) clicked = folder.parent_path();
    ImGui::SameLine();
    if (const std::optional<Path> drive = choose_drive()) clicked = drive;
    const Pen pen(look, {vec(ImGui::GetCursorScreenPos()),
                         {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()}});
    const auto name_of_part = [&](const Path& part) {
      return pen.shortened(part.has_filename() ? part.filename().string() : part.string(), plain_type,
                           pen.scaled(180));
    };
    const auto width_of = [&](const Path& part) {
      return pen.measure(name_of_part(part), plain_type).x + pen.scaled(14);
    };
    std::vector<Path> parts{folder};
    for (double room = pen.area().size.x - width_of(folder); parts.front().has_relative_path();) {
      const Path above = parts.front().parent_path();
      room -= width_of(above) + pen.scaled(2);
      if (room < 0) break;
      parts.insert(parts.begin(), above);
    }
    for (std::size_t id = 0; const Path& part : parts) {
      const ScopedId scope(id++);
      if (ImGui::Button("##part", im({width_of(part), 0}))) clicked = part;
      pen.text(vec(ImGui::GetItemRectMin()) + vec(ImGui::GetStyle().FramePadding), name_of_part(part),
               plain_type, part == folder ? look.theme->text : look.theme->muted);
      tooltip(with_short_paths(part.string()));
      ImGui::SameLine(0, scaled(look, 2));
    }
    ImGui::NewLine();
    if (clicked) go_to(*clicked);
  }

  void draw_filter(const Look& look) {
    ImGui::SetNextItemWidth(scaled(look, 190));
    bool changed =
        ImGui::InputTextWithHint("##filter", fmt::format("{}  Filter", icon::search).c_str(), &filter);
    if (!extensions().empty()) {
      ImGui::SameLine();
      changed |=
          checkbox("All files", shows_all, fmt::format("Otherwise only: {}", joined(extensions(), " ")));
    }
    if (changed) apply_filter();
    if (!saving()) return;
    beside_if_room(look, "    New folder");
    if (button(fmt::format("{}  New folder###new folder", icon::folder))) {
      new_folder = "";
      focus = true;
    }
  }

  /// It takes the place of the file's name and the dialog's buttons.
  void ask_for_folder(Editor& editor, std::string& name) {
    const std::string id = captioned(editor.look, "Folder");
    if (std::exchange(focus, false)) ImGui::SetKeyboardFocusHere();
    ImGui::InputTextWithHint(id.c_str(), "the new folder's name", &name);
    const auto pressed = dialog_buttons(editor.look, {"Make it", "Back"}, first_if(!trimmed(name).empty()));
    if (!pressed) return;
    const Path path = folder / trimmed(name);
    if (pressed == 0U && attempt(editor, [&] { make_folder(path); })) go_to(path);
    new_folder.reset();
    focus = true;
  }

  /// Returns whether a file was double-clicked.
  bool draw_entries(const Editor& editor) {
    std::optional<FolderEntry> clicked;
    const float height =
        std::min(scaled(editor.look, is_browser ? 200 : 300), ImGui::GetMainViewport()->Size.y * 0.45F);
    if (ImGui::BeginChild("entries", {0, height}, ImGuiChildFlags_FrameStyle)) {
      draw_rows(listed.size(), [&](std::size_t row) {
        const FolderEntry& entry = entries[listed[row]];
        const std::string label =
            fmt::format("{}  {}", entry.is_file ? icon::file : icon::folder, entry.name);
        if (list_row(editor.look, row, label, entry.name == typed)) clicked = entry;
      });
      if (const std::size_t hidden = entries.size() - listed.size(); hidden > 0 || entries.empty())
        text(hidden > 0 ? fmt::format(" {} more not listed", with_commas(hidden)) : " This folder is empty.",
             editor.look.theme->muted);
    }
    ImGui::EndChild();
    const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    if (clicked && clicked->is_file && !question.wants_folder) typed = clicked->name;
    if (clicked && !clicked->is_file && !twice) go_to(folder / clicked->name);
    return clicked && clicked->is_file && twice;
  }

  /// Returns whether the page has just been given files, and one of those is being opened.
  bool take_arrived(Editor& editor) const {
    const std::vector<Path> files = std::exchange(editor.arrived, {});
    return !files.empty() &&
           attempt(editor, [&] { open_one_of(editor, main_files_among(files, question.listed), then); });
  }

  bool operator()(Editor& editor) {
    if (!saving() && take_arrived(editor)) return false;
    if (!saving()) draw_pickers(editor.look);
    // A download needs only a name.
    const bool shows_files = !is_browser || !saving();
    if (shows_files) {
      draw_path(editor.look);
      draw_filter(editor.look);
    }
    const bool double_clicked = shows_files && draw_entries(editor);
    if (new_folder) {
      ask_for_folder(editor, *new_folder);
      return true;
    }
    const std::string id = captioned(editor.look, question.wants_folder ? "Folder" : "File");
    if (std::exchange(focus, false) || ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::InputTextWithHint(id.c_str(),
                             question.wants_folder ? "the one above, or a whole path"
                             : is_browser          ? "a name"
                                                   : "a name, or a whole path",
                             &typed, ImGuiInputTextFlags_AutoSelectAll);
    if (!problem.empty()) warning_text(editor.look, problem);
    const auto pressed = dialog_buttons(editor.look, {question.button, "Cancel"},
                                        first_if(question.wants_folder || !trimmed(typed).empty()));
    return pressed != 1U && !((pressed == 0U || double_clicked) && accept(editor));
  }
};

}  // namespace

void choose_file(Editor& editor, FileQuestion question, std::function<void(Editor&, const Path&)> then) {
  FileBrowser browser{std::move(question), std::move(then)};
  const Path& start = browser.question.start;
  browser.go_to(browser.saving() ? start.parent_path() : folder_of(editor.open()));
  browser.typed = start.filename().string();
  if (is_browser && browser.saving() && !browser.question.stays_in_page) browser.question.button = "Download";
  editor.dialogs.push_front({browser.question.title, browser, 600,
                             browser.saving() ? Dialog::Kind::other : Dialog::Kind::open_file});
}

}  // namespace tilescope
