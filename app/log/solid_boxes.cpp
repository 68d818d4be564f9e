#include "log/solid_boxes.hpp"

#include "scene/ranges.hpp"
#include "tilescope/solver.hpp"

namespace tilescope {

std::string SolidBoxes::take(RecordedMove& move, const Map& map) {
  if (places_.empty() && !move.is_solid) return {};
  LoggedMove& logged = move.logged;
  std::vector<Solid> solids(logged.solids.view().begin(), logged.solids.view().end());
  const Box reach = reach_of(map, step_of(logged));
  for (const auto& [name, place] : places_) {
    if (name != move.box && place.level == move.level && overlaps(place.box, reach))
      solids.push_back({.box = place.box, .id = static_cast<std::uint32_t>(solids.size())});
  }
  logged.solids = std::move(solids);

  const Box end = end_of(logged);
  places_.erase(move.box);
  if (move.is_solid && places_.size() == solid_box_limit) return "past the limit of 1,024 solid boxes";
  if (move.is_solid && solid_problem({end}, map.layout().tile).empty()) places_[move.box] = {move.level, end};
  return logged.solids.view().size() > logged_solid_limit ? "past the limit of 1,024 solids in one move" : "";
}

}  // namespace tilescope
