#include "play/player.hpp"

namespace tilescope {
namespace {

const LoggedMove* logged_move(const SceneBox& box, std::size_t frame) {
  const auto* log = std::get_if<Logged>(&box.drive);
  return log != nullptr && frame < log->moves->size() ? &(*log->moves)[frame] : nullptr;
}

}  // namespace

std::string Frame::failure() const {
  if (message) return *message;
  if (result.failure != Failure::none) return std::string(describe(result.failure));
  return is_finite(result.at) ? "" : "the result is not a finite number";
}

Frame recorded_frame(const Map& map, const LoggedMove& logged, double tolerance) {
  Frame frame{{{logged.from, logged.move, {}, logged.ignore_one_way}},
              {.at = logged.to.value_or(logged.from.at), .tried = logged.tried},
              {Verdict::unjudged}};
  if (logged.to && !logged.skip) frame.judgement = judge(map, frame.query.step, frame.result, tolerance);
  return frame;
}

std::vector<bool> odd_ones_out(const std::vector<const Frame*>& frames,
                               const std::vector<double>& tolerances) {
  const auto absent = static_cast<std::size_t>(std::count(frames.begin(), frames.end(), nullptr));
  std::vector<bool> odd(frames.size());
  for (std::size_t lane = 0; lane < frames.size(); ++lane) {
    if (frames[lane] == nullptr) continue;
    std::size_t agreeing = 1;
    for (std::size_t other = 0; other < frames.size(); ++other) {
      if (other == lane || frames[other] == nullptr) continue;
      const double tolerance = std::max(tolerances[lane], tolerances[other]);
      if (!differ(frames[lane]->result.at, frames[other]->result.at, tolerance)) ++agreeing;
    }
    odd[lane] = 2 * agreeing <= frames.size() - absent;
  }
  return odd;
}

LanePlayer::LanePlayer(const Scene& scene, const Lane& lane, const StepperFactory& make_stepper)
    : own_{lane, lane.is<Recording>() ? nullptr : make_stepper(lane)} {
  const Lane* leader = find_lane(scene, scene.follow);
  if (leader != nullptr && !leader->is<Recording>() && !solves_alike(*leader, lane))
    leader_ = LaneSolver{*leader, make_stepper(*leader)};
}

LanePlayer::Progress LanePlayer::start(const Scene& scene, const SceneBox& box) const {
  const Query at_rest{.step = {.box = box.box, .move = {}}};
  Progress progress{.own = at_rest, .leader = at_rest, .motion = first_motion(box.drive)};
  load_state(progress.own, scene, box, own_.lane);
  if (leader_) load_state(progress.leader, scene, box, leader_->lane);
  return progress;
}

Frame LanePlayer::advance(const MapRef& map, const SceneBox& box, Progress& progress, Trace* trace,
                          const std::stop_token& stop) {
  const std::size_t index = progress.frames_done++;
  const double tolerance = tolerance_of(own_.lane, *map);
  const LoggedMove* logged = logged_move(box, index);
  if (!own_.stepper || (logged != nullptr && logged->skip)) {
    return recorded_frame(*map, logged != nullptr ? *logged : LoggedMove{box.box, {}}, tolerance);
  }

  Query& driven = leader_ ? progress.leader : progress.own;
  drive_step(box.drive, index, map->layout().tile, progress.motion, driven.step);
  Frame frame{progress.own, {}, {}};
  frame.query.step = {driven.step.box, driven.step.move, progress.own.step.remainder,
                      driven.step.ignore_one_way && own_.stepper->can_drop_through()};
  const Answer answer = own_.stepper->step_one(map, frame.query, trace, stop);
  frame.result = answer.result;
  frame.message = answer.message;
  frame.judgement = judge(*map, frame.query.step, answer.result, tolerance);
  progress.own = query_after(frame.query, answer);

  const Answer led = leader_ ? leader_->stepper->step_one(map, progress.leader, nullptr, stop) : answer;
  settle(progress.motion, frame.query.step, led.result);
  if (leader_) progress.leader = query_after(progress.leader, led);
  return frame;
}

Trace LanePlayer::trace_of(const MapRef& map, const Frame& frame, const std::stop_token& stop) const {
  Trace trace;
  // Asking a solver that has just hung would only hang again.
  if (own_.stepper && frame.result.failure == Failure::none)
    own_.stepper->step_one(map, frame.query, &trace, stop);
  return trace;
}

FrameStream::FrameStream(const Scene& scene, const Lane& lane, const StepperFactory& make_stepper,
                         Tracing tracing)
    : scene_(scene), player_(scene, lane, make_stepper), tracing_(tracing) {}

bool FrameStream::play(const FrameVisitor& visit, const TimeSlice& slice) {
  Trace trace;
  for (; box_ < scene_.boxes.size(); ++box_, progress_.reset()) {
    const SceneBox& box = scene_.boxes[box_];
    if (!player_.plays(box)) continue;
    if (!progress_) progress_ = player_.start(scene_, box);
    while (progress_->frames_done < frame_count(box)) {
      trace.clear();
      const Frame frame = player_.advance(scene_.map, box, *progress_,
                                          tracing_ == Tracing::on ? &trace : nullptr, slice.stop);
      visit(box, progress_->frames_done, frame, trace);
      if (slice.is_over()) return false;
    }
  }
  return true;
}

}  // namespace tilescope
