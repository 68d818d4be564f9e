// Hashes of many results and verdicts of the solvers, which must be the same on every platform.
#pragma once

#include <bit>

#include "support/random_world.hpp"

namespace tilescope::testing {

inline constexpr std::uint64_t pinned_default_hash = 0x3C807D37402EBF2CU;
inline constexpr std::uint64_t pinned_options_hash = 0x0023850D30D4EED3U;

inline constexpr std::uint64_t pinned_round_hash = 0xE5CE40E290BC5E82U;

struct BitHash {
  std::uint64_t value = 0;

  void mix(std::initializer_list<double> numbers) {
    for (const double number : numbers) value = Random(value, std::bit_cast<std::uint64_t>(number)).bits();
  }
};

/// Walks a box through random worlds with each solver. `prepare` may change the map and the first step.
template <class Function>
std::uint64_t hash_of_walks(std::initializer_list<const char*> specs, Function prepare,
                            int world_count = 200) {
  BitHash hash;
  Random random(1);
  for (int world = 0; world < world_count; ++world) {
    Map map = random_map(random, {16, 16}, awkward_layout(random), 0.2);
    for (const char* spec : specs) {
      Solver solver = *parse_solver(spec);
      solver.substep = random.chance(0.3) ? longest(map.layout().tile) * 0.7 : 0;
      const Vec2 size = awkward_size(random, map);
      Step step{{awkward_position(random, map, size), size}, {}};
      prepare(random, map, step);
      for (int frame = 0; frame < 40; ++frame) {
        step.move = awkward_move(random, map);
        const StepResult result = solve(solver, map, step);
        const Judgement judged = judge(map, step, result, default_tolerance(solver, map));
        const double ray = cast_ray(map, step.box.at, step.move).value_or(RayHit{}).time;
        hash.mix({result.at.x, result.at.y, result.remainder.x, judged.by, ray, 1.0 * result.blocked,
                  1.0 * static_cast<int>(judged.verdict)});
        step.box.at = result.at;
        step.remainder = result.remainder;
      }
    }
  }
  return hash.value;
}

/// The solvers are named here, so that adding one changes nothing.
inline std::uint64_t default_hash() {
  return hash_of_walks({"quad", "center", "axis", "combined", "swept", "overlap", "pixel"},
                       [](Random& /*random*/, Map& /*map*/, Step& /*step*/) {});
}

/// Every option, with overridden bits, `?` cells and boxes that drop through one-way tiles.
inline std::uint64_t options_hash() {
  const auto prepare = [](Random& random, Map& map, Step& step) {
    const auto any_cell = [&] { return per_axis([&](Axis axis) { return random.below(map.size()[axis]); }); };
    const Cell overridden = any_cell();
    map.set(overridden, Tile::solid);
    map.set_override(overridden, static_cast<Sides>(random.below(16)));
    if (random.chance(0.2)) map.set(any_cell(), Tile::unknown);
    step.ignore_one_way = random.chance(0.5);
  };
  return hash_of_walks({"quad:tie=x", "quad:range=touching", "center", "axis:order=yx", "axis:side=edges",
                        "combined:order=yx", "swept", "overlap", "pixel"},
                       prepare);
}

/// Circles, capsules and rounded boxes.
inline std::uint64_t round_hash() {
  return hash_of_walks(
      {"swept"},
      [](Random& random, Map& /*map*/, Step& step) { step.box = awkwardly_rounded(random, step.box); }, 30);
}

}  // namespace tilescope::testing
