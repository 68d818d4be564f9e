#include "diagnose/log_profile.hpp"

#include "diagnose/measure_habits.hpp"
#include "tilescope/faces.hpp"

namespace tilescope {
namespace {

/// Fewer stops on a side, or fewer telling numbers, could be chance.
constexpr std::size_t least_stops = 3;
constexpr std::size_t least_stops_on_one_side = 30;
constexpr std::size_t least_long_floats = 20;

double quantile(const std::vector<double>& sorted, double share) {
  return sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size() - 1) + 0.5)];
}

}  // namespace

void LogProfiler::add(const Map& map, const LoggedMove& logged) {
  if (is_full() || logged.skip || !logged.to || !is_finite(*logged.to)) return;
  ++moves_;
  tile_ = map.layout().tile;
  const double tolerance = default_tolerance(map);
  const Vec2 move = logged.tried.value_or(logged.move);
  for (const Axis axis : axes) {
    const double end = (*logged.to)[axis];
    all_whole_ = all_whole_ && end == std::floor(end);
    has_fraction_ = has_fraction_ || logged.move[axis] != std::floor(logged.move[axis]);
    // A float is printed with some digits less, and an anchor's offset may round it once more.
    const double off_float = std::abs(end - nearest_number(Numbers::float32, end));
    all_floats_ = all_floats_ && off_float <= 0x1p-28 * (std::abs(end) + logged.from.size[axis]);
    if (std::abs(std::remainder(end * 1024, 1)) > 0.01) ++long_floats_;

    const Direction side = direction_on(axis, move[axis] > 0);
    const double short_by = (logged.from.at[axis] + move[axis] - end) * (move[axis] > 0 ? 1 : -1);
    if (move[axis] == 0 || short_by <= tolerance) continue;
    const FaceSearch ahead{.side = side,
                           .least_gap = -tolerance,
                           .most_gap = std::min(short_by + tile_[axis] / 8, tile_[axis]),
                           .margin = -tolerance};
    if (const auto face = first_face(map, {*logged.to, logged.from.size}, ahead))
      gaps_[static_cast<std::size_t>(side)].push_back(face->gap);
  }
}

LogProfile LogProfiler::profile() const {
  LogProfile profile{.ends_whole = moves_ > 0 && all_whole_ && has_fraction_};
  if (profile.ends_whole) profile.habits.numbers = Numbers::whole;
  if (all_floats_ && long_floats_ >= least_long_floats) profile.habits.numbers = Numbers::float32;

  const double tolerance = std::min(tile_.x, tile_.y) / 1024;
  std::vector<double> usual_gaps;
  double widest = 0;
  std::size_t stops = 0;
  for (std::size_t side = 0; side < gaps_.size(); ++side) {
    std::vector<double> gaps = gaps_[side];
    if (gaps.size() < least_stops) continue;
    std::sort(gaps.begin(), gaps.end());
    const double median = quantile(gaps, 0.5);
    const bool is_steady =
        median > tolerance && quantile(gaps, 0.1) >= median * 0.75 && quantile(gaps, 0.75) <= median * 1.75;
    if (is_steady) profile.fixed_gap[side] = median;
    usual_gaps.push_back(is_steady ? median : 0);
    // Stops far from the usual gap are the faults that a skin must not hide.
    widest =
        std::max(widest, *(std::upper_bound(gaps.begin(), gaps.end(), std::max(2 * median, median)) - 1));
    stops += gaps.size();
  }
  if (usual_gaps.empty() || (usual_gaps.size() == 1 && stops < least_stops_on_one_side)) return profile;
  const auto [least, most] = std::minmax_element(usual_gaps.begin(), usual_gaps.end());
  if (*least > 0 && *least >= *most / 2 &&
      *most <= thickest_skin_tiles * std::min(tile_.x, tile_.y) + tolerance / 16)
    profile.habits.skin = skin_for(widest, tile_);
  return profile;
}

LogProfile profile_of(const Scene& scene) {
  LogProfiler profiler;
  for (const SceneBox& box : scene.boxes) {
    const auto* log = std::get_if<Logged>(&box.drive);
    for (std::size_t index = 0; log != nullptr && index < log->moves->size() && !profiler.is_full(); ++index)
      profiler.add(*scene.map, (*log->moves)[index]);
  }
  return profiler.profile();
}

}  // namespace tilescope
