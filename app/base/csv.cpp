#include "base/csv.hpp"

#include "base/pause.hpp"
#include "base/text.hpp"

namespace tilescope {

char guess_separator(std::string_view line) {
  // A comma comes last because it may also be a decimal mark.
  for (const char separator : {';', '\t', '|', ','}) {
    if (trimmed(line).find(separator) != std::string_view::npos) return separator;
  }
  return ' ';
}

std::vector<std::string_view> split_fields(std::string_view line, char separator) {
  allow_pause();
  if (separator == ' ') return words_of(line);
  std::vector<std::string_view> fields;
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= line.size(); ++at) {
    if (at < line.size() && line[at] == '"') quoted = !quoted;
    if (at < line.size() && (quoted || line[at] != separator)) continue;
    std::string_view field = trimmed(line.substr(start, at - start));
    if (field.size() >= 2 && field.front() == '"' && field.back() == '"')
      field = field.substr(1, field.size() - 2);
    fields.push_back(trimmed(field));
    start = at + 1;
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

}  // namespace tilescope
