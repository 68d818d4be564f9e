#include "editor/panels/panels.hpp"
#include "editor/tools/playback.hpp"
#include "editor/tools/tools.hpp"
#include "render/lane_view.hpp"
#include "scene/edits.hpp"

namespace tilescope {
namespace {

/// An ImGui id that is no box's.
std::size_t solid_id(std::size_t index) {
  return SIZE_MAX - index;
}

void draw_box_row(OpenScene& open, const Look& look, std::size_t box) {
  const bool faulty = has_fault(open.runs().frames(box, open.frame_number()));
  const bool is_selected = box == open.box_index() && selected_solid(open) == nullptr;
  if (!list_row(look, box, open.scene().boxes[box].name, is_selected, faulty ? icon::warning : "",
                look.theme->of(Verdict::ejected)))
    return;
  open.select_box(box);
  open.tools.solid.reset();
}

void draw_solid_row(OpenScene& open, const Look& look, std::size_t index) {
  const SceneSolid& solid = (*open.scene().solids)[index];
  if (!list_row(look, solid_id(index), solid.name, index == open.tools.solid,
                solid.moves->empty() ? "solid" : "mover", look.theme->solid))
    return;
  choose_tool(open, Tool::select);
  open.tools.solid = index;
}

/// The boxes, and then the solids.
void draw_box_list(OpenScene& open, const Look& look) {
  const std::size_t boxes = open.scene().boxes.size();
  const std::size_t count = boxes + open.scene().solids->size();
  draw_list(look, "list", std::max<std::size_t>(count, 1), 5.5F, [&](std::size_t row) {
    if (count == 0) return text("No box yet", look.theme->muted);
    row < boxes ? draw_box_row(open, look, row) : draw_solid_row(open, look, row - boxes);
  });
}

/// Shows a count of frames, and returns a new one when it has been typed.
std::optional<std::size_t> frames_field(const Look& look, std::size_t frames) {
  std::array count{static_cast<Index>(frames)};
  if (!count_field(look, "Frames", count)) return std::nullopt;
  return static_cast<std::size_t>(std::clamp<Index>(count[0], 1, box_frame_limit));
}

bool edit_moves(const Look& look, MoveList& list, std::size_t frame) {
  const std::size_t index = std::min(frame, std::max<std::size_t>(list.moves->size(), 1)) - 1;
  Vec2 move = index < list.moves->size() ? (*list.moves)[index] : Vec2{};
  const bool aimed = pair_field(look, "Move", move,
                                "The move on this frame. Dragging the dot at the arrow's tip sets it too.");
  const std::optional<std::size_t> frames = frames_field(look, list.moves->size());
  tooltip("New frames repeat the last move.");
  const bool spread = list.moves->size() > 1 && button("Use this move on later frames");
  if (!aimed && !frames && !spread) return false;
  std::vector<Vec2> moves = *list.moves;
  moves.resize(std::max(moves.size(), index + 1));
  std::fill_n(moves.begin() + static_cast<std::ptrdiff_t>(index), spread ? moves.size() - index : 1, move);
  moves.resize(frames.value_or(moves.size()), Vec2(moves.back()));
  list.moves = std::move(moves);
  return true;
}

bool edit_physics(const Look& look, Physics& physics) {
  bool changed = pair_field(look, "Velocity", physics.velocity);
  changed |= pair_field(look, "Gravity", physics.gravity,
                        "Added to the velocity on each frame. A blocked axis loses its velocity.");
  const std::optional<std::size_t> frames = frames_field(look, physics.frames);
  physics.frames = frames.value_or(physics.frames);
  return changed || frames;
}

bool edit_controls(const Look& look, Played& played) {
  Controls& controls = played.controls;
  bool changed = value_field(look, "Style", {{"Platformer", false}, {"Top-down", true}}, controls.top_down);
  const auto amount = [&](const char* caption, double& value, const char* help) {
    changed |= number_field(look, caption, value, help) && value >= 0;
  };
  amount("Top speed", controls.run, "In pixels per frame.");
  amount("Accel.", controls.acceleration, "How much the speed changes on each frame.");
  if (!controls.top_down) {
    amount("Jump", controls.jump, "The speed at the start of a jump.");
    amount("Gravity", controls.gravity, "Added to the falling speed on each frame.");
    amount("Top fall", controls.fall, "The most falling speed.");
  }
  const bool cleared = button(fmt::format("Clear {}###clear", counted(played.keys->size(), "recorded frame")),
                              {}, !played.keys->empty());
  if (cleared) played.keys = {};
  return changed || cleared;
}

bool edit_drive(const Look& look, Drive& drive, std::size_t frame) {
  if (auto* list = std::get_if<MoveList>(&drive)) return edit_moves(look, *list, frame);
  if (auto* physics = std::get_if<Physics>(&drive)) return edit_physics(look, *physics);
  if (auto* played = std::get_if<Played>(&drive)) return edit_controls(look, *played);
  muted_text(look,
             fmt::format("{} from a game's log. Every solver is given the game's own start and move on each.",
                         counted(std::get<Logged>(drive).moves->size(), "frame")));
  return false;
}

/// The new drive starts with the move that is on show.
bool choose_drive(const OpenScene& open, const Look& look, Drive& drive) {
  const Frame* frame = open.selected_frame();
  const Vec2 move = frame != nullptr ? frame->last().query.step.move : Vec2{};
  const Controls controls = controls_for(open.scene());
  const std::array<Drive, 3> choices{MoveList{std::vector{move}},
                                     Physics{.velocity = move, .gravity = {0, controls.gravity}},
                                     Played{controls, {}}};
  auto chosen =
      static_cast<std::size_t>(std::ranges::find(choices, drive.index(), &Drive::index) - choices.begin());
  if (!choice_field(look, "Driven by", {"A list of moves", "Velocity, gravity", "Recorded keys"}, chosen))
    return false;
  drive = choices[chosen];
  return true;
}

/// Later frames are computed, so they can be read but not typed.
void draw_place_on_show(const OpenScene& open, const Look& look, bool with_size) {
  const Frame* frame = open.selected_frame();
  const auto row = [&](const char* caption, const std::string& value) {
    captioned(look, caption);
    one_line(look, value);
  };
  row("Position", frame != nullptr ? brief(frame->first().start().at) : "");
  tooltip(fmt::format("The top-left corner as frame {} begins, in the selected lane.",
                      open.frame_name(open.frame_number())));
  if (with_size && frame != nullptr) row("Size", brief_size(frame->first().start().size));
}

/// A click goes to the frame of a change.
void draw_size_list(OpenScene& open, const Look& look, const SceneBox& box) {
  draw_list(look, "list of sizes", box.sizes.size(), 3.5F, [&](std::size_t row) {
    const WantedSize& wanted = box.sizes[row];
    const bool holds_now = &wanted == size_wanted_on(box, open.frame_number());
    if (list_row(look, row, "From frame " + with_commas(wanted.frame), holds_now, brief_size(wanted.size)))
      open.seek(static_cast<Index>(wanted.frame));
  });
}

bool edit_sizes(OpenScene& open, const Look& look, SceneBox& box) {
  heading(look, "Changes of size");
  const std::size_t frame = open.frame_number();
  const WantedSize* wanted = size_wanted_on(box, frame);
  Vec2 size = wanted != nullptr ? wanted->size : box.box.size;
  const bool typed = pair_field(
      look, "From here", size,
      "The size that the box wants from the frame on show, as in a crouch. It keeps its bottom center.");
  if (!box.sizes.empty()) draw_size_list(open, look, box);
  const bool removed = wanted != nullptr && button("Remove this change");
  if (removed) box.sizes.erase(box.sizes.begin() + (wanted - box.sizes.data()));
  if (typed) want_size(box, {frame, size});
  return typed || removed;
}

void draw_box_fields(OpenScene& open, const Look& look, SceneBox box) {
  if (std::string name = box.name; name_field(look, "Name", name)) {
    if (name != box.name && unused_box_name(open.scene(), name) != name)
      open.say("Another box has that name.");
    const std::size_t index = open.box_index();
    open.edit("Rename the box", [&](Scene& scene) { rename_box(scene, index, name); });
    return;
  }
  bool changed = false;
  const bool is_logged = std::holds_alternative<Logged>(box.drive);
  const bool is_at_start = open.frame_number() == 1 && !is_logged;
  if (!is_at_start) draw_place_on_show(open, look, is_logged);
  if (!is_logged) {
    changed |= pair_field(look, is_at_start ? "Position" : "At frame 1", box.box.at,
                          "The top-left corner, before frame 1.");
    changed |= shape_fields(look, box.box);
    changed |= checkbox("Blocks other boxes", box.is_solid,
                        "They meet it as a solid. Boxes move in the order of the list.");
    heading(look, "Motion");
    changed |= choose_drive(open, look, box.drive);
  }
  changed |= edit_drive(look, box.drive, open.frame_number());
  if (!is_logged) changed |= edit_sizes(open, look, box);
  if (changed) open.edit_box("Change the box", [&](SceneBox& old) { old = box; });
}

}  // namespace

bool shape_fields(const Look& look, Box& box) {
  const Box before = box;
  const bool is_resized = pair_field(look, "Size", box.size);
  if (is_resized) box = resized_as(before, box);
  return number_field(look, "Radius", box.radius,
                      "Rounds the corners. Half the shorter side makes a circle or a capsule.") ||
         is_resized;
}

void draw_boxes_panel(OpenScene& open, const Look& look, Actions& actions) {
  draw_box_list(open, look);
  action_button(look, actions, ActionId::add_box, fmt::format("{} Add", icon::plus), 6);
  action_button(look, actions, ActionId::duplicate_box, "Duplicate", 6);
  const bool has_solid = selected_solid(open) != nullptr;
  action_button(look, actions, has_solid ? ActionId::delete_solid : ActionId::delete_box, "Delete");
  if (has_solid) {
    // Its own id, so that text being typed never lands in another solid or in a box.
    const ScopedId id(solid_id(*open.tools.solid));
    return draw_solid_fields(open, look);
  }
  if (open.selected_box() == nullptr) return;
  heading(look, "Box");
  const ScopedId id(open.box_index());
  draw_box_fields(open, look, *open.selected_box());
}

}  // namespace tilescope
