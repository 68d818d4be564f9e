#include "analysis/habits/log_profile.hpp"

#include "analysis/habits/measure_habits.hpp"
#include "play/round_corners.hpp"
#include "tilescope/faces.hpp"

namespace tilescope {
namespace {

/// Fewer stops on a side could be chance.
constexpr std::size_t least_stops = 3;
constexpr std::size_t least_stops_on_one_side = 30;
/// A skin shows within so many stops from afar.
constexpr std::size_t arrivals_to_show_skin = 12;
/// Past the first `moves_profiled`, a side that has this many stops takes no more.
constexpr std::size_t enough_stops = 1000;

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

void LogProfiler::add_stop(const Map& map, const LoggedMove& logged, Axis axis) {
  const double tolerance = default_tolerance(map);
  const double move = logged.tried.value_or(logged.move)[axis];
  const double end = (*logged.to)[axis];
  const Direction side = direction_on(axis, move > 0);
  const double short_by = (logged.from.at[axis] + move - end) * (move > 0 ? 1 : -1);
  Stops& stops = stops_[static_cast<std::size_t>(side)];
  if (move == 0 || short_by <= tolerance || (is_full() && stops.all.size() >= enough_stops)) return;
  const FaceSearch ahead{.side = side,
                         .least_gap = -tolerance,
                         .most_gap = std::min(short_by + tile_[axis] / 8, tile_[axis]),
                         .margin = -tolerance};
  const std::optional<Face> face = first_face(map, {*logged.to, logged.from.size}, ahead);
  if (!face) return;
  const double thickest_skin = thickest_skin_tiles * tile_[axis];
  stops.all.push_back(face->gap);
  bool is_news = 4 * stops.all.size() > 5 * stops.count_at_revision;
  if (const double gone = std::abs(end - logged.from.at[axis]); gone > thickest_skin) {
    stops.arrivals.push_back(face->gap);
    if (is_whole_step(gone, tolerance)) ++stops.whole_arrivals;
    ++arrivals_;
    arrives_flush_ = arrives_flush_ || face->gap <= tolerance / 64;
    is_news = is_news || stops.arrivals.size() <= arrivals_to_show_skin;
  }
  if (face->gap > std::max(1.1 * stops.widest_skin, tolerance) && face->gap <= thickest_skin) {
    stops.widest_skin = face->gap;
    is_news = true;
  }
  if (!is_news) return;
  stops.count_at_revision = stops.all.size();
  ++revision_;
}

void LogProfiler::add(const Map& map, const LoggedMove& logged, std::string_view box) {
  if (logged.skip || !logged.to || !is_finite(*logged.to) || logged.wanted_size) return;
  const Step step{logged.from, logged.move};
  // The result may be anywhere, and must not be too far to count cells to.
  if (!within_limits(map, step) || !within_limits(map, {{*logged.to, logged.from.size}, {}}) ||
      (logged.tried && !within_limits(map, {logged.from, *logged.tried})))
    return;
  tile_ = map.layout().tile;
  numbers_.add(map, logged, is_full());
  // What a corner does to a round box is no habit.
  if (!is_near_arc(map, step, *logged.to)) {
    for (const Axis axis : axes) add_stop(map, logged, axis);
    const StepResult result{.at = *logged.to, .tried = logged.tried};
    const bool arrives = result.at == step.box.at + step.move;
    corners_.add(map, logged,
                 arrives ? result.at : allowed_target(step, result, habits_of(numbers_.possible())), box);
    grounded_.add(map, logged);
  }
  ++moves_;

  const GivenHabits habits = habits_besides_skin();
  if (habits == at_revision_ && numbers_.ends_whole() == ended_whole_) return;
  at_revision_ = habits;
  ended_whole_ = numbers_.ends_whole();
  ++revision_;
}

GivenHabits LogProfiler::habits_besides_skin() const {
  GivenHabits habits = numbers_.measured();
  habits.nudge = corners_.measured();
  if (grounded_.means_stopped()) habits.grounded_if_stopped = true;
  return habits;
}

GivenHabits LogProfiler::possible_habits() const {
  GivenHabits habits = numbers_.possible();
  habits.nudge = corners_.possible();
  if (grounded_.may_mean_stopped()) habits.grounded_if_stopped = true;
  if (!arrives_flush_ && arrivals_ < arrivals_to_show_skin)
    habits.skin = thickest_skin_tiles * std::min(tile_.x, tile_.y);
  return habits;
}

LogProfile LogProfiler::profile() const {
  LogProfile profile{.habits = habits_besides_skin(), .ends_whole = numbers_.ends_whole()};
  add_gaps(profile);
  return profile;
}

/// Fills in `fixed_gap`, and the skin if the sides agree on one.
void LogProfiler::add_gaps(LogProfile& profile) const {
  const double tolerance = std::min(tile_.x, tile_.y) / 1024;
  const double thickest_skin = thickest_skin_tiles * std::min(tile_.x, tile_.y) + tolerance / 16;
  std::vector<double> usual_gaps;
  double widest = 0;
  std::size_t stops = 0;
  for (std::size_t side = 0; side < stops_.size(); ++side) {
    const Stops& on_side = stops_[side];
    if (on_side.all.size() < least_stops) {
      // One stop is too few to measure a gap by, but enough to show that there is none.
      if (!on_side.arrivals.empty() && std::ranges::max(on_side.arrivals) <= tolerance / 64)
        usual_gaps.push_back(0);
      continue;
    }
    // An engine may land the box a margin away, and let it settle closer.
    profile.fixed_gap[side] = steady_gap(on_side.arrivals, tolerance);
    const std::optional<double> steady = steady_gap(on_side.all, tolerance);
    // A box whose move is cancelled also keeps one distance while it presses on, but it never arrives there.
    const bool is_kept = steady && (*steady <= thickest_skin || !on_side.arrivals.empty());
    if (!profile.fixed_gap[side] && is_kept) profile.fixed_gap[side] = steady;
    const bool has_margin =
        on_side.arrivals.size() >= least_stops && 2 * on_side.whole_arrivals <= on_side.arrivals.size();
    const double landing = has_margin ? quantile(on_side.arrivals, 0.75) : 0;
    const double usual = profile.fixed_gap[side].value_or(landing > tolerance ? landing : 0);
    usual_gaps.push_back(usual);
    // Stops far from the usual gap are the faults that a skin must not hide.
    for (const double gap : on_side.all) widest = std::max(widest, gap <= 2 * usual ? gap : 0);
    stops += on_side.all.size();
  }
  if (usual_gaps.empty() || (usual_gaps.size() == 1 && stops < least_stops_on_one_side)) return;
  const auto [least, most] = std::ranges::minmax_element(usual_gaps);
  if (*least > 0 && *least >= *most / 2 && *most <= thickest_skin)
    profile.habits.skin = skin_for(widest, tile_);
}

LogProfile profile_of(const Scene& scene) {
  LogProfiler profiler;
  for (const SceneBox& box : scene.boxes) {
    const auto* log = std::get_if<Logged>(&box.drive);
    for (std::size_t index = 0; log != nullptr && index < log->moves->size() && !profiler.is_full(); ++index)
      profiler.add(*scene.map, (*log->moves)[index], box.name);
  }
  return profiler.profile();
}

}  // namespace tilescope
