#include "export/kits.hpp"

#include "base/embedded.hpp"
#include "base/enum_table.hpp"
#include "base/text.hpp"

namespace tilescope {

std::string instructions_of(Kit kit) {
  std::vector<std::string> lines;
  for (std::string_view line : lines_of(embedded(row_of(kit_infos, kit).key))) {
    if (line.empty()) break;
    line.remove_prefix(std::min(line.find_first_not_of("#-/"), line.size()));
    lines.emplace_back(line.substr(line.starts_with(' ') ? 1 : 0));
  }
  return joined(lines, "\n");
}

Path write_kit(Kit kit, const Path& folder) {
  const KitInfo& info = row_of(kit_infos, kit);
  const std::string_view text = embedded(info.key);
  Path path = folder / info.file;
  if (file_exists(path) && read_file(path) == text) return path;
  if (is_name_taken(path))
    fail("{}: it is there already, and a kit replaces nothing. Move it away to get a new one", path.string());
  make_folder(folder);
  write_file(path, text);
  return path;
}

}  // namespace tilescope
