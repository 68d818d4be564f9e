#include "explore/floors.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/text.hpp"
#include "lint/regions.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

/// Clear of any margin that an engine keeps.
constexpr double clearance = 0.5;

Box standing_on(const Box& body, Vec2 feet) {
  return placed_at(body, feet - Vec2{body.size.x / 2, body.size.y});
}

/// Where the body stands on that cell, if it can. On a slope it stands higher than the cell's middle.
std::optional<Vec2> feet_on(const Map& map, const Box& body, Cell cell) {
  constexpr int steps_a_tile = 8;
  if (map.tile(cell) == Tile::empty || map.tile(neighbour(cell, Direction::up)) == Tile::solid)
    return std::nullopt;
  const Box area = map.box_of(cell);
  const bool is_shaped = map.tile(cell) == Tile::unknown;
  const bool may_be_inside = is_shaped && std::ranges::none_of(map.pieces(cell), &ScaledPiece::one_way);
  for (const double aside : {0.0, -0.5, 0.5}) {
    for (int step = may_be_inside ? 1 - steps_a_tile : 0; step <= (is_shaped ? steps_a_tile / 2 : 0);
         ++step) {
      const Vec2 feet{area.center().x + aside * body.size.x,
                      area.at.y - step * area.size.y / steps_a_tile - clearance};
      const Box box = standing_on(body, feet);
      // Under a tilted plank the box fits too, with nothing to stand on.
      if (is_free(map, box) &&
          (!may_be_inside || !is_free(map, placed_at(box, box.at + Vec2{0, area.size.y / 4}))))
        return feet;
    }
  }
  return std::nullopt;
}

bool is_supported(const Map& map, const Box& box) {
  constexpr double reach = 2 * clearance;
  const Box sole{{box.at.x, box.end().y - reach}, {box.size.x, 2 * reach}};
  bool is_on_one_way = map.any(map.covered(sole), flag::one_way);
  for_each_cell(map.covered(sole), [&](Cell cell) {
    is_on_one_way = is_on_one_way || std::ranges::any_of(map.pieces(cell), &ScaledPiece::one_way);
  });
  return is_on_one_way || !is_free(map, placed_at(box, box.at + Vec2{0, reach}));
}

std::optional<Vec2> feet_beside_wall(const Map& map, const Box& body, Cell cell) {
  if (map.tile(cell) == Tile::solid || !map.any(grown(range_of(cell), 1), flag::wall)) return std::nullopt;
  const Box area = map.box_of(cell);
  const Box room = grown(Box{area.center() - body.size / 2, body.size}, {clearance, clearance});
  const std::optional<Vec2> at = nearest_free(map, room, area.size * 0.49);
  return at ? std::optional(feet_of(placed_at(room, *at)) - Vec2{0, clearance}) : std::nullopt;
}

/// With bump.lua the log's map may be blank, and then only the level's file has the floors.
const MapRef& walls_of(const LogSegment& segment) {
  const bool has_file = segment.played && segment.played->file;
  return has_file && segment.engine == Engine::bump ? segment.played->file->map : segment.map;
}

}  // namespace

Floors::Floors(const JudgedMove& first, bool is_top_down)
    : coverage_{first.segment->level, walls_of(*first.segment), is_top_down,
                first.segment->played && first.segment->played->file},
      body_(first.frame.start()) {
  const Map& map = *coverage_.map;
  Regions regions(map, first.segment->solids);
  const Region start = regions.around(body_);
  for_each_cell(grown(map.cells(), is_top_down ? 1 : 0), [&](Cell cell) {
    const std::optional<Vec2> feet = (is_top_down ? feet_beside_wall : feet_on)(map, body_, cell);
    if (!feet || (start != Region::none && regions.around(standing_on(body_, *feet)) != start)) return;
    const Cell own = map.cell_at(is_top_down ? standing_on(body_, *feet).center()
                                             : Vec2{map.box_of(cell).center().x, feet->y});
    if (index_.try_emplace(own, coverage_.floors.size()).second) coverage_.floors.push_back({*feet, own});
  });
  next_.resize(coverage_.floors.size());
}

bool Floors::has_room(Vec2 feet) const {
  return is_free(*coverage_.map, standing_on(body_, feet));
}

void Floors::break_trail(bool is_from_start) {
  last_.reset();
  is_from_start_ = is_from_start;
}

std::optional<std::size_t> Floors::floor_under(const JudgedMove& move) const {
  const Map& map = *coverage_.map;
  const Box box = move.frame.end();
  const auto floor_at = [&](Vec2 point) -> std::optional<std::size_t> {
    const auto found = index_.find(map.cell_at(point));
    return found != index_.end() ? std::optional(found->second) : std::nullopt;
  };
  if (coverage_.is_top_down) return floor_at(box.center());
  const double tile = map.layout().tile.y;
  for (const double lower : {-clearance, -tile / 2, tile / 2}) {
    const std::optional<std::size_t> floor = floor_at(feet_of(box) + Vec2{0, lower});
    // One that only jumps past a ledge has not got onto it.
    const bool is_level =
        std::abs(box.at.y - move.frame.start().at.y) <= std::abs(move.logged.move.x) + clearance;
    if (floor && is_level && is_supported(map, box)) return floor;
  }
  return std::nullopt;
}

void Floors::reach(std::size_t floor) {
  for (std::vector<std::size_t> open{floor}; !open.empty();) {
    const std::size_t next = open.back();
    open.pop_back();
    if (std::exchange(coverage_.floors[next].visit, Floor::Visit::reached) != Floor::Visit::reached)
      open.insert(open.end(), next_[next].begin(), next_[next].end());
  }
}

void Floors::add(const JudgedMove& move) {
  if (move.frame.judgement.verdict == Verdict::unjudged) return;
  const std::optional<std::size_t> floor = floor_under(move);
  if (!floor || floor == last_) return;
  Floor& here = coverage_.floors[*floor];
  ++here.arrivals;
  here.visit = std::max(here.visit, Floor::Visit::placed);
  if (last_) next_[*last_].insert(*floor);
  // Seen from above, every way can be walked back.
  if (last_ && coverage_.is_top_down) {
    next_[*floor].insert(*last_);
    if (here.visit == Floor::Visit::reached) reach(*last_);
  }
  if (last_ ? coverage_.floors[*last_].visit == Floor::Visit::reached : is_from_start_) reach(*floor);
  last_ = floor;
}

std::string coverage_sentence(const LevelCoverage& coverage) {
  const std::size_t all = coverage.floors.size();
  const std::string level = coverage.level.empty() ? "the level" : coverage.level;
  if (all == 0)
    return fmt::format("The log shows no floors in {}, so it is not known how much was covered.", level);
  std::string played =
      fmt::format("Played on {} of the {} {} in {}.", percentage(coverage.count_played(), all),
                  with_commas(all), coverage.is_top_down ? "tiles along walls" : "floor tiles", level);
  if (coverage.count(Floor::Visit::placed) == 0) return played;
  return fmt::format("{} Keys led to {} from the start, and it was put on the others.", played,
                     percentage(coverage.count(Floor::Visit::reached), all));
}

std::string coverage_picture(const LevelCoverage& coverage, Index most_columns) {
  constexpr Index most_rows = 40;
  // What a character shows, if it stands for several cells.
  constexpr std::string_view by_rank = " .xo+";
  if (coverage.floors.empty()) return "";
  CellRange cells;
  for (const Floor& floor : coverage.floors) cells = hull(cells, range_of(floor.cell));
  cells = grown(cells, 1);
  const Cell size = size_of(cells);
  const Cell step{(size.x - 1) / most_columns + 1, (size.y - 1) / most_rows + 1};
  std::vector rows(static_cast<std::size_t>((size.y - 1) / step.y + 1),
                   std::string(static_cast<std::size_t>((size.x - 1) / step.x + 1), ' '));
  const auto draw = [&](Cell cell, char sign) {
    const Cell place = cell - first_cell(cells);
    char& drawn =
        rows[static_cast<std::size_t>(place.y / step.y)][static_cast<std::size_t>(place.x / step.x)];
    if (by_rank.find(sign) > by_rank.find(drawn)) drawn = sign;
  };
  for_each_cell(cells, [&](Cell cell) { draw(cell, coverage.map->tile(cell) == Tile::empty ? ' ' : '.'); });
  for (const Floor& floor : coverage.floors)
    draw(floor.cell, std::string_view("xo+")[static_cast<std::size_t>(floor.visit)]);
  std::string text;
  for (const std::string& row : rows) text += "  " + row.substr(0, row.find_last_not_of(' ') + 1) + "\n";
  return text + "  + reached with keys   o only by putting the player there   x not played   . wall\n";
}

}  // namespace tilescope
