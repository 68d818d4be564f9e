// The causes that show when the box meets one face: one-way tiles, stopping short, and touching.
#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnose/inquiry.hpp"
#include "scene/names.hpp"
#include "tilescope/faces.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

std::string one_way_words(const Inquiry& inquiry, const Evidence& evidence) {
  if (inquiry.verdict() == Verdict::tunneled)
    return "The box began at or above its top, so it should have held.";
  if (inquiry.trial.query.step.ignore_one_way) return "The box is dropping through, so it should not hold.";
  if (evidence.axis() == Axis::x) return "A one-way tile should never act sideways.";
  if (evidence.side == Direction::up) return "A one-way tile should let the box through from below.";
  return "The box's feet began below its top, so it should not hold.";
}

/// The box straight in front of one face, with only the tiles in that face's line left.
struct HeadOn {
  const Inquiry& inquiry;
  Direction side;
  Cell cell;
  Trial line = only_the_line();

  Trial only_the_line() const {
    std::vector<Cell> others = filled_cells(inquiry.map(), inquiry.map().cells());
    std::erase_if(others, [&](Cell one) { return one[axis_of(side)] == cell[axis_of(side)]; });
    return with_tiles(inquiry.trial, others, Tile::empty);
  }

  Vec2 forward(double amount) const {
    return oriented(axis_of(side), is_positive(side) ? amount : -amount, 0.0);
  }
  double gap_after(const Frame& frame) const { return gap_to(*line.map, frame.end(), side, cell); }

  Trial from(double distance, double move) const {
    const Box end = inquiry.fault.end();
    Vec2 start = end.at;
    start[axis_of(side)] =
        line.map->ruler(axis_of(side)).flush(cell[axis_of(side)], end.size[axis_of(side)], is_positive(side));
    return with_step(line, start - forward(distance), forward(move));
  }

  /// How far the box moves on the first of a few frames against the face on which it does not lie still.
  std::optional<double> unrest() const {
    const double move = std::abs(inquiry.trial.move()[axis_of(side)]);
    const double pixel = pixel_of(line.tile());
    const double press = std::clamp(move, pixel / 4, 2 * pixel);
    for (const Frame& frame : inquiry.lab.run_in_turn(from(0, press), std::vector(3, forward(press)))) {
      const double change = std::abs(displacement(frame)[axis_of(side)]);
      // One that goes right in has not seen the tile, which is another fault.
      if (worst_miss({frame}) <= inquiry.lab.tolerance()) return std::nullopt;
      if (change > std::max(inquiry.lab.standard().habits.skin, 0x1p-12 * pixel)) return change;
    }
    return std::nullopt;
  }
};

}  // namespace

std::optional<Conclusion> one_way_cause(Inquiry& inquiry) {
  std::vector<Cell> one_ways = filled_cells(inquiry.map(), inquiry.map().cells());
  std::erase_if(one_ways, [&](Cell cell) { return inquiry.map().tile(cell) != Tile::one_way; });
  if (one_ways.empty()) return std::nullopt;
  const Trial without = with_tiles(inquiry.trial, one_ways, Tile::empty);
  const Frame bare = inquiry.lab.run(without);
  if (is_wrong(bare) && inquiry.is_like_fault(bare)) {
    inquiry.trial = without;
    inquiry.fault = bare;
    return std::nullopt;
  }

  // Only those that the box is not in yet, and that lie below it, could be walls instead.
  std::vector<Cell> clear = one_ways;
  const Index feet = inquiry.map().covered(inquiry.trial.box()).y.last;
  std::erase_if(clear, [&](Cell cell) { return cell.y <= feet; });
  const Trial walled = with_tiles(without, clear, Tile::solid);
  const Frame solid = inquiry.lab.run(walled);
  if (is_wrong(solid) && inquiry.is_like_fault(solid)) {
    inquiry.trial = walled;
    inquiry.fault = solid;
    return std::nullopt;
  }

  const Evidence evidence = inquiry.evidence();
  Trial thinned = inquiry.trial;
  const std::vector<Cell> acting =
      inquiry.is_like_fault(bare) ? evidence.tiles : thin_out(thinned, one_ways, [&](const Trial& trial) {
        return inquiry.is_like_fault(inquiry.lab.run(trial));
      });
  if (acting.empty()) return std::nullopt;
  return Conclusion{Cause::one_way, one_way_words(inquiry, evidence), acting.front(),
                    inquiry.verdict() == Verdict::tunneled && is_right(solid)
                        ? inquiry.name_of_tile(acting.front()) + " is solid"
                        : ""};
}

std::optional<Conclusion> head_on_cause(const Inquiry& inquiry) {
  if (inquiry.verdict() == Verdict::tunneled) return std::nullopt;
  Lab& lab = inquiry.lab;
  const Evidence evidence = inquiry.evidence();
  const double pixel = pixel_of(inquiry.trial.tile());
  const double depth = inquiry.verdict() == Verdict::embedded ? -evidence.gap.value_or(0) : 0;
  const std::optional<Face> face = first_face(inquiry.map(), inquiry.fault.end(),
                                              {.side = evidence.side,
                                               .least_gap = -depth - lab.tolerance(),
                                               .most_gap = evidence.lost + 4 * pixel,
                                               .margin = -lab.tolerance()});
  if (!face) return std::nullopt;

  const HeadOn head_on{inquiry, evidence.side, face->cell};
  std::vector<Query> queries;
  // Both from afar and from near, with fractions and without. Each move would end a little in the tile.
  const double base = std::min(std::max(face->gap, 0.0), 4 * pixel);
  for (const auto& [distance, deep] :
       {std::pair{1.3, 0.9}, {2.0, 1.0}, {2.6, 1.7}, {3.0, 2.0}, {3.45, 0.6}, {1.85, 2.3}})
    queries.push_back(
        head_on.from(base + distance * pixel, base + (distance + deep) * pixel + std::min(depth, 4 * pixel))
            .query);
  std::vector<double> gaps;
  std::size_t cancelled = 0;
  for (const Frame& frame : lab.run_all(head_on.line.map, queries)) {
    if (!is_wrong(frame) || worst_miss({frame}) <= lab.tolerance()) continue;
    if (longest(displacement(frame)) <= lab.tolerance()) {
      ++cancelled;
    } else {
      gaps.push_back(head_on.gap_after(frame));
    }
  }

  const std::string_view side = side_name(evidence.side);
  const auto [least, most] = gaps.empty() ? std::pair(0.0, 0.0)
                                          : std::pair(*std::min_element(gaps.begin(), gaps.end()),
                                                      *std::max_element(gaps.begin(), gaps.end()));
  if (gaps.size() >= 3 && most - least <= lab.tolerance() + std::abs(least) / 4) {
    return Conclusion{Cause::gap,
                      fmt::format("From any distance, its {} side stops {} px {} that face.", side,
                                  brief(std::abs(most)), most > 0 ? "before" : "past"),
                      face->cell};
  }
  const bool is_short = inquiry.verdict() == Verdict::snagged;
  if (is_short && cancelled == queries.size())
    return Conclusion{Cause::no_snap,
                      "From any distance, a move that would reach the tile does not happen at all.",
                      face->cell};
  if (const std::optional<double> change = head_on.unrest(); change && (!is_short || !gaps.empty()))
    return Conclusion{
        Cause::creep,
        fmt::format("Put flush with that face and pressed against it, it moves by {} px.", brief(*change)),
        face->cell};
  if (is_short && gaps.size() + cancelled >= 2 && least >= 0)
    return Conclusion{Cause::no_snap,
                      "Moved straight at the tile, it stops at a distance that depends on the move.",
                      face->cell};
  return std::nullopt;
}

std::optional<Conclusion> touching_cause(const Inquiry& inquiry) {
  const Trial& trial = inquiry.trial;
  const Map& map = inquiry.map();
  const bool is_whole = inquiry.lab.standard().habits.numbers == Numbers::whole;
  const double hair = 0x1p-14 * std::min(trial.tile().x, trial.tile().y);
  const Box target{trial.box().at + trial.move(), trial.box().size};
  const std::vector<Cell> near = filled_cells(map, map.overlapped(grown(trial.swept(), {hair, hair})));
  const std::vector<Cell> named = inquiry.evidence().tiles;
  for (const Direction side : directions) {
    const Axis axis = axis_of(side);
    // A whole pixel is no small change, unless the box does not move on that axis.
    if (is_whole && trial.move()[axis] != 0 && inquiry.verdict() != Verdict::embedded) continue;
    const auto touches = [&](Cell cell) {
      return std::min(std::abs(gap_to(map, trial.box(), side, cell)),
                      std::abs(gap_to(map, target, side, cell))) < hair / 2;
    };
    const auto chosen = std::find_if(named.begin(), named.end(), touches);
    const auto any = std::find_if(near.begin(), near.end(), touches);
    if (any == near.end()) continue;
    const Vec2 nudge = oriented(axis, (is_whole ? 1 : hair) * (is_positive(side) ? -1 : 1), 0.0);
    // The target stays too, unless it is what touches, so that the move still reaches what it did.
    const bool keeps_target = is_whole && trial.move()[axis] != 0;
    Trial apart = with_step(trial, trial.box().at + nudge, trial.move() - (keeps_target ? nudge : Vec2{}));
    if (!is_free(map, apart.box())) {
      // In a gap that it fits exactly, the box can only become smaller.
      apart = trial;
      apart.query.step.box.size[axis] -= std::abs(nudge[axis]);
      apart.query.step.box.at[axis] += std::max(nudge[axis], 0.0);
    }
    if (!inquiry.lab.passes(apart)) continue;
    const Cell cell = chosen != named.end() ? *chosen : *any;
    return Conclusion{
        Cause::touching,
        fmt::format("The box's {} side only touches {}, and the solver takes that for an overlap.",
                    side_name(side), inquiry.name_of_tile(cell)),
        cell, fmt::format("the box is {} px clear of it", brief(longest(nudge)))};
  }
  return std::nullopt;
}

}  // namespace tilescope
