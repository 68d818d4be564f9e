// What stands above the lanes: news that the user may want to act on, and the scene's note.
#include "editor/panels/panels.hpp"
#include "editor/state/leading.hpp"
#include "editor/state/window_words.hpp"

namespace tilescope {
namespace {

/// Returns whether its button was pressed. With `keep`, a second button clears that.
bool banner(const Look& look, const std::string& words, const char* label, bool* keep = nullptr) {
  const ScopedId id(label);
  const bool pressed = toggle_button(look, label, true);
  if (keep != nullptr) {
    ImGui::SameLine();
    if (button("Ignore")) *keep = false;
  }
  if (ImGui::GetWindowWidth() > scaled(look, 420)) ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  wrapped(solver_words(words.substr(0, 400)), look.theme->disagree);
  return pressed;
}

std::string unreadable_words(const Files& files) {
  return "The level cannot be read now: " + printable(without_flags(files.source_error));
}

void draw_file_banners(OpenScene& open, const Look& look, Actions& actions) {
  Files& files = open.files;
  if (files.changed_on_disk && banner(look, files.path.filename().string() + " has changed on disk.",
                                      "Reload", &files.changed_on_disk))
    actions.request(ActionId::reload_scene);
  if (!files.source_changed || !open.scene().source) return;
  const std::string words = files.source_error.empty()
                                ? "The level has changed, or now reads differently. Boxes and lanes are kept."
                                : unreadable_words(files);
  if (banner(look, words, "Reload the level", &files.source_changed)) actions.request(ActionId::reload_level);
}

/// For the first lane whose solver is no longer asked.
void draw_solver_banner(OpenScene& open, const Look& look, Actions& actions) {
  const std::vector<LiveLane>& lanes = open.runs().lanes();
  const auto failed =
      std::ranges::find_if(lanes, [](const LiveLane& live) { return live.run->why_given_up != nullptr; });
  if (failed == lanes.end()) return;
  const Lane lane = failed->lane;
  const auto index = static_cast<std::size_t>(failed - lanes.begin());
  const std::string cause = printable(*failed->run->why_given_up);
  // A stack trace ends with its cause, and the Why panel has all of it.
  const std::string words =
      fmt::format("{} does not run: {}", title_of(lane), split(trimmed(cause), '\n').back());
  if (!banner(look, words, lane.is<Program>() ? "Edit the command..." : "Try again")) return;
  if (!lane.is<Program>()) return open.restart(lane);
  open.select_lane(index);
  actions.request(ActionId::edit_command);
}

void draw_slope_banner(OpenScene& open, const Look& look, Actions& actions) {
  View& view = open.view;
  if (!open.tools.drag) view.lacks_slope_lane = view.shows_slope_advice && lacks_slope_lane(open);
  if (view.lacks_slope_lane && banner(look, "No lane knows slopes, so all are unjudged near them.",
                                      "Add lanes that do", &view.shows_slope_advice))
    actions.request(ActionId::slope_lanes);
}

bool passes_now(const OpenScene& open) {
  const std::vector<LiveLane>& lanes = open.runs().lanes();
  const auto is_ok = [](FrameMark mark) { return mark.verdict == Verdict::ok; };
  return !open.flaw_mark && !lanes.empty() && lanes[0].marks.size() == last_frame_of(open.scene()) &&
         std::ranges::all_of(lanes[0].marks, is_ok);
}

void draw_limit_notices(const OpenScene& open, const Look& look) {
  if (open.frames_played() < open.frame_total()) {
    warning_text(
        look,
        fmt::format("Only the first {} are played, since the editor holds 10,000,000 frames over all lanes. "
                    "Remove lanes to see more, or use tilescope run.",
                    counted(open.frames_played(), "frame")));
  }
  if (!open.picture().problem.empty()) warning_text(look, "The map is not drawn: " + open.picture().problem);
}

void draw_note(const Look& look, const std::string& note) {
  // A long note must not push the lanes out of the window.
  const bool cramped = ImGui::GetContentRegionAvail().y < scaled(look, 260);
  ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, 4 * ImGui::GetTextLineHeight() + scaled(look, 12)});
  padded_child("note", {}, look.theme->panel, Vec2{9, 6} * look.scale,
               [&] { cramped ? one_line(look, note) : wrapped(note); });
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - scaled(look, 2));
}

}  // namespace

void draw_banners(const OpenScene& own, OpenScene& open, const Look& look, Actions& actions, Note note) {
  if (open.following) draw_following_row(open, look, actions);
  draw_file_banners(open, look, actions);
  if (open.is_finding) {
    if (own.files.source_changed && !own.files.source_error.empty())
      warning_text(look, unreadable_words(own.files));
    offer_action(look, actions, ActionId::leave_finding, "Back to your scene", true);
    if (passes_now(open)) {
      ImGui::SameLine();
      text(fmt::format("{} No fault now", icon::check), look.theme->of(Verdict::ok));
    }
  }
  const std::vector<Lane>& lanes = open.scene().lanes;
  const bool awaits_consent =
      std::ranges::any_of(lanes, [&](const Lane& lane) { return open.awaits_consent(lane); });
  if (awaits_consent && banner(look, "This scene names code, which has not been run.", "Review..."))
    actions.request(ActionId::review_code);
  draw_solver_banner(open, look, actions);
  draw_slope_banner(open, look, actions);
  draw_limit_notices(open, look);
  if (note == Note::shown && !open.is_finding && !open.scene().note.empty())
    draw_note(look, open.scene().note);
}

}  // namespace tilescope
