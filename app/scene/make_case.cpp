#include "scene/make_case.hpp"

#include "base/error.hpp"
#include "scene/edits.hpp"
#include "tilescope/limits.hpp"

namespace tilescope {
namespace {

/// What the built-in lanes make of a step, to see whether a crop changed anything.
std::vector<std::pair<StepResult, Judgement>> builtin_outcomes(const Scene& scene, const Map& map,
                                                               const Step& step,
                                                               CellRange* reached = nullptr) {
  std::vector<std::pair<StepResult, Judgement>> outcomes;
  for (const Lane& lane : scene.lanes) {
    if (kind_of(lane) != LaneKind::builtin) continue;
    Trace trace;
    const StepResult result = solve(solver_of(lane), map, step, &trace);
    outcomes.emplace_back(result, judge(map, step, result, tolerance_of(lane, map)));
    if (reached != nullptr) *reached = hull(*reached, cells_reached(map, step, result.at, trace));
  }
  return outcomes;
}

MapRef cropped_for(const Scene& scene, const Step& step, CellRange reached) {
  const Map& map = *scene.map;
  const auto outcomes = builtin_outcomes(scene, map, step, &reached);
  // A wider margin helps a search for a free position; nothing but the whole map helps if lines round anew.
  for (Index margin = 1; margin <= 2 * static_cast<Index>(limits::escape_tiles); margin *= 2) {
    const CellRange kept = intersection(grown(reached, margin), map.cells());
    if (is_empty(kept)) continue;
    Map cropped = map.cropped(kept);
    if (builtin_outcomes(scene, cropped, step) == outcomes) return share(std::move(cropped));
  }
  return scene.map;
}

}  // namespace

[[gnu::flatten]] CellRange cells_reached(const Map& map, const Step& step, Vec2 result, const Trace& trace) {
  CellRange reached = map.overlapped(hull(step.box, {step.box.at + step.move, step.box.size}));
  if (is_finite(result)) reached = hull(reached, map.overlapped({result, step.box.size}));
  for (const Event& event : trace) {
    if (const auto* visited = std::get_if<event::Visited>(&event)) reached = hull(reached, visited->cells);
  }
  return reached;
}

Scene single_frame_scene(const Scene& scene, const SceneBox& box, std::size_t number,
                         const std::vector<const Frame*>& frames, std::size_t chosen) {
  const Step& step = frames[chosen]->query.step;
  Scene single = scene;
  single.follow.clear();
  single.expect = {};
  single.source.reset();
  tell_lanes_apart(single);

  SceneBox only{box.name, step.box, MoveList{std::vector{step.move}}};
  if (const auto* log = std::get_if<Logged>(&box.drive); log != nullptr && !log->moves->empty()) {
    // As it was logged, since a skipped move must not become a fault, or one without a result gain one.
    only.drive = Logged{std::vector{(*log->moves)[std::min(number, log->moves->size()) - 1]}};
  } else if (step.ignore_one_way) {
    only.drive = Logged{std::vector{LoggedMove{.from = step.box, .move = step.move, .ignore_one_way = true}}};
  }
  CellRange reached = cells_reached(*scene.map, step, frames[chosen]->result.at, {});
  for (std::size_t lane = 0; lane < frames.size(); ++lane) {
    if (frames[lane] == nullptr) continue;
    const Frame& frame = *frames[lane];
    if (const auto state = state_json(frame.query))
      only.states.emplace_back(name_of(single.lanes[lane]), *state);
    if (frame.start() == step.box) reached = hull(reached, scene.map->overlapped(frame.end()));
  }
  single.boxes = {only};
  single.map = cropped_for(scene, step, reached);
  return single;
}

Scene with_expectations(Scene scene, Expecting expecting, std::size_t chosen,
                        const StepperFactory& make_stepper, const std::stop_token& stop) {
  tell_lanes_apart(scene);
  const std::size_t lanes_pinned = expecting == Expecting::these_results ? scene.lanes.size() : 1;
  if (expecting != Expecting::no_fault && box_frame_count(scene) * lanes_pinned > box_frame_limit)
    fail("the case would be past the limit of 10,000,000 expectations; export one frame, or fewer lanes");
  std::vector<Expectation> expect;
  for (std::size_t index = 0; index < scene.lanes.size(); ++index) {
    if (expecting == Expecting::no_fault || (expecting == Expecting::one_lane && index != chosen)) continue;
    const std::string solver = expecting == Expecting::these_results ? name_of(scene.lanes[index]) : "";
    const auto pin = [&](const SceneBox& box, std::size_t number, const Frame& frame, const Trace&) {
      const Verdict verdict = frame.judgement.verdict;
      expect.push_back({solver, box.name, number,
                        verdict == Verdict::invalid ? std::nullopt : std::optional(frame.result.at),
                        verdict});
    };
    play_lane(scene, scene.lanes[index], make_stepper, false, pin, stop);
  }
  scene.expect = std::move(expect);
  // A recording cannot be mended, so it goes where solvers are held to one lane's result.
  for (std::size_t index = scene.lanes.size(); expecting == Expecting::one_lane && index-- > 0;) {
    if (kind_of(scene.lanes[index]) == LaneKind::recording) remove_lane(scene, index);
  }
  return scene;
}

}  // namespace tilescope
