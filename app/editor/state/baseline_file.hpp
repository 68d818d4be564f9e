// The file that holds the problems that the user ignores.
#pragma once

#include "log/baseline.hpp"

namespace tilescope {

/// tilescope-baseline.jsonl, beside that file.
Path usual_baseline_of(const Path& file);
/// Whether it has that name, or what a browser makes of it for a second download.
bool has_baseline_name(const Path& path);

class BaselineFile {
 public:
  BaselineFile() = default;
  /// The file need not be there yet.
  explicit BaselineFile(Path path);

  const Path& path() const { return path_; }
  /// It is empty if the file is missing, or is no baseline.
  const Baseline& baseline() const { return baseline_; }
  /// Why the file is no baseline, or nothing.
  const std::string& refusal() const { return refusal_; }
  /// Reads it again if it has changed on disk. Returns whether it had.
  bool watch();
  /// Writes what `text_of` makes of the file as it is now, since someone else may have added to it. Throws an
  /// Error, and leaves the file alone, if that is no baseline.
  void rewrite(const std::function<std::string(const Baseline&)>& text_of);

 private:
  void read();

  Path path_;
  FileStamp stamp_;
  Baseline baseline_;
  std::string refusal_;
};

}  // namespace tilescope
