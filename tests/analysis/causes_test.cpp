// Flawed solvers get their causes, and sound ones get none.
#include "analysis/causes/cause.hpp"
#include "analysis/checks/check.hpp"
#include "base/lists.hpp"
#include "scene/file/scene_file.hpp"
#include "support/workspace.hpp"

namespace tilescope::testing {
namespace {

/// One key of each finding in a hunt's JSON.
std::vector<std::string> of_findings(const Outcome& hunt, const char* key) {
  std::vector<std::string> values;
  const JsonDocument output(hunt.output, "output");
  for (const Json finding : output.root()["findings"]) values.push_back(finding[key].spelled());
  return values;
}

Outcome hunt_script(const Workspace& space, const Path& script, std::string options) {
  for (const auto& [name, value] : {std::pair{"--size", "12x24"}, {"--speed", "8"}, {"--moves", "20000"}}) {
    if (!contains(options, name)) options += fmt::format(" {} {}", name, value);
  }
  return space.run(fmt::format("hunt --json --jobs 1 --solver 'lua:{}' {}", script.string(), options));
}

/// `wanted` is empty for a sound solver, and "a|b" where either is fair.
void expect_first_cause(const Outcome& hunt, std::string_view wanted) {
  const std::vector<std::string> causes = of_findings(hunt, "cause");
  EXPECT_EQ(hunt.status, wanted.empty() ? 0 : 1) << hunt.errors;
  if (wanted.empty()) return;
  ASSERT_FALSE(causes.empty());
  EXPECT_THAT(split(wanted, '|'), ::testing::Contains(causes[0])) << hunt.output;
}

/// The rows of a table of expected causes, without its header.
template <class Function>
void for_each_row(const Path& table, Function visit) {
#ifdef TILESCOPE_SANITIZED
  constexpr std::size_t stride = 5;  // Many times as slow, and the plain build tries them all.
#else
  constexpr std::size_t stride = 1;
#endif
  const std::string text = read_file(table);
  const std::vector<std::string_view> lines = lines_of(text);
  for (std::size_t line = 1; line < lines.size(); line += stride) {
    SCOPED_TRACE(lines[line]);
    visit(split(lines[line], '\t'));
  }
}

/// The parameter says whether the habits are measured, or given as the table has them.
struct Corpus : ::testing::TestWithParam<bool> {
  static std::string options_of(std::string_view listed) {
    if (!GetParam()) return fmt::format("{} --habits none", listed);
    if (!listed.starts_with("--habits")) return std::string(listed);
    return std::string(listed.substr(std::min(listed.find(" --"), listed.size())));
  }
};

// Labels: long
TEST_P(Corpus, EachFlawGetsItsCauseFirstAndASoundSolverNone) {
  const Workspace space;
  space.shell(fmt::format("cp '{}'/*.lua .", source_path("tests/solvers").string()));
  for_each_row(source_path("tests/solvers/expected.tsv"), [&](const std::vector<std::string_view>& row) {
    const std::string flaw = row.at(1).empty() ? "" : fmt::format("'{}'", row.at(1));
    const Path script = space.write("one.lua", fmt::format("return require('{}')({})", row.at(0), flaw));
    expect_first_cause(hunt_script(space, script, options_of(row.at(2))), row.at(3));
  });
}

// Labels: long
TEST_P(Corpus, TheSampleOfFlawsGetsItsCauses) {
  const Path folder = source_path("../shared/flawed");
  if (!is_folder(folder)) GTEST_SKIP() << "the sample is not beside the checkout";
  const Workspace space;
  for_each_row(folder / "expected.tsv", [&](const std::vector<std::string_view>& row) {
    expect_first_cause(hunt_script(space, folder / fmt::format("{}.lua", row.at(0)), options_of(row.at(1))),
                       row.at(2));
  });
}

INSTANTIATE_TEST_SUITE_P(Causes, Corpus, ::testing::Bool(), [](const auto& given) {
  return given.index == 0 ? "AsGiven" : "WithMeasuredHabits";
});

// Labels: wine
TEST(Causes, EachHasAnExampleAndASectionOfTheManual) {
  const Workspace space;
  std::string manual = read_file(source_path("docs/bugs/causes.md"));
  std::replace(manual.begin(), manual.end(), '\n', ' ');
  for (const CauseInfo& info : cause_infos) {
    if (info.is_in_level) continue;  // Each of those has a page of its own.
    EXPECT_THAT(manual, HasSubstr(fmt::format("## {} ", info.key)));
    if (info.value == Cause::unknown) continue;
    EXPECT_THAT(manual,
                ::testing::AllOf(HasSubstr(std::string(info.mistake)), HasSubstr(std::string(info.cure))));
    // An example is a solver's move, and these causes lie in the game loop or in its log.
    if (is_from_check(info.value) ||
        is_one_of(info.value, std::array{Cause::wrong_side, Cause::unlogged_solid}))
      continue;
    EXPECT_TRUE(file_exists(source_path(fmt::format("docs/images/cause-{}.png", info.key))));
    const Outcome run = space.run(
        fmt::format("run '{}.scene.json' --trust --json", example_path("causes/" + std::string(info.key))));
    EXPECT_THAT(column_of(run.output, "cause"), ElementsAre(info.key, "null"));
    EXPECT_THAT(run.output, Not(HasSubstr("earlier frame")));
  }
}

// Labels: wine
TEST(Causes, AFaultHasItsAxisTilesNumbersAndPlaceInTheScript) {
  const Workspace space;
  const auto run = [&](const char* cause, const char* options) {
    return space
        .run(fmt::format("run '{}/{}.scene.json' --trust --solver flawed {}", example_path("causes"), cause,
                         options))
        .output;
  };
  EXPECT_THAT(
      run("seam", "--json"),
      HasSubstr(
          R"("cause": "seam", "why": "Stopped at the right face of tile (1, 2), which is buried in the floor, )"
          "and lost 3 px of its move left. The move takes the box 4 px into the floor, and there it meets "
          "that face. "
          "seam_snagger.lua:11 asked about tile (1, 2). seam_snagger.lua:13 then set x to 32. Goes away if "
          "the move is "
          R"(split into y, then x; or if tile (1, 2) is removed.", "axis": "x", "tiles": [[1, 2]], "gap": 0, "lost": 3)"));
  EXPECT_THAT(run("no-snap", ""),
              HasSubstr("no-snap: Stopped 6 px above tile (1, 2), and lost 9 px of its fall."));
  EXPECT_THAT(run("missed-tile", ""), HasSubstr("never asked about tile (2, 1)"));
  EXPECT_THAT(run("one-way", ""), Not(HasSubstr("never asked")))
      << "it asked about the neighbour, which did the same";
}

TEST(Causes, ALogsComeFromGeometry) {
  const Workspace space;
  space.write("level.txt", "....\n..-.\n...#\n####\n");
  space.write("log.csv",
              "x,y,w,h,dx,dy,to_x,to_y\n"
              "17,36,12,12,-2,4,16,36\n"  // At a seam.
              "8,30,12,12,0,9,8,30\n"     // Cancelled above the floor.
              "8,36,12,12,3,1,8,36\n"     // Held by the floor.
              "35,34,12,12,5,0,40,20\n"   // On top of the block.
              "18,17,12,12,4,0,20,17\n"   // At the platform's side.
              "4,4,12,12,2,2,4.5,4.5\n"
              "4,36,12,12,0,40,4,76\n"
              "4,34,12,12,0,4,4,38\n");
  EXPECT_THAT(column_of(space.run("judge level.txt log.csv --json").output, "cause"),
              ElementsAre("seam", "no-snap", "sticky", "wrong-axis", "one-way", "lost-motion", "too-fast",
                          "unknown"));
}

TEST(Causes, ATieThatRoundsOtherwiseElsewhereIsNotBlamedOnTheOrigin) {
  const Workspace space;
  std::vector<std::string> rows(16, std::string(38, '.'));
  rows.emplace_back(38, '#');
  space.write("s", R"({"tilescope": 1, "map": {"tile": [32, 32], "origin": [-608, -606], "rows": )" +
                       json_strings(rows) + R"(},
    "boxes": [{"at": [-64, -126.8716], "size": [22, 32.8716], "moves": [[-4.2, 4.2]]}]})");
  EXPECT_THAT(column_of(space.run("run s --solver sat --json").output, "cause"), ElementsAre("rounding"));
}

Outcome hunt_flaw(const char* style, const char* flaw, const std::string& options) {
  const Workspace space;
  space.shell(fmt::format("cp '{}'/*.lua .", source_path("tests/solvers").string()));
  return hunt_script(space, space.write("one.lua", fmt::format("return require('{}')('{}')", style, flaw)),
                     options);
}

TEST(Causes, ASnagOfLessThanAPixelAtASeamIsNoTruncation) {
  EXPECT_THAT(of_findings(hunt_flaw("penetration", "inner_faces", "--walk"), "cause"), ElementsAre("seam"));
}

TEST(Causes, ASolverWithFloatsIsToldOfThatHabit) {
  EXPECT_THAT(hunt_flaw("pushout", "float_body", "--size 11.7x23.3").output,
              HasSubstr(R"("habits": {"numbers": "float32"})"));
}

// Labels: long
TEST(Findings, EveryCaseFailsWithItsSolverPassesWithSweptAndIsSmall) {
  const Workspace space;
  space.shell(fmt::format("cp '{}'/*.lua .", source_path("tests/solvers").string()));
  for (const auto& [style, flaw, options] : {std::tuple{"penetration", "inner_faces", "--walk"},
                                             {"classes", "lifts_off_floor", ""},
                                             {"pixels", "no_remainder", "--habits numbers=whole"},
                                             {"clearance", "grounded_too_early", ""},
                                             {"classes", "no_origin", "--vary"},
                                             {"classes", "unchecked_row", ""},
                                             {"hills", "walls_first", ""},
                                             {"hills", "no_snap_down", "--walk"},
                                             {"riders", "pushes_regardless", ""},
                                             {"riders", "no_carry", "--walk"},
                                             {"riders", "stands_up_anywhere", ""},
                                             {"pushout", "float_body", "--size 11.7x23.3"}}) {
    SCOPED_TRACE(flaw);
    const Path script =
        space.write(fmt::format("{}.lua", flaw), fmt::format("return require('{}')('{}')", style, flaw));
    const Outcome hunt = hunt_script(space, script, fmt::format("{} -o {}", options, flaw));
    for (const std::string& path : of_findings(hunt, "case")) {
      const Cell size = load_scene(space / path).map->size();
      EXPECT_LE(size.x * size.y, 64) << path;
    }
    EXPECT_THAT(space.run(fmt::format("check {} --trust", flaw)).output, HasSubstr("\n0 passed"));
    EXPECT_EQ(space.run(fmt::format("check {} --solver swept", flaw)).status, 0);
  }
}

TEST(Findings, AWalkKeepsItsLeadUpAndTheWorstCaseIsWorse) {
  const Workspace space;
  const Outcome hunt =
      hunt_script(space, example_path("solvers/seam_snagger.lua"), "--walk --habits one_way=false -o found");
  EXPECT_GT(last_frame_of(load_scene(space / of_findings(hunt, "lead_up_case").at(0))), 1U);
  EXPECT_GT(std::stod(of_findings(hunt, "worst_by").at(0)), std::stod(of_findings(hunt, "by").at(0)));
  EXPECT_EQ(load_scene(space / of_findings(hunt, "worst_case").at(0)).lanes.at(0).options.habits.one_way,
            false);
}

TEST(Findings, DrillsCountAsFindingsAndNotAsMoves) {
  const Workspace space;
  const Path script = space.write("slow.lua", fmt::format(R"(local sound = dofile("{}").step
    return function(map, x, y, w, h, dx, dy) return sound(map, x, y, w, h, dx * 0.9985, dy, {{}}, {{}}) end)",
                                                          example_path("solvers/starter.lua")));
  const Outcome hunt = hunt_script(space, script, "");
  EXPECT_EQ(hunt.status, 1);
  EXPECT_THAT(hunt.output, HasSubstr(R"("moves": 20000, "verdicts": {"ok": 20000})"));
  EXPECT_THAT(of_findings(hunt, "verdict"), ElementsAre("drifted"));
  EXPECT_THAT(of_findings(hunt, "cause"), ElementsAre("lost-motion"));
  EXPECT_EQ(hunt_script(space, script, "--verdict snagged").status, 0);
}

TEST(Findings, VaryingNeedsAGeneratedLevel) {
  const Outcome hunt = Workspace().run(fmt::format("hunt '{}' --solver swept --size 4x4 --speed 1 --vary",
                                                   example_path("causes/gap.scene.json")));
  EXPECT_EQ(hunt.status, 2);
  EXPECT_THAT(hunt.errors, HasSubstr("--vary changes the generated level"));
}

}  // namespace
}  // namespace tilescope::testing
