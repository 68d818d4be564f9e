// What a test framework calls each exported test.
#pragma once

#include <set>

#include "export/forms.hpp"

namespace tilescope {

/// Turns any text into a name that the form's framework takes, and that no other test of the file has.
class TestNames {
 public:
  explicit TestNames(TestForm form) : form_(form) {}
  /// An identifier for GoogleTest and pytest, and a title for the others.
  std::string take(std::string_view text);

 private:
  TestForm form_;
  std::set<std::string> taken_;
};

/// With a space for each byte that is no ASCII letter or digit, so that "a-b/c" is three words.
std::string spaced_words(std::string text);

}  // namespace tilescope
