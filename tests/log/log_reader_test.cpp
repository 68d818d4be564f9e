#include "log/log_kind.hpp"
#include "support/played_log.hpp"
#include "support/workspace.hpp"

namespace tilescope::testing {
namespace {

constexpr std::string_view json_log = R"({"from": [2, 4], "size": [12, 12], "move": [2.5, 4], "to": [4.5, 4]}
{"frame": 70, "from": [17, 4], "size": [12, 12], "move": [-2, 4], "to": [16, 4]}
)";
constexpr std::string_view csv_log =
    "to_x,to_y,x,y,w,h,dx,dy,frame\n4.5,4,2,4,12,12,2.5,4,\n16,4,17,4,12,12,-2,4,70\n";

struct LogReading : ::testing::Test {
  Workspace space;
  Path level = space.write("level.txt", "...-\n###.\n");

  Outcome judged(std::string_view log, const std::string& options = "") const {
    space.write("log", log);
    return space.run("judge level.txt log --json " + options);
  }
};

TEST_F(LogReading, EveryWayOfSavingGivesTheSameVerdicts) {
  const std::string csv(csv_log);
  std::vector<std::string> forms = as_people_save(std::string(json_log));
  for (const std::string& form : as_people_save(csv)) forms.push_back(form);
  forms.insert(forms.end(), {replaced(replaced(csv, ",", ";"), ".", ","), replaced(csv, ",", "\t"),
                             "Run 7\n\n" + replaced(csv, "\n", ",\n"), replaced(csv, "to_", "To ")});
  for (const std::string& form : forms) {
    const Outcome outcome = judged(form);
    EXPECT_EQ(outcome.status, 1) << outcome.errors;
    EXPECT_THAT(column_of(outcome.output, "verdict"), ElementsAre("ok", "snagged")) << form;
    EXPECT_THAT(column_of(outcome.output, "frame"), ElementsAre("1", "70"));
  }
}

TEST_F(LogReading, ALoggersPrefixIsPassedOver) {
  for (const std::string prefix : {"[INFO] ", "INFO:root:", "2026-01-31 12:00:0N,123 game DEBUG ",
                                   "12:00:0N | INFO | game:move:7 - ", "{main} I/Unity ( 812): "}) {
    for (const std::string_view log : {json_log, csv_log}) {
      std::string prefixed;
      for (int count = 0; const std::string_view line : lines_of(log))
        prefixed += fmt::format("{}{}\n", replaced(prefix, "0N", std::to_string(10 + count++)), line);
      const Outcome outcome = judged(prefixed + replaced(prefixed, "12:00", "12:01"));
      EXPECT_THAT(column_of(outcome.output, "verdict"), ElementsAre("ok", "snagged", "ok", "snagged"))
          << prefixed;
      EXPECT_THAT(outcome.errors, Not(HasSubstr("warning")));
    }
  }
  const std::string map = R"({"tilescope": 1, "map": {"rows": ["...-", "###."]}})";
  space.write("log", replaced("\n" + map + "\n" + std::string(json_log), "\n{", "\n\x1b[32m[game] {") + "\n");
  space.write("log", replaced(space.read("log"), "}\n", "}\x1b[0m\n"));
  EXPECT_THAT(column_of(space.run("judge log --json").output, "verdict"), ElementsAre("ok", "snagged"));
  EXPECT_EQ(kind_of_log(space / "log"), LogContents::with_map);
}

TEST_F(LogReading, ALastRowIsNoFaultIfMissingDigitsAccountForIt) {
  const std::string start = "x,y,w,h,dx,dy,to_x,to_y\n2,4,12,12,2,1,4,4\n";
  for (const char* row : {"60,14,12,12,1,1,61,1", "60,14.25,12,12,1,1,61,15", "60,14.25,12,12,1,1,61,15.2"}) {
    const Outcome outcome = judged(start + row);
    EXPECT_EQ(outcome.status, 0) << row;
    EXPECT_THAT(outcome.errors, HasSubstr("log:3: this last row has no line end"));
    EXPECT_EQ(judged(start + row + "\n").status, 1) << row;
  }
  for (const char* row : {"17,4,12,12,-2,4,16,4", "2,4,12,12,0,40,2,44"})
    EXPECT_EQ(judged(start + row).status, 1) << row;
}

TEST_F(LogReading, QuotesInACsvFieldAreWrittenTwice) {
  const Outcome outcome =
      judged("x,y,w,h,dx,dy,to_x,to_y,box,state\n2,4,12,12,2,1,4,4,\"6\"\" crate\",\"say \"\"hi\"\"\"\n");
  EXPECT_THAT(column_of(outcome.output, "box"), ElementsAre("6\" crate"));
  EXPECT_THAT(outcome.output, HasSubstr(R"("state": "say \"hi\"")"));
}

TEST_F(LogReading, AKeyThatIsNotReadGetsOneWarningWithItsPlace) {
  for (const auto& [keys, words] : std::vector<std::pair<std::string, std::string>>{
           {R"("shape": "circle")", R"(a move has no key "shape", so it is passed over. The game's own)"},
           {R"("solid": [])", "solid: expected true or false, found a list of 0 items, so it is passed over"},
           {R"("soilds": [])", R"(Did you mean "solids"?)"},
           {R"("ignoreOneWay": true)", R"(Did you mean "ignore_one_way"?)"},
           {R"("solids": [{"at": [90, 0], "size": [4, 4], "oneway": true}])",
            R"(solids[0]: a solid has no key "oneway", so it is passed over. Did you mean "one_way"?)"},
           {R"("solids": 3)", "solids: expected a list, found 3, so it is passed over"},
           {R"("blocked": ["floor"])", "blocked: the sides are top, bottom, left and right"},
           {R"("blocked": 1)", "blocked: expected a list of sides"},
           {R"("grounded": "yes")", "grounded: expected true or false"},
           {R"("crushed": true)", R"(crushed: it needs "solids")"},
           {R"("wanted_size": [4, 9])", R"(wanted_size: it needs "to_size")"},
           {R"("to_size": [1, 1])", R"(to_size: it needs "wanted_size")"},
           {R"("values": [3.5])", "values: expected names and values"}}) {
    const Outcome outcome = judged(replaced(std::string(json_log), "}", ", " + keys + "}"));
    EXPECT_THAT(column_of(outcome.output, "verdict"), ElementsAre("ok", "snagged")) << keys;
    EXPECT_THAT(outcome.errors,
                ::testing::AllOf(HasSubstr("warning: log:1:"), HasSubstr(words), Not(HasSubstr("log:2"))));
  }
  const std::string welcome = R"(, "values": {"shape": 1, "solid": 2}, "solids": {}, "crushed": false})";
  EXPECT_THAT(judged(replaced(std::string(json_log), "}", welcome)).errors, Not(HasSubstr("warning")));
}

TEST_F(LogReading, AMalformedReportInCsvGetsOneWarning) {
  const Outcome outcome =
      judged("x,y,w,h,dx,dy,to_x,to_y,blocked\n2,4,12,12,2,1,4,4,floor\n4,4,12,12,2,1,6,4,floor\n");
  EXPECT_THAT(column_of(outcome.output, "verdict"), ElementsAre("ok", "ok"));
  EXPECT_THAT(outcome.errors, ::testing::AllOf(HasSubstr(R"(log:2: column "blocked": expected sides)"),
                                               Not(HasSubstr("log:3"))));
}

TEST(LogKinds, AreToldFromScenesByTheirLines) {
  const std::string map = R"({"tilescope": 1, "map": {"rows": ["#"]})";
  const std::string move(lines_of(json_log)[0]);
  EXPECT_EQ(kind_of_log_text(map + "}\n" + move), LogContents::with_map);
  EXPECT_EQ(kind_of_log_text("{\"habits\": {}}\n" + map + "}\n"), LogContents::with_map);
  EXPECT_EQ(kind_of_log_text(json_log), LogContents::moves_alone);
  EXPECT_EQ(kind_of_log_text(csv_log), LogContents::moves_alone);
  EXPECT_EQ(kind_of_log_text(map + "}\n"), LogContents::none);
  EXPECT_EQ(kind_of_log_text(map + ",\n\"boxes\": [{\"log\": [\n" + move + "\n]}]}"), LogContents::none);
}

TEST_F(LogReading, ACutLastLineIsAWarningAndALogWithNoMoveAnError) {
  for (const std::string_view log : {json_log, csv_log}) {
    const Outcome cut = judged(log.substr(0, log.size() - 12));
    EXPECT_EQ(cut.status, 0);
    EXPECT_THAT(cut.errors, HasSubstr("cut off"));
  }
  EXPECT_THAT(judged(std::string(json_log) + R"({"from": [2, 4], "too": [2, 4]})").errors,
              ::testing::AllOf(HasSubstr("size: is missing"), Not(HasSubstr("cut off"))));
  for (const auto& [log, words] :
       {std::pair{"x,y,w,h,dx,dy\n1,2,3,4,5,6\n", "log:1: the header lacks to_x, to_y"},
        {"", "it has no moves"},
        {"{\n\"from\": [1, 2]\n}\n", "spread over several"},
        {"x,y,w,h,dx,dy,to_x,to_y\n2,5,4,12,12,2,4,4,5,4\n", "log:2: it has 10 fields"},
        {"x,y,w,h,dx,dy,to_x,to_y\n2,4,0,0,1,1,3,4\n", "log:2: a box's sides"}}) {
    const Outcome outcome = judged(log);
    EXPECT_EQ(outcome.status, 2) << log;
    EXPECT_THAT(outcome.errors, HasSubstr(words));
  }
}

TEST_F(LogReading, AnOddLineIsSkippedWithAWarningAndTheRestJudged) {
  const std::vector<std::string_view> csv = lines_of(csv_log);
  const std::vector<std::string_view> json = lines_of(json_log);
  const auto in_csv = [&](const std::string& line) {
    return fmt::format("{}\n{}\n{}\n{}\n", csv[0], csv[1], line, csv[2]);
  };
  const auto in_json = [&](const std::string& line) {
    return fmt::format("Starting\n{}\n{}\n{}\n", json[0], line, json[1]);
  };
  const std::string whole(json[0]);
  for (const auto& [log, words] : std::vector<std::pair<std::string, std::string>>{
           {in_csv("4,20004,2,4,12,12,2,20000,"), "past the limit of 1,024 tiles"},
           {in_csv("4,4,2,4,0,0,2,0,"), "a box's sides"},
           {in_csv("4,4,oops,4,12,12,2,0,"), "expected a number"},
           {in_csv("Loading level 2"), "not a move"},
           {in_csv("4.5,4,2,4,1" + std::string(csv[0])), "the next run starts on the same line"},
           {in_csv(std::string(3000000, 'x')), "limit of 1 MiB"},
           {fmt::format("{}\n{}\n4.5,4,2x,y,w,h,dx,dy,to_x,to_y\n17,4,12,12,-2,4,16,4\n", csv[0], csv[1]),
            "fields"},
           {in_json(replaced(whole, "[2.5, 4]", "[2.5, 1e9]")), "past the limit of 1,024 tiles"},
           {in_json(replaced(whole, "[12, 12]", "[0, 0]")), "a box's sides"},
           {in_json(replaced(whole, "[12, 12]", "[NaN, 12]")), "a box's sides"},
           {in_json("Loading level 2"), "not a move"},
           {in_json(R"({"event": "died"})"), "is missing"},
           {in_json(whole.substr(0, 20) + whole), "not valid JSON"}}) {
    const Outcome outcome = judged(log);
    EXPECT_EQ(outcome.status, 1) << words;
    EXPECT_THAT(column_of(outcome.output, "verdict"), ElementsAre("ok", "snagged")) << words;
    EXPECT_THAT(outcome.errors, ::testing::AllOf(HasSubstr("warning: skipped log:3:"), HasSubstr(words),
                                                 HasSubstr("; 1 line skipped")));
  }
  const Outcome chatty =
      judged(replaced(std::string(500, '\n'), "\n", "{booting\nbanner\n") + std::string(csv_log));
  EXPECT_THAT(column_of(chatty.output, "verdict"), ElementsAre("ok", "snagged"));
  EXPECT_LT(lines_of(chatty.errors).size(), 20U);
  EXPECT_THAT(chatty.errors, HasSubstr("skipped 500 lines in all"));
}

TEST_F(LogReading, ALogThatIsWhollyUnjudgedIsNoPass) {
  const Outcome outcome = judged(replaced(std::string(json_log), "}", ", \"skip\": true}"));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors, HasSubstr("Nothing was judged"));
}

TEST_F(LogReading, OptionalKeysChangeTheVerdict) {
  const std::string drop = R"({"from": [50, -12], "size": [12, 12], "move": [0, 4], "to": [50, -8])";
  const Outcome outcome =
      judged(drop + "}\n" + drop + ", \"ignore_one_way\": true}\n" + drop + ", \"skip\": true}\n" +
             R"({"from": [0, 0], "size": [4, 4], "move": [0.4, 0], "to": [0, 0], "tried": [0, 0]}
{"from": [0, 0], "size": [4, 4], "move": [1, 0], "to": [-nan, 0]})");
  EXPECT_THAT(column_of(outcome.output, "verdict"),
              ElementsAre("tunneled", "ok", "unjudged", "ok", "invalid"));
}

TEST_F(LogReading, CommentsLevelsAndARunGoneNaN) {
  const Outcome outcome = judged(
      "# box,level,x,y,w,h,dx,dy,to_x,to_y\n# paused\n#1,a,2,4,12,12,0,4,2,8\nb,z,2,4,12,12,0,0,2,4\n"
      "b,a,2,4,12,12,0,0,nan,4\nb,a,nan,4,12,12,0,0,nan,4\n",
      "--level a");
  EXPECT_EQ(outcome.status, 1) << outcome.errors;
  EXPECT_THAT(column_of(outcome.output, "verdict"), ElementsAre("embedded", "invalid"));
  EXPECT_THAT(outcome.errors, HasSubstr("log:6: the start or move is not a finite number"));
}

// Labels: long
TEST_F(LogReading, OtherCoordinatesAreNoticedAndConverted) {
  const std::string feet_up =
      R"({"from": [1.5, 1], "size": [0.75, 0.75], "move": [0.25, -0.25], "to": [1.75, 1]})";
  EXPECT_THAT(judged(feet_up, "--scale 16").errors, HasSubstr("starts are in walls or off the map"));
  const Outcome converted = judged(feet_up, "--scale 16 --y-up --anchor feet");
  EXPECT_THAT(converted.output,
              HasSubstr(R"("from": [18, 4], "move": [4, 4], "to": [22, 4], "verdict": "ok")"));
  EXPECT_THAT(judged(feet_up, "--scale 16 --y-up --anchor center --origin 0,26").output,
              HasSubstr("\"from\": [18, 4]"));
}

// Labels: long
TEST_F(LogReading, OtherCoordinatesAreNamedOnlyOnStrongEvidence) {
  const std::vector<std::string> rows = room_with_steps();
  const Map map = Map::from_rows(rows);
  space.write("level.txt", joined(rows, "\n"));
  const auto advice = [&](const std::function<Vec2(Vec2)>& to_game) {
    return judged(played_log(map, to_game), "--faults-only").errors;
  };
  EXPECT_THAT(advice([](Vec2 at) { return at + Vec2{6, 10}; }), HasSubstr("These fit: --anchor center. "));
  EXPECT_THAT(advice([](Vec2 at) {
                return Vec2{at.x + 6, 160 - at.y - 20};
              }),
              Not(HasSubstr("--anchor center")));
  EXPECT_THAT(advice([](Vec2 at) { return at + Vec2{6, 20}; }), HasSubstr("These fit: --anchor feet. "));
  EXPECT_THAT(advice([](Vec2 at) {
                return at + Vec2{0, 16};
              }),
              HasSubstr("walls are not where this level has them"));
  EXPECT_THAT(advice([](Vec2 at) { return at + Vec2{0, 16}; }), Not(HasSubstr("These fit")));

  // A loader that puts a tile one row too low: the box falls into the real one, and stops on nothing.
  space.write("level.txt", "...\n.#.\n...\n...\n");
  std::string log = "x,y,w,h,dx,dy,to_x,to_y\n";
  for (const int y : {0, 4, 8, 12, 16, 20, 20})
    log += fmt::format("18,{},12,12,0,4,18,{}\n", y, std::min(y + 4, 20));
  EXPECT_THAT(judged(log).errors,
              ::testing::AllOf(HasSubstr("starts are in walls"), Not(HasSubstr("These fit"))));
}

TEST_F(LogReading, AMillionLinesFitInLittleMemory) {
#ifdef TILESCOPE_SANITIZED
  GTEST_SKIP() << "a sanitizer cannot run under a memory cap";
#endif
  const Outcome outcome = space.shell(
      fmt::format("yes '{}' | head -n 1000000 > log; ulimit -d 32768; tilescope judge level.txt log",
                  lines_of(json_log)[0]));
  EXPECT_EQ(outcome.output, "1,000,000 moves judged: 1,000,000 ok\n") << outcome.errors;
}

}  // namespace
}  // namespace tilescope::testing
