#include "fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes,
                                      std::size_t size) {  // NOLINT(readability-identifier-naming)
  tilescope::testing::feed(FUZZ_TARGET, {bytes, size});
  return 0;
}
