#include "levels/lost_names.hpp"

#include <set>

#include "base/error.hpp"

namespace tilescope {
namespace {

/// The parts of a text between the signs that end a name, or escape a part of one, in any of the formats.
std::vector<std::string> fields_of(std::string text) {
  std::ranges::replace_if(
      text,
      [](char c) {
        return contains("\"',;|/\\<>&\t", {&c, 1});
      },
      '\n');
  return mapped(split(text, '\n'), [](std::string_view field) { return std::string(trimmed(field)); });
}

/// All that may be a name in a line that is not Unicode: a field, a word in a grid with spaces, or a cell of
/// one byte.
std::vector<std::string> possible_names(std::string_view line) {
  if (first_invalid_byte(line) == std::string::npos) return {};
  std::vector<std::string> names = fields_of(std::string(line));
  for (const std::string_view word : words_of(line)) names.emplace_back(word);
  for (const char c : std::set(line.begin(), line.end())) names.emplace_back(1, c);
  return names;
}

}  // namespace

std::string without_accents(std::string_view name) {
  std::string read;
  for (const std::string_view character : characters_of(name))
    read += character.size() > 1 ? lost_character : character;
  return read;
}

void refuse_lost_names(const Level& level, std::string_view bytes) {
  std::map<std::string, std::string> spellings;  // The bytes that each name was first seen with.
  std::set<std::string> missing;
  const auto add = [&](const std::string& name) {
    for (const std::string& field : fields_of(name)) spellings.try_emplace(field);
  };
  std::ranges::for_each(level.levels, add);
  for (const LevelLayer& layer : level.layers) {
    add(layer.name);
    for (const LevelValue& value : layer.values) add(value.key + "," + value.name);
  }
  for (const Path& file : level.all_files()) {
    if (!file_exists(file))
      std::ranges::move(fields_of(file.string()), std::inserter(missing, missing.end()));
  }
  constexpr const char* why = "since the text is not Unicode. Save the file as UTF-8";
  for (std::size_t number = 1; const std::string_view line : lines_of(bytes)) {
    for (const std::string& spelling : possible_names(line)) {
      const std::string name = as_utf8(spelling);
      if (name == spelling) continue;
      if (missing.contains(name))
        fail("line {}: the file {} cannot be found, {}", number, excerpt(name), why);
      const auto first = spellings.find(name);
      if (first == spellings.end()) continue;
      if (first->second.empty()) first->second = spelling;
      if (first->second != spelling)
        fail("line {}: two different names would both read as {}, {}", number, excerpt(name), why);
    }
    ++number;
  }
}

}  // namespace tilescope
