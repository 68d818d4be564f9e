// The causes that lie in how a move is carried out: its length, its two axes, and the way out of a tile.
#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnose/inquiry.hpp"
#include "scene/names.hpp"
#include "tilescope/faces.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

constexpr double most_substeps = 64;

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

/// A tile's wrong push, with the tiles that had no part in it taken away.
struct Push {
  const Inquiry& inquiry;
  Direction direction;  ///< Of the push. It is also the face of the tile that the box is pushed out through.
  Trial thinned = inquiry.trial;
  Axis axis = axis_of(direction);
  Direction side = opposite(direction);
  double tolerance = inquiry.lab.tolerance();

  bool ends_the_same(const Trial& trial) const {
    const Frame frame = inquiry.lab.run(trial);
    return frame.judgement.verdict != Verdict::invalid &&
           std::abs((frame.end().at - inquiry.fault.end().at)[axis]) <= tolerance;
  }

  double gap_of(Cell cell) const { return gap_to(inquiry.map(), inquiry.fault.end(), side, cell); }
  Vec2 overlap_with(const Box& box, Cell cell) const {
    return intersection(box, inquiry.map().box_of(cell)).size;
  }
  /// How deep the move would take the box into the tile. It is negative if they stay apart.
  double reach_into(Cell cell) const {
    const Vec2 shared = overlap_with(inquiry.trial.swept(), cell);
    return std::min(shared.x, shared.y);
  }

  /// The fewest tiles that give the same result on the axis. Where several would, it keeps one that the box
  /// was beside from the start, since that can rightly block the other axis.
  std::vector<Cell> find_acting_tiles() {
    std::vector<Cell> tiles = filled_cells(inquiry.map(), inquiry.map().cells());
    const auto rank = [&](Cell cell) {
      return std::tuple(std::min(reach_into(cell), tolerance), overlap_with(inquiry.trial.box(), cell)[axis]);
    };
    std::stable_sort(tiles.begin(), tiles.end(), [&](Cell a, Cell b) { return rank(a) < rank(b); });
    return thin_out(thinned, tiles, [&](const Trial& trial) { return ends_the_same(trial); });
  }

  /// Whether the result belongs to a face, and not to the start or to the moment of another hit.
  bool is_anchored(Cell cell) const {
    const bool has_moved = std::abs(displacement(inquiry.fault)[axis]) > tolerance;
    const double pixel = pixel_of(thinned.tile());
    if (gap_of(cell) < -tolerance || gap_of(cell) > tolerance + inquiry.lab.standard().habits.skin + pixel)
      return false;
    const bool is_whole = inquiry.lab.standard().habits.numbers == Numbers::whole;
    const Vec2 back = oriented(axis, (is_whole ? 1 : pixel / 8) * (is_positive(direction) ? 1 : -1), 0.0);
    if (has_moved && gap_of(cell) <= tolerance && inquiry.verdict() != Verdict::snagged) return true;
    return ends_the_same(with_step(thinned, thinned.box().at + back, thinned.move() - back));
  }

  Conclusion by_buried_face(Cell cell) const {
    const Box target = inquiry.fault.target();
    const Direction towards = side_towards(inquiry.map(), inquiry.trial.box(), other(axis), cell);
    const double sunk = -gap_to(inquiry.map(), target, towards, cell);
    return {Cause::seam,
            sunk > 0 ? fmt::format("The move takes the box {} px into {}, and there it meets that face.",
                                   brief(sunk), surface_name(towards))
                     : "",
            cell};
  }

  std::optional<Conclusion> by_face(Cell cell) const {
    const Box target = inquiry.fault.target();
    const double depth = -gap_to(inquiry.map(), target, side, cell);
    const Direction way_in = side_towards(inquiry.map(), inquiry.trial.box(), other(axis), cell);
    const double other_depth = -gap_to(inquiry.map(), target, way_in, cell);
    const bool is_stop = inquiry.verdict() == Verdict::snagged;
    // Through the deeper side the push is wrong with or without a neighbour, which explains more.
    if (is_buried(inquiry.map(), cell, direction) && (is_stop || depth <= other_depth + tolerance))
      return by_buried_face(cell);
    if (is_stop) return is_right_in_halves(inquiry) ? std::optional(stale_axis(cell)) : std::nullopt;

    const bool came_from_behind = gap_to(inquiry.map(), inquiry.trial.box(), direction, cell) >= -tolerance;
    if (const std::optional<int> substeps = came_from_behind ? substeps_that_cure(inquiry) : std::nullopt;
        substeps && overlap_with(inquiry.trial.box(), cell)[other(axis)] > tolerance)
      return too_fast(inquiry, cell, *substeps);
    const bool came_across = gap_to(inquiry.map(), inquiry.trial.box(), way_in, cell) >= -tolerance;
    const Direction entered = came_across ? opposite(way_in) : side;
    return Conclusion{
        Cause::wrong_axis,
        came_across || came_from_behind
            ? fmt::format("The box came in by the tile's {} face, and was put out by its {} one.",
                          side_name(entered), side_name(direction))
            : "",
        cell};
  }

  std::optional<Conclusion> by_cancelling(Cell cell) const {
    if (inquiry.verdict() != Verdict::snagged) return std::nullopt;
    const Axis across = other(axis);
    const Frame& fault = inquiry.fault;
    const bool is_pushed_across = std::abs((fault.end().at - fault.target().at)[across]) > tolerance;
    const bool lies_ahead = overlap_with(inquiry.trial.box(), cell)[axis] <= tolerance;
    // The tile under the box did not do it, so it is the next one's hidden face.
    if (lies_ahead && is_buried(inquiry.map(), cell, direction) &&
        overlap_with(fault.end(), cell)[axis] <= tolerance)
      return by_buried_face(cell);
    if (is_pushed_across)
      return Conclusion{
          Cause::sticky,
          fmt::format("The hit on {} also ends the move on {}.", name_of(across), name_of(axis)), cell};
    return is_right_in_halves(inquiry) ? std::optional(stale_axis(cell)) : std::nullopt;
  }
};

}  // namespace

std::vector<Frame> run_by_axis(const Inquiry& inquiry, Axis first) {
  const Vec2 move = inquiry.trial.move();
  return inquiry.lab.run_in_turn(
      inquiry.trial, {oriented(first, move[first], 0.0), oriented(first, 0.0, move[other(first)])});
}

bool is_right_by_axis(const Inquiry& inquiry, Axis first) {
  return is_right(run_by_axis(inquiry, first).back());
}

std::optional<int> substeps_that_cure(const Inquiry& inquiry) {
  const Trial& trial = inquiry.trial;
  const Habits& habits = inquiry.lab.standard().habits;
  const bool is_whole = habits.whole_moves || habits.numbers == Numbers::whole;
  const double crawl =
      is_whole ? 1 : std::min(pixel_of(trial.tile()), std::min(trial.box().size.x, trial.box().size.y) / 4);
  const double most = std::min(std::ceil(longest(trial.move()) / crawl), most_substeps);
  const auto is_right_in = [&](int count) {
    const auto after = [&](int done) {
      const Vec2 gone = trial.move() * done / count;
      return is_whole && done < count ? Vec2{std::trunc(gone.x), std::trunc(gone.y)} : gone;
    };
    std::vector<Vec2> moves;
    moves.reserve(static_cast<std::size_t>(count));
    for (int done = 0; done < count; ++done) moves.push_back(after(done + 1) - after(done));
    return is_right(inquiry.lab.run_in_turn(trial, moves).back());
  };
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

std::optional<Conclusion> entry_cause(const Inquiry& inquiry) {
  const Evidence evidence = inquiry.evidence();
  const bool has_entered = inquiry.verdict() == Verdict::embedded || inquiry.verdict() == Verdict::tunneled;
  if (!has_entered || evidence.tiles.empty() || !is_free(inquiry.map(), inquiry.trial.box()) ||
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

std::optional<Conclusion> push_cause(const Inquiry& inquiry) {
  const Frame& fault = inquiry.fault;
  const double tolerance = inquiry.lab.tolerance();
  const bool is_stop = inquiry.verdict() == Verdict::snagged;
  const std::optional<Direction> direction =
      is_stop ? opposite(fault.judgement.direction) : pushed_off_its_way(fault, tolerance);
  if (!direction) return std::nullopt;
  Push push{inquiry, *direction};
  const std::vector<Cell> acting = push.find_acting_tiles();
  if (acting.empty()) return std::nullopt;
  if (!is_free(inquiry.map(), inquiry.trial.box())) return push.by_cancelling(acting.back());

  const auto by = [&](auto measure) {
    return *std::min_element(acting.begin(), acting.end(),
                             [&](Cell a, Cell b) { return measure(a) < measure(b); });
  };
  const Cell deepest = by([&](Cell cell) { return -push.reach_into(cell); });
  if (const double apart = 0 - push.reach_into(deepest); apart >= -tolerance) {
    const std::string name = inquiry.name_of_tile(deepest);
    if (apart <= tolerance)
      return Conclusion{
          Cause::touching,
          fmt::format("The box only touches {}, and the solver takes that for an overlap.", name), deepest};
    return Conclusion{apart <= 2 * pixel_of(inquiry.trial.tile()) ? Cause::touching : Cause::unknown,
                      fmt::format("The move stays {} px clear of {}, which acts as if they overlapped.",
                                  brief(apart), name),
                      deepest};
  }
  const Cell nearest = by([&](Cell cell) { return std::abs(push.gap_of(cell)); });
  return push.is_anchored(nearest) ? push.by_face(nearest) : push.by_cancelling(deepest);
}

}  // namespace tilescope
