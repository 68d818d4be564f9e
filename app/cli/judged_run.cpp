#include "cli/judged_run.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "scene/logged_values.hpp"

namespace tilescope::cli {
namespace {

constexpr std::size_t most_lines_listed = 10;
constexpr std::size_t most_lines_held = 20000;

}  // namespace

JudgedRun::JudgedRun(const Arguments& arguments, const std::shared_ptr<LevelMaps>& levels,
                     std::stop_token stop, const LogHead& before_cut)
    : log(arguments.log,
          {.levels = levels,
           .only_level = arguments.choices.level,
           .space = arguments.space,
           .on_differences = [this](const auto& differences) { add(*differences); }},
          {.habits = arguments.habits,
           .measures = arguments.measure_habits,
           .tolerance = arguments.tolerance,
           .on_judged = [this](const JudgedMove& move) { add(move); },
           .on_mark = [this](const Bookmark& mark) { add(mark); },
           .on_measured =
               [this](const GivenHabits& habits) {
                 if (arguments_.follow) tell_measured(arguments_.log, habits);
               }},
          tell_warning, before_cut),
      arguments_(arguments),
      stop_(std::move(stop)) {
  if (arguments.specs.empty()) return;
  const std::vector<ChosenLane> chosen = choose_lanes({}, arguments);
  const StepperFactory make_stepper = prepare_solvers({}, chosen, arguments);
  for (const ChosenLane& one : chosen) {
    rivals_.emplace_back(one.label(), one.lane, make_stepper);
    if (!one.lane.is<Recording>()) solvers_.push_back(make_stepper(one.lane));
  }
}

/// Puts the move to the solvers that --solver names. Returns what to add to the frame's JSON.
JsonMembers JudgedRun::compare(const JudgedMove& move) {
  std::vector<std::string> differing;
  double most = 0;
  for (LogReplay& rival : rivals_) {
    const std::optional<Departure> departure = rival.step(move, stop_);
    if (!departure) continue;
    const Frame& frame = departure->frame;
    most = std::max(most, departure->by);
    differing.push_back(JsonObject().text("solver", rival.label()).pair("to", frame.result.at).line());
    if (rival.departures() > most_lines_listed) continue;
    const std::string result = frame.failure().empty() ? "ends at " + brief(frame.result.at, departure->by)
                                                       : "fails: " + frame.failure();
    report_.say(fmt::format("line {}: {} frame {}: the game ends at {}, and {} {}", move.line, move.box,
                            move.game_frame(), brief(move.frame.result.at, departure->by), rival.label(),
                            result));
  }
  if (differing.empty()) return {};
  return {{"differs", json_list(differing)}, {"differs_by", std::isfinite(most) ? exact(most) : "null"}};
}

void JudgedRun::add(const JudgedMove& move) {
  const bool saves = !arguments_.output.empty();
  if (saves) clips_.add(move);
  JsonMembers rest = compare(move);
  const std::optional<Sighting> sighting = incidents_.add(
      move, saves ? &clips_ : nullptr, rivals_.empty() ? nullptr : rivals_.front().last_state());
  main_box_.add(move, sighting);
  if (move.is_cut_short)
    tell(fmt::format("warning: {}:{}: this last row has no line end and may be cut off, so it is not judged",
                     arguments_.log, move.line));
  // A baseline may accept the incident by a cause that is not known yet.
  if (arguments_.follow && arguments_.incidents && arguments_.baseline.empty() && sighting &&
      sighting->begins_visit)
    report_.print_beginning(sighting->incident);

  const bool is_wanted = !arguments_.faults_only ||
                         (move.symptom && arguments_.filter.accepts(move.symptom->ruling)) || !rest.empty();
  if (!arguments_.json || arguments_.incidents || arguments_.problems || !is_wanted) return;
  if (const std::string* values = extra_of(move.logged, "values"))
    rest.insert(rest.begin(), {"values", *values});
  if (const std::optional<Stoppage> stop = stop_of(move)) rest.emplace_back("contact", stop_json(*stop));
  held_frames_.push_back(
      {frame_json("recording", move.box, move.game_frame(), move.frame).count("line", move.line),
       move.symptom, incidents_.last_group(), std::move(rest)});
  if (held_frames_.size() == most_lines_held) print_held();
}

void JudgedRun::add(const Bookmark& mark) {
  const std::optional<JudgedMove>& last = main_box_.last_move();
  std::string line =
      fmt::format("Bookmark{}: {}", last ? fmt::format(" at frame {}", last->game_frame()) : "", mark.text);
  const std::optional<FaultSeen> fault = main_box_.felt_fault();
  if (fault)
    line += fmt::format(". The last fault of {} began at frame {}", main_box_.name(), fault->game_frame);
  if (const std::optional<Stoppage> stop = last && !fault ? stop_of(main_box_.felt_move()) : std::nullopt)
    line += fmt::format(". Frame {}: {}", main_box_.felt_move().game_frame(), stop_sentence(*stop));
  held_marks_.push_back({line, fault ? std::optional(incidents_.group_of(fault->incident)) : std::nullopt});
  if (held_marks_.size() == most_lines_held) print_held();
}

void JudgedRun::add(const MapDifferences& differences) const {
  report_.say(summary_of(differences));
  for (std::size_t index = 0; index < std::min(differences.cells.size(), 2 * most_lines_listed); ++index)
    report_.say("  " + words_for(differences.cells[index]));
  if (differences.count > 2 * most_lines_listed) report_.say("  The editor draws the rest.");
  report_.say("");
}

bool JudgedRun::update_causes(bool is_final) {
  const LogSample& sample = incidents_.sample();
  // Otherwise only once the log has grown by a part of itself, so that the cost of a move stays the same.
  const std::uint64_t due = moves_explained_ + (is_final ? 0 : moves_explained_ / 2);
  if (sample.groups().size() == groups_explained_ && sample.moves_judged() <= due) return false;
  causes_ = find_causes(sample, log.world.advice(), mapped(solvers_, &std::unique_ptr<Stepper>::get));
  groups_explained_ = sample.groups().size();
  moves_explained_ = sample.moves_judged();
  return true;
}

void JudgedRun::print_held() {
  if (held_frames_.empty() && held_marks_.empty()) return;
  update_causes(false);
  for (HeldFrame& held : held_frames_) {
    if (held.group)
      add_diagnosis(held.start, with_cause(held.symptom->diagnosis, cause_of_group(causes_, *held.group)));
    print_line(held.start.members(held.rest).line());
  }
  for (const auto& [words, group] : held_marks_)
    report_.say(group ? fmt::format("{} (cause: {}).", words, name_of(cause_of_group(causes_, *group)))
                      : words);
  held_frames_.clear();
  held_marks_.clear();
}

void JudgedRun::catch_up() {
  log.catch_up();
  const bool has_new_causes = update_causes(false);
  print_held();
  const bool has_new_parts =
      std::exchange(parts_reported_, incidents_.all().size()) != incidents_.all().size();
  if (has_new_causes || has_new_parts) report_.print_new(causes_);
}

int JudgedRun::finish() {
  log.judge.flush();
  if (!has_moves()) fail("{}: none of its moves is in this level", arguments_.log);
  if (!arguments_.follow) tell_measured(arguments_.log, log.judge.measured());
  tell_warning(log.world.advice().words);
  tell_warning(log.world.mover_warning());
  update_causes(true);
  print_held();
  const std::string doubt = log.why_inconclusive();
  const FaultFilter& filter = arguments_.filter;
  const bool is_filtered = !arguments_.choices.level.empty() || !filter.wanted.empty() || filter.least_by > 0;
  const bool has_news =
      report_.print_all(causes_, log.judge.counts().total(),
                        is_filtered || !doubt.empty() ? UnmetEntries::keep : UnmetEntries::drop);
  for (const std::string& line : summary_lines(log.judge, log.reader.lines_skipped())) report_.say(line);
  if (!causes_.caveat.empty()) tell(causes_.caveat);
  for (const LogReplay& rival : rivals_) report_.say(rival.summary());
  if (has_news && !arguments_.update) return exit_found;
  if (doubt.empty()) return exit_done;
  tell(fmt::format("{}: {}", arguments_.log, doubt));
  return exit_bad_input;
}

}  // namespace tilescope::cli
