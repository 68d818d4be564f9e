// The lanes themselves.
#include "editor/panels/panels.hpp"
#include "editor/tools/tools.hpp"
#include "editor/widgets/widgets.hpp"
#include "render/lane_view.hpp"
#include "scene/file/lane_spec.hpp"

namespace tilescope {
namespace {

std::string lane_status(const OpenScene& open, const LiveLane& live) {
  if (!open.may_run(live.lane)) return "not run: it needs your consent";
  if (!live.run->error.empty()) return live.run->error;
  if (open.selected_box() == nullptr) return "no box yet";
  if (open.frame_number() > open.frames_played()) return "not played this far";
  const bool unlogged =
      live.lane.is<Recording>() && !std::holds_alternative<Logged>(open.selected_box()->drive);
  return unlogged ? "this box is not in the recording" : "working...";
}

std::vector<LaneView> lane_views(const OpenScene& open) {
  std::vector<LaneView> views;
  std::vector<const Frame*> results;
  for (const LiveLane& live : open.runs().lanes()) {
    LaneView& view = views.emplace_back(view_of(*live.run, live.lane, results.size()));
    view.status = lane_status(open, live);
    view.diagnosis = open.diagnoses().of(live);
    view.selected = view.number == open.lane_index();
    view.faults = open.fault_maps.faults_of(live.lane.id);
    view.fault_samples = open.fault_maps.samples_of(live.lane.id);
    if (const auto shown = open.decisions_shown(); shown && view.selected)
      view.events_shown = *shown == 0 ? 0 : open.decisions()[*shown - 1].event + 1;
    // A lane that is a frame behind does not disagree.
    results.push_back(open.is_current(*live.run) ? view.chosen.frame : nullptr);
  }
  const std::vector<bool> odd = open.runs().disagreeing(results);
  for (LaneView& view : views) view.disagrees = odd[view.number];
  return views;
}

std::optional<FaultMapRequest> fault_request(const OpenScene& open, const Look& look, std::size_t lane) {
  const std::vector<Lane>& lanes = open.scene().lanes;
  const Frame* frame = open.selected_frame();
  const auto can_scan = [&](std::size_t index) {
    return !lanes[index].is<Recording>() && open.may_run(lanes[index]);
  };
  if (open.view.faults == FaultView::off || frame == nullptr || !can_scan(lane) ||
      (open.view.canvases.size() == 1 && lane != open.lane_index()))
    return std::nullopt;
  const Step& step = frame->query.step;
  const Viewport view{open.view.camera, open.view.canvases[0].screen};
  FaultMapRequest request{
      .map = open.scene().map,
      .lane = lanes[lane],
      .rival = std::nullopt,
      .size = step.box.size,
      .move = step.move,
      .lattice = lattice_over(view.visible(), step.box.size, look.scale / view.camera.zoom)};
  if (open.view.faults == FaultView::by_verdict) return request;
  // The selected lane is what the others are held against; it takes the next one itself.
  const std::size_t rival = lane == open.lane_index() ? (lane + 1) % lanes.size() : open.lane_index();
  request.rival = lanes[rival];
  return can_scan(rival) ? std::optional(request) : std::nullopt;
}

void request_fault_maps(OpenScene& open, const Look& look) {
  std::vector<FaultMapRequest> requests;
  for (std::size_t lane = 0; lane < open.scene().lanes.size(); ++lane) {
    if (auto request = fault_request(open, look, lane)) requests.push_back(std::move(*request));
  }
  open.fault_maps.request(requests, open.make_stepper());
}

/// A lane with no result still shows where the boxes start.
void draw_unsolved_boxes(const OpenScene& open, Sketch& sketch) {
  constexpr std::size_t most_drawn = 400;
  const std::vector<SceneBox>& boxes = open.scene().boxes;
  for (std::size_t box = 0; box < std::min(boxes.size(), most_drawn); ++box)
    sketch.outline(boxes[box].box, {sketch.pen.theme().start, 1.5, Stroke::dotted});
}

void take_header_clicks(OpenScene& open, const std::vector<Box>& headers) {
  for (std::size_t lane = 0; lane < headers.size(); ++lane) {
    ImGui::SetCursorScreenPos(im(headers[lane].at));
    ImGui::PushID(static_cast<int>(lane));
    if (ImGui::InvisibleButton("header", im(headers[lane].size))) open.select_lane(lane);
    ImGui::PopID();
    if (lane < open.scene().lanes.size())
      tooltip(name_of(open.scene().lanes[lane]) + "\nClick to explain this lane.");
  }
}

void take_canvas_input(OpenScene& open, const Look& look, Snap snap, Actions& actions) {
  if (open.tools.drag && open.tools.drag->canvas >= open.view.canvases.size()) open.tools.drag.reset();
  for (std::size_t canvas = 0; canvas < open.view.canvases.size(); ++canvas) {
    ImGui::SetCursorScreenPos(im(open.view.canvases[canvas].screen.at));
    ImGui::PushID(static_cast<int>(canvas));
    ImGui::InvisibleButton("canvas", im(open.view.canvases[canvas].screen.size),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    ImGui::PopID();
    actions.attempt([&] {
      handle_pointer(open, look, snap, canvas, open.view.canvases.size() == 1 ? open.lane_index() : canvas);
    });
  }
}

}  // namespace

void draw_canvases(OpenScene& open, const Look& look, const Settings& settings, Actions& actions,
                   const GridPainter& painter) {
  View& view = open.view;
  const Box area{vec(ImGui::GetCursorScreenPos()), vec(ImGui::GetContentRegionAvail())};
  const std::size_t count = open.scene().lanes.size();
  const Vec2 header{0, count == 0 ? 0 : header_height(look)};
  const bool single = settings.overlaid || count == 0 ||
                      lane_boxes(area, count, scaled(look, 4))[0].size.y < header.y + scaled(look, 24);
  std::vector<Box> headers =
      count == 0 ? std::vector<Box>()
                 : lane_boxes(single ? Box{area.at, {area.size.x, 1}} : area, count, scaled(look, 4));
  view.pointer.reset();
  view.pointer_note.clear();
  view.canvases.clear();
  for (const Box& place : single ? std::vector{area} : headers)
    view.canvases.push_back({view.camera, {place.at + header, place.size - header}});
  for (Box& place : headers) place.size = {std::max(place.size.x, 1.0), header.y};
  if (std::min(view.canvases[0].screen.size.x, view.canvases[0].screen.size.y) < 8) {
    view.canvases.clear();
    return wrapped(
        "There is no room for the lanes. Enlarge the window, or press Ctrl+- for a smaller interface.");
  }

  take_header_clicks(open, headers);
  take_canvas_input(open, look, settings.snap, actions);
  steer_camera(open, look, view.canvases[0].screen.size);
  request_fault_maps(open, look);

  const std::vector<LaneView> lanes = lane_views(open);
  const MapBackground background{painter, *open.scene().map, open.picture(), settings.overlays,
                                 settings.show_art};
  for (const LaneView& lane : lanes)
    draw_lane_header(Pen(ImGui::GetWindowDrawList(), look, headers[lane.number]), headers[lane.number], lane);
  for (std::size_t canvas = 0; canvas < view.canvases.size(); ++canvas) {
    Viewport& viewport = view.canvases[canvas];
    viewport.camera = view.camera;
    const std::size_t lane = single ? open.lane_index() : canvas;
    const Pen pen(ImGui::GetWindowDrawList(), look, viewport.screen);
    Sketch sketch = single ? draw_lanes_overlaid(pen, viewport, background, lanes)
                           : draw_lane(pen, viewport, background, lanes[lane]);
    if (lanes.empty() || lanes[lane].chosen.frame == nullptr) draw_unsolved_boxes(open, sketch);
    draw_tile_cursor(open, sketch);
    draw_box_handles(open, sketch, lane);
    // Labels cannot be read while they fly.
    if (open.playback.mode != Playback::Mode::paused)
      std::erase_if(sketch.labels, [](const Label& label) { return label.priority < essential_priority; });
    sketch.finish();
  }
}

}  // namespace tilescope
