// A slope that is meant to be walked on, and is steeper than the steepest floor.
#include "geometry/angles.hpp"
#include "lint/checks/checks.hpp"

namespace tilescope {
namespace {

/// Both are in degrees. Godot adds the first to floor_max_angle, and `swept` allows about as much.
constexpr double leeway = to_degrees(0.01);
constexpr double near_angle = 2.5;
/// A slope of up to 45 degrees is most often drawn to be walked on, however low the limit is.
constexpr double steepest_ramp = 45.05;

double angle_of(const Edge& slope) {
  return slope_degrees(gradient_of(slope.normal));
}

std::string degrees(double angle) {
  return brief(to_tenths(angle));
}

/// Whether it is one that people draw on purpose: 1 in 2, 1 in 1, 2 in 1, or a round number of degrees.
bool is_usual(double angle) {
  return std::abs(std::remainder(angle, 15)) < 0.05 || std::abs(angle - 26.565) < 0.05 ||
         std::abs(angle - 63.435) < 0.05;
}

void report_slope(Inspection& at, const Edge& slope, Vec2 corner) {
  const LintBody& body = *at.subject.body;
  const Vec2 middle = corner + (slope.from + slope.to) / 2;
  const Direction uphill = direction_on(Axis::x, slope.normal.x < 0);
  Box standing = box_against(body.box, Direction::down, middle.y, 0);
  standing.at.x = is_positive(uphill) ? middle.x - standing.size.x : middle.x;
  const Obstacles obstacles = at.obstacles_in(grown(standing, at.tile), standing);
  if (obstacles.holds(standing.at, at.tile.y / 1024) || !at.is_played(standing)) return;
  const std::optional<Owner> owner = at.collider_at(middle - slope.normal * (at.tile.y / 2048));
  const double angle = angle_of(slope);
  const Origin origin = tile_alone(at.origin_of(owner, middle));
  const bool is_setting = is_usual(angle);
  const bool has_node = !body.node.node.empty();
  // A polygon that is drawn freely has edges at all angles, of which some are meant as walls. A ramp that is
  // far past the limit may be meant as a slide.
  const bool is_near = angle <= *body.max_angle + near_angle;
  Sighted sighted{Cause::too_steep, error_if(is_near && (is_setting || !origin.tile.empty())),
                  is_setting ? body.node : origin};
  if (is_setting) sighted.property = has_node ? "floor_max_angle" : "walk";
  const std::string raise =
      has_node ? fmt::format("set floor_max_angle of {} to {} degrees", owner_words(body.node),
                             brief(std::ceil(angle + 0.5)))
               : fmt::format("let the player walk on slopes of {} degrees", brief(std::ceil(angle + 0.5)));
  at.add(sighted,
         {.spot = middle,
          .area = box_of(bounds_of(corner + slope.from, corner + slope.to)),
          .body = standing,
          .move = unit_vector(uphill) * (at.tile.x / 4),
          .owner = owner,
          .size = angle},
         [&] {
           return FlawWords{
               fmt::format("{} rises at {} degrees, and the player walks on at most {}, so it is a wall.",
                           owner_words(origin), degrees(angle), degrees(*body.max_angle)),
               is_setting ? capitalised(raise) + "." : fmt::format("Flatten its slope, or {}.", raise)};
         });
}

}  // namespace

CheckOutcome check_slopes(Inspection& at) {
  if (at.is_floating()) return does_not_apply;
  const auto has_slopes = [](const ShapeRef& shape) { return !is_rectangular(*shape); };
  if (std::ranges::none_of(at.map.shapes(), has_slopes))
    return at.subject.body ? CheckOutcome() : does_not_apply;
  if (!at.subject.body) return lacks_body;
  if (!at.subject.body->max_angle) return {false, "the steepest floor that the player walks on is not known"};
  const double limit = *at.subject.body->max_angle;
  const auto is_too_steep = [&](const Edge& edge) {
    // A shorter one is a bevel, or a part of a curve.
    return is_slope(edge.normal) && edge.normal.y < 0 && edge.to.x - edge.from.x >= at.tile.x / 3 &&
           angle_of(edge) > limit + leeway && angle_of(edge) <= std::max(limit + near_angle, steepest_ramp);
  };
  std::vector<std::optional<std::vector<Edge>>> slopes(at.map.shapes().size() + 1);
  for_each_cell_with(at.map, flag::unknown, [&](Cell cell) {
    auto& steep = slopes[static_cast<std::size_t>(at.map.shape_id(cell))];
    if (!steep) {
      steep.emplace();
      for (const ScaledPiece& piece : at.map.pieces(cell))
        std::ranges::copy_if(piece.edges, std::back_inserter(*steep), is_too_steep);
    }
    for (const Edge& slope : *steep) report_slope(at, slope, at.map.box_of(cell).at);
  });
  return {};
}

}  // namespace tilescope
