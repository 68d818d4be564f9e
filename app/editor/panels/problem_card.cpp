#include "editor/panels/problem_card.hpp"

#include "analysis/explain.hpp"
#include "analysis/problem_output.hpp"
#include "editor/panels/canvas_parts.hpp"
#include "render/world_sketch.hpp"

namespace tilescope {
namespace {

constexpr double thumbnail_width = 84;
constexpr double summary_top = 47;
constexpr double card_margin = 8;

bool is_setup(const Problem& problem) {
  return problem.advice.kind == ProblemKind::setup;
}

/// A picture of a log that does not describe the game would only mislead.
bool has_picture(const Problem& problem) {
  return !problem.occurrences.empty() && !is_setup(problem);
}

/// Where the words begin, from the card's edge.
double left_of_words(const Problem& problem) {
  return has_picture(problem) ? thumbnail_width + 3 : card_margin + (is_setup(problem) ? 4 : 0);
}

double summary_width(const Look& look, const Problem& problem, double card_width) {
  return std::max(card_width - scaled(look, left_of_words(problem) + card_margin / 2), 40.0);
}

bool is_mended(const ProblemCard& shown) {
  return shown.recheck != nullptr && shown.recheck->is_mended();
}

std::string short_count(const Problem& problem) {
  const ProblemCount& count = problem.count;
  if (!count.preposition.empty()) return count_words(problem);
  if (count.times == 0) return count.drills > 0 ? counted(count.drills, "drill") : "";
  return (count.is_estimate ? "~" : "") + counted(count.times, count.unit) +
         (count.places > 0 ? " at " + counted(count.places, "place") : "");
}

/// "player at (120, 36), level cave". It is empty for a shrunk case, which is nowhere in the user's level.
std::string whereabouts(const Problem& problem) {
  if (problem.occurrences.empty()) return "";
  const Occurrence& example = problem.occurrences.front();
  if (example.role != Occurrence::Role::in_place) return "";
  std::string place = "at " + brief(example.spot, 1);
  const LogSpan* log = problem.log();
  if (log == nullptr) return place;
  return printable(
      fmt::format("{} {}{}", log->box, place, log->level.empty() ? "" : ", level " + log->level));
}

void draw_card_picture(const Pen& pen, const ProblemCard& shown) {
  const Problem& problem = shown.problem;
  const Occurrence& example = problem.occurrences.front();
  const Map& map = *example.scene.map;
  if (!example.frame) return draw_thumbnail(pen, map, example.spot);
  if (is_mended(shown) && shown.recheck->example)
    return draw_thumbnail(pen, map, *shown.recheck->example, nullptr);
  const bool has_other_cells = example.log && example.log->is_cropped;
  draw_thumbnail(pen, map, *example.frame, has_other_cells ? nullptr : &problem.diagnosis.evidence);
}

void draw_card_words(const Pen& pen, const ProblemCard& shown) {
  const Theme& theme = pen.theme();
  const Problem& problem = shown.problem;
  const double left = left_of_words(problem);
  const auto write = [&](Vec2 offset, std::string_view words, const TextStyle& type, Colour colour) {
    const Vec2 at = pen.area().at + offset * pen.look().scale;
    pen.text(at, words, type, colour, pen.area().end().x - at.x - pen.scaled(4));
  };
  if (shown.pin_index)
    draw_badge(pen, pen.area().at + Vec2{left + 8, 15} * pen.look().scale, *shown.pin_index,
               is_mended(shown));
  const std::string title = shown.has_summary ? cause_words(problem) : std::string(name_of(problem.cause()));
  if (is_setup(problem)) {
    write({left, 6}, fmt::format("{} Setup: {}", icon::warning, title), bold_type, theme.disagree);
  } else {
    write({left + (shown.pin_index ? 21 : 0), 6}, title, bold_type, theme.text);
  }
  write({left, 28}, short_count(problem), small_type, theme.muted);
  if (shown.has_summary) {
    return pen.wrapped_text(pen.area().at + Vec2{left, summary_top} * pen.look().scale,
                            printable(summary_of(problem)), small_type, theme.text,
                            summary_width(pen.look(), problem, pen.area().size.x));
  }
  if (shown.recheck != nullptr) {
    write({left, 47}, standing_words(*shown.recheck), small_type,
          shown.recheck->passes() ? theme.of(Verdict::ok) : theme.disagree);
  } else if (const Frame* frame = problem.frame()) {
    write({left, 47}, verdict_label(frame->judgement), small_type, theme.of(frame->judgement.verdict));
  }
  write({left, 67}, whereabouts(problem), small_type, theme.muted);
}

/// Links to a shrunk problem's other cases. Returns the one that was clicked, if any.
std::optional<std::size_t> draw_case_links(const Look& look, const Problem& problem) {
  std::optional<std::size_t> clicked;
  ImGui::PushFont(nullptr, small_type.size);
  for (std::size_t index = 1; index < problem.occurrences.size(); ++index) {
    const Occurrence& occurrence = problem.occurrences[index];
    if (occurrence.role == Occurrence::Role::in_place) break;
    const bool is_worst = occurrence.role == Occurrence::Role::worst;
    if (ImGui::TextLink(is_worst ? "Worst" : "Lead-up")) clicked = index;
    tooltip(is_worst
                ? fmt::format("The largest such fault: {} px.", brief(occurrence.fault().by))
                : fmt::format("The {} that lead to one.", counted(last_frame_of(occurrence.scene), "frame")));
    ImGui::SameLine(0, scaled(look, 10));
  }
  ImGui::PopFont();
  return clicked;
}

std::string card_help(const Problem& problem) {
  std::vector<std::string> lines{std::string(info_of(problem.cause()).shows),
                                 printable(problem.diagnosis.evidence.sentence), whereabouts(problem)};
  if (problem.count.total() > 0) lines.push_back(fmt::format("In {}.", count_words(problem)));
  if (!problem.occurrences.empty()) lines.emplace_back("Click to see it.");
  std::erase(lines, "");
  return joined(lines, "\n");
}

double height_with_summary(const Look& look, const Problem& problem, double width) {
  const double words = Pen(look, {}).wrapped_height(printable(summary_of(problem)), small_type,
                                                    summary_width(look, problem, width));
  return std::max(words + scaled(look, summary_top + card_margin), least_problem_card.y * look.scale);
}

}  // namespace

std::string cause_words(const Problem& problem) {
  return fmt::format("{}{}", name_of(problem.cause()), qualifier_of(problem));
}

void draw_fix(const Look& look, const Problem& problem) {
  // The sentence for a terminal names a flag.
  const bool has_cure = !problem.advice.fix.empty() || problem.advice.engine != Engine::own_code ||
                        !info_of(problem.cause()).cure.empty();
  wrapped(has_cure ? printable(fix_of(problem))
                   : "Play on, so that the log says more. Or add your collision code in the Lanes tab, so "
                     "that it can be asked.");
  const std::vector<CodeLine> lines = lines_of(problem);
  if (lines.empty()) return;
  wrapped(printable("Likely at " + place_words(lines.front().file, lines.front().line)),
          look.theme->disagree);
  if (!lines.front().text.empty())
    wrapped(printable(lines.front().text.substr(0, 200)), look.theme->note, look.fonts.mono);
}

CardInput draw_problem_card(const Look& look, const Box& place, const ProblemCard& shown) {
  const bool has_example = !shown.problem.occurrences.empty();
  CardInput input;
  ImGui::SetNextItemAllowOverlap();
  if (card(look, "problem", place, shown.is_selected) && has_example) input.clicked = 0;
  input.is_hovered = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenOverlappedByItem);
  if (input.is_hovered) tooltip(card_help(shown.problem));
  if (is_setup(shown.problem)) {
    const Pen pen(look, place);
    pen.fill(grown(place, Vec2{-2, -2} * look.scale), look.theme->canvas, 4);
    pen.fill(place, faded(look.theme->disagree, 0.12F), 6);
    pen.fill({place.at, {pen.scaled(4), place.size.y}}, look.theme->disagree, 2);
  }
  if (has_picture(shown.problem)) {
    const Box picture{place.at, Vec2{thumbnail_width, least_problem_card.y} * look.scale};
    draw_card_picture(Pen(look, grown(picture, Vec2{-4, -4} * look.scale)), shown);
  }
  draw_card_words(Pen(look, place), shown);
  const double left = left_of_words(shown.problem);
  ImGui::SetCursorScreenPos(im(place.at + Vec2{left, 68} * look.scale));
  if (const std::optional<std::size_t> link = draw_case_links(look, shown.problem)) input.clicked = link;
  return input;
}

CardInput draw_listed_card(const Look& look, const ProblemCard& shown) {
  const double width = std::max(free_area().size.x, 1.0);
  const Box place{free_area().at, {width, height_with_summary(look, shown.problem, width)}};
  const CardInput input = is_visible(place) ? draw_problem_card(look, place, shown) : CardInput();
  ImGui::SetCursorScreenPos(im(place.at));
  ImGui::Dummy(im(place.size));
  return input;
}

std::optional<std::size_t> draw_place_buttons(const Look& look, std::size_t place, std::size_t count,
                                              std::string_view whose) {
  std::optional<std::size_t> wanted;
  if (button(fmt::format("{}###earlier", icon::left), "The previous place", count > 1))
    wanted = (place + count - 1) % count;
  ImGui::SameLine(0, scaled(look, 3));
  if (button(fmt::format("{}###later", icon::right), "The next place", count > 1))
    wanted = place + 1 < count ? place + 1 : 0;
  ImGui::SameLine();
  one_line(look,
           fmt::format("Place {} of {}{}{}", with_commas(place + 1), with_commas(std::max(count, place + 1)),
                       whose.empty() ? "" : ", ", whose),
           look.theme->muted);
  return wanted;
}

}  // namespace tilescope
