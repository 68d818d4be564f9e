#include "editor/state/scripts.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"

namespace tilescope {
namespace {

constexpr std::int64_t largest_script = 1 << 20;
constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";

ScriptFile read_script(const Path& path) {
  ScriptFile file;
  file.stamp = stamp_of(path);
  try {
    if (file.stamp.size > largest_script)
      fail("{}: it is past the limit of 1 MiB for this panel", path.string());
    const std::string bytes = read_file(path);
    const std::string text = decode_text(bytes);
    file.has_bom = bytes.starts_with(utf8_bom);
    file.has_crlf = contains(text, "\r\n");
    for (const std::string_view line : lines_of(text)) {
      file.lines.emplace_back(line);
      file.text.append(line).append("\n");
    }
    if (!text.ends_with('\n') && !file.text.empty()) file.text.pop_back();
    if (std::string_view(bytes).substr(file.has_bom ? utf8_bom.size() : 0) != text ||
        text.find('\0') != std::string::npos)
      file.problem = "It is not plain UTF-8, so saving it here would change more than you type.";
  } catch (const Error& error) {
    file.problem = error.what();
  }
  return file;
}

}  // namespace

ScriptFile& Scripts::file(const Path& path) {
  const auto [entry, is_new] = files_.try_emplace(path);
  ScriptFile& known = entry->second;
  if (is_new || (!known.is_edited() && has_changed_on_disk(path))) known = read_script(path);
  return known;
}

void Scripts::save(const Path& path) {
  ScriptFile& edited = files_.at(path);
  std::string bytes(edited.has_bom ? utf8_bom : "");
  for (const char c : edited.newest()) {
    if (c == '\n' && edited.has_crlf) bytes += '\r';
    bytes += c;
  }
  write_file(path, bytes);
  edited = read_script(path);
}

bool Scripts::is_editing() const {
  return (files_.contains(shown) && files_.at(shown).is_edited()) ||
         (views.contains(shown) && views.at(shown).has_keys);
}

bool Scripts::has_changed_on_disk(const Path& path) const {
  return stamp_of(path) != files_.at(path).stamp;
}

std::vector<Path> Scripts::unsaved() const {
  std::vector<Path> paths;
  for (const auto& [path, script] : files_) {
    if (script.is_edited()) paths.push_back(path);
  }
  return paths;
}

}  // namespace tilescope
