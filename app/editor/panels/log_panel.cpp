// What users' solvers printed.
#include "editor/panels/panels.hpp"

namespace tilescope {

void draw_log_panel(const Look& look, SolverOutput& output) {
  const std::vector<LogLine> lines = output.lines();
  if (lines.empty())
    return muted_text(look, "What your own solvers print shows here. File > New solver starts one.");
  if (button("Clear")) output.clear();
  child("lines", {}, [&] {
    for (const LogLine& line : lines)
      wrapped(line.text, line.kind == LogKind::warning ? look.theme->disagree : 0, look.fonts.mono);
    if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
  });
}

}  // namespace tilescope
