#include <gtest/gtest.h>

#include "solver/plain_swept.hpp"
#include "support/printing.hpp"
#include "support/random_world.hpp"

namespace tilescope::testing {
namespace {

TEST(Swept, IsAlwaysJudgedOkAndEndsFree) {
  Random random(6);
  for (int world = 0; world < 1500; ++world) {
    const Map map = random_map(random, {20, 20}, awkward_layout(random), random.between(0.02, 0.35));
    const Vec2 size = awkward_size(random, map);
    Step step{{awkward_position(random, map, size), size}, {}};
    for (int frame = 0; frame < 2000; ++frame) {
      if (random.chance(0.3)) step.move = awkward_move(random, map);
      if (!overlaps(step.box, map.box_of(map.cells())) || random.chance(0.005))
        step.box.at = awkward_position(random, map, size);
      const StepResult result = sweep(map, step);
      if (result.failure == Failure::buried && map.layout().solid_outside) break;
      ASSERT_EQ(judge(map, step, result, default_tolerance(map)), Judgement{})
          << step << " -> " << result.at << "\n"
          << map;
      ASSERT_TRUE(is_free(map, {result.at, size})) << step << " -> " << result.at << "\n" << map;
      step.box.at = result.at;
    }
  }
}

TEST(Swept, EqualsThePlainVersionOnWholePixels) {
  Random random(8);
  int blocked = 0;
  for (int world = 0; world < 200; ++world) {
    const auto whole = [&](Index least, Index most) {
      return per_axis(
          [&](Axis /*axis*/) { return static_cast<double>(least + random.below(most - least + 1)); });
    };
    const Map map =
        random_map(random, {20, 20}, {whole(1, 8), {}, random.chance(0.5)}, random.between(0.02, 0.2));
    for (int trial = 0; trial < 2000; ++trial) {
      const Step step{{whole(-4, 80), whole(1, 12)}, whole(-24, 24), {}, random.chance(0.2)};
      if (!is_free(map, step.box)) continue;
      const StepResult result = sweep(map, step);
      ASSERT_EQ(result, plain_sweep(map, step)) << step << "\n" << map;
      blocked += result.blocked != 0 ? 1 : 0;
    }
  }
  EXPECT_GT(blocked, 20000);
}

TEST(Swept, ACornerBlocksYAndAFaceBeatsIt) {
  const Step step{{{-2, -2}, {16, 16}}, {4, 4}};
  EXPECT_EQ(sweep(Map::from_rows({"..", ".#"}), step).at, (Vec2{2, 0}));
  EXPECT_EQ(sweep(Map::from_rows({"..", ".-"}), step).at, (Vec2{2, 0}));
  EXPECT_EQ(sweep(Map::from_rows({".#", ".#"}), step).at, (Vec2{0, 2}));
  EXPECT_EQ(sweep(Map::from_rows({".#", "#."}), step).at, (Vec2{0, 0}));
}

TEST(Swept, EntersAnExactGapOnlyWhenMovingStraight) {
  const Map map = Map::from_rows({"...", "#.#"});
  EXPECT_EQ(sweep(map, {{{16, 0}, {16, 16}}, {0, 4}}).at, (Vec2{16, 4}));
  EXPECT_EQ(sweep(map, {{{16, 0}, {16, 16}}, {1, 4}}).at, (Vec2{17, 0}));
}

TEST(Swept, LeavesAWallByTheShortestWayOrFails) {
  const Map block = Map::from_rows({"###", "###", "###"});
  EXPECT_EQ(sweep(block, {{{20, 20}, {8, 8}}, {}}).at, (Vec2{20, -8})) << "least |dx|, then up";
  EXPECT_EQ(sweep(Map::from_rows({"###", "###", "###", "###", "###"}), {{{20, 36}, {8, 8}}, {0, 1}}).at,
            (Vec2{-8, 37}));
  EXPECT_EQ(sweep(block.with_layout({.solid_outside = true}), {{{20, 20}, {8, 8}}, {}}).failure,
            Failure::buried);
}

TEST(Swept, StopsABoxThinnerThanRounding) {
  const Map map = Map::from_rows({".#"}, {{1, 1}, {0x1p24, 0}});
  const Vec2 size{1e-12, 0.5};
  const StepResult result = sweep(map, {{{0x1p24 + 0.5, 0}, size}, {3, 0}});
  EXPECT_EQ(result.blocked, bit(Direction::right));
  EXPECT_TRUE(is_free(map, {result.at, size}));
}

TEST(Ray, FindsTheFirstFace) {
  const Map map = Map::from_rows({"...#", "...#", "-..#"});
  const RayHit hit = cast_ray(map, {8, 16}, {80, 0}).value();
  EXPECT_EQ(hit.point, (Vec2{48, 16})) << "a seam is no gap";
  EXPECT_EQ(hit.time, 0.5);
  EXPECT_EQ(cast_ray(map, {32, 0}, {32, 32})->normal, Direction::left) << "a seam is no corner";
  EXPECT_EQ(cast_ray(map, {8, 0}, {0, 64})->cell, (Cell{0, 2}));
  EXPECT_FALSE(cast_ray(map, {8, 60}, {0, -60}));
  EXPECT_FALSE(cast_ray(map, {48, 4}, {0, 30})) << "grazing a face";
  EXPECT_FALSE(cast_ray(map, {48, 4}, {-30, 0})) << "leaving a face";
  EXPECT_EQ(cast_ray(map, {48, 4}, {30, 0})->time, 0);
  EXPECT_EQ(cast_ray(map, {50, 4}, {1, 0})->normal, std::nullopt);
  EXPECT_EQ(cast_ray(Map::from_rows({".#", "#."}), {8, 8}, {16, 16})->point, (Vec2{16, 16}));
}

TEST(Ray, AgreesWithATinySweptBox) {
  Random random(7);
  const Map map = random_map(random, {20, 20}, {}, 0.15);
  for (int trial = 0; trial < 20000; ++trial) {
    const Vec2 from{random.between(0, 320), random.between(0, 320)};
    const Vec2 move{random.between(-90, 90), random.between(-90, 90)};
    if (map.is_solid(map.cell_at(from))) continue;
    Trace trace;
    solve(*parse_solver("swept"), map, {{from, {1e-9, 1e-9}}, move}, &trace);
    const auto contact = std::find_if(trace.begin(), trace.end(), [](const Event& event) {
      return std::holds_alternative<event::Contact>(event);
    });
    const std::optional<RayHit> hit = cast_ray(map, from, move);
    ASSERT_EQ(hit.has_value(), contact != trace.end());
    if (!hit) continue;
    ASSERT_EQ(hit->cell, std::get<event::Contact>(*contact).cell);
  }
}

}  // namespace
}  // namespace tilescope::testing
