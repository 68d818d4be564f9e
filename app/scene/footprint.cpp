#include "scene/footprint.hpp"

#include <unordered_set>

#include "base/overloaded.hpp"

namespace tilescope {
namespace {

/// A list that scenes may share.
struct ListFootprint {
  const void* address = nullptr;
  std::size_t bytes = 0;
};

template <class T>
ListFootprint footprint_of(const SharedList<T>& list) {
  return {&*list, list->capacity() * sizeof(T)};
}

ListFootprint footprint_of(const Drive& drive) {
  return std::visit(Overloaded{[](const Physics&) { return ListFootprint{}; },
                               [](const Played& played) { return footprint_of(played.keys); },
                               [](const auto& listed) { return footprint_of(listed.moves); }},
                    drive);
}

std::size_t list_bytes_not_shared(const std::vector<SceneBox>& boxes, const std::vector<SceneBox>& others) {
  // Most edits leave each box in its place, so only the rest are looked up.
  const auto stays = [&](std::size_t index) {
    return index < std::min(boxes.size(), others.size()) &&
           footprint_of(boxes[index].drive).address == footprint_of(others[index].drive).address;
  };
  std::unordered_set<const void*> counted_lists;
  for (std::size_t index = 0; index < others.size(); ++index) {
    if (!stays(index)) counted_lists.insert(footprint_of(others[index].drive).address);
  }
  std::size_t bytes = 0;
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    const ListFootprint list = footprint_of(boxes[index].drive);
    if (stays(index) || !counted_lists.insert(list.address).second) continue;
    bytes += list.bytes;
    if (const auto* log = std::get_if<Logged>(&boxes[index].drive)) {
      for (const LoggedMove& logged : *log->moves)
        bytes += bytes_of(logged.extras) + logged.solids.view().size_bytes();
    }
  }
  return bytes;
}

}  // namespace

std::size_t bytes_of(const JsonMembers& members) {
  std::size_t bytes = members.size() * sizeof(JsonMembers::value_type);
  for (const auto& [key, json] : members) bytes += key.size() + json.size();
  return bytes;
}

std::size_t bytes_not_shared(const Scene& scene, const Scene& other) {
  std::size_t bytes =
      scene.name.size() + scene.note.size() + bytes_of(scene.extras) + bytes_of(scene.map_extras);
  if (scene.map && scene.map != other.map)
    bytes += scene.map->data().size() * (scene.map->has_shapes() ? 1 + sizeof(ShapeId) : 1);
  if (&*scene.expect != &*other.expect) bytes += footprint_of(scene.expect).bytes;
  if (&*scene.solids != &*other.solids) {
    // Each move has a place in the index too.
    for (const SceneSolid& solid : *scene.solids)
      bytes += sizeof(SceneSolid) + solid.name.size() + 2 * footprint_of(solid.moves).bytes;
  }
  for (const Lane& lane : scene.lanes)
    bytes += sizeof(Lane) + lane.as_written.spec.size() + bytes_of(lane.extras);
  for (const SceneBox& box : scene.boxes) {
    bytes +=
        sizeof(SceneBox) + box.name.size() + bytes_of(box.extras) + box.sizes.size() * sizeof(WantedSize);
    for (const SolverState& state : box.states) bytes += sizeof(SolverState) + state.json.size();
  }
  return bytes + list_bytes_not_shared(scene.boxes, other.boxes);
}

}  // namespace tilescope
