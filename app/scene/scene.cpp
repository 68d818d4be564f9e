#include "scene/scene.hpp"

#include "base/overloaded.hpp"
#include "scene/unique_names.hpp"

namespace tilescope {

Scene::Scene() = default;
Scene::Scene(const Scene&) = default;
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(const Scene&) = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

std::vector<Lane> default_lanes() {
  std::vector<Lane> lanes;
  for (const char* spec : {"quad", "center", "axis"}) {
    lanes.push_back(builtin_lane(*parse_solver(spec)));
    lanes.back().id = static_cast<LaneId>(lanes.size());
  }
  return lanes;
}

std::size_t frame_count(const SceneBox& box) {
  return std::visit(Overloaded{[](const Physics& drive) { return drive.frames; },
                               [](const Played& drive) { return drive.keys->size(); },
                               [](const auto& drive) { return drive.moves->size(); }},
                    box.drive);
}

const LoggedMove* logged_move(const SceneBox& box, std::size_t frame) {
  const auto* log = std::get_if<Logged>(&box.drive);
  return log != nullptr && frame < log->moves->size() ? &(*log->moves)[frame] : nullptr;
}

Step step_of(const LoggedMove& logged) {
  return {.box = logged.from,
          .move = logged.move,
          .solids = logged.solids.view(),
          .wanted_size = logged.wanted_size};
}

Box end_of(const LoggedMove& logged) {
  return with_size(placed_at(logged.from, logged.to.value_or(logged.from.at)),
                   logged.to_size.value_or(logged.from.size));
}

const WantedSize* size_wanted_on(const SceneBox& box, std::size_t frame) {
  const auto later = std::partition_point(box.sizes.begin(), box.sizes.end(),
                                          [&](const WantedSize& wanted) { return wanted.frame <= frame; });
  return later != box.sizes.begin() ? &*std::prev(later) : nullptr;
}

std::size_t box_frame_count(const Scene& scene) {
  std::size_t count = 0;
  for (const SceneBox& box : scene.boxes) count += frame_count(box);
  return count;
}

std::size_t last_frame_of(const Scene& scene) {
  std::size_t last = 1;
  for (const SceneBox& box : scene.boxes) last = std::max(last, frame_count(box));
  return last;
}

bool is_from_audit(const Ruling& ruling) {
  return is_from_audit(ruling.verdict) || ruling.sunk > 0;
}

bool is_from_audit(Verdict verdict) {
  return verdict == Verdict::misreported || verdict == Verdict::drifted || verdict == Verdict::restless;
}

bool is_about_audit(const Scene& scene) {
  return scene.needs_audit || std::ranges::any_of(*scene.expect, [](const Expectation& expected) {
           return expected.report != Report() || is_from_audit(expected.verdict.value_or(Verdict::ok));
         });
}

bool has_round_bodies(const Scene& scene) {
  const auto is_round = [](const auto& body) { return body.box.radius > 0; };
  const auto has_round = [&](const LoggedMove& logged) {
    return logged.from.radius > 0 || std::ranges::any_of(logged.solids.view(), is_round);
  };
  return std::ranges::any_of(*scene.solids, is_round) ||
         std::ranges::any_of(scene.boxes, [&](const SceneBox& box) {
           const auto* log = std::get_if<Logged>(&box.drive);
           return is_round(box) || (log != nullptr && std::ranges::any_of(*log->moves, has_round));
         });
}

bool has_solid_boxes(const Scene& scene) {
  return std::ranges::any_of(scene.boxes, &SceneBox::is_solid);
}

const Lane* find_lane(const Scene& scene, LaneId id) {
  const auto found = std::ranges::find(scene.lanes, id, &Lane::id);
  return found != scene.lanes.end() && id != LaneId::none ? &*found : nullptr;
}

std::string unused_box_name(const Scene& scene, std::string_view wanted) {
  UniqueNames names;
  for (const SceneBox& box : scene.boxes) names.claim(box.name);
  return names.claim(std::string(wanted));
}

}  // namespace tilescope
