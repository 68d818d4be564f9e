// Where the files that a page is given go, and opening them.
#include "base/error.hpp"
#include "editor/browser/page_session.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/dialogs/import_state.hpp"
#include "editor/shell/documents.hpp"
#include "editor/state/delivery.hpp"
#include "editor/state/watching.hpp"

namespace tilescope {
namespace {

bool are_all_of_kind(const std::vector<Path>& files, const std::vector<std::string>& endings) {
  return std::ranges::all_of(files, [&](const Path& file) { return has_any_ending(file, endings); });
}

/// The code that the open scenes run, or would run if the page had it.
std::vector<Path> code_in_use(const Editor& editor) {
  std::vector<Path> files;
  for (const auto& open : editor.scenes) {
    for (const Lane& lane : open->scene().lanes) {
      if (lane.is<Script>()) files.push_back(code_file_of(lane));
    }
    for (const Path& script : scripts_of(open->scene())) files.push_back(script);
  }
  return files;
}

std::vector<Path> files_in_use(const Editor& editor) {
  const OpenScene& open = editor.own();
  std::vector<Path> files = code_in_use(editor);
  files.push_back(open.files.path);
  if (open.scene().source) files.push_back(open.scene().source->file);
  if (open.following) files.push_back(open.following->feed.setup().log);
  return files;
}

Path unused_folder_for(const std::vector<Path>& names) {
  const std::string main = main_files_among(names, {}).front().filename().string();
  const std::string stem = file_stem_for(main.substr(0, main.find('.')));
  Path folder = home_folder() / stem;
  for (int number = 2; is_name_taken(folder); ++number)
    folder = home_folder() / fmt::format("{}-{}", stem, number);
  return folder;
}

/// The folder of the earlier files that these may be newer versions or companions of. It may be empty.
Path folder_of_relatives(const Editor& editor, const std::vector<Path>& names) {
  const std::vector<Path> mains = main_files_among(names, {});
  for (const Path& used : files_in_use(editor)) {
    for (const Path& main : mains) {
      const std::string ending = "/" + main.string();
      if (used.string().ends_with(ending))
        return used.string().substr(0, used.string().size() - ending.size());
    }
  }
  Path beside_scene = folder_of(editor.open());
  if (are_all_of_kind(names, {".lua"})) return beside_scene;
  Path last = editor.last_given_folder.empty() ? beside_scene : editor.last_given_folder;
  const bool are_companions = are_all_of_kind(names, level_endings({FileRole::companion}));
  const auto was_last_given = [&](const Path& main) { return file_exists(last / main); };
  return are_companions || std::ranges::any_of(mains, was_last_given) ? last : Path();
}

Path folder_for(const Editor& editor, const std::vector<Path>& names) {
  const auto names_a_folder = [](const Path& name) { return contains(name.string(), "/"); };
  if (std::ranges::all_of(names, names_a_folder)) return home_folder();
  const Path folder = folder_of_relatives(editor, names);
  // A level looks for its companions in the folders above it too, so the top one must hold none.
  const bool is_fit = folder == home_folder() ? are_all_of_kind(names, {".lua", ".scene.json"})
                                              : folder.string().starts_with(home_folder().string() + "/");
  return is_fit ? folder : unused_folder_for(names);
}

bool is_any_among(const std::vector<Path>& files, const std::vector<Path>& others) {
  return std::find_first_of(files.begin(), files.end(), others.begin(), others.end()) != files.end();
}

/// The files that the level on show needs or lacks, or else the one that is being opened. The first is the
/// level.
std::vector<Path> files_of_level(const Editor& editor) {
  const auto& [failed, message] = editor.failed_open;
  if (const Path missing = missing_file_in(message); !missing.empty()) return {failed, missing};
  std::vector<Path> files;
  if (const ImportState* importing =
          editor.dialogs.empty() ? nullptr : editor.dialogs.front().import_state.get()) {
    files = importing->level->all_files();
    files.insert(files.begin(), importing->path);
    return files;
  }
  return mapped(editor.own().files.source.stamps, [](const auto& watched) { return watched.first; });
}

/// Where that level wants these files, or nothing unless it wants them all.
std::vector<Path> places_in_level(const std::vector<Path>& needed, const std::vector<Path>& names) {
  std::vector<Path> places;
  for (const Path& name : names) {
    const auto is_named = [&](const Path& file) { return file != needed.front() && file.filename() == name; };
    auto found =
        std::ranges::find_if(needed, [&](const Path& file) { return is_named(file) && !file_exists(file); });
    if (found == needed.end()) found = std::ranges::find_if(needed, is_named);
    if (found == needed.end()) return {};
    // A place outside the level's own top folder would be another game's too, and it also looks beside
    // itself.
    const std::string way = path_from(home_folder(), needed.front());
    const bool is_own = path_from(home_folder(), *found).starts_with(way.substr(0, way.find('/')) + "/");
    places.push_back(is_own ? *found : needed.front().parent_path() / name);
  }
  return places;
}

std::vector<Path> places_in(const Path& folder, const std::vector<Path>& names) {
  return mapped(names, [&](const Path& name) { return folder / name; });
}

void put(const GivenFiles& given, const std::vector<Path>& places) {
  for (std::size_t index = 0; index < places.size(); ++index)
    given.put_at(given.names()[index], places[index]);
}

/// Reads the level again, now that it has more of its files.
void complete_level(Editor& editor) {
  if (const Path failed = std::exchange(editor.failed_open, {}).file; !failed.empty()) {
    if (editor.shows(Dialog::Kind::error)) editor.dialogs.pop_front();
    return open_after_asking(editor, failed);
  }
  if (const auto importing = editor.dialogs.empty() ? nullptr : editor.dialogs.front().import_state) {
    editor.dialogs.pop_front();
    return open_import_dialog(editor, {importing->path, importing->choices}, importing->replaces_map);
  }
  // The file may have gone beside the level, where nothing watches for it.
  if (editor.own().scene().source) take_changed_source(editor.own());
}

/// With `is_choosing`, the file browser that is open takes them.
void open_given(Editor& editor, const std::vector<Path>& files, bool is_choosing) {
  const std::vector<Path> mains = main_files_among(files, {});
  editor.last_given_folder = folder_holding_all(mains);
  if (is_choosing) {
    editor.arrived = files;
    return;
  }
  // A script that runs already is dropped again when it has changed, and then reloads by itself. So does a
  // level.
  if (is_any_among(mains, code_in_use(editor))) return;
  const OpenScene& own = editor.own();
  if (own.is_linted() && editor.dialogs.empty() && is_one_of(own.scene().source.value().file, mains))
    return take_changed_source(editor.own());
  open_one_of(editor, mains, open_after_asking);
}

std::string some_names_of(const std::vector<Path>& files) {
  constexpr std::size_t most_named = 4;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < std::min(files.size(), most_named); ++index)
    names.push_back(files[index].filename().string());
  if (files.size() > most_named) names.push_back(with_commas(files.size() - most_named) + " more");
  return listed_in_words(names);
}

}  // namespace

void take_in_files(Editor& editor, const std::shared_ptr<const GivenFiles>& given) {
  const std::vector<Path>& names = given->names();
  const bool is_choosing = editor.shows(Dialog::Kind::open_file);
  if (missing_file_in(editor.failed_open.why).filename() != names.front()) editor.failed_open = FailedOpen();
  const std::vector<Path> wanted =
      is_choosing ? std::vector<Path>() : places_in_level(files_of_level(editor), names);
  const std::vector<Path> places = wanted.empty() ? places_in(folder_for(editor, names), names) : wanted;
  const EditorCallback replace = [=](Editor& on) {
    put(*given, places);
    wanted.empty() ? open_given(on, places, is_choosing) : complete_level(on);
  };
  const EditorCallback keep_both = [=](Editor& on) {
    const std::vector<Path> apart = places_in(unused_folder_for(given->names()), given->names());
    put(*given, apart);
    open_given(on, apart, is_choosing);
  };

  std::vector<Path> replaced;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (given->clashes(names[index], places[index])) replaced.push_back(places[index]);
  }
  std::vector<Path> own_work = replaced;
  std::erase_if(own_work, is_as_given);
  // These are dropped again and again, as the user works on them elsewhere.
  const bool is_routine =
      are_all_of_kind(names, {".lua"}) || are_all_of_kind(names, {".jsonl", ".ndjson", ".log"});
  if (replaced.empty() || (is_routine && own_work.empty())) return replace(editor);

  std::string question = fmt::format("The page has a different {} already.", some_names_of(replaced));
  if (!own_work.empty())
    question += fmt::format(" It may have the only copy of {}.", some_names_of(own_work));
  if (is_any_among(replaced, code_in_use(editor)))
    question += " The scene on show would run the new code in place of the old.";
  if (!wanted.empty())
    return ask(editor, "Replace the page's files?", question, {{"Replace", replace}, {"Cancel", {}}});
  question +=
      "\n\nKeep both puts what you gave in a folder of its own, as is right for another game's files.";
  ask(editor, "Replace the page's files?", question,
      {{"Keep both", keep_both}, {"Replace", replace}, {"Cancel", {}}});
}

}  // namespace tilescope
