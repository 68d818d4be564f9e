#include "export/usual_solvers.hpp"

#include <set>

#include "tilescope/free_space.hpp"
#include "tilescope/substep.hpp"

namespace tilescope {
namespace {

constexpr double most_usual_substeps = 64;

/// Adds a copy of each solver for each of `values`.
template <class Value, class Function>
void add_variants(std::vector<UsualSolver>& solvers, std::initializer_list<Value> values, Function change) {
  for (const UsualSolver& solver : std::vector(solvers)) {
    for (const Value& value : values) change(solvers.emplace_back(solver), value);
  }
}

StepResult sweep_in_order(const UsualSolver& solver, const Map& map, Step step) {
  if (!solver.first || kind_of(step) != StepKind::move) return sweep(map, step, solver.options);
  const Vec2 move = step.move;
  step.move[other(*solver.first)] = 0;
  const StepResult halfway = sweep(map, step, solver.options);
  step.box.at = halfway.at;
  step.move = move - step.move;
  StepResult result = sweep(map, step, solver.options);
  result.blocked |= halfway.blocked;
  return result;
}

/// The places on an axis where the box starts, arrives, or is flush with a grid line within `reach` of those.
std::set<double> likely_coordinates(const Map& map, const Step& step, Axis axis, double reach) {
  const Ruler& ruler = map.ruler(axis);
  const double start = step.box.at[axis];
  std::set<double> found{start, start + step.move[axis]};
  for (const double place : std::set(found)) {
    for (const double edge : {0.0, step.box.size[axis]}) {
      for (const Index line : {ruler.cell_at(place + edge), ruler.cell_at(place + edge) + 1}) {
        const double flush = ruler.line(line) - edge;
        if (std::abs(flush - place) > reach) continue;
        found.insert(flush);
        if (place == start) found.insert(flush + step.move[axis]);
      }
    }
  }
  return found;
}

}  // namespace

std::vector<UsualSolver> usual_solvers(const Map& map, const Habits& habits, bool is_round) {
  std::vector<UsualSolver> solvers{{.options = {.walk = habits.walk}}};
  const auto add_habit = [&](double UsualSolver::*habit, double value) {
    if (value == UsualSolver().*habit) return;
    add_variants(solvers, {value}, [&](UsualSolver& solver, double given) { solver.*habit = given; });
  };
  add_variants(solvers, {Axis::x, Axis::y}, [](UsualSolver& solver, Axis axis) { solver.first = axis; });
  add_habit(&UsualSolver::skin, habits.skin);
  add_habit(&UsualSolver::foot, habits.foot);
  add_habit(&UsualSolver::max_move, habits.max_move);
  if (habits.numbers == Numbers::whole) {
    const UsualSolver::Rounding nearest = [](double value) { return std::floor(value + 0.5); };
    const UsualSolver::Rounding inward = [](double value) { return std::trunc(value); };
    const UsualSolver::Rounding down = [](double value) { return std::floor(value); };
    const UsualSolver::Rounding up = [](double value) { return std::ceil(value); };
    add_variants<Pair<UsualSolver::Rounding>>(
        solvers, {{nearest, nearest}, {inward, inward}, {down, down}, {down, up}, {up, down}, {up, up}},
        [](UsualSolver& solver, auto rounding) { solver.rounding = rounding; });
  }
  if (habits.numbers == Numbers::whole || habits.max_move < HUGE_VAL)
    add_variants(solvers, {true}, [](UsualSolver& solver, bool gives) { solver.gives_tried = gives; });
  if (map.has_shapes() || is_round) {
    add_variants(solvers, {false}, [](UsualSolver& solver, bool stick) { solver.options.stick = stick; });
    add_variants(solvers, {SlopeStyle::even, SlopeStyle::slide},
                 [](UsualSolver& solver, SlopeStyle slope) { solver.options.slope = slope; });
  }
  // A box that slides past a corner loses a part of its move that depends on the length of its substeps.
  for (const double length : {1.0, 2.0, 4.0, 8.0}) solvers.push_back({.first = Axis::x, .substep = length});
  return solvers;
}

StepResult usual_result(const UsualSolver& solver, const Map& map, Step step) {
  if (step.wanted_size) return sweep(map, step);
  if (straight_length(step.move) > solver.max_move)
    step.move = step.move * (solver.max_move / straight_length(step.move));
  const Vec2 total = step.move + step.remainder;
  const bool rounds = solver.rounding.x != nullptr && kind_of(step) == StepKind::move;
  if (rounds) step.move = per_axis([&](Axis axis) { return solver.rounding[axis](total[axis]) + 0.0; });

  // A skin is a box that is larger all around, and a foot is one that is narrower.
  const double width = std::clamp(solver.foot, step.box.size.x * 0x1p-20, step.box.size.x);
  const Vec2 margin{solver.skin + (width - step.box.size.x) / 2, solver.skin};
  if (margin != Vec2{}) {
    const double radius = step.box.radius > 0 ? step.box.radius + solver.skin : 0;
    step.box = with_size({step.box.at - margin, {}, radius}, step.box.size + margin * 2);
  }
  const double substep =
      solver.substep > 0 ? std::max(solver.substep, longest(step.move) / most_usual_substeps) : 0;
  StepResult result = solve_in_parts(step, substep, nullptr,
                                     [&](const Step& part) { return sweep_in_order(solver, map, part); });
  result.at = result.at + margin;
  result.remainder = rounds ? total - step.move : step.remainder;
  for (const Axis axis : axes) {
    if ((result.blocked & sides_on(axis)) != 0) result.remainder[axis] = 0;
  }
  if (solver.gives_tried) result.tried = step.move;
  return result;
}

std::vector<StepResult> likely_results(const Map& map, const Step& step, const Habits& habits,
                                       const std::vector<UsualSolver>& solvers) {
  std::vector<StepResult> results{{.at = step.box.at}};
  if (step.wanted_size) {
    results.push_back({.at = resized(step.box, *step.wanted_size).at, .size = step.wanted_size});
    return results;
  }
  const double reach = is_free(map, step.box) ? habits.nudge : longest(step.box.size);
  std::set<double> xs = likely_coordinates(map, step, Axis::x, reach);
  std::set<double> ys = likely_coordinates(map, step, Axis::y, reach);
  for (const UsualSolver& solver : solvers) {
    const StepResult& result = results.emplace_back(usual_result(solver, map, step));
    if (solver.options.slope != SlopeStyle::climb || result.failure != Failure::none) continue;
    xs.insert(result.at.x);
    ys.insert(result.at.y);
  }
  const double climb = habits.step + (map.has_shapes() ? habits.walk * std::abs(step.move.x) : 0);
  for (const double x : xs) {
    for (const double y : ys) results.push_back({.at = {x, y}});
    // A solver that steps up or snaps down ends on whatever ground is there.
    for (const double lift : {0.0, climb}) {
      Step lowered = step;
      lowered.box.at = {x, step.box.at.y - lift};
      lowered.move = {0, lift + climb + std::max(step.move.y, 0.0)};
      const StepResult landed = usual_result({.foot = habits.foot}, map, lowered);
      if (climb > 0 && (landed.blocked & bit(Direction::down)) != 0) results.push_back(landed);
    }
  }
  if (habits.numbers != Numbers::whole) return results;

  std::vector<StepResult> whole;
  for (const StepResult& result : results) {
    for (const double x : {std::floor(result.at.x), std::ceil(result.at.x)}) {
      for (const double y : {std::floor(result.at.y), std::ceil(result.at.y)})
        whole.emplace_back(result).at = {x, y};
    }
  }
  results.insert(results.end(), whole.begin(), whole.end());
  return results;
}

}  // namespace tilescope
