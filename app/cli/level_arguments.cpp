#include "cli/level_arguments.hpp"

#include "base/enum_table.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "scene/ranges.hpp"

namespace tilescope::cli {

Vec2 parse_pair(std::string_view text, std::string_view option, std::string_view example) {
  const std::size_t middle = text.find_first_of("xX,");
  const std::optional<double> x = parse_number(text.substr(0, middle));
  const std::optional<double> y =
      middle == std::string_view::npos ? std::nullopt : parse_number(text.substr(middle + 1));
  if (!x || !y) fail("{}: expected two numbers, such as {}, found {}", option, example, excerpt(text));
  return {*x, *y};
}

ImportChoices import_choices(const LevelArguments& level) {
  ImportChoices choices = level.choices;
  if (level.tile.empty()) return choices;
  choices.tile = parse_pair(level.tile, "--tile");
  at_place("--tile", [&] { refuse(tile_problem(*choices.tile)); });
  return choices;
}

GameSpace game_space(const SpaceArguments& space) {
  if (!(space.scale > 0 && std::isfinite(space.scale))) fail("--scale: it must be a number above 0");
  GameSpace game{.anchor = value_with_key(anchor_infos, space.anchor).value_or(BoxAnchor::top_left),
                 .y_up = space.y_up,
                 .scale = space.scale,
                 .is_anchor_chosen = !space.anchor.empty()};
  if (!space.origin.empty()) game.origin = parse_pair(space.origin, "--origin", "0,480");
  return game;
}

void tell_choices(const OpenedLevel& opened) {
  for (const std::string& message : opened.messages) tell(message);
}

Scene open_scene(const LevelArguments& level) {
  OpenedLevel opened = open_level(level.file, import_choices(level));
  tell_choices(opened);
  return std::move(opened.scene);
}

}  // namespace tilescope::cli
