#include "export/markup.hpp"

#include <pugixml.hpp>
#include <sstream>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "levels/formats.hpp"

namespace tilescope {
namespace {

constexpr std::array<std::string_view, 4> csv_words{"0", "1", "one-way", "slope"};
/// The tiles of a Tiled map that come before those for shapes.
constexpr std::array<const char*, 3> whole_tile_types{"solid", "one-way", "slope"};
constexpr const char* solids_layer = "Solids";

/// XML cannot hold control characters or U+FFFE and U+FFFF, even escaped.
std::string xml_safe(std::string_view text) {
  const std::string shown = printable(as_utf8(std::string(text)));
  std::string safe;
  for (const std::string_view character : characters_of(shown)) {
    safe += character == "\xEF\xBF\xBE" || character == "\xEF\xBF\xBF" ? "?" : character;
  }
  return safe;
}

pugi::xml_node add_element(pugi::xml_node parent, const char* name,
                           std::initializer_list<std::pair<const char*, std::string>> attributes) {
  pugi::xml_node element = parent.append_child(name);
  for (const auto& [key, value] : attributes) element.append_attribute(key) = xml_safe(value).c_str();
  return element;
}

std::string xml_text(const pugi::xml_document& document) {
  std::ostringstream text;
  text << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  document.save(text, " ", pugi::format_indent | pugi::format_no_declaration);
  return text.str();
}

template <class Function>
std::string separated_cells(const Map& map, std::string_view row_end, Function word_for) {
  std::string text;
  for_each_cell(map.cells(), [&](Cell cell) {
    text.append(cell == Cell{} ? "" : cell.x == 0 ? row_end : ",").append(word_for(cell));
  });
  return text + "\n";
}

const char* object_type(bool one_way) {
  return one_way ? "one-way" : "solid";
}

void add_shape_tile(pugi::xml_node tileset, std::size_t id, const Shape& shape, Vec2 tile) {
  const pugi::xml_node element =
      add_element(tileset, "tile", {{"id", std::to_string(id)}, {"type", "slope"}});
  add_element(add_element(element, "properties", {}), "property", {{"name", "shape"}, {"value", shape.name}});
  const pugi::xml_node group = add_element(element, "objectgroup", {{"draworder", "index"}});
  const auto in_pixels = [&](Vec2 point) {
    return fmt::format("{},{}", exact(point.x * tile.x), exact(point.y * tile.y));
  };
  for (int object_id = 0; const Piece& piece : shape.pieces) {
    const pugi::xml_node object = add_element(
        group, "object",
        {{"id", std::to_string(++object_id)}, {"type", object_type(piece.one_way)}, {"x", "0"}, {"y", "0"}});
    add_element(object, "polygon", {{"points", joined(mapped(piece.points, in_pixels), " ")}});
  }
}

void add_solids_layer(pugi::xml_node map, const std::vector<SceneSolid>& solids) {
  const pugi::xml_node group = add_element(map, "objectgroup", {{"id", "2"}, {"name", solids_layer}});
  add_element(add_element(group, "properties", {}), "property",
              {{"name", tiled_solids_property}, {"type", "bool"}, {"value", "true"}});
  for (int id = 0; const SceneSolid& solid : solids) {
    const pugi::xml_node object = add_element(group, "object",
                                              {{"id", std::to_string(++id)},
                                               {"name", solid.name},
                                               {"type", object_type(solid.one_way)},
                                               {"x", exact(solid.box.at.x)},
                                               {"y", exact(solid.box.at.y)},
                                               {"width", exact(solid.box.size.x)},
                                               {"height", exact(solid.box.size.y)}});
    if (solid.moves->empty() && solid.box.radius == 0) continue;
    const pugi::xml_node properties = add_element(object, "properties", {});
    if (solid.box.radius > 0)
      add_element(properties, "property",
                  {{"name", "radius"}, {"type", "float"}, {"value", exact(solid.box.radius)}});
    if (solid.moves->empty()) continue;
    const std::string moves = json_list(mapped(*solid.moves, [](Vec2 move) { return exact(move); }));
    add_element(properties, "property",
                {{"name", "loop"}, {"type", "bool"}, {"value", solid.loop ? "true" : "false"}});
    add_element(properties, "property", {{"name", "moves"}, {"value", moves}});
  }
}

bool is_exported_solids_layer(pugi::xml_node group) {
  return std::string_view(group.attribute("name").value()) == solids_layer &&
         std::all_of(group.begin(), group.end(), [&](const pugi::xml_node& object) {
           const std::string_view type = object.attribute("type").value();
           return object == group.child("properties") || type == object_type(false) ||
                  type == object_type(true);
         });
}

}  // namespace

std::size_t count_of(const std::vector<JunitCase>& cases, JunitCase::Outcome outcome) {
  return static_cast<std::size_t>(
      std::ranges::count_if(cases, [&](const JunitCase& one) { return one.outcome == outcome; }));
}

std::string junit_report(const std::vector<JunitCase>& cases) {
  using enum JunitCase::Outcome;
  const auto count = [&](JunitCase::Outcome outcome) { return std::to_string(count_of(cases, outcome)); };
  pugi::xml_document document;
  const pugi::xml_node suite = add_element(document.append_child("testsuites"), "testsuite",
                                           {{"name", "tilescope"},
                                            {"tests", std::to_string(cases.size())},
                                            {"failures", count(failed)},
                                            {"errors", count(unreadable)},
                                            {"skipped", count(skipped)}});
  for (const JunitCase& one : cases) {
    const pugi::xml_node test =
        add_element(suite, "testcase", {{"classname", one.suite}, {"name", one.name}});
    if (one.outcome == passed) continue;
    const char* tag = one.outcome == failed ? "failure" : one.outcome == skipped ? "skipped" : "error";
    add_element(test, tag, {{"message", std::string(lines_of(one.reason).front())}}).text() =
        xml_safe(one.reason).c_str();
  }
  return xml_text(document);
}

bool is_junit_report(std::string_view bytes) {
  pugi::xml_document document;
  document.load_buffer(bytes.data(), bytes.size());
  const pugi::xml_node suites = document.child("testsuites");
  return std::distance(suites.begin(), suites.end()) == 1 &&
         std::string_view(suites.child("testsuite").attribute("name").value()) == "tilescope";
}

std::string map_as_tmx(const Map& map, const SceneSolids& solids) {
  const auto& [tile, origin, solid_outside] = map.layout();
  if (tile != Vec2{std::floor(tile.x), std::floor(tile.y)})
    fail("Tiled needs tiles of whole pixels, and these are {}", exact(tile));
  const std::string cols = std::to_string(map.size().x);
  const std::string rows = std::to_string(map.size().y);
  pugi::xml_document document;
  const pugi::xml_node root = add_element(document, "map",
                                          {{"version", "1.8"},
                                           {"orientation", "orthogonal"},
                                           {"renderorder", "right-down"},
                                           {"width", cols},
                                           {"height", rows},
                                           {"tilewidth", exact(tile.x)},
                                           {"tileheight", exact(tile.y)}});
  const pugi::xml_node tileset =
      add_element(root, "tileset",
                  {{"firstgid", "1"},
                   {"name", "collision"},
                   {"tilewidth", exact(tile.x)},
                   {"tileheight", exact(tile.y)},
                   {"tilecount", std::to_string(whole_tile_types.size() + map.shapes().size())},
                   {"columns", "0"}});
  std::size_t id = 0;
  for (const char* type : whole_tile_types)
    add_element(tileset, "tile", {{"id", std::to_string(id++)}, {"type", type}});
  for (const ShapeRef& shape : map.shapes()) add_shape_tile(tileset, id++, *shape, tile);
  const pugi::xml_node layer = add_element(root, "layer",
                                           {{"id", "1"},
                                            {"name", "Collision"},
                                            {"width", cols},
                                            {"height", rows},
                                            {"offsetx", exact(origin.x)},
                                            {"offsety", exact(origin.y)}});
  // Tiled counts tiles from 1 here, as shapes are counted.
  const auto tile_number = [&](Cell cell) {
    const auto shape = static_cast<std::size_t>(map.shape_id(cell));
    return std::to_string(shape != 0 ? whole_tile_types.size() + shape
                                     : static_cast<std::size_t>(map.tile(cell)));
  };
  add_element(layer, "data", {{"encoding", "csv"}}).text() =
      ("\n" + separated_cells(map, ",\n", tile_number)).c_str();
  if (!solids->empty()) add_solids_layer(root, *solids);
  return xml_text(document);
}

std::string map_as_csv(const Map& map, const SceneSolids& /*solids*/) {
  return separated_cells(map, "\n",
                         [&](Cell cell) { return csv_words[static_cast<std::size_t>(map.tile(cell))]; });
}

std::string tmx_caveat(const Map& map, const SceneSolids& /*solids*/) {
  return map.layout().solid_outside ? "A Tiled map cannot say that what is outside it is solid." : "";
}

std::string csv_caveat(const Map& map, const SceneSolids& solids) {
  std::vector<std::string> losses;
  if (map.has_shapes()) losses.emplace_back("each shape is only the word slope");
  if (!solids->empty())
    losses.push_back(fmt::format("it lacks the scene's {}", counted(solids->size(), "solid")));
  if (losses.empty()) return {};
  return fmt::format("CSV holds whole cells, so {}. A .tmx file holds shapes and solids.",
                     joined(losses, ", and "));
}

bool is_exported_tmx(std::string_view bytes) {
  pugi::xml_document document;
  document.load_buffer(bytes.data(), bytes.size());
  const pugi::xml_node map = document.child("map");
  const pugi::xml_node tileset = map.child("tileset");
  const int parts = is_exported_solids_layer(map.child("objectgroup")) ? 3 : 2;
  return std::distance(map.begin(), map.end()) == parts && !map.child("layer").empty() &&
         std::string_view(tileset.attribute("name").value()) == "collision" && tileset.child("image").empty();
}

bool is_exported_csv(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  for (const std::string_view line : lines_of(text)) {
    for (const std::string_view field : split(line, ',')) {
      if (!is_one_of(field, csv_words)) return false;
    }
  }
  return true;
}

}  // namespace tilescope
