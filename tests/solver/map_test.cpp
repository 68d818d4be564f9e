#include <gtest/gtest.h>

#include "support/printing.hpp"
#include "support/random_world.hpp"

namespace tilescope::testing {
namespace {

TEST(Map, BitsPointAtOpenNeighbours) {
  const Map map = Map::from_rows({"###.", "###-", "###.", "-..."});
  EXPECT_EQ(map.bits({1, 1}), 128U);
  EXPECT_EQ(map.bits({0, 0}), 128U + 1 + 4);
  EXPECT_EQ(map.bits({2, 1}), 128U + 8) << "a one-way tile takes no bit from a solid neighbour";
  EXPECT_EQ(map.bits({3, 1}), 1U);
  EXPECT_EQ(map.bits({0, 3}), 0U) << "a one-way tile under a solid one has no bit";
}

TEST(Map, SolidOutsideHasFacesTowardTheMap) {
  const Map map = Map::from_rows({".#"}, {.solid_outside = true});
  EXPECT_EQ(map.bits({-1, 0}), 128U + 8);
  EXPECT_EQ(map.bits({2, 0}), 128U);
  EXPECT_EQ(map.bits({1, 0}), 128U + 4);
}

TEST(Map, LocalUpdatesEqualAFullRecompute) {
  Random random(1);
  for (const bool outside : {false, true}) {
    Map map({9, 7}, {.solid_outside = outside});
    std::vector<Tile> tiles(63);
    for (int edit = 0; edit < 5000; ++edit) {
      const Index at = random.below(63);
      tiles[static_cast<std::size_t>(at)] = static_cast<Tile>(random.below(4));
      map.set({at % 9, at / 9}, tiles[static_cast<std::size_t>(at)]);
      const Map fresh({9, 7}, map.layout(), tiles);
      ASSERT_EQ(map, fresh);
      ASSERT_EQ(map.has_unknown(), fresh.has_unknown());
    }
  }
}

TEST(Map, AnyEqualsALoopOverCells) {
  Random random(2);
  for (int trial = 0; trial < 300; ++trial) {
    const Map map = random_map(random, {1 + random.below(14), 1 + random.below(14)},
                               {.solid_outside = random.chance(0.5)}, 0.03, 0.03);
    for (int query = 0; query < 300; ++query) {
      const CellRange range = per_axis([&](Axis /*axis*/) {
        const Index first = random.below(16) - 2;
        return Span{first, first + random.below(11) - 1};
      });
      const unsigned wanted = random.pick(std::array{flag::wall, flag::one_way, flag::wall | flag::one_way});
      bool found = false;
      for_each_cell(range, [&](Cell cell) { found = found || (map.flags(cell) & wanted) != 0; });
      ASSERT_EQ(map.any(range, wanted), found);
    }
  }
}

TEST(Map, LookUpAgreesWithGridLines) {
  Random random(3);
  for (int trial = 0; trial < 20000; ++trial) {
    const Layout layout = awkward_layout(random);
    const Ruler ruler(layout.origin.x, layout.tile.x);
    const Index index = random.below(2000) - 1000;
    const double line = ruler.line(index);
    ASSERT_EQ(ruler.cell_at(line), index);
    ASSERT_EQ(ruler.cell_before(line), index - 1);
    ASSERT_EQ(ruler.cell_at(std::nextafter(line, -HUGE_VAL)), index - 1);
    ASSERT_EQ(ruler.cell_before(std::nextafter(line, HUGE_VAL)), index);
  }
}

TEST(Map, OnlyQuadReadsOverrides) {
  Map map = Map::from_rows({"...", "...", "###"});
  map.set_override({1, 2}, bit(Direction::up) | bit(Direction::left));
  const Step step{{{3, 20}, {12, 12}}, {2, 4}};
  EXPECT_EQ(solve(*parse_solver("quad"), map, step).at, (Vec2{4, 20}));
  EXPECT_EQ(sweep(map, step).at, (Vec2{5, 20}));
  map.set({1, 2}, Tile::empty);
  EXPECT_TRUE(map.overrides().empty());
}

}  // namespace
}  // namespace tilescope::testing
