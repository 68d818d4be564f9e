#include <set>
#include <unordered_map>

#include "base/error.hpp"
#include "base/pause.hpp"
#include "base/text.hpp"
#include "scene/file/lane_spec.hpp"
#include "scene/file/logged_move.hpp"
#include "scene/file/members.hpp"
#include "scene/file/reports.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/file/world.hpp"
#include "scene/names.hpp"
#include "scene/ranges.hpp"

namespace tilescope {
namespace {

constexpr std::array<std::string_view, 15> known_features{
    "flaw",      "round",     "solid-boxes", "audit", "follow", "habits", "keys",    "log",
    "lua-state", "overrides", "shapes",      "sizes", "solids", "state",  "velocity"};
constexpr std::string_view too_many_frames = "past the limit of 10,000,000 box-frames in all";

void drop_member(JsonMembers& members, std::string_view key) {
  std::erase_if(members, [&](const auto& member) { return member.first == key; });
}

double read_amount(const Json& value, double fallback) {
  const double amount = value.number_or(fallback);
  if (amount < 0) value.reject("must not be negative");
  return amount;
}

bool requires_feature(const Json& root, std::string_view name) {
  return is_one_of(name, mapped(root["requires"], &Json::text));
}

RadiusKey radius_key_of(const Json& root) {
  if (requires_feature(root, "round")) return RadiusKey::required;
  // Saving spells out these defaults, which people leave out.
  return root["solvers"] && root["map"]["origin"] && root["map"]["outside"] ? RadiusKey::if_it_fits
                                                                            : RadiusKey::if_number;
}

void read_version(const Json& root) {
  if (!root.is(Json::Kind::object) || !root["tilescope"]) {
    root.reject("not a Tilescope scene: it needs the key \"tilescope\" with the format's version");
  }
  const std::int64_t version = root["tilescope"].integer(1, INT32_MAX);
  if (version > format_version) {
    root["tilescope"].reject(fmt::format(
        "format version {} is newer than this Tilescope, which reads version {}", version, format_version));
  }
  for (const Json feature : root["requires"]) {
    if (is_one_of(feature.text(), known_features)) continue;
    feature.reject(
        fmt::format("it needs the feature {}, which this Tilescope does not have", excerpt(feature.text())));
  }
}

std::vector<Tile> read_tiles(const Json& rows, Cell size) {
  std::vector<Tile> tiles;
  for (const Json row : rows) {
    allow_pause();
    const std::string_view text = row.text();
    for (std::size_t col = 0; col < text.size(); ++col) {
      const std::optional<Tile> tile = tile_from_symbol(text[col]);
      if (!tile) {
        row.reject(fmt::format("unknown cell {} in column {}; a row holds only . # - ?",
                               excerpt(characters_of(text.substr(col, 4)).front()), col));
      }
      tiles.push_back(*tile);
    }
    if (static_cast<Index>(text.size()) != size.x) {
      row.reject(fmt::format("this row has {}, but the first has {}", counted(text.size(), "cell"), size.x));
    }
  }
  return tiles;
}

Layout read_layout(const Json& object, Cell size) {
  const std::string outside = object["outside"].text_or("empty");
  if (outside != "empty" && outside != "solid") {
    object["outside"].reject(fmt::format(R"(expected "empty" or "solid", found {})", excerpt(outside)));
  }
  const Layout layout{object["tile"].pair_or({16, 16}), object["origin"].pair_or({}), outside == "solid"};
  reject_if(object["tile"], tile_problem(layout.tile));
  reject_if(object["origin"], layout_problem(layout, size));
  return layout;
}

Map read_map(const Json& object) {
  const Json rows = object["rows"];
  if (rows.size() == 0) rows.reject("a map needs \"rows\": a list with at least one row of cells");
  const Cell size{static_cast<Index>((*rows.begin()).text().size()), static_cast<Index>(rows.size())};
  reject_if(rows, map_size_problem(size));
  const Layout layout = read_layout(object, size);
  Map map(size, layout, read_tiles(rows, size));
  for (const Json entry : object["overrides"]) {
    if (entry.size() != 3) entry.reject("expected [column, row, bits]");
    auto item = entry.begin();
    const Cell cell{(*item).integer(0, size.x - 1), (*++item).integer(0, size.y - 1)};
    if (!map.is_solid(cell)) entry.reject("only a solid cell's bits can be overridden");
    map.set_override(cell, static_cast<Sides>((*++item).integer(0, flag::pushes)));
  }
  return map;
}

Played read_played(const Json& box, std::size_t frames_left) {
  const Json given = box["controls"];
  const std::string style = given["style"].text_or("platformer");
  if (style != "platformer" && style != "top-down")
    given["style"].reject(R"(expected "platformer" or "top-down")");
  const Controls usual;
  Played played{
      {style == "top-down", read_amount(given["run"], usual.run),
       read_amount(given["acceleration"], usual.acceleration), read_amount(given["jump"], usual.jump),
       read_amount(given["gravity"], usual.gravity), read_amount(given["fall"], usual.fall),
       members_except(given, {"style", "run", "acceleration", "jump", "gravity", "fall"})},
      {}};
  std::vector<Keys> keys;
  for (const Json entry : box["keys"]) {
    const std::vector<std::string_view> words = words_of(entry.text());
    const std::int64_t count = words.empty() ? 0 : parse_integer(words[0]).value_or(0);
    const std::string_view letters = words.size() == 2 ? words[1] : "";
    if (count < 1 || words.size() > 2 || letters.find_first_not_of(key_letters) != std::string_view::npos) {
      entry.reject("expected a count of frames and the keys held, from U D L R J, such as \"12 RJ\"");
    }
    if (static_cast<std::size_t>(count) > frames_left - keys.size()) entry.reject(too_many_frames);
    unsigned held = 0;
    for (const char letter : letters) held |= 1U << key_letters.find(letter);
    keys.insert(keys.end(), static_cast<std::size_t>(count), static_cast<Keys>(held));
  }
  played.keys = std::move(keys);
  return played;
}

/// Saving keeps a key that is not read. Only in a scene that requires solids or sizes must those be readable.
LoggedMove read_log_entry(const Json& entry, Vec2 tile, bool requires_world, RadiusKey radius_key) {
  std::vector<UnreadKey> unread;
  LoggedMove logged = read_logged_move(entry, unread);
  logged.extras = members_except(
      entry, {"from", "size", "move", "to", "tried", "frame", "ignore_one_way", "skip", "blocked", "grounded",
              "solids", "crushed", "wanted_size", "to_size", "last_velocity"});
  for (const UnreadKey& key : unread) {
    if (key.is_needed && requires_world) throw Error(key.why);
    logged.extras.emplace_back(key.key, entry[key.key].dump());
  }
  reject_if(entry, logged_problem(logged, tile));
  read_radius(entry, radius_key, logged.from, logged.extras);
  return logged;
}

Drive read_drive(const Json& box, Vec2 tile, std::size_t frames_left, bool requires_world,
                 RadiusKey radius_key) {
  const bool has_physics = box["velocity"] || box["gravity"];
  const bool has_keys = box["keys"] || box["controls"];
  const bool has_log = static_cast<bool>(box["log"]);
  const std::array given{static_cast<bool>(box["moves"]), has_physics, has_keys, has_log};
  if (std::count(given.begin(), given.end(), true) > 1) {
    box.reject("a box has one drive: moves, or velocity and gravity, or keys, or log");
  }
  if (has_physics) {
    const auto frames = static_cast<std::size_t>(box["frames"].integer(0, INT64_MAX / 2));
    if (frames > frames_left) box["frames"].reject(too_many_frames);
    return Physics{box["velocity"].pair_or({}), box["gravity"].pair_or({}), frames};
  }
  if (has_keys) return read_played(box, frames_left);
  const Json list = box[has_log ? "log" : "moves"];
  if (list.size() > frames_left) list.reject(too_many_frames);
  if (!has_log) return MoveList{read_moves(list, tile)};
  return Logged{mapped(
      list, [&](const Json& entry) { return read_log_entry(entry, tile, requires_world, radius_key); })};
}

/// Resolves each different name once, since millions of expectations may share it.
struct LaneNames {
  const std::vector<Lane>& lanes;
  const Path& folder;
  std::unordered_map<std::string, LaneRef> known{};

  const LaneRef& resolve(const std::string& name) {
    return remembered(known, name, [&] { return lane_ref_from(lanes, name, folder); });
  }
};

std::vector<SceneBox> read_boxes(const Json& root, Vec2 tile, LaneNames& lane_names) {
  const bool has_sizes = requires_feature(root, "sizes");
  const bool requires_world = has_sizes || requires_feature(root, "solids");
  const RadiusKey radius_key = radius_key_of(root);
  const bool has_solid_key = requires_feature(root, "solid-boxes");
  const Json list = root["boxes"];
  if (list.size() > box_limit) list.reject("past the limit of 100,000 boxes");
  std::vector<SceneBox> boxes;
  std::set<std::string> names;
  std::size_t frames_left = box_frame_limit;
  for (const Json entry : list) {
    SceneBox box{
        entry["name"].text_or(fmt::format("box {}", boxes.size() + 1)),
        {checked_pair(entry["at"], position_problem, tile), checked_pair(entry["size"], size_problem, tile)},
        read_drive(entry, tile, frames_left, requires_world, radius_key),
        {},
        members_except(entry, {"name", "at", "size", "moves", "velocity", "gravity", "controls", "keys",
                               "log", "state"})};
    for (const auto& [name, json] : members_except(entry["state"], {}))
      box.states.push_back({lane_names.resolve(name), json});
    if (std::holds_alternative<Physics>(box.drive)) drop_member(box.extras, "frames");
    if (has_sizes ? entry["sizes"].is(Json::Kind::array) : looks_like_sizes(entry["sizes"])) {
      box.sizes = read_sizes(entry["sizes"], tile);
      drop_member(box.extras, "sizes");
    }
    read_radius(entry, radius_key, box.box, box.extras);
    if (const Json solid = entry["solid"]; solid && (has_solid_key || solid.dump() == "true")) {
      box.is_solid = solid.boolean();
      drop_member(box.extras, "solid");
    }
    if (!names.insert(box.name).second)
      entry["name"].reject(fmt::format("two boxes are called {}", excerpt(box.name)));
    frames_left -= frame_count(box);
    boxes.push_back(std::move(box));
  }
  return boxes;
}

Lane read_lane(const Json& entry, const Path& folder) {
  const bool is_object = entry.is(Json::Kind::object);
  LaneSpelling spelling{.spec = std::string(is_object ? entry["spec"].text() : entry.text()),
                        .folder = folder};
  if (is_object) spelling.options = members_except(entry["options"], {});
  Lane lane = blaming(entry, [&] { return parse_lane(std::move(spelling)); });
  if (!is_object) return lane;
  lane.name = entry["id"].text_or("");
  if (entry["tolerance"]) lane.options.tolerance = read_amount(entry["tolerance"], 0);
  lane.extras = members_except(entry, {"id", "spec", "options", "tolerance"});
  if (entry["habits"].is(Json::Kind::object)) {
    lane.options.habits = read_habits(entry["habits"]);
    drop_member(lane.extras, "habits");
  }
  return lane;
}

std::vector<Lane> read_lanes(const Json& list, const Path& folder) {
  std::vector<Lane> lanes;
  std::set<std::string> names;
  for (const Json entry : list) {
    Lane& lane = lanes.emplace_back(read_lane(entry, folder));
    lane.id = static_cast<LaneId>(lanes.size());
    if (!lane.name.empty() && !names.insert(lane.name).second)
      entry.reject(fmt::format("two lanes have the id {}", excerpt(lane.name)));
  }
  return lanes;
}

Expectation read_expectation(const Json& entry, const std::unordered_map<std::string, std::size_t>& frames_of,
                             LaneNames& lane_names) {
  const std::initializer_list<std::string_view> keys{"solver",  "box",      "frame",   "at",  "verdict",
                                                     "blocked", "grounded", "crushed", "size"};
  for (const auto& [key, json] : members_except(entry, keys))
    entry.reject(fmt::format("unknown key {}; an expectation has {}", excerpt(key),
                             listed_in_words({keys.begin(), keys.end()})));
  Expectation expected;
  if (const std::string name = entry["solver"].text_or(""); !name.empty())
    expected.lane = lane_names.resolve(name);
  expected.box = !entry["box"] && frames_of.size() == 1 ? frames_of.begin()->first : entry["box"].text();
  const auto frames = frames_of.find(expected.box);
  if (frames == frames_of.end())
    entry["box"].reject(fmt::format("there is no box {}", excerpt(expected.box)));
  const std::int64_t frame =
      !entry["frame"] && frames->second == 1 ? 1 : entry["frame"].integer(INT32_MIN, INT32_MAX);
  expected.frame = static_cast<std::size_t>(frame);
  if (frame < 1 || expected.frame > frames->second) {
    entry["frame"].reject(fmt::format("there is no frame {}: box {} has {}, counted from 1", frame,
                                      excerpt(expected.box), counted(frames->second, "frame")));
  }
  if (entry["at"]) expected.at = entry["at"].pair();
  if (const Json verdict = entry["verdict"]) {
    expected.verdict = verdict_from_name(verdict.text());
    if (!expected.verdict) {
      const auto names =
          mapped(verdict_infos, [](const VerdictInfo& info) { return std::string(info.name); });
      verdict.reject(
          fmt::format("unknown verdict {}; they are {}", excerpt(verdict.text()), listed_in_words(names)));
    }
  }
  if (entry["blocked"]) expected.report.blocked = read_sides(entry["blocked"]);
  if (entry["grounded"]) expected.report.grounded = entry["grounded"].boolean();
  if (entry["crushed"]) expected.crushed = entry["crushed"].boolean();
  if (entry["size"]) expected.size = entry["size"].pair();
  if (!expected.at && !expected.verdict && expected.report == Report() && !expected.crushed && !expected.size)
    entry.reject(R"(an expectation needs "at", "verdict", "blocked", "grounded", "crushed" or "size")");
  return expected;
}

Source read_source(const Json& object, const Path& folder) {
  Source source{full_path(folder / object["file"].text()),
                {},
                object["digest"].text_or(""),
                members_except(object, {"file", "level", "layers", "solid", "one_way", "tile", "digest"})};
  source.choices.level = object["level"].text_or("");
  for (const Json layer : object["layers"]) source.choices.layers.emplace_back(layer.text());
  if (object["solid"]) source.choices.solid = object["solid"].text();
  if (object["one_way"]) source.choices.one_way = object["one_way"].text();
  if (object["tile"]) source.choices.tile = object["tile"].pair();
  // A scene that release 1 saved may hold these two keys with something of its own, which saving keeps.
  const auto read_names = [&](const char* key, std::vector<std::string>& names) {
    const Json list = object[key];
    const auto is_text = [](const Json& item) { return item.is(Json::Kind::string); };
    if (!list.is(Json::Kind::array) || !std::all_of(list.begin(), list.end(), is_text)) return;
    for (const Json name : list) names.emplace_back(name.text());
    if (!names.empty()) drop_member(source.extras, key);
  };
  read_names("shapes", source.choices.shapes);
  read_names("solids", source.solids);
  return source;
}

void read_world(const Json& root, Scene& scene) {
  Map map = read_map(root["map"]);
  scene.map_extras = members_except(root["map"], {"tile", "origin", "outside", "rows", "overrides"});
  if (requires_feature(root, "shapes") || looks_like_shapes(root["map"])) {
    read_shapes(root["map"], map);
    for (const char* key : {"shapes", "placed"}) drop_member(scene.map_extras, key);
  }
  if (requires_feature(root, "solids") || looks_like_solids(root["solids"])) {
    scene.solids = read_scene_solids(root["solids"], map.layout().tile, radius_key_of(root));
    drop_member(scene.extras, "solids");
  }
  scene.map = share(std::move(map));
}

}  // namespace

Map read_logged_map(const Json& line) {
  read_version(line);
  const Json object = line["map"];
  if (!object["rows"] && line["polygons"]) return Map({1, 1}, read_layout(object, {1, 1}));
  Map map = read_map(object);
  if (!is_blank(object["shapes"]) || !is_blank(object["placed"])) read_shapes(object, map);
  return map;
}

Scene read_scene(const Json& root, const Path& folder) {
  read_version(root);
  Scene scene;
  scene.needs_audit = requires_feature(root, "audit");
  scene.name = root["name"].text_or("");
  scene.note = root["note"].text_or("");
  scene.extras = members_except(root, {"tilescope", "requires", "name", "note", "map", "source", "boxes",
                                       "solvers", "follow", "expect"});
  if (requires_feature(root, "flaw")) {
    if (!root["flaw"].is(Json::Kind::object))
      root["flaw"].reject("expected an object with its cause and where");
    scene.flaw = root["flaw"].dump();
    drop_member(scene.extras, "flaw");
  }
  read_world(root, scene);
  if (root["solvers"]) scene.lanes = read_lanes(root["solvers"], folder);
  LaneNames lane_names{scene.lanes, folder};
  scene.boxes = read_boxes(root, scene.map->layout().tile, lane_names);
  if (const std::string leader = root["follow"].text_or(""); !leader.empty()) {
    scene.follow = lane_names.resolve(leader).id;
    if (scene.follow == LaneId::none)
      root["follow"].reject(fmt::format("there is no lane {}", excerpt(leader)));
  }
  if (root["source"]) scene.source = read_source(root["source"], folder);

  std::unordered_map<std::string, std::size_t> frames_of;
  for (const SceneBox& box : scene.boxes) frames_of[box.name] = frame_count(box);
  scene.expect = mapped(root["expect"],
                        [&](const Json& entry) { return read_expectation(entry, frames_of, lane_names); });
  reject_if(root["boxes"], scene_problem(scene));
  return scene;
}

Scene parse_scene(std::string text, const Path& path) {
  const JsonDocument document(std::move(text), path.string());
  return read_scene(document.root(), path.parent_path());
}

Scene load_scene(const Path& path) {
  return parse_scene(read_exact_text(path), path);
}

}  // namespace tilescope
