// What the experiments on one fault share. Only this folder includes it.
#pragma once

#include "diagnose/diagnosis.hpp"
#include "diagnose/probes.hpp"

namespace tilescope {

struct Conclusion {
  Cause cause = Cause::unknown;
  std::string because{};
  std::optional<Cell> culprit{};  ///< The tile that acted, or failed to, in the trial's map.
  std::string cure{};             ///< One that the experiment itself has shown.
  bool needs_no_tile = false;
};

/// Whether the box went into a tile, or through it.
inline bool is_entry(Verdict verdict) {
  return verdict == Verdict::embedded || verdict == Verdict::tunneled;
}

/// A fault that happens again in a small map of its own.
struct Inquiry {
  Lab& lab;
  Trial trial;
  Frame fault;
  Cell corner;    ///< Where that map lies in the first one, by whose cells the user knows the tiles.
  Vec2 offset{};  ///< The same in pixels.
  Frame whole_fault = fault;  ///< `fault` may come to be a part of its move.

  const Map& map() const { return *trial.map; }
  Verdict verdict() const { return fault.judgement.verdict; }
  ProbeScale scale() const { return {trial.tile(), trial.box().size}; }
  Evidence evidence() const { return evidence_of(map(), fault, lab.standard()); }
  bool has_entered() const { return is_entry(verdict()); }
  bool is_diagonal() const { return trial.move().x != 0 && trial.move().y != 0; }
  /// Whether the box went the same way in `frame` as in the fault.
  bool is_like_fault(const Frame& frame) const;
  std::string name_of_tile(Cell cell) const;
};

/// Room around a fault, in cells, for the experiments that move the box.
inline constexpr Index margin_cells = 3;

/// For a frame whose position is wrong.
Diagnosis diagnose_position(Lab& lab, const Trial& trial, const Frame& fault, Detail detail);
/// For a frame whose fault only audit() finds.
Diagnosis diagnose_audited(Lab& lab, const Trial& trial, const Frame& fault, Detail detail);

/// Whether the solver has 32-bit floats, which are fine enough here, and heeds the map's origin. Where the
/// scene lies then only decides how its ties fall.
bool is_among_float_ties(Lab& lab, const Trial& trial);

// Each of these tries one family of causes, and returns nothing if none fits.

/// For a fault that goes when its surroundings are cut out and put at the origin.
Conclusion place_cause(Lab& lab, const Trial& trial, const Frame& fault);
std::optional<Conclusion> layout_cause(const Inquiry& inquiry);
std::optional<Conclusion> rounding_cause(const Inquiry& inquiry);
std::optional<Conclusion> open_ground_cause(const Inquiry& inquiry);
std::optional<Conclusion> whole_pixel_cause(const Inquiry& inquiry);
/// If one-way tiles act as walls would, it puts walls in their place for the experiments to come.
std::optional<Conclusion> one_way_cause(Inquiry& inquiry);
/// For a fault that the solver's skin would excuse, were it declared. It needs no map of its own.
std::optional<Conclusion> skin_cause(Lab& lab, const Trial& trial, const Frame& fault);
/// For a box that has crept into a tile by less than the tolerance, and is caught by that.
std::optional<Conclusion> sunk_start_cause(const Inquiry& inquiry);
std::optional<Conclusion> head_on_cause(const Inquiry& inquiry);
std::optional<Conclusion> touching_cause(const Inquiry& inquiry);
std::optional<Conclusion> speed_cause(const Inquiry& inquiry);
/// For a box that ends in a wall or beyond one.
std::optional<Conclusion> entry_cause(const Inquiry& inquiry);
/// For a box that a tile stopped or moved.
std::optional<Conclusion> push_cause(const Inquiry& inquiry);

/// Takes the shapes and solids out of the inquiry, if its fault is the same without them.
bool reduce_to_tiles(Inquiry& inquiry);
/// These two are for a wrong position that is_among_shapes().
Conclusion shape_conclusion(const Inquiry& inquiry);
Cause shape_cause_by_geometry(const Map& map, const Frame& fault, const Standard& standard);
std::optional<Conclusion> floor_snap_cause(const Inquiry& inquiry);

Conclusion skin_conclusion(double skin);
Conclusion stale_axis(Cell cell);
Conclusion too_fast(const Inquiry& inquiry, Cell cell, int substeps);

/// Whether it is diagonal, and right on each axis alone in either order.
bool is_right_in_halves(const Inquiry& inquiry);
/// The frames of the move made on `first`, and then on the other axis.
std::vector<Frame> run_by_axis(const Inquiry& inquiry, Axis first);
bool is_right_by_axis(const Inquiry& inquiry, Axis first);
/// The frames of the move in `count` equal parts. A move in whole pixels stays so.
std::vector<Frame> run_in_substeps(const Inquiry& inquiry, int count);
/// The least of a few counts of substeps with which the move is right.
std::optional<int> substeps_that_cure(const Inquiry& inquiry);
/// Whether the result lies outside the rectangle of the start and the target, and then in which direction.
std::optional<Direction> pushed_off_its_way(const Frame& frame, double tolerance);

/// The changes that cure it, the most telling first.
std::vector<std::string> find_cures(const Inquiry& inquiry, const Conclusion& conclusion);
/// Fills in where the solver's code met the culprit.
void find_in_code(const Inquiry& inquiry, const Conclusion& conclusion, Diagnosis& diagnosis);

}  // namespace tilescope
