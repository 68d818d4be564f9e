#include "scene/scene.hpp"

#include <set>

#include "base/error.hpp"
#include "base/overloaded.hpp"
#include "base/text.hpp"

namespace tilescope {

std::size_t frame_count(const SceneBox& box) {
  return std::visit(Overloaded{[](const Physics& drive) { return drive.frames; },
                               [](const Played& drive) { return drive.keys->size(); },
                               [](const auto& drive) { return drive.moves->size(); }},
                    box.drive);
}

std::size_t box_frame_count(const Scene& scene) {
  std::size_t count = 0;
  for (const SceneBox& box : scene.boxes) count += frame_count(box);
  return count;
}

const Lane* find_lane(const Scene& scene, std::string_view name) {
  const Lane* by_spec = nullptr;
  for (const Lane& lane : scene.lanes) {
    if (!name.empty() && lane.id == name) return &lane;
    if (by_spec == nullptr && has_spec(lane, name, lane.folder)) by_spec = &lane;
  }
  return by_spec;
}

std::string unused_box_name(const Scene& scene, std::string_view wanted) {
  std::set<std::string_view> taken;
  for (const SceneBox& box : scene.boxes) taken.insert(box.name);
  std::string name(wanted);
  for (int number = 2; taken.contains(name); ++number) name = fmt::format("{} {}", wanted, number);
  return name;
}

std::vector<Lane> choose_lanes(const Scene& scene, const std::vector<std::string>& specs) {
  if (specs.empty()) return scene.lanes;
  std::vector<Lane> lanes;
  for (const std::string& spec : specs) {
    const Lane given{.spec = spec, .folder = full_path(".")};
    // The very same words mean the scene's lane too, if they name no file from here.
    const bool names_file = !script_of(given).empty() && file_exists(script_of(given));
    const auto own = std::find_if(scene.lanes.begin(), scene.lanes.end(), [&](const Lane& lane) {
      return lane.id == spec || has_spec(lane, spec, given.folder) ||
             (lane.spec == spec && !script_of(lane).empty() && !names_file);
    });
    Lane lane = own != scene.lanes.end() ? *own : given;
    if (lane.id != spec) {
      if (kind_of(lane) == LaneKind::builtin) lane.options.clear();
      lane.label = spec;
      if (kind_of(lane) == LaneKind::builtin) lane.spec = spec;
      lane.trusted = true;
    }
    at_place("--solver", [&] { validate(lane); });
    lanes.push_back(lane);
  }
  return lanes;
}

}  // namespace tilescope
