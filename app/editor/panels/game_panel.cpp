// A followed log in the Problems tab, and the row that says what is on show.
#include "analysis/habits/measure_habits.hpp"
#include "editor/panels/problems_panel.hpp"
#include "editor/state/window_words.hpp"
#include "editor/tools/follow.hpp"

namespace tilescope {
namespace {

/// ": no-snap", or nothing until the cause has been found.
std::string cause_after_colon(const ListedProblem* listed) {
  return listed != nullptr ? ": " + cause_words(listed->problem()) : "";
}

/// Returns whether it was clicked.
bool draw_bookmark_card(const Look& look, const Box& place, const KeptBookmark& bookmark,
                        const ListedProblem* felt, bool is_selected) {
  const bool is_clicked = card(look, "bookmark", place, is_selected);
  const std::string title = printable(fmt::format("{} {}", icon::bookmark, bookmark.text));
  const std::string corner = fmt::format("frame {}", bookmark.clip.moves->back().game_frame.value_or(0));
  const std::string detail =
      bookmark.fault ? fmt::format("fault at frame {}{}", bookmark.fault->game_frame, cause_after_colon(felt))
      : bookmark.stop ? printable(lowercase(bookmark.stop->verb) + " by " + bookmark.stop->obstacle)
                      : "no fault just before it";
  if (!bookmark.fault && bookmark.stop) tooltip(printable(stop_sentence(*bookmark.stop)));
  const Pen pen(look, place);
  const Box inside = grown(place, Vec2{-8, -5} * look.scale);
  const double corner_width = pen.measure(corner, small_type).x;
  pen.text(inside.at, title, bold_type, look.theme->accent, inside.size.x - corner_width - pen.scaled(6));
  pen.text({inside.end().x - corner_width, inside.at.y + pen.scaled(1)}, corner, small_type,
           look.theme->muted);
  pen.text(inside.at + Vec2{0, pen.scaled(20)}, detail, small_type, look.theme->text, inside.size.x);
  return is_clicked;
}

/// The newest first.
void draw_bookmark_cards(Following& following, const Look& look, Actions& actions, const RunFindings& run) {
  const std::size_t count = run.bookmarks.size();
  const ScopedId list("bookmarks");
  draw_card_grid(look, {240, 46}, count, [&](std::size_t row, const Box& place) {
    if (!is_visible(place)) return;
    const LogItem item{LogItem::Kind::bookmark, run.number, count - 1 - row};
    const ScopedId id(item.index);
    if (!draw_bookmark_card(look, place, run.bookmarks[item.index], following.problem_of(item),
                            following.selected == item))
      return;
    following.wanted = item;
    actions.request(ActionId::show_wanted);
  });
}

void draw_run(const ProblemsPanel& panel, const RunFindings& run) {
  Following& following = *panel.own.following;
  const Look& look = panel.look;
  Actions& actions = panel.actions;
  const ScopedId id(run.number);
  // Many bookmarks would push the problems out of sight.
  if (run.bookmarks.size() <= 2 || unfolded(counted(run.bookmarks.size(), "bookmark"), "bookmark list"))
    draw_bookmark_cards(following, look, actions, run);
  const std::optional<LogItem>& selected = following.selected;
  if (panel.game != nullptr && selected && selected->run == run.number &&
      selected->kind == LogItem::Kind::bookmark && following.selected_problem() == nullptr) {
    action_button(look, actions, ActionId::replay_in_game, fmt::format("{} Replay in the game", icon::play));
    action_button(look, actions, ActionId::save_test, fmt::format("{} Save as a test...", icon::save));
  }
  draw_log_cards(panel, run);
}

/// "3 problems in 7,200 moves". It never says that there is none while a fault waits for its cause.
std::string count_heading(const Following& following, const RunFindings& run) {
  const RunProblems* found = following.problems.of(run.reading);
  const std::size_t ignored = found != nullptr ? found->count_ignored() : 0;
  const std::size_t count = found != nullptr ? found->problems.size() - ignored : 0;
  const std::string moves = counted(run.moves, "move");
  if (count > 0) return fmt::format("{} in {}", counted(count, "problem"), moves);
  if (found == nullptr || found->groups_explained < run.incidents.sample().groups().size())
    return fmt::format("Looking at {}...", moves);
  if (!found->causes.caveat.empty() && ignored == 0) return fmt::format("Only {} so far", moves);
  return fmt::format("No {}problem in {}", ignored > 0 ? "new " : "", moves);
}

void draw_heading(const Following& following, const Look& look, Actions& actions) {
  const RunFindings& run = following.feed.runs().back();
  if (run.moves == 0) return;
  wrapped(count_heading(following, run), 0, look.fonts.bold);
  const RunProblems* found = following.problems.of(run.reading);
  if (found == nullptr) return;
  if (!found->failure.empty()) warning_text(look, printable(found->failure));
  if (!found->causes.caveat.empty()) warning_text(look, found->causes.caveat);
  if (causes_with_model(following) == nullptr) return;
  wrapped(model_sentence(found->causes));
  action_button(look, actions, ActionId::show_model, "Show this model", 6);
  action_button(look, actions, ActionId::hunt_model, fmt::format("{} Hunt in it", icon::search));
}

void draw_map_differences(OpenScene& open, const Look& look) {
  constexpr std::size_t most_listed = 200;
  const LogSegmentRef& segment = open.following->shown.segment;
  for (std::size_t id = 0; const auto& differences : open.following->feed.differences()) {
    warning_text(look, printable(summary_of(*differences)));
    const bool is_on_show = segment && segment->differences == differences;
    if (!is_on_show || differences->cells.empty() || !unfolded("The cells", "cells")) continue;
    for (const CellDifference& difference :
         std::span(differences->cells).first(std::min(differences->cells.size(), most_listed))) {
      const bool pressed = list_row(look, id++, words_for(difference), false);
      tooltip(words_for(difference));
      if (!pressed) continue;
      open.view.camera.center = open.scene().map->box_of(range_of(difference.cell)).center();
      open.view.framing = Framing::by_hand;
    }
  }
}

void draw_box_choice(Following& following, const Look& look, Actions& actions) {
  constexpr std::size_t most_listed = 1000;
  NamedValues<std::string> boxes;
  for (const auto& [name, serials] : following.feed.window().boxes()) {
    if (boxes.size() < most_listed || name == following.box()) boxes.emplace_back(name, name);
  }
  std::string chosen = following.box();
  if (boxes.size() < 2 || !following.feed.window().boxes().contains(chosen) ||
      !value_field(look, "Follow", boxes, chosen))
    return;
  following.wanted = chosen;
  actions.request(ActionId::show_wanted);
}

void draw_move_counts(const Feed& feed, const Look& look) {
  if (feed.judge().counts().total() == 0) return;
  ImGui::Separator();
  for (const std::string& line : summary_lines(feed.judge(), feed.lines_skipped()))
    muted_text(look, trimmed(line));
  if (const GivenHabits& measured = feed.judge().measured(); measured != GivenHabits()) {
    muted_text(look, "Measured " + measured_words(measured));
    tooltip("What your game seems to do on purpose, and so is no fault. The Lanes tab changes them.");
  }
  if (feed.window().first_serial() > 0) {
    muted_text(look, fmt::format("The last {} are kept, and every incident.",
                                 counted(feed.window().end_serial() - feed.window().first_serial(), "move")));
  }
}

void draw_warnings(const Following& following, const Look& look) {
  const Feed& feed = following.feed;
  const RunProblems* found = following.problems.of(feed.reading());
  if (feed.runs().back().moves > 0 && (found == nullptr || found->worst() == nullptr)) {
    if (const std::string why = feed.why_inconclusive(); !why.empty()) warning_text(look, without_flags(why));
  }
  if (const std::string& refusal = following.problems.baseline().refusal(); !refusal.empty())
    warning_text(look, printable(refusal));
  if (feed.runs().back().incidents.faults_left_out() > 0)
    warning_text(look, fmt::format("The list is full, at {}.", counted(incident_limit, "incident")));
  if (!feed.problem().empty()) warning_text(look, printable(with_short_paths(feed.problem())));
  if (feed.warnings().empty()) return;
  ImGui::PushStyleColor(ImGuiCol_Text, look.theme->disagree);
  const bool is_open = unfolded(counted(feed.warnings().size(), "warning"), "warnings");
  ImGui::PopStyleColor();
  for (std::size_t index = 0; is_open && index < feed.warnings().size(); ++index)
    wrapped(printable(without_flags(feed.warnings()[index])));
}

std::string following_words(const OpenScene& open) {
  const Following& following = *open.following;
  const Feed& feed = following.feed;
  const std::int64_t frame = open.frame_name(open.frame_number());
  if (!feed.problem().empty()) return printable(with_short_paths(feed.problem()));
  if (feed.window().end_serial() == 0 && following.mode != Following::Mode::stopped) {
    if (feed.judge().moves_waiting() > 0) return "Measuring the game's habits...";
    if (!feed.setup().game.empty()) return "Waiting for the player's first move.";
    return printable(fmt::format("Start your game. Waiting for {}{}", feed.is_missing() ? "" : "a move in ",
                                 feed.setup().log.string()));
  }
  switch (following.mode) {
    case Following::Mode::opening:
      return "Reading the log...";
    case Following::Mode::live:
      return following.is_game_running() ? "Click the timeline to stop and look."
                                         : "This is the last move so far.";
    case Following::Mode::at_fault:
      return fmt::format("Stopped on a fault at frame {}{}.{}", frame,
                         cause_after_colon(following.selected_problem()),
                         following.is_game_running() ? " The next one takes its place." : "");
    case Following::Mode::at_bookmark:
      if (!following.selected || !following.part_of(*following.selected))
        return fmt::format("Stopped on your bookmark, at frame {}.", frame);
      return fmt::format("Stopped on the fault before your bookmark, at frame {}{}.", frame,
                         cause_after_colon(following.selected_problem()));
    case Following::Mode::stopped:
      break;
  }
  return "Not following. New problems are still listed.";
}

}  // namespace

void draw_log_section(const ProblemsPanel& panel) {
  OpenScene& open = panel.own;
  const Look& look = panel.look;
  Actions& actions = panel.actions;
  const GameSession* game = panel.game;
  Following& following = *open.following;
  const Feed& feed = following.feed;
  const RunFindings& run = feed.runs().back();
  if (game == nullptr) {
    one_line(
        look,
        feed.setup().log.filename().string() + (run.number > 1 ? fmt::format(", run {}", run.number) : ""),
        look.theme->muted);
    tooltip(with_short_paths(feed.setup().log.string()));
  }
  draw_heading(following, look, actions);
  draw_warnings(following, look);
  draw_map_differences(open, look);

  if (game == nullptr && feed.is_missing() && feed.window().end_serial() == 0) {
    muted_text(look, "There is no such file yet. A kit makes your game write it.");
    return action_button(look, actions, ActionId::add_kit, "Add a kit to my game...");
  }

  draw_run(panel, run);
  for (auto earlier = std::next(feed.runs().rbegin()); earlier != feed.runs().rend(); ++earlier) {
    const std::string name = fmt::format("Run {}", earlier->number);
    if (unfolded(fmt::format("{}: {}", name, count_heading(following, *earlier)), name.c_str()))
      draw_run(panel, *earlier);
  }
  draw_move_counts(feed, look);
  draw_box_choice(following, look, actions);
}

void draw_following_row(const OpenScene& open, const Look& look, Actions& actions) {
  const Following& following = *open.following;
  const Following::Mode mode = following.mode;
  action_button(
      look, actions, ActionId::follow,
      fmt::format("{}  {}", icon::gamepad, mode == Following::Mode::live ? "Following" : "Follow  (C)"), 6);
  const bool is_news = mode == Following::Mode::at_fault || mode == Following::Mode::at_bookmark ||
                       !following.feed.problem().empty();
  const bool names_box = following.feed.window().boxes().size() > 1 && !following.shown.box.empty();
  one_line(look, (names_box ? printable(following.shown.box) + ": " : "") + following_words(open),
           is_news ? look.theme->disagree : look.theme->muted);
}

}  // namespace tilescope
