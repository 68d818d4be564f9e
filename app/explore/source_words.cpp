#include "explore/source_words.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

bool is_in_name(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || static_cast<unsigned char>(c) >= 128;
}

std::size_t length_of_text(std::string_view rest) {
  const std::string triple(3, rest.front());
  const std::string_view quote = rest.substr(0, rest.starts_with(triple) ? 3 : 1);
  std::size_t end = quote.size();
  while (end < rest.size() && !rest.substr(end).starts_with(quote) && (quote.size() > 1 || rest[end] != '\n'))
    end += rest[end] == '\\' ? 2U : 1U;
  return std::min(end + quote.size(), rest.size());
}

}  // namespace

std::vector<SourceWord> source_words(std::string_view source, std::string_view comment) {
  using enum SourceWord::Kind;
  std::vector<SourceWord> words;
  for (std::size_t line = 1; !source.empty();) {
    std::size_t length = 1;
    if (source.starts_with(comment)) {
      length = std::min(source.find('\n'), source.size());
    } else if (source.front() == '"' || source.front() == '\'') {
      length = length_of_text(source);
      words.push_back({text, source.substr(0, length), line});
    } else if (is_in_name(source.front())) {
      length = static_cast<std::size_t>(std::ranges::find_if_not(source, is_in_name) - source.begin());
      words.push_back({name, source.substr(0, length), line});
    } else if (!contains(" \t\r\n", source.substr(0, 1))) {
      words.push_back({sign, source.substr(0, 1), line});
    }
    line += static_cast<std::size_t>(std::ranges::count(source.substr(0, length), '\n'));
    source.remove_prefix(length);
  }
  return words;
}

void add_godot_keys(std::span<const SourceWord> words, std::set<std::string>& keys) {
  bool is_in_call = false;
  for (const SourceWord& word : words) {
    const bool is_text = word.kind == SourceWord::Kind::text;
    const bool is_action = is_text && (is_in_call || word.unquoted().starts_with("ui_"));
    if (is_action && !word.unquoted().empty() && std::ranges::all_of(word.unquoted(), is_in_name))
      keys.emplace(word.unquoted());
    if (word.spelling.starts_with("KEY_")) keys.insert("key:" + std::string(word.spelling.substr(4)));
    if (word.spelling == ")") is_in_call = false;
    if (word.kind == SourceWord::Kind::name && !is_in_call) {
      const std::string name = simplified(word.spelling);
      is_in_call = name.starts_with("isaction") || name.starts_with("getaction") || name == "getaxis" ||
                   name == "getvector";
    }
  }
}

void add_pygame_keys(std::span<const SourceWord> words, std::set<std::string>& keys) {
  for (const SourceWord& word : words) {
    if (word.spelling.starts_with("K_")) keys.emplace(word.spelling);
  }
}

void add_love_keys(std::span<const SourceWord> words, std::set<std::string>& keys) {
  for (const SourceWord& word : words) {
    if (word.kind != SourceWord::Kind::text) continue;
    // Input libraries write "key:left".
    const std::string_view key = word.unquoted().substr(word.unquoted().find(':') + 1);
    const bool is_letter = key.size() == 1 && key[0] >= 'a' && key[0] <= 'z';
    if (is_letter ||
        is_one_of(key, {"left", "right", "up", "down", "space", "return", "lshift", "rshift", "lctrl"}))
      keys.emplace(key);
  }
}

}  // namespace tilescope
