// The lanes themselves.
#include "editor/panels.hpp"
#include "editor/tools.hpp"
#include "editor/widgets.hpp"
#include "render/lane_view.hpp"

namespace tilescope {
namespace {

void add_boxes(LaneView& view, const LaneRun& run, const Editor& editor) {
  const std::size_t number = run.request.frame;
  for (std::size_t box = 0; run.tracks && box < run.tracks->size(); ++box) {
    const NamedFrame named{run.request.scene->boxes[box].name, run.frame(box, number)};
    if (named.frame != nullptr) (box == run.request.box ? view.chosen : view.others.emplace_back()) = named;
  }
  if (view.chosen.frame == nullptr || !shows(editor.settings.overlays, Overlay::trails)) return;
  for (std::size_t past = number - std::min(number - 1, trail_length); past <= number; ++past) {
    const Frame& frame = *run.frame(run.request.box, past);
    view.trail.push_back({frame.end().center(), frame.judgement.verdict});
  }
}

std::string lane_status(const Editor& editor, const LiveLane& live) {
  if (!live.lane.trusted) return "not run: it needs your consent";
  if (!live.run->error.empty()) return live.run->error;
  if (selected_box(editor) == nullptr) return "no box yet";
  if (editor.view.frame > editor.frames_played) return "not played this far";
  const bool unlogged = kind_of(live.lane) == LaneKind::recording &&
                        !std::holds_alternative<Logged>(selected_box(editor)->drive);
  return unlogged ? "this box is not in the recording" : "working...";
}

std::vector<LaneView> lane_views(const Editor& editor) {
  std::vector<LaneView> views;
  std::vector<const Frame*> results;
  for (const LiveLane& live : editor.runs.lanes()) {
    LaneView& view = views.emplace_back(
        LaneView{title_of(live.lane), results.size(), {}, lane_status(editor, live), live.run->trace.get()});
    add_boxes(view, *live.run, editor);
    view.selected = view.number == editor.view.lane;
    view.faults = live.faults.get();
    view.fault_samples = live.fault_samples.get();
    if (const auto shown = editor.view.decision; shown && view.selected)
      view.events_shown = *shown == 0 ? 0 : editor.decisions[*shown - 1].event + 1;
    // A lane that is a frame behind does not disagree.
    results.push_back(live.run->request.frame == editor.view.frame &&
                              live.run->request.scene == editor.runnable
                          ? view.chosen.frame
                          : nullptr);
  }
  const std::vector<bool> odd = editor.runs.disagreeing(results);
  for (LaneView& view : views) view.disagrees = odd[view.number];
  return views;
}

std::optional<FaultMapRequest> fault_request(const Editor& editor, std::size_t lane) {
  const std::vector<Lane>& lanes = editor.runnable->lanes;
  const Frame* frame = selected_frame(editor);
  const auto can_scan = [&](std::size_t index) {
    return kind_of(lanes[index]) != LaneKind::recording && lanes[index].trusted;
  };
  if (editor.view.faults == FaultView::off || frame == nullptr || !can_scan(lane) ||
      (editor.view.canvases.size() == 1 && lane != editor.view.lane))
    return std::nullopt;
  const Step& step = frame->query.step;
  const Viewport view{editor.view.camera, editor.view.canvases[0].screen};
  FaultMapRequest request{editor.runnable->map,
                          lanes[lane],
                          std::nullopt,
                          step.box.size,
                          step.move,
                          lattice_over(view.visible(), step.box.size, editor.look.scale / view.camera.zoom)};
  if (editor.view.faults == FaultView::by_verdict) return request;
  // The selected lane is what the others are held against; it takes the next one itself.
  const std::size_t rival = lane == editor.view.lane ? (lane + 1) % lanes.size() : editor.view.lane;
  request.rival = lanes[rival];
  return can_scan(rival) ? std::optional(request) : std::nullopt;
}

/// A lane with no result still shows where the boxes start.
void draw_unsolved_boxes(const Editor& editor, Sketch& sketch) {
  constexpr std::size_t most_drawn = 400;
  const std::vector<SceneBox>& boxes = editor.scene().boxes;
  for (std::size_t box = 0; box < std::min(boxes.size(), most_drawn); ++box)
    sketch.outline(boxes[box].box, {editor.theme().start, 1.5, Stroke::dotted});
}

void take_input(Editor& editor, const std::vector<Box>& headers) {
  for (std::size_t lane = 0; lane < headers.size(); ++lane) {
    ImGui::SetCursorScreenPos(im(headers[lane].at));
    ImGui::PushID(static_cast<int>(lane));
    if (ImGui::InvisibleButton("header", im(headers[lane].size))) editor.view.lane = lane;
    ImGui::PopID();
    if (lane < editor.scene().lanes.size())
      tooltip(name_of(editor.scene().lanes[lane]) + "\nClick to explain this lane.");
  }
  if (editor.tools.drag && editor.tools.drag->canvas >= editor.view.canvases.size())
    editor.tools.drag.reset();
  for (std::size_t canvas = 0; canvas < editor.view.canvases.size(); ++canvas) {
    ImGui::SetCursorScreenPos(im(editor.view.canvases[canvas].screen.at));
    ImGui::PushID(static_cast<int>(canvas));
    ImGui::InvisibleButton("canvas", im(editor.view.canvases[canvas].screen.size),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    ImGui::PopID();
    attempt(editor, [&] {
      handle_pointer(editor, canvas, editor.view.canvases.size() == 1 ? editor.view.lane : canvas);
    });
  }
}

}  // namespace

void draw_canvases(Editor& editor) {
  View& view = editor.view;
  const Box area{vec(ImGui::GetCursorScreenPos()), vec(ImGui::GetContentRegionAvail())};
  const std::size_t count = editor.scene().lanes.size();
  const Vec2 header{0, count == 0 ? 0 : header_height(editor.look)};
  const bool single = editor.settings.overlaid || count == 0 ||
                      lane_boxes(area, count, scaled(editor, 4))[0].size.y < header.y + scaled(editor, 24);
  std::vector<Box> headers =
      count == 0 ? std::vector<Box>()
                 : lane_boxes(single ? Box{area.at, {area.size.x, 1}} : area, count, scaled(editor, 4));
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

  take_input(editor, headers);
  sync(editor);
  steer_camera(editor, view.canvases[0].screen.size);
  for (std::size_t lane = 0; lane < count; ++lane) editor.runs.scan(lane, fault_request(editor, lane));

  const std::vector<LaneView> lanes = lane_views(editor);
  const Stage stage{editor.painter, *editor.scene().map, editor.picture, editor.settings.overlays,
                    editor.settings.show_art};
  for (const LaneView& lane : lanes)
    draw_lane_header(Pen(ImGui::GetWindowDrawList(), editor.look, headers[lane.number]), headers[lane.number],
                     lane);
  for (std::size_t canvas = 0; canvas < view.canvases.size(); ++canvas) {
    Viewport& viewport = view.canvases[canvas];
    viewport.camera = view.camera;
    const std::size_t lane = single ? view.lane : canvas;
    const Pen pen(ImGui::GetWindowDrawList(), editor.look, viewport.screen);
    Sketch sketch = single ? draw_lanes_overlaid(pen, viewport, stage, lanes)
                           : draw_lane(pen, viewport, stage, lanes[lane]);
    if (lanes.empty() || lanes[lane].chosen.frame == nullptr) draw_unsolved_boxes(editor, sketch);
    draw_tile_cursor(editor, sketch);
    draw_box_handles(editor, sketch, lane);
    // Labels cannot be read while they fly.
    if (editor.playback.mode != Playback::Mode::paused)
      std::erase_if(sketch.labels, [](const Label& label) { return label.priority < 9; });
    sketch.finish();
  }
}

}  // namespace tilescope
