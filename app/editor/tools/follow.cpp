#include "editor/tools/follow.hpp"

#include "editor/state/leading.hpp"
#include "editor/state/watching.hpp"
#include "editor/tools/tools.hpp"
#include "scene/edits.hpp"

namespace tilescope {
namespace {

using Mode = Following::Mode;

/// While a game runs, the scene has from this many moves to twice as many, so a new one costs the same at any
/// time. The lanes go on from where they were, except when it is cut back.
constexpr std::size_t live_moves = 300;
/// Enough for a drift to build up in, and quick to play.
constexpr Reach around_fault{1000, live_moves};
/// A box that has made no move for this many of the game's frames is gone.
constexpr std::int64_t frames_until_gone = 60;

const Lane* game_lane(const Scene& scene) {
  const auto found = std::find_if(scene.lanes.begin(), scene.lanes.end(),
                                  [](const Lane& lane) { return lane.is<Recording>(); });
  return found != scene.lanes.end() ? &*found : nullptr;
}

bool differs_beyond_lanes(const OpenScene& open) {
  Scene scene = open.scene();
  scene.lanes = open.following->scene_shown.lanes;
  scene.follow = open.following->scene_shown.follow;
  return scene != open.following->scene_shown;
}

/// The level's art fits any map that is on its grid.
std::optional<Source> source_for(const Stretch& stretch, const std::optional<Scene>& level) {
  if (!level || stretch.map->layout() != level->map->layout() || stretch.map->size() != level->map->size())
    return std::nullopt;
  const bool is_same_level = stretch.map == level->map || stretch.differences || stretch.level.empty();
  return is_same_level ? level->source : std::nullopt;
}

void show_excerpt(OpenScene& open, Excerpt excerpt) {
  Following& following = *open.following;
  const Stretch& stretch = *excerpt.stretch;
  Scene scene = scene_of(stretch, excerpt.box, excerpt.moves);
  if (scene.name.empty()) scene.name = following.feed.setup().log.filename().string();
  scene.source = source_for(stretch, following.feed.setup().level);
  scene.lanes = open.scene().lanes;
  scene.follow = open.scene().follow;
  for (Lane& lane : scene.lanes) {
    if (!lane.is<Recording>()) continue;
    lane.options.habits = stretch.habits;
    lane.options.tolerance = stretch.tolerance;
  }
  const bool has_other_art = scene.source != open.scene().source;
  const bool has_other_level = !following.shown.stretch || following.shown.stretch->level != stretch.level ||
                               following.shown.stretch->map->size() != stretch.map->size();
  open.document.start_over(scene);
  // A file that was saved from another part of the log is not this scene's.
  open.files.path.clear();
  open.files.changed_on_disk = false;
  if (has_other_art) {
    open.set_art({});
    start_source_scan(open);
  }
  if (has_other_level) {
    open.view.framing = Framing::level;
    open.view.before_pause.reset();
    open.view.wants_playable_zoom = following.is_game_running();
  }
  open.select_box(0);
  open.seek(static_cast<Index>(excerpt.focus) + 1);
  open.view.followed_frame = open.view.timeline_frame = 0;
  following.frame_shown = excerpt.focus + 1;
  following.scene_shown = std::move(scene);
  following.shown = std::move(excerpt);
  following.shown_reading = following.feed.reading();
}

void show_move(OpenScene& open, std::uint64_t serial, Reach reach) {
  show_excerpt(open, open.following->feed.window().excerpt(serial, reach));
  open.following->is_whole_stretch = reach.before == Reach().before;
}

void show_newest(OpenScene& open, bool is_opening = false) {
  Following& following = *open.following;
  const MoveWindow& window = following.feed.window();
  const std::optional<std::uint64_t> newest = window.before(following.box, window.end_serial());
  if (!newest || (serial_on_show(open) == newest && following.mode == Mode::live)) return;
  if (is_opening) return show_move(open, *newest, {});
  Reach reach{live_moves, 0};
  if (following.shows_window() && following.shown.box == following.box) {
    const MoveWindow::Serials& own = window.boxes().at(following.box);
    const auto since = static_cast<std::size_t>(
        own.end() - std::lower_bound(own.begin(), own.end(), following.shown.serials.front()));
    if (since <= 2 * live_moves) reach.before = std::max(since - 1, live_moves);
  }
  show_move(open, *newest, reach);
  open.view.timeline_span = live_moves;
}

void show_game_lane_close_up(OpenScene& open, const SavedCamera& before) {
  if (const Lane* lane = game_lane(open.scene()))
    open.select_lane(static_cast<std::size_t>(lane - open.scene().lanes.data()));
  if (before.framing != Framing::event && !open.view.before_pause) open.view.before_pause = before;
  open.view.wants_playable_zoom = false;
  open.view.timeline_span = 0;
  frame_event(open);
}

/// From the window if that still has it, and else from what was kept. A fault's `serial` is its visit's
/// start.
void show_item(OpenScene& open, const LogItem& item, Reach reach, std::optional<std::uint64_t> serial = {}) {
  Following& following = *open.following;
  const RunFindings* run = following.run_of(item);
  if (run == nullptr) return;
  following.selected = item;
  const Incident* incident = following.selected_incident();
  const KeptBookmark* bookmark = item.kind == LogItem::Kind::bookmark ? &run->bookmarks[item.index] : nullptr;
  const Clip& clip = incident != nullptr ? incident->clip.value() : bookmark->clip;
  const MoveWindow& window = following.feed.window();
  if (bookmark != nullptr)
    serial = bookmark->fault ? bookmark->fault->serial : window.before(following.box, clip.serial + 1);
  const std::uint64_t move = serial && window.has(*serial) ? *serial : clip.serial;
  const SavedCamera before{open.view.camera, open.view.framing};
  if (run == &following.feed.runs().back() && window.has(move)) {
    show_move(open, move, reach);
  } else {
    Excerpt kept{
        .stretch = clip.stretch, .box = clip.box, .moves = clip.moves, .focus = clip.moves->size() - 1};
    kept.diagnoses.resize(clip.moves->size());
    if (incident != nullptr && !clip.is_cropped)
      kept.diagnoses.back() = std::make_shared<const Diagnosis>(incident->diagnosis);
    show_excerpt(open, std::move(kept));
  }
  show_game_lane_close_up(open, before);
}

void choose_box(Following& following) {
  const MoveWindow& window = following.feed.window();
  if (window.boxes().empty()) return;
  const KeptMove& newest = window[window.end_serial() - 1];
  const std::optional<std::uint64_t> own = window.before(following.box, window.end_serial());
  if (own && following.is_box_chosen) return;
  if (window.boxes().contains("player")) {
    following.box = "player";
  } else if (!own) {
    following.box = window[window.first_serial()].box;
  } else if (*newest.logged.game_frame - frames_until_gone > *window[*own].logged.game_frame) {
    following.box = newest.box;
  }
}

/// The game's lane is judged as the feed is, so a change to it is one to the feed.
void notice_lane_options(OpenScene& open) {
  Following& following = *open.following;
  const Lane* now = game_lane(open.scene());
  const Lane* before = game_lane(following.scene_shown);
  if (now == nullptr || before == nullptr || open.typing) return;
  if (now->options.habits == before->options.habits && now->options.tolerance == before->options.tolerance)
    return;
  following.feed.read_again(now->options.habits, now->options.tolerance);
  following.scene_shown.lanes = open.scene().lanes;
  following.shown.diagnoses.assign(following.shown.diagnoses.size(), nullptr);
  following.selected.reset();
  following.reading_seen = following.feed.reading();
  if (!has_own_edits(open)) following.mode = Mode::opening;
}

void notice_user(OpenScene& open) {
  Following& following = *open.following;
  notice_lane_options(open);
  const bool has_moved = open.frame_number() != following.frame_shown ||
                         open.playback.mode != Playback::Mode::paused || open.decisions_shown();
  if ((has_moved && following.mode != Mode::opening) || has_own_edits(open)) following.mode = Mode::stopped;
}

/// Once the user has stopped to look, the timeline gets all that there is of the stretch.
void widen(OpenScene& open) {
  const Following& following = *open.following;
  const std::optional<std::uint64_t> serial = serial_on_show(open);
  const bool is_idle =
      !ImGui::IsAnyMouseDown() && open.playback.mode == Playback::Mode::paused && !open.decisions_shown();
  if (!serial || following.is_whole_stretch || !is_idle || open.document.is_edited() ||
      !open.files.path.empty())
    return;
  const View view = open.view;
  const auto frame = static_cast<double>(open.frame_number());
  const auto total = static_cast<double>(open.frame_total());
  show_move(open, *serial, {});
  open.view.timeline_first += static_cast<double>(open.frame_number()) - frame;
  open.view.timeline_span = view.timeline_span > 0 ? view.timeline_span : total;
  if (view.framing == Framing::event && view.followed_frame == static_cast<std::size_t>(frame))
    frame_event(open);
  open.view.shows_worst = view.shows_worst;
}

void finish_opening(OpenScene& open, const Settings& settings) {
  Following& following = *open.following;
  const RunFindings& run = following.feed.runs().back();
  if (settings.pause_on_fault && !run.incidents.all().empty()) {
    show_item(open, {LogItem::Kind::incident, run.number, run.incidents.gravest_first().front()}, {});
    following.mode = Mode::at_fault;
  } else {
    show_newest(open, true);
    following.mode = Mode::live;
  }
}

void show_news(OpenScene& open, const Settings& settings) {
  Following& following = *open.following;
  const RunFindings& run = following.feed.runs().back();
  const std::optional<FaultSeen> fault = following.feed.last_fault_of(following.box);
  if (run.bookmarks.size() > following.bookmarks_seen) {
    show_item(open, {LogItem::Kind::bookmark, run.number, run.bookmarks.size() - 1}, around_fault);
    following.mode = Mode::at_bookmark;
  } else if (settings.pause_on_fault && fault && fault->serial >= following.serials_seen &&
             following.mode != Mode::at_bookmark) {
    show_item(open, {LogItem::Kind::incident, run.number, fault->incident}, around_fault, fault->serial);
    following.mode = Mode::at_fault;
  } else if (following.mode == Mode::live) {
    show_newest(open);
  }
}

void go_live(OpenScene& open) {
  open.following->mode = Mode::live;
  open.following->selected.reset();
  open.following->frame_shown = open.frame_number();
  open.seek(static_cast<Index>(open.frame_number()));
  if (open.view.framing == Framing::by_hand && open.view.before_pause) open.view.framing = Framing::event;
  leave_event(open);
  open.view.wants_playable_zoom = open.view.framing == Framing::level;
}

}  // namespace

Scene scene_to_follow_in(const std::optional<Scene>& level, bool is_example) {
  Scene scene = level.value_or(Scene());
  const bool takes_lead = !leading_lane(scene);
  scene.boxes.clear();
  scene.expect = {};
  scene.note.clear();
  if (game_lane(scene) == nullptr) {
    add_lane(scene, {.source = Recording()});
    std::rotate(scene.lanes.begin(), scene.lanes.end() - 1, scene.lanes.end());
  }
  if (takes_lead) lead_with_own_lane(scene, is_example);
  return scene;
}

void follow_feed(OpenScene& open, const Settings& settings) {
  Following& following = *open.following;
  notice_user(open);
  const Feed& feed = following.feed;
  if (following.reading_seen != feed.reading()) {
    following.reading_seen = feed.reading();
    following.serials_seen = following.bookmarks_seen = 0;
    // Whoever starts the game again wants to see it.
    if (following.mode != Mode::opening && !has_own_edits(open)) go_live(open);
  }
  choose_box(following);
  if (following.mode == Mode::opening && (feed.is_behind() || feed.judge().moves_waiting() > 0)) return;
  if (following.mode != Mode::opening && feed.window().end_serial() > following.serials_seen)
    following.last_news = Clock::now();

  if (following.mode == Mode::opening) {
    finish_opening(open, settings);
  } else if (following.mode == Mode::stopped) {
    widen(open);
  } else {
    show_news(open, settings);
  }
  following.serials_seen = feed.window().end_serial();
  following.bookmarks_seen = feed.runs().back().bookmarks.size();
}

bool has_own_edits(const OpenScene& open) {
  return open.document.is_edited() && differs_beyond_lanes(open);
}

void resume_following(OpenScene& open) {
  open.following->shown.serials.clear();
  go_live(open);
  show_newest(open);
}

void stop_following(OpenScene& open) {
  open.following->mode = Mode::stopped;
}

void show_wanted(OpenScene& open) {
  Following& following = *open.following;
  if (const auto* item = std::get_if<LogItem>(&following.wanted)) {
    show_item(open, *item, {});
    return stop_following(open);
  }
  following.box = std::get<std::string>(following.wanted);
  following.is_box_chosen = true;
  const MoveWindow& window = following.feed.window();
  const std::optional<std::uint64_t> shown =
      following.mode == Mode::live ? std::nullopt : serial_on_show(open);
  std::optional<std::uint64_t> move = shown ? window.beside(following.box, *shown) : std::nullopt;
  if (!move) move = window.before(following.box, window.end_serial());
  if (move) show_move(open, *move, {});
}

bool step_past_excerpt(OpenScene& open, Way way) {
  const Following& following = *open.following;
  const std::optional<std::uint64_t> serial = serial_on_show(open);
  if (!serial || has_own_edits(open) || open.frame_number() != (way == Way::forward ? open.frame_total() : 1))
    return false;
  const MoveWindow& window = following.feed.window();
  const std::optional<std::uint64_t> next = way == Way::forward
                                                ? window.from(following.shown.box, *serial + 1)
                                                : window.before(following.shown.box, *serial);
  if (!next) return false;
  show_move(open, *next, {});
  stop_following(open);
  return true;
}

std::optional<std::uint64_t> serial_on_show(const OpenScene& open) {
  const Following& following = *open.following;
  if (!following.shows_window() || open.box_index() != 0 ||
      open.frame_number() > following.shown.serials.size())
    return std::nullopt;
  const std::uint64_t serial = following.shown.serials[open.frame_number() - 1];
  return following.feed.window().has(serial) ? std::optional(serial) : std::nullopt;
}

}  // namespace tilescope
