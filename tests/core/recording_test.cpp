#include "import/recording.hpp"

#include "support/workspace.hpp"

namespace tilescope::testing {
namespace {

constexpr std::string_view json_log = R"({"from": [2, 4], "size": [12, 12], "move": [2.5, 4], "to": [4.5, 4]}
{"frame": 70, "from": [17, 4], "size": [12, 12], "move": [-2, 4], "to": [16, 4]}
)";
constexpr std::string_view csv_log =
    "to_x,to_y,x,y,w,h,dx,dy,frame\n4.5,4,2,4,12,12,2.5,4,\n16,4,17,4,12,12,-2,4,70\n";

struct Recordings : ::testing::Test {
  Workspace space;
  Path level = space.write("level.txt", "...-\n###.\n");

  Outcome judged(std::string_view log, const std::string& options = "") const {
    space.write("log", log);
    return space.run("judge level.txt log --json " + options);
  }
};

TEST_F(Recordings, EveryWayOfSavingGivesTheSameVerdicts) {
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

TEST_F(Recordings, ACutLastLineIsAWarningAndOtherDamageAnError) {
  for (const std::string_view log : {json_log, csv_log}) {
    const Outcome cut = judged(log.substr(0, log.size() - 12));
    EXPECT_EQ(cut.status, 0);
    EXPECT_THAT(cut.errors, HasSubstr("cut off"));
    const Outcome broken = judged(replaced(std::string(log), "17", "oops"));
    EXPECT_EQ(broken.status, 2);
    EXPECT_THAT(broken.errors, ::testing::ContainsRegex("log:[23]:"));
  }
  EXPECT_THAT(judged("x,y,w,h,dx,dy\n").errors, HasSubstr("lacks to_x, to_y"));
  EXPECT_EQ(judged("").status, 2);
  EXPECT_THAT(judged("x,y,w,h,dx,dy,to_x,to_y\n2,5,4,12,12,2,4,4,5,4\n").errors,
              HasSubstr("log:2: it has 10 fields"));
  EXPECT_EQ(judged(std::string(json_log) + R"({"from": [2, 4], "too": [2, 4]})").status, 2)
      << "a whole last line is not cut off";
}

TEST_F(Recordings, OptionalKeysChangeTheVerdict) {
  const std::string drop = R"({"from": [50, -12], "size": [12, 12], "move": [0, 4], "to": [50, -8])";
  const Outcome outcome =
      judged(drop + "}\n" + drop + ", \"ignore_one_way\": true}\n" + drop + ", \"skip\": true}\n" +
             R"({"from": [0, 0], "size": [4, 4], "move": [0.4, 0], "to": [0, 0], "tried": [0, 0]}
{"from": [0, 0], "size": [4, 4], "move": [1, 0], "to": [-nan, 0]})");
  EXPECT_THAT(column_of(outcome.output, "verdict"),
              ElementsAre("tunneled", "ok", "unjudged", "ok", "invalid"));
}

TEST_F(Recordings, CommentsLevelsAndARunGoneNaN) {
  const Outcome outcome = judged(
      "# box,level,x,y,w,h,dx,dy,to_x,to_y\n# paused\n#1,a,2,4,12,12,0,4,2,8\nb,z,2,4,12,12,0,0,2,4\n"
      "b,a,2,4,12,12,0,0,nan,4\nb,a,nan,4,12,12,0,0,nan,4\n",
      "--level a");
  EXPECT_EQ(outcome.status, 1) << outcome.errors;
  EXPECT_THAT(column_of(outcome.output, "verdict"), ElementsAre("embedded", "invalid"));
  EXPECT_THAT(outcome.errors, HasSubstr("log:6: the start or move is not a finite number"));
}

TEST_F(Recordings, OtherCoordinatesAreNoticedAndConverted) {
  const std::string feet_up =
      R"({"from": [1.5, 1], "size": [0.75, 0.75], "move": [0.25, -0.25], "to": [1.75, 1]})";
  EXPECT_THAT(judged(feet_up, "--scale 16").errors, HasSubstr("starts are in walls or off the map"));
  const Outcome converted = judged(feet_up, "--scale 16 --y-up --anchor feet");
  EXPECT_THAT(converted.output,
              HasSubstr(R"("from": [18, 4], "move": [4, 4], "to": [22, 4], "verdict": "ok")"));
  EXPECT_THAT(judged(feet_up, "--scale 16 --y-up --anchor center --origin 0,26").output,
              HasSubstr("\"from\": [18, 4]"));
}

TEST_F(Recordings, AMillionLinesFitInLittleMemory) {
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
