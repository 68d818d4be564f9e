#include "export/test_export.hpp"

#include <map>

#include "base/embedded.hpp"
#include "base/enum_table.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "export/world_code.hpp"
#include "play/check.hpp"
#include "scene/file/lane_spec.hpp"
#include "scene/lua_keys.hpp"

namespace tilescope {
namespace {

using Blanks = std::map<std::string, std::string, std::less<>>;

std::string identifier(std::string_view name) {
  std::string code;
  for (const std::string_view word : words_of(name)) {
    std::string plain = simplified(word);
    if (!plain.empty() && plain[0] >= 'a') plain[0] = static_cast<char>(plain[0] - 'a' + 'A');
    code += plain;
  }
  return code.empty() || code[0] <= '9' ? "Case" + code : code;
}

/// One pass, so that a user's text is never searched for blanks.
std::string filled_in(std::string_view form, const Blanks& blanks) {
  std::string text;
  for (bool is_blank = false; const std::string_view part : split(form, '@')) {
    text += is_blank ? blanks.find(part)->second : part;
    is_blank = !is_blank;
  }
  return text;
}

std::string report_code(const Report& report) {
  if (report == Report()) return "{}";
  return fmt::format("{{{}, {}}}", report.blocked ? fmt::format("{}U", *report.blocked) : "std::nullopt",
                     report.grounded ? fmt::format("{}", *report.grounded) : "std::nullopt");
}

std::string habits_code(const Habits& habits) {
  if (habits == Habits()) return "";
  const std::string_view numbers =
      habits.numbers == Numbers::doubles ? "doubles" : row_of(numbers_infos, habits.numbers).key;
  std::string code = fmt::format(".skin = {}, .numbers = tilescope::Numbers::{}, .nudge = {}",
                                 exact(habits.skin), numbers, exact(habits.nudge));
  if (habits.max_move < HUGE_VAL) code += ", .max_move = " + exact(habits.max_move);
  if (habits.walk != Habits().walk) code += ", .walk = " + exact(habits.walk);
  if (habits.step > 0) code += ", .step = " + exact(habits.step);
  if (habits.foot < HUGE_VAL) code += ", .foot = " + exact(habits.foot);
  if (const Promises& given = habits.promises; given != Promises())
    code += fmt::format(", .promises = {{.pace = {}, .hold = {}, .stick = {}}}", given.pace, given.hold,
                        given.stick);
  return code;
}

/// All that a case expects of one frame, as one expectation.
Expectation merged_expectation(const Scene& scene, std::span<const std::size_t> entries) {
  Expectation merged;
  for (const std::size_t entry : entries) {
    const Expectation& expected = (*scene.expect)[entry];
    if (expected.at) merged.at = expected.at;
    if (expected.report.blocked) merged.report.blocked = expected.report.blocked;
    if (expected.report.grounded) merged.report.grounded = expected.report.grounded;
    if (expected.verdict) merged.verdict = expected.verdict;
    if (expected.crushed) merged.crushed = expected.crushed;
    if (expected.size) merged.size = expected.size;
  }
  return merged;
}

/// The keys of a frame's row that are about solids and sizes, after a comma. It is empty if there are none.
std::string world_keys(const SceneBox& box, std::size_t number, const Expectation& expected, bool lua) {
  const auto* log = std::get_if<Logged>(&box.drive);
  const LoggedMove* logged = log != nullptr ? &(*log->moves)[number - 1] : nullptr;
  std::optional<Vec2> wanted = logged != nullptr ? logged->wanted_size : std::nullopt;
  if (const WantedSize* entry = size_wanted_on(box, number); entry != nullptr && logged == nullptr)
    wanted = entry->size;

  std::vector<std::string> keys;
  const auto add = [&](std::string_view key, const std::string& code) {
    keys.push_back(fmt::format("{}{} = {}", lua ? "" : ".", key, code));
  };
  const std::string vec = lua ? "" : "Vec2";
  if (logged != nullptr) add("is_one_step", "true");
  if (logged != nullptr && !logged->solids.view().empty())
    add("solids", step_solids_code(logged->solids.view()));
  if (wanted) add("wanted_size", vec + pair_code(*wanted));
  if (expected.size) add("expected_size", vec + pair_code(*expected.size));
  if (expected.crushed) add("expected_crushed", *expected.crushed ? "true" : "false");
  if (keys.empty()) return {};
  return lua ? ", " + joined(keys, ", ") : fmt::format(", {{{}}}", joined(keys, ", "));
}

/// A Lua test would pass whether or not the solver has such a fault.
void require_lua_can_tell(const Expectation& expected, const Frame& frame, const SceneBox& box,
                          std::size_t number) {
  const Verdict verdict = expected.verdict.value_or(Verdict::ok);
  const bool can_tell = !is_fault(verdict) || verdict == Verdict::embedded || verdict == Verdict::invalid;
  const auto is_among_shapes = [](const Frame& step) {
    return step.judgement.among_shapes || step.judgement.doubt > Doubt::bare_unknown;
  };
  if (can_tell || expected.at || std::none_of(frame.all().begin(), frame.all().end(), is_among_shapes))
    return;
  fail(
      "among shapes and solids, the judge in a Lua test cannot tell {}, which box {} expects on frame {}. "
      "Give "
      "that expectation an \"at\", or export the case as gtest, catch2 or doctest",
      name_of(verdict), excerpt(box.name), number);
}

std::string frame_rows(const Scene& scene, const Lane& lane, const Lane& stand_in, bool lua) {
  const ExpectationIndex index(scene, lane);
  const std::string none = lua ? "nil" : "std::nullopt";
  const std::string vec = lua ? "" : "Vec2";
  std::string rows;
  Scene alone = scene;
  if (const Lane* leader = find_lane(scene, scene.follow); leader != nullptr && runs_code(*leader))
    alone.follow = LaneId::none;
  FrameStream(alone, stand_in, make_builtin_stepper)
      .play([&](const SceneBox& box, std::size_t number, const Frame& frame, const Trace&) {
        const auto* log = std::get_if<Logged>(&box.drive);
        if (log != nullptr && (*log->moves)[number - 1].skip) return;
        // Once the leader is crushed, no solver is asked about that box again.
        if (alone.follow != LaneId::none && frame.is_unanswered) return;
        const Expectation expected = merged_expectation(scene, index.at(box.name, number));
        if (lua) require_lua_can_tell(expected, frame, box, number);
        const std::string_view unless_given = index.at(box.name, number).empty() ? "no fault" : "any";
        // A list has its moves even after the stand-in is crushed.
        const auto* list = std::get_if<MoveList>(&box.drive);
        const Vec2 move = list != nullptr ? (*list->moves)[number - 1] : frame.last().query.step.move;
        const Step& step = frame.first().query.step;
        const bool placed = number == 1 || alone.follow != LaneId::none || log != nullptr;
        rows += fmt::format(
            "    {{{}, {}, {}, {}, {}, {}, {}, \"{}\"{}{}}},\n", literal(box.name, lua), number,
            placed ? vec + pair_code(step.box.at) : none, pair_code(step.box.size), pair_code(move),
            step.ignore_one_way, expected.at ? vec + pair_code(*expected.at) : none,
            expected.verdict ? name_of(*expected.verdict) : unless_given,
            lua ? "" : ", " + report_code(expected.report), world_keys(box, number, expected, lua));
      });
  if (rows.empty()) fail("there is no frame to test: the scene needs a box with a move");
  return rows;
}

Blanks framework_blanks(TestForm form, const std::string& name) {
  if (form == TestForm::gtest) {
    return {{"INCLUDE", "#include <gtest/gtest.h>"},
            {"TEST", fmt::format("TEST(Tilescope, {})", identifier(name))},
            {"CHECK", "EXPECT_TRUE(problems.empty()) << problems;"}};
  }
  // Catch2 reads square brackets in a name as tags.
  std::string title = name;
  std::replace_if(
      title.begin(), title.end(), [](char c) { return c == '[' || c == ']' || c == '\n'; }, ' ');
  return {{"INCLUDE", form == TestForm::doctest
                          ? "#include <doctest/doctest.h>"
                          : "#if __has_include(<catch2/catch_test_macros.hpp>)\n#include "
                            "<catch2/catch_test_macros.hpp>\n#else\n#include <catch2/catch.hpp>\n#endif"},
          {"TEST", fmt::format("TEST_CASE({})", literal(title, false))},
          {"CHECK", "INFO(problems);\n  CHECK(problems.empty());"}};
}

std::string starting_states(const Scene& scene, const Lane& lane, bool lua) {
  std::vector<std::string> entries;
  for (const SceneBox& box : scene.boxes) {
    Query query;
    load_state(query, scene, box, lane);
    const Vec2 remainder = query.step.remainder;
    if (lua && query.state) {
      entries.push_back(fmt::format("[{}] = {}", literal(box.name, true),
                                    lua_value(JsonDocument(*query.state, "state").root())));
    } else if (!lua && remainder != Vec2{}) {
      entries.push_back(fmt::format("{{{}, {{{}, {}}}}}", literal(box.name, false), exact(remainder.x),
                                    exact(remainder.y)));
    }
  }
  return joined(entries, ", ");
}

std::string state_reviver(const std::string& states) {
  if (!has_lua_marks(states)) return "";
  return fmt::format(
      "\nlocal _, revive = (function()\n{}end)()(solver or solve_step)\n"
      "for box, state in pairs(states) do states[box] = revive(state) end\n",
      embedded("lua_state.lua"));
}

bool has_more_than_tiles(const Scene& scene) {
  const auto has_world = [](const LoggedMove& logged) {
    return !logged.solids.view().empty() || logged.wanted_size;
  };
  return scene.map->has_shapes() || !scene.solids->empty() ||
         std::any_of(scene.boxes.begin(), scene.boxes.end(), [&](const SceneBox& box) {
           const auto* log = std::get_if<Logged>(&box.drive);
           return !box.sizes.empty() ||
                  (log != nullptr && std::any_of(log->moves->begin(), log->moves->end(), has_world));
         });
}

}  // namespace

Lane lane_to_export(const Scene& scene) {
  const auto pins = [&](const Lane& lane, bool faults) {
    return std::any_of(scene.expect->begin(), scene.expect->end(), [&](const Expectation& expected) {
      return (!faults || is_fault(expected.verdict.value_or(Verdict::ok))) && expected.lane &&
             refers_to(scene, *expected.lane, lane);
    });
  };
  Lane swept = reference_lane();
  const auto listed = std::find_if(scene.lanes.begin(), scene.lanes.end(),
                                   [&](const Lane& lane) { return solves_alike(lane, swept); });
  if (listed != scene.lanes.end()) swept.id = listed->id;
  if (pins(swept, false)) return swept;
  for (const bool allow_faults : {false, true}) {
    for (const Lane& lane : scene.lanes) {
      if (pins(lane, false) && (allow_faults || !pins(lane, true))) return lane;
    }
  }
  const auto own = std::find_if(scene.lanes.begin(), scene.lanes.end(), runs_code);
  return own != scene.lanes.end() ? *own : swept;
}

std::string exported_test(const Scene& scene, const Lane& lane, TestForm form, const Path& folder) {
  const bool lua = form == TestForm::lua;
  // No code of the user's runs here, so what such a solver would declare is not known.
  const Standard standard = standard_of(lane, *scene.map, {.knows = knows_all});
  const Habits& habits = standard.habits;
  const bool judges_by_habits = habits.skin > 0 || habits.nudge > 0 || habits.max_move < HUGE_VAL ||
                                habits.numbers != Numbers::doubles || habits.step > 0 ||
                                habits.foot < HUGE_VAL;
  if (lua && (judges_by_habits || is_about_audit(scene))) {
    fail(
        "the judge in a Lua test knows {}. Keep the case as a scene for `tilescope check`, or export it as "
        "gtest, catch2 or doctest",
        judges_by_habits
            ? "no habits"
            : "only positions, and this case is about blocked sides, grounded, or frames in a row");
  }
  const Map& map = *scene.map;
  const Lane stand_in = lane.is<Builtin>() ? lane : reference_lane();
  const std::string name = scene.name.empty() ? "Collision case" : scene.name;
  std::string rows;
  for (Index row = 0; row < map.size().y; ++row)
    rows += fmt::format("    {},\n", literal(map.row_text(row), lua));
  std::vector<std::string> overrides;
  for (const auto& [cell, pushes] : map.overrides()) {
    overrides.push_back(fmt::format("  map.set_override({{{}, {}}}, {}U);\n", cell.x, cell.y, pushes));
  }
  const auto& [tile, origin, solid_outside] = map.layout();

  const std::string states = starting_states(scene, lane, lua);
  Blanks blanks = framework_blanks(form, name);
  blanks.insert(
      {{"NAME", literal(name, lua)},
       {"NOTE", literal(scene.note, lua)},
       {"ROWS", rows},
       {"OVERRIDES", joined(overrides, "")},
       {"SHAPES", lua ? lua_shapes_code(map) : cpp_shapes_code(map)},
       {"SOLIDS", scene_solids_code(*scene.solids)},
       {"KNOWS", fmt::format(".shapes = {}, .slopes = {}, .solids = {}, .sizes = {}", standard.knows.shapes,
                             standard.knows.slopes, standard.knows.solids, standard.knows.sizes)},
       {"ADD_SHAPES", std::string(embedded("lua_shapes.lua"))},
       {"JUDGE_WORLD", std::string(embedded("judge_world.lua"))},
       {"TILE", fmt::format("{}, {}", exact(tile.x), exact(tile.y))},
       {"ORIGIN", fmt::format("{}, {}", exact(origin.x), exact(origin.y))},
       {"OUTSIDE", solid_outside ? "true" : "false"},
       {"TOLERANCE", exact(tolerance_of(lane, map))},
       {"HABITS", habits_code(habits)},
       {"AUDITS", !lane.is<Builtin>() || is_about_audit(scene) ? "true" : "false"},
       {"SPEC", literal(spec_of(solver_of(stand_in)), false)},
       {"SCRIPT", lane.is<Script>() ? literal(path_from(folder, code_file_of(lane)), true) : "nil"},
       {"STATES", states},
       {"REVIVE", state_reviver(states)},
       {"FRAMES", frame_rows(scene, lane, stand_in, lua)},
       {"JUDGE", std::string(embedded("judge.lua"))}});
  return filled_in(embedded(lua ? "test.lua.in" : "test.cpp.in"), blanks);
}

std::string test_caveat(const Scene& scene, const Lane& lane, TestForm form) {
  if (!has_more_than_tiles(scene)) return {};
  if (form == TestForm::lua) {
    return "Near shapes and solids, and in a resize, a Lua test checks only the expected position, size and "
           "crush, "
           "and that the box does not end in a wall. It passes a snag or a fall through a slope. A C++ test, "
           "or "
           "`tilescope check`, judges those too.";
  }
  if (lane.is<Builtin>()) return {};
  return "The test takes your solver to know shapes, solids and sizes. If it does not, change `knows` at the "
         "top.";
}

}  // namespace tilescope
