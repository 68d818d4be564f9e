#include "log/log_world.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "scene/ranges.hpp"
#include "scene/shapes.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_levels_compared = 1000;

ShapeRef shape_named(const Map& map, const std::string& name) {
  const auto own =
      std::ranges::find_if(map.shapes(), [&](const ShapeRef& shape) { return shape->name == name; });
  return own != map.shapes().end() ? *own : stock_shape(name);
}

/// A note's box, arrow or cell would be drawn in the wrong place, so only its words are kept.
void keep_words_of_notes(LoggedMove& logged) {
  for (auto& [key, json] : logged.extras) {
    if (key != "notes" || !json.starts_with('[')) continue;
    const JsonDocument document(json, key);
    std::vector<std::string> texts;
    for (const Json note : document.root()) {
      if (const Json words = note.is(Json::Kind::object) ? note["text"] : note)
        texts.push_back(words.spelled());
    }
    json = json_strings(texts);
  }
}

/// A scene holds only finite starts and moves. So such a move becomes one that stands still at the last good
/// place, and whose result is not finite, which the judge calls `invalid`.
void make_finite(LoggedMove& logged, Vec2 last_place) {
  const bool has_finite_start = is_finite(logged.from.at);
  const bool has_finite_move = is_finite(logged.move) && is_finite(logged.tried.value_or(Vec2{}));
  const bool has_finite_result = is_finite(logged.to.value_or(Vec2{}));
  if (!has_finite_start) logged.from.at = last_place;
  if (!has_finite_move) {
    logged.move = {};
    logged.tried.reset();
  }
  // The move of a teleport means nothing. A place that is lost is a fault even there.
  if (has_finite_start && has_finite_result && (has_finite_move || logged.skip)) return;
  logged.skip = false;
  if (has_finite_result) logged.to = Vec2{NAN, NAN};
  if (!has_finite_start || !has_finite_move)
    logged.extras.emplace_back("not_finite", json_string(has_finite_start ? "move" : "start"));
}

}  // namespace

void LogWorld::resume_after_cut() {
  if (own_level_ || !before_cut_) return;
  habits_ = either(habits_, before_cut_->habits.value_or(GivenHabits()));
  code_ = before_cut_->code;
  take_level(*before_cut_);
}

std::optional<RecordedLevel> LogWorld::logged_world() const {
  if (!own_level_) return before_cut_;
  RecordedLevel level = *own_level_;
  level.habits = habits_;
  level.code = code_;
  if (own_place_) level.map = own_place_->maps.current();
  return level;
}

std::string LogWorld::take(LogEntry& entry) {
  const bool may_begin_run =
      std::holds_alternative<RecordedLevel>(entry) || std::holds_alternative<GivenHabits>(entry) ||
      std::holds_alternative<Bookmark>(entry) || std::holds_alternative<BoxOrigin>(entry);
  if (!may_begin_run) resume_after_cut();
  std::string problem;
  std::visit(Overloaded{[&](RecordedMove& move) { problem = take_move(move); },
                        [&](RecordedLevel& level) {
                          if (level.habits && !own_level_) lasting_habits_ = habits_;
                          if (level.habits) habits_ = either(*level.habits, lasting_habits_);
                          solid_boxes_.clear();
                          take_level(std::move(level));
                        },
                        [&](const RecordedCells& cells) { problem = take_cells(cells); },
                        [&](const PolygonChange& change) { problem = take_polygons(change); },
                        [&](const GivenHabits& habits) { habits_ = either(habits, lasting_habits_); },
                        [&](CodeBlock& block) { code_.add(std::move(block)); },
                        [&](BoxOrigin& given) {
                          if (boxes_.size() < box_limit)
                            boxes_[given.box].origin =
                                std::make_shared<const Origin>(std::move(given.origin));
                        },
                        [&](LineSet& set) { code_.add(std::move(set)); },
                        [&](const Bookmark& mark) {
                          if (!is_left_out(last_level_)) judge_.add(mark);
                        }},
             entry);
  return problem;
}

bool LogWorld::is_left_out(const std::string& level) const {
  const std::string& only = setup_.only_level;
  return !only.empty() && !level.empty() && !is_level(only, level) && !is_level(level, only);
}

GameSpace LogWorld::space() const {
  GameSpace space = setup_.space;
  if (!own_level_) return space;
  if (!space.is_anchor_chosen) space.anchor = own_level_->anchor.value_or(space.anchor);
  if (own_level_->y_up) {
    space.y_up = true;
    space.origin = space.origin.value_or(Vec2{});
  }
  return space;
}

LogWorld::Place* LogWorld::place_of(const std::string& level) {
  if (own_level_) return own_place_ && !is_left_out(level) ? &*own_place_ : nullptr;
  if (!setup_.levels)
    fail("it has no map before its first move. Give the level that was played, or log a map line first");
  const Terrain& world = setup_.levels->of(level);
  if (!world.map) return nullptr;
  const auto known = level_places_.find(world.map.get());
  if (known != level_places_.end()) return &known->second;
  Place& place =
      level_places_.emplace(world.map.get(), Place{MapVersions(world.map), world.solids}).first->second;
  const SubjectRef file = setup_.levels->subject_of(level);
  place.played = std::make_shared<const PlayedLevel>(PlayedLevel{file ? file->origins : nullptr, file});
  return &place;
}

const LogSegmentRef& LogWorld::segment_of(Place& place, const std::string& level) {
  if (!place.segment || place.segment->level != level || place.segment->habits != habits_) {
    place.segment = std::make_shared<const LogSegment>(LogSegment{
        ++segments_, level, place.maps.current(), place.solids.top_speed() > 0 ? SceneSolids() : place.solids,
        habits_, own_level_ ? own_level_->tolerance : std::nullopt, place.differences,
        std::exchange(place.has_set, false), own_level_ ? own_level_->engine : Engine::own_code,
        place.played});
  }
  return place.segment;
}

std::string LogWorld::take_move(RecordedMove& move) {
  if (boxes_.size() >= box_limit && !boxes_.contains(move.box)) return "past the limit of 100,000 boxes";
  BoxCounts& counts = boxes_[move.box];
  ++counts.frames;
  if (own_level_ && !own_place_) return "its map could not be read";
  if (own_level_ && !own_level_->name.empty()) move.level = own_level_->name;
  last_level_ = move.level;
  Place* place = place_of(move.level);
  if (place == nullptr) {
    moves_without_level_ += setup_.only_level.empty() ? 1U : 0U;
    return {};
  }
  const Map& map = *place->maps.current();
  const GameSpace in_game = space();
  make_finite(move.logged, counts.last_place.value_or(Vec2{}));
  counts.last_place = is_finite(move.logged.to.value_or(Vec2{})) ? move.logged.to : move.logged.from.at;
  move.cut_error *= in_game.scale;
  LoggedMove logged = in_level_space(move.logged, in_game, map);
  if (std::string problem = logged_problem(logged, map.layout().tile); !problem.empty()) return problem;
  check_.add(move.logged, logged, map);

  const bool is_displaced = in_game.y_up || in_game.scale != 1 || origin_of(in_game, map) != Vec2{} ||
                            (own_level_ && own_level_->first_cell != Cell{});
  if (is_displaced) keep_words_of_notes(logged);
  logged.game_frame = logged.game_frame.value_or(counts.frames);
  if (place->solids.top_speed() > 0) {
    has_movers_ = true;
    std::vector<Solid> solids = place->solids.near(map, step_of(logged), counts.moves_taken++);
    solids.insert(solids.begin(), logged.solids.view().begin(), logged.solids.view().end());
    logged.solids = std::move(solids);
  }
  move.logged = std::move(logged);
  if (std::string problem = solid_boxes_.take(move, map); !problem.empty()) return problem;
  add_code(move);
  move.origin = counts.origin;
  const LogSegmentRef& segment = segment_of(*place, move.level);
  judge_.add(segment, std::move(move));
  return {};
}

/// A log that has lost its start may name a set of lines that it never gives. The move then counts as not
/// traced.
void LogWorld::add_code(RecordedMove& move) const {
  move.code = code_.code();
  if (move.ran_id) move.ran = code_.set_with(*move.ran_id);
  if (move.ran) move.logged.extras.emplace_back("ran", move.ran->json);
}

void LogWorld::take_level(RecordedLevel given) {
  const MapRef map = std::move(given.map);
  if (!map && !own_level_ && setup_.levels) return;
  const RecordedLevel& level = own_level_.emplace(std::move(given));
  last_level_ = level.name;
  own_place_.reset();
  if (!map) return;
  Place& place = own_place_.emplace(Place{MapVersions(map)});
  if (is_left_out(level.name)) return;
  const SubjectRef file = file_of(level, *map);
  const OriginsRef origins = level.origins || !file ? level.origins : file->origins;
  place.played = std::make_shared<const PlayedLevel>(
      PlayedLevel{origins, file, !file || level.engine != Engine::bump, level.engine});
  if (!setup_.levels) return;
  if (compared_.size() < most_levels_compared && !compared_.contains(level.name)) compare(*map, level.name);
  if (const auto known = compared_.find(level.name);
      known != compared_.end() && known->second && known->second->layout == map->layout())
    place.differences = known->second;
}

/// Only a level's file has its art. It is of no use if the game has put the level elsewhere, or rebuilt it.
SubjectRef LogWorld::file_of(const RecordedLevel& level, const Map& map) {
  if (files_.size() >= most_levels_compared && !files_.contains(level.name)) return nullptr;
  return remembered(files_, level.name, [&]() -> SubjectRef {
    SubjectRef file = setup_.levels ? setup_.levels->subject_of(level.name) : nullptr;
    const Path scene = setup_.folder / level.name;
    const bool names_file = level.engine == Engine::godot
                                ? scene.has_extension({".tscn"})
                                : level.engine == Engine::bump && scene.has_extension({".lua"});
    if (!setup_.levels && names_file && file_exists(scene) && is_in_folder(scene, setup_.folder))
      file = subject_if_there({scene, {}});
    if (!file) return nullptr;
    const MapDifferences differences = differences_between(map, {file->map, file->solids}, level.name);
    const auto filled = static_cast<std::size_t>(
        std::ranges::count_if(map.data(), [](unsigned flags) { return flags != 0; }));
    // With bump.lua the map may be blank, since each move brings its own walls.
    if (level.engine == Engine::bump && filled == 0) return file;
    return differences.grids.empty() && 10 * differences.count <= filled ? file : nullptr;
  });
}

void LogWorld::compare(const Map& map, const std::string& level) {
  const Terrain counterpart = setup_.levels->counterpart_of(level, compared_.empty());
  std::shared_ptr<const MapDifferences>& kept = compared_[level];
  if (!counterpart.map) return;
  kept = std::make_shared<const MapDifferences>(differences_between(map, counterpart, level));
  if (!summary_of(*kept).empty()) setup_.on_differences(kept);
}

std::string LogWorld::take_cells(const RecordedCells& cells) {
  if (!own_level_ && !setup_.levels) return "cells are set before there is a map";
  Place* place = place_of(cells.level.empty() || own_level_ ? last_level_ : cells.level);
  if (place == nullptr) return {};
  const Map& map = *place->maps.current();
  std::vector<CellEdit> edits;
  std::string problem;
  for (const CellChange& change : cells.changes) {
    const Cell cell = change.cell + (own_level_ ? own_level_->first_cell : Cell{});
    const ShapeRef shape = change.shape.empty() ? nullptr : shape_named(map, change.shape);
    if (!change.shape.empty() && !shape) problem = fmt::format("there is no shape {}", excerpt(change.shape));
    if (!contains(map.cells(), cell)) {
      problem = fmt::format("cell ({}, {}) is outside the map", change.cell.x, change.cell.y);
    } else {
      edits.push_back({.cell = cell, .tile = change.tile, .shape = shape});
    }
  }
  edit_cells(*place, std::move(edits));
  return problem;
}

std::string LogWorld::take_polygons(const PolygonChange& change) {
  if (!own_level_) return "polygons change before the log has given a map";
  if (!own_place_) return {};
  const MapRef& map = own_place_->maps.current();
  RecordedLevel& level = *own_level_;
  PolygonMap::Effect effect;
  try {
    if (!level.polygons) level.polygons = PolygonMap(map, map->cells(), level.y_up, {});
    effect = level.polygons->apply(change, *map);
  } catch (const Error& error) {
    // What is left is not the game's map, and a move that is judged in it could raise a false alarm.
    own_place_.reset();
    return error.what();
  }
  if (effect.grown) {
    level.map = share(std::move(*effect.grown));
    level.first_cell = level.polygons->corner_of_rows();
    take_level(std::move(level));
  }
  if (own_place_) edit_cells(*own_place_, std::move(effect.edits));
  return {};
}

void LogWorld::edit_cells(Place& place, std::vector<CellEdit> edits) {
  const Map& map = *place.maps.current();
  const auto is_so_already = [&](const CellEdit& edit) { return cell_state(map, edit.cell) == edit; };
  if (std::ranges::all_of(edits, is_so_already)) return;
  // The segment holds the last version of the map, which can be used again once nothing does.
  place.segment = nullptr;
  place.has_set = true;
  place.maps.apply(std::move(edits));
}

SpaceAdvice LogWorld::advice() const {
  if (own_place_) return check_.advice(space(), *own_place_->maps.current());
  return setup_.levels && !own_level_ ? check_.advice(space(), *setup_.levels->of("").map) : SpaceAdvice();
}

std::string LogWorld::mover_warning() const {
  if (!has_movers_) return {};
  return "the scene's moving solids make their Nth move with each box's Nth logged move. If the game's are "
         "elsewhere by then, take them out of the scene, and log them as \"solids\"";
}

}  // namespace tilescope
