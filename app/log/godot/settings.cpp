// A property of the player's body that spoils its moves.
#include "geometry/transform.hpp"
#include "log/godot/node_checks.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {
namespace {

Advice setting_advice(const NodeWatch& at, const char* property, std::string symptom, std::string_view value,
                      Severity severity = Severity::error) {
  return node_advice(ProblemKind::setting, at.body(), property, std::move(symptom),
                     fmt::format("Set {} of {} to {}.", property, node_words(at.body()), value), severity);
}

/// Whether a way that is well within a right angle of its move is open.
bool could_slide(const NodeWatch& at) {
  const Vec2 step = at.now.move * ((4 * at.slack + 1) / straight_length(at.now.move));
  return std::ranges::any_of(std::array{-60, -45, -30, 30, 45, 60}, [&](double degrees) {
    return at.is_free_to(rotation_in_degrees(degrees)(step));
  });
}

/// Nothing if the body slides as it does by default.
std::optional<Advice> sliding_advice(const NodeWatch& at) {
  constexpr double widest_usual_angle = 30;
  const Habits& habits = at.settings.habits;
  if (at.memory.settings && at.memory.settings->max_slides < 2)
    return setting_advice(at, "max_slides", "", "its default, 4");
  if (!habits.floating || habits.min_slide_angle <= widest_usual_angle) return std::nullopt;
  // With few slides, the kit declares the widest angle, and the body's own is not known.
  if (at.memory.settings && at.memory.settings->max_slides < 4) return std::nullopt;
  if (at.memory.settings) return setting_advice(at, "wall_min_slide_angle", "", "its default, 15 degrees");
  return node_advice(
      ProblemKind::code, at.body(), "", "",
      "Call move_and_slide(), and not move_and_collide(), which stops dead at the first wall.");
}

}  // namespace

SymptomRef not_sliding(const NodeWatch& at) {
  constexpr int least_frames = 10;
  const WatchedFrame& now = at.now;
  const bool is_stuck = at.settings.habits.min_slide_angle > 0 && at.frames_since_last == 1 &&
                        longest(now.move) > 2 * at.slack && longest(now.gone()) < longest(now.move) / 16;
  // Most bodies get no advice, which spares them the search for a way out.
  const std::optional<Advice> advice = is_stuck ? sliding_advice(at) : std::nullopt;
  if (!has_lasted(at.memory.not_sliding, advice && could_slide(at), least_frames) || !advice) return nullptr;
  return new_symptom(
      {{Verdict::snagged, longest(now.move)}, main_direction(now.move)}, Cause::sticky,
      fmt::format("It has stood still for {} frames, though it could slide along what stops it.",
                  least_frames),
      *advice);
}

/// The engine has floors only in the grounded mode, and only opposite up_direction.
SymptomRef never_on_floor(const NodeWatch& at) {
  constexpr int least_frames = 40;
  if (!at.memory.settings) return nullptr;
  const bool is_floating = at.settings.habits.floating;
  const Vec2 up = at.memory.settings->up_direction;
  // The log is turned so that up_direction is up. This is where the screen's down is in it.
  const Vec2 down = is_floating ? Vec2{0, 1} : Vec2{up.x, -up.y};
  const bool is_suspect = is_floating ? at.memory.has_gravity : down.y <= 0;
  const bool rests = is_suspect && dot(at.now.move, down) > 0 &&
                     std::abs(dot(at.now.gone(), down)) < at.slack &&
                     !at.is_free_to(down * (2 * at.slack + 1));
  if (!has_lasted(at.memory.never_on_floor, rests, least_frames)) return nullptr;
  // A game that turns gravity sets these itself.
  const char* property = is_floating ? "motion_mode" : "up_direction";
  if (!at.has_in_code("is_on_floor") || at.has_in_code(property)) return nullptr;
  return new_symptom({{Verdict::misreported, 1}}, Cause::sides,
                     fmt::format("It has rested on the ground for {} frames.", least_frames),
                     setting_advice(at, property, "stands on the ground, and is_on_floor() is never true",
                                    is_floating ? "Grounded" : "(0, -1)"));
}

/// A slope may be meant to be slippery, so this is only a note.
SymptomRef sliding_down(const NodeWatch& at) {
  constexpr int least_frames = 12;
  const WatchedFrame& now = at.now;
  const bool slides = at.memory.settings && !at.memory.settings->floor_stop_on_slope && !at.recorded.floor &&
                      std::abs(now.move.x) < std::abs(now.gone().x) && now.gone().y > 0 &&
                      at.is_on_floor() == true;
  if (!has_lasted(at.memory.sliding_down, slides, least_frames)) return nullptr;
  return new_symptom(
      {{Verdict::drifted, std::abs(now.gone().x)}, direction_on(Axis::x, now.gone().x > 0)}, Cause::slide,
      fmt::format("It has slid down a floor for {} frames.", least_frames),
      setting_advice(at, "floor_stop_on_slope", "slides down slopes while it stands", "on", Severity::note));
}

/// A snap is there to follow slopes, and may well take a stair too.
SymptomRef long_snap(const NodeWatch& at) {
  const WatchedFrame& now = at.now;
  const Habits& habits = at.settings.habits;
  const double drop = now.gone().y - std::max(now.move.y, 0.0) - std::abs(now.gone().x) * habits.walk;
  const double stair = std::max(at.map.layout().tile.y, now.end.size.y / 2);
  if (!at.memory.settings || habits.floating || now.verdict != Verdict::ok || drop < 1.5 * stair ||
      drop > habits.step + at.slack)
    return nullptr;
  return new_symptom(
      {{Verdict::ejected, drop}}, Cause::floor_snap,
      fmt::format("Its floor_snap_length is {}, and it was pulled down by {} px in one frame.",
                  brief(habits.step), brief(now.gone().y)),
      setting_advice(at, "floor_snap_length", "is put on the floor below a ledge at once, and does not fall",
                     fmt::format("at most {}", brief(std::floor(stair / 2)))));
}

/// The engine keeps the body this far from everything. A pixel or two is a common cure for snags.
SymptomRef wide_margin(const NodeWatch& at) {
  constexpr int least_frames = 10;
  const double margin = at.memory.settings ? at.memory.settings->safe_margin : 0;
  const Box& end = at.now.end;
  const bool is_held_off =
      margin > std::max(2.0, longest(end.size) / 8) &&
      !is_free(at.map, grown(end, Vec2{margin, margin} * 1.25), at.frame.query.step.solids);
  if (!has_lasted(at.memory.held_off, is_held_off, least_frames)) return nullptr;
  return new_symptom({{Verdict::snagged, margin}}, Cause::gap,
                     fmt::format("Its safe_margin is {}.", brief(margin)),
                     setting_advice(at, "safe_margin",
                                    fmt::format("is kept {} px away from floors and walls", brief(margin)),
                                    "its default, 0.08"));
}

}  // namespace tilescope
