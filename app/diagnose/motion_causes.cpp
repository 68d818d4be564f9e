// The causes that lie in how a move is carried out: its length, and its two axes.
#include <fmt/format.h>

#include "base/random.hpp"
#include "base/text.hpp"
#include "diagnose/inquiry.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

constexpr double most_substeps = 64;

/// Whether short moves are right all around the corners of the tiles that the fault's move is near.
bool is_right_when_slow(const Inquiry& inquiry) {
  constexpr int moves = 160;
  constexpr std::array<double, 6> offsets{0, 0, 0.25, -0.25, 1, -1};
  constexpr std::array<double, 7> amounts{0, 0.5, -0.5, 1, -1, 2, -2};
  const Map& map = inquiry.map();
  const std::vector<Cell> tiles = filled_cells(map, cells_of(map, inquiry.fault));
  const Vec2 size = inquiry.trial.box().size;
  const double pixel = pixel_of(inquiry.trial.tile());
  Random random(1);
  std::vector<Query> queries;
  for (int count = 0; count < moves && !tiles.empty(); ++count) {
    const Box tile = map.box_of(random.pick(tiles));
    const Vec2 start = per_axis([&](Axis axis) {
      const double corner = random.chance(0.5) ? tile.at[axis] - size[axis] : tile.end()[axis];
      return corner + random.pick(offsets) * pixel;
    });
    const Vec2 move = per_axis([&](Axis /*axis*/) { return random.pick(amounts) * pixel; });
    if (is_free(map, nearest_box(inquiry.lab.standard().habits, {start, size})))
      queries.push_back({{{start, size}, move}});
  }
  const std::vector<Frame> frames = inquiry.lab.run_all(inquiry.trial.map, queries);
  return !frames.empty() && std::all_of(frames.begin(), frames.end(), is_right);
}

}  // namespace

bool is_right_in_halves(const Inquiry& inquiry) {
  return inquiry.is_diagonal() && is_right_by_axis(inquiry, Axis::x) && is_right_by_axis(inquiry, Axis::y);
}

Conclusion stale_axis(Cell cell) {
  return {Cause::stale_axis, "The move is right on x alone and on y alone, in either order.", cell};
}

Conclusion too_fast(const Inquiry& inquiry, Cell cell, int substeps) {
  const double speed = longest(inquiry.trial.move());
  return {
      Cause::too_fast,
      fmt::format("The tile holds at {} px a step, and not at {}.", brief(speed / substeps), brief(speed)),
      cell};
}

std::vector<Frame> run_by_axis(const Inquiry& inquiry, Axis first) {
  const Vec2 move = inquiry.trial.move();
  return inquiry.lab.run_in_turn(
      inquiry.trial, {oriented(first, move[first], 0.0), oriented(first, 0.0, move[other(first)])});
}

bool is_right_by_axis(const Inquiry& inquiry, Axis first) {
  return is_right(run_by_axis(inquiry, first).back());
}

std::vector<Frame> run_in_substeps(const Inquiry& inquiry, int count) {
  const Vec2 move = inquiry.trial.move();
  const auto truncated = [](Vec2 value) { return Vec2{std::trunc(value.x), std::trunc(value.y)}; };
  const bool is_whole =
      (truncated(move) == move || inquiry.lab.standard().habits.numbers == Numbers::whole) &&
      longest(move) >= count;
  const auto after = [&](int done) {
    return is_whole && done < count ? truncated(move * done / count) : move * done / count;
  };
  std::vector<Vec2> moves;
  moves.reserve(static_cast<std::size_t>(count));
  for (int done = 0; done < count; ++done) moves.push_back(after(done + 1) - after(done));
  return inquiry.lab.run_in_turn(inquiry.trial, moves);
}

std::optional<int> substeps_that_cure(const Inquiry& inquiry) {
  const Trial& trial = inquiry.trial;
  const Habits& habits = inquiry.lab.standard().habits;
  const bool is_whole = habits.whole_moves || habits.numbers == Numbers::whole;
  const double crawl =
      is_whole ? 1 : std::min(pixel_of(trial.tile()), std::min(trial.box().size.x, trial.box().size.y) / 4);
  const double most = std::min(std::ceil(longest(trial.move()) / crawl), most_substeps);
  const auto is_right_in = [&](int count) { return is_right(run_in_substeps(inquiry, count).back()); };
  // A split that happens to be right proves nothing unless the crawl is right too.
  if (most < 2 || !is_right_in(static_cast<int>(most))) return std::nullopt;
  for (int count = 2; count < most; count *= 2) {
    if (is_right_in(count)) return count;
  }
  return static_cast<int>(most);
}

std::optional<Direction> pushed_off_its_way(const Frame& frame, double tolerance) {
  const Vec2 outside = per_axis([&](Axis axis) {
    const double start = frame.start().at[axis];
    const double target = frame.target().at[axis];
    return frame.end().at[axis] -
           std::clamp(frame.end().at[axis], std::min(start, target), std::max(start, target));
  });
  const Axis axis = std::abs(outside.x) >= std::abs(outside.y) ? Axis::x : Axis::y;
  return longest(outside) > tolerance ? std::optional(direction_on(axis, outside[axis] > 0)) : std::nullopt;
}

std::optional<Conclusion> speed_cause(const Inquiry& inquiry) {
  const Trial& trial = inquiry.trial;
  const double thinnest = std::min({trial.box().size.x, trial.box().size.y, trial.tile().x, trial.tile().y});
  if (inquiry.verdict() == Verdict::snagged || longest(trial.move()) < thinnest ||
      !is_right_when_slow(inquiry))
    return std::nullopt;
  const std::optional<int> substeps = substeps_that_cure(inquiry);
  const std::vector<Cell> tiles = inquiry.evidence().tiles;
  return substeps && !tiles.empty() ? std::optional(too_fast(inquiry, tiles.front(), *substeps))
                                    : std::nullopt;
}

std::optional<Conclusion> entry_cause(const Inquiry& inquiry) {
  const Evidence evidence = inquiry.evidence();
  if (!inquiry.has_entered() || evidence.tiles.empty() || !is_free(inquiry.map(), inquiry.trial.box()) ||
      pushed_off_its_way(inquiry.fault, inquiry.lab.tolerance() + inquiry.lab.standard().habits.skin))
    return std::nullopt;
  const Cell cell = evidence.tiles.front();
  if (is_right_in_halves(inquiry)) return stale_axis(cell);
  if (const std::optional<int> substeps = substeps_that_cure(inquiry))
    return too_fast(inquiry, cell, *substeps);
  const Frame without = inquiry.lab.run(with_tiles(inquiry.trial, {&cell, 1}, Tile::empty));
  if (!inquiry.is_like_fault(without)) return std::nullopt;
  return Conclusion{Cause::missed_tile, "It ends the same without that tile, and goes in at a crawl too.",
                    cell};
}

}  // namespace tilescope
