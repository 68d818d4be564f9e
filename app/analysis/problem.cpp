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

bool is_worse(const Problem& a, const Problem& b) {
  const auto rank = [](const Problem& problem) {
    // One fall through the floor is as bad as many snags.
    const int severity = problem.frame() != nullptr ? severity_of(problem.frame()->judgement.verdict) : 0;
    return std::tuple(problem.is_error(), problem.advice.kind == ProblemKind::setup,
                      problem.cause() != Cause::unknown, problem.is_confirmed,
                      static_cast<double>(problem.count.total()) * std::pow(8, severity));
  };
  return rank(a) > rank(b);
}

std::vector<CodeLine> lines_of(const Problem& problem) {
  constexpr std::size_t most_lines = 3;
  std::vector<CodeLine> lines = problem.advice.lines;
  if (lines.empty() && problem.diagnosis.line > 0) lines = {{problem.diagnosis.file, problem.diagnosis.line}};
  lines.resize(std::min(lines.size(), most_lines));
  return lines;
}

}  // namespace tilescope
