#include "play/player.hpp"

#include <fmt/format.h>

#include "base/pause.hpp"
#include "play/trace_reader.hpp"
#include "scene/logged_values.hpp"
#include "scene/ranges.hpp"

namespace tilescope {
namespace {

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

SharedSolids with_logged(const LoggedMove& logged, std::vector<Solid> others) {
  if (others.empty()) return logged.solids;
  others.insert(others.begin(), logged.solids.view().begin(), logged.solids.view().end());
  return others;
}

std::vector<Solid> solids_near(const Scene& scene, const Step& step, std::size_t frame,
                               const std::vector<Solid>& solid_boxes) {
  std::vector<Solid> solids = scene.solids.near(*scene.map, step, frame);
  for (const Solid& other : solid_boxes) {
    if (overlaps(other.box, reach_of(*scene.map, step, scene.solids.top_speed()))) solids.push_back(other);
  }
  return solids;
}

Frame frame_for_all(std::vector<Frame> steps) {
  const auto rank = [](const Frame& step) {
    return is_fault(step.judgement.verdict) ? 2 : step.judgement.verdict == Verdict::unjudged ? 1 : 0;
  };
  const Frame& worst = *std::ranges::max_element(steps, {}, rank);
  Frame shown = rank(worst) > 0 ? worst : steps.back();
  shown.steps = std::make_shared<const std::vector<Frame>>(std::move(steps));
  return shown;
}

/// A solver that does not know what a step is about is not asked, and leaves the box alone.
bool is_asked(const Lane& lane, const Knows& knows, StepKind kind) {
  if (kind == StepKind::resize) return knows.sizes;
  return kind != StepKind::ride || knows.solids || lane.is<Builtin>();
}

/// A traced step is the slowest, so on a busy machine it may time out where the step itself did not.
void add_trace(Stepper& stepper, const MapRef& map, const Frame& step, Trace& trace,
               const std::stop_token& stop) {
  Answer answer = stepper.step_one(map, step.query, &trace, stop);
  if (answer.hung) answer = stepper.step_one(map, step.query, &trace, stop);
  if (answer.message && !step.message)
    trace.emplace_back(
        event::Note{"Running this step again for its trace failed: " + *answer.message, {}, {}, {}});
}

}  // namespace

/// One solver's part in one frame.
struct LanePlayer::Turn {
  LaneSolver& solver;
  const Scene& scene;
  Query& query;  ///< It follows the box from step to step.
  History* history = nullptr;
  Trace* trace = nullptr;
  const std::stop_token& stop;
  const std::vector<Solid>& solid_boxes;

  Knows knows() {
    // A user's solver declares itself with its first answer.
    if (!solver.has_answered && runs_code(solver.lane))
      solver.stepper->step_one(scene.map, {{query.step.box, {}}, query.state}, nullptr, stop);
    solver.has_answered = true;
    return solver.stepper->declared().knows;
  }

  /// A habit can only excuse a fault, so measuring waits for the first one. A case is judged with the habits
  /// that it was saved with.
  Ruling judged(const Step& step, const Answer& answer) {
    const auto rule = [&] {
      return rule_on(judge_settings_of(solver.lane, *scene.map, solver.stepper->declared()), *scene.map, step,
                     answer, history);
    };
    const History before = *history;
    const Ruling ruling = rule();
    const bool may_be_habit =
        is_fault(ruling.verdict) && ruling.verdict != Verdict::invalid && scene.expect->empty();
    if (!may_be_habit || !solver.stepper->measure_habits(*scene.map, step.box.size, stop)) return ruling;
    *history = before;
    return rule();
  }

  Frame take(const Step& driven, Vec2 move, std::optional<Vec2> size, SharedSolids solids) {
    Query asked{{query.step.box, move, query.step.remainder, driven.ignore_one_way, {}, size}, query.state};
    asked.set_solids(std::move(solids));
    const StepKind kind = kind_of(asked.step);
    const Answer answer =
        kind == StepKind::move || is_asked(solver.lane, knows(), kind)
            ? solver.stepper->step_one(scene.map, asked, trace, stop)
            : Answer{{.at = asked.step.box.at, .remainder = asked.step.remainder}, asked.state};
    solver.has_answered = true;
    // Only now is it known whether a user's solver heeds this.
    asked.step.ignore_one_way = asked.step.ignore_one_way && solver.stepper->declared().knows_drop;
    Frame frame = frame_of(asked, answer, history != nullptr ? judged(asked.step, answer) : Ruling());
    query = query_after(asked, answer);
    if (!size_problem(query.step.box.size, scene.map->layout().tile).empty()) query.step.box = asked.step.box;
    return frame;
  }

  /// `driven` has the box and the move. `index` counts from 0.
  Frame play(const SceneBox& box, std::size_t index, Step driven) {
    const LoggedMove* logged = logged_move(box, index);
    // A capsule that stands up gets back the radius that did not fit its crouch.
    if (logged == nullptr) driven.box.radius = with_size(box.box, driven.box.size).radius;
    query.step.box = driven.box;
    const WantedSize* wanted = logged == nullptr ? size_wanted_on(box, index + 1) : nullptr;
    if (wanted != nullptr && wanted->size != driven.box.size && (wanted->frame == index + 1 || knows().sizes))
      driven.wanted_size = wanted->size;
    const std::vector<Solid> solids = solids_near(scene, driven, index, solid_boxes);
    if (logged != nullptr) return take(driven, driven.move, driven.wanted_size, with_logged(*logged, solids));
    const bool has_ride = any_moves(solids);
    if (!has_ride && !driven.wanted_size) return take(driven, driven.move, {}, solids);

    std::vector<Frame> steps;
    if (driven.wanted_size) steps.push_back(take(driven, {}, driven.wanted_size, before_their_moves(solids)));
    if (has_ride) steps.push_back(take(driven, {}, {}, solids));
    if (!steps.back().result.crushed)
      steps.push_back(take(driven, driven.move, {}, after_their_moves(solids)));
    return frame_for_all(std::move(steps));
  }
};

std::string Frame::failure() const {
  if (message) return *message;
  if (result.failure != Failure::none) return std::string(describe(result.failure));
  return is_finite(result.at) ? "" : "the result is not a finite number";
}

Frame recorded_frame(const Map& map, const LoggedMove& logged, const JudgeSettings& settings,
                     History& history, std::vector<Solid> others) {
  Query query{{logged.from, logged.move, {}, logged.ignore_one_way, {}, logged.wanted_size}};
  query.set_solids(with_logged(logged, std::move(others)));
  Answer answer{.result = {.at = logged.to.value_or(logged.from.at),
                           .blocked = logged.report.blocked.value_or(0),
                           .tried = logged.tried,
                           .size = logged.to_size,
                           .crushed = logged.crushed},
                .report = logged.report};
  if (const std::string* part = is_finite(answer.result.at) ? nullptr : extra_of(logged, "not_finite"))
    answer.message = share_text(
        fmt::format("it was given a {} that is not a finite number", *part == "\"move\"" ? "move" : "start"));
  if (!logged.to || logged.skip || (logged.wanted_size && !logged.to_size)) {
    history = {};
    return frame_of(query, answer, {{Verdict::unjudged}});
  }
  Step judged = query.step;
  // A game may log all of its platforms with each move. One that is far away must not turn off the audits.
  const Box start = logged.from;
  const Box way =
      hull(hull(start, placed_at(start, start.at + logged.move)), placed_at(start, answer.result.at));
  const auto is_near = [&](const Solid& solid) {
    return overlaps(hull(solid.box, solid.moved()), grown(way, map.layout().tile));
  };
  if (kind_of(judged) == StepKind::mixed && std::ranges::none_of(judged.solids, is_near)) judged.solids = {};
  if (!logged.tried && kind_of(judged) == StepKind::move)
    judged.move = move_before_printing(logged, settings.tolerance);
  return frame_of(query, answer, rule_on(settings, map, judged, answer, &history));
}

void add_logged_notes(const LoggedMove& logged, Trace& trace) {
  if (const std::string* notes = extra_of(logged, "notes"))
    read_notes(JsonDocument(*notes, "notes").root(), trace);
}

bool is_same_outcome(const Frame& a, const Frame& b) {
  // Not the results themselves, since one that is NaN equals nothing.
  return a.query.step == b.query.step && state_json(a.query) == state_json(b.query) && a.end() == b.end() &&
         a.last().end() == b.last().end() && a.result.crushed == b.result.crushed && a.report == b.report &&
         a.judgement == b.judgement && a.failure() == b.failure();
}

bool stays_in_wall(const Frame& before, const Frame& frame) {
  return before.judgement.verdict == Verdict::embedded && before.end() == frame.start();
}

std::vector<bool> odd_ones_out(const std::vector<const Frame*>& frames,
                               const std::vector<double>& tolerances) {
  std::vector<bool> odd(frames.size());
  for (std::size_t lane = 0; lane < frames.size(); ++lane) {
    int lead = 1;  // How many more agree with it than not, itself included.
    for (std::size_t other = 0; other < frames.size(); ++other) {
      if (other == lane || frames[lane] == nullptr || frames[other] == nullptr) continue;
      const double tolerance = std::max(tolerances[lane], tolerances[other]);
      lead += differ(frames[lane]->last().result.at, frames[other]->last().result.at, tolerance) ? -1 : 1;
    }
    odd[lane] = lead <= 0;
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

/// Within a frame the boxes move in their order, so a box meets the earlier ones where they have ended.
std::vector<Solid> LanePlayer::solid_boxes_for(const Scene& scene, const SceneBox& box,
                                               std::size_t frame) const {
  std::vector<Solid> solids;
  if (!solid_runs_) return solids;
  for (const SolidRun& run : *solid_runs_) {
    const SceneBox* other = &scene.boxes[run.box];
    if (other == &box) continue;
    const std::size_t done = std::min(frame + (std::less()(other, &box) ? 1 : 0), run.places.size() - 1);
    solids.push_back(
        {.box = run.places[done], .id = first_solid_box_id + static_cast<std::uint32_t>(run.box)});
  }
  return solids;
}

void LanePlayer::play_solid_boxes(const Scene& scene, std::size_t frames, const std::stop_token& stop) {
  if (!solid_runs_) {
    solid_runs_.emplace();
    for (std::size_t index = 0; index < scene.boxes.size(); ++index) {
      const SceneBox& box = scene.boxes[index];
      if (box.is_solid) solid_runs_->push_back({index, start(scene, box), {box.box}});
    }
  }
  std::vector<SolidRun>& runs = *solid_runs_;
  const auto is_behind = [&](const SolidRun& run) {
    const SceneBox& box = scene.boxes[run.box];
    return plays(box) && run.progress.frames_done < std::min(frames, frame_count(box));
  };
  while (std::ranges::any_of(runs, is_behind)) {
    std::size_t frame = SIZE_MAX;
    for (const SolidRun& run : runs)
      frame = is_behind(run) ? std::min(frame, run.progress.frames_done) : frame;
    allow_pause();
    for (SolidRun& run : runs) {
      if (!is_behind(run) || run.progress.frames_done != frame) continue;
      const SceneBox& box = scene.boxes[run.box];
      advance_among(scene, box, run.progress, nullptr, stop);
      const LoggedMove* logged = logged_move(box, frame);
      const Box place =
          logged != nullptr ? end_of(*logged) : (leader_ ? run.progress.leader : run.progress.own).step.box;
      run.places.push_back(solid_problem({place}, scene.map->layout().tile).empty() ? place
                                                                                    : run.places.back());
    }
  }
}

Frame LanePlayer::advance(const Scene& scene, const SceneBox& box, Progress& progress, Trace* trace,
                          const std::stop_token& stop) {
  play_solid_boxes(scene, progress.frames_done + 1, stop);
  return advance_among(scene, box, progress, trace, stop);
}

Frame LanePlayer::advance_among(const Scene& scene, const SceneBox& box, Progress& progress, Trace* trace,
                                const std::stop_token& stop) {
  const Map& map = *scene.map;
  const std::size_t index = progress.frames_done++;
  const std::vector<Solid> others = solid_boxes_for(scene, box, index);
  const LoggedMove* logged = logged_move(box, index);
  if (!own_.stepper || (logged != nullptr && logged->skip)) {
    const LoggedMove& move = logged != nullptr ? *logged : LoggedMove{box.box, {}};
    if (trace != nullptr && !own_.stepper) add_logged_notes(move, *trace);
    return recorded_frame(
        map, move, settings(map), progress.history,
        solids_near(scene, {move.from, move.move, {}, false, {}, move.wanted_size}, index, others));
  }
  Step driven = (leader_ ? progress.leader : progress.own).step;
  if (progress.is_crushed) {
    return {.query = {{driven.box, {}}},
            .result = {.at = driven.box.at, .crushed = true},
            .judgement = {},
            .is_unanswered = true};
  }

  drive_step(box.drive, index, map.layout().tile, progress.motion, driven);
  Frame frame =
      Turn{own_, scene, progress.own, &progress.history, trace, stop, others}.play(box, index, driven);
  std::optional<Frame> led;
  if (leader_)
    led = Turn{*leader_, scene, progress.leader, nullptr, nullptr, stop, others}.play(box, index, driven);
  const Frame& last = (led ? *led : frame).last();
  settle(progress.motion, last.query.step, last.result);
  progress.is_crushed = last.result.crushed && logged == nullptr;
  return frame;
}

Trace LanePlayer::trace_of(const MapRef& map, const Frame& frame, const std::stop_token& stop) const {
  Trace trace;
  for (const Frame& step : own_.stepper ? frame.all() : std::span<const Frame>()) {
    // A script that raised an error has lines to show. Any other failure would only cost its time again.
    const bool is_worth_asking =
        !step.is_unanswered && (step.result.failure == Failure::none || own_.lane.is<Script>());
    if (is_worth_asking && is_asked(own_.lane, own_.stepper->declared().knows, step.kind()))
      add_trace(*own_.stepper, map, step, trace, stop);
  }
  return trace;
}

JudgeSettings LanePlayer::settings(const Map& map) const {
  return judge_settings_of(own_.lane, map, own_.stepper ? own_.stepper->declared() : Declared());
}

bool FrameStream::play(const FrameVisitor& visit, const TimeSlice& slice) {
  Trace trace;
  for (; box_ < scene_.boxes.size(); ++box_, progress_.reset()) {
    const SceneBox& box = scene_.boxes[box_];
    if (!player_.plays(box)) continue;
    if (!progress_) progress_ = player_.start(scene_, box);
    while (progress_->frames_done < frame_count(box)) {
      trace.clear();
      const Frame frame =
          player_.advance(scene_, box, *progress_, tracing_ == Tracing::on ? &trace : nullptr, slice.stop);
      visit(box, progress_->frames_done, frame, trace);
      if (slice.is_over()) return false;
    }
  }
  return true;
}

}  // namespace tilescope
