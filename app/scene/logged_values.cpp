#include "scene/logged_values.hpp"

#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace tilescope {

const std::string* extra_of(const LoggedMove& logged, std::string_view key) {
  for (const auto& [name, json] : logged.extras) {
    if (name == key) return &json;
  }
  return nullptr;
}

std::vector<GameValue> values_of(const LoggedMove& logged) {
  const std::string* json = extra_of(logged, "values");
  if (json == nullptr || !json->starts_with('{')) return {};
  const JsonDocument document(*json, "values");
  std::vector<GameValue> values;
  for (const auto& [name, given] : document.root().members()) {
    GameValue& value = values.emplace_back(GameValue{std::string(name), given.spelled()});
    if (given.is(Json::Kind::boolean)) value.number = given.boolean() ? 1 : 0;
    if (given.is_number()) value = {value.name, brief(given.number()), given.number()};
  }
  return values;
}

std::optional<bool> on_floor_of(const LoggedMove& logged) {
  for (const GameValue& value : values_of(logged)) {
    if (value.name == "on_floor" && value.number) return value.number != 0;
  }
  return std::nullopt;
}

std::string values_words(const LoggedMove& logged) {
  const auto words = [](const GameValue& value) { return value.name + " " + value.text; };
  return joined(mapped(values_of(logged), words), ", ");
}

}  // namespace tilescope
