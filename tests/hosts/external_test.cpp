#include "support/workspace.hpp"

namespace tilescope::testing {
namespace {

/// Three frames in open air. The broken solvers below break on the second, which is the only one to go down.
constexpr std::string_view open_air = R"({"tilescope": 1, "map": {"rows": ["...", "...", "###"]},
  "boxes": [{"name": "b", "at": [0, 0], "size": [4, 4], "moves": [[1, 0], [0, 1], [1, 0]]}]})";

void build_plugin(const Workspace& space, const std::string& source) {
  const Outcome built = space.shell(fmt::format("cc -O2 -shared -fPIC -I'{}' '{}' -o solver.so -lm",
                                                source_path("plugin").string(), source));
  ASSERT_EQ(built.status, 0) << built.errors;
}

void expect_only_the_second_frame_invalid(const Workspace& space, const std::string& spec,
                                          const std::string& words) {
  space.write(
      "s", replaced(std::string(open_air), "\"boxes\"",
                    fmt::format(
                        R"("solvers": [{{"spec": "{}", "options": {{"timeout": 1.5}}}}, "swept"], "boxes")",
                        spec)));
  const Outcome outcome = space.run("run s --trust --json");
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_THAT(column_of(outcome.output, "verdict"), ElementsAre("ok", "invalid", "ok", "ok", "ok", "ok"))
      << words;
  EXPECT_THAT(column_of(outcome.output, "error").at(1), ::testing::ContainsRegex(words));
}

TEST(External, TheAxisExamplesEqualTheBuiltInSolver) {
  const Workspace space;
  build_plugin(space, example_path("solvers/axis.c"));
  const Outcome outcome =
      space.run(fmt::format("hunt --solver axis --solver plugin:solver.so --solver 'lua:{}' --size 4x4-30x30 "
                            "--speed 20 --moves 30000 --json",
                            example_path("solvers/axis.lua")));
  const std::vector<std::string> counts = column_of(outcome.output, "verdicts");
  ASSERT_EQ(counts.size(), 3U) << outcome.errors;
  EXPECT_THAT(counts[0], HasSubstr("ejected"));
  EXPECT_THAT(counts, ::testing::Each(counts[0]));
}

TEST(External, TheOtherExamplesAreFreeOfFaults) {
  const Workspace space;
  ASSERT_EQ(space
                .shell(fmt::format("mcs -r:System.Runtime.Serialization -out:Slide.exe '{}'",
                                   example_path("solvers/Slide.cs")))
                .status,
            0);
  for (const std::string& spec : {"lua:" + example_path("solvers/starter.lua"),
                                  "exec:python3 \"" + example_path("solvers/remainder.py") + "\"",
                                  std::string("exec:mono Slide.exe")}) {
    for (const char* mode : {"", "--walk"}) {
      const Outcome outcome = space.run(
          fmt::format("hunt --solver '{}' --size 4x4-30x30 --speed 20 --moves 6000 --json {}", spec, mode));
      EXPECT_THAT(column_of(outcome.output, "verdicts"), ElementsAre("{\"ok\": 6000}"))
          << spec << outcome.errors;
      const std::string measured = spec + ": measured habits: numbers=whole,remainder=true.\n";
      EXPECT_EQ(outcome.errors, contains(spec, "remainder") ? measured : "");
    }
  }
}

TEST(External, StateExtrasAndNotesGoBothWays) {
  const Workspace space;
  space.write("s", open_air);
  space.write("lib/helper.lua", "return 10");
  space.write("lib/a.lua", R"(local step = require("helper")
    return function(map, x, y, w, h, dx, dy, state)
      state.seen = state.seen or {[0] = 0}
      state.seen[0] = state.seen[0] + step
      print("hello")
      return state.seen[0], map:bits(0, 2), {blocked = {"left"}, tried = {2, 3}, notes = {{text = "why", cell = {1, 2}}}}
    end)");
  const Outcome lua = space.run("run s --solver lua:lib/a.lua --json --trace");
  EXPECT_THAT(column_of(lua.output, "to"), ElementsAre("[10, 135]", "[20, 135]", "[30, 135]"));
  EXPECT_THAT(lua.output, HasSubstr(R"("tried": [2, 3], "blocked": ["left"], )"));
  EXPECT_THAT(lua.output, HasSubstr(R"({"kind": "note", "cell": [1, 2])"));
  EXPECT_THAT(lua.errors, HasSubstr("[a.lua] hello"));

  space.write("p.c", R"(#include <tilescope_plugin.h>
    int32_t tilescope_plugin_version(void) { return 1; }
    const char* tilescope_step(const tilescope_map* map, const tilescope_move* move, tilescope_result* out) {
      if (out->state[3] > 0 && !(out->state[0] < -1e308 && out->state[1] != out->state[1])) return "lost";
      out->state[0] = -1 / 0.0; out->state[1] = 0 / 0.0;
      out->x = out->state[3] += 0.1; out->y = move->y; return 0; })");
  build_plugin(space, "p.c");
  EXPECT_THAT(column_of(space.run("run s --solver plugin:solver.so --json").output, "to"),
              ElementsAre("[0.1, 0]", "[0.2, 0]", "[0.30000000000000004, 0]"));
}

TEST(External, BlockedSidesAreInferredSoGravityWorks) {
  const Workspace space;
  space.write("s", replaced(std::string(open_air), "\"moves\": [[1, 0], [0, 1], [1, 0]]",
                            R"("gravity": [0, 1], "frames": 12)"));
  const auto moves = [&](const std::string& spec) {
    return column_of(space.run("run s --json --solver '" + spec + "'").output, "move");
  };
  EXPECT_EQ(moves("lua:" + example_path("solvers/starter.lua")), moves("swept"));
}

// Labels: wine
TEST(External, ABrokenScriptCostsOnlyItsMove) {
  const Workspace space;
  std::vector<std::pair<std::string, std::string>> breakages{
      {"error('boom')", "a.lua:2: boom"},
      {"map.solid(1, 2)", "a.lua:2: the map needs a column and a row, after a colon"},
      {"map:bits(1)", "a.lua:2: the map needs a column and a row"},
      {"return nil", "must return x and y"},
      {"return 0 / 0, y", "not a finite number"},
      {"while true do end", "a.lua:2: no reply within"},
      {"while true do print(('x'):rep(999)) end", "no reply within"},
      {"os.exit(3)", "exited with status 3"},
      {"state.job = coroutine.create(print)", "state.job is a coroutine"},
      {"state.t = {go = function() end}", "state.t.go is a function made during a step"}};
#ifndef TILESCOPE_SANITIZED
  breakages.emplace_back("local t = {} for i = 1, 1e9 do t[i] = require('ffi').new('char[?]', 2e8) end",
                         "memory|no reply within");
  breakages.emplace_back("require('ffi').cast('int*', 8)[0] = 1", "crashed");
#endif
  for (const auto& [code, words] : breakages) {
    space.write("a.lua", "return function(map, x, y, w, h, dx, dy, state)\nif dy > 0 then " + code +
                             " end\nreturn x + dx, y + dy end");
    expect_only_the_second_frame_invalid(space, "lua:a.lua", words);
  }
  space.write("a.lua", "\n\nreturn function(");
  EXPECT_THAT(column_of(space.run("run s --trust --json").output, "error").at(0), HasSubstr("a.lua:3:"));
}

TEST(External, ABrokenProgramOrPluginCostsOnlyItsMove) {
  const Workspace space;
  for (const auto& [code, words] : {std::pair{"echo '{\"results\": []}'", "expected 1 result, found 0"},
                                    {R"(echo '{"results": [[1, "a"]]}')", "expected a number"},
                                    {"echo '{\"results\": [[1,'", "malformed reply"},
                                    {"echo rubbish", "last printed: rubbish"},
                                    {"echo dying >&2; exit 4", "status 4.*dying"}}) {
    space.write("a.sh", fmt::format(R"(while read -r line; do case $line in
      *'0, 1]]'*) {};; *'[[0,'*) echo stray; echo '{{"results": [[1, 0]]}}';; *moves*) echo '{{"results": [[2, 0]]}}';; esac; done)",
                                    code));
    expect_only_the_second_frame_invalid(space, "exec:sh a.sh", words);
  }
  space.write("p.c", R"(#include <stdio.h>
    #include <stdlib.h>
    #include <tilescope_plugin.h>
    int32_t tilescope_plugin_version(void) { return 1; }
    const char* tilescope_step(const tilescope_map* map, const tilescope_move* move, tilescope_result* out) {
      puts("stray"); if (move->dy > 5e-324) abort(); out->x = move->x + move->dx; out->y = move->y; return 0; })");
  build_plugin(space, "p.c");
  expect_only_the_second_frame_invalid(space, "plugin:solver.so", "crashed");
  const Outcome hunt = space.run("hunt --solver plugin:solver.so --size 4x4 --speed 1 --moves 12 --json");
  EXPECT_THAT(column_of(hunt.output, "verdicts").at(0),
              ::testing::AllOf(HasSubstr("invalid"), HasSubstr("ok")))
      << "a crash spoils no other move of its batch";
}

// Labels: long
TEST(External, ASlowStartIsAllowedAndTheTimeoutIsNamed) {
  const Workspace space;
  space.write("s", open_air);
  space.write("a.sh", R"(sleep 2; while read -r line; do case $line in
    *'0, 1]]'*) sleep 600;; *'[[1, 0,'*) echo '{"results": [[2, 0]]}';;
    *moves*) echo '{"results": [[1, 0]]}';; esac; done)");
  const Outcome program = space.run("run s --solver 'exec:sh a.sh' --timeout 1 --json");
  EXPECT_THAT(column_of(program.output, "verdict"), ElementsAre("ok", "invalid", "ok"))
      << "it starts slowly twice";
  EXPECT_THAT(column_of(program.output, "error").at(1),
              ::testing::AllOf(HasSubstr("no reply within 1 s"), HasSubstr("--timeout")));

  space.write("a.lua",
              "os.execute('sleep 3') return function(map, x, y, w, h, dx, dy) return x + dx, y + dy end");
  EXPECT_THAT(column_of(space.run("run s --solver lua:a.lua --json").output, "verdict"),
              ElementsAre("ok", "ok", "ok"));
  EXPECT_EQ(space.run("run s --timeout 0").status, 2);
}

TEST(External, ANumberThatIsNotFiniteSpoilsOnlyItsMove) {
  const Workspace space;
  for (const auto& [result, words] :
       {std::pair{"[NaN, NaN]", "not a finite number"},
        {"[-nan(ind), 0]", "not a finite number"},
        {"[1, -Infinity]", "not a finite number"},
        {"[1e99999, 0]", "not a finite number"},
        {R"([1, 1, {"state": {"air": Infinity}}])", "state.air: not a finite number"}}) {
    space.write("a.sh", fmt::format(R"(echo >> starts; while read -r line; do case $line in
      *'0, 1]]'*) echo '{{"note": "NaN", "results": [{}]}}';; *'[[0,'*) echo '{{"results": [[1, 0]]}}';;
      *moves*) echo '{{"results": [[2, 0]]}}';; esac; done)",
                                    result));
    expect_only_the_second_frame_invalid(space, "exec:sh a.sh", words);
  }
  EXPECT_EQ(space.read("starts").size(), 6U)
      << "one start for each run, and one for experiments on the failure";

  space.write("a.py", R"(import json, sys
for line in sys.stdin:
    moves = json.loads(line).get("moves")
    if moves:
        print(json.dumps({"results": [m[:2] if m[4] or m[5] else [float("nan")] * 2 for m in moves]}), flush=True)
)");
  space.write("level.txt", ".\n");
  const Outcome hunt =
      space.run("hunt level.txt --solver 'exec:python3 a.py' --size 2x2 --speed 1 --exhaustive --json");
  EXPECT_THAT(hunt.output, HasSubstr(R"("moves": 2025, "verdicts": {"invalid": 225, "snagged": 1800})"));
}

TEST(External, ASolverThatCannotStartIsTriedOnceAndNoMoveIsCounted) {
  const Workspace space;
  space.write("bad.lua", "os.execute('printf . >> starts') error('no such module')");
  for (const char* spec : {"exec:printf . >> starts; echo no such module >&2; exit 3", "lua:bad.lua"}) {
    space.write("starts", "");
    const Outcome hunt =
        space.run(fmt::format("hunt --solver '{}' --size 4x4 --speed 1 --jobs 1 --json", spec));
    EXPECT_EQ(hunt.status, 2);
    EXPECT_THAT(column_of(hunt.output, "moves"), ElementsAre("0"));
    EXPECT_THAT(column_of(hunt.output, "caveats").at(0), HasSubstr("no such module"));
    EXPECT_EQ(space.read("starts"), ".");
  }
  const Outcome later =
      space.run("hunt --solver 'exec:read map; exit 3' --size 4x4 --speed 1 --jobs 1 --json");
  EXPECT_THAT(later.output, HasSubstr(R"("moves": 4, "verdicts": {"invalid": 4})"))
      << "only those that it was asked, after the one that asks for its habits";
}

TEST(External, OpeningASceneRunsNoCode) {
  const Workspace space;
  space.write("d/s.scene.json",
              tall_box_scene(R"("solvers": ["exec:touch ran", "swept"], "follow": "exec:touch ran")"));
  for (const char* arguments : {"run d/s.scene.json", "check d", "run d/s.scene.json --solver swept"}) {
    const Outcome outcome = space.run(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, HasSubstr("--trust"));
  }
  EXPECT_EQ(space.run("export d/s.scene.json --as lua -o t.lua").status, 0);
  EXPECT_FALSE(file_exists(space / "d/ran"));
  space.run("run d/s.scene.json --trust");
  EXPECT_TRUE(file_exists(space / "d/ran")) << "a command runs beside its scene";
}

TEST(External, WarnsOfAHiddenMemory) {
  const Workspace space;
  space.write("s", open_air);
  space.write("a.lua",
              "local calls = 0 return function(map, x, y) calls = calls + 1 return x + calls, y end");
  EXPECT_THAT(space.run("run s --solver lua:a.lua").errors, HasSubstr("same question in two ways"));
}

TEST(External, AProgramSeesItsInputEnd) {
  const Workspace space;
  space.write("s", open_air);
  space.write(
      "a.sh",
      R"(while read -r line; do case $line in *moves*) echo '{"results": [[0, 0]]}';; esac; done; echo bye > done)");
  space.run("run s --solver 'exec:sh a.sh'");
  EXPECT_TRUE(file_exists(space / "done"));
}

TEST(External, NoChildOutlivesAKill) {
  const Workspace space;
  space.write("s", open_air);
  const Outcome outcome = space.shell(R"(tilescope run s --solver 'exec:sleep 600 & echo $! > pid; wait' &
    until test -s pid; do sleep 0.05; done; kill -9 $!
    for try in $(seq 200); do grep -qs '^State:.[RS]' /proc/$(cat pid)/status || exit 0; sleep 0.05; done; exit 1)");
  EXPECT_EQ(outcome.status, 0);
}

}  // namespace
}  // namespace tilescope::testing
