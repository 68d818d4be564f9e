#include "lint/lint.hpp"

#include "lint/checks/checks.hpp"

namespace tilescope {
namespace {

constexpr std::array<std::pair<Cause, LevelCheck*>, 10> level_checks{
    {{Cause::lip, check_lips},
     {Cause::missing_shape, check_missing_shapes},
     {Cause::wrong_layer, check_wrong_layers},
     {Cause::invisible_wall, check_invisible_walls},
     {Cause::tight_gap, check_tight_gaps},
     {Cause::too_steep, check_slopes},
     {Cause::one_way_margin, check_one_way_margins},
     {Cause::seam, check_seams},
     {Cause::starts_in_wall, check_start},
     {Cause::leak, check_leaks}}};

}  // namespace

LintReport lint(const LintSubject& subject, const std::stop_token& stop) {
  LintReport report{subject};
  Inspection inspection(subject, stop);
  for (const auto& [cause, check] : level_checks) {
    inspection.pause();
    const CheckOutcome outcome = check(inspection);
    report.checks_run += outcome.has_run ? 1U : 0U;
    if (!outcome.reason.empty()) report.left_out.push_back({cause, outcome.reason});
  }
  report.flaws = inspection.take_flaws();
  return report;
}

std::vector<Cause> lint_causes() {
  return mapped(level_checks, [](const auto& row) { return row.first; });
}

}  // namespace tilescope
