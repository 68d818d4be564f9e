#include "editor/panels/problem_card.hpp"

#include "analysis/explain.hpp"
#include "analysis/problem_output.hpp"
#include "editor/panels/canvas_parts.hpp"
#include "render/world_sketch.hpp"

namespace tilescope {
namespace {

constexpr double thumbnail_width = 84;

bool is_mended(const ProblemCard& shown) {
  return shown.recheck != nullptr && shown.recheck->is_mended();
}

std::string short_count(const ProblemCount& count) {
  if (count.times == 0) return count.drills > 0 ? counted(count.drills, "drill") : "";
  return (count.is_estimate ? "~" : "") + counted(count.times, count.unit);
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

/// `left` is where the words begin, from the card's edge.
void draw_card_words(const Pen& pen, const ProblemCard& shown, double left) {
  const Theme& theme = pen.theme();
  const Problem& problem = shown.problem;
  const auto write = [&](Vec2 offset, std::string_view words, const TextStyle& type, Colour colour) {
    const Vec2 at = pen.area().at + offset * pen.look().scale;
    pen.text(at, words, type, colour, pen.area().end().x - at.x - pen.scaled(4));
  };
  if (shown.pin_index)
    draw_badge(pen, pen.area().at + Vec2{left + 8, 15} * pen.look().scale, *shown.pin_index,
               is_mended(shown));
  write({left + (shown.pin_index ? 21 : 0), 6}, name_of(problem.cause()), bold_type, theme.text);
  write({left, 28}, short_count(problem.count), small_type, theme.muted);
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

}  // namespace

CardInput draw_problem_card(const Look& look, const Box& place, const ProblemCard& shown) {
  const bool has_example = !shown.problem.occurrences.empty();
  CardInput input;
  ImGui::SetNextItemAllowOverlap();
  if (card(look, "problem", place, shown.is_selected) && has_example) input.clicked = 0;
  input.is_hovered = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenOverlappedByItem);
  if (input.is_hovered) tooltip(card_help(shown.problem));
  if (has_example) {
    const Box picture{place.at, {scaled(look, thumbnail_width), place.size.y}};
    draw_card_picture(Pen(look, grown(picture, Vec2{-4, -4} * look.scale)), shown);
  }
  const double left = has_example ? thumbnail_width + 3 : 8;
  draw_card_words(Pen(look, place), shown, left);
  ImGui::SetCursorScreenPos(im(place.at + Vec2{left, 68} * look.scale));
  if (const std::optional<std::size_t> link = draw_case_links(look, shown.problem)) input.clicked = link;
  return input;
}

}  // namespace tilescope
