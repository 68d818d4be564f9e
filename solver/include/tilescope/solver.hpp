// The built-in solvers, chosen by a spec such as "axis:order=yx,substep=4".
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tilescope/map.hpp"
#include "tilescope/step.hpp"
#include "tilescope/trace.hpp"

namespace tilescope {

struct OptionInfo {
  std::string_view name;
  std::span<const std::string_view> values;  ///< The first is the default.
  std::string_view help;
};

/// For each option of a solver, the index of its value.
using Choices = std::array<std::uint8_t, 8>;

struct SolverInfo {
  std::string_view name;
  std::string_view title;
  std::string_view summary;
  StepResult (*step)(const Map&, const Step&, const Choices&, Trace*) = nullptr;
  std::span<const OptionInfo> options{};
  double tolerance = 0;  ///< In pixels; 0 means the judge's default.
};

std::span<const SolverInfo* const> builtin_solvers();

struct Solver {
  const SolverInfo* info = nullptr;
  Choices choices{};
  double substep = 0;  ///< The longest part of a move; 0 means no splitting.

  friend bool operator==(const Solver&, const Solver&) = default;
};

/// On failure `error`, if given, says what is wrong and what would be right.
std::optional<Solver> parse_solver(std::string_view spec, std::string* error = nullptr);
/// The spec without spelled-out defaults.
std::string spec_of(const Solver& solver);
double default_tolerance(const Solver& solver, const Map& map);

/// Appends to `trace` if there is one. Tracing changes no result.
StepResult solve(const Solver& solver, const Map& map, const Step& step, Trace* trace = nullptr);

/// The `swept` solver, called directly: the one to ship in a game. It allocates nothing.
StepResult sweep(const Map& map, const Step& step);

/// Whether the box and move are inside the ranges of limits.hpp.
bool within_limits(const Map& map, const Step& step);

}  // namespace tilescope
