// How many moves got each verdict.
#pragma once

#include <numeric>

#include "tilescope/verdict.hpp"

namespace tilescope {

struct VerdictCounts {
  std::array<std::uint64_t, verdicts.size()> by_verdict{};

  std::uint64_t& operator[](Verdict verdict) { return by_verdict[static_cast<std::size_t>(verdict)]; }
  std::uint64_t operator[](Verdict verdict) const { return by_verdict[static_cast<std::size_t>(verdict)]; }
  std::uint64_t total() const {
    return std::accumulate(by_verdict.begin(), by_verdict.end(), std::uint64_t{0});
  }
  void add(const VerdictCounts& other) {
    for (const Verdict verdict : verdicts) (*this)[verdict] += other[verdict];
  }
};

}  // namespace tilescope
