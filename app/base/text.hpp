// Small helpers for reading and writing text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilescope/geometry.hpp"

namespace tilescope {

std::string_view trimmed(std::string_view text);
std::string lowercase(std::string_view text);
std::string capitalised(std::string text);
/// Lower-case letters and digits only, so that "One-Way" and "one_way" compare equal.
std::string simplified(std::string_view text);
bool contains(std::string_view text, std::string_view part);
bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts);
/// Orders keys as people do, with 9 before 10.
bool is_key_before(std::string_view a, std::string_view b);
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> words_of(std::string_view text);
/// Accepts LF, CRLF and CR line ends.
std::vector<std::string_view> lines_of(std::string_view text);
/// Splits UTF-8 into its characters.
std::vector<std::string_view> characters_of(std::string_view text);
/// "a, b and c".
std::string listed_in_words(const std::vector<std::string>& parts, std::string_view last_word = "and");
/// The first few of many names, for a message.
std::string some_of(std::vector<std::string> names);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// Both take the whole text or nothing. A number is finite.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text, int base = 10);
/// NaN, -nan(ind), Infinity, 1.#INF, C#'s sign for infinity, or Godot's 1e99999.
bool spells_non_finite(std::string_view word);

/// Reads back to the same bits, in JSON, C++ and Lua.
std::string exact(double value);
std::string exact(Vec2 value);
/// For people: at most three decimals, or as many as it takes to see a difference of `finest`.
std::string brief(double value, double finest = 0);
std::string brief(Vec2 value, double finest = 0);
/// "12x48".
std::string brief_size(Vec2 size);
std::string with_commas(std::uint64_t count);
/// "1 frame", "1,200 frames".
std::string counted(std::uint64_t count, std::string_view noun);
/// "52%". A share that is neither nothing nor all never reads as 0% or 100%.
std::string percentage(std::uint64_t part, std::uint64_t whole);
/// With control characters made visible, so that a user's text cannot steer a terminal.
std::string printable(std::string_view text);
/// In quotes, printable, and cut to a length that suits a message.
std::string excerpt(std::string_view text);

}  // namespace tilescope
