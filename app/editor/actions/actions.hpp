// Everything that the user can ask for, listed once for menus, buttons, shortcuts and the shortcut sheet.
#pragma once

#include "editor/widgets/widgets.hpp"

namespace tilescope {

struct Editor;

/// Only an action that a panel has a button for needs an id.
enum class ActionId : std::uint8_t {
  none,
  open,
  export_case,
  new_solver,
  add_solver,
  add_program,
  add_box,
  duplicate_box,
  delete_box,
  select,
  draw_box,
  wall,
  one_way,
  erase,
  brush,
  line,
  rectangle,
  fill,
  select_tiles,
  override_bits,
  fit,
  overlay_lanes,
  fault_map,
  disagreement_map,
  level_art,
  drive,
  play,
  first_frame,
  previous_frame,
  next_frame,
  last_frame,
  previous_decision,
  next_decision,
  previous_fault,
  next_fault,
  previous_disagreement,
  next_disagreement,
  edit_command,
  review_code,
  reload_scene,
  reload_level,
  choose_solid,
  hunt,
  leave_finding,
  show_source,
  save_script,
  hunt_every_lane,
  worst_fault,
  frame_event,
  maximize_lane,
  show_left,
  show_right,
  show_timeline,
  open_level,
  try_solver,
  follow_game,
  open_log,
  examples,
  palette,
  end_tour,
  delete_solid,
  draw_solid,
  shape,
  ramp,
  flip_x,
  flip_y,
  new_shape,
  edit_shape,
  remove_shape,
  slope_lanes,
  add_kit,
  follow,
  show_wanted,
  save_test,
  compare,
  ignore_problem,
  choose_baseline,
  download_baseline,
  show_model,
  hunt_model,
  copy_link,
  open_game,
  play_game,
  explore_game,
  stop_game,
  choose_godot,
  replay_in_game,
  count
};

struct Action {
  ActionId id = ActionId::none;
  std::string name;
  std::vector<ImGuiKeyChord> keys{};
  std::function<void(Editor&)> run{};
  std::function<bool(const Editor&)> enabled{};
  std::function<bool(const Editor&)> checked{};
  std::string help{};
  bool repeats = false;  ///< Holding its key down does it again, as one gesture.
  /// When its key leaves the caret in the text that is being typed.
  std::function<bool(const Editor&)> keeps_caret{};
};

/// A menu has a line between two groups.
using ActionGroup = std::vector<Action>;

/// `none` holds the actions that have only a key or a button.
enum class MenuId : std::uint8_t { none, file, edit, tools, view, run, help };

struct Menu {
  MenuId id;
  const char* title;
  std::vector<ActionGroup> groups;
};

/// The table of all actions, in action_table.cpp.
std::vector<Menu> make_menus();

/// The way in which a panel, which does not see the whole editor, gets something done to it.
class Actions {
 public:
  explicit Actions(Editor& editor);

  const std::vector<Menu>& menus() const { return menus_; }
  /// In the order of the menus.
  const std::vector<const Action*>& all() const { return all_; }
  const Action& operator[](ActionId id) const;
  bool is_enabled(const Action& action) const { return !action.enabled || action.enabled(editor_); }
  bool is_checked(const Action& action) const { return action.checked && action.checked(editor_); }

  void perform(const Action& action);
  /// For a panel. The action waits for perform_requested(), since it may close the panel's scene.
  void request(ActionId id) { requested_.push_back(id); }
  void perform_requested();
  void handle_shortcuts();
  /// Shows any Error in a dialog.
  void attempt(const std::function<void()>& work);

 private:
  void handle_shortcut(const Action& action);

  Editor& editor_;
  std::vector<Menu> menus_ = make_menus();
  std::vector<const Action*> all_;
  std::vector<ActionId> requested_;
};

std::string shortcut_text(const Action& action);
/// Returns whether it was clicked.
bool action_item(const Actions& actions, const Action& action);
/// A button that shows whether the action is on or possible, and has its name and shortcut as a tooltip.
/// With a `gap`, the next widget goes beside it.
void action_button(const Look& look, Actions& actions, ActionId id, const std::string& label,
                   std::optional<double> gap = {});
/// The same with no tooltip, in the accent's colour if it `is_main`.
void offer_action(const Look& look, Actions& actions, ActionId id, const std::string& label, bool is_main);

}  // namespace tilescope
