#include "analysis/habits/log_profile.hpp"

#include "analysis/habits/measure_habits.hpp"
#include "tilescope/faces.hpp"

namespace tilescope {
namespace {

/// Fewer stops on a side, or fewer telling numbers, could be chance.
constexpr std::size_t least_stops = 3;
constexpr std::size_t least_stops_on_one_side = 30;
constexpr std::size_t least_long_floats = 20;

double quantile(std::vector<double> gaps, double share) {
  const auto place = gaps.begin() + std::lround(share * static_cast<double>(gaps.size() - 1));
  std::nth_element(gaps.begin(), place, gaps.end());
  return *place;
}

/// The median, if nearly all gaps are like it and it is not flush.
std::optional<double> steady_gap(const std::vector<double>& gaps, double tolerance) {
  if (gaps.size() < least_stops) return std::nullopt;
  const double median = quantile(gaps, 0.5);
  const bool is_steady =
      median > tolerance && quantile(gaps, 0.2) >= median * 0.75 && quantile(gaps, 0.8) <= median * 1.75;
  return is_steady ? std::optional(median) : std::nullopt;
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
    // A box that a tile has stopped ends on a whole number in any game, so that shows no rounding.
    const auto is_on_line = [&](double edge) {
      return std::abs(std::remainder(map.ruler(axis).in_cells(edge), 1)) <= Ruler::doubt;
    };
    if (!is_on_line(end) && !is_on_line(end + logged.from.size[axis]))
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
    const std::optional<Face> face = first_face(map, {*logged.to, logged.from.size}, ahead);
    if (!face) continue;
    Stops& stops = stops_[static_cast<std::size_t>(side)];
    stops.all.push_back(face->gap);
    if (std::abs(end - logged.from.at[axis]) > thickest_skin_tiles * tile_[axis])
      stops.arrivals.push_back(face->gap);
  }
}

LogProfile LogProfiler::profile() const {
  LogProfile profile{.ends_whole = moves_ > 0 && all_whole_ && has_fraction_};
  if (profile.ends_whole) profile.habits.numbers = Numbers::whole;
  if (all_floats_ && long_floats_ >= least_long_floats) profile.habits.numbers = Numbers::float32;

  const double tolerance = std::min(tile_.x, tile_.y) / 1024;
  const double thickest_skin = thickest_skin_tiles * std::min(tile_.x, tile_.y) + tolerance / 16;
  std::vector<double> usual_gaps;
  double widest = 0;
  std::size_t stops = 0;
  for (std::size_t side = 0; side < stops_.size(); ++side) {
    const Stops& on_side = stops_[side];
    if (on_side.all.size() < least_stops) continue;
    // An engine may land the box a margin away, and let it settle closer.
    profile.fixed_gap[side] = steady_gap(on_side.arrivals, tolerance);
    const std::optional<double> steady = steady_gap(on_side.all, tolerance);
    // A box whose move is cancelled also keeps one distance while it presses on, but it never arrives there.
    const bool is_kept = steady && (*steady <= thickest_skin || !on_side.arrivals.empty());
    if (!profile.fixed_gap[side] && is_kept) profile.fixed_gap[side] = steady;
    const double landing = on_side.arrivals.size() >= least_stops ? quantile(on_side.arrivals, 0.75) : 0;
    const double usual = profile.fixed_gap[side].value_or(landing > tolerance ? landing : 0);
    usual_gaps.push_back(usual);
    // Stops far from the usual gap are the faults that a skin must not hide.
    for (const double gap : on_side.all) widest = std::max(widest, gap <= 2 * usual ? gap : 0);
    stops += on_side.all.size();
  }
  if (usual_gaps.empty() || (usual_gaps.size() == 1 && stops < least_stops_on_one_side)) return profile;
  const auto [least, most] = std::ranges::minmax_element(usual_gaps);
  if (*least > 0 && *least >= *most / 2 && *most <= thickest_skin)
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
