// Stands in for edit.cpp and render.cpp in a build without SDL, OpenGL and ImGui.
#include "base/error.hpp"
#include "cli/edit.hpp"
#include "cli/render.hpp"

namespace tilescope::cli {

int render_command(const RenderArguments& /*arguments*/, const LevelArguments& /*level*/,
                   const SolverArguments& /*solvers*/) {
  fail("this build has no renderer: it was made with TILESCOPE_EDITOR=OFF");
}

int edit_command(const EditArguments& /*arguments*/, const LevelArguments& /*level*/,
                 const SolverArguments& /*solvers*/, const SpaceArguments& /*space_arguments*/) {
  fail("this build has no editor: it was made with TILESCOPE_EDITOR=OFF. --help lists its commands");
}

}  // namespace tilescope::cli
