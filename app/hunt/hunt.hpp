// Searching for a solver's faults.
#pragma once

#include "analysis/checks/check.hpp"
#include "analysis/problem.hpp"
#include "base/lists.hpp"
#include "hunt/terrain.hpp"
#include "play/coverage.hpp"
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
    return wanted.empty() || is_one_of(judgement.verdict, wanted);
  }
};

/// What a hunt adds to whole tiles and plain moves. A level of the user's is only given `sizes` and `round`.
struct Features {
  bool rectangles = false;
  bool slopes = false;
  bool solids = false;
  bool movers = false;
  bool sizes = false;
  bool round = false;  ///< Boxes and solids get a radius by chance.

  friend bool operator==(const Features&, const Features&) = default;
};

inline constexpr std::array<std::pair<std::string_view, bool Features::*>, 6> feature_names{
    {{"rectangles", &Features::rectangles},
     {"slopes", &Features::slopes},
     {"solids", &Features::solids},
     {"movers", &Features::movers},
     {"sizes", &Features::sizes},
     {"round", &Features::round}}};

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
  bool is_generated = false;   ///< The map is a generated_level(), which the hunt may change.
  bool vary = false;           ///< Also tries that level with other origins, tiles and outsides.
  bool measure_habits = true;  ///< The habits that neither the lane nor the solver gives are measured.
  std::optional<Features> features{};          ///< Without it, those that the solver knows.
  std::span<const Check> checks = all_checks;  ///< They watch the walks and drills of a user's solver.
  std::optional<double> radius{};              ///< Of every box, whatever the features.
};

enum class HuntEnd : std::uint8_t { complete, stopped, solver_given_up };

struct HuntReport {
  HuntEnd end = HuntEnd::complete;
  std::string why_given_up{};
  VerdictCounts counts{};
  Coverage coverage{};
  VerdictCounts floor_counts{};  ///< Of the moves onto a floor. Kept only in a level with `?` cells.
  std::map<Doubt, std::uint64_t> doubts{};  ///< The reasons for the `unjudged` ones.
  std::uint64_t moves = 0;                  ///< Those that the solver was asked.
  std::uint64_t faults = 0;                 ///< Those that the filter accepts.
  std::optional<double> slowest_fault{};
  std::vector<Problem> problems{};  ///< One for each cause, the commonest first.
  std::uint64_t drill_faults = 0;
  std::uint64_t faults_unexplained = 0;  ///< Those that a stop has left out of every problem.
  Habits habits{};                       ///< Those that the moves were judged with.
  Features features{};
  GivenHabits measured{};  ///< Those of `habits` that nobody gave.
};

/// Makes the hunt's box one of that size and shape.
inline void take_box(HuntOptions& options, const Box& box) {
  options.least_size = options.most_size = box.size;
  options.radius = box.radius;
}

/// Throws an Error for options past the limits.
void validate(const HuntOptions& options, Vec2 tile);
/// "12x48 box", "12x48 capsule", or "8x8 to 16x32 box".
std::string box_words(const HuntOptions& options);
std::vector<std::string> names_of(const Features& features);
/// The longest move of the box or of a solid, on an axis.
double speed_of(const Step& step);

/// A hunt in the background: it plans, searches with `options.jobs` tasks, runs its drills, and explains what
/// it has found. The same options give the same report with any number of jobs, under any scheduler.
class Hunt {
 public:
  /// Throws an Error for options past the limits.
  Hunt(Scheduler& scheduler, const Terrain& level, Lane lane, HuntOptions options,
       StepperFactory make_stepper);
  Hunt(const Hunt&) = delete;
  Hunt& operator=(const Hunt&) = delete;
  ~Hunt();

  /// Starts the next stage if one has ended, so call it whenever a task has, and often after stop(). Returns
  /// whether the report is ready. Throws an Error if the hunt has failed.
  bool poll();
  /// Ends the search. What it has found is then explained, for no longer than `patience` or the first cause
  /// takes.
  void stop(Clock::duration patience = std::chrono::seconds(1));
  /// The share of the search that is done, from 0 to 1.
  double progress() const;
  std::uint64_t faults_so_far() const;
  const HuntReport& report() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tilescope
