// Cases as a file of tests in the user's own project.
#pragma once

#include <set>

#include "export/forms.hpp"

namespace tilescope {

/// The lane whose expectations a test holds if the user names none: the one likeliest to be right.
Lane lane_to_export(const Scene& scene);

/// The source of a test that will be saved in `folder`. It runs no code of the user's.
std::string exported_test(const Scene& scene, const Lane& lane, TestForm form, const Path& folder);
/// Where that test differs from `tilescope check`, as a sentence. It is mostly empty.
std::string test_caveat(const Scene& scene, const Lane& lane, TestForm form);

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

/// One file with a test for each case of a folder. A `label` names a test, and is the case's path.
class FolderTests {
 public:
  explicit FolderTests(TestForm form) : form_(form), names_(form) {}

  /// Throws an Error for a case with no frame, and then adds nothing.
  void add(const std::string& label, const Scene& scene, const Lane& lane);
  /// For a case that is broken.
  void add_failing(const std::string& label, std::string_view cause);

  /// The Lua solvers that the cases name. The file runs one only if there is no other.
  const std::set<Path>& scripts() const { return scripts_; }
  /// The source of the file, which will be saved in `folder`.
  std::string text(const Path& folder) const;

 private:
  void add_test(const std::string& label, std::string_view body);

  TestForm form_;
  TestNames names_;
  std::string tests_;
  std::set<Path> scripts_;
};

}  // namespace tilescope
