// Says whether the result of a step is right, knowing nothing about the solver.
#pragma once

#include <string_view>

#include "tilescope/map.hpp"
#include "tilescope/step.hpp"

namespace tilescope {

enum class Verdict : std::uint8_t { ok, invalid, unjudged, embedded, ejected, tunneled, snagged };
inline constexpr std::array<Verdict, 7> verdicts{Verdict::ok,       Verdict::invalid, Verdict::unjudged,
                                                 Verdict::embedded, Verdict::ejected, Verdict::tunneled,
                                                 Verdict::snagged};

std::string_view name_of(Verdict verdict);
std::optional<Verdict> verdict_from_name(std::string_view name);
constexpr bool is_fault(Verdict verdict) {
  return verdict != Verdict::ok && verdict != Verdict::unjudged;
}

struct Judgement {
  Verdict verdict = Verdict::ok;
  double by = 0;  ///< The size of the fault, in pixels.

  friend bool operator==(const Judgement&, const Judgement&) = default;
};

/// 1/1024 of the shorter tile side.
inline double default_tolerance(const Map& map) {
  return std::min(map.layout().tile.x, map.layout().tile.y) / 1024;
}

Judgement judge(const Map& map, const Step& step, const StepResult& result, double tolerance);

}  // namespace tilescope
