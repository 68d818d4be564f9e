// The judge against one that samples, among pieces and solids, for boxes and round bodies.
#include <gtest/gtest.h>

#include <map>
#include <numbers>

#include "support/printing.hpp"
#include "support/random_shapes.hpp"

namespace tilescope::testing {
namespace {

/// Clockwise on the screen, by wrapping a string around the points.
std::vector<Vec2> wrapped(const std::vector<Vec2>& points) {
  std::vector<Vec2> outline{*std::min_element(points.begin(), points.end(), [](Vec2 a, Vec2 b) {
    return std::pair(a.x, a.y) < std::pair(b.x, b.y);
  })};
  for (;;) {
    const Vec2 from = outline.back();
    Vec2 next = from;
    for (const Vec2 point : points) {
      const double turn = cross(next - from, point - from);
      if (turn < -1e-9 || (turn < 1e-9 && length(point - from) > length(next - from))) next = point;
    }
    if (next == outline.front()) return outline;
    outline.push_back(next);
  }
}

constexpr double brute_tolerance = 0.23;

/// All that is within `radius` of a convex outline, which may be a line or a point.
struct GrownPolygon {
  std::vector<Vec2> outline;
  double radius = 0;
  Bounds bounds;

  bool holds(Vec2 at) const {
    if (!touches(bounds, {at, at})) return false;
    bool is_within = outline.size() > 2;
    Vec2 from = outline.back();
    for (const Vec2 to : outline) {
      const Vec2 along = to - from;
      const double share =
          along == Vec2{} ? 0 : std::clamp(dot(at - from, along) / dot(along, along), 0.0, 1.0);
      if (radius > 0 && straight_length(from + along * share - at) < radius - 1e-9) return true;
      is_within = is_within && cross(along, at - from) > 1e-9;
      from = to;
    }
    return is_within;
  }
};

/// The rules of docs/internals/judge.md for solid pieces, by sampling faces and flooding a lattice. It shares
/// no code with the judge. Input is in whole pixels, and the tolerance puts every straight border between two
/// samples.
struct BruteShapeJudge {
  static constexpr double pitch = 1.0 / 16;

  double t = 0;
  Vec2 start;
  Vec2 target;
  Vec2 result;
  std::vector<GrownPolygon> obstacles{};

  /// `rounding` is the radius by which the piece is grown.
  void add(const std::vector<Vec2>& piece, double rounding, const Box& body) {
    const double inset = std::max(body.radius, t);
    std::vector<Vec2> points;
    for (const Vec2 point : piece) {
      for (const double x : {inset, body.size.x - inset}) {
        for (const double y : {inset, body.size.y - inset}) points.push_back(point - Vec2{x, y});
      }
    }
    GrownPolygon& added =
        obstacles.emplace_back(GrownPolygon{wrapped(points), rounding + inset - t, {points[0], points[0]}});
    for (const Vec2 point : points) added.bounds = hull(added.bounds, point);
    added.bounds = grown(added.bounds, {added.radius, added.radius});
  }

  bool is_inside(Vec2 at) const {
    return std::any_of(obstacles.begin(), obstacles.end(),
                       [&](const GrownPolygon& obstacle) { return obstacle.holds(at); });
  }

  std::vector<Vec2> normals_met(const Bounds& positions) const {
    return normals_met(positions, {2 * t, 2 * t});
  }
  std::vector<Vec2> normals_met(const Bounds& positions, Vec2 reach) const {
    const Bounds area = grown(positions, reach);
    std::vector<Vec2> normals;
    const auto is_met = [&](Vec2 point, Vec2 normal) {
      return touches(area, {point, point}) && !is_inside(point + normal * 1e-6);
    };
    for (const GrownPolygon& obstacle : obstacles) {
      const std::vector<Vec2>& outline = obstacle.outline;
      if (!touches(area, obstacle.bounds)) continue;
      for (std::size_t index = 0; index < outline.size() && outline.size() > 1; ++index) {
        const Vec2 along = outline[(index + 1) % outline.size()] - outline[index];
        const Vec2 normal =
            Vec2{std::abs(along.y) < 1e-9 ? 0 : along.y, std::abs(along.x) < 1e-9 ? 0 : -along.x} /
            straight_length(along);
        const Vec2 from = outline[index] + normal * obstacle.radius;
        const int samples =
            touches(area, bounds_of(from, from + along)) ? static_cast<int>(length(along) * 128) : 0;
        for (int sample = 1; sample < samples; ++sample) {
          if (!is_met(from + along * (static_cast<double>(sample) / samples), normal)) continue;
          normals.push_back(normal);
          break;
        }
      }
      // Of the whole circle around each corner, the obstacle itself hides all but its arc.
      for (int sample = 0; sample < 720 && obstacle.radius > 0; ++sample) {
        const double angle = (sample + 0.5) * std::numbers::pi / 360;
        const Vec2 normal{std::cos(angle), std::sin(angle)};
        for (const Vec2 corner : outline) {
          if (is_met(corner + normal * obstacle.radius, normal)) normals.push_back(normal);
        }
      }
    }
    return normals;
  }

  template <class Test>
  bool meets(const Bounds& positions, Test test) const {
    const std::vector<Vec2> normals = normals_met(positions);
    return std::any_of(normals.begin(), normals.end(), test);
  }

  bool has_path(const Bounds& positions) const {
    const Bounds window = grown(positions, {2 * t, 2 * t});
    const auto column_count = static_cast<std::size_t>((window.high.x - window.low.x) / pitch) + 2;
    std::vector<bool> seen(column_count *
                           (static_cast<std::size_t>((window.high.y - window.low.y) / pitch) + 2));
    // Nearest to the result first, so that most searches are short.
    std::multimap<double, Vec2> front{{0, start}};
    while (!front.empty()) {
      const Vec2 at = front.extract(front.begin()).mapped();
      if (at == result) return true;
      for (const Direction direction : directions) {
        const Vec2 next = at + unit_vector(direction) * pitch;
        if (!touches(window, {next, next})) continue;
        const Vec2 place = (next - window.low) / pitch + Vec2{1e-6, 1e-6};
        const std::size_t slot =
            static_cast<std::size_t>(place.y) * column_count + static_cast<std::size_t>(place.x);
        if (!seen[slot] && !is_inside(next)) front.emplace(length(result - next), next);
        seen[slot] = true;
      }
    }
    return false;
  }

  Bounds room_among_slopes() const {
    const Vec2 move = target - start;
    const Bounds straight = bounds_of(start, target);
    Bounds room = straight;
    const double aside = std::max(std::abs(move.y), std::abs(result.y - start.y));
    const double run = std::max(std::abs(move.x), std::abs(result.x - start.x));
    for (const Vec2 normal :
         normals_met(grown(hull(straight, result), {std::abs(move.y), std::abs(move.x)}))) {
      if (normal.x == 0 || normal.y == 0) continue;
      const double rise = std::min(std::abs(normal.x / normal.y), 4.0) * run;
      room = hull(room, normal.x < 0 ? straight.low - Vec2{aside, 0} : straight.high + Vec2{aside, 0});
      if (normal.y < 0) room = hull(room, straight.low - Vec2{0, rise});
      if (normal.y > 0 || move.y >= 0) room = hull(room, straight.high + Vec2{0, rise});
    }
    return room;
  }

  bool is_snagged_on_slopes() const {
    const Vec2 move = target - start;
    const auto is_steep = [](Vec2 normal) {
      return normal.y >= 0 || std::abs(normal.x) > -normal.y * 65 / 64;
    };
    const auto excuses = [&](Vec2 normal) {
      if (is_steep(normal)) return normal.y > 0 || normal.x * move.x < 0 || dot(normal, move) < 0;
      const double gain = (move - normal * dot(move, normal)).x * (move.x > 0 ? 1 : -1);
      return dot(normal, move) < 0 && (move.x == 0 || gain <= 2 * t);
    };
    return result == start && move != Vec2{} && !meets({start, start}, excuses) &&
           !meets(bounds_of(start, target),
                  [&](Vec2 normal) { return is_slope(normal) && is_steep(normal); });
  }

  Verdict verdict() const {
    if (is_inside(result)) return Verdict::embedded;
    const bool has_slope = meets(bounds_of(start, target), is_slope);
    const Bounds room = has_slope ? room_among_slopes() : bounds_of(start, target);
    if (!touches(grown(room, {t, t}), {result, result})) return Verdict::ejected;
    if (!has_path(has_slope ? hull(room, result) : bounds_of(start, result))) return Verdict::tunneled;
    if (has_slope) return is_snagged_on_slopes() ? Verdict::snagged : Verdict::ok;
    for (const Axis axis : axes) {
      const double lost = target[axis] - result[axis];
      // A corner that the real box only touches is `t` beside the shrunk one, and stops nothing.
      const std::vector<Vec2> normals = normals_met(bounds_of(start, result), oriented(axis, 2 * t, t / 2));
      if (lost != 0 &&
          std::none_of(normals.begin(), normals.end(), [&](Vec2 normal) { return normal[axis] * lost < 0; }))
        return Verdict::snagged;
    }
    return Verdict::ok;
  }
};

Verdict brute_verdict(const Map& map, const Step& step, Vec2 result, double tolerance) {
  BruteShapeJudge brute{tolerance, step.box.at, step.box.at + step.move, result};
  for (const Solid& solid : step.solids) {
    const Box core = grown(solid.box, Vec2{1, 1} * -solid.box.radius);
    brute.add(rectangle_piece(core.at, core.end()).points, solid.box.radius, step.box);
  }
  for_each_cell(map.cells(), [&](Cell cell) {
    const Box box = map.box_of(cell);
    if (map.tile(cell) == Tile::solid) brute.add(rectangle_piece(box.at, box.end()).points, 0, step.box);
    if (map.tile(cell) != Tile::unknown) return;
    for (Piece piece : map.shape_at(cell)->pieces) {
      for (Vec2& point : piece.points) point = box.at + point * box.size.x;
      brute.add(piece.points, 0, step.box);
    }
  });
  return brute.verdict();
}

Vec2 whole(Random& random, std::int64_t least, std::int64_t most) {
  return per_axis([&](Axis) { return static_cast<double>(least + random.below(most - least + 1)); });
}

Vec2 some_result(Random& random, const Step& step) {
  const Vec2 start = step.box.at;
  const Vec2 target = start + step.move;
  return random.pick(
      std::array{start, target, target, target + whole(random, -3, 3), Vec2{start.x, target.y}});
}

TEST(JudgeAmongShapes, AgreesWithBruteForce) {
  Random random(34);
  std::map<Verdict, int> counts;
  for (int world = 0; world < 400; ++world) {
    Map map = random_map(random, {4, 4}, {.tile = {4, 4}}, 0.1, 0);
    scatter_shapes(random, map, 0.3, 2, 0);
    const Solid solid{{whole(random, 0, 15), whole(random, 1, 5)}};
    const Vec2 size = whole(random, 1, 3);
    for (int trial = 0; trial < 60; ++trial) {
      const Step step{{whole(random, 0, 14), size}, whole(random, -6, 6), {}, false, {&solid, 1}};
      const Vec2 result = some_result(random, step);
      if (!is_free(map, step.box, step.solids)) continue;
      const Ruling ruling = judge(map, step, {.at = result}, brute_tolerance, {});
      ASSERT_EQ(ruling.verdict, brute_verdict(map, step, result, brute_tolerance))
          << step << "\n-> " << result << "\n"
          << map;
      ++counts[ruling.verdict];
    }
  }
  for (const Verdict verdict :
       {Verdict::ok, Verdict::embedded, Verdict::ejected, Verdict::tunneled, Verdict::snagged})
    EXPECT_GT(counts[verdict], 100) << verdict;
}

TEST(JudgeOfRoundBodies, AgreesWithBruteForce) {
  Random random(54);
  std::map<Verdict, int> counts;
  int close_calls = 0;
  for (std::uint64_t world = 0; world < worlds(500); ++world) {
    Map map = random_map(random, {4, 4}, {.tile = {4, 4}}, 0.12, 0);
    scatter_shapes(random, map, world % 2 == 0 ? 0 : 0.25, 2, 0);
    Solid solid{{whole(random, 0, 15), whole(random, 1, 5)}};
    solid.box.radius = largest_radius(solid.box.size) * random.pick(std::array{0.0, 0.5, 1.0});
    const Vec2 size = whole(random, 2, 4);
    // A plain box among pieces is the other test's.
    const double least = solid.box.radius > 0 && !map.has_shapes() ? 0 : 0.5;
    const double radius = random.pick(std::array{largest_radius(size), largest_radius(size), 0.75, least});
    for (int trial = 0; trial < 60; ++trial) {
      const Step step{{whole(random, 0, 14), size, radius}, whole(random, -6, 6), {}, false, {&solid, 1}};
      const Vec2 result = some_result(random, step);
      if (!is_free(map, step.box, step.solids)) continue;
      const Verdict verdict = judge(map, step, {.at = result}, brute_tolerance, {}).verdict;
      ++counts[verdict];
      if (verdict == brute_verdict(map, step, result, brute_tolerance)) continue;
      // An arc may pass between two samples, and then a slightly other tolerance must give the same verdict.
      ++close_calls;
      ASSERT_TRUE(verdict == brute_verdict(map, step, result, brute_tolerance + 0.015) ||
                  verdict == brute_verdict(map, step, result, brute_tolerance - 0.015))
          << verdict << " against " << brute_verdict(map, step, result, brute_tolerance) << ": " << step
          << "\n-> " << result << "\n"
          << map;
    }
  }
  EXPECT_LT(close_calls, counts[Verdict::ok] / 100);
  for (const Verdict verdict :
       {Verdict::ok, Verdict::embedded, Verdict::ejected, Verdict::tunneled, Verdict::snagged})
    EXPECT_GT(counts[verdict], static_cast<int>(worlds(30))) << verdict;
}

}  // namespace
}  // namespace tilescope::testing
