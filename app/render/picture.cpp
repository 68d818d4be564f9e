#include "render/picture.hpp"

#include "analysis/checks/lane_checks.hpp"
#include "analysis/lane_diagnoser.hpp"
#include "base/error.hpp"
#include "base/pause.hpp"
#include "levels/art_cover.hpp"
#include "render/gif.hpp"
#include "render/lane_view.hpp"
#include "render/world_sketch.hpp"

namespace tilescope {
namespace {

constexpr double picture_gap = 4;
constexpr double footer_height = 30;
constexpr double most_tiles_in_view = 26;
constexpr std::size_t boxes_in_picture = 400;

struct PlayedLane {
  LaneEngine engine;
  LaneDiagnoser diagnoser;
  LaneRun run{};
  Diagnosis diagnosis{};
  std::unique_ptr<FaultPicture> faults{};
};

/// The frames of a picture, played, and the part of the world that it shows.
struct PictureContent {
  const Scene& scene;
  const std::vector<Lane>& lanes;
  const StepperFactory& make_stepper;
  const PictureOptions& options;
  std::shared_ptr<const Scene> shared_scene = std::make_shared<const Scene>(scene);
  std::size_t last_frame = frames_to_watch(scene);
  std::vector<PlayedLane> played{};
  Span frames{1, 1};
  Box interest{};
  bool follows = false;

  void start_lanes() {
    for (const Lane& lane : lanes) {
      played.push_back({LaneEngine(lane, make_stepper), LaneDiagnoser(lane, make_stepper)});
      played.back().engine.set_scene(shared_scene);
    }
  }

  void choose_frames() {
    if (options.frames || options.animated) {
      frames = options.frames.value_or(Span{1, static_cast<Index>(last_frame)});
      return;
    }
    std::optional<std::size_t> first_fault;
    for (PlayedLane& lane : played) {
      if (const auto found = lane.engine.first_fault(options.box, first_fault.value_or(last_frame)))
        first_fault = found;
    }
    // The case of a bug in the game loop has only right moves, and ends on the frame that shows it.
    frames.first = frames.last = static_cast<Index>(first_fault.value_or(scene.needs_audit ? last_frame : 1));
  }

  /// The trail needs the frames just before those that are drawn, and the checks need many more.
  std::size_t first_kept() const {
    const auto first = static_cast<std::size_t>(frames.first);
    const std::size_t needed = std::max<std::size_t>(trail_length, scene.needs_audit ? oldest_evidence : 0);
    return first - std::min(first - 1, needed);
  }

  void play() {
    const auto first = static_cast<std::size_t>(frames.first);
    const KeptFrames kept{first_kept(), static_cast<std::size_t>(frames.last)};
    std::vector<std::size_t> drawn;
    std::size_t held = 0;
    for (std::size_t box = 0; box < scene.boxes.size(); ++box) {
      if (box >= boxes_in_picture && box != options.box) continue;
      drawn.push_back(box);
      held += lanes.size() * std::min(kept.last - kept.first + 1, frame_count(scene.boxes[box]));
    }
    if (held > box_frame_limit)
      fail(
          "the picture would be past the limit of 10,000,000 frames over all lanes, so draw fewer; "
          "--frames FIRST-LAST chooses them");

    for (PlayedLane& lane : played) {
      lane.engine.set_scene(shared_scene, kept);
      for (const std::size_t box : drawn) lane.engine.play_box(box, kept.last);
      lane.run = lane.engine.snapshot(options.box, first);
    }
  }

  /// The chosen box's frame in each lane that has it.
  std::vector<const Frame*> chosen_frames(Index number) const {
    std::vector<const Frame*> found;
    for (const PlayedLane& lane : played) {
      if (const Frame* frame = lane.run.frame(options.box, static_cast<std::size_t>(number)))
        found.push_back(frame);
    }
    return found;
  }

  void choose_view() {
    const Vec2 tile = scene.map->layout().tile;
    const auto fits = [&](const Box& area) {
      return area.size.x <= most_tiles_in_view * tile.x && area.size.y <= most_tiles_in_view * tile.y;
    };
    std::optional<Box> action;
    for (Index number = frames.first; number <= frames.last; ++number) {
      for (const Frame* frame : chosen_frames(number))
        action = hull(action.value_or(frame->start()), event_area(*frame));
    }
    const Box level = scene.map->box_of(scene.map->cells());
    interest = !action ? level : fits(hull(level, *action)) ? hull(level, *action) : grown(*action, tile * 3);
    follows = action && !options.view && frames.count() > 1 && !fits(interest);
    if (follows) interest.size = {tile.x * 16, tile.y * 12};
    interest = options.view.value_or(interest);
  }

  Vec2 picture_size() const {
    if (options.size) return *options.size;
    const double across =
        options.overlaid ? 1 : std::min(static_cast<double>(lanes.size()), lanes.size() == 4 ? 2.0 : 3.0);
    const double down = options.overlaid ? 1 : std::ceil(static_cast<double>(lanes.size()) / across);
    const double width = across > 2 ? 380 : across > 1 ? 520 : 760;
    const double height =
        std::clamp(std::round(width * interest.size.y / interest.size.x), 260.0, 440.0) + 46;
    return {across * (width + picture_gap) + picture_gap,
            down * (height + picture_gap) + picture_gap + footer_height};
  }

  void scan_fault_map(std::size_t lane, const Viewport& view) {
    const Frame* frame = played[lane].run.frame(options.box, static_cast<std::size_t>(frames.first));
    if (frame == nullptr || lanes[lane].is<Recording>() || played[lane].faults) return;
    const std::unique_ptr<Stepper> stepper = make_stepper(lanes[lane]);
    FaultScan scan(fault_map_request(scene, lanes[lane], *frame, static_cast<std::size_t>(frames.first),
                                     view.visible(), 1 / view.camera.zoom),
                   *stepper, nullptr);
    while (!scan.faults().complete) scan.scan();
    played[lane].faults = std::make_unique<FaultPicture>();
    played[lane].faults->set(std::make_shared<const FaultMap>(scan.faults()));
  }

  /// They hold until the next call.
  std::vector<LaneView> views_of(std::size_t number) {
    std::vector<LaneView> views;
    std::vector<const Frame*> results;
    std::vector<double> tolerances;
    for (std::size_t index = 0; index < lanes.size(); ++index) {
      PlayedLane& lane = played[index];
      lane.run = lane.engine.snapshot(options.box, number);
      lane.run.trace = lane.engine.trace_of(lane.run);
      views.push_back(view_of(lane.run, lanes[index], index));
      views.back().status = "no box";
      const Frame* frame = views.back().chosen.frame;
      results.push_back(frame);
      if (const auto symptom = symptom_on_show(lane.run, lanes[index], first_kept())) {
        lane.diagnosis = symptom->diagnosis;
        views.back().diagnosis = &lane.diagnosis;
      } else if (frame != nullptr && is_fault(frame->judgement.verdict)) {
        lane.diagnosis = lane.diagnoser.diagnose(scene, *frame, lane.run.first_of_fault(options.box, number),
                                                 lane.run.settings);
        views.back().diagnosis = &lane.diagnosis;
      }
      tolerances.push_back(tolerance_of(lanes[index], *scene.map));
    }
    const std::vector<bool> odd = odd_ones_out(results, tolerances);
    for (LaneView& view : views) view.disagrees = odd[view.number];
    return views;
  }

  Viewport viewport(const Box& canvas, const LaneView& lane) const {
    Viewport view{fitted(interest, canvas.size, options.view ? 0 : 24), canvas};
    if (follows && lane.chosen.frame != nullptr)
      view.camera.center = lane.chosen.frame->last().end().center();
    return view;
  }
};

void draw_footer(const Pen& pen, const Box& place, const Overlays& used, const std::string& caption) {
  double x = place.at.x;
  for (std::size_t index = 0; index < used.size(); ++index) {
    const double width = legend_entry_width(pen, overlay_infos[index]);
    if (!used[index] || x + width > place.end().x - 100) continue;
    draw_legend_entry(pen, {{x, place.at.y}, {width, place.size.y}}, overlay_infos[index], true);
    x += width;
  }
  const std::string text = pen.shortened(caption, small_type, place.end().x - x - 16);
  const Vec2 size = pen.measure(text, small_type);
  pen.text({place.end().x - size.x - 6, place.center().y - size.y / 2}, text, small_type, pen.theme().muted);
}

/// The scene holds its own cells, so it can be drawn without its source.
LevelArt art_if_there(const Scene& scene) {
  const SubjectRef level = scene.source ? subject_if_there(*scene.source) : nullptr;
  std::vector<std::string> ignored;
  return level ? art_against(*level->origins, *level->map, ignored) : LevelArt();
}

}  // namespace

std::string render_picture(const Scene& scene, const std::vector<Lane>& lanes,
                           const StepperFactory& make_stepper, const PictureOptions& options) {
  if (lanes.empty()) fail("there is no lane to draw; give it a solver");
  std::optional<GlWindow> window;  // Before the textures, which must go first.
  PictureContent content{scene, lanes, make_stepper, options};
  content.start_lanes();
  content.choose_frames();
  content.play();
  content.choose_view();
  const Vec2 size = content.picture_size();
  if (longest(size) > 8192)
    fail("the picture would be past the limit of 8,192 pixels a side; draw fewer lanes");
  window.emplace(GlWindow::Kind::picture, static_cast<int>(size.x), static_cast<int>(size.y));
  const Look look{options.light ? &light_theme : &dark_theme, window->fonts()};
  const GridPainter painter;
  MapPicture picture;
  picture.set_map(*scene.map);
  if (!picture.problem.empty()) fail("the map cannot be drawn: {}", picture.problem);
  picture.set_art(art_if_there(scene));
  MapBackground background{painter, scene, picture, options.overlays, options.art};
  const Box area = grown(Box{{}, size - Vec2{0, footer_height}}, {-picture_gap, -picture_gap});
  const Vec2 header{0, header_height(look.scale)};
  const LaneRoom room{area.size, lanes.size()};
  const std::vector<Box> places =
      lane_boxes(area.at, room, options.overlaid ? lanes.size() : best_columns(room, content.interest.size));

  const auto viewport_of = [&](const LaneView& lane) {
    const Box place = options.overlaid ? area : places[lane.number];
    return content.viewport({place.at + header, place.size - header}, lane);
  };
  Overlays used;
  const auto draw_views = [&](std::vector<LaneView>& views, std::size_t number) {
    background.frame_number = number;
    window->begin_frame();
    {
      const Pen pen(ImGui::GetBackgroundDrawList(), look, {{}, size});
      for (LaneView& lane : views) {
        lane.mark = options.mark ? &*options.mark : nullptr;
        draw_lane_header(pen, {places[lane.number].at, {places[lane.number].size.x, header.y}}, lane);
        if (options.overlaid && lane.number > 0) continue;
        const Viewport view = viewport_of(lane);
        lane.faults = content.played[lane.number].faults.get();
        const Pen canvas(pen.list(), look, view.screen);
        Sketch sketch = options.overlaid ? draw_lanes_overlaid(canvas, view, background, views)
                                         : draw_lane(canvas, view, background, lane);
        sketch.finish({.all = options.all_labels});
        used |= sketch.used;
      }
      const std::string count =
          content.last_frame > 1 ? fmt::format("frame {} / {}   ", number, content.last_frame) : "";
      draw_footer(pen, {{picture_gap, area.end().y + 2}, {area.size.x, footer_height}}, used,
                  count + scene.name);
    }
    window->draw(look.theme->window);
  };
  const auto draw_frame = [&](std::size_t number) {
    std::vector<LaneView> views = content.views_of(number);
    // No solver is asked while a frame is being drawn, since a page may pause there.
    for (const LaneView& lane : views) {
      if (options.fault_map && (!options.overlaid || lane.number == 0))
        content.scan_fault_map(lane.number, viewport_of(lane));
    }
    draw_views(views, number);
    if (window->has_missed_glyphs()) draw_views(views, number);
    Image image = window->read_pixels();
    allow_pause();
    return image;
  };

  if (!options.animated) return encode_png(draw_frame(static_cast<std::size_t>(content.frames.first)));
  GifEncoder gif(static_cast<int>(size.x), static_cast<int>(size.y));
  Index next_rest = 0;
  // A short run is shown slowly enough to read, and a long one near its real speed.
  const int delay = static_cast<int>(std::clamp<Index>(500 / content.frames.count(), 2, 70));
  for (Index number = content.frames.first; number <= content.frames.last; ++number) {
    // It rests where a fault begins, which would otherwise flash by.
    const bool faulty = has_fault(content.chosen_frames(number));
    const bool rests = number == content.frames.last || (faulty && number >= next_rest);
    if (faulty) next_rest = number + 30;
    gif.add_frame(draw_frame(static_cast<std::size_t>(number)), rests ? 120 : delay);
  }
  return gif.finish();
}

}  // namespace tilescope
