#include "export/output.hpp"

#include "base/embedded.hpp"
#include "base/enum_table.hpp"
#include "base/image.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "export/language.hpp"
#include "export/markup.hpp"
#include "export/seal.hpp"
#include "levels/import.hpp"
#include "log/log_kind.hpp"
#include "scene/file/lane_spec.hpp"

namespace tilescope {
namespace {

/// A scene that is damaged is still a scene, so this looks only for its version.
bool is_scene_text(std::string_view bytes) {
  const std::string decoded = decode_text(bytes);
  const std::string_view text = decoded;
  // A log's map has a scene's version too.
  if (kind_of_log_text(text) != LogContents::none) return false;
  // A log with no move yet would open as a scene, but a scene that we write has several lines.
  if (is_map_line(text) && lines_of(trimmed(text)).size() == 1 && !contains(text, R"("boxes")")) return false;
  constexpr std::string_view key = "\"tilescope\"";
  if (!trimmed(text).starts_with('{') && !trimmed(text).starts_with('/')) return false;
  for (std::size_t at = 0; (at = text.find(key, at)) != std::string_view::npos;) {
    at += key.size();
    const std::string_view after = trimmed(text.substr(at, 64));
    if (after.starts_with(':') && parse_integer(trimmed(after.substr(1)).substr(0, 1))) return true;
  }
  return false;
}

template <Language Written>
bool is_exported_test(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  const std::string_view comment_mark = row_of(language_infos, Written).comment;
  return text.starts_with(fmt::format("{} A collision case exported by Tilescope.", comment_mark)) ||
         text.starts_with(fmt::format("{} Collision cases exported by Tilescope.", comment_mark));
}

struct OutputKindInfo {
  OutputKind value;
  std::string_view words;
  Seal seal;
  bool (*recognises)(std::string_view bytes);
  std::optional<Language> language{};  ///< Of a test.
};

constexpr std::array output_kind_infos{
    OutputKindInfo{OutputKind::scene, "a scene", Seal::none, is_scene_text},
    OutputKindInfo{OutputKind::imported_scene, "a scene", Seal::ledger, is_scene_text},
    OutputKindInfo{OutputKind::junit, "a JUnit report of Tilescope's", Seal::none, is_junit_report},
    OutputKindInfo{OutputKind::cpp_test, "a C++ test that Tilescope exported", Seal::line_comment,
                   is_exported_test<Language::cpp>, Language::cpp},
    OutputKindInfo{OutputKind::lua_test, "a Lua test that Tilescope exported", Seal::line_comment,
                   is_exported_test<Language::lua>, Language::lua},
    OutputKindInfo{OutputKind::python_test, "a Python test that Tilescope exported", Seal::line_comment,
                   is_exported_test<Language::python>, Language::python},
    OutputKindInfo{OutputKind::tmx, "a Tiled map as Tilescope exports it", Seal::xml_comment,
                   is_exported_tmx},
    OutputKindInfo{OutputKind::csv, "a CSV map as Tilescope exports it", Seal::ledger, is_exported_csv},
    OutputKindInfo{OutputKind::png, "a PNG picture", Seal::png_chunk, is_png},
    OutputKindInfo{OutputKind::gif, "a GIF picture", Seal::gif_comment,
                   [](std::string_view bytes) { return bytes.starts_with("GIF8"); }},
    OutputKindInfo{OutputKind::lua_solver, "an unchanged new solver", Seal::none,
                   [](std::string_view bytes) { return bytes == embedded("starter.lua"); }}};

std::vector<Path> companions_of(const Source& source) {
  if (!file_exists(source.file)) return {};
  try {
    const auto content = read_level_file(source.file, source.choices.level);
    const Level* level = std::get_if<Level>(&content);
    return level != nullptr ? level->all_files() : std::vector<Path>();
  } catch (const Error&) {
    return {};  // A level that cannot be read leads to no other file.
  }
}

/// Empty if there is no such file.
std::string earlier_bytes(const Path& output) {
  return file_exists(output) && stamp_of(output).size > 0 ? read_file(output) : "";
}

void require_no_loss(const Path& output, const std::string& earlier, const OutputKindInfo& info,
                     IfChanged if_changed) {
  if (earlier.empty()) return;
  if (!info.recognises(earlier)) {
    fail("{}: not replaced, since it is not {}. Choose another name, or delete that file first",
         output.string(), info.words);
  }
  if (if_changed == IfChanged::replace || is_intact(output, earlier, info.seal)) return;
  throw ChangedOutput(output.string() +
                      ": not replaced, since it has been changed, or Tilescope cannot tell that it wrote it. "
                      "Choose another name, or move that file away");
}

}  // namespace

void write_output(const Path& output, OutputKind kind, std::string bytes, IfChanged if_changed) {
  const OutputKindInfo& info = row_of(output_kind_infos, kind);
  // The caller may have checked before its work, but the file can have changed since.
  const std::string earlier = earlier_bytes(output);
  // Nothing is lost where nothing changes, whoever wrote the file.
  if (earlier != bytes) {
    require_writable(output);
    require_no_loss(output, earlier, info, if_changed);
  }
  if (info.language) bytes = with_users_code(std::move(bytes), earlier, output);
  write_sealed(output, std::move(bytes), info.seal,
               info.language ? row_of(language_infos, *info.language).comment : "");
}

void require_replaceable(const Path& output, OutputKind kind, IfChanged if_changed) {
  require_writable(output);
  require_no_loss(output, earlier_bytes(output), row_of(output_kind_infos, kind), if_changed);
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
