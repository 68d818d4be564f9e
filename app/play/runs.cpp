#include "play/runs.hpp"

namespace tilescope {
namespace {

constexpr std::chrono::milliseconds wait_for_results{8};
/// Until the frame on show is reached, the window keeps its last picture; but no longer than this.
constexpr std::chrono::milliseconds progress_period{200};
/// A lane that has been silent for this long is stuck in a step.
constexpr std::chrono::milliseconds longest_stale_result = 2 * progress_period;

LaneRun still_true_of(const LaneRun& run, const RunRequest& request) {
  LaneRun rest = run.request.scene == request.scene ? run : LaneRun{.request = {}, .settings = run.settings};
  rest.request = request;
  rest.trace = nullptr;
  return rest;
}

std::uint8_t severity_of(const Judgement& judgement, const Map& map) {
  if (!is_fault(judgement.verdict)) return 0;
  const double tiles = judgement.verdict == Verdict::invalid ? 1 : judgement.by / longest(map.layout().tile);
  // The root keeps a fault of one pixel in sight beside one of a tile.
  return static_cast<std::uint8_t>(255 * std::sqrt(tiles >= 0 && tiles < 1 ? tiles : 1));
}

/// Plays the frame on show, traces it, and then plays the rest.
struct LaneWork {
  LaneEngine engine;
  RunRequest begun{};
  std::shared_ptr<const Trace> trace{};  ///< Null until the frame on show is reached.
  Clock::time_point progress_due{};

  SliceOutcome<LaneRun> play(const RunRequest& request, const TimeSlice& slice) {
    if (request != begun) {
      if (request.scene != begun.scene)
        engine.set_scene(request.scene, {.last = frames_that_fit(*request.scene)});
      begun = request;
      trace = nullptr;
      progress_due = Clock::now() + progress_period;
    }
    const bool reached = trace || engine.play_box(request.box, request.frame, slice);
    const bool just_reached = reached && !trace;
    if (just_reached) trace = engine.trace_of(engine.snapshot(request.box, request.frame), slice.stop);
    // After a slow frame on show, the next may be as slow, and must not hold it back.
    const bool finished = reached && !(just_reached && slice.is_over()) && engine.play_all(slice);
    if (!just_reached && !finished && Clock::now() < progress_due) return {};

    LaneRun run = engine.snapshot(request.box, request.frame);
    run.trace = trace;
    progress_due = Clock::now() + progress_period;
    return {.result = std::move(run), .finished = finished};
  }
};

}  // namespace

void Runs::start_task(LiveLane& live) {
  const auto lane = std::make_shared<LaneWork>(LaneWork{{live.lane, make_stepper_}});
  auto work = [lane](const RunRequest& request, const TimeSlice& slice) -> SliceOutcome<LaneRun> {
    try {
      return lane->play(request, slice);
    } catch (const std::exception& error) {
      lane->begun = {};
      return {.result = LaneRun{.request = request, .error = error.what()}, .finished = true};
    }
  };
  live.task = std::make_unique<LaneTask>(scheduler_, std::move(work), on_result_);
}

void Runs::match_lanes(const Scene& scene) {
  const Lane* leader = find_lane(scene, scene.follow);
  const std::optional<Lane> followed = leader != nullptr ? std::optional(*leader) : std::nullopt;
  std::vector<LiveLane> matched;
  for (const Lane& lane : scene.lanes) {
    const auto same = std::ranges::find_if(lanes_, [&](const LiveLane& live) {
      return live.task && live.lane == lane && live.leader == followed;
    });
    LiveLane& live = matched.emplace_back(same != lanes_.end() ? std::move(*same) : LiveLane{lane, followed});
    if (!live.task) start_task(live);
    live.tolerance = tolerance_of(lane, *scene.map);
  }
  // With a lane more or less, every frame may have another majority.
  if (matched.size() != lanes_.size() && !matched.empty()) matched[0].track = {};
  lanes_ = std::move(matched);
}

void Runs::request(const RunRequest& request) {
  if (request == request_) return;
  if (request.scene != request_.scene) match_lanes(*request.scene);
  request_ = request;
  for (LiveLane& live : lanes_) {
    if (live.task->has_answered()) live.waiting_since = Clock::now();
    live.task->submit(request);
  }
  scheduler_.wait_until(Clock::now() + wait_for_results, [&] {
    return std::ranges::all_of(lanes_, [](const LiveLane& live) { return live.task->has_answered(); });
  });
  take_results();
}

void Runs::take_results() {
  for (LiveLane& live : lanes_) {
    if (const auto run = live.task->latest(); run != live.taken) {
      live.run = live.taken = run;
      live.waiting_since = Clock::now();
    } else if (live.run->request != request_ && Clock::now() - live.waiting_since > longest_stale_result) {
      live.run = std::make_shared<const LaneRun>(still_true_of(*live.run, request_));
    }
  }
  update_marks();
}

void Runs::update_marks() {
  const Track none;
  std::size_t first_changed = SIZE_MAX;
  std::size_t end = 0;
  for (LiveLane& live : lanes_) {
    const bool has_box = live.run->tracks && request_.box < live.run->tracks->size();
    const Track& track = has_box ? (*live.run->tracks)[request_.box] : none;
    const std::size_t same = track.shared_with(live.track);
    if (same != track.size() || same != live.marks.size()) first_changed = std::min(first_changed, same);
    live.track = track;
    live.marks.resize(track.size());
    end = std::max(end, track.size());
  }
  std::vector<const Frame*> results(lanes_.size());
  for (std::size_t index = first_changed; index < end; ++index) {
    bool alike = true;
    for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
      results[lane] = index < lanes_[lane].track.size() ? &lanes_[lane].track[index] : nullptr;
      alike = alike && results[lane] != nullptr &&
              results[lane]->last().result.at == results[0]->last().result.at;
    }
    const std::vector<bool> odd = alike ? std::vector<bool>() : disagreeing(results);
    for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
      if (results[lane] != nullptr)
        lanes_[lane].marks[index] = {results[lane]->judgement.verdict, !alike && odd[lane],
                                     severity_of(results[lane]->judgement, *request_.scene->map)};
    }
  }
}

void Runs::restart(const SolverSource& source) {
  for (LiveLane& live : lanes_) {
    if (live.lane.source != source && (!live.leader || live.leader->source != source)) continue;
    start_task(live);
    live.task->submit(request_);
    live.run = std::make_shared<const LaneRun>();
    live.taken = nullptr;
  }
  update_marks();
}

const Frame* Runs::frame(std::size_t lane, std::size_t box, std::size_t number) const {
  return lane < lanes_.size() ? lanes_[lane].run->frame(box, number) : nullptr;
}

std::vector<const Frame*> Runs::frames(std::size_t box, std::size_t number) const {
  std::vector<const Frame*> found;
  for (const LiveLane& live : lanes_) found.push_back(live.run->frame(box, number));
  return found;
}

std::vector<bool> Runs::disagreeing(const std::vector<const Frame*>& frames) const {
  std::vector<double> tolerances;
  for (const LiveLane& live : lanes_) tolerances.push_back(live.tolerance);
  return odd_ones_out(frames, tolerances);
}

bool Runs::is_idle() const {
  return std::ranges::all_of(lanes_, [](const LiveLane& live) { return live.task->is_idle(live.taken); });
}

}  // namespace tilescope
