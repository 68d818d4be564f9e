#include "play/player.hpp"

namespace tilescope {
namespace {

const LoggedMove* logged_move(const SceneBox& box, std::size_t frame) {
  const auto* log = std::get_if<Logged>(&box.drive);
  return log != nullptr && frame < log->moves->size() ? &(*log->moves)[frame] : nullptr;
}

/// A log that is printed with two or three decimals rounds each move, and over many frames that would add up
/// to a drift. So where the last digit accounts for the difference, the distance gone is taken as the move.
Vec2 move_before_printing(const LoggedMove& logged, double tolerance) {
  return per_axis([&](Axis axis) {
    const double move = logged.move[axis];
    const double gone = (*logged.to - logged.from.at)[axis];
    for (const double digits : {100.0, 1000.0}) {
      const auto is_printed = [&](double value) {
        return std::abs(std::remainder(value * digits, 1)) < 1e-4;
      };
      if (is_printed(move) && is_printed(gone))
        return std::abs(gone - move) <= std::min(1.5 / digits, tolerance) ? gone : move;
    }
    return move;
  });
}

}  // namespace

std::string Frame::failure() const {
  if (message) return *message;
  if (result.failure != Failure::none) return std::string(describe(result.failure));
  return is_finite(result.at) ? "" : "the result is not a finite number";
}

Frame recorded_frame(const Map& map, const LoggedMove& logged, const Standard& standard, History& history) {
  const Query query{{logged.from, logged.move, {}, logged.ignore_one_way}};
  const Answer answer{.result = {.at = logged.to.value_or(logged.from.at),
                                 .blocked = logged.report.blocked.value_or(0),
                                 .tried = logged.tried},
                      .report = logged.report};
  if (!logged.to || logged.skip) {
    history = {};
    return frame_of(query, answer, {{Verdict::unjudged}});
  }
  Step judged = query.step;
  if (!logged.tried) judged.move = move_before_printing(logged, standard.tolerance);
  return frame_of(query, answer, rule_on(standard, map, judged, answer, &history));
}

bool is_same_outcome(const Frame& a, const Frame& b) {
  // Not the results themselves, since one that is NaN equals nothing.
  return a.query.step == b.query.step && state_json(a.query) == state_json(b.query) && a.end() == b.end() &&
         a.report == b.report && a.judgement == b.judgement && a.failure() == b.failure();
}

bool stays_in_wall(const Frame& before, const Frame& frame) {
  return before.judgement.verdict == Verdict::embedded && before.end() == frame.start();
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
  // Its own lane passes on what it prints.
  if (leader_) leader_->stepper->set_muted(true);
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
  const LoggedMove* logged = logged_move(box, index);
  if (!own_.stepper || (logged != nullptr && logged->skip)) {
    return recorded_frame(*map, logged != nullptr ? *logged : LoggedMove{box.box, {}}, standard(*map),
                          progress.history);
  }

  Query& driven = leader_ ? progress.leader : progress.own;
  drive_step(box.drive, index, map->layout().tile, progress.motion, driven.step);
  Query query = progress.own;
  query.step = {driven.step.box, driven.step.move, progress.own.step.remainder, driven.step.ignore_one_way};
  const Answer answer = own_.stepper->step_one(map, query, trace, stop);
  // Only now is it known whether a user's solver heeds this.
  query.step.ignore_one_way = query.step.ignore_one_way && own_.stepper->declared().knows_drop;
  Frame frame = frame_of(query, answer, rule_on(standard(*map), *map, query.step, answer, &progress.history));
  progress.own = query_after(frame.query, answer);

  const Answer led = leader_ ? leader_->stepper->step_one(map, progress.leader, nullptr, stop) : answer;
  settle(progress.motion, frame.query.step, led.result);
  if (leader_) progress.leader = query_after(progress.leader, led);
  return frame;
}

Trace LanePlayer::trace_of(const MapRef& map, const Frame& frame, const std::stop_token& stop) const {
  Trace trace;
  // A script that raised an error has lines to show. Any other failure would only cost its time again.
  const bool is_worth_asking =
      frame.result.failure == Failure::none || (own_.lane.is<Script>() && !frame.is_unanswered);
  if (own_.stepper && is_worth_asking) own_.stepper->step_one(map, frame.query, &trace, stop);
  return trace;
}

Standard LanePlayer::standard(const Map& map) const {
  return standard_of(own_.lane, map, runs_code(own_.lane) ? own_.stepper->declared().habits : GivenHabits());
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
