#include "editor/state/delivery.hpp"

#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "export/link_scripts.hpp"
#include "platform/page.hpp"

namespace tilescope {

std::string delivered(const Path& file, std::string_view verb, [[maybe_unused]] const Scene* about) {
  if constexpr (is_browser) {
    std::set<Path> scripts;
    for (const Lane& lane : about != nullptr ? about->lanes : std::vector<Lane>()) {
      if (!lane.is<Script>()) continue;
      const Path main = code_file_of(lane);
      for (const auto& [name, code] : script_with_its_modules(main))
        scripts.insert(main.parent_path() / name);
    }
    std::vector<std::string> names{file.filename().string()};
    download(file);
    for (const Path& script : scripts) {
      download(script);
      names.push_back(path_from(file.parent_path(), script));
    }
    return fmt::format("Downloaded {}.{}", listed_in_words(names),
                       scripts.empty() ? "" : " Keep them together, under these names.");
  }
  return fmt::format("{} {}", verb, file.string());
}

}  // namespace tilescope
