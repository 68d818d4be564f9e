#include "scene/lane.hpp"

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "tilescope/judge.hpp"

namespace tilescope {
namespace {

std::string spelled_value(const std::string& json) {
  return JsonDocument(json, "option").root().spelled();
}

std::string spec_with_options(const Lane& lane) {
  std::string spec = lane.spec;
  for (const auto& [key, json] : lane.options) {
    spec += fmt::format("{}{}={}", contains(spec, ":") ? ',' : ':', key, spelled_value(json));
  }
  return spec;
}

std::string_view prefix_of(const Lane& lane) {
  return std::string_view(lane.spec).substr(0, lane.spec.find(':') + 1);
}

}  // namespace

LaneKind kind_of(const Lane& lane) {
  if (lane.spec == "recording") return LaneKind::recording;
  if (prefix_of(lane) == "lua:") return LaneKind::lua;
  if (prefix_of(lane) == "plugin:") return LaneKind::plugin;
  return prefix_of(lane) == "exec:" ? LaneKind::exec : LaneKind::builtin;
}

void validate(const Lane& lane) {
  if (kind_of(lane) == LaneKind::builtin) {
    solver_of(lane);
    return;
  }
  if (runs_code(lane) && trimmed(argument_of(lane)).empty())
    fail("{} needs a file or command after the colon", lane.spec);
  for (const auto& [key, json] : lane.options) {
    if (key != "substep" && key != "folder" && key != "timeout") {
      fail("this solver has no option {}; it has substep, timeout and folder", excerpt(key));
    }
    if (key != "folder" && !(parse_number(spelled_value(json)).value_or(0) > 0))
      fail("{} must be a number above 0", key);
  }
}

Solver solver_of(const Lane& lane) {
  std::string problem;
  const std::optional<Solver> solver = parse_solver(spec_with_options(lane), &problem);
  if (!solver) {
    fail("{}{}", problem,
         problem.starts_with("unknown") ? "; yours go by lua:FILE, plugin:FILE or exec:COMMAND" : "");
  }
  return *solver;
}

double substep_of(const Lane& lane) {
  if (kind_of(lane) == LaneKind::builtin) return solver_of(lane).substep;
  return parse_number(option_of(lane, "substep").value_or("")).value_or(0);
}

double timeout_of(const Lane& lane) {
  const double usual = kind_of(lane) == LaneKind::exec ? 5 : 2;
  return parse_number(option_of(lane, "timeout").value_or("")).value_or(usual);
}

double tolerance_of(const Lane& lane, const Map& map) {
  if (lane.tolerance) return *lane.tolerance;
  return kind_of(lane) == LaneKind::builtin ? default_tolerance(solver_of(lane), map)
                                            : default_tolerance(map);
}

std::string_view argument_of(const Lane& lane) {
  return std::string_view(lane.spec).substr(prefix_of(lane).size());
}

Path script_of(const Lane& lane) {
  const LaneKind kind = kind_of(lane);
  return kind == LaneKind::lua || kind == LaneKind::plugin ? full_path(lane.folder / argument_of(lane))
                                                           : Path();
}

Path working_folder_of(const Lane& lane) {
  return full_path(lane.folder / option_of(lane, "folder").value_or("."));
}

std::vector<Path> files_named_by(const Lane& lane) {
  if (!script_of(lane).empty()) return {script_of(lane)};
  if (kind_of(lane) != LaneKind::exec) return {};
  std::vector<std::string_view> names = words_of(argument_of(lane));
  for (const std::string_view word : words_of(argument_of(lane))) names.push_back(split(word, '=').back());
  for (const char quote : {'"', '\''}) {
    for (const std::string_view part : split(argument_of(lane), quote)) names.push_back(part);
  }
  std::vector<Path> files;
  for (const std::string_view name : names) {
    if (const Path path = working_folder_of(lane) / name; file_exists(path)) files.push_back(path);
  }
  return files;
}

std::string identity_of(const Lane& lane) {
  if (kind_of(lane) == LaneKind::builtin) {
    const std::optional<Solver> solver = parse_solver(spec_with_options(lane));
    return solver ? spec_of(*solver) : lane.spec;
  }
  std::string identity =
      script_of(lane).empty() ? lane.spec : std::string(prefix_of(lane)) + script_of(lane).string();
  if (kind_of(lane) == LaneKind::exec) identity += " in " + working_folder_of(lane).string();
  return substep_of(lane) > 0 ? fmt::format("{},substep={}", identity, substep_of(lane)) : identity;
}

bool has_spec(const Lane& lane, std::string_view spec, const Path& folder) {
  if (runs_code(lane) && lane.spec == spec && lane.folder == folder) return true;
  return identity_of(lane) == identity_of({.spec = std::string(spec), .folder = folder});
}

bool answers_to(const Lane& lane, std::string_view name) {
  return (!lane.id.empty() && lane.id == name) || has_spec(lane, name, lane.folder);
}

std::string name_of(const Lane& lane) {
  if (!lane.id.empty()) return lane.id;
  return kind_of(lane) == LaneKind::builtin ? spec_with_options(lane) : lane.spec;
}

std::string title_of(const Lane& lane) {
  if (!lane.id.empty()) return lane.id;
  if (kind_of(lane) == LaneKind::recording) return "Your game";
  if (kind_of(lane) == LaneKind::exec) return std::string(argument_of(lane));
  if (runs_code(lane)) return script_of(lane).filename().string();
  const Solver solver = solver_of(lane);
  const std::string options = spec_of(solver).substr(solver.info->name.size());
  return fmt::format("{}{}", solver.info->title, options.empty() ? "" : ", " + options.substr(1));
}

Lane moved_to(Lane lane, const Path& folder) {
  if (!runs_code(lane) || full_path(lane.folder) == full_path(folder)) return lane;
  if (kind_of(lane) == LaneKind::exec) {
    const std::string way = path_from(folder, working_folder_of(lane));
    set_option(lane, "folder", way == "." ? std::nullopt : std::optional(json_string(way)));
  } else if (Path(argument_of(lane)).is_relative()) {
    lane.spec = std::string(prefix_of(lane)) + path_from(folder, script_of(lane));
  }
  lane.folder = full_path(folder);
  return lane;
}

std::optional<std::string> option_of(const Lane& lane, std::string_view key) {
  for (const auto& [name, json] : lane.options) {
    if (name == key) return spelled_value(json);
  }
  return std::nullopt;
}

void set_option(Lane& lane, const std::string& key, const std::optional<std::string>& json) {
  std::erase_if(lane.options, [&](const auto& option) { return option.first == key; });
  if (json) lane.options.emplace_back(key, *json);
}

}  // namespace tilescope
