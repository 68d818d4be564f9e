// How the languages of exported tests write values.
#pragma once

#include <map>

#include "base/json.hpp"

namespace tilescope {

enum class Language : std::uint8_t { cpp, lua, python };

struct LanguageInfo {
  Language value;
  std::string_view comment;
  std::string_view file_template;
};

inline constexpr std::array language_infos{LanguageInfo{Language::cpp, "//", "test.cpp.in"},
                                           LanguageInfo{Language::lua, "--", "test.lua.in"},
                                           LanguageInfo{Language::python, "#", "test.py.in"}};

/// A string literal. Every byte that could end it, or a line, is escaped.
std::string literal(std::string_view text, Language language);
/// A JSON value in Lua or Python, to stand in the body of a function.
std::string value_code(const Json& value, Language language);

using Blanks = std::map<std::string, std::string, std::less<>>;

/// An embedded template, with each @NAME@ replaced. A user's text is never searched for blanks.
std::string filled_in(std::string_view template_name, const Blanks& blanks);

}  // namespace tilescope
