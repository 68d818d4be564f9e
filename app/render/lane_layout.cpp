// Sharing an area out among lanes.
#include "render/lane_view.hpp"
namespace tilescope {
namespace {

constexpr double lane_gap = 4;
/// A narrower lane has no room for its verdict, and a lower one none for a box with its labels.
constexpr Vec2 least_lane{150, 120};
/// Side by side reads best, and a layout that jumps is hard to follow, so another must be this much larger.
constexpr double worth_a_change = 1.2;

Vec2 lane_size(const LaneRoom& room, std::size_t columns) {
  const std::size_t rows = (room.lanes + columns - 1) / columns;
  const Vec2 count{static_cast<double>(columns), static_cast<double>(rows)};
  const double gap = lane_gap * room.scale;
  return per_axis([&](Axis axis) { return std::floor((room.size[axis] + gap) / count[axis]) - gap; });
}

}  // namespace

double header_height(double scale) {
  return std::round(46 * scale);
}

std::size_t best_columns(const LaneRoom& room, Vec2 subject, std::size_t present) {
  const auto merit = [&](std::size_t columns) {
    const Vec2 size = lane_size(room, columns);
    const bool is_legible = size.x >= least_lane.x * room.scale && size.y >= least_lane.y * room.scale;
    const double zoom = std::min(size.x / subject.x, (size.y - header_height(room.scale)) / subject.y);
    const bool is_favoured = columns == (present > 0 ? present : room.lanes);
    return std::pair(is_legible, is_favoured ? zoom * worth_a_change : zoom);
  };
  std::size_t best = 1;
  for (std::size_t columns = 2; columns <= room.lanes; ++columns) {
    if (merit(columns) > merit(best)) best = columns;
  }
  return best;
}

std::size_t lanes_that_fit(const LaneRoom& room) {
  const Vec2 count = per_axis([&](Axis axis) {
    return std::max(std::floor((room.size[axis] / room.scale + lane_gap) / (least_lane[axis] + lane_gap + 1)),
                    1.0);
  });
  return std::clamp<std::size_t>(room.lanes, 1, static_cast<std::size_t>(count.x * count.y));
}

std::vector<Box> lane_boxes(Vec2 corner, const LaneRoom& room, std::size_t columns) {
  const Vec2 size = lane_size(room, columns);
  const Vec2 pitch = size + Vec2{lane_gap, lane_gap} * room.scale;
  std::vector<Box> boxes;
  for (std::size_t lane = 0; lane < room.lanes; ++lane) {
    const std::size_t row = lane / columns;
    boxes.push_back(
        {corner + Vec2{static_cast<double>(lane % columns) * pitch.x, static_cast<double>(row) * pitch.y},
         size});
  }
  return boxes;
}

}  // namespace tilescope
