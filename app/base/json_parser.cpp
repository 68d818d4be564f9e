// The only user of the JSON library, whose header is slow to compile.
#include <bit>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/json_writer.hpp"
#include "base/pause.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

/// Lets the builder see how far the parser has read.
struct WatchedIterator {
  using difference_type = std::ptrdiff_t;
  using value_type = char;
  using pointer = const char*;
  using reference = const char&;
  using iterator_category = std::input_iterator_tag;

  const char* at;
  const char** reached;

  reference operator*() const { return *at; }
  WatchedIterator& operator++() {
    *reached = at++;
    return *this;
  }
  bool operator==(const WatchedIterator& other) const { return at == other.at; }
};

std::size_t closing_quote(std::string_view text, std::size_t opening) {
  std::size_t at = opening + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2U : 1U;
  return at;
}

void blank_trailing_commas(std::string& text) {
  std::size_t comma = std::string::npos;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == ' ' || c == '\n' || c == '\r' || c == '\t') continue;
    if (c == '/' && at + 1 < text.size()) {
      const bool block = text[at + 1] == '*';
      at = std::min(block ? text.find("*/", at + 2) : text.find('\n', at), text.size()) + (block ? 1 : 0);
      continue;
    }
    if ((c == ']' || c == '}') && comma != std::string::npos) text[comma] = ' ';
    comma = c == ',' ? at : std::string::npos;
    if (c == '"') at = closing_quote(text, at);
  }
}

/// Puts a zero in the place of each number that JSON lacks, and returns those places.
std::vector<std::size_t> blank_non_finite(std::string& text) {
  std::vector<std::size_t> places;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      at = closing_quote(text, at);
      continue;
    }
    const std::size_t size = std::min(text.find_first_of("[]{},: \t\r\n\"", at), text.size()) - at;
    if (size == 0) continue;
    if (size >= 3 && spells_non_finite(std::string_view(text).substr(at, size))) {
      text.replace(at, size, size, ' ')[at] = '0';
      places.push_back(at);
    }
    at += size - 1;
  }
  return places;
}

}  // namespace

struct JsonDocument::Builder {
  using Kind = Json::Kind;

  JsonDocument& document;
  const char* reached = document.text_.data();
  std::vector<std::size_t> open{};
  std::vector<std::size_t> non_finite{};  // The places of the zeros that stand for NaN.

  std::size_t offset() const { return static_cast<std::size_t>(reached - document.text_.data()); }

  bool add(Kind kind, std::uint64_t payload) {
    if (!open.empty()) {
      ++document.nodes_[open.back()].payload;
      allow_pause_between(document.nodes_.back().offset, offset());
    }
    const auto next = static_cast<std::uint32_t>(document.nodes_.size() + 1);
    document.nodes_.push_back({static_cast<std::uint32_t>(kind) & 7U,
                               static_cast<std::uint32_t>(offset()) & 0x1FFFFFFFU, next, payload});
    return true;
  }

  bool start(Kind kind) {
    if (open.size() == nesting_limit) {
      fail("{}: nested deeper than the limit of {}", document.place_of(offset()), nesting_limit);
    }
    add(kind, 0);
    open.push_back(document.nodes_.size() - 1);
    return true;
  }

  bool null() { return add(Kind::null, 0); }
  bool boolean(bool value) { return add(Kind::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return add(Kind::integer, static_cast<std::uint64_t>(value)); }
  bool number_unsigned(std::uint64_t value) {
    // The parser has read one character past the number.
    if (value == 0 && std::binary_search(non_finite.begin(), non_finite.end(), offset() - 1))
      return number_float(NAN, {});
    return add(value > INT64_MAX ? Kind::large_integer : Kind::integer, value);
  }
  bool number_float(double value, const std::string& /*text*/) {
    return add(Kind::real, std::bit_cast<std::uint64_t>(value));
  }
  bool string(const std::string& value) {
    const std::uint64_t place = (std::uint64_t{document.strings_.size()} << 32U) | value.size();
    document.strings_ += value;
    return add(Kind::string, place);
  }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
  bool key(const std::string& value) { return string(value); }
  bool start_object(std::size_t /*size*/) { return start(Kind::object); }
  bool start_array(std::size_t /*size*/) { return start(Kind::array); }
  bool end_object() { return end_array(); }
  bool end_array() {
    document.nodes_[open.back()].next = static_cast<std::uint32_t>(document.nodes_.size());
    open.pop_back();
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const std::exception& error) const {
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 120));
    const bool at_end = contains(cause, "end of input;") || contains(cause, "missing closing quote");
    fail("{}: not valid JSON: {}{}", document.place_of(offset()), cause, at_end ? " (is it cut off?)" : "");
  }
};

JsonDocument::JsonDocument(std::string text, std::string name, std::size_t first_line, Numbers numbers)
    : text_(std::move(text)), name_(std::move(name)), first_line_(first_line) {
  if (trimmed(text_).empty()) fail("{}: it is empty; expected JSON", name_);
  blank_trailing_commas(text_);
  Builder builder{*this};
  if (numbers == Numbers::any) builder.non_finite = blank_non_finite(text_);
  nlohmann::json::sax_parse(WatchedIterator{text_.data(), &builder.reached},
                            WatchedIterator{text_.data() + text_.size(), &builder.reached}, &builder,
                            nlohmann::json::input_format_t::json, true, true);
}

std::string json_string(std::string_view text) {
  const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, plain)) return fmt::format("\"{}\"", text);
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace tilescope
