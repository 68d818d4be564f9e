// Running exported Lua and pytest tests as their users do.
// Labels: wine
#include "export/language.hpp"
#include "support/exported.hpp"

namespace tilescope::testing {
namespace {

using ::testing::AllOf;

constexpr const char* not_known = "is not a result that is known to be right";

class ExportScript : public ::testing::Test {
 protected:
  /// A floor at y = 32, whose right half is a platform.
  void write_case(std::string_view box, std::string_view more = R"("solvers": ["swept"])") const {
    space.write("s", fmt::format(R"({{"tilescope": 1, "map": {{"rows": ["....", "....", "##--"]}},
      "boxes": [{{"size": [8, 8], {}}}], {}}})",
                                 box, more));
  }

  void export_both(const std::string& options = "") const {
    for (const char* form : {"lua -o t.lua", "pytest -o t.py"}) {
      const Outcome outcome = space.run(fmt::format("export s --as {} {}", form, options));
      ASSERT_EQ(outcome.status, 0) << outcome.errors;
    }
  }

  /// Runs both tests with a solver whose x and y are these expressions. Returns "passes" if both pass,
  /// "fails" if both fail with `words`, and else what they printed.
  std::string outcome_of(const std::string& result, Judge judge, const std::string& words = not_known) const {
    space.write("mine.lua",
                "local min = math.min return function(_, x, y, w, h, dx, dy) return " + result + " end");
    space.write("mine.py", space.read("t.py"));
    fill_in_python(space, "mine.py", "return " + result);
    const Outcome lua = run_lua(space, "t.lua mine.lua", judge);
    const Outcome python = run_pytest(space, "mine.py", judge);
    if (lua.output.starts_with("ok: ") && contains(python.output, "1 passed")) return "passes";
    if (contains(lua.errors, words) && contains(python.output, words)) return "fails";
    return lua.output + lua.errors + python.output;
  }

  Workspace space;
};

TEST_F(ExportScript, HabitsComeFromTheCommandOrTheScene) {
  const std::string keeps_skin = "x + dx, min(y + dy, 23.9)";
  const std::string box = R"("at": [2, 20], "moves": [[1, 6], [1, 1], [1, 1]])";
  write_case(box);
  export_both();
  EXPECT_EQ(outcome_of(keeps_skin, Judge::on_path, "expected no fault but got snagged"), "fails");
  export_both("--habits skin=0.1");
  EXPECT_EQ(outcome_of(keeps_skin, Judge::absent), "passes");
  for (const auto& [spec, options] : {std::pair{"swept", ""}, {"exec:game", "--solver swept"}}) {
    write_case(box, fmt::format(R"("solvers": [{{"spec": "{}", "habits": {{"skin": 0.1}}}}])", spec));
    export_both(options);
    EXPECT_EQ(outcome_of(keeps_skin, Judge::absent), "passes") << spec;
  }
  EXPECT_EQ(outcome_of("x + dx, min(y + dy, 23.8)", Judge::absent), "fails");
}

TEST_F(ExportScript, AFallThroughAPlatformOverTwoFramesFails) {
  for (const char* drive : {R"("moves": [[0, 6], [0, 1]])",
                            R"("log": [{"from": [40, 20], "size": [8, 8], "move": [0, 6], "to": [40, 24.001]},
                              {"from": [40, 24.001], "size": [8, 8], "move": [0, 1], "to": [40, 25.001]}])"}) {
    write_case(fmt::format(R"("at": [40, 20], {})", drive));
    export_both();
    const std::string sinks = "x, y > 24 and y + dy or 24.001";
    EXPECT_EQ(outcome_of(sinks, Judge::absent), "fails");
    EXPECT_EQ(outcome_of(sinks, Judge::on_path, "frame 2: expected no fault but got tunneled"), "fails");
    EXPECT_EQ(outcome_of("x, 24", Judge::absent), "passes");
    EXPECT_EQ(outcome_of("x, 24.001", Judge::absent), "passes");
  }
}

TEST_F(ExportScript, ADriftAndAJitterFail) {
  write_case(R"("at": [2, 24], "velocity": [0.1, 1], "gravity": [0, 1], "frames": 250)");
  export_both();
  EXPECT_EQ(outcome_of("x + dx, y", Judge::absent), "passes");
  for (const auto& [result, verdict] :
       {std::pair{"x + dx - 0.01, y", "got drifted"}, {"x + dx, y == 24 and 23.999 or 24", "got restless"}}) {
    EXPECT_EQ(outcome_of(result, Judge::absent), "fails");
    EXPECT_EQ(outcome_of(result, Judge::on_path, verdict), "fails");
  }
}

TEST_F(ExportScript, AnotherSoundResultCanBeRecordedAndOutlastsAnExport) {
  // A box that begins in the floor may leave it by any short way.
  write_case(R"("at": [2, 25], "moves": [[3, 0]])");
  export_both();
  const std::string unusual = "x + 1.5, 23.5";
  EXPECT_EQ(outcome_of(unusual, Judge::absent, "TILESCOPE_RECORD=1"), "fails");
  EXPECT_EQ(outcome_of(unusual, Judge::on_path), "passes");
  EXPECT_EQ(outcome_of("x, y", Judge::recorded, "got embedded"), "fails");
  EXPECT_FALSE(file_exists(space / "t.lua.accepted") || file_exists(space / "mine.py.accepted"));

  EXPECT_EQ(outcome_of(unusual, Judge::recorded), "passes");
  export_both();
  for (const char* file : {"t.lua.accepted", "mine.py.accepted"})
    space.write(file, replaced(space.read(file), "\n", "\r\n"));
  EXPECT_EQ(outcome_of(unusual, Judge::absent), "passes");
  EXPECT_EQ(outcome_of("x + 1.5, 23.4", Judge::absent), "fails");
  export_both("--tolerance 0.001");
  EXPECT_EQ(outcome_of(unusual, Judge::absent), "fails") << "an answer holds only for its own question";
}

TEST_F(ExportScript, AWrongReportFails) {
  write_case(R"("at": [2, 20], "moves": [[0, 6]])", R"("expect": [{"grounded": true, "verdict": "ok"}])");
  export_both();
  EXPECT_EQ(outcome_of("x, 24", Judge::absent, "grounded is not among the results"), "fails");
  for (const auto& [sides, status] :
       {std::pair{"{'down'}", 0}, {"{bottom = true}", 0}, {"2", 0}, {"{'bottom', 'left'}", 1}}) {
    space.write("mine.lua", fmt::format("return function(_, x) return x, 24, {{blocked = {}}} end", sides));
    EXPECT_EQ(run_lua(space, "t.lua mine.lua", Judge::absent).status, status) << sides;
  }
  EXPECT_THAT(run_lua(space, "t.lua mine.lua").errors, HasSubstr("got misreported"));
}

TEST_F(ExportScript, AHuntsCasesFailWithTheirSolverAndPassOnceItIsMended) {
  space.shell(fmt::format("cp '{}'/*.lua .", source_path("tests/solvers").string()));
  for (const auto& [style, flaw, options] : {std::tuple{"pixels", "no_remainder", "--habits numbers=whole"},
                                             {"rays", "hovers", "--habits skin=0.1"},
                                             {"hills", "no_lift", ""}}) {
    space.write("mine.lua", fmt::format("return require('{}')('{}')", style, flaw));
    const Outcome hunt = space.run(fmt::format(
        "hunt --solver lua:mine.lua --size 12x24 --speed 4 --moves 300 --walk -o {} {}", style, options));
    const Outcome exported = space.run(fmt::format("export {} --as lua -o t.lua", style));
    ASSERT_EQ(exported.status, 0) << hunt.errors << exported.errors;
    EXPECT_EQ(run_lua(space, "t.lua", Judge::absent).output, "") << style;
    space.write("mine.lua", fmt::format("return require('{}')()", style));
    EXPECT_EQ(run_lua(space, "t.lua", Judge::absent).errors, "") << style;
  }
}

TEST_F(ExportScript, ADeclaredPromiseIsNotPassedOver) {
  space.write("s", R"({"tilescope": 1, "map": {"rows": [".?", "##"], "placed": [[1, 0, "up45"]]},
    "boxes": [{"at": [10, 12], "size": [4, 4], "moves": [[4, 1]]}]})");
  const std::string arguments = fmt::format("t.lua '{}'", example_path("solvers/slopes.lua"));
  export_both("--solver swept");
  EXPECT_THAT(run_lua(space, arguments, Judge::absent).errors,
              AllOf(HasSubstr(not_known), HasSubstr("--habits")));
  EXPECT_EQ(run_lua(space, arguments).errors, "");
  fill_in_python(space, "t.py", "return 14, 10");
  EXPECT_THAT(run_pytest(space, "t.py", Judge::absent).output, HasSubstr("1 passed"));
  space.write("t.py", replaced(space.read("t.py"), R"(HABITS = "")", R"(HABITS = "promises=pace")"));
  EXPECT_THAT(run_pytest(space, "t.py", Judge::absent).output, HasSubstr(not_known));
  export_both("--solver swept --habits promises=pace+hold+stick");
  EXPECT_EQ(run_lua(space, arguments, Judge::absent).errors, "");
}

TEST_F(ExportScript, DeclaredHabitsReachTheJudge) {
  write_case(R"("at": [2, 20], "moves": [[1, 6]])");
  export_both();
  space.write("mine.lua", "return {habits = {skin = 0.1}, step = function(_, x) return x + 1, 23.9 end}");
  EXPECT_EQ(run_lua(space, "t.lua mine.lua").errors, "");
  fill_in_python(space, "t.py", "return x + 1, 23.9");
  EXPECT_THAT(run_pytest(space, "t.py").output, HasSubstr("got snagged"));
  space.write("t.py", replaced(space.read("t.py"), R"(HABITS = "")", R"(HABITS = "skin=0.1")"));
  EXPECT_THAT(run_pytest(space, "t.py").output, HasSubstr("1 passed"));
}

TEST_F(ExportScript, TheFirstRowThatFitsGivesTheVerdict) {
  write_case(R"("at": [2, 20], "moves": [[0, 6]])");
  export_both();
  space.write("t.lua", replaced(space.read("t.lua"), "known = {",
                                R"(known = {{x = {0, 9}, y = {0, 99}, verdict = "snagged", paths = {1}},)"));
  space.write("t.py",
              replaced(space.read("t.py"), R"("known": [)",
                       R"("known": [{"x": [0, 9], "y": [0, 99], "verdict": "snagged", "paths": [1]},)"));
  EXPECT_EQ(outcome_of("x, 24", Judge::absent, "got snagged"), "fails");
}

TEST_F(ExportScript, TheSummaryCallsALogALog) {
  space.write("d/a.scene.json", R"({"tilescope": 1, "map": {"rows": ["..", "##"]}, "solvers": ["recording"],
    "boxes": [{"at": [2, 8], "size": [8, 8], "log": [{"from": [2, 8], "size": [8, 8], "move": [1, 0], "to": [3, 8]}]}]})");
  EXPECT_THAT(space.run("export d/a.scene.json --as lua -o one.lua").errors,
              HasSubstr("expects of the log;"));
  EXPECT_THAT(space.run("export d --as lua -o all.lua").errors, HasSubstr("expect of the log;"));
}

TEST_F(ExportScript, ALongListLoadsInLuaJit) {
  const JsonDocument list(
      json_list(std::vector<std::string>(8000, "[[1], [2], [3], [4], [5], [6], [7], [8]]")), "list");
  space.write("list.lua", fmt::format("print(#{})", value_code(list.root(), Language::lua)));
  EXPECT_EQ(run_lua(space, "list.lua").output, "8000\n");
}

}  // namespace
}  // namespace tilescope::testing
