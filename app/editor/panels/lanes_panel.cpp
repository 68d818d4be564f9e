#include "editor/panels/panels.hpp"
#include "editor/state/leading.hpp"
#include "scene/edits.hpp"
#include "scene/file/lane_spec.hpp"
#include "tilescope/limits.hpp"

namespace tilescope {
namespace {

void draw_solver_items(OpenScene& open, Actions& actions) {
  for (const SolverInfo* info : builtin_solvers()) {
    if (ImGui::MenuItem(info->title.data(), info->name.data()))
      add_chosen_lane(open, builtin_lane({.info = info}));
    tooltip(info->summary);
  }
  ImGui::Separator();
  for (const ActionId id : {ActionId::new_solver, ActionId::add_solver, ActionId::add_program}) {
    if (ImGui::MenuItem(actions[id].name.c_str())) actions.request(id);
    tooltip(actions[id].help);
  }
}

bool order_button(const char* label, const char* help, bool enabled) {
  ImGui::SameLine();
  return button(label, help, enabled);
}

void move_lane(OpenScene& open, const char* label, std::size_t from, std::size_t to) {
  open.edit(label, [&](Scene& scene) { std::swap(scene.lanes[from], scene.lanes[to]); });
  open.select_lane(to);
}

void draw_order_buttons(OpenScene& open) {
  constexpr const char* left = "Move the lane left";
  constexpr const char* right = "Move the lane right";
  constexpr const char* remove = "Remove the lane";
  const std::size_t lane = open.lane_index();
  const std::size_t count = open.scene().lanes.size();
  if (order_button(icon::up, left, lane > 0)) move_lane(open, left, lane, lane - 1);
  if (order_button(icon::down, right, lane + 1 < count)) move_lane(open, right, lane, lane + 1);
  const bool is_followed = open.following && count > 0 && open.selected_lane()->is<Recording>();
  if (order_button(icon::trash, remove, count > 0 && !is_followed))
    open.edit(remove, [&](Scene& scene) { remove_lane(scene, scene.lanes[lane].id); });
}

/// For an option that takes any number. One that it refuses changes nothing.
void edit_number_option(const Look& look, Builtin& builtin, std::size_t edited) {
  const Solver solver{.info = builtin.info, .choices = builtin.choices};
  const std::span<const OptionInfo> options = solver.info->options;
  double number = parse_number(option_value(solver, edited)).value_or(0);
  const std::string help = fmt::format("{} From {} to {}.", options[edited].help,
                                       brief(options[edited].least), brief(options[edited].most));
  if (!number_field(look, options[edited].name.data(), number, help)) return;
  std::vector<std::string> settings;
  for (std::size_t index = 0; index < options.size(); ++index)
    settings.push_back(fmt::format("{}={}", options[index].name,
                                   index == edited ? brief(number) : option_value(solver, index)));
  const std::optional<Solver> changed =
      parse_solver(fmt::format("{}:{}", solver.info->name, joined(settings, ",")));
  if (changed) builtin.choices = changed->choices;
}

void edit_option(const Look& look, Builtin& solver, std::size_t index) {
  const OptionInfo& option = solver.info->options[index];
  if (option.most > 0) return edit_number_option(look, solver, index);
  auto value = static_cast<std::size_t>(solver.choices[index]);
  choice_field(look, option.name.data(), {option.values.begin(), option.values.end()}, value);
  tooltip(option.help);
  solver.choices[index] = static_cast<std::int32_t>(value);
}

/// Only the options that are set have a field, and a menu adds the others.
void edit_set_options(View& view, const Look& look, LaneId lane, Builtin& solver) {
  const std::span<const OptionInfo> options = solver.info->options;
  for (std::size_t index = 0; index < options.size(); ++index) {
    if (solver.choices[index] != 0) view.options_listed.emplace(lane, index);
    if (view.options_listed.contains({lane, index})) edit_option(look, solver, index);
  }
  popup("options", button(fmt::format("{} Add an option", icon::plus)), [&] {
    for (std::size_t index = 0; index < options.size(); ++index) {
      if (view.options_listed.contains({lane, index})) continue;
      if (ImGui::MenuItem(options[index].name.data())) view.options_listed.emplace(lane, index);
      tooltip(options[index].help);
    }
  });
}

void edit_solver(View& view, const Look& look, LaneId lane, Builtin& solver) {
  constexpr std::size_t most_options_listed = 8;
  NamedValues<const SolverInfo*> choices;
  for (const SolverInfo* info : builtin_solvers()) choices.emplace_back(info->title, info);
  if (value_field(look, "Solver", choices, solver.info)) solver = {.info = solver.info};
  muted_text(look, solver.info->summary);
  if (solver.info->options.size() > most_options_listed) return edit_set_options(view, look, lane, solver);
  for (std::size_t index = 0; index < solver.info->options.size(); ++index) edit_option(look, solver, index);
}

/// Shows the amount that holds, and gives `setting` any from 0 to `most` that is typed.
template <class Setting>
void amount_field(const Look& look, const char* caption, double shown, Setting& setting, double most,
                  const char* help) {
  if (number_field(look, caption, shown, help) && shown >= 0 && shown <= most) setting = shown;
}

void edit_options(const Look& look, const Map& map, Lane& lane) {
  if (!lane.is<Recording>())
    amount_field(look, "Substep", lane.options.substep, lane.options.substep, HUGE_VAL,
                 "Splits each move into equal parts no longer than this. 0 is off.");
  if (runs_code(lane)) {
    if (double seconds = timeout_of(lane); number_field(look, "Timeout", seconds) && seconds > 0)
      lane.options.timeout = seconds;
    tooltip("The seconds that your solver has for a reply. For its first, it has ten times as long.");
  }
  amount_field(look, "Tolerance", tolerance_of(lane, map), lane.options.tolerance, HUGE_VAL,
               "How far, in pixels, any result may be off before it is a fault. For a skin or a nudge, set "
               "that habit instead.");
}

void edit_slope_habits(const Look& look, const Habits& in_force, GivenHabits& given) {
  amount_field(look, "Walk", in_force.walk, given.walk, limits::gradient,
               "The steepest slope that the box walks on, as rise over run, up to 4.");
  amount_field(look, "Step", in_force.step, given.step, longest_habit,
               "The most that one move may step up, or snap down.");
  amount_field(look, "Lift", in_force.one_way_margin, given.one_way_margin, longest_habit,
               "A one-way floor may lift feet that are this far below it.");
  if (std::string foot = in_force.foot == HUGE_VAL ? "" : exact(in_force.foot);
      name_field(look, "Foot", foot, "the whole box")) {
    const std::optional<double> width = parse_number(trimmed(foot));
    given.foot = width && *width >= 0 && *width <= longest_habit ? width : std::nullopt;
  }
  tooltip("The width of the sensor that stands on the ground. 0 is a point, as in a height map.");
  Promises promises = in_force.promises;
  text("On slopes it promises to", look.theme->muted);
  checkbox("Keep its pace", promises.pace, "Walking loses no speed on x; otherwise the box is snagged.");
  checkbox("Hold still", promises.hold, "A box that stands does not slide; otherwise it has slid.");
  checkbox("Stick to the ground", promises.stick,
           "A box that walks downhill, or rides down, stays on the ground; otherwise it has hopped.");
  if (promises != in_force.promises) given.promises = promises;
}

/// The fields show what holds, be it given here, declared by the solver or measured.
void edit_habits(const Look& look, const Habits& in_force, GivenHabits& given) {
  amount_field(look, "Skin", in_force.skin, given.skin, longest_habit,
               "Near a face the box may stop early, or be pushed, by this much.");
  amount_field(look, "Nudge", in_force.nudge, given.nudge, longest_habit,
               "A box that clips a corner by this much may be moved around it.");
  amount_field(look, "Max move", in_force.max_move == HUGE_VAL ? 0 : in_force.max_move, given.max_move,
               longest_habit, "Longer moves are cut short on purpose. 0 is no limit.");
  if (given.max_move == 0.0) given.max_move.reset();
  if (Numbers numbers = in_force.numbers; enum_field(look, "Numbers", numbers_infos, numbers))
    given.numbers = numbers;
  tooltip("What the game's positions and sizes can be. Hunts try only such starts.");
  if (in_force.numbers == Numbers::fixed) {
    std::optional<double> count;
    amount_field(look, "Subpixels", in_force.subpixels, count, most_subpixels, "How many make a pixel.");
    if (count >= 2.0) given = either(numbers_with(static_cast<std::uint32_t>(count.value_or(2))), given);
  }
  if (bool carries = in_force.remainder;
      subpixels_of(in_force) > 0 && checkbox("Carries a remainder", carries))
    given.remainder = carries;
  if (bool whole = in_force.whole_moves; checkbox("Moves are whole", whole)) given.whole_moves = whole;
  if (bool has = in_force.one_way; checkbox("Has one-way tiles", has)) given.one_way = has;
  if (bool stopped = in_force.grounded_if_stopped;
      checkbox("Grounded if stopped", stopped, "Grounded says that a floor stopped this move."))
    given.grounded_if_stopped = stopped;
  amount_field(look, "Bevel", in_force.bevel, given.bevel, longest_habit,
               "The box's corners are cut off, by no more than this radius would round them.");
  if (bool floats = in_force.floating;
      checkbox("Seen from above", floats, "The game is top-down: it has no floor, no step and no snap."))
    given.floating = floats;
  if (bool keeps = in_force.constant_speed;
      checkbox("Keeps its speed", keeps, "A move that a face deflects may keep its whole length."))
    given.constant_speed = keeps;
  amount_field(look, "Stop angle", in_force.min_slide_angle, given.min_slide_angle, 90,
               "A move that meets a face within this many degrees of head-on may stop dead.");
  if (!in_force.floating) edit_slope_habits(look, in_force, given);
}

void draw_habits(OpenScene& open, const Look& look) {
  Lane lane = *open.selected_lane();
  // A built-in solver needs no habits, but may be held to promises about slopes and rides.
  const bool is_plain = !open.scene().map->has_shapes() && open.scene().solids->empty() &&
                        (open.selected_box() == nullptr || open.selected_box()->box.radius == 0);
  if (lane.is<Builtin>() && lane.options.habits == GivenHabits() && is_plain) return;
  heading(look, "Habits");
  const bool can_measure =
      !lane.is<Builtin>() && open.may_run(lane) && !open.habit_measurements.contains(lane.id);
  if (button("Measure", {}, can_measure)) start_measuring(open, lane);
  tooltip(
      "Measures the habits that you have not set, and keeps them in the scene. A solver's are measured "
      "anyway at its first fault.");
  ImGui::SameLine();
  if (button("Clear")) lane.options.habits = {};
  const GivenHabits declared = as_given(open.selected_live().run->settings.habits);
  edit_habits(look, habits_of(either(lane.options.habits, declared)), lane.options.habits);
  open.edit_lane("Set the habits", lane);
}

/// Whether a file would take the lane's name to mean another lane.
bool is_name_taken(const Scene& scene, const Lane& lane) {
  const auto has_name = [&](const Lane& other) { return other.id != lane.id && name_of(other) == lane.name; };
  return !lane.name.empty() && std::ranges::any_of(scene.lanes, has_name);
}

void draw_lane_fields(OpenScene& open, const Look& look, Actions& actions) {
  Lane lane = *open.selected_lane();
  if (auto* builtin = std::get_if<Builtin>(&lane.source)) {
    edit_solver(open.view, look, lane.id, *builtin);
  } else {
    muted_text(look, runs_code(lane) ? spelling_of(lane).spec + "\nSaving its file runs it again."
                                     : "The results that your game logged.");
  }
  // A command that has no consent yet is shown whole in the dialog that asks for it, and not here.
  if (lane.is<Program>() && open.may_run(lane) && button("Edit the command..."))
    actions.request(ActionId::edit_command);
  edit_options(look, *open.scene().map, lane);
  if (std::string name = lane.name; name_field(look, "Name", name, "optional")) lane.name = name;
  if (lane.name != open.selected_lane()->name && is_name_taken(open.scene(), lane))
    return open.say("Another lane has that name.");
  open.edit_lane("Change the lane", lane);
}

void draw_follow_choice(OpenScene& open, const Look& look) {
  if (open.following) return muted_text(look, "Every lane starts each frame where the game did.");
  NamedValues<LaneId> leaders{{"Its own result", LaneId::none}};
  for (const Lane& lane : open.scene().lanes) leaders.emplace_back(title_of(lane), lane.id);
  if (LaneId leader = open.scene().follow; value_field(look, "Start from", leaders, leader))
    open.edit("Choose the lane to follow", [&](Scene& scene) { scene.follow = leader; });
  muted_text(look,
             "If all lanes restart each frame from one lane, a difference does not hide the later ones.");
}

}  // namespace

void draw_lanes_panel(OpenScene& open, const Look& look, Actions& actions) {
  const std::vector<Lane>& lanes = open.scene().lanes;
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    if (list_row(look, lane, fmt::format("{}  {}", lane + 1, title_of(lanes[lane])),
                 lane == open.lane_index()))
      open.select_lane(lane);
  }
  popup("add", button(fmt::format("{} Add", icon::plus)), [&] { draw_solver_items(open, actions); });
  draw_order_buttons(open);
  if (open.selected_lane() == nullptr) return;
  heading(look, "Lane");
  const ScopedId id(open.lane_index());
  draw_lane_fields(open, look, actions);
  draw_habits(open, look);
  heading(look, "Each frame");
  draw_follow_choice(open, look);
}

}  // namespace tilescope
