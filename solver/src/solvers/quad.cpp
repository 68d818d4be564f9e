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

/// Whether solid blocks lie against the whole of one side of `edges`.
bool is_covered(const detail::Resolver& resolver, const Bounds& edges, Direction side) {
  const Axis axis = axis_of(side);
  const Axis along = other(axis);
  const Vec2 hair = resolver.map.layout().tile * Ruler::doubt;
  Vec2 point = is_positive(side) ? edges.high + hair : edges.low - hair;
  for (double covered_to = edges.low[along]; covered_to + hair[along] < edges.high[along];) {
    point[along] = covered_to + hair[along];
    resolver.for_each_block(
        range_of(resolver.map.cell_at(point)),
        [&](const Bounds& part) {
          return touches(part, {point, point});
        },
        [&](const detail::Block& block) {
          if (!resolver.is_one_way(block))
            covered_to = std::max(covered_to, resolver.edges_of(block).high[along]);
        });
    if (covered_to < point[along]) return false;
  }
  return true;
}

/// Beside pieces and solids, the map's own bits do not tell which sides are open.
unsigned bits_of(const detail::Resolver& resolver, const detail::Block& block) {
  const Map& map = resolver.map;
  const bool is_cell = block.kind == detail::Block::Kind::cell;
  if (is_cell && ((!map.has_shapes() && resolver.step.solids.empty()) ||
                  (map.flags(block.cell()) & flag::overridden) != 0))
    return map.overridden_bits(block.cell());
  const bool one_way = resolver.is_one_way(block);
  unsigned bits = one_way ? 0 : flag::wall;
  for (const Direction side : directions) {
    if ((!one_way || side == Direction::up) && !is_covered(resolver, resolver.edges_of(block), side))
      bits |= bit(side);
  }
  return bits;
}

event::Candidates candidates_of(const detail::Resolver& resolver, const detail::Block& block, Axis tie) {
  event::Candidates tile{block.cell(), bits_of(resolver, block), resolver.box, {}, {}, {}};
  for (const Direction direction : directions) {
    if ((tile.bits & bit(direction)) == 0) continue;
    const Axis axis = axis_of(direction);
    const double push = resolver.flush_with(block, direction) - resolver.box.at[axis];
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
  resolver.for_each_wall(resolver.box, cells, detail::OneWay::pushes, [&](const detail::Block& block) {
    const event::Candidates tile = candidates_of(resolver, block, options.tie);
    resolver.record(block, tile);
    if (!tile.chosen) return;
    const Axis axis = axis_of(*tile.chosen);
    const double push = push_of(tile, *tile.chosen);
    const bool kept = !held[axis] || std::abs(push) < std::abs(*held[axis]);
    resolver.record(block, event::Weighed{block.cell(), *tile.chosen, push, held[axis], kept});
    if (!kept) return;
    held[axis] = push;
    to[axis] = resolver.flush_with(block, *tile.chosen);
  });

  if (held.x || held.y) resolver.record(event::Pushed{std::nullopt, resolver.box, to});
  resolver.box.at = to;
  resolver.blocked = detail::sides_against({held.x.value_or(0), held.y.value_or(0)}, 0);
  return resolver.result();
}

}  // namespace

extern const SolverInfo quad_solver{
    "quad",
    "Push bits",
    "Each tile offers a push through each open face; the least push per axis wins.",
    step_quad,
    quad_options,
    0,
    detail::knows_rectangles};

}  // namespace tilescope
