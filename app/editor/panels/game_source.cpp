// The Source panel for a log or an exploration: the lines of the game that a problem is likely at.
#include <utility>

#include "editor/panels/panels.hpp"
#include "editor/state/game_text.hpp"
#include "platform/traits.hpp"

namespace tilescope {
namespace {

bool has_lines(const ListedProblem& listed) {
  return !lines_of(listed.problem()).empty();
}

/// That of the run on show, or null.
const RunFindings* run_on_show(const Following& following) {
  const std::deque<RunFindings>& runs = following.feed.runs();
  const auto found = std::ranges::find(runs, following.shown_reading, &RunFindings::reading);
  return found != runs.end() ? &*found : nullptr;
}

/// That of the frame on show, or else the selected one, or else the worst. It may be null.
const ListedProblem* problem_for_source(const OpenScene& open) {
  const Following& following = *open.following;
  if (open.shows_log() && !open.is_flowing()) {
    if (const ListedProblem* here = following.problem_at(open.frame_number() - 1)) return here;
  }
  if (const ListedProblem* selected = following.selected_problem()) return selected;
  const RunProblems* found = following.problems.of(following.shown_reading);
  return found != nullptr ? found->worst() : nullptr;
}

/// A cause that the user's own script has confirmed names a line of that.
Path file_named(const OpenScene& open, const Path& home, const std::string& name) {
  for (const Lane& lane : open.scene().lanes) {
    if (lane.is<Script>() && open.may_run(lane) && code_file_of(lane).filename().string() == name)
      return code_file_of(lane);
  }
  return game_file_for(home, name);
}

/// Returns the line that is chosen.
const CodeLine& draw_line_choice(Scripts& scripts, const Look& look, Cause cause,
                                 const std::vector<CodeLine>& lines) {
  auto& [chosen_for, chosen] = scripts.line_chosen;
  if (std::exchange(chosen_for, cause) != cause || chosen >= lines.size()) chosen = 0;
  ImGui::AlignTextToFramePadding();
  text(fmt::format("{} is likely at", name_of(cause)));
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const CodeLine& line = lines[index];
    const bool repeats_file = index > 0 && line.file == lines[index - 1].file;
    std::string label = printable(repeats_file ? fmt::format("or {}", line.line)
                                               : fmt::format("{}{}:{}", index > 0 ? "or " : "",
                                                             Path(line.file).filename().string(), line.line));
    // ImGui gives "##" in a label a meaning.
    std::ranges::replace(label, '#', ' ');
    beside_if_room(look, label);
    if (toggle_button(look, fmt::format("{}###line {}", label, index), index == chosen)) {
      chosen = index;
      scripts.followed.second = 0;
    }
    tooltip(printable(place_of(line) + (line.text.empty() ? "" : "\n" + line.text)));
  }
  return lines[chosen];
}

/// Marks the lines that ran in the move on show, and the one that last set the position.
void mark_move(CodeMarks& marks, const OpenScene& open, const std::string& file) {
  const LoggedMove* logged = open.shows_log() && !open.is_flowing()
                                 ? logged_move(*open.selected_box(), open.frame_number() - 1)
                                 : nullptr;
  if (logged == nullptr) return;
  for (const CodeLine& ran : lines_run(*logged)) {
    if (ran.file != file) continue;
    marks.lines[ran.line].runs = 1;
    marks.has_run = true;
  }
  if (const std::optional<CodeLine> source = source_of(*logged); source && source->file == file)
    marks.lines[source->line].values = "move ended here";
}

/// `home` is a file in the game's folder, and `code` the text that its log has, if any.
void draw_lines_of(OpenScene& open, const Look& look, Scripts& scripts, const Problem& problem,
                   const Path& home, const GameCode* code) {
  const std::vector<CodeLine> lines = lines_of(problem);
  if (lines.empty())
    return muted_text(look, fmt::format("The log points to no line for {}.", name_of(problem.cause())));
  const CodeLine& line = draw_line_choice(scripts, look, problem.cause(), lines);
  const Path file = file_named(open, home, line.file);
  const GameText around = text_around(line, file, code, scripts);
  // It has a view of its own, since a script's keeps what was typed.
  scripts.game_file = Path("game") / line.file;
  CodeView& view = scripts.views[scripts.game_file];
  draw_code_buttons(look, view, false);
  if (!is_browser && !file.empty()) {
    ImGui::SameLine();
    draw_own_editor_button(open, file,
                           around.from == GameText::From::file ? view.caret_line() + 1 : line.line);
  }
  if (around.is_file_changed) {
    warning_text(look, "Your file has something else here. This is the code that ran.");
  } else if (around.from == GameText::From::nowhere) {
    muted_text(look,
               printable(fmt::format("The log has no text for that line, and {} is not in the log's folder.",
                                     line.file)));
  }
  CodeMarks marks{.first_line = around.first_line};
  mark_move(marks, open, line.file);
  for (const CodeLine& likely : lines) {
    if (likely.file != line.file) continue;
    marks.lines[likely.line].is_blamed = true;
    marks.lines[likely.line].values = likely == lines.front() ? "likely here" : "or here";
  }
  const std::pair place(scripts.game_file, line.line);
  if (std::exchange(scripts.followed, place) != place) view.wanted_line = line.line;
  const std::string logged =
      around.from == GameText::From::file ? "" : joined({around.lines.begin(), around.lines.end()}, "\n");
  draw_code(
      look, view,
      {around.from == GameText::From::file ? scripts.file(file).text : logged, scripts.game_file, marks});
}

}  // namespace

bool has_game_source(const OpenScene& open) {
  const RunProblems* found =
      open.following ? open.following->problems.of(open.following->shown_reading) : nullptr;
  return found != nullptr && std::ranges::any_of(found->problems, has_lines);
}

bool shows_game_source(const OpenScene& open) {
  return has_game_source(open) && script_lane(open) != open.lane_index();
}

void draw_game_source(OpenScene& open, const Look& look, Scripts& scripts) {
  const Following& following = *open.following;
  const ListedProblem* listed = problem_for_source(open);
  if (listed == nullptr) return muted_text(look, "Click a problem to see the lines that it is likely at.");
  const RunFindings* run = run_on_show(following);
  draw_lines_of(open, look, scripts, listed->problem(), following.feed.setup().home(),
                run != nullptr ? run->code.get() : nullptr);
}

void draw_explored_source(OpenScene& open, const Look& look, Scripts& scripts, const Problem& problem,
                          const GameSpec& game) {
  draw_lines_of(open, look, scripts, problem, game.folder / "game", nullptr);
}

}  // namespace tilescope
