#include "log/suspect_lines.hpp"

#include "analysis/clues.hpp"
#include "base/lists.hpp"
#include "base/pause.hpp"
#include "base/text.hpp"
#include "log/code_outline.hpp"
#include "scene/logged_values.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_suspects = 3;
constexpr std::size_t largest_tally = 200'000;
/// Right moves stop being counted in new ways at this size, which leaves room for the faults.
constexpr std::size_t largest_tally_of_right = largest_tally / 2;

/// Counts of moves, in which a line ran or in all.
struct MoveCounts {
  double wrong = 0;
  double right = 0;
  double stopped = 0;  ///< Right moves that were stopped on the side of the faults.
};

struct Candidate : OutlineLine {
  MoveCounts ran{};
  double wrong_as_source = 0;
  double blame = 0;  ///< From 0 to 1: how closely it is tied to the faults.
  double score = 0;
};

/// The lines whose text is known come first, as in their outline.
using Candidates = std::vector<Candidate>;

/// What a problem's faults have in common.
struct FaultPattern {
  MoveCounts traced{};
  double with_source = 0;
  std::array<double, 4> sides{};  ///< The faults on each, with 1 for the most.
  bool is_miss = false;

  double on(Direction side) const { return sides[static_cast<std::size_t>(side)]; }
  double on(Axis axis) const {
    return axis == Axis::x ? std::max(on(Direction::left), on(Direction::right))
                           : std::max(on(Direction::up), on(Direction::down));
  }
};

struct RoleWeight {
  unsigned roles;  ///< A line must have all of them.
  double weight;
};

/// How likely each kind of line is to be the one to change.
std::vector<RoleWeight> role_weights(Cause cause, bool is_miss) {
  using namespace role;
  switch (cause) {
    case Cause::truncation:
      return {{store, 1}, {cells | margin, 0.7}, {advance, 0.6}, {undo, 0.3}, {snap, 0.2}};
    case Cause::lost_motion:
      return {{store, 1}, {undo, 0.9}, {advance, 0.7}, {test, 0.7}, {snap, 0.6}};
    case Cause::two_positions:
      return {{store, 1}, {snap, 0.9}, {advance, 0.5}};
    case Cause::gap:
      return {{snap | margin, 1}, {snap, 0.8}, {test | margin, 0.8}, {undo, 0.7}, {cells, 0.5}, {test, 0.5}};
    case Cause::rounding:
    case Cause::creep:
      return {{snap, 1},    {cells | margin, 1}, {test | margin, 1}, {cells, 0.8},
              {store, 0.7}, {undo, 0.6},         {edges, 0.5},       {test, 0.5}};
    case Cause::no_snap:
      return {{undo, 1}, {stop, 0.7}, {test, 0.7}, {snap, 0.6}, {advance, 0.5}};
    case Cause::sticky:
      return {{undo, 1}, {test, 1}, {snap, 0.7}, {stop, 0.5}, {advance, 0.5}};
    case Cause::too_fast:
      return {{advance, 1}, {test, 0.8}, {accelerate, 0.8}, {cells, 0.5}, {edges, 0.5}};
    case Cause::touching:
      return {{inclusive, 1.4}, {cells, 1.2}, {edges, 0.7}, {test, 0.7}, {snap, 0.5}};
    case Cause::stale_axis:
      return {{test, 1}, {advance, 0.7}, {cells, 0.7}, {edges, 0.5}, {snap, 0.3}};
    case Cause::missed_tile:
      return {{test, 1}, {cells, 1}, {edges, 0.6}, {snap, 0.3}};
    case Cause::map_edge:
      return {{edges, 1.2}, {cells, 1}, {test, 0.7}, {snap, 0.4}};
    case Cause::one_way:
      return {{one_way | test, 1.2}, {edges, 1}, {heading, 0.8}, {test, 0.7}, {snap, 0.7}};
    case Cause::seam:
    case Cause::wrong_axis:
      return {{choice, 1.2},  {snap, 1},    {undo, 0.7}, {advance, 0.7},
              {heading, 0.6}, {edges, 0.6}, {test, 0.6}};
    case Cause::kept_velocity:
      return {{snap, 1}, {undo, 0.8}, {accelerate, 0.8}, {stop, 0.6}, {heading, 0.5}};
    case Cause::wrong_side:
      return {{heading, 1.2}, {accelerate, 0.7}, {test, 0.6}, {advance, 0.5}};
    case Cause::lost_jump:
      return {{stop, 1}, {accelerate, 0.5}};
    default:
      break;
  }
  if (is_miss) {
    return {{cells | margin, 1.2}, {test | margin, 1.2}, {snap | margin, 1}, {test, 1},    {heading, 0.9},
            {store, 0.9},          {cells, 0.85},        {snap, 0.8},        {edges, 0.7}, {advance, 0.5}};
  }
  return {{snap, 1}, {undo, 0.9}, {choice, 0.8}, {cells, 0.7}, {test, 0.7}, {edges, 0.6}, {heading, 0.5}};
}

/// How well the line's axis and direction go with the faults'. The conditions above it count too.
double fit_to_side(const Candidates& lines, std::size_t index, const FaultPattern& faults) {
  constexpr double on_other_axis = 0.35;
  constexpr double on_no_axis = 0.85;
  constexpr double on_other_side = 0.6;
  const std::optional<Axis> axis = lines[index].does.axis;
  if (!axis) return on_no_axis;
  const double fit = std::lerp(on_other_axis, 1.0, std::sqrt(faults.on(*axis)));
  for (std::optional<std::size_t> above = index; above; above = lines[*above].guard) {
    const LineRoles& does = lines[*above].does;
    if (!does.has(role::heading) || does.axis != axis) continue;
    const Direction ahead = axis == Axis::x ? Direction::right : Direction::down;
    const Direction back = axis == Axis::x ? Direction::left : Direction::up;
    return faults.on(does.sign > 0 ? ahead : back) > 0 ? fit : fit * on_other_side;
  }
  return fit;
}

/// Whether that cause shows at moving solids or at tiles. Nothing if it may be either.
std::optional<bool> shows_at_movers(Cause cause) {
  if (is_one_of(cause, std::array{Cause::missed_mover, Cause::carry, Cause::false_crush})) return true;
  if (is_one_of(cause, std::array{Cause::missed_tile, Cause::stale_axis, Cause::seam})) return false;
  return std::nullopt;
}

/// By its own words, or those of a condition or a loop above it.
bool is_about_movers(const Candidates& lines, std::size_t index) {
  for (std::optional<std::size_t> above = index; above; above = lines[*above].guard) {
    if (contains_any(lowercase(lines[*above].place.text),
                     {"platform", "mover", "moving", "lift", "elevator"}))
      return true;
  }
  return false;
}

double share_of(double part, double whole) {
  return whole > 0 ? part / whole : 0;
}

/// Ochiai's measure (Abreu, Zoeteweij and van Gemund, 2007). A kit traces rare moves more often than common
/// ones, so it is taken of shares and not of counts. A line that always runs gets 0.71.
double ochiai_of(const MoveCounts& line, const MoveCounts& all) {
  const double wrong = share_of(line.wrong, all.wrong);
  return wrong > 0 ? wrong / std::sqrt(wrong + share_of(line.right, all.right)) : 0;
}

double blame_of(const Candidate& line, const FaultPattern& faults) {
  constexpr double without_evidence = 0.5;
  constexpr double never_seen = 0.3;  // The JavaScript kit sees only the lines that use the watched object.
  constexpr double only_in_right = 0.15;
  const double as_source = share_of(line.wrong_as_source, faults.with_source);
  const bool was_seen = line.ran.wrong + line.ran.right > 0;
  double blame = without_evidence;
  if (faults.traced.wrong > 0)
    blame = was_seen ? std::max(ochiai_of(line.ran, faults.traced), only_in_right) : never_seen;
  if (faults.traced.wrong == 0 && faults.traced.right > 0 && !was_seen) blame = never_seen;
  // Every kit sees a line that sets the position.
  if (faults.traced.right > 0 && !was_seen && line.does.has(role::snap)) blame = only_in_right;
  if (line.does.has(role::responds) || line.place.text.empty()) blame = std::max(blame, 0.9 * as_source);
  return blame;
}

/// From 0 to 1: whether the line is what stops the box on the faults' side in right moves.
double part_in_stops(const Candidate& line, const FaultPattern& faults) {
  const MoveCounts& all = faults.traced;
  const double in_others = share_of(line.ran.right - line.ran.stopped, all.right - all.stopped);
  return std::max(0.0, share_of(line.ran.stopped, all.stopped) - in_others);
}

/// Passes blame on to the lines that work out what a line uses, and into the functions that it calls.
void blame_inputs(Candidates& lines, std::size_t index, double blame) {
  constexpr double for_input = 0.93;
  constexpr double for_callee = 0.8;
  constexpr double least = 0.3;
  const auto pass_on = [&](std::size_t to, double share) {
    if (blame * share <= std::max(lines[to].blame, least) || lines[to].does.has(role::responds)) return;
    lines[to].blame = blame * share;
    blame_inputs(lines, to, blame * share);
  };
  for (const std::size_t input : lines[index].inputs) pass_on(input, for_input);
  for (const std::size_t callee : lines[index].callees) {
    for (const std::size_t line : lines[callee].body) pass_on(line, for_callee);
  }
}

/// A wrong push is as likely the fault of the conditions that led to it. In a missed collision nothing
/// pushed, so the conditions of the line that should have are blamed. So are those of a move that is made
/// only if it is free.
void blame_guards(Candidates& lines, std::size_t index, const FaultPattern& faults) {
  constexpr double for_outer = 0.9;
  constexpr double without_evidence = 0.65;
  constexpr double for_unused = 0.7;  // It is likely to be for something else, such as crates or ladders.
  const Candidate& line = lines[index];
  double blame = line.blame;
  if (faults.is_miss) blame = std::lerp(without_evidence, 1.0, part_in_stops(line, faults));
  if (!line.does.has(role::responds)) blame = std::max(blame, without_evidence);
  if (!line.does.has(role::snap | role::undo | role::advance)) blame *= for_outer;
  if (faults.traced.right > 0 && line.ran.right + line.ran.wrong == 0) blame *= for_unused;
  blame *= fit_to_side(lines, index, faults);
  blame_inputs(lines, index, blame * for_outer);
  bool has_test = line.does.has(role::test);
  for (std::optional<std::size_t> at = line.guard; at && !lines[*at].does.has(role::header);
       at = lines[*at].guard) {
    Candidate& above = lines[*at];
    // Whatever its words, the nearest condition on a push is a test of the tiles.
    const bool is_plain =
        above.does.has(role::condition) && !above.does.has(role::heading | role::choice | role::edges);
    if (is_plain && !has_test && line.does.has(role::responds)) above.does.roles |= role::test;
    has_test = has_test || above.does.has(role::test);
    above.blame = std::max(above.blame, blame);
    blame_inputs(lines, *at, blame);
    if (above.does.has(role::condition)) blame *= for_outer;
  }
}

/// A kept velocity shows long after the hit, and its bug is a line that is missing. That belongs beside the
/// one which stops the box on that side.
void blame_stops_without_reset(Candidates& lines, const FaultPattern& faults) {
  constexpr double for_others = 0.5;
  if (faults.traced.stopped == 0) return;
  std::set<std::optional<std::size_t>> guards_of_resets;
  for (const Candidate& line : lines) {
    if (line.does.has(role::stop)) guards_of_resets.insert(line.guard);
  }
  for (Candidate& line : lines) {
    const bool lacks_reset = line.does.has(role::snap | role::undo) && line.ran.stopped > 0 &&
                             !guards_of_resets.contains(line.guard);
    line.blame =
        lacks_reset ? std::lerp(for_others, 1.0, part_in_stops(line, faults)) : line.blame * for_others;
  }
}

/// A condition that names no axis has that of the lines under it, if they agree.
void give_axes_to_guards(Candidates& lines) {
  std::vector<std::array<bool, 2>> below(lines.size());
  for (std::size_t index = lines.size(); index-- > 0;) {
    Candidate& line = lines[index];
    auto& [has_x, has_y] = below[index];
    if (!line.does.axis && has_x != has_y) line.does.axis = has_x ? Axis::x : Axis::y;
    if (line.does.has(role::responds | role::advance) && line.does.axis)
      (line.does.axis == Axis::x ? has_x : has_y) = true;
    if (line.guard) below[*line.guard] = {below[*line.guard][0] || has_x, below[*line.guard][1] || has_y};
  }
}

void score_lines(Candidates& lines, const FaultPattern& faults, Cause cause) {
  constexpr unsigned writes = role::responds | role::advance | role::store | role::accelerate;
  // Most lines run on every frame, and only those that lead to a write have a part in the fault.
  constexpr double for_unlinked = 0.6;
  give_axes_to_guards(lines);
  for (Candidate& line : lines)
    line.blame = blame_of(line, faults) * (line.does.has(writes) ? 1 : for_unlinked);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    allow_pause();
    if (lines[index].does.has(role::responds | role::advance)) blame_guards(lines, index, faults);
  }
  if (cause == Cause::kept_velocity) blame_stops_without_reset(lines, faults);
  const std::optional<bool> is_for_movers = shows_at_movers(cause);
  const std::vector<RoleWeight> weights = role_weights(cause, faults.is_miss);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    Candidate& line = lines[index];
    // A line whose words say nothing is still shown if the trace singles it out.
    const bool may_decide = line.place.text.empty() || line.does.has(role::condition);
    const bool stands_out =
        line.wrong_as_source > 0 || (may_decide && ochiai_of(line.ran, faults.traced) > 0.9);
    double weight = stands_out ? 0.3 : 0;
    for (const RoleWeight& each : weights) {
      if ((line.does.roles & each.roles) == each.roles) weight = std::max(weight, each.weight);
    }
    // A test that has let the box through was made in that move.
    const bool is_bystander = faults.is_miss && faults.traced.wrong > 0 && line.does.has(role::condition) &&
                              line.ran.wrong == 0 && line.ran.right > 0;
    if (is_bystander || (is_for_movers && is_for_movers != is_about_movers(lines, index))) weight /= 2;
    line.score = weight * line.blame * fit_to_side(lines, index, faults);
  }
}

/// Three lines that do the same are one guess, so each pick counts against its like.
std::vector<CodeLine> best_lines(Candidates& candidates) {
  constexpr double for_the_like = 0.75;
  constexpr double least_of_best = 0.25;
  constexpr unsigned kinds = role::responds | role::advance | role::test | role::cells | role::heading;
  std::vector<CodeLine> lines;
  double least = 0;
  while (lines.size() < most_suspects && !candidates.empty()) {
    Candidate& best = *std::ranges::max_element(candidates, {}, &Candidate::score);
    if (best.score <= least) break;
    least = std::max(least, least_of_best * best.score);
    lines.push_back(best.place);
    best.score = 0;
    for (Candidate& line : candidates) {
      if ((line.does.roles & kinds) == (best.does.roles & kinds)) line.score *= for_the_like;
    }
  }
  return lines;
}

}  // namespace

void LineTally::add(const JudgedMove& move, std::optional<std::size_t> group) {
  if (move.code) code_ = move.code;
  const std::string* source = extra_of(move.logged, "source");
  if (!move.code && !move.ran && source == nullptr) return;
  const bool is_fault = group && move.symptom;
  if (!is_fault && (!move.ran || move.frame.judgement.verdict != Verdict::ok)) return;

  const std::pair key{move.ran.get(), is_fault && source != nullptr ? *source : std::string()};
  auto found = moves_.find(key);
  if (found == moves_.end()) {
    if (size_ >= (is_fault ? largest_tally : largest_tally_of_right)) return;
    size_ += 4 + (move.ran ? move.ran->lines.size() : 0);
    found = moves_.emplace(key, Moves{move.ran, is_fault ? source_of(move.logged) : std::nullopt}).first;
  }
  Moves& moves = found->second;
  if (is_fault) {
    const Ruling& ruling = move.symptom->ruling;
    // A box that is thrown deep into a wall may be nearest to any way out, so the face that it met counts.
    const bool is_pushed_in = is_entry(ruling.verdict) && is_thrown(move.frame);
    const FaultKind kind{*group, is_pushed_in ? move.symptom->diagnosis.evidence.side : ruling.direction,
                         is_entry(ruling.verdict) && !is_pushed_in};
    if (size_ >= largest_tally && !moves.faults.contains(kind)) return;
    if (moves.faults[kind]++ == 0) ++size_;
    return;
  }
  ++moves.right;
  // A game may round its position, so a move that loses less than a pixel is stopped only if it gets nowhere.
  const Vec2 made = move.frame.end().at - move.frame.start().at;
  const Vec2 lost = move.frame.target().at - move.frame.end().at;
  const auto count = [&](Axis axis, Direction back, Direction ahead) {
    if (std::abs(lost[axis]) >= 1 || (made[axis] == 0 && lost[axis] != 0))
      ++moves.stopped[static_cast<std::size_t>(lost[axis] > 0 ? ahead : back)];
  };
  count(Axis::x, Direction::left, Direction::right);
  count(Axis::y, Direction::up, Direction::down);
}

std::vector<CodeLine> LineTally::suspects(std::span<const std::size_t> groups, Cause cause) const {
  // These happen outside the code that a kit traces.
  if (cause == Cause::coordinates || cause == Cause::moved_outside) return {};
  const std::set<std::size_t> wanted(groups.begin(), groups.end());
  FaultPattern faults;
  double misses = 0;
  std::map<const Moves*, double> wrong;
  for (const auto& [key, moves] : moves_) {
    for (const auto& [kind, count] : moves.faults) {
      if (!wanted.contains(kind.group)) continue;
      const auto times = static_cast<double>(count);
      wrong[&moves] += times;
      faults.sides[static_cast<std::size_t>(kind.side)] += times;
      misses += kind.is_miss ? times : -times;
    }
  }
  if (wrong.empty()) return {};
  faults.is_miss = misses > 0;
  const auto main_side = std::ranges::max_element(faults.sides);
  const auto side = static_cast<std::size_t>(main_side - faults.sides.begin());
  const double most = *main_side;
  for (double& count : faults.sides) count /= most;

  Candidates candidates;
  std::map<std::pair<std::string, int>, std::size_t> indexes;
  std::vector<OutlineLine> outline = code_ ? outline_of(*code_) : std::vector<OutlineLine>();
  const std::vector<CodeLine> early =
      cause == Cause::seam || cause == Cause::wrong_axis ? early_moves(outline) : std::vector<CodeLine>();
  for (OutlineLine& line : outline) {
    indexes[{line.place.file, line.place.line}] = candidates.size();
    candidates.push_back({std::move(line)});
  }
  const auto candidate_at = [&](const CodeLine& place) -> Candidate& {
    const auto [found, is_new] = indexes.try_emplace({place.file, place.line}, candidates.size());
    if (is_new) candidates.push_back({{place}});
    return candidates[found->second];
  };
  const auto add_to = [](MoveCounts& sum, const MoveCounts& more) {
    sum = {sum.wrong + more.wrong, sum.right + more.right, sum.stopped + more.stopped};
  };
  for (const auto& [key, moves] : moves_) {
    allow_pause();
    const MoveCounts counts{wrong[&moves], static_cast<double>(moves.right),
                            static_cast<double>(moves.stopped[side])};
    if (moves.source) {
      candidate_at(*moves.source).wrong_as_source += counts.wrong;
      faults.with_source += counts.wrong;
    }
    if (!moves.ran) continue;
    add_to(faults.traced, counts);
    for (const CodeLine& line : moves.ran->lines) add_to(candidate_at(line).ran, counts);
  }
  score_lines(candidates, faults, cause);
  // The cure for these is to move such a line down, whichever push has shown the fault.
  constexpr double above_all_others = 2;
  for (const CodeLine& line : early) {
    if (Candidate& candidate = candidate_at(line); candidate.ran.wrong > 0)
      candidate.score = above_all_others;
  }
  return best_lines(candidates);
}

}  // namespace tilescope
