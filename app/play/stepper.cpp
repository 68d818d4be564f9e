#include "play/stepper.hpp"

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/pause.hpp"
#include "base/text.hpp"
#include "scene/file/lane_spec.hpp"
#include "tilescope/substep.hpp"

namespace tilescope {
namespace {

constexpr std::size_t moves_between_pauses = 64;

class BuiltinStepper final : public Stepper {
 public:
  explicit BuiltinStepper(const Solver& solver) : solver_(solver) {}

  Declared declared() const override { return {.knows_drop = true, .knows = solver_.info->knows}; }

  void step(const MapRef& map, std::span<const Query> queries, std::span<Answer> answers, Trace* trace,
            const std::stop_token& stop) override {
    for (std::size_t index = 0; index < queries.size(); ++index) {
      if (index % moves_between_pauses == 0) allow_pause();
      answers[index].result = solve_until_stopped(solver_, *map, queries[index].step, trace, stop);
      answers[index].asked = !stop.stop_requested();
    }
  }

 private:
  Solver solver_;
};

}  // namespace

StepResult solve_until_stopped(const Solver& solver, const Map& map, const Step& step, Trace* trace,
                               const std::stop_token& stop) {
  const StepResult stopped{.at = step.box.at, .failure = Failure::reported};
  if (stop.stop_requested()) return stopped;
  if (solver.substep == 0 || kind_of(step) != StepKind::move || !within_limits(map, step))
    return solve(solver, map, step, trace);
  return solve_in_parts(step, solver.substep, trace, [&](const Step& part) {
    return stop.stop_requested() ? stopped : solver.info->step(map, part, solver.choices, trace);
  });
}

std::unique_ptr<Stepper> make_builtin_stepper(const Lane& lane) {
  if (!lane.is<Builtin>()) fail("{} is not a solver that can be run here", excerpt(name_of(lane)));
  return std::make_unique<BuiltinStepper>(solver_of(lane));
}

Query query_after(Query query, const Answer& answer) {
  if (answer.result.failure != Failure::none || !is_finite(answer.result.at)) return query;
  query.step.box.at = answer.result.at;
  if (query.step.wanted_size)
    query.step.box = with_size(query.step.box, answer.result.size.value_or(query.step.box.size));
  query.step.remainder = answer.result.remainder;
  query.state = answer.state;
  return query;
}

Query without_state(Query query) {
  query.state = nullptr;
  query.step.remainder = {};
  return query;
}

std::optional<std::string> state_json(const Query& query) {
  if (query.state) return *query.state;
  return query.step.remainder == Vec2{} ? std::nullopt : std::optional(exact(query.step.remainder));
}

void load_state(Query& query, const Scene& scene, const SceneBox& box, const Lane& lane) {
  for (const auto& [meant_for, json] : box.states) {
    if (!refers_to(scene, meant_for, lane)) continue;
    if (runs_code(lane)) {
      query.state = share_text(json);
    } else {
      const std::string place =
          fmt::format("the state of box {} for {}", excerpt(box.name), excerpt(name_of(lane)));
      query.step.remainder = JsonDocument(json, place).root().pair();
    }
  }
}

}  // namespace tilescope
