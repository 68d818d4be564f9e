#include "export/output.hpp"

#include "base/embedded.hpp"
#include "base/encoding.hpp"
#include "base/image.hpp"
#include "base/text.hpp"
#include "export/markup.hpp"
#include "import/import.hpp"

namespace tilescope {
namespace {

/// A scene that is damaged is still a scene, so this looks only for its version.
bool is_scene_text(std::string_view text) {
  constexpr std::string_view key = "\"tilescope\"";
  if (!trimmed(text).starts_with('{') && !trimmed(text).starts_with('/')) return false;
  for (std::size_t at = 0; (at = text.find(key, at)) != std::string_view::npos;) {
    at += key.size();
    const std::string_view after = trimmed(text.substr(at, 64));
    if (after.starts_with(':') && parse_integer(trimmed(after.substr(1)).substr(0, 1))) return true;
  }
  return false;
}

bool is_exported_test(std::string_view text, std::string_view comment_mark) {
  return text.starts_with(fmt::format("{} A collision case exported by Tilescope.", comment_mark));
}

bool is_of_kind(const std::string& bytes, OutputKind kind) {
  switch (kind) {
    case OutputKind::scene:
      return is_scene_text(decode_text(bytes));
    case OutputKind::junit:
      return is_junit_report(bytes);
    case OutputKind::cpp_test:
      return is_exported_test(decode_text(bytes), "//");
    case OutputKind::lua_test:
      return is_exported_test(decode_text(bytes), "--");
    case OutputKind::tmx:
      return is_exported_tmx(bytes);
    case OutputKind::csv:
      return is_exported_csv(decode_text(bytes));
    case OutputKind::png:
      return is_png(bytes);
    case OutputKind::gif:
      return bytes.starts_with("GIF8");
    case OutputKind::lua_solver:
      return bytes == embedded("starter.lua");
  }
  return false;
}

std::string_view kind_words(OutputKind kind) {
  switch (kind) {
    case OutputKind::scene:
      return "a scene";
    case OutputKind::junit:
      return "a JUnit report";
    case OutputKind::cpp_test:
      return "a C++ test that Tilescope exported";
    case OutputKind::lua_test:
      return "a Lua test that Tilescope exported";
    case OutputKind::tmx:
      return "a Tiled map as Tilescope exports it";
    case OutputKind::csv:
      return "a CSV map as Tilescope exports it";
    case OutputKind::png:
      return "a PNG picture";
    case OutputKind::gif:
      return "a GIF picture";
    case OutputKind::lua_solver:
      return "an unchanged new solver";
  }
  return "";
}

std::vector<Path> companions_of(const Source& source) {
  if (!file_exists(source.file)) return {};
  try {
    const auto content = read_level_file(source.file, source.choices.level);
    const Level* level = std::get_if<Level>(&content);
    if (level == nullptr) return {};
    std::vector<Path> files = level->files;
    files.insert(files.end(), level->art_files.begin(), level->art_files.end());
    return files;
  } catch (const Error&) {
    return {};  // A level that cannot be read leads to no other file.
  }
}

}  // namespace

OutputKind kind_of_form(std::string_view form) {
  if (form == "tmx") return OutputKind::tmx;
  if (form == "csv") return OutputKind::csv;
  return form == "lua" ? OutputKind::lua_test : OutputKind::cpp_test;
}

void require_replaceable(const Path& output, OutputKind kind) {
  if (file_exists(output) && stamp_of(output).size > 0 && !is_of_kind(read_file(output), kind)) {
    fail("{}: not replaced, since it is not {}. Choose another name, or delete that file first",
         output.string(), kind_words(kind));
  }
  require_writable(output);
}

void protect_inputs(const Path& output, const Scene& scene, const Path& scene_file,
                    const std::vector<Lane>& more_lanes) {
  if (!file_exists(output)) return;
  const auto protect = [&](const Path& input, std::string_view role) {
    if (is_same_file(input, output))
      fail("{}: not replaced, since it is {}. Choose another name", output.string(), role);
  };
  if (scene.source) protect(scene.source->file, "the level that the scene came from");
  protect(scene_file, "the scene itself");
  for (const std::vector<Lane>* lanes : {&scene.lanes, &more_lanes}) {
    for (const Lane& lane : *lanes) {
      for (const Path& file : files_named_by(lane))
        protect(file, "a file of the solver " + excerpt(lane.spec));
    }
  }
  if (!scene.source) return;
  for (const Path& file : companions_of(*scene.source)) protect(file, "a file that the level uses");
}

}  // namespace tilescope
