#include "scene/player.hpp"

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

LanePlayer::LanePlayer(const Scene& scene, const Lane& lane, const StepperFactory& make_stepper)
    : own_{lane, kind_of(lane) == LaneKind::recording ? nullptr : make_stepper(lane)},
      fixed_tolerance_(lane.tolerance) {
  const Lane* leader = find_lane(scene, scene.follow);
  if (leader != nullptr && kind_of(*leader) != LaneKind::recording &&
      identity_of(*leader) != identity_of(lane)) {
    leader_ = Seat{*leader, make_stepper(*leader)};
  }
  if (!lane.tolerance && kind_of(lane) == LaneKind::builtin && solver_of(lane).info->tolerance > 0) {
    fixed_tolerance_ = solver_of(lane).info->tolerance;
  }
}

LanePlayer::Progress LanePlayer::start(const SceneBox& box) const {
  Progress progress{0, {{box.box, {}}}, {{box.box, {}}}, first_motion(box.drive)};
  load_state(progress.own, box, own_.lane);
  if (leader_) load_state(progress.leader, box, leader_->lane);
  return progress;
}

Frame LanePlayer::advance(const MapRef& map, const SceneBox& box, Progress& progress, Trace* trace,
                          const std::stop_token& stop) {
  const std::size_t index = progress.frames_done++;
  const LoggedMove* logged = logged_move(box, index);
  if (!own_.stepper || (logged != nullptr && logged->skip)) {
    return recorded_frame(*map, logged != nullptr ? *logged : LoggedMove{box.box, {}}, tolerance(*map));
  }

  Query& driven = leader_ ? progress.leader : progress.own;
  drive_step(box.drive, index, map->layout().tile, progress.motion, driven.step);
  Frame frame{progress.own, {}, {}};
  frame.query.step = {driven.step.box, driven.step.move, progress.own.step.remainder,
                      driven.step.ignore_one_way && own_.stepper->can_drop_through()};
  const Answer answer = own_.stepper->step_one(map, frame.query, trace, stop);
  frame.result = answer.result;
  frame.message = answer.message;
  frame.judgement = judge(*map, frame.query.step, answer.result, tolerance(*map));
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

void play_lane(const Scene& scene, const Lane& lane, const StepperFactory& make_stepper, bool tracing,
               const std::function<void(const SceneBox&, std::size_t, const Frame&, const Trace&)>& visit,
               const std::stop_token& stop) {
  LanePlayer player(scene, lane, make_stepper);
  Trace trace;
  for (const SceneBox& box : scene.boxes) {
    if (!player.plays(box)) continue;
    for (auto progress = player.start(box);
         progress.frames_done < frame_count(box) && !stop.stop_requested();) {
      trace.clear();
      const Frame frame = player.advance(scene.map, box, progress, tracing ? &trace : nullptr, stop);
      visit(box, progress.frames_done, frame, trace);
    }
  }
}

}  // namespace tilescope
