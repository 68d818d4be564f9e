#include "analysis/problem.hpp"

namespace tilescope {

const Occurrence* Problem::find(Occurrence::Role role) const {
  const auto found = std::ranges::find(occurrences, role, &Occurrence::role);
  return found == occurrences.end() ? nullptr : &*found;
}

const Frame* Problem::frame() const {
  return !occurrences.empty() && occurrences.front().frame ? &*occurrences.front().frame : nullptr;
}

const LogSpan* Problem::log() const {
  return !occurrences.empty() && occurrences.front().log ? &*occurrences.front().log : nullptr;
}

int severity_of(Verdict verdict) {
  if (verdict == Verdict::invalid) return 3;
  return verdict == Verdict::tunneled ? 2 : verdict == Verdict::embedded ? 1 : 0;
}

bool is_more_severe(const Judgement& a, const Judgement& b) {
  return std::pair(severity_of(a.verdict), a.by) > std::pair(severity_of(b.verdict), b.by);
}

}  // namespace tilescope
