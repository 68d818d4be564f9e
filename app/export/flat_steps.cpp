#include "export/flat_steps.hpp"

#include <utility>

#include "analysis/case_check.hpp"
#include "base/error.hpp"

namespace tilescope {
namespace {

std::optional<Expectation> merged_expectation(const Scene& scene, std::span<const std::size_t> entries) {
  if (entries.empty()) return std::nullopt;
  Expectation merged;
  for (const std::size_t entry : entries) {
    const Expectation& expected = (*scene.expect)[entry];
    if (expected.at) merged.at = expected.at;
    if (expected.report.blocked) merged.report.blocked = expected.report.blocked;
    if (expected.report.grounded) merged.report.grounded = expected.report.grounded;
    if (expected.verdict) merged.verdict = expected.verdict;
    if (expected.crushed) merged.crushed = expected.crushed;
    if (expected.size) merged.size = expected.size;
  }
  return merged;
}

/// A fault that builds up over logged frames, such as a drift, is in none of them alone. So over those frames
/// the box goes on from its own results, as it did in the game.
void join_last_steps(std::vector<FlatStep>& steps, std::size_t count) {
  for (std::size_t index = steps.size() - 1; index > 0 && count > 1; --index, --count) {
    FlatStep& step = steps[index];
    const FlatStep& before = steps[index - 1];
    const Box& start = before.query.step.box;
    const Box end = with_size(placed_at(start, before.given.at), before.given.size.value_or(start.size));
    // An expected position holds only for the logged start.
    if (step.query.step.box != end || (step.expected && step.expected->at)) return;
    step.is_placed = false;
  }
}

}  // namespace

Lane stand_in_for(const Lane& lane) {
  return lane.is<Builtin>() ? lane : reference_lane();
}

void for_each_case_frame(const Scene& scene, const Lane& lane,
                         const std::function<void(const CaseFrame&)>& visit) {
  const ExpectationIndex index(scene, lane);
  Scene alone = scene;
  if (const Lane* leader = find_lane(scene, scene.follow); leader != nullptr && runs_code(*leader))
    alone.follow = LaneId::none;
  const bool follows = alone.follow != LaneId::none;
  bool has_frame = false;
  FrameStream(alone, stand_in_for(lane), make_builtin_stepper)
      .play([&](const SceneBox& box, std::size_t number, const Frame& frame, const Trace&) {
        const LoggedMove* logged = logged_move(box, number - 1);
        // Once the leader is crushed, no solver is asked about that box again.
        if ((logged != nullptr && logged->skip) || (follows && frame.is_unanswered)) return;
        has_frame = true;
        visit({box, number, frame, number == 1 || follows || logged != nullptr,
               merged_expectation(scene, index.at(box.name, number))});
      });
  if (!has_frame) fail("there is no frame to test: the scene needs a box with a move");
}

std::vector<FlatBox> flat_steps(const Scene& scene, const Lane& lane, const JudgeSettings& settings) {
  std::vector<FlatBox> boxes;
  History history;
  for_each_case_frame(scene, lane, [&](CaseFrame frame) {
    if (boxes.empty() || boxes.back().box.name != frame.box.name) {
      boxes.push_back({frame.box});
      history = {};
    }
    // After its crush the stand-in has no moves to pass on, so only a box that is crushed too can be checked.
    if (frame.played.is_unanswered && !frame.expected) return;
    if (frame.played.is_unanswered) frame.expected->crushed = true;

    std::vector<FlatStep>& steps = boxes.back().steps;
    for (const Frame& part : frame.played.all()) {
      steps.push_back({frame.number, part.query, std::exchange(frame.is_placed, false), frame.expected,
                       part.result, history});
      const LoggedMove* logged = logged_move(frame.box, frame.number - 1);
      if (logged == nullptr || !logged->to) {
        rule_on(settings, *scene.map, part.query.step, {part.result}, &history);
        continue;
      }
      const std::span<const Solid> others = part.query.step.solids.subspan(logged->solids.view().size());
      const Frame game =
          recorded_frame(*scene.map, *logged, settings, history, {others.begin(), others.end()});
      steps.back().given = game.result;
      if (is_fault(game.judgement.verdict)) join_last_steps(steps, game.judgement.frames);
    }
  });
  return boxes;
}

}  // namespace tilescope
