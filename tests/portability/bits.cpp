// Prints the hashes, and fails unless they are the pinned ones. scripts/portability builds it in many ways.
#include "portability/bits.hpp"

#include <cinttypes>
#include <cstdio>

int main() {
  using namespace tilescope::testing;
  const std::uint64_t defaults = default_hash();
  const std::uint64_t options = options_hash();
  const std::uint64_t round = round_hash();
  std::printf("%016" PRIx64 " %016" PRIx64 " %016" PRIx64 "\n", defaults, options, round);
  return defaults == pinned_default_hash && options == pinned_options_hash && round == pinned_round_hash ? 0
                                                                                                         : 1;
}
