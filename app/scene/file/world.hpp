// Shapes, solids and sizes as JSON, in scenes, logs, the clipboard and the `exec:` protocol.
//
// A scene keeps keys that it does not know, so one that release 1 saved may have these for something of its
// own. The `looks_like` functions tell, for a scene that does not require the feature, and for nothing else.
#pragma once

#include "base/json.hpp"
#include "scene/scene.hpp"

namespace tilescope {

/// When the key `radius` is ours. An earlier release kept a user's own key of that name, and saved it again.
enum class RadiusKey : std::uint8_t {
  required,  ///< The scene requires `round`.
  if_number,
  if_it_fits  ///< The scene may be one that an earlier release saved.
};

/// Moves the radius of a box or a solid from its `extras` into `box`.
void read_radius(const Json& entry, RadiusKey radius_key, Box& box, JsonMembers& extras);
/// `size`, and `radius` if there is one.
JsonMembers size_members(const Box& box);

bool looks_like_shapes(const Json& map_object);
/// Reads the keys `shapes` and `placed` of `map_object` into `map`, which has its rows.
void read_shapes(const Json& map_object, Map& map);
/// Those two keys, or none if the map has no shape of its own and none placed. With an `indent`, they take
/// several lines.
JsonMembers shape_members(const Map& map, std::optional<int> indent);

std::vector<Vec2> read_moves(const Json& list, Vec2 tile);
std::string moves_json(const std::vector<Vec2>& moves);

bool looks_like_solids(const Json& list);
std::vector<SceneSolid> read_scene_solids(const Json& list, Vec2 tile, RadiusKey radius_key);
std::string scene_solids_json(const std::vector<SceneSolid>& solids);
/// The solids of one step, each with `at`, `size`, and perhaps `move` and `one_way`.
std::vector<Solid> read_step_solids(const Json& list);
std::string step_solids_json(Solids solids);

bool looks_like_sizes(const Json& list);
std::vector<WantedSize> read_sizes(const Json& list, Vec2 tile);
std::string sizes_json(const std::vector<WantedSize>& sizes);

}  // namespace tilescope
