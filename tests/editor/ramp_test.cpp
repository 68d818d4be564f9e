#include "scene/ramp.hpp"

#include "base/random.hpp"
#include "support/editor_test.hpp"

namespace tilescope::testing {
namespace {

std::vector<std::string> ramp_cells(RampEnd from, RampEnd to, RampKind kind) {
  std::vector<std::string> cells;
  for (const CellEdit& edit : ramp_edits(from, to, kind)) {
    cells.push_back(fmt::format("{},{} {}", edit.cell.x, edit.cell.y,
                                edit.shape ? edit.shape->name : std::string(1, symbol_of(edit.tile))));
  }
  return cells;
}

TEST(Ramps, UseStockShapesWhereTheyFitAndAreFilledBelow) {
  EXPECT_THAT(ramp_cells({0, 2}, {2, 0}, RampKind::floor), ElementsAre("0,1 up45", "1,0 up45", "1,1 #"));
  EXPECT_THAT(ramp_cells({2, 1}, {0, 0}, RampKind::floor), ElementsAre("0,0 down-high", "1,0 down-low"));
  EXPECT_THAT(ramp_cells({0, 2}, {1, 0}, RampKind::floor),
              ElementsAre("0,0 steep-up-high", "0,1 steep-up-low"));
  EXPECT_THAT(ramp_cells({0, 0.5}, {1, 0.5}, RampKind::floor), ElementsAre("0,0 half"));
  EXPECT_THAT(ramp_cells({0, 1}, {1, 1}, RampKind::floor), ElementsAre("0,1 #"));
  EXPECT_THAT(ramp_cells({1, 0}, {1, 3}, RampKind::floor), ElementsAre());
}

TEST(Ramps, ACeilingIsFilledAboveAndAOneWayRampNotAtAll) {
  EXPECT_THAT(ramp_cells({0, 0}, {2, 2}, RampKind::ceiling),
              ElementsAre("0,0 ceiling-down45", "1,1 ceiling-down45", "1,0 #"));
  EXPECT_THAT(ramp_cells({0, 2}, {2, 0}, RampKind::one_way),
              ElementsAre("0,1 one-way-up45", "1,0 one-way-up45"));
  EXPECT_THAT(ramp_cells({0, 1}, {1, 1}, RampKind::one_way), ElementsAre("0,1 -"));
}

TEST(Ramps, OneThatRunsThroughWallsCarvesThemAndSparesWhatHangsFree) {
  Map map = Map::from_rows({"####", "#.##", ".###", "####"});
  for (const CellEdit& edit : ramp_edits(map, {0, 3}, {3, 0}, RampKind::floor)) apply_edit(map, edit);
  EXPECT_THAT(rows_of(map), ElementsAre("##?#", "#?##", "?###", "####"));
  map = Map::from_rows({"###", "###", "###"});
  for (const CellEdit& edit : ramp_edits(map, {0, 3}, {2, 1}, RampKind::floor)) apply_edit(map, edit);
  EXPECT_THAT(rows_of(map), ElementsAre("###", ".?#", "?##"));
}

TEST(Ramps, AtAnyGradientABoxWalksOverWithNoLipAndStaysOnTheLine) {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    const Index width = 1 + random.below(11);
    const double rise = static_cast<double>(1 + random.below(16 * width)) / 16;
    const RampKind kind = round % 2 == 0 ? RampKind::floor : RampKind::one_way;
    SCOPED_TRACE(fmt::format("round {}: {} by {}", round, width, rise));
    Map map({14, 16});
    for (Index column = 0; column < 14; ++column) map.set({column, 15}, Tile::solid);
    for (const CellEdit& edit : ramp_edits({2, 15}, {2 + width, 15 - rise}, kind)) apply_edit(map, edit);
    Box box{{12, 224}, {8, 16}};
    while (box.end().x + 1 < static_cast<double>(2 + width) * 16) {
      const Vec2 to = sweep(map, {box, {1, 0.5}}).at;
      ASSERT_NEAR(to.x, box.at.x + 1, 1e-9);
      box.at = to;
      ASSERT_NEAR(box.end().y, 240 - std::max(box.end().x - 32, 0.0) * rise / static_cast<double>(width),
                  0.01);
    }
  }
}

}  // namespace
}  // namespace tilescope::testing
