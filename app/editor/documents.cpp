#include "editor/documents.hpp"

#include "base/embedded.hpp"
#include "editor/dialogs.hpp"
#include "editor/widgets.hpp"
#include "scene/scene_file.hpp"

namespace tilescope {
namespace {

constexpr std::size_t recent_kept = 10;

bool is_solver_file(const Path& path) {
  const std::string extension = lowercase(path.extension().string());
  return extension == ".lua" || extension == ".so";
}

/// The lane that the scene is about is the first with a fault.
std::size_t most_telling_lane(const Scene& scene) {
  for (std::size_t lane = 0; lane < scene.lanes.size() && !scene.boxes.empty(); ++lane) {
    if (kind_of(scene.lanes[lane]) != LaneKind::builtin || !scene.follow.empty()) return lane;
    try {
      LanePlayer player(scene, scene.lanes[lane], make_builtin_stepper);
      auto progress = player.start(scene.boxes[0]);
      if (is_fault(player.advance(scene.map, scene.boxes[0], progress).judgement.verdict)) return lane;
    } catch (const Error&) {
      return lane;  // It will show what is wrong.
    }
  }
  return 0;
}

void offer_recovery(Editor& editor, const Orphan& orphan) {
  auto [scene, origin] = read_orphan(orphan);
  const std::string name = !origin.path.empty() ? origin.path.string()
                           : scene.name.empty() ? "an untitled scene"
                                                : excerpt(scene.name);
  const Finish recover = [orphan, found = std::move(scene), file = origin](Editor& asked) {
    after_asking(asked, [=](Editor& on) {
      restore_scene(on, found, file, true);
      on.autosave.take_over(orphan);
    });
  };
  ask(editor, "Recover unsaved work?",
      fmt::format("Tilescope stopped before your changes to {} were saved.", name),
      {{"Recover", recover},
       {"Discard", [orphan](Editor&) { remove_copy(orphan.copy); }},
       {"Ask me next time", {}}});
}

void write_document(Editor& editor, const Path& path, const Finish& then) {
  save_scene(editor.scene(), path);
  editor.document.mark_saved();
  editor.files.path = full_path(path);
  editor.files.stamp = editor.files.seen_stamp = stamp_of(path);
  editor.files.changed_on_disk = false;
  remember_recent(editor, path);
  say(editor, "Saved " + editor.files.path.string());
  if (then) then(editor);
}

void open_requested(Editor& editor, const OpenRequest& request) {
  const bool plain = request.choices == ImportChoices() && request.recording.empty() &&
                     request.lanes.empty() && !request.trust;
  if (plain) return open_after_asking(editor, request.file);
  OpenedLevel opened = open_level(request.file, request.choices);
  const bool is_scene = opened.messages.empty();
  is_scene ? show_scene(editor, std::move(opened.scene), request.file)
           : show_level(editor, std::move(opened.scene));
  if (!is_scene) say(editor, joined(opened.messages, ". "));
  for (const Lane& lane : editor.scene().lanes) {
    if (request.trust) trust(editor, lane);
  }
  if (!request.recording.empty()) add_recording(editor, request.recording, request.space);
}

}  // namespace

std::vector<Scene> example_scenes() {
  std::vector<Scene> scenes;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name.ends_with(".scene.json")) scenes.push_back(parse_scene(std::string(file.bytes), file.name));
  }
  return scenes;
}

void show_scene(Editor& editor, Scene scene, const Path& path) {
  if (scene.lanes.size() > most_lanes)
    fail("{}: it has {} lanes, and the editor's limit is {}", path.string(), scene.lanes.size(), most_lanes);
  editor.autosave.discard();
  editor.view = {};
  editor.view.lane = most_telling_lane(scene);
  editor.document = Document(std::move(scene));
  editor.files = {};
  if (!path.empty()) editor.files.path = full_path(path);
  editor.files.stamp = editor.files.seen_stamp = stamp_of(editor.files.path);
  editor.tools = {};
  editor.hunt.stop.request_stop();
  editor.hunt = {editor.hunt.options, editor.hunt.follow_box, editor.hunt.generated};
  editor.playback.mode = Playback::Mode::paused;
  editor.message.clear();
  editor.trusted.clear();
  editor.runnable = nullptr;
  editor.pictured_map = UINT64_MAX;
  editor.picture.set_art({});
  if (!path.empty()) remember_recent(editor, path);
  look_at_source(editor);
  sync(editor);
}

void restore_scene(Editor& editor, Scene scene, const Origin& origin, bool edited) {
  show_scene(editor, std::move(scene), origin.path);
  // The file may have changed since, and saving must then ask.
  editor.files.changed_on_disk = file_exists(origin.path) && editor.files.stamp != origin.stamp;
  editor.files.stamp = origin.stamp;
  if (edited) editor.document.mark_unsaved();
}

void after_asking(Editor& editor, const Finish& then) {
  if (!editor.document.is_edited()) return then(editor);
  if (!editor.dialogs.empty() && editor.dialogs.front().title == "Save your changes?") return;
  ask(editor, "Save your changes?", "This scene has changes that are not saved.",
      {{"Save", [then](Editor& on) { save(on, then); }}, {"Discard", then}, {"Cancel", {}}});
}

void open_at_start(Editor& editor, const OpenRequest& request) {
  show_scene(editor, example_scenes().front());
  if (!request.file.empty()) attempt(editor, [&] { open_requested(editor, request); });
  for (const Lane& lane : request.lanes) add_lane(editor, lane);
  if (request.timeout) {
    edit(editor, "Set the timeout", [&](Scene& scene) {
      for (Lane& lane : scene.lanes) {
        if (runs_code(lane)) set_option(lane, "timeout", exact(*request.timeout));
      }
    });
  }
  // Each question goes in front of the last, so the newest is offered first.
  for (const Orphan& orphan : editor.autosave.orphans()) {
    if (attempt(editor, [&] { offer_recovery(editor, orphan); })) continue;
    std::error_code ignored;
    std::filesystem::rename(orphan.copy, orphan.copy.string() + ".broken", ignored);
  }
}

void open_after_asking(Editor& editor, const Path& path) {
  attempt(editor, [&] {
    require_readable(path);
    if (is_solver_file(path)) {
      return ask(
          editor, "Run this solver?", fmt::format("{} is code. It will run with your rights.", path.string()),
          {{"Add its lane", [path](Editor& on) { add_lane(on, lane_for_file(path)); }}, {"Cancel", {}}});
    }
    if (looks_like_recording(path)) return open_recording_dialog(editor, path);
    std::variant<Scene, Level> content = read_level_file(path);
    if (auto* level = std::get_if<Level>(&content))
      return open_import_dialog(editor, path, std::move(*level));
    after_asking(editor, [scene = std::get<Scene>(std::move(content)), path](Editor& on) {
      show_scene(on, scene, path);
      ask_for_consent(on);
    });
  });
}

void new_scene(Editor& editor) {
  after_asking(editor, [](Editor& on) {
    Map map({12, 10});
    for (Index col = 0; col < map.size().x; ++col) map.set({col, 9}, Tile::solid);
    Scene scene;
    scene.map = share(std::move(map));
    scene.boxes = {{"player", {{40, 120}, {12, 24}}, MoveList{std::vector{Vec2{6, 4}}}}};
    show_scene(on, std::move(scene));
  });
}

void choose_and_open(Editor& editor) {
  choose_file(editor, {"Open a scene or level", "Open", suggested_path(editor, "").parent_path()},
              open_after_asking);
}

void save(Editor& editor, const Finish& then) {
  const Path path = editor.files.path;
  if (path.empty()) return save_as(editor, then);
  if (stamp_of(path) == editor.files.stamp || !file_exists(path)) return write_document(editor, path, then);
  ask(editor, "The file has changed",
      fmt::format("Something else has changed {} since it was opened here.", path.string()),
      {{"Save as...", [then](Editor& on) { save_as(on, then); }},
       {"Overwrite it", [path, then](Editor& on) { write_document(on, path, then); }},
       {"Cancel", {}}});
}

void save_as(Editor& editor, const Finish& then) {
  choose_file(editor, {"Save the scene", "Save", suggested_path(editor, ".scene.json"), ".scene.json"},
              [then](Editor& on, const Path& path) {
                if (!is_same_file(path, on.files.path)) check_output(on, path, OutputKind::scene);
                write_document(on, path, then);
              });
}

void check_output(const Editor& editor, const Path& path, OutputKind kind) {
  protect_inputs(path, editor.scene(), editor.files.path);
  require_replaceable(path, kind);
}

void request_quit(Editor& editor) {
  after_asking(editor, [](Editor& on) {
    on.autosave.discard();
    on.quit = true;
  });
}

void remember_recent(Editor& editor, const Path& path) {
  std::vector<std::string>& recent = editor.settings.recent;
  std::erase(recent, full_path(path).string());
  recent.insert(recent.begin(), full_path(path).string());
  recent.resize(std::min(recent.size(), recent_kept));
}

Path suggested_path(const Editor& editor, std::string_view extension) {
  const Path known = !editor.files.path.empty() ? editor.files.path
                     : editor.scene().source    ? editor.scene().source->file
                                                : Path();
  std::vector<std::string> words;
  for (const std::string_view word : words_of(editor.scene().name)) {
    if (!simplified(word).empty() && words.size() < 8) words.push_back(simplified(word));
  }
  const std::string file = editor.files.path.filename().string();
  const std::string stem = !file.empty()   ? file.substr(0, file.find('.'))
                           : words.empty() ? "untitled"
                                           : joined(words, "-");
  return full_path(known.parent_path()) / (stem + std::string(extension));
}

}  // namespace tilescope
