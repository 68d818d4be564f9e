#include "export/case_data.hpp"

#include <fmt/format.h>

#include "analysis/explain.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "export/known_results.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/file/world.hpp"
#include "scene/names.hpp"
#include "scene/solver_shapes.hpp"

namespace tilescope {
namespace {

std::string sides_data(Sides sides) {
  return json_string(joined(names_in(sides, side_names), " "));
}

/// The map as a log has it, so that the test can pass it on to the judge. A shape goes by its number there,
/// since names need not differ.
JsonMembers map_data(const Map& map) {
  JsonObject level = map_json(map, false);
  if (!map.has_shapes()) return {{"map", level.line()}};

  JsonObject shapes;
  JsonObject names;
  const JsonDocument list(shape_list_json(map), "shapes");
  for (unsigned id = 0; const Json shape : list.root()) {
    const std::string key = fmt::format("shape{}", ++id);
    shapes.raw(key, shape["pieces"].dump());
    names.raw(key, shape["name"].dump());
  }
  std::vector<std::string> placed;
  for_each_cell(map.cells(), [&](Cell cell) {
    if (const ShapeId id = map.shape_id(cell); id != ShapeId::none)
      placed.push_back(fmt::format(R"([{}, {}, "shape{}"])", cell.x, cell.y, static_cast<unsigned>(id)));
  });
  level.raw("shapes", shapes.line()).raw("placed", json_list(placed));
  return {{"map", level.line()}, {"shape_names", names.line()}};
}

std::string expectation_data(const Expectation& expected) {
  JsonObject data;
  data.text("verdict", expected.verdict ? name_of(*expected.verdict) : "any");
  if (expected.at) data.pair("at", *expected.at);
  if (expected.size) data.pair("size", *expected.size);
  if (expected.crushed) data.boolean("crushed", *expected.crushed);
  if (expected.report.blocked) data.raw("blocked", sides_data(*expected.report.blocked));
  if (expected.report.grounded) data.boolean("grounded", *expected.report.grounded);
  return data.line();
}

std::string row_data(const KnownRow& row, const Step& step) {
  const KnownResults& known = row.results;
  JsonObject data;
  data.pair(known.is_relative.x ? "dx" : "x", {known.to.low.x, known.to.high.x});
  data.pair(known.is_relative.y ? "dy" : "y", {known.to.low.y, known.to.high.y});
  if (known.verdict != Verdict::ok) data.text("verdict", name_of(known.verdict));
  if (known.tried) data.pair("tried", *known.tried);
  if (step.wanted_size) data.pair("size", known.size);
  if (known.crushed) data.boolean("crushed", true);
  if (known.drops) data.boolean("drop", *known.drops);
  const auto plain = [](auto value) { return fmt::format("{}", value); };
  data.raw("blocked", json_list(mapped(known.blocked, sides_data)));
  data.raw("grounded", json_list(mapped(known.grounded, plain)));
  return data.raw("paths", json_list(mapped(row.paths, plain))).line();
}

/// What a solver must know, or the step is unjudged wherever it ends.
std::vector<std::string> needs_of(const Map& map, JudgeSettings settings, const Step& step) {
  const auto is_judged = [&](const Knows& knows) {
    settings.knows = knows;
    return rule_on(settings, map, step, {{.at = step.box.at}}).verdict != Verdict::unjudged;
  };
  std::vector<std::string> needs;
  if (!is_judged(knows_all)) return needs;
  for (const auto& [name, member] : {std::pair{"rectangles", &Knows::shapes},
                                     {"shapes", &Knows::slopes},
                                     {"solids", &Knows::solids},
                                     {"sizes", &Knows::sizes},
                                     {"round", &Knows::round}}) {
    Knows without = knows_all;
    without.*member = false;
    if (!is_judged(without)) needs.emplace_back(name);
  }
  return needs;
}

std::string step_data(const Step& step, const std::vector<std::string>& needs,
                      const std::vector<KnownRow>& rows) {
  JsonObject data;
  data.text("kind", name_of(kind_of(step))).pair("move", step.move);
  if (step.ignore_one_way) data.boolean("drop", true);
  if (step.box.radius > 0) data.number("radius", step.box.radius);
  if (step.wanted_size) data.pair("wanted_size", *step.wanted_size);
  if (!step.solids.empty()) data.raw("solids", step_solids_json(step.solids));
  if (!needs.empty()) data.raw("needs", json_strings(needs));
  const auto known_data = [&](const KnownRow& row) { return row_data(row, step); };
  return data.raw("known", json_list(mapped(rows, known_data))).line();
}

std::string frames_data(const Map& map, const JudgeSettings& settings, const std::vector<FlatStep>& steps) {
  const std::vector<std::vector<KnownRow>> rows = known_results(map, settings, steps);
  std::vector<std::string> frames;
  for (std::size_t index = 0; index < steps.size();) {
    const FlatStep& first = steps[index];
    JsonObject frame;
    frame.count("number", first.frame);
    if (first.is_placed) frame.pair("from", first.query.step.box.at).pair("size", first.query.step.box.size);
    if (first.expected) frame.raw("expect", expectation_data(*first.expected));
    std::vector<std::string> parts;
    for (; index < steps.size() && steps[index].frame == first.frame; ++index) {
      const Step& step = steps[index].query.step;
      parts.push_back(step_data(step, needs_of(map, settings, step), rows[index]));
    }
    frames.push_back(frame.raw("steps", json_list(parts)).line());
  }
  return json_list(frames);
}

}  // namespace

const Lane* users_lane(const Scene& scene) {
  auto found = std::ranges::find_if(scene.lanes, runs_code);
  if (found == scene.lanes.end())
    found = std::find_if(scene.lanes.begin(), found, [](const Lane& lane) { return lane.is<Recording>(); });
  return found != scene.lanes.end() ? &*found : nullptr;
}

std::string case_data(const Scene& scene, const Lane& lane, std::string_view name) {
  // The test runs the user's solver, whichever lane its expectations are taken from. Without the habits and
  // the state that the case was found with, its fault might be no fault, or never come about.
  const Lane* own = users_lane(scene);
  Lane judged = lane;
  if (own != nullptr && find_lane(scene, lane.id) == nullptr) {
    judged.options.habits = either(lane.options.habits, own->options.habits);
    if (!judged.options.tolerance) judged.options.tolerance = own->options.tolerance;
  }
  JudgeSettings settings = judge_settings_of(judged, *scene.map);
  settings.audits = true;
  settings.knows = knows_all;

  const auto box_data = [&](const FlatBox& flat) {
    Query start;
    if (const Lane* stateful = runs_code(lane) ? &lane : own) load_state(start, scene, flat.box, *stateful);
    JsonObject data;
    data.text("name", flat.box.name).raw("state", start.state ? *start.state : "{}");
    return data.raw("frames", frames_data(*scene.map, settings, flat.steps)).line();
  };
  JsonObject data;
  data.text("name", name).text("note", scene.note).number("tolerance", settings.tolerance);
  data.text("habits", habits_text(either(judged.options.habits, as_given(settings.habits))));
  data.members(map_data(*scene.map));
  return data.raw("boxes", json_list(mapped(flat_steps(scene, lane, settings), box_data))).line();
}

}  // namespace tilescope
