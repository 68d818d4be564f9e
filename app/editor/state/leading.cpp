#include "editor/state/leading.hpp"

#include "base/error.hpp"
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
  return std::equal(
      built_in.begin(), built_in.end(), usual.begin(), usual.end(), [](const Lane& a, const Lane& b) {
        return solves_alike(a, b) && a.name == b.name && a.options == b.options && a.extras.empty();
      });
}

bool is_expected_of(const Scene& scene, const Lane& lane) {
  return std::any_of(scene.expect->begin(), scene.expect->end(), [&](const Expectation& expected) {
    return expected.lane && refers_to(scene, *expected.lane, lane);
  });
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
  if (is_example) {
    // What an example says and expects is about its own lanes.
    scene.note.clear();
    scene.expect = {};
  }
  const bool makes_way = is_example || has_default_lanes(scene);
  for (const Lane& lane : std::vector(scene.lanes)) {
    if (makes_way && lane.is<Builtin>() && !is_expected_of(scene, lane)) remove_lane(scene, lane.id);
  }
  if (std::none_of(scene.lanes.begin(), scene.lanes.end(), is_reference) && scene.lanes.size() < most_lanes)
    add_lane(scene, reference_lane());
  const auto rank = [&](const Lane& lane) { return lane.id == own.id ? 0 : is_reference(lane) ? 1 : 2; };
  std::stable_sort(scene.lanes.begin(), scene.lanes.end(),
                   [&](const Lane& a, const Lane& b) { return rank(a) < rank(b); });
  // Expectations hold for the starts that they were made with.
  if (runs_code(own) && scene.follow == LaneId::none && scene.expect->empty()) scene.follow = own.id;
}

void add_chosen_lane(OpenScene& open, const Lane& lane) {
  open.allow(lane);
  const std::vector<Lane>& lanes = open.scene().lanes;
  const auto same = std::find_if(lanes.begin(), lanes.end(), [&](const Lane& other) {
    return runs_code(lane) && solves_alike(other, lane);
  });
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

void keep_only_lanes(Scene& scene, const std::vector<LaneId>& kept) {
  for (const Lane& lane : std::vector(scene.lanes)) {
    const bool is_kept = std::find(kept.begin(), kept.end(), lane.id) != kept.end();
    if (!is_kept && !is_reference(lane) && lane.id != scene.follow) remove_lane(scene, lane.id);
  }
}

}  // namespace tilescope
