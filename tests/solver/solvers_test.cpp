#include <gmock/gmock.h>

#include "support/printing.hpp"
#include "support/random_world.hpp"

namespace tilescope::testing {
namespace {

StepResult solved(const char* spec, const std::vector<std::string>& rows, const Step& step) {
  return solve(parse_solver(spec).value(), Map::from_rows(rows), step);
}

TEST(Solvers, CenterThrowsATallBoxOnTop) {
  const std::vector<std::string> rows{"....", "....", "....", "...#"};
  const Step step{{{38, 16}, {10, 48}}, {3, 0}};
  EXPECT_EQ(solved("center", rows, step), (StepResult{{41, 0}, bit(Direction::down)}));
  for (const char* spec : {"quad", "axis", "swept", "overlap"}) {
    EXPECT_EQ(solved(spec, rows, step), (StepResult{{38, 16}, bit(Direction::right)})) << spec;
  }
}

TEST(Solvers, QuadBreaksTiesAsAsked) {
  const Step corner{{{-2, -2}, {16, 16}}, {4, 4}};
  EXPECT_EQ(solved("quad", {"..", ".#"}, corner).at, (Vec2{2, 0}));
  EXPECT_EQ(solved("quad:tie=x", {"..", ".#"}, corner).at, (Vec2{0, 2}));
  EXPECT_EQ(solved("quad", {"#"}, {{{0, 0}, {16, 16}}, {}}).at, (Vec2{0, 16}));
  EXPECT_EQ(solved("quad:tie=x", {"#"}, {{{0, 0}, {16, 16}}, {}}).at, (Vec2{16, 0}));
}

TEST(Solvers, QuadsTouchingRangeLetsAZeroPushMaskARealOne) {
  const Step step{{{16, 2}, {16, 12}}, {-2, 0}};
  const Step wide{{{16, 2}, {18, 12}}, {-2, 0}};
  EXPECT_EQ(solved("quad:range=touching", {"#.#"}, step).at, (Vec2{16, 2}));
  EXPECT_EQ(solved("quad", {"#.#"}, wide).at, (Vec2{16, 2}));
  EXPECT_EQ(solved("quad:range=touching", {"#.#"}, wide).at, (Vec2{14, 2}));
}

TEST(Solvers, CombinedFailsOnFloorsOrWallsByItsOrder) {
  const std::vector<std::string> rows{"...", "...", "..#"};
  EXPECT_EQ(solved("combined", rows, {{{30, 14}, {16, 16}}, {3, 5}}).at, (Vec2{48, 19}));
  EXPECT_EQ(solved("combined:order=yx", rows, {{{14, 30}, {16, 16}}, {5, 3}}).at, (Vec2{19, 48}));
}

TEST(Solvers, AxisWithEdgesSendsAThinBoxThrough) {
  const Step step{{{16, 4}, {4, 4}}, {-5, 0}};
  EXPECT_EQ(solved("axis", {"#."}, step).at, (Vec2{16, 4}));
  EXPECT_EQ(solved("axis:side=edges", {"#."}, step).at, (Vec2{-4, 4}));
}

TEST(Solvers, OverlapSnagsOnASeam) {
  EXPECT_EQ(solved("overlap", {"..", "##"}, {{{17, 4}, {12, 12}}, {-2, 4}}).at, (Vec2{16, 4}));
}

TEST(Solvers, PixelCarriesItsRemainderAndStopsShort) {
  const StepResult first = solved("pixel", {"..#"}, {{{0.5, 0}, {8, 8}}, {0.375, 0}});
  EXPECT_EQ(first, (StepResult{{0.5, 0}, 0, Failure::none, {0.375, 0}, Vec2{0, 0}}));
  const StepResult second = solved("pixel", {"..#"}, {{{0.5, 0}, {8, 8}}, {40.375, 0}, first.remainder});
  EXPECT_EQ(second, (StepResult{{23.5, 0}, bit(Direction::right), Failure::none, {-0.25, 0}, Vec2{41, 0}}));
}

TEST(Solvers, PixelEqualsAPlainWalk) {
  Random random(4);
  const Map map = random_map(random, {12, 12}, {.tile = {7, 5}}, 0.2, 0);
  for (int trial = 0; trial < 20000; ++trial) {
    const auto quarters = [&](Index count) {
      return per_axis([&](Axis /*axis*/) { return static_cast<double>(1 + random.below(count)) / 4; });
    };
    const Step step{{quarters(240), quarters(40)}, quarters(40) * 4 - Vec2{20, 20}};
    Box box = step.box;
    for (const Axis axis : axes) {
      for (int pixel = 0; pixel < std::abs(step.move[axis]); ++pixel) {
        const Box next{box.at + oriented(axis, std::copysign(1, step.move[axis]), 0.0), box.size};
        if (!is_free(map, next)) break;
        box = next;
      }
    }
    ASSERT_EQ(solve(*parse_solver("pixel"), map, step).at, box.at) << step;
  }
}

TEST(Solvers, OneWayTilesHoldOnlyFromAbove) {
  for (const SolverInfo* info : builtin_solvers()) {
    if (info->name == "pixel") continue;
    const auto end = [&](const Step& step) { return solve({info}, Map::from_rows({"...", "---"}), step).at; };
    EXPECT_EQ(end({{{18, 2}, {12, 12}}, {0, 4}}), (Vec2{18, 4})) << info->name;
    EXPECT_EQ(end({{{18, 6}, {12, 12}}, {0, 4}}), (Vec2{18, 10})) << info->name;
    EXPECT_EQ(end({{{18, 34}, {12, 12}}, {0, -8}}), (Vec2{18, 26})) << info->name;
    EXPECT_EQ(end({{{18, 4}, {12, 12}}, {0, 4}, {}, true}), (Vec2{18, 8})) << info->name;
  }
}

TEST(Solvers, SubstepsCureTunnelingUpToTheirLimit) {
  const Step bullet{{{8, 4}, {4, 4}}, {32, 0}};
  EXPECT_EQ(solved("quad", {".#."}, bullet).at, (Vec2{40, 4}));
  EXPECT_EQ(solved("quad:substep=4", {".#."}, bullet).at, (Vec2{12, 4}));
  EXPECT_EQ(solved("quad:substep=0.0004", {".#."}, bullet).failure, Failure::too_many_substeps);
}

TEST(Solvers, TracingChangesNoResult) {
  Random random(5);
  for (int world = 0; world < 150; ++world) {
    const Map map = random_map(random, {16, 16}, awkward_layout(random), 0.2);
    for (int trial = 0; trial < 300; ++trial) {
      Solver solver{random.pick(builtin_solvers()), {}, random.chance(0.2) ? longest(map.layout().tile) : 0};
      for (std::size_t option = 0; option < solver.info->options.size(); ++option)
        solver.choices[option] = random.chance(0.5) ? 1 : 0;
      const Vec2 size = awkward_size(random, map);
      const Step step{{awkward_position(random, map, size), size}, awkward_move(random, map)};
      Trace trace;
      ASSERT_EQ(solve(solver, map, step, &trace), solve(solver, map, step))
          << spec_of(solver) << " " << step << "\n"
          << map;
    }
  }
}

TEST(Solvers, StepsPastTheLimitsFail) {
  for (const SolverInfo* info : builtin_solvers()) {
    for (const Step& step :
         {Step{{{0, 0}, {8, 8}}, {1e300, 0}}, Step{{{NAN, 0}, {8, 8}}, {}}, Step{{{0, 0}, {0, 8}}, {}}}) {
      EXPECT_EQ(solve({info}, Map(), step).failure, Failure::out_of_range);
    }
  }
  EXPECT_EQ(sweep(Map(), {{{0, 0}, {8, 8}}, {1e300, 0}}).failure, Failure::out_of_range);
}

TEST(Specs, DefaultsAreDroppedAndMistakesNamed) {
  EXPECT_EQ(spec_of(*parse_solver("axis:substep=4.0,side=centers,order=yx")), "axis:order=yx,substep=4");
  for (const auto& [spec, words] : {std::pair{"quod", "quad, center"},
                                    {"quad:tie=z", "y, x"},
                                    {"center:order=xy", "no option \"order\""},
                                    {"swept:substep=0", "above 0"},
                                    {"swept:substep=nan", "above 0"},
                                    {"axis:", "key=value"}}) {
    std::string error;
    EXPECT_FALSE(parse_solver(spec, &error));
    EXPECT_THAT(error, ::testing::HasSubstr(words));
  }
}

TEST(Spec, ASubstepIsADecimalNumberInAnyLocale) {
  struct DecimalComma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale(), new DecimalComma));
  for (const auto& [text, value] :
       {std::pair{"0.1", 0.1}, {".5", 0.5}, {"2.", 2.0}, {"1e-3", 0.001}, {"1E+2", 100.0}})
    EXPECT_EQ(parse_solver(std::string("quad:substep=") + text).value_or(Solver()).substep, value) << text;
  for (const char* text : {"", "+1", "0x10", "1e", "1.2.3", "inf", "nan", "1e999", "-1", "0", "2px"})
    EXPECT_FALSE(parse_solver(std::string("quad:substep=") + text)) << text;
  std::locale::global(before);
}

}  // namespace
}  // namespace tilescope::testing
