#include "editor/state/open_scene.hpp"
#include "editor/state/window_words.hpp"

#include "analysis/checks/lane_checks.hpp"
#include "analysis/habits/measure_habits.hpp"
#include "analysis/habits/measuring_stepper.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "editor/state/leading.hpp"
#include "render/picture.hpp"
#include "scene/edits.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_decisions = 400;

std::size_t within(std::size_t index, std::size_t count) {
  return count == 0 ? 0 : std::min(index, count - 1);
}

/// The lane that the scene is about is the user's own, or else the first with a fault.
std::size_t most_telling_lane(const Scene& scene) {
  if (const std::optional<std::size_t> own = leading_lane(scene)) return *own;
  for (std::size_t lane = 0; lane < scene.lanes.size() && !scene.boxes.empty(); ++lane) {
    if (scene.follow != LaneId::none) return lane;
    try {
      LanePlayer player(scene, scene.lanes[lane], make_builtin_stepper);
      auto progress = player.start(scene, scene.boxes[0]);
      if (is_fault(player.advance(scene, scene.boxes[0], progress).judgement.verdict)) return lane;
    } catch (const Error&) {
      return lane;  // It will show what is wrong.
    }
  }
  return 0;
}

}  // namespace

/// What each lane's solver was last stuck on. Any thread may add to it.
class OpenScene::Hangs {
 public:
  void add(LaneId lane, const std::string& words) {
    const std::lock_guard lock(mutex_);
    messages_[lane] = words;
  }

  /// Empty if there is none.
  std::string of(LaneId lane) const {
    const std::lock_guard lock(mutex_);
    return found_or(messages_, lane, "");
  }

  void clear() {
    const std::lock_guard lock(mutex_);
    messages_.clear();
  }

 private:
  mutable std::mutex mutex_;
  std::map<LaneId, std::string> messages_;
};

OpenScene::OpenScene(const SceneServices& shared, Scene first, const Path& path)
    : services(shared),
      document(std::move(first)),
      autosave(shared.scheduler, shared.config),
      fault_maps(shared.scheduler, shared.wake),
      hangs_(std::make_shared<Hangs>()),
      make_stepper_(
          stepper_factory({.host_program = shared.program,
                           .consent = consent_,
                           .log = shared.log,
                           .on_hang =
                               [hangs = hangs_, wake = shared.wake](LaneId lane, const std::string& words) {
                                 hangs->add(lane, words);
                                 wake();
                               }})),
      make_lane_stepper_(shared.measures_habits ? measuring_habits(make_stepper_) : make_stepper_),
      derived_{.runs = Runs(shared.scheduler, make_lane_stepper_, shared.wake)},
      diagnoses_(shared.scheduler, make_stepper_, shared.wake) {
  if (scene().lanes.size() > most_lanes)
    fail("{}: it has {} lanes, and the editor's limit is {}", path.string(), scene().lanes.size(),
         most_lanes);
  select_lane(most_telling_lane(scene()));
  if (!path.empty()) files.path = full_path(path);
  files.stamp = files.seen_stamp = stamp_of(files.path);
}

const OpenScene::Derived& OpenScene::derived() const {
  Derived& state = derived_;
  if (state.revision != document.revision()) {
    state.revision = document.revision();
    state.scene = std::make_shared<const Scene>(scene());
    state.frame_total = frames_to_watch(scene());
    state.frames_played = frames_that_fit(scene());
    hangs_->clear();
  }
  state.box = within(state.box, scene().boxes.size());
  state.lane = within(state.lane, scene().lanes.size());
  state.frame = std::clamp<std::size_t>(state.frame_wanted, 1, state.frame_total);
  // The first digits of a number may make the run shorter than the whole number does.
  if (!typing) state.frame_wanted = state.frame;
  state.runs.request({state.scene, state.box, state.frame});

  const std::vector<LiveLane>& lanes = state.runs.lanes();
  const std::shared_ptr<const Trace> trace = lanes.empty() ? nullptr : lanes[state.lane].run->trace;
  if (trace != state.trace) {
    state.trace = trace;
    state.decisions =
        trace ? explain(*trace, most_decisions, ScriptLines::included) : std::vector<Decision>();
  }
  if (state.decisions_shown > state.decisions.size()) state.decisions_shown.reset();
  return state;
}

void OpenScene::edit(const std::string& label, const std::function<void(Scene&)>& change) {
  try {
    if (const std::size_t dropped = document.edit(label, change); dropped > 0)
      say(fmt::format("Dropped {} of frames that are gone; Ctrl+Z undoes that.",
                      counted(dropped, "expectation")));
  } catch (const Error& error) {
    // The digits typed so far were taken, but they are not what was meant.
    if (typing) document.cancel_gesture();
    say(fmt::format("Not changed: {}", error.what()));
  }
}

void OpenScene::edit_box(const std::string& label, const std::function<void(SceneBox&)>& change) {
  const std::size_t index = box_index();
  if (index < scene().boxes.size()) edit(label, [&](Scene& changed) { change(changed.boxes[index]); });
}

void OpenScene::edit_lane(const std::string& label, const Lane& lane) {
  if (lane != *find_lane(scene(), lane.id)) edit(label, [&](Scene& changed) { replace_lane(changed, lane); });
}

void OpenScene::say(std::string words) {
  message = with_short_paths(std::move(words));
  message_time = Clock::now();
}

void OpenScene::seek(Index frame) {
  show_frame(static_cast<std::size_t>(std::max<Index>(frame, 1)));
  show_decisions(std::nullopt);
  playback.pause();
}

const SceneBox* OpenScene::selected_box() const {
  return scene().boxes.empty() ? nullptr : &scene().boxes[box_index()];
}

const Lane* OpenScene::selected_lane() const {
  return scene().lanes.empty() ? nullptr : &scene().lanes[lane_index()];
}

const Frame* OpenScene::selected_frame() const {
  const Derived& state = derived();
  if (scene().boxes.empty()) return nullptr;
  if (following && !scene().lanes.empty()) {
    // Another part of the log counts its frames from another move.
    const LaneRun& run = *state.runs.lanes()[state.lane].run;
    if (run.request.scene != state.scene) return run.frame(run.request.box, run.request.frame);
  }
  return state.runs.frame(state.lane, state.box, state.frame);
}

bool OpenScene::is_current(const LaneRun& run) const {
  return run.request.scene == derived().scene && run.request.frame == frame_number();
}

std::string OpenScene::why_not_run(const LiveLane& live) const {
  if (awaits_consent(live.lane)) return "It needs your consent. Press Review... above.";
  const Lane* leader = find_lane(scene(), scene().follow);
  if (leader != nullptr && awaits_consent(*leader))
    return "It starts from a lane that needs your consent. Press Review... above.";
  return live.run->error;
}

std::string OpenScene::trouble_of(const LiveLane& live) const {
  const Frame* frame = live.run->frame(box_index(), frame_number());
  if (frame != nullptr) return frame->failure();
  return live.task->is_idle(live.taken) ? "" : hangs_->of(live.lane.id);
}

std::size_t OpenScene::events_shown() const {
  const std::optional<std::size_t> shown = decisions_shown();
  return !shown ? SIZE_MAX : *shown == 0 ? 0 : decisions()[*shown - 1].event + 1;
}

bool OpenScene::has_more_decisions() const {
  const Derived& state = derived();
  return !state.decisions.empty() && state.decisions.back().event + 1 < state.trace->size();
}

const Diagnosis* OpenScene::selected_diagnosis() const {
  return scene().lanes.empty() ? nullptr : diagnosis_of(selected_live());
}

bool OpenScene::shows_log() const {
  const SceneBox* box = selected_box();
  const auto* log = box != nullptr ? std::get_if<Logged>(&box->drive) : nullptr;
  return following && log != nullptr && &*log->moves == &*following->shown.moves &&
         scene().map == following->scene_shown.map && scene().solids == following->scene_shown.solids;
}

const ListedProblem* OpenScene::problem_in(const LiveLane& live) const {
  if (!live.lane.is<Recording>() || !shows_log() || is_flowing() || !is_current(*live.run)) return nullptr;
  return following->problem_at(frame_number() - 1);
}

/// What a check of the game loop finds on a lane's frame on show, in a case that asks for the checks.
const Symptom* OpenScene::symptom_in(const LiveLane& live) const {
  if (!scene().needs_audit || is_flowing()) return nullptr;
  CheckedRun& checked = checked_runs_[live.lane.id];
  if (checked.run.lock() != live.run) checked = {live.run, symptom_on_show(*live.run, live.lane)};
  return checked.symptom.get();
}

const Diagnosis* OpenScene::diagnosis_of(const LiveLane& live) const {
  if (!live.lane.is<Recording>() || !shows_log()) {
    const Symptom* symptom = symptom_in(live);
    return symptom != nullptr ? &symptom->diagnosis : diagnoses_.of(live);
  }
  // One move gives only a guess at its cause. The whole log gives the one in the Problems tab.
  const ListedProblem* listed = problem_in(live);
  const Frame* frame = live.run->frame(box_index(), frame_number());
  if (listed == nullptr || frame == nullptr) return nullptr;
  const Diagnosis* guess = following->shown.diagnoses[frame_number() - 1].get();
  const bool is_checks = guess != nullptr && is_from_check(guess->cause);
  if (!is_checks && !is_fault(frame->judgement.verdict)) return nullptr;
  if (guess == nullptr) guess = diagnoses_.of(live);
  if (guess == nullptr) return nullptr;
  logged_diagnosis_ = with_cause(*guess, listed->problem().cause());
  return &logged_diagnosis_;
}

bool OpenScene::is_flowing() const {
  return !playback.is_paused() ||
         (following && following->mode == Following::Mode::live && following->is_game_running());
}

std::int64_t OpenScene::frame_name(std::size_t number) const {
  const LoggedMove* logged =
      following && selected_box() != nullptr ? logged_move(*selected_box(), number - 1) : nullptr;
  const auto counted = static_cast<std::int64_t>(number);
  return logged != nullptr ? logged->game_frame.value_or(counted) : counted;
}

void OpenScene::request_diagnoses() {
  if (!is_flowing()) diagnoses_.request(runs());
}

const Origins* OpenScene::origins() const {
  if (following && following->shown.segment) return following->shown.segment->origins();
  return checks.level() ? checks.level()->origins.get() : nullptr;
}

const MapPicture& OpenScene::picture() const {
  const MapVersions& maps = document.maps();
  if (pictured_version_ != maps.version())
    picture_.set_map(*maps.current(), maps.changed_since(pictured_version_));
  pictured_version_ = maps.version();
  return picture_;
}

void OpenScene::allow(const Lane& lane) {
  if (may_run(lane)) return;
  consent_->allow(lane);
  restart(lane);
}

void OpenScene::restart(const Lane& lane) {
  fault_maps.clear();
  diagnoses_.clear();
  if (following) following->problems.ask_again();
  derived_.runs.restart(lane.source);
  hangs_->clear();
}

void give_habits(OpenScene& open, LaneId id, const GivenHabits& habits) {
  const Lane* found = find_lane(open.scene(), id);
  if (found == nullptr) return;
  Lane lane = *found;
  lane.options.habits = either(habits, lane.options.habits);
  open.edit_lane("Set the habits", lane);
}

void start_measuring(OpenScene& open, const Lane& lane) {
  open.habit_measurements[lane.id] = std::make_unique<Job<GivenHabits>>(
      open.services.scheduler,
      [scene = open.scene(), lane, make_stepper = open.make_stepper()](const TimeSlice& slice) {
        return measure_habits_in(scene, lane, make_stepper, slice.stop);
      });
}

void finish_measuring(OpenScene& open) {
  auto& jobs = open.habit_measurements;
  const auto done = std::ranges::find_if(jobs, [](const auto& entry) { return entry.second->is_done(); });
  if (done == jobs.end()) return;
  const auto ended = jobs.extract(done);
  const GivenHabits measured = ended.mapped()->take();
  const Lane* lane = find_lane(open.scene(), ended.key());
  if (lane == nullptr) return;
  const std::string text = habits_text(measured);
  open.say(fmt::format("Measured for {}: {}.", title_of(*lane), text.empty() ? "no habits" : text));
  give_habits(open, lane->id, either(lane->options.habits, measured));
}

void update_log_problems(OpenScene& open) {
  if (!open.following) return;
  OwnSolvers solvers{{}, open.make_stepper()};
  for (const Lane& lane : open.scene().lanes) {
    if (runs_code(lane) && open.may_run(lane)) solvers.lanes.push_back(lane);
  }
  open.following->problems.update(open.following->feed, open.services.scheduler, solvers);
}

Scene without_unapproved_lanes(const OpenScene& open, Scene scene) {
  for (const Lane& lane : open.scene().lanes) {
    if (!open.may_run(lane)) remove_lane(scene, lane.id);
  }
  if (scene.lanes.empty()) fail("there is no lane that may run");
  return scene;
}

}  // namespace tilescope
