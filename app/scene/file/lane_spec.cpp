#include "scene/file/lane_spec.hpp"

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

constexpr std::string_view recording_spec = "recording";
constexpr std::string_view script_prefix = "lua:";
constexpr std::string_view plugin_prefix = "plugin:";
constexpr std::string_view program_prefix = "exec:";

std::string option_text(const std::string& json) {
  return JsonDocument(json, "option").root().spelled();
}

std::string with_options(const LaneSpelling& spelling) {
  std::string spec = spelling.spec;
  for (const auto& [key, json] : spelling.options)
    spec += fmt::format("{}{}={}", contains(spec, ":") ? ',' : ':', key, option_text(json));
  return spec;
}

Lane parse_builtin_lane(const LaneSpelling& spelling) {
  std::string problem;
  if (const std::optional<Solver> solver = parse_solver(with_options(spelling), &problem))
    return builtin_lane(*solver);
  const bool is_known = parse_solver(split(spelling.spec, ':').front()).has_value();
  fail("{}{}", problem, is_known ? "" : "; yours go by lua:FILE, plugin:FILE or exec:COMMAND");
}

/// Nothing for a spec that can only be a built-in solver's.
std::optional<SolverSource> parse_own_source(const std::string& spec, const Path& folder) {
  if (spec == recording_spec) return Recording();
  const std::string prefix = spec.substr(0, spec.find(':') + 1);
  const std::string argument = spec.substr(prefix.size());
  if (prefix != script_prefix && prefix != plugin_prefix && prefix != program_prefix) return std::nullopt;
  if (trimmed(argument).empty()) fail("{} needs a file or command after the colon", spec);
  if (prefix == script_prefix) return Script{full_path(folder / argument)};
  if (prefix == plugin_prefix) return Plugin{full_path(folder / argument)};
  return Program{argument, full_path(folder)};
}

void read_own_options(Lane& lane, const LaneSpelling& spelling) {
  for (const auto& [key, json] : spelling.options) {
    if (key == "folder") {
      if (auto* program = std::get_if<Program>(&lane.source))
        program->folder = full_path(spelling.folder / option_text(json));
      continue;
    }
    if (key != "substep" && key != "timeout")
      fail("this solver has no option {}; it has substep, timeout and folder", excerpt(key));
    const double amount = parse_number(option_text(json)).value_or(0);
    if (amount <= 0) fail("{} must be a number above 0", key);
    if (key == "substep") lane.options.substep = amount;
    if (key == "timeout") lane.options.timeout = amount;
  }
}

/// With a script's or plugin's path as a file in `folder` has it, or else in full.
std::string spec_from_source(const Lane& lane, const std::optional<Path>& folder = {}) {
  if (lane.is<Builtin>()) return spec_of(solver_of(lane));
  if (lane.is<Recording>()) return std::string(recording_spec);
  if (lane.is<Program>()) return std::string(program_prefix) + std::get<Program>(lane.source).command;
  const Path file = code_file_of(lane);
  return std::string(lane.is<Script>() ? script_prefix : plugin_prefix) +
         (folder ? path_from(*folder, file) : file.string());
}

void set_folder(LaneSpelling& spelling, const Lane& lane, const Path& folder) {
  spelling.folder = full_path(folder);
  const auto* program = std::get_if<Program>(&lane.source);
  if (program == nullptr) return;
  std::erase_if(spelling.options, [](const auto& option) { return option.first == "folder"; });
  if (const std::string way = path_from(folder, program->folder); way != ".")
    spelling.options.emplace_back("folder", json_string(way));
}

bool has_solver_of(const Lane& lane, const Lane& other) {
  return lane.is<Builtin>() ? solves_alike(lane, other) : lane.source == other.source;
}

std::optional<Lane> try_parse_lane(const std::string& spec, const Path& folder) {
  try {
    return parse_lane(spec, folder);
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// Tells whether a lane has `spec`, which is parsed once for any number of them.
auto spec_matcher(const std::string& spec, const Path& folder) {
  return [&, meant = try_parse_lane(spec, folder)](const Lane& lane) {
    // A program may run in another folder than the one that its scene is in.
    if (lane.is<Program>() && spec == spec_from_source(lane) && lane.as_written.folder == full_path(folder))
      return true;
    return meant && has_solver_of(lane, *meant);
  };
}

}  // namespace

Lane parse_lane(LaneSpelling spelling) {
  const std::optional<SolverSource> own = parse_own_source(spelling.spec, spelling.folder);
  Lane lane = own ? Lane{.source = *own} : parse_builtin_lane(spelling);
  if (own) read_own_options(lane, spelling);
  // A path that was typed with Windows' backslashes is saved so that any system finds the file.
  if (!code_file_of(lane).empty()) spelling.spec = Path(spelling.spec).string();
  spelling.folder = runs_code(lane) ? full_path(spelling.folder) : Path();
  lane.as_written = std::move(spelling);
  return lane;
}

Lane parse_lane(std::string spec, const Path& folder) {
  return parse_lane(LaneSpelling{.spec = std::move(spec), .folder = folder});
}

LaneSpelling spelling_of(const Lane& lane) {
  LaneSpelling spelling{.spec = spec_from_source(lane)};
  if (!lane.as_written.spec.empty()) {
    const Lane written = parse_lane(lane.as_written);
    if (solves_alike(written, lane) && written.options.timeout == lane.options.timeout)
      return lane.as_written;
    if (written.source == lane.source && !lane.is<Builtin>()) spelling.spec = lane.as_written.spec;
  }
  if (!runs_code(lane)) return spelling;
  if (lane.options.substep > 0) spelling.options.emplace_back("substep", exact(lane.options.substep));
  if (lane.options.timeout) spelling.options.emplace_back("timeout", exact(*lane.options.timeout));
  set_folder(spelling, lane, lane.as_written.folder);
  return spelling;
}

LaneSpelling spelling_in(const Path& folder, const Lane& lane) {
  LaneSpelling spelling = spelling_of(lane);
  if (!runs_code(lane) || spelling.folder == full_path(folder)) return spelling;
  // A full path stays one, unless it was one only because the file is on another drive.
  const Path code = code_file_of(lane);
  const bool had_no_choice = !code.empty() && !Path(path_from(spelling.folder, code)).is_relative();
  if (had_no_choice || Path(spelling.spec.substr(spelling.spec.find(':') + 1)).is_relative())
    spelling.spec = spec_from_source(lane, folder);
  set_folder(spelling, lane, folder);
  return spelling;
}

std::string spec_text(const Lane& lane, const LaneSpelling& spelling) {
  return lane.is<Builtin>() ? with_options(spelling) : spelling.spec;
}

std::string name_of(const Lane& lane) {
  return lane.name.empty() ? spec_text(lane, spelling_of(lane)) : lane.name;
}

std::string full_spec_of(const Lane& lane) {
  const auto* program = std::get_if<Program>(&lane.source);
  return spec_from_source(lane) + (program != nullptr ? " in " + program->folder.string() : "");
}

bool has_spec(const Lane& lane, const std::string& spec, const Path& folder) {
  return spec_matcher(spec, folder)(lane);
}

LaneRef lane_ref_from(const std::vector<Lane>& lanes, const std::string& name, const Path& folder) {
  for (const Lane& lane : lanes) {
    if (!name.empty() && lane.name == name) return {.id = lane.id};
  }
  const auto is_meant = spec_matcher(name, folder);
  const auto first = std::ranges::find_if(lanes, is_meant);
  if (first == lanes.end()) return {.unknown_name = name};
  return {.id = first->id, .with_twins = std::any_of(first + 1, lanes.end(), is_meant)};
}

bool refers_to(const Scene& scene, const LaneRef& reference, const Lane& lane) {
  if (reference.id == LaneId::none) {
    return !reference.unknown_name.empty() &&
           (lane.name == reference.unknown_name ||
            has_spec(lane, reference.unknown_name, lane.as_written.folder));
  }
  if (reference.id == lane.id) return true;
  const Lane* named = reference.with_twins ? find_lane(scene, reference.id) : nullptr;
  return named != nullptr && has_solver_of(lane, *named);
}

}  // namespace tilescope
