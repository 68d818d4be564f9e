#include "editor/state/problem_list.hpp"

namespace tilescope {
namespace {

void add_hunted(ProblemList& list, const HuntSession& hunt) {
  for (std::size_t report = 0; report < hunt.reports().size(); ++report) {
    const LaneReport& done = hunt.reports()[report];
    for (std::size_t index = 0; index < done.report.problems.size(); ++index) {
      const Problem& problem = done.report.problems[index];
      const Recheck* recheck = index < done.rechecks.size() ? &done.rechecks[index] : nullptr;
      const bool is_gone = recheck != nullptr && recheck->is_mended();
      const Standing standing = standing_of(is_gone, hunt.ignored.contains({done.lane.id, problem.cause()}));
      list.push_back({.ref = {ProblemSource::hunt, report, index},
                      .problem = &problem,
                      .key = name_of(problem.cause()),
                      .standing = is_gone && !recheck->passes() ? Standing::replaced : standing,
                      .recheck = recheck});
    }
  }
}

void add_explored(ProblemList& list, const GameSession& game) {
  for (std::size_t index = 0; index < game.explored().size(); ++index) {
    const GameSession::Listed& listed = game.explored()[index];
    list.push_back({{ProblemSource::game, 0, index},
                    &game.news().exploration->problems[index].found.problem,
                    listed.key,
                    standing_of(game.is_gone(listed.key), listed.is_ignored)});
  }
}

void add_flaws(ProblemList& list, const LevelChecks& checks) {
  std::set<std::string_view> of_game;
  for (const ProblemEntry& entry : list) {
    if (entry.ref.source == ProblemSource::game && entry.standing != Standing::mended)
      of_game.insert(entry.key);
  }
  std::size_t index = 0;
  const auto add = [&](const LevelProblem& one, bool is_mended) {
    if (!of_game.contains(one.key))
      list.push_back({{ProblemSource::level, 0, index},
                      &one.problem,
                      one.key,
                      one.instead.empty() ? standing_of(is_mended, one.is_ignored) : Standing::replaced,
                      one.instead});
    ++index;
  };
  for (const LevelProblem& one : checks.findings()->problems) add(one, false);
  for (const LevelProblem& one : checks.mended()) add(one, true);
}

}  // namespace

ProblemList list_problems(const OpenScene& own, const HuntSession* hunt, const GameSession* game) {
  ProblemList list;
  if (hunt != nullptr) add_hunted(list, *hunt);
  if (game != nullptr) add_explored(list, *game);
  if (own.is_linted() && own.checks.findings() != nullptr) add_flaws(list, own.checks);
  for (std::size_t number = 0; ProblemEntry & entry : list) entry.number = number++;
  return list;
}

}  // namespace tilescope
