// A hunt's problems, as a card for each cause.
#include <numeric>

#include "analysis/habits/measure_habits.hpp"
#include "analysis/problem_case.hpp"
#include "editor/panels/panels.hpp"
#include "editor/panels/problem_card.hpp"
#include "hunt/claims.hpp"

namespace tilescope {
namespace {

void draw_summary(const Look& look, const LaneReport& done, const HuntOptions& options) {
  const HuntReport& report = done.report;
  ImGui::Separator();
  wrapped(title_of(done.lane), 0, look.fonts.bold);
  if (done.is_outdated && report.problems.empty())
    return muted_text(look, "The solver has changed since this hunt. Hunt again.");
  if (done.is_outdated) muted_text(look, "Before the solver changed:");
  if (!done.error.empty()) return wrapped(printable(done.error), look.theme->of(Verdict::invalid));
  if (report.measured != GivenHabits()) muted_text(look, "Measured " + measured_words(report.measured));
  const std::vector<std::string> reservations = caveats(report);
  const std::string moves = counted(report.moves, "move");
  if (report.faults > 0) {
    const double rate = 100 * static_cast<double>(report.faults) / static_cast<double>(report.moves);
    muted_text(look, fmt::format("{:.3g}% of {} fail.\nSafe speed: {}", rate, moves,
                                 safe_speed_words(report, options)));
  } else if (reservations.empty()) {
    wrapped(fmt::format("{} No fault in {}", icon::check, moves), look.theme->of(Verdict::ok));
  } else if (const std::uint64_t judged = report.moves - report.counts[Verdict::unjudged];
             judged > 0 && report.problems.empty()) {
    muted_text(look, fmt::format("Nothing found in {}.", counted(judged, "judged move")));
  }
  for (const std::string& caveat : reservations) warning_text(look, printable(caveat));
}

bool is_case_of(const Problem& problem, const Scene& scene) {
  return std::ranges::any_of(problem.occurrences, [&](const Occurrence& one) {
    return one.scene.map == scene.map && one.scene.boxes == scene.boxes;
  });
}

void draw_cards(OpenScene& open, const Look& look, const LaneReport& done, std::size_t report) {
  const std::vector<Problem>& problems = done.report.problems;
  draw_card_grid(look, least_problem_card, problems.size(), [&](std::size_t index, const Box& place) {
    if (!is_visible(place)) return;
    const Problem& problem = problems[index];
    const ProblemCard shown{.problem = problem,
                            .is_selected = open.is_finding && is_case_of(problem, open.scene()),
                            .pin_index = index,
                            .recheck = index < done.rechecks.size() ? &done.rechecks[index] : nullptr};
    const ScopedId id(index);
    const CardInput input = draw_problem_card(look, place, shown);
    if (input.is_hovered) open.view.lit_finding = {report, index};
    if (input.clicked) open.view.clicked_case = case_of(problem, problem.occurrences[*input.clicked]);
  });
}

}  // namespace

void draw_findings(OpenScene& open, const Look& look, const HuntSession& hunt) {
  std::vector<std::size_t> order(hunt.reports().size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(),
                        [&](std::size_t report) { return runs_code(hunt.reports()[report].lane); });
  for (const std::size_t report : order) {
    const LaneReport& done = hunt.reports()[report];
    const ScopedId id(report);
    draw_summary(look, done, hunt.options());
    draw_cards(open, look, done, report);
    if (const std::string words = mended_words(done.rechecks); !words.empty())
      wrapped(words, std::ranges::all_of(done.rechecks, &Recheck::passes) ? look.theme->of(Verdict::ok)
                                                                          : look.theme->disagree);
  }
  if (!order.empty()) {
    muted_text(look, fmt::format("In {}.\nA {} at speed {}.", hunt.place(), box_words(hunt.options()),
                                 brief(hunt.options().speed)));
  }
}

}  // namespace tilescope
