// A temporary file that cannot pile up.
#pragma once

#include "platform/files.hpp"

namespace tilescope {

/// Drafts take the first free name of a numbered series, and hold a lock on it. So one that a killed program
/// left behind can be told from one in use, and the next draft in that folder removes it.
class Draft {
 public:
  enum class Readers : std::uint8_t { usual, only_the_user };

  /// This and the other functions throw an Error with the system's cause alone.
  explicit Draft(const Path& folder, Readers readers = Readers::usual);
  ~Draft();

  const Path& path() const { return path_; }
  void write(std::string_view bytes);
  /// Takes the place of `target` in one step, with its permissions, once the bytes are on the disk.
  void replace(const Path& target);

 private:
  static Path draft_path(const Path& folder, int slot) {
    return folder / (".tilescope-draft-" + std::to_string(slot));
  }

  struct Handle;
  std::unique_ptr<Handle> handle_;
  Path path_;  // Empty once it has replaced its target.
};

}  // namespace tilescope
