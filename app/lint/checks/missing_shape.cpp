// A tile that looks like the surface that it is in, and has no collision, or none that the player meets.
#include <bit>

#include "lint/checks/checks.hpp"
#include "lint/holes.hpp"

namespace tilescope {
namespace {

const char* passage_words(const Inspection& at, const Hole& hole) {
  if (at.is_floating() || axis_of(hole.facing) == Axis::x) return "so the player goes into the wall";
  return hole.facing == Direction::up ? "so the player falls through the floor"
                                      : "so the player jumps into the ceiling";
}

std::string shape_fix(LevelEditor editor) {
  switch (editor) {
    case LevelEditor::godot4:
      return "In the TileSet editor, select the tile, open Physics, and press F for a full polygon.";
    case LevelEditor::godot3:
      return "In the TileSet editor, select the tile, and draw its shape under Collision.";
    case LevelEditor::tiled:
      return "In the tileset, give it the shape or the property that the tiles beside it have.";
    case LevelEditor::ldtk:
      return "In the tileset, give it the enum tag that the tiles beside it have.";
    case LevelEditor::other:
      break;
  }
  return "Mark it as a wall, as the tiles beside it are.";
}

/// The layer that the walls are painted in.
std::string walls_layer_of(const Origins& origins) {
  const auto filled = [&](const auto& taken) { return origins.level().layers[taken.first].filled(); };
  return origins.level().layers[std::ranges::max_element(origins.selection(), {}, filled)->first].name;
}

FlawWords missing_words(const Inspection& at, const Hole& hole, const Origin& origin, bool is_painted_apart) {
  if (is_painted_apart) {
    return {
        fmt::format("layer {} shows ground where there is no collision, {}.", origin.layer,
                    passage_words(at, hole)),
        fmt::format("Cover it in layer {}, unless it is a secret way.", walls_layer_of(*at.subject.origins))};
  }
  return {fmt::format("{} looks like ground and has no collision, {}.", owner_words(origin),
                      passage_words(at, hole)),
          hole.is_misplaced
              ? "If it serves as fill elsewhere, paint a solid tile here. If not, give it a shape."
              : shape_fix(at.subject.editor())};
}

FlawWords wrong_layer_words(const Inspection& at, const Hole& hole, const Origin& origin) {
  const LayerPhysics& physics = hole.shaped_layer->physics;
  const Origins& origins = *at.subject.origins;
  const int bit = std::countr_zero(static_cast<std::uint64_t>(physics.bits)) + 1;
  const bool is_whole_layer =
      at.subject.editor() == LevelEditor::godot3 || !origins.is_taken(*hole.tile.layer);
  if (is_whole_layer) {
    return {fmt::format("{} is on collision layer {}, which is not in the player's collision_mask, {}.",
                        owner_words(origin), bit, passage_words(at, hole)),
            fmt::format("Give layer {} the collision layer of the other walls, or add {} to the mask.",
                        origin.layer, bit)};
  }
  const LayerPhysics& usual = origins.level().layers[origins.selection().begin()->first].physics;
  return {fmt::format(
              "{} has its shape only on physics layer {}, which the player's collision_mask leaves out, {}.",
              owner_words(origin), physics.number, passage_words(at, hole)),
          fmt::format("In the TileSet editor, draw its polygon on physics layer {}. Or add collision layer "
                      "{} to the mask.",
                      usual.number, bit)};
}

void report_hole(Inspection& at, const Hole& hole) {
  const Origins& origins = *at.subject.origins;
  const Origin origin = origins.origin_of(hole.tile);
  const bool is_off_mask = hole.shaped_layer != nullptr;
  const bool is_painted_apart = !is_off_mask && (hole.is_exception || !origins.is_taken(*hole.tile.layer));
  const bool may_join_mask = is_off_mask && at.subject.body && at.subject.body->has_scripted_mask;
  Sighted sighted{is_off_mask ? Cause::wrong_layer : Cause::missing_shape,
                  error_if(hole.is_sure && !may_join_mask), tile_alone(origin)};
  sighted.is_by_place = is_painted_apart || (hole.is_misplaced && !is_off_mask);
  if (is_painted_apart) sighted.culprit = {.file = origin.file, .layer = origin.layer};

  const Box cell = origins.box_of(hole.tile);
  const Axis axis = axis_of(hole.facing);
  const double face = is_positive(hole.facing) ? cell.end()[axis] : cell.at[axis];
  at.add(sighted,
         {.spot = cell.center(),
          .area = cell,
          .body = box_against(at.body(), opposite(hole.facing), face, cell.center()[other(axis)]),
          .move = unit_vector(hole.facing) * (cell.size[axis] * -0.75),
          .encounter = Encounter::entered,
          .owner = hole.tile},
         [&] {
           return is_off_mask ? wrong_layer_words(at, hole, origin)
                              : missing_words(at, hole, origin, is_painted_apart);
         });
}

}  // namespace

CheckOutcome check_missing_shapes(Inspection& at) {
  const std::optional<std::vector<Hole>> holes = find_holes(at);
  if (!holes) return lacks_art;
  at.has_art_of_walls = true;
  for (const Hole& hole : *holes) report_hole(at, hole);
  return {};
}

/// Its flaws are found with the missing shapes, so this only says whether they could be.
CheckOutcome check_wrong_layers(Inspection& at) {
  if (!is_godot(at.subject.editor())) return does_not_apply;
  if (!at.subject.origins->level().player) return {false, "the player is not in the scene"};
  return at.has_art_of_walls ? CheckOutcome() : lacks_art;
}

}  // namespace tilescope
