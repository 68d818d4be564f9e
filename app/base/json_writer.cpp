#include "base/json_writer.hpp"

#include <fmt/format.h>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

std::string indented_lines(const std::vector<std::string>& items, int indent) {
  if (items.empty()) return "";
  const std::string margin(2 * static_cast<std::size_t>(indent), ' ');
  return fmt::format("\n{0}  {1}\n{0}", margin, joined(items, ",\n  " + margin));
}

}  // namespace

std::string json_list(const std::vector<std::string>& items) {
  return fmt::format("[{}]", joined(items, ", "));
}

std::string json_block(const std::vector<std::string>& items, int indent) {
  return fmt::format("[{}]", indented_lines(items, indent));
}

std::string json_strings(const std::vector<std::string>& texts) {
  return json_list(mapped(texts, json_string));
}

JsonObject& JsonObject::raw(std::string_view key, std::string_view json) {
  members_.push_back(json_string(key).append(": ").append(json));
  return *this;
}

JsonObject& JsonObject::number(std::string_view key, double value) {
  return raw(key, std::isfinite(value) ? exact(value) : "null");
}

JsonObject& JsonObject::pair(std::string_view key, Vec2 value) {
  return raw(key, is_finite(value) ? exact(value) : "null");
}

JsonObject& JsonObject::members(const JsonMembers& more) {
  for (const auto& [key, json] : more) raw(key, json);
  return *this;
}

JsonObject& JsonObject::extras(JsonMembers more) {
  for (const std::string& member : members_)
    std::erase_if(more, [&](const auto& extra) { return member.starts_with(json_string(extra.first)); });
  return members(more);
}

std::string JsonObject::line() const {
  return fmt::format("{{{}}}", joined(members_, ", "));
}

std::string JsonObject::block(int indent) const {
  return fmt::format("{{{}}}", indented_lines(members_, indent));
}

}  // namespace tilescope
