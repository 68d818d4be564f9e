// One row of marks per lane, and a plot of the selected lane.
#include <fmt/format.h>

#include "base/text.hpp"
#include "editor/panels/panels.hpp"
#include "editor/widgets/widgets.hpp"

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

FrameAxis steer_timeline(OpenScene& open, const Box& strip) {
  View& view = open.view;
  const ImGuiIO& io = ImGui::GetIO();
  const auto total = static_cast<double>(open.frame_total());
  FrameAxis axis{strip, view.timeline_first,
                 view.timeline_span > 0 ? std::min(view.timeline_span, total) : total};
  if (ImGui::IsItemHovered() && io.MouseWheel != 0 && io.MousePos.x >= strip.at.x) {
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

/// One mark for several frames. It has the largest fault, or else any verdict but `ok`.
FrameMark merged(std::span<const FrameMark> marks) {
  FrameMark all;
  for (const FrameMark& mark : marks) {
    all.disagrees = all.disagrees || mark.disagrees;
    if (mark.verdict == Verdict::ok || (is_fault(all.verdict) && mark.severity <= all.severity)) continue;
    all.verdict = mark.verdict;
    all.severity = mark.severity;
  }
  return all;
}

/// A fault is a bar, as high as it is large, and a disagreement an underline, so that they differ in shape
/// too.
void draw_marks(const Pen& pen, const FrameAxis& axis, const Box& row, const std::vector<FrameMark>& marks) {
  const Theme& theme = pen.theme();
  pen.fill({row.at, {axis.x_of(static_cast<double>(marks.size())) - row.at.x, row.size.y}}, theme.control);
  axis.for_each_group(marks.size(), [&](std::size_t first, std::size_t end) {
    const auto [worst, disagrees, severity] = merged(std::span(marks).subspan(first, end - first));
    const double left = axis.x_of(static_cast<double>(first));
    const double width = std::max(axis.x_of(static_cast<double>(end)) - left, 2.0);
    const bool worded = width > pen.scaled(70);
    const double room = row.size.y - pen.scaled(3);
    const double height = worded || !is_fault(worst) ? room : room * (0.2 + 0.8 * severity / 255);
    if (worst != Verdict::ok) {
      pen.fill({{left, row.at.y + room - height}, {width, height}},
               faded(theme.of(worst), !is_fault(worst) ? 0.3F
                                      : worded         ? 0.25F
                                                       : 0.9F));
    }
    if (worst != Verdict::ok && worded)
      pen.text({left + 5, row.at.y + (room - pen.scaled(14)) / 2}, name_of(worst),
               {pen.look().fonts.regular, 14}, theme.of(worst));
    if (disagrees)
      pen.fill({{left, row.end().y - pen.scaled(2)}, {width, pen.scaled(2)}}, faded(theme.disagree, 0.7F));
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
                ? track[std::min(track.size() - 1, static_cast<std::size_t>(axis.first))].last().end().at
                : Vec2{},
            {}};
  double most_push = 1e-9;
  axis.for_each_group(track.size(), [&](std::size_t first, std::size_t end) {
    double push = 0;
    for (std::size_t frame = first; frame < end; frame += 1 + (end - first) / 4)
      push = std::max(push, length(track[frame].last().end().at - track[frame].last().target().at));
    samples.push_back({axis.x_of(static_cast<double>(first + end) / 2), track[first].last().end().at, push});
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

/// The lanes that have a row.
struct LaneRows {
  std::size_t first = 0;
  std::size_t count = 0;
  double pitch = 0;
};

/// Rows keep a height that can be read. Of more lanes than fit, the wheel over their names scrolls.
LaneRows choose_rows(OpenScene& open, const Look& look, const Box& area, bool is_over_names) {
  constexpr double least_pitch = 17;
  constexpr double most_pitch = 30;
  constexpr double least_plot = 22;
  View& view = open.view;
  const std::size_t lanes = open.scene().lanes.size();
  const double room = area.size.y / look.scale - least_plot;
  const std::size_t count = std::min(lanes, static_cast<std::size_t>(std::max(room / least_pitch, 1.0)));
  if (count == 0) return {};
  auto top = static_cast<Index>(view.timeline_top);
  if (is_over_names) top -= static_cast<Index>(ImGui::GetIO().MouseWheel);
  const auto selected = static_cast<Index>(open.lane_index());
  if (view.timeline_lane != open.lane_index() || view.timeline_rows != count)
    top = std::clamp(top, selected + 1 - static_cast<Index>(count), selected);
  view.timeline_rows = count;
  view.timeline_lane = open.lane_index();
  view.timeline_top = static_cast<std::size_t>(std::clamp<Index>(top, 0, static_cast<Index>(lanes - count)));
  return {view.timeline_top, count,
          std::floor(std::clamp(room / static_cast<double>(count), least_pitch, most_pitch) * look.scale)};
}

}  // namespace

void draw_timeline(OpenScene& open, const Look& look) {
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
        "Bars are faults, as high as they are large, and underlines are disagreement.\n"
        "Drag to scrub. The wheel zooms, and the right button pans. Over the names, the wheel scrolls.");

  const std::vector<LiveLane>& lanes = open.runs().lanes();
  const LaneRows rows =
      choose_rows(open, look, area, ImGui::IsItemHovered() && ImGui::GetMousePos().x < strip.at.x);
  const Pen names(ImGui::GetWindowDrawList(), look, area);
  const TextStyle type{look.fonts.regular, 15};
  Vec2 down{};
  for (std::size_t lane = rows.first; lane < rows.first + rows.count; ++lane, down.y += rows.pitch) {
    if (ImGui::IsItemActivated() &&
        holds({area.at + down, {names_width, rows.pitch}}, vec(ImGui::GetMousePos())))
      open.select_lane(lane);
    names.text(
        area.at + down + Vec2{0, (rows.pitch - names.scaled(17)) / 2},
        names.shortened(fmt::format("{}  {}", lane + 1, title_of(lanes[lane].lane)), type, names_width - 8),
        type, lane == open.lane_index() ? look.theme->text : look.theme->muted);
    draw_marks(Pen(names.list(), look, strip), axis, {strip.at + down, {strip.size.x, rows.pitch - 2}},
               lanes[lane].marks);
  }
  const Box plot{strip.at + down, strip.size - down};
  const Vec2 key{area.at.x, plot.center().y - names.scaled(8)};
  if (rows.count == lanes.size()) {
    draw_plot_key(names, key);
  } else {
    names.text(key,
               fmt::format("{} to {} of {} lanes", rows.first + 1, rows.first + rows.count, lanes.size()),
               type, look.theme->accent);
  }
  const Pen pen(names.list(), look, strip);
  pen.fill(plot, look.theme->canvas);
  if (open.lane_index() < lanes.size()) draw_plot(pen, axis, plot, lanes[open.lane_index()].track);
  const double left = axis.x_of(static_cast<double>(open.frame_number() - 1));
  pen.outline({{left, strip.at.y}, {std::max(strip.size.x / axis.span - 1, 1.0), strip.size.y - 1}},
              {look.theme->accent, 1.5});
}

}  // namespace tilescope
