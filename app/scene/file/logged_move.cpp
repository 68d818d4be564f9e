#include "scene/file/logged_move.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/file/reports.hpp"
#include "scene/file/world.hpp"

namespace tilescope {
namespace {

/// JSON has no NaN. Most writers put null in its place, and some its name in quotes.
Vec2 logged_pair(const Json& pair) {
  if (!pair.is(Json::Kind::array) || pair.size() != 2) return pair.pair();
  const auto number = [](const Json& part) {
    const bool is_nan = !part || (part.is(Json::Kind::string) && spells_non_finite(part.text()));
    return is_nan ? double{NAN} : part.number();
  };
  return {number(*pair.begin()), number(*++pair.begin())};
}

void read_optional_keys(const Json& entry, LoggedMove& logged, std::vector<UnreadKey>& unread) {
  const auto read = [&](std::string_view key, bool defines_step, const auto& read_value) {
    const Json value = entry[key];
    try {
      if (value) read_value(value);
    } catch (const Error& error) {
      const bool has_parts = value.is(Json::Kind::array) || value.is(Json::Kind::object);
      unread.push_back({key, error.what(), defines_step && has_parts});
    }
  };
  read("blocked", false, [&](const Json& value) {
    // A game's number is as likely a flag or a count as our bits.
    if (value.is_number()) value.reject(R"(expected a list of sides, such as ["bottom"])");
    logged.report.blocked = read_sides(value);
  });
  read("grounded", false, [&](const Json& value) { logged.report.grounded = read_truth(value); });
  read("last_velocity", false, [&](const Json& value) {
    value.require_finite();
    logged.last_velocity = value.pair();
  });
  bool has_solids = false;
  read("solids", true, [&](const Json& value) {
    logged.solids = read_step_solids(value);
    has_solids = true;
  });
  read("crushed", false, [&](const Json& value) {
    if (!has_solids) value.reject(R"(it needs "solids" beside it, which may be [])");
    logged.crushed = read_truth(value);
  });
  const bool is_resize = !entry["move"] || !entry["to"] || entry["to_size"].is(Json::Kind::array);
  read("wanted_size", is_resize, [&](const Json& value) {
    if (!is_resize) value.reject(R"(it needs "to_size": [w, h] beside it)");
    logged.wanted_size = value.pair();
  });
  read("to_size", logged.wanted_size.has_value(), [&](const Json& value) {
    if (!logged.wanted_size) value.reject(R"(it needs "wanted_size": [w, h] beside it)");
    logged.to_size = value.pair();
  });
}

}  // namespace

LoggedMove read_logged_move(const Json& entry, std::vector<UnreadKey>& unread) {
  LoggedMove logged{{logged_pair(entry["from"]), entry["size"].pair()},
                    entry["wanted_size"] && !entry["move"] ? Vec2{} : logged_pair(entry["move"])};
  if (entry["to"]) logged.to = logged_pair(entry["to"]);
  if (entry["tried"]) logged.tried = logged_pair(entry["tried"]);
  if (entry["frame"]) logged.game_frame = entry["frame"].integer(-(INT64_C(1) << 53), INT64_C(1) << 53);
  logged.ignore_one_way = read_truth(entry["ignore_one_way"]);
  const Json skip = entry["skip"];
  logged.skip = skip.is(Json::Kind::string) ? !skip.text().empty() : read_truth(skip);
  read_optional_keys(entry, logged, unread);
  return logged;
}

std::string logged_json(const LoggedMove& logged) {
  JsonObject object;
  if (logged.game_frame) object.raw("frame", std::to_string(*logged.game_frame));
  object.pair("from", logged.from.at).members(size_members(logged.from)).pair("move", logged.move);
  if (logged.to) object.raw("to", is_finite(*logged.to) ? exact(*logged.to) : "[null, null]");
  if (logged.tried) object.pair("tried", *logged.tried);
  if (logged.ignore_one_way) object.boolean("ignore_one_way", true);
  if (logged.skip) object.boolean("skip", true);
  if (!logged.solids.view().empty() || logged.crushed)
    object.raw("solids", step_solids_json(logged.solids.view()));
  if (logged.crushed) object.boolean("crushed", true);
  if (logged.wanted_size) object.pair("wanted_size", *logged.wanted_size);
  if (logged.to_size) object.pair("to_size", *logged.to_size);
  if (logged.last_velocity) object.pair("last_velocity", *logged.last_velocity);
  return object.members(report_members(logged.report)).extras(logged.extras).line();
}

}  // namespace tilescope
