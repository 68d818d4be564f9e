// The selected lane's decisions in words.
#include "analysis/case_check.hpp"
#include "editor/panels/panels.hpp"
#include "editor/panels/problem_card.hpp"
#include "editor/state/window_words.hpp"
#include "editor/tools/follow.hpp"
#include "lint/stops.hpp"
#include "render/lane_view.hpp"
#include "scene/file/lane_spec.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

void draw_cause(const Look& look, const Diagnosis& diagnosis, bool is_own_code) {
  const Theme& theme = *look.theme;
  const CauseInfo& cause = info_of(diagnosis.cause);
  wrapped(fmt::format("Cause: {}", cause.key), theme.disagree, look.fonts.bold);
  wrapped(cause.shows);
  // A textbook solver's own decisions follow, and say the rest.
  const bool has_more = !cause.mistake.empty() || sentences_of(diagnosis).size() > 1;
  if (!is_own_code && diagnosis.cause != Cause::unknown &&
      (!has_more || !unfolded("Experiments and cure", "cure")))
    return;
  for (const std::string& sentence : {diagnosis.because, diagnosis.in_code, cures_sentence(diagnosis)}) {
    if (!sentence.empty()) muted_text(look, printable(sentence));
  }
  if (cause.mistake.empty()) return;
  wrapped("The usual mistake", 0, look.fonts.bold);
  wrapped(cause.mistake);
  wrapped("The usual cure", 0, look.fonts.bold);
  wrapped(cause.cure);
}

/// For a fault of a followed game, whose cause comes from its whole log.
void draw_logged_cause(const Look& look, const ListedProblem& listed) {
  const Problem& problem = listed.problem();
  wrapped(fmt::format("Cause: {}{}", cause_words(problem), listed.is_ignored() ? ", ignored" : ""),
          look.theme->disagree, look.fonts.bold);
  if (!problem.diagnosis.because.empty()) muted_text(look, printable(problem.diagnosis.because));
  wrapped(problem.cause() == Cause::unknown ? "What to try" : "The fix", 0, look.fonts.bold);
  draw_fix(look, problem);
}

/// What there is to say before a fault's cause is known, or when there is no fault.
std::string plain_meaning(const Frame& frame) {
  if (frame.judgement.doubt != Doubt::none)
    return fmt::format("The judge says nothing, since {}.", doubt_words(frame.judgement.doubt));
  if (frame.judgement.verdict == Verdict::ok && frame.last().result.crushed)
    return "A moving solid has crushed the box, which ends its run and is no fault.";
  if (frame.judgement.verdict == Verdict::ok && frame.first().judgement.started_in_wall)
    return "The box starts inside a wall. Any way out that is not much longer than the shortest is no fault.";
  return std::string(info_of(frame.judgement.verdict).meaning);
}

/// A line for each step, if the frame has several.
void draw_steps(const Look& look, const Frame& frame) {
  if (!frame.steps) return;
  for (const Frame& step : frame.all()) {
    const Verdict verdict = step.judgement.verdict;
    if (is_idle_ride(step) && step.start() == step.end() && !is_fault(verdict)) continue;
    const Vec2 gone = step.end().at - step.start().at;
    const std::string change = step.start() == step.end()        ? "no change"
                               : step.kind() == StepKind::resize ? "to " + brief_size(step.end().size)
                                                                 : push_words(gone);
    wrapped(fmt::format("{} {}: {} ({})", icon::of(verdict), name_of(step.kind()), name_of(verdict), change),
            look.theme->of(verdict));
  }
}

void draw_stop(const OpenScene& open, const Look& look, const Frame& frame) {
  const LiveLane& live = open.selected_live();
  if (!open.is_current(*live.run)) return;
  const Map& map = *open.scene().map;
  const std::optional<Stoppage> stop = stop_of(map, frame, live.run->settings, open.origins());
  if (stop) wrapped(printable(stop_sentence(*stop)), look.theme->note);
}

void draw_outcome(const OpenScene& open, const Look& look, const Frame& frame) {
  const Theme& theme = *look.theme;
  const Diagnosis* diagnosis = open.selected_diagnosis();
  const bool shows_flaw = open.flaw_mark && frame.judgement.verdict == Verdict::ok;
  const Headline headline =
      shows_flaw ? headline_of(theme, *open.flaw_mark) : headline_of(theme, frame, diagnosis);
  wrapped(headline.words, headline.colour, look.fonts.bold);
  tooltip(info_of(frame.judgement.verdict).meaning);
  const std::string facts = shows_flaw             ? open.scene().note
                            : diagnosis != nullptr ? diagnosis->evidence.sentence
                                                   : plain_meaning(frame);
  wrapped(printable(frame.failure().empty() ? facts : solver_words(frame.failure())));
  draw_stop(open, look, frame);
  if (diagnosis != nullptr && diagnosis->cause != Cause::error) {
    ImGui::Spacing();
    const ListedProblem* listed = open.problem_in(open.selected_live());
    listed != nullptr ? draw_logged_cause(look, *listed)
                      : draw_cause(look, *diagnosis, !open.selected_lane()->is<Builtin>());
    ImGui::Spacing();
  }
  draw_steps(look, frame);
  const Frame& step = step_drawn(frame);
  const double by = frame.judgement.by;
  std::string numbers = fmt::format("start  {}\ntarget {}\nresult {}", brief(step.start().at, by),
                                    brief(step.target().at, by), brief(step.result.at, by));
  if (is_slope(step.result.normal)) numbers += "\nnormal " + brief(step.result.normal);
  if (step.report.grounded) numbers += *step.report.grounded ? "\ngrounded" : "\nnot grounded";
  if (step.result.blocked != 0)
    numbers += "\nblocked " + joined(names_in(step.result.blocked, side_names), ", ");
  if (const auto state = state_json(frame.query)) numbers += "\nstate  " + state->substr(0, 200);
  const LoggedMove* logged = logged_move(*open.selected_box(), open.frame_number() - 1);
  if (logged != nullptr && logged->game_frame && !open.following)
    numbers += fmt::format("\ngame's frame {}", *logged->game_frame);
  wrapped(numbers, theme.muted, look.fonts.mono);
}

/// What the case expects here, so that a failing check can be looked at.
void draw_expectations(const OpenScene& open, const Look& look, const Frame& frame) {
  // An example's note asks for changes, and its expectations are only about it as it came.
  if (open.is_unsaved_example() && open.document.is_edited()) return;
  const LiveLane& live = open.selected_live();
  for (const Expectation& expected : *open.scene().expect) {
    if (expected.frame != open.frame_number() || expected.box != open.selected_box()->name) continue;
    if (expected.lane && !refers_to(open.scene(), *expected.lane, live.lane)) continue;
    const bool met = is_met(expected, frame, live.tolerance);
    wrapped(fmt::format("The case expects {}: {}.", wanted_words(expected), met ? "met" : "not met"),
            look.theme->of(met ? Verdict::ok : Verdict::ejected));
  }
}

void draw_decision(OpenScene& open, const Look& look, std::size_t index, std::size_t number) {
  const Theme& theme = *look.theme;
  const Decision& decision = open.decisions()[index];
  View& view = open.view;
  const std::optional<std::size_t> shown = open.decisions_shown();
  const bool is_last_shown = shown == index + 1;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImDrawListSplitter layers;
  layers.Split(&list, 2);
  layers.SetCurrentChannel(&list, 1);
  const Vec2 corner = vec(ImGui::GetCursorScreenPos());
  const double width = ImGui::GetContentRegionAvail().x;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, shown && index >= *shown ? 0.4F : 1.0F);
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, scaled(look, 2));
  ImGui::Indent(scaled(look, 7));
  wrapped(fmt::format("{}. {}", number, decision.subject), 0, look.fonts.bold);
  const std::string& numbers = decision.plain_numbers.empty() ? decision.numbers : decision.plain_numbers;
  if (!numbers.empty()) wrapped(numbers, theme.muted, look.fonts.mono);
  if (!decision.sentence.empty()) wrapped(printable(decision.sentence));
  ImGui::Unindent(scaled(look, 7));
  ImGui::PopStyleVar(2);

  const Box row = grown(Box{corner, {width, ImGui::GetCursorScreenPos().y - corner.y}}, {0, scaled(look, 2)});
  const bool pointed_at = ImGui::IsWindowHovered() && holds(row, vec(ImGui::GetMousePos()));
  const bool tile_pointed_at = view.pointer && decision.cell == open.scene().map->cell_at(*view.pointer);
  if (pointed_at) view.lit_cell = decision.cell;
  if (pointed_at && ImGui::IsMouseClicked(ImGuiMouseButton_Left))
    open.show_decisions(is_last_shown ? std::nullopt : std::optional(index + 1));
  layers.SetCurrentChannel(&list, 0);
  if (pointed_at || tile_pointed_at)
    list.AddRectFilled(im(row.at), im(row.end()), faded(theme.accent, 0.22F), scaled(look, 4));
  if (is_last_shown)
    list.AddRectFilled(im(row.at), im({row.at.x + scaled(look, 3), row.end().y}), theme.accent);
  layers.Merge(&list);
  ImGui::Spacing();
}

std::string why_no_frame(const OpenScene& open, const LiveLane& live) {
  if (open.selected_box() == nullptr && open.following) return "Each of the game's moves is explained here.";
  if (open.selected_box() == nullptr) return "Add a box, and each push on it is explained here.";
  const std::string why = open.why_not_run(live);
  return why.empty() ? lane_status(open, live) : why;
}

}  // namespace

void draw_why_panel(OpenScene& open, const Look& look, Actions& actions) {
  if (open.runs().lanes().empty()) return muted_text(look, "Add a solver in the Lanes tab.");
  const LiveLane& live = open.selected_live();
  wrapped(title_of(live.lane), look.theme->of_lane(open.lane_index()), look.fonts.bold);
  const Frame* frame = open.selected_frame();
  if (frame == nullptr) return muted_text(look, why_no_frame(open, live));
  draw_outcome(open, look, *frame);
  draw_expectations(open, look, *frame);
  draw_game_values(open, look);
  ImGui::Separator();
  if (open.following && live.lane.is<Recording>() && causes_with_model(*open.following) != nullptr) {
    muted_text(look, "A log has no steps, but the model of your code does.");
    return action_button(look, actions, ActionId::show_model, "Show the model");
  }
  if (open.decisions().empty()) {
    const bool can_note = runs_code(live.lane) && frame->failure().empty();
    return muted_text(look, can_note ? "Your solver can return reads and notes, and they show here."
                                     : "There is no trace for this frame.");
  }
  action_button(look, actions, ActionId::previous_decision, icon::left, 3);
  action_button(look, actions, ActionId::next_decision, icon::right, 6);
  const std::size_t count = open.decisions().size();
  const bool has_lines = open.decisions().front().is_line;
  text(
      open.decisions_shown()
          ? fmt::format("{} {} of {}", has_lines ? "Step" : "Decision", *open.decisions_shown(), count)
          : (open.has_more_decisions() ? "The first " : "") + counted(count, has_lines ? "step" : "decision"),
      look.theme->muted);
  const auto is_line = [](const Decision& decision) { return decision.is_line; };
  if (std::ranges::all_of(open.decisions(), is_line))
    return muted_text(
        look,
        "The script asked the map nothing in this step. If it keeps a copy of the tiles, its reads of that "
        "do not show.");
  // With little room left, the whole panel scrolls instead.
  const bool cramped = ImGui::GetWindowHeight() - ImGui::GetCursorPosY() < scaled(look, 100);
  if (ImGui::BeginChild("decisions", {0, 0}, cramped ? ImGuiChildFlags_AutoResizeY : 0)) {
    ImGui::Spacing();
    for (std::size_t index = 0, number = 0; index < count; ++index) {
      if (!open.decisions()[index].is_line) draw_decision(open, look, index, ++number);
    }
  }
  ImGui::EndChild();
}

}  // namespace tilescope
