#include "levels/godot/godot_text.hpp"

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace tilescope::godot {
namespace {

constexpr std::size_t property_limit = 4000000;

struct Scanner {
  const File& file;
  std::string_view rest;

  [[noreturn]] void stop(std::string_view cause) const {
    Value(file, rest)
        .reject(rest.empty() ? fmt::format("{}; is the file cut off?", cause) : std::string(cause));
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(taken.size());
    return taken;
  }

  /// Comments too. Returns whether anything is left.
  bool skip_blanks() {
    for (take(rest.find_first_not_of(" \t\r\n")); rest.starts_with(';');
         take(rest.find_first_not_of(" \t\r\n")))
      take(rest.find_first_of("\r\n"));
    return !rest.empty();
  }

  void skip_string() {
    for (take(1); !rest.starts_with('"'); take(rest.starts_with('\\') ? 2 : rest.find_first_of("\"\\"))) {
      if (rest.empty()) stop("a string does not end");
    }
    take(1);
  }

  void skip_brackets() {
    std::string closers;
    do {
      if (!skip_blanks()) stop(fmt::format("expected {}", closers.back()));
      if (const std::size_t kind = std::string_view("([{").find(rest[0]); kind != std::string_view::npos) {
        if (closers.size() == nesting_limit)
          stop(fmt::format("nested deeper than the limit of {}", nesting_limit));
        closers += std::string_view(")]}")[kind];
      } else if (contains(")]}", rest.substr(0, 1))) {
        if (rest[0] != closers.back()) stop(fmt::format("expected {}, found {}", closers.back(), rest[0]));
        closers.pop_back();
      }
      rest[0] == '"' ? skip_string() : void(take(1));
    } while (!closers.empty());
  }

  std::string_view word() { return take(rest.find_first_of(" \t\r\n\"()[]{},:;=")); }

  Value value() {
    skip_blanks();
    const std::string_view start = rest;
    const bool is_named = !word().empty();
    if (rest.starts_with('"')) {
      skip_string();
    } else {
      if (rest.starts_with('[') || (!is_named && rest.starts_with('{'))) skip_brackets();
      if (is_named && rest.starts_with('(')) skip_brackets();
    }
    if (rest.size() == start.size()) stop("expected a value");
    return {file, start.substr(0, start.size() - rest.size())};
  }

  void read_property(Properties& properties) {
    const std::string_view start = rest;
    if (rest.starts_with('"')) skip_string();
    take(rest.find_first_of("=]\r\n"));
    const std::string_view key = trimmed(start.substr(0, start.size() - rest.size()));
    if (!rest.starts_with('=')) stop(fmt::format("expected = after {}", excerpt(key)));
    take(1);
    properties[key] = value();
  }

  Section header() {
    take(1);
    Section section{{file, word()}, {}, {}};
    while (skip_blanks() && !rest.starts_with(']')) read_property(section.header);
    if (rest.empty()) stop("expected ]");
    take(1);
    return section;
  }
};

}  // namespace

std::string Value::place() const {
  return place_in_text(file_->path.string(), file_->text,
                       static_cast<std::size_t>(text_.data() - file_->text.data()));
}

void Value::reject(std::string_view cause) const {
  fail("{}: {}", place(), cause);
}

double Value::number_or(double fallback) const {
  if (!*this) return fallback;
  const std::optional<double> number = parse_number(text_);
  if (!number) reject(fmt::format("expected a number, found {}", excerpt(text_)));
  if (std::abs(*number) > 0x1p32) reject(fmt::format("{} is past the limit of 2^32", excerpt(text_)));
  return *number;
}

std::int64_t Value::integer_or(std::int64_t fallback) const {
  return static_cast<std::int64_t>(number_or(static_cast<double>(fallback)));
}

bool Value::boolean_or(bool fallback) const {
  if (*this && text_ != "true" && text_ != "false")
    reject(fmt::format("expected true or false, found {}", excerpt(text_)));
  return *this ? text_ == "true" : fallback;
}

std::string Value::text() const {
  if (!text_.ends_with('"')) return std::string(text_);
  std::string plain;
  for (std::size_t at = text_.find('"') + 1; at + 1 < text_.size(); ++at) {
    if (text_[at] == '\\') ++at;
    plain += text_[at];
  }
  return plain;
}

std::vector<Value> Value::items() const {
  if (!*this) return {};
  if (!text_.ends_with(')') && !text_.ends_with(']') && !text_.ends_with('}'))
    reject(fmt::format("expected a list, found {}", excerpt(text_)));
  const std::size_t first = text_.find_first_of(text_.ends_with(')') ? "(" : "[{") + 1;
  Scanner scanner{*file_, text_.substr(first, text_.size() - 1 - first)};
  std::vector<Value> found;
  while (scanner.skip_blanks()) {
    found.push_back(scanner.value());
    if (!scanner.skip_blanks()) break;
    if (!contains(",:", scanner.rest.substr(0, 1))) scanner.stop("expected a comma");
    scanner.take(1);
  }
  return found;
}

std::vector<double> Value::numbers(std::size_t group) const {
  std::vector<double> found = mapped(items(), [](const Value& item) { return item.number_or(0); });
  if (found.size() % group != 0)
    reject(fmt::format("expected numbers in groups of {}, found {}", group, found.size()));
  return found;
}

std::vector<Vec2> Value::points() const {
  const std::vector<double> all = numbers(2);
  std::vector<Vec2> found;
  for (std::size_t at = 0; at < all.size(); at += 2) found.push_back({all[at], all[at + 1]});
  return found;
}

Vec2 Value::pair_or(Vec2 fallback) const {
  if (!*this) return fallback;
  const std::vector<Vec2> found = points();
  if (found.size() != 1) reject(fmt::format("expected two numbers, found {}", excerpt(text_)));
  return found[0];
}

Value Value::operator[](std::string_view key) const {
  const std::vector<Value> entries = items();
  for (std::size_t at = 0; at + 1 < entries.size(); at += 2) {
    if (entries[at].text() == key) return entries[at + 1];
  }
  return {};
}

std::unique_ptr<const File> parse_file(std::string text, const Path& path) {
  auto file = std::make_unique<File>(File{path, std::move(text)});
  Scanner scanner{*file, file->text};
  if (!scanner.skip_blanks() || !scanner.rest.starts_with("[gd_"))
    scanner.stop("expected a Godot text file, which starts with [gd_scene or [gd_resource");
  for (std::size_t count = 0; scanner.skip_blanks(); ++count) {
    if (count == property_limit) scanner.stop("past the limit of 4,000,000 sections and properties");
    if (scanner.rest.starts_with('[')) {
      file->sections.push_back(scanner.header());
    } else {
      scanner.read_property(file->sections.back().properties);
    }
  }
  for (const Section& section : file->sections) {
    const std::string tag = section.tag.text();
    if (tag == "node") file->nodes.push_back(&section);
    if (tag == "ext_resource") file->external[section.attribute("id").text()] = &section;
    if (tag == "sub_resource") file->internal[section.attribute("id").text()] = &section;
  }
  const Value format = file->sections[0].attribute("format");
  if (format.integer_or(3) < 2) format.reject("this file is from Godot 2; save it again in Godot 3 or 4");
  file->is_godot3 = format.integer_or(3) == 2;
  return file;
}

}  // namespace tilescope::godot
