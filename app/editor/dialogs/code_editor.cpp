// Opening a line in the program that the user writes code in. The system's own choice for such a file is
// never asked for, since that may be to run it.
#include <SDL.h>

#include "base/error.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "platform/child.hpp"

namespace tilescope {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 6> usual_editors{
    {{"VS Code", "vscode://file/{file}:{line}"},
     {"Sublime Text", "subl {file}:{line}"},
     {"Zed", "zed {file}:{line}"},
     {"Notepad++", "\"C:/Program Files/Notepad++/notepad++.exe\" -n{line} {file}"},
     {"Kate", "kate -l {line} {file}"},
     {"gVim", "gvim +{line} {file}"}}};

/// Double quotes keep a word's spaces.
std::vector<std::string> command_words(std::string_view command) {
  std::vector<std::string> words;
  for (bool is_quoted = false; const std::string_view part : split(command, '"')) {
    for (const std::string_view word : is_quoted ? std::vector{part} : words_of(part))
      words.emplace_back(word);
    is_quoted = !is_quoted;
  }
  return words;
}

std::string filled_in(std::string word, const std::string& file, int line) {
  if (const std::size_t at = word.find("{line}"); at != std::string::npos)
    word.replace(at, 6, std::to_string(line));
  if (const std::size_t at = word.find("{file}"); at != std::string::npos) word.replace(at, 6, file);
  return word;
}

std::string as_in_address(std::string_view path) {
  std::string escaped;
  for (const char c : path.substr(path.starts_with('/') ? 1 : 0)) {
    const auto byte = static_cast<unsigned char>(c);
    escaped += std::isalnum(byte) != 0 || contains("/:._-", {&c, 1}) ? std::string(1, c)
                                                                     : fmt::format("%{:02X}", byte);
  }
  return escaped;
}

[[maybe_unused]] void start_code_editor(const std::string& command, const Path& file, int line) {
  const std::string path = full_path(file).string();
  std::vector<std::string> words = command_words(command);
  if (words.empty() || contains(words.front(), "{file}") != contains(words.front(), "://") ||
      !contains(command, "{file}"))
    fail("it needs a program or an address first, and {{file}} after that");
  if (contains(words.front(), "://")) {
    if (SDL_OpenURL(filled_in(words.front(), as_in_address(path), line).c_str()) != 0)
      fail("{}", SDL_GetError());
    return;
  }
  for (std::string& word : words) word = filled_in(word, path, line);
  start_detached(words);
}

}  // namespace

void choose_code_editor(Editor& editor, const EditorCallback& then) {
  const auto draw = [then, command = editor.settings.code_editor](Editor& on) mutable {
    wrapped("Choose one, or type the command or address that opens {file} at {line}.");
    for (const auto& [name, usual] : usual_editors) {
      if (name != usual_editors.front().first) beside_if_room(on.look, name);
      if (toggle_button(on.look, name, command == usual)) command = usual;
    }
    name_field(on.look, "Command", command, "myeditor {file}:{line}");
    const auto pressed = dialog_buttons(on.look, {"Use it", "Cancel"}, first_if(contains(command, "{file}")));
    if (pressed != 0U) return !pressed;
    on.settings.code_editor = command;
    if (then) attempt(on, [&] { then(on); });
    return false;
  };
  editor.dialogs.push_front({"Which editor do you write code in?", draw, 560});
}

void open_in_code_editor(Editor& editor, const Path& file, int line) {
  if (editor.settings.code_editor.empty())
    return choose_code_editor(editor, [file, line](Editor& on) { open_in_code_editor(on, file, line); });
  try {
    if constexpr (!is_browser) start_code_editor(editor.settings.code_editor, file, line);
  } catch (const Error& error) {
    fail("Your code editor did not start: {}. File > Choose my code editor changes it.", error.what());
  }
  editor.open().say(fmt::format("Opening {}:{} in your editor.", file.filename().string(), line));
}

}  // namespace tilescope
