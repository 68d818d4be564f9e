#include "export/markup.hpp"

#include <pugixml.hpp>
#include <sstream>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

constexpr std::array<std::string_view, 4> csv_words{"0", "1", "one-way", "slope"};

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

std::size_t count_of(const std::vector<JunitCase>& cases, JunitCase::Outcome outcome) {
  return static_cast<std::size_t>(std::count_if(
      cases.begin(), cases.end(), [&](const JunitCase& one) { return one.outcome == outcome; }));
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
  const std::string_view root = document.document_element().name();
  return root == "testsuites" || root == "testsuite";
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
  return separated_cells(map, csv_words, "\n");
}

bool is_exported_tmx(std::string_view bytes) {
  pugi::xml_document document;
  document.load_buffer(bytes.data(), bytes.size());
  const pugi::xml_node map = document.child("map");
  const pugi::xml_node tileset = map.child("tileset");
  return std::distance(map.begin(), map.end()) == 2 && !map.child("layer").empty() &&
         std::string_view(tileset.attribute("name").value()) == "collision" && tileset.child("image").empty();
}

bool is_exported_csv(std::string_view text) {
  for (const std::string_view line : lines_of(text)) {
    for (const std::string_view field : split(line, ',')) {
      if (std::find(csv_words.begin(), csv_words.end(), field) == csv_words.end()) return false;
    }
  }
  return true;
}

}  // namespace tilescope
