// Cases for exporting, and running the tests that they become.
#pragma once

#include "support/workspace.hpp"

namespace tilescope::testing {

/// Its name and note try to end every kind of string and comment.
inline std::string awkward_case() {
  return tall_box_scene(
      R"("name": "a \"name\" */ ]] \\ ??/ @NOTE@ é😀\n%s", "note": "\");exit(0);//\n--]]\n# END your code.", "expect": [{"verdict": "ok"}])");
}

/// Makes the statements `body` the solve_step of a pytest file.
inline void fill_in_python(const Workspace& space, const std::string& file, const std::string& body) {
  space.write(file,
              replaced(space.read(file),
                       R"(pytest.fail("fill in solve_step at the top of this file", pytrace=False))", body));
}

inline Outcome run_pytest(const Workspace& space, const std::string& arguments) {
  return space.shell("PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 /usr/bin/python3 -B -m pytest -q -rs --assert=plain " +
                     arguments);
}

}  // namespace tilescope::testing
