// A copy of unsaved work, which is found again after a crash or a kill.
#pragma once

#include "base/job.hpp"
#include "scene/document.hpp"

namespace tilescope {

/// A copy whose editor is no longer running. Its lock keeps other editors from offering it too.
struct Orphan {
  Path copy;
  FileLock lock;
};

/// The file that a copy belongs to, if any, as it was when it was last opened or saved.
struct Provenance {
  Path path;
  FileStamp stamp;
};

class Autosave {
 public:
  Autosave(Scheduler& scheduler, const Path& config);

  /// Writes in the background, shortly after an edit. Throws an Error once if writing fails.
  void update(const Document& document, const Provenance& origin);
  /// Call when there is nothing unsaved, or the user has let it go.
  void discard();
  /// Makes a recovered copy this editor's own, so that there is no moment without one.
  void take_over(const Orphan& orphan);
  bool is_current(const Document& document) const { return written_ == document.revision() && !writing_; }
  const Path& copy() const { return copy_; }
  std::vector<Orphan> orphans() const;

 private:
  Scheduler& scheduler_;
  Path copy_;
  FileLock lock_;
  std::uint64_t written_ = 0;
  Clock::time_point last_write_;
  bool complained_ = false;
  std::unique_ptr<Job<bool>> writing_;
};

std::pair<Scene, Provenance> read_orphan(const Orphan& orphan);
void remove_copy(const Path& copy);

}  // namespace tilescope
