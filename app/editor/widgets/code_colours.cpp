#include "editor/widgets/code_colours.hpp"

#include <cctype>
#include <set>

#include "base/text.hpp"

namespace tilescope {
namespace {

struct Enclosure {
  std::string_view opens;
  std::string_view closes;
  CodeKind kind = CodeKind::string;
};

struct Language {
  std::vector<Enclosure> enclosures;  ///< The first that fits is taken.
  std::string_view keywords;
};

Language language_of(const Path& file) {
  using enum CodeKind;
  if (file.has_extension({".lua"})) {
    return {{{"--[[", "]]", comment}, {"--", "\n", comment}, {"[[", "]]"}, {"\"", "\""}, {"'", "'"}},
            "and break do else elseif end false for function goto if in local nil not or repeat return then "
            "true until while"};
  }
  if (file.has_extension({".py", ".pyw", ".gd"})) {
    return {
        {{"#", "\n", comment}, {R"(""")", R"(""")"}, {"'''", "'''"}, {"\"", "\""}, {"'", "'"}},
        "and as await break class class_name const continue def elif else enum except extends False false "
        "for from func if import in is lambda match None not null or pass raise return self signal static "
        "True true try var while with yield"};
  }
  return {
      {{"/*", "*/", comment}, {"//", "\n", comment}, {"\"", "\""}, {"'", "'"}},
      "auto bool break case class const continue do double else enum false float fn for func function if "
      "import int let new null private public return static struct switch this true using var void while"};
}

/// A string in plain quotes ends with its line, so that one stray quote does not colour the whole file.
std::size_t length_of(std::string_view rest, const Enclosure& enclosure) {
  const bool is_quoted = enclosure.kind == CodeKind::string && enclosure.opens.size() == 1;
  for (std::size_t at = enclosure.opens.size(); at < rest.size(); ++at) {
    if (rest.substr(at).starts_with(enclosure.closes)) return at + enclosure.closes.size();
    if (is_quoted && rest[at] == '\n') return at;
    if (is_quoted && rest[at] == '\\') ++at;
  }
  return rest.size();
}

std::size_t length_of_word(std::string_view rest, bool is_number) {
  const auto is_in_word = [&](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || (is_number && c == '.');
  };
  return static_cast<std::size_t>(std::ranges::find_if_not(rest, is_in_word) - rest.begin());
}

}  // namespace

std::vector<CodeSpan> spans_of(std::string_view code, const Path& file) {
  const Language language = language_of(file);
  const std::vector<std::string_view> listed = words_of(language.keywords);
  const std::set<std::string_view> keywords(listed.begin(), listed.end());
  std::vector<CodeSpan> spans(1);
  for (std::size_t at = 0; at < code.size();) {
    const std::string_view rest = code.substr(at);
    const auto enclosure = std::ranges::find_if(
        language.enclosures, [&](const Enclosure& one) { return rest.starts_with(one.opens); });
    const bool is_number = std::isdigit(static_cast<unsigned char>(rest.front())) != 0;
    std::size_t length = std::max<std::size_t>(length_of_word(rest, is_number), 1);
    CodeKind kind = is_number ? CodeKind::number : CodeKind::plain;
    if (length > 1 && keywords.contains(rest.substr(0, length))) kind = CodeKind::keyword;
    if (enclosure != language.enclosures.end()) {
      length = length_of(rest, *enclosure);
      kind = enclosure->kind;
    }
    if (kind != spans.back().kind) spans.push_back({at, kind});
    at += length;
  }
  return spans;
}

}  // namespace tilescope
