// The frames of one box in one lane. Copies share their frames, and can be read while the original grows.
#pragma once

#include "play/player.hpp"

namespace tilescope {

class Track {
 public:
  std::size_t size() const { return size_; }
  /// From 0.
  const Frame& operator[](std::size_t index) const {
    return (*chunks_[index / chunk_size])[index % chunk_size];
  }

  /// `expected` is the likely final size. Only one of a track's copies may ever grow.
  void push_back(Frame frame, std::size_t expected) {
    const std::size_t slot = size_ % chunk_size;
    if (slot == 0 || slot == last_capacity_) {
      // Most boxes have few frames, so a chunk starts no larger than it needs to be.
      last_capacity_ = slot == 0 && expected > size_ ? std::min(chunk_size, expected - size_) : chunk_size;
      const Chunk larger = std::make_shared<std::vector<Frame>>(last_capacity_);
      if (slot == 0) chunks_.push_back(larger);
      std::copy_n(chunks_.back()->begin(), slot, larger->begin());
      chunks_.back() = larger;
    }
    (*chunks_.back())[slot] = std::move(frame);
    ++size_;
  }

  /// Frees what it can of the frames before `index`, which must not be asked for again.
  void forget_before(std::size_t index) {
    for (; chunks_forgotten_ < std::min(index, size_ - 1) / chunk_size; ++chunks_forgotten_)
      chunks_[chunks_forgotten_] = nullptr;
  }

  /// How many frames at the start are known to be the same as those of `earlier`.
  std::size_t shared_with(const Track& earlier) const {
    const auto same =
        std::mismatch(chunks_.begin(), chunks_.end(), earlier.chunks_.begin(), earlier.chunks_.end()).first -
        chunks_.begin();
    return std::min({static_cast<std::size_t>(same) * chunk_size, size_, earlier.size_});
  }

 private:
  using Chunk = std::shared_ptr<std::vector<Frame>>;  // Never resized, so its readers need no lock.
  static constexpr std::size_t chunk_size = 1024;

  std::vector<Chunk> chunks_;
  std::size_t size_ = 0;
  std::size_t last_capacity_ = 0;
  std::size_t chunks_forgotten_ = 0;
};

}  // namespace tilescope
