// A run's problems in the Game tab: a card for each, and under the selected one what to do about it.
#include "base/lists.hpp"
#include "editor/panels/panels.hpp"
#include "editor/panels/problem_card.hpp"
#include "platform/traits.hpp"

namespace tilescope {
namespace {

struct ProblemList {
  Following& following;
  const Look& look;
  Actions& actions;
  const RunFindings& run;
  const GameSession* game;

  void go_to(std::size_t part) const {
    following.wanted = LogItem{LogItem::Kind::incident, run.number, part};
    actions.request(ActionId::show_wanted);
  }

  void draw_places(const ListedProblem& listed, std::size_t part) const {
    const std::vector<std::vector<std::size_t>>& places = places_of(listed, run.incidents);
    const auto found = std::ranges::find_if(
        places, [&](const std::vector<std::size_t>& parts) { return is_one_of(part, parts); });
    const std::size_t count = places.size();
    // A part that is newer than the listing is at a place of its own.
    const auto place = static_cast<std::size_t>(found - places.begin());
    const std::string& box = run.incidents.all()[part].log()->box;
    if (const auto wanted =
            draw_place_buttons(look, place, count, box == following.box() ? "" : printable(box)))
      go_to(places[*wanted].front());
  }

  void draw_details(const ListedProblem& listed, std::size_t part) const {
    const Problem& problem = listed.problem();
    padded_child("details", {}, look.theme->canvas, Vec2{8, 6} * look.scale, [&] {
      if (problem.advice.kind == ProblemKind::setup)
        muted_text(look, "The log does not describe the game. Mend this first.");
      draw_fix(look, problem);
      if (!listed.is_ignored() && !listed.news.are_all)
        muted_text(look,
                   fmt::format("You have ignored this, but {} worse or elsewhere.",
                               listed.news.count == 1 ? "1 frame is"
                                                      : with_commas(listed.news.count) + " frames are"));
      draw_places(listed, part);
      if (game != nullptr) draw_replay_buttons(*game, look, actions, key_of(problem));
      if (!is_about_level(problem.advice))
        action_button(look, actions, ActionId::save_incident, fmt::format("{} Save as a case...", icon::save),
                      6);
      action_button(look, actions, ActionId::ignore_problem, listed.is_ignored() ? "Bring back" : "Ignore");
    });
  }

  void draw(const ListedProblem& listed) const {
    const ScopedId id(key_of(listed.problem().cause(), listed.problem().advice).c_str());
    const std::optional<LogItem>& selected = following.selected;
    const bool is_selected = selected && following.selected_problem() == &listed;
    const double card_top = free_area().at.y;
    const ProblemCard card{.problem = listed.problem(), .is_selected = is_selected, .has_summary = true};
    if (draw_listed_card(look, card).clicked) go_to(listed.whole.parts.front());
    if (!is_selected) return;
    draw_details(listed, following.part_of(*selected).value());
    // The details have their height only from their second frame on.
    if (following.scrolled_to == selected || ImGui::GetItemRectSize().y < scaled(look, 40)) return;
    following.scrolled_to = selected;
    const double top = card_top - ImGui::GetWindowPos().y;
    const double below = ImGui::GetItemRectMax().y - ImGui::GetWindowPos().y - ImGui::GetWindowHeight();
    if (top < 0 || below > 0)
      ImGui::SetScrollY(ImGui::GetScrollY() + static_cast<float>(std::min(top, below)));
  }

  void draw_baseline() const {
    const Path& path = following.problems.baseline().path();
    if (is_browser) {
      muted_text(look, "Only this page has them. Download the baseline, and drop it with your next log.");
      return action_button(look, actions, ActionId::download_baseline, "Download the baseline");
    }
    muted_text(look, printable("They are kept in " + path.filename().string() + "."));
    tooltip(path.string());
    action_button(look, actions, ActionId::choose_baseline, "Use another file...");
  }
};

}  // namespace

void draw_problem_list(Following& following, const Look& look, Actions& actions, const RunFindings& run,
                       const GameSession* game) {
  const RunProblems* found = following.problems.of(run.reading);
  if (found == nullptr) return;
  const ProblemList list{following, look, actions, run, game};
  for (const ListedProblem& listed : found->problems) {
    if (!listed.is_ignored()) list.draw(listed);
  }
  const std::size_t ignored = found->count_ignored();
  if (ignored == 0 || !unfolded(fmt::format("{} ignored", ignored), "ignored")) return;
  for (const ListedProblem& listed : found->problems) {
    if (listed.is_ignored()) list.draw(listed);
  }
  list.draw_baseline();
}

}  // namespace tilescope
