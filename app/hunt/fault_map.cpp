#include "hunt/fault_map.hpp"

#include "diagnose/probes.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

constexpr Index coarsest_stride = 8;
constexpr double most_samples_a_side = 1024;

void fill_block(FaultMap& faults, Cell corner, Index stride, Sample sample) {
  const Cell count = faults.lattice.count;
  for (Index row = corner.y; row < std::min(corner.y + stride, count.y); ++row) {
    std::fill_n(faults.samples.begin() + row * count.x + corner.x, std::min(stride, count.x - corner.x),
                sample);
  }
}

}  // namespace

Lattice lattice_over(const Box& view, Vec2 size, double finest) {
  const double spacing =
      std::exp2(std::ceil(std::log2(std::max(finest, longest(view.size) / most_samples_a_side))));
  const Vec2 corner = view.at - size / 2;
  return {per_axis([&](Axis axis) { return std::floor(corner[axis] / spacing) * spacing; }), spacing,
          per_axis([&](Axis axis) { return static_cast<Index>(view.size[axis] / spacing) + 3; })};
}

Box FaultMap::area() const {
  return {lattice.first + (size - Vec2{lattice.spacing, lattice.spacing}) / 2,
          lattice.start(lattice.count) - lattice.first};
}

std::optional<Cell> FaultMap::sample_under(Vec2 point) const {
  const Vec2 steps = (point - area().at) / lattice.spacing;
  for (const Axis axis : axes) {
    if (!(steps[axis] >= 0 && steps[axis] < static_cast<double>(lattice.count[axis]))) return std::nullopt;
  }
  return Cell{static_cast<Index>(steps.x), static_cast<Index>(steps.y)};
}

std::string_view name_of(Sample sample) {
  if (const std::optional<Verdict> verdict = verdict_of(sample)) return name_of(*verdict);
  if (sample == Sample::in_wall) return "in a wall";
  return sample == Sample::lanes_agree ? "lanes agree" : "lanes disagree";
}

FaultScan::FaultScan(FaultMapRequest request, Stepper& stepper, Stepper* rival)
    : request_(std::move(request)), stepper_(stepper), rival_(rival), stride_(coarsest_stride) {
  const Cell count = request_.lattice.count;
  faults_ = {request_.lattice, request_.size,
             std::vector<Sample>(static_cast<std::size_t>(count.x * count.y))};
}

void FaultScan::scan_row(const std::stop_token& stop) {
  const Map& map = *request_.map;
  if (!standard_) {
    const Declared declared = runs_code(request_.lane)
                                  ? declared_by(stepper_, {map.layout().tile, request_.size}, stop)
                                  : Declared();
    standard_ = standard_of(request_.lane, map, declared);
  }
  const Standard& standard = *standard_;
  places_.clear();
  queries_.clear();
  for (Index col = 0; col < request_.lattice.count.x; col += stride_) {
    // The pass before this one has done every other sample of every other row.
    if (has_picture_ && row_ % (2 * stride_) == 0 && col % (2 * stride_) == 0) continue;
    const Box box = nearest_box(standard.habits, {request_.lattice.start({col, row_}), request_.size});
    if (!is_free(map, box)) {
      fill_block(faults_, {col, row_}, stride_, Sample::in_wall);
      continue;
    }
    places_.push_back({col, row_});
    queries_.push_back({{box, nearest_move(standard.habits, request_.move)}});
  }
  if (queries_.empty()) return;
  answers_.resize(queries_.size());
  rival_answers_.resize(queries_.size());
  stepper_.step(request_.map, queries_, answers_, nullptr, stop);
  if (rival_ != nullptr) rival_->step(request_.map, queries_, rival_answers_, nullptr, stop);

  const double tolerance =
      std::max(tolerance_of(request_.lane, map), request_.rival ? tolerance_of(*request_.rival, map) : 0);
  const auto sample_at = [&](std::size_t index) {
    const StepResult& result = answers_[index].result;
    if (rival_ == nullptr)
      return sample_of(rule_on(standard, map, queries_[index].step, answers_[index]).verdict);
    return differ(result.at, rival_answers_[index].result.at, tolerance) ? Sample::lanes_disagree
                                                                         : Sample::lanes_agree;
  };
  for (std::size_t index = 0; index < queries_.size() && !stop.stop_requested(); ++index)
    fill_block(faults_, places_[index], stride_, sample_at(index));
}

bool FaultScan::scan(const TimeSlice& slice) {
  while (!faults_.complete && row_ < request_.lattice.count.y) {
    scan_row(slice.stop);
    row_ += stride_;
    if (slice.is_over()) return false;
  }
  has_picture_ = true;
  faults_.complete = stride_ == 1;
  stride_ = std::max<Index>(stride_ / 2, 1);
  row_ = 0;
  return true;
}

}  // namespace tilescope
