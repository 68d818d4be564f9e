#include <fmt/format.h>

#include "editor/panels.hpp"
#include "editor/playback.hpp"
#include "editor/widgets.hpp"
#include "render/icons.hpp"
#include "scene/edits.hpp"

namespace tilescope {
namespace {

void draw_box_list(Editor& editor) {
  const std::vector<SceneBox>& boxes = editor.scene().boxes;
  const float rows = std::clamp(static_cast<float>(boxes.size()), 1.0F, 5.5F);
  if (ImGui::BeginChild("list", {0, rows * ImGui::GetTextLineHeightWithSpacing() + scaled(editor, 2)},
                        ImGuiChildFlags_FrameStyle)) {
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(boxes.size())); clipper.Step();) {
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
        const auto box = static_cast<std::size_t>(row);
        const std::vector<const Frame*> frames = editor.runs.frames(box, editor.view.frame);
        const bool faulty = std::any_of(frames.begin(), frames.end(), [](const Frame* frame) {
          return frame != nullptr && is_fault(frame->judgement.verdict);
        });
        if (list_row(editor, row, boxes[box].name, box == editor.view.box, faulty ? icon::warning : "",
                     editor.theme().of(Verdict::ejected)))
          editor.view.box = box;
      }
    }
    if (boxes.empty()) text("No box yet", editor.theme().muted);
  }
  ImGui::EndChild();
}

/// Shows a count of frames, and returns a new one when it has been typed.
std::optional<std::size_t> frames_field(const Editor& editor, std::size_t frames) {
  std::array count{static_cast<Index>(frames)};
  if (!count_field(editor, "Frames", count)) return std::nullopt;
  return static_cast<std::size_t>(std::clamp<Index>(count[0], 1, box_frame_limit));
}

bool edit_drive(Editor& editor, MoveList& list) {
  const std::size_t index = std::min(editor.view.frame, std::max<std::size_t>(list.moves->size(), 1)) - 1;
  Vec2 move = index < list.moves->size() ? (*list.moves)[index] : Vec2{};
  const bool aimed = pair_field(editor, "Move", move);
  tooltip("The move on this frame. Dragging the dot at the arrow's tip sets it too.");
  const std::optional<std::size_t> frames = frames_field(editor, list.moves->size());
  tooltip("New frames repeat the last move.");
  const bool spread = list.moves->size() > 1 && ImGui::Button("Use this move on later frames");
  if (!aimed && !frames && !spread) return false;
  std::vector<Vec2> moves = *list.moves;
  moves.resize(std::max(moves.size(), index + 1));
  std::fill_n(moves.begin() + static_cast<std::ptrdiff_t>(index), spread ? moves.size() - index : 1, move);
  moves.resize(frames.value_or(moves.size()), Vec2(moves.back()));
  list.moves = std::move(moves);
  return true;
}

bool edit_drive(Editor& editor, Physics& physics) {
  bool changed = pair_field(editor, "Velocity", physics.velocity);
  changed |= pair_field(editor, "Gravity", physics.gravity);
  tooltip("Added to the velocity on each frame. A blocked axis loses its velocity.");
  const std::optional<std::size_t> frames = frames_field(editor, physics.frames);
  physics.frames = frames.value_or(physics.frames);
  return changed || frames;
}

bool edit_drive(Editor& editor, Played& played) {
  Controls& controls = played.controls;
  std::size_t style = controls.top_down ? 1 : 0;
  bool changed = choice_field(editor, "Style", {"Platformer", "Top-down"}, style);
  controls.top_down = style == 1;
  const auto amount = [&](const char* caption, double& value, const char* help) {
    changed |= number_field(editor, caption, value) && value >= 0;
    tooltip(help);
  };
  amount("Top speed", controls.run, "In pixels per frame.");
  amount("Accel.", controls.acceleration, "How much the speed changes on each frame.");
  if (!controls.top_down) {
    amount("Jump", controls.jump, "The speed at the start of a jump.");
    amount("Gravity", controls.gravity, "Added to the falling speed on each frame.");
    amount("Top fall", controls.fall, "The most falling speed.");
  }
  ImGui::BeginDisabled(played.keys->empty());
  const bool cleared =
      ImGui::Button(fmt::format("Clear {}###clear", counted(played.keys->size(), "recorded frame")).c_str());
  ImGui::EndDisabled();
  if (cleared) played.keys = {};
  return changed || cleared;
}

bool edit_drive(Editor& editor, const Logged& log) {
  wrapped(fmt::format("{} from a game's log. Every solver is given the game's own start and move on each.",
                      counted(log.moves->size(), "frame")),
          editor.theme().muted);
  return false;
}

Drive drive_of_kind(const Editor& editor, std::size_t kind) {
  const Frame* frame = selected_frame(editor);
  const Vec2 move = frame != nullptr ? frame->query.step.move : Vec2{};
  const Controls controls = controls_for(*editor.scene().map);
  if (kind == 0) return MoveList{std::vector{move}};
  return kind == 1 ? Drive(Physics{move, {0, controls.gravity}}) : Drive(Played{controls, {}});
}

void draw_box_fields(Editor& editor, SceneBox box) {
  if (std::string name = box.name; name_field(editor, "Name", name)) {
    if (name != box.name && unused_box_name(editor.scene(), name) != name)
      say(editor, "Another box has that name.");
    edit(editor, "Rename the box", [&](Scene& scene) { rename_box(scene, editor.view.box, name); });
    return;
  }
  bool changed = false;
  if (!std::holds_alternative<Logged>(box.drive)) {
    changed |= pair_field(editor, "Position", box.box.at);
    tooltip("The top-left corner, before frame 1.");
    changed |= pair_field(editor, "Size", box.box.size);
    heading(editor, "Motion");
    if (std::size_t kind = box.drive.index();
        choice_field(editor, "Driven by", {"A list of moves", "Velocity, gravity", "Recorded keys"}, kind)) {
      box.drive = drive_of_kind(editor, kind);
      changed = true;
    }
  }
  changed |= std::visit([&](auto& drive) { return edit_drive(editor, drive); }, box.drive);
  if (changed) edit_box(editor, "Change the box", [&](SceneBox& old) { old = box; });
}

}  // namespace

void draw_boxes_panel(Editor& editor, const Actions& actions) {
  draw_box_list(editor);
  action_button(editor, actions, "Add a box", fmt::format("{} Add", icon::plus));
  ImGui::SameLine();
  action_button(editor, actions, "Duplicate the box", icon::copy);
  ImGui::SameLine();
  action_button(editor, actions, "Delete the box", icon::trash);
  if (selected_box(editor) == nullptr) return;
  heading(editor, "Box");
  ImGui::PushID(static_cast<int>(editor.view.box));
  draw_box_fields(editor, *selected_box(editor));
  ImGui::PopID();
}

}  // namespace tilescope
