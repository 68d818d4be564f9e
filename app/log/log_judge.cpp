#include "log/log_judge.hpp"

#include <fmt/format.h>
#include "log/bump_filter.hpp"

#include <utility>

#include "analysis/explain.hpp"
#include "analysis/habits/measure_habits.hpp"
#include "base/pause.hpp"
#include "base/text.hpp"
#include "scene/footprint.hpp"
#include "scene/logged_values.hpp"

namespace tilescope {
namespace {

/// Each waiting move holds its version of the map.
constexpr std::size_t most_waiting_bytes = std::size_t{64} << 20U;
constexpr std::size_t most_reasons = 32;
/// A fault that may prove a habit waits for so many moves that take a box somewhere, since a box at rest
/// shows little; and for so many of any kind. At 60 frames a second, that is 5 and 30 seconds.
constexpr std::uint64_t most_motions_waited = 300;
constexpr std::size_t most_moves_waited = 1800;

Frame logged_frame(const LogSegment& segment, const LoggedMove& logged, const JudgeSettings& settings,
                   History& history) {
  const History before = history;
  const auto frame_with = [&](const JudgeSettings& used) {
    history = before;
    return recorded_frame(*segment.map, logged, used, history,
                          segment.solids.near(*segment.map, step_of(logged), 0));
  };
  Frame frame = frame_with(settings);
  // Godot does not snap a move that has met the floor, so it may end above a crest whatever its snap is.
  const bool is_at_crest = frame.judgement.verdict == Verdict::hopped && segment.engine == Engine::godot &&
                           (frame.end().at.y < frame.start().at.y - settings.habits.skin ||
                            frame.judgement.by < settings.habits.step);
  if (!is_at_crest) return frame;
  JudgeSettings lenient = settings;
  lenient.habits.promises.stick = false;
  return frame_with(lenient);
}

}  // namespace

std::size_t bytes_of(const Map& map) {
  return sizeof(Map) + map.data().size() * (map.has_shapes() ? 1 + sizeof(ShapeId) : 1) +
         512 * map.shapes().size();
}

std::size_t bytes_of(const LoggedMove& logged) {
  return sizeof(LoggedMove) + logged.solids.view().size_bytes() + bytes_of(logged.extras);
}

std::optional<Stoppage> stop_of(const JudgedMove& move) {
  return stop_of(*move.segment->map, move.frame, move.settings, move.segment->origins());
}

LogSegment segment_as_judged(const JudgedMove& move) {
  LogSegment segment = *move.segment;
  segment.habits = move.habits;
  if (move.settings.tolerance != default_tolerance(*segment.map)) segment.tolerance = move.settings.tolerance;
  return segment;
}

void LogJudge::add(const LogSegmentRef& segment, RecordedMove move) {
  profiler_.add(*segment->map, move.logged, move.box);
  if (move.logged.to != move.logged.from.at) ++motions_;
  if (has_begun_ && waiting_.empty() && judge(segment, move, Waiting::allowed)) return;
  if (!waiting_.empty() && waiting_.back().segment->map != segment->map)
    waiting_bytes_ += bytes_of(*segment->map);
  waiting_bytes_ += bytes_of(move.logged);
  waiting_.push_back({segment, std::move(move), motions_});
  if (waiting_bytes_ > most_waiting_bytes) return flush();
  if (has_begun_ || waiting_.size() == moves_profiled) catch_up();
}

void LogJudge::add(const Bookmark& mark) {
  if (waiting_marks_.size() == moves_profiled) flush();
  if (waiting_.empty()) return setup_.on_mark(mark);
  waiting_marks_.emplace(counts_.total() + waiting_.size(), mark);
}

void LogJudge::flush() {
  judge_waiting(Waiting::over);
}

void LogJudge::catch_up() {
  judge_waiting(Waiting::allowed);
}

void LogJudge::judge_waiting(Waiting waiting) {
  while (!waiting_.empty()) {
    has_begun_ = true;
    allow_pause();
    WaitingMove& next = waiting_.front();
    const bool is_overdue =
        motions_ - next.motions_before >= most_motions_waited || waiting_.size() > most_moves_waited;
    if (!judge(next.segment, next.move, is_overdue ? Waiting::over : waiting)) return;
    waiting_.pop_front();
    while (!waiting_marks_.empty() && waiting_marks_.begin()->first == counts_.total())
      setup_.on_mark(waiting_marks_.extract(waiting_marks_.begin()).mapped());
  }
  waiting_bytes_ = 0;
}

LogJudge::InForce LogJudge::in_force_with(const LogSegment& segment, const GivenHabits& shown) const {
  const GivenHabits measured =
      setup_.measures ? added_by_measuring(shown, setup_.habits, segment.habits) : GivenHabits();
  const GivenHabits habits = either(measured, either(setup_.habits, segment.habits));
  const double tolerance =
      setup_.tolerance.value_or(segment.tolerance.value_or(default_tolerance(*segment.map)));
  return {segment.number, measured, habits, {tolerance, habits_of(habits), true}};
}

void LogJudge::update_profile() {
  if (std::exchange(profile_revision_, profiler_.revision()) == profiler_.revision()) return;
  profile_ = profiler_.profile();
  in_force_.segment.reset();
}

void LogJudge::enter(const LogSegment& segment) {
  if (in_force_.segment == segment.number) return;
  const InForce before = std::exchange(in_force_, in_force_with(segment, profile_.habits));
  if (setup_.on_measured && measured() != before.measured) setup_.on_measured(measured());
}

/// Whether a move that is at fault would be right with habits that later moves may show.
bool LogJudge::may_prove_habit(const LogSegment& segment, const LoggedMove& logged, History history) const {
  const InForce generous = in_force_with(segment, either(profiler_.possible_habits(), profile_.habits));
  return generous.habits != in_force_.habits &&
         !is_fault(logged_frame(segment, logged, generous.settings, history).judgement.verdict);
}

void LogJudge::count_doubt(const JudgedMove& move) {
  std::string reason = "skip is set";
  if (move.is_cut_short) {
    reason = "the last row may be cut off";
  } else if (move.frame.judgement.doubt != Doubt::none) {
    reason = doubt_words(move.frame.judgement.doubt);
  } else if (const std::string* json = extra_of(move.logged, "skip_reason")) {
    const std::string given = JsonDocument(*json, "skip").root().text_or("");
    if (!given.empty() && (doubts_.size() < most_reasons || doubts_.contains(given))) reason = given;
  }
  ++doubts_[reason];
}

/// A game logs a move once it is over, and so after the brick that it broke. That move may be right on either
/// map.
LogSegmentRef LogJudge::segment_to_judge_in(const LogSegmentRef& segment, const RecordedMove& move) {
  if (latest_ != segment) {
    const bool goes_on = latest_ && segment->begins_with_set && latest_->level == segment->level;
    before_set_ = goes_on ? latest_ : nullptr;
    latest_ = segment;
  }
  if (!before_set_ || pasts_[move.box].logged_segment == latest_->number) return latest_;
  const auto verdict_in = [&](const LogSegment& tried) {
    History none;
    return logged_frame(tried, move.logged, in_force_with(tried, profile_.habits).settings, none)
        .judgement.verdict;
  };
  return is_fault(verdict_in(*latest_)) && verdict_in(*before_set_) == Verdict::ok ? before_set_ : latest_;
}

std::shared_ptr<const Symptom> LogJudge::symptom_of(const JudgedMove& move, FrameWindow& window) {
  const Map& map = *move.segment->map;
  window.go_to(move.logged);
  if (auto checked = window.add(map, move.frame, move.settings)) return checked;
  const LogSegment& segment = *move.segment;
  if (move.frame.judgement.verdict == Verdict::ok) {
    if (auto let_in = setup_.watches_notes ? let_in_by_filter(move) : nullptr) return let_in;
    return flaws_.add(segment.played, segment.map, segment.solids, move.box, move.frame, move.settings);
  }
  if (!is_fault(move.frame.judgement.verdict)) return nullptr;
  return std::make_shared<const Symptom>(
      Symptom{move.frame.judgement, diagnose_by_geometry(map, move.frame, move.settings, profile_)});
}

bool LogJudge::judge(const LogSegmentRef& logged_in, RecordedMove& recorded, Waiting waiting) {
  update_profile();
  LogSegmentRef judged_in = segment_to_judge_in(logged_in, recorded);
  const LogSegment& segment = *judged_in;
  enter(segment);
  BoxPast& past = pasts_[recorded.box];
  if (past.segment != segment.number) {
    // A block that breaks elsewhere changes nothing about the floor that the box stands on.
    past = {.segment = segment.number,
            .history = {past.history.end, {}, {}, {}, {}, past.history.sinking},
            .nodes = std::move(past.nodes),
            .logged_segment = past.logged_segment};
  }
  History history = past.history;
  Frame frame = logged_frame(segment, recorded.logged, in_force_.settings, history);
  if (waiting == Waiting::allowed && is_fault(frame.judgement.verdict) &&
      may_prove_habit(segment, recorded.logged, past.history))
    return false;
  past.history = history;

  JudgedMove move{std::move(recorded), std::move(judged_in), counts_.total(),
                  std::move(frame),    in_force_.habits,     in_force_.settings};
  const Ruling& ruling = move.frame.judgement;
  move.is_cut_short =
      is_fault(ruling.verdict) && ruling.verdict != Verdict::invalid && ruling.by < move.cut_error;
  if (move.is_cut_short) {
    move.logged.skip = true;
    move.frame = logged_frame(segment, move.logged, move.settings, past.history);
  } else {
    coverage_.add(*segment.map, move.frame.query.step, move.frame.result,
                  ruling.verdict != Verdict::unjudged);
  }
  past.logged_segment = latest_->number;
  move.stays_in_wall = past.embedded_at == move.frame.start();
  past.embedded_at = ruling.verdict == Verdict::embedded ? std::optional(move.frame.end()) : std::nullopt;
  move.symptom = symptom_of(move, past.window);
  if (segment.engine == Engine::godot)
    move.symptom = with_node(
        move.symptom, {move, *segment.map, move.frame, move.settings, setup_.watches_notes}, past.nodes);
  ++counts_[ruling.verdict];
  if (ruling.verdict == Verdict::unjudged) count_doubt(move);
  setup_.on_judged(move);
  return true;
}

std::vector<std::string> summary_lines(const LogJudge& judge, std::size_t lines_skipped) {
  const VerdictCounts& counts = judge.counts();
  const std::string moves = counted(counts.total(), "move");
  std::vector<std::string> parts;
  for (const Verdict verdict : verdicts) {
    const std::uint64_t count = counts[verdict];
    if (count > 0) parts.push_back(fmt::format("{} {}", with_commas(count), name_of(verdict)));
  }
  std::vector<std::string> lines{counts[Verdict::unjudged] == counts.total()
                                     ? fmt::format("Nothing was judged, of {}", moves)
                                     : fmt::format("{} judged: {}", moves, joined(parts, ", "))};
  if (lines_skipped > 0) lines[0] += fmt::format("; {} skipped", counted(lines_skipped, "line"));
  std::vector<std::pair<std::string, std::uint64_t>> doubts(judge.doubts().begin(), judge.doubts().end());
  std::stable_sort(doubts.begin(), doubts.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  for (const auto& [reason, count] : doubts)
    lines.push_back(printable(fmt::format("  {} unjudged: {}", with_commas(count), reason)));
  return lines;
}

}  // namespace tilescope
