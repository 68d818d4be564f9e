// Independent random moves, and walks that feed each result back in.
#include "hunt/sampler.hpp"
#include "hunt/search.hpp"
#include "play/drive.hpp"

namespace tilescope {
namespace {

constexpr std::uint64_t random_block = 2048;
constexpr std::uint64_t rounds_with_a_foot = 8;
constexpr std::uint64_t walk_block = 32768;
constexpr std::uint64_t walkers_per_block = 32;

struct Walker {
  Controls controls;
  Motion motion;
  Keys keys = 0;
  std::int64_t frames_held = 0;
  FrameSteps steps{};
  Vec2 standing_size{};
};

Walker new_walker(Random& random, double speed) {
  // Tenths are what games use, and what doubles cannot hold.
  const auto amount = [&](double least, double most) {
    const double any = speed * random.between(least, most);
    return any >= 0.1 && random.chance(0.5) ? std::floor(any * 10) / 10 : any;
  };
  return {
      {random.chance(0.25), amount(0.05, 1), amount(0.02, 0.5), amount(0.5, 1), amount(0.02, 0.12), speed},
      {}};
}

Vec2 next_move(Walker& walker, Random& random) {
  if (walker.frames_held-- <= 0) {
    walker.keys = static_cast<Keys>(random.below(Index{jump_key} * 2));
    walker.frames_held = random.below(60);
  }
  apply_keys(walker.controls, walker.keys, walker.motion);
  return walker.motion.velocity;
}

/// A hunt's moves in parts of one size. The levels take equal turns, so that a solver is sent each only once.
struct Parts {
  std::uint64_t moves;
  std::uint64_t size;
  std::vector<Sampler> samplers;

  Parts(const Search& search, std::uint64_t largest)
      : moves(search.options.moves),
        size(std::min(largest, (moves + search.levels.size() - 1) / search.levels.size())) {
    for (const Terrain& level : search.levels) samplers.emplace_back(search, level);
  }

  std::uint64_t count() const { return (moves + size - 1) / size; }
  std::uint64_t first_move(std::uint64_t part) const { return std::min(part * size, moves); }
  const Sampler& sampler_of(std::uint64_t part) const {
    return samplers[static_cast<std::size_t>(part * samplers.size() / count())];
  }
};

/// Moves the walkers of one part side by side.
struct WalkWorker {
  const Search& search;
  std::shared_ptr<const Parts> parts;
  // These hold while a part is begun.
  const Sampler* sampler = nullptr;
  Random random{0};
  std::uint64_t order = 0;
  std::array<Walker, walkers_per_block> walkers{};
  Batch batch{};

  void respawn(std::size_t index) {
    Walker& walker = walkers[index] = new_walker(random, search.options.speed);
    walker.controls.top_down = walker.controls.top_down || search.settings.habits.floating;
    const auto [box, frame] = sampler->start(random);
    walker.steps.frame = frame;
    walker.standing_size = box.size;
    batch.queries[index] = {.step = {.box = box, .move = {}}};
    batch.pasts[index].clear();
  }

  void ask_next(std::size_t index) {
    Walker& walker = walkers[index];
    FrameSteps& steps = walker.steps;
    if (steps.is_done()) steps = {.frame = steps.frame + 1, .size = steps.size};
    if (!steps.last) {
      steps.move = nearest_move(search.settings.habits, next_move(walker, random));
      const std::optional<Vec2> crouched = sampler->crouched(walker.standing_size);
      if (crouched && random.chance(0.02))
        steps.size = steps.size == crouched ? walker.standing_size : crouched;
    }
    Query& query = batch.queries[index];
    steps.take_next(sampler->level(), search.settings.knows, query);
    // A run is played again as plain moves among the solids of its first.
    Batch::Past& past = batch.pasts[index];
    const Step& first = past.run.first.step;
    if (!steps.is_done() || kind_of(first) != StepKind::move || first.solids != query.step.solids)
      past.clear();
  }

  void take_answer(std::size_t index, const Box& level) {
    Query& query = batch.queries[index];
    const StepResult& result = batch.answers[index].result;
    if (walkers[index].steps.is_done()) settle(walkers[index].motion, query.step, result);
    query = query_after(query, batch.answers[index]);
    // One fault would otherwise be counted again on every later frame.
    const Ruling& ruling = batch.rulings[index];
    const bool faulty = ruling.verdict == Verdict::embedded || search.options.filter.accepts(ruling);
    // A solver that does not know a shape or a solid may have left the box anywhere in it.
    const bool is_lost = ruling.doubt > Doubt::bare_unknown;
    if (faulty || is_lost || result.crushed || !overlaps(query.step.box, level)) respawn(index);
  }

  bool operator()(std::uint64_t part, Stepper& stepper, Tally& tally, const TimeSlice& slice) {
    if (sampler == nullptr) {
      sampler = &parts->sampler_of(part);
      random = Random(search.options.seed, part);
      order = parts->first_move(part);
      batch = {.queries = std::vector<Query>(walkers.size()),
               .pasts = std::vector<Batch::Past>(walkers.size())};
      for (std::size_t index = 0; index < walkers.size(); ++index) respawn(index);
    }
    const MapRef& map = sampler->level().map;
    const Box level = map->box_of(map->cells());
    for (const std::uint64_t end = parts->first_move(part + 1); order < end;) {
      batch.queries.resize(static_cast<std::size_t>(std::min<std::uint64_t>(walkers.size(), end - order)));
      for (std::size_t index = 0; index < batch.queries.size(); ++index) ask_next(index);
      if (!batch.run(search, map, stepper, tally, order)) break;
      for (std::size_t index = 0; index < batch.queries.size(); ++index) take_answer(index, level);
      order += walkers.size();
      if (order < end && slice.is_over()) return false;
    }
    sampler = nullptr;
    return true;
  }
};

/// Only the solver can say how far its box may sink into a shape before the foot gets there. So a box that
/// has begun to do so goes on with the same move.
bool is_going_into_shape(const Search& search, const Map& map, const Batch& batch, std::size_t index) {
  const Step& step = batch.queries[index].step;
  const Box end = placed_at(step.box, batch.answers[index].result.at);
  return batch.rulings[index].verdict == Verdict::ok && step.solids.empty() && !step.wanted_size &&
         end != step.box && map.any(map.covered(end), flag::unknown) &&
         !can_start(map, end, {}, search.settings);
}

struct RandomWorker {
  const Search& search;
  std::shared_ptr<const Parts> parts;
  Batch batch{};

  bool operator()(std::uint64_t part, Stepper& stepper, Tally& tally, const TimeSlice& /*slice*/) {
    Random random(search.options.seed, part);
    const Sampler& sampler = parts->sampler_of(part);
    const MapRef& map = sampler.level().map;
    const bool has_foot = search.settings.habits.foot < search.options.most_size.x;
    const std::uint64_t most = has_foot ? random_block / rounds_with_a_foot : random_block;
    const std::uint64_t end = parts->first_move(part + 1);
    batch.rulings.clear();
    for (std::uint64_t order = parts->first_move(part); order < end; order += most) {
      batch.queries.resize(static_cast<std::size_t>(std::min(most, end - order)));
      for (std::size_t index = 0; index < batch.queries.size(); ++index) {
        if (index < batch.rulings.size() && is_going_into_shape(search, *map, batch, index)) {
          batch.queries[index] = query_after(batch.queries[index], batch.answers[index]);
        } else {
          sampler.draw(random, batch.queries[index]);
        }
      }
      if (!batch.run(search, map, stepper, tally, order)) break;
    }
    return true;
  }
};

}  // namespace

Plan plan_random(const Search& search) {
  const auto parts = std::make_shared<const Parts>(search, random_block);
  return {parts->count(), RandomWorker{search, parts}};
}

Plan plan_walk(const Search& search) {
  const auto parts = std::make_shared<const Parts>(search, walk_block);
  return {parts->count(), WalkWorker{search, parts}};
}

}  // namespace tilescope
