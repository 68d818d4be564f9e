// Opening a game's log, and saving what was found in it.
#include "analysis/problem_case.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/pause.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"
#include "editor/state/delivery.hpp"
#include "editor/tools/follow.hpp"
#include "platform/traits.hpp"
#include "scene/file/scene_file.hpp"

namespace tilescope {
namespace {

/// With the lanes that are on show, if it is the level of another log.
std::optional<Scene> level_on_show(const OpenScene& open) {
  if (!open.following) return open.scene();
  std::optional<Scene> level = open.following->feed.setup().level;
  if (level) {
    level->lanes = open.scene().lanes;
    level->follow = open.scene().follow;
  }
  return level;
}

void follow_after_asking(Editor& editor, const FeedSetup& setup) {
  after_asking(editor, [setup, is_example = editor.open().is_unsaved_example()](Editor& on) {
    start_following(on, setup, is_example);
  });
}

void ask_for_coordinates(Editor& editor, const Path& path) {
  const auto draw = [path, space = GameSpace{.is_anchor_chosen = true}](Editor& on) mutable {
    wrapped(
        fmt::format("{} has no map, so its moves are judged on the one on show. Say how your game counts:",
                    path.filename().string()));
    enum_field(on.look, "Position", anchor_infos, space.anchor);
    number_field(on.look, "Scale", space.scale, "Pixels per unit of your game.");
    if (Vec2 origin = origin_of(space, *on.open().scene().map);
        pair_field(on.look, "Origin", origin, "Where your game's (0, 0) is in this map."))
      space.origin = origin;
    checkbox("y grows upward", space.y_up);
    const auto pressed = dialog_buttons(on.look, {"Open", "Cancel"}, first_if(space.scale > 0));
    const auto open = [&] {
      follow_after_asking(on, {path, level_on_show(on.open()).value_or(on.open().scene()), space});
    };
    return pressed != 1U && !(pressed == 0U && attempt(on, open));
  };
  editor.dialogs.push_front({"Open a log", draw});
}

void offer_other_coordinates(Editor& editor) {
  const Feed& feed = editor.open().following->feed;
  const SpaceAdvice advice = feed.space_advice();
  if (advice.words.empty()) return;
  if (!advice.fitting) return ask(editor, "About this log", advice.words, {{"OK", {}}});
  FeedSetup better = feed.setup();
  better.level = level_on_show(editor.open());
  better.space = *advice.fitting;
  better.space.is_anchor_chosen = true;
  const GameSpace& space = better.space;
  // The advice ends with the flags that fit.
  const std::string words =
      fmt::format("{} It fits if a position is the box's {}{}{}.",
                  advice.words.substr(0, advice.words.find(" These fit")),
                  lowercase(row_of(anchor_infos, space.anchor).title), space.y_up ? ", y grows upward" : "",
                  space.scale != 1 ? fmt::format(", and a unit is {} px", brief(space.scale)) : "");
  ask(editor, "About this log", words,
      {{"Use these coordinates", [better](Editor& on) { start_following(on, better); }}, {"Keep mine", {}}});
}

bool lacks_moves(const Feed& feed) {
  return feed.window().end_serial() == 0 && feed.judge().moves_waiting() == 0 && feed.problem().empty();
}

/// A page has only a copy of the log, so no move will come.
std::string why_page_cannot_wait(const Feed& feed) {
  return fmt::format(
      "{}{} has no moves, and a page cannot follow a game as it runs. Play first, and then drop the log "
      "again. "
      "The desktop program reads along as you play.",
      feed.runs().back().number > 1 ? "The last run in " : "", feed.setup().log.filename().string());
}

void require_moves(Feed& feed) {
  while (feed.is_behind() && lacks_moves(feed)) {
    feed.read(Clock::now());
    allow_pause();
  }
  if (lacks_moves(feed) && feed.runs().back().number == 1) throw Error(why_page_cannot_wait(feed));
}

}  // namespace

void start_following(Editor& editor, FeedSetup setup, bool is_level_an_example) {
  setup.log = full_path(setup.log);
  Scene scene = scene_to_follow_in(setup.level, is_level_an_example);
  scene.name = (setup.game.empty() ? setup.log : setup.game).filename().string();
  const auto game = static_cast<std::size_t>(game_lane(scene) - scene.lanes.data());
  auto& options = scene.lanes[game].options;
  setup.habits = options.habits = either(setup.habits, options.habits);
  setup.tolerance = options.tolerance;
  auto following = std::make_unique<Following>(std::move(setup));
  following->feed.read(Clock::now());
  if (is_browser) require_moves(following->feed);
  if (const std::string& problem = following->feed.problem(); !problem.empty()) throw Error(problem);
  const Path log = following->feed.setup().home();
  following->problems.use_baseline(
      following->feed,
      BaselineFile(found_or(editor.settings.baselines, log.string(), usual_baseline_of(log).string())));

  std::vector<Lane> allowed = editor.open().scene().lanes;
  std::erase_if(allowed, [&](const Lane& lane) { return !editor.open().may_run(lane); });
  show_scene(editor, scene);
  for (const Lane& lane : allowed) editor.open().allow(lane);
  if (following->feed.setup().game.empty()) remember_recent(editor, log);
  editor.open().select_lane(game);
  following->scene_shown = std::move(scene);
  editor.open().following = std::move(following);
  // The game has the room, until the user compares.
  editor.open().view.is_maximized = editor.open().scene().lanes.size() == 2;
  show_tab(editor, LeftTab::problems);
}

void show_log(Editor& editor) {
  Following& following = *editor.open().following;
  const bool is_first = following.mode == Following::Mode::opening && following.feed.reading() == 1;
  follow_feed(editor.open(), editor.settings);
  if (is_first && following.mode != Following::Mode::opening) offer_other_coordinates(editor);
  const bool waits_in_vain = is_browser && following.mode == Following::Mode::live &&
                             !following.feed.is_behind() && lacks_moves(following.feed);
  if (!waits_in_vain) return;
  following.mode = Following::Mode::stopped;
  ask(editor, "About this log", why_page_cannot_wait(following.feed), {{"OK", {}}});
}

void open_log(Editor& editor, const Path& path, LogContents kind) {
  if (kind != LogContents::with_map) return ask_for_coordinates(editor, path);
  // A painted scene or an example is not what the game loaded.
  std::optional<Scene> level = level_on_show(editor.open());
  if (level && !level->source) level.reset();
  follow_after_asking(editor, {path, level});
}

void choose_log(Editor& editor) {
  choose_file(editor,
              {.title = "Choose a game's log",
               .button = "Open",
               .listed = {".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".log", ".txt"}},
              [](Editor& on, const Path& path) { open_log(on, path, kind_of_log(path)); });
}

void save_incident(Editor& editor) {
  const Problem incident = editor.own().following->selected_incident();
  save_case(editor, case_of(incident, incident.occurrences.front()));
}

void save_case(Editor& editor, const Scene& made) {
  const Path folder = folder_for_cases(editor);
  const std::string extension = ".scene.json";
  choose_file(editor, {"Save as a test", "Save", folder / (file_stem_for(made.name) + extension), extension},
              [made](Editor& on, const Path& path) {
                check_output(on, path, OutputKind::scene);
                save_scene(made, path);
                on.case_folder = path.parent_path();
                deliver(on.open(), path, "Saved", &made);
              });
}

}  // namespace tilescope
