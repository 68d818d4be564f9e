// The fixture of the editor's tests. It starts on the first example: a 12x48 box at (20, 32), moving right 7.
#pragma once

#include "scene/file/scene_file.hpp"
#include "support/lanes.hpp"
#include "support/window.hpp"
#include "support/workspace.hpp"

namespace tilescope::testing {

struct EditorTest : ::testing::Test {
  Workspace space;
  std::optional<Window> ui{std::in_place, space / "config"};

  Editor& editor() { return ui->editor(); }
  OpenScene& open() { return ui->open(); }
  const SceneBox& box() { return *open().selected_box(); }
  std::vector<std::string> rows() { return rows_of(*ui->scene().map); }
  std::string text() { return scene_text(ui->scene(), "."); }
  void TearDown() override { EXPECT_THAT(ui->errors, ElementsAre()); }
};

}  // namespace tilescope::testing
