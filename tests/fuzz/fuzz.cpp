#include "fuzz/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  tilescope::testing::feed(FUZZ_TARGET, {bytes, size});
  return 0;
}
