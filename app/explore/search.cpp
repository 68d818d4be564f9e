#include "explore/search.hpp"

#include "base/lists.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_levels_covered = 100;
constexpr std::size_t most_places_aimed_at = 4;  // Of one flaw.
constexpr std::uint32_t most_tries_of_aim = 10;
/// The floor that is chosen is the least tried of so many that are drawn.
constexpr int floors_drawn = 12;
constexpr std::int64_t episode_frames = 110;

}  // namespace

void KeySearch::begin_run(PlanRef plan) {
  plan_ = std::move(plan);
  placings_.clear();
  last_box_.reset();
  for (std::int64_t frame = 0; const PlanStep& step : *plan_) {
    if (step.placing && step.placing->on != ".") placings_.push_back(frame);
    frame += step.frames;
  }
  for (Floors& floors : levels_) floors.break_trail(true);
}

void KeySearch::add_aims(const JudgedMove& move) {
  const LogSegment& segment = *move.segment;
  if (!segment.played) return;
  for (const Flaw& flaw :
       flaws_of(*segment.played, segment.map, segment.solids, move.frame.start(), move.settings)) {
    const std::size_t count =
        std::min(flaw.places.size(), flaw.advice.severity == Severity::error ? most_places_aimed_at : 2);
    for (std::size_t index = 0; index < count; ++index) {
      const FlawPlace& place = flaw.places[index * flaw.places.size() / count];
      const auto is_there = [&](const Aim& aim) { return aim.place.spot == place.spot; };
      if (std::ranges::none_of(aims_, is_there)) aims_.push_back({place});
    }
  }
}

void KeySearch::add_movers(const std::map<std::string, Vec2>& movers) {
  for (const auto& [path, place] : movers) {
    // Godot names a node that a script has made by a number, which differs in the next run.
    if (!controls_.is_top_down && path.find('@') == std::string::npos &&
        std::ranges::count(aims_, path, &Aim::mover) == 0)
      aims_.push_back({{place, {}, {}, {}}, path});
  }
}

Floors* KeySearch::floors_of(const JudgedMove& move) {
  for (Floors& floors : levels_) {
    if (floors.coverage().level == move.segment->level) return &floors;
  }
  if (levels_.size() == (can_place_ ? 1 : most_levels_covered) || !is_finite(move.frame.start().at))
    return nullptr;
  levels_.emplace_back(move, controls_.is_top_down);
  if (can_place_) {
    starts_.resize(levels_.front().coverage().floors.size());
    add_aims(move);
  }
  return &levels_.back();
}

void KeySearch::add(const JudgedMove& move) {
  Floors* floors = floors_of(move);
  if (floors == nullptr) return;
  const Map& map = *floors->coverage().map;
  const Box end = move.frame.end();
  // The game's own respawn is no way that keys have found.
  bool is_placed = can_place_ && last_box_ &&
                   longest(move.frame.start().at - last_box_->at) > 2 * longest(map.layout().tile);
  for (; !placings_.empty() && placings_.front() <= move.game_frame(); placings_.pop_front())
    is_placed = true;
  if (is_placed) floors->break_trail(false);
  floors->add(move);
  last_box_ = end;

  const Cell cell = map.cell_at(end.center());
  if (!contains(grown(map.cells(), 2), cell)) return;
  Route& route = routes_[{move.segment->level, cell.x, cell.y}];
  // A route that ends in the air may end in a pit.
  const bool is_steady = controls_.is_top_down ||
                         std::abs(end.at.y - move.frame.start().at.y) <= std::abs(move.logged.move.x) / 2;
  if (!can_place_ && is_steady && (!route.plan || move.game_frame() < route.frames))
    route = {plan_, move.game_frame(), route.tries};
}

std::vector<LevelCoverage> KeySearch::coverage() const {
  return mapped(levels_, &Floors::coverage);
}

KeyNames KeySearch::keys_toward(Vec2 heading) const {
  KeyNames keys;
  for (const Axis axis : axes) {
    const std::string& key = controls_.toward(direction_on(axis, heading[axis] > 0));
    if (heading[axis] != 0 && !key.empty()) keys.push_back(key);
  }
  return keys;
}

Vec2 KeySearch::random_heading() {
  const auto step = [&] { return static_cast<double>(random_.below(3) - 1); };
  if (controls_.is_top_down) return {step(), step()};
  return {random_.chance(0.1) ? 0.0 : random_.chance(0.5) ? 1.0 : -1.0, 0};
}

void KeySearch::add_random_play(KeyPlan& plan, std::int64_t frames, Vec2 heading) {
  // A lip or a slope shows only to a player that keeps to the ground.
  const double jumpiness = controls_.jumps.empty() ? 0 : random_.pick(std::array{0.0, 0.3, 0.7});
  for (std::int64_t left = frames; left > 0;) {
    KeyNames keys = keys_toward(heading);
    if (!controls_.others.empty() && random_.chance(0.2)) keys.push_back(random_.pick(controls_.others));
    std::int64_t length = 4 + random_.below(36);
    if (random_.chance(jumpiness)) {
      KeyNames jumping = keys;
      jumping.push_back(random_.pick(controls_.jumps));
      add_step(plan, {std::min(length, left), jumping});
      left -= length;
      length = 2 + random_.below(14);
    }
    add_step(plan, {std::min(length, left), keys});
    left -= length;
    if (random_.chance(0.35)) heading = random_heading();
  }
}

void KeySearch::add_floor_episode(KeyPlan& plan) {
  if (starts_.empty()) {
    add_step(plan, placing_step({.on = "."}));
    return add_random_play(plan, 4 * episode_frames, random_heading());
  }
  const std::vector<Floor>& floors = levels_.front().coverage().floors;
  // Starts from floors that have been reached push out the edge of what keys are known to lead to.
  std::vector<std::size_t> reached;
  for (std::size_t index = random_.chance(0.35) ? 0 : floors.size(); index < floors.size(); ++index) {
    if (floors[index].visit == Floor::Visit::reached) reached.push_back(index);
  }
  const auto wear = [&](std::size_t index) { return floors[index].arrivals + 3 * starts_[index]; };
  const auto draw = [&] {
    return reached.empty() ? static_cast<std::size_t>(random_.below(std::ssize(floors)))
                           : random_.pick(reached);
  };
  std::size_t best = draw();
  for (int count = 1; count < floors_drawn; ++count) best = std::ranges::min(best, draw(), {}, wear);
  ++starts_[best];
  add_step(plan, placing_step({floors[best].feet}));
  add_random_play(plan, episode_frames, random_heading());
}

/// It rides the platform, falls onto it, or waits where that may come down on it.
void KeySearch::add_mover_episode(KeyPlan& plan, const Aim& aim, std::uint32_t tries) {
  const std::vector<Floor>& floors = levels_.front().coverage().floors;
  const double tile = levels_.front().coverage().map->layout().tile.y;
  const auto distance = [&](const Floor& floor) {
    const Vec2 apart = floor.feet - aim.place.spot;
    return 4 * std::abs(apart.x) + (apart.y > 0 ? apart.y : -8 * apart.y);
  };
  if (tries % 4 == 1 && !floors.empty()) {
    add_step(plan, placing_step({std::ranges::min(floors, {}, distance).feet}));
    return add_step(plan, {3 * episode_frames});
  }
  add_step(plan, placing_step({{0, tries % 4 == 2 ? -3 * tile : -1}, aim.mover}));
  add_step(plan, {episode_frames / 2});
  add_random_play(plan, tries == 0 ? 0 : episode_frames, random_heading());
}

/// Keys may change the player for good, as a drop does its mask. So it falls on a platform before any is
/// pressed.
void KeySearch::add_first_fall(KeyPlan& plan) {
  std::vector<Aim> movers = aims_;
  std::erase_if(movers, [](const Aim& aim) { return aim.mover.empty(); });
  if (movers.empty()) return;
  const double tile = levels_.front().coverage().map->layout().tile.y;
  add_step(plan, placing_step({{0, -tile}, random_.pick(movers).mover}));
  add_step(plan, {episode_frames / 2});
}

void KeySearch::add_aimed_episode(KeyPlan& plan, Aim& aim) {
  const std::uint32_t tries = aim.tries++;
  if (!aim.mover.empty()) return add_mover_episode(plan, aim, tries);
  const Floors& level = levels_.front();
  const FlawPlace& place = aim.place;
  const Vec2 way = unit_vector(main_direction(place.move));
  const double tile = level.coverage().map->layout().tile.x;
  // Its frames of settling are not judged, so the player must not fall into the flaw before they are over.
  const Vec2 before = feet_of(place.body) - way * (tile / 4) - Vec2{0, 0.5};
  if (tries == 0 && (controls_.is_top_down || way.y == 0) && level.has_room(before)) {
    add_step(plan, placing_step({before}));
    return add_step(plan, {episode_frames / 3, keys_toward(way)});
  }
  std::vector<Floor> near = level.coverage().floors;
  if (near.empty()) return;
  const auto distance = [&](const Floor& floor) {
    const Vec2 apart = floor.feet - feet_of(place.body);
    const bool is_wrong_side = place.encounter == Encounter::lifted && apart.y < 0;
    return length(apart) + (is_wrong_side ? 10 * tile : 0);
  };
  const std::int64_t rank = random_.below(std::min<std::int64_t>(std::ssize(near), 2 + 2 * tries));
  const auto chosen = near.begin() + static_cast<std::ptrdiff_t>(rank);
  std::ranges::stable_sort(near, {}, distance);
  const Vec2 apart = place.spot - chosen->feet;
  const Vec2 heading =
      per_axis([&](Axis axis) { return std::abs(apart[axis]) < tile / 2 ? 0 : apart[axis]; });
  KeyNames keys = keys_toward(heading);
  if (!controls_.jumps.empty() &&
      (place.encounter == Encounter::lifted || (heading.y < -tile && tries % 2 == 1)))
    keys.push_back(controls_.jumps.front());
  add_step(plan, placing_step({chosen->feet}));
  add_step(plan, {10 + random_.below(30), keys});
  add_random_play(plan, episode_frames / 2, heading);
}

RunSetup KeySearch::next_route(std::int64_t frames) {
  RunSetup run{{{lead_}}};
  Route* best = nullptr;
  double least_wear = HUGE_VAL;
  for (auto& [cell, route] : routes_) {
    // The cells that took longest to reach lie at the edge of what is known.
    const double wear =
        (1 + route.tries) * (0.1 + random_.unit()) / std::sqrt(static_cast<double>(route.frames + 1));
    if (!route.plan || route.frames > frames || wear >= least_wear) continue;
    least_wear = wear;
    best = &route;
  }
  if (best != nullptr) {
    ++best->tries;
    run.plan = part_of(*best->plan, 0, best->frames);
    run.logged_from = best->frames;
  }
  for (std::int64_t added = 0; added < frames; added += episode_frames)
    add_random_play(run.plan, episode_frames, random_heading());
  return run;
}

RunSetup KeySearch::next_run(std::int64_t frames) {
  if (!can_place_) return next_route(frames);
  RunSetup run{.plan = {{lead_}}, .is_peaceful = true};
  if (++runs_ % 3 == 0) add_first_fall(run.plan);
  add_random_play(run.plan, episode_frames, random_heading());
  for (std::int64_t planned = frames_of(run.plan), count = 0; planned < frames; ++count) {
    KeyPlan episode;
    const auto aim = std::ranges::min_element(aims_, {}, &Aim::tries);
    const bool is_aimed = aim != aims_.end() && aim->tries < most_tries_of_aim &&
                          (count % 3 == 0 || (aim->tries == 0 && count % 3 == 1));
    is_aimed ? add_aimed_episode(episode, *aim) : add_floor_episode(episode);
    planned += frames_of(episode);
    add_steps(run.plan, episode);
  }
  run.plan = part_of(run.plan, 0, frames);
  return run;
}

}  // namespace tilescope
