#include "base/text.hpp"

#include <fmt/ranges.h>

#include <charconv>

// libc++ has no from_chars for doubles.
#ifdef __cpp_lib_to_chars
namespace doubles = std;
#else
#include <fast_float/fast_float.h>
namespace doubles = fast_float;
#endif

namespace tilescope {
namespace {

bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

std::string_view number_text(std::string_view text) {
  text = trimmed(text);
  return text.substr(text.starts_with('+') ? 1 : 0);
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string capitalised(std::string text) {
  if (!text.empty() && text.front() >= 'a' && text.front() <= 'z')
    text.front() = static_cast<char>(text.front() - 'a' + 'A');
  return text;
}

std::string simplified(std::string_view text) {
  std::string plain = lowercase(text);
  std::erase_if(plain, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  return plain;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

bool is_key_before(std::string_view a, std::string_view b) {
  const auto digits = [](std::string_view text) {
    return std::min(text.find_first_not_of("0123456789"), text.size());
  };
  while (!a.empty() && !b.empty()) {
    if (digits(a) > 0 && digits(b) > 0 && digits(a) != digits(b)) return digits(a) < digits(b);
    const std::size_t count = std::max<std::size_t>(std::min(digits(a), digits(b)), 1);
    if (a.substr(0, count) != b.substr(0, count)) return a < b;
    a.remove_prefix(count);
    b.remove_prefix(count);
  }
  return a.size() < b.size();
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size()))) {
    words.push_back(text.substr(0, text.find_first_of(" \t\r\n")));
  }
  return words;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines = split(text, contains(text, "\n") ? '\n' : '\r');
  for (std::string_view& line : lines) {
    while (line.ends_with('\r')) line.remove_suffix(1);
  }
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> characters;
  while (!text.empty()) {
    std::size_t size = 1;
    while (size < text.size() && continues_character(text[size])) ++size;
    characters.push_back(text.substr(0, size));
    text.remove_prefix(size);
  }
  return characters;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
  return text;
}

std::string listed_in_words(const std::vector<std::string>& parts, std::string_view last_word) {
  if (parts.size() < 2) return joined(parts, "");
  return fmt::format("{} {} {}", fmt::join(parts.begin(), parts.end() - 1, ", "), last_word, parts.back());
}

std::string some_of(std::vector<std::string> names) {
  constexpr std::size_t shown = 16;
  if (names.empty()) return "none";
  const bool more = names.size() > shown;
  names.resize(std::min(names.size(), shown));
  return joined(names, ", ") + (more ? " and more" : "");
}

std::optional<double> parse_number(std::string_view text) {
  text = number_text(text);
  double value = 0;
  const auto [end, error] = doubles::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = error == std::errc() && end == text.data() + text.size();
  return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text, int base) {
  text = number_text(text);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::string exact(double value) {
  return value == 0 && std::signbit(value) ? "-0.0" : fmt::format("{}", value);
}

std::string exact(Vec2 value) {
  return fmt::format("[{}, {}]", exact(value.x), exact(value.y));
}

bool spells_non_finite(std::string_view word) {
  if (word.find_first_of("nN#") == std::string_view::npos) {
    const std::size_t exponent = word.find_first_of("eE");
    return word.ends_with("\u221E") ||
           (exponent != std::string_view::npos && parse_integer(word.substr(exponent + 1)) > 308);
  }
  const std::string plain = simplified(word);
  return plain.starts_with("nan") || plain.starts_with("inf") || contains(word, "1.#");
}

std::string brief(double value, double finest) {
  if (value == 0) return "0";
  if (!(std::abs(value) >= 0.0005 && std::abs(value) < 1e12)) return fmt::format("{:.2g}", value);
  const double decimals = finest > 0 ? std::clamp(1 - std::floor(std::log10(finest)), 3.0, 15.0) : 3;
  std::string text = fmt::format("{:.{}f}", value, static_cast<int>(decimals));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string brief(Vec2 value, double finest) {
  return fmt::format("({}, {})", brief(value.x, finest), brief(value.y, finest));
}

std::string brief_size(Vec2 size) {
  return fmt::format("{}x{}", brief(size.x), brief(size.y));
}

std::string with_commas(std::uint64_t count) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  const std::string_view plural = noun.ends_with('x') ? "es" : "s";
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : plural);
}

std::string percentage(std::uint64_t part, std::uint64_t whole) {
  if (part == 0 || part == whole) return part == 0 ? "0%" : "100%";
  const double share = 100 * static_cast<double>(part) / static_cast<double>(whole);
  if (share < 1) return "under 1%";
  return share > 99 ? "over 99%" : fmt::format("{:.0f}%", share);
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_control = (byte < 0x20 && c != '\n' && c != '\t') || byte == 0x7F;
    shown += is_control ? fmt::format("\\x{:02x}", byte) : std::string{c};
  }
  return shown;
}

std::string excerpt(std::string_view text) {
  std::size_t size = std::min({text.size(), text.find('\n'), std::size_t{60}});
  while (size > 0 && size < text.size() && continues_character(text[size])) --size;
  return fmt::format("\"{}{}\"", printable(text.substr(0, size)), size < text.size() ? "..." : "");
}

}  // namespace tilescope
