// `tilescope kit` writes the file that makes a game log its map and its moves.
#include "base/enum_table.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "export/kits.hpp"

namespace tilescope::cli {

int kit_command(const Arguments& arguments) {
  const Kit kit = value_with_key(kit_infos, arguments.form).value();
  print_line(printable("Wrote " + write_kit(kit, arguments.output).string()));
  print_line("\n" + instructions_of(kit));
  return exit_done;
}

}  // namespace tilescope::cli
