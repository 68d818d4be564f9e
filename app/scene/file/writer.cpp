#include <map>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/file/lane_spec.hpp"
#include "scene/file/logged_move.hpp"
#include "scene/file/members.hpp"
#include "scene/file/reports.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/file/world.hpp"
#include "scene/lua_keys.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

std::vector<std::string> key_runs(const std::vector<Keys>& keys) {
  std::vector<std::string> runs;
  for (auto start = keys.begin(); start != keys.end();) {
    const auto end = std::find_if(start, keys.end(), [&](Keys held) { return held != *start; });
    std::string letters;
    for (std::size_t key = 0; key < key_letters.size(); ++key) {
      if ((*start & (1U << key)) != 0) letters += key_letters[key];
    }
    runs.push_back(json_string(trimmed(fmt::format("{} {}", end - start, letters))));
    start = end;
  }
  return runs;
}

std::string controls_json(const Controls& controls) {
  JsonObject object;
  object.text("style", controls.top_down ? "top-down" : "platformer").number("run", controls.run);
  object.number("acceleration", controls.acceleration).number("jump", controls.jump);
  object.number("gravity", controls.gravity).number("fall", controls.fall);
  return object.members(controls.extras).line();
}

/// A scene's lanes as a file in one folder has them, and what that file calls each.
class WrittenLanes {
 public:
  WrittenLanes(const Scene& scene, const Path& folder) : lanes_(scene.lanes) {
    for (Lane& lane : lanes_) {
      lane.as_written = spelling_in(folder, lane);
      specs_[lane.id] = spec_text(lane, lane.as_written);
    }
    const std::set<LaneId> referred_to = lanes_referred_to_alone(scene);
    for (Lane& lane : lanes_) {
      const std::string& spec = specs_[lane.id];
      const bool alone = referred_to.contains(lane.id);
      // Looking a spec up goes through every lane, so it is done only where the answer matters.
      if (lane.name.empty() && (alone || scene.follow == lane.id)) {
        const LaneRef meant = lane_ref_from(lanes_, spec, folder);
        // Of several lanes with one spec, a file follows the first.
        if (meant.id != lane.id || (alone && meant.with_twins)) lane.name = unused_name(spec);
      }
      names_[lane.id] = lane.name.empty() ? spec : lane.name;
    }
  }

  const std::vector<Lane>& lanes() const { return lanes_; }

  const std::string& name_for(const LaneRef& reference) const {
    if (reference.id == LaneId::none) return reference.unknown_name;
    return (reference.with_twins ? specs_ : names_).at(reference.id);
  }

 private:
  /// Those that the file must tell from any other lane with the same solver.
  static std::set<LaneId> lanes_referred_to_alone(const Scene& scene) {
    std::set<LaneId> ids;
    const auto add = [&](const LaneRef& reference) {
      if (!reference.with_twins) ids.insert(reference.id);
    };
    for (const Expectation& expected : *scene.expect) {
      if (expected.lane) add(*expected.lane);
    }
    for (const SceneBox& box : scene.boxes) {
      for (const SolverState& state : box.states) add(state.lane);
    }
    return ids;
  }

  std::string unused_name(const std::string& spec) const {
    for (int number = 1;; ++number) {
      std::string name = fmt::format("{} {}", spec, number);
      if (std::ranges::find(lanes_, name, &Lane::name) == lanes_.end()) return name;
    }
  }

  std::vector<Lane> lanes_;
  std::map<LaneId, std::string> specs_;
  std::map<LaneId, std::string> names_;
};

std::string box_json(const SceneBox& box, const WrittenLanes& lanes) {
  JsonObject object;
  object.text("name", box.name).pair("at", box.box.at).members(size_members(box.box));
  if (box.is_solid) object.boolean("solid", true);
  if (const auto* list = std::get_if<MoveList>(&box.drive)) object.raw("moves", moves_json(*list->moves));
  if (const auto* physics = std::get_if<Physics>(&box.drive)) {
    object.pair("velocity", physics->velocity).pair("gravity", physics->gravity);
    object.count("frames", physics->frames);
  }
  if (const auto* played = std::get_if<Played>(&box.drive))
    object.raw("controls", controls_json(played->controls))
        .raw("keys", wrapped_list(key_runs(*played->keys), 2));
  if (const auto* log = std::get_if<Logged>(&box.drive))
    object.raw("log", json_block(mapped(*log->moves, logged_json), 2));
  if (!box.sizes.empty()) object.raw("sizes", sizes_json(box.sizes));
  JsonObject states;
  for (const SolverState& state : box.states) states.raw(lanes.name_for(state.lane), state.json);
  if (!box.states.empty()) object.raw("state", states.line());
  return object.extras(box.extras).line();
}

std::string lane_json(const Lane& lane) {
  const LaneSpelling& spelling = lane.as_written;
  const bool has_habits = lane.options.habits != GivenHabits();
  if (lane.name.empty() && spelling.options.empty() && !lane.options.tolerance && !has_habits &&
      lane.extras.empty())
    return json_string(spelling.spec);
  JsonObject object;
  if (!lane.name.empty()) object.text("id", lane.name);
  object.text("spec", spelling.spec);
  if (!spelling.options.empty()) object.raw("options", JsonObject().members(spelling.options).line());
  if (lane.options.tolerance) object.number("tolerance", *lane.options.tolerance);
  if (has_habits) object.raw("habits", habits_json(lane.options.habits));
  return object.extras(lane.extras).line();
}

std::string expectation_json(const Expectation& expected, const WrittenLanes& lanes) {
  JsonObject object;
  if (expected.lane) object.text("solver", lanes.name_for(*expected.lane));
  object.text("box", expected.box).count("frame", expected.frame);
  if (expected.at) object.pair("at", *expected.at);
  if (expected.verdict) object.text("verdict", name_of(*expected.verdict));
  if (expected.crushed) object.boolean("crushed", *expected.crushed);
  if (expected.size) object.pair("size", *expected.size);
  return object.members(report_members(expected.report)).line();
}

std::string source_json(const Source& source, const Path& folder) {
  const ImportChoices& choices = source.choices;
  JsonObject object;
  object.text("file", path_from(folder, source.file));
  if (!choices.level.empty()) object.text("level", choices.level);
  if (!choices.layers.empty()) object.raw("layers", json_strings(choices.layers));
  if (choices.solid) object.text("solid", *choices.solid);
  if (choices.one_way) object.text("one_way", *choices.one_way);
  if (choices.tile) object.pair("tile", *choices.tile);
  if (!choices.shapes.empty()) object.raw("shapes", json_strings(choices.shapes));
  if (!source.solids.empty()) object.raw("solids", json_strings(source.solids));
  if (!source.digest.empty()) object.text("digest", source.digest);
  return object.extras(source.extras).line();
}

void add_features_of(const Logged& log, std::set<std::string>& features) {
  features.insert("log");
  for (const LoggedMove& logged : *log.moves) {
    if (!logged.solids.view().empty()) features.insert("solids");
    if (logged.wanted_size) features.insert("sizes");
  }
}

std::vector<std::string> required_features(const Scene& scene, bool has_shapes) {
  std::set<std::string> features;
  if (has_shapes) features.insert("shapes");
  if (!scene.solids->empty()) features.insert("solids");
  if (has_round_bodies(scene)) features.insert("round");
  if (has_solid_boxes(scene)) features.insert("solid-boxes");
  for (const SceneBox& box : scene.boxes) {
    if (std::holds_alternative<Physics>(box.drive)) features.insert("velocity");
    if (std::holds_alternative<Played>(box.drive)) features.insert("keys");
    if (const auto* log = std::get_if<Logged>(&box.drive)) add_features_of(*log, features);
    if (!box.sizes.empty()) features.insert("sizes");
    for (const SolverState& state : box.states) {
      features.insert("state");
      if (has_lua_marks(state.json)) features.insert("lua-state");
    }
  }
  for (const Lane& lane : scene.lanes) {
    if (lane.options.habits != GivenHabits()) features.insert("habits");
  }
  if (is_about_audit(scene)) features.insert("audit");
  if (!scene.flaw.empty()) features.insert("flaw");
  if (!scene.map->overrides().empty()) features.insert("overrides");
  if (scene.follow != LaneId::none) features.insert("follow");
  return {features.begin(), features.end()};
}

}  // namespace

JsonObject map_json(const Map& map, bool one_row_a_line) {
  std::vector<std::string> rows;
  for (Index row = 0; row < map.size().y; ++row) rows.push_back(json_string(map.row_text(row)));
  JsonObject object;
  object.pair("tile", map.layout().tile).pair("origin", map.layout().origin);
  object.text("outside", map.layout().solid_outside ? "solid" : "empty");
  return object.raw("rows", one_row_a_line ? json_block(rows, 2) : json_list(rows));
}

std::string scene_text(const Scene& scene, const Path& folder) {
  const WrittenLanes lanes(scene, folder);
  JsonObject map = map_json(*scene.map, true);
  if (!scene.map->overrides().empty()) {
    const auto override_json = [](const auto& entry) {
      return fmt::format("[{}, {}, {}]", entry.first.x, entry.first.y, entry.second);
    };
    map.raw("overrides", wrapped_list(mapped(scene.map->overrides(), override_json), 2));
  }
  const JsonMembers shapes = shape_members(*scene.map, 2);

  JsonObject root;
  root.count("tilescope", format_version);
  if (const auto features = required_features(scene, !shapes.empty()); !features.empty())
    root.raw("requires", json_strings(features));
  if (!scene.name.empty()) root.text("name", scene.name);
  if (!scene.note.empty()) root.text("note", scene.note);
  root.raw("map", map.members(shapes).extras(scene.map_extras).block(1));
  if (!scene.solids->empty()) root.raw("solids", scene_solids_json(*scene.solids));
  if (scene.source) root.raw("source", source_json(*scene.source, folder));
  if (!scene.flaw.empty()) root.raw("flaw", scene.flaw);
  const auto of_box = [&](const SceneBox& box) { return box_json(box, lanes); };
  root.raw("boxes", json_block(mapped(scene.boxes, of_box), 1));
  root.raw("solvers", json_list(mapped(lanes.lanes(), lane_json)));
  if (scene.follow != LaneId::none) root.text("follow", lanes.name_for({.id = scene.follow}));
  const auto of_expectation = [&](const Expectation& expected) { return expectation_json(expected, lanes); };
  if (!scene.expect->empty()) root.raw("expect", json_block(mapped(*scene.expect, of_expectation), 1));
  return root.extras(scene.extras).block(0) + "\n";
}

void save_scene(const Scene& scene, const Path& path) {
  write_file(path, scene_text(scene, path.parent_path()));
}

}  // namespace tilescope
