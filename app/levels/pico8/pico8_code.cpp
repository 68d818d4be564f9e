#include "levels/pico8/pico8_code.hpp"

#include <map>
#include <span>
#include <utility>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "levels/vocabulary.hpp"

namespace tilescope {
namespace {

using Tokens = std::span<const std::string_view>;

/// PICO-8 holds a quarter of this.
constexpr std::size_t longest_code = std::size_t{1} << 18U;
constexpr int deepest_wrapping = 3;

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

/// Words, strings with their quotes, and single signs. Comments are left out.
std::vector<std::string_view> lua_tokens(std::string_view code) {
  std::vector<std::string_view> tokens;
  const auto through = [&](std::size_t at, std::size_t size) {
    return at == std::string_view::npos ? code.size() : at + size;
  };
  for (code = trimmed(code); !code.empty();) {
    std::size_t size = 1;
    const bool is_comment = code.starts_with("--") || code.starts_with("//");
    if (is_comment) {
      size = code.starts_with("--[[") ? through(code.find("]]"), 2) : through(code.find_first_of("\r\n"), 1);
    } else if (code[0] == '"' || code[0] == '\'') {
      size = through(code.find_first_of(std::string{code[0], '\n', '\r'}, 1), 1);
    } else if (is_word_character(code[0])) {
      size = static_cast<std::size_t>(std::ranges::find_if_not(code, is_word_character) - code.begin());
    }
    if (!is_comment) tokens.push_back(code.substr(0, size));
    code = trimmed(code.substr(size));
  }
  return tokens;
}

/// A call, or the head of a function.
struct LuaCall {
  std::string_view name;
  std::vector<std::string_view> arguments{""};  ///< The last token of each, as `solid` of `flags.solid`.
  std::size_t function = SIZE_MAX;              ///< The latest head before it, as an index.
  std::string_view target{};                    ///< What its result is assigned to.
  bool is_head = false;
};

std::vector<LuaCall> lua_calls(Tokens tokens) {
  std::vector<LuaCall> calls;
  std::vector<std::size_t> open;
  std::size_t function = SIZE_MAX;
  bool awaits_head = false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view token = tokens[at];
    const auto before = [&](std::size_t count) {
      return at >= count ? tokens[at - count] : std::string_view();
    };
    awaits_head = awaits_head || token == "function";
    if (token == "(" || token == "{") {
      const std::string_view target = before(2) == "=" ? before(3) : std::string_view();
      const std::string_view name = before(1) == "function" ? target : before(1);
      if (awaits_head) function = calls.size();
      open.push_back(calls.size());
      calls.push_back({token == "(" ? name : "", {""}, function, target, std::exchange(awaits_head, false)});
    } else if (!open.empty() && (token == ")" || token == "}")) {
      open.pop_back();
    } else if (!open.empty()) {
      std::vector<std::string_view>& arguments = calls[open.back()].arguments;
      if (token == ",") arguments.emplace_back();
      if (token != ",") arguments.back() = token;
    }
  }
  return calls;
}

/// The first whole number that each name is given.
std::map<std::string_view, std::int64_t> lua_constants(Tokens tokens) {
  std::map<std::string_view, std::int64_t> constants;
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    const std::optional<std::int64_t> number =
        tokens[at + 1] == "=" ? parse_integer(tokens[at + 2]) : std::nullopt;
    if (number) constants.try_emplace(tokens[at], *number);
  }
  return constants;
}

/// Returns whether the name says anything. Carts often run words together, as in `iswall`.
bool take_name(FlagUse& use, std::string_view name) {
  const std::string plain = simplified(name);
  const Meaning meaning = meaning_of_name(name);
  if (meaning == Meaning::one_way) {
    use.is_named_one_way = true;
  } else if (meaning == Meaning::harmless) {
    use.is_named_passable = true;
  } else if (contains_any(plain, {"solid", "wall", "blocked"})) {
    use.is_named_solid = true;
  } else if (meaning == Meaning::collision || contains_any(plain, {"ground", "canmove"})) {
    use.is_collided = true;
  } else {
    return false;
  }
  return true;
}

void take_call(FlagUse& use, const LuaCall& call, std::string_view flag, std::string_view function) {
  // The nearest name that says anything counts.
  for (const std::string_view name : {flag, call.target, call.name, function}) {
    if (take_name(use, name)) break;
  }
  for (const std::string_view argument : call.arguments) {
    if (argument.empty() || is_word_character(argument[0])) continue;
    const std::string word = simplified(argument);
    use.is_tested_down = use.is_tested_down || word == "down";
    use.is_tested_sideways = use.is_tested_sideways || word == "left" || word == "right";
  }
}

}  // namespace

FlagUses flag_uses(std::string_view code) {
  const std::vector<std::string_view> tokens = lua_tokens(code.substr(0, longest_code));
  const std::vector<LuaCall> calls = lua_calls(tokens);
  const auto constants = lua_constants(tokens);
  // Each function that tests a flag, with the argument that is the flag.
  std::map<std::string_view, std::size_t> testers{{"fget", 1}};
  FlagUses uses;
  for (int depth = 0; depth <= deepest_wrapping; ++depth) {
    for (const LuaCall& call : calls) {
      const auto tester = testers.find(call.name);
      if (call.is_head || tester == testers.end() || tester->second >= call.arguments.size()) continue;
      const std::string_view flag = call.arguments[tester->second];
      const LuaCall outside{""};
      const LuaCall& head = call.function < calls.size() ? calls[call.function] : outside;
      const auto parameter = std::find(head.arguments.begin(), head.arguments.end(), flag);
      if (parameter != head.arguments.end()) {
        if (!head.name.empty()) testers.try_emplace(head.name, parameter - head.arguments.begin());
        continue;
      }
      const std::int64_t number = parse_integer(flag).value_or(found_or(constants, flag, -1));
      if (depth == deepest_wrapping && number >= 0 && number < std::ssize(uses))
        take_call(uses[static_cast<std::size_t>(number)], call, flag, head.name);
    }
  }
  return uses;
}

}  // namespace tilescope
