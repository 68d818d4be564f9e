#include "editor/panels/panels.hpp"
#include "editor/tools/tools.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

constexpr std::array<Titled<Tile>, 4> tile_titles{{{Tile::empty, "empty"},
                                                   {Tile::solid, "wall"},
                                                   {Tile::one_way, "one-way"},
                                                   {Tile::unknown, "odd shape"}}};

std::string pointer_words(const OpenScene& open) {
  const Map& map = *open.scene().map;
  const Vec2 at = *open.view.pointer;
  const Cell cell = map.cell_at(at);
  const std::string place = fmt::format("x {:.1f}  y {:.1f}     cell ({}, {})", at.x, at.y, cell.x, cell.y);
  if (const ShapeRef shape = map.shape_at(cell)) return fmt::format("{}  {}", place, printable(shape->name));
  const std::string pushes = listed_in_words(names_in(map.overridden_bits(cell), direction_names));
  return fmt::format("{}  {}{}{}", place, row_of(tile_titles, map.tile(cell)).title,
                     pushes.empty() ? "" : ", pushes " + pushes,
                     (map.flags(cell) & flag::overridden) != 0 ? " (overridden)" : "");
}

/// Empty if nothing of the level is under the pointer.
std::string origin_under_pointer(const OpenScene& open) {
  const Origins* origins = open.origins();
  if (origins == nullptr || !open.view.pointer || open.tools.tool != Tool::select || open.tools.drag)
    return "";
  const std::optional<Owner> owner = origins->owner_at(*open.view.pointer);
  if (!owner) return "";
  return printable(capitalised(origin_words(origins->origin_of(*owner)))) +
         (origins->collides(*owner) ? "" : ", with no collision");
}

std::string saved_words(const OpenScene& open) {
  if (open.document.is_edited()) return "• edited";
  return open.files.path.empty() ? "no file yet" : "saved";
}

std::string news_of(const OpenScene& open, const std::string& work) {
  if (!work.empty()) return work + "...";
  if (!open.view.pointer_note.empty()) return open.view.pointer_note;
  if (std::string origin = origin_under_pointer(open); !origin.empty()) return origin;
  return Clock::now() - open.message_time < message_lifetime ? open.message : "";
}

}  // namespace

void draw_status_bar(const OpenScene& open, const Look& look, const std::string& work) {
  const Theme& theme = *look.theme;
  const std::string state = saved_words(open);
  const float width = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(state.c_str()).x;
  const std::string news = news_of(open, work);
  if (open.view.pointer) {
    one_line(look, pointer_words(open), theme.muted, std::max(width * 0.36F, 1.0F));
    ImGui::SameLine(width * 0.38F);
  }
  one_line(look, news.empty() ? tool_hint(open) : news, news.empty() ? theme.muted : theme.text,
           std::max(width - ImGui::GetCursorPosX() - scaled(look, 8), 1.0F));
  ImGui::SameLine(width + scaled(look, 10));
  text(state, open.document.is_edited() ? theme.disagree : theme.muted);
}

}  // namespace tilescope
