#include "scene/edits.hpp"

#include <fmt/core.h>

#include <map>
#include <unordered_map>

namespace tilescope {
namespace {

/// Renames every reference to a lane, or with an empty `name` removes it.
void redirect_references(Scene& scene, std::size_t index, const std::string& name) {
  std::map<std::string, bool> known;
  const auto means_it = [&](const std::string& reference) {
    const auto [entry, is_new] = known.try_emplace(reference);
    if (is_new) entry->second = find_lane(scene, reference) == &scene.lanes[index];
    return entry->second;
  };
  std::vector<Expectation> expect;
  for (Expectation expected : *scene.expect) {
    if (means_it(expected.solver)) {
      if (name.empty()) continue;
      expected.solver = name;
    }
    expect.push_back(std::move(expected));
  }
  scene.expect = std::move(expect);
  for (SceneBox& box : scene.boxes) {
    for (auto& state : box.states) state.first = means_it(state.first) ? name : state.first;
    std::erase_if(box.states, [](const auto& state) { return state.first.empty(); });
  }
  if (means_it(scene.follow)) scene.follow = name;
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

void replace_lane(Scene& scene, std::size_t index, const Lane& lane) {
  if (name_of(lane) != name_of(scene.lanes[index])) redirect_references(scene, index, name_of(lane));
  scene.lanes[index] = lane;
}

void remove_lane(Scene& scene, std::size_t index) {
  redirect_references(scene, index, "");
  scene.lanes.erase(scene.lanes.begin() + static_cast<std::ptrdiff_t>(index));
}

void tell_lanes_apart(Scene& scene) {
  for (Lane& lane : scene.lanes) {
    if (find_lane(scene, name_of(lane)) == &lane) continue;
    const std::string stem = name_of(lane);
    int number = 2;
    while (find_lane(scene, fmt::format("{} {}", stem, number)) != nullptr) ++number;
    lane.id = fmt::format("{} {}", stem, number);
  }
}

void drop_stale_expectations(Scene& scene) {
  if (scene.expect->empty()) return;
  std::unordered_map<std::string, std::size_t> frames_of;
  for (const SceneBox& box : scene.boxes) frames_of[box.name] = frame_count(box);
  const auto is_stale = [&](const Expectation& expected) { return expected.frame > frames_of[expected.box]; };
  if (std::none_of(scene.expect->begin(), scene.expect->end(), is_stale)) return;
  std::vector<Expectation> expect = *scene.expect;
  std::erase_if(expect, is_stale);
  scene.expect = std::move(expect);
}

}  // namespace tilescope
