// Playing a scene's frames. Frames are derived from the scene and never edited.
#pragma once

#include "base/task.hpp"
#include "play/drive.hpp"
#include "play/judge_settings.hpp"

namespace tilescope {

/// One step, judged. Where a frame has several (a resize, a ride and a move), it stands for them all, and is
/// the first with a fault; or else the first that is unjudged, or else the last.
struct Frame {
  Query query;
  StepResult result;
  Ruling judgement;
  SharedText message{};
  Report report{};
  bool is_unanswered = false;  ///< The solver hung or was given up, so it is not asked about this again.
  std::shared_ptr<const std::vector<Frame>> steps{};  ///< Null if this is the only one.

  /// The frame's steps in order. It begins where the first does, and ends where the last does.
  std::span<const Frame> all() const { return steps ? std::span<const Frame>(*steps) : std::span(this, 1); }
  const Frame& first() const { return all().front(); }
  const Frame& last() const { return all().back(); }
  StepKind kind() const { return kind_of(query.step); }

  Box start() const { return query.step.box; }
  Box target() const {
    if (query.step.wanted_size) return resized(start(), *query.step.wanted_size);
    return placed_at(start(), start().at + result.tried.value_or(query.step.move));
  }
  Box end() const {
    const bool is_resized = query.step.wanted_size && result.size && judgement.verdict != Verdict::invalid;
    return with_size(placed_at(start(), is_finite(result.at) ? result.at : start().at),
                     is_resized ? *result.size : start().size);
  }
  /// Why it is invalid, or empty.
  std::string failure() const;
};

inline Frame frame_of(const Query& query, const Answer& answer, const Ruling& judgement) {
  return {query, answer.result, judgement, answer.message, answer.report, answer.hung || !answer.asked};
}

/// A logged frame as the game's own result, judged. `history` is that of its box. `others` are solids
/// besides those that were logged.
Frame recorded_frame(const Map& map, const LoggedMove& logged, const JudgeSettings& settings,
                     History& history, std::vector<Solid> others = {});
/// Adds the game's `notes` on a move to a trace.
void add_logged_notes(const LoggedMove& logged, Trace& trace);
/// Whether two frames have the same question, answer and verdict.
bool is_same_outcome(const Frame& a, const Frame& b);
/// Whether `frame` only goes on with the fault of the frame before, which left the box in a wall.
bool stays_in_wall(const Frame& before, const Frame& frame);
/// Whether two lanes' results are farther apart than `tolerance` on an axis.
inline bool differ(Vec2 a, Vec2 b, double tolerance) {
  return !(longest(a - b) <= tolerance);
}

/// For each result, whether it stands apart from the majority; where there is none, all do. Null is skipped.
std::vector<bool> odd_ones_out(const std::vector<const Frame*>& frames,
                               const std::vector<double>& tolerances);

/// Among a frame's solids, a solid box has its index in the scene plus this as its id.
inline constexpr std::uint32_t first_solid_box_id = 1U << 31U;

/// A lane that is ready to play, and the one that it follows, if any. Every frame that the editor, `render`
/// or a command shows comes from advance().
class LanePlayer {
 public:
  /// Where one box has got to.
  struct Progress {
    std::size_t frames_done = 0;
    Query own;
    Query leader;
    Motion motion;
    History history{};
    bool is_crushed = false;  ///< The box stays as it is for the rest of its frames.
  };

  LanePlayer(const Scene& scene, const Lane& lane, const StepperFactory& make_stepper);

  /// A log's lane has frames only for a logged box.
  bool plays(const SceneBox& box) const { return own_.stepper || std::holds_alternative<Logged>(box.drive); }
  Progress start(const Scene& scene, const SceneBox& box) const;
  /// `box` is one of the scene's own.
  Frame advance(const Scene& scene, const SceneBox& box, Progress& progress, Trace* trace = nullptr,
                const std::stop_token& stop = {});
  /// Call it when a solid box of the scene has changed, or anything that those meet.
  void forget_solid_boxes() { solid_runs_.reset(); }
  /// Runs a frame's steps again for its decisions.
  Trace trace_of(const MapRef& map, const Frame& frame, const std::stop_token& stop = {}) const;
  /// With the habits that the solver has declared so far.
  JudgeSettings settings(const Map& map) const;
  SharedText why_given_up() const { return own_.stepper ? own_.stepper->why_given_up() : nullptr; }

 private:
  struct LaneSolver {
    Lane lane;
    std::unique_ptr<Stepper> stepper;  // Null for a log's lane.
    bool has_answered = false;
  };
  struct Turn;
  /// A solid box is played ahead of the others, since they need its places.
  struct SolidRun {
    std::size_t box = 0;
    Progress progress;
    std::vector<Box> places;  // Before frame 1, and after each frame.
  };

  Frame advance_among(const Scene& scene, const SceneBox& box, Progress& progress, Trace* trace,
                      const std::stop_token& stop);
  void play_solid_boxes(const Scene& scene, std::size_t frames, const std::stop_token& stop);
  std::vector<Solid> solid_boxes_for(const Scene& scene, const SceneBox& box, std::size_t frame) const;

  std::optional<std::vector<SolidRun>> solid_runs_;
  LaneSolver own_;
  std::optional<LaneSolver> leader_;
};

/// Gets the box, the frame's number from 1, the frame, and its trace if one was asked for.
using FrameVisitor = std::function<void(const SceneBox&, std::size_t, const Frame&, const Trace&)>;

enum class Tracing : std::uint8_t { off, on };

/// Every frame of every box in order, of which none is kept. lane_engine.hpp keeps them.
class FrameStream {
 public:
  /// `scene` must outlive this.
  FrameStream(const Scene& scene, const Lane& lane, const StepperFactory& make_stepper,
              Tracing tracing = Tracing::off)
      : scene_(scene), player_(scene, lane, make_stepper), tracing_(tracing) {}
  /// Goes on until the slice is over. Returns whether it has reached the end.
  bool play(const FrameVisitor& visit, const TimeSlice& slice = {});
  JudgeSettings settings() const { return player_.settings(*scene_.map); }

 private:
  const Scene& scene_;
  LanePlayer player_;
  Tracing tracing_;
  std::size_t box_ = 0;
  std::optional<LanePlayer::Progress> progress_;
};

}  // namespace tilescope
