#include "export/test_names.hpp"

#include "base/text.hpp"

namespace tilescope {
namespace {

std::string gtest_name(std::string_view name) {
  std::string code;
  for (const std::string_view word : words_of(name)) {
    std::string plain = simplified(word);
    if (!plain.empty() && plain[0] >= 'a') plain[0] = static_cast<char>(plain[0] - 'a' + 'A');
    code += plain;
  }
  return code.empty() || code[0] <= '9' ? "Case" + code : code;
}

std::string pytest_name(std::string_view text) {
  const std::string spaced = spaced_words(lowercase(text));
  std::string name = "test";
  for (const std::string_view word : words_of(spaced)) name.append("_").append(word);
  return name == "test" ? "test_case" : name;
}

/// Catch2 reads square brackets in a name as tags.
std::string test_title(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c == '[' || c == ']' || c == '\n'; }, ' ');
  return text;
}

}  // namespace

std::string TestNames::take(std::string_view text) {
  std::string wanted = test_title(std::string(text));
  std::string_view before_number = " ";
  if (form_ == TestForm::gtest) {
    wanted = gtest_name(text);
    before_number = "No";
  } else if (form_ == TestForm::pytest) {
    wanted = pytest_name(text);
    before_number = "_";
  }
  std::string name = wanted;
  // Catch2 trims a title, and its filters ignore case.
  for (int number = 2; !taken_.insert(lowercase(trimmed(name))).second; ++number)
    name = fmt::format("{}{}{}", wanted, before_number, number);
  return name;
}

std::string spaced_words(std::string text) {
  std::replace_if(
      text.begin(), text.end(),
      [](char c) {
        return simplified({&c, 1}).empty();
      },
      ' ');
  return text;
}

}  // namespace tilescope
