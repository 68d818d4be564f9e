#include "lint/subject.hpp"

#include <fmt/format.h>

#include "geometry/angles.hpp"
#include "levels/import.hpp"
#include "scene/ranges.hpp"

namespace tilescope {
namespace {

std::optional<LintBody> body_in(const Level& level, const Path& path, const Imported& imported) {
  const std::optional<PlayerBody> player =
      level.player || !is_godot(level.editor) ? level.player : player_of_project(path);
  if (!player && !level.spawn) return std::nullopt;
  LintBody body = player ? LintBody{*player, player->is_plain} : LintBody{{level.spawn->box}};
  body.box = placed_at(scaled(body.box, imported.scale), {});
  return size_problem(body.box.size, imported.map.layout().tile).empty() ? std::optional(body) : std::nullopt;
}

std::vector<std::string> remarks_on(const Level& level, const Imported& imported,
                                    const LintSubject& subject) {
  std::vector<std::string> remarks =
      mapped(level.warnings, [](const std::string& warning) { return "Warning: " + warning + "."; });
  if (!subject.is_collision_sure) {
    const auto name_of_layer = [&](const auto& taken) { return excerpt(level.layers[taken.first].name); };
    remarks.push_back(
        fmt::format("It is only a guess that the walls are in {}, so all is a note until you name the layer.",
                    listed_in_words(mapped(imported.selection, name_of_layer))));
  }
  if (subject.body && !level.player && !subject.body->node.file.empty())
    remarks.push_back(fmt::format("The player is taken from {}.", subject.body->node.file));
  return remarks;
}

LintSubject subject_of(Level level, const Path& path, const ImportChoices& choices) {
  Imported imported = build_map(level, choices);
  LintSubject subject{.map = nullptr,
                      .solids = std::move(imported.solids),
                      .body = body_in(level, path, imported),
                      .is_collision_sure = is_collision_sure(level, imported.selection, choices)};
  // The import leaves the player out if it is past the limit for coordinates.
  if (imported.player)
    (level.spawn->is_placed ? subject.start : subject.default_start) =
        scaled(level.spawn->box, imported.scale);
  subject.remarks = remarks_on(level, imported, subject);
  subject.map = share(std::move(imported.map));
  subject.origins =
      std::make_shared<const Origins>(std::move(level), std::move(imported.selection), imported.scale);
  return subject;
}

LintSubject subject_of(const Scene& scene) {
  LintSubject subject{scene.map, scene.solids};
  if (scene.boxes.empty()) return subject;
  subject.start = scene.boxes.front().box;
  subject.body = LintBody{{placed_at(*subject.start, {})}, true};
  return subject;
}

}  // namespace

LintSubject lint_subject(std::variant<Scene, Level> content, const Path& path, const ImportChoices& choices) {
  if (Level* level = std::get_if<Level>(&content)) return subject_of(std::move(*level), path, choices);
  return subject_of(open_content(std::move(content), path, choices).scene);
}

SubjectRef subject_if_there(const Source& source) {
  try {
    Level level = read_level(source.file, source.choices.level);
    return std::make_shared<const LintSubject>(subject_of(std::move(level), source.file, source.choices));
  } catch (const Error&) {
    return nullptr;
  }
}

LintSubject with_body(LintSubject subject, const GivenBody& given) {
  if (!subject.body && !given.size) return subject;
  LintBody body = subject.body.value_or(LintBody());
  if (given.size) {
    refuse(size_problem(*given.size, subject.map->layout().tile));
    body.box = {{}, *given.size};
    body.is_known = body.is_given = true;
    if (subject.start && subject.start->size != Vec2{}) subject.start = resized(*subject.start, *given.size);
  }
  if (given.radius) body.box = with_radius(body.box, *given.radius);
  refuse(radius_problem(body.box));
  const GivenHabits& habits = given.habits;
  body.floating = habits.floating.value_or(body.floating);
  body.margin = habits.skin.value_or(body.margin);
  body.step_up = std::max(habits.step.value_or(0), habits.nudge.value_or(0));
  if (habits.walk) body.max_angle = slope_degrees(*habits.walk);
  subject.body = body;
  return subject;
}

}  // namespace tilescope
