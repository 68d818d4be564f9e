// The Source panel for a log: the lines of the game that a problem is likely at.
#include <utility>

#include "editor/panels/code_listing.hpp"
#include "editor/panels/panels.hpp"
#include "editor/state/game_text.hpp"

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
Path file_named(const OpenScene& open, const std::string& name) {
  for (const Lane& lane : open.scene().lanes) {
    if (lane.is<Script>() && open.may_run(lane) && code_file_of(lane).filename().string() == name)
      return code_file_of(lane);
  }
  return game_file_for(open.following->feed.setup().home(), name);
}

/// Returns the line that is chosen.
const CodeLine& draw_line_choice(Following& following, const Look& look, Cause cause,
                                 const std::vector<CodeLine>& lines) {
  auto& [chosen_for, chosen] = following.line_chosen;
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
    ImGui::SameLine();
    if (toggle_button(look, fmt::format("{}###line {}", label, index), index == chosen)) {
      chosen = index;
      following.line_followed = {};
    }
    tooltip(printable(place_of(line) + (line.text.empty() ? "" : "\n" + line.text)));
  }
  return lines[chosen];
}

/// Marks the lines that ran in the move on show, and the one that last set the position.
void mark_move(CodeListing& listing, const OpenScene& open, const std::string& file) {
  const LoggedMove* logged = open.shows_log() && !open.is_flowing()
                                 ? logged_move(*open.selected_box(), open.frame_number() - 1)
                                 : nullptr;
  if (logged == nullptr) return;
  for (const CodeLine& ran : lines_run(*logged)) {
    if (ran.file != file) continue;
    listing.states[ran.line].runs = 1;
    listing.has_run = true;
  }
  if (const std::optional<CodeLine> source = source_of(*logged); source && source->file == file)
    listing.states[source->line].note = "this move ended here";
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
  Following& following = *open.following;
  scripts.shown = {};
  const ListedProblem* listed = problem_for_source(open);
  if (listed == nullptr) return muted_text(look, "Click a problem to see the lines that it is likely at.");
  const Cause cause = listed->problem().cause();
  const std::vector<CodeLine> lines = lines_of(listed->problem());
  if (lines.empty())
    return muted_text(look, fmt::format("The log points to no line for {}.", name_of(cause)));

  const CodeLine& line = draw_line_choice(following, look, cause, lines);
  const RunFindings* run = run_on_show(following);
  const GameText around =
      text_around(line, file_named(open, line.file), run != nullptr ? run->code.get() : nullptr, scripts);
  if (around.is_file_changed) {
    one_line(look, "Your file has something else here. This is the code that ran.", look.theme->disagree);
  } else if (around.from == GameText::From::nowhere) {
    muted_text(look,
               printable(fmt::format("The log has no text for that line, and {} is not in the log's folder.",
                                     line.file)));
  }
  CodeListing listing{.lines = around.lines, .first_line = around.first_line};
  mark_move(listing, open, line.file);
  for (const CodeLine& likely : lines) {
    if (likely.file != line.file) continue;
    listing.fault_lines.push_back(likely.line);
    listing.states[likely.line].note = likely == lines.front() ? "likely here" : "or here";
  }
  // A listing can scroll only once ImGui knows how long it is, which takes a frame.
  const bool is_new = following.line_followed != line;
  const bool was_new = std::exchange(following.is_line_new, is_new);
  following.line_followed = line;
  ImGui::PushFont(look.fonts.mono, code_size);
  draw_listing(look, listing, is_new || was_new ? line.line : 0);
  ImGui::PopFont();
}

}  // namespace tilescope
