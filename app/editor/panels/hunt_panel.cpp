#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnose/measure_habits.hpp"
#include "editor/panels/panels.hpp"
#include "editor/widgets/widgets.hpp"
#include "hunt/claims.hpp"
#include "render/icons.hpp"

namespace tilescope {
namespace {

void draw_fault_choice(const Look& look, FaultFilter& filter) {
  std::vector<std::string> names{"Every fault"};
  std::vector<std::vector<Verdict>> choices{{}};
  for (const Verdict verdict : verdicts) {
    // A solver that fails shows itself without a hunt for that alone.
    if (!is_fault(verdict) || verdict == Verdict::invalid) continue;
    names.emplace_back(name_of(verdict));
    choices.push_back({verdict});
  }
  auto chosen =
      static_cast<std::size_t>(std::find(choices.begin(), choices.end(), filter.wanted) - choices.begin());
  if (choice_field(look, "Only", names, chosen)) filter.wanted = choices[chosen];
}

void draw_hunt_fields(const Look& look, HuntSettings& settings) {
  HuntOptions& options = settings.options;
  std::size_t where = settings.generated ? 1 : 0;
  choice_field(look, "Where", {"This map", "Generated tiles"}, where);
  settings.generated = where == 1;
  if (settings.generated && options.mode != HuntMode::exhaustive) {
    ImGui::Checkbox("Vary them", &options.vary);
    tooltip("Also tries other origins, tiles that are not square, and a solid outside.");
  }
  enum_field(look, "How", hunt_mode_infos, options.mode);
  tooltip(
      "Walking feeds each result back in, to reach faults that build up. Every move means whole pixels, "
      "counted exactly.");
  number_field(look, "Speed", options.speed);
  tooltip("The most |dx| and |dy| of a move.");
  if (!ImGui::TreeNodeEx("More", ImGuiTreeNodeFlags_NoTreePushOnOpen)) return;
  ImGui::Checkbox("The selected box's size", &settings.follow_box);
  if (!settings.follow_box) {
    pair_field(look, "Size from", options.least_size);
    pair_field(look, "Size to", options.most_size);
  }
  if (std::array moves{static_cast<Index>(options.moves)}; count_field(look, "Moves", moves))
    options.moves = static_cast<std::uint64_t>(std::max<Index>(moves[0], 1));
  if (std::array seed{static_cast<Index>(options.seed)}; count_field(look, "Seed", seed))
    options.seed = static_cast<std::uint64_t>(seed[0]);
  draw_fault_choice(look, options.filter);
  number_field(look, "At least", options.filter.least_by);
  tooltip("Smaller faults are let pass, for games that want corners to nudge.");
}

void draw_progress(const Look& look, HuntSession& hunt) {
  if (ImGui::Button("Stop")) hunt.stop();
  ImGui::SameLine();
  const double done = hunt.progress();
  ImGui::ProgressBar(static_cast<float>(done), {-FLT_MIN, 0}, "");
  if (done <= 0) return one_line(look, hunt.lane_title(), look.theme->muted);
  const double seconds_so_far = std::chrono::duration<double>(Clock::now() - hunt.started()).count();
  one_line(look, fmt::format("{:.0f} s left: {}", seconds_so_far * (1 - done) / done, hunt.lane_title()),
           look.theme->muted);
}

void draw_summary(const Look& look, Actions& actions, const LaneReport& done, const HuntOptions& options) {
  const HuntReport& report = done.report;
  ImGui::Separator();
  wrapped(title_of(done.lane), 0, look.fonts.bold);
  if (!done.error.empty()) return wrapped(printable(done.error), look.theme->of(Verdict::invalid));
  if (const std::optional<HabitAdvice>& advice = report.advice) {
    wrapped(fmt::format("These faults look like habits: {} {}.{}", habits_text(advice->habits),
                        advice_words(*advice, report.faults), doubt_about(advice->habits)),
            look.theme->disagree);
    action_button(look, actions, ActionId::hunt_with_habits, "Use them, and hunt again");
  }
  const std::vector<std::string> reservations = caveats(report);
  const std::string moves = counted(report.moves, "move");
  if (report.faults > 0) {
    const double rate = 100 * static_cast<double>(report.faults) / static_cast<double>(report.moves);
    wrapped(fmt::format("{:.3g}% of {} fail. Safe speed: {}", rate, moves, safe_speed_words(report, options)),
            look.theme->muted);
  } else if (reservations.empty()) {
    wrapped(fmt::format("{} No fault in {}", icon::check, moves), look.theme->of(Verdict::ok));
  } else if (const std::uint64_t judged = report.moves - report.counts[Verdict::unjudged];
             judged > 0 && report.findings.empty()) {
    wrapped(fmt::format("Nothing found in {}.", counted(judged, "judged move")), look.theme->muted);
  }
  for (const std::string& caveat : reservations) wrapped(printable(caveat), look.theme->disagree);
}

/// A row for the smallest case, and one for each other. Returns the case that was clicked, if any.
std::optional<Scene> draw_finding(const Look& look, const Finding& finding, const Scene& on_show) {
  const CauseInfo& cause = info_of(finding.diagnosis.cause);
  std::optional<Scene> clicked;
  int row = 0;
  const auto case_row = [&](const Scene& scene, std::string_view name, const std::string& detail,
                            std::string_view help) {
    if (list_row(look, row++, name, on_show.map == scene.map && on_show.boxes == scene.boxes, detail))
      clicked = scene;
    tooltip(help);
  };
  const std::string count = finding.moves == 0
                                ? counted(finding.drills, "drill")
                                : (finding.is_estimate ? "~" : "") + counted(finding.moves, "move");
  case_row(finding.scene, cause.key, count,
           fmt::format("{}\nIn {}. Click to open its smallest case.", cause.shows, count_words(finding)));
  ImGui::Indent(scaled(look, 12));
  if (finding.worst)
    case_row(*finding.worst, "at its worst", brief(finding.worst_by) + " px", "The largest such fault.");
  if (finding.lead_up)
    case_row(*finding.lead_up, "leading there", counted(last_frame_of(*finding.lead_up), "frame"),
             "The frames that lead to one.");
  ImGui::Unindent(scaled(look, 12));
  return clicked;
}

/// Returns the finding that was clicked, if any.
std::optional<Scene> draw_reports(const Look& look, Actions& actions, const HuntSession& hunt,
                                  const Scene& on_show) {
  if (hunt.reports().empty()) return std::nullopt;
  wrapped(fmt::format("In {}, at size {} and speed {}:", hunt.place(), size_words(hunt.options()),
                      brief(hunt.options().speed)),
          look.theme->muted);
  std::optional<Scene> clicked;
  int row = 0;
  for (const LaneReport& done : hunt.reports()) {
    ImGui::PushID(row++);
    draw_summary(look, actions, done, hunt.options());
    for (const Finding& finding : done.report.findings) {
      ImGui::PushID(row++);
      if (std::optional<Scene> scene = draw_finding(look, finding, on_show)) clicked = std::move(scene);
      ImGui::PopID();
    }
    ImGui::PopID();
  }
  return clicked;
}

}  // namespace

std::optional<Scene> draw_hunt_panel(const OpenScene& open, const Look& look, Actions& actions,
                                     HuntSettings& settings, std::optional<HuntSession>& hunt) {
  if (const SceneBox* box = open.selected_box(); box != nullptr && settings.follow_box) {
    settings.options.least_size = box->box.size;
    settings.options.most_size = box->box.size;
  }
  draw_hunt_fields(look, settings);
  if (hunt && hunt->is_running()) {
    draw_progress(look, *hunt);
  } else if (toggle_button(look, fmt::format("{}  Hunt in every lane###hunt", icon::search), true)) {
    actions.request(ActionId::hunt);
  }
  if (hunt) return draw_reports(look, actions, *hunt, open.scene());
  wrapped("Tries the box all over the map, finds the cause of each fault, and shrinks it to a small case.",
          look.theme->muted);
  return std::nullopt;
}

}  // namespace tilescope
