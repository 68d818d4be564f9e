#include "editor/state/watching.hpp"

#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "levels/art_cover.hpp"
#include "levels/import.hpp"
#include "scene/file/lane_spec.hpp"
#include "scene/unique_names.hpp"

namespace tilescope {
namespace {

SourceScan scan_source(const Source& source) {
  SourceScan scan{source};
  scan.files.add(source.file);
  try {
    auto content = read_level_file(source.file, source.choices.level);
    const Level* level = std::get_if<Level>(&content);
    if (level == nullptr) return scan;
    for (const Path& file : level->all_files()) scan.files.add(file);
    scan.level =
        std::make_shared<const LintSubject>(lint_subject(std::move(content), source.file, source.choices));
    scan.art = art_against(*scan.level->origins, *scan.level->map, scan.warnings);
    scan.changed =
        !source.digest.empty() && digest_of({*scan.level->map, *scan.level->solids}) != source.digest;
  } catch (const Error& error) {
    scan.warnings.push_back(fmt::format("the scene's source cannot be read: {}", error.what()));
  }
  return scan;
}

bool watch_solvers(OpenScene& open) {
  bool changed = false;
  for (const Lane& lane : open.scene().lanes) {
    if (!runs_code(lane) || !open.may_run(lane)) continue;
    const std::vector<FileStamp> stamps = source_stamps(lane);
    const auto [known, is_new] = open.files.solver_stamps.try_emplace(full_spec_of(lane), stamps);
    if (known->second == stamps) continue;
    known->second = stamps;
    open.restart(lane);
    open.say("Reloaded " + title_of(lane));
    changed = true;
  }
  return changed;
}

/// The user's own solids stay, and so does a path that they gave to one of the level's.
std::vector<SceneSolid> reloaded_solids(const Scene& scene, const Scene& imported) {
  std::set<std::string> from_level;
  if (scene.source) from_level.insert(scene.source->solids.begin(), scene.source->solids.end());
  std::vector<SceneSolid> solids = *imported.solids;
  std::map<std::string, std::size_t> places;
  for (std::size_t index = 0; index < solids.size(); ++index) places[solids[index].name] = index;
  UniqueNames names;
  for (const SceneSolid& solid : solids) names.claim(solid.name);
  // A name that the level has taken gets a number, which must not be that of another of the user's.
  for (const SceneSolid& solid : *scene.solids) {
    if (!places.contains(solid.name)) names.claim(solid.name);
  }
  for (SceneSolid old : *scene.solids) {
    const auto place = places.find(old.name);
    if (!from_level.contains(old.name)) {
      if (place != places.end()) old.name = names.claim(old.name);
      solids.push_back(std::move(old));
    } else if (place != places.end() && solids[place->second].moves->empty()) {
      solids[place->second].moves = old.moves;
      solids[place->second].loop = old.loop;
    }
  }
  return solids;
}

/// Whether it is a level as its file had it, so that reading that again loses nothing.
bool is_plain_level(const OpenScene& open) {
  const LevelFindings* found = open.checks.findings();
  if (!open.is_linted() || !open.files.path.empty() || open.tools.drag) return false;
  return !open.document.is_edited() || (found != nullptr && found->is_as_in_file && !open.checks.is_busy());
}

}  // namespace

void replace_level(OpenScene& open, const Scene& imported) {
  open.document.end_gesture();
  open.document.edit("Reload the level", [&](Scene& scene) {
    Layout layout = imported.map->layout();
    layout.solid_outside = scene.map->layout().solid_outside;
    scene.map = share(imported.map->with_layout(layout));
    scene.solids = reloaded_solids(scene, imported);
    const JsonMembers extras = scene.source ? scene.source->extras : JsonMembers();
    scene.source = imported.source;
    scene.source->extras = extras;
  });
  open.files.source_changed = false;
  open.files.is_reloaded = true;
  start_source_scan(open);
}

void reload_source(OpenScene& open) {
  const Source source = *open.scene().source;
  const OpenedLevel opened = open_level(source.file, source.choices);
  if (!opened.was_imported) fail("{}: this is a scene, not a level", source.file.string());
  replace_level(open, opened.scene);
  open.say("Reloaded the level.");
}

void start_source_scan(OpenScene& open) {
  const std::optional<Source>& source = open.scene().source;
  if (!source || !file_exists(source->file)) return;
  open.files.source_scan = std::make_unique<Job<SourceScan>>(
      open.services.scheduler, [source = *source](const TimeSlice&) { return scan_source(source); });
}

void finish_source_scan(OpenScene& open) {
  if (!open.files.source_scan || !open.files.source_scan->is_done()) return;
  const auto job = std::move(open.files.source_scan);
  const SourceScan scan = job->take();
  if (open.scene().source != scan.source) return;
  open.files.source = scan.files;
  open.files.source_warnings = scan.warnings;
  open.files.source_changed = scan.changed;
  open.set_art(scan.art);
  open.view.overlays_used.reset();
  // The tiles of a file that has changed are not those of the map on show.
  open.checks.set_level(scan.changed ? nullptr : scan.level, scan.source);
  if (!scan.warnings.empty() && !open.is_linted() && !open.is_finding)
    open.say("Warning: " + joined(scan.warnings, "; "));
}

void take_changed_source(OpenScene& open) {
  open.files.source_changed = true;
  open.files.source_error.clear();
  if (!is_plain_level(open)) return;
  const bool was_edited = open.document.is_edited();
  try {
    reload_source(open);
  } catch (const Error& error) {
    // It may be half written. The banner stays, and the next change is tried too.
    const std::string folder = open.scene().source.value().file.parent_path().string() + "/";
    std::string& words = open.files.source_error = error.what();
    for (std::size_t at = 0; folder.size() > 1 && (at = words.find(folder)) != std::string::npos;)
      words.erase(at, folder.size());
    return;
  }
  if (!was_edited) open.document.mark_saved();
}

bool watch_files(OpenScene& open) {
  Files& files = open.files;
  bool changed = watch_solvers(open);
  const FileStamp now = stamp_of(files.path);
  if (std::exchange(files.seen_stamp, now) != now && now != FileStamp())
    files.changed_on_disk = changed = true;
  if (!files.source.has_changed()) return changed;
  take_changed_source(open);
  return true;
}

}  // namespace tilescope
