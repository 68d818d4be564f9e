#include "export/markup.hpp"

#include <pugixml.hpp>
#include <sstream>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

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

std::string separated_cells(const Map& map, const std::array<std::string_view, 4>& words,
                            std::string_view row_end) {
  std::string text;
  for_each_cell(map.cells(), [&](Cell cell) {
    text.append(cell == Cell{} ? ""
                : cell.x == 0  ? row_end
                               : ",")
        .append(words[static_cast<std::size_t>(map.tile(cell))]);
  });
  return text + "\n";
}

}  // namespace

std::string junit_report(const std::vector<JunitCase>& cases) {
  const auto count = [&](bool unreadable) {
    return std::to_string(std::count_if(cases.begin(), cases.end(), [&](const JunitCase& one) {
      return !one.failure.empty() && one.unreadable == unreadable;
    }));
  };
  pugi::xml_document document;
  const pugi::xml_node suite = add_element(document.append_child("testsuites"), "testsuite",
                                           {{"name", "tilescope"},
                                            {"tests", std::to_string(cases.size())},
                                            {"failures", count(false)},
                                            {"errors", count(true)}});
  for (const JunitCase& one : cases) {
    const pugi::xml_node test =
        add_element(suite, "testcase", {{"classname", one.suite}, {"name", one.name}});
    if (one.failure.empty()) continue;
    add_element(test, one.unreadable ? "error" : "failure",
                {{"message", std::string(lines_of(one.failure).front())}})
        .text() = xml_safe(one.failure).c_str();
  }
  return xml_text(document);
}

std::string map_as_tmx(const Map& map) {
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
  const pugi::xml_node tileset = add_element(root, "tileset",
                                             {{"firstgid", "1"},
                                              {"name", "collision"},
                                              {"tilewidth", exact(tile.x)},
                                              {"tileheight", exact(tile.y)},
                                              {"tilecount", "3"},
                                              {"columns", "0"}});
  for (int id = 0; const char* type : {"solid", "one-way", "slope"}) {
    add_element(tileset, "tile", {{"id", std::to_string(id++)}, {"type", type}});
  }
  const pugi::xml_node layer = add_element(root, "layer",
                                           {{"id", "1"},
                                            {"name", "Collision"},
                                            {"width", cols},
                                            {"height", rows},
                                            {"offsetx", exact(origin.x)},
                                            {"offsety", exact(origin.y)}});
  add_element(layer, "data", {{"encoding", "csv"}}).text() =
      ("\n" + separated_cells(map, {"0", "1", "2", "3"}, ",\n")).c_str();
  return xml_text(document);
}

std::string map_as_csv(const Map& map) {
  return separated_cells(map, {"0", "1", "one-way", "slope"}, "\n");
}

}  // namespace tilescope
