// Reading a game's code just well enough to find its keys, and to replace a few calls.
#pragma once

#include <set>

#include "explore/plan.hpp"

namespace tilescope {

struct SourceWord {
  enum class Kind : std::uint8_t { name, text, sign };

  Kind kind = Kind::sign;
  std::string_view spelling;  ///< In the source. A text has its quotes.
  std::size_t line = 1;

  std::string_view unquoted() const {
    return spelling.substr(1, std::max<std::size_t>(spelling.size(), 2) - 2);
  }
};

/// Of GDScript, Python, Lua or C#, without comments. `comment` is what begins one.
std::vector<SourceWord> source_words(std::string_view source, std::string_view comment);

// These add the keys that the code asks for.
void add_godot_keys(std::span<const SourceWord> words, std::set<std::string>& keys);
void add_pygame_keys(std::span<const SourceWord> words, std::set<std::string>& keys);
void add_love_keys(std::span<const SourceWord> words, std::set<std::string>& keys);

/// The script with its calls of move_and_slide, the clock and the like sent to the driver. Every line keeps
/// its number. `own_functions` are those of that list which the project defines itself, and so are left
/// alone.
std::string with_driver_calls(std::string_view script, std::string_view path,
                              const std::set<std::string>& own_functions);
void add_own_functions(std::span<const SourceWord> words, std::set<std::string>& names);

}  // namespace tilescope
