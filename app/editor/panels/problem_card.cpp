#include "editor/panels/problem_card.hpp"

#include "analysis/explain.hpp"
#include "analysis/problem_output.hpp"
#include "editor/panels/canvas_parts.hpp"
#include "render/world_sketch.hpp"

namespace tilescope {
namespace {

// These are before scaling.
constexpr Vec2 picture_size{72, 72};
constexpr double card_margin = 7;
constexpr double title_height = 22;

bool is_setup(const Problem& problem) {
  return problem.advice.kind == ProblemKind::setup;
}

/// A picture of a log that does not describe the game would only mislead.
bool has_picture(const Problem& problem) {
  return !problem.occurrences.empty() && !is_setup(problem);
}

std::string short_count(const Problem& problem) {
  const ProblemCount& count = problem.count;
  if (!count.preposition.empty()) return count_words(problem);
  if (count.times == 0) return count.drills > 0 ? counted(count.drills, "drill") : "";
  return (count.is_estimate ? "~" : "") + counted(count.times, count.unit) +
         (count.places > 0 ? " at " + counted(count.places, "place") : "");
}

/// The line or the tile to change, or else where it showed. It is empty for a case that is in no level.
std::string whereabouts(const Problem& problem) {
  if (const std::vector<CodeLine> lines = lines_of(problem); !lines.empty())
    return place_words(lines.front().file, lines.front().line);
  if (std::string owner = owner_words(problem.advice.culprit); !owner.empty()) return owner;
  if (problem.occurrences.empty() || problem.occurrences.front().role != Occurrence::Role::in_place)
    return "";
  std::string place = "at " + brief(problem.occurrences.front().spot, 1);
  const LogSpan* log = problem.log();
  if (log == nullptr) return place;
  return fmt::format("{} {}{}", log->box, place, log->level.empty() ? "" : ", level " + log->level);
}

void draw_card_picture(const Pen& pen, const ProblemCard& shown) {
  const Problem& problem = shown.problem;
  const Occurrence& example = problem.occurrences.front();
  const Map& map = *example.scene.map;
  if (!example.frame) return draw_thumbnail(pen, map, example.spot);
  if (shown.standing == Standing::mended && shown.recheck != nullptr && shown.recheck->example)
    return draw_thumbnail(pen, map, *shown.recheck->example, nullptr);
  const bool has_other_cells = example.log && example.log->is_cropped;
  draw_thumbnail(pen, map, *example.frame, has_other_cells ? nullptr : &problem.diagnosis.evidence);
}

struct CardLine {
  std::string words;
  Colour colour = 0;
};

/// Those beside the picture, under the title.
std::vector<CardLine> lines_beside(const Theme& theme, const ProblemCard& shown) {
  const Colour green = theme.of(Verdict::ok);
  CardLine standing{short_count(shown.problem), theme.muted};
  if (shown.standing == Standing::mended) standing = {"Mended", green};
  if (!shown.instead.empty()) standing = {fmt::format("Gone, but {}", shown.instead), theme.disagree};
  if (shown.recheck != nullptr)
    standing = {standing_words(*shown.recheck), shown.recheck->passes() ? green : theme.disagree};
  std::vector<CardLine> lines{{printable(whereabouts(shown.problem)), theme.accent}, standing};
  std::erase_if(lines, [](const CardLine& line) { return line.words.empty(); });
  return lines;
}

/// Returns how high it is. With no height in `place` it only measures, since the card goes under its words.
double draw_card_face(const Look& look, const Box& place, const ProblemCard& shown) {
  const Theme& theme = *look.theme;
  const Problem& problem = shown.problem;
  const Pen pen(look, place);
  const bool draws = place.size.y > 0;
  const Box inside = grown(place, Vec2{-card_margin, -card_margin} * look.scale);
  const Box picture{inside.at, has_picture(problem) ? picture_size * look.scale : Vec2()};
  Vec2 at{picture.end().x + (has_picture(problem) ? pen.scaled(card_margin) : 0), inside.at.y};
  const auto write = [&](const CardLine& line) {
    const double width = std::max(inside.end().x - at.x, 40.0);
    if (draws) pen.wrapped_text(at, line.words, small_type, line.colour, width);
    at.y += pen.wrapped_height(line.words, small_type, width) + pen.scaled(3);
  };
  if (draws) {
    if (has_picture(problem)) draw_card_picture(Pen(look, picture), shown);
    if (shown.number)
      draw_badge(pen, at + Vec2{8, 8} * look.scale, *shown.number, shown.standing == Standing::mended);
    const Vec2 start = at + Vec2{shown.number ? pen.scaled(21) : 0, 0};
    pen.text(start,
             (is_setup(problem) ? fmt::format("{} Setup: ", icon::warning) : "") + cause_words(problem),
             bold_type, is_setup(problem) ? theme.disagree : theme.text, inside.end().x - start.x);
  }
  at.y += pen.scaled(title_height);
  for (const CardLine& line : lines_beside(theme, shown)) write(line);
  at = {inside.at.x, std::max(at.y, picture.end().y + pen.scaled(4))};
  write({printable(summary_of(problem)), shown.standing == Standing::ignored ? theme.muted : theme.text});
  return at.y - place.at.y + pen.scaled(card_margin - 3);
}

std::string card_help(const Problem& problem) {
  std::vector<std::string> lines{std::string(info_of(problem.cause()).shows),
                                 printable(problem.diagnosis.evidence.sentence)};
  if (!problem.occurrences.empty()) lines.emplace_back("Click to see it.");
  std::erase(lines, "");
  return joined(lines, "\n");
}

std::optional<std::size_t> draw_place_buttons(const Look& look, const CardDetails& details) {
  const std::size_t count = details.places;
  std::optional<std::size_t> wanted;
  if (button(fmt::format("{}###Previous place", icon::left), "The previous place", count > 1))
    wanted = (details.place + count - 1) % count;
  ImGui::SameLine(0, scaled(look, 3));
  if (button(fmt::format("{}###Next place", icon::right), "The next place", count > 1))
    wanted = details.place + 1 < count ? details.place + 1 : 0;
  ImGui::SameLine();
  one_line(look,
           fmt::format("Place {} of {}", with_commas(details.place + 1),
                       with_commas(std::max(count, details.place + 1))),
           look.theme->muted);
  if (!details.place_words.empty()) muted_text(look, printable(capitalised(details.place_words)));
  return wanted;
}

/// Once for each card that is opened. `top` is that of the card, and the last item is its details.
void scroll_to_opened(const Look& look, double top) {
  ImGuiStorage& kept = *ImGui::GetStateStorage();
  constexpr ImGuiID last_opened = 1;
  const auto opened = static_cast<int>(ImGui::GetID("opened"));
  // The details have their height only from their second frame on.
  if (kept.GetInt(last_opened) == opened || ImGui::GetItemRectSize().y < scaled(look, 40)) return;
  kept.SetInt(last_opened, opened);
  const double above = top - ImGui::GetWindowPos().y;
  const double below = ImGui::GetItemRectMax().y - ImGui::GetWindowPos().y - ImGui::GetWindowHeight();
  if (above < 0 || below > 0)
    ImGui::SetScrollY(ImGui::GetScrollY() + static_cast<float>(std::min(above, below)));
}

}  // namespace

std::string cause_words(const Problem& problem) {
  return fmt::format("{}{}", name_of(problem.cause()), qualifier_of(problem));
}

void draw_fix(const Look& look, const Problem& problem) {
  const bool has_cure = !problem.advice.fix.empty() || problem.advice.engine != Engine::own_code ||
                        !info_of(problem.cause()).cure.empty() || problem.log() == nullptr;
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

CardInput draw_problem_card(const Look& look, const ProblemCard& shown) {
  // Only a card in view is measured. The others keep the height that they last had.
  float& height = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("height"), scaled(look, 110));
  Box place{free_area().at, {std::max(free_area().size.x, 1.0), height}};
  if (!is_visible(place) && !shown.is_selected) {
    ImGui::Dummy(im(place.size));
    return {};
  }
  place.size.y = height =
      static_cast<float>(std::ceil(draw_card_face(look, {place.at, {place.size.x, 0}}, shown)));
  const bool is_mended = shown.standing == Standing::mended;
  const std::string name =
      fmt::format("{} card{}###card", name_of(shown.problem.cause()), is_mended ? ", mended" : "");
  const bool is_clicked =
      card(look, name.c_str(), place, shown.is_selected) && !shown.problem.occurrences.empty();
  const CardInput input{ImGui::IsItemHovered(), is_clicked};
  if (input.is_hovered && !shown.is_selected) tooltip(card_help(shown.problem));
  if (is_mended || shown.standing == Standing::replaced || is_setup(shown.problem)) {
    const Colour colour = is_mended ? look.theme->of(Verdict::ok) : look.theme->disagree;
    const Pen pen(look, place);
    pen.fill(place, faded(colour, 0.14F), 6);
    pen.fill({place.at, {pen.scaled(3), place.size.y}}, colour, 2);
  }
  draw_card_face(look, place, shown);
  return input;
}

std::optional<std::size_t> draw_card_details(const Look& look, Actions& actions, const ProblemCard& shown,
                                             const CardDetails& details) {
  const double top = ImGui::GetItemRectMin().y;
  std::optional<std::size_t> wanted;
  padded_child("details", {}, look.theme->canvas, Vec2{8, 6} * look.scale, [&] {
    if (is_setup(shown.problem)) muted_text(look, "The log does not describe the game. Mend this first.");
    if (shown.standing != Standing::mended) draw_fix(look, shown.problem);
    if (!details.remark.empty()) muted_text(look, details.remark);
    if (details.places > 0) wanted = draw_place_buttons(look, details);
    const char* ignoring = shown.standing == Standing::ignored ? "Bring back" : "Ignore";
    action_button(look, actions, ActionId::save_test, fmt::format("{} Save as a test...", icon::save));
    beside_if_room(look, ignoring);
    action_button(look, actions, ActionId::ignore_problem, ignoring);
    if (details.game == nullptr) return;
    action_button(look, actions, ActionId::replay_in_game, fmt::format("{} Replay in the game", icon::play));
    draw_replay_result(*details.game, look, key_of(shown.problem));
  });
  scroll_to_opened(look, top);
  return wanted;
}

void draw_replay_result(const GameSession& game, const Look& look, const std::string& key) {
  const auto found = game.news().replayed.find(key);
  if (found == game.news().replayed.end()) return;
  if (!game.is_gone(key)) return warning_text(look, found->second.words);
  wrapped(fmt::format("{} It did not occur in the replay.", icon::check), look.theme->of(Verdict::ok));
}

}  // namespace tilescope
