#include "scene/ranges.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/file/lane_spec.hpp"
#include "tilescope/substep.hpp"

namespace tilescope {
namespace {

bool on_both(bool (*allows)(double, double), Vec2 value, Vec2 tile) {
  return allows(value.x, tile.x) && allows(value.y, tile.y);
}

std::string first_problem(std::initializer_list<std::string> problems) {
  for (const std::string& problem : problems) {
    if (!problem.empty()) return problem;
  }
  return {};
}

/// The largest move on each axis that the file spells out.
Vec2 largest_move(const Drive& drive) {
  Vec2 largest;
  const auto include = [&](Vec2 move) {
    largest = per_axis([&](Axis axis) { return std::max(largest[axis], std::abs(move[axis])); });
  };
  if (const auto* list = std::get_if<MoveList>(&drive)) std::ranges::for_each(*list->moves, include);
  if (const auto* physics = std::get_if<Physics>(&drive)) {
    include(physics->velocity);
    include(physics->gravity);
  }
  if (const auto* played = std::get_if<Played>(&drive)) {
    const Controls& controls = played->controls;
    include({controls.run, std::max({controls.run, controls.jump, controls.fall})});
  }
  if (const auto* log = std::get_if<Logged>(&drive)) {
    for (const LoggedMove& logged : *log->moves) include(logged.skip ? Vec2{} : logged.move);
  }
  return largest;
}

std::string box_problem(const SceneBox& box, Vec2 tile) {
  std::string problem = first_problem({position_problem(box.box.at, tile), size_problem(box.box.size, tile),
                                       radius_problem(box.box), move_problem(largest_move(box.drive), tile)});
  for (const WantedSize& wanted : box.sizes) {
    if (problem.empty()) problem = size_problem(wanted.size, tile);
  }
  if (const auto* log = std::get_if<Logged>(&box.drive)) {
    for (const LoggedMove& logged : *log->moves) {
      if (problem.empty()) problem = logged_problem(logged, tile);
    }
  }
  return problem.empty() ? problem : fmt::format("box {}: {}", excerpt(box.name), problem);
}

std::string solids_problem(const SceneSolids& solids, Vec2 tile) {
  if (solids->size() > solid_limit) return "past the limit of 100,000 solids";
  std::size_t move_count = 0;
  for (const SceneSolid& solid : *solids) {
    move_count += solid.moves->size();
    const std::string problem = solid_problem({solid.box, largest_move(MoveList{solid.moves})}, tile);
    if (!problem.empty()) return fmt::format("solid {}: {}", excerpt(solid.name), problem);
  }
  return move_count > solid_move_limit ? "past the limit of 10,000,000 moves of solids in all" : "";
}

}  // namespace

std::string map_size_problem(Cell size) {
  if (size.x < 1 || size.y < 1) return "a map needs at least one cell";
  if (size.x > limits::map_side || size.y > limits::map_side) {
    return fmt::format("a map of {}x{} cells is past the limit of 16,384 cells a side", size.x, size.y);
  }
  if (size.x * size.y <= limits::map_cells) return {};
  return fmt::format("a map of {}x{} cells is past the limit of 67,108,864 cells in all", size.x, size.y);
}

std::string tile_problem(Vec2 tile) {
  const auto allows = [](double side, double /*tile*/) {
    return side >= limits::least_tile_side && side <= limits::coordinate;
  };
  if (on_both(allows, tile, tile)) return {};
  return fmt::format("a tile's sides must be above 0 (the limits are 2^-30 and 2^31), not {}", exact(tile));
}

std::string position_problem(Vec2 position, Vec2 tile) {
  if (on_both(limits::allows_coordinate, position, tile)) return {};
  return fmt::format("{} is past the limit for coordinates: 2^31, and 2^30 tile sides", exact(position));
}

std::string size_problem(Vec2 size, Vec2 tile) {
  if (on_both(limits::allows_box_side, size, tile)) return {};
  return fmt::format("a box's sides must be above 0 and within the limit of 256 tiles, not {}", exact(size));
}

std::string radius_problem(const Box& box) {
  if (limits::allows_radius(box)) return {};
  return fmt::format("a radius must be from 0 to half the shorter side, which is {} for a size of {}, not {}",
                     exact(largest_radius(box.size)), brief_size(box.size), exact(box.radius));
}

Box with_radius(Box box, double radius) {
  const double largest = largest_radius(box.size);
  box.radius = radius > largest && radius <= largest * (1 + 0x1p-20) ? largest : radius + 0.0;
  return box;
}

std::string move_problem(Vec2 move, Vec2 tile) {
  if (on_both(limits::allows_move, move, tile)) return {};
  return fmt::format("the move {} is past the limit of 1,024 tiles per frame", exact(move));
}

std::string layout_problem(const Layout& layout, Cell size) {
  const Vec2 extent =
      per_axis([&](Axis axis) { return layout.tile[axis] * static_cast<double>(size[axis]); });
  const std::string corners = first_problem(
      {position_problem(layout.origin, layout.tile), position_problem(layout.origin + extent, layout.tile)});
  return first_problem({map_size_problem(size), tile_problem(layout.tile),
                        corners.empty() ? "" : "the map's corner " + corners});
}

std::string solid_problem(const Solid& solid, Vec2 tile) {
  if (!(solid.box.size.x > 0 && solid.box.size.y > 0))
    return fmt::format("a solid's sides must be above 0, not {}", exact(solid.box.size));
  return first_problem({position_problem(solid.box.at, tile), position_problem(solid.box.end(), tile),
                        radius_problem(solid.box), move_problem(solid.move, tile)});
}

std::string logged_problem(const LoggedMove& logged, Vec2 tile) {
  for (const Solid& solid : logged.solids.view()) {
    if (const std::string problem = solid_problem(solid, tile); !problem.empty())
      return fmt::format("solids[{}]: {}", solid.id, problem);
  }
  for (const std::optional<Vec2>& size : {logged.wanted_size, logged.to_size}) {
    if (std::string problem = size ? size_problem(*size, tile) : ""; !problem.empty()) return problem;
  }
  return first_problem({size_problem(logged.from.size, tile), radius_problem(logged.from),
                        position_problem(logged.from.at, tile),
                        logged.skip ? "" : move_problem(logged.move, tile),
                        move_problem(logged.tried.value_or(Vec2{}), tile)});
}

std::string substep_problem(const Scene& scene, const Lane& lane) {
  const double substep = lane.options.substep;
  if (substep == 0) return {};
  for (const SceneBox& box : scene.boxes) {
    if (substep_count(largest_move(box.drive), substep) <= limits::substeps) continue;
    return fmt::format("{} would split a move of box {} past the limit of 65,536 substeps",
                       excerpt(name_of(lane)), excerpt(box.name));
  }
  return {};
}

std::string scene_problem(const Scene& scene) {
  if (scene.boxes.size() > box_limit) return "past the limit of 100,000 boxes";
  if (std::ranges::count_if(scene.boxes, &SceneBox::is_solid) > std::ptrdiff_t{solid_box_limit})
    return "past the limit of 1,024 solid boxes";
  if (box_frame_count(scene) > box_frame_limit) return "past the limit of 10,000,000 box-frames in all";
  std::string problem = layout_problem(scene.map->layout(), scene.map->size());
  if (problem.empty()) problem = solids_problem(scene.solids, scene.map->layout().tile);
  for (const SceneBox& box : scene.boxes) {
    if (problem.empty()) problem = box_problem(box, scene.map->layout().tile);
  }
  for (const Lane& lane : scene.lanes) {
    if (problem.empty()) problem = substep_problem(scene, lane);
  }
  return problem;
}

void refuse(const std::string& problem) {
  if (!problem.empty()) throw Error(problem);
}

}  // namespace tilescope
