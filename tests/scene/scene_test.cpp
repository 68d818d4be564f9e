#include "analysis/case_check.hpp"
#include "base/random.hpp"
#include "play/make_case.hpp"
#include "scene/document.hpp"
#include "scene/edits.hpp"
#include "scene/file/lane_spec.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/tile_shapes.hpp"
#include "support/workspace.hpp"

namespace tilescope::testing {
namespace {

std::vector<Frame> frames_of(const Scene& scene, const Lane& lane) {
  std::vector<Frame> frames;
  FrameStream(scene, lane, make_builtin_stepper)
      .play([&](const SceneBox&, std::size_t, const Frame& frame, const Trace&) { frames.push_back(frame); });
  return frames;
}

TEST(SceneFile, SavingWhatWasOpenedChangesNothing) {
  const Path path = source_path("tests/frozen/v1/everything.scene.json");
  const Scene scene = load_scene(path);
  const std::string text = scene_text(scene, path.parent_path());
  EXPECT_EQ(scene_text(parse_scene(text, path), path.parent_path()), text);
  for (const char* kept : {"\"their_map_key\": [1, 2.0]", "their_source_key", "\"colour\"", "\"skin\"",
                           "\"hp\"", "\"pinned\"", "18446744073709551615", "[-0.0, -7]"}) {
    EXPECT_THAT(text, HasSubstr(kept));
  }
}

// Labels: wine
TEST(SceneFile, FrozenScenesAndExamplesStillPass) {
  const Outcome outcome = Workspace().run(
      fmt::format("check '{}' '{}'", source_path("tests/frozen").string(), example_path("scenes")));
  EXPECT_EQ(outcome.status, 0) << outcome.output << outcome.errors;
}

// Labels: wine
TEST(SceneFile, FrozenRunsReplayToTheSameBits) {
  const Scene scene = load_scene(source_path("tests/frozen/v1/everything.scene.json"));
  int compared = 0;
  for (const Lane& lane : scene.lanes) {
    const ExpectationIndex index(scene, lane);
    FrameStream(scene, lane, make_builtin_stepper)
        .play([&](const SceneBox& box, std::size_t number, const Frame& frame, const Trace&) {
          for (const std::size_t entry : index.at(box.name, number)) {
            EXPECT_TRUE(is_met((*scene.expect)[entry], frame, 0)) << box.name << " " << number;
            ++compared;
          }
        });
  }
  EXPECT_EQ(compared, 10);
}

TEST(SceneFile, NumbersReadBackToTheSameBits) {
  Random random(1);
  Scene scene;
  for (int box = 0; box < 500; ++box) {
    const auto any = [&] { return random.unit() * std::pow(10, random.between(-20, 3)); };
    scene.boxes.push_back({std::to_string(box), {{any(), -any()}, {any(), any()}}, {}});
  }
  EXPECT_EQ(parse_scene(scene_text(scene, "."), "scene").boxes, scene.boxes);
}

TEST(SceneFile, ReadsAsPeopleSaveIt) {
  const Workspace space;
  std::vector<std::string> forms = as_people_save(tall_box_scene());
  forms.push_back("// a comment\n" + replaced(tall_box_scene(), "]]}]", "],],},],"));
  for (const std::string& form : forms) {
    EXPECT_EQ(scene_text(load_scene(space.write("a b é.JSON", form)), "."),
              scene_text(parse_scene(tall_box_scene(), "x"), "."));
  }
  const Path latin = space.write("latin", tall_box_scene("\"name\": \"caf\xE9\""));
  EXPECT_THAT(error_of([&] { load_scene(latin); }), HasSubstr("line 3 has a character that is not Unicode"));
}

TEST(SceneFile, MistakesNameTheFileThePlaceAndTheCause) {
  const std::string good = tall_box_scene();
  const auto expecting = [](const char* entry) {
    return tall_box_scene(fmt::format("\"expect\": [{}]", entry));
  };
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {good.substr(0, 100), "cut off"},
           {"", "empty"},
           {"[]", "not a Tilescope scene"},
           {replaced(good, "\": 1,", "\": 2,"), "version 2 is newer"},
           {tall_box_scene(R"("requires": ["slopes"])"), "feature \"slopes\""},
           {replaced(good, "...#", "..x#"), "map.rows[3]: unknown cell \"x\" in column 2"},
           {replaced(good, "...#", "..#"), "map.rows[3]: this row has 3 cells"},
           {replaced(good, "[10, 48]", "[10, \"a\"]"), "boxes[0].size[1]: expected a number"},
           {replaced(good, "[10, 48]", "[0, 48]"), "bad.json:2:"},
           {replaced(good, "\"at\"", "\"pos\""), "boxes[0].at: is missing"},
           {replaced(good, "[3, 0]", "[1e999, 0]"), "overflow"},
           {tall_box_scene(R"("boxes": [])"), "appears twice"},
           {tall_box_scene(R"("solvers": ["quad:tie=q"])"), "solvers[0]: tie must be one of y, x"},
           {expecting(R"({"box": "player", "frame": 1, "verdit": "ok"})"), "unknown key \"verdit\""},
           {expecting(R"({"box": "ghost", "frame": 1, "verdict": "ok"})"), "no box \"ghost\""},
           {expecting(R"({"box": "player", "frame": 2, "verdict": "ok"})"), "no frame 2"},
           {expecting(R"({"box": "player", "frame": 1})"), "needs \"at\""}}) {
    const std::string error = error_of([given = text] { parse_scene(given, "bad.json"); });
    EXPECT_THAT(error, ::testing::StartsWith("bad.json:"));
    EXPECT_THAT(error, HasSubstr(words));
  }
}

TEST(Drives, GravityAddsBeforeTheMoveAndABlockStopsIt) {
  Scene scene;
  scene.map = share(Map::from_rows({"..", "##"}));
  scene.boxes = {{"box", {{0, 4}, {8, 8}}, Physics{{1, 0}, {0, 1}, 5}}};
  std::vector<double> falls;
  for (const Frame& frame : frames_of(scene, parse_lane("swept"))) falls.push_back(frame.query.step.move.y);
  EXPECT_THAT(falls, ElementsAre(1, 2, 3, 1, 1));
}

TEST(Drives, KeysAccelerateAndJumpOnlyFromTheGround) {
  Scene scene;
  scene.map = share(Map::from_rows({"..", "##"}));
  const auto right = static_cast<Keys>(bit(Direction::right) | jump_key);
  scene.boxes = {{"box", {{0, 8}, {8, 8}}, Played{{false, 2.5, 1, 6, 0.5, 7}, std::vector<Keys>(4, right)}}};
  std::vector<Vec2> moves;
  for (const Frame& frame : frames_of(scene, parse_lane("swept"))) moves.push_back(frame.query.step.move);
  EXPECT_THAT(moves, ElementsAre(Vec2{1, 0.5}, Vec2{2, -5.5}, Vec2{2.5, -5}, Vec2{2.5, -4.5}));
}

TEST(Drives, AFollowingLaneRestartsFromItsLeader) {
  Scene scene = parse_scene(replaced(tall_box_scene(), "[[3, 0]]", "[[3, 0], [3, 0]]"), "x");
  EXPECT_EQ(frames_of(scene, scene.lanes[1])[1].start().at, (Vec2{41, 0}));
  scene.follow = scene.lanes[2].id;
  EXPECT_EQ(frames_of(scene, scene.lanes[1])[1].start().at, (Vec2{38, 16}));
}

TEST(Document, UndoAndRedoWalkThroughEveryState) {
  Random random(2);
  Document document(parse_scene(tall_box_scene(), "x"));
  std::vector<std::string> states{scene_text(document.scene(), ".")};
  std::vector<std::pair<MapRef, Map>> snapshots;
  for (int gesture = 0; gesture < 300; ++gesture) {
    const std::uint64_t before = document.revision();
    const std::int64_t kind = random.below(5);
    for (int part = 0; part < 4; ++part) {
      const CellEdit cell{{random.below(4), random.below(5)},
                          static_cast<Tile>(random.below(3)),
                          random.chance(0.3) ? std::optional(3U) : std::nullopt};
      if (kind > 1) document.paint("Paint", {cell, cell});
      if (kind == 1) document.edit("Move", [&](Scene& scene) { scene.boxes[0].box.at.x = random.unit(); });
      if (kind == 0)
        document.edit("Fill", [&](Scene& scene) {
          scene.map = share(with_tiles(*scene.map, flooded(*scene.map, cell.cell, cell.tile)));
        });
    }
    document.end_gesture();
    if (document.revision() != before) states.push_back(scene_text(document.scene(), "."));
    if (random.chance(0.2)) snapshots.emplace_back(document.scene().map, *document.scene().map);
  }
  for (std::size_t state = states.size() - 1; state > 0; --state, document.undo())
    ASSERT_EQ(scene_text(document.scene(), "."), states[state]);
  EXPECT_FALSE(document.is_edited());
  for (std::size_t state = 0; state < states.size(); ++state, document.redo())
    ASSERT_EQ(scene_text(document.scene(), "."), states[state]);
  for (const auto& [held, copy] : snapshots) EXPECT_EQ(*held, copy) << "a snapshot changed under its reader";
}

TEST(Document, TheHistorysLimitCountsEveryListThatOnlyItHolds) {
  constexpr std::size_t list_bytes = 160000;
  const auto steps_kept = [](const std::function<void(Scene&, double)>& change) {
    Scene scene = parse_scene(tall_box_scene(), "x");
    scene.boxes[0].drive = MoveList{std::vector<Vec2>(list_bytes / sizeof(Vec2))};
    Document document(scene, 11 * list_bytes / 2);
    for (int step = 1; step <= 20; ++step, document.end_gesture()) {
      document.edit("Change", [&](Scene& changed) { change(changed, step); });
      document.undo();
      document.redo();
    }
    int steps = 0;
    for (; !document.undo_label().empty(); document.undo()) ++steps;
    return steps;
  };
  EXPECT_EQ(steps_kept([](Scene& scene, double step) { scene.boxes[0].box.at.x = step; }), 20)
      << "they share one list";
  EXPECT_EQ(steps_kept([](Scene& scene, double step) {
              scene.boxes[0].drive = MoveList{std::vector<Vec2>(list_bytes / sizeof(Vec2), {step, 0})};
            }),
            5);
  EXPECT_EQ(steps_kept([](Scene& scene, double step) {
              scene.boxes[0].drive = Played{{}, std::vector<Keys>(list_bytes, static_cast<Keys>(step))};
            }),
            5);
  EXPECT_EQ(steps_kept([](Scene& scene, double step) {
              scene.boxes[0].drive =
                  Logged{std::vector<LoggedMove>(list_bytes / sizeof(LoggedMove), {{{}, {1, 1}}, {step, 0}})};
            }),
            5);
  EXPECT_EQ(steps_kept([](Scene& scene, double step) {
              scene.expect = std::vector<Expectation>(list_bytes / sizeof(Expectation),
                                                      {std::nullopt, "player", 1, Vec2{step, 0}});
            }),
            5);
}

TEST(Case, ASkippedMoveStaysSkippedAndTooManyExpectationsAreRefused) {
  Scene scene = parse_scene(tall_box_scene(R"("solvers": ["recording", "swept"])"), "x");
  const LoggedMove teleport{.from = scene.boxes[0].box, .move = {}, .to = Vec2{0, 0}, .skip = true};
  scene.boxes[0].drive = Logged{std::vector{teleport}};
  History history;
  const Frame frame = recorded_frame(*scene.map, teleport, {}, history);
  EXPECT_EQ(single_frame_scene(scene, scene.boxes[0], 1, {&frame, nullptr}, 0).boxes[0].drive,
            scene.boxes[0].drive);

  scene.boxes[0].drive = Physics{.velocity = {}, .frames = box_frame_limit};
  EXPECT_THAT(
      error_of([&] {
        ExpectationRecorder(scene, Expecting::these_results, LaneId::none, make_builtin_stepper).record();
      }),
      HasSubstr("10,000,000 expectations"));
}

TEST(Document, EditsKeepTheSceneReadable) {
  Document document(
      parse_scene(tall_box_scene(R"("expect": [{"solver": "center", "verdict": "ejected"}])"), "x"));
  EXPECT_THAT(error_of([&] { document.edit("Resize", [](Scene& scene) { scene.boxes[0].box.size.x = 0; }); }),
              HasSubstr("above 0"));
  EXPECT_FALSE(document.is_edited());
  document.edit("Rename", [](Scene& scene) {
    rename_box(scene, 0, "hero");
    scene.lanes[1].name = "book";
  });
  EXPECT_THAT(scene_text(document.scene(), "."),
              HasSubstr(R"({"solver": "book", "box": "hero", "frame": 1, "verdict": "ejected"})"));
  document.edit("Delete", [](Scene& scene) { scene.boxes.clear(); });
  EXPECT_TRUE(document.scene().expect->empty());
}

TEST(Document, NothingRefersToALaneThatAnEditTookAway) {
  Document document(parse_scene(tall_box_scene(R"("requires": ["follow"], "follow": "axis",
    "expect": [{"solver": "axis", "verdict": "ok"}])"),
                                "x"));
  document.edit("Remove", [](Scene& scene) { scene.lanes.pop_back(); });
  EXPECT_THAT(scene_text(document.scene(), "."), Not(HasSubstr("axis")));
}

TEST(Document, ALaneThatPassesThroughAnothersSolverKeepsOnlyItsOwnReferences) {
  const Scene first = parse_scene(tall_box_scene(R"("requires": ["follow"], "follow": "center",
    "expect": [{"solver": "quad", "verdict": "ok"}, {"solver": "center", "verdict": "ejected"}])"),
                                  "x");
  for (const std::size_t index : {0U, 2U}) {
    Scene scene = first;
    Lane changed = first.lanes[index];
    changed.source = first.lanes[1].source;
    replace_lane(scene, changed);
    const Scene reopened = parse_scene(scene_text(scene, "."), "x");
    EXPECT_EQ(reopened.follow, reopened.lanes[1].id);
    for (std::size_t lane = 0; lane < 3; ++lane) {
      const ExpectationIndex expected(reopened, reopened.lanes[lane]);
      EXPECT_THAT(expected.at("player", 1).size(), lane < 2 ? 1U : 0U) << "lane " << lane << " of twins";
    }
    replace_lane(scene, first.lanes[index]);
    EXPECT_EQ(scene_text(scene, "."), scene_text(first, "."));
  }
}

TEST(SceneFile, ASpecThatTwoLanesShareMeansBothAndIsSavedAsItWas) {
  const Scene scene = parse_scene(tall_box_scene(R"("solvers": ["center", "swept", "center"],
    "expect": [{"solver": "center", "verdict": "ejected"}])"),
                                  "x");
  std::vector<std::size_t> counts;
  for (const Lane& lane : scene.lanes) counts.push_back(ExpectationIndex(scene, lane).at("player", 1).size());
  EXPECT_THAT(counts, ElementsAre(1, 0, 1));
  EXPECT_THAT(scene_text(scene, "."), HasSubstr(R"(["center", "swept", "center"])"));
}

TEST(Document, AnAddedTwinSharesExpectationsUntilTheirLaneChanges) {
  Scene scene = parse_scene(tall_box_scene(R"("requires": ["follow"], "follow": "center",
    "expect": [{"solver": "center", "verdict": "ejected"}])"),
                            "x");
  const auto counts_when_reopened = [&] {
    const Scene reopened = parse_scene(scene_text(scene, "."), "x");
    std::vector<std::size_t> counts;
    for (const Lane& lane : reopened.lanes)
      counts.push_back(ExpectationIndex(reopened, lane).at("player", 1).size());
    return counts;
  };
  add_lane(scene, parse_lane("center"));
  EXPECT_THAT(scene_text(scene, "."), HasSubstr(R"(["quad", "center", "axis", "center"])"));
  EXPECT_THAT(counts_when_reopened(), ElementsAre(0, 1, 0, 1));
  Lane changed = scene.lanes[1];
  changed.source = scene.lanes[0].source;
  replace_lane(scene, changed);
  EXPECT_THAT(counts_when_reopened(), ElementsAre(0, 1, 0, 0));
}

TEST(Cases, ACroppedFrameKeepsItsResults) {
  const Scene scene = load_scene(example_path("scenes/13-playground.scene.json"));
  const std::vector<Frame> frames = frames_of(scene, scene.lanes[0]);
  for (const Frame& frame : frames) {
    const Scene single = single_frame_scene(scene, scene.boxes[0], 1, {&frame, nullptr, nullptr}, 0);
    ASSERT_LT(single.map->size().x, 7);
    const Frame again = frames_of(parse_scene(scene_text(single, "."), "x"), scene.lanes[0]).at(0);
    ASSERT_EQ(again.result, frame.result);
    ASSERT_EQ(again.judgement, frame.judgement);
  }
}

TEST(TileShapes, LinesHaveNoGapsAndForumPostsPaste) {
  EXPECT_THAT(line_cells({0, 0}, {2, -1}), ElementsAre(Cell{0, 0}, Cell{1, 0}, Cell{1, -1}, Cell{2, -1}));
  for (const char* post : {"..#\n-.#\n", "```\r\n    ..#\r\n    -.#\r\n```",
                           "\"rows\": [\n \"..#\",\n \"-.#\"\n]", ">   #\n> - #"}) {
    EXPECT_EQ(grid_text(parse_grid_text(post)), "..#\n-.#\n") << post;
  }
  EXPECT_THAT(error_of([] { parse_grid_text("..\nhello"); }), HasSubstr("row 2"));
}

TEST(SceneFile, ObjectsAreNotTakenForLists) {
  const Scene own =
      parse_scene(R"({"tilescope": 1, "map": {"rows": ["#"], "shapes": {"mine": 1}}})", "a.json");
  EXPECT_EQ(own.map_extras, (JsonMembers{{"shapes", R"({"mine": 1})"}}));
  // Lua writes an empty list as {}.
  EXPECT_EQ(read_habits(JsonDocument(R"({"promises": {}})", "reply").root()).promises, Promises());
}

}  // namespace
}  // namespace tilescope::testing
