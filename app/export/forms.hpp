// The forms in which a case or its map can be exported.
#pragma once

#include "export/language.hpp"
#include "export/markup.hpp"
#include "export/output.hpp"

namespace tilescope {

enum class TestForm : std::uint8_t { gtest, catch2, doctest, lua, pytest };

struct TestFormInfo {
  TestForm value;
  std::string_view key;  ///< For --as.
  std::string_view title;
  std::string_view extension;
  OutputKind kind;
  Language language;
};

inline constexpr std::array test_form_infos{
    TestFormInfo{TestForm::gtest, "gtest", "A GoogleTest test", ".cpp", OutputKind::cpp_test, Language::cpp},
    TestFormInfo{TestForm::catch2, "catch2", "A Catch2 test", ".cpp", OutputKind::cpp_test, Language::cpp},
    TestFormInfo{TestForm::doctest, "doctest", "A doctest test", ".cpp", OutputKind::cpp_test, Language::cpp},
    TestFormInfo{TestForm::lua, "lua", "A plain Lua test", ".lua", OutputKind::lua_test, Language::lua},
    TestFormInfo{TestForm::pytest, "pytest", "A pytest test", ".py", OutputKind::python_test,
                 Language::python}};

enum class MapForm : std::uint8_t { tmx, csv };

struct MapFormInfo {
  MapForm value;
  std::string_view key;  ///< For --as.
  std::string_view extension;
  OutputKind kind;
  std::string (*write)(const Map&, const SceneSolids&);
  /// What a reader of the file must be told that it lacks, or an empty text.
  std::string (*caveat)(const Map&, const SceneSolids&);
};

inline constexpr std::array map_form_infos{
    MapFormInfo{MapForm::tmx, "tmx", ".tmx", OutputKind::tmx, map_as_tmx, tmx_caveat},
    MapFormInfo{MapForm::csv, "csv", ".csv", OutputKind::csv, map_as_csv, csv_caveat}};

}  // namespace tilescope
