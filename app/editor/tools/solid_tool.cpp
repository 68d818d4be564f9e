// Adding, moving and resizing solids, and dragging out their paths.
#include "editor/tools/tools.hpp"
#include "render/world_sketch.hpp"

namespace tilescope {
namespace {

/// Where it is as the frame on show begins.
Box solid_on_show(const OpenScene& open) {
  return open.scene().solids.at(*open.tools.solid, open.frame_number() - 1).box;
}

bool has_solid_handles(const OpenScene& open) {
  return selected_solid(open) != nullptr && open.tools.tool == Tool::select && open.playback.is_paused();
}

void edit_solids(OpenScene& open, const std::string& label,
                 const std::function<void(std::vector<SceneSolid>&)>& change) {
  open.edit(label, [&](Scene& scene) {
    std::vector<SceneSolid> solids = *scene.solids;
    change(solids);
    scene.solids = std::move(solids);
  });
}

void append_solid(OpenScene& open, const std::string& label, SceneSolid solid) {
  solid.name = unused_solid_name(*open.scene().solids);
  const std::size_t index = open.scene().solids->size();
  edit_solids(open, label, [&](std::vector<SceneSolid>& solids) { solids.push_back(solid); });
  open.tools.solid = index;
}

Vec2 usual_solid_size(const Map& map) {
  return {map.layout().tile.x * 2, map.layout().tile.y / 2};
}

}  // namespace

const SceneSolid* selected_solid(const OpenScene& open) {
  const std::vector<SceneSolid>& solids = *open.scene().solids;
  return open.tools.solid && *open.tools.solid < solids.size() ? &solids[*open.tools.solid] : nullptr;
}

void edit_solid(OpenScene& open, const std::string& label, const std::function<void(SceneSolid&)>& change) {
  if (selected_solid(open) == nullptr) return;
  edit_solids(open, label, [&](std::vector<SceneSolid>& solids) { change(solids[*open.tools.solid]); });
}

Shuttle selected_path(const OpenScene& open) {
  const SceneSolid& solid = *selected_solid(open);
  const std::optional<LaidPath>& laid = open.tools.laid;
  Shuttle path =
      laid && laid->solid == solid.name && laid->moves == solid.moves ? laid->path : shuttle_of(*solid.moves);
  if (path.speed == 0) path.speed = longest(open.scene().map->layout().tile) / 16;
  if (!solid.moves->empty()) path.loops = solid.loop;
  return path;
}

void set_selected_path(OpenScene& open, const std::string& label, const Shuttle& path) {
  edit_solid(open, label, [&](SceneSolid& solid) {
    solid.moves = moves_of(path);
    solid.loop = path.loops && !solid.moves->empty();
    open.tools.laid = {solid.name, path, solid.moves};
  });
}

std::optional<Drag> solid_handle_at(const OpenScene& open, const Look& look, Vec2 point) {
  if (!has_solid_handles(open)) return std::nullopt;
  const SceneSolid& solid = *selected_solid(open);
  const Shuttle path = selected_path(open);
  Drag drag{.kind = Drag::Kind::lay_path, .from = point, .box = solid.box, .path = path, .is_of_solid = true};
  if (is_on_dot(solid.box, path.reach, point, grip_radius(open.view.camera, look))) return drag;
  drag.kind = Drag::Kind::round_box;
  if (is_on_radius_handle(solid_on_show(open), point, open.view.camera, look)) return drag;
  const std::optional<Pair<int>> edge = handle_at(solid_on_show(open), point, open.view.camera, look);
  // A thin platform must keep some of its middle to be dragged by.
  if (!edge || holds(grown(solid_on_show(open), solid.box.size * -0.25), point)) return std::nullopt;
  drag.kind = Drag::Kind::resize_box;
  drag.edge = *edge;
  return drag;
}

std::optional<std::size_t> solid_at(const OpenScene& open, const Look& look, Vec2 point) {
  const double margin = grip_radius(open.view.camera, look) / 2;
  const std::vector<Solid> found = open.scene().solids.in(
      *open.scene().map, grown(Box{point, {}}, {margin, margin}), open.frame_number() - 1);
  if (found.empty()) return std::nullopt;
  const auto is_selected = [&](const Solid& solid) { return solid.id == open.tools.solid; };
  return std::ranges::any_of(found, is_selected) ? open.tools.solid : found.back().id;
}

void lay_path(OpenScene& open, Shuttle path, Vec2 reach) {
  // Most platforms go level or upright, which is hard to hit by hand.
  for (const Axis axis : axes) {
    if (std::abs(reach[axis]) * 16 < std::abs(reach[other(axis)]) && !ImGui::GetIO().KeyAlt) reach[axis] = 0;
  }
  path.reach = reach;
  set_selected_path(open, "Lay the solid's path", path);
}

void draw_solid_handles(const OpenScene& open, Sketch& sketch) {
  if (!has_solid_handles(open)) return;
  const SceneSolid& solid = *selected_solid(open);
  const Colour accent = sketch.theme.accent;
  draw_solid_path(sketch, solid, accent);
  sketch.outline(solid_on_show(open), {accent, 1.5});
  draw_handles(sketch, solid_on_show(open), solid.box.center() + shuttle_of(*solid.moves).reach);
}

void add_solid(OpenScene& open, Snap snap, Vec2 corner) {
  const Map& map = *open.scene().map;
  const Vec2 size = usual_solid_size(map);
  choose_tool(open, Tool::select);
  append_solid(open, "Add a solid", {"", {snapped_position(map, snap, {corner, size}), size}});
}

void add_solid_in_view(OpenScene& open, Snap snap) {
  add_solid(open, snap, open.view.camera.center - usual_solid_size(*open.scene().map) / 2);
}

void delete_solid(OpenScene& open) {
  const auto index = static_cast<std::ptrdiff_t>(*open.tools.solid);
  edit_solids(open, "Delete the solid",
              [&](std::vector<SceneSolid>& solids) { solids.erase(solids.begin() + index); });
  open.tools.solid.reset();
}

void duplicate_solid(OpenScene& open) {
  SceneSolid copy = *selected_solid(open);
  copy.box.at.x += copy.box.size.x;
  append_solid(open, "Duplicate the solid", std::move(copy));
}

}  // namespace tilescope
