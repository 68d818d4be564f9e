// Stands in for edit.cpp, play.cpp and render.cpp in a build without SDL, OpenGL and ImGui.
#include "cli/commands.hpp"

namespace tilescope::cli {

int render_command(const Arguments& /*arguments*/) {
  fail("this build has no renderer: it was made with TILESCOPE_EDITOR=OFF");
}

int play_command(const Arguments& /*arguments*/) {
  fail(
      "this build has no editor to follow a game in: it was made with TILESCOPE_EDITOR=OFF. explore needs "
      "none");
}

int edit_command(const Arguments& /*arguments*/) {
  fail("this build has no editor: it was made with TILESCOPE_EDITOR=OFF. --help lists its commands");
}

}  // namespace tilescope::cli
