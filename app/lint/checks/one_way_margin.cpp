// A one-way platform that lifts a body from far below its top.
#include "lint/checks/checks.hpp"

namespace tilescope {
namespace {

/// In pixels. A margin up to this is a common cure for falling through.
constexpr double usual_margin = 4;

void report_margin(Inspection& at, const Owner& owner) {
  const Origins& origins = *at.subject.origins;
  const double margin = owner.value->one_way_margin * origins.scale().y;
  const Box platform = bounds_of(origins.outlines_of(owner));
  // A floor under the platform may keep the feet from going as deep as the margin.
  Box below = box_against(at.body(), Direction::down, platform.at.y + usual_margin, platform.center().x);
  const Vec2 fall{0, 0.9 * margin - usual_margin};
  const Obstacles obstacles = at.obstacles_in(grown(below, fall), below);
  if (obstacles.holds(below.at, obstacles.near)) return;
  const std::optional<Hit> floor = obstacles.cast(below.at, fall);
  below.at = below.at + fall * (floor ? floor->time : 1);
  if (!at.is_played(below)) return;
  // All instances of a scene have their margin from one place.
  const Origin& setter = owner.value->margin_origin;
  const Origin culprit = setter.node.empty() ? tile_alone(origins.origin_of(owner)) : setter;
  const bool is_tile = !culprit.tile.empty();
  const char* property = is_tile ? "one_way_margin" : "one_way_collision_margin";
  // A platform that rises fast needs a deep margin, or it leaves its rider behind.
  at.add(
      {Cause::one_way_margin, error_if(2 * margin > below.size.y && !owner.value->moves), culprit, property},
      {.spot = {platform.center().x, platform.at.y},
       .area = {platform.at, {platform.size.x, margin}},
       .body = below,
       .move = {0, at.tile.y / 16},
       .encounter = Encounter::lifted,
       .owner = owner,
       .size = margin},
      [&] {
        return FlawWords{fmt::format("{} has a one-way margin of {} px, so {} whose feet are that far below "
                                     "its top pops up onto it.",
                                     owner_words(culprit), brief(margin), at.player_words()),
                         fmt::format("In {}, set its {} to 1 or 2.",
                                     is_tile ? "the TileSet editor" : culprit.file, property)};
      });
}

}  // namespace

CheckOutcome check_one_way_margins(Inspection& at) {
  if (!is_godot(at.subject.editor()) || at.is_floating()) return does_not_apply;
  if (!at.subject.body) return lacks_body;
  const Origins& origins = *at.subject.origins;
  const double most = std::max(usual_margin, at.body().size.y / 4) / origins.scale().y;
  for (const auto& [index, choices] : origins.selection()) {
    const LevelLayer& layer = origins.level().layers[index];
    const auto is_deep = [&](const LevelValue& value) {
      return value.one_way_margin > most && !value.partial && origins.collides({&layer, &value});
    };
    if (std::ranges::none_of(layer.values, is_deep)) continue;
    for_each_value(layer, [&](Cell cell, std::size_t value) {
      if (is_deep(layer.values[value])) report_margin(at, {&layer, &layer.values[value], nullptr, cell});
    });
    for (const LevelObject& object : layer.objects) {
      if (const Owner owner = owner_of(layer, object); is_deep(*owner.value)) report_margin(at, owner);
    }
  }
  return {};
}

}  // namespace tilescope
