// Putting a part of a followed log in the scene's place. That drops the user's edits, except those to its
// lanes.
#include "editor/state/watching.hpp"
#include "editor/tools/follow.hpp"
#include "editor/tools/tools.hpp"

namespace tilescope {
namespace {

bool differs_beyond_lanes(const OpenScene& open) {
  Scene scene = open.scene();
  scene.lanes = open.following->scene_shown.lanes;
  scene.follow = open.following->scene_shown.follow;
  return scene != open.following->scene_shown;
}

/// The level's art fits any map that is on its grid.
std::optional<Source> source_for(const LogSegment& segment, const std::optional<Scene>& level) {
  if (!level || segment.map->layout() != level->map->layout() || segment.map->size() != level->map->size())
    return std::nullopt;
  const bool is_same_level = segment.map == level->map || segment.differences || segment.level.empty();
  return is_same_level ? level->source : std::nullopt;
}

void show_excerpt(OpenScene& open, const RunFindings& run, Excerpt excerpt) {
  Following& following = *open.following;
  const LogSegment& segment = *excerpt.segment;
  Scene scene = scene_of(segment, excerpt.box, excerpt.moves);
  if (scene.name.empty()) scene.name = following.feed.setup().log.filename().string();
  scene.source = source_for(segment, following.feed.setup().level);
  scene.lanes = open.scene().lanes;
  scene.follow = open.scene().follow;
  for (Lane& lane : scene.lanes) {
    if (!lane.is<Recording>()) continue;
    lane.options.habits = segment.habits;
    lane.options.tolerance = segment.tolerance;
  }
  const bool has_other_art = scene.source != open.scene().source;
  const bool has_other_level = !following.shown.segment || following.shown.segment->level != segment.level ||
                               following.shown.segment->map->size() != segment.map->size();
  open.document.start_over(scene);
  // A file that was saved from another part of the log is not this scene's.
  open.files.path = {};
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
  following.shown_reading = run.reading;
}

void show_game_lane_close_up(OpenScene& open) {
  if (const Lane* lane = game_lane(open.scene()))
    open.select_lane(static_cast<std::size_t>(lane - open.scene().lanes.data()));
  if (!open.view.before_pause) open.view.before_pause = {open.view.camera, open.view.framing};
  open.view.wants_playable_zoom = false;
  open.view.timeline_span = 0;
  frame_event(open);
}

/// Its focus is on that frame of the game if it has it, and else on its last.
Excerpt excerpt_of(const Clip& clip, std::optional<std::int64_t> game_frame) {
  Excerpt made{.segment = clip.segment, .box = clip.box, .moves = clip.moves};
  made.diagnoses.resize(clip.moves->size());
  made.groups.resize(clip.moves->size());
  while (made.focus + 1 < clip.moves->size() && (*clip.moves)[made.focus].game_frame != game_frame)
    ++made.focus;
  return made;
}

/// A cropped map numbers its cells otherwise, so there the editor finds a move's evidence afresh. It cannot
/// do so for a check's fault, which keeps its words.
std::shared_ptr<const Diagnosis> diagnosis_for_clip(const Problem& part) {
  if (!part.log()->is_cropped) return std::make_shared<const Diagnosis>(part.diagnosis);
  if (!is_from_check(part.cause())) return nullptr;
  return std::make_shared<const Diagnosis>(
      Diagnosis{part.cause(), {.sentence = part.diagnosis.evidence.sentence}});
}

}  // namespace

const Lane* game_lane(const Scene& scene) {
  const auto found = std::ranges::find_if(scene.lanes, &Lane::is<Recording>);
  return found != scene.lanes.end() ? &*found : nullptr;
}

bool has_own_edits(const OpenScene& open) {
  return open.document.is_edited() && differs_beyond_lanes(open);
}

std::optional<std::uint64_t> serial_on_show(const OpenScene& open) {
  const Following& following = *open.following;
  if (!following.shows_window() || open.box_index() != 0 ||
      open.frame_number() > following.shown.serials.size())
    return std::nullopt;
  const std::uint64_t serial = following.shown.serials[open.frame_number() - 1];
  return following.feed.window().has(serial) ? std::optional(serial) : std::nullopt;
}

void show_move(OpenScene& open, std::uint64_t serial, Reach reach) {
  const Feed& feed = open.following->feed;
  show_excerpt(open, feed.runs().back(), feed.window().excerpt(serial, reach));
  open.following->is_whole_segment = reach.before == Reach().before;
}

void show_item(OpenScene& open, const LogItem& item, Reach reach, std::optional<std::uint64_t> serial) {
  Following& following = *open.following;
  const RunFindings* run = following.run_of(item);
  if (run == nullptr) return;
  following.selected = item;
  const bool is_bookmark = item.kind == LogItem::Kind::bookmark;
  const Clip& clip = is_bookmark ? run->bookmarks[item.index].clip : run->incidents.clip(item.index);
  const std::optional<FaultSeen> felt = is_bookmark ? run->bookmarks[item.index].fault : std::nullopt;
  const MoveWindow& window = following.feed.window();
  if (is_bookmark) serial = felt ? felt->serial : run->bookmarks[item.index].stop_serial;
  const std::uint64_t move = serial && window.has(*serial) ? *serial : clip.serial;
  if (run == &following.feed.runs().back() && window.has(move)) {
    show_move(open, move, reach);
  } else if (is_bookmark) {
    Excerpt kept = excerpt_of(clip, felt ? std::optional(felt->game_frame) : std::nullopt);
    if (felt) kept.groups[kept.focus] = run->incidents.group_of(felt->incident);
    show_excerpt(open, *run, std::move(kept));
  } else {
    Excerpt kept = excerpt_of(clip, std::nullopt);
    kept.groups.back() = run->incidents.group_of(item.index);
    kept.diagnoses.back() = diagnosis_for_clip(run->incidents.all()[item.index]);
    show_excerpt(open, *run, std::move(kept));
  }
  show_game_lane_close_up(open);
}

bool has_check_fault(const OpenScene& open, std::size_t frame) {
  const auto& diagnoses = open.following->shown.diagnoses;
  return frame >= 1 && frame <= diagnoses.size() && diagnoses[frame - 1] &&
         is_from_check(diagnoses[frame - 1]->cause);
}

void stop_following(OpenScene& open) {
  open.following->mode = Following::Mode::stopped;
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
  show_move(open, *next, way == Way::forward ? Reach{.before = trail_length} : Reach());
  stop_following(open);
  return true;
}

bool jump_past_excerpt(OpenScene& open, Way way) {
  const Following& following = *open.following;
  if (!serial_on_show(open) || has_own_edits(open) || !open.selected_lane()->is<Recording>()) return false;
  const MoveWindow& window = following.feed.window();
  const MoveWindow::Serials& own = window.boxes().at(following.shown.box);
  const std::vector<std::uint64_t>& shown = following.shown.serials;
  std::optional<std::uint64_t> found;
  for (std::size_t index = 0; index < own.size(); ++index) {
    const bool begins_fault =
        window[own[index]].diagnosis && (index == 0 || !window[own[index - 1]].diagnosis);
    const bool is_beyond =
        way == Way::forward ? own[index] > shown.back() && !found : own[index] < shown.front();
    if (begins_fault && is_beyond) found = own[index];
  }
  if (!found) return false;
  show_move(open, *found, {});
  show_game_lane_close_up(open);
  stop_following(open);
  return true;
}

void seek_game_frame(OpenScene& open, std::int64_t frame) {
  std::size_t number = 1;
  while (number < open.frame_total() && open.frame_name(number) < frame) ++number;
  open.seek(static_cast<Index>(number));
  if (open.frame_name(number) == frame || !serial_on_show(open) || has_own_edits(open)) return;
  const MoveWindow& window = open.following->feed.window();
  const MoveWindow::Serials& own = window.boxes().at(open.following->shown.box);
  const auto found = std::find_if(own.rbegin(), own.rend(), [&](std::uint64_t serial) {
    return window[serial].logged.game_frame == frame;
  });
  if (found != own.rend()) show_move(open, *found, {});
  stop_following(open);
}

}  // namespace tilescope
