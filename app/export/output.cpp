#include "export/output.hpp"

#include "base/embedded.hpp"
#include "base/encoding.hpp"
#include "base/enum_table.hpp"
#include "base/image.hpp"
#include "base/text.hpp"
#include "export/markup.hpp"
#include "import/import.hpp"
#include "scene/file/lane_spec.hpp"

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
  return text.starts_with(fmt::format("{} A collision case exported by Tilescope.", comment_mark)) ||
         text.starts_with(fmt::format("{} Collision cases exported by Tilescope.", comment_mark));
}

struct OutputKindInfo {
  OutputKind value;
  std::string_view words;
  bool (*recognises)(const std::string& bytes);
};

constexpr std::array output_kind_infos{
    OutputKindInfo{OutputKind::scene, "a scene",
                   [](const std::string& bytes) { return is_scene_text(decode_text(bytes)); }},
    OutputKindInfo{OutputKind::junit, "a JUnit report",
                   [](const std::string& bytes) { return is_junit_report(bytes); }},
    OutputKindInfo{OutputKind::cpp_test, "a C++ test that Tilescope exported",
                   [](const std::string& bytes) { return is_exported_test(decode_text(bytes), "//"); }},
    OutputKindInfo{OutputKind::lua_test, "a Lua test that Tilescope exported",
                   [](const std::string& bytes) { return is_exported_test(decode_text(bytes), "--"); }},
    OutputKindInfo{OutputKind::python_test, "a Python test that Tilescope exported",
                   [](const std::string& bytes) { return is_exported_test(decode_text(bytes), "#"); }},
    OutputKindInfo{OutputKind::tmx, "a Tiled map as Tilescope exports it",
                   [](const std::string& bytes) { return is_exported_tmx(bytes); }},
    OutputKindInfo{OutputKind::csv, "a CSV map as Tilescope exports it",
                   [](const std::string& bytes) { return is_exported_csv(decode_text(bytes)); }},
    OutputKindInfo{OutputKind::png, "a PNG picture", [](const std::string& bytes) { return is_png(bytes); }},
    OutputKindInfo{OutputKind::gif, "a GIF picture",
                   [](const std::string& bytes) { return bytes.starts_with("GIF8"); }},
    OutputKindInfo{OutputKind::lua_solver, "an unchanged new solver",
                   [](const std::string& bytes) { return bytes == embedded("starter.lua"); }}};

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

void require_replaceable(const Path& output, OutputKind kind) {
  const OutputKindInfo& info = row_of(output_kind_infos, kind);
  if (file_exists(output) && stamp_of(output).size > 0 && !info.recognises(read_file(output))) {
    fail("{}: not replaced, since it is not {}. Choose another name, or delete that file first",
         output.string(), info.words);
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
        protect(file, "a file of the solver " + excerpt(name_of(lane)));
    }
  }
  if (!scene.source) return;
  for (const Path& file : companions_of(*scene.source)) protect(file, "a file that the level uses");
}

}  // namespace tilescope
