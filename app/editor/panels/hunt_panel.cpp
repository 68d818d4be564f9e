#include <fmt/format.h>

#include "base/text.hpp"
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

void draw_summary(const Look& look, const LaneReport& done, const HuntOptions& options) {
  const HuntReport& report = done.report;
  ImGui::Separator();
  wrapped(done.title, 0, look.fonts.bold);
  if (!done.error.empty()) return wrapped(printable(done.error), look.theme->of(Verdict::invalid));
  const std::vector<std::string> reservations = caveats(report);
  const std::string moves = counted(report.moves, "move");
  if (report.faults > 0) {
    const double rate = 100 * static_cast<double>(report.faults) / static_cast<double>(report.moves);
    wrapped(fmt::format("{:.3g}% of {} fail. Safe speed: {}", rate, moves, safe_speed_words(report, options)),
            look.theme->muted);
  } else if (reservations.empty()) {
    wrapped(fmt::format("{} No fault in {}", icon::check, moves), look.theme->of(Verdict::ok));
  } else if (const std::uint64_t judged = report.moves - report.counts[Verdict::unjudged]; judged > 0) {
    wrapped(fmt::format("Nothing found in {}.", counted(judged, "judged move")), look.theme->muted);
  }
  for (const std::string& caveat : reservations) wrapped(printable(caveat), look.theme->disagree);
}

/// Returns the finding that was clicked, if any.
std::optional<Scene> draw_reports(const Look& look, const HuntSession& hunt, const Scene& on_show) {
  if (hunt.reports().empty()) return std::nullopt;
  wrapped(fmt::format("In {}, at size {} and speed {}:", hunt.place(), size_words(hunt.options()),
                      brief(hunt.options().speed)),
          look.theme->muted);
  std::optional<Scene> clicked;
  int row = 0;
  for (const LaneReport& done : hunt.reports()) {
    draw_summary(look, done, hunt.options());
    for (const Finding& finding : done.report.findings) {
      const bool is_open = on_show.map == finding.scene.map;
      if (list_row(look, row++, verdict_label(finding.frame.judgement), is_open,
                   counted(finding.walls, "wall")))
        clicked = finding.scene;
      tooltip(finding.scene.note + "\nClick to open it as a case.");
    }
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
  if (hunt) return draw_reports(look, *hunt, open.scene());
  wrapped("Tries the box all over the map, and shrinks each kind of fault to a small case.",
          look.theme->muted);
  return std::nullopt;
}

}  // namespace tilescope
