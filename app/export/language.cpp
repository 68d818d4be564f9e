#include "export/language.hpp"

#include <fmt/format.h>

#include "base/embedded.hpp"
#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "scene/lua_keys.hpp"

namespace tilescope {
namespace {

/// A value is broken into lines if it is longer than this, down to the depth of a step's known results.
constexpr std::size_t longest_value_line = 90;
constexpr std::size_t deepest_value_line = 9;
/// In bytes of code. LuaJIT allows a function 65,536 tables, so each item of a long list gets its own.
constexpr std::size_t longest_lua_list = 100000;

std::string key_code(std::string_view key, Language language) {
  if (language == Language::python) return literal(key, language) + ": ";
  if (const std::optional<double> number = lua_number_key(key)) return fmt::format("[{}] = ", exact(*number));
  constexpr std::string_view keywords =
      " and break do else elseif end false for function goto if in local nil not or repeat return then true "
      "until while ";
  const bool is_name = !key.empty() && !contains(keywords, fmt::format(" {} ", key)) &&
                       key.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string_view::npos;
  return is_name ? fmt::format("{} = ", key) : fmt::format("[{}] = ", literal(key, language));
}

std::string scalar_code(const Json& value, Language language) {
  if (value.is(Json::Kind::string)) return literal(value.text(), language);
  if (language == Language::lua) return value ? value.dump() : "nil";
  if (value.is(Json::Kind::boolean)) return value.boolean() ? "True" : "False";
  return value ? value.dump() : "None";
}

std::string nested_code(const Json& value, Language language, std::size_t depth, bool is_picture = false) {
  const bool is_list = value.is(Json::Kind::array);
  if (!is_list && !value.is(Json::Kind::object)) return scalar_code(value, language);
  std::vector<std::string> parts;
  if (is_list) {
    for (const Json item : value) parts.push_back(nested_code(item, language, depth + 1));
  } else {
    for (const auto& [key, item] : value.members())
      parts.push_back(key_code(key, language) + nested_code(item, language, depth + 1, key == "rows"));
  }
  const std::string_view brackets = is_list && language == Language::python ? "[]" : "{}";
  const std::string line = joined(parts, ", ");
  const bool fits = line.size() <= longest_value_line && !contains(line, "\n") && !is_picture;
  if (fits || parts.empty() || depth >= deepest_value_line) return brackets[0] + line + brackets[1];

  const bool needs_functions = language == Language::lua && is_list && line.size() > longest_lua_list;
  const std::size_t indent = language == Language::lua ? 2 : 4;
  std::string code{brackets[0], '\n'};
  for (const std::string& part : parts) {
    code.append((depth + 1) * indent, ' ');
    code += needs_functions ? fmt::format("(function() return {} end)(),\n", part) : part + ",\n";
  }
  return code.append(depth * indent, ' ') + brackets[1];
}

}  // namespace

std::string literal(std::string_view text, Language language) {
  if (language == Language::python) return json_string(text);
  std::string code = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool begins_trigraph = language == Language::cpp && c == '?' && code.ends_with('?');
    if (c >= ' ' && c <= '~' && c != '"' && c != '\\' && !begins_trigraph) {
      code += c;
    } else {
      code += language == Language::lua ? fmt::format("\\{:03}", byte) : fmt::format("\\{:03o}", byte);
    }
  }
  return code + "\"";
}

std::string value_code(const Json& value, Language language) {
  return nested_code(value, language, 1);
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
