// What a search has found: counts, and a sample of the faults, in memory that does not grow with the hunt.
#pragma once

#include "hunt/hunt.hpp"

namespace tilescope {

/// The frames of one box in a row.
struct Run {
  Query first;  ///< Its move is the first of the list.
  std::vector<Vec2> moves;
};

struct Fault {
  MapRef map;
  Frame frame;
  std::shared_ptr<const Run> run{};          ///< The walk or drill that ends with it, if any.
  std::uint64_t order = 0;                   ///< Its place in the whole hunt, whichever thread found it.
  double rank = 0;                           ///< A number drawn from that place. The lowest make the sample.
  std::shared_ptr<const Symptom> checked{};  ///< If a check found it. The frame then has its ruling.
};

/// Faults that look alike, and so mostly have one cause.
struct FaultGroup {
  static constexpr std::size_t sample_size = 8;

  std::uint64_t count = 0;
  std::vector<Fault> sample;  ///< By rank.
  std::optional<Fault> worst;
};

/// One judged move. It borrows its parts.
struct TalliedMove {
  const MapRef& map;
  const Query& query;
  const Answer& answer;
  const Ruling& ruling;
  std::uint64_t order = 0;
  std::uint64_t weight = 1;  ///< The number of moves that it stands for.
  const Run* run = nullptr;
  std::shared_ptr<const Symptom> checked{};
};

/// Whether there is a tile under the box, within its move. It does not depend on what a solver does.
bool meets_floor(const Map& map, const Step& step);

/// The same moves give the same tally, in any order and however they are shared out.
struct Tally {
  VerdictCounts counts;
  VerdictCounts floor_counts;
  Coverage coverage;
  std::map<Doubt, std::uint64_t> doubts;
  std::uint64_t faults = 0;
  double slowest = HUGE_VAL;
  std::map<std::uint64_t, FaultGroup> groups;

  void add(const FaultFilter& filter, const TalliedMove& move) {
    counts[move.ruling.verdict] += move.weight;
    if (move.ruling.verdict == Verdict::unjudged) doubts[move.ruling.doubt] += move.weight;
    if (move.map->has_unknown() && meets_floor(*move.map, move.query.step))
      floor_counts[move.ruling.verdict] += move.weight;
    const Step& step = move.query.step;
    // A move that gave no result cannot show the faults that a filter asks for.
    const bool is_judged = move.ruling.verdict == Verdict::invalid ? filter.accepts(move.ruling)
                                                                   : move.ruling.verdict != Verdict::unjudged;
    if (!is_judged || !step.solids.empty() || move.map->has_unknown()) {
      coverage.add(*move.map, step, move.answer.result, is_judged, move.weight);
    } else {
      // A look at the cells would slow a fast hunt down, so such a move has met something only if it stopped.
      coverage.add_judged_in_map(move.answer.result.at != step.box.at + step.move ? move.weight : 0);
    }
    if (filter.accepts(move.ruling)) add_fault(move);
  }
  void add_fault(const TalliedMove& move);
  void merge(const Tally& other);
};

}  // namespace tilescope
