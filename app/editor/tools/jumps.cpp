// Going to faults and disagreements, and pausing on them.
#include <fmt/format.h>
#include "editor/tools/playback.hpp"

#include "base/text.hpp"
#include "editor/state/leading.hpp"
#include "editor/tools/follow.hpp"
#include "editor/tools/tools.hpp"

namespace tilescope {
namespace {

/// The one lane to look in, or none for all.
using LaneChoice = std::optional<std::size_t>;

FrameMark mark_at(const LiveLane& live, std::size_t frame) {
  return frame >= 1 && frame <= live.marks.size() ? live.marks[frame - 1] : FrameMark();
}

/// The first chosen lane in which a stretch of faults, or of disagreement, begins at this frame.
std::optional<std::size_t> lane_marked_at(const std::vector<LiveLane>& lanes, const LaneChoice& choice,
                                          std::size_t frame, MarkKind kind) {
  const std::size_t end = std::min(choice ? *choice + 1 : SIZE_MAX, lanes.size());
  for (std::size_t lane = choice.value_or(0); lane < end && kind == MarkKind::disagreement; ++lane) {
    if (mark_at(lanes[lane], frame - 1).disagrees) return std::nullopt;
  }
  for (std::size_t lane = choice.value_or(0); lane < end; ++lane) {
    const FrameMark mark = mark_at(lanes[lane], frame);
    const bool new_fault = is_fault(mark.verdict) && mark.verdict != mark_at(lanes[lane], frame - 1).verdict;
    if (kind == MarkKind::fault ? new_fault : mark.disagrees) return lane;
  }
  return std::nullopt;
}

void show_mark(OpenScene& open, std::size_t frame, std::size_t lane) {
  open.seek(static_cast<Index>(frame));
  open.select_lane(lane);
  frame_event(open);
}

bool jump_within(OpenScene& open, LaneChoice choice, Way way, MarkKind kind) {
  const std::vector<LiveLane>& lanes = open.runs().lanes();
  const bool has_checks =
      kind == MarkKind::fault && open.shows_log() && open.selected_lane()->is<Recording>();
  const std::size_t last = way == Way::forward ? open.frame_total() : 1;
  for (std::size_t frame = open.frame_number(); frame != last;) {
    frame = way == Way::forward ? frame + 1 : frame - 1;
    if (const auto lane = lane_marked_at(lanes, choice, frame, kind)) {
      show_mark(open, frame, *lane);
      return true;
    }
    if (has_checks && has_check_fault(open, frame) && !has_check_fault(open, frame - 1)) {
      show_mark(open, frame, open.lane_index());
      return true;
    }
  }
  return false;
}

struct Peak {
  double by = 0;
  std::size_t frame = 0;
};

/// The largest fault of each stretch, the worst first. A solver's failure is worse than any distance.
std::vector<Peak> peaks_of(const LiveLane& live) {
  std::vector<Peak> peaks;
  for (std::size_t frame = 1; frame <= live.marks.size(); ++frame) {
    const Verdict verdict = mark_at(live, frame).verdict;
    if (!is_fault(verdict)) continue;
    const Peak here{verdict == Verdict::invalid ? HUGE_VAL : live.track[frame - 1].judgement.by, frame};
    if (verdict != mark_at(live, frame - 1).verdict) peaks.push_back(here);
    if (here.by > peaks.back().by) peaks.back() = here;
  }
  std::ranges::stable_sort(peaks, std::greater(), &Peak::by);
  return peaks;
}

}  // namespace

void jump_to_mark(OpenScene& open, Way way, MarkKind kind) {
  if (open.selected_lane() == nullptr || jump_within(open, open.lane_index(), way, kind)) return;
  if (open.following && kind == MarkKind::fault && jump_past_excerpt(open, way)) return;
  if (!leading_lane(open.scene()) && jump_within(open, LaneChoice(), way, kind)) return;
  // The frame on show may be the only one, and is still what the user is after.
  const FrameMark here = mark_at(open.selected_live(), open.frame_number());
  if (kind == MarkKind::fault ? is_fault(here.verdict) : here.disagrees) frame_event(open);
  open.say(fmt::format("{} has no new {} {} this frame.", title_of(*open.selected_lane()),
                       kind == MarkKind::fault ? "fault" : "disagreement",
                       way == Way::forward ? "after" : "before"));
}

void jump_to_worst(OpenScene& open) {
  if (open.selected_lane() == nullptr) return;
  const std::string title = title_of(*open.selected_lane());
  const std::vector<Peak> peaks = peaks_of(open.selected_live());
  if (peaks.empty()) return open.say(fmt::format("{} has no fault in this box's run.", title));
  const auto on_show = std::ranges::find_if(
      peaks, [&](const Peak& peak) { return peak.frame == open.frame_number() && open.view.shows_worst; });
  const std::size_t rank =
      on_show == peaks.end() ? 0 : static_cast<std::size_t>(on_show - peaks.begin() + 1) % peaks.size();
  show_mark(open, peaks[rank].frame, open.lane_index());
  open.view.shows_worst = true;
  open.say(fmt::format(
      "Frame {} is {} of {} in {}.{}", open.frame_name(peaks[rank].frame),
      rank == 0 ? "the worst" : fmt::format("number {} by size", rank + 1),
      peaks.size() == 1 ? "its one stretch of faults" : with_commas(peaks.size()) + " stretches of faults",
      title, peaks.size() > 1 ? " Q goes to the next worst." : ""));
}

void pause_if_asked(OpenScene& open, const Settings& settings) {
  const std::vector<LiveLane>& lanes = open.runs().lanes();
  LaneChoice choice;
  // Whoever drives is watching one lane.
  if (leading_lane(open.scene()) || open.playback.is_driving()) choice = open.lane_index();
  Playback& playback = open.playback;
  std::size_t ready = open.frame_number();
  for (const LiveLane& live : lanes) {
    if (!live.marks.empty()) ready = std::min(ready, live.marks.size());
  }
  while (playback.checked < ready) {
    const std::size_t frame = ++playback.checked;
    const auto fault =
        settings.pause_on_fault ? lane_marked_at(lanes, choice, frame, MarkKind::fault) : std::nullopt;
    const auto odd = settings.pause_on_disagreement
                         ? lane_marked_at(lanes, choice, frame, MarkKind::disagreement)
                         : std::nullopt;
    if (!fault && !odd) continue;
    const LiveLane& live = lanes[fault ? *fault : *odd];
    const ListedProblem* listed = fault && live.lane.is<Recording>() && open.shows_log()
                                      ? open.following->problem_at(frame - 1)
                                      : nullptr;
    if (listed != nullptr && listed->is_ignored() && !odd) continue;
    open.say(
        fmt::format("Paused at frame {}: {} {}{}. {} goes on.", open.frame_name(frame), title_of(live.lane),
                    fault ? fmt::format("is {}", verdict_label(live.track[frame - 1].judgement)) : "differs",
                    listed != nullptr ? fmt::format(" ({})", name_of(listed->problem().cause())) : "",
                    playback.is_driving() ? "P" : "Space"));
    const SavedCamera before{open.view.camera, open.view.framing};
    show_mark(open, frame, fault ? *fault : *odd);
    open.view.before_pause = before;
    return;
  }
}

}  // namespace tilescope
