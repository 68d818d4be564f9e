// The memory that this process holds.
#pragma once

#include <fstream>

namespace tilescope {

inline double resident_megabytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * 4096 / 1e6;
}

}  // namespace tilescope
