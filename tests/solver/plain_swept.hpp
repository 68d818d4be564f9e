// `swept` as plainly as it can be written: for whole pixels, a free start and an origin of 0, in integers.
#pragma once

#include "tilescope/map.hpp"
#include "tilescope/step.hpp"

namespace tilescope::testing {

inline Index floor_divide(Index a, Index b) {
  return a / b - (a % b < 0 ? 1 : 0);
}

/// A part of the move, as a fraction.
struct Time {
  Index distance = 0;
  Index speed = 1;

  bool operator<(const Time& other) const { return distance * other.speed < other.distance * speed; }
};

struct PlainAxis {
  Index start = 0;
  Index size = 1;
  Index move = 0;
  Index tile = 1;
  Index lead = move > 0 ? floor_divide(start + size - 1, tile) : floor_divide(start, tile);
  bool stopped = false;

  Index next_cell() const { return lead + (move > 0 ? 1 : -1); }
  /// From the start to where the leading edge touches the next cell.
  Index gap() const { return move > 0 ? (lead + 1) * tile - (start + size) : start - lead * tile; }
  bool crosses() const { return !stopped && gap() < std::abs(move); }
  Time next_line() const { return {gap(), std::abs(move)}; }
  Index end() const { return start + (!stopped ? move : move > 0 ? gap() : -gap()); }

  /// The cells that the box covers at `time`: from its trailing edge to the last one that it has entered.
  Span cells_at(Time time) const {
    const Index scaled_at = stopped ? end() * time.speed : start * time.speed + move * time.distance;
    if (move > 0) return {floor_divide(scaled_at, tile * time.speed), lead};
    return {lead, floor_divide(scaled_at + size * time.speed - 1, tile * time.speed)};
  }
};

inline StepResult plain_sweep(const Map& map, const Step& step) {
  Pair<PlainAxis> on = per_axis([&](Axis axis) {
    return PlainAxis{static_cast<Index>(step.box.at[axis]), static_cast<Index>(step.box.size[axis]),
                     static_cast<Index>(step.move[axis]), static_cast<Index>(map.layout().tile[axis])};
  });
  Sides blocked = 0;
  while (on.x.crosses() || on.y.crosses()) {
    const bool y_first = !on.x.crosses() || (on.y.crosses() && on.y.next_line() < on.x.next_line());
    const Axis axis = y_first ? Axis::y : Axis::x;
    PlainAxis& along = on[axis];
    const Direction side = direction_on(axis, along.move > 0);
    const CellRange strip = oriented(axis, Span{along.next_cell(), along.next_cell()},
                                     on[other(axis)].cells_at(along.next_line()));
    const bool lands = side == Direction::down && !step.ignore_one_way;
    along.stopped = map.any(strip, lands ? flag::wall | flag::one_way : flag::wall);
    if (along.stopped) {
      blocked |= bit(side);
    } else {
      along.lead = along.next_cell();
    }
  }
  return {.at = per_axis([&](Axis axis) { return static_cast<double>(on[axis].end()); }), .blocked = blocked};
}

}  // namespace tilescope::testing
