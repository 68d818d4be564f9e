// The lines of a game's code in its log, and which of them a problem is blamed on.
#include "log/suspect_lines.hpp"

#include "base/lists.hpp"
#include "log/line_roles.hpp"
#include "log/log_run.hpp"
#include "scene/file/logged_move.hpp"
#include "scene/file/scene_file.hpp"
#include "support/workspace.hpp"

namespace tilescope::testing {
namespace {

/// A log that is read and judged, with its faults tallied as one group.
struct TalliedLog {
  std::vector<JudgedMove> moves;
  std::vector<std::string> warnings;
  LineTally tally;
  LogRun run;

  explicit TalliedLog(const std::string& text, const LogHead& before_cut = {})
      : run(
            "log", {}, {.on_judged = [this](const JudgedMove& move) { take(move); }},
            [this](const std::string& warning) { warnings.push_back(warning); }, before_cut) {
    run.reader.read(text);
    run.reader.finish();
    run.judge.flush();
  }

  void take(const JudgedMove& move) {
    moves.push_back(move);
    tally.add(move, move.symptom ? std::optional<std::size_t>(0) : std::nullopt);
  }

  std::vector<int> suspects(Cause cause) const {
    const std::array<std::size_t, 1> groups{0};
    return mapped(tally.suspects(groups, cause), [](const CodeLine& line) { return line.line; });
  }
};

constexpr std::string_view walled_room =
    R"({"tilescope": 1, "map": {"tile": [16, 16], "rows": ["....#", "....#", "#####"]}})"
    "\n";

/// An 8x8 box, with further keys.
std::string traced_move(Vec2 from, Vec2 move, Vec2 to, std::string_view more) {
  return fmt::format(R"({{"from": {}, "size": [8, 8], "move": {}, "to": {}, {}}})"
                     "\n",
                     exact(from), exact(move), exact(to), more);
}

/// Set 0 meets nothing, 1 meets a wall, and 2 the floor.
const std::string tutorial_code =
    std::string(walled_room) + R"({"code": "game.py:10", "text": )" +
    json_strings(
        {"for wall in walls:", "    if wall.colliderect(rect.x + dx, rect.y, w, h):", "        dx = 0",
         "    if wall.colliderect(rect.x, rect.y + dy, w, h):", "        dy = wall.top - rect.bottom",
         "rect.x += dx", "rect.y += dy"}) +
    R"(}
{"ran": 0, "lines": {"game.py": [10, 11, 13, 15, 16]}}
{"ran": 1, "lines": {"game.py": [10, 11, 12, 13, 15, 16]}}
{"ran": 2, "lines": {"game.py": [10, 11, 13, 14, 15, 16]}}
)" + traced_move({4, 4}, {2, 2}, {6, 6}, R"("ran": 0, "source": "game.py:16")") +
    traced_move({6, 22}, {0, 5}, {6, 24}, R"("ran": 2, "source": "game.py:16")") +
    traced_move({56, 4}, {3, 0}, {56, 4}, R"("ran": 1)");

TEST(SuspectLines, AWrongStopIsAtTheLineThatRanOnlyThen) {
  const TalliedLog log(tutorial_code + traced_move({54, 4}, {5, 0}, {54, 4}, R"("ran": 1)"));
  EXPECT_THAT(log.warnings, ElementsAre());
  const std::array<std::size_t, 2> groups{7, 0};
  EXPECT_EQ(log.tally.suspects(groups, Cause::no_snap).at(0), (CodeLine{"game.py", 12, "dx = 0"}));
  EXPECT_THAT(log.tally.suspects(std::span(groups).first(1), Cause::no_snap), ElementsAre());
  EXPECT_THAT(log.suspects(Cause::coordinates), ElementsAre());
}

TEST(SuspectLines, AMissedCollisionIsAtTheTestOnItsAxis) {
  const std::string keys = R"("ran": 0, "source": "game.py:16")";
  EXPECT_EQ(TalliedLog(tutorial_code + traced_move({6, 22}, {0, 5}, {6, 27}, keys))
                .suspects(Cause::missed_tile)
                .at(0),
            13);
  EXPECT_EQ(TalliedLog(tutorial_code + traced_move({54, 4}, {5, 0}, {59, 4}, keys))
                .suspects(Cause::missed_tile)
                .at(0),
            11);
}

TEST(SuspectLines, ASeamIsAtTheLineThatMovesOnTheSecondAxisTooEarly) {
  const auto first_suspect = [](const std::vector<std::string>& code) {
    const TalliedLog log(std::string(walled_room) + R"({"code": "game.py:1", "text": )" + json_strings(code) +
                         "}\n"
                         R"({"ran": 0, "lines": {"game.py": [2, 3, 4, 5, 6, 8, 9]}})"
                         "\n" +
                         traced_move({14, 24}, {3, 1}, {8, 24}, R"("ran": 0, "source": "game.py:9")"));
    return log.suspects(Cause::seam).at(0);
  };
  std::vector<std::string> code{"def update(self):",
                                "    self.pos += self.vel",
                                "    self.rect.x = self.pos.x",
                                "    self.rect.y = self.pos.y",
                                "    self.collide('x')",
                                "    self.collide('y')",
                                "def collide(self, axis):",
                                "    if wall.colliderect(self.rect):",
                                "        self.pos.x = wall.left - self.rect.width"};
  EXPECT_EQ(first_suspect(code), 4);
  std::swap(code[3], code[4]);
  EXPECT_EQ(first_suspect(code), 9);
}

TEST(SuspectLines, DroppedFractionsAreAtTheLineThatStoresThePosition) {
  const TalliedLog log(tutorial_code +
                       traced_move({20, 4}, {1.5, 0}, {21, 4}, R"("ran": 0, "source": "game.py:15")"));
  EXPECT_EQ(log.suspects(Cause::truncation).at(0), 15);
}

TEST(SuspectLines, AFaultThatWasNotTracedIsPlacedByTheCodesWords) {
  const TalliedLog log(tutorial_code + traced_move({54, 4}, {5, 0}, {54, 4}, R"("frame": 9)"));
  EXPECT_EQ(log.suspects(Cause::no_snap).at(0), 12);
}

TEST(SuspectLines, WithoutTracesThereIsThePlaceOfTheCallOrNothing) {
  const auto suspects = [](std::string_view keys) {
    return TalliedLog(std::string(walled_room) + traced_move({54, 4}, {5, 0}, {54, 4}, keys))
        .suspects(Cause::no_snap);
  };
  EXPECT_THAT(suspects(R"("source": "C:/game/main.c:40")"), ElementsAre(40));
  EXPECT_THAT(suspects(R"("source": {"file": "main.c", "line": 41})"), ElementsAre(41));
  EXPECT_THAT(suspects(R"("frame": 1)"), ElementsAre());
}

TEST(GameCode, AMovesLinesOutlastSavingItInAScene) {
  const TalliedLog log(tutorial_code);
  const Workspace space;
  space.write(
      "scene",
      fmt::format(
          R"({{"tilescope": 1, "map": {{"rows": ["..."]}}, "boxes": [{{"at": [6, 22], "size": [8, 8], "log": [{}]}}]}})",
          logged_json(log.moves.at(1).logged)));
  save_scene(load_scene(space / "scene"), space / "again");
  const Scene scene = load_scene(space / "again");
  const LoggedMove& saved = *logged_move(scene.boxes.at(0), 0);
  EXPECT_EQ(source_of(saved), (CodeLine{"game.py", 16}));
  EXPECT_THAT(mapped(lines_run(saved), [](const CodeLine& line) { return line.line; }),
              ElementsAre(10, 11, 13, 14, 15, 16));
}

TEST(GameCode, TheTablesOutlastACutInTheLog) {
  const TalliedLog before(tutorial_code);
  const TalliedLog after(R"({"ran": 3, "lines": {"game.py": [10]}})"
                         "\n" +
                             traced_move({54, 4}, {5, 0}, {54, 4}, R"("ran": 1)"),
                         before.run.head());
  EXPECT_EQ(after.suspects(Cause::no_snap).at(0), 12);
  const TalliedLog new_run(std::string(walled_room) + traced_move({54, 4}, {5, 0}, {54, 4}, R"("ran": 1)"),
                           before.run.head());
  EXPECT_THAT(new_run.suspects(Cause::no_snap), ElementsAre());
  EXPECT_THAT(new_run.warnings, ElementsAre());
}

TEST(GameCode, MalformedLinesCostNoMove) {
  const TalliedLog log(std::string(walled_room) +
                       R"({"code": "game.py", "text": []})"
                       "\n"
                       R"({"ran": 0, "lines": [1]})"
                       "\n" +
                       traced_move({4, 4}, {1, 0}, {5, 4}, R"("source": 7, "ran": "all")"));
  EXPECT_THAT(log.warnings, ElementsAre(HasSubstr("a file and a line"), HasSubstr("lines by file"),
                                        HasSubstr("source"), HasSubstr("ran")));
  EXPECT_EQ(log.moves.at(0).frame.judgement.verdict, Verdict::ok);
  EXPECT_EQ(log.run.reader.dropped_lines().count, 0U);
}

TEST(GameCode, FullTablesForgetAndStayUsable) {
  CodeTables tables;
  for (int id = 0; id < 600; ++id) {
    tables.add(LineSet{id, std::vector<CodeLine>(199)});
    tables.add(CodeBlock{"game.py", id + 1, {"x = 1"}});
  }
  EXPECT_EQ(tables.code()->size(), 500U);
  EXPECT_EQ(tables.code()->back()->first_line, 600);
  EXPECT_TRUE(tables.set_with(0) && tables.set_with(599));
  EXPECT_FALSE(tables.set_with(550));
}

TEST(GameCode, AMapLineNamesItsEngine) {
  for (const auto& [name, engine] : {std::pair{"godot", Engine::godot},
                                     {"arcade", Engine::arcade},
                                     {"bump", Engine::bump},
                                     {"newer", Engine::own_code}}) {
    const TalliedLog log(fmt::format(R"({{"tilescope": 1, "engine": "{}", "map": {{"rows": ["..."]}}}})"
                                     "\n",
                                     name) +
                         traced_move({4, 4}, {1, 0}, {5, 4}, R"("frame": 1)"));
    EXPECT_EQ(log.moves.at(0).segment->engine, engine) << name;
    EXPECT_THAT(log.warnings, ElementsAre());
  }
}

TEST(LineRoles, TheUsualLinesOfASolverAreKnown) {
  const std::vector<std::tuple<std::string_view, unsigned, std::optional<Axis>>> lines{
      {"self.pos.x += self.vel.x * dt", role::advance, Axis::x},
      {"rect.y += movement[1]  # x = 0", role::advance | role::store, Axis::y},
      {"self.rect.x = self.pos.x", role::store, Axis::x},
      {"player.rect.bottom = sprite.rect.top", role::snap, Axis::y},
      {"this.x = col * TILE - this.w - 0.01;", role::snap | role::margin, Axis::x},
      {"p.y = p.oldY", role::undo, Axis::y},
      {"player.x = player.x - player.vx * dt", role::undo, Axis::x},
      {"this.velocityY = 0;", role::stop, Axis::y},
      {"vy = vy + gravity", role::accelerate, Axis::y},
      {"if is_solid(x, y + dy) then", role::test, Axis::y},
      {"right = (x + w) // TILE", role::cells, Axis::x},
      {"} else if (entity.dx < 0) {", role::heading, Axis::x},
      {"if overlap_x < overlap_y:", role::choice, std::nullopt},
      {"return a.x + a.w >= b.x", role::edges | role::inclusive, Axis::x}};
  for (const auto& [text, roles, axis] : lines) {
    EXPECT_EQ(roles_of(text).roles & roles, roles) << text;
    EXPECT_EQ(roles_of(text).axis, axis) << text;
  }
  for (const char* text : {"", "=", "-- x = wall.left", "door = {x = 0, y = 0}", "camera.x = player.x - 80",
                           "tilescope.move(x, y, hit(x))"})
    EXPECT_EQ(roles_of(text).roles, 0U) << text;
}

}  // namespace
}  // namespace tilescope::testing
