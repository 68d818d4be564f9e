// How far a long command has got, on standard error.
#pragma once

#include <string>

#include "base/task.hpp"

namespace tilescope::cli {

/// On a terminal it is a bar, which goes when this does. Elsewhere it is a line now and then.
class Progress {
 public:
  Progress();
  ~Progress() { clear(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// It may be called as often as is handy. `done` is from 0 to 1.
  void show(const std::string& label, double done);
  /// For work whose length is not known. Only a terminal gets it.
  void show_stage(const std::string& label) const;
  void clear() const;

 private:
  bool is_fancy_;
  Clock::duration period_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point due_ = start_ + period_;
};

}  // namespace tilescope::cli
