// One open scene, with all that the editor knows of it.
#pragma once

#include <map>

#include "analysis/explain.hpp"
#include "base/job.hpp"
#include "editor/state/autosave.hpp"
#include "editor/state/diagnoses.hpp"
#include "editor/state/fault_maps.hpp"
#include "editor/state/file_watch.hpp"
#include "editor/state/following.hpp"
#include "editor/state/level_checks.hpp"
#include "editor/state/view.hpp"
#include "hosts/external.hpp"
#include "play/runs.hpp"

namespace tilescope {

/// Each lane has a task, and needs room.
inline constexpr std::size_t most_lanes = 256;

/// How long the status bar shows a message.
inline constexpr std::chrono::seconds message_lifetime{8};

/// What every open scene needs of the program around it.
struct SceneServices {
  Scheduler& scheduler;
  Path program;
  Path config;
  SolverLog log;
  std::function<void()> wake;  ///< Makes the window draw again. It may be called from any thread.
  bool measures_habits = true;
};

/// What the level that a scene came from holds now.
struct SourceScan {
  Source source;
  FileWatch files{};
  LevelArt art{};
  SubjectRef level{};
  bool changed = false;
  std::vector<std::string> warnings{};
};

/// The scene's files, and whether they have changed on disk.
struct Files {
  Path path;             ///< Empty until it has been saved.
  FileStamp stamp;       ///< When it was opened or saved.
  FileStamp seen_stamp;  ///< When it was last looked at.
  bool changed_on_disk = false;
  FileWatch source;  ///< The level, and all that it needs or lacks.
  std::vector<std::string> source_warnings;
  bool source_changed = false;
  std::string source_error;  ///< Why the changed level could not be read.
  bool is_reloaded = false;  ///< The level is, and the rest of its project has not been checked since.
  std::map<std::string, std::vector<FileStamp>> solver_stamps;  ///< By full spec.
  std::unique_ptr<Job<SourceScan>> source_scan;
};

/// The selection and the results follow the document by themselves: each function that gives one brings it up
/// to date first. So a reference to a result holds only until the next edit, selection or take_results().
class OpenScene {
 public:
  /// `path` is where it is saved, if anywhere. Throws an Error for too many lanes.
  OpenScene(const SceneServices& shared, Scene first, const Path& path = {});

  const Scene& scene() const { return document.scene(); }
  /// An edit that would break a limit changes nothing, and the status bar says why.
  void edit(const std::string& label, const std::function<void(Scene&)>& change);
  /// Does nothing if there is no box.
  void edit_box(const std::string& label, const std::function<void(SceneBox&)>& change);
  /// Replaces the lane with its id, if it differs.
  void edit_lane(const std::string& label, const Lane& lane);
  /// In the status bar.
  void say(std::string words);

  std::size_t box_index() const { return derived().box; }
  std::size_t lane_index() const { return derived().lane; }
  /// From 1.
  std::size_t frame_number() const { return derived().frame; }
  /// How many of the selected lane's decisions are shown; absent for all.
  std::optional<std::size_t> decisions_shown() const { return derived().decisions_shown; }
  /// How many of its trace's events those are; SIZE_MAX for all.
  std::size_t events_shown() const;
  // An index past the end selects the last.
  void select_box(std::size_t index) { derived_.box = index; }
  void select_lane(std::size_t index) { derived_.lane = index; }
  void show_frame(std::size_t number) { derived_.frame_wanted = number; }
  void show_decisions(std::optional<std::size_t> count) { derived_.decisions_shown = count; }
  /// Shows the whole of a frame, and pauses.
  void seek(Index frame);

  // Each is null if there is none.
  const SceneBox* selected_box() const;
  const Lane* selected_lane() const;
  const Frame* selected_frame() const;

  /// The lane that a canvas shows, or explains if they are overlaid.
  std::size_t lane_on(std::size_t canvas) const {
    return view.canvases.size() == 1 ? lane_index() : view.first_lane + canvas;
  }

  /// With the camera as it is now, which the pointer may have moved since the canvas was drawn.
  Viewport viewport(std::size_t canvas) const { return {view.camera, view.canvases[canvas].screen}; }

  const Runs& runs() const { return derived().runs; }
  /// There must be a lane.
  const LiveLane& selected_live() const { return runs().lanes()[lane_index()]; }
  /// The selected box's frame on show in a lane, or null.
  const Frame* frame_in(std::size_t lane) const { return runs().frame(lane, box_index(), frame_number()); }
  /// Whether a lane's result is for the scene and the frame as they are now.
  bool is_current(const LaneRun& run) const;
  /// What keeps a lane from running at all. Else empty.
  std::string why_not_run(const LiveLane& live) const;
  /// Why a lane has failed on the frame on show, or is stuck on the way there. Else empty.
  std::string trouble_of(const LiveLane& live) const;
  std::size_t frame_total() const { return derived().frame_total; }
  /// No box is played past this frame, for lack of memory.
  std::size_t frames_played() const { return derived().frames_played; }
  /// Those of the selected lane on the frame on show.
  const std::vector<Decision>& decisions() const { return derived().decisions; }
  /// Whether there are more than decisions() has.
  bool has_more_decisions() const;
  /// Null unless a cause has been found for the selected lane's frame. A check may find one for a sound move.
  const Diagnosis* selected_diagnosis() const;
  const Diagnosis* diagnosis_of(const LiveLane& live) const;
  /// Whether the selected box and its map are a part of a followed log, as the game logged them.
  bool shows_log() const;
  /// The log's problem that a lane's frame on show is a fault of. Null for any lane but the game's.
  const ListedProblem* problem_in(const LiveLane& live) const;
  const Diagnoses& diagnoses() const { return diagnoses_; }
  /// Asks for the causes of the faults on show. While frames fly by there is no time to read one.
  void request_diagnoses();
  /// Where the parts of the map on show come from. It is null if that is not known.
  const Origins* origins() const;
  /// Whether it is a level that lint checks. A followed log has its own problems.
  bool is_linted() const { return scene().source && !following && !is_finding; }
  const MapPicture& picture() const;
  void set_art(const LevelArt& art) { picture_.set_art(art); }
  /// Takes in what the lanes have played since. Call it once for each frame of the window.
  void take_results() { derived_.runs.take_results(); }

  /// Whether frames are going by too fast to be read.
  bool is_flowing() const;
  /// What the user calls a frame of the selected box: the game's own number for it, if a log is followed.
  std::int64_t frame_name(std::size_t number) const;

  bool is_unsaved_example() const { return is_example && files.path.empty(); }
  /// Its link is then the only way back to it.
  bool is_unsaved_link() const { return is_from_link && files.path.empty(); }
  bool may_run(const Lane& lane) const { return consent_->allows(lane); }
  /// Whether it would run if the user agreed.
  bool awaits_consent(const Lane& lane) const { return !may_run(lane) && !needs_desktop(lane); }
  /// The user has agreed to run this lane's code.
  void allow(const Lane& lane);
  /// Starts afresh the lanes that run this solver.
  void restart(const Lane& lane);
  /// It refuses code that has no consent. It may outlive this.
  const StepperFactory& make_stepper() const { return make_stepper_; }
  /// The same, but its steppers measure the habits of the user's solvers.
  const StepperFactory& make_lane_stepper() const { return make_lane_stepper_; }

  const SceneServices& services;
  Document document;
  Files files;
  View view;
  Tools tools;
  Playback playback;
  std::unique_ptr<Following> following;  ///< Null unless a game's log is open.
  Autosave autosave;
  FaultMaps fault_maps;
  LevelChecks checks;
  std::optional<FlawMark> flaw_mark;  ///< In a finding that shows a flaw of the level.
  std::map<LaneId, std::unique_ptr<Job<GivenHabits>>> habit_measurements;
  std::string message;
  Clock::time_point message_time;
  bool is_finding = false;  ///< A hunt's case, which is open on top of the scene that was hunted in.
  bool is_example = false;
  bool is_from_link = false;
  bool typing = false;  ///< A text field has the keyboard.

 private:
  struct Derived {
    Runs runs;
    std::size_t box = 0;
    std::size_t lane = 0;
    std::size_t frame = 1;
    std::size_t frame_wanted = 1;
    std::optional<std::size_t> decisions_shown{};

    std::optional<std::uint64_t> revision{};  // Of the document, when the next three were made.
    std::shared_ptr<const Scene> scene{};
    std::size_t frame_total = 1;
    std::size_t frames_played = SIZE_MAX;
    std::shared_ptr<const Trace> trace{};  // What `decisions` were made from.
    std::vector<Decision> decisions{};
  };

  struct CheckedRun {
    std::weak_ptr<const LaneRun> run;
    std::shared_ptr<const Symptom> symptom;
  };

  class Hangs;

  const Derived& derived() const;
  const Symptom* symptom_in(const LiveLane& live) const;

  std::shared_ptr<Consent> consent_ = std::make_shared<Consent>();
  std::shared_ptr<Hangs> hangs_;
  StepperFactory make_stepper_;
  StepperFactory make_lane_stepper_;
  mutable Derived derived_;
  Diagnoses diagnoses_;
  mutable Diagnosis logged_diagnosis_;  // Of the game's frame on show, with the cause of its problem.
  mutable std::map<LaneId, CheckedRun> checked_runs_;
  mutable MapPicture picture_;
  mutable std::uint64_t pictured_version_ = UINT64_MAX;
};

/// Gives a lane these habits, and keeps its others. It does nothing if the lane is gone.
void give_habits(OpenScene& open, LaneId id, const GivenHabits& habits);
/// Measures a lane's habits in the background. finish_measuring() gives it those that it has not been given.
void start_measuring(OpenScene& open, const Lane& lane);
void finish_measuring(OpenScene& open);
/// Finds the causes of a followed log's faults in the background, with any solvers of the user's that may
/// run.
void update_log_problems(OpenScene& open);
/// For a scene that is made from the open one, to be played. Throws an Error if no lane is left.
Scene without_unapproved_lanes(const OpenScene& open, Scene scene);

}  // namespace tilescope
