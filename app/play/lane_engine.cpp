#include "play/lane_engine.hpp"

#include <utility>

namespace tilescope {
namespace {

template <class T>
bool begins_with(const std::vector<T>& whole, const std::vector<T>& start) {
  return std::ranges::mismatch(start, whole).in1 == start.end();
}

/// Whether `later` is `earlier` with more after the end: keys in play mode, or the moves of a running game.
bool continues(const SceneBox& earlier, const SceneBox& later) {
  if (earlier.box != later.box || earlier.is_solid != later.is_solid || earlier.states != later.states ||
      earlier.drive.index() != later.drive.index())
    return false;
  if (const auto* before = std::get_if<Played>(&earlier.drive)) {
    const auto& after = std::get<Played>(later.drive);
    const bool has_new_size = later.sizes.size() > earlier.sizes.size() &&
                              later.sizes[earlier.sizes.size()].frame <= before->keys->size();
    return begins_with(later.sizes, earlier.sizes) && !has_new_size && before->controls == after.controls &&
           !before->keys->empty() && begins_with(*after.keys, *before->keys);
  }
  if (earlier.drive == later.drive) return earlier.sizes == later.sizes;
  const auto* log = std::get_if<Logged>(&earlier.drive);
  return log != nullptr && !log->moves->empty() &&
         begins_with(*std::get<Logged>(later.drive).moves, *log->moves);
}

/// Whether the solid boxes are where they were on every frame that any box of `earlier` has.
bool keeps_solid_boxes(const Scene& earlier, const Scene& later) {
  if (!has_solid_boxes(earlier) && !has_solid_boxes(later)) return true;
  const std::size_t frames = last_frame_of(earlier);
  return std::ranges::equal(earlier.boxes, later.boxes, [&](const SceneBox& before, const SceneBox& after) {
    if (!before.is_solid && !after.is_solid) return true;
    return continues(before, after) &&
           (frame_count(before) == frame_count(after) || frame_count(before) == frames);
  });
}

}  // namespace

const Frame* LaneRun::frame(std::size_t box, std::size_t number) const {
  if (!tracks || box >= tracks->size()) return nullptr;
  const std::size_t index = std::min(number, frames_shown(request.scene->boxes[box])) - 1;
  return index < (*tracks)[box].size() ? &(*tracks)[box][index] : nullptr;
}

const Frame& LaneRun::first_of_fault(std::size_t box, std::size_t number) const {
  const Track& track = (*tracks)[box];
  std::size_t index = std::min(number, frames_shown(request.scene->boxes[box])) - 1;
  // Frames from before the trail may have been let go.
  const std::size_t earliest = index - std::min(index, trail_length);
  while (index > earliest && stays_in_wall(track[index - 1], track[index])) --index;
  return track[index];
}

std::size_t frames_that_fit(const Scene& scene) {
  std::size_t budget = box_frame_limit / std::max<std::size_t>(scene.lanes.size(), 1);
  if (box_frame_count(scene) + scene.boxes.size() <= budget) return SIZE_MAX;
  // Short runs are played whole, and the long ones share what is left.
  std::vector<std::size_t> lengths(scene.boxes.size());
  std::ranges::transform(scene.boxes, lengths.begin(), frames_shown);
  std::ranges::sort(lengths);
  for (std::size_t box = 0; box < lengths.size(); ++box) {
    const std::size_t each = budget / (lengths.size() - box);
    if (lengths[box] > each) return each;
    budget -= lengths[box];
  }
  return SIZE_MAX;
}

void LaneEngine::set_scene(const std::shared_ptr<const Scene>& scene, KeptFrames kept) {
  if (scene == scene_ && kept == kept_) return;
  // Null until the end, so that nothing is reused after an Error.
  const std::shared_ptr<const Scene> before = std::exchange(scene_, nullptr);
  // An edit gives a solver that kept failing another chance.
  const bool restart = !player_ || player_->why_given_up();
  if (restart) player_.emplace(*scene, lane_, make_stepper_);
  const bool reusable = !restart && before && before->map == scene->map && before->solids == scene->solids &&
                        kept.first == kept_.first && keeps_solid_boxes(*before, *scene);
  if (!reusable) player_->forget_solid_boxes();
  const std::size_t boxes_before = reusable ? tracks_.size() : 0;
  tracks_.resize(scene->boxes.size());
  progress_.resize(scene->boxes.size());
  for (std::size_t box = 0; box < tracks_.size(); ++box) {
    if (box < boxes_before && tracks_[box].size() <= kept.last &&
        continues(before->boxes[box], scene->boxes[box]))
      continue;
    tracks_[box] = {};
    progress_[box] = player_->start(*scene, scene->boxes[box]);
  }
  scene_ = scene;
  kept_ = kept;
  shared_tracks_ = nullptr;
  boxes_done_ = 0;
}

bool LaneEngine::play_box(std::size_t box, std::size_t last_frame, const TimeSlice& slice) {
  if (box >= tracks_.size() || !player_->plays(scene_->boxes[box])) return true;
  const std::size_t total = std::min(frames_shown(scene_->boxes[box]), kept_.last);
  const std::size_t wanted = std::min(last_frame, total);
  Track& track = tracks_[box];
  while (track.size() < wanted) {
    track.push_back(player_->advance(*scene_, scene_->boxes[box], progress_[box], nullptr, slice.stop),
                    total);
    track.forget_before(kept_.first - 1);
    shared_tracks_ = nullptr;
    if (slice.is_over()) break;
  }
  return track.size() >= wanted;
}

bool LaneEngine::play_all(const TimeSlice& slice) {
  while (boxes_done_ < tracks_.size() && play_box(boxes_done_, SIZE_MAX, slice)) {
    ++boxes_done_;
    if (slice.is_over()) break;
  }
  return boxes_done_ == tracks_.size();
}

std::optional<std::size_t> LaneEngine::first_fault(std::size_t box, std::size_t last_frame) {
  if (box >= scene_->boxes.size() || !player_->plays(scene_->boxes[box])) return std::nullopt;
  const SceneBox& played = scene_->boxes[box];
  LanePlayer::Progress progress = player_->start(*scene_, played);
  while (progress.frames_done < std::min(last_frame, frame_count(played))) {
    if (is_fault(player_->advance(*scene_, played, progress).judgement.verdict)) return progress.frames_done;
  }
  return std::nullopt;
}

LaneRun LaneEngine::snapshot(std::size_t box, std::size_t frame) {
  if (!shared_tracks_) shared_tracks_ = std::make_shared<const std::vector<Track>>(tracks_);
  return {.request = {scene_, box, frame},
          .tracks = shared_tracks_,
          .why_given_up = player_->why_given_up(),
          .settings = player_->settings(*scene_->map)};
}

std::shared_ptr<const Trace> LaneEngine::trace_of(const LaneRun& run, const std::stop_token& stop) const {
  const Frame* shown = run.frame(run.request.box, run.request.frame);
  Trace trace = shown != nullptr ? player_->trace_of(scene_->map, *shown, stop) : Trace();
  if (shown != nullptr && lane_.is<Recording>()) {
    if (const LoggedMove* logged = logged_move(scene_->boxes[run.request.box], run.request.frame - 1))
      add_logged_notes(*logged, trace);
  }
  return std::make_shared<const Trace>(std::move(trace));
}

}  // namespace tilescope
