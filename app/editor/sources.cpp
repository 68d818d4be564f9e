// Keeping a scene in step with the level it came from, and with its other files.
#include "base/error.hpp"
#include "editor/documents.hpp"
#include "editor/tools.hpp"
#include "external/external.hpp"

namespace tilescope {
namespace {

struct SourceLook {
  std::vector<std::pair<Path, FileStamp>> stamps;
  LevelArt art{};
  bool changed = false;
  std::vector<std::string> warnings{};
};

SourceLook read_source_look(const Source& source) {
  SourceLook look{{{source.file, stamp_of(source.file)}}};
  try {
    const auto content = read_level_file(source.file, source.choices.level);
    const Level* level = std::get_if<Level>(&content);
    if (level == nullptr) return look;
    for (const Path& file : level->files) look.stamps.emplace_back(file, stamp_of(file));
    if (level->draw_art) look.art = level->draw_art(look.warnings);
    look.changed =
        !source.digest.empty() && digest_of(build_map(*level, source.choices).map) != source.digest;
  } catch (const Error& error) {
    look.warnings.push_back(fmt::format("the scene's source cannot be read: {}", error.what()));
  }
  return look;
}

bool watch_solvers(Editor& editor) {
  bool changed = false;
  for (const Lane& lane : editor.scene().lanes) {
    if (!runs_code(lane) || !is_trusted(editor, lane)) continue;
    const std::vector<FileStamp> stamps = source_stamps(lane);
    const auto [known, is_new] = editor.files.solver_stamps.try_emplace(lane.spec, stamps);
    if (known->second == stamps) continue;
    known->second = stamps;
    editor.runs.reload(lane);
    say(editor, "Reloaded " + title_of(lane));
    changed = true;
  }
  return changed;
}

}  // namespace

void show_level(Editor& editor, Scene scene) {
  const Path file = scene.source->file;
  scene.boxes = {{"player", box_standing_near(*scene.map, scene.map->box_of(scene.map->cells()).center()),
                  MoveList{std::vector{scene.map->layout().tile / 4}}}};
  show_scene(editor, std::move(scene));
  remember_recent(editor, file);
}

void replace_level(Editor& editor, const Scene& imported) {
  editor.document.end_gesture();
  editor.document.edit("Reload the level", [&](Scene& scene) {
    Layout layout = imported.map->layout();
    layout.solid_outside = scene.map->layout().solid_outside;
    scene.map = share(imported.map->with_layout(layout));
    scene.source = Source{imported.source->file, imported.source->choices, imported.source->digest,
                          scene.source ? scene.source->extras : JsonMembers()};
  });
  editor.files.source_changed = false;
  look_at_source(editor);
}

void reload_source(Editor& editor) {
  const Source source = *editor.scene().source;
  const OpenedLevel opened = open_level(source.file, source.choices);
  if (opened.messages.empty()) fail("{}: this is a scene, not a level", source.file.string());
  replace_level(editor, opened.scene);
  say(editor, "Reloaded. " + joined(opened.messages, ". "));
}

void look_at_source(Editor& editor) {
  if (!editor.scene().source || !file_exists(editor.scene().source->file)) return;
  start_job(editor, "Reading the level's art",
            [source = *editor.scene().source](const std::stop_token&) -> Finish {
              return [source, look = read_source_look(source)](Editor& on) {
                if (on.scene().source != source) return;
                on.files.source_stamps = look.stamps;
                on.files.source_changed = look.changed;
                on.picture.set_art(look.art);
                if (!look.warnings.empty()) say(on, "Warning: " + joined(look.warnings, "; "));
              };
            });
}

bool watch_files(Editor& editor) {
  Files& files = editor.files;
  bool changed = watch_solvers(editor);
  const auto notice = [&](const Path& path, FileStamp& seen, bool& flag) {
    if (const FileStamp now = stamp_of(path); std::exchange(seen, now) != now && now != FileStamp())
      flag = changed = true;
  };
  notice(files.path, files.seen_stamp, files.changed_on_disk);
  for (auto& [path, stamp] : files.source_stamps) notice(path, stamp, files.source_changed);
  return changed;
}

}  // namespace tilescope
