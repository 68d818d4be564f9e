// Whether a hunt's faults look like a game's habits.
#include "analysis/habits/measure_habits.hpp"
#include "hunt/levels.hpp"
#include "hunt/search.hpp"

namespace tilescope {
namespace {

constexpr std::uint64_t moves_tried = 4096;

std::uint64_t count_faults(Search search, Stepper& stepper) {
  search.options.moves = std::min(search.options.moves, moves_tried);
  search.levels.resize(1);
  const Plan plan = plan_random(search);
  Tally tally;
  for (std::uint64_t part = 0; part < plan.parts; ++part) plan.work(part, stepper, tally, {});
  return tally.faults;
}

}  // namespace

std::optional<HabitAdvice> advise_on_habits(const Search& search, const Terrain& given, Stepper& stepper,
                                            std::uint64_t faults) {
  const GivenHabits known = either(search.lane.options.habits, stepper.declared().habits);
  GivenHabits measured = measure_habits(stepper, {given.map->layout().tile, search.options.least_size},
                                        search.options.speed, search.stop);
  if (!search.options.is_generated) measured.one_way.reset();
  if (measured.max_move > straight_length({search.options.speed, search.options.speed}))
    measured.max_move.reset();
  Search with_habits = search;
  with_habits.settings.habits = habits_of(either(known, measured));
  if (with_habits.settings.habits == search.settings.habits) return std::nullopt;
  with_habits.levels = levels_to_search(given, search.options, with_habits.settings.habits);

  stepper.set_muted(true);
  const HabitAdvice sampled{either(search.lane.options.habits, measured), count_faults(search, stepper),
                            count_faults(with_habits, stepper)};
  if (!is_worth_advising(sampled) || stepper.has_given_up()) return std::nullopt;
  const double share_left = static_cast<double>(sampled.faults_left) / static_cast<double>(sampled.faults);
  const auto faults_left = static_cast<std::uint64_t>(std::round(static_cast<double>(faults) * share_left));
  return HabitAdvice{
      .habits = sampled.habits, .faults = faults, .faults_left = faults_left, .is_estimate = true};
}

}  // namespace tilescope
