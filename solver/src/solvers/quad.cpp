// Push-bit candidates, from "The resolver in depth" (the8bitpimp, 2013).
#include "resolver.hpp"

namespace tilescope {
namespace {

constexpr std::array<std::string_view, 2> tie_values{"y", "x"};
constexpr std::array<std::string_view, 2> range_values{"overlap", "touching"};
constexpr std::array quad_options{
    OptionInfo{"tie", tie_values, "The axis that a tile pushes on when both pushes are equally long."},
    OptionInfo{"range", range_values, "touching also visits tiles flush with the right or bottom edge."}};

struct QuadOptions {
  Axis tie;
  bool visits_touching;
};

QuadOptions read_quad_options(const Choices& choices) {
  constexpr std::size_t tie = 0;  // Their places in quad_options.
  constexpr std::size_t range = 1;
  return {.tie = choices[tie] == 0 ? Axis::y : Axis::x, .visits_touching = choices[range] != 0};
}

double push_of(const event::Candidates& tile, Direction direction) {
  return *tile.pushes[static_cast<std::size_t>(direction)];
}

event::Candidates candidates_of(const detail::Resolver& resolver, Cell cell, Axis tie) {
  event::Candidates tile{cell, resolver.map.overridden_bits(cell), resolver.box, {}, {}, {}};
  for (const Direction direction : directions) {
    if ((tile.bits & bit(direction)) == 0) continue;
    const Axis axis = axis_of(direction);
    const double push = resolver.flush_with(cell, direction) - resolver.box.at[axis];
    tile.pushes[static_cast<std::size_t>(direction)] = push;
    // Down and right come second, so they take a tie.
    std::optional<Direction>& least = tile.least[axis];
    if (!least || std::abs(push) <= std::abs(push_of(tile, *least))) least = direction;
  }
  const std::optional<Direction> favoured = tile.least[tie];
  const std::optional<Direction> rival = tile.least[other(tie)];
  const bool rival_wins =
      rival && (!favoured || std::abs(push_of(tile, *rival)) < std::abs(push_of(tile, *favoured)));
  tile.chosen = rival_wins ? rival : favoured;
  return tile;
}

StepResult step_quad(const Map& map, const Step& step, const Choices& choices, Trace* trace) {
  const QuadOptions options = read_quad_options(choices);
  detail::Resolver resolver{map, step, trace};
  resolver.move_by(step.move);
  CellRange cells = map.overlapped(resolver.box);
  if (options.visits_touching) cells = hull(cells, range_of(map.cell_at(resolver.box.end())));

  Pair<std::optional<double>> held;
  Vec2 to = resolver.box.at;
  resolver.for_each_wall(cells, detail::OneWay::pushes, [&](Cell cell) {
    const event::Candidates tile = candidates_of(resolver, cell, options.tie);
    resolver.record(tile);
    if (!tile.chosen) return;
    const Axis axis = axis_of(*tile.chosen);
    const double push = push_of(tile, *tile.chosen);
    const bool kept = !held[axis] || std::abs(push) < std::abs(*held[axis]);
    resolver.record(event::Weighed{cell, *tile.chosen, push, held[axis], kept});
    if (!kept) return;
    held[axis] = push;
    to[axis] = resolver.flush_with(cell, *tile.chosen);
  });

  if (held.x || held.y) resolver.record(event::Pushed{std::nullopt, resolver.box, to});
  StepResult result{.at = to};
  for (const Axis axis : axes) {
    const double push = held[axis].value_or(0);
    if (push != 0) result.blocked |= bit(direction_on(axis, push < 0));
  }
  return result;
}

}  // namespace

extern const SolverInfo quad_solver{
    "quad", "Push bits", "Each tile offers a push through each open face; the least push per axis wins.",
    step_quad, quad_options};

}  // namespace tilescope
