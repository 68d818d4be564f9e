#include "export/known_results.hpp"

#include <set>

#include "base/pause.hpp"
#include "export/usual_solvers.hpp"
#include "tilescope/obstacles.hpp"

namespace tilescope {
namespace {

/// These keep a test's size, and the time to export it, in step with its frames.
constexpr int most_paths = 24;
constexpr int paths_with_every_ending = 3;
constexpr std::size_t most_results_of_a_step = 80;
constexpr std::size_t most_endings_of_a_path = 16;
constexpr int most_skin_samples = 80;
/// Of the tolerance. Results that are this close count as one, and a long run may be off by it on every step.
constexpr double negligible_share = 1.0 / 4096;

/// How far around a likely result the judge is asked.
enum class Spread : std::uint8_t {
  rounding,
  /// For a result that is the next start, so that the two errors together are no fault. It has no room for a
  /// skin: what a skin excuses depends on the faces near each start, and a few samples cannot show that.
  half_tolerance,
  tolerance  ///< And the skin.
};

/// The distances at which it is asked, rising. A rectangle grows by one at a time, and so cannot jump a fault
/// that is as wide as the tolerance.
std::vector<double> sample_distances(const JudgeSettings& settings, double coordinate, Spread spread) {
  const double tolerance = settings.tolerance;
  const bool is_float = settings.habits.numbers == Numbers::float32;
  std::vector<double> distances{coordinate * 0x1p-50,
                                is_float ? coordinate * 0x1p-23 : tolerance * negligible_share};
  if (spread != Spread::rounding) distances.insert(distances.end(), {0.06 * tolerance, 0.45 * tolerance});
  if (spread == Spread::tolerance) {
    // Between whole numbers there is no result to look for.
    const double skin = settings.habits.numbers == Numbers::whole ? 0 : settings.habits.skin;
    const double count = std::max(1.0, std::ceil(skin / (0.9 * tolerance + coordinate * 0x1p-50)));
    for (int index = 0; index <= std::min<double>(count, most_skin_samples); ++index)
      distances.push_back(0.95 * tolerance + skin * index / count);
  }
  std::sort(distances.begin(), distances.end());
  distances.erase(std::unique(distances.begin(), distances.end()), distances.end());
  return distances;
}

/// One place and past that a box on a path may have. A result must be right from each.
struct Sample {
  Box box;
  History history;
};

/// Follows one path through a run of steps. Its first sample keeps to the path exactly.
class PathJudge {
 public:
  PathJudge(const Map& map, const JudgeSettings& settings, const FlatStep& first, bool heeds_drop)
      : map_(map), settings_(settings), heeds_drop_(heeds_drop), samples_{{first.query.step.box, {}}} {
    // A solver that has repeated the given results up to here has their past too.
    if (first.frame > 1) samples_.push_back({first.query.step.box, first.given_history});
  }

  Step step_for(const FlatStep& flat) const {
    Step step = flat.query.step;
    step.box = samples_.front().box;
    step.remainder = {};
    step.ignore_one_way = step.ignore_one_way && heeds_drop_;
    return step;
  }

  /// The results around `result` that share its verdict, unless the case does not allow that verdict.
  std::optional<KnownResults> results_around(const FlatStep& flat, const StepResult& result, Spread spread) {
    allow_pause();
    step_ = step_for(flat);
    result_ = result;
    History history = samples_.front().history;
    verdict_ = rule_on(settings_, map_, step_, {result}, &history).verdict;
    const bool is_allowed = flat.expected && flat.expected->verdict.value_or(verdict_) == verdict_;
    if (verdict_ == Verdict::invalid || (is_fault(verdict_) && !is_allowed)) return std::nullopt;

    // Where something stops the box, it ends in the same place from any start nearby. Elsewhere it goes the
    // same distance. So it does too once it must rest, and may no longer settle.
    const Vec2 lost = step_.box.at + result.tried.value_or(step_.move) - result.at;
    const Pair<bool> is_stopped = per_axis([&](Axis axis) {
      return kind_of(step_) == StepKind::move &&
             std::abs(lost[axis]) > settings_.tolerance * negligible_share;
    });
    for (const Pair<bool> rests : {Pair<bool>{false, false}, {false, true}, {true, false}, {true, true}}) {
      const Pair<bool> slides = per_axis([&](Axis axis) { return rests[axis] || !is_stopped[axis]; });
      is_relative_ = flat.is_placed ? Pair<bool>{} : slides;
      if (!holds_at({})) continue;
      grow(per_axis([&](Axis axis) {
        return slides[axis] && spread != Spread::tolerance ? Spread::rounding : spread;
      }));
      return described(flat);
    }
    return std::nullopt;
  }

  /// Moves on by the results last found. Four of the samples go to the corners of their rectangle.
  void advance() {
    const Vec2 start = samples_.front().box.at;
    const auto [low, high] = offsets_;
    const std::array<Vec2, 6> offsets{{{}, {}, low, high, {low.x, high.y}, {high.x, low.y}}};
    samples_.resize(offsets.size(), Sample(samples_.front()));
    for (std::size_t index = 0; index < offsets.size(); ++index) {
      Sample& sample = samples_[index];
      const StepResult result = result_from(sample.box.at - start, offsets.at(index));
      verdict_from(sample, result, {});
      sample.box = with_size(placed_at(step_.box, result.at), size_after());
    }
  }

 private:
  Vec2 size_after() const {
    return step_.wanted_size ? result_.size.value_or(step_.box.size) : step_.box.size;
  }

  Vec2 on_relative_axes(Vec2 value) const {
    return per_axis([&](Axis axis) { return is_relative_[axis] ? value[axis] : 0; });
  }

  StepResult result_from(Vec2 start_offset, Vec2 offset) const {
    StepResult result = result_;
    result.at = result.at + on_relative_axes(start_offset) + offset;
    return result;
  }

  Verdict verdict_from(Sample& sample, const StepResult& result, const Report& report) const {
    Step step = step_;
    step.box = sample.box;
    return rule_on(settings_, map_, step, {.result = result, .report = report}, &sample.history).verdict;
  }

  bool holds_at(Vec2 offset, const Report& report = {}) const {
    return std::ranges::all_of(samples_, [&](Sample sample) {
      return verdict_from(sample, result_from(sample.box.at - step_.box.at, offset), report) == verdict_;
    });
  }

  /// Where a side of the rectangle is tried: its ends, the result, and the start, since only a standstill may
  /// be a fault on a slope.
  std::set<double> places_along(Axis axis) const {
    const double standstill =
        std::clamp(step_.box.at[axis] - result_.at[axis], offsets_.low[axis], offsets_.high[axis]);
    return {offsets_.low[axis], 0.0, standstill, offsets_.high[axis]};
  }

  /// Moves each side of the rectangle outward for as long as the verdict holds along it.
  void grow(Pair<Spread> spread) {
    const Pair<std::vector<double>> distances = per_axis([&](Axis axis) {
      return sample_distances(settings_, std::abs(result_.at[axis]) + step_.box.size[axis], spread[axis]);
    });
    offsets_ = {};
    Sides open = flag::pushes;
    for (std::size_t index = 0; index < std::max(distances.x.size(), distances.y.size()); ++index) {
      for (const Direction side : directions) {
        const Axis axis = axis_of(side);
        if ((open & bit(side)) == 0 || index >= distances[axis].size()) continue;
        const double offset = is_positive(side) ? distances[axis][index] : -distances[axis][index];
        const std::set<double> along = places_along(other(axis));
        if (std::ranges::all_of(along,
                                [&](double across) { return holds_at(oriented(axis, offset, across)); })) {
          (is_positive(side) ? offsets_.high : offsets_.low)[axis] = offset;
        } else {
          open &= static_cast<Sides>(~bit(side));
        }
      }
    }
  }

  /// What a solver may report changes only as it nears a face or falls short, so the corners of the
  /// rectangle decide.
  bool allows(const Report& report) const {
    const auto [low, high] = offsets_;
    return holds_at({}, report) && holds_at(low, report) && holds_at(high, report) &&
           holds_at({low.x, high.y}, report) && holds_at({high.x, low.y}, report);
  }

  KnownResults described(const FlatStep& flat) const {
    const Vec2 middle = result_.at - on_relative_axes(step_.box.at);
    KnownResults known{.to = {middle + offsets_.low, middle + offsets_.high},
                       .is_relative = is_relative_,
                       .tried = result_.tried,
                       .size = size_after(),
                       .crushed = result_.crushed,
                       .drops = flat.query.step.ignore_one_way ? std::optional(heeds_drop_) : std::nullopt,
                       .verdict = verdict_};
    for (Sides sides = 0; sides <= flag::pushes; ++sides) {
      if (allows({.blocked = sides})) known.blocked.push_back(sides);
    }
    for (const bool grounded : {false, true}) {
      if (allows({.grounded = grounded})) known.grounded.push_back(grounded);
    }
    return known;
  }

  const Map& map_;
  const JudgeSettings& settings_;
  bool heeds_drop_;
  std::vector<Sample> samples_;

  // The result that was last asked about.
  Step step_{};
  StepResult result_{};
  Verdict verdict_ = Verdict::ok;
  Pair<bool> is_relative_{};
  Bounds offsets_{};  // From it: where the verdict is known to hold.
};

/// Results up to the last step of a run, and those with which the solvers that went this way ended it.
struct ResultPath {
  std::vector<StepResult> lead;
  std::vector<StepResult> endings;
};

/// Finds the rows for the steps from one placing of a box to the next.
struct RunSearch {
  const Map& map;
  const JudgeSettings& settings;
  const std::vector<UsualSolver>& solvers;
  std::span<const FlatStep> steps;
  std::span<std::vector<KnownRow>> rows;
  int paths_found = 0;
  int paths_added = 0;  ///< Of those, how many since add_paths() began.

  bool is_alike(const StepResult& a, const StepResult& b) const {
    return longest(a.at - b.at) <= settings.tolerance * negligible_share && a.tried == b.tried &&
           a.size == b.size && a.crushed == b.crushed;
  }

  bool covers(const KnownResults& wide, KnownResults other) const {
    const Bounds room = grown(wide.to, Vec2{1, 1} * (settings.tolerance * negligible_share));
    const bool is_inside = hull(room, other.to) == room;
    other.to = wide.to;
    return is_inside && other == wide;
  }

  /// The given result, at the place that the case expects if it names one.
  static StepResult expected_result(std::span<const FlatStep> rest) {
    const FlatStep& step = rest.front();
    StepResult result = step.given;
    const bool ends_frame = rest.size() == 1 || rest[1].frame != step.frame;
    if (step.expected && ends_frame) result.at = step.expected->at.value_or(result.at);
    return result;
  }

  /// The results of each usual solver over the whole run. Each path comes once.
  std::vector<ResultPath> usual_paths(bool heeds_drop) const {
    std::vector<ResultPath> paths(1);
    for (std::size_t index = 0; index + 1 < steps.size(); ++index)
      paths[0].lead.push_back(expected_result(steps.subspan(index)));
    paths[0].endings = {expected_result(steps.last(1))};
    for (const UsualSolver& solver : solvers) {
      std::vector<StepResult> path;
      Query query = without_state(steps.front().query);
      for (const FlatStep& flat : steps) {
        query.step = {query.step.box,         flat.query.step.move,
                      query.step.remainder,   flat.query.step.ignore_one_way && heeds_drop,
                      flat.query.step.solids, flat.query.step.wanted_size};
        query = query_after(query, {path.emplace_back(usual_result(solver, map, query.step))});
      }
      const auto is_same_path = [&](const ResultPath& other) {
        return std::equal(other.lead.begin(), other.lead.end(), path.begin(),
                          [&](const StepResult& a, const StepResult& b) { return is_alike(a, b); });
      };
      auto same = std::ranges::find_if(paths, is_same_path);
      if (same == paths.end()) same = paths.insert(same, {{path.begin(), path.end() - 1}, {}});
      same->endings.push_back(path.back());
    }
    return paths;
  }

  void add_row(std::size_t index, const KnownResults& results) const {
    std::vector<KnownRow>& known = rows[index];
    auto row = std::ranges::find_if(known, [&](const KnownRow& one) { return one.results == results; });
    if (row == known.end()) row = known.insert(row, {results, {}});
    row->paths.push_back(paths_found);
  }

  /// Nothing depends on the last step, so the plainest paths take every likely result there.
  std::vector<KnownResults> last_results(PathJudge& judge, std::vector<StepResult> likely) const {
    const FlatStep& last = steps.back();
    if (paths_added < paths_with_every_ending) {
      const std::vector<StepResult> more =
          likely_results(map, judge.step_for(last), settings.habits, solvers);
      likely.insert(likely.end(), more.begin(), more.end());
    }
    std::set<std::tuple<double, double, bool, double, double, bool, bool>> asked;
    std::vector<KnownResults> found;
    for (const StepResult& result : likely) {
      if (found.size() == (steps.size() == 1 ? most_results_of_a_step : most_endings_of_a_path)) break;
      const Vec2 rough = result.at / (settings.tolerance * negligible_share + 0x1p-40);
      const Vec2 tried = result.tried.value_or(Vec2());
      const std::tuple key{std::round(rough.x),
                           std::round(rough.y),
                           result.tried.has_value(),
                           tried.x,
                           tried.y,
                           result.size == last.query.step.wanted_size,
                           result.crushed};
      if (!asked.insert(key).second) continue;
      const std::optional<KnownResults> known = judge.results_around(last, result, Spread::tolerance);
      const auto covers_it = [&](const KnownResults& one) { return covers(one, *known); };
      if (known && std::ranges::none_of(found, covers_it)) found.push_back(*known);
    }
    return found;
  }

  /// Returns false, and adds nothing, if some step has no result that is right from all over the one before.
  bool add_path(const ResultPath& path, bool heeds_drop, Spread spread) {
    PathJudge judge(map, settings, steps.front(), heeds_drop);
    std::vector<KnownResults> lead;
    while (lead.size() < path.lead.size() && (lead.empty() || !lead.back().crushed)) {
      const auto known = judge.results_around(steps[lead.size()], path.lead[lead.size()], spread);
      if (!known) return false;
      lead.push_back(*known);
      judge.advance();
    }
    const bool is_crushed = !lead.empty() && lead.back().crushed;
    const std::vector<KnownResults> last =
        is_crushed ? std::vector<KnownResults>() : last_results(judge, path.endings);
    if (!is_crushed && last.empty()) return false;
    ++paths_found;
    for (std::size_t index = 0; index < lead.size(); ++index) add_row(index, lead[index]);
    for (const KnownResults& known : last) add_row(path.lead.size(), known);
    return true;
  }

  void add_paths(bool heeds_drop) {
    paths_added = 0;
    for (const ResultPath& path : usual_paths(heeds_drop)) {
      if (add_path(path, heeds_drop, Spread::half_tolerance) || add_path(path, heeds_drop, Spread::rounding))
        ++paths_added;
      if (paths_added == most_paths) return;
    }
  }
};

}  // namespace

std::vector<std::vector<KnownRow>> known_results(const Map& map, const JudgeSettings& settings,
                                                 std::span<const FlatStep> steps) {
  const bool is_round = std::ranges::any_of(steps, [&](const FlatStep& flat) {
    return obstacles_for(map, flat.query.step.solids, flat.query.step.box).is_round();
  });
  const std::vector<UsualSolver> solvers = usual_solvers(map, settings.habits, is_round);
  std::vector<std::vector<KnownRow>> rows(steps.size());
  for (std::size_t first = 0, end = 0; first < steps.size(); first = end) {
    bool drops = false;
    for (end = first; end < steps.size() && (end == first || !steps[end].is_placed); ++end)
      drops = drops || steps[end].query.step.ignore_one_way;
    RunSearch search{map, settings, solvers, steps.subspan(first, end - first),
                     std::span(rows).subspan(first)};
    search.add_paths(true);
    if (drops) search.add_paths(false);
  }
  return rows;
}

}  // namespace tilescope
