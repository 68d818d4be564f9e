// Telling a level from its tilesets and pictures, and choosing among several.
#include "editor/dialogs/dialogs.hpp"
#include "editor/state/delivery.hpp"
#include "levels/formats.hpp"

namespace tilescope {
namespace {

bool is_map_in_lua(const Path& file) {
  return file.has_extension({".lua"}) && file_exists(file) && is_tiled_lua_export(read_file(file));
}

}  // namespace

bool has_any_ending(const Path& file, const std::vector<std::string>& endings) {
  const std::string name = lowercase(file.string());
  return std::ranges::any_of(endings, [&](const std::string& ending) { return name.ends_with(ending); });
}

std::vector<Path> main_files_among(const std::vector<Path>& files,
                                   const std::vector<std::string>& extensions) {
  if (files.size() == 1) return files;
  std::vector<std::string> text_endings = level_endings({FileRole::text});
  text_endings.emplace_back(".log");
  const auto of_kind = [&](const std::vector<std::string>& kind) {
    std::vector<Path> found = files;
    std::erase_if(found, [&](const Path& file) {
      return has_baseline_name(file) || is_replay_file(file) || !has_any_ending(file, kind) ||
             (!extensions.empty() && !has_any_ending(file, extensions));
    });
    return found;
  };
  // A project opens on a level that has walls, and lists its others.
  std::vector<Path> found = of_kind(level_endings({FileRole::project}));
  const std::vector<Path> scenes = of_kind({".scene.json"});
  const std::vector<Path> logs = of_kind({".jsonl", ".ndjson"});
  if (found.empty() && scenes.empty()) found = of_kind(level_endings({FileRole::level}));
  if (found.empty() && scenes.empty())
    std::ranges::copy_if(of_kind({".lua"}), std::back_inserter(found), is_map_in_lua);
  found.insert(found.end(), scenes.begin(), scenes.end());
  found.insert(found.end(), logs.begin(), logs.end());
  // A file of one of these kinds may need those of the later ones.
  for (const std::vector<std::string>& kind :
       {level_endings({FileRole::data}), {".lua"}, text_endings, level_endings({FileRole::picture})}) {
    if (found.empty()) found = of_kind(kind);
  }
  return found.empty() ? files : found;
}

void open_one_of(Editor& editor, const std::vector<Path>& files,
                 const std::function<void(Editor&, const Path&)>& then) {
  if (files.size() == 1) return then(editor, files.front());
  const auto draw = [files, then, folder = folder_holding_all(files)](Editor& on) {
    std::optional<std::size_t> clicked;
    draw_list(on.look, "files", files.size(), 14, [&](std::size_t row) {
      if (list_row(on.look, row, printable(path_from(folder, files[row])), false)) clicked = row;
    });
    const bool is_cancelled = dialog_buttons(on.look, {"Cancel"}, Enter::does_nothing).has_value();
    // If it fails, the list is still there behind the message.
    return !is_cancelled && !(clicked && attempt(on, [&] { then(on, files[*clicked]); }));
  };
  editor.dialogs.push_front({fmt::format("Which of these {} files?", with_commas(files.size())), draw, 600});
}

}  // namespace tilescope
