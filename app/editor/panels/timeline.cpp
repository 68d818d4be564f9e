// The transport buttons, one row of marks per lane, and a plot of the selected lane.
#include <fmt/format.h>

#include "base/text.hpp"
#include "editor/panels/panels.hpp"
#include "editor/widgets/widgets.hpp"
#include "render/icons.hpp"

namespace tilescope {
namespace {

/// Maps frames, counted from 0, to the screen.
struct FrameAxis {
  Box strip;
  double first;
  double span;

  double x_of(double frame) const { return strip.at.x + (frame - first) / span * strip.size.x; }
  double frame_at(double x) const { return first + (x - strip.at.x) / strip.size.x * span; }

  /// Visits the frames in groups about two pixels wide, or one by one where they are wider.
  template <class Function>
  void for_each_group(std::size_t count, Function visit) const {
    const auto stride = static_cast<std::size_t>(std::ceil(2 * span / strip.size.x));
    const std::size_t last = std::min(count, static_cast<std::size_t>(first + span) + 1);
    for (std::size_t frame = static_cast<std::size_t>(first) / stride * stride; frame < last; frame += stride)
      visit(frame, std::min(frame + stride, count));
  }
};

struct SpeedInfo {
  double value;
  std::string_view title;
};

constexpr std::array speed_infos{SpeedInfo{1, "Full speed"}, SpeedInfo{0.5, "Half speed"},
                                 SpeedInfo{0.25, "Quarter"}, SpeedInfo{0.1, "One tenth"},
                                 SpeedInfo{1.0 / 30, "Crawl"}};

void draw_transport(OpenScene& open, const Look& look, Settings& settings, Actions& actions) {
  const auto button = [&](ActionId action, const std::string& label, double gap = 3) {
    action_button(look, actions, action, label);
    ImGui::SameLine(0, scaled(look, gap));
  };
  const auto caption = [&](const std::string& words, double gap) {
    text(words, look.theme->muted);
    ImGui::SameLine(0, scaled(look, gap));
  };
  button(ActionId::first_frame, icon::first);
  button(ActionId::previous_frame, icon::back);
  button(ActionId::play,
         fmt::format("  {}  ", open.playback.mode == Playback::Mode::paused ? icon::play : icon::pause));
  button(ActionId::next_frame, icon::forward);
  button(ActionId::last_frame, icon::last, 12);
  caption("Frame", 6);
  auto frame = static_cast<Index>(open.frame_number());
  ImGui::SetNextItemWidth(scaled(look, open.frame_total() > 9999 ? 80 : 52));
  if (ImGui::InputScalar("##frame", ImGuiDataType_S64, &frame)) open.seek(frame);
  ImGui::SameLine();
  caption("of " + with_commas(open.frame_total()), 16);
  // What does not fit is in the Run menu too.
  const auto has_room = [&](double width) { return ImGui::GetContentRegionAvail().x >= scaled(look, width); };
  const bool roomy = has_room(400);
  caption(roomy ? "Fault" : icon::warning, 6);
  button(ActionId::previous_fault, icon::left);
  button(ActionId::next_fault, icon::right, 12);
  caption(roomy ? "Disagreement" : "≠", 6);
  button(ActionId::previous_disagreement, icon::left);
  button(ActionId::next_disagreement, icon::right, 16);

  ImGui::SetNextItemWidth(scaled(look, 108));
  enum_combo("##speed", speed_infos, settings.playback_speed);
  ImGui::SameLine(0, scaled(look, 16));
  if (!has_room(270)) return ImGui::NewLine();
  caption("Pause on", 6);
  ImGui::Checkbox("a fault", &settings.pause_on_fault);
  ImGui::SameLine();
  ImGui::Checkbox("disagreement", &settings.pause_on_disagreement);
}

FrameAxis steer_timeline(OpenScene& open, const Box& strip) {
  View& view = open.view;
  const ImGuiIO& io = ImGui::GetIO();
  const auto total = static_cast<double>(open.frame_total());
  FrameAxis axis{strip, view.timeline_first,
                 view.timeline_span > 0 ? std::min(view.timeline_span, total) : total};
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    const double pivot = axis.frame_at(io.MousePos.x);
    const double span = std::clamp(axis.span * std::pow(0.75, io.MouseWheel), std::min(8.0, total), total);
    axis = {strip, pivot - (pivot - axis.first) * span / axis.span, span};
  }
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
      axis.first -= io.MouseDelta.x / strip.size.x * axis.span;
    } else if (io.MousePos.x >= strip.at.x || ImGui::GetIO().MouseClickedPos[0].x >= strip.at.x) {
      open.seek(static_cast<Index>(std::floor(axis.frame_at(io.MousePos.x))) + 1);
    }
  }
  const auto now = static_cast<double>(open.frame_number());
  if (view.timeline_frame != open.frame_number())
    axis.first = std::max(std::min(axis.first, now - 1), now - axis.span);
  view.timeline_frame = open.frame_number();
  axis.first = std::clamp(axis.first, 0.0, total - axis.span);
  view.timeline_first = axis.first;
  view.timeline_span = axis.span < total ? axis.span : 0;
  return axis;
}

/// One mark for several frames. It has the first fault, or else any verdict but `ok`.
FrameMark merged(std::span<const FrameMark> marks) {
  FrameMark all;
  for (const FrameMark& mark : marks) {
    if (mark.verdict != Verdict::ok && !is_fault(all.verdict)) all.verdict = mark.verdict;
    all.disagrees = all.disagrees || mark.disagrees;
  }
  return all;
}

/// A fault is a full bar and a disagreement an underline, so that they differ in shape too.
void draw_marks(const Pen& pen, const FrameAxis& axis, const Box& row, const std::vector<FrameMark>& marks) {
  const Theme& theme = pen.theme();
  pen.fill({row.at, {axis.x_of(static_cast<double>(marks.size())) - row.at.x, row.size.y}}, theme.control);
  axis.for_each_group(marks.size(), [&](std::size_t first, std::size_t end) {
    const auto [worst, disagrees] = merged(std::span(marks).subspan(first, end - first));
    const double left = axis.x_of(static_cast<double>(first));
    const double width = std::max(axis.x_of(static_cast<double>(end)) - left, 2.0);
    const Box bar{{left, row.at.y}, {width, row.size.y - pen.scaled(4)}};
    const bool worded = width > pen.scaled(70) && row.size.y >= pen.scaled(14);
    if (worst != Verdict::ok)
      pen.fill(bar, faded(theme.of(worst), !is_fault(worst) ? 0.3F : worded ? 0.25F : 0.9F));
    if (worst != Verdict::ok && worded)
      pen.text(row.at + Vec2{left - row.at.x + 5, -1}, name_of(worst), {pen.look().fonts.regular, 14},
               theme.of(worst));
    if (disagrees)
      pen.fill({{left, row.end().y - pen.scaled(2.5)}, {width, pen.scaled(2.5)}}, theme.disagree);
    if (width > pen.scaled(7)) pen.fill({{left, row.at.y}, {1, row.size.y}}, theme.panel);
  });
}

void draw_plot(const Pen& pen, const FrameAxis& axis, const Box& place, const Track& track) {
  struct PlotPoint {
    double x;
    Vec2 at;
    double push;
  };
  std::vector<PlotPoint> samples;
  Box range{track.size() > 0
                ? track[std::min(track.size() - 1, static_cast<std::size_t>(axis.first))].end().at
                : Vec2{},
            {}};
  double most_push = 1e-9;
  axis.for_each_group(track.size(), [&](std::size_t first, std::size_t end) {
    double push = 0;
    for (std::size_t frame = first; frame < end; frame += 1 + (end - first) / 4)
      push = std::max(push, length(track[frame].end().at - track[frame].target().at));
    samples.push_back({axis.x_of(static_cast<double>(first + end) / 2), track[first].end().at, push});
    range = hull(range, {samples.back().at, {}});
    most_push = std::max(most_push, push);
  });
  const auto point = [&](const PlotPoint& sample, Axis on) {
    const double part = range.size[on] > 0 ? (sample.at[on] - range.at[on]) / range.size[on] : 0.5;
    return Vec2{sample.x, place.at.y + 2 + (place.size.y - 4) * (on == Axis::x ? 1 - part : part)};
  };
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const PlotPoint& sample = samples[index];
    const double height = place.size.y * sample.push / most_push;
    pen.fill({{sample.x - 1, place.end().y - height}, {2, height}}, faded(pen.theme().push, 0.7F));
    for (const Axis on : axes) {
      if (index > 0)
        pen.line(point(samples[index - 1], on), point(sample, on),
                 {on == Axis::x ? pen.theme().accent : pen.theme().text, on == Axis::x ? 2.0 : 1.0});
    }
  }
}

void draw_plot_key(const Pen& pen, Vec2 at) {
  const TextStyle type{pen.look().fonts.regular, 14};
  for (const auto& [word, ink] : {std::pair{"x", LineStyle{pen.theme().accent, 2}},
                                  {"y", LineStyle{pen.theme().text, 1}},
                                  {"push", LineStyle{pen.theme().push, 2}}}) {
    const Vec2 half = word[0] == 'p' ? Vec2{0, pen.scaled(5)} : Vec2{pen.scaled(6), 0};
    const Vec2 middle = at + Vec2{pen.scaled(6), pen.scaled(8)};
    pen.line(middle - half, middle + half, ink);
    pen.text(at + Vec2{pen.scaled(16), 0}, word, type, pen.theme().muted);
    at.x += pen.scaled(36);
  }
}

}  // namespace

void draw_timeline(OpenScene& open, const Look& look, Settings& settings, Actions& actions) {
  draw_transport(open, look, settings, actions);
  const Box area{vec(ImGui::GetCursorScreenPos()), vec(ImGui::GetContentRegionAvail())};
  const double names_width = scaled(look, 150);
  const Box strip{area.at + Vec2{names_width, 0}, area.size - Vec2{names_width, 0}};
  if (strip.size.x < 8 || strip.size.y < 8) return;
  ImGui::InvisibleButton("strip", im(area.size),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  const FrameAxis axis = steer_timeline(open, strip);
  if (!ImGui::IsItemActive())
    tooltip(
        "Bars are faults, and underlines are disagreement.\nDrag to scrub. The wheel zooms, and the right "
        "button pans.");

  const std::vector<LiveLane>& lanes = open.runs().lanes();
  const auto count = static_cast<double>(lanes.size());
  const double pitch = std::floor(std::min<double>(scaled(look, 19), area.size.y / (count + 1.4)));
  const Pen names(ImGui::GetWindowDrawList(), look, area);
  const TextStyle type{look.fonts.regular, std::clamp(pitch / look.scale, 8.0, 15.0)};
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    const Vec2 down{0, pitch * static_cast<double>(lane)};
    if (ImGui::IsItemActivated() && holds({area.at + down, {area.size.x, pitch}}, vec(ImGui::GetMousePos())))
      open.select_lane(lane);
    names.text(
        area.at + down,
        names.shortened(fmt::format("{}  {}", lane + 1, title_of(lanes[lane].lane)), type, names_width - 8),
        type, lane == open.lane_index() ? look.theme->text : look.theme->muted);
    draw_marks(Pen(names.list(), look, strip), axis, {strip.at + down, {strip.size.x, pitch - 2}},
               lanes[lane].marks);
  }
  const Box plot{strip.at + Vec2{0, pitch * count + 2}, strip.size - Vec2{0, pitch * count + 2}};
  draw_plot_key(names, {area.at.x, plot.center().y - names.scaled(8)});
  const Pen pen(names.list(), look, strip);
  pen.fill(plot, look.theme->canvas);
  if (open.lane_index() < lanes.size() && open.frame_total() > 1)
    draw_plot(pen, axis, plot, lanes[open.lane_index()].track);
  if (open.frame_total() == 1) {
    pen.text({plot.at.x + 6, plot.center().y - pen.scaled(8)},
             "One frame so far. Add more in the Boxes tab, or press P and play.", {type.font, 15},
             look.theme->muted);
    return;
  }
  const double left = axis.x_of(static_cast<double>(open.frame_number() - 1));
  pen.outline({{left, strip.at.y}, {std::max(strip.size.x / axis.span - 1, 1.0), strip.size.y - 1}},
              {look.theme->accent, 1.5});
}

}  // namespace tilescope
