// A box whose corners are cut off lies between a round box and its bounding box, and is judged as both.
#pragma once

#include <numbers>

#include "tilescope/judge.hpp"

namespace tilescope::detail {

/// `judge_inner` and `judge_outer` take a step and a tolerance. A fault must be one for both shapes.
template <class Inner, class Outer>
Ruling judge_bevelled(Step step, double tolerance, double bevel, Inner judge_inner, Outer judge_outer) {
  // A bevel deflects a box, so the bounding box needs a hint of an arc to be let do the same.
  constexpr double slight_rounding = 1.0 / 1024;
  const double largest = largest_radius(step.box.size);
  const double given = step.box.radius;
  // Where even a capsule reaches past the bevel, the tolerance takes off the rest.
  const double excess = (std::numbers::sqrt2 - 1) * std::max(bevel - largest, 0.0);
  step.box.radius = std::max(given, std::min(bevel, largest));
  const Ruling inner = judge_inner(step, tolerance + excess);
  // What the inner shape ends in or goes through, the outer one does too.
  const bool holds_for_both = inner.verdict == Verdict::embedded || inner.verdict == Verdict::invalid ||
                              (inner.verdict == Verdict::tunneled && !inner.started_in_wall);
  if (!is_fault(inner.verdict) || holds_for_both) return inner;
  step.box.radius = std::max(given, largest * slight_rounding);
  const Ruling outer = judge_outer(step, tolerance);
  return outer.verdict == inner.verdict && outer.started_in_wall == inner.started_in_wall ? inner : Ruling();
}

}  // namespace tilescope::detail
