// How the languages of exported tests write values.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tilescope/geometry.hpp"

namespace tilescope {

enum class Language : std::uint8_t { cpp, lua, python };

struct LanguageInfo {
  Language value;
  std::string_view title;
  std::string_view comment;
  std::string_view none;
  std::string_view row_indent;  ///< For the lines of a list inside a case.
  std::string_view file_template;
  std::string_view case_template;
};

const LanguageInfo& info_of(Language language);

/// A string literal. Every byte that could end it, or a line, is written as a number.
std::string literal(std::string_view text, Language language);
std::string bool_code(bool value, Language language);
/// Items of one kind.
std::string list_code(const std::vector<std::string>& items, Language language);
/// Two or more fields, in their order.
std::string tuple_code(const std::vector<std::string>& fields, Language language);
std::string pair_code(Vec2 pair, Language language);
/// The items of a list, each on a line of its own.
std::string rows_code(const std::vector<std::string>& items, Language language);

using Blanks = std::map<std::string, std::string, std::less<>>;

/// An embedded template, with each @NAME@ replaced. A user's text is never searched for blanks.
std::string filled_in(std::string_view template_name, const Blanks& blanks);

}  // namespace tilescope
