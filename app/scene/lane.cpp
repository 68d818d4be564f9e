#include "scene/lane.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"
#include "tilescope/judge.hpp"

namespace tilescope {

Lane builtin_lane(const Solver& solver) {
  return {.source = Builtin{solver.info, solver.choices}, .options = {.substep = solver.substep}};
}

Lane reference_lane() {
  return builtin_lane(*parse_solver("swept"));
}

bool runs_code(const Lane& lane) {
  return !lane.is<Builtin>() && !lane.is<Recording>();
}

bool solves_alike(const Lane& a, const Lane& b) {
  return a.source == b.source && a.options.substep == b.options.substep;
}

Solver solver_of(const Lane& lane) {
  const auto& builtin = std::get<Builtin>(lane.source);
  Solver solver{builtin.info, builtin.choices, lane.options.substep};
  if (!lane.options.habits.floating.value_or(false)) return solver;
  // From above there is no ground to climb.
  for (std::size_t index = 0; index < builtin.info->options.size(); ++index) {
    const OptionInfo& option = builtin.info->options[index];
    const auto slide = std::ranges::find(option.values, "slide");
    if (option.name == "slope" && slide != option.values.end())
      solver.choices[index] = static_cast<std::int32_t>(slide - option.values.begin());
  }
  return solver;
}

double timeout_of(const Lane& lane) {
  return lane.options.timeout.value_or(lane.is<Program>() ? 5 : 2);
}

double tolerance_of(const Lane& lane, const Map& map) {
  if (lane.options.tolerance) return *lane.options.tolerance;
  return lane.is<Builtin>() ? default_tolerance(solver_of(lane), map) : default_tolerance(map);
}

Path code_file_of(const Lane& lane) {
  if (const auto* script = std::get_if<Script>(&lane.source)) return script->file;
  if (const auto* plugin = std::get_if<Plugin>(&lane.source)) return plugin->file;
  return {};
}

std::vector<Path> files_named_by(const Lane& lane) {
  const auto* program = std::get_if<Program>(&lane.source);
  if (program == nullptr) return runs_code(lane) ? std::vector{code_file_of(lane)} : std::vector<Path>();
  std::vector<std::string_view> names = words_of(program->command);
  for (const std::string_view word : words_of(program->command)) names.push_back(split(word, '=').back());
  for (const char quote : {'"', '\''})
    std::ranges::copy(split(program->command, quote), std::back_inserter(names));
  std::vector<Path> files = mapped(names, [&](std::string_view name) { return program->folder / name; });
  std::erase_if(files, std::not_fn(file_exists));
  return files;
}

std::string title_of(const Lane& lane) {
  if (!lane.name.empty()) return lane.name;
  if (lane.is<Recording>()) return "Your game";
  if (lane.is<Program>()) return std::get<Program>(lane.source).command;
  if (!lane.is<Builtin>()) return code_file_of(lane).filename().string();
  const Solver solver = solver_of(lane);
  const std::string options = spec_of(solver).substr(solver.info->name.size());
  return std::string(solver.info->title) + (options.empty() ? "" : ", " + options.substr(1));
}

}  // namespace tilescope
