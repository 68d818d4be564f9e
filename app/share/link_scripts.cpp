#include "share/link_scripts.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "export/seal.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_link_scripts = 200;
constexpr std::size_t longest_script_name = 200;

/// Windows takes these for devices, whatever extension follows.
bool is_device_name(std::string_view part) {
  const std::string stem = lowercase(trimmed(part.substr(0, part.find('.'))));
  const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                       parse_integer(stem.substr(3));
  return is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

bool is_safe_script_name(std::string_view name) {
  const auto is_safe = [](std::string_view part) {
    return !part.empty() && part == trimmed(part) && !part.starts_with('.') && !is_device_name(part);
  };
  const std::vector<std::string_view> parts = split(name, '/');
  return name.size() <= longest_script_name && lowercase(name).ends_with(".lua") && printable(name) == name &&
         name.find_first_of("\\:*?\"<>|;\t\n") == std::string_view::npos &&
         std::ranges::all_of(parts, is_safe);
}

/// The quoted text after each `word`, as in `word "a"` and `word("a")`.
std::vector<std::string> texts_after(std::string_view code, std::string_view word) {
  std::vector<std::string> texts;
  for (std::size_t at = 0; (at = code.find(word, at)) != std::string_view::npos;) {
    at = std::min(code.find_first_not_of("(, \t", at + word.size()), code.size());
    const std::string_view rest = code.substr(at, longest_script_name);
    if (rest.starts_with('"') || rest.starts_with('\''))
      texts.emplace_back(rest.substr(1, rest.find(rest[0], 1) - 1));
  }
  return texts;
}

std::vector<std::string> files_wanted_by(std::string_view code) {
  std::vector<std::string> names = texts_after(code, "dofile");
  for (std::string module : texts_after(code, "require")) {
    std::replace(module.begin(), module.end(), '.', '/');
    names.insert(names.end(), {module + ".lua", module + "/init.lua"});
  }
  std::erase_if(names, [](const std::string& name) { return !is_safe_script_name(name); });
  return names;
}

}  // namespace

LinkScripts script_with_its_modules(const std::string& name, const ScriptReader& read) {
  LinkScripts scripts;
  for (std::vector<std::string> wanted{name}; !wanted.empty();) {
    const std::string next = wanted.back();
    wanted.pop_back();
    const std::optional<std::string> code = scripts.contains(next) ? std::nullopt : read(next);
    if (!code) continue;
    scripts[next] = *code;
    for (const std::string& module : files_wanted_by(*code)) wanted.push_back(module);
  }
  return scripts;
}

LinkScripts script_with_its_modules(const Path& file) {
  return script_with_its_modules(file.filename().string(), [&](const std::string& name) {
    const Path path = file.parent_path() / name;
    return file_exists(path) ? std::optional(read_text(path)) : std::nullopt;
  });
}

void require_fit_for_link(const LinkScripts& scripts) {
  if (scripts.size() > most_link_scripts) fail("A link cannot carry more scripts than the limit of 200.");
  for (const auto& [name, code] : scripts) {
    if (!is_safe_script_name(name)) fail("A link cannot carry a script by the name {}.", excerpt(name));
  }
}

Path unpack_scripts(const LinkScripts& scripts, const Path& parent) {
  require_fit_for_link(scripts);
  std::uint32_t digest = 0;
  for (const auto& [name, code] : scripts) digest = crc_of(name + code, digest);
  for (int number = 1;; ++number) {
    Path folder = parent / fmt::format("link-{:08x}-{}", digest, number);
    const auto is_there = [&](const auto& script) {
      return file_exists(folder / script.first) && read_file(folder / script.first) == script.second;
    };
    if (std::ranges::all_of(scripts, is_there)) return folder;
    // The user may have changed a script since the link was last opened.
    if (is_name_taken(folder)) continue;
    for (const auto& [name, code] : scripts) {
      make_folder((folder / name).parent_path());
      write_file(folder / name, code);
    }
    return folder;
  }
}

}  // namespace tilescope
