#include "levels/refusals.hpp"

#include <set>

#include "base/error.hpp"
#include "levels/formats.hpp"

namespace tilescope {
namespace {

constexpr const char* grid_advice =
    "Have the game print its map as CSV or as rows of characters, and open that";

/// The first lines that are not blank.
std::vector<std::string_view> sample_lines(std::string_view text) {
  std::vector<std::string_view> lines = lines_of(text.substr(0, std::size_t{1} << 18U));
  std::erase_if(lines, [](std::string_view line) { return trimmed(line).empty(); });
  return lines;
}

bool has_even_rows(const std::vector<std::string_view>& lines) {
  std::map<std::size_t, std::size_t> widths;
  std::size_t most = 0;
  for (const std::string_view line : lines) most = std::max(most, ++widths[characters_of(line).size()]);
  return most > 1 && most + 1 >= lines.size() - lines.size() / 5;
}

/// Rows of tiles repeat their letters, and words do not.
bool has_word(std::string_view line) {
  std::string word;
  for (const char c : lowercase(line) + " ") {
    if (c >= 'a' && c <= 'z') {
      word += c;
      continue;
    }
    const std::size_t different = std::set(word.begin(), word.end()).size();
    if (different >= 3 && 2 * different > word.size() && word.find_first_of("aeiouy") != std::string::npos)
      return true;
    word.clear();
  }
  return false;
}

bool is_statement(std::string_view line) {
  const std::vector<std::string_view> words = words_of(line);
  const bool has_keyword =
      words.size() > 1 &&
      is_one_of(words[0], {"#include", "#define", "#pragma", "import", "from",      "def",    "func",
                           "function", "local",   "extends", "using",  "class",     "const",  "var",
                           "let",      "return",  "package", "public", "private",   "static", "fn",
                           "use",      "int",     "void",    "export", "namespace", "if",     "for"});
  const std::string_view bare = trimmed(line);
  const bool assigns = bare.ends_with(';') && contains_any(bare, {" = ", "+= "});
  return has_keyword || assigns || (has_word(bare) && bare.ends_with(");"));
}

/// Such as `map = {`, which no title or row of a grid looks like.
bool opens_literal(std::string_view line) {
  if (is_one_of(trimmed(line), {"return {", "return [", "export default ["})) return true;
  const std::size_t sign = line.find('=');
  if (sign == std::string_view::npos || simplified(line.substr(0, sign)).empty()) return false;
  const std::string_view value = trimmed(line.substr(sign + 1));
  return value == "[" || value == "{" || value == "[[" || value == "`" || value == R"(""")";
}

}  // namespace

void refuse_known_bytes(std::string_view bytes, const Path& path) {
  const bool is_godot = bytes.starts_with("RSRC") || bytes.starts_with("RSCC") || bytes.starts_with("GDPC");
  if (is_godot && contains(bytes.substr(0, 32), {"\0", 1}))
    fail(
        "this is a binary Godot file. In Godot, use Scene > Save Scene As with the ending .tscn, and open "
        "that");
  if (bytes.starts_with("UnityFS"))
    fail("this is a Unity asset bundle, which Tilescope does not read. {}", grid_advice);
  // The cart is hidden in the low bits of a picture of 160x205, which gives it very many colours.
  const bool has_cart_size = is_png(bytes) && bytes.size() > 24 &&
                             bytes.substr(16, 8) == std::string_view("\0\0\0\xA0\0\0\0\xCD", 8);
  const auto is_colourful = [&] {
    const Image image = decode_png(bytes);
    return std::set(image.pixels.begin(), image.pixels.end()).size() > 256;
  };
  if ((is_png(bytes) && lowercase(path.filename().string()).ends_with(".p8.png")) ||
      (has_cart_size && is_colourful()))
    fail(
        "this is a PICO-8 cart in a picture (.p8.png). In PICO-8, load it, type SAVE NAME.P8, and open that");
}

void refuse_known_text(std::string_view text, const Path& path) {
  const auto is_control = [](char c) {
    return static_cast<unsigned char>(c) < ' ' && c != '\t' && c != '\n' && c != '\r';
  };
  const std::ptrdiff_t first_control = std::ranges::find_if(text, is_control) - text.begin();
  const bool is_binary = first_control != std::ssize(text);
  if ((trimmed(text).starts_with("%YAML") && contains(text, "!u!")) ||
      (is_binary && path.has_extension({".unity", ".prefab", ".asset"}))) {
    fail(
        "this is a Unity scene or asset, which Tilescope does not read. Write the Tilemap's cells as CSV "
        "from an editor script, or open the Tiled or LDtk file that it was made from");
  }
  if (is_binary)
    fail("byte {} is not text, and the file is no PNG; Tilescope reads {} levels", first_control,
         level_format_names());

  const std::vector<std::string_view> lines = sample_lines(text);
  const auto statements = std::ranges::count_if(lines, is_statement);
  const bool named_so =
      path.has_extension({".c", ".cc", ".cpp", ".h", ".hpp", ".cs", ".gd", ".gml", ".go", ".hx", ".java",
                          ".js", ".ts", ".lua", ".py", ".rb", ".rs", ".sh"});
  const std::string_view bare = trimmed(text);
  const bool is_list = bare.starts_with('[') && bare.ends_with(']') && contains_any(bare, {"\",", "],"});
  const bool has_literal = is_list || std::ranges::any_of(lines, opens_literal);
  // One statement may be a grid's title.
  const bool is_suspect =
      (named_so && !has_even_rows(lines)) || (contains(text, "=") && contains(text, "\""));
  if (has_literal || bare.starts_with("#!/") || statements > (is_suspect ? 0 : 1)) {
    fail(
        "this is source code, and Tilescope runs none to find a level. Copy the rows of the map into a file "
        "of their own, or have the game print them as CSV or text");
  }
}

void refuse_known_xml(std::string_view text) {
  if (contains(text, "<map")) return;
  if (contains(text, "<level"))
    fail("this is an Ogmo 2 level (.oel). Import the project into Ogmo 3, and open its .json");
  if (contains(text, "<room>"))
    fail(
        "this is a room of GameMaker: Studio 1. Open the project in GameMaker 2.3 or later, and then its "
        "room's .yy");
}

void refuse_as_grid(std::string_view text, const Path& path) {
  const bool is_structured = path.has_extension({".json", ".tmj", ".tmx", ".ldtk", ".ldtkl"});
  if ((is_structured && !contains(text, "#")) || contains(text, "\": "))
    fail("line 1: expected JSON or XML, found {}", excerpt(trimmed(text)));
  if (path.has_extension({".tscn"}) && trimmed(text).starts_with("[g"))
    fail("line 1: the Godot scene is cut off");
  const std::vector<std::string_view> lines = sample_lines(text);
  const auto wordy = static_cast<std::size_t>(std::ranges::count_if(lines, [](std::string_view line) {
    return has_word(line) && line.find_first_of(" =:(") != std::string_view::npos && !contains(line, "...");
  }));
  if (wordy > 1 && 2 * wordy > lines.size() && !has_even_rows(lines)) {
    fail("this is source code or other text, not a grid of characters; Tilescope reads {} levels. {}",
         level_format_names(), grid_advice);
  }
}

void refuse_json(const Json& root) {
  if (root["tilewidth"]) fail("this is a Tiled tileset; open a map that uses it");
  if (root["layers"] && root["identifier"])
    fail("this is the data.json of an LDtk export; open a .csv beside it");
  if (root["modelName"])
    fail(
        "this is from GameMaker before 2.3. Open the project in a later GameMaker, which converts it, and "
        "then its room's .yy");
  if (root["resourceType"]) {
    fail("this is a GameMaker {}; open a room, which is rooms/NAME/NAME.yy",
         excerpt(root["resourceType"].spelled()));
  }
  fail(R"(this JSON is not a scene (it has no "tilescope" key) or a level; Tilescope reads {} levels)",
       level_format_names());
}

}  // namespace tilescope
