// In a Godot game the engine collides, so a cause lies in a node's property or in the few lines that set it.
#include <fmt/format.h>

#include "base/text.hpp"
#include "log/code_outline.hpp"
#include "log/problems/finding.hpp"

namespace tilescope {
namespace {

/// Whether the line sets something whose name has that part, as `sprite.scale.x = 2` or a tween of "scale"
/// does.
bool sets(std::string_view line, std::string_view part) {
  const std::string_view code = without_comment(line);
  if (contains(code, "tween_property")) return contains(code, part);
  const std::size_t sign = code.find('=');
  if (sign == std::string_view::npos || code.starts_with("var ") || code.substr(sign).starts_with("=="))
    return false;
  return contains(code.substr(0, sign), part) && !contains_any(code.substr(0, sign), {"<", ">", "!", "("});
}

/// Whether it is about the body itself or its shape, and not about a sprite or a muzzle.
bool is_of_body(std::string_view line) {
  const std::string_view subject = line.substr(0, line.find_first_of("=,"));
  return line.starts_with("position") || line.starts_with("global_position") || line.starts_with("scale") ||
         contains_any(lowercase(subject),
                      {"self", "collision", "collider", "shape", "player", "owner", "parent"});
}

bool clears_jump(std::string_view line) {
  const std::string_view value = trimmed(line.substr(std::min(line.find('='), line.size() - 1) + 1));
  return sets(line, "velocity") && !sets(line, "velocity.x") &&
         (value.starts_with('0') || value.starts_with("Vector2"));
}

/// Those of the script that makes the move which pass the test, the nearest to that call first.
template <class Test>
std::vector<CodeLine> lines_near(const GameCode& code, const CodeLine& call, Test test) {
  constexpr std::size_t most_lines = 3;
  std::vector<CodeLine> lines;
  for (const OutlineLine& line : outline_of(code)) {
    if (line.place.file == call.file && !line.place.text.empty() && test(line.place))
      lines.push_back(line.place);
  }
  std::ranges::stable_sort(lines, {}, [&](const CodeLine& line) { return std::abs(line.line - call.line); });
  lines.resize(std::min(lines.size(), most_lines));
  return lines;
}

std::vector<CodeLine> godot_lines(const GameCode& code, const CodeLine& call, const Finding& finding) {
  std::vector<CodeLine> lines;
  if (finding.advice.property == "is_on_floor") {
    lines = lines_near(code, call, [](const CodeLine& line) {
      return contains_any(line.text, {"is_on_floor_only", "is_on_wall"});
    });
  } else if (finding.cause == Cause::lost_jump) {
    lines = lines_near(code, call, [](const CodeLine& line) { return clears_jump(line.text); });
  } else if (finding.advice.property == "move_and_slide") {
    return lines_near(code, call,
                      [](const CodeLine& line) { return contains(line.text, "move_and_slide("); });
  } else if (finding.cause == Cause::moved_outside) {
    const bool is_scaled = finding.advice.property == "scale";
    return lines_near(code, call, [&](const CodeLine& line) {
      return is_of_body(line.text) &&
             (sets(line.text, "scale") ||
              (!is_scaled && (sets(line.text, "position") || sets(line.text, "shape"))));
    });
  } else if (is_one_of(finding.advice.property,
                       {"collision_mask", "floor_stop_on_slope", "floor_snap_length"})) {
    return lines_near(code, call,
                      [&](const CodeLine& line) { return contains(line.text, finding.advice.property); });
  } else if (finding.cause == Cause::sticky && finding.advice.property == "velocity") {
    lines = lines_near(code, call, [](const CodeLine& line) { return contains(line.text, "is_on_wall"); });
  } else if (finding.cause == Cause::kept_velocity) {
    // The copy is given to the body just before the move.
    lines = lines_near(code, call, [&](const CodeLine& line) {
      return line.line < call.line && sets(line.text, "velocity") &&
             contains_any(line.text, {"velocity =", "velocity.y ="});
    });
  }
  if (lines.empty() && finding.advice.kind == ProblemKind::code)
    lines = lines_near(code, call, [&](const CodeLine& line) { return line.line == call.line; });
  return lines;
}

void advise_snap(const LogSample& sample, const Actor& actor, Finding& finding) {
  const auto speed = [&](Direction way) { return actor.usual_speed[static_cast<std::size_t>(way)]; };
  const double top_speed = std::max(speed(Direction::left), speed(Direction::right));
  double drop = 0;
  double snap = 0;
  double highest = 0;
  for (const SampledMove* move : faults_of(sample, finding.groups)) {
    const Habits& habits = move->settings.habits;
    const double gap = move->frame.judgement.by + habits.skin;
    const double gradient = std::min(gap / std::abs(move->frame.query.step.move.x), habits.walk);
    drop = std::max({drop, gap, gradient * top_speed + habits.skin});
    snap = habits.step;
    highest = std::max(highest, move->frame.judgement.by);
  }
  finding.advice = snap_advice(*actor.origin, drop, snap);
  finding.is_confirmed = true;
  constexpr double least_hop_seen = 1.5;
  const bool is_rare = faults_of(sample, finding.groups).size() < least_moments;
  if (highest < least_hop_seen || is_rare) finding.advice.severity = Severity::note;
}

}  // namespace

void put_in_godots_terms(const LogSample& sample, Finding& finding) {
  const LoggedFaults& first = sample.groups()[finding.groups.front()];
  const Actor& actor = sample.actors()[first.traits.actor];
  if (actor.origin && finding.cause == Cause::hop) advise_snap(sample, actor, finding);
  if (actor.origin && finding.cause == Cause::lost_jump && !first.flaw) {
    finding.advice.culprit = *actor.origin;
    finding.advice.property = "velocity";
    finding.advice.shows_in_moves = true;
    finding.advice.fix = fmt::format(
        "Do not set velocity.y of {} to 0 on the floor: is_on_floor() stays true until the next "
        "move_and_slide(). Or "
        "set the jump after that line, and before the move.",
        actor.origin->node);
  }
  if (actor.code && first.source && !is_about_level(finding.advice))
    finding.advice.lines = godot_lines(*actor.code, *first.source, finding);
}

}  // namespace tilescope
