#include "editor/lane_runner.hpp"

namespace tilescope {
namespace {

using namespace std::chrono_literals;

constexpr auto publish_period = 200ms;

/// Whether `later` is `earlier` with more keys pressed after the end, as in play mode.
bool continues(const SceneBox& earlier, const SceneBox& later) {
  const auto* before = std::get_if<Played>(&earlier.drive);
  const auto* after = std::get_if<Played>(&later.drive);
  if (earlier.box != later.box || earlier.states != later.states) return false;
  if (before == nullptr || after == nullptr) return earlier.drive == later.drive;
  return before->controls == after->controls && !before->keys->empty() &&
         before->keys->size() <= after->keys->size() &&
         std::equal(before->keys->begin(), before->keys->end(), after->keys->begin());
}

struct LaneState {
  Lane lane;
  StepperFactory make_stepper;
  std::optional<LanePlayer> player{};
  std::shared_ptr<const Scene> scene{};
  std::vector<Track> tracks{};
  std::vector<LanePlayer::Progress> progress{};
  std::shared_ptr<const std::vector<Track>> published{};
  std::size_t next_box = 0;
  std::size_t last_frame = 0;

  void adopt(const std::shared_ptr<const Scene>& fresh) {
    if (fresh == scene) return;
    // An edit gives a solver that kept failing another chance.
    const bool restart = !player || player->why_given_up();
    if (restart) player.emplace(*fresh, lane, make_stepper);
    const std::size_t kept = !restart && scene && scene->map == fresh->map ? tracks.size() : 0;
    last_frame = frames_that_fit(*fresh);
    tracks.resize(fresh->boxes.size());
    progress.resize(fresh->boxes.size());
    const std::shared_ptr<const Scene> before = std::exchange(scene, nullptr);
    for (std::size_t box = 0; box < tracks.size(); ++box) {
      if (box < kept && tracks[box].size() <= last_frame && continues(before->boxes[box], fresh->boxes[box]))
        continue;
      tracks[box] = {};
      progress[box] = player->start(fresh->boxes[box]);
    }
    scene = fresh;
    published = nullptr;
    next_box = 0;
  }

  /// Returns whether it got as far as `wanted` frames before `until`.
  bool play_box(std::size_t box, std::size_t wanted, Clock::time_point until, const std::stop_token& stop) {
    if (box >= tracks.size() || !player->plays(scene->boxes[box])) return true;
    const std::size_t total = std::min(frames_shown(scene->boxes[box]), last_frame);
    while (tracks[box].size() < std::min(wanted, total)) {
      if (Clock::now() > until || stop.stop_requested()) return false;
      tracks[box].push_back(player->advance(scene->map, scene->boxes[box], progress[box], nullptr, stop),
                            total);
      published = nullptr;
    }
    return true;
  }

  bool play_rest(Clock::time_point until, const std::stop_token& stop) {
    while (next_box < tracks.size() && play_box(next_box, SIZE_MAX, until, stop)) ++next_box;
    return next_box == tracks.size();
  }

  LaneRun snapshot(const RunRequest& request, std::shared_ptr<const Trace> trace) {
    if (!published) published = std::make_shared<const std::vector<Track>>(tracks);
    return {request, published, std::move(trace), {}, player->why_given_up()};
  }

  void serve(const RunRequest& request, const LaneRunner::Turn& turn) {
    adopt(request.scene);
    // Until the frame on show is reached, the window keeps its last picture; but not for long.
    Clock::time_point due = Clock::now() + publish_period;
    const auto is_due = [&] {
      if (Clock::now() < due) return false;
      due = Clock::now() + publish_period;
      return true;
    };
    while (!play_box(request.box, request.frame, Clock::now() + 30ms, turn.stop)) {
      if (turn.superseded()) return;
      if (is_due()) turn.publish(snapshot(request, nullptr));
    }
    bool done = play_rest(Clock::now() + 3ms, turn.stop);
    LaneRun run = snapshot(request, nullptr);
    const Frame* shown = run.frame(request.box, request.frame);
    const auto trace = std::make_shared<const Trace>(
        shown != nullptr ? player->trace_of(scene->map, *shown, turn.stop) : Trace());
    turn.publish(snapshot(request, trace));
    while (!done && !turn.superseded()) {
      done = play_rest(Clock::now() + 2ms, turn.stop);
      if (done || is_due()) turn.publish(snapshot(request, trace));
    }
  }
};

}  // namespace

const Frame* LaneRun::frame(std::size_t box, std::size_t number) const {
  if (!tracks || box >= tracks->size()) return nullptr;
  const std::size_t index = std::min(number, frames_shown(request.scene->boxes[box])) - 1;
  return index < (*tracks)[box].size() ? &(*tracks)[box][index] : nullptr;
}

std::size_t frames_that_fit(const Scene& scene) {
  std::size_t budget = box_frame_limit / std::max<std::size_t>(scene.lanes.size(), 1);
  if (box_frame_count(scene) + scene.boxes.size() <= budget) return SIZE_MAX;
  // Short runs are played whole, and the long ones share what is left.
  std::vector<std::size_t> lengths(scene.boxes.size());
  std::transform(scene.boxes.begin(), scene.boxes.end(), lengths.begin(), frames_shown);
  std::sort(lengths.begin(), lengths.end());
  for (std::size_t box = 0; box < lengths.size(); ++box) {
    const std::size_t each = budget / (lengths.size() - box);
    if (lengths[box] > each) return each;
    budget -= lengths[box];
  }
  return SIZE_MAX;
}

LaneRunner::Work lane_work(const Lane& lane, const StepperFactory& make_stepper) {
  return [state = std::make_shared<LaneState>(LaneState{lane, make_stepper})](const RunRequest& request,
                                                                              const LaneRunner::Turn& turn) {
    try {
      state->serve(request, turn);
    } catch (const std::exception& error) {
      state->scene = nullptr;
      state->tracks.clear();
      turn.publish({request, nullptr, nullptr, error.what()});
    }
  };
}

}  // namespace tilescope
