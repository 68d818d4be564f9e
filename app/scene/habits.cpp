#include "scene/habits.hpp"

#include <map>

#include "base/enum_table.hpp"
#include "base/error.hpp"
#include "base/json_writer.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "tilescope/limits.hpp"

namespace tilescope {
namespace {

bool choice_from(std::string_view key, std::string_view value, std::string_view no, std::string_view yes) {
  if (value != no && value != yes) fail("{} must be {} or {}, not {}", key, no, yes, excerpt(value));
  return value == yes;
}

constexpr std::array<std::pair<std::string_view, bool Promises::*>, 3> promise_names{
    {{"pace", &Promises::pace}, {"hold", &Promises::hold}, {"stick", &Promises::stick}}};

Promises promises_from(std::string_view value) {
  Promises promises;
  for (const std::string_view word : split(value, '+')) {
    const auto found =
        std::ranges::find(promise_names, trimmed(word), [](const auto& entry) { return entry.first; });
    if (found != promise_names.end()) {
      promises.*found->second = true;
    } else if (!trimmed(word).empty() && trimmed(word) != "none") {
      fail("there is no promise {}; they are pace, hold and stick, joined by +", excerpt(word));
    }
  }
  return promises;
}

std::vector<std::string> names_of(const Promises& promises) {
  std::vector<std::string> names;
  for (const auto& [name, member] : promise_names) {
    if (promises.*member) names.emplace_back(name);
  }
  return names;
}

/// "float32", or "1/16".
GivenHabits numbers_from(std::string_view value) {
  const std::optional<Numbers> named = value_with_key(numbers_infos, value);
  if (named && named != Numbers::fixed) return {.numbers = named};
  const std::int64_t subpixels = value.starts_with("1/") ? parse_integer(value.substr(2)).value_or(0) : 0;
  if (subpixels < 1 || subpixels > most_subpixels)
    fail("numbers must be double, float32, whole, or 1/N for fixed point with N up to 65536, not {}",
         excerpt(value));
  return numbers_with(static_cast<std::uint32_t>(subpixels));
}

std::string numbers_text(const Habits& habits) {
  if (habits.numbers == Numbers::fixed) return fmt::format("1/{}", habits.subpixels);
  return std::string(row_of(numbers_infos, habits.numbers).key);
}

/// Sets one habit from its text.
void set_habit(GivenHabits& habits, std::string_view key, std::string_view value) {
  const std::map<std::string_view, std::optional<double>*> lengths{
      {"skin", &habits.skin},  {"nudge", &habits.nudge}, {"max_move", &habits.max_move},
      {"step", &habits.step},  {"foot", &habits.foot},   {"one_way_margin", &habits.one_way_margin},
      {"bevel", &habits.bevel}};
  if (lengths.contains(key)) {
    const double length = lengths.at(key)->emplace(parse_number(value).value_or(-1));
    if (length < 0 || length > longest_habit)
      fail("{} must be a number from 0 to 1,000,000, not {}", key, excerpt(value));
    if (key == "max_move" && length == 0) fail("max_move must be above 0");
  } else if (key == "numbers") {
    habits = either(numbers_from(value), habits);
  } else if (key == "remainder") {
    habits.remainder = choice_from(key, value, "false", "true");
  } else if (key == "grounded") {
    habits.grounded_if_stopped = choice_from(key, value, "touching", "stopped");
  } else if (key == "moves") {
    habits.whole_moves = choice_from(key, value, "any", "whole");
  } else if (key == "one_way") {
    habits.one_way = choice_from(key, value, "false", "true");
  } else if (key == "walk") {
    habits.walk = parse_number(value).value_or(-1);
    if (*habits.walk < 0 || *habits.walk > limits::gradient)
      fail("walk is a gradient, rise over run, from 0 to 4, not {}", excerpt(value));
  } else if (key == "floating") {
    habits.floating = choice_from(key, value, "false", "true");
  } else if (key == "constant_speed") {
    habits.constant_speed = choice_from(key, value, "false", "true");
  } else if (key == "min_slide_angle") {
    habits.min_slide_angle = parse_number(value).value_or(-1);
    if (*habits.min_slide_angle < 0 || *habits.min_slide_angle > 90)
      fail("min_slide_angle is in degrees, from 0 to 90, not {}", excerpt(value));
  } else if (key == "promises") {
    habits.promises = promises_from(value);
  } else {
    fail(
        "there is no habit {}; they are skin, numbers, remainder, moves, nudge, max_move, one_way, grounded, "
        "walk, step, foot, promises, floating, constant_speed, min_slide_angle, one_way_margin and bevel",
        excerpt(key));
  }
}

/// As set_habit() takes it. Lua writes an empty list as {}.
std::string habit_spelled(const Json& value) {
  if (!value.is(Json::Kind::array))
    return value.is(Json::Kind::object) && value.members().empty() ? "" : value.spelled();
  return joined(mapped(value, &Json::spelled), "+");
}

JsonMembers members_of(const GivenHabits& habits) {
  JsonMembers members;
  if (habits.skin) members.emplace_back("skin", exact(*habits.skin));
  if (habits.numbers) members.emplace_back("numbers", json_string(numbers_text(habits_of(habits))));
  if (habits.remainder) members.emplace_back("remainder", *habits.remainder ? "true" : "false");
  if (habits.whole_moves) members.emplace_back("moves", json_string(*habits.whole_moves ? "whole" : "any"));
  if (habits.nudge) members.emplace_back("nudge", exact(*habits.nudge));
  if (habits.max_move) members.emplace_back("max_move", exact(*habits.max_move));
  if (habits.one_way) members.emplace_back("one_way", *habits.one_way ? "true" : "false");
  if (habits.grounded_if_stopped)
    members.emplace_back("grounded", json_string(*habits.grounded_if_stopped ? "stopped" : "touching"));
  if (habits.walk) members.emplace_back("walk", exact(*habits.walk));
  if (habits.step) members.emplace_back("step", exact(*habits.step));
  if (habits.foot) members.emplace_back("foot", exact(*habits.foot));
  if (habits.promises) members.emplace_back("promises", json_strings(names_of(*habits.promises)));
  if (habits.floating) members.emplace_back("floating", *habits.floating ? "true" : "false");
  if (habits.constant_speed)
    members.emplace_back("constant_speed", *habits.constant_speed ? "true" : "false");
  if (habits.min_slide_angle) members.emplace_back("min_slide_angle", exact(*habits.min_slide_angle));
  if (habits.one_way_margin) members.emplace_back("one_way_margin", exact(*habits.one_way_margin));
  if (habits.bevel) members.emplace_back("bevel", exact(*habits.bevel));
  return members;
}

/// Calls `visit` with the same member of each, for every habit.
template <class To, class From, class Other, class Function>
void for_each_habit(To& to, const From& from, const Other& other, Function visit) {
  visit(to.skin, from.skin, other.skin);
  visit(to.numbers, from.numbers, other.numbers);
  visit(to.whole_moves, from.whole_moves, other.whole_moves);
  visit(to.nudge, from.nudge, other.nudge);
  visit(to.max_move, from.max_move, other.max_move);
  visit(to.one_way, from.one_way, other.one_way);
  visit(to.walk, from.walk, other.walk);
  visit(to.step, from.step, other.step);
  visit(to.foot, from.foot, other.foot);
  visit(to.promises, from.promises, other.promises);
  visit(to.subpixels, from.subpixels, other.subpixels);
  visit(to.remainder, from.remainder, other.remainder);
  visit(to.grounded_if_stopped, from.grounded_if_stopped, other.grounded_if_stopped);
  visit(to.floating, from.floating, other.floating);
  visit(to.constant_speed, from.constant_speed, other.constant_speed);
  visit(to.min_slide_angle, from.min_slide_angle, other.min_slide_angle);
  visit(to.one_way_margin, from.one_way_margin, other.one_way_margin);
  visit(to.bevel, from.bevel, other.bevel);
}

}  // namespace

GivenHabits either(const GivenHabits& first, const GivenHabits& second) {
  GivenHabits both;
  for_each_habit(both, first, second, [](auto& to, const auto& a, const auto& b) { to = a ? a : b; });
  both.subpixels = (first.numbers ? first : second).subpixels;
  return both;
}

GivenHabits without(const GivenHabits& habits, const GivenHabits& others) {
  GivenHabits rest;
  for_each_habit(rest, habits, others, [](auto& to, const auto& value, const auto& other) {
    if (!other) to = value;
  });
  rest.subpixels = rest.numbers ? habits.subpixels : std::nullopt;
  return rest;
}

GivenHabits numbers_with(std::uint32_t subpixels) {
  if (subpixels == 1) return {.numbers = Numbers::whole};
  return {.numbers = Numbers::fixed, .subpixels = subpixels};
}

Habits habits_of(const GivenHabits& given) {
  Habits habits;
  for_each_habit(habits, given, Habits(),
                 [](auto& to, const auto& value, auto usual) { to = value.value_or(usual); });
  return habits;
}

GivenHabits as_given(const Habits& habits) {
  GivenHabits given;
  for_each_habit(given, habits, Habits(), [](auto& to, auto value, auto usual) {
    if (value != usual) to = value;
  });
  given.subpixels = habits.numbers == Numbers::fixed ? std::optional(habits.subpixels) : std::nullopt;
  return given;
}

GivenHabits parse_habits(std::string_view text) {
  GivenHabits habits;
  for (const std::string_view entry : split(text, ',')) {
    if (trimmed(entry).empty()) continue;
    const std::size_t sign = std::min(entry.find('='), entry.size());
    set_habit(habits, trimmed(entry.substr(0, sign)),
              trimmed(entry.substr(std::min(sign + 1, entry.size()))));
  }
  return habits;
}

GivenHabits read_habits(const Json& given) {
  if (given.is(Json::Kind::string)) return blaming(given, [&] { return parse_habits(given.text()); });
  GivenHabits habits;
  for (const auto& member : given.members())
    blaming(member.second, [&] { set_habit(habits, member.first, habit_spelled(member.second)); });
  return habits;
}

std::string habits_text(const GivenHabits& habits) {
  std::vector<std::string> entries;
  for (auto& [key, json] : members_of(habits)) {
    if (key == "promises") json = joined(names_of(habits.promises.value_or(Promises())), "+");
    std::erase(json, '"');
    entries.push_back(fmt::format("{}={}", key, json));
  }
  return joined(entries, ",");
}

std::string habits_json(const GivenHabits& habits) {
  return JsonObject().members(members_of(habits)).line();
}

}  // namespace tilescope
