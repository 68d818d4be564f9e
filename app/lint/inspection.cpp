#include "lint/inspection.hpp"

namespace tilescope {
namespace {

/// In tiles. A larger area is a room or a camera's zone, and says nothing of one place.
constexpr double largest_trigger = 64;

std::vector<SceneSolid> triggers_in(const Origins& origins, Vec2 tile) {
  std::vector<SceneSolid> triggers;
  const auto add = [&](const Box& box) {
    if (box.size.x * box.size.y <= largest_trigger * tile.x * tile.y &&
        longest(box.at) + longest(box.size) < 1e9)
      triggers.push_back({"", box});
  };
  for (const Box& box : origins.level().triggers) add(scaled(box, origins.scale()));
  for (const LevelLayer& layer : origins.level().layers) {
    if (layer.kind == "bodies") continue;
    for (const LevelObject& object : layer.objects) {
      const Owner owner = owner_of(layer, object);
      if (!object.cell && !origins.collides(owner)) add(origins.box_of(owner));
    }
  }
  return triggers;
}

}  // namespace

Box Inspection::body() const {
  return subject.body ? subject.body->box : Box{{}, tile * 0.75};
}

std::string Inspection::player_words() const {
  const std::string size = brief_size(body().size);
  const bool starts_with_vowel = size.starts_with('8') || size.starts_with("11x") || size.starts_with("18x");
  return fmt::format("{} {} player", starts_with_vowel ? "an" : "a", size);
}

Obstacles Inspection::obstacles_in(const Box& area, const Box& box) {
  if (!subject.solids->empty()) solids_ = before_their_moves(subject.solids.in(map, area, 0));
  return obstacles_for(map, solids_, placed_at(box, area.at), longest(area.size));
}

const std::vector<Corner>& Inspection::shaped_corners() {
  if (!corners_) corners_ = corners_near_shapes(map, subject.solids);
  return *corners_;
}

Regions& Inspection::regions() {
  if (!regions_) regions_.emplace(map, subject.solids);
  return *regions_;
}

Region Inspection::start_region() {
  if (!subject.start) return Region::none;
  const Box& start = *subject.start;
  return regions().around(start.size == Vec2{} ? resized(start, body().size) : start);
}

bool Inspection::is_played(const Box& box) {
  const Region start = start_region();
  const Region region = regions().around(box);
  if (region == start && start != Region::none) return true;
  if (start != Region::none && !regions().is_open(start) && regions().is_open(region)) return false;
  // A door or a teleport may lead to another room, but not into the ground.
  if (!subject.origins || regions().is_open(region) || (start == Region::none && regions().is_main(region)))
    return true;
  const std::optional<Owner> owner = subject.origins->owner_at(box.center());
  if (!owner || owner->object != nullptr || subject.origins->collides(*owner)) return true;
  return !subject.origins->is_taken(*owner->layer);
}

bool Inspection::has_trigger_in(const Box& area) {
  if (!subject.origins) return false;
  if (!triggers_) triggers_ = triggers_in(*subject.origins, tile);
  return !triggers_->in(map, area, 0).empty();
}

std::optional<Owner> Inspection::collider_at(Vec2 point) const {
  return subject.origins ? subject.origins->collider_at(point) : std::nullopt;
}

Origin Inspection::origin_of(const std::optional<Owner>& owner, Vec2 point) const {
  if (owner) return subject.origins->origin_of(*owner);
  Origin origin = subject.origin();
  const std::vector<Solid> solids = subject.solids.in(map, {point, {}}, 0);
  if (solids.empty()) origin.cell = map.cell_at(point);
  if (!solids.empty()) origin.node = (*subject.solids)[solids.front().id].name;
  origin.node_noun = "solid";
  return origin;
}

void Inspection::add(Sighted sighted, FlawPlace place, const std::function<FlawWords()>& words) {
  Advice advice{.kind = sighted.property.empty() ? ProblemKind::level : ProblemKind::setting,
                .severity = subject.is_collision_sure ? sighted.severity : Severity::note,
                .culprit = std::move(sighted.culprit),
                .property = std::move(sighted.property),
                .is_by_place = sighted.is_by_place};
  const auto [entry, is_new] = found_.try_emplace({advice.severity, key_of(sighted.cause, advice)});
  Flaw& flaw = entry->second.flaw;
  if (is_new) {
    FlawWords said = words();
    advice.summary = std::move(said.summary);
    advice.fix = std::move(said.fix);
    flaw = {sighted.cause, std::move(advice), place.owner && place.owner->is_tile()};
  }
  if (flaw.counts_cells && place.owner) {
    const Owner& owner = *place.owner;
    if (!entry->second.counted.emplace(owner.layer, owner.cell.x, owner.cell.y).second) place.cells = 0;
  }
  flaw.places.push_back(place);
}

std::vector<Flaw> Inspection::take_flaws() {
  std::vector<Flaw> flaws;
  for (auto& [key, found] : found_) {
    // The change that mends the error mends the note too.
    const bool is_covered = key.first == Severity::note && !found.flaw.advice.is_by_place &&
                            found_.contains({Severity::error, key.second});
    if (is_covered) continue;
    // The first place is the example, so it should be one that the player comes to.
    const Vec2 home = subject.start.value_or(map.box_of(map.cells())).center();
    std::ranges::stable_sort(found.flaw.places, {}, [&](const FlawPlace& place) {
      return std::pair(place.cells == 0, length(place.spot - home));
    });
    flaws.push_back(std::move(found.flaw));
  }
  std::ranges::stable_sort(flaws, {}, [](const Flaw& flaw) {
    std::size_t count = 0;
    for (const FlawPlace& place : flaw.places) count += place.cells;
    return std::pair(flaw.advice.severity, SIZE_MAX - count);
  });
  return flaws;
}

Box box_against(const Box& box, Direction side, double line, double along) {
  const Axis axis = axis_of(side);
  return placed_at(box, oriented(axis, is_positive(side) ? line - box.size[axis] : line,
                                 along - box.size[other(axis)] / 2));
}

}  // namespace tilescope
