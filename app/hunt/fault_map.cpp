#include "hunt/fault_map.hpp"

#include "scene/player.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

constexpr Index coarsest_stride = 8;
constexpr double most_samples_a_side = 1024;

void fill_block(FaultMap& faults, Cell corner, Index stride, std::uint8_t sample) {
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

void scan_faults(const FaultMapRequest& request, Stepper& stepper, Stepper* rival,
                 const std::function<void(const FaultMap&)>& publish, const std::function<bool()>& superseded,
                 const std::stop_token& stop) {
  const Map& map = *request.map;
  const Cell count = request.lattice.count;
  const double tolerance =
      std::max(tolerance_of(request.lane, map), request.rival ? tolerance_of(*request.rival, map) : 0);
  FaultMap faults{request.lattice, request.size,
                  std::vector<std::uint8_t>(static_cast<std::size_t>(count.x * count.y))};
  std::vector<Cell> places;
  std::vector<Query> queries;
  std::vector<Answer> answers;
  std::vector<Answer> rival_answers;

  const auto scan_row = [&](Index row, Index stride) {
    places.clear();
    queries.clear();
    for (Index col = 0; col < count.x; col += stride) {
      // The pass before this one has done every other sample of every other row.
      if (stride < coarsest_stride && (row | col) % (2 * stride) == 0) continue;
      const Box box{request.lattice.start({col, row}), request.size};
      if (!is_free(map, box)) {
        fill_block(faults, {col, row}, stride, sample_in_wall);
        continue;
      }
      places.push_back({col, row});
      queries.push_back({{box, request.move}});
    }
    if (queries.empty()) return;
    answers.resize(queries.size());
    rival_answers.resize(queries.size());
    stepper.step(request.map, queries, answers, nullptr, stop);
    if (rival != nullptr) rival->step(request.map, queries, rival_answers, nullptr, stop);
    for (std::size_t index = 0; index < queries.size(); ++index) {
      if (stop.stop_requested()) return;
      const StepResult& result = answers[index].result;
      const std::uint8_t sample =
          rival == nullptr
              ? static_cast<std::uint8_t>(judge(map, queries[index].step, result, tolerance).verdict)
          : differ(result.at, rival_answers[index].result.at, tolerance) ? sample_disagrees
                                                                         : 0;
      fill_block(faults, places[index], stride, sample);
    }
  };

  for (Index stride = coarsest_stride; stride >= 1; stride /= 2) {
    for (Index row = 0; row < count.y; row += stride) {
      // The first pass always ends, so that a drag has something to show.
      if (stop.stop_requested() || (stride < coarsest_stride && superseded())) return;
      scan_row(row, stride);
    }
    faults.complete = stride == 1;
    publish(faults);
  }
}

}  // namespace tilescope
