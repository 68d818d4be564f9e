#include "editor/state/leading.hpp"

#include "base/error.hpp"
#include "base/lists.hpp"
#include "editor/state/watching.hpp"
#include "scene/edits.hpp"
#include "scene/file/lane_spec.hpp"

namespace tilescope {
namespace {

bool is_reference(const Lane& lane) {
  return solves_alike(lane, reference_lane());
}

bool has_default_lanes(const Scene& scene) {
  std::vector<Lane> built_in = scene.lanes;
  std::erase_if(built_in, [](const Lane& lane) { return !lane.is<Builtin>(); });
  const std::vector<Lane> usual = default_lanes();
  return std::ranges::equal(built_in, usual, [](const Lane& a, const Lane& b) {
    return solves_alike(a, b) && a.name == b.name && a.options == b.options && a.extras.empty();
  });
}

bool is_expected_of(const Scene& scene, const Lane& lane) {
  return std::ranges::any_of(*scene.expect, [&](const Expectation& expected) {
    return expected.lane && refers_to(scene, *expected.lane, lane);
  });
}

bool has_slopes(const Map& map) {
  return map.has_shapes() &&
         std::ranges::any_of(map.shapes(), [](const ShapeRef& shape) { return !is_rectangular(*shape); });
}

/// Removes the built-in lanes that the user did not choose.
void make_way(Scene& scene, bool is_example) {
  if (!is_example && !has_default_lanes(scene)) return;
  if (is_example) {
    // What an example says and expects is about its own lanes.
    scene.note.clear();
    scene.expect = {};
  }
  for (const Lane& lane : std::vector(scene.lanes)) {
    if (lane.is<Builtin>() && !is_expected_of(scene, lane)) remove_lane(scene, lane.id);
  }
}

}  // namespace

std::optional<std::size_t> leading_lane(const Scene& scene) {
  for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
    if (!scene.lanes[lane].is<Builtin>()) return lane;
  }
  return std::nullopt;
}

void lead_with_own_lane(Scene& scene, bool is_example) {
  const std::optional<std::size_t> index = leading_lane(scene);
  if (!index) return;
  const Lane own = scene.lanes[*index];

  make_way(scene, is_example);
  if (std::ranges::none_of(scene.lanes, is_reference) && scene.lanes.size() < most_lanes)
    add_lane(scene, reference_lane());
  const auto rank = [&](const Lane& lane) { return lane.id == own.id ? 0 : is_reference(lane) ? 1 : 2; };
  std::ranges::stable_sort(scene.lanes, {}, rank);
  // Expectations hold for the starts that they were made with.
  if (runs_code(own) && scene.follow == LaneId::none && scene.expect->empty()) scene.follow = own.id;
}

void add_chosen_lane(OpenScene& open, const Lane& lane) {
  open.allow(lane);
  const std::vector<Lane>& lanes = open.scene().lanes;
  const auto same = std::ranges::find_if(
      lanes, [&](const Lane& other) { return runs_code(lane) && solves_alike(other, lane); });
  auto index = static_cast<std::size_t>(same - lanes.begin());
  if (same == lanes.end()) {
    const bool takes_lead = !lane.is<Builtin>() && !leading_lane(open.scene());
    open.edit("Add a lane", [&](Scene& scene) {
      if (scene.lanes.size() >= most_lanes) fail("the editor's limit is {} lanes", most_lanes);
      add_lane(scene, lane);
      if (takes_lead) lead_with_own_lane(scene, open.is_unsaved_example());
    });
    if (takes_lead) index = 0;
  }
  open.select_lane(index);
  watch_files(open);
}

bool lacks_slope_lane(const OpenScene& open) {
  const std::vector<LiveLane>& lanes = open.runs().lanes();
  // A lane that has not played yet counts as knowing all.
  const auto knows_slopes = [](const LiveLane& live) { return live.run->settings.knows.slopes; };
  return has_slopes(*open.scene().map) && std::ranges::none_of(lanes, knows_slopes);
}

void add_slope_lanes(OpenScene& open) {
  std::vector<Lane> wanted;
  for (const char* spec : {"swept", "sat", "foot"}) wanted.push_back(builtin_lane(*parse_solver(spec)));
  const auto place_of = [](const std::vector<Lane>& lanes, const Lane& lane) {
    const auto is_alike = [&](const Lane& other) { return solves_alike(other, lane); };
    return static_cast<std::size_t>(std::ranges::find_if(lanes, is_alike) - lanes.begin());
  };
  open.edit("Use solvers that know slopes", [&](Scene& scene) {
    make_way(scene, open.is_unsaved_example());
    for (const Lane& lane : wanted) {
      if (place_of(scene.lanes, lane) == scene.lanes.size()) add_lane(scene, lane);
    }
    if (scene.lanes.size() > most_lanes) fail("the editor's limit is {} lanes", most_lanes);
  });
  open.select_lane(place_of(open.scene().lanes, wanted.front()));
}

void add_classic_lanes(OpenScene& open) {
  if (has_slopes(*open.scene().map)) return add_slope_lanes(open);
  open.edit("Compare solvers", [](Scene& scene) {
    for (const Lane& lane : default_lanes()) {
      if (std::ranges::none_of(scene.lanes, [&](const Lane& other) { return solves_alike(other, lane); }))
        add_lane(scene, lane);
    }
  });
}

void keep_only_lanes(Scene& scene, const std::vector<LaneId>& kept) {
  for (const Lane& lane : std::vector(scene.lanes)) {
    if (!is_one_of(lane.id, kept) && !is_reference(lane) && lane.id != scene.follow)
      remove_lane(scene, lane.id);
  }
}

}  // namespace tilescope
