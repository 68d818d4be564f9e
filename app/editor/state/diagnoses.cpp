#include "editor/state/diagnoses.hpp"

#include "analysis/habits/measure_habits.hpp"
#include "analysis/lane_diagnoser.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"

namespace tilescope {
namespace {

/// Long enough for most, so that a dragged box keeps its cause on show.
constexpr std::chrono::milliseconds wait_for_causes{4};

const Frame* fault_on_show(const LaneRun& run) {
  const Frame* frame = run.frame(run.request.box, run.request.frame);
  return frame != nullptr && is_fault(frame->judgement.verdict) ? frame : nullptr;
}

std::uint64_t count_faults(const Map& map, const Track& track, const JudgeSettings& settings) {
  History history;
  std::uint64_t faults = 0;
  for (std::size_t index = 0; index < std::min(track.size(), moves_profiled); ++index) {
    const Frame& frame = track[index];
    if (frame.judgement.verdict == Verdict::unjudged) continue;
    const Ruling ruling =
        rule_on(settings, map, frame.query.step, {.result = frame.result, .report = frame.report}, &history);
    faults += is_fault(ruling.verdict) && ruling.verdict != Verdict::invalid ? 1U : 0U;
  }
  return faults;
}

}  // namespace

class Diagnoses::Work {
 public:
  explicit Work(StepperFactory make_stepper) : make_stepper_(std::move(make_stepper)) {}

  /// One lane in each slice, and then the habits.
  SliceOutcome<Result> run_slice(const Request& request, const TimeSlice& slice) {
    if (request != request_) {
      request_ = request;
      result_.found.clear();
      done_ = 0;
    }
    try {
      if (done_ < request.faults.size()) {
        diagnose(request.faults[done_++], slice.stop);
        const bool is_last = done_ == request.faults.size();
        return {.result = is_last ? std::optional(result_) : std::nullopt};
      }
      result_.advice = request.habits ? advise(*request.habits, slice.stop) : std::nullopt;
    } catch (const Error&) {
      // The lane itself shows why its solver cannot run.
      if (done_ < request.faults.size()) return {};
    }
    return {.result = result_, .finished = true};
  }

 private:
  struct LaneWork {
    Lane lane;
    LaneDiagnoser diagnoser;
    std::optional<GivenHabits> measured{};
  };

  LaneWork& work_for(const Question& question) {
    const std::vector<Lane>& lanes = question.run->request.scene->lanes;
    std::erase_if(lanes_, [&](const LaneWork& work) { return !is_one_of(work.lane, lanes); });
    const auto known = std::ranges::find(lanes_, question.lane, &LaneWork::lane);
    if (known != lanes_.end()) return *known;
    return lanes_.emplace_back(LaneWork{question.lane, {question.lane, make_stepper_}});
  }

  void diagnose(const Question& question, const std::stop_token& stop) {
    const LaneRun& run = *question.run;
    const Scene& scene = *run.request.scene;
    const Frame& fault = *fault_on_show(run);
    const Frame& first = run.first_of_fault(run.request.box, run.request.frame);
    result_.found.push_back({question.lane.id, scene.map, fault,
                             work_for(question).diagnoser.diagnose(scene, fault, first, run.settings, stop)});
  }

  std::optional<LaneAdvice> advise(const Question& question, const std::stop_token& stop) {
    const LaneRun& run = *question.run;
    // Another frame on show changes nothing here.
    if (advised_tracks_.lock() == run.tracks && advised_ == std::pair(question.lane.id, run.request.box))
      return last_advice_;
    advised_tracks_ = run.tracks;
    advised_ = {question.lane.id, run.request.box};
    last_advice_.reset();

    const Scene& scene = *run.request.scene;
    const Track& track = (*run.tracks)[run.request.box];
    const std::uint64_t before = count_faults(*scene.map, track, run.settings);
    if (before == 0) return std::nullopt;
    std::optional<GivenHabits>& measured = work_for(question).measured;
    if (!measured || question.lane.is<Recording>())
      measured = measure_habits_in(scene, question.lane, make_stepper_, stop);
    GivenHabits habits = measured.value_or(GivenHabits());
    habits.one_way.reset();
    const Declared declared{.habits = habits, .knows = run.settings.knows};
    const std::uint64_t after =
        count_faults(*scene.map, track, judge_settings_of(question.lane, *scene.map, declared));
    const HabitAdvice advice{habits, before, after};
    if (is_worth_advising(advice)) last_advice_ = LaneAdvice{question.lane.id, advice};
    return last_advice_;
  }

  StepperFactory make_stepper_;
  std::vector<LaneWork> lanes_;
  Request request_;
  Result result_;
  std::size_t done_ = 0;
  std::weak_ptr<const std::vector<Track>> advised_tracks_;
  std::pair<LaneId, std::size_t> advised_{};  // The lane and the box.
  std::optional<LaneAdvice> last_advice_;
};

void Diagnoses::request(const Runs& runs, std::size_t selected) {
  Request request;
  for (const LiveLane& live : runs.lanes()) {
    if (fault_on_show(*live.run) != nullptr) request.faults.push_back({live.lane, live.run});
  }
  if (selected < runs.lanes().size()) {
    const LiveLane& live = runs.lanes()[selected];
    const bool may_have_habits =
        !live.run->why_given_up && !live.lane.is<Builtin>() && live.lane.options.habits == GivenHabits();
    if (may_have_habits && live.run->frame(live.run->request.box, 1) != nullptr)
      request.habits = Question{live.lane, live.run};
  }
  if (request != request_) {
    request_ = request;
    if (!task_) {
      task_ = std::make_unique<LatestRequestTask<Request, Result>>(
          scheduler_, std::bind_front(&Work::run_slice, std::make_shared<Work>(make_stepper_)), on_result_);
    }
    task_->submit(request);
    if (!request.faults.empty())
      scheduler_.wait_until(Clock::now() + wait_for_causes, [&] { return task_->has_answered(); });
  }
  if (task_) result_ = task_->latest();
}

void Diagnoses::clear() {
  task_.reset();
  result_.reset();
  request_ = {};
}

const Diagnosis* Diagnoses::of(const LiveLane& live) const {
  const Frame* fault = fault_on_show(*live.run);
  if (fault == nullptr || !result_) return nullptr;
  for (const Found& found : result_->found) {
    if (found.lane == live.lane.id && found.map.lock() == live.run->request.scene->map &&
        is_same_outcome(found.fault, *fault))
      return &found.diagnosis;
  }
  return nullptr;
}

}  // namespace tilescope
