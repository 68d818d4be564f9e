#include "editor/shell/documents.hpp"

#include "base/embedded.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/games.hpp"
#include "editor/shell/links.hpp"
#include "editor/state/delivery.hpp"
#include "editor/state/leading.hpp"
#include "editor/state/watching.hpp"
#include "editor/state/window_words.hpp"
#include "editor/tools/follow.hpp"
#include "editor/tools/tools.hpp"
#include "levels/formats.hpp"
#include "platform/system.hpp"
#include "scene/edits.hpp"
#include "scene/file/scene_file.hpp"

namespace tilescope {
namespace {

constexpr std::size_t recent_kept = 10;

bool is_solver_file(const Path& path) {
  const std::string extension = lowercase(path.extension().string());
  return extension == shared_library_extension ||
         (extension == ".lua" && !is_tiled_lua_export(read_file(path)));
}

std::vector<std::string> endings_of_levels() {
  return level_endings(
      {FileRole::project, FileRole::level, FileRole::data, FileRole::text, FileRole::picture});
}

/// They come along to an example or a level. Those of a link are that link's.
std::vector<Lane> own_solvers(const OpenScene& open) {
  std::vector<Lane> own = open.scene().lanes;
  std::erase_if(
      own, [&](const Lane& lane) { return !runs_code(lane) || !open.may_run(lane) || open.is_from_link; });
  return own;
}

void close_top_scene(Editor& editor) {
  editor.open().autosave.discard();
  editor.scenes.pop_back();
}

void ask_to_save(Editor& editor, const EditorCallback& then) {
  ask(editor, "Save your changes?", "This scene has changes that are not saved.",
      {{"Save", [then](Editor& on) { save(on, then); }}, {"Discard", then}, {"Cancel", {}}});
  editor.dialogs.front().kind = Dialog::Kind::save_changes;
}

/// For the scene on show alone.
void after_asking_about_top(Editor& editor, const EditorCallback& then) {
  const OpenScene& open = editor.open();
  if (open.following ? !has_own_edits(open) : !open.document.is_edited()) return then(editor);
  if (!editor.shows(Dialog::Kind::save_changes)) ask_to_save(editor, then);
}

void write_document(Editor& editor, const Path& path, const EditorCallback& then) {
  save_scene(editor.open().scene(), path);
  editor.open().document.mark_saved();
  editor.open().files.path = full_path(path);
  editor.open().files.stamp = editor.open().files.seen_stamp = stamp_of(path);
  editor.open().files.changed_on_disk = false;
  remember_recent(editor, path);
  deliver(editor.open(), editor.open().files.path, "Saved", &editor.open().scene());
  if (then) then(editor);
}

/// A case about one frame of one box opens on it.
void go_to_case(OpenScene& open) {
  const std::vector<Expectation>& expect = *open.scene().expect;
  const auto is_elsewhere = [&](const Expectation& expected) {
    return expected.frame != expect.front().frame || expected.box != expect.front().box;
  };
  if (expect.empty() || std::ranges::any_of(expect, is_elsewhere)) return;
  const std::vector<SceneBox>& boxes = open.scene().boxes;
  const auto box = std::ranges::find(boxes, expect.front().box, &SceneBox::name);
  open.select_box(static_cast<std::size_t>(box - boxes.begin()));
  open.show_frame(expect.front().frame);
  frame_event(open);
}

/// The user's own come first, so that built-in ones that are asked for do not make way for them.
void add_requested_lanes(OpenScene& open, std::vector<Lane> lanes) {
  std::stable_partition(lanes.begin(), lanes.end(), runs_code);
  std::optional<std::size_t> first;
  for (const Lane& lane : lanes) {
    const std::vector<Lane>& present = open.scene().lanes;
    const auto is_alike = [&](const Lane& other) {
      return solves_alike(other, lane) && other.options == lane.options;
    };
    if (runs_code(lane) || std::ranges::none_of(present, is_alike)) add_chosen_lane(open, lane);
    if (!first && runs_code(lane)) first = open.lane_index();
  }
  if (first) open.select_lane(*first);
}

void follow_requested(Editor& editor, const OpenRequest& request, const Path& log,
                      const std::optional<Scene>& level) {
  start_following(editor, {log, level, request.space, request.habits, request.measure_habits});
}

/// It asks what is solid only if the file does not say.
void open_read_level(Editor& editor, const Path& path, Level level) {
  const Imported imported = at_place(path.string(), [&] { return build_map(level, {}); });
  if (!is_collision_sure(level, imported.selection, {})) {
    const Source source{path, {.level = level.level}};
    return open_import_dialog(editor, source, false, std::move(level));
  }
  after_asking(editor,
               [scene = scene_of(imported, level, path, {}), warnings = imported.warnings](Editor& on) {
                 show_imported(on, scene);
                 on.open().say(capitalised(without_flags(joined(warnings, ". "))));
               });
}

void open_file(Editor& editor, const Path& path, LogContents kind) {
  if (has_baseline_name(path)) {
    if (is_same_file(path, editor.own().checks.baseline().path())) return;
    if (!editor.own().following)
      fail("{}: this is a baseline, so open its log first, or drop it with its level's folder",
           path.string());
    return use_baseline(editor, path);
  }
  // A log need not be there yet.
  if (kind == LogContents::with_map) return open_log(editor, path, kind);
  require_readable(path);
  if (is_solver_file(path)) {
    return ask(
        editor, "Run this solver?",
        fmt::format("{} is code. It will run {}.", path.string(),
                    is_browser ? "inside this page" : "with your rights"),
        {{"Add its lane", [path](Editor& on) { add_own_lane(on, lane_for_file(path)); }}, {"Cancel", {}}});
  }
  if (kind != LogContents::none) return open_log(editor, path, kind);
  std::variant<Scene, Level> content = read_level_file(path);
  if (auto* level = std::get_if<Level>(&content)) return open_read_level(editor, path, std::move(*level));
  after_asking(editor, [scene = std::get<Scene>(std::move(content)), path](Editor& on) {
    show_scene(on, scene, path);
    ask_for_consent(on);
  });
}

/// A game's folder, or a replay.
bool open_if_game(Editor& editor, const Path& path) {
  if (is_replay_file(path)) {
    open_replay(editor, path);
    return true;
  }
  if (is_browser || !is_folder(path)) return false;
  after_asking(editor, [spec = find_game(path, {})](Editor& on) { open_game(on, spec); });
  return true;
}

void open_requested(Editor& editor, const OpenRequest& request) {
  if (request.reopen) return request.reopen(editor);
  if (!request.link.empty()) return open_link_after_asking(editor, request.link);
  if (request.file.empty()) return follow_requested(editor, request, request.log, std::nullopt);
  if (open_if_game(editor, request.file)) return;
  const LogContents kind = request.log.empty() ? kind_of_log(request.file) : LogContents::none;
  if (kind == LogContents::with_map) return follow_requested(editor, request, request.file, std::nullopt);
  const bool plain =
      request.choices == ImportChoices() && request.log.empty() && request.lanes.empty() && !request.trust;
  if (plain) return open_file(editor, request.file, kind);
  OpenedLevel opened = open_level(request.file, request.choices);
  if (opened.was_imported) {
    // Built-in lanes that are asked for join the classic ones, to be compared.
    request.lanes.empty() ? show_imported(editor, std::move(opened.scene))
                          : show_level(editor, std::move(opened.scene));
    editor.open().say(without_flags(joined(opened.messages, ". ")));
  } else {
    show_scene(editor, std::move(opened.scene), request.file);
  }
  for (const Lane& lane : editor.open().scene().lanes) {
    if (request.trust) editor.open().allow(lane);
  }
  if (!request.log.empty()) follow_requested(editor, request, request.log, editor.open().scene());
}

}  // namespace

std::vector<Scene> example_scenes() {
  std::vector<Scene> scenes;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name.ends_with(".scene.json") && !contains(file.name, "/"))
      scenes.push_back(parse_scene(std::string(file.bytes), file.name));
  }
  return scenes;
}

Scene playground_example() {
  constexpr const char* file = "13-playground.scene.json";
  return parse_scene(std::string(embedded(file)), file);
}

void remember_recent(Editor& editor, const Path& path) {
  std::vector<std::string>& recent = editor.settings.recent;
  std::erase(recent, full_path(path).string());
  recent.insert(recent.begin(), full_path(path).string());
  recent.resize(std::min(recent.size(), recent_kept));
}

void show_scene(Editor& editor, Scene scene, const Path& path) {
  auto opened = std::make_unique<OpenScene>(editor.services, std::move(scene), path);
  editor.hunt.reset();
  editor.game.reset();
  editor.chosen.reset();
  editor.failed_open = FailedOpen();
  while (!editor.scenes.empty()) close_top_scene(editor);
  editor.scenes.push_back(std::move(opened));
  if (!path.empty()) remember_recent(editor, path);
  if (editor.tour) end_tour(editor);
  go_to_case(editor.open());
  start_source_scan(editor.open());
}

void show_example(Editor& editor, Scene scene) {
  show_scene(editor, std::move(scene));
  editor.open().is_example = true;
  // Its note tells the run from the start.
  editor.open().show_frame(1);
}

void open_example(Editor& editor, const Scene& scene) {
  after_asking(editor, [scene, own = own_solvers(editor.own())](Editor& on) {
    Scene shown = scene;
    for (const Lane& lane : own) add_lane(shown, lane);
    show_example(on, std::move(shown));
    for (const Lane& lane : own) on.open().allow(lane);
    if (!own.empty()) on.open().select_lane(scene.lanes.size());
    watch_files(on.open());
  });
}

void start_tour(Editor& editor) {
  show_example(editor, example_scenes().front());
  editor.tour = TourStep::fault;
  editor.settings.show_left = editor.settings.show_right = true;
}

void end_tour(Editor& editor) {
  editor.tour.reset();
  editor.settings.owes_tour = false;
}

void add_own_lane(Editor& editor, const Lane& lane) {
  add_chosen_lane(editor.open(), lane);
  show_tab(editor, LeftTab::problems);
  // The tour speaks of its example's lanes, which have made way.
  if (editor.tour) end_tour(editor);
}

void show_level(Editor& editor, Scene scene) {
  const Path file = scene.source->file;
  const Map& map = *scene.map;
  if (scene.boxes.empty())
    scene.boxes = {player_box(box_standing_near(map, map.box_of(map.cells()).center()), map.layout().tile)};
  show_scene(editor, std::move(scene));
  remember_recent(editor, file);
  editor.open().view.hides_why = true;
  show_tab(editor, LeftTab::problems);
  adopt_game_of(editor, file);
}

void show_imported(Editor& editor, Scene scene) {
  const std::vector<Lane> own = own_solvers(editor.own());
  scene.lanes.clear();
  add_lane(scene, reference_lane());
  for (const Lane& lane : own) add_lane(scene, lane);
  lead_with_own_lane(scene, false);
  show_level(editor, std::move(scene));
  for (const Lane& lane : own) editor.open().allow(lane);
  watch_files(editor.open());
}

void open_sibling(Editor& editor, const std::string& level) {
  const Path file = editor.own().scene().source.value().file;
  // The game goes on, with what it has been allowed and has found.
  after_asking(editor, [scene = open_level(file, {.level = level}).scene](Editor& on) {
    std::unique_ptr<GameSession> game = std::move(on.game);
    show_imported(on, scene);
    if (game) on.game = std::move(game);
  });
}

void open_finding(Editor& editor, Scene scene, const std::optional<FlawMark>& mark) {
  // Beside a solver that gets it right.
  if (!mark && !solves_alike(scene.lanes.front(), reference_lane())) add_lane(scene, reference_lane());
  // On the whole level it keeps the art.
  if (const Scene& hunted = editor.own().scene(); scene.map == hunted.map) scene.source = hunted.source;
  const EditorCallback show = [found = std::move(scene), mark](Editor& on) {
    const ArtView art = on.open().view.art;
    if (on.open().is_finding) close_top_scene(on);
    on.open().playback.pause();
    on.scenes.push_back(std::make_unique<OpenScene>(on.services, found));
    on.open().is_finding = true;
    on.open().allow(found.lanes.front());
    // A case of several frames ends with its fault.
    on.open().show_frame(last_frame_of(found));
    mark ? frame_area(on.open(), mark->view) : frame_event(on.open());
    on.open().flaw_mark = mark;
    on.open().view.art = art;
    start_source_scan(on.open());
    watch_files(on.open());
    if (on.tour == TourStep::finding) on.tour = TourStep::keep;
  };
  editor.open().is_finding ? after_asking_about_top(editor, show) : show(editor);
}

void after_leaving_finding(Editor& editor, const EditorCallback& then) {
  if (!editor.open().is_finding) return then(editor);
  after_asking_about_top(editor, [then](Editor& on) {
    if (on.open().is_finding) close_top_scene(on);
    then(on);
  });
}

void leave_finding(Editor& editor) {
  after_leaving_finding(editor, [](Editor&) {});
}

void after_asking(Editor& editor, const EditorCallback& then) {
  after_asking_about_top(editor, [then](Editor& on) {
    if (!on.open().is_finding || !on.own().document.is_edited()) return then(on);
    // The user's own scene is shown while it is asked about.
    close_top_scene(on);
    ask_to_save(on, then);
  });
}

void open_at_start(Editor& editor, const OpenRequest& request) {
  editor.services.measures_habits = editor.hunt_settings.options.measure_habits = request.measure_habits;
  // The last example has room to drive and hunt in, which is what a solver with no level needs.
  const bool has_own_solver = std::ranges::any_of(request.lanes, runs_code);
  show_example(editor, has_own_solver ? playground_example() : example_scenes().front());
  const bool has_file =
      !request.file.empty() || !request.link.empty() || !request.log.empty() || request.reopen;
  if (!has_file && request.lanes.empty() && editor.settings.owes_tour) start_tour(editor);
  if (has_file) attempt(editor, [&] { open_requested(editor, request); });
  add_requested_lanes(editor.open(), request.lanes);
  if (has_own_solver) show_tab(editor, LeftTab::problems);
  if (request.timeout) {
    editor.open().edit("Set the timeout", [&](Scene& scene) {
      for (Lane& lane : scene.lanes) {
        if (runs_code(lane)) lane.options.timeout = request.timeout;
      }
    });
  }
  for (const Lane& lane : std::vector(editor.open().scene().lanes)) {
    if (lane.is<Builtin>() || (lane.is<Recording>() && editor.open().following)) continue;
    give_habits(editor.open(), lane.id, request.habits);
    if (request.keep_measured && editor.open().may_run(lane)) start_measuring(editor.open(), lane);
  }
  offer_unsaved_work(editor, request.resumed);
}

void open_after_asking(Editor& editor, const Path& path) {
  try {
    if (!open_if_game(editor, path)) open_file(editor, path, kind_of_log(path));
  } catch (const std::exception& error) {
    editor.failed_open = {path, error.what()};
    attempt(editor, [] { throw; });
  }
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

void choose_level(Editor& editor) {
  choose_file(editor, {.title = "Open a level", .button = "Open", .listed = endings_of_levels()},
              open_after_asking);
}

void choose_and_open(Editor& editor) {
  std::vector<std::string> listed = endings_of_levels();
  listed.emplace_back(".jsonl");
  choose_file(editor, {.title = "Open a scene, a level or a log", .button = "Open", .listed = listed},
              open_after_asking);
}

void save(Editor& editor, const EditorCallback& then) {
  const Path path = editor.open().files.path;
  if (path.empty()) return save_as(editor, then);
  if (stamp_of(path) == editor.open().files.stamp || !file_exists(path))
    return write_document(editor, path, then);
  ask(editor, "The file has changed",
      fmt::format("Something else has changed {} since it was opened here.", path.string()),
      {{"Save as...", [then](Editor& on) { save_as(on, then); }},
       {"Overwrite it", [path, then](Editor& on) { write_document(on, path, then); }},
       {"Cancel", {}}});
}

void save_as(Editor& editor, const EditorCallback& then) {
  choose_file(editor, {"Save the scene", "Save", suggested_path(editor.open(), ".scene.json"), ".scene.json"},
              [then](Editor& on, const Path& path) {
                if (!is_same_file(path, on.open().files.path)) check_output(on, path, OutputKind::scene);
                write_document(on, path, then);
              });
}

void save_script(Editor& editor, const Path& path, const EditorCallback& then) {
  const EditorCallback write = [path, then](Editor& on) {
    on.scripts.save(path);
    // Opening the link again would bring its own script, so only this scene leads to the changed one.
    if (OpenScene& own = on.own(); own.is_unsaved_link()) own.document.mark_unsaved();
    watch_all_files(on);
    on.open().say("Saved " + path.string());
    if (then) then(on);
  };
  if (!editor.scripts.has_changed_on_disk(path) || !file_exists(path)) return write(editor);
  ask(editor, "The file has changed",
      fmt::format("Something else has changed {} since it was opened here.", path.string()),
      {{"Overwrite it", write}, {"Cancel", {}}});
}

void check_output(const Editor& editor, const Path& path, OutputKind kind) {
  protect_inputs(path, editor.open().scene(), editor.open().files.path);
  if (const auto& following = editor.own().following;
      following && is_same_file(path, following->feed.setup().log))
    fail("{}: this is the log that is being followed", path.string());
  require_replaceable(path, kind);
}

void request_quit(Editor& editor) {
  if (const std::vector<Path> scripts = editor.scripts.unsaved();
      !scripts.empty() && !editor.shows(Dialog::Kind::save_changes)) {
    const Path& path = scripts.front();
    const EditorCallback discard = [path](Editor& on) {
      on.scripts.file(path).draft.reset();
      request_quit(on);
    };
    ask(editor, "Save your script?", fmt::format("{} has changes that are not saved.", path.string()),
        {{"Save", [path](Editor& on) { save_script(on, path, request_quit); }},
         {"Discard", discard},
         {"Cancel", {}}});
    editor.dialogs.front().kind = Dialog::Kind::save_changes;
  }
  if (!editor.scripts.unsaved().empty()) return;
  after_asking(editor, [](Editor& on) {
    for (const auto& open : on.scenes) open->autosave.discard();
    on.quit = true;
  });
}

std::string file_stem_for(std::string_view name) {
  constexpr std::size_t most_bytes = 60;
  std::string stem;
  for (const std::string_view character : characters_of(name)) {
    if (stem.size() >= most_bytes) break;
    // Every character that a file system or a shell treats specially is in ASCII.
    const std::string kept = character.size() > 1 ? std::string(character) : simplified(character);
    stem += !kept.empty() ? kept : stem.empty() || stem.ends_with('-') ? "" : "-";
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() ? "untitled" : stem;
}

Path folder_for_cases(const Editor& editor) {
  return editor.case_folder.empty() || is_browser ? folder_of(editor.own()) : editor.case_folder;
}

Path folder_of(const OpenScene& open) {
  const Path known = !open.files.path.empty() ? open.files.path
                     : open.following         ? open.following->feed.setup().home()
                     : open.scene().source    ? open.scene().source->file
                                              : Path();
  // A scene is downloaded with its script, and is easiest to find beside it.
  const std::optional<std::size_t> own = is_browser ? leading_lane(open.scene()) : std::nullopt;
  const Path script = own ? code_file_of(open.scene().lanes[*own]) : Path();
  return full_path((script.empty() ? known : script).parent_path());
}

Path suggested_path(const OpenScene& open, std::string_view extension) {
  const std::string file = open.files.path.filename().string();
  const std::string stem = file.empty() ? file_stem_for(open.scene().name) : file.substr(0, file.find('.'));
  return folder_of(open) / (stem + std::string(extension));
}

}  // namespace tilescope
