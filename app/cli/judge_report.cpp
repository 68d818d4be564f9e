#include "cli/judge_report.hpp"

#include "base/text.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "log/problems/problem_json.hpp"

namespace tilescope::cli {
namespace {

std::string hunt_line(const LogCauses& causes) {
  const Lane& model = causes.model.value();
  const std::string habits = habits_text(model.options.habits);
  return fmt::format(
      "To see what else such code gets wrong: tilescope hunt --solver {} --size {} --tile {} --speed {}{}",
      spec_of(solver_of(model)), brief_size(causes.box_size), brief_size(causes.tile_size),
      brief(std::ceil(causes.top_speed)), habits.empty() ? "" : " --habits " + habits);
}

}  // namespace

JudgeReport::JudgeReport(const Arguments& arguments, const IncidentList& list)
    : arguments_(arguments), list_(list) {
  baseline_ = baseline_of(arguments);
  if (arguments.output.empty()) return;
  make_folder(arguments.output);
  require_writable_folder(arguments.output);
}

void JudgeReport::say(const std::string& line) const {
  if (!arguments_.json) return print_line(printable(line));
  if (!line.empty()) tell(line);
}

void JudgeReport::print(Problem problem, const NewFaults& news, const LogCauses& causes) {
  const std::string note =
      news.are_all ? ""
                   : fmt::format("The baseline has a part of this. It lacks {}, from frame {} at {}.",
                                 counted(news.count, "fault"), news.first_frame, brief(news.first_at, 1));
  if (!arguments_.output.empty()) cases_.save(problem);
  if (!arguments_.json) {
    print_problem(problem, "", note);
  } else if (arguments_.incidents) {
    print_line(incident_line(problem, note));
  } else if (arguments_.problems) {
    print_line(problem_line(problem, note, causes.model ? spec_of(solver_of(*causes.model)) : ""));
  }
}

void JudgeReport::print_beginning(std::size_t part) {
  if (printed_parts_.insert(part).second) print(list_.all()[part], {}, {});
}

void JudgeReport::print_new(const std::vector<LogProblem>& problems, const LogCauses& causes) {
  std::vector<LogProblem> incidents;
  for (const LogProblem& whole : problems) {
    const NewFaults news = baseline_.new_faults(list_, whole);
    if (news.count == 0) continue;
    if (arguments_.incidents) {
      std::ranges::move(incidents_of(list_, whole), std::back_inserter(incidents));
    } else if (printed_causes_
                   .emplace(key_of(whole.problem.cause(), whole.problem.advice), whole.problem.is_confirmed)
                   .second) {
      print(whole.problem, news, causes);
    }
  }
  std::ranges::sort(incidents, {}, [](const LogProblem& one) { return std::ranges::min(one.parts); });
  std::ranges::stable_sort(incidents, is_more_severe,
                           [](const LogProblem& one) { return Judgement(one.problem.frame()->judgement); });
  for (const LogProblem& incident : incidents) {
    const NewFaults news = baseline_.new_faults(list_, incident);
    const auto is_printed = [&](std::size_t part) { return printed_parts_.contains(part); };
    if (news.count == 0 || std::ranges::any_of(incident.parts, is_printed)) continue;
    printed_parts_.insert(incident.parts.begin(), incident.parts.end());
    print(incident.problem, news, causes);
  }
}

void JudgeReport::print_new(const LogCauses& causes) {
  print_new(problems_of(list_, causes), causes);
}

std::string JudgeReport::baseline_line(const std::vector<LogProblem>& problems, std::size_t new_count,
                                       UnmetEntries unmet) const {
  if (arguments_.update && unmet == UnmetEntries::keep)
    return fmt::format("{} added to {}, and none removed, since a part of the run was left out.",
                       counted(new_count, "problem"), arguments_.baseline);
  if (arguments_.update)
    return fmt::format("{} written to {}.", counted(problems.size(), "problem"), arguments_.baseline);
  const std::size_t gone = unmet == UnmetEntries::keep ? 0 : baseline_.count_gone(list_, problems);
  return fmt::format("{} new, {} in the baseline{}.", with_commas(new_count),
                     with_commas(problems.size() - new_count),
                     gone == 0 ? "" : fmt::format("; {} in the baseline did not occur", with_commas(gone)));
}

bool JudgeReport::print_all(const LogCauses& causes, std::uint64_t moves, UnmetEntries unmet) {
  const std::vector<LogProblem> problems = problems_of(list_, causes);
  const auto is_new = [&](const LogProblem& problem) {
    return baseline_.new_faults(list_, problem).count > 0;
  };
  const auto new_count = static_cast<std::size_t>(std::ranges::count_if(problems, is_new));
  if (!problems.empty()) {
    say(problems_heading(problems.size(), moves, causes));
    say("");
  }
  print_new(problems, causes);
  if (arguments_.update) write_file(arguments_.baseline, baseline_.updated_text(list_, problems, unmet));
  if (causes.model && new_count > 0) say(hunt_line(causes));
  if (!arguments_.baseline.empty()) say(baseline_line(problems, new_count, unmet));
  if (list_.faults_left_out() > 0)
    say(fmt::format("The limit of {} incidents is reached, so {} left out.", with_commas(incident_limit),
                    counted(list_.faults_left_out(), "more fault")));
  const auto is_new_error = [&](const LogProblem& one) { return one.problem.is_error() && is_new(one); };
  return std::ranges::any_of(problems, is_new_error) || list_.faults_left_out() > 0;
}

}  // namespace tilescope::cli
