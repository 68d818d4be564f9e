#include "editor/hunting.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "editor/documents.hpp"

namespace tilescope {
namespace {

/// Hunts in the first of `lanes`, and then goes on with the rest.
void hunt_next(Editor& editor, MapRef map, std::vector<Lane> lanes) {
  HuntState& state = editor.hunt;
  state.progress = nullptr;
  if (state.stop.stop_requested()) {
    for (const Lane& lane : lanes) state.reports.push_back({title_of(lane), {.end = HuntEnd::stopped}});
    return;
  }
  if (lanes.empty()) return;
  state.progress = std::make_shared<HuntProgress>();
  state.started = Clock::now();
  state.running_lane = title_of(lanes[0]);
  start_job(editor, "",
            [map = std::move(map), lanes = std::move(lanes), options = state.reported_options,
             progress = state.progress, stop = state.stop,
             make_stepper = editor.make_stepper](const std::stop_token& closing) mutable -> Finish {
              const std::stop_callback pass_on(closing, [&] { stop.request_stop(); });
              LaneHunt done{title_of(lanes[0])};
              try {
                done.report = hunt(map, lanes[0], options, make_stepper, *progress, stop.get_token());
              } catch (const std::exception& error) {
                done.error = error.what();
              }
              return [map, lanes, progress, done](Editor& on) {
                if (on.hunt.progress != progress) return;  // Another scene has been opened since.
                on.hunt.reports.push_back(done);
                hunt_next(on, map, {lanes.begin() + 1, lanes.end()});
              };
            });
}

/// Opening a scene forgets the hunt, unless the hunt is what led there.
void keeping_the_hunt(Editor& editor, const std::function<void()>& open) {
  HuntState kept = std::exchange(editor.hunt, {});
  open();
  editor.hunt = std::move(kept);
}

}  // namespace

void start_hunt(Editor& editor) {
  HuntState& state = editor.hunt;
  const Vec2 tile = editor.scene().map->layout().tile;
  validate(state.options, tile);
  std::vector<Lane> lanes = editor.runnable->lanes;
  std::erase_if(lanes,
                [](const Lane& lane) { return kind_of(lane) == LaneKind::recording || !lane.trusted; });
  if (lanes.empty()) fail("there is no solver to hunt in; add one in the Lanes tab");
  state.reported_options = state.options;
  // One core is left for the window.
  state.reported_options.jobs = std::max(2U, std::thread::hardware_concurrency()) - 1;
  state.reported_place = state.generated ? "generated tiles" : state.left ? "a finding's map" : "your map";
  state.reports.clear();
  state.stop = {};
  hunt_next(editor, state.generated ? share(generated_level(state.options, tile)) : editor.scene().map,
            std::move(lanes));
}

void open_finding(Editor& editor, Scene scene) {
  // Beside a solver that gets it right.
  if (identity_of(scene.lanes[0]) != "swept") scene.lanes.push_back({.spec = "swept"});
  after_asking(editor, [found = std::move(scene)](Editor& on) {
    if (!on.hunt.left)
      on.hunt.left = {on.scene(), {on.files.path, on.files.stamp}, on.document.is_edited(), on.trusted};
    keeping_the_hunt(on, [&] { show_scene(on, found); });
    trust(on, found.lanes[0]);
  });
}

void leave_finding(Editor& editor) {
  after_asking(editor, [](Editor& on) {
    const std::optional<LeftScene> left = std::exchange(on.hunt.left, std::nullopt);
    if (!left) return;
    keeping_the_hunt(on, [&] { restore_scene(on, left->scene, left->origin, left->edited); });
    on.trusted = left->trusted;
    on.runnable = nullptr;
    sync(on);
  });
}

}  // namespace tilescope
