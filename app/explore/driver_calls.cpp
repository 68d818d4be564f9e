// Sending a script's calls to the driver. Godot never calls an override of move_and_slide, so the text has to
// change.
#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "base/lists.hpp"
#include "explore/source_words.hpp"

namespace tilescope {
namespace {

struct DriverCall {
  std::string_view name;
  std::string_view object;  ///< What it has to be called on. Empty for anything.
  std::string_view replacement;
};

constexpr std::array driver_calls{DriverCall{"move_and_slide", "", "move_and_slide"},
                                  DriverCall{"move_and_collide", "", "move_and_collide"},
                                  DriverCall{"get_ticks_msec", "Time", "get_ticks_msec"},
                                  DriverCall{"get_ticks_usec", "Time", "get_ticks_usec"},
                                  DriverCall{"randomize", "", "reseed"},
                                  DriverCall{"new", "RandomNumberGenerator", "new_generator"},
                                  DriverCall{"shell_open", "OS", "shell_open"}};

using Words = std::span<const SourceWord>;

const char* end_of(const SourceWord& word) {
  return word.spelling.data() + word.spelling.size();
}

/// The first word of the expression that ends before `end`, such as `get_parent().bodies[0]` or `$Body/Part`.
std::size_t start_of_object(Words words, std::size_t end) {
  int depth = 0;
  std::size_t first = end;
  while (first > 0) {
    const std::string_view word = words[--first].spelling;
    depth += word == ")" || word == "]" ? 1 : word == "(" || word == "[" ? -1 : 0;
    if (depth > 0 || first == 0 || word == ".") continue;
    const SourceWord& before = words[first - 1];
    const bool is_joined = end_of(before) == word.data();
    const bool is_called = is_one_of(word, {"(", "["}) && is_joined &&
                           !is_one_of(before.spelling, {"if", "not", "return"}) &&
                           (before.kind != SourceWord::Kind::sign || is_one_of(before.spelling, {")", "]"}));
    const bool is_in_path = is_joined && (is_one_of(before.spelling, {"$", "%", "/"}) || word == "/");
    if (before.spelling != "." && !is_called && !is_in_path) break;
  }
  return first;
}

}  // namespace

void add_own_functions(Words words, std::set<std::string>& names) {
  for (std::size_t index = 1; index < words.size(); ++index) {
    if (words[index - 1].spelling == "func" &&
        is_one_of(words[index].spelling, {"move_and_collide", "randomize"}))
      names.emplace(words[index].spelling);
  }
}

std::string with_driver_calls(std::string_view script, std::string_view path,
                              const std::set<std::string>& own_functions) {
  const std::vector<SourceWord> words = source_words(script, "#");
  const bool is_3d =
      std::ranges::any_of(words, [](const SourceWord& word) { return word.spelling.ends_with("Body3D"); });
  std::string result;
  const char* copied = script.data();
  for (std::size_t index = 1; index + 2 < words.size(); ++index) {
    // NOLINTNEXTLINE(readability-qualified-auto): not every library's iterator is a pointer
    const auto call = std::ranges::find(driver_calls, words[index].spelling, &DriverCall::name);
    if (call == driver_calls.end() || words[index + 1].spelling != "(" || words[index - 1].spelling == "func")
      continue;
    const bool has_object = words[index - 1].spelling == ".";
    // A class is one word, so a slash before it divides.
    const std::size_t first_word = !has_object ? index
                                   : index > 1 && words[index - 2].spelling == call->object
                                       ? index - 2
                                       : start_of_object(words, index - 1);
    const char* first = words[first_word].spelling.data();
    std::string_view object = has_object ? std::string_view(first, words[index - 1].spelling.data()) : "self";
    const bool has_arguments = words[index + 2].spelling != ")";
    // A game that has the kit passes its body first.
    const bool is_of_kit =
        has_object && has_arguments && object.ends_with("ilescope") && call->name.starts_with("move_");
    const bool is_foreign = own_functions.contains(std::string(call->name)) ||
                            (is_3d && call->name.starts_with("move_")) ||
                            (call->name == "move_and_slide" && has_arguments) || object == "super";
    if (first < copied || (is_foreign && !is_of_kit) || (!call->object.empty() && call->object != object))
      continue;
    // These may stand in a static function, which has no self.
    if (!call->object.empty() || (call->name == "randomize" && !has_object)) object = "null";
    result +=
        fmt::format(R"({}preload("res://.tilescope/driver.gd").{}({}, {}{})", std::string_view(copied, first),
                    call->replacement, json_string(fmt::format("{}:{}", path, words[index].line)),
                    is_of_kit ? "" : object, has_arguments && !is_of_kit ? ", " : "");
    copied = end_of(words[index + 1]);
  }
  return result.append(copied, script.data() + script.size());
}

}  // namespace tilescope
