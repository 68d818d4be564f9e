// The verdict of one frame from every start in a region.
#pragma once

#include "base/points.hpp"
#include "hunt/terrain.hpp"
#include "play/player.hpp"

namespace tilescope {

/// A lattice of starts. Its spacing is a power of two, so that whole pixels and flush positions are on it.
struct Lattice {
  Vec2 first;
  double spacing = 1;
  Cell count;

  Vec2 start(Cell index) const { return first + as_vec(index) * spacing; }
  friend bool operator==(const Lattice&, const Lattice&) = default;
};

/// Covers the starts at which a box of `size` has its center in `view`, no finer than `finest`.
Lattice lattice_over(const Box& view, Vec2 size, double finest);

/// What came of one start, as one byte for the shader. The verdicts follow the last of these.
enum class Sample : std::uint8_t { in_wall, lanes_agree, lanes_disagree, first_verdict };

inline constexpr std::size_t sample_kinds = static_cast<std::size_t>(Sample::first_verdict) + verdicts.size();

constexpr Sample sample_of(Verdict verdict) {
  return static_cast<Sample>(static_cast<unsigned>(Sample::first_verdict) + static_cast<unsigned>(verdict));
}

constexpr std::optional<Verdict> verdict_of(Sample sample) {
  if (sample < Sample::first_verdict) return std::nullopt;
  return verdicts[static_cast<unsigned>(sample) - static_cast<unsigned>(Sample::first_verdict)];
}

/// "ejected", or "lanes disagree".
std::string_view name_of(Sample sample);

struct FaultMapRequest {
  MapRef map;
  Lane lane;
  std::optional<Lane> rival;  ///< If set, the map shows where the two lanes disagree.
  Vec2 size;
  Vec2 move;
  Lattice lattice;
  SceneSolids solids{};
  std::size_t frame = 0;  ///< From 0. It says where the solids are.
  std::optional<Vec2> wanted_size{};
  double radius = 0;

  friend bool operator==(const FaultMapRequest&, const FaultMapRequest&) = default;
};

/// For what the box does in `frame`, which has that number from 1, over `view`. It has no rival.
FaultMapRequest fault_map_request(const Scene& scene, const Lane& lane, const Frame& frame,
                                  std::size_t number, const Box& view, double finest);

struct FaultMap {
  Lattice lattice;
  Vec2 size;
  std::vector<Sample> samples;  ///< Row by row.
  bool complete = false;

  /// Where each sample is drawn: around the center of its box.
  Box area() const;
  std::optional<Cell> sample_under(Vec2 point) const;
  Sample at(Cell index) const {
    return samples[static_cast<std::size_t>(index.y * lattice.count.x + index.x)];
  }
};

/// Fills in a coarse map, and then ever finer ones.
class FaultScan {
 public:
  /// `rival` is for the request's rival, if it has one. Both steppers must outlive this.
  FaultScan(FaultMapRequest request, Stepper& stepper, Stepper* rival);

  /// Goes on until the slice is over or a pass has ended, and returns true for the latter.
  bool scan(const TimeSlice& slice = {});
  const FaultMapRequest& request() const { return request_; }
  /// Whether a pass has ended, so that every sample has a value.
  bool has_picture() const { return has_picture_; }
  const FaultMap& faults() const { return faults_; }

 private:
  void scan_row(const std::stop_token& stop);

  FaultMapRequest request_;
  Stepper& stepper_;
  Stepper* rival_;
  std::optional<JudgeSettings> settings_;  // Known once the solver has declared its habits.
  JudgeSettings rival_settings_;
  FaultMap faults_;
  Index stride_ = 8;  // The first pass takes every eighth start.
  Index row_ = 0;
  bool has_picture_ = false;
};

}  // namespace tilescope
