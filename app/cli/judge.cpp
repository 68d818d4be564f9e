#include "cli/judge.hpp"

#include <map>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "diagnose/measure_habits.hpp"
#include "link/space_check.hpp"
#include "play/explain.hpp"
#include "play/verdict_counts.hpp"
#include "scene/ranges.hpp"

namespace tilescope::cli {
namespace {

/// What a log is judged in.
struct LevelWorld {
  MapRef map;  ///< Null for a level that is not being judged.
  SceneSolids solids{};
};

/// The maps of a level file, by the names that a recording uses.
class LevelMaps {
 public:
  LevelMaps(Path path, ImportChoices choices)
      : path_(std::move(path)), choices_(std::move(choices)), first_(open_first()) {}

  const LevelWorld& of(const std::string& level) {
    if (level.empty()) return first_world_;
    const auto [entry, is_new] = maps_.try_emplace(level);
    if (is_new) entry->second = find(level);
    if (maps_.size() > box_limit) fail("past the limit of 100,000 level names");
    return entry->second;
  }

 private:
  /// For a file with one nameless level, --level only picks the recording's moves.
  OpenedLevel open_first() const {
    ImportChoices choices = choices_;
    auto content = read_level_file(path_, choices.level);
    if (const auto* level = std::get_if<Level>(&content); level != nullptr && level->levels.empty())
      choices.level.clear();
    OpenedLevel opened = open_content(std::move(content), path_, choices);
    tell_choices(opened);
    return opened;
  }

  LevelWorld find(const std::string& level) {
    const auto is_it = [&](const std::string& name) {
      return ("/" + lowercase(name)).ends_with("/" + lowercase(level));
    };
    const std::string own = first_.scene.source ? first_.scene.source->choices.level : "";
    if (is_it(own) || is_it(choices_.level)) return first_world_;
    if (choices_.level.empty() && std::any_of(first_.levels.begin(), first_.levels.end(), is_it)) {
      ImportChoices choices = choices_;
      choices.level = level;
      const OpenedLevel opened = open_level(path_, choices);
      tell_choices(opened);
      return {opened.scene.map, opened.scene.solids};
    }
    const bool is_named = !own.empty() || !choices_.level.empty();
    if (is_named) tell(fmt::format("warning: the moves in level {} are left out", excerpt(level)));
    if (!is_named && maps_.size() == 2)
      tell(
          "warning: the recording names several levels, and all are judged on this one; --level NAME picks "
          "one");
    return is_named ? LevelWorld() : first_world_;
  }

  Path path_;
  ImportChoices choices_;
  OpenedLevel first_;
  LevelWorld first_world_{first_.scene.map, first_.scene.solids};
  std::map<std::string, LevelWorld> maps_;
};

/// One move of the log, in the level's coordinates.
struct PlacedMove {
  RecordedMove recorded;
  const Map* map = nullptr;
  std::int64_t number = 0;
  std::vector<Solid> level_solids{};  ///< Those near the box.
};

/// Judges and prints moves. The first ones wait until there are enough to tell the game's habits from.
class LogJudge {
 public:
  LogJudge(const JudgeArguments& arguments, const HabitArguments& habits)
      : arguments_(arguments), habits_(habits) {}

  void add(PlacedMove move) {
    if (profile_) return judge_move(move);
    profiler_.add(*move.map, move.recorded.logged);
    waiting_.push_back(std::move(move));
    if (waiting_.size() == moves_profiled) finish_waiting();
  }

  void finish_waiting() {
    if (profile_ || waiting_.empty()) return;
    profile_ = profiler_.profile();
    const GivenHabits in_force = habits_for(waiting_.front().recorded);
    if (habits_.measure) tell_measured(arguments_.recording, in_force);
    if (!habits_.measure && in_force == GivenHabits()) advise(profile_->habits);
    for (const PlacedMove& move : std::exchange(waiting_, {})) judge_move(move);
  }

  const VerdictCounts& counts() const { return counts_; }
  /// How many moves are unjudged, for each reason. Doubt::none stands for those with `skip`.
  const std::map<Doubt, std::uint64_t>& doubts() const { return doubts_; }
  std::uint64_t faults() const { return faults_; }

 private:
  GivenHabits habits_for(const RecordedMove& move) const {
    return either(either(habits_.given, move.habits),
                  habits_.measure && profile_ ? profile_->habits : GivenHabits());
  }

  Standard standard_on(const Map& map, const GivenHabits& habits) const {
    return {arguments_.tolerance.value_or(default_tolerance(map)), habits_of(habits), true};
  }

  std::uint64_t waiting_faults(const GivenHabits& habits) const {
    std::map<std::string, History> histories;
    std::uint64_t faults = 0;
    for (const auto& [recorded, map, number, level_solids] : waiting_) {
      const Frame frame = recorded_frame(*map, recorded.logged, standard_on(*map, habits),
                                         histories[recorded.box], level_solids);
      faults += is_fault(frame.judgement.verdict) ? 1U : 0U;
    }
    return faults;
  }

  void advise(const GivenHabits& habits) const {
    const std::uint64_t before = habits != GivenHabits() ? waiting_faults({}) : 0;
    const std::uint64_t after = before > 0 ? waiting_faults(habits) : 0;
    if (!is_worth_advising(before, after)) return;
    const std::string line = habit_advice_line(
        arguments_.recording, habits,
        fmt::format(
            "would leave {} of the {}{}", with_commas(after), counted(before, "fault"),
            waiting_.size() == moves_profiled ? " in the first " + counted(moves_profiled, "move") : ""));
    arguments_.json ? tell(line) : print_line(line + "\n");
  }

  void judge_move(const PlacedMove& move) {
    const RecordedMove& recorded = move.recorded;
    const Standard standard = standard_on(*move.map, habits_for(recorded));
    const Frame frame =
        recorded_frame(*move.map, recorded.logged, standard, histories_[recorded.box], move.level_solids);
    if (frame.judgement.verdict == Verdict::unjudged) ++doubts_[frame.judgement.doubt];
    ++counts_[frame.judgement.verdict];
    if (!is_fault(frame.judgement.verdict)) {
      if (arguments_.json && !arguments_.faults_only)
        print_line(
            frame_json("recording", recorded.box, move.number, frame).count("line", recorded.line).line());
      return;
    }
    ++faults_;
    if (recorded.may_be_cut)
      tell(fmt::format("warning: {}:{}: this last line has no line end, so it may be cut off",
                       arguments_.recording, recorded.line));
    const Diagnosis diagnosis =
        diagnose_by_geometry(*move.map, frame, standard, profile_.value_or(LogProfile()));
    if (arguments_.json) {
      JsonObject object =
          frame_json("recording", recorded.box, move.number, frame).count("line", recorded.line);
      add_diagnosis(object, diagnosis);
      return print_line(object.line());
    }
    print_line(frame_line(fmt::format("line {}:", recorded.line), recorded.box, move.number, frame));
    if (diagnosis.cause != Cause::error) print_diagnosis(name_of(diagnosis.cause), diagnosis, "  ");
  }

  const JudgeArguments& arguments_;
  const HabitArguments& habits_;
  LogProfiler profiler_;
  std::vector<PlacedMove> waiting_;
  std::optional<LogProfile> profile_;
  std::map<std::string, History> histories_;  // By box.
  VerdictCounts counts_;
  std::map<Doubt, std::uint64_t> doubts_;
  std::uint64_t faults_ = 0;
};

std::vector<std::string> summary_lines(const LogJudge& judge, std::size_t skipped) {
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
  if (skipped > 0) lines[0] += fmt::format("; {} skipped", counted(skipped, "line"));
  for (const auto& [doubt, count] : judge.doubts()) {
    lines.push_back(fmt::format("  {} unjudged: {}", with_commas(count),
                                doubt == Doubt::none ? "skip is set" : doubt_words(doubt)));
  }
  return lines;
}

}  // namespace

int judge_command(const JudgeArguments& arguments, const LevelArguments& level,
                  const SpaceArguments& space_arguments, const HabitArguments& habits) {
  LevelMaps maps(level.file, import_choices(level));
  const GameSpace space = game_space(space_arguments);
  std::map<std::string, std::int64_t> frames_of;
  std::map<std::string, std::size_t> taken_of;
  LogJudge judge(arguments, habits);
  SpaceCheck check;
  const auto take_move = [&](RecordedMove& move) -> std::string {
    const std::int64_t counted_frame = ++frames_of[move.box];
    const LevelWorld& world = maps.of(move.level);
    const Map* map = world.map.get();
    if (map == nullptr) return {};
    const LoggedMove logged = in_level_space(move.logged, space, *map);
    if (frames_of.size() > box_limit)
      fail("{}:{}: past the limit of 100,000 boxes", arguments.recording, move.line);
    if (std::string problem = logged_problem(logged, map->layout().tile); !problem.empty()) return problem;
    check.add(move.logged, space, *map);

    move.logged = logged;
    const Step step{.box = logged.from, .move = logged.move, .wanted_size = logged.wanted_size};
    std::vector<Solid> level_solids;
    if (!world.solids->empty()) level_solids = world.solids.near(*map, step, taken_of[move.box]++);
    judge.add({std::move(move), map, logged.game_frame.value_or(counted_frame), std::move(level_solids)});
    return {};
  };
  const std::size_t skipped = read_recording(arguments.recording, take_move,
                                             [](const std::string& warning) { tell("warning: " + warning); });
  judge.finish_waiting();
  const VerdictCounts& counts = judge.counts();
  const std::uint64_t moves = counts.total();
  if (moves == 0) fail("{}: none of its moves is in this level", arguments.recording);

  if (const std::string advice = check.advice(space, *maps.of("").map).words; !advice.empty())
    tell("warning: " + advice);
  if (const std::string warning = mover_timing_warning(maps.of("").solids); !warning.empty())
    tell("warning: " + warning);
  for (const std::string& line : summary_lines(judge, skipped))
    arguments.json ? tell(line) : print_line(line);
  if (counts[Verdict::unjudged] == moves) return exit_bad_input;
  return judge.faults() > 0 ? exit_found : exit_done;
}

}  // namespace tilescope::cli
