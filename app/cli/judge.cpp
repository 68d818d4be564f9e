#include "cli/judge.hpp"

#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "link/space_check.hpp"
#include "play/verdict_counts.hpp"
#include "scene/ranges.hpp"

namespace tilescope::cli {
namespace {

/// The maps of a level file, by the names that a recording uses.
class LevelMaps {
 public:
  LevelMaps(Path path, ImportChoices choices)
      : path_(std::move(path)), choices_(std::move(choices)), first_(open_first()) {}

  /// Null for a move in a level that is not being judged.
  const Map* of(const std::string& level) {
    if (level.empty()) return first_.scene.map.get();
    const auto [entry, is_new] = maps_.try_emplace(level);
    if (is_new) entry->second = find(level);
    if (maps_.size() > box_limit) fail("past the limit of 100,000 level names");
    return entry->second.get();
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

  MapRef find(const std::string& level) {
    const auto is_it = [&](const std::string& name) {
      return ("/" + lowercase(name)).ends_with("/" + lowercase(level));
    };
    const std::string own = first_.scene.source ? first_.scene.source->choices.level : "";
    if (is_it(own) || is_it(choices_.level)) return first_.scene.map;
    if (choices_.level.empty() && std::any_of(first_.levels.begin(), first_.levels.end(), is_it)) {
      ImportChoices choices = choices_;
      choices.level = level;
      const OpenedLevel opened = open_level(path_, choices);
      tell_choices(opened);
      return opened.scene.map;
    }
    const bool is_named = !own.empty() || !choices_.level.empty();
    if (is_named) tell(fmt::format("warning: the moves in level {} are left out", excerpt(level)));
    if (!is_named && maps_.size() == 2)
      tell(
          "warning: the recording names several levels, and all are judged on this one; --level NAME picks "
          "one");
    return is_named ? nullptr : first_.scene.map;
  }

  Path path_;
  ImportChoices choices_;
  OpenedLevel first_;
  std::map<std::string, MapRef> maps_;
};

}  // namespace

int judge_command(const JudgeArguments& arguments, const LevelArguments& level,
                  const SpaceArguments& space_arguments) {
  LevelMaps maps(level.file, import_choices(level));
  const GameSpace space = game_space(space_arguments);
  std::map<std::string, std::int64_t> frames_of;
  VerdictCounts counts;
  std::uint64_t moves = 0;
  std::uint64_t faults = 0;
  SpaceCheck check;
  const auto judge_move = [&](RecordedMove& move) -> std::string {
    const std::int64_t counted_frame = ++frames_of[move.box];
    const Map* map = maps.of(move.level);
    if (map == nullptr) return {};
    const LoggedMove logged = in_level_space(move.logged, space, *map);
    if (frames_of.size() > box_limit)
      fail("{}:{}: past the limit of 100,000 boxes", arguments.recording, move.line);
    if (std::string problem = logged_problem(logged, map->layout().tile); !problem.empty()) return problem;
    check.add(move.logged, space, *map);

    const Frame frame = recorded_frame(*map, logged, arguments.tolerance.value_or(default_tolerance(*map)));
    const bool faulty = is_fault(frame.judgement.verdict);
    if (faulty && move.may_be_cut)
      tell(fmt::format("warning: {}:{}: this last line has no line end, so it may be cut off",
                       arguments.recording, move.line));
    ++moves;
    faults += faulty ? 1U : 0U;
    ++counts[frame.judgement.verdict];
    const std::int64_t number = logged.game_frame.value_or(counted_frame);
    if (arguments.json && (faulty || !arguments.faults_only))
      print_line(frame_json("recording", move.box, number, frame).count("line", move.line).line());
    if (!arguments.json && faulty)
      print_line(frame_line(fmt::format("line {}:", move.line), move.box, number, frame));
    return {};
  };
  const std::size_t skipped = read_recording(arguments.recording, judge_move,
                                             [](const std::string& warning) { tell("warning: " + warning); });
  if (moves == 0) fail("{}: none of its moves is in this level", arguments.recording);

  if (const std::string advice = check.advice(space, *maps.of("")); !advice.empty())
    tell("warning: " + advice);
  std::vector<std::string> parts;
  for (const Verdict verdict : verdicts) {
    const std::uint64_t count = counts[verdict];
    if (count > 0) parts.push_back(fmt::format("{} {}", with_commas(count), name_of(verdict)));
  }
  const bool judged_none = counts[Verdict::unjudged] == moves;
  std::string summary = fmt::format("{} judged: {}", counted(moves, "move"), joined(parts, ", "));
  if (judged_none)
    summary = fmt::format("Nothing was judged: each of {} touches a ? cell, or has skip set",
                          counted(moves, "move"));
  if (skipped > 0) summary += fmt::format("; {} skipped", counted(skipped, "line"));
  arguments.json ? tell(summary) : print_line(summary);
  if (judged_none) return exit_bad_input;
  return faults > 0 ? exit_found : exit_done;
}

}  // namespace tilescope::cli
