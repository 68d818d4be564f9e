#include "scene/edits.hpp"

#include <functional>
#include <unordered_map>

namespace tilescope {
namespace {

/// Returns how many. If there are none, the list stays shared.
std::size_t drop_expectations(Scene& scene, const std::function<bool(const Expectation&)>& is_dropped) {
  if (std::ranges::none_of(*scene.expect, is_dropped)) return 0;
  std::vector<Expectation> expect = *scene.expect;
  const std::size_t dropped = std::erase_if(expect, is_dropped);
  scene.expect = std::move(expect);
  return dropped;
}

/// Says whether what is meant for one lane also holds for others with the same solver.
void share_references(Scene& scene, LaneId id, bool with_twins) {
  const auto needs_change = [&](const Expectation& expected) {
    return expected.lane && expected.lane->id == id && expected.lane->with_twins != with_twins;
  };
  if (std::ranges::any_of(*scene.expect, needs_change)) {
    std::vector<Expectation> expect = *scene.expect;
    for (Expectation& expected : expect) {
      if (needs_change(expected)) expected.lane->with_twins = with_twins;
    }
    scene.expect = std::move(expect);
  }
  for (SceneBox& box : scene.boxes) {
    for (SolverState& state : box.states) {
      if (state.lane.id == id) state.lane.with_twins = with_twins;
    }
  }
}

}  // namespace

void rename_box(Scene& scene, std::size_t box, const std::string& name) {
  if (name.empty() || unused_box_name(scene, name) != name) return;
  std::vector<Expectation> expect = *scene.expect;
  for (Expectation& expected : expect) {
    if (expected.box == scene.boxes[box].name) expected.box = name;
  }
  scene.expect = std::move(expect);
  scene.boxes[box].name = name;
}

LaneId add_lane(Scene& scene, Lane lane) {
  const auto is_twin = [&](const Lane& other) { return other.name.empty() && solves_alike(other, lane); };
  const auto twin = std::ranges::find_if(scene.lanes, is_twin);
  if (twin != scene.lanes.end()) share_references(scene, twin->id, true);
  LaneId highest = LaneId::none;
  for (const Lane& other : scene.lanes) highest = std::max(highest, other.id);
  lane.id = static_cast<LaneId>(static_cast<std::uint32_t>(highest) + 1);
  scene.lanes.push_back(std::move(lane));
  return scene.lanes.back().id;
}

void replace_lane(Scene& scene, const Lane& changed) {
  for (Lane& lane : scene.lanes) {
    if (lane.id != changed.id) continue;
    if (!solves_alike(lane, changed) || lane.name != changed.name) share_references(scene, lane.id, false);
    lane = changed;
  }
}

void remove_lane(Scene& scene, LaneId id) {
  drop_expectations(scene, [&](const Expectation& one) { return one.lane && one.lane->id == id; });
  for (SceneBox& box : scene.boxes)
    std::erase_if(box.states, [&](const SolverState& state) { return state.lane.id == id; });
  if (scene.follow == id) scene.follow = LaneId::none;
  std::erase_if(scene.lanes, [&](const Lane& lane) { return lane.id == id; });
}

std::size_t drop_stale_expectations(Scene& scene) {
  if (scene.expect->empty()) return 0;
  std::unordered_map<std::string, std::size_t> frames_of;
  for (const SceneBox& box : scene.boxes) frames_of[box.name] = frame_count(box);
  return drop_expectations(scene, [&](const Expectation& one) { return one.frame > frames_of[one.box]; });
}

}  // namespace tilescope
