// Writing JSON that diffs well: keys in the order given, and the caller chooses where lines break.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tilescope/geometry.hpp"

namespace tilescope {

/// Keys with their values as JSON text.
using JsonMembers = std::vector<std::pair<std::string, std::string>>;

std::string json_string(std::string_view text);
/// These take items that are JSON already.
std::string json_list(const std::vector<std::string>& items);
std::string json_block(const std::vector<std::string>& items, int indent);
std::string json_strings(const std::vector<std::string>& texts);

class JsonObject {
 public:
  JsonObject& raw(std::string_view key, std::string_view json);
  JsonObject& text(std::string_view key, std::string_view value) { return raw(key, json_string(value)); }
  /// A number that is not finite becomes null.
  JsonObject& number(std::string_view key, double value);
  JsonObject& count(std::string_view key, std::uint64_t value) { return raw(key, std::to_string(value)); }
  JsonObject& pair(std::string_view key, Vec2 value);
  JsonObject& boolean(std::string_view key, bool value) { return raw(key, value ? "true" : "false"); }
  JsonObject& members(const JsonMembers& more);
  /// The same, but without those whose keys it has already.
  JsonObject& extras(JsonMembers more);

  std::string line() const;
  /// One key a line, for an object that starts `indent` levels deep.
  std::string block(int indent) const;

 private:
  std::vector<std::string> members_;
};

}  // namespace tilescope
