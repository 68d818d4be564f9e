#include "lint/regions.hpp"

#include "base/lists.hpp"
#include "base/pause.hpp"
#include "geometry/convex.hpp"
#include "lint/corners.hpp"

namespace tilescope {
namespace {

constexpr Index parts_a_side = 4;
constexpr unsigned all_parts = 0xFFFF;
constexpr unsigned left_parts = 0x1111;
constexpr unsigned right_parts = 0x8888;

unsigned bit_of_part(Cell part) {
  return 1U << static_cast<unsigned>(part.y * parts_a_side + part.x);
}

std::uint16_t open_parts_of(const ShapeRef& shape) {
  unsigned open = all_parts;
  for_each_cell({{0, parts_a_side - 1}, {0, parts_a_side - 1}}, [&](Cell part) {
    const Vec2 low = as_vec(part) / parts_a_side;
    const Vec2 high = as_vec(part + Cell{1, 1}) / parts_a_side;
    for (const Piece& piece : shape->pieces) {
      if (!piece.one_way &&
          has_area(clipped(clipped(piece.points, Axis::x, low.x, high.x), Axis::y, low.y, high.y)))
        open &= ~bit_of_part(part);
    }
  });
  return static_cast<std::uint16_t>(open);
}

unsigned spread_within(unsigned parts, unsigned open) {
  if (open == all_parts) return open;
  for (unsigned before = 0; parts != before;) {
    before = parts;
    parts |= ((parts & ~right_parts) << 1U | (parts & ~left_parts) >> 1U | parts << 4U | parts >> 4U) & open;
  }
  return parts;
}

}  // namespace

Regions::Regions(const Map& map, const SceneSolids& solids)
    : map_(&map),
      cells_(grown(map.cells(), 2)),
      squares_(static_cast<std::size_t>(cells_.x.count() * cells_.y.count())) {
  const std::vector<Parts> open_in_shapes = mapped(map.shapes(), open_parts_of);
  const Square outside{.open = map.layout().solid_outside ? Parts{0} : Parts{all_parts}, .is_outside = true};
  const auto row_from = [&](Cell first) {
    return squares_.begin() + static_cast<std::ptrdiff_t>(cell_offset(cells_, first));
  };
  for (Index row = -1; row <= map.size().y; ++row) {
    std::fill_n(row_from({-1, row}), map.size().x + 2, outside);
    if (row >= 0 && row < map.size().y) std::fill_n(row_from({0, row}), map.size().x, Square{all_parts});
  }
  for_each_cell_with(map, flag::wall, [&](Cell cell) {
    // A `?` with no shape may be open anywhere.
    const bool is_whole = (map.flags(cell) & flag::unknown) == 0;
    const auto shape = is_whole ? 0 : static_cast<std::size_t>(map.shape_id(cell));
    if (is_whole || shape != 0)
      squares_[cell_offset(cells_, cell)].open = is_whole ? Parts{0} : open_in_shapes[shape - 1];
  });
  for (const SceneSolid& solid : *solids) {
    if (!solid.one_way && solid.moves->empty()) block(solid.box);
  }
}

void Regions::block(const Box& box) {
  allow_pause();
  const Box inner = shrunk(box, Vec2{1, 1} * (0.3 * box.radius));
  for_each_cell(intersection(map_->overlapped(inner), cells_), [&](Cell cell) {
    const Box place = map_->box_of(cell);
    const Box shared = intersection(inner, place);
    const CellRange parts = per_axis([&](Axis axis) {
      return Ruler(place.at[axis], place.size[axis] / parts_a_side)
          .covered(shared.at[axis], shared.size[axis]);
    });
    Parts& open = squares_[cell_offset(cells_, cell)].open;
    for_each_cell(intersection(parts, {{0, parts_a_side - 1}, {0, parts_a_side - 1}}),
                  [&](Cell part) { open = static_cast<Parts>(open & ~bit_of_part(part)); });
  });
}

Region Regions::at(Vec2 point) {
  point = nearest_point(grown(map_->box_of(map_->cells()), map_->layout().tile / 2), point);
  const Cell cell = map_->cell_at(point);
  const Box place = map_->box_of(cell);
  const unsigned part = bit_of_part(per_axis([&](Axis axis) {
    const double share = (point[axis] - place.at[axis]) / place.size[axis];
    return std::clamp<Index>(static_cast<Index>(share * parts_a_side), 0, parts_a_side - 1);
  }));
  const std::size_t offset = cell_offset(cells_, cell);
  if ((squares_[offset].open & part) == 0) return Region::none;
  if ((squares_[offset].flooded & part) == 0) return flood(offset, static_cast<Parts>(part));
  for (auto [later, end] = later_regions_.equal_range(offset); later != end; ++later) {
    if ((later->second.first & part) != 0) return later->second.second;
  }
  return squares_[offset].region;
}

Region Regions::around(const Box& box) {
  for (const Vec2 share : {Vec2{0.5, 0.5}, {0.5, 0.1}, {0.5, 0.9}, {0.1, 0.5}, {0.9, 0.5}}) {
    if (const Region region = at(onto(box)(share)); region != Region::none) return region;
  }
  return Region::none;
}

Region Regions::flood(std::size_t first, Parts seed) {
  // Past the last number, all regions count as one, which errs on the side of being reached.
  if (facts_.size() <= UINT16_MAX) facts_.emplace_back();
  const auto region = static_cast<Region>(facts_.size() - 1);
  const auto row = static_cast<std::size_t>(cells_.x.count());
  std::vector<std::pair<std::size_t, unsigned>> edge;
  const auto fill = [&](std::size_t offset, unsigned parts) {
    Square& square = squares_[offset];
    parts = spread_within(parts, square.open);
    if (square.region == Region::none) square.region = region;
    if (square.region != region) later_regions_.emplace(offset, std::pair(static_cast<Parts>(parts), region));
    square.flooded = static_cast<Parts>(square.flooded | parts);
    edge.emplace_back(offset, parts);
  };
  const auto enter = [&](std::size_t offset, unsigned parts) {
    const unsigned fresh = parts & squares_[offset].open & ~unsigned{squares_[offset].flooded};
    if (fresh != 0) fill(offset, fresh);
  };
  enter(first, seed);
  for (std::size_t steps = 0; !edge.empty(); ++steps) {
    allow_pause_between(steps, steps + 1);
    const auto [offset, parts] = edge.back();
    edge.pop_back();
    if (squares_[offset].is_outside) facts_.back().is_open = true;
    ++facts_.back().cells;
    enter(offset - row, parts << 12U);
    enter(offset + row, parts >> 12U);
    enter(offset - 1, (parts & left_parts) << 3U);
    enter(offset + 1, (parts & right_parts) >> 3U);
  }
  return region;
}

}  // namespace tilescope
