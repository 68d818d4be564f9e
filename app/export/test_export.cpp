#include "export/test_export.hpp"

#include "base/embedded.hpp"
#include "base/enum_table.hpp"
#include "base/text.hpp"
#include "export/case_data.hpp"
#include "export/cpp_case.hpp"
#include "export/flat_steps.hpp"
#include "export/seal.hpp"
#include "scene/file/lane_spec.hpp"
#include "scene/lua_keys.hpp"

namespace tilescope {
namespace {

Language language_of(TestForm form) {
  return row_of(test_form_infos, form).language;
}

/// With a space for each byte that is no ASCII letter or digit, so that "a-b/c" is three words.
std::string spaced_words(std::string text) {
  for (char& c : text) c = simplified({&c, 1}).empty() ? ' ' : c;
  return text;
}

std::string gtest_name(std::string_view name) {
  std::string code;
  for (const std::string_view word : words_of(name)) {
    std::string plain = simplified(word);
    if (!plain.empty() && plain[0] >= 'a') plain[0] = static_cast<char>(plain[0] - 'a' + 'A');
    code += plain;
  }
  return code.empty() || code[0] <= '9' ? "Case" + code : code;
}

std::string pytest_name(std::string_view text) {
  const std::string spaced = spaced_words(lowercase(text));
  std::string name = "test";
  for (const std::string_view word : words_of(spaced)) name.append("_").append(word);
  return name == "test" ? "test_case" : name;
}

/// Catch2 reads square brackets in a name as tags.
std::string test_title(std::string text) {
  for (char& c : text) c = contains("[]\n", {&c, 1}) ? ' ' : c;
  return text;
}

std::string framework_include(TestForm form) {
  if (form == TestForm::gtest) return "#include <gtest/gtest.h>";
  if (form == TestForm::doctest) return "#include <doctest/doctest.h>";
  return "#if __has_include(<catch2/catch_test_macros.hpp>)\n#include <catch2/catch_test_macros.hpp>\n"
         "#else\n#include <catch2/catch.hpp>\n#endif";
}

std::string case_body(const Scene& scene, const Lane& lane, TestForm form, std::string_view name,
                      bool shares_file) {
  if (language_of(form) == Language::cpp) return cpp_case_code(scene, lane, name, shares_file);
  const std::string data =
      value_code(JsonDocument(case_data(scene, lane, name), "the case").root(), language_of(form));
  return form == TestForm::lua ? fmt::format("  return {}\n", data) : fmt::format("    check({})\n", data);
}

/// A C++ body leaves a string `problems`, which is empty for a pass.
std::string test_code(TestForm form, const std::string& name, std::string_view body) {
  if (form == TestForm::lua) return fmt::format("\ncases[#cases + 1] = function()\n{}end\n", body);
  if (form == TestForm::pytest) return fmt::format("\n\ndef {}() -> None:\n{}", name, body);
  if (form == TestForm::gtest)
    return fmt::format("\nTEST(Tilescope, {}) {{\n{}  EXPECT_TRUE(problems.empty()) << problems;\n}}\n", name,
                       body);
  return fmt::format("\nTEST_CASE({}) {{\n{}  INFO(problems);\n  CHECK(problems.empty());\n}}\n",
                     literal(name, Language::cpp), body);
}

/// `only` is the lane of a single case, and null for a folder's tests. `script` is what a Lua test runs.
std::string test_file_text(TestForm form, const std::string& tests, const Lane* only, const Path& script,
                           const Path& folder) {
  const bool is_folder = only == nullptr;
  const LanguageInfo& language = row_of(language_infos, language_of(form));
  const std::string begin = fmt::format("{}{} Exporting again keeps all from here to the END line.\n",
                                        language.comment, begin_mark);
  const std::string end = fmt::format("{}{}\n", language.comment, end_mark);
  const std::string reviver =
      has_lua_marks(tests)
          ? fmt::format("select(2, (function()\n{}end)()(solver or solve_step))", embedded("lua_state.lua"))
          : "function(state) return state end";
  return filled_in(
      language.file_template,
      {{"WHAT", is_folder ? "Collision cases" : "A collision case"},
       {"BEGIN", is_folder ? begin : ""},
       {"END", is_folder ? end : ""},
       {"CASES", tests},
       {"INCLUDE", framework_include(form)},
       {"SPEC", is_folder ? "stand_in" : literal(spec_of(solver_of(stand_in_for(*only))), Language::cpp)},
       {"KNOWS", knows_code(is_folder ? knows_all : knows_of(*only))},
       {"SCRIPT", script.empty() ? "nil" : literal(path_from(folder, script), Language::lua)},
       {"REVIVE", reviver},
       {"ADD_SHAPES", std::string(embedded("lua_shapes.lua"))},
       {"RUNNER", std::string(embedded("pytest_form.py"))}});
}

bool has_more_than_tiles(const Scene& scene) {
  const auto has_world = [](const LoggedMove& logged) {
    return !logged.solids.view().empty() || logged.wanted_size;
  };
  return scene.map->has_shapes() || has_round_bodies(scene) || has_solid_boxes(scene) ||
         !scene.solids->empty() || std::ranges::any_of(scene.boxes, [&](const SceneBox& box) {
           const auto* log = std::get_if<Logged>(&box.drive);
           return !box.sizes.empty() || (log != nullptr && std::ranges::any_of(*log->moves, has_world));
         });
}

}  // namespace

Lane lane_to_export(const Scene& scene) {
  const auto pins = [&](const Lane& lane, bool faults) {
    return std::ranges::any_of(*scene.expect, [&](const Expectation& expected) {
      return (!faults || is_fault(expected.verdict.value_or(Verdict::ok))) && expected.lane &&
             refers_to(scene, *expected.lane, lane);
    });
  };
  Lane swept = reference_lane();
  const auto listed =
      std::ranges::find_if(scene.lanes, [&](const Lane& lane) { return solves_alike(lane, swept); });
  if (listed != scene.lanes.end()) swept = *listed;
  if (pins(swept, false)) return swept;
  for (const bool allow_faults : {false, true}) {
    for (const Lane& lane : scene.lanes) {
      if (pins(lane, false) && (allow_faults || !pins(lane, true))) return lane;
    }
  }
  const Lane* own = users_lane(scene);
  return own != nullptr ? *own : swept;
}

std::string exported_test(const Scene& scene, const Lane& lane, TestForm form, const Path& folder) {
  const std::string name = scene.name.empty() ? "Collision case" : scene.name;
  const std::string body = case_body(scene, lane, form, name, /*shares_file=*/false);
  const Path script = lane.is<Script>() ? code_file_of(lane) : Path();
  return test_file_text(form, test_code(form, TestNames(form).take(name), body), &lane, script, folder);
}

std::string test_caveat(const Scene& scene, const Lane& lane, TestForm form) {
  if (lane.is<Builtin>()) return {};
  if (lane.options.substep > 0)
    return "The test gives your solver whole moves, so split them into the lane's substeps in solve_step.";
  const auto has_state = [](const SceneBox& box) { return !box.states.empty(); };
  if (find_lane(scene, lane.id) == nullptr && std::ranges::any_of(scene.boxes, has_state))
    return "A case holds the state of another solver, which its fault may need. Without --solver, the test "
           "has it.";
  if (language_of(form) != Language::cpp || !has_more_than_tiles(scene)) return {};
  return "The test takes your solver to know shapes, solids and sizes. If it does not, change `knows` at the "
         "top.";
}

std::string TestNames::take(std::string_view text) {
  std::string wanted = test_title(std::string(text));
  std::string_view before_number = " ";
  if (form_ == TestForm::gtest) {
    wanted = gtest_name(text);
    before_number = "No";
  } else if (form_ == TestForm::pytest) {
    wanted = pytest_name(text);
    before_number = "_";
  }
  std::string name = wanted;
  // Catch2 trims a title, and its filters ignore case.
  for (int number = 2; !taken_.insert(lowercase(trimmed(name))).second; ++number)
    name = fmt::format("{}{}{}", wanted, before_number, number);
  return name;
}

void FolderTests::add(const std::string& label, const Scene& scene, const Lane& lane) {
  const std::string name = scene.name.empty() ? label : fmt::format("{} ({})", label, scene.name);
  add_test(label, case_body(scene, lane, form_, name, /*shares_file=*/true));
  if (lane.is<Script>()) scripts_.insert(code_file_of(lane));
}

void FolderTests::add_failing(const std::string& label, std::string_view cause) {
  const Language language = language_of(form_);
  const std::string words = literal(fmt::format("{} could not be exported: {}", label, cause), language);
  if (language == Language::cpp) {
    add_test(label, fmt::format("  const std::string problems = {};\n", words));
  } else if (language == Language::lua) {
    add_test(label, fmt::format("  error({}, 0)\n", words));
  } else {
    add_test(label, fmt::format("    pytest.fail({}, pytrace=False)\n", words));
  }
}

void FolderTests::add_test(const std::string& label, std::string_view body) {
  tests_ += test_code(form_, names_.take(form_ == TestForm::gtest ? spaced_words(label) : label), body);
}

std::string FolderTests::text(const Path& folder) const {
  return test_file_text(form_, tests_, nullptr, scripts_.size() == 1 ? *scripts_.begin() : Path(), folder);
}

}  // namespace tilescope
