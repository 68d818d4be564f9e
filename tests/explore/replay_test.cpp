// Plans, and the files that hold them.
#include "explore/by_hand.hpp"
#include "support/workspace.hpp"

namespace tilescope::testing {
namespace {

constexpr const char* replay_of_format_1 = R"({
  "tilescope_replay": 1,
  "game": {"folder": "../game", "scene": "res://cave.tscn", "player": "Hero"},
  "seed": 7,
  "peaceful": true,
  "habits": {"skin": 0.5},
  "problem": {
    "summary": "It snags.",
    "cause": "lip",
    "level": "cave.tscn",
    "at": [10, 20.5],
    "sign": {"verdict": "snagged", "guess": "lip"},
    "local": true,
    "besides": [{"verdict": "hopped", "guess": "hop"}]
  },
  "steps": [
    {"frames": 60, "keys": []},
    {"frames": 12, "place": [0, -1], "on": "Level/Ferry"},
    {"frames": 5, "keys": ["left", "jump"]}
  ]
}
)";

TEST(Replays, AFileIsWrittenAsItWasRead) {
  const Workspace space;
  for (const std::string& text : as_people_save(replay_of_format_1)) {
    if (text.starts_with("```")) continue;
    const Replay replay = load_replay(space.write("cases/a.replay.json", text));
    EXPECT_EQ(replay.game.folder, space / "game");
    EXPECT_EQ(plan_lines(replay.plan), "hold\t60\nplace\t12\t0\t-1\tLevel/Ferry\nhold\t5\tleft\tjump\n");
    EXPECT_EQ(replay_text(replay, space / "cases"), replay_of_format_1);
  }
}

TEST(Replays, ABadFileIsRefusedAtItsPlace) {
  const auto error_with = [](const char* from, const char* to) {
    return error_of([&] { parse_replay(replaced(replay_of_format_1, from, to), "a", "/cases"); });
  };
  EXPECT_THAT(error_with(R"(replay": 1)", R"(replay": 2)"), HasSubstr("newer than this Tilescope"));
  EXPECT_THAT(error_with(R"("sign")", R"("sing")"), HasSubstr("a:12:"));
  EXPECT_THAT(error_with(R"("keys": ["l)", R"("key": ["l)"),
              HasSubstr("a step has frames, and keys or place"));
  EXPECT_THAT(error_with("jump", R"(jump\nrecord)"), HasSubstr("must not hold a tab or a line end"));
  EXPECT_THAT(error_with(": 60", ": 9999999"), HasSubstr("past the limit"));
  EXPECT_THAT(error_with("snagged", "ok"), HasSubstr("the verdict of a fault"));
  EXPECT_THAT(error_with(R"("scene")", R"("command": ["love"], "scene")"),
              HasSubstr("only a Godot game's player"));
}

TEST(Replays, OneIsNeverSavedOverAnother) {
  const Workspace space;
  Replay replay = parse_replay(replay_of_format_1, "a", space / "");
  EXPECT_EQ(save_replay_in(replay, space / "").filename(), "lip-1.replay.json");
  EXPECT_EQ(save_replay_in(replay, space / "").filename(), "lip-1.replay.json");
  replay.seed = 8;
  EXPECT_EQ(save_replay_in(replay, space / "").filename(), "lip-2.replay.json");
}

TEST(Replays, PlayByHandStartsInTheSceneOfItsMoment) {
  const std::vector<PlayedStretch> stretches{
      {"res://a.tscn", 0, {{5, {"left"}}}},
      {"res://b.tscn", 100, {{99, {"up"}}, {103, {"right", "jump"}}, {110, {}}, {400, {"left"}}}}};
  const PlayedMoment moment = replay_up_to({}, stretches, 120, {});
  EXPECT_EQ(moment.replay.game.scene, "res://b.tscn");
  EXPECT_EQ(moment.frame, 20);
  EXPECT_EQ(plan_lines(moment.replay.plan), "hold\t3\tup\nhold\t7\tright\tjump\nhold\t20\n");
  EXPECT_EQ(plan_lines(replay_up_to({}, stretches, 8, {}).replay.plan), "hold\t5\nhold\t13\tleft\n");
}

}  // namespace
}  // namespace tilescope::testing
