// The Problems tab. It has a section for each thing that finds problems, and they all use one card.
#pragma once

#include "editor/panels/panels.hpp"
#include "editor/panels/problem_card.hpp"
#include "editor/state/project_checks.hpp"

namespace tilescope {

struct ProblemsPanel {
  OpenScene& own;
  OpenScene& open;  ///< The scene on show, which may be one of the problems.
  const Look& look;
  Actions& actions;
  const ProblemList& problems;
  const std::optional<ChosenProblem>& chosen;
  HuntSession* hunt = nullptr;  ///< Null if there is none.
  GameSession* game = nullptr;  ///< Likewise.
  const ProjectChecks& project;
  Settings& settings;
};

void draw_problems_panel(const ProblemsPanel& panel);
/// The cards of one section, with those that are ignored folded away. `baseline` holds those, and may be
/// null.
void draw_cards(const ProblemsPanel& panel, ProblemSource source, std::size_t report,
                const BaselineFile* baseline);
/// "2 errors and 1 note", of those that are neither ignored nor mended.
std::string open_count_words(const ProblemsPanel& panel, ProblemSource source);
/// Under the cards that are ignored.
void draw_baseline_note(const ProblemsPanel& panel, const BaselineFile& baseline);

void draw_hunt_section(const ProblemsPanel& panel);
void draw_game_section(const ProblemsPanel& panel);
void draw_log_section(const ProblemsPanel& panel);
/// The cards of one run of the log.
void draw_log_cards(const ProblemsPanel& panel, const RunFindings& run);
void draw_level_section(const ProblemsPanel& panel);

}  // namespace tilescope
