// A few runs of many frames, for faults that no single move shows: resting, walking and crossing open ground.
#include "analysis/experiments/experiment.hpp"
#include "hunt/search.hpp"

namespace tilescope {
namespace {

/// The longest run, in tiles. A loss of a 500th of the motion adds up to twice the drift limit over it.
constexpr Index run_tiles = 128;
constexpr std::size_t most_frames = 640;
constexpr std::size_t frames_resting = 3 * std::size_t{frames_to_rest};
constexpr std::size_t frames_walking = 96;

/// The drills for one level, in an empty room with its layout. Each repeats one move, and all run side by
/// side.
struct Room {
  const Search& search;
  const Map& level;
  const Habits& habits = search.settings.habits;
  Vec2 tile = level.layout().tile;
  double pixel = pixel_of(tile);
  Vec2 size = nearest_box(habits, {{}, search.options.least_size}).size;  ///< Of the box.
  double radius =
      search.options.radius.value_or(search.options.features.value_or(Features()).round ? HUGE_VAL : 0);
  Cell box_cells =
      per_axis([this](Axis axis) { return static_cast<Index>(std::ceil(size[axis] / tile[axis])); });
  CellRange inside = per_axis([this](Axis axis) { return Span{2, run_tiles + 3 * box_cells[axis] + 14}; });
  CellRange ledge{{inside.x.last - box_cells.x - 3, inside.x.last}, {inside.y.last / 2, inside.y.last / 2}};
  bool has_ledge = habits.one_way && level.any(level.cells(), flag::one_way);
  MapRef map = share(make_map());
  Batch batch{};
  std::vector<std::size_t> frames_left{};  ///< For each query of the batch.

  /// Walls on all four sides, two cells thick, and a one-way ledge by the right one.
  Map make_map() const {
    std::vector<Tile> tiles;
    for_each_cell(grown(inside, 2), [&](Cell cell) {
      tiles.push_back(!contains(inside, cell)              ? Tile::solid
                      : has_ledge && contains(ledge, cell) ? Tile::one_way
                                                           : Tile::empty);
    });
    return Map(size_of(grown(inside, 2)), level.layout(), tiles);
  }

  /// `distance` from the wall on that side, and three cells from the low or the high end of that wall.
  Vec2 beside_wall(Direction side, double distance, bool at_high_end) const {
    const Box free = map->box_of(inside);
    return per_axis([&](Axis axis) {
      const bool is_along = axis == axis_of(side);
      const double away = is_along ? distance : 3 * tile[axis];
      const bool is_high = is_along ? is_positive(side) : at_high_end;
      return is_high ? free.end()[axis] - size[axis] - away : free.at[axis] + away;
    });
  }

  /// Games' own speeds, where the hunt's allows them.
  Vec2 move_of(Direction direction, double pixels) const {
    const double amount =
        std::min(habits.whole_moves ? std::ceil(pixels * pixel) : pixels * pixel, search.options.speed);
    return oriented(axis_of(direction), is_positive(direction) ? amount : -amount, 0.0);
  }

  void add(Vec2 start, Vec2 move, std::size_t frames, bool drops = false) {
    const Step step{
        nearest_box(habits, with_size({start, {}, radius}, size)), nearest_move(habits, move), {}, drops};
    if (map->any(map->overlapped(step.box), flag::wall) || step.move == Vec2{} || frames == 0 ||
        !within_limits(*map, step))
      return;
    batch.queries.push_back({step});
    batch.pasts.emplace_back();
    frames_left.push_back(frames);
  }

  void rest_against(Direction side) {
    for (const double press : {0.3, 0.5, 3.0}) {
      for (const double distance : {0.0, 1.7})
        add(beside_wall(side, distance * pixel, false), move_of(side, press), frames_resting);
    }
  }

  void walk_along(Direction side) {
    for (const bool positive : {false, true}) {
      for (const double pace : {0.1, 0.4, 1.3, 2.5}) {
        const Vec2 move = move_of(direction_on(other(axis_of(side)), positive), pace) + move_of(side, 0.5);
        // It lands in its first frames, so that it walks where the solver itself has put it.
        add(beside_wall(side, pixel, !positive), move, frames_walking);
      }
    }
  }

  void cross(Direction direction) {
    const Vec2 start = beside_wall(opposite(direction), 3 * tile[axis_of(direction)], false);
    const double distance = static_cast<double>(run_tiles) * tile[axis_of(direction)];
    for (const double pace : {0.4, 1.7}) add(start, move_of(direction, pace), frames_walking);
    const Vec2 fastest = nearest_move(habits, move_of(direction, HUGE_VAL));
    if (fastest != Vec2{})
      add(start, fastest,
          static_cast<std::size_t>(std::min(distance / longest(fastest), double{most_frames})));
  }

  void stand_on_ledge(bool drops) {
    const Vec2 start = map->box_of(ledge).at + Vec2{tile.x, -size.y - pixel};
    for (const double press : {0.3, 3.0}) add(start, move_of(Direction::down, press), frames_resting, drops);
  }

  /// Runs one frame of each drill at a time. A drill ends with its first fault.
  void run(Stepper& stepper, Tally& tally) {
    while (!frames_left.empty() && batch.run(search, map, stepper, tally, tally.counts.total())) {
      for (std::size_t index = batch.queries.size(); index-- > 0;) {
        batch.queries[index] = query_after(batch.queries[index], batch.answers[index]);
        const Ruling& ruling = batch.rulings[index];
        const bool has_ended = search.options.filter.accepts(ruling) || ruling.verdict == Verdict::embedded ||
                               ruling.verdict == Verdict::invalid;
        if (--frames_left[index] > 0 && !has_ended) continue;
        const auto place = static_cast<std::ptrdiff_t>(index);
        batch.queries.erase(batch.queries.begin() + place);
        batch.pasts.erase(batch.pasts.begin() + place);
        frames_left.erase(frames_left.begin() + place);
      }
    }
  }
};

}  // namespace

void run_drills(const Search& search, const Map& level, Stepper& stepper, Tally& tally) {
  Room room{search, level};
  for (const Direction direction : directions) {
    room.rest_against(direction);
    room.cross(direction);
  }
  for (const Direction side : directions) {
    if (side == Direction::down || room.habits.floating) room.walk_along(side);
  }
  if (room.has_ledge) room.stand_on_ledge(false);
  if (room.has_ledge && stepper.declared().knows_drop) room.stand_on_ledge(true);
  room.run(stepper, tally);
}

}  // namespace tilescope
