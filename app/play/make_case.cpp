#include "play/make_case.hpp"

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
    if (!lane.is<Builtin>()) continue;
    Trace trace;
    const StepResult result = solve(solver_of(lane), map, step, &trace);
    outcomes.emplace_back(result, rule_on(judge_settings_of(lane, map), map, step, {result}));
    if (reached != nullptr) *reached = hull(*reached, cells_reached(map, step, result.at, trace));
  }
  return outcomes;
}

MapRef cropped_for(const Scene& scene, const Step& step, CellRange reached) {
  const Map& map = *scene.map;
  const auto outcomes = builtin_outcomes(scene, map, step, &reached);
  // A search for a free position may need a wider margin. Cropping also moves the origin, which can change
  // how grid lines round, and then the whole map is kept.
  for (Index margin = 1; margin <= 2 * static_cast<Index>(limits::escape_tiles); margin *= 2) {
    const CellRange kept = intersection(grown(reached, margin), map.cells());
    if (is_empty(kept)) continue;
    Map cropped = map.cropped(kept);
    if (builtin_outcomes(scene, cropped, step) == outcomes) return share(std::move(cropped));
  }
  return scene.map;
}

}  // namespace

CellRange cells_reached(const Map& map, const Step& step, Vec2 result, const Trace& trace) {
  CellRange reached = map.overlapped(hull(step.box, {step.box.at + step.move, step.box.size}));
  if (step.wanted_size) reached = hull(reached, map.overlapped(resized(step.box, *step.wanted_size)));
  for (const Solid& solid : step.solids) {
    if (solid.moves())
      reached = hull(reached, map.overlapped({step.box.at + step.move + solid.move, step.box.size}));
  }
  if (is_finite(result)) reached = hull(reached, map.overlapped({result, step.box.size}));
  return with_visited(reached, trace);
}

SceneBox box_for(std::string name, const Step& step) {
  SceneBox box{std::move(name), step.box, MoveList{std::vector{step.move}}};
  if (step.ignore_one_way || kind_of(step) == StepKind::mixed) {
    box.drive = Logged{std::vector{LoggedMove{.from = step.box,
                                              .move = step.move,
                                              .ignore_one_way = step.ignore_one_way,
                                              .wanted_size = step.wanted_size}}};
  } else if (step.wanted_size) {
    box.sizes = {{1, *step.wanted_size}};
  }
  return box;
}

Scene single_frame_scene(const Scene& scene, const SceneBox& box, std::size_t number,
                         const std::vector<const Frame*>& frames, std::size_t chosen) {
  const Frame& shown = *frames[chosen];
  // The first step has the box and the solids as the frame begins, and the last one has the move.
  Step step = shown.first().query.step;
  step.move = shown.last().query.step.move;
  Scene single = scene;
  single.follow = LaneId::none;
  single.expect = {};
  single.source.reset();

  std::vector<SceneSolid> solids;
  for (const Solid& solid : scene.solids.near(*scene.map, step, number - 1)) {
    const SceneSolid& whole = (*scene.solids)[solid.id];
    solids.push_back(
        {whole.name, solid.box, solid.one_way, scene_solids_of({&solid, 1})[0].moves, false, whole.extras});
  }
  for (const Solid& solid : shown.last().query.step.solids) {
    if (solid.id >= first_solid_box_id)
      solids.push_back({scene.boxes[solid.id - first_solid_box_id].name, solid.box});
  }
  single.solids = std::move(solids);

  SceneBox only{box.name, step.box, MoveList{std::vector{step.move}}};
  if (step.wanted_size && !std::holds_alternative<Logged>(box.drive)) only.sizes = {{1, *step.wanted_size}};
  if (const auto* log = std::get_if<Logged>(&box.drive); log != nullptr && !log->moves->empty()) {
    // As it was logged, since a skipped move must not become a fault, or one without a result gain one.
    only.drive = Logged{std::vector{(*log->moves)[std::min(number, log->moves->size()) - 1]}};
  } else if (step.ignore_one_way) {
    // A logged move is one step, so of several it repeats the one on show.
    only = box_for(box.name, shown.query.step);
    if (shown.steps) single.solids = scene_solids_of(shown.query.step.solids);
  }
  CellRange reached = cells_reached(*scene.map, step, shown.result.at, {});
  for (std::size_t lane = 0; lane < frames.size(); ++lane) {
    if (frames[lane] == nullptr) continue;
    const Frame& frame = frames[lane]->first();
    if (const auto state = state_json(frame.query))
      only.states.push_back({{.id = scene.lanes[lane].id}, *state});
    if (frame.start() != step.box) continue;
    for (const Frame& part : frames[lane]->all()) {
      reached = hull(reached, hull(scene.map->overlapped(part.end()), scene.map->overlapped(part.target())));
      if (frames[lane]->steps) builtin_outcomes(scene, *scene.map, part.query.step, &reached);
    }
  }
  single.boxes = {only};
  single.map = cropped_for(scene, shown.query.step, reached);
  return single;
}

ExpectationRecorder::ExpectationRecorder(Scene scene, Expecting expecting, LaneId chosen,
                                         StepperFactory make_stepper)
    : scene_(std::move(scene)), expecting_(expecting), make_stepper_(std::move(make_stepper)) {
  for (const Lane& lane : scene_.lanes) {
    if (expecting == Expecting::these_results || (expecting == Expecting::one_lane && lane.id == chosen))
      lanes_.push_back(lane);
  }
  if (box_frame_count(scene_) * lanes_.size() > box_frame_limit)
    fail("the case would be past the limit of 10,000,000 expectations; export one frame, or fewer lanes");
}

std::optional<Scene> ExpectationRecorder::record(const TimeSlice& slice) {
  const auto pin = [&](const SceneBox& box, std::size_t number, const Frame& frame, const Trace&) {
    Expectation expected{.lane = {}, .box = box.name, .frame = number, .verdict = frame.judgement.verdict};
    if (expecting_ == Expecting::these_results) expected.lane = LaneRef{.id = lanes_[lanes_done_].id};
    if (expected.verdict != Verdict::invalid) expected.at = frame.last().result.at;
    if (frame.first().query.step.wanted_size) expected.size = frame.last().end().size;
    if (frame.last().result.crushed) expected.crushed = true;
    expect_.push_back(std::move(expected));
  };
  for (; lanes_done_ < lanes_.size(); ++lanes_done_, stream_.reset()) {
    if (!stream_) stream_.emplace(scene_, lanes_[lanes_done_], make_stepper_);
    if (!stream_->play(pin, slice)) return std::nullopt;
  }
  Scene made = scene_;
  made.expect = std::move(expect_);
  // A log cannot be mended, so it goes where solvers are held to one lane's result.
  for (const Lane& lane : scene_.lanes) {
    if (expecting_ == Expecting::one_lane && lane.is<Recording>()) remove_lane(made, lane.id);
  }
  return made;
}

}  // namespace tilescope
