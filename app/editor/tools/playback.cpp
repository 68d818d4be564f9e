#include "editor/tools/playback.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/text.hpp"
#include "editor/tools/follow.hpp"
#include "editor/tools/tools.hpp"

namespace tilescope {
namespace {

constexpr double frames_per_second = 60;
constexpr double most_frames_at_once = 6;

bool keys_are_for_driving() {
  return !ImGui::GetIO().WantTextInput && !ImGui::GetIO().KeyCtrl;
}

bool is_crouch_held() {
  return keys_are_for_driving() &&
         (ImGui::IsKeyDown(ImGuiKey_C) || ImGui::IsKeyDown(ImGuiKey_GamepadFaceLeft));
}

/// From its next frame the box wants half its height, or its own size again.
void record_crouch(SceneBox& box, bool crouches) {
  const std::size_t next = frame_count(box) + 1;
  const Vec2 low{box.box.size.x, box.box.size.y / 2};
  const WantedSize* wanted = size_wanted_on(box, next);
  const bool is_low = wanted != nullptr && wanted->size == low;
  if (crouches != is_low) want_size(box, {next, crouches ? low : box.box.size});
}

/// A crushed box stays as it is, so there is nothing more to play.
void pause_if_crushed(OpenScene& open) {
  if (open.selected_lane() == nullptr) return;
  const Track& track = open.selected_live().track;
  std::size_t frame = std::min(track.size(), open.frame_number());
  const auto is_crushed = [&](std::size_t number) {
    return number > 0 && track[number - 1].last().result.crushed;
  };
  if (!is_crushed(frame)) return;
  while (is_crushed(frame - 1)) --frame;
  open.seek(static_cast<Index>(frame));
  open.say(fmt::format(
      "The box is crushed at frame {}. Go back on the timeline, and press P to play on from there.", frame));
}

/// With nothing under it, it would fall for ever.
void pause_if_fallen(OpenScene& open) {
  constexpr double tiles_below = 4;
  if (open.selected_lane() == nullptr) return;
  // The lane is a frame or two behind the keys.
  const Track& track = open.selected_live().track;
  const std::size_t played = std::min(track.size(), open.frame_number());
  const Map& map = *open.scene().map;
  double bottom = map.box_of(map.cells()).end().y;
  for (const SceneSolid& solid : *open.scene().solids) bottom = std::max(bottom, solid.box.end().y);
  if (played == 0 || std::get<Played>(open.selected_box()->drive).controls.top_down ||
      track[played - 1].last().end().at.y < bottom + tiles_below * map.layout().tile.y)
    return;
  open.seek(static_cast<Index>(open.frame_number()));
  open.say("The box has fallen out of the map. Go back on the timeline, and press P to play on from there.");
}

Keys keys_held() {
  constexpr std::array<std::array<ImGuiKey, 4>, 5> bindings{
      {{ImGuiKey_UpArrow, ImGuiKey_W, ImGuiKey_GamepadDpadUp, ImGuiKey_GamepadLStickUp},
       {ImGuiKey_DownArrow, ImGuiKey_S, ImGuiKey_GamepadDpadDown, ImGuiKey_GamepadLStickDown},
       {ImGuiKey_LeftArrow, ImGuiKey_A, ImGuiKey_GamepadDpadLeft, ImGuiKey_GamepadLStickLeft},
       {ImGuiKey_RightArrow, ImGuiKey_D, ImGuiKey_GamepadDpadRight, ImGuiKey_GamepadLStickRight},
       {ImGuiKey_Space, ImGuiKey_Z, ImGuiKey_GamepadFaceDown, ImGuiKey_GamepadFaceRight}}};
  unsigned held = 0;
  for (std::size_t index = 0; index < bindings.size() && keys_are_for_driving(); ++index) {
    for (const ImGuiKey key : bindings[index]) held |= ImGui::IsKeyDown(key) ? 1U << index : 0;
  }
  return static_cast<Keys>(held);
}

void record_keys(OpenScene& open, std::size_t count) {
  const auto held = static_cast<Keys>(open.playback.tapped | keys_held());
  open.playback.tapped = 0;
  const bool up = ImGui::IsKeyDown(ImGuiKey_UpArrow) || ImGui::IsKeyDown(ImGuiKey_W);
  const bool crouches = std::exchange(open.playback.tapped_crouch, false);
  open.edit_box("Drive the box", [&](SceneBox& box) {
    record_crouch(box, crouches);
    auto& played = std::get<Played>(box.drive);
    std::vector<Keys> keys = *played.keys;
    keys.insert(keys.end(), count,
                static_cast<Keys>(held | (up && !played.controls.top_down ? jump_key : 0)));
    played.keys = std::move(keys);
  });
  open.show_frame(frames_shown(*open.selected_box()));
}

void start_playing(OpenScene& open, Playback::Mode mode, std::size_t checked) {
  open.playback = {.mode = mode, .checked = checked};
  open.show_decisions(std::nullopt);
  open.message.clear();
  leave_event(open);
}

}  // namespace

void want_size(SceneBox& box, const WantedSize& wanted) {
  std::erase_if(box.sizes, [&](const WantedSize& other) { return other.frame == wanted.frame; });
  const auto is_later = [&](const WantedSize& other) { return other.frame > wanted.frame; };
  box.sizes.insert(std::ranges::find_if(box.sizes, is_later), wanted);
}

Controls controls_for(const Scene& scene) {
  const Vec2 scale = scene.map->layout().tile / 16;
  const Controls usual;
  return {std::ranges::any_of(scene.lanes,
                              [](const Lane& lane) { return lane.options.habits.floating.value_or(false); }),
          usual.run * scale.x,
          usual.acceleration * scale.x,
          usual.jump * scale.y,
          usual.gravity * scale.y,
          usual.fall * scale.y};
}

void toggle_replay(OpenScene& open) {
  if (open.following && open.following->mode == Following::Mode::live && open.is_flowing())
    return stop_following(open);
  if (!open.playback.is_paused()) return open.seek(static_cast<Index>(open.frame_number()));
  if (open.frame_total() == 1)
    return open.say("There is only one frame. Add more in the Boxes tab, or press P to drive the box.");
  if (open.frame_number() == open.frame_total()) open.show_frame(1);
  start_playing(open, Playback::Mode::replaying, open.frame_number());
}

void toggle_driving(OpenScene& open, Snap snap) {
  if (open.playback.is_driving()) return open.seek(static_cast<Index>(open.frame_number()));
  // A game's log is kept as it is, and a new box plays beside it.
  if (open.selected_box() == nullptr || std::holds_alternative<Logged>(open.selected_box()->drive))
    add_box_in_view(open, snap);
  if (open.selected_box() == nullptr) return;
  const std::size_t frame = open.frame_number();
  const std::size_t frames_before = frame_count(*open.selected_box());
  const std::size_t expected_before = open.scene().expect->size();
  open.edit_box("Drive the box", [&](SceneBox& box) {
    if (!std::holds_alternative<Played>(box.drive)) box.drive = Played{controls_for(open.scene()), {}};
    SharedList<Keys>& keys = std::get<Played>(box.drive).keys;
    keys = std::vector(keys->begin(),
                       keys->begin() + static_cast<std::ptrdiff_t>(std::min(frame, keys->size())));
    std::erase_if(box.sizes, [&](const WantedSize& wanted) { return wanted.frame > keys->size(); });
  });
  const std::size_t frames_kept = frame_count(*open.selected_box());
  open.tools.solid.reset();
  start_playing(open, Playback::Mode::driving, frames_kept);
  const std::size_t dropped = expected_before - open.scene().expect->size();
  if (frames_before - frames_kept <= 1 && dropped == 0) return;
  open.say(fmt::format(
      "Arrows move, space jumps, C crouches, P stops. Your keys replace {}{}; Ctrl+Z undoes that.",
      counted(frames_before - frames_kept, "frame"),
      dropped > 0 ? " and " + counted(dropped, "expectation") : ""));
}

void advance_playback(OpenScene& open, const Settings& settings, double seconds) {
  Playback& playback = open.playback;
  const bool driving = playback.is_driving();
  const bool can_drive =
      open.selected_box() != nullptr && std::holds_alternative<Played>(open.selected_box()->drive);
  if (driving && (!can_drive || ImGui::IsKeyPressed(ImGuiKey_Escape))) playback.pause();
  // A pause comes as a surprise, and the arrows still held must not nudge the box.
  const bool still_playing = driving || (playback.seconds_until_shortcuts > 0 && keys_held() != 0);
  playback.seconds_until_shortcuts = still_playing ? 0.4 : playback.seconds_until_shortcuts - seconds;
  if (playback.is_paused()) return;

  playback.tapped = static_cast<Keys>(playback.tapped | keys_held() | playback.touched);
  playback.tapped_crouch = playback.tapped_crouch || is_crouch_held();
  playback.frames_owed = std::min(
      playback.frames_owed + seconds * frames_per_second * settings.playback_speed, most_frames_at_once);
  const auto count = static_cast<std::size_t>(playback.frames_owed);
  playback.frames_owed -= static_cast<double>(count);
  if (driving && count > 0) record_keys(open, count);
  if (!driving) open.show_frame(open.frame_number() + count);
  pause_if_asked(open, settings);
  if (playback.is_driving()) pause_if_crushed(open);
  if (playback.is_driving()) pause_if_fallen(open);
  if (playback.mode != Playback::Mode::replaying || open.frame_number() != open.frame_total()) return;
  playback.pause();
  if (open.following && step_past_excerpt(open, Way::forward))
    start_playing(open, Playback::Mode::replaying, open.frame_number() - 1);
}

void step_frame(OpenScene& open, Way way) {
  if (open.following && step_past_excerpt(open, way)) return;
  open.seek(static_cast<Index>(open.frame_number()) + (way == Way::forward ? 1 : -1));
}

void step_decision(OpenScene& open, Way way, ScriptLines lines) {
  // After the last decision comes the whole frame, and after that its start again.
  const std::size_t whole = std::max<std::size_t>(open.decisions().size(), 1);
  const auto is_hidden = [&](std::size_t shown) {
    return shown > 0 && shown < whole && open.decisions()[shown - 1].is_line &&
           lines == ScriptLines::left_out;
  };
  std::size_t next = open.decisions_shown().value_or(whole);
  do {
    next = (way == Way::forward ? next + 1 : next + whole) % (whole + 1);
  } while (is_hidden(next));
  open.show_decisions(next == whole ? std::nullopt : std::optional(next));
  open.playback.pause();
}

}  // namespace tilescope
