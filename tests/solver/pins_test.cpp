// Labels: wine
#include <gtest/gtest.h>

#include "portability/bits.hpp"

namespace tilescope::testing {
namespace {

TEST(Pins, TheSolversAndTheJudgeGiveThePinnedBits) {
  EXPECT_EQ(default_hash(), pinned_default_hash);
  EXPECT_EQ(options_hash(), pinned_options_hash);
  EXPECT_EQ(round_hash(), pinned_round_hash);
}

}  // namespace
}  // namespace tilescope::testing
