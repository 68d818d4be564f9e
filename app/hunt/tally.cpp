#include "hunt/tally.hpp"

#include "analysis/clues.hpp"
#include "base/random.hpp"

namespace tilescope {
namespace {

/// A number for the look of a fault. It is worked out for every one, so each trait is cheap.
std::uint64_t group_of(const TalliedMove& move) {
  // A check names its cause, so its faults need no sorting by their looks.
  if (move.checked != nullptr) return UINT64_MAX - static_cast<unsigned>(move.checked->diagnosis.cause);
  const Ruling& ruling = move.ruling;
  const Map& map = *move.map;
  const Step& step = move.query.step;
  std::uint64_t key = static_cast<unsigned>(ruling.verdict) * 8U + static_cast<unsigned>(ruling.misreport);
  const auto add = [&](bool trait) { key = key * 2 + (trait ? 1U : 0U); };
  // A box gets into a wall, or through it, for the same reasons on either axis, and each group costs a
  // diagnosis.
  const Axis axis = is_entry(ruling.verdict) ? Axis::y : axis_of(ruling.direction);
  // Asking again for an invalid move may cost a timeout, and a report is never asked for again.
  const bool is_position = ruling.verdict != Verdict::invalid && ruling.misreport == Misreport::none;
  const CellRange crossed = is_position ? map.overlapped(swept_by(step)) : CellRange();
  add(is_position && axis == Axis::x);
  add(is_position && (step.move.x == 0 || step.move.y == 0));
  add(is_position && ruling.by < pixel_of(map.layout().tile));
  add(is_position && move.answer.result.at[axis] == step.box.at[axis]);
  add(is_position && map.any(crossed, flag::one_way));
  add(is_position && !lies_inside(map, crossed));
  add(map.layout().origin != Vec2{});
  add(map.layout().tile.x != map.layout().tile.y);
  add(is_position && map.any(grown(crossed, 1), flag::unknown));
  add(is_position && !step.solids.empty());
  add(is_position && kind_of(step) == StepKind::ride);
  add(is_position && step.wanted_size);
  return key;
}

bool is_worse(double by, std::uint64_t order, const std::optional<Fault>& worst) {
  return !worst || std::pair(by, worst->order) > std::pair(worst->frame.judgement.by, order);
}

void offer_to_sample(FaultGroup& group, const Fault& fault) {
  const auto place_of = [](const Fault& one) { return std::pair(one.rank, one.order); };
  group.sample.insert(std::ranges::upper_bound(group.sample, place_of(fault), {}, place_of), fault);
  if (group.sample.size() > FaultGroup::sample_size) group.sample.pop_back();
}

}  // namespace

bool meets_floor(const Map& map, const Step& step) {
  if (step.move.y <= 0) return false;
  const Span rows = map.covered({step.box.at + Vec2{0, step.move.y}, step.box.size}).y;
  const CellRange start = map.covered(step.box);
  return map.any({start.x, {start.y.last + 1, rows.last}}, flag::wall | flag::one_way);
}

void Tally::add_fault(const TalliedMove& move) {
  faults += move.weight;
  slowest = std::min(slowest, speed_of(move.query.step));
  FaultGroup& group = groups[group_of(move)];
  group.count += move.weight;
  // A move that stands for many is the likelier to be drawn.
  const double rank = Random(move.order).unit() / static_cast<double>(move.weight);
  const bool is_drawn = group.sample.size() < FaultGroup::sample_size || rank <= group.sample.back().rank;
  const bool is_worst = is_worse(move.ruling.by, move.order, group.worst);
  if (!is_drawn && !is_worst) return;
  const auto run = move.run != nullptr ? std::make_shared<const Run>(*move.run) : nullptr;
  const Fault fault{move.map,    frame_of(move.query, move.answer, move.ruling), run, move.order, rank,
                    move.checked};
  if (is_drawn) offer_to_sample(group, fault);
  if (is_worst) group.worst = fault;
}

void Tally::merge(const Tally& other) {
  counts.add(other.counts);
  floor_counts.add(other.floor_counts);
  coverage.add(other.coverage);
  for (const auto& [doubt, count] : other.doubts) doubts[doubt] += count;
  faults += other.faults;
  slowest = std::min(slowest, other.slowest);
  for (const auto& [key, theirs] : other.groups) {
    FaultGroup& group = groups[key];
    group.count += theirs.count;
    for (const Fault& fault : theirs.sample) offer_to_sample(group, fault);
    if (theirs.worst && is_worse(theirs.worst->frame.judgement.by, theirs.worst->order, group.worst))
      group.worst = theirs.worst;
  }
}

}  // namespace tilescope
