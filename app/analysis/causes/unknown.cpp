// A cause that does not fit is not ruled out by that, since its test may only have lacked a sign. So each
// thing that is ruled out here has a test of its own.
#include "analysis/causes/rule.hpp"

namespace tilescope::causes::unknown {

std::string ruled_out_words(const std::vector<std::string>& things) {
  return things.empty() ? "Nothing could be ruled out."
                        : fmt::format("Ruled out: {}.", listed_in_words(things));
}

/// What is not there cannot be to blame.
Fit by_geometry(const Clues& clues) {
  const Box way = hull(hull(clues.start, clues.target), clues.end);
  const CellRange near = grown(cells_of(clues.map, clues.frame), 1);
  const bool has_only_tiles = clues.solids.empty() && !clues.map.any(near, flag::unknown);
  const Vec2 tile = clues.map.layout().tile;
  std::vector<std::string> things;
  if (!clues.frame.judgement.started_in_wall) things.emplace_back("a start inside a wall");
  if (has_only_tiles && way.size.x - clues.start.size.x < tile.x && way.size.y - clues.start.size.y < tile.y)
    things.emplace_back("a leap over a tile");
  if (has_only_tiles && !clues.map.any(near, flag::one_way)) things.emplace_back("one-way tiles");
  if (!clues.map.any(near, flag::unknown)) things.emplace_back("slopes");
  if (lies_inside(clues.map, near)) things.emplace_back("the map's edge");
  return Conclusion{ruled_out_words(things)};
}

/// What the fault stays without. It recurs in a small map at the origin.
std::vector<std::string> ruled_out_by_experiment(const Reproduction& repro) {
  ExperimentRunner& runner = repro.runner;
  const Experiment& simplest = repro.experiment;
  std::vector<std::string> things;
  if (repro.whole.map->layout().origin == Vec2{}) things.emplace_back("its place in the world");
  things.emplace_back("the map's edge");
  if (!state_json(repro.whole.query)) things.emplace_back("earlier frames");
  if (!repro.is_plain()) return things;

  if (!simplest.is_diagonal()) things.emplace_back("the order of the axes");
  const double pixels = longest(simplest.move()) / pixel_of(simplest.tile());
  if (pixels <= 64 &&
      is_wrong(runner.run_in_substeps(simplest, std::max(1, static_cast<int>(std::ceil(pixels))))))
    things.emplace_back("speed");
  Experiment whole = simplest;
  whole.query.step.box = nearest_box({.numbers = Numbers::whole}, simplest.box());
  whole.query.step.move = per_axis([&](Axis axis) { return std::round(simplest.move()[axis]); });
  if (are_whole(simplest.tile()) && !repro.clues.is_at_slope && runner.starts_free(whole) &&
      runner.run(whole).judgement.verdict == repro.clues.verdict)
    things.emplace_back("fractions of a pixel");
  if (std::ranges::none_of(owners_of(simplest), &Surface::one_way)) things.emplace_back("one-way tiles");
  return things;
}

Fit by_experiment(const Reproduction& repro) {
  if (repro.recurs == Recurs::never || repro.runner.has_hidden_state())
    return Conclusion{
        "Asked again, the solver gives another answer, so nothing could be ruled out. Keep what it remembers "
        "in "
        "its state, and try again."};
  if (repro.recurs == Recurs::only_with_state)
    return Conclusion{
        .because =
            "Ruled out: the move alone, which ends otherwise with no state. Look at what earlier frames "
            "leave in the solver's state.",
        .cure = "the solver's state is cleared"};
  if (repro.recurs == Recurs::otherwise)
    return Conclusion{
        "Ruled out: its place in the world alone, since the same scene near (0, 0) goes wrong too, in "
        "another "
        "way. Hunt in generated tiles that are not varied, and mend what that finds first."};
  if (repro.recurs != Recurs::anywhere)
    return Conclusion{
        "Ruled out: the tiles near the move alone, since the same ones near (0, 0) give a right result. Look "
        "at "
        "how the solver turns positions into cells."};

  const std::string words =
      ruled_out_words(ruled_out_by_experiment(repro)) +
      " Next, step through this move in the editor or in its trace, and find the first wrong number.";
  const std::optional<WrongPush>& push = repro.push();
  if (!repro.is_plain() || !push || !repro.clues.acts_from_outside(*push)) return Conclusion{words};
  const Surface& culprit = push->face.surface;
  return blame(culprit, "The move never overlaps {}, and that {} acts even from further away. {}",
               repro.name_of_owner(culprit), noun_for(culprit), words);
}

constexpr CauseInfo info{
    .key = "unknown",
    .symptom = "moves wrongly by up to {by} px, for a reason that was not found",
    .shows = "None of the known causes fits.",
    .by_geometry = by_geometry,
    .by_experiment = by_experiment,
    .changes = change::usual | change::filling_in | change::reshaping | change::whole_numbers};

}  // namespace tilescope::causes::unknown
