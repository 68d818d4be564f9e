#include "editor/panels/problems_panel.hpp"

#include "platform/traits.hpp"

namespace tilescope {
namespace {

std::string occurrence_words(const Occurrence& occurrence) {
  switch (occurrence.role) {
    case Occurrence::Role::smallest:
      return "the smallest case: " + verdict_label(occurrence.fault());
    case Occurrence::Role::worst:
      return "the worst case: " + verdict_label(occurrence.fault());
    case Occurrence::Role::lead_up:
      return fmt::format("the {} that lead to one", counted(last_frame_of(occurrence.scene), "frame"));
    case Occurrence::Role::in_place:
      break;
  }
  const std::string position = position_words(occurrence.origin);
  return position.empty() ? "at " + brief(occurrence.spot, 1) : position;
}

CardDetails details_of(const ProblemsPanel& panel, const ProblemEntry& entry) {
  const std::vector<Occurrence>& occurrences = entry.problem->occurrences;
  CardDetails details{panel.chosen.value().occurrence, occurrences.size()};
  if (details.place < occurrences.size()) details.place_words = occurrence_words(occurrences[details.place]);
  if (entry.ref.source == ProblemSource::game) {
    details.remark = replay_remark(panel.game->news().exploration->problems[entry.ref.index]);
    details.game = panel.game;
  }
  return details;
}

void draw_entry(const ProblemsPanel& panel, const ProblemEntry& entry) {
  const ScopedId id(entry.number);
  const ProblemCard shown{*entry.problem, entry.standing, entry.is(panel.chosen),
                          entry.number,   entry.recheck,  entry.instead};
  const CardInput input = draw_problem_card(panel.look, shown);
  View& view = panel.open.view;
  if (input.is_hovered) view.lit_problem = entry.ref;
  if (input.is_clicked) view.clicked_place = {entry.ref, 0};
  if (!shown.is_selected || entry.is_gone_flaw()) return;
  if (const auto place = draw_card_details(panel.look, panel.actions, shown, details_of(panel, entry)))
    view.clicked_place = {entry.ref, *place};
}

}  // namespace

void draw_cards(const ProblemsPanel& panel, ProblemSource source, std::size_t report,
                const BaselineFile* baseline) {
  if (baseline != nullptr && !baseline->refusal().empty())
    warning_text(panel.look, printable(baseline->refusal()));
  std::vector<const ProblemEntry*> ignored;
  for (const ProblemEntry& entry : panel.problems) {
    if (entry.ref.source != source || entry.ref.report != report) continue;
    entry.standing == Standing::ignored ? ignored.push_back(&entry) : draw_entry(panel, entry);
  }
  if (ignored.empty() || !unfolded(fmt::format("{} ignored", ignored.size()), "ignored")) return;
  for (const ProblemEntry* entry : ignored) draw_entry(panel, *entry);
  if (baseline != nullptr) draw_baseline_note(panel, *baseline);
}

std::string open_count_words(const ProblemsPanel& panel, ProblemSource source) {
  std::size_t errors = 0;
  std::size_t notes = 0;
  for (const ProblemEntry& entry : panel.problems) {
    if (entry.ref.source == source && entry.standing == Standing::open)
      ++(entry.problem->is_error() ? errors : notes);
  }
  return fmt::format("{} and {}", counted(errors, "error"), counted(notes, "note"));
}

void draw_baseline_note(const ProblemsPanel& panel, const BaselineFile& baseline) {
  if (is_browser) {
    muted_text(panel.look,
               "Only this page has them. Download the baseline, and drop it with your files next time.");
    return action_button(panel.look, panel.actions, ActionId::download_baseline, "Download the baseline");
  }
  muted_text(panel.look, printable("They are kept in " + baseline.path().filename().string() + "."));
  tooltip(baseline.path().string());
}

void draw_problems_panel(const ProblemsPanel& panel) {
  const auto section = [&](const char* name, bool is_there, void (*draw)(const ProblemsPanel&)) {
    if (!is_there) return;
    const ScopedId id(name);
    if (ImGui::GetCursorPosY() > 0) ImGui::Separator();
    draw(panel);
  };
  const bool has_own_solver = std::ranges::any_of(panel.own.scene().lanes, runs_code);
  section("hunt", panel.hunt != nullptr || has_own_solver, draw_hunt_section);
  section("game", panel.game != nullptr, draw_game_section);
  section("log", panel.own.following != nullptr, draw_log_section);
  section("level", panel.own.is_linted(), draw_level_section);
}

}  // namespace tilescope
