// Reading a game's code.
#include "explore/controls.hpp"
#include "explore/source_words.hpp"
#include "support/workspace.hpp"

namespace tilescope::testing {
namespace {

std::string driven(const std::string& line, const std::set<std::string>& own_functions = {}) {
  const std::string start = "extends Node\n";
  const std::string text = with_driver_calls(start + line + "\n", "a.gd", own_functions);
  return replaced(std::string(trimmed(text.substr(start.size()))), R"(preload("res://.tilescope/driver.gd"))",
                  "D");
}

TEST(DriverCalls, ACallGoesToTheDriverWithItsObjectAndItsLine) {
  EXPECT_EQ(driven("move_and_slide()"), R"(D.move_and_slide("a.gd:2", self))");
  EXPECT_EQ(driven("var hit := move_and_collide(v * d, true)"),
            R"(var hit := D.move_and_collide("a.gd:2", self, v * d, true))");
  for (const std::string object :
       {"body", "parent.body", "get_parent()", "$Body", "$Level/Body", "%Body", R"($"../Body")",
        "bodies[i + 1]", "(owner as CharacterBody2D)", R"(get_node("a").get_child(0))"}) {
    EXPECT_EQ(driven("if " + object + ".move_and_slide(): pass"),
              R"(if D.move_and_slide("a.gd:2", )" + object + "): pass");
    EXPECT_EQ(driven(object + ".move_and_slide()"), R"(D.move_and_slide("a.gd:2", )" + object + ")");
  }
  EXPECT_EQ(driven("Tilescope.move_and_slide(self, {})"), R"(D.move_and_slide("a.gd:2", self, {}))");
}

TEST(DriverCalls, TheClockAndChanceAreTheDrivers) {
  EXPECT_EQ(driven("t = a/Time.get_ticks_msec()"), R"(t = a/D.get_ticks_msec("a.gd:2", null))");
  EXPECT_EQ(driven("t = 1 - Time.get_ticks_usec()"), R"(t = 1 - D.get_ticks_usec("a.gd:2", null))");
  EXPECT_EQ(driven("randomize(); dice.randomize()"), R"(D.reseed("a.gd:2", null); D.reseed("a.gd:2", dice))");
}

TEST(DriverCalls, WhatIsNoSuchCallStays) {
  for (const std::string line :
       {"# move_and_slide()", R"x(print("move_and_slide()"))x", "func move_and_slide():", "Node.new()",
        "my_move_and_slide()", "mover.move_and_slide(delta)", "\"\"\"\nmove_and_slide()\n\"\"\"",
        "var b: CharacterBody3D; b.move_and_slide()"})
    EXPECT_EQ(driven(line), line);
  EXPECT_EQ(driven("deck.randomize()", {"randomize"}), "deck.randomize()");
}

TEST(GameKeys, AreThoseThatTheCodeAsksFor) {
  std::set<std::string> keys;
  add_godot_keys(source_words(R"(Input.get_axis(&"left", "right") # "no"
play("run"); Input.is_key_pressed(KEY_W); event.is_action_pressed('ui_accept'))",
                              "#"),
                 keys);
  add_pygame_keys(source_words("keys[pg.K_a] # K_b", "#"), keys);
  add_love_keys(source_words(R"(isDown("space", "key:up", "hero.png") -- "down")", "--"), keys);
  EXPECT_THAT(keys, ElementsAre("K_a", "key:W", "left", "right", "space", "ui_accept", "up"));
}

TEST(GameKeys, ThatQuitSaveOrPauseAreNeverPressed) {
  EXPECT_THAT(safe_keys({"K_ESCAPE", "K_q", "QuickSave", "dash", "jump", "key:F5", "pause_game", "quit",
                         "ui_cancel"}),
              ElementsAre("jump", "dash"));
}

}  // namespace
}  // namespace tilescope::testing
