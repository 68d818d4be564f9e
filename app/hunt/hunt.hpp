// Searching for a solver's faults.
#pragma once

#include "play/player.hpp"
#include "play/verdict_counts.hpp"

namespace tilescope {

enum class HuntMode : std::uint8_t { random, walk, exhaustive };

struct HuntModeInfo {
  HuntMode value;
  std::string_view title;
};

inline constexpr std::array hunt_mode_infos{HuntModeInfo{HuntMode::random, "Random moves"},
                                            HuntModeInfo{HuntMode::walk, "Walking"},
                                            HuntModeInfo{HuntMode::exhaustive, "Every move"}};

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

/// Throws an Error for options past the limits.
void validate(const HuntOptions& options, Vec2 tile);
/// "12x48", or "8x8 to 16x32".
std::string size_words(const HuntOptions& options);

/// A hunt in the background: it plans, searches with `options.jobs` tasks, and shrinks what it has found.
/// The same options give the same report with any number of jobs, under any scheduler.
class Hunt {
 public:
  /// Throws an Error for options past the limits.
  Hunt(Scheduler& scheduler, MapRef map, Lane lane, HuntOptions options, StepperFactory make_stepper);
  Hunt(const Hunt&) = delete;
  Hunt& operator=(const Hunt&) = delete;
  ~Hunt();

  /// Starts the next stage if one has ended, so call it whenever a task has, and often after stop(). Returns
  /// whether the report is ready. Throws an Error if the hunt has failed.
  bool poll();
  /// Ends it within a second, and keeps what was found.
  void stop();
  /// The share of the search that is done, from 0 to 1.
  double progress() const;
  const HuntReport& report() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A patchwork of small neighbourhoods, for a hunt without a level.
Map generated_level(const HuntOptions& options, Vec2 tile);

}  // namespace tilescope
