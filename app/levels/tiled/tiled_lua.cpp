// Tiled's Lua export is one table of plain values. It is spelled as Tiled's JSON, line for line, and is never
// run.
#include <cctype>

#include "base/error.hpp"
#include "base/text.hpp"
#include "levels/tiled/tiled.hpp"

namespace tilescope::tiled {
namespace {

bool is_in_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || contains("_.+-", {&letter, 1});
}

struct LuaTable {
  std::string_view text;
  const Path& path;
  std::size_t at = 0;
  std::string json{};

  [[noreturn]] void reject(std::string_view expected) const {
    fail("{}: expected {}, found {}. Only the plain values that Tiled exports are read, and no code is run",
         place_in_text(path.string(), text, at), expected,
         at == text.size() ? "the end of the file" : excerpt(text.substr(at, text.find('\n', at) - at)));
  }

  /// Passes over spaces and comments. Line ends are kept, so that a later error names the right line.
  char next() {
    while (at < text.size()) {
      if (text.substr(at).starts_with("--")) {
        const bool is_long = text.substr(at).starts_with("--[[");
        const std::size_t end =
            std::min(is_long ? text.find("]]", at) : text.find_first_of("\r\n", at), text.size());
        json.append(static_cast<std::size_t>(std::ranges::count(text.substr(at, end - at), '\n')), '\n');
        at = std::min(end + (is_long ? 2 : 0), text.size());
      } else if (std::isspace(static_cast<unsigned char>(text[at])) != 0) {
        json += text[at++];
      } else {
        return text[at];
      }
    }
    return '\0';
  }

  bool take(char sign) {
    if (next() != sign) return false;
    ++at;
    return true;
  }

  void expect(char sign) {
    if (!take(sign)) reject(std::string{'"', sign, '"'});
  }

  std::string_view word() {
    next();
    const std::size_t first = at;
    while (at < text.size() && is_in_word(text[at])) ++at;
    return text.substr(first, at - first);
  }

  std::string string() {
    expect('"');
    std::string value;
    for (; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at) {
      const bool is_escape = text[at] == '\\' && at + 1 < text.size();
      at += is_escape ? 1 : 0;
      value += is_escape && text[at] == 'n' ? '\n' : text[at];
    }
    if (at == text.size() || text[at] != '"') reject("the end of a string");
    ++at;
    return value;
  }

  bool is_at_key() {
    const char first = next();
    const bool is_flag = text.substr(at).starts_with("true") || text.substr(at).starts_with("false");
    return first == '[' || (std::isalpha(static_cast<unsigned char>(first)) != 0 && !is_flag);
  }

  void add_member(std::size_t depth) {
    const bool is_property = take('[');
    const std::string key = is_property ? string() : std::string(word());
    if (is_property) expect(']');
    expect('=');
    if (!is_property && key == "shape") {
      const std::string shape = string();
      json +=
          is_one_of(shape, {"ellipse", "point", "capsule"}) ? json_string(shape) + ":true" : "\"shape\":0";
      return;
    }
    json += json_string(is_property            ? key
                        : key == "objectGroup" ? "objectgroup"
                        : key == "filename"    ? "source"
                                               : key);
    json += ':';
    add_value(depth + 1);
  }

  void add_table(std::size_t depth) {
    if (depth >= nesting_limit) reject(fmt::format("tables that are nested at most {} deep", nesting_limit));
    const std::size_t opening = json.size();
    json += '[';
    const bool has_keys = is_at_key();
    if (has_keys) json[opening] = '{';
    while (next() != '}') {
      has_keys ? add_member(depth) : add_value(depth + 1);
      if (!take(',')) break;
      if (next() != '}') json += ',';
    }
    expect('}');
    json += has_keys ? '}' : ']';
  }

  void add_value(std::size_t depth) {
    if (take('{')) return add_table(depth);
    if (next() == '"') {
      json += json_string(string());
      return;
    }
    const std::string_view value = word();
    if (value != "true" && value != "false" && !parse_number(value)) {
      at -= value.size();
      reject("a number, a string or a table");
    }
    json += value;
  }
};

}  // namespace

std::string json_of_lua(std::string_view text, const Path& path) {
  LuaTable table{text, path};
  if (const std::string_view first = table.word(); first != "return") {
    table.at -= first.size();
    table.reject("\"return\"");
  }
  table.expect('{');
  table.add_table(0);
  table.next();
  if (table.at < text.size()) table.reject("the end of the file");
  return std::move(table.json);
}

}  // namespace tilescope::tiled
