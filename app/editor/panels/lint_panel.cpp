// The problems of the open level itself, and the choice of how to show its art.
#include "editor/panels/panels.hpp"
#include "editor/panels/problem_card.hpp"

namespace tilescope {
namespace {

void draw_flaw_details(OpenScene& open, const Look& look, const Problem& problem, std::size_t shown) {
  padded_child("details", {}, look.theme->canvas, Vec2{8, 6} * look.scale, [&] {
    draw_fix(look, problem);
    const std::size_t count = problem.occurrences.size();
    if (const std::optional<std::size_t> place = draw_place_buttons(look, shown, count))
      open.view.clicked_flaw = flaw_ref(problem, *place);
    if (shown < count)
      muted_text(look, printable(capitalised(position_words(problem.occurrences[shown].origin))));
  });
}

void draw_flaw_card(const OpenScene& own, OpenScene& open, const Look& look, const Problem& problem,
                    std::size_t index) {
  const ScopedId id(index);
  const std::optional<FlawRef>& shown = own.view.shown_flaw;
  const bool is_selected = open.flaw_mark && shown && shown->is_of(problem);
  const CardInput input = draw_listed_card(
      look, {.problem = problem, .is_selected = is_selected, .pin_index = index, .has_summary = true});
  if (input.is_hovered) open.view.lit_finding = {FindingRef::of_level, index};
  if (input.clicked) open.view.clicked_flaw = flaw_ref(problem, 0);
  if (is_selected) draw_flaw_details(open, look, problem, shown->occurrence);
}

void draw_lint_summary(const Look& look, const LevelFindings& found) {
  const LintReport& report = found.report;
  const std::size_t errors = found.count_errors();
  if (report.checks_run == 0) {
    warning_text(look, "No check could run.");
  } else if (found.problems.empty()) {
    wrapped(fmt::format("{} No problem in {}", icon::check, counted(report.checks_run, "check")),
            look.theme->of(Verdict::ok));
  } else {
    wrapped(
        fmt::format("{} and {}", counted(errors, "error"), counted(found.problems.size() - errors, "note")),
        0, look.fonts.bold);
  }
}

void draw_lint_remarks(const Look& look, const LintReport& report) {
  for (const std::string& sentence : left_out_sentences(report.left_out)) muted_text(look, sentence);
  for (const std::string& remark : report.subject.remarks) muted_text(look, printable(remark));
  if (!report.subject.body || !report.subject.body->is_known)
    muted_text(look, "Give the box your player's size, in the Boxes tab, and it is checked with that.");
}

}  // namespace

void draw_lint_panel(OpenScene& own, OpenScene& open, const Look& look, Settings& settings) {
  if (ArtView art = art_view_of(open.view, settings);
      open.picture().art_area && enum_field(look, "Show", art_view_infos, art)) {
    settings.show_art = art != ArtView::collision;
    open.view.art = own.view.art = settings.show_art ? art : ArtView::both;
  }
  const LevelFindings* found = own.checks.findings();
  if (found == nullptr) {
    return muted_text(look, own.files.source_scan || own.checks.is_busy() ? "Checking the level..."
                            : own.files.source_changed
                                ? "The level's file has changed. Reload it to have it checked."
                                : "The level's file cannot be read, so it is not checked.");
  }
  draw_lint_summary(look, *found);
  for (std::size_t index = 0; index < found->problems.size(); ++index)
    draw_flaw_card(own, open, look, found->problems[index], index);
  draw_lint_remarks(look, found->report);
}

}  // namespace tilescope
