// `tilescope lint`, and the same checks on logs.
#include "support/lint_test.hpp"

namespace tilescope::testing {
namespace {

struct LintCommand : LintTest {
  void write_level(const std::string& name, const std::vector<std::string>& rows) const {
    space.write(name, godot_scene(godot_layer("Ground", rows) + godot_player()));
  }

  /// A 12x16 box that walks right along y = 0 from `x`, and gets as far as `wall`.
  static std::string walk(double x, double wall, int frames = 30) {
    std::string lines;
    for (int frame = 1; frame <= frames; ++frame) {
      const double to = std::min(x + 2, wall);
      lines +=
          fmt::format(R"({{"frame": {}, "from": [{}, 0], "size": [12, 16], "move": [2, 1], "to": [{}, 0]}})"
                      "\n",
                      frame, x, to);
      x = to;
    }
    return lines;
  }
};

// Labels: wine
TEST_F(LintCommand, EachCheckHasAnExampleAndAPage) {
  const Outcome all = space.run(fmt::format("lint --json '{}'", example_path("lint")));
  EXPECT_EQ(all.status, 1);
  EXPECT_THAT(all.errors, HasSubstr("11 errors and 0 notes in 12 levels."));
  const std::vector<std::string> causes = column_of(all.output, "cause");
  EXPECT_EQ(column_of(all.output, "level"),
            mapped(causes, [](const std::string& cause) { return cause + ".tscn"; }));
  for (const Cause cause : lint_causes()) {
    const std::string name(name_of(cause));
    EXPECT_THAT(causes, ::testing::Contains(name));
    const std::string page = read_file(source_path("docs/checks/" + name + ".md"));
    for (const std::string& part : {"../images/check-" + name + ".png", "Godot" + std::string(),
                                    "Tiled" + std::string(), "LDtk" + std::string()})
      EXPECT_THAT(page, HasSubstr(part));
  }
}

TEST_F(LintCommand, ABaselineAcceptsEveryKindOfFlaw) {
  const std::string lint = fmt::format("lint '{}' --baseline known.jsonl", example_path("lint"));
  space.run(lint + " --update");
  EXPECT_THAT(space.run(lint).output, HasSubstr("0 errors and 0 notes in 12 levels; 11 in the baseline."));
}

// Labels: wine
TEST_F(LintCommand, AProjectHasOneProblemForATileInAllItsLevels) {
  write_level("one.tscn", {"", "ggglggg"});
  write_level("more/two.tscn", {"", "gglgglgg"});
  write_level("sound.tscn", {"", "gggg"});
  space.write("menu.tscn", "[gd_scene format=3]\n[node name=\"Menu\" type=\"Control\"]\n");
  space.write("crate.tscn", godot_scene(godot_body("Crate", "StaticBody2D", {})));
  const Outcome run = space.run("lint . --json --junit report.xml");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(column_of(run.output, "count"), ElementsAre("3"));
  EXPECT_THAT(run.output, HasSubstr(R"x("kind": "level", "severity": "error", "certainty": "confirmed")x"));
  EXPECT_THAT(run.output, HasSubstr(R"x("where": {"file": "tiles.tres", "tile": "(2, 0)"})x"));
  EXPECT_THAT(run.output, HasSubstr(R"("levels": ["more/two.tscn", "one.tscn"])"));
  EXPECT_THAT(space.read("report.xml"),
              ::testing::AllOf(HasSubstr(R"(tests="3")"), HasSubstr(R"(failures="2")")));
  EXPECT_EQ(space.run("lint project.godot --level sound").status, 0);
}

TEST_F(LintCommand, ALevelOnWhichNoCheckRanOrThatCannotBeReadIsNoAllClear) {
  space.write("grid.txt", "#..#\n####\n");
  const Outcome bare = space.run("lint grid.txt");
  EXPECT_EQ(bare.status, 2);
  EXPECT_THAT(bare.output, HasSubstr("Left out lip and tight-gap, since the player's size is not known."));
  EXPECT_THAT(bare.errors, HasSubstr("No check could run."));
  EXPECT_EQ(space.run("lint grid.txt --size 8x8").status, 0);
  EXPECT_EQ(space.run("lint grid.txt --size 8x8 --radius 5").status, 2);

  write_level("one.tscn", {"", "ggglggg"});
  space.write("cut.tscn", space.read("one.tscn").substr(0, 600));
  const Outcome cut = space.run("lint .");
  EXPECT_EQ(cut.status, 2);
  EXPECT_THAT(cut.errors, HasSubstr("cut.tscn:"));
  EXPECT_THAT(cut.output, HasSubstr("1 error and 0 notes in 1 level; 1 could not be read."));
}

TEST_F(LintCommand, ABaselineAcceptsATileAnywhereAndAWallOnlyWhereItIs) {
  write_level("one.tscn", {"#..............#", "#..............#", "#....i.........#", "ggglgggggggggggg"});
  const std::string for_logs = R"({"cause": "gap", "verdict": "snagged", "by": 2})";
  space.write("known.jsonl", "// Ours.\n" + for_logs + "\n");
  EXPECT_EQ(space.run("lint . --size 8x8 --baseline known.jsonl").status, 1);
  EXPECT_EQ(space.run("lint . --size 8x8 --baseline known.jsonl --update").status, 0);
  EXPECT_THAT(space.read("known.jsonl"), HasSubstr("// Ours.\n" + for_logs));
  write_level("two.tscn", {"", "gglgg"});
  EXPECT_THAT(space.run("lint . --size 8x8 --baseline known.jsonl").output,
              HasSubstr("0 errors and 0 notes in 2 levels; 2 in the baseline."));

  write_level("one.tscn", {"#..............#", "#..............#", "#....i.....i...#", "gggggggggggggggg"});
  const Outcome more = space.run("lint . --size 8x8 --baseline known.jsonl");
  EXPECT_EQ(more.status, 1);
  EXPECT_THAT(more.output,
              ::testing::AllOf(HasSubstr("invisible-wall, in 1 cell"), HasSubstr("cell (11, 2)")));
  // One level cannot tell what the others need.
  space.run("lint one.tscn --size 8x8 --baseline known.jsonl --update");
  EXPECT_THAT(space.read("known.jsonl"), HasSubstr(R"("cause": "lip")"));
  remove_quietly(space / "two.tscn");
  space.run("lint . --size 8x8 --baseline known.jsonl --update");
  EXPECT_THAT(space.read("known.jsonl"), Not(HasSubstr(R"("cause": "lip")")));
}

TEST_F(LintCommand, ALogThatRunsIntoAFlawReportsIt) {
  write_level("one.tscn", {"", "ggglgggggg"});
  space.write("into.jsonl", walk(20, 36));
  space.write("past.jsonl", walk(70, 1000));
  // It meets the lip on frame 9, which counts once it has held for two more frames.
  const Outcome run = space.run("judge one.tscn into.jsonl -o cases");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.output,
              HasSubstr("lip, 20 frames from 11 to 30: tile (2, 0) of tiles.tres has its top 0.5 px above"));
  EXPECT_THAT(list_folder(space / "cases").entries, ElementsAre());
  EXPECT_THAT(space.run("judge one.tscn past.jsonl").output, Not(HasSubstr("lip")));

  // One baseline serves both commands, and neither drops the other's entries.
  space.run("lint one.tscn --baseline known.jsonl --update");
  const std::string known = space.read("known.jsonl");
  EXPECT_THAT(space.run("judge one.tscn into.jsonl --baseline known.jsonl").output,
              HasSubstr("0 new, 1 in the baseline."));
  space.run("judge one.tscn past.jsonl --baseline known.jsonl --update");
  EXPECT_EQ(space.read("known.jsonl"), known);
  space.run("judge one.tscn into.jsonl --baseline own.jsonl --update");
  EXPECT_EQ(space.read("own.jsonl"), known);
}

TEST_F(LintCommand, ALogsOwnPolygonsNameTheirTiles) {
  const auto tile = [](int id, double top, int col) {
    return fmt::format(
        R"x({{"points": [[0, {0}], [16, {0}], [16, 16], [0, 16]], "at": [[{1}, 16]], "cells": [[{2}, 7]],)x"
        R"x( "origin": {{"layer": "Mid", "tile": "({3}, 0)", "tileset": "set.tres"}}}})x",
        top, 16 * col, col + 100, id);
  };
  const std::string map =
      fmt::format(R"({{"tilescope": 1, "map": {{"tile": [16, 16]}}, "polygons": [{}, {}, {}, {}, {}]}})"
                  "\n",
                  tile(0, 0, 0), tile(1, -0.5, 1), tile(0, 0, 2), tile(2, -0.25, 3), tile(0, 0, 4));
  space.write("a.jsonl", map + walk(0, 4) + walk(33, 36));
  const Outcome run = space.run("judge a.jsonl");
  EXPECT_THAT(run.output, HasSubstr("2 problems"));
  EXPECT_THAT(run.output, HasSubstr("tile (1, 0) of set.tres has its top 0.5 px"));
  EXPECT_THAT(run.output, HasSubstr("tile (2, 0) of set.tres has its top 0.25 px"));
  EXPECT_THAT(
      space.run("judge a.jsonl --json").output,
      HasSubstr(
          R"x("contact": {"layer": "Mid", "cell": [101, 7], "tile": "(1, 0)", "tileset": "set.tres", "side": "right", "what": "a 0.5 px lip"})x"));
}

TEST_F(LintCommand, ABookmarkWithNoFaultSaysWhatStoppedTheBox) {
  write_level("one.tscn", {"...#", "gggggg"});
  space.write("a.jsonl",
              walk(20, 36) +
                  R"({"frame": 31, "from": [36, 0], "size": [12, 16], "move": [0, 1], "to": [36, 0]})"
                  "\n{\"mark\": \"stuck\"}\n");
  EXPECT_THAT(space.run("judge one.tscn a.jsonl").output,
              HasSubstr("Bookmark at frame 31: stuck. Frame 30: Stopped by a wall: layer Ground, cell (3, "
                        "0), tile (9, 0) of tiles.tres."));
}

TEST_F(LintCommand, EachFormatNamesItsCellsInItsOwnTerms) {
  const auto words_at = [&](const Path& file, Vec2 point) {
    lint_file(file);
    const Origins& origins = *report.subject.origins;
    return origin_words(origins.origin_of(origins.collider_at(point).value()));
  };
  EXPECT_EQ(
      words_at(
          space.write(
              "a.ldtk",
              R"({"jsonVersion": "1", "defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 2, "identifier": "stone"}]}]},
"levels": [{"identifier": "Cave", "layerInstances": [{"__type": "IntGrid", "__identifier": "Walls", "layerDefUid": 1, "__gridSize": 8,
"__cWid": 2, "__cHei": 2, "intGridCsv": [0, 0, 0, 2]}]}]})"),
          {12, 12}),
      "layer Walls, cell (1, 1), value 2 (stone)");
  EXPECT_EQ(
      words_at(space.write(
                   "a.tmx",
                   R"(<map width="4" height="4" tilewidth="16" tileheight="16"><objectgroup name="Collision">
<object id="7" name="Ramp" x="0" y="32"><polygon points="0,0 32,-32 32,0"/></object></objectgroup></map>)"),
               {30, 30}),
      "layer Collision, object 7 Ramp");
  EXPECT_THAT(words_at(space.write("a.txt", "#..#\n####\n"), {50, 2}),
              HasSubstr(R"(cell (3, 0), value "#")"));
  EXPECT_THAT(words_at(example_path("levels/meadow.p8"), {4, 124}),
              HasSubstr("layer map, cell (0, 15), tile "));
}

}  // namespace
}  // namespace tilescope::testing
