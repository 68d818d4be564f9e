#include "log/log_run.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/text.hpp"

namespace tilescope {
namespace {

LogWorldSetup beside_log(LogWorldSetup setup, const Path& log) {
  if (setup.folder.empty()) setup.folder = full_path(log).parent_path();
  return setup;
}

}  // namespace

LogRun::LogRun(const std::string& name, LogWorldSetup world_setup, LogJudgeSetup judge_setup, Warn warn,
               const LogHead& before_cut)
    : judge(std::move(judge_setup)),
      world(beside_log(std::move(world_setup), name), judge, before_cut.world),
      reader(
          name, [this](LogEntry& entry) { return world.take(entry); }, std::move(warn),
          before_cut.csv_header) {}

void LogRun::catch_up() {
  const std::uint64_t moves = judge.counts().total() + judge.moves_waiting();
  if (std::exchange(moves_at_last_look_, moves) != moves) last_news_ = Clock::now();
  // A game that has stopped will show no more of its habits.
  Clock::now() - last_news_ > long_silence ? judge.flush() : judge.catch_up();
  reader.tell_skipped();
}

std::string LogRun::why_inconclusive() const {
  std::vector<std::string> reasons;
  const VerdictCounts& counts = judge.counts();
  if (const std::string gap = gap_in(judge.coverage()); !gap.empty()) {
    reasons.push_back(gap);
  } else if (counts[Verdict::unjudged] == counts.total()) {
    reasons.emplace_back("no move was judged");
  }
  if (const auto [count, first] = reader.dropped_lines(); count > 0)
    reasons.push_back(fmt::format("{} with a move or a map had to be skipped, from line {}",
                                  counted(count, "line"), first));
  if (const std::size_t count = world.moves_without_level(); count > 0)
    reasons.push_back(fmt::format("the level file lacks the level of {}", counted(count, "move")));
  return all_clear_refusal(reasons);
}

}  // namespace tilescope
