// A hunt in the Problems tab: its progress, and then a card for each cause.
#include <numeric>

#include "analysis/habits/measure_habits.hpp"
#include "editor/panels/problems_panel.hpp"
#include "editor/state/window_words.hpp"
#include "hunt/claims.hpp"

namespace tilescope {
namespace {

std::string speed_sentence(const HuntReport& report, const HuntOptions& options) {
  const std::optional<double> safe = safe_speed(report, options);
  if (!report.slowest_fault) return "";
  if (safe.value_or(0) >= 1)
    return fmt::format(" None was at {} px a frame or slower.", brief(safe.value_or(0)));
  return *report.slowest_fault <= 1 ? " Some do at 1 px a frame or less." : "";
}

void draw_lane_summary(const Look& look, const LaneReport& done, const HuntOptions& options) {
  const HuntReport& report = done.report;
  wrapped(title_of(done.lane), 0, look.fonts.bold);
  if (done.is_outdated && report.problems.empty())
    return muted_text(look, "The solver has changed since this hunt. Hunt again.");
  if (done.is_outdated) muted_text(look, "Before the solver changed:");
  if (!done.error.empty())
    return wrapped(printable(solver_words(done.error)), look.theme->of(Verdict::invalid));
  if (report.measured != GivenHabits()) muted_text(look, "Measured " + measured_words(report.measured));
  const std::vector<std::string> reservations = caveats(report);
  const std::string moves = counted(report.moves, "move");
  if (report.faults > 0) {
    const double rate = 100 * static_cast<double>(report.faults) / static_cast<double>(report.moves);
    muted_text(look, fmt::format("{:.3g}% of {} fail.{}", rate, moves, speed_sentence(report, options)));
  } else if (reservations.empty()) {
    wrapped(fmt::format("{} No fault in {}", icon::check, moves), look.theme->of(Verdict::ok));
  } else if (const std::uint64_t judged = report.moves - report.counts[Verdict::unjudged];
             judged > 0 && report.problems.empty()) {
    muted_text(look, fmt::format("Nothing found in {}.", counted(judged, "judged move")));
  }
  for (const std::string& caveat : reservations) warning_text(look, printable(solver_words(caveat)));
}

}  // namespace

void draw_hunt_section(const ProblemsPanel& panel) {
  const Look& look = panel.look;
  draw_hunt_buttons(panel.own, look, panel.actions, panel.hunt);
  if (panel.hunt == nullptr)
    return muted_text(
        look, "A hunt tries your solver all over the map, and makes a card for each thing to change.");
  const HuntSession& hunt = *panel.hunt;
  std::vector<std::size_t> order(hunt.reports().size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(),
                        [&](std::size_t report) { return runs_code(hunt.reports()[report].lane); });
  for (const std::size_t report : order) {
    const LaneReport& done = hunt.reports()[report];
    const ScopedId id(report);
    draw_lane_summary(look, done, hunt.options());
    if (const std::string words = mended_words(done.rechecks); !words.empty())
      wrapped(words, std::ranges::all_of(done.rechecks, &Recheck::passes) ? look.theme->of(Verdict::ok)
                                                                          : look.theme->disagree);
    draw_cards(panel, ProblemSource::hunt, report, nullptr);
  }
  if (!order.empty()) {
    muted_text(look, fmt::format("In {}, with a {} at speed {}. The Hunt tab changes that.", hunt.place(),
                                 box_words(hunt.options()), brief(hunt.options().speed)));
  }
}

}  // namespace tilescope
