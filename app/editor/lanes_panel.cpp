#include <fmt/format.h>

#include "editor/documents.hpp"
#include "editor/panels.hpp"
#include "editor/widgets.hpp"
#include "render/icons.hpp"
#include "scene/edits.hpp"

namespace tilescope {
namespace {

void draw_add_menu(Editor& editor, const Actions& actions) {
  if (ImGui::Button(fmt::format("{} Add", icon::plus).c_str())) ImGui::OpenPopup("add");
  if (!ImGui::BeginPopup("add")) return;
  for (const SolverInfo* info : builtin_solvers()) {
    if (ImGui::MenuItem(info->title.data(), info->name.data()))
      add_lane(editor, {.spec = std::string(info->name)});
    tooltip(info->summary);
  }
  ImGui::Separator();
  for (const char* name : {"New solver...", "Add your solver...", "Add a solver program..."}) {
    if (ImGui::MenuItem(name)) perform(editor, action_named(actions, name));
    tooltip(action_named(actions, name).help);
  }
  ImGui::EndPopup();
}

void draw_order_buttons(Editor& editor) {
  const auto button = [&](const char* label, const char* help, bool enabled,
                          const std::function<void(Scene&)>& change) {
    ImGui::SameLine();
    ImGui::BeginDisabled(!enabled);
    if (ImGui::Button(label)) edit(editor, help, change);
    ImGui::EndDisabled();
    tooltip(help);
  };
  std::size_t& lane = editor.view.lane;
  const auto swap_with = [&](std::size_t other) {
    return [&lane, other](Scene& scene) {
      std::swap(scene.lanes[std::exchange(lane, other)], scene.lanes[other]);
    };
  };
  button(icon::up, "Move the lane left", lane > 0, swap_with(lane - 1));
  button(icon::down, "Move the lane right", lane + 1 < editor.scene().lanes.size(), swap_with(lane + 1));
  button(icon::trash, "Remove the lane", lane < editor.scene().lanes.size(),
         [&](Scene& scene) { remove_lane(scene, lane); });
}

bool edit_solver(Editor& editor, Solver& solver) {
  const std::span<const SolverInfo* const> all = builtin_solvers();
  std::vector<std::string> titles;
  for (const SolverInfo* info : all) titles.emplace_back(info->title);
  auto chosen = static_cast<std::size_t>(std::find(all.begin(), all.end(), solver.info) - all.begin());
  bool changed = choice_field(editor, "Solver", titles, chosen);
  if (changed) solver = {all[chosen], {}, solver.substep};
  wrapped(solver.info->summary, editor.theme().muted);
  for (std::size_t index = 0; index < solver.info->options.size(); ++index) {
    const OptionInfo& option = solver.info->options[index];
    std::size_t value = solver.choices[index];
    changed |= choice_field(editor, option.name.data(), {option.values.begin(), option.values.end()}, value);
    tooltip(option.help);
    solver.choices[index] = static_cast<std::uint8_t>(value);
  }
  return changed;
}

bool edit_timeout(const Editor& editor, Lane& lane) {
  double seconds = timeout_of(lane);
  const bool changed = number_field(editor, "Timeout", seconds) && seconds > 0;
  tooltip("The seconds that your solver has for a reply. For its first, it has ten times as long.");
  if (changed) set_option(lane, "timeout", exact(seconds));
  return changed;
}

void draw_lane_fields(Editor& editor, Lane lane) {
  const bool builtin = kind_of(lane) == LaneKind::builtin;
  Solver solver = builtin ? solver_of(lane) : Solver{.substep = substep_of(lane)};
  bool changed = builtin && edit_solver(editor, solver);
  if (!builtin)
    wrapped(runs_code(lane) ? lane.spec + "\nSaving its file runs it again."
                            : "The results that your game logged.",
            editor.theme().muted);
  // A command that has no consent yet is shown whole in the dialog that asks for it, and not here.
  if (kind_of(lane) == LaneKind::exec && is_trusted(editor, lane) && ImGui::Button("Edit the command..."))
    edit_command_of(editor, editor.view.lane);
  if (kind_of(lane) != LaneKind::recording) {
    changed |= number_field(editor, "Substep", solver.substep) && solver.substep >= 0;
    tooltip("Splits each move into equal parts no longer than this. 0 is off.");
  }
  if (changed && builtin) {
    lane.spec = spec_of(solver);
    lane.options.clear();
  } else if (changed) {
    set_option(lane, "substep", solver.substep > 0 ? std::optional(exact(solver.substep)) : std::nullopt);
  }
  if (runs_code(lane)) changed |= edit_timeout(editor, lane);
  if (double tolerance = tolerance_of(lane, *editor.scene().map);
      number_field(editor, "Tolerance", tolerance) && tolerance >= 0) {
    lane.tolerance = tolerance;
    changed = true;
  }
  tooltip(
      "How far, in pixels, a result may be off before it is a fault. Raise it for a solver that keeps a "
      "skin, or nudges around corners.");
  if (name_field(editor, "Name", lane.id, "optional")) {
    const Lane* namesake = find_lane(editor.scene(), lane.id);
    changed = namesake == nullptr || namesake == &editor.scene().lanes[editor.view.lane];
    if (!changed) say(editor, "Another lane has that name.");
  }
  if (changed)
    edit(editor, "Change the lane", [&](Scene& scene) { replace_lane(scene, editor.view.lane, lane); });
}

void draw_follow_choice(Editor& editor) {
  const Scene& scene = editor.scene();
  std::vector<std::string> names{"Its own result"};
  for (const Lane& lane : scene.lanes) names.push_back(title_of(lane));
  const Lane* leader = find_lane(scene, scene.follow);
  std::size_t chosen = leader == nullptr ? 0 : static_cast<std::size_t>(leader - scene.lanes.data()) + 1;
  if (choice_field(editor, "Start from", names, chosen)) {
    edit(editor, "Choose the lane to follow", [&](Scene& changed) {
      tell_lanes_apart(changed);
      changed.follow = chosen == 0 ? "" : name_of(changed.lanes[chosen - 1]);
    });
  }
  wrapped("If all lanes restart each frame from one lane, a difference does not hide the later ones.",
          editor.theme().muted);
}

}  // namespace

void draw_lanes_panel(Editor& editor, const Actions& actions) {
  const std::vector<Lane> lanes = editor.scene().lanes;
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    if (list_row(editor, static_cast<int>(lane), fmt::format("{}  {}", lane + 1, title_of(lanes[lane])),
                 lane == editor.view.lane))
      editor.view.lane = lane;
  }
  draw_add_menu(editor, actions);
  draw_order_buttons(editor);
  if (editor.view.lane >= editor.scene().lanes.size()) return;
  heading(editor, "Lane");
  ImGui::PushID(static_cast<int>(editor.view.lane));
  draw_lane_fields(editor, editor.scene().lanes[editor.view.lane]);
  ImGui::PopID();
  heading(editor, "Each frame");
  draw_follow_choice(editor);
}

}  // namespace tilescope
