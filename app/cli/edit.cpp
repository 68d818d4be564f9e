#include "cli/common.hpp"
#include "editor/application.hpp"
#include "editor/documents.hpp"
#include "platform/system.hpp"

namespace tilescope::cli {

int edit_command(const Arguments& arguments) {
  const OpenRequest request{
      arguments.file,
      import_choices(arguments),
      arguments.recording,
      game_space(arguments),
      arguments.solvers.empty() ? std::vector<Lane>() : choose_lanes({}, arguments.solvers),
      arguments.trust,
      arguments.timeout};
  const InterruptWatch interrupt;
  std::optional<Application> application;
  try {
    application.emplace(EditorSetup{own_program(), config_folder()});
  } catch (const std::exception&) {
    // With no window to show it in, what is wrong with the file is still worth saying first.
    if (!arguments.file.empty()) open_level(arguments.file, request.choices);
    throw;
  }
  open_at_start(application->editor(), request);
  application->run(interrupt.token());
  return exit_done;
}

}  // namespace tilescope::cli
