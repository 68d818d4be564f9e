// One move: 256x256 cells of 16 px, 20% solid, free starts, box sides 4 to 40.
#include <benchmark/benchmark.h>
#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

#include "support/random_shapes.hpp"

namespace tilescope {
namespace {

struct Workload {
  Map map;
  std::vector<Step> steps;
};

Workload make_workload(double speed, Index side = 256) {
  Random random(1);
  Workload work{testing::random_map(random, {side, side}, {}, 0.2, 0), {}};
  const auto any = [&](double least, double most) {
    return Vec2{random.between(least, most), random.between(least, most)};
  };
  // Too many for a branch predictor to learn.
  while (work.steps.size() < 65536) {
    const Vec2 size = any(4, 40);
    Box box{{}, size};
    do {
      box.at = any(48, 4000);
    } while (!is_free(work.map, box));
    work.steps.push_back({box, any(-speed, speed)});
  }
  return work;
}

/// Boxes that stand on the ground, and go up to 5 px sideways under gravity. With `on_slopes` false the
/// hills are made of whole tiles.
Workload make_walk(bool on_slopes) {
  Random random(2);
  Workload work{testing::random_hills(random, {256, 32}), {}};
  for_each_cell(work.map.cells(), [&](Cell cell) {
    if (!on_slopes && work.map.tile(cell) == Tile::unknown) work.map.set(cell, Tile::solid);
  });
  while (work.steps.size() < 65536) {
    const Box high{{random.between(48, 4000), -48}, {random.between(4, 40), random.between(4, 40)}};
    const StepResult landed = sweep(work.map, {high, {0, 1000}});
    if (is_slope(landed.normal) == on_slopes)
      work.steps.push_back({{landed.at, high.size}, {random.between(-5, 5), 0.5}});
  }
  return work;
}

template <class Function>
void time_steps(benchmark::State& state, const Workload& work, Function solve_step) {
  std::size_t next = 0;
  for ([[maybe_unused]] const auto turn : state)
    benchmark::DoNotOptimize(solve_step(work.steps[next++ & 65535U]));
}

double speed_of(const benchmark::State& state) {
  return static_cast<double>(state.range(0));
}

/// The floor: does the target box overlap a wall?
void scan(benchmark::State& state) {
  const Workload work = make_workload(speed_of(state));
  const std::uint8_t* cells = work.map.data().data();
  time_steps(state, work, [&](const Step& step) {
    const Box box{step.box.at + step.move, step.box.size};
    const CellRange range = per_axis([&](Axis axis) {
      return Span{static_cast<Index>(box.at[axis] / 16), static_cast<Index>(box.end()[axis] / 16)};
    });
    unsigned found = 0;
    for_each_cell(range, [&](Cell cell) { found |= cells[cell.y * 256 + cell.x]; });
    return found;
  });
}

void swept(benchmark::State& state) {
  const Workload work = make_workload(speed_of(state));
  time_steps(state, work, [&](const Step& step) { return sweep(work.map, step); });
}

/// The same moves, for the circle or capsule that fills each box.
Workload make_round_workload(double speed) {
  Workload work = make_workload(speed);
  for (Step& step : work.steps) step.box.radius = largest_radius(step.box.size);
  return work;
}

void swept_round(benchmark::State& state) {
  const Workload work = make_round_workload(speed_of(state));
  time_steps(state, work, [&](const Step& step) { return sweep(work.map, step); });
}

void swept_round_and_judge(benchmark::State& state) {
  const Workload work = make_round_workload(speed_of(state));
  time_steps(state, work,
             [&](const Step& step) { return judge(work.map, step, sweep(work.map, step), 1.0 / 64); });
}

void swept_on_large_map(benchmark::State& state) {
  const Workload work = make_workload(speed_of(state), 4096);
  time_steps(state, work, [&](const Step& step) { return sweep(work.map, step); });
}

void swept_and_judge(benchmark::State& state) {
  const Workload work = make_workload(speed_of(state));
  time_steps(state, work,
             [&](const Step& step) { return judge(work.map, step, sweep(work.map, step), 1.0 / 64); });
}

void walk_on_floor(benchmark::State& state) {
  const Workload work = make_walk(false);
  time_steps(state, work, [&](const Step& step) { return sweep(work.map, step); });
}

void walk_on_slopes(benchmark::State& state) {
  const Workload work = make_walk(true);
  time_steps(state, work, [&](const Step& step) { return sweep(work.map, step); });
}

void walk_on_slopes_and_judge(benchmark::State& state) {
  const Workload work = make_walk(true);
  time_steps(state, work,
             [&](const Step& step) { return judge(work.map, step, sweep(work.map, step), 1.0 / 64); });
}

/// The slow moves, each after a look-up of the solids near it. The level has 4096x4096 cells.
void among_solids(benchmark::State& state) {
  const Workload work = make_workload(5, 4096);
  Random random(3);
  std::vector<Solid> solids(static_cast<std::size_t>(state.range(0)));
  for (Solid& solid : solids)
    solid.box = {{random.between(0, 65536), random.between(0, 65536)},
                 {random.between(8, 64), random.between(8, 32)}};
  const SolidGrid grid(solids, work.map.layout().tile);
  std::vector<Solid> near;
  time_steps(state, work, [&](Step step) {
    grid.find(reach_of(work.map, step), near);
    step.solids = near;
    return sweep(work.map, step);
  });
}

/// Move and slide with a tree of tiles, in units of one tile.
struct Box2dWorld {
  b2DynamicTree tree;
  b2PolygonShape tile;
  b2PolygonShape mover;
  std::array<b2Vec2, 2> capsule{};
  b2ShapeCastInput cast;
  b2ShapeCastOutput nearest{};
  std::vector<b2Vec2> centers;

  static b2Vec2 in_tiles(Vec2 pixels) {
    return {static_cast<float>(pixels.x / 16), static_cast<float>(pixels.y / 16)};
  }

  explicit Box2dWorld(const Map& map) {
    tile.SetAsBox(0.5F, 0.5F);
    cast.proxyA.Set(&tile, 0);
    for_each_cell(map.cells(), [&](Cell cell) {
      if (!map.is_solid(cell)) return;
      const Box box = map.box_of(cell);
      const auto proxy =
          static_cast<std::size_t>(tree.CreateProxy({in_tiles(box.at), in_tiles(box.end())}, nullptr));
      centers.resize(std::max(centers.size(), proxy + 1));
      centers[proxy] = in_tiles(box.center());
    });
  }

  bool QueryCallback(int32 proxy) {  // NOLINT(readability-identifier-naming): Box2D calls it by this name
    cast.transformA.Set(centers[static_cast<std::size_t>(proxy)], 0);
    b2ShapeCastOutput hit{};
    if (b2ShapeCast(&hit, &cast) && hit.lambda < nearest.lambda) nearest = hit;
    return true;
  }

  b2Vec2 move_and_slide(const Step& step) {
    const b2Vec2 half = in_tiles(step.box.size / 2);
    if (step.box.radius > 0) {
      // A capsule is a line with a radius.
      const b2Vec2 end = in_tiles(step.box.size / 2 - Vec2{1, 1} * step.box.radius);
      capsule = {-end, end};
      cast.proxyB.Set(capsule.data(), 2, static_cast<float>(step.box.radius / 16));
    } else {
      mover.SetAsBox(half.x, half.y);
      cast.proxyB.Set(&mover, 0);
    }
    b2Vec2 at = in_tiles(step.box.center());
    b2Vec2 left = in_tiles(step.move);
    for (int contact = 0; contact < 2 && left.LengthSquared() > 0; ++contact) {
      cast.transformB.Set(at, 0);
      cast.translationB = left;
      nearest.lambda = 1;
      tree.Query(this, {b2Min(at, at + left) - half, b2Max(at, at + left) + half});
      at += nearest.lambda * left;
      left *= 1 - nearest.lambda;
      left -= b2Dot(left, nearest.normal) * nearest.normal;
    }
    return at;
  }
};

void box2d(benchmark::State& state) {
  const Workload work = make_workload(speed_of(state));
  Box2dWorld world(work.map);
  time_steps(state, work, [&](const Step& step) { return world.move_and_slide(step); });
}

void box2d_round(benchmark::State& state) {
  const Workload work = make_round_workload(speed_of(state));
  Box2dWorld world(work.map);
  time_steps(state, work, [&](const Step& step) { return world.move_and_slide(step); });
}

/// A shared machine changes speed from second to second. Many short runs give each its turn at the fastest.
void in_short_runs(benchmark::internal::Benchmark* benchmark) {
  benchmark->MinTime(0.05)->Repetitions(60);
}

BENCHMARK(scan)->Apply(in_short_runs)->Arg(5);
BENCHMARK(swept)->Apply(in_short_runs)->Arg(5)->Arg(40);
BENCHMARK(swept_round)->Apply(in_short_runs)->Arg(5)->Arg(40);
BENCHMARK(swept_round_and_judge)->Apply(in_short_runs)->Arg(5);
BENCHMARK(box2d_round)->Apply(in_short_runs)->Arg(5)->Arg(40);
BENCHMARK(swept_on_large_map)->Apply(in_short_runs)->Arg(5);
BENCHMARK(swept_and_judge)->Apply(in_short_runs)->Arg(5);
BENCHMARK(walk_on_floor)->Apply(in_short_runs);
BENCHMARK(walk_on_slopes)->Apply(in_short_runs);
BENCHMARK(walk_on_slopes_and_judge)->Apply(in_short_runs);
BENCHMARK(among_solids)->Apply(in_short_runs)->Arg(100)->Arg(10000);
BENCHMARK(box2d)->Apply(in_short_runs)->Arg(5)->Arg(40);

}  // namespace
}  // namespace tilescope
