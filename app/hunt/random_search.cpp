// Independent random moves, and walks that feed each result back in.
#include "hunt/sampler.hpp"
#include "hunt/search.hpp"
#include "scene/drive.hpp"

namespace tilescope {
namespace {

constexpr std::uint64_t random_block = 2048;
constexpr std::uint64_t walk_block = 32768;
constexpr std::uint64_t walkers_per_block = 32;

struct Walker {
  Controls controls;
  Motion motion;
  Keys keys = 0;
  std::int64_t frames_held = 0;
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

void walk(const Search& search, const Sampler& sampler, std::uint64_t task, Stepper& stepper, Tally& tally) {
  Random random(search.options.seed, task);
  std::vector<Walker> walkers(walkers_per_block);
  Batch batch;
  batch.queries.resize(walkers.size());
  const auto respawn = [&](std::size_t index) {
    walkers[index] = new_walker(random, search.options.speed);
    batch.queries[index] = {{sampler.box(random), {}}};
  };
  for (std::size_t index = 0; index < walkers.size(); ++index) respawn(index);

  const Box level = search.map->box_of(search.map->cells());
  const std::uint64_t end = std::min((task + 1) * walk_block, search.options.moves);
  for (std::uint64_t order = task * walk_block; order < end; order += walkers.size()) {
    batch.queries.resize(std::min<std::uint64_t>(walkers.size(), end - order));
    for (std::size_t index = 0; index < batch.queries.size(); ++index) {
      batch.queries[index].step.move = next_move(walkers[index], random);
    }
    if (!batch.run(search, stepper, tally, order)) return;
    for (std::size_t index = 0; index < batch.queries.size(); ++index) {
      Query& query = batch.queries[index];
      settle(walkers[index].motion, query.step, batch.answers[index].result);
      query = query_after(query, batch.answers[index]);
      // One fault would otherwise be counted again on every later frame.
      const bool in_wall = batch.judgements[index].verdict == Verdict::embedded;
      if (in_wall || search.options.filter.accepts(batch.judgements[index]) ||
          !overlaps(query.step.box, level))
        respawn(index);
    }
  }
}

}  // namespace

Plan plan_random(const Search& search) {
  const auto sampler = std::make_shared<const Sampler>(*search.map, search.options, search.stop);
  const auto make_worker = [&search, sampler]() -> Plan::Worker {
    return [&search, sampler, batch = Batch()](std::uint64_t task, Stepper& stepper, Tally& tally) mutable {
      Random random(search.options.seed, task);
      batch.queries.resize(std::min(random_block, search.options.moves - task * random_block));
      for (Query& query : batch.queries) {
        query.step.box = sampler->box(random);
        query.step.move = sampler->move(random, query.step.box);
      }
      batch.run(search, stepper, tally, task * random_block);
    };
  };
  return {(search.options.moves + random_block - 1) / random_block, make_worker};
}

Plan plan_walk(const Search& search) {
  const auto sampler = std::make_shared<const Sampler>(*search.map, search.options, search.stop);
  const auto make_worker = [&search, sampler]() -> Plan::Worker {
    return [&search, sampler](std::uint64_t task, Stepper& stepper, Tally& tally) {
      walk(search, *sampler, task, stepper, tally);
    };
  };
  return {(search.options.moves + walk_block - 1) / walk_block, make_worker};
}

}  // namespace tilescope
