#include "scene/edits.hpp"

#include <fmt/format.h>

#include <map>
#include <unordered_map>
#include <utility>

#include "base/text.hpp"

namespace tilescope {
namespace {

/// A spec belongs to the lane that has no other name, if there is one.
const Lane* owner_of(const Scene& scene, const std::string& reference) {
  const Lane* first = find_lane(scene, reference);
  if (first == nullptr || first->id == reference) return first;
  for (const Lane& lane : scene.lanes) {
    if (lane.id.empty() && answers_to(lane, reference)) return &lane;
  }
  return first;
}

bool refers_to_lanes(const Scene& scene) {
  return !scene.follow.empty() ||
         std::any_of(scene.expect->begin(), scene.expect->end(),
                     [](const Expectation& expected) { return !expected.solver.empty(); }) ||
         std::any_of(scene.boxes.begin(), scene.boxes.end(),
                     [](const SceneBox& box) { return !box.states.empty(); });
}

std::string numbered_id(const Scene& scene, const std::string& stem) {
  int number = 2;
  while (find_lane(scene, fmt::format("{} {}", stem, number)) != nullptr) ++number;
  return fmt::format("{} {}", stem, number);
}

bool has_numbered_id(Lane lane) {
  const std::string id = std::exchange(lane.id, "");
  const std::string stem = name_of(lane) + " ";
  return id.starts_with(stem) && parse_integer(id.substr(stem.size()));
}

/// Renames every reference to a lane, or with an empty `name` removes it.
void redirect_references(Scene& scene, std::size_t index, const std::string& name) {
  std::map<std::string, bool> known;
  const auto means_it = [&](const std::string& reference) {
    const auto [entry, is_new] = known.try_emplace(reference);
    if (is_new) entry->second = owner_of(scene, reference) == &scene.lanes[index];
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

void replace_lane(Scene& scene, std::size_t index, Lane lane) {
  const Lane& old = scene.lanes[index];
  // An id such as "center 2" would mislead on another solver.
  if (lane.id == old.id && lane.spec != old.spec && has_numbered_id(old)) lane.id.clear();
  if (name_of(lane) != name_of(old)) {
    const Lane* namesake = owner_of(scene, name_of(lane));
    if (namesake != nullptr && namesake != &old && refers_to_lanes(scene))
      lane.id = numbered_id(scene, name_of(lane));
    redirect_references(scene, index, name_of(lane));
  }
  scene.lanes[index] = std::move(lane);
}

void remove_lane(Scene& scene, std::size_t index) {
  redirect_references(scene, index, "");
  scene.lanes.erase(scene.lanes.begin() + static_cast<std::ptrdiff_t>(index));
}

void tell_lanes_apart(Scene& scene) {
  for (Lane& lane : scene.lanes) {
    if (find_lane(scene, name_of(lane)) != &lane) lane.id = numbered_id(scene, name_of(lane));
  }
}

std::size_t drop_stale_expectations(Scene& scene) {
  if (scene.expect->empty()) return 0;
  std::unordered_map<std::string, std::size_t> frames_of;
  for (const SceneBox& box : scene.boxes) frames_of[box.name] = frame_count(box);
  const auto is_stale = [&](const Expectation& expected) { return expected.frame > frames_of[expected.box]; };
  if (std::none_of(scene.expect->begin(), scene.expect->end(), is_stale)) return 0;
  std::vector<Expectation> expect = *scene.expect;
  const std::size_t dropped = std::erase_if(expect, is_stale);
  scene.expect = std::move(expect);
  return dropped;
}

}  // namespace tilescope
