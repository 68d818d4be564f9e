#include "export/test_export.hpp"

#include <map>

#include "base/embedded.hpp"
#include "base/enum_table.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "play/check.hpp"
#include "scene/file/lane_spec.hpp"
#include "scene/lua_keys.hpp"

namespace tilescope {
namespace {

using Blanks = std::map<std::string, std::string, std::less<>>;

/// A string literal. Every byte that could end it, or a line, is written as a number.
std::string literal(std::string_view text, bool lua) {
  std::string code = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain =
        byte >= 0x20 && byte < 0x7F && c != '"' && c != '\\' && (c != '?' || !code.ends_with('?'));
    code += plain ? std::string(1, c) : lua ? fmt::format("\\{:03}", byte) : fmt::format("\\{:03o}", byte);
  }
  return code + "\"";
}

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
  return fmt::format(".skin = {}, .numbers = tilescope::Numbers::{}, .nudge = {}{}", exact(habits.skin),
                     numbers, exact(habits.nudge),
                     habits.max_move < HUGE_VAL ? ", .max_move = " + exact(habits.max_move) : "");
}

std::string frame_rows(const Scene& scene, const Lane& lane, const Lane& stand_in, bool lua) {
  const ExpectationIndex index(scene, lane);
  const auto pair = [](Vec2 value) { return fmt::format("{{{}, {}}}", exact(value.x), exact(value.y)); };
  const std::string none = lua ? "nil" : "std::nullopt";
  const std::string vec = lua ? "" : "Vec2";
  std::string rows;
  Scene alone = scene;
  if (const Lane* leader = find_lane(scene, scene.follow); leader != nullptr && runs_code(*leader))
    alone.follow = LaneId::none;
  FrameStream(alone, stand_in, make_builtin_stepper)
      .play([&](const SceneBox& box, std::size_t number, const Frame& frame, const Trace&) {
        if (const auto* log = std::get_if<Logged>(&box.drive);
            log != nullptr && (*log->moves)[number - 1].skip)
          return;
        std::optional<Vec2> at;
        Report report;
        std::string_view verdict = index.at(box.name, number).empty() ? "no fault" : "any";
        for (const std::size_t entry : index.at(box.name, number)) {
          const Expectation& expected = (*scene.expect)[entry];
          if (expected.at) at = expected.at;
          if (expected.report.blocked) report.blocked = expected.report.blocked;
          if (expected.report.grounded) report.grounded = expected.report.grounded;
          if (expected.verdict) verdict = name_of(*expected.verdict);
        }
        const Step& step = frame.query.step;
        const bool placed =
            number == 1 || alone.follow != LaneId::none || std::holds_alternative<Logged>(box.drive);
        rows += fmt::format("    {{{}, {}, {}, {}, {}, {}, {}, \"{}\"{}}},\n", literal(box.name, lua), number,
                            placed ? vec + pair(step.box.at) : none, pair(step.box.size), pair(step.move),
                            step.ignore_one_way, at ? vec + pair(*at) : none, verdict,
                            lua ? "" : ", " + report_code(report));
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
  const std::function<std::string(const Json&)> as_lua = [&](const Json& value) -> std::string {
    std::vector<std::string> parts;
    if (value.is(Json::Kind::array)) {
      for (const Json item : value) parts.push_back(as_lua(item));
    } else if (value.is(Json::Kind::object)) {
      for (const auto& [key, item] : value.members()) {
        const std::optional<double> number = lua_number_key(key);
        parts.push_back(fmt::format("[{}] = {}", number ? exact(*number) : literal(key, true), as_lua(item)));
      }
    } else {
      return value.is(Json::Kind::string) ? literal(value.text(), true) : value ? value.dump() : "nil";
    }
    return fmt::format("{{{}}}", joined(parts, ", "));
  };
  std::vector<std::string> entries;
  for (const SceneBox& box : scene.boxes) {
    Query query;
    load_state(query, scene, box, lane);
    const Vec2 remainder = query.step.remainder;
    if (lua && query.state) {
      entries.push_back(fmt::format("[{}] = {}", literal(box.name, true),
                                    as_lua(JsonDocument(*query.state, "state").root())));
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
  const Habits habits = habits_of(lane.options.habits);
  const bool judges_by_habits =
      habits.skin > 0 || habits.nudge > 0 || habits.max_move < HUGE_VAL || habits.numbers != Numbers::doubles;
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
  blanks.insert({{"NAME", literal(name, lua)},
                 {"NOTE", literal(scene.note, lua)},
                 {"ROWS", rows},
                 {"OVERRIDES", joined(overrides, "")},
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

}  // namespace tilescope
