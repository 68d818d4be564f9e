#include "analysis/evidence.hpp"

#include <fmt/format.h>

#include "analysis/experiments/experiment.hpp"
#include "analysis/explain.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

/// Where a box is that has something on that side.
std::string_view place_name(Direction side) {
  constexpr std::array<std::string_view, 4> names{"below", "above", "right of", "left of"};
  return names[static_cast<std::size_t>(side)];
}

std::string_view motion_name(Direction direction) {
  constexpr std::array<std::string_view, 4> names{"its rise", "its fall", "its move left", "its move right"};
  return names[static_cast<std::size_t>(direction)];
}

/// "the left face of tile (3, 2)".
std::string face_words(const Surface& surface) {
  const bool is_point = surface.ends[0] == surface.ends[1];
  return fmt::format("the {} of {}", is_point ? "corner" : face_name(surface.normal), owner_name(surface));
}

/// "3 px above tile (3, 2)".
std::string distance_words(const Contact& contact, Direction side) {
  return fmt::format("{} px {} {}", brief(contact.gap), place_name(side),
                     contact.is_flat() ? owner_name(contact.surface) : face_words(contact.surface));
}

/// For a fault at that face, if there is one. The rest makes the sentence.
template <class... Args>
Evidence at_face(const std::optional<Contact>& contact, Direction side, fmt::format_string<Args...> format,
                 Args&&... args) {
  std::string sentence = fmt::format(format, std::forward<Args>(args)...);
  if (!contact) return {.side = side, .sentence = std::move(sentence)};
  return {.side = side, .contacts = {*contact}, .gap = contact->gap, .sentence = std::move(sentence)};
}

/// Each function gives the evidence for the verdict that it is named after.
struct Witness : Contacts {  // NOLINT(*-member-init): it cannot be made without its references
  std::optional<Surface> culprit{};
  double by = frame.judgement.by;
  Direction direction = frame.judgement.direction;
  bool is_resize = frame.kind() == StepKind::resize;

  /// "the left face of tile (3, 2), which is buried in the floor".
  std::string contact_words(const Contact& contact) const {
    std::string words = face_words(contact.surface);
    if (!contact.is_buried) return words;
    const Axis across = other(axis_of(main_direction(contact.surface.normal)));
    const Direction side = side_towards(start, across, contact.owner());
    const bool began_clear = gap_to(start, side, contact.owner()) >= -longest(map.layout().tile) / 16;
    return fmt::format("{}, which is buried{}{}", words, began_clear ? " in " : "",
                       began_clear ? surface_name(side) : "");
  }

  std::string size_change() const {
    return fmt::format("Went from {} to {}", brief_size(start.size), brief_size(end.size));
  }

  /// The nearest face of any kind on that side, which is the culprit's if that is known.
  std::optional<Contact> beside(Direction side, double distance) const {
    return nearest(end, {side, -tolerance, distance, Faces::all, true, culprit});
  }

  /// For a box that went into the first of these faces.
  Evidence past_faces(std::vector<Contact> faces, std::string sentence) const {
    const Direction side = side_blocked_by(faces.front().surface.normal, settings.habits.walk);
    const double past = faces.front().gap;
    return {.side = side, .contacts = std::move(faces), .gap = past, .sentence = std::move(sentence)};
  }

  /// The face that the rest of the move would have met. A solver may look a pixel further than it moves, and
  /// may test this axis before it has moved on the other.
  std::optional<Contact> stopped_short_of(double short_by) const {
    const double reach = short_by + std::min(1.0, pixel_of(map.layout().tile) * 2);
    if (const std::optional<Contact> face = ahead(direction, reach)) return face;
    Box moved_first = start;
    moved_first.at[axis_of(direction)] = end.at[axis_of(direction)];
    return nearest(moved_first, {direction, flush_gap, reach + flush_gap});
  }

  Evidence snagged() const {
    if (is_resize)
      return at_face({}, direction, "Stayed {}, though there is room for {}.", brief_size(start.size),
                     brief_size(target.size));
    const double short_by = std::abs((target.at - end.at)[axis_of(direction)]);
    const std::string loss = fmt::format("{} px of {}", brief(short_by), motion_name(direction));
    if (const std::vector<Contact> walls = overlapped(start); !walls.empty())
      return {.side = direction,
              .contacts = walls,
              .sentence = fmt::format("Was pushed out of {}, and lost {}, which nothing blocks.",
                                      owner_name(walls.front().surface), loss)};

    const std::optional<Contact> slope = slope_rising(direction);
    const std::optional<Contact> hidden = slope ? buried_wall(direction, short_by) : std::nullopt;
    if (hidden && hidden->gap > tolerance)
      return at_face(hidden, direction, "Stopped on a slope, {} px before {}, and lost {}.",
                     brief(hidden->gap), contact_words(*hidden), loss);
    if (const auto flush = hidden ? hidden : slope ? slope : touched(direction, culprit))
      return at_face(flush, direction, "Stopped at {}, and lost {}.", contact_words(*flush), loss);
    if (const auto next =
            culprit ? beside(direction, longest(map.layout().tile) + short_by) : stopped_short_of(short_by))
      return at_face(next, direction, "Stopped {}, and lost {}.", distance_words(*next, direction), loss);
    return snagged_with_nothing_ahead(loss);
  }

  Evidence snagged_with_nothing_ahead(const std::string& loss) const {
    const Axis across = other(axis_of(direction));
    const double short_across = (target.at - end.at)[across];
    std::optional<Contact> blocker;
    if (culprit) blocker = contact(end, *culprit);
    if (!culprit && std::abs(short_across) > tolerance) blocker = met(direction_on(across, short_across > 0));
    if (!blocker) return at_face({}, direction, "Lost {}, with no tile in its way.", loss);

    std::string sentence = fmt::format("Lost {}, which nothing blocks.", loss);
    const Direction side = side_towards(start, across, blocker->owner());
    if (gap_to(start, side, blocker->owner()) >= -rounding)
      sentence += fmt::format(" It is {} {}, which can stop only {}.", place_name(side),
                              owner_name(blocker->surface), motion_name(side));
    return {.side = direction, .contacts = {*blocker}, .sentence = sentence};
  }

  Evidence ejected() const {
    const Direction side = opposite(direction);
    if (is_resize)
      return at_face({}, side, "{}, and was shifted {} px {}.", size_change(), brief(by), name_of(direction));
    const std::string went = fmt::format("Went {} px {}, off its way,", brief(by), name_of(direction));
    if (const auto flush = touched(side, culprit))
      return at_face(flush, side, "{} and ended flush with {}.", went, contact_words(*flush));
    if (const auto near = beside(side, std::min(2 * by, longest(map.layout().tile))))
      return at_face(near, side, "{} and ended {}.", went, distance_words(*near, side));
    const std::vector<Contact> walls =
        culprit ? std::vector{contact(end, *culprit)} : overlapped(hull(start, target));
    if (walls.empty()) return {.side = side, .sentence = went + " with no tile in its way."};
    return {.side = side,
            .contacts = walls,
            .sentence = fmt::format("{} at {}.", went, owner_name(walls.front().surface))};
  }

  Evidence embedded() const {
    const std::vector<Contact> walls = overlapped(end);
    if (walls.empty()) return {.sentence = fmt::format("Ended {} px inside a wall.", brief(by))};
    const Contact& wall = walls.front();
    const std::string name = owner_name(wall.surface);
    if (wall.gap_at_start < -tolerance && frame.judgement.started_in_wall)
      return past_faces(walls, fmt::format("Began inside {}, and ended {} px deep in it.", name, brief(by)));
    return past_faces(walls, fmt::format("{} inside {}{}, {} px past its {}.",
                                         is_resize ? size_change() + ", and ended" : "Ended", name,
                                         wall.move != Vec2{} ? ", which moved " + push_words(wall.move) : "",
                                         brief(-wall.gap), face_name(wall.surface)));
  }

  Evidence tunneled() const {
    const std::vector<Contact> faces = crossed();
    if (faces.empty()) return at_face({}, direction, "Went {} px by no clear path.", brief(by));
    const Contact& first = faces.front();
    return past_faces(faces,
                      fmt::format("Went through {}{}, and ended {} px past it.", face_words(first.surface),
                                  first.move != Vec2{} ? " as that moved " + push_words(first.move) : "",
                                  brief(-first.gap)));
  }

  Evidence misreported() const {
    const std::optional<Contact> next = ahead(direction, 2 * longest(map.layout().tile));
    const std::string distance = next ? fmt::format(" It is {}.", distance_words(*next, direction)) : "";
    const std::optional<Contact> stopper = met(direction);
    const std::string stopper_name = stopper ? owner_name(stopper->surface) : "a face";
    switch (frame.judgement.misreport) {
      case Misreport::tried:
        return at_face(ahead(direction, 0), direction,
                       "Says that it tried {} of a move of {}, which is {} px off on {}.",
                       brief(frame.result.tried.value_or(Vec2{})), brief(frame.query.step.move), brief(by),
                       name_of(axis_of(direction)));
      case Misreport::blocked_by_nothing:
        return at_face(next, direction, "Says that its {} side is blocked, but no face touched it there.{}",
                       side_name(direction), distance);
      case Misreport::block_left_out:
        return at_face(stopper, direction,
                       "Was stopped by {}, but does not say that its {} side is blocked. It says: {}.",
                       stopper_name, side_name(direction), report_words({.blocked = frame.report.blocked}));
      case Misreport::grounded:
        return at_face(next, direction, "Says that it is grounded, but no floor is under it.{}", distance);
      default:
        return at_face(stopper, direction, "Rests on {}, but says that it is not grounded.", stopper_name);
    }
  }

  Evidence drifted() const {
    return at_face(
        {}, direction, "After {} with no face met on {}, it is {} px further {} than its moves add up to.",
        counted(frame.judgement.frames, "frame"), name_of(axis_of(direction)), brief(by), name_of(direction));
  }

  Evidence restless() const {
    const Axis axis = axis_of(direction);
    const Direction side = direction_on(axis, frame.query.step.move[axis] > 0);
    const std::optional<Contact> face = met(side);
    return at_face(face, side, "After {} pressed against {}, it still went {} px {}: {} from {} to {}.",
                   counted(frame.judgement.frames, "frame"), face ? owner_name(face->surface) : "a face",
                   brief(by, by), name_of(direction), name_of(axis), brief(start.at[axis], by),
                   brief(end.at[axis], by));
  }

  Evidence slid() const {
    const std::optional<Contact> slope = slope_under(start);
    return at_face(slope, direction, "Went {} px {} on {}, with no move on x.", brief(by), name_of(direction),
                   slope ? face_words(slope->surface) : "the ground");
  }

  Evidence hopped() const {
    const std::optional<Contact> ground = ahead(Direction::down, 2 * by);
    return at_face(ground, Direction::down, "Began on the ground, and ended {} px above {}.", brief(by),
                   ground ? face_words(ground->surface) : "it");
  }

  Evidence dropped() const {
    const std::optional<Contact> ride = carrier();
    const std::string stood =
        ride ? fmt::format("{}, which moved {}", owner_name(ride->surface), push_words(ride->move))
             : "a solid that moved";
    return at_face(ride, direction, "Stood on {}, and itself went {}.", stood, push_words(end.at - start.at));
  }

  Evidence miscrushed() const {
    const char* truth = frame.kind() == StepKind::move ? "moves" : "pushes it against a face";
    return at_face({}, direction, "Says that it is crushed, but no solid {}.", truth);
  }

  Evidence invalid() const {
    const Vec2 move = frame.query.step.move;
    const std::string failure = frame.failure();
    return at_face({}, std::abs(move.x) > std::abs(move.y) ? Direction::right : Direction::down,
                   "The solver failed: {}.", failure.empty() ? "its move is past the limits" : failure);
  }

  Evidence testify() const {
    switch (frame.judgement.verdict) {
      case Verdict::snagged:
        return snagged();
      case Verdict::ejected:
        return ejected();
      case Verdict::embedded:
        return embedded();
      case Verdict::tunneled:
        return tunneled();
      case Verdict::misreported:
        return misreported();
      case Verdict::drifted:
        return drifted();
      case Verdict::restless:
        return restless();
      case Verdict::slid:
        return slid();
      case Verdict::hopped:
        return hopped();
      case Verdict::dropped:
        return dropped();
      case Verdict::miscrushed:
        return miscrushed();
      default:
        return invalid();
    }
  }
};

}  // namespace

std::vector<Cell> Evidence::tiles() const {
  std::vector<Cell> cells;
  for (const Contact& contact : contacts) {
    const Surface& surface = contact.surface;
    if (!surface.is_solid && !is_one_of(surface.cell, cells)) cells.push_back(surface.cell);
  }
  return cells;
}

std::string_view surface_name(Direction side) {
  return side == Direction::down ? "the floor" : side == Direction::up ? "the ceiling" : "the wall";
}

Evidence evidence_of(const Map& map, const Frame& frame, const JudgeSettings& settings,
                     const std::optional<Surface>& culprit) {
  const Ruling& ruling = frame.judgement;
  Frame lifted = frame;
  if (ruling.sunk > 0) lift_to_floor(lifted.query.step, lifted.result, ruling.sunk);
  Evidence evidence = Witness{{map, lifted, settings}, culprit}.testify();
  if (ruling.sunk > 0)
    evidence.sentence.insert(0, fmt::format("Had landed {} px too deep. ", brief(ruling.sunk, ruling.sunk)));
  const bool has_no_target = ruling.verdict == Verdict::drifted || ruling.verdict == Verdict::dropped;
  evidence.lost = has_no_target ? ruling.by : std::abs((frame.target().at - frame.end().at)[evidence.axis()]);
  return evidence;
}

}  // namespace tilescope
