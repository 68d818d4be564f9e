// The decisions of a solver as data. Overlays and explanations are drawn from these alone.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tilescope/geometry.hpp"

namespace tilescope {
namespace event {

/// The box was moved without looking at any tile.
struct Moved {
  Box from;
  Vec2 move;
};

struct Visited {
  CellRange cells;
};

/// A tile's quad candidates: the signed push for each Direction that its bits allow.
struct Candidates {
  Cell cell;
  unsigned bits = 0;
  Box box;
  std::array<std::optional<double>, 4> pushes;
  Pair<std::optional<Direction>> least;
  std::optional<Direction> chosen;
};

/// A tile's push was weighed against the one held for its axis.
struct Weighed {
  Cell cell;
  Direction direction = Direction::up;
  double push = 0;
  std::optional<double> held;
  bool kept = false;
};

/// An overlapped tile, and its place from 1 in the order of resolving.
struct Ranked {
  Cell cell;
  Box overlap;
  int rank = 0;
};

struct Centers {
  Cell cell;
  Box box;
  Vec2 difference;  ///< Box center minus tile center.
  Direction chosen = Direction::up;
};

/// One pass of `axis` or `combined` compared two marks: centers, or far edges.
struct SideChosen {
  Cell cell;
  double box_mark = 0;
  double tile_mark = 0;
  bool edges = false;
  Direction chosen = Direction::up;
};

struct Depths {
  Cell cell;
  Box overlap;
  Vec2 depth;
  Direction chosen = Direction::up;
};

/// A one-way tile puts the box on its top without any comparison.
struct OneWayTop {
  Cell cell;
};

enum class SkipReason : std::uint8_t { no_longer_overlapped, one_way_not_cleared, one_way_in_x_pass };

struct Skipped {
  Cell cell;
  SkipReason reason = SkipReason::no_longer_overlapped;
};

struct Pushed {
  std::optional<Cell> cell;  ///< Absent when several tiles' pushes are applied at once.
  Box from;
  Vec2 to;
};

struct PassDone {
  Axis axis = Axis::x;
  Box box;
};

/// `swept` began in a wall and went to the nearest free position.
struct Freed {
  Box from;
  Vec2 to;
};

struct Contact {
  Cell cell;
  Direction side = Direction::up;  ///< The side of the box that was blocked.
  double time = 0;                 ///< The part of the move done by then, 0 to 1.
  Box box;
  bool corner = false;
};

/// One axis of `pixel`.
struct Walked {
  Axis axis = Axis::x;
  double wanted = 0;  ///< The move plus the remainder from before.
  double tried = 0;
  double walked = 0;
  std::optional<Cell> stopped_by;
};

struct SubstepDone {
  int index = 0;  ///< From 1.
  int count = 0;
  Box box;
};

/// Whatever a user's own solver wants to show.
struct Note {
  std::string text;
  std::optional<Cell> cell;
  std::optional<Box> box;
  std::optional<std::array<Vec2, 2>> arrow;
};

/// A user's solver asked about a cell.
struct Read {
  Cell cell;
  std::string answer;  ///< Such as "solid: true". It may be empty.
  std::string file;    ///< Empty if the place is not known.
  int line = 0;
  std::string caller{};  ///< "file:line", where that place is a helper that says little by itself.
};

struct Local {
  std::string name;
  double value = 0;
  bool changed = false;  ///< The line set it.
  bool is_new = false;   ///< The line declared it.
};

/// A line of a user's script ran.
struct LineRan {
  std::string file;
  int line = 0;
  std::vector<Local> locals;  ///< The numbers in scope, as the line left them.
};

}  // namespace event

/// Later versions may add alternatives at the end, so give visitors a catch-all.
using Event = std::variant<event::Moved, event::Visited, event::Candidates, event::Weighed, event::Ranked,
                           event::Centers, event::SideChosen, event::Depths, event::OneWayTop, event::Skipped,
                           event::Pushed, event::PassDone, event::Freed, event::Contact, event::Walked,
                           event::SubstepDone, event::Note, event::Read, event::LineRan>;
using Trace = std::vector<Event>;

}  // namespace tilescope
