// Adding, moving, resizing and aiming boxes.
#include "editor/tools/tools.hpp"
#include "levels/import.hpp"
#include "tilescope/free_space.hpp"
#include "tilescope/solver.hpp"

namespace tilescope {
namespace {

Box start_on_show(const OpenScene& open, std::size_t lane, std::size_t box) {
  const Frame* frame = open.runs().frame(lane, box, open.frame_number());
  return frame != nullptr ? frame->first().start() : open.scene().boxes[box].box;
}

/// The box and its own move on the frame on show, which come after any resize and ride.
std::optional<Step> step_on_show(const OpenScene& open, std::size_t lane, std::size_t box) {
  if (box >= open.scene().boxes.size()) return std::nullopt;
  const Frame* frame = open.runs().frame(lane, box, open.frame_number());
  return frame != nullptr ? frame->last().query.step : Step{open.scene().boxes[box].box, {}};
}

bool can_aim(const OpenScene& open) {
  const Drive& drive = open.selected_box()->drive;
  return std::holds_alternative<MoveList>(drive) ||
         (std::holds_alternative<Physics>(drive) && open.frame_number() == 1);
}

bool can_reshape(const OpenScene& open) {
  return open.selected_box() != nullptr && !std::holds_alternative<Logged>(open.selected_box()->drive) &&
         open.playback.is_paused() && selected_solid(open) == nullptr;
}

void set_move(SceneBox& box, std::size_t frame, Vec2 move) {
  if (auto* physics = std::get_if<Physics>(&box.drive)) physics->velocity = move - physics->gravity;
  if (auto* list = std::get_if<MoveList>(&box.drive)) {
    std::vector<Vec2> moves = *list->moves;
    moves.resize(frames_shown(box));
    moves[std::min(frame, moves.size()) - 1] = move;
    list->moves = std::move(moves);
  }
}

void append_box(OpenScene& open, const std::string& label, SceneBox box) {
  box.name = unused_box_name(open.scene(), box.name);
  open.edit(label, [&](Scene& scene) { scene.boxes.push_back(box); });
  open.tools.solid.reset();
  if (!open.scene().boxes.empty()) open.select_box(open.scene().boxes.size() - 1);
}

}  // namespace

std::optional<Grip> box_grip_at(const OpenScene& open, const Look& look, std::size_t lane, Vec2 point) {
  const std::vector<SceneBox>& boxes = open.scene().boxes;
  const double radius = grip_radius(open.view.camera, look);
  const auto grip = [&](Drag::Kind kind, std::size_t box, Pair<int> edge = {}) {
    const bool logged = std::holds_alternative<Logged>(boxes[box].drive);
    const Drag drag{.kind = logged ? Drag::Kind::pan : kind,
                    .from = point,
                    .box = boxes[box].box,
                    .move = step_on_show(open, lane, box)->move,
                    .edge = edge};
    return Grip{drag, box};
  };
  if (can_reshape(open)) {
    const Step step = *step_on_show(open, lane, open.box_index());
    if (can_aim(open) && is_on_dot(step.box, step.move, point, radius))
      return grip(Drag::Kind::aim, open.box_index());
    if (is_on_radius_handle(start_on_show(open, lane, open.box_index()), point, open.view.camera, look))
      return grip(Drag::Kind::round_box, open.box_index());
    if (const auto edge =
            handle_at(start_on_show(open, lane, open.box_index()), point, open.view.camera, look))
      return grip(Drag::Kind::resize_box, open.box_index(), *edge);
  }
  // The selected box first, and each by its start or by its result.
  for (std::size_t turn = 0; turn < boxes.size(); ++turn) {
    const std::size_t box = (open.box_index() + turn) % boxes.size();
    const Frame* frame = open.runs().frame(lane, box, open.frame_number());
    const Box start = start_on_show(open, lane, box);
    if (holds(grown(start, Vec2{radius, radius} / 2), point) ||
        (frame != nullptr && holds(step_drawn(*frame).end(), point)))
      return grip(Drag::Kind::move_box, box);
  }
  return std::nullopt;
}

void aim_box(OpenScene& open, Vec2 move) {
  const std::size_t frame = open.frame_number();
  open.edit_box("Aim the box", [&](SceneBox& box) { set_move(box, frame, move); });
}

void draw_box_handles(const OpenScene& open, Sketch& sketch, std::size_t lane) {
  if (open.tools.tool != Tool::select || !can_reshape(open)) return;
  const Step step = *step_on_show(open, lane, open.box_index());
  draw_handles(sketch, start_on_show(open, lane, open.box_index()),
               can_aim(open) ? std::optional(step.box.center() + step.move) : std::nullopt);
}

void put_box_at(OpenScene& open, Vec2 at) {
  const std::optional<Step> step = step_on_show(open, open.lane_index(), open.box_index());
  if (!step) return;
  // A later frame's move means nothing from a new start, so it goes to a box of its own and the run is kept.
  const bool in_place =
      open.frame_number() == 1 && !std::holds_alternative<Logged>(open.selected_box()->drive);
  if (in_place) {
    open.edit_box("Move the box", [&](SceneBox& box) { box.box.at = at; });
  } else {
    append_box(open, "Add a box", {"probe", placed_at(step->box, at), MoveList{std::vector{step->move}}});
    open.seek(1);
  }
}

void add_box(OpenScene& open, Snap snap, const Box& box) {
  append_box(open, "Add a box",
             {open.scene().boxes.empty() ? "player" : "box",
              {snapped_position(*open.scene().map, snap, box), box.size},
              MoveList{std::vector{Vec2{}}}});
}

double pixel_of(const Map& map) {
  const double shorter_side = std::min(map.layout().tile.x, map.layout().tile.y);
  return shorter_side >= 4 ? 1 : shorter_side / 16;
}

Box box_standing_near(const Map& map, Vec2 point) {
  const Vec2 tile = map.layout().tile;
  const Vec2 size = usual_box_size(tile);
  std::optional<Box> best;
  const Cell middle = per_axis(
      [&](Axis axis) { return std::clamp<Index>(map.cell_at(point)[axis], 0, map.size()[axis] - 1); });
  for_each_cell(intersection(grown(range_of(middle), 48), map.cells()), [&](Cell cell) {
    const Box box{map.box_of(cell).at + Vec2{tile.x / 8, -size.y}, size};
    const bool has_floor = map.shape_id(cell) != ShapeId::none ||
                           ((map.bits(cell) & bit(Direction::up)) != 0 && map.tile(cell) != Tile::unknown);
    if (!has_floor || cell.y < 2 || !is_free(map, box)) return;
    if (!best || length(box.center() - point) < length(best->center() - point)) best = box;
  });
  if (!best) return {point - size / 2, size};
  // A shape's floor may be anywhere in its cell.
  return {sweep(map, {*best, {0, tile.y}}).at, size};
}

void add_box_in_view(OpenScene& open, Snap snap) {
  add_box(open, snap, box_standing_near(*open.scene().map, open.view.camera.center));
  choose_tool(open, Tool::select);
}

void delete_box(OpenScene& open) {
  const auto index = static_cast<std::ptrdiff_t>(open.box_index());
  open.edit("Delete the box", [&](Scene& scene) { scene.boxes.erase(scene.boxes.begin() + index); });
}

void duplicate_box(OpenScene& open) {
  SceneBox copy = *open.selected_box();
  copy.box.at.x += open.scene().map->layout().tile.x;
  append_box(open, "Duplicate the box", std::move(copy));
}

}  // namespace tilescope
