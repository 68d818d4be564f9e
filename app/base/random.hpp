// Seeded random numbers that are the same on every platform, which the standard distributions are not.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tilescope {

/// SplitMix64 (Steele, Lea and Flood, 2014).
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mixed(mixed(seed) + stream)) {}

  std::uint64_t bits() { return mixed(state_ += 0x9E3779B97F4A7C15U); }
  /// From 0 to count - 1, for counts up to 2^32.
  std::int64_t below(std::int64_t count) {
    return static_cast<std::int64_t>(((bits() >> 32U) * static_cast<std::uint64_t>(count)) >> 32U);
  }
  double unit() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
  double between(double low, double high) { return low + unit() * (high - low); }
  bool chance(double probability) { return unit() < probability; }

  template <class List>
  auto pick(const List& items) {
    return items[static_cast<std::size_t>(below(static_cast<std::int64_t>(items.size())))];
  }

 private:
  static std::uint64_t mixed(std::uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27U)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace tilescope
