// The cards of one run of a followed log.
#include "base/lists.hpp"
#include "editor/panels/problems_panel.hpp"

namespace tilescope {
namespace {

std::string partly_ignored_words(const ListedProblem& listed) {
  if (listed.is_ignored() || listed.news.are_all) return "";
  return fmt::format("You have ignored this, but {} worse or elsewhere.",
                     listed.news.count == 1 ? "1 frame is" : with_commas(listed.news.count) + " frames are");
}

void draw_listed(const ProblemsPanel& panel, const RunFindings& run, const ListedProblem& listed) {
  Following& following = *panel.own.following;
  const auto go_to = [&](std::size_t part) {
    following.wanted = LogItem{LogItem::Kind::incident, run.number, part};
    panel.actions.request(ActionId::show_wanted);
  };
  const std::string key = key_of(listed.problem());
  const ScopedId id(key.c_str());
  const bool is_gone = panel.game != nullptr && panel.game->is_gone(key);
  const ProblemCard shown{listed.problem(), standing_of(is_gone, listed.is_ignored()),
                          !panel.chosen && following.selected_problem() == &listed};
  if (draw_problem_card(panel.look, shown).is_clicked) go_to(listed.whole.parts.front());
  if (!shown.is_selected) return;

  const std::size_t part = following.part_of(following.selected.value()).value();
  const std::vector<std::vector<std::size_t>>& places = places_of(listed, run.incidents);
  // A part that is newer than the listing is at a place of its own.
  const auto found = std::ranges::find_if(
      places, [&](const std::vector<std::size_t>& parts) { return is_one_of(part, parts); });
  const Problem& here = run.incidents.all()[part];
  const CardDetails details{static_cast<std::size_t>(found - places.begin()), places.size(),
                            fmt::format("{} at {}", here.log()->box, brief(here.occurrences.front().spot, 1)),
                            partly_ignored_words(listed), panel.game};
  if (const auto wanted = draw_card_details(panel.look, panel.actions, shown, details))
    go_to(places[*wanted].front());
}

}  // namespace

void draw_log_cards(const ProblemsPanel& panel, const RunFindings& run) {
  const FeedProblems& problems = panel.own.following->problems;
  const RunProblems* found = problems.of(run.reading);
  if (found == nullptr) return;
  for (const ListedProblem& listed : found->problems) {
    if (!listed.is_ignored()) draw_listed(panel, run, listed);
  }
  const std::size_t ignored = found->count_ignored();
  if (ignored == 0 || !unfolded(fmt::format("{} ignored", ignored), "ignored")) return;
  for (const ListedProblem& listed : found->problems) {
    if (listed.is_ignored()) draw_listed(panel, run, listed);
  }
  draw_baseline_note(panel, problems.baseline());
}

}  // namespace tilescope
