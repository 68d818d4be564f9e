// What the readers and writers of a scene's parts share.
#pragma once

#include "base/json.hpp"
#include "base/json_writer.hpp"
#include "base/lists.hpp"

namespace tilescope {

inline JsonMembers members_except(const Json& object, std::initializer_list<std::string_view> known) {
  JsonMembers others;
  for (const auto& [key, value] : object.members()) {
    if (!is_one_of(key, known)) others.emplace_back(key, value.dump());
  }
  return others;
}

/// Whether it is missing or empty. Lua has one table for lists and objects, so either may stand for the
/// other.
inline bool is_blank(const Json& value) {
  if (value.is(Json::Kind::object)) return value.members().empty();
  return !value || (value.is(Json::Kind::array) && value.size() == 0);
}

inline void reject_if(const Json& value, const std::string& problem) {
  if (!problem.empty()) value.reject(problem);
}

inline Vec2 checked_pair(const Json& value, std::string (*problem)(Vec2, Vec2), Vec2 tile) {
  const Vec2 pair = value.pair();
  reject_if(value, problem(pair, tile));
  return pair;
}

/// On one line if that is short, else eight items a line.
inline std::string wrapped_list(const std::vector<std::string>& items, int indent) {
  constexpr std::size_t per_line = 8;
  if (items.size() <= per_line) return json_list(items);
  std::vector<std::string> lines((items.size() + per_line - 1) / per_line);
  for (std::size_t index = 0; index < items.size(); ++index) {
    lines[index / per_line].append(index % per_line == 0 ? "" : ", ").append(items[index]);
  }
  return json_block(lines, indent);
}

/// [column, row].
inline Cell read_cell(const Json& pair) {
  if (pair.size() != 2) pair.reject("expected [column, row]");
  auto item = pair.begin();
  return {(*item).integer(INT32_MIN, INT32_MAX), (*++item).integer(INT32_MIN, INT32_MAX)};
}

}  // namespace tilescope
