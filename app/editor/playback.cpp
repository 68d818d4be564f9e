#include "editor/playback.hpp"

#include <fmt/format.h>

#include "editor/tools.hpp"

namespace tilescope {
namespace {

constexpr double frames_per_second = 60;
constexpr double most_frames_at_once = 6;

Keys keys_held() {
  constexpr std::array<std::array<ImGuiKey, 4>, 5> bindings{
      {{ImGuiKey_UpArrow, ImGuiKey_W, ImGuiKey_GamepadDpadUp, ImGuiKey_GamepadLStickUp},
       {ImGuiKey_DownArrow, ImGuiKey_S, ImGuiKey_GamepadDpadDown, ImGuiKey_GamepadLStickDown},
       {ImGuiKey_LeftArrow, ImGuiKey_A, ImGuiKey_GamepadDpadLeft, ImGuiKey_GamepadLStickLeft},
       {ImGuiKey_RightArrow, ImGuiKey_D, ImGuiKey_GamepadDpadRight, ImGuiKey_GamepadLStickRight},
       {ImGuiKey_Space, ImGuiKey_Z, ImGuiKey_GamepadFaceDown, ImGuiKey_GamepadFaceRight}}};
  unsigned held = 0;
  for (std::size_t index = 0;
       index < bindings.size() && !ImGui::GetIO().WantTextInput && !ImGui::GetIO().KeyCtrl; ++index) {
    for (const ImGuiKey key : bindings[index]) held |= ImGui::IsKeyDown(key) ? 1U << index : 0;
  }
  return static_cast<Keys>(held);
}

void record_keys(Editor& editor, std::size_t count) {
  const auto held = static_cast<Keys>(std::exchange(editor.playback.tapped, 0) | keys_held());
  const bool up = ImGui::IsKeyDown(ImGuiKey_UpArrow) || ImGui::IsKeyDown(ImGuiKey_W);
  edit_box(editor, "Drive the box", [&](SceneBox& box) {
    auto& played = std::get<Played>(box.drive);
    std::vector<Keys> keys = *played.keys;
    keys.insert(keys.end(), count,
                static_cast<Keys>(held | (up && !played.controls.top_down ? jump_key : 0)));
    played.keys = std::move(keys);
  });
  editor.view.frame = frames_shown(*selected_box(editor));
}

/// The lane in which a stretch of faults, or of disagreement, begins at this frame.
std::optional<std::size_t> lane_marked_at(const Editor& editor, std::size_t frame, bool disagreement) {
  const std::vector<LiveLane>& lanes = editor.runs.lanes();
  const auto mark = [&](std::size_t lane, std::size_t number) -> std::uint8_t {
    return number >= 1 && number <= lanes[lane].marks.size() ? lanes[lane].marks[number - 1] : 0;
  };
  std::optional<std::size_t> found;
  for (std::size_t lane = lanes.size(); lane-- > 0;) {
    if (disagreement && mark(lane, frame - 1) >= mark_disagrees) return std::nullopt;
    const Verdict verdict = marked_verdict(mark(lane, frame));
    if (disagreement ? mark(lane, frame) >= mark_disagrees
                     : is_fault(verdict) && verdict != marked_verdict(mark(lane, frame - 1)))
      found = lane;
  }
  return found;
}

void show_mark(Editor& editor, std::size_t frame, std::size_t lane) {
  seek(editor, static_cast<Index>(frame));
  editor.view.lane = lane;
}

void pause_if_asked(Editor& editor) {
  Playback& playback = editor.playback;
  std::size_t ready = editor.view.frame;
  for (const LiveLane& live : editor.runs.lanes()) {
    if (!live.marks.empty()) ready = std::min(ready, live.marks.size());
  }
  while (playback.checked < ready) {
    const std::size_t frame = ++playback.checked;
    const auto fault = editor.settings.pause_on_fault ? lane_marked_at(editor, frame, false) : std::nullopt;
    const auto odd =
        editor.settings.pause_on_disagreement ? lane_marked_at(editor, frame, true) : std::nullopt;
    if (!fault && !odd) continue;
    const LiveLane& live = editor.runs.lanes()[fault ? *fault : *odd];
    say(editor,
        fmt::format("Paused at frame {}: {} {}. {} goes on; Shift+F zooms to the box.", frame,
                    title_of(live.lane),
                    fault ? fmt::format("is {}", verdict_label(live.marked[frame - 1].judgement)) : "differs",
                    playback.mode == Playback::Mode::driving ? "P" : "Space"));
    return show_mark(editor, frame, fault ? *fault : *odd);
  }
}

void start_playing(Editor& editor, Playback::Mode mode, std::size_t checked) {
  editor.playback = {mode, editor.playback.speed, 0, checked};
  editor.view.decision.reset();
  editor.message.clear();
}

}  // namespace

Controls controls_for(const Map& map) {
  const Vec2 scale = map.layout().tile / 16;
  const Controls usual;
  return {false,
          usual.run * scale.x,
          usual.acceleration * scale.x,
          usual.jump * scale.y,
          usual.gravity * scale.y,
          usual.fall * scale.y};
}

void toggle_replay(Editor& editor) {
  if (editor.playback.mode != Playback::Mode::paused)
    return seek(editor, static_cast<Index>(editor.view.frame));
  if (editor.frame_total == 1)
    return say(editor, "There is only one frame. Add more in the Boxes tab, or press P to drive the box.");
  if (editor.view.frame == editor.frame_total) editor.view.frame = 1;
  start_playing(editor, Playback::Mode::replaying, editor.view.frame);
}

void toggle_driving(Editor& editor) {
  if (editor.playback.mode == Playback::Mode::driving)
    return seek(editor, static_cast<Index>(editor.view.frame));
  // A game's log is kept as it is, and a new box plays beside it.
  if (selected_box(editor) == nullptr || std::holds_alternative<Logged>(selected_box(editor)->drive))
    add_box_in_view(editor);
  if (selected_box(editor) == nullptr) return;
  const std::size_t frame = editor.view.frame;
  const std::size_t frames_before = frame_count(*selected_box(editor));
  const std::size_t expected_before = editor.scene().expect->size();
  edit_box(editor, "Drive the box", [&](SceneBox& box) {
    if (!std::holds_alternative<Played>(box.drive)) box.drive = Played{controls_for(*editor.scene().map), {}};
    SharedList<Keys>& keys = std::get<Played>(box.drive).keys;
    keys = std::vector(keys->begin(),
                       keys->begin() + static_cast<std::ptrdiff_t>(std::min(frame, keys->size())));
  });
  const std::size_t frames_kept = frame_count(*selected_box(editor));
  start_playing(editor, Playback::Mode::driving, frames_kept);
  const std::size_t dropped = expected_before - editor.scene().expect->size();
  if (frames_before - frames_kept <= 1 && dropped == 0) return;
  say(editor, fmt::format("Arrows move, space jumps, P stops. Your keys replace {}{}; Ctrl+Z undoes that.",
                          counted(frames_before - frames_kept, "frame"),
                          dropped > 0 ? " and " + counted(dropped, "expectation") : ""));
}

void advance_playback(Editor& editor, double seconds) {
  Playback& playback = editor.playback;
  const bool driving = playback.mode == Playback::Mode::driving;
  const bool can_drive =
      selected_box(editor) != nullptr && std::holds_alternative<Played>(selected_box(editor)->drive);
  if (!editor.dialogs.empty() || (driving && (!can_drive || ImGui::IsKeyPressed(ImGuiKey_Escape))))
    playback.mode = Playback::Mode::paused;
  // A pause comes as a surprise, and the arrows still held must not nudge the box.
  const bool still_playing = driving || (playback.hands_on_keys > 0 && keys_held() != 0);
  playback.hands_on_keys = still_playing ? 0.4 : playback.hands_on_keys - seconds;
  if (playback.mode == Playback::Mode::paused) return;

  playback.tapped |= keys_held();
  playback.frames_owed =
      std::min(playback.frames_owed + seconds * frames_per_second * playback.speed, most_frames_at_once);
  const auto count = static_cast<std::size_t>(playback.frames_owed);
  playback.frames_owed -= static_cast<double>(count);
  if (driving && count > 0) record_keys(editor, count);
  if (!driving) editor.view.frame += count;
  sync(editor);
  pause_if_asked(editor);
  if (!driving && editor.view.frame == editor.frame_total) playback.mode = Playback::Mode::paused;
}

void step_decision(Editor& editor, bool forward) {
  // After the last decision comes the whole frame, and after that its start again.
  const std::size_t whole = std::max<std::size_t>(editor.decisions.size(), 1);
  const std::size_t next = (editor.view.decision.value_or(whole) + (forward ? 1 : whole)) % (whole + 1);
  editor.view.decision = next == whole ? std::nullopt : std::optional(next);
  editor.playback.mode = Playback::Mode::paused;
}

void jump_to_mark(Editor& editor, bool forward, bool disagreement) {
  for (std::size_t frame = editor.view.frame; forward ? ++frame <= editor.frame_total : --frame >= 1;) {
    if (const auto lane = lane_marked_at(editor, frame, disagreement)) return show_mark(editor, frame, *lane);
  }
  say(editor, fmt::format("This box has no {} {} this frame.",
                          disagreement ? "new disagreement" : "new fault", forward ? "after" : "before"));
}

}  // namespace tilescope
