// Preparing a fault for experiments: cutting it out of its map, and taking away what has no part in it.
#include "analysis/experiments/reproduction.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

CellRange cells_around(const Map& map, const Frame& fault) {
  constexpr Index margin_cells = 3;
  return grown(cells_of(map, fault), margin_cells);
}

/// Each function tries a simpler form, and keeps it if it has the fault.
struct Simplifier {
  ExperimentRunner& runner;
  MapRef map;
  Frame fault;
  std::optional<Clues> known_clues{};

  Experiment experiment() const { return {map, fault.query}; }
  const Clues& clues() {
    return known_clues ? *known_clues : known_clues.emplace(Clues{{*map, fault, runner.settings()}});
  }

  bool keep_if(bool has_fault, const MapRef& simpler, const Frame& frame) {
    if (!has_fault) return false;
    known_clues.reset();
    map = simpler;
    fault = frame;
    return true;
  }

  bool keep_if_alike(const Experiment& simpler) {
    const Frame frame = runner.run(simpler);
    const bool ends_there = longest(frame.end().at - fault.end().at) <= runner.tolerance();
    return keep_if(is_misplaced(frame.judgement.verdict) && ends_there, simpler.map, frame);
  }

  /// A solver that looks only at where the move ends has the same fault from just outside the wall.
  void start_outside_the_wall() {
    const Box start = fault.start();
    if (!fault.judgement.started_in_wall) return;
    const std::optional<Vec2> free = nearest_free(*map, start, start.size / 2, fault.query.step.solids);
    if (free) keep_if_alike(with_step(experiment(), *free, fault.query.step.move + start.at - *free));
  }

  /// Experiments move the box about, and could run into a shape or a solid that has no part in the fault.
  void remove_clutter() {
    const Clues& before = clues();
    std::vector<Contact> involved = before.evidence.contacts;
    for (const Box& box : {fault.start(), fault.end()}) {
      if (const std::optional<Contact> slope = before.slope_under(box)) involved.push_back(*slope);
    }
    std::vector<Surface> clutter = owners_of(experiment());
    std::erase_if(clutter, [&](const Surface& owner) {
      const auto is_its = [&](const Contact& contact) { return has_same_owner(contact.surface, owner); };
      return (!owner.is_solid && !map->shape_at(owner.cell)) || std::ranges::any_of(involved, is_its);
    });
    if (clutter.empty()) return;
    // A face that the clutter buries would be exposed without it, which makes another fault.
    const Experiment tidy = without_owners(experiment(), clutter);
    const Frame moved = frame_of(tidy.query, {fault.result}, fault.judgement);
    const Contacts after{*tidy.map, moved, runner.settings()};
    const bool exposes_face = before.push && before.push->face.is_buried &&
                              !after.contact(fault.end(), before.push->face.surface).is_buried;
    const Contact* face = before.evidence.face();
    if (!exposes_face && !(before.is_at_slope && face != nullptr && face->is_buried)) keep_if_alike(tidy);
  }

  /// A ride that goes wrong with nothing to crush the box against has another flaw than the crush.
  void remove_what_crushes() {
    if (!sweep(*map, fault.query.step).crushed) return;
    const Experiment open = with_only_movers(experiment());
    const Frame frame = runner.run(open);
    keep_if(is_wrong(frame), open.map, frame);
  }

  bool keep_part(const Frame& part) {
    const Ruling& ruling = part.judgement;
    // A stop has one axis. What throws the box about may do so on both, one after the other.
    const bool is_alike = fault.judgement.verdict == Verdict::snagged
                              ? ruling.verdict == Verdict::snagged &&
                                    axis_of(ruling.direction) == axis_of(fault.judgement.direction)
                              : is_misplaced(ruling.verdict) && ruling.verdict != Verdict::snagged;
    return keep_if(is_alike, map, part);
  }

  void keep_one_axis() {
    if (!experiment().is_diagonal()) return;
    const Axis axis = clues().evidence.axis();
    if (!keep_part(runner.run_by_axis(experiment(), axis)))
      keep_part(runner.run_by_axis(experiment(), other(axis)));
  }

  /// A part that has the fault alone shows it more plainly: one axis, or one of the solver's own substeps.
  void shorten_move() {
    keep_one_axis();
    // A stop short of a face is measured on the whole move.
    if (fault.judgement.verdict == Verdict::snagged && !experiment().is_diagonal()) return;
    while (longest(experiment().move()) > 2 * pixel_of(experiment().tile()) &&
           keep_part(runner.run_in_substeps(experiment(), 2)))
      keep_one_axis();
  }

  /// What is one-way stays only if it acts, and acts otherwise than a wall would.
  void replace_one_ways() {
    std::vector<Surface> one_ways = owners_of(experiment());
    std::erase_if(one_ways, [](const Surface& owner) { return !owner.one_way; });
    if (one_ways.empty() || keep_if_alike(without_owners(experiment(), one_ways))) return;

    // Only those that the box began above could be walls instead.
    const Clues& contacts = clues();
    const auto is_below_start = [&](const Surface& face) {
      return face.normal.y < 0 && contacts.gap(fault.start(), face) >= -contacts.rounding;
    };
    const auto first_below = std::partition(one_ways.begin(), one_ways.end(), [&](const Surface& owner) {
      return std::ranges::none_of(contacts.faces_of(owner), is_below_start);
    });
    if (first_below == one_ways.end()) return;
    keep_if_alike(with_walls_for(without_owners(experiment(), {one_ways.begin(), first_below}),
                                 {first_below, one_ways.end()}));
  }
};

/// `fault` is `found` again, in a small map whose first cell is `corner` of the user's.
Reproduction with_simplest_form(ExperimentRunner& runner, const MapRef& map, const Frame& fault,
                                const Frame& found, Cell corner, Vec2 offset) {
  const Experiment whole{map, fault.query};
  Simplifier simplest{runner, map, fault};
  const Clues whole_clues = simplest.clues();
  if (is_misplaced(whole_clues.verdict) && whole_clues.is_own_move) {
    simplest.start_outside_the_wall();
    simplest.remove_clutter();
    if (simplest.fault.kind() == StepKind::move) simplest.shorten_move();
    simplest.replace_one_ways();
  }
  if (whole_clues.is_ride_fault()) simplest.remove_what_crushes();
  Reproduction repro{runner, Recurs::anywhere, whole, whole_clues, simplest.experiment(), simplest.clues(),
                     found};
  repro.corner = corner;
  repro.offset = offset;
  return repro;
}

/// The frame of a changed experiment, if it has the same fault.
std::optional<Frame> run_again(ExperimentRunner& runner, const Experiment& changed, const Frame& fault) {
  Frame again = runner.run(changed);
  const Ruling& ruling = fault.judgement;
  // The runner judges only positions, so a wrong report, drift or unrest is known by its like result.
  if (is_from_audit(ruling.verdict)) again.judgement = ruling;
  // Rounding may make a wrong position a little different elsewhere, and it is the same fault all the same.
  const bool goes_wrong_alike = has_wrong_position(again) && again.judgement.direction == ruling.direction;
  const bool is_same = again.judgement.verdict == ruling.verdict &&
                       (goes_wrong_alike || is_like_fault(again, fault, runner.tolerance()));
  return is_same ? std::optional(again) : std::nullopt;
}

/// For a fault that does not come along into a small map.
Recurs where_it_recurs(ExperimentRunner& runner, const Experiment& experiment, const Frame& fault) {
  const auto is_like = [&](const Frame& frame) { return is_like_fault(frame, fault, runner.tolerance()); };
  const Frame again = runner.run(experiment);
  if (!is_like(again)) return Recurs::never;
  if (state_json(experiment.query) && !is_like(runner.run({experiment.map, without_state(experiment.query)})))
    return Recurs::only_with_state;
  if (!is_right(runner.run(cut_out_around(experiment, fault)))) return Recurs::otherwise;
  if (experiment.map->layout().origin == Vec2{}) return Recurs::in_its_map;
  if (!can_be_copied(*experiment.map)) return Recurs::with_its_origin;
  const Frame moved = runner.run(at_origin(experiment));
  return is_like(moved) && is_right(moved) == is_right(again) ? Recurs::in_its_map : Recurs::with_its_origin;
}

}  // namespace

Experiment cut_out_around(const Experiment& experiment, const Frame& fault) {
  return cut_out(experiment, cells_around(*experiment.map, fault));
}

bool is_like_fault(const Frame& frame, const Frame& fault, double tolerance) {
  // The fault may have been far from 0, where floats are coarse.
  const double allowed = tolerance + 2 * float32_spacing(fault.start().at);
  const Verdict verdict = fault.judgement.verdict;
  return (frame.judgement.verdict == Verdict::invalid) == (verdict == Verdict::invalid) &&
         longest(displacement(frame) - displacement(fault)) <= allowed &&
         (verdict != Verdict::misreported || frame.report == fault.report);
}

bool is_among_float_ties(ExperimentRunner& runner, const Experiment& experiment) {
  const ProbeScale scale{experiment.tile(), experiment.box().size};
  const ProbeScale moved{scale.tile, scale.size, experiment.map->layout().origin};
  return float32_spacing(experiment.box().at) < runner.tolerance() / 8 && has_float32(runner, scale) &&
         stops_at_a_block(runner, moved) == stops_at_a_block(runner, scale);
}

Reproduction reproduce(ExperimentRunner& runner, const Experiment& experiment, const Frame& fault) {
  const CellRange kept = cells_around(*experiment.map, fault);
  const Experiment small = cut_out(experiment, kept);
  std::optional<Frame> again = run_again(runner, {small.map, without_state(small.query)}, fault);
  if (!again && state_json(small.query)) again = run_again(runner, small, fault);
  if (again)
    return with_simplest_form(runner, small.map, *again, fault, first_cell(kept),
                              experiment.map->box_of(kept).at);

  // With 32-bit floats, moving the scene to the origin changes the rounding and can hide any kind of fault.
  // Try again cropped but not moved.
  if (has_wrong_position(fault) && is_among_float_ties(runner, experiment)) {
    const MapRef cropped = share(experiment.map->cropped(kept));
    again = run_again(runner, {cropped, experiment.query}, fault);
    if (again) return with_simplest_form(runner, cropped, *again, fault, first_cell(kept), {});
  }
  const Clues clues{{*experiment.map, fault, runner.settings()}};
  return {runner, where_it_recurs(runner, experiment, fault), experiment, clues, experiment, clues, fault};
}

}  // namespace tilescope
