#include "levels/formats.hpp"

namespace tilescope {

// Each is defined in its family's folder.
LevelFormat::Test is_tiled_xml, is_tiled_json, is_tiled_lua, is_tiled_project, is_ldtk, is_godot,
    is_godot_project, is_gm_room, is_gm_project, is_pico8, is_ogmo, is_ogmo_project, is_book_map,
    is_moving_ai, is_csv, is_png_mask;
LevelFormat::Reader read_tiled_xml, read_tiled_json, read_tiled_lua, read_tiled_project, read_ldtk,
    read_godot, read_godot_project, read_gm_room, read_gm_project, read_pico8, read_ogmo, read_ogmo_project,
    read_book_map, read_moving_ai, read_csv, read_text_grid, read_png_mask;

const std::vector<LevelFormat>& level_formats() {
  using enum FileSyntax;
  using enum FileRole;
  static const std::vector<LevelFormat> formats{
      {"tiled_xml",
       "Tiled",
       marked_text,
       is_tiled_xml,
       read_tiled_xml,
       {{level, ".tmx"}, {companion, ".tsx .tx .xml"}},
       "<map "},
      {"ldtk",
       "LDtk",
       json,
       is_ldtk,
       read_ldtk,
       {{level, ".ldtk"}, {data, ".ldtkl"}},
       R"("ldtk project json")"},
      {"tiled_json",
       "",
       json,
       is_tiled_json,
       read_tiled_json,
       {{level, ".tmj"}, {data, ".json"}, {companion, ".tsj .tj"}},
       R"("tiledversion")"},
      {"tiled_lua", "", marked_text, is_tiled_lua, read_tiled_lua, {}, "luaversion = "},
      {"godot",
       "Godot",
       marked_text,
       is_godot,
       read_godot,
       {{level, ".tscn"}, {companion, ".tres .webp"}},
       "[gd_scene"},
      {"gamemaker", "GameMaker", json, is_gm_room, read_gm_room, {{level, ".yy"}}, R"("gmroom")"},
      {"pico8", "PICO-8", marked_text, is_pico8, read_pico8, {{level, ".p8"}}, "pico-8 cartridge"},
      {"ogmo", "Ogmo", json, is_ogmo, read_ogmo, {}, R"("ogmoversion")"},
      {"godot_project", "", marked_text, is_godot_project, read_godot_project, {{project, ".godot"}}},
      {"gamemaker_project", "", json, is_gm_project, read_gm_project, {{project, ".yyp"}}},
      {"ogmo_project",
       "",
       json,
       is_ogmo_project,
       read_ogmo_project,
       {{project, ".ogmo"}, {companion, ".ogmo"}}},
      {"tiled_project", "", json, is_tiled_project, read_tiled_project, {{project, ".tiled-project"}}},
      {"book_map", "", plain_text, is_book_map, read_book_map, {{data, ".map"}}},
      {"moving_ai", "", plain_text, is_moving_ai, read_moving_ai},
      {"csv", "CSV", plain_text, is_csv, read_csv, {{data, ".csv .tsv"}}},
      {"text", "text", plain_text, [](const LevelFile&) { return true; }, read_text_grid, {{text, ".txt"}}},
      {"png", "PNG", bytes, is_png_mask, read_png_mask, {{picture, ".png"}, {companion, ".png"}}}};
  return formats;
}

std::string level_format_names() {
  std::vector<std::string> names = mapped(level_formats(), &LevelFormat::family);
  std::erase(names, "");
  return listed_in_words(names, "or");
}

std::vector<std::string> level_endings(const std::vector<FileRole>& roles) {
  std::vector<std::string> found;
  for (const LevelFormat& format : level_formats()) {
    for (const auto& [role, endings] : format.endings) {
      if (!roles.empty() && !is_one_of(role, roles)) continue;
      for (const std::string_view ending : words_of(endings)) found.emplace_back(ending);
    }
  }
  return found;
}

bool has_level_mark(std::string_view start) {
  return std::ranges::any_of(level_formats(), [text = lowercase(start)](const LevelFormat& format) {
    return !format.mark.empty() && contains(text, format.mark);
  });
}

}  // namespace tilescope
