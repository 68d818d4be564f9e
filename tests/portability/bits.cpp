// Prints one hash of many results and verdicts. scripts/portability compares it between compilers.
#include <bit>
#include <cinttypes>
#include <cstdio>

#include "support/random_world.hpp"

int main() {
  using namespace tilescope;
  using namespace tilescope::testing;
  std::uint64_t hash = 0;
  const auto mix = [&](double value) { hash = Random(hash, std::bit_cast<std::uint64_t>(value)).bits(); };
  Random random(1);
  for (int world = 0; world < 200; ++world) {
    const Map map = random_map(random, {16, 16}, awkward_layout(random), 0.2);
    for (const SolverInfo* info : builtin_solvers()) {
      const Solver solver{info, {}, random.chance(0.3) ? longest(map.layout().tile) * 0.7 : 0};
      const Vec2 size = awkward_size(random, map);
      Step step{{awkward_position(random, map, size), size}, {}};
      for (int frame = 0; frame < 40; ++frame) {
        step.move = awkward_move(random, map);
        const StepResult result = solve(solver, map, step);
        const Judgement judged = judge(map, step, result, default_tolerance(solver, map));
        const double ray = cast_ray(map, step.box.at, step.move).value_or(RayHit{}).time;
        for (const double value : {result.at.x, result.at.y, result.remainder.x, judged.by, ray,
                                   1.0 * result.blocked, 1.0 * static_cast<int>(judged.verdict)})
          mix(value);
        step = {{result.at, size}, {}, result.remainder};
      }
    }
  }
  std::printf("%016" PRIx64 "\n", hash);
}
