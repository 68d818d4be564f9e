// `tilescope judge` judges the moves that a game logged.
#include "analysis/problem_case.hpp"
#include "base/text.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "log/baseline.hpp"
#include "log/log_kind.hpp"
#include "log/log_run.hpp"
#include "log/main_box.hpp"
#include "log/replay.hpp"
#include "platform/system.hpp"
#include "platform/tail.hpp"
#include "scene/logged_values.hpp"

namespace tilescope::cli {
namespace {

constexpr std::chrono::milliseconds look_period{8};
constexpr std::size_t most_lines_listed = 10;

/// One run of the game: its output, its cases and its baseline.
class JudgedRun {
 public:
  /// Throws an Error for a bad argument, before any move is read.
  JudgedRun(const Arguments& arguments, const std::shared_ptr<LevelMaps>& levels, std::stop_token stop = {},
            const LogHead& before_cut = {})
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
             .on_measured = [this](const GivenHabits& habits) { tell_measured(arguments_.log, habits); },
             .on_advice = [this](const HabitAdvice& advice) { add(advice); }},
            tell_warning, before_cut),
        arguments_(arguments),
        stop_(std::move(stop)) {
    // With --update it is read too, so that no other kind of file is replaced.
    if (arguments.update) require_writable(arguments.baseline);
    if (!arguments.baseline.empty() && (!arguments.update || file_exists(arguments.baseline)))
      baseline_ = Baseline(arguments.baseline);
    if (!arguments.output.empty()) {
      make_folder(arguments.output);
      require_writable_folder(arguments.output);
    }
    if (arguments.specs.empty()) return;
    const std::vector<ChosenLane> chosen = choose_lanes({}, arguments);
    const StepperFactory make_stepper = prepare_solvers({}, chosen, arguments);
    for (const ChosenLane& one : chosen) rivals_.emplace_back(one.label(), one.lane, make_stepper);
  }

  bool has_moves() const { return log.judge.counts().total() + log.judge.moves_waiting() > 0; }

  /// Prints what has not been printed yet, and returns the exit status.
  int finish() {
    log.judge.flush();
    if (!has_moves()) fail("{}: none of its moves is in this level", arguments_.log);
    tell_warning(log.world.advice().words);
    tell_warning(log.world.mover_warning());
    for (const std::size_t index : incidents_.worst_first()) report(index);
    const std::string doubt = log.why_inconclusive();
    const FaultFilter& filter = arguments_.filter;
    const bool is_filtered =
        !arguments_.choices.level.empty() || !filter.wanted.empty() || filter.least_by > 0;
    const UnmetEntries unmet = is_filtered || !doubt.empty() ? UnmetEntries::keep : UnmetEntries::drop;
    if (arguments_.update) write_file(arguments_.baseline, baseline_.updated_text(incidents_.all(), unmet));
    for (const std::string& line : summary_lines(log.judge, log.reader.lines_skipped())) say(line);
    if (const std::string line = closing_line(unmet); !line.empty()) say(line);
    for (const LogReplay& rival : rivals_) say(rival.summary());
    if (!arguments_.update && (!reported_.empty() || incidents_.faults_left_out() > 0)) return exit_found;
    if (doubt.empty()) return exit_done;
    tell(fmt::format("{}: {}", arguments_.log, doubt));
    return exit_bad_input;
  }

  LogRun log;

 private:
  /// The faults of an incident that the baseline does not accept.
  struct NewFaults {
    std::uint64_t count = 0;
    std::int64_t first_frame = 0;
    Vec2 first_at{};
  };

  /// To standard output, unless that is for JSON.
  void say(const std::string& line) const { arguments_.json ? tell(line) : print_line(printable(line)); }

  /// Puts the move to the solvers that --solver names. Returns what to add to the frame's JSON.
  JsonMembers compare(const JudgedMove& move) {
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
      say(fmt::format("line {}: {} frame {}: the game ends at {}, and {} {}", move.line, move.box,
                      move.game_frame(), brief(move.frame.result.at, departure->by), rival.label(), result));
    }
    if (differing.empty()) return {};
    return {{"differs", json_list(differing)}, {"differs_by", std::isfinite(most) ? exact(most) : "null"}};
  }

  void add(const JudgedMove& move) {
    const bool saves = !arguments_.output.empty();
    if (saves) clips_.add(move);
    const std::optional<Sighting> sighting = incidents_.add(move, saves ? &clips_ : nullptr);
    const JsonMembers differences = compare(move);
    main_box_.add(move, sighting);
    if (sighting) hold_against_baseline(move, *sighting);
    if (move.is_cut_short)
      tell(
          fmt::format("warning: {}:{}: this last row has no line end and may be cut off, so it is not judged",
                      arguments_.log, move.line));

    const bool is_wanted = !arguments_.faults_only ||
                           (move.symptom && arguments_.filter.accepts(move.symptom->ruling)) ||
                           !differences.empty();
    if (arguments_.json && !arguments_.incidents && is_wanted) {
      JsonObject object =
          frame_json("recording", move.box, move.game_frame(), move.frame).count("line", move.line);
      if (move.symptom) add_diagnosis(object, move.symptom->diagnosis);
      if (const std::string* values = extra_of(move.logged, "values")) object.raw("values", *values);
      print_line(object.members(differences).line());
    }
    if (arguments_.follow && sighting) report(sighting->incident);
  }

  /// Fault by fault, since an incident that begins at a known place may spread over the whole level.
  void hold_against_baseline(const JudgedMove& move, const Sighting& sighting) {
    if (!sighting.place) return;
    const IncidentKind kind = kind_of(incidents_.all()[sighting.incident]);
    if (baseline_.accepts(kind, *sighting.place, move.symptom->ruling.verdict)) {
      partly_accepted_.insert(sighting.incident);
      return;
    }
    const NewFaults first{0, move.game_frame(), move.frame.start().at};
    ++new_faults_.try_emplace(sighting.incident, first).first->second.count;
  }

  void add(const Bookmark& mark) {
    const std::optional<JudgedMove>& last = main_box_.last_move();
    std::string line =
        fmt::format("Bookmark{}: {}", last ? fmt::format(" at frame {}", last->game_frame()) : "", mark.text);
    if (const std::optional<FaultSeen> fault = main_box_.felt_fault()) {
      line += fmt::format(". The last fault of {} began at frame {} (cause: {}).", main_box_.name(),
                          fault->game_frame, name_of(incidents_.all()[fault->incident].cause()));
    }
    say(line);
  }

  void add(const MapDifferences& differences) const {
    say(summary_of(differences));
    for (std::size_t index = 0; index < std::min(differences.cells.size(), 2 * most_lines_listed); ++index)
      say("  " + words_for(differences.cells[index]));
    if (differences.count > 2 * most_lines_listed) say("  The editor draws the rest.");
    say("");
  }

  void add(const HabitAdvice& advice) const {
    say(habit_advice_line(arguments_.log, advice));
    if (!arguments_.json) say("");
  }

  void report(std::size_t index) {
    const auto found = new_faults_.find(index);
    if (found == new_faults_.end() || !reported_.insert(index).second) return;
    std::string news;
    if (const auto& [count, first_frame, first_at] = found->second; partly_accepted_.contains(index))
      news = fmt::format("The baseline has a part of this. It lacks {}, from frame {} at {}.",
                         counted(count, "fault"), first_frame, brief(first_at, 1));
    Problem incident = incidents_.all()[index];
    if (!arguments_.output.empty()) cases_.save(incident);
    const LogSpan& span = *incident.log();
    if (!arguments_.json)
      print_problem(incident, span.box + (span.level.empty() ? "" : " in level " + span.level), news);
    if (arguments_.json && arguments_.incidents) print_line(incident_line(incident, news));
  }

  std::string closing_line(UnmetEntries unmet) const {
    const std::size_t new_count = reported_.size();
    const std::size_t count = incidents_.all().size();
    std::string line = counted(count, "incident");
    if (incidents_.faults_left_out() > 0)
      line += fmt::format(", which is the limit; {} elsewhere",
                          counted(incidents_.faults_left_out(), "more fault"));
    if (arguments_.update && unmet == UnmetEntries::keep)
      return fmt::format("{}. {} added to {}, and none removed, since a part of the run was left out", line,
                         with_commas(new_count), arguments_.baseline);
    if (arguments_.update) return fmt::format("{}, written to {}", line, arguments_.baseline);
    if (arguments_.baseline.empty()) return count > 0 ? line : "";
    line +=
        fmt::format(": {} new, {} in the baseline", with_commas(new_count), with_commas(count - new_count));
    const std::size_t gone = baseline_.count_gone(incidents_.all());
    return gone == 0 || unmet == UnmetEntries::keep
               ? line
               : fmt::format("{}; {} in the baseline did not occur", line, with_commas(gone));
  }

  const Arguments& arguments_;
  std::stop_token stop_;
  IncidentList incidents_{arguments_.filter};
  ClipMaker clips_;
  Baseline baseline_;
  std::deque<LogReplay> rivals_;
  std::map<std::size_t, NewFaults> new_faults_;  // By incident, as are the next two.
  std::set<std::size_t> partly_accepted_;
  std::set<std::size_t> reported_;
  CaseFolder cases_{arguments_.output};
  MainBox main_box_;
};

std::shared_ptr<LevelMaps> levels_in(const Path& path, const ImportChoices& choices) {
  try {
    return std::make_shared<LevelMaps>(path, choices, tell);
  } catch (const Error&) {
    if (!file_exists(path) || kind_of_log(path) == LogContents::none) throw;
  }
  fail("{}: this is a log, and the level comes first: judge LEVEL LOG", path.string());
}

int judge_whole(const Arguments& arguments, const std::shared_ptr<LevelMaps>& levels) {
  JudgedRun run(arguments, levels);
  Tail tail(arguments.log);
  for (bool goes_on = true; goes_on;) {
    const TailPiece piece = tail.read(look_period);
    if (piece.is_missing) require_readable(arguments.log);
    if (piece.starts_over)
      fail("{}: it was cut or replaced while it was read; --follow is for a running game", arguments.log);
    run.log.reader.read(piece.bytes);
    goes_on = !piece.bytes.empty() || piece.may_come_soon;
  }
  run.log.reader.finish();
  return run.finish();
}

/// Until an interrupt, or the end of a pipe.
int follow(const Arguments& arguments, const std::shared_ptr<LevelMaps>& levels) {
  const InterruptWatch interrupt;
  auto run = std::make_unique<JudgedRun>(arguments, levels, interrupt.token());
  Tail tail(arguments.log);
  bool is_waiting = false;
  for (TailPiece piece; !interrupt.token().stop_requested();) {
    piece = tail.read(piece.bytes.empty() ? look_period : std::chrono::milliseconds());
    if (piece.is_missing && !is_waiting)
      tell(fmt::format("Waiting for {}. Ctrl+C ends this.", arguments.log));
    is_waiting = piece.is_missing;
    if (piece.starts_over) {
      if (run->has_moves()) run->finish();
      tell(fmt::format("{}: a new run begins", arguments.log));
      run = std::make_unique<JudgedRun>(arguments, levels, interrupt.token(), run->log.head());
    }
    if (piece.bytes.empty()) {
      run->log.catch_up();
      std::fflush(stdout);
    } else {
      run->log.reader.read(piece.bytes);
    }
    if (!piece.has_ended) continue;
    run->log.reader.finish();
    return run->finish();
  }
  if (run->has_moves()) run->finish();
  return exit_interrupted;
}

}  // namespace

int judge_command(const Arguments& arguments) {
  if (arguments.file.empty()) fail("judge needs a LOG, after a LEVEL if the log does not have its map");
  if (arguments.update && arguments.follow) fail("--update needs a whole run, so it cannot go with --follow");
  const auto judge_log = arguments.follow ? follow : judge_whole;
  if (!arguments.log.empty()) return judge_log(arguments, levels_in(arguments.file, arguments.choices));
  // A file that comes alone is the log.
  Arguments without_level = arguments;
  without_level.log = arguments.file;
  return judge_log(without_level, nullptr);
}

}  // namespace tilescope::cli
