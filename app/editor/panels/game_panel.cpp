// The Game tab, with what has been found in a followed log, and the row that says what is on show.
#include <numeric>
#include <utility>

#include "editor/panels/panels.hpp"
#include "editor/panels/problem_card.hpp"

namespace tilescope {
namespace {

/// Returns whether it was clicked.
bool draw_bookmark_card(const Look& look, const Box& place, const KeptBookmark& bookmark, bool is_selected) {
  const bool is_clicked = card(look, "bookmark", place, is_selected);
  const std::string title = printable(fmt::format("{} {}", icon::bookmark, bookmark.text));
  const std::string corner = fmt::format("frame {}", bookmark.clip.moves->back().game_frame.value_or(0));
  const std::string detail = bookmark.fault
                                 ? fmt::format("after the fault at frame {}", bookmark.fault->game_frame)
                                 : "no fault just before it";
  const Pen pen(look, place);
  const Box inside = grown(place, Vec2{-8, -5} * look.scale);
  const double corner_width = pen.measure(corner, small_type).x;
  pen.text(inside.at, title, bold_type, look.theme->accent, inside.size.x - corner_width - pen.scaled(6));
  pen.text({inside.end().x - corner_width, inside.at.y + pen.scaled(1)}, corner, small_type,
           look.theme->muted);
  pen.text(inside.at + Vec2{0, pen.scaled(20)}, detail, small_type, look.theme->text, inside.size.x);
  return is_clicked;
}

/// The newest first, unless the worst are wanted.
std::vector<std::size_t> order_of(const RunFindings& run, LogItem::Kind kind, bool is_worst_first) {
  if (kind == LogItem::Kind::incident && is_worst_first) return run.incidents.worst_first();
  std::vector<std::size_t> order(kind == LogItem::Kind::incident ? run.incidents.all().size()
                                                                 : run.bookmarks.size());
  std::iota(order.rbegin(), order.rend(), 0);
  return order;
}

void draw_cards(Following& following, const Look& look, Actions& actions, const RunFindings& run,
                LogItem::Kind kind) {
  const std::vector<std::size_t> order = order_of(run, kind, following.lists_worst_first);
  const bool is_bookmark = kind == LogItem::Kind::bookmark;
  const ScopedId list(static_cast<std::size_t>(kind));
  draw_card_grid(
      look, {240, is_bookmark ? 46 : least_problem_card.y}, order.size(),
      [&](std::size_t row, const Box& place) {
        const LogItem item{kind, run.number, order[row]};
        const bool is_whole = is_visible({place.at, {1, 1}}) && is_visible(face_of(place, Direction::down));
        if (following.selected == item && std::exchange(following.scrolled_to, item) != item && !is_whole)
          ImGui::SetScrollFromPosY(static_cast<float>(place.center().y) - ImGui::GetWindowPos().y);
        if (!is_visible(place)) return;
        const ScopedId id(item.index);
        const bool is_selected = following.selected == item;
        const bool is_clicked =
            is_bookmark ? draw_bookmark_card(look, place, run.bookmarks[item.index], is_selected)
                        : draw_problem_card(look, place, {run.incidents.all()[item.index], is_selected})
                              .clicked.has_value();
        if (!is_clicked) return;
        following.wanted = item;
        actions.request(ActionId::show_wanted);
      });
}

bool folded(const std::string& label, const char* id) {
  return ImGui::TreeNodeEx(fmt::format("{}###{}", label, id).c_str(),
                           ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth);
}

void draw_run(Following& following, const Look& look, Actions& actions, const RunFindings& run) {
  const ScopedId id(run.number);
  // Many bookmarks would push the incidents out of sight.
  if (run.bookmarks.size() <= 3 || folded(counted(run.bookmarks.size(), "bookmark"), "bookmarks"))
    draw_cards(following, look, actions, run, LogItem::Kind::bookmark);
  draw_cards(following, look, actions, run, LogItem::Kind::incident);
}

void draw_map_differences(OpenScene& open, const Look& look) {
  constexpr std::size_t most_listed = 200;
  const LogSegmentRef& segment = open.following->shown.segment;
  for (std::size_t id = 0; const auto& differences : open.following->feed.differences()) {
    warning_text(look, printable(summary_of(*differences)));
    const bool is_on_show = segment && segment->differences == differences;
    if (!is_on_show || differences->cells.empty() || !folded("The cells", "cells")) continue;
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

void draw_summary(const Feed& feed, const Look& look) {
  if (feed.judge().counts().total() > 0) {
    for (const std::string& line : summary_lines(feed.judge(), feed.lines_skipped()))
      muted_text(look, trimmed(line));
    if (const std::string why = feed.why_inconclusive();
        !why.empty() && feed.runs().back().incidents.all().empty())
      warning_text(look, why);
  }
  if (feed.window().first_serial() > 0) {
    muted_text(look, fmt::format("The last {} are kept, and every incident.",
                                 counted(feed.window().end_serial() - feed.window().first_serial(), "move")));
  }
  if (feed.runs().back().incidents.faults_left_out() > 0)
    warning_text(look, fmt::format("The list is full, at {}.", counted(incident_limit, "incident")));
  if (!feed.problem().empty()) warning_text(look, printable(feed.problem()));
  if (feed.warnings().empty()) return;
  ImGui::PushStyleColor(ImGuiCol_Text, look.theme->disagree);
  const bool is_open = folded(counted(feed.warnings().size(), "warning"), "warnings");
  ImGui::PopStyleColor();
  for (std::size_t index = 0; is_open && index < feed.warnings().size(); ++index)
    wrapped(printable(feed.warnings()[index]));
}

std::string following_words(const OpenScene& open) {
  const Following& following = *open.following;
  const Feed& feed = following.feed;
  const std::int64_t frame = open.frame_name(open.frame_number());
  if (!feed.problem().empty()) return printable(feed.problem());
  if (feed.window().end_serial() == 0 && following.mode != Following::Mode::stopped) {
    if (feed.judge().moves_waiting() > 0) return "Measuring the game's habits...";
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
      return fmt::format("Stopped on a fault at frame {}.{}", frame,
                         following.is_game_running() ? " The next one takes its place." : "");
    case Following::Mode::at_bookmark:
      return fmt::format("Stopped {} your bookmark, at frame {}.",
                         following.selected_incident() != nullptr ? "on the fault before" : "on", frame);
    case Following::Mode::stopped:
      break;
  }
  return "Not following. New incidents are still listed.";
}

}  // namespace

void draw_game_panel(OpenScene& open, const Look& look, Actions& actions) {
  Following& following = *open.following;
  const Feed& feed = following.feed;
  const RunFindings& run = feed.runs().back();
  one_line(look, feed.setup().log.filename().string() +
                     (run.number > 1 ? fmt::format(", run {}", run.number) : ""));
  tooltip(feed.setup().log.string());
  draw_summary(feed, look);
  draw_map_differences(open, look);
  draw_box_choice(following, look, actions);

  if (feed.is_missing() && feed.window().end_serial() == 0) {
    muted_text(look, "There is no such file yet. A kit makes your game write it.");
    return action_button(look, actions, ActionId::add_kit, "Add a kit to my game...");
  }

  const std::size_t count = run.incidents.all().size();
  heading(look, count == 0 ? "No incident so far" : counted(count, "incident").c_str());
  if (count > 0 || feed.runs().size() > 1) {
    action_button(look, actions, ActionId::save_incident, fmt::format("{} Save as a case...", icon::save), 6);
    checkbox("Worst first", following.lists_worst_first);
  }
  child("items", {}, [&] {
    draw_run(following, look, actions, run);
    for (auto earlier = std::next(feed.runs().rbegin()); earlier != feed.runs().rend(); ++earlier) {
      const std::string name = fmt::format("Run {}", earlier->number);
      if (folded(fmt::format("{}: {}", name, counted(earlier->incidents.all().size(), "incident")),
                 name.c_str()))
        draw_run(following, look, actions, *earlier);
    }
  });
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
  // The Why panel names a bug in the game loop only on its own frame, and not in a cropped clip.
  const Problem* incident = following.selected_incident();
  if (incident != nullptr && is_from_check(incident->cause())) {
    const CauseInfo& cause = info_of(incident->cause());
    warning_text(
        look, fmt::format("{}, on frame {}: {} {}", cause.key, incident->log()->logged.game_frame.value_or(0),
                          incident->diagnosis.evidence.sentence, cause.cure));
  }
}

}  // namespace tilescope
