#include "geometry/convex.hpp"

#include <map>

#include "base/error.hpp"

namespace tilescope {
namespace {

/// Points this close, in cells, are one.
constexpr double same_point = 1e-11;

/// The part where `depth`, which is linear, is not negative. `settle` may correct each new point.
template <class Depth, class Settle>
Polygon kept_part(const Polygon& polygon, Depth depth, Settle settle) {
  Polygon kept;
  for (std::size_t index = 0; index < polygon.size(); ++index) {
    const Vec2 from = polygon[index];
    const Vec2 to = polygon[(index + 1) % polygon.size()];
    const double here = depth(from);
    const double there = depth(to);
    if (here >= 0) kept.push_back(from);
    if (here * there < 0) kept.push_back(settle(from + (to - from) * (here / (here - there))));
  }
  return kept;
}

/// The part that is clockwise of the line from `from` to `to`.
Polygon part_beside(const Polygon& polygon, Vec2 from, Vec2 to) {
  return kept_part(
      polygon, [&](Vec2 point) { return cross(to - from, point - from); }, [](Vec2 point) { return point; });
}

/// An edge that is not upright.
struct Side {
  Vec2 left;
  Vec2 right;

  Vec2 at(double x) const {
    if (x == right.x) return right;
    return {x, left.y + (right.y - left.y) * ((x - left.x) / (right.x - left.x))};
  }
};

/// Sorts the sides from the top, and returns how far to the right that order holds, up to `right`.
double order_sides(std::vector<const Side*>& sides, double left, double right) {
  for (bool crossed = true; crossed;) {
    const double middle = (left + right) / 2;
    std::ranges::sort(sides, {}, [&](const Side* side) { return side->at(middle).y; });
    crossed = false;
    const Vec2 ends{left, right};
    for (std::size_t index = 1; index < sides.size(); ++index) {
      const auto gap = [&](double x) { return sides[index]->at(x).y - sides[index - 1]->at(x).y; };
      if (gap(ends.x) * gap(ends.y) >= 0) continue;
      const double crossing = ends.x + (ends.y - ends.x) * gap(ends.x) / (gap(ends.x) - gap(ends.y));
      if (crossing < left + 1e-7 || crossing > right - 1e-7) continue;
      right = crossing;
      crossed = true;
    }
  }
  return right;
}

}  // namespace

void WorkBudget::spend(std::size_t steps) {
  spent_ += steps;
  if (spent_ > std::size_t{1} << 29U) fail("fitting its shapes to the grid is past the limit of 2^29 steps");
}

bool has_area(const Polygon& polygon) {
  return std::abs(signed_area(polygon)) > least_area;
}

Polygon clipped(const Polygon& polygon, Axis axis, double low, double high) {
  const auto part = [&](const Polygon& whole, double line, double sign) {
    return kept_part(
        whole, [&](Vec2 point) { return sign * (point[axis] - line); },
        [&](Vec2 point) { return oriented(axis, line, point[other(axis)]); });
  };
  return part(part(polygon, low, 1), high, -1);
}

Polygon convex_hull(Polygon points) {
  std::ranges::sort(points, {}, [](Vec2 point) { return std::pair(point.x, point.y); });
  Polygon corners;
  for (int chain = 0; chain < 2 && !points.empty(); ++chain) {
    const std::size_t start = corners.size();
    for (const Vec2 point : points) {
      while (corners.size() >= start + 2 &&
             cross(corners.back() - corners[corners.size() - 2], point - corners.back()) <= 0)
        corners.pop_back();
      corners.push_back(point);
    }
    corners.pop_back();
    std::reverse(points.begin(), points.end());
  }
  const auto are_one = [](Vec2 a, Vec2 b) { return longest(a - b) < same_point; };
  corners.erase(std::unique(corners.begin(), corners.end(), are_one), corners.end());
  if (corners.size() > 1 && are_one(corners.front(), corners.back())) corners.pop_back();
  return corners;
}

bool is_convex_polygon(const Polygon& polygon) {
  const auto perimeter = [](const Polygon& points) {
    double sum = 0;
    for (std::size_t index = 0; index < points.size(); ++index)
      sum += length(points[(index + 1) % points.size()] - points[index]);
    return sum;
  };
  // A star may have the area of its hull, but it is longer.
  const Polygon around = convex_hull(polygon);
  return std::abs(signed_area(around) - std::abs(signed_area(polygon))) < same_point &&
         perimeter(polygon) < perimeter(around) + 1e-6;
}

std::vector<Polygon> trapezoids_of(const Polygon& polygon, WorkBudget& budget) {
  std::vector<Side> sides;
  for (std::size_t index = 0; index < polygon.size(); ++index) {
    const Vec2 a = polygon[index];
    const Vec2 b = polygon[(index + 1) % polygon.size()];
    if (a.x != b.x) sides.push_back(a.x < b.x ? Side{a, b} : Side{b, a});
  }
  std::ranges::stable_sort(sides, {}, [](const Side& side) { return side.left.x; });

  std::vector<Polygon> trapezoids;
  std::map<std::pair<const Side*, const Side*>, std::size_t> latest;  // By its top and bottom.
  std::vector<const Side*> active;
  auto next = sides.begin();
  for (double left = sides.empty() ? 0 : next->left.x; next != sides.end() || !active.empty();) {
    for (; next != sides.end() && next->left.x <= left; ++next) active.push_back(&*next);
    double right = next != sides.end() ? next->left.x : HUGE_VAL;
    for (const Side* side : active) right = std::min(right, side->right.x);
    budget.spend(64 * (active.size() + 1));
    right = order_sides(active, left, right);
    for (std::size_t index = 0; index + 1 < active.size(); index += 2) {
      const Side& top = *active[index];
      const Side& bottom = *active[index + 1];
      const auto [entry, is_new] = latest.try_emplace({&top, &bottom});
      if (is_new || trapezoids[entry->second][1].x != left) {
        entry->second = trapezoids.size();
        trapezoids.push_back({top.at(left), {}, {}, bottom.at(left)});
      }
      trapezoids[entry->second][1] = top.at(right);
      trapezoids[entry->second][2] = bottom.at(right);
    }
    left = right;
    std::erase_if(active, [&](const Side* side) { return side->right.x <= left; });
  }
  return trapezoids;
}

bool covers(const std::vector<Polygon>& parts, const Polygon& whole, WorkBudget& budget) {
  std::vector<Polygon> bare{whole};
  for (const Polygon& given : parts) {
    const Polygon part = convex_hull(given);
    std::vector<Polygon> still_bare;
    budget.spend(16 * bare.size() * part.size());
    for (Polygon rest : bare) {
      for (std::size_t index = 0; index < part.size() && has_area(rest); ++index) {
        const Vec2 from = part[index];
        const Vec2 to = part[(index + 1) % part.size()];
        if (Polygon outside = part_beside(rest, to, from); has_area(outside))
          still_bare.push_back(std::move(outside));
        rest = part_beside(rest, from, to);
      }
    }
    bare = std::move(still_bare);
  }
  return bare.empty();
}

}  // namespace tilescope
