#include "editor/shell/problems.hpp"

#include "analysis/problem_case.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"
#include "editor/shell/games.hpp"
#include "editor/tools/tools.hpp"
#include "log/flaw_case.hpp"

namespace tilescope {
namespace {

const ListedProblem* selected_in_log(const Editor& editor) {
  const Following* following = editor.own().following.get();
  return following != nullptr && !editor.chosen ? following->selected_problem() : nullptr;
}

void open_flaw(Editor& editor, std::size_t index, std::size_t occurrence) {
  const LintReport& report = editor.own().checks.findings()->report;
  const Flaw& flaw = report.flaws[index];
  const FlawPlace& place = place_of_occurrence(flaw, occurrence);
  Scene scene = scene_showing(flaw, place, report.subject);
  scene.map = editor.own().scene().map;
  open_finding(editor, std::move(scene), mark_of(flaw, place, report.subject));
}

void show_mended_place(Editor& editor, Vec2 spot) {
  after_leaving_finding(editor, [spot](Editor& on) {
    frame_area(on.open(), grown(Box{spot, {}}, on.open().scene().map->layout().tile * 4));
  });
}

/// The flaw on show is of the level as it was.
void show_flaw_again(Editor& editor) {
  const OpenScene& open = editor.open();
  const std::optional<ProblemEntry> entry = chosen_entry(editor);
  if (!entry || entry->ref.source != ProblemSource::level || !open.flaw_mark || open.document.is_edited() ||
      open.scene().map == editor.own().scene().map || !editor.dialogs.empty())
    return;
  open_place(editor, {entry->ref, editor.chosen.value().occurrence});
}

void say_ignored(Editor& editor, Cause cause, bool is_ignored, const BaselineFile& baseline) {
  const std::string_view name = name_of(cause);
  const std::string file = baseline.path().string();
  if (!is_ignored)
    return editor.open().say(fmt::format("{} counts again. It was taken out of {}", name, file));
  editor.open().say(is_browser
                        ? fmt::format("{} is ignored in this page. Download the baseline to keep that.", name)
                        : fmt::format("{} is ignored. It was written to {}", name, file));
}

void toggle_ignoring_in_log(Editor& editor) {
  Following& following = *editor.own().following;
  const ListedProblem& listed = *following.selected_problem();
  const bool ignores = !listed.is_ignored();
  const Cause cause = listed.problem().cause();
  following.problems.set_ignored(following.feed, *following.run_of(following.selected.value()), listed,
                                 ignores);
  say_ignored(editor, cause, ignores, following.problems.baseline());
}

}  // namespace

ProblemList list_problems(const Editor& editor) {
  return list_problems(editor.own(), editor.hunt ? &*editor.hunt : nullptr, editor.game.get());
}

std::optional<ProblemEntry> chosen_entry(const Editor& editor) {
  if (!editor.chosen) return std::nullopt;
  for (const ProblemEntry& entry : list_problems(editor)) {
    if (entry.is(editor.chosen)) return entry;
  }
  return std::nullopt;
}

void open_place(Editor& editor, const PlaceRef& wanted) {
  const ProblemList list = list_problems(editor);
  const auto entry = std::ranges::find(list, wanted.problem, &ProblemEntry::ref);
  if (entry == list.end() || entry->problem->occurrences.empty()) return;
  const Problem& problem = *entry->problem;
  const std::size_t place = wanted.occurrence < problem.occurrences.size() ? wanted.occurrence : 0;
  const Occurrence& occurrence = problem.occurrences[place];
  editor.chosen = {entry->ref.source, entry->ref.report, std::string(entry->key), place};
  show_tab(editor, LeftTab::problems);
  switch (entry->ref.source) {
    case ProblemSource::hunt:
      editor.scripts.followed.second = 0;
      if (occurrence.scene.lanes.front().is<Script>() && !is_narrow(editor.look)) {
        editor.settings.show_source = true;
        editor.right_tab_wanted = RightTab::source;
      }
      return open_finding(editor, case_of(problem, occurrence));
    case ProblemSource::game:
      return open_explored(editor, problem, occurrence);
    case ProblemSource::level:
      return entry->is_gone_flaw() ? show_mended_place(editor, occurrence.spot)
                                   : open_flaw(editor, entry->ref.index, place);
  }
}

void update_level_checks(Editor& editor) {
  OpenScene& own = editor.own();
  editor.project.poll();
  // Not during a stroke, so that painting costs what it does in any other scene.
  if (!own.is_linted() || own.tools.drag || own.files.source_scan) return;
  const bool is_first = own.checks.findings() == nullptr;
  if (!own.checks.update(own.scene(), own.document.maps().version(), *editor.scheduler)) return;
  const LevelFindings& found = *own.checks.findings();
  if (is_first && found.count_errors() > 0) show_tab(editor, LeftTab::problems);
  const Path& file = own.scene().source.value().file;
  const OriginsRef& origins = found.report.subject.origins;
  const bool is_due = editor.project.file() != file || std::exchange(own.files.is_reloaded, false);
  if (is_due && origins && origins->level().levels.size() > 1)
    editor.project.start(file, own.checks.baseline().baseline(), *editor.scheduler);
  show_flaw_again(editor);
}

bool can_ignore(const Editor& editor) {
  const std::optional<ProblemEntry> entry = chosen_entry(editor);
  return entry ? !entry->is_gone() : selected_in_log(editor) != nullptr;
}

void toggle_ignoring(Editor& editor) {
  const std::optional<ProblemEntry> entry = chosen_entry(editor);
  if (!entry) return toggle_ignoring_in_log(editor);
  const bool ignores = entry->standing != Standing::ignored;
  const Cause cause = entry->problem->cause();
  switch (entry->ref.source) {
    case ProblemSource::hunt: {
      HuntSession& hunt = editor.hunt.value();
      const std::pair ignored(hunt.reports()[entry->ref.report].lane.id, cause);
      if (hunt.ignored.erase(ignored) == 0) hunt.ignored.insert(ignored);
      return editor.open().say(fmt::format(
          "{} {}.", name_of(cause), ignores ? "is ignored in the hunts of this scene" : "counts again"));
    }
    case ProblemSource::game:
      editor.game->set_ignored(entry->ref.index, ignores);
      return say_ignored(editor, cause, ignores, editor.game->baseline());
    case ProblemSource::level:
      editor.own().checks.set_ignored(entry->ref.index, ignores);
      if (editor.project.file() == editor.own().scene().source.value().file)
        editor.project.start(Path(editor.project.file()), editor.own().checks.baseline().baseline(),
                             *editor.scheduler);
      return say_ignored(editor, cause, ignores, editor.own().checks.baseline());
  }
}

bool can_save_test(const Editor& editor) {
  if (has_moment_to_replay(editor)) return true;
  const std::optional<ProblemEntry> entry = chosen_entry(editor);
  if (!entry) {
    // The moves at a flaw of the level are right, so a case of them would pass.
    const ListedProblem* listed = selected_in_log(editor);
    return listed != nullptr && !is_about_level(listed->problem().advice);
  }
  if (entry->ref.source != ProblemSource::level) return entry->ref.source == ProblemSource::hunt;
  return !entry->is_gone_flaw() && editor.own().checks.findings()->is_as_in_file;
}

void save_test(Editor& editor) {
  if (has_moment_to_replay(editor)) return save_selected_replay(editor);
  const std::optional<ProblemEntry> entry = chosen_entry(editor);
  if (!entry) return save_incident(editor);
  const Problem& problem = *entry->problem;
  if (entry->ref.source == ProblemSource::hunt)
    return save_case(editor,
                     case_of(problem, problem.occurrences.at(std::min(editor.chosen.value().occurrence,
                                                                      problem.occurrences.size() - 1))));
  const LintReport& report = editor.own().checks.findings()->report;
  save_case(editor,
            case_of_flaw(report.flaws[entry->ref.index], report, editor.own().scene().source.value()));
}

const BaselineFile& baseline_of(const Editor& editor) {
  const OpenScene& own = editor.own();
  return own.following ? own.following->problems.baseline() : own.checks.baseline();
}

}  // namespace tilescope
