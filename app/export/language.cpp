#include "export/language.hpp"

#include "base/embedded.hpp"
#include "base/encoding.hpp"
#include "base/enum_table.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

constexpr std::array language_infos{
    LanguageInfo{Language::cpp, "C++", "//", "std::nullopt", "      ", "test.cpp.in", "case.cpp.in"},
    LanguageInfo{Language::lua, "Lua", "--", "nil", "    ", "test.lua.in", "case.lua.in"},
    LanguageInfo{Language::python, "Python", "#", "None", "            ", "test.py.in", "case.py.in"}};

bool is_plain_in_literal(char c) {
  return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

/// Of one character in UTF-8.
unsigned code_point_of(std::string_view character) {
  unsigned point = static_cast<unsigned char>(character[0]);
  if (character.size() > 1) point &= 0x7FU >> character.size();
  for (const char c : character.substr(1)) point = point << 6U | (static_cast<unsigned char>(c) & 0x3FU);
  return point;
}

/// Python's escapes count characters, where those of the others count bytes.
std::string python_literal(std::string_view bytes) {
  const std::string text = as_utf8(std::string(bytes));
  std::string code = "\"";
  for (const std::string_view character : characters_of(text)) {
    const unsigned point = code_point_of(character);
    if (is_plain_in_literal(character[0])) {
      code += character;
    } else {
      code += point <= 0xFFFF ? fmt::format("\\u{:04x}", point) : fmt::format("\\U{:08x}", point);
    }
  }
  return code + "\"";
}

}  // namespace

const LanguageInfo& info_of(Language language) {
  return row_of(language_infos, language);
}

std::string literal(std::string_view text, Language language) {
  if (language == Language::python) return python_literal(text);
  std::string code = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (is_plain_in_literal(c) && (c != '?' || !code.ends_with('?'))) {
      code += c;
    } else {
      code += language == Language::lua ? fmt::format("\\{:03}", byte) : fmt::format("\\{:03o}", byte);
    }
  }
  return code + "\"";
}

std::string bool_code(bool value, Language language) {
  if (language == Language::python) return value ? "True" : "False";
  return value ? "true" : "false";
}

std::string list_code(const std::vector<std::string>& items, Language language) {
  const std::string inside = joined(items, ", ");
  return language == Language::python ? fmt::format("[{}]", inside) : fmt::format("{{{}}}", inside);
}

std::string tuple_code(const std::vector<std::string>& fields, Language language) {
  return language == Language::python ? fmt::format("({})", joined(fields, ", "))
                                      : list_code(fields, language);
}

std::string pair_code(Vec2 pair, Language language) {
  return tuple_code({exact(pair.x), exact(pair.y)}, language);
}

std::string rows_code(const std::vector<std::string>& items, Language language) {
  std::string code;
  for (const std::string& item : items) code += fmt::format("{}{},\n", info_of(language).row_indent, item);
  return code;
}

std::string filled_in(std::string_view template_name, const Blanks& blanks) {
  std::string text;
  for (bool is_blank = false; const std::string_view part : split(embedded(template_name), '@')) {
    text += is_blank ? blanks.find(part)->second : part;
    is_blank = !is_blank;
  }
  return text;
}

}  // namespace tilescope
