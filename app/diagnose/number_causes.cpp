// The causes that lie in a solver's numbers: where the scene is, fractions, and the last bits.
#include <fmt/format.h>

#include "base/random.hpp"
#include "base/text.hpp"
#include "diagnose/inquiry.hpp"
#include "scene/names.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

/// Moving a larger map as a whole would take too long.
constexpr Index most_cells_moved = Index{1} << 22U;
constexpr std::string_view rounding_because =
    "The same move is right with numbers that differ only in their last bits.";

/// Whether a millionth of a tile, added to the start or the size, cures it.
bool hangs_on_last_bits(Lab& lab, const Trial& trial) {
  std::vector<Query> queries;
  for (const Direction direction : directions) {
    const Axis axis = axis_of(direction);
    const double nudge = (is_positive(direction) ? 1e-6 : -1e-6) * trial.tile()[axis];
    Query query = trial.query;
    query.step.box.at[axis] += nudge;
    if (is_free(*trial.map, query.step.box)) queries.push_back(query);
    query.step.box.at[axis] = trial.box().at[axis] + std::max(nudge, 0.0);
    query.step.box.size[axis] -= std::abs(nudge);
    queries.push_back(query);
  }
  const std::vector<Frame> frames = lab.run_all(trial.map, queries);
  return std::any_of(frames.begin(), frames.end(), is_right);
}

/// How many of some moves near the trial's are wrong, of how many. With `fractions` they are off whole
/// pixels.
std::pair<int, int> survey(const Inquiry& inquiry, bool fractions) {
  constexpr int variants = 48;
  constexpr std::array<double, 8> offsets{0, 0, 0, 0, 1, -1, 2, -2};
  constexpr std::array<double, 4> parts{0, 0.25, 0.5, 0.75};
  Random random(1);
  const auto near = [&](Vec2 value) {
    return per_axis([&](Axis axis) {
      const double whole = random.chance(0.5) ? std::floor(value[axis]) : std::ceil(value[axis]);
      const double moved = whole + random.pick(offsets);
      return moved + (fractions ? random.pick(parts) : 0);
    });
  };
  std::vector<Query> queries;
  for (int count = 0; count < variants; ++count) {
    Query query{inquiry.trial.query.step};
    query.step.remainder = {};
    query.step.box = nearest_box({.numbers = Numbers::whole}, query.step.box);
    query.step.box.at = near(inquiry.trial.box().at);
    query.step.move = near(query.step.move);
    if (is_free(inquiry.map(), query.step.box)) queries.push_back(query);
  }
  const std::vector<Frame> frames = inquiry.lab.run_all(inquiry.trial.map, queries);
  const auto is_not_right = [](const Frame& frame) { return !is_right(frame); };
  return {static_cast<int>(std::count_if(frames.begin(), frames.end(), is_not_right)),
          static_cast<int>(frames.size())};
}

}  // namespace

Conclusion place_cause(Lab& lab, const Trial& trial, const Frame& fault) {
  const Map& map = *trial.map;
  const Inquiry first{lab, trial, fault, {}};
  const bool is_error = fault.judgement.verdict == Verdict::invalid;
  const Frame again = lab.run(trial);
  if (lab.has_failed()) return {};
  if (!first.is_like_fault(again))
    return {is_error ? Cause::error : Cause::unknown,
            "Asked again, the solver gives another answer, so it keeps something outside its state."};
  if (state_json(trial.query) && !first.is_like_fault(lab.run({trial.map, {{trial.box(), trial.move()}}})))
    return {.cause = is_error ? Cause::error : Cause::unknown, .cure = "the solver's state is cleared"};

  const CellRange cells = cells_of(map, fault);
  const bool is_cured = is_right(lab.run(cut_out(trial, grown(cells, 3))));
  const auto cure = [&](const char* words) { return is_cured ? words : ""; };
  const bool hangs_on_origin =
      map.layout().origin != Vec2{} &&
      (map.size().x * map.size().y > most_cells_moved || !first.is_like_fault(lab.run(at_origin(trial))) ||
       is_right(lab.run(at_origin(trial))));
  const CellRange looked_at = grown(cells, 1);
  const bool is_at_edge = !hangs_on_origin && intersection(looked_at, map.cells()) != looked_at;
  const bool is_outside = is_at_edge && intersection(cells, map.cells()) != cells;
  if (!is_outside && !is_error && is_cured && hangs_on_last_bits(lab, trial))
    return {
        Cause::rounding, std::string(rounding_because), {}, "the start is nudged by a millionth of a tile"};
  if (is_at_edge)
    return {Cause::map_edge,
            "The move reaches the edge of the map. With the same cells inside a map, it ends otherwise.",
            {},
            cure("the map is larger")};
  const std::string where = hangs_on_origin ? "The map's origin is " + brief(map.layout().origin)
                                            : "The box is at " + brief(trial.box().at);
  return {Cause::coordinates,
          where + ". The same scene near (0, 0) ends otherwise.",
          {},
          cure("the scene is moved to the origin")};
}

std::optional<Conclusion> layout_cause(const Inquiry& inquiry) {
  Lab& lab = inquiry.lab;
  const ProbeScale scale = inquiry.scale();
  if (stops_at_a_block(lab, scale)) return std::nullopt;
  if (const std::optional<Direction> shift = sees_tiles_shifted(lab, scale))
    return Conclusion{
        Cause::coordinates,
        fmt::format("The solver takes every tile to lie one cell further {}. Cells count from 0.",
                    name_of(*shift))};
  for (const Axis axis : axes) {
    const Vec2 square{scale.tile[axis], scale.tile[axis]};
    if (square == scale.tile || !stops_at_a_block(lab, {square, scale.size})) continue;
    return Conclusion{Cause::coordinates,
                      fmt::format("It stops at a plain block of {} tiles, and not at one of {}.",
                                  brief_size(square), brief_size(scale.tile)),
                      {},
                      lab.passes(stretched(inquiry.trial, square)) ? "the tiles are square" : ""};
  }
  return std::nullopt;
}

std::optional<Conclusion> rounding_cause(const Inquiry& inquiry) {
  const Trial exact = with_exact_numbers(inquiry.trial, {});
  if (exact.query.step == inquiry.trial.query.step && exact.map == inquiry.trial.map) return std::nullopt;
  // A fault on one side of a tie would stay in one of these.
  for (const Vec2 steps : {Vec2{}, Vec2{2, -2}, Vec2{-2, 2}, Vec2{2, 2}, Vec2{-2, -2}}) {
    if (!inquiry.lab.passes(with_exact_numbers(inquiry.trial, steps))) return std::nullopt;
  }
  return Conclusion{Cause::rounding,
                    std::string(rounding_because),
                    {},
                    "its numbers are rounded to ones that add up exactly"};
}

std::optional<Conclusion> open_ground_cause(const Inquiry& inquiry) {
  const Frame alone = inquiry.lab.run(
      with_tiles(inquiry.trial, filled_cells(inquiry.map(), inquiry.map().cells()), Tile::empty));
  const Axis axis = inquiry.evidence().axis();
  const bool is_the_same =
      std::abs((alone.end().at - inquiry.fault.end().at)[axis]) <= inquiry.lab.tolerance();
  const bool misses = std::abs((alone.end().at - alone.target().at)[axis]) > inquiry.lab.tolerance();
  const bool has_entered = inquiry.verdict() == Verdict::embedded || inquiry.verdict() == Verdict::tunneled;
  if (!is_wrong(alone) || !is_the_same || !misses || has_entered) return std::nullopt;
  if (!drops_fractions(inquiry.lab, inquiry.scale()))
    return Conclusion{Cause::lost_motion, "It ends the same with no tile anywhere."};
  return Conclusion{
      Cause::truncation,
      "It ends the same with no tile anywhere, and whole moves from whole starts arrive exactly."};
}

std::optional<Conclusion> whole_pixel_cause(const Inquiry& inquiry) {
  const auto is_whole = [](Vec2 value) { return value == Vec2{std::floor(value.x), std::floor(value.y)}; };
  const Trial& trial = inquiry.trial;
  const bool has_fraction =
      !is_whole(trial.box().at) || !is_whole(trial.move()) || !is_whole(trial.box().size);
  if (!has_fraction || !is_whole(trial.tile()) || std::min(trial.tile().x, trial.tile().y) < 4)
    return std::nullopt;
  const auto [wrong_whole, whole] = survey(inquiry, false);
  if (wrong_whole > 0 || whole < 8) return std::nullopt;
  const auto [wrong, all] = survey(inquiry, true);
  if (wrong < 3) return std::nullopt;
  return Conclusion{Cause::truncation, fmt::format("Of the moves tried near this one, {} of {} with "
                                                   "fractions are wrong, and none of {} in whole pixels.",
                                                   wrong, all, whole)};
}

}  // namespace tilescope
