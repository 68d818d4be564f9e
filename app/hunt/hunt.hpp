// Searching for a solver's faults.
#pragma once

#include <atomic>
#include <numeric>

#include "scene/player.hpp"

namespace tilescope {

enum class HuntMode : std::uint8_t { random, walk, exhaustive };

struct FaultFilter {
  std::vector<Verdict> wanted{};  ///< Empty for every fault.
  double least_by = 0;

  bool accepts(const Judgement& judgement) const {
    if (!is_fault(judgement.verdict) || (judgement.by < least_by && judgement.verdict != Verdict::invalid))
      return false;
    return wanted.empty() || std::find(wanted.begin(), wanted.end(), judgement.verdict) != wanted.end();
  }
};

struct HuntOptions {
  HuntMode mode = HuntMode::random;
  Vec2 least_size{12, 24};
  Vec2 most_size{12, 24};
  double speed = 8;  ///< The most |dx| and |dy|.
  std::uint64_t moves = 1000000;
  std::uint64_t seed = 1;
  unsigned jobs = 1;
  unsigned shard = 0;  ///< From 0.
  unsigned shards = 1;
  FaultFilter filter{};
};

struct Finding {
  Scene scene;  ///< One box and one move, expecting `ok` of any solver.
  Frame frame;
  std::size_t walls = 0;
};

/// How many moves got each verdict.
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

enum class HuntEnd : std::uint8_t { complete, stopped, solver_given_up };

struct HuntReport {
  HuntEnd end = HuntEnd::complete;
  std::string why_given_up{};
  VerdictCounts counts{};
  VerdictCounts floor_counts{};  ///< Of the moves onto a floor. Kept only in a level with `?` cells.
  std::uint64_t moves = 0;       ///< Those that the solver was asked.
  std::uint64_t faults = 0;      ///< Those that the filter accepts.
  std::optional<double> slowest_fault{};
  std::vector<Finding> findings{};
};

/// Safe to read while a hunt runs.
struct HuntProgress {
  std::atomic<std::uint64_t> done = 0;
  std::atomic<std::uint64_t> total = 0;

  double fraction() const { return total == 0 ? 0 : static_cast<double>(done) / static_cast<double>(total); }
};

/// Throws an Error for options past the limits.
void validate(const HuntOptions& options, Vec2 tile);
/// "12x48", or "8x8 to 16x32".
std::string size_words(const HuntOptions& options);

/// The same options give the same report with any number of jobs. A stop ends it within a second, and keeps
/// what was found.
HuntReport hunt(const MapRef& map, const Lane& lane, const HuntOptions& options,
                const StepperFactory& make_stepper, HuntProgress& progress, const std::stop_token& stop = {});

/// A patchwork of small neighbourhoods, for a hunt without a level.
Map generated_level(const HuntOptions& options, Vec2 tile);

}  // namespace tilescope
