// The window on a phone, and as a frame in someone's page.
#include <utility>

#include "editor/shell/dock.hpp"
#include "editor/shell/links.hpp"
#include "editor/shell/window_parts.hpp"

namespace tilescope {
namespace {

constexpr double row_height = 35;

/// The lanes, and under them the way to any that there is no room for.
void draw_paged_lanes(Editor& editor, const ProblemList& problems, Box area, Note note) {
  const Look& look = editor.look;
  OpenScene& open = editor.open();
  const Box pager =
      cut(area, Direction::down, open.view.lanes_shown < open.scene().lanes.size() ? 24 * look.scale : 0);
  panel(look, "lanes", area, {0, 0}, [&] { draw_lanes(editor, problems, note); });
  panel(look, "pager", pager, {0, 0}, [&] { draw_lane_pager(open, look); });
}

void draw_sheet(Editor& editor, const ProblemList& problems) {
  if (!ImGui::BeginTabBar("sheet", ImGuiTabBarFlags_DrawSelectedOverline)) return;
  const std::optional<LeftTab> wanted = std::exchange(editor.tab_wanted, std::nullopt);
  draw_problems_tab(editor, problems, wanted == LeftTab::problems);
  if (wanted) editor.right_tab_wanted.reset();
  draw_reading_tabs(editor, has_source(editor));
  tab("Scene", wanted && wanted != LeftTab::problems, [&] {
    if (!ImGui::BeginTabBar("scene")) return;
    draw_scene_tabs(editor, wanted);
    ImGui::EndTabBar();
  });
  ImGui::EndTabBar();
}

}  // namespace

bool is_narrow(const Look& look) {
  return ImGui::GetMainViewport()->Size.x < scaled(look, 720);
}

void draw_narrow(Editor& editor, Box area) {
  const Look& look = editor.look;
  OpenScene& open = editor.open();
  const ProblemList problems = begin_panels(editor);
  const std::string work = work_in_progress(editor);
  const std::string news = printable(work.empty() ? open.message : work + "...").substr(0, 300);
  const Vec2 padding{8, 5};
  const double news_height =
      Pen(look, {}).wrapped_height(news, plain_type, area.size.x - 2 * scaled(look, padding.x));
  const Box status = cut(area, Direction::down, news.empty() ? 0 : news_height + 2 * scaled(look, padding.y));
  // Driving needs the room for its keys. A phone on its side has the sheet beside the lanes.
  const bool is_upright = area.size.y > area.size.x;
  const double whole =
      is_upright ? ImGui::GetMainViewport()->WorkSize.y * 0.42 - status.size.y : area.size.x * 0.5;
  const Box sheet =
      cut(area, is_upright ? Direction::down : Direction::right, open.playback.is_driving() ? 0 : whole);
  const Box transport = cut(area, Direction::down, row_height * look.scale);
  panel(look, "transport", transport, padding, [&] { draw_short_transport(open, look, editor.actions); });
  panel(look, "sheet", sheet, padding, [&] { draw_sheet(editor, problems); });
  draw_paged_lanes(editor, problems, area, Note::shown);
  panel(look, "status", status, padding, [&] { wrapped(news, look.theme->note); });
  end_panels(editor);
}

void draw_embedded(Editor& editor, Box area) {
  const Look& look = editor.look;
  OpenScene& open = editor.open();
  const Embedding embedding = editor.embedding.value();
  const ProblemList problems = begin_panels(editor);
  const bool narrow = is_narrow(look);
  Box row = cut(area, Direction::down, row_height * look.scale);
  const Box way_out = cut(row, Direction::right, (narrow ? 84 : 170) * look.scale);
  const double why_size = narrow ? area.size.y * 0.36 : scaled(look, 270);
  const Box why = cut(area, narrow ? Direction::down : Direction::right,
                      embedding.has_why && !open.playback.is_driving() ? why_size : 0);
  panel(look, "transport", row, {8, 5}, [&] { draw_short_transport(open, look, editor.actions); });
  panel(look, "way out", way_out, {8, 5}, [&] {
    if (toggle_button(look, fmt::format("{}  {}", icon::expand, narrow ? "Open" : "Open in Tilescope"), false,
                      true, -FLT_MIN))
      attempt(editor, [&] { open_in_own_tab(editor); });
  });
  draw_paged_lanes(editor, problems, area, embedding.has_note ? Note::shown : Note::hidden);
  panel(look, "why", why, {10, 6},
        [&] { child("page", {}, [&] { draw_why_panel(open, look, editor.actions); }); });
  end_panels(editor);
}

}  // namespace tilescope
