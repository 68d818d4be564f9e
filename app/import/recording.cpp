#include "import/recording.hpp"

#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/ranges.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

constexpr std::size_t space_samples = 400;

bool is_bad_start(const LoggedMove& in_game, const GameSpace& space, const Map& map) {
  const Box box = in_level_space(in_game, space, map).from;
  return !overlaps(box, map.box_of(map.cells())) || !is_free(map, grown(box, box.size * -0.05));
}

}  // namespace

Vec2 origin_of(const GameSpace& space, const Map& map) {
  return space.origin.value_or(Vec2{0, space.y_up ? map.box_of(map.cells()).end().y : 0});
}

LoggedMove in_level_space(LoggedMove logged, const GameSpace& space, const Map& map) {
  const Vec2 origin = origin_of(space, map);
  logged.from.size = logged.from.size * space.scale;
  constexpr std::array<Vec2, 3> anchors{{{0, 0}, {0.5, 0.5}, {0.5, 1}}};
  const Vec2 anchor = anchors[static_cast<std::size_t>(space.anchor)];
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

void SpaceCheck::add(const LoggedMove& in_game, const GameSpace& space, const Map& map) {
  if (in_game.skip) return;
  if (samples_.size() < space_samples && (starts_ < space_samples / 4 || starts_ % 16 == 0))
    samples_.push_back(in_game);
  ++starts_;
  bad_starts_ += is_bad_start(in_game, space, map) ? 1U : 0U;
}

std::string SpaceCheck::advice(const GameSpace& space, const Map& map) const {
  if (2 * bad_starts_ <= starts_) return {};
  // The likeliest reading has few bad starts, and many that rest on a floor.
  std::string best;
  std::ptrdiff_t best_score = 0;
  for (const double scale : {space.scale, map.layout().tile.x}) {
    for (const bool y_up : {false, true}) {
      for (std::size_t anchor = 0; anchor < anchor_names.size(); ++anchor) {
        const GameSpace tried{static_cast<BoxAnchor>(anchor), y_up, scale, space.origin};
        const auto good = std::count_if(samples_.begin(), samples_.end(), [&](const LoggedMove& sample) {
          return !is_bad_start(sample, tried, map);
        });
        const auto resting = std::count_if(samples_.begin(), samples_.end(), [&](const LoggedMove& sample) {
          const Box box = in_level_space(sample, tried, map).from;
          return !is_free(map, {box.at + Vec2{0, box.size.y * 0.04}, box.size});
        });
        if (10 * good < 9 * std::ssize(samples_) || good + resting <= best_score) continue;
        best_score = good + resting;
        best = fmt::format(" These fit: --anchor {}{}{}", anchor_names[anchor], y_up ? " --y-up" : "",
                           scale != 1 ? " --scale " + exact(scale) : "");
      }
    }
  }
  return fmt::format(
      "{} of {} starts are in walls or off the map. If the game uses other coordinates, convert them with "
      "--anchor, --y-up, --scale and --origin.{}",
      with_commas(bad_starts_), with_commas(starts_), best);
}

Scene with_recording(Scene scene, const Path& path, const GameSpace& space, const Warn& warn) {
  const std::string level = scene.source ? scene.source->choices.level : "";
  std::vector<std::pair<std::string, std::vector<LoggedMove>>> logs;
  std::map<std::string, std::size_t> log_of;
  std::size_t taken = 0;
  std::size_t elsewhere = 0;
  SpaceCheck check;
  const auto take = [&](RecordedMove& move) {
    if (!level.empty() && !move.level.empty() && !("/" + level).ends_with("/" + move.level)) {
      ++elsewhere;
      return;
    }
    const LoggedMove logged = in_level_space(move.logged, space, *scene.map);
    at_place(fmt::format("{}:{}", path.string(), move.line), [&] {
      refuse(logged_problem(logged, scene.map->layout().tile));
      if (++taken > box_frame_limit) fail("past the limit of 10,000,000 box-frames in all");
    });
    check.add(move.logged, space, *scene.map);
    const auto [entry, is_new] = log_of.try_emplace(move.box, logs.size());
    if (is_new) logs.emplace_back(move.box, std::vector<LoggedMove>());
    logs[entry->second].second.push_back(logged);
  };
  read_recording(path, take, warn);
  if (taken == 0) fail("{}: none of its moves is in level {}", path.string(), excerpt(level));
  if (elsewhere > 0) warn(fmt::format("left out {} in other levels", counted(elsewhere, "move")));
  if (const std::string advice = check.advice(space, *scene.map); !advice.empty()) warn(advice);

  scene.boxes.clear();
  scene.expect = {};
  for (auto& [name, log] : logs) {
    const Box first = log.front().from;
    scene.boxes.push_back({name, first, Logged{std::move(log)}});
  }
  if (find_lane(scene, "recording") == nullptr)
    scene.lanes.insert(scene.lanes.begin(), {.spec = "recording"});
  return scene;
}

}  // namespace tilescope
