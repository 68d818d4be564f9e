// The checks that hold the player's body and settings against the level.
#include "support/lint_test.hpp"

namespace tilescope::testing {
namespace {

using BodyChecks = LintTest;
const std::vector<std::string> tunnel{"##########", "#...##...#", "#........#", "##########"};
const std::vector<std::string> hill{"", "..../gg\\", "ggggddddgggg"};
const std::vector<std::string> room{"########", "#......#", "#.......", "#......#", "########"};

TEST_F(BodyChecks, AGapIsTightFromTheMarginToTwoPixels) {
  const std::string level = godot_layer("Ground", tunnel) + godot_player({24, 39});
  for (const auto& [height, count] : {std::pair(15.9, 0U), {16, 1U}, {18, 1U}, {18.5, 0U}})
    EXPECT_EQ(lint_nodes(level, {.size = Vec2{12, height}}).size(), count) << height;
  EXPECT_THAT(lint_nodes(level), ElementsAre("tight-gap"));
  EXPECT_THAT(text(), HasSubstr("the only way on is 16 px high, and a 12x16 player needs 16.08"));
  EXPECT_EQ(report.flaws[0].places.size(), 1U);
  EXPECT_THAT(lint_nodes(level, {.habits = {.skin = 0}}), ElementsAre());
}

TEST_F(BodyChecks, AGapWithAWayAroundIsANoteAndANicheIsNothing) {
  const std::string player = godot_player({24, 71}, "tall");
  EXPECT_THAT(
      lint_rows({"##########", "#........#", "#........#", "#...##...#", "#........#", "##########"}, player),
      ElementsAre("tight-gap?"));
  EXPECT_THAT(
      lint_rows({"##########", "#...######", "#...######", "#...######", "#.....####", "##########"}, player),
      ElementsAre());
}

TEST_F(BodyChecks, AShaftIsAGapToo) {
  const std::string shaft =
      godot_layer("Ground", {"#####", "#...#", "#...#", "##.##", "#...#", "#...#", "#####"});
  EXPECT_THAT(lint_nodes(shaft + godot_player({24, 39}), {.size = Vec2{17, 12}}), ElementsAre("tight-gap"));
  EXPECT_THAT(text(), HasSubstr("is 16 px wide"));
}

TEST_F(BodyChecks, ASlopeJustPastTheLimitNamesTheSetting) {
  const auto with_angle = [&](double radians, const std::string& more = "") {
    return lint_rows(hill,
                     godot_player({24, 23}, "box", fmt::format("floor_max_angle = {}\n{}", radians, more)));
  };
  EXPECT_THAT(with_angle(0.78), ElementsAre());             // Within the 0.01 that the engine adds.
  EXPECT_THAT(with_angle(0.5), ElementsAre("too-steep?"));  // It may be meant as a slide.
  EXPECT_THAT(with_angle(0.768), ElementsAre("too-steep"));
  EXPECT_EQ(where_json(report.flaws[0].advice).line(),
            R"({"file": "level.tscn", "node": "Player", "property": "floor_max_angle"})");
  space.write("own.gd", "func _ready():\n\tfloor_max_angle = 1 # jump\n");
  EXPECT_THAT(with_angle(0.768, R"(script = ExtResource("2"))"), ElementsAre());
  EXPECT_THAT(left_out(), HasSubstr("Left out too-steep"));
}

TEST_F(BodyChecks, ASlopeThatIsDrawnAmissNamesItsTile) {
  change_tiles("(8, -8, 8, 8, -8, 8)", "(8, -8, 8, 8, -7.25, 8)");
  EXPECT_THAT(lint_rows(hill), ElementsAre("too-steep"));
  EXPECT_EQ(report.flaws[0].advice.culprit.tile, "(6, 0)");
}

TEST_F(BodyChecks, AMarginIsAnErrorPastHalfTheBody) {
  const std::vector<std::string> rows{"...==", "", "gggggg"};
  EXPECT_THAT(lint_rows(rows), ElementsAre("one-way-margin"));
  change_tiles("margin = 12.0", "margin = 6.0");
  EXPECT_THAT(lint_rows(rows), ElementsAre("one-way-margin?"));
  change_tiles("margin = 6.0", "margin = 4.0");
  EXPECT_THAT(lint_rows(rows), ElementsAre());
}

// Godot 4.6 catches such a body at every joint, and with joined tiles at every 16th.
TEST_F(BodyChecks, ARigidBoxCatchesWhereCollidersJoin) {
  const std::vector<std::string> rows{"", std::string(20, 'g')};
  const auto places = [&] { return report.flaws.at(0).places.size(); };
  EXPECT_THAT(lint_rows(rows, godot_body("Player", "RigidBody2D", {24, 7})), ElementsAre("seam"));
  EXPECT_EQ(places(), 1U);
  space.write("project.godot", replaced(space.read("project.godot"), "4.6", "4.3"));
  lint_rows(rows, godot_body("Player", "RigidBody2D", {24, 7}));
  EXPECT_EQ(places(), 19U);
  EXPECT_THAT(lint_rows(rows, godot_body("Player", "RigidBody2D", {24, 7}, "ball")), ElementsAre());
}

TEST_F(BodyChecks, AStartIsAnErrorOnlyDeepInAWall) {
  const std::vector<std::string> rows{"", "gggg", "dddd", "dddd"};
  EXPECT_THAT(lint_rows(rows, godot_player({24, 10})), ElementsAre());
  EXPECT_THAT(lint_rows(rows, godot_player({24, 14})), ElementsAre("starts-in-wall?"));
  EXPECT_THAT(lint_rows(rows, godot_player({24, 22})), ElementsAre("starts-in-wall"));
  EXPECT_THAT(text(), HasSubstr("layer Ground, cell (1, 1)"));
  EXPECT_THAT(text(), HasSubstr(R"(Move "Player" by (0, -14).)"));
  // One that has never been moved may be placed by a script.
  EXPECT_THAT(lint_rows({"gg", "dd"}, godot_player({0, 0})), ElementsAre("starts-in-wall?"));
}

TEST_F(BodyChecks, ALeakIsOnlyInAClosedLevelThatIsSeenFromAbove) {
  const std::string floating = godot_player({40, 40}, "ball", "motion_mode = 1");
  EXPECT_THAT(lint_rows(room, floating), ElementsAre("leak"));
  EXPECT_EQ(report.flaws[0].places[0].spot, (Vec2{120, 40}));
  EXPECT_THAT(lint_rows(room, godot_player({40, 40}, "ball")), ElementsAre());
  EXPECT_THAT(lint_nodes(godot_layer("Ground", room), {Vec2{12, 12}, 0, {.floating = true}}),
              ElementsAre("leak"));
  EXPECT_THAT(lint_rows(room, floating + godot_body("Exit", "Area2D", {136, 40})), ElementsAre());
  EXPECT_THAT(lint_rows({"#...####", "#......#", "#.......", "#......#", "########"}, floating),
              ElementsAre("leak?"));
  EXPECT_THAT(lint_rows({"########", "#...#..#", "#......#", "#...#..#", "########"}, floating),
              ElementsAre());
}

TEST_F(BodyChecks, ABodyThatReadsTheKeysIsThePlayer) {
  space.write("own.gd",
              "func _physics_process(_delta):\n\tvelocity.x = Input.get_axis(\"left\", \"right\")\n");
  const std::string cat =
      godot_body("Cat", "CharacterBody2D", {24, 7}, "box", R"(script = ExtResource("2"))");
  EXPECT_THAT(lint_rows({"", "ggglggg"}, godot_body("Dog", "CharacterBody2D", {90, 7}, "ball") + cat),
              ElementsAre("lip"));
}

TEST_F(BodyChecks, BoundsThatAScriptPlacesDoNotBuryTheLevel) {
  const std::string bounds = godot_body("Bounds", "StaticBody2D", {24, 7}, "slab",
                                        "scale = Vector2(9, 9)\nscript = ExtResource(\"2\")");
  EXPECT_THAT(lint_rows({"", "ggglggg"}, godot_player() + bounds), ElementsAre("lip"));
  EXPECT_THAT(report.subject.remarks, ElementsAre(HasSubstr("The start is deep in node Bounds/Shape")));
}

TEST_F(BodyChecks, ALevelWithoutItsPlayerTakesThatOfItsProject) {
  const std::vector<std::string> rows{"", "ggglggg"};
  EXPECT_THAT(lint_rows(rows, ""), ElementsAre());
  EXPECT_THAT(left_out(), HasSubstr("since the player's size is not known"));
  space.write("actors/player.tscn", R"([gd_scene format=3]
[sub_resource type="RectangleShape2D" id="a"]
size = Vector2(10, 20)
[node name="Player" type="CharacterBody2D"]
[node name="Box" type="CollisionShape2D" parent="."]
shape = SubResource("a"))");
  EXPECT_THAT(lint_rows(rows, ""), ElementsAre("lip"));
  EXPECT_THAT(text(), HasSubstr("a 10x20 player"));
  EXPECT_THAT(report.subject.remarks, ElementsAre("The player is taken from actors/player.tscn."));
}

}  // namespace
}  // namespace tilescope::testing
