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
  logged.from.size = logged.from.size * space.scale;
  const Vec2 anchor = row_of(anchor_infos, space.anchor).place;
  const auto vector = [&](Vec2 value) {
    return Vec2{value.x, space.y_up ? 0 - value.y : value.y} * space.scale;
  };
  const auto point = [&](Vec2 value) {
    return origin + vector(value) - Vec2{anchor.x * logged.from.size.x, anchor.y * logged.from.size.y};
  };
  logged.from.at = point(logged.from.at);
  logged.move = vector(logged.move);
  if (logged.to) logged.to = point(*logged.to);
  if (logged.tried) logged.tried = vector(*logged.tried);
  return logged;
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
