// The lanes themselves.
#include "editor/panels/canvas_parts.hpp"
#include "editor/state/leading.hpp"
#include "editor/state/window_words.hpp"
#include "editor/tools/tools.hpp"
#include "render/lane_view.hpp"

namespace tilescope {

std::string lane_status(const OpenScene& open, const LiveLane& live) {
  if (needs_desktop(live.lane)) return "not run: it needs the desktop program";
  if (std::string why = open.why_not_run(live); !why.empty()) return why;
  if (open.selected_box() == nullptr) return open.following ? "no move yet" : "no box yet";
  if (open.frame_number() > open.frames_played()) return "not played this far";
  if (live.lane.is<Recording>() && !std::holds_alternative<Logged>(open.selected_box()->drive))
    return "this box is not in the log";
  const std::string trouble = open.trouble_of(live);
  return trouble.empty() ? "Working..." : "Working... " + printable(solver_words(trouble));
}

namespace {

std::vector<LaneView> lane_views(const OpenScene& open) {
  std::vector<LaneView> views;
  std::vector<const Frame*> results;
  for (const LiveLane& live : open.runs().lanes()) {
    LaneView& view = views.emplace_back(view_of(*live.run, live.lane, results.size()));
    view.status = lane_status(open, live);
    view.diagnosis = open.diagnosis_of(live);
    view.mark = open.flaw_mark ? &*open.flaw_mark : nullptr;
    view.selected = view.number == open.lane_index();
    view.faults = open.fault_maps.picture_of(live.lane.id);
    if (view.selected) view.events_shown = open.events_shown();
    // A lane that is a frame behind does not disagree.
    results.push_back(open.is_current(*live.run) ? view.chosen.frame : nullptr);
  }
  const std::vector<bool> odd = open.runs().disagreeing(results);
  const bool has_lead = leading_lane(open.scene()).has_value();
  for (LaneView& view : views) {
    view.disagrees = odd[view.number];
    view.is_bystander = open.is_linted() && views.size() == 1 && !has_lead && open.frame_total() == 1;
    view.is_reference = has_lead && solves_alike(open.scene().lanes[view.number], reference_lane());
  }
  return views;
}

std::optional<FaultMapRequest> fault_request(const OpenScene& open, const Look& look, std::size_t lane) {
  const std::vector<Lane>& lanes = open.scene().lanes;
  const Frame* frame = open.selected_frame();
  if (open.view.faults == FaultView::off || frame == nullptr || lane >= lanes.size() ||
      !can_hunt_in(open, lanes[lane]))
    return std::nullopt;
  const Viewport view = open.viewport(0);
  FaultMapRequest request = fault_map_request(open.scene(), lanes[lane], *frame, open.frame_number(),
                                              view.visible(), look.scale / view.camera.zoom);
  if (open.view.faults == FaultView::by_verdict) return request;
  // The selected lane is what the others are held against; it takes the next one itself.
  const std::size_t rival = lane == open.lane_index() ? (lane + 1) % lanes.size() : open.lane_index();
  request.rival = lanes[rival];
  return can_hunt_in(open, lanes[rival]) ? std::optional(request) : std::nullopt;
}

void request_fault_maps(OpenScene& open, const Look& look) {
  std::vector<FaultMapRequest> requests;
  for (std::size_t canvas = 0; canvas < open.view.canvases.size(); ++canvas) {
    if (auto request = fault_request(open, look, open.lane_on(canvas)))
      requests.push_back(std::move(*request));
  }
  open.fault_maps.request(requests, open.make_lane_stepper());
}

/// A lane with no result still shows where the boxes start.
void draw_unsolved_boxes(const OpenScene& open, Sketch& sketch) {
  constexpr std::size_t most_drawn = 400;
  const std::vector<SceneBox>& boxes = open.scene().boxes;
  for (std::size_t box = 0; box < std::min(boxes.size(), most_drawn); ++box)
    sketch.outline(boxes[box].box, {sketch.theme.start, 1.5, Stroke::dotted});
}

void take_canvas_input(OpenScene& open, const Look& look, Snap snap, Actions& actions) {
  if (open.tools.drag && open.tools.drag->canvas >= open.view.canvases.size()) open.tools.drag.reset();
  for (std::size_t canvas = 0; canvas < open.view.canvases.size(); ++canvas) {
    const ScopedId id(canvas);
    hit_area("canvas", open.view.canvases[canvas].screen, ImGuiButtonFlags_MouseButtonMask_);
    name_item(fmt::format("Lane {}", open.lane_on(canvas) + 1), open.viewport(canvas).visible());
    actions.attempt([&] { handle_pointer(open, look, snap, canvas, open.lane_on(canvas)); });
  }
}

MoreLabels more_labels(const OpenScene& open, const Settings& settings) {
  const bool is_pointing = open.view.pointer && !open.tools.drag && open.tools.tool == Tool::select;
  return {settings.all_labels, is_pointing ? std::optional(vec(ImGui::GetMousePos())) : std::nullopt};
}

/// What is drawn over the lanes, and takes the pointer before they do.
struct Furniture {
  std::vector<Pin> pins;
  std::optional<Minimap> minimap;
};

void draw_canvas(OpenScene& open, const Look& look, const CanvasExtras& extras,
                 const std::vector<LaneView>& lanes, std::size_t canvas, const Furniture& furniture) {
  const Settings& settings = extras.settings;
  Viewport& viewport = open.view.canvases[canvas];
  viewport.camera = open.view.camera;
  const std::size_t lane = open.lane_on(canvas);
  Overlays overlays = settings.overlays;
  // A game with a skin would make it flicker.
  if (open.following && open.is_flowing()) overlays.reset(static_cast<std::size_t>(Overlay::magnifier));
  // Over art they are only noise, unless a lane reads them.
  const bool shows_art = open.picture().art_area && art_view_of(open.view, settings) != ArtView::collision;
  const auto reads_bits = [](const Lane& one) {
    return one.is<Builtin>() && solver_of(one).info->name == "quad";
  };
  if (shows_art && open.tools.tool != Tool::bits && std::ranges::none_of(open.scene().lanes, reads_bits))
    overlays.reset(static_cast<std::size_t>(Overlay::bits));
  // A flaw of the level is not about how a solver decides.
  if (open.flaw_mark && !open.decisions_shown())
    overlays &= Overlays().set(static_cast<std::size_t>(Overlay::boxes));
  const MapBackground background{
      extras.painter,     open.scene(), open.picture(), overlays, art_view_of(open.view, settings),
      open.frame_number()};
  const Pen pen(look, viewport.screen);
  const bool is_overlaid = lanes.empty() || (settings.overlaid && !open.view.is_maximized);
  Sketch sketch = is_overlaid ? draw_lanes_overlaid(pen, viewport, background, lanes)
                              : draw_lane(pen, viewport, background, lanes[lane]);
  if (lanes.empty() || lanes[lane].chosen.frame == nullptr) draw_unsolved_boxes(open, sketch);
  if (open.following) draw_game_world(open, sketch);
  if (extras.explored != nullptr && !extras.explored->coverage.empty() && !open.is_finding)
    draw_coverage(sketch, extras.explored->coverage.front());
  draw_tile_cursor(open, sketch);
  // Handles in every lane would crowd them all.
  const bool is_pointed_at = holds(viewport.screen, vec(ImGui::GetMousePos()));
  if (is_overlaid || lane == open.lane_index() || is_pointed_at) draw_box_handles(open, sketch, lane);
  draw_solid_handles(open, sketch);
  for (const Pin& pin : furniture.pins) {
    if (pin.canvas == canvas) draw_pin(sketch, pin);
  }
  if (furniture.minimap && furniture.minimap->canvas == canvas) {
    draw_minimap(open, look, extras, *furniture.minimap);
    sketch.room.taken.push_back(furniture.minimap->view.screen);
  }
  // Labels cannot be read while they fly.
  if (open.is_flowing())
    std::erase_if(sketch.labels, [](const Label& label) { return label.priority < essential_priority; });
  sketch.finish(more_labels(open, settings));
  open.view.overlays_used |= sketch.used;
}

}  // namespace

void draw_canvases(OpenScene& open, const Look& look, Actions& actions, const CanvasExtras& extras) {
  View& view = open.view;
  const Box area = free_area();
  view.pointer.reset();
  view.pointer_note.clear();
  const std::optional<Box> subject = choose_subject(open);
  const std::vector<LaneHeader> headers = place_lanes(open, look, area, extras.settings.overlaid);
  if (std::min(view.canvases[0].screen.size.x, view.canvases[0].screen.size.y) < 8) {
    view.canvases.clear();
    return wrapped(
        "There is no room for the lanes. Enlarge the window, or press Ctrl+- for a smaller interface.");
  }
  steer_camera(open, look, view.canvases[0].screen.size, subject);

  Furniture furniture;
  if (extras.settings.show_minimap) furniture.minimap = place_minimap(open, look);
  if (furniture.minimap) take_minimap_input(open, *furniture.minimap);
  take_pin_input(open, place_pins(open, look, extras));
  take_canvas_input(open, look, extras.settings.snap, actions);
  // Again, since the pointer may have moved the camera.
  furniture.pins = place_pins(open, look, extras);
  request_fault_maps(open, look);

  take_header_input(open, look, actions, headers);
  const std::vector<LaneView> lanes = lane_views(open);
  draw_headers(open, look, headers, lanes);
  for (std::size_t canvas = 0; canvas < view.canvases.size(); ++canvas)
    draw_canvas(open, look, extras, lanes, canvas, furniture);
}

}  // namespace tilescope
