// Setting up a hunt, and its progress.
#include "editor/panels/panels.hpp"

namespace tilescope {
namespace {

void draw_fault_choice(const Look& look, FaultFilter& filter) {
  NamedValues<std::vector<Verdict>> choices{{"Every fault", {}}};
  for (const Verdict verdict : verdicts) {
    // A solver that fails shows itself without a hunt for that alone.
    if (is_fault(verdict) && verdict != Verdict::invalid)
      choices.emplace_back(name_of(verdict), std::vector{verdict});
  }
  value_field(look, "Only", choices, filter.wanted);
}

void draw_hunt_fields(const Look& look, HuntSettings& settings) {
  HuntOptions& options = settings.options;
  value_field(look, "Where", {{"This map", false}, {"Generated tiles", true}}, settings.generated);
  if (settings.generated && options.mode != HuntMode::exhaustive) {
    checkbox("Vary them", options.vary,
             "Also tries other origins, tiles that are not square, and a solid outside.");
  }
  enum_field(look, "How", hunt_mode_infos, options.mode);
  tooltip(
      "Walking feeds each result back in, to reach faults that build up. Every move means whole pixels, "
      "counted exactly.");
  number_field(look, "Speed", options.speed, "The most |dx| and |dy| of a move.");
  if (!ImGui::TreeNodeEx("More", ImGuiTreeNodeFlags_NoTreePushOnOpen)) return;
  checkbox("The selected box's size", settings.follow_box);
  if (!settings.follow_box) {
    pair_field(look, "Size from", options.least_size);
    pair_field(look, "Size to", options.most_size);
    if (double radius = options.radius.value_or(0); number_field(look, "Radius", radius))
      options.radius = radius;
  }
  if (std::array moves{static_cast<Index>(options.moves)}; count_field(look, "Moves", moves))
    options.moves = static_cast<std::uint64_t>(std::max<Index>(moves[0], 1));
  if (std::array seed{static_cast<Index>(options.seed)}; count_field(look, "Seed", seed))
    options.seed = static_cast<std::uint64_t>(seed[0]);
  draw_fault_choice(look, options.filter);
  number_field(look, "At least", options.filter.least_by,
               "Smaller faults are let pass, for games that want corners to nudge.");
}

void draw_progress(const Look& look, HuntSession& hunt) {
  if (button(hunt.is_stopped() ? "Skip###stop" : "Stop###stop")) hunt.stop();
  ImGui::SameLine();
  if (hunt.is_stopped()) return one_line(look, "Finding the causes...", look.theme->muted);
  const double done = hunt.progress();
  ImGui::ProgressBar(static_cast<float>(done), {-FLT_MIN, 0}, "");
  if (done <= 0) return one_line(look, hunt.lane_title(), look.theme->muted);
  const double seconds_so_far = std::chrono::duration<double>(Clock::now() - hunt.started()).count();
  one_line(look, fmt::format("{:.0f} s left: {}", seconds_so_far * (1 - done) / done, hunt.lane_title()),
           look.theme->muted);
  if (hunt.faults_so_far() > 0) warning_text(look, counted(hunt.faults_so_far(), "fault") + " so far");
}

}  // namespace

void draw_hunt_buttons(const OpenScene& hunted, const Look& look, Actions& actions, HuntSession* hunt) {
  if (hunt != nullptr && hunt->is_running()) return draw_progress(look, *hunt);
  offer_action(look, actions, ActionId::hunt,
               fmt::format("{}  Hunt in lane {}###hunt", icon::search, hunted.lane_index() + 1),
               hunt == nullptr);
  tooltip(actions[ActionId::hunt].help);
  ImGui::SameLine();
  action_button(look, actions, ActionId::hunt_every_lane, "In all");
}

void draw_hunt_panel(const OpenScene& hunted, const Look& look, Actions& actions, HuntSettings& settings,
                     HuntSession* hunt) {
  if (const SceneBox* box = hunted.selected_box(); box != nullptr && settings.follow_box)
    take_box(settings.options, box->box);
  draw_hunt_buttons(hunted, look, actions, hunt);
  draw_hunt_fields(look, settings);
  muted_text(
      look, "Tries the box all over the map, finds the cause of each fault, and shrinks it to a small case.");
}

}  // namespace tilescope
