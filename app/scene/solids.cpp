#include "scene/solids.hpp"

#include <fmt/format.h>

#include <mutex>
#include <set>

#include "base/lists.hpp"
#include "tilescope/solver.hpp"

namespace tilescope {

struct SceneSolids::Data {
  std::vector<SceneSolid> solids;
  std::vector<std::vector<Vec2>> places;  // Where each solid that moves is before and after each move.
  std::vector<Vec2> drifts;               // How far a loop ends from where it began.
  std::vector<std::uint32_t> drifters;    // These can be anywhere in time, so no grid holds them.
  double top_speed = 0;
  std::size_t longest_path = 0;
  std::once_flag has_grid;
  SolidGrid grid;  // Of whole paths.

  void add_path(std::uint32_t index) {
    const SceneSolid& solid = solids[index];
    if (solid.moves->empty()) return;
    std::vector<Vec2>& path = places[index] = {solid.box.at};
    double speed = 0;
    for (const Vec2 move : *solid.moves) {
      path.push_back(path.back() + move);
      speed = std::max(speed, longest(move));
    }
    top_speed = std::max(top_speed, speed);
    longest_path = std::max(longest_path, solid.moves->size());
    // What only rounding keeps from closing is a closed loop.
    const Vec2 drift = path.back() - path.front();
    const double rounding = 0x1p-52 * static_cast<double>(path.size()) * (longest(path.front()) + speed);
    if (!solid.loop || longest(drift) <= rounding) return;
    drifts[index] = drift;
    drifters.push_back(index);
  }

  void build_grid(Vec2 tile) {
    std::vector<Solid> paths;
    for (std::uint32_t index = 0; index < solids.size(); ++index) {
      Box path = solids[index].box;
      for (const Vec2 place : places[index]) path = hull(path, {place, solids[index].box.size});
      if (drifts[index] == Vec2{}) paths.push_back({.box = grown(path, tile * Ruler::doubt), .id = index});
    }
    grid = SolidGrid(paths, tile);
  }
};

SceneSolids::SceneSolids(std::vector<SceneSolid> solids) : data_(std::make_shared<Data>()) {
  data_->places.resize(solids.size());
  data_->drifts.resize(solids.size());
  data_->solids = std::move(solids);
  for (std::uint32_t index = 0; index < data_->solids.size(); ++index) data_->add_path(index);
}

const std::vector<SceneSolid>& SceneSolids::operator*() const {
  return data_->solids;
}

Solid SceneSolids::at(std::size_t index, std::size_t frame) const {
  const SceneSolid& solid = data_->solids[index];
  Solid placed{.box = solid.box, .one_way = solid.one_way, .id = static_cast<std::uint32_t>(index)};
  const std::size_t count = solid.moves->size();
  if (count == 0) return placed;
  const std::size_t laps = solid.loop ? frame / count : 0;
  const std::size_t done = std::min(frame - laps * count, count);
  placed.box.at = data_->places[index][done] + data_->drifts[index] * static_cast<double>(laps);
  if (done < count) placed.move = (*solid.moves)[done];
  return placed;
}

std::vector<Solid> SceneSolids::in(const Map& map, const Box& area, std::size_t frame) const {
  std::vector<Solid> found;
  if (data_->solids.empty()) return found;
  // The tile size only tunes the grid, so the first map's will do for all.
  std::call_once(data_->has_grid, [&] { data_->build_grid(map.layout().tile); });
  data_->grid.find(area, found);
  for (const std::uint32_t index : data_->drifters) found.push_back({.box = {}, .id = index});
  for (Solid& solid : found) solid = at(solid.id, frame);
  std::erase_if(found, [&](const Solid& solid) {
    return !touches(bounds_of(hull(solid.box, solid.moved())), bounds_of(area));
  });
  std::ranges::sort(found, {}, &Solid::id);
  return found;
}

std::vector<Solid> SceneSolids::near(const Map& map, const Step& step, std::size_t frame) const {
  return data_->solids.empty() ? std::vector<Solid>() : in(map, reach_of(map, step, data_->top_speed), frame);
}

double SceneSolids::top_speed() const {
  return data_->top_speed;
}

std::size_t SceneSolids::longest_path() const {
  return data_->longest_path;
}

bool any_moves(Solids solids) {
  return std::ranges::any_of(solids, &Solid::moves);
}

std::vector<Solid> before_their_moves(Solids solids) {
  return mapped(solids, [](const Solid& solid) { return Solid{solid.box, {}, solid.one_way, solid.id}; });
}

std::vector<Solid> after_their_moves(Solids solids) {
  return mapped(solids, [](const Solid& solid) { return Solid{solid.moved(), {}, solid.one_way, solid.id}; });
}

std::vector<SceneSolid> scene_solids_of(Solids solids) {
  std::vector<SceneSolid> made;
  for (const Solid& solid : solids) {
    made.push_back({fmt::format("solid {}", made.size() + 1), solid.box, solid.one_way});
    if (solid.moves()) made.back().moves = std::vector{solid.move};
  }
  return made;
}

std::string unused_solid_name(const std::vector<SceneSolid>& solids) {
  std::set<std::string_view> taken;
  for (const SceneSolid& solid : solids) taken.insert(solid.name);
  for (std::size_t number = solids.size() + 1;; ++number) {
    if (std::string name = fmt::format("solid {}", number); !taken.contains(name)) return name;
  }
}

}  // namespace tilescope
