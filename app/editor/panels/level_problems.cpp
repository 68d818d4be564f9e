// The open level in the Problems tab: which of its project's it is, its own problems, and how its art is
// shown.
#include "editor/panels/problems_panel.hpp"
#include "editor/state/window_words.hpp"

namespace tilescope {
namespace {

/// Its own name comes first, since a narrow list cuts off the end.
std::string title_of_level(const std::string& name) {
  const std::size_t slash = name.rfind('/');
  return printable(slash == std::string::npos
                       ? name
                       : fmt::format("{}, in {}", name.substr(slash + 1), name.substr(0, slash)));
}

void draw_level_choice(const ProblemsPanel& panel) {
  const Source& source = panel.own.scene().source.value();
  const std::vector<LevelCount>& levels = panel.project.counts().levels;
  if (panel.project.file() != source.file || levels.size() < 2) {
    const std::string name =
        source.choices.level.empty() ? source.file.filename().string() : source.choices.level;
    return one_line(panel.look, printable(name), panel.look.theme->muted);
  }
  NamedValues<std::string> choices;
  for (const LevelCount& level : levels) choices.emplace_back(title_of_level(level.name), level.name);
  if (std::ranges::count(levels, source.choices.level, &LevelCount::name) == 0)
    choices.emplace_back(title_of_level(source.choices.level), source.choices.level);
  if (std::string chosen = source.choices.level; value_field(panel.look, "Level", choices, chosen))
    panel.open.view.clicked_level = chosen;
}

void draw_other_levels(const ProblemsPanel& panel) {
  const Look& look = panel.look;
  const Source& source = panel.own.scene().source.value();
  if (panel.project.file() != source.file) return;
  if (panel.project.is_busy()) muted_text(look, "Checking the other levels...");
  std::set<std::string_view> here;
  for (const ProblemEntry& entry : panel.problems) here.insert(entry.key);
  const auto is_elsewhere = [&](const std::string& key) { return !here.contains(key); };
  for (std::size_t id = 0; const LevelCount& level : panel.project.counts().levels) {
    // One tile is one problem, however many levels have it.
    const auto errors = static_cast<std::size_t>(std::ranges::count_if(level.errors, is_elsewhere));
    if (errors == 0 || level.name == source.choices.level) continue;
    if (id == 0) wrapped("In other levels", 0, look.fonts.bold);
    if (list_row(look, id++, printable(Path(level.name).filename().string()), false, counted(errors, "error"),
                 look.theme->of(Verdict::ejected)))
      panel.open.view.clicked_level = level.name;
    tooltip(printable(level.name));
  }
  const std::vector<std::string>& failures = panel.project.counts().failures;
  if (failures.empty() || !unfolded(counted(failures.size(), "level") + " cannot be read", "unreadable"))
    return;
  for (const std::string& failure : failures) warning_text(look, printable(without_flags(failure)));
}

void draw_lint_summary(const ProblemsPanel& panel, const LevelFindings& found) {
  const Look& look = panel.look;
  if (found.report.checks_run == 0) return warning_text(look, "No check could run.");
  const auto is_of_level = [](const ProblemEntry& entry) { return entry.ref.source == ProblemSource::level; };
  if (!found.problems.empty() && std::ranges::none_of(panel.problems, is_of_level))
    return muted_text(look, "Its problems are among those above.");
  const auto is_replaced = [](const LevelProblem& gone) { return !gone.instead.empty(); };
  if (!found.problems.empty() || std::ranges::any_of(panel.own.checks.mended(), is_replaced))
    return wrapped(open_count_words(panel, ProblemSource::level), 0, look.fonts.bold);
  wrapped(fmt::format("{} No problem in {} of this level{}", icon::check,
                      counted(found.report.checks_run, "check"),
                      found.is_as_in_file ? "" : ", as you have changed it here"),
          look.theme->of(Verdict::ok));
}

void draw_lint_remarks(const ProblemsPanel& panel, const LintReport& report) {
  const Look& look = panel.look;
  for (const std::string& sentence : left_out_sentences(report.left_out)) muted_text(look, sentence);
  for (const std::string& remark : report.subject.remarks)
    wrapped(printable(without_flags(remark)),
            remark.starts_with("Warning") ? look.theme->disagree : look.theme->muted);
  if (!report.subject.body || !report.subject.body->is_known)
    muted_text(look, "Give the box your player's size, in the Boxes tab, and it is checked with that.");
}

void draw_level_view(const ProblemsPanel& panel) {
  if (ArtView art = art_view_of(panel.open.view, panel.settings);
      panel.open.picture().art_area && enum_field(panel.look, "Show", art_view_infos, art)) {
    panel.settings.show_art = art != ArtView::collision;
    panel.open.view.art = panel.own.view.art = panel.settings.show_art ? art : ArtView::both;
  }
  action_button(panel.look, panel.actions, ActionId::choose_solid, "What is solid...");
  beside_if_room(panel.look, "Compare solvers");
  action_button(panel.look, panel.actions, ActionId::compare, "Compare solvers");
}

}  // namespace

void draw_level_section(const ProblemsPanel& panel) {
  const OpenScene& own = panel.own;
  draw_level_choice(panel);
  for (const std::string& warning : own.files.source_warnings)
    warning_text(panel.look, printable(capitalised(without_flags(warning))));
  const LevelFindings* found = own.checks.findings();
  if (found == nullptr) {
    return muted_text(panel.look, own.files.source_scan || own.checks.is_busy() ? "Checking the level..."
                                  : own.files.source_changed
                                      ? "The level's file has changed. Reload it to have it checked."
                                      : "The level's file cannot be read, so it is not checked.");
  }
  draw_lint_summary(panel, *found);
  // Errors elsewhere matter more than notes here.
  const bool has_errors = found->count_errors() > 0;
  if (!has_errors) draw_other_levels(panel);
  draw_cards(panel, ProblemSource::level, 0, &own.checks.baseline());
  if (has_errors) draw_other_levels(panel);
  draw_lint_remarks(panel, found->report);
  draw_level_view(panel);
}

}  // namespace tilescope
