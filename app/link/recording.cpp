#include "link/recording.hpp"

#include <map>

#include "base/enum_table.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "link/space_check.hpp"
#include "scene/edits.hpp"
#include "scene/ranges.hpp"

namespace tilescope {

Vec2 origin_of(const GameSpace& space, const Map& map) {
  return space.origin.value_or(Vec2{0, space.y_up ? map.box_of(map.cells()).end().y : 0});
}

LoggedMove in_level_space(LoggedMove logged, const GameSpace& space, const Map& map) {
  const Vec2 origin = origin_of(space, map);
  const Vec2 anchor = row_of(anchor_infos, space.anchor).place;
  const auto vector = [&](Vec2 value) {
    return Vec2{value.x, space.y_up ? 0 - value.y : value.y} * space.scale;
  };
  const auto placed = [&](const Box& given) {
    const Vec2 size = given.size * space.scale;
    return Box{origin + vector(given.at) - Vec2{anchor.x * size.x, anchor.y * size.y}, size};
  };
  if (logged.to) logged.to = placed({*logged.to, logged.to_size.value_or(logged.from.size)}).at;
  logged.from = placed(logged.from);
  logged.move = vector(logged.move);
  if (logged.wanted_size) logged.wanted_size = *logged.wanted_size * space.scale;
  if (logged.to_size) logged.to_size = *logged.to_size * space.scale;
  std::vector<Solid> solids;
  for (const Solid& solid : logged.solids.view())
    solids.push_back({placed(solid.box), vector(solid.move), solid.one_way, solid.id});
  logged.solids = std::move(solids);
  if (logged.tried) logged.tried = vector(*logged.tried);
  return logged;
}

std::string mover_timing_warning(const SceneSolids& solids) {
  if (solids.top_speed() == 0) return {};
  return "the scene's moving solids make their Nth move with each box's Nth logged move. If the game's are "
         "elsewhere by then, take them out of the scene, and log them as \"solids\"";
}

RecordedScene with_recording(Scene scene, const Path& path, const GameSpace& space, const Warn& warn) {
  const std::string level = scene.source ? scene.source->choices.level : "";
  std::vector<std::pair<std::string, std::vector<LoggedMove>>> logs;
  std::map<std::string, std::size_t> log_of;
  std::size_t taken = 0;
  std::size_t elsewhere = 0;
  GivenHabits habits;
  SpaceCheck check;
  const auto take = [&](RecordedMove& move) -> std::string {
    if (!level.empty() && !move.level.empty() && !("/" + level).ends_with("/" + move.level)) {
      ++elsewhere;
      return {};
    }
    const LoggedMove logged = in_level_space(move.logged, space, *scene.map);
    if (std::string problem = logged_problem(logged, scene.map->layout().tile); !problem.empty())
      return problem;
    if (++taken > box_frame_limit)
      fail("{}:{}: past the limit of 10,000,000 box-frames in all", path.string(), move.line);
    check.add(move.logged, space, *scene.map);
    habits = move.habits;
    const auto [entry, is_new] = log_of.try_emplace(move.box, logs.size());
    if (is_new) logs.emplace_back(move.box, std::vector<LoggedMove>());
    logs[entry->second].second.push_back(logged);
    return {};
  };
  read_recording(path, take, warn);
  if (taken == 0) fail("{}: none of its moves is in level {}", path.string(), excerpt(level));
  if (elsewhere > 0) warn(fmt::format("left out {} in other levels", counted(elsewhere, "move")));
  if (const std::string warning = mover_timing_warning(scene.solids); !warning.empty()) warn(warning);
  SpaceAdvice advice = check.advice(space, *scene.map);

  scene.boxes.clear();
  scene.expect = {};
  for (auto& [name, log] : logs) {
    const Box first = log.front().from;
    scene.boxes.push_back({name, first, Logged{std::move(log)}});
  }
  if (std::none_of(scene.lanes.begin(), scene.lanes.end(),
                   [](const Lane& lane) { return lane.is<Recording>(); })) {
    add_lane(scene, {.source = Recording()});
    std::rotate(scene.lanes.begin(), scene.lanes.end() - 1, scene.lanes.end());
  }
  for (Lane& lane : scene.lanes) {
    if (lane.is<Recording>()) lane.options.habits = either(lane.options.habits, habits);
  }
  return {std::move(scene), std::move(advice)};
}

}  // namespace tilescope
