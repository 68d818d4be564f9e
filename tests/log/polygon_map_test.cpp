// Maps that a game logs as polygons, and changes to them.
#include "base/random.hpp"
#include "log/log_world.hpp"
#include "scene/shapes.hpp"
#include "support/game_log.hpp"
#include "support/workspace.hpp"

namespace tilescope::testing {
namespace {

constexpr std::string_view square_points = R"("points": [[-8, -8], [8, -8], [8, 8], [-8, 8]])";

std::string polygons_line(std::string_view polygons) {
  return fmt::format(R"({{"tilescope": 1, "map": {{"tile": [16, 16]}}, "polygons": [{}]}})"
                     "\n",
                     polygons);
}

std::string square_at(std::string_view places) {
  return fmt::format(R"({{{}, "at": [{}]}})", square_points, places);
}

std::string change_line(std::string_view key, std::string_view polygons) {
  return fmt::format("{{\"{}_polygons\": [{}]}}\n", key, polygons);
}

/// Takes a log's lines as they are given.
struct PolygonLog {
  std::vector<std::string> warnings;
  LogJudge judge{LogJudgeSetup()};
  LogWorld world{{}, judge};
  LogReader reader{"log", [this](LogEntry& entry) { return world.take(entry); },
                   [this](const std::string& warning) { warnings.push_back(warning); }};

  MapRef after(const std::string& lines) {
    reader.read(lines);
    reader.tell_skipped();
    return world.logged_world().value_or(RecordedLevel()).map;
  }
};

std::vector<std::string> rows_in(const MapRef& map) {
  std::vector<std::string> rows;
  for (Index row = 0; map && row < map->size().y; ++row) rows.push_back(map->row_text(row));
  return rows;
}

TEST(LoggedPolygons, BecomeWallsOneWayTilesAndShapesOnAMapThatJustHoldsThem) {
  PolygonLog log;
  const MapRef map =
      log.after(polygons_line(square_at("[40, 56], [56, 56]") +
                              fmt::format(R"(, {{{}, "one_way": true, "at": [[72, 40]]}})", square_points) +
                              R"(, {"points": [[0, 16], [16, 0], [16, 16]], "at": [[48, 32]]})"));
  EXPECT_THAT(rows_in(map), ElementsAre(".?-", "##."));
  EXPECT_EQ(map->layout().origin, (Vec2{32, 32}));
  EXPECT_EQ(map->shape_at({1, 0}), stock_shape("up45"));
  EXPECT_THAT(log.warnings, ::testing::IsEmpty());
}

TEST(LoggedPolygons, ACellStaysAWallUntilItsLastPolygonHasGone) {
  PolygonLog log;
  log.after(polygons_line(square_at("[8, 8], [24, 8], [24, 8]")));
  EXPECT_THAT(rows_in(log.after(change_line("remove", square_at("[24, 8]")))), ElementsAre("##"));
  EXPECT_THAT(rows_in(log.after(change_line("remove", square_at("[24, 8]")))), ElementsAre("#."));
  EXPECT_THAT(rows_in(log.after(change_line("add", square_at("[-8, -8]")))), ElementsAre("#..", ".#."));
}

TEST(LoggedPolygons, ChangesLeadToTheMapThatOneLineWouldGive) {
  const std::array<std::string_view, 5> outlines{
      square_points, R"("points": [[0, 16], [16, 0], [16, 16]])", R"("circle": [0, 0, 9])",
      R"("points": [[0, 0], [40, 0], [40, 3], [0, 3]], "one_way": true)",
      R"("points": [[0, 0], [30, 20]], "closed": false)"};
  const std::string corners = square_at("[-24, -24], [120, 120]");
  Random random(26);
  std::vector<std::string> present;
  PolygonLog log;
  log.after(polygons_line(corners));
  for (int change = 0; change < 120; ++change) {
    MapRef changed;
    if (present.size() > 6) {
      std::swap(present[static_cast<std::size_t>(random.below(7))], present.back());
      changed = log.after(change_line("remove", present.back()));
      present.pop_back();
    } else {
      present.push_back(fmt::format(R"({{{}, "at": [[{}, {}]]}})", random.pick(outlines),
                                    4 * random.below(13), 8 * random.below(7)));
      changed = log.after(change_line("add", present.back()));
    }
    const MapRef whole = PolygonLog().after(polygons_line(corners + ", " + joined(present, ", ")));
    ASSERT_EQ(rows_in(changed), rows_in(whole)) << change;
    ASSERT_EQ(summary_of(differences_between(*changed, {whole}, "")), "") << change;
  }
  EXPECT_THAT(log.warnings, ::testing::IsEmpty());
}

TEST(LoggedPolygons, ADoorThatOpensAndShutsAddsItsShapeOnce) {
  const std::string door = R"({"points": [[3, 0], [7, 0], [7, 16], [3, 16]]})";
  PolygonLog log;
  log.after(corridor_line());
  for (int visit = 0; visit < 5; ++visit) {
    EXPECT_EQ(log.after(change_line("add", door))->shapes().size(), 1U);
    EXPECT_EQ(log.after(change_line("remove", door))->tile({0, 0}), Tile::empty);
  }
}

TEST(LoggedPolygons, WhatCannotBeLaidIsReportedAndLeavesNoMapToJudgeIn) {
  const std::string start = polygons_line(square_at("[8, 8]"));
  const std::string vast = R"({"points": [[0, 0], [1e9, 0], [1e9, 1e9]]})";
  for (const auto& [line, words] : std::vector<std::pair<std::string, std::string>>{
           {polygons_line(square_at("[8, 8], [1e9, 8]")), "past the limit of 16,384 cells a side"},
           {polygons_line(square_at("[1e300, 8]")), "past the limit for coordinates"},
           {polygons_line(square_at("[8]")), "polygons[0].at[0]: expected two numbers"},
           {polygons_line(vast), "past the limit of 16,384 cells a side"},
           {polygons_line(fmt::format(R"({{"points": [[0, 0], [1e5, 0], [1e5, 1e5]], "at": [{}]}})",
                                      joined(std::vector<std::string>(1000, "[0, 0]"), ", "))),
            "past the limit of 2^29 steps"},
           {polygons_line(R"({"points": [[0, 0], [1e9, 0], [1e9, 1e9]], "at": [[0, 0], [16, 0]]})"),
            "a polygon with copies is past the limit"},
           {change_line("add", vast), "past the limit of 4,096 cells"},
           {change_line("add", square_at("[8, 1e9]")), "past the limit of 16,384 cells a side"},
           {change_line("remove", square_at("[8, 8], [8, 8]")), "is not in the map"}}) {
    PolygonLog log;
    EXPECT_EQ(log.after(start + line), nullptr) << line;
    EXPECT_THAT(log.warnings, ElementsAre(::testing::AllOf(HasSubstr("skipped log:2:"), HasSubstr(words))));
  }
}

TEST(LoggedPolygons, AMistypedKeyOfTheWorldGetsAWarning) {
  for (const auto& [line, words] : std::vector<std::pair<std::string, std::string>>{
           {polygons_line(R"({"circle": [0, 0, 4], "oneway": true})"), R"(a polygon has no key "oneway")"},
           {corridor_line("cave", R"("polygon": [], )"), R"(Did you mean "polygons"?)"},
           {R"({"tilescope": 1, "map": {"rows": ["#"], "tiles": [8, 8]}})", R"(Did you mean "tile"?)"},
           {R"({"tilescope": 1, "map": {"rows": ["?"], "placed": [[0, 0]]}})",
            "expected [column, row, shape]"}}) {
    PolygonLog log;
    log.after(line + "\n");
    EXPECT_THAT(log.warnings, ElementsAre(HasSubstr(words)));
  }
}

TEST(LoggedPolygons, MovesAreJudgedAmongThemAsTheyAreThen) {
  const Workspace space;
  const std::string stopped = walk_line(1, 20, 0);
  space.write("log", polygons_line(square_at("[8, 40], [24, 40], [40, 40]")) + stopped +
                         change_line("add", square_at("[40, 24]")) + stopped +
                         change_line("remove", square_at("[40, 24]")) + stopped + stopped);
  EXPECT_THAT(column_of(space.run("judge log --json").output, "verdict"),
              ElementsAre("snagged", "ok", "ok", "snagged"));
}

}  // namespace
}  // namespace tilescope::testing
