// The buttons that move through frames.
#include "editor/panels/panels.hpp"
#include "editor/tools/follow.hpp"

namespace tilescope {
namespace {

constexpr std::array<Titled<double>, 5> speed_infos{
    {{1, "Full speed"}, {0.5, "Half speed"}, {0.25, "Quarter"}, {0.1, "One tenth"}, {1.0 / 30, "Crawl"}}};

void draw_play_button(const OpenScene& open, const Look& look, Actions& actions) {
  action_button(look, actions, ActionId::play,
                fmt::format("  {}  ", open.is_flowing() ? icon::pause : icon::play), 3);
}

}  // namespace

void draw_short_transport(OpenScene& open, const Look& look, Actions& actions) {
  if (open.playback.is_driving()) return action_button(look, actions, ActionId::drive, "Stop driving");
  if (open.frame_total() == 1) {
    ImGui::AlignTextToFramePadding();
    return one_line(look, "Drag the box or its arrow.", look.theme->muted);
  }
  draw_play_button(open, look, actions);
  action_button(look, actions, ActionId::previous_frame, icon::back, 3);
  action_button(look, actions, ActionId::next_frame, icon::forward, 3);
  auto frame = static_cast<int>(open.frame_number());
  const auto last = static_cast<int>(open.frame_total());
  const std::string label = open.following ? fmt::format("Frame {}", open.frame_name(open.frame_number()))
                                           : fmt::format("Frame %d of {}", last);
  ImGui::SetNextItemWidth(-FLT_MIN);
  // The number shows through the handle.
  ImGui::PushStyleColor(ImGuiCol_SliderGrab, faded(look.theme->accent, 0.45F));
  if (ImGui::SliderInt("##frame", &frame, 1, last, label.c_str())) open.seek(frame);
  ImGui::PopStyleColor();
}

void draw_transport(OpenScene& open, const Look& look, Settings& settings, Actions& actions) {
  const auto caption = [&](const std::string& words, double gap) {
    text(words, look.theme->muted);
    ImGui::SameLine(0, scaled(look, gap));
  };
  action_button(look, actions, ActionId::first_frame, icon::first, 3);
  action_button(look, actions, ActionId::previous_frame, icon::back, 3);
  draw_play_button(open, look, actions);
  action_button(look, actions, ActionId::next_frame, icon::forward, 3);
  action_button(look, actions, ActionId::last_frame, icon::last, 12);
  caption("Frame", 6);
  std::int64_t frame = open.frame_name(open.frame_number());
  const std::int64_t last = open.frame_name(open.frame_total());
  ImGui::SetNextItemWidth(scaled(look, last > 9999 ? 80 : 52));
  if (ImGui::InputScalar("##frame", ImGuiDataType_S64, &frame))
    open.following ? seek_game_frame(open, frame) : open.seek(frame);
  ImGui::SameLine();
  const bool counts_from_1 = open.frame_name(1) == 1 && last == static_cast<std::int64_t>(open.frame_total());
  caption(counts_from_1 ? "of " + with_commas(open.frame_total())
                        : fmt::format("in {} to {}", open.frame_name(1), last),
          16);
  if (open.frame_total() == 1 && !open.following)
    return one_line(look, "One frame so far. Add more in the Boxes tab, or press P and play.",
                    look.theme->muted);
  // What does not fit is in the Run menu too.
  const auto has_room = [&](double width) { return ImGui::GetContentRegionAvail().x >= scaled(look, width); };
  const bool roomy = has_room(460);
  caption(roomy ? "Fault" : icon::warning, 6);
  action_button(look, actions, ActionId::previous_fault, icon::left, 3);
  action_button(look, actions, ActionId::next_fault, icon::right, 3);
  action_button(look, actions, ActionId::worst_fault, "Worst", 12);
  caption(roomy ? "Disagreement" : "≠", 6);
  action_button(look, actions, ActionId::previous_disagreement, icon::left, 3);
  action_button(look, actions, ActionId::next_disagreement, icon::right, 16);

  if (!has_room(110)) return ImGui::NewLine();
  ImGui::SetNextItemWidth(scaled(look, 108));
  enum_combo("##speed", speed_infos, settings.playback_speed);
  ImGui::SameLine(0, scaled(look, 16));
  if (!has_room(270)) return ImGui::NewLine();
  caption("Pause on", 6);
  checkbox("a fault", settings.pause_on_fault);
  ImGui::SameLine();
  checkbox("disagreement", settings.pause_on_disagreement);
}

}  // namespace tilescope
