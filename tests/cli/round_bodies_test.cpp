// Round bodies, top-down games and boxes that block each other, from the command line.
#include "export/markup.hpp"
#include "scene/file/scene_file.hpp"
#include "support/workspace.hpp"

namespace tilescope::testing {
namespace {

struct RoundBodies : ::testing::Test {
  Workspace space;

  static std::string scene_with(const std::string& boxes, const std::string& rest = "") {
    return R"({"tilescope": 1, "map": {"rows": ["....", "....", "##.."]}, "boxes": [)" + boxes + "]" + rest +
           "}";
  }

  /// The verdicts of some lines of a log, beside a block that ends at (32, 32).
  std::vector<std::string> verdicts_of(const std::string& lines) const {
    space.write("log", R"({"tilescope": 1, "map": {"rows": ["....", "....", "##.."]}})"
                       "\n" +
                           lines + "\n");
    return column_of(space.run("judge log --json --habits none").output, "verdict");
  }

  /// The cause of each finding.
  std::vector<std::string> hunted(const std::string& arguments) const {
    const Outcome outcome = space.run("hunt --size 12x12 --speed 3 --moves 3000 " + arguments);
    EXPECT_NE(outcome.status, 2) << outcome.errors;
    std::vector<std::string> causes;
    for (const std::string_view line : lines_of(outcome.output)) {
      if (line.find(" moves") != std::string_view::npos && line.find(": the box") != std::string_view::npos) {
        const std::string_view rest = line.substr(line.find(": ") + 2);
        causes.emplace_back(rest.substr(0, rest.find(',')));
      }
    }
    return causes;
  }
};

TEST_F(RoundBodies, ARadiusThatDoesNotFitIsAnErrorWithItsPlace) {
  for (const char* radius : {"-1", "5.5"}) {
    const std::string body = fmt::format(R"("size": [10, 20], "radius": {})", radius);
    space.write("box.scene.json", scene_with(R"({"at": [0, 0], )" + body + "}"));
    space.write("solid.scene.json", scene_with("", R"(, "solids": [{"at": [0, 0], )" + body + "}]"));
    space.write("log", R"({"from": [0, 0], "move": [1, 0], "to": [1, 0], )" + body + "}\n");
    space.write("room.txt", "....\n....\n####\n");
    for (const auto& [arguments, place] : std::vector<std::pair<std::string, std::string>>{
             {"run box.scene.json", "boxes[0].radius"},
             {"run solid.scene.json", "solids[0].radius"},
             {"judge room.txt log", "log:1"},
             {fmt::format("hunt --solver swept --size 10x20 --speed 1 --radius={}", radius), "radius"}}) {
      const Outcome outcome = space.run(arguments);
      EXPECT_EQ(outcome.status, 2) << arguments;
      EXPECT_THAT(outcome.errors, ::testing::AllOf(HasSubstr(place), HasSubstr("half"))) << arguments;
    }
  }
}

TEST_F(RoundBodies, AreSavedWithTheirFeatureAndPlainBoxesWithout) {
  const auto saved = [](const std::string& text) {
    return scene_text(parse_scene(text, "a.scene.json"), ".");
  };
  const std::string round =
      saved(scene_with(R"({"at": [0, 0], "size": [8, 8], "radius": 4, "solid": true})"));
  EXPECT_THAT(round, ::testing::AllOf(HasSubstr(R"(["round", "solid-boxes"])"), HasSubstr(R"("radius": 4)")));
  EXPECT_EQ(saved(round), round);

  const std::string plain = saved(scene_with(R"({"at": [0, 0], "size": [8, 8]})"));
  EXPECT_THAT(plain, ::testing::AllOf(Not(HasSubstr("radius")), Not(HasSubstr("requires"))));
  const std::string with_own_key = replaced(plain, R"("size": [8, 8])", R"("size": [8, 8], "radius": 100)");
  EXPECT_THAT(saved(with_own_key), ::testing::AllOf(HasSubstr(R"("radius": 100)"), Not(HasSubstr("round"))))
      << "an earlier release kept keys that it did not know";
}

TEST_F(RoundBodies, ACircleMayCutACornerThatItsBoundsWouldBeIn) {
  const std::string move = R"({"from": [34, 18], "size": [12, 12], "move": [-3, 3], "to": [31, 21])";
  EXPECT_THAT(verdicts_of(move + R"(, "radius": 6})"), ElementsAre("ok"));
  EXPECT_THAT(verdicts_of(move + "}"), ElementsAre("embedded"));
  EXPECT_THAT(verdicts_of(R"({"habits": {"bevel": 6}})"
                          "\n" +
                          move + "}"),
              ElementsAre("ok"));
}

TEST_F(RoundBodies, ALoggedLevelMayHaveATiltedCapsule) {
  const auto resting_at = [&](const char* place) {
    return verdicts_of(fmt::format(R"({{"add_polygons": [{{"capsule": [8, 24, 24, 8, 4]}}]}}
{{"from": [4, 4], "size": [2, 2], "move": {0}, "to": {0}}})",
                                   place));
  };
  EXPECT_THAT(resting_at("[15, 15]"), ElementsAre("embedded"));
  EXPECT_THAT(resting_at("[8, 8]"), Not(ElementsAre("embedded")));
}

TEST_F(RoundBodies, ASolidBoxBlocksTheOthersWhereItWasLastLogged) {
  const std::string lines =
      R"({"box": "guard", "from": [30, 0], "size": [8, 8], "move": [-2, 0], "to": [28, 0]%}
{"from": [18, 0], "size": [8, 8], "move": [4, 0], "to": [20, 0]})";
  EXPECT_THAT(verdicts_of(replaced(lines, "%", R"(, "solid": true)")), ElementsAre("ok", "ok"));
  EXPECT_THAT(verdicts_of(replaced(lines, "%", "")), ElementsAre("ok", "snagged"));

  space.write("a.scene.json", scene_with(R"({"name": "guard", "at": [30, 0], "size": [8, 8], "solid": true,
      "moves": [[-2, 0]]}, {"name": "player", "at": [18, 0], "size": [8, 8], "moves": [[4, 0]]})"));
  EXPECT_THAT(space.run("run a.scene.json --solver swept").output,
              HasSubstr("(18, 0) + (4, 0) -> (20, 0)  ok"));
}

TEST_F(RoundBodies, AHiddenCornerIsASeamInAHuntAndInALog) {
  const std::string script = read_file(example_path("solvers/round.lua"));
  space.write("round.lua", script);
  space.write("mended.lua", replaced(script, "CORNERS = false", "CORNERS = true"));
  EXPECT_THAT(hunted("--solver lua:round.lua --radius 6 -o cases"), ElementsAre("seam"));
  EXPECT_EQ(space.run("check cases --solver lua:round.lua").status, 1);
  EXPECT_EQ(space.run("check cases --solver lua:mended.lua").status, 0);
  EXPECT_THAT(hunted("--solver lua:mended.lua --radius 6"), ElementsAre());
  ASSERT_EQ(space.run("export cases --as lua -o test.lua").status, 0);
  EXPECT_EQ(space.shell("luajit test.lua round.lua").status, 1);
  EXPECT_EQ(space.shell("luajit test.lua mended.lua").status, 0);

  // The target's center is at (19, 28), which is 5 px from the corner at (16, 32).
  verdicts_of(R"({"from": [15, 20], "size": [12, 12], "radius": 6, "move": [-2, 2], "to": [13.6, 20]})");
  EXPECT_THAT(column_of(space.run("judge log --json --problems").output, "cause"), ElementsAre("seam"));
}

TEST_F(RoundBodies, ACatchWhereTwoOneWaySlopesJoinIsASeam) {
  space.write(
      "log",
      R"({"tilescope": 1, "map": {"rows": [".?", "?."], "placed": [[1, 0, "one-way-up45"], [0, 1, "one-way-up45"]]}}
{"from": [15, 8], "size": [10, 10], "radius": 5, "move": [-2, 0], "to": [15, 8]}
)");
  EXPECT_THAT(column_of(space.run("judge log --json --problems").output, "cause"), ElementsAre("seam"));
}

TEST_F(RoundBodies, SweptHasNoFaultInAGameSeenFromAbove) {
  EXPECT_THAT(hunted("--solver swept --habits floating=true --radius 6 --walk"), ElementsAre());
  EXPECT_THAT(hunted("--solver sat --habits floating=true --radius 6 --with nothing"),
              ::testing::Contains("seam"));
}

TEST_F(RoundBodies, ComeInFromLevelsAndGoOutToTiled) {
  space.write("level.tscn", R"([gd_scene format=3]
[sub_resource type="CapsuleShape2D" id="1"]
radius = 5.0
height = 24.0
[sub_resource type="CircleShape2D" id="2"]
radius = 9.0
[node name="Level" type="Node2D"]
[node name="Player" type="CharacterBody2D" parent="."]
[node name="Shape" type="CollisionShape2D" parent="Player"]
shape = SubResource("1")
[node name="Boulder" type="StaticBody2D" parent="."]
position = Vector2(40, 0)
[node name="Shape" type="CollisionShape2D" parent="Boulder"]
shape = SubResource("2")
)");
  ASSERT_EQ(space.run("import level.tscn -o level.scene.json").status, 0);
  const Scene scene = load_scene(space / "level.scene.json");
  EXPECT_EQ(scene.boxes.at(0).box, (Box{{-5, -12}, {10, 24}, 5}));
  EXPECT_EQ(scene.solids->at(0).box, (Box{{31, -9}, {18, 18}, 9}));

  space.write("out.tmx", map_as_tmx(*scene.map, scene.solids));
  ASSERT_EQ(space.run("import out.tmx -o out.scene.json").status, 0);
  EXPECT_EQ(load_scene(space / "out.scene.json").solids->at(0).box.radius, 9);
}

}  // namespace
}  // namespace tilescope::testing
