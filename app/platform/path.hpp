// A file's path.
#pragma once

#include <string>
#include <string_view>

namespace tilescope {

/// As std::filesystem::path, but always UTF-8 with `/` between its parts. So it is printed and saved alike on
/// every system, and no conversion depends on a code page.
class Path {
 public:
  Path() = default;
  Path(std::string text);
  Path(std::string_view text) : Path(std::string(text)) {}
  Path(const char* text) : Path(std::string(text)) {}

  const std::string& string() const { return text_; }
  bool empty() const { return text_.empty(); }

  Path filename() const;
  Path stem() const;
  Path extension() const;
  /// In any case of letters. `extensions` are in lower case.
  bool has_extension(std::initializer_list<std::string_view> extensions) const;
  Path parent_path() const;
  Path without_extension() const;
  Path lexically_normal() const;
  /// Empty if there is no way there from `base`, as between two drives.
  Path lexically_relative(const Path& base) const;
  bool has_filename() const { return !filename().empty(); }
  /// Whether there is more to it than a root.
  bool has_relative_path() const;
  bool is_relative() const;

  friend Path operator/(const Path& folder, const Path& name);
  friend bool operator==(const Path& a, const Path& b) { return a.text_ == b.text_ || compare(a, b) == 0; }
  /// Part by part.
  friend bool operator<(const Path& a, const Path& b) { return compare(a, b) < 0; }

 private:
  static int compare(const Path& a, const Path& b);

  std::string text_;
};

}  // namespace tilescope
