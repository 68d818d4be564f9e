#include "cli/filter_arguments.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace tilescope::cli {
namespace {

std::string fault_names() {
  std::vector<std::string> names;
  for (const VerdictInfo& info : verdict_infos) {
    if (info.is_fault) names.emplace_back(info.name);
  }
  return listed_in_words(names);
}

}  // namespace

FaultFilter fault_filter(const FilterArguments& arguments) {
  FaultFilter filter;
  for (const std::string_view name : split(arguments.verdicts, ',')) {
    const std::optional<Verdict> verdict = verdict_from_name(trimmed(name));
    if (verdict && is_fault(*verdict)) {
      filter.wanted.push_back(*verdict);
    } else if (!name.empty()) {
      fail("--verdict: the faults are {}, not {}", fault_names(), excerpt(name));
    }
  }
  filter.least_by = arguments.least_by;
  return filter;
}

}  // namespace tilescope::cli
