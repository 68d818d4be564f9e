#include "scene/check.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/common.hpp"
#include "export/markup.hpp"
#include "scene/scene_file.hpp"

namespace tilescope::cli {
namespace {

std::vector<Path> case_files(const std::vector<std::string>& paths) {
  std::vector<Path> files;
  for (const Path path : paths) {
    if (!is_folder(path)) {
      files.push_back(path);
      continue;
    }
    const auto start = std::ssize(files);
    std::error_code problem;
    for (std::filesystem::recursive_directory_iterator entry(path, problem), end; !problem && entry != end;
         entry.increment(problem)) {
      const std::string name = lowercase(entry->path().filename().string());
      if (name.ends_with(".scene.json") && !name.starts_with("._") && !is_folder(entry->path()))
        files.push_back(entry->path());
    }
    if (problem) fail("{}: cannot list this folder: {}", path.string(), problem.message());
    std::sort(files.begin() + start, files.end());
  }
  return files;
}

struct Checker {
  const Arguments& arguments;
  StepperFactory make_stepper = steppers_for(arguments);
  std::vector<JunitCase> results{};
  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t unreadable = 0;

  static std::string failure_text(const LaneCheck& check, const Map& map) {
    std::string text;
    for (const Mismatch& mismatch : check.mismatches) text += describe(mismatch, map);
    const std::size_t more = check.mismatch_count - check.mismatches.size();
    return more > 0 ? text + fmt::format("and {} more\n", with_commas(more)) : text;
  }

  std::vector<LaneCheck> check_lanes(const Scene& scene, const std::vector<Lane>& lanes,
                                     std::vector<Expectation>* updated = nullptr) const {
    std::vector<LaneCheck> checks;
    checks.reserve(lanes.size());
    for (const Lane& lane : lanes) checks.push_back(check_lane(scene, lane, make_stepper, updated));
    return checks;
  }

  /// A changed case is checked again, since two lanes may disagree about one expectation.
  std::vector<LaneCheck> update_file(Scene& scene, const std::vector<Lane>& lanes, const Path& path) const {
    std::vector<Expectation> updated = *scene.expect;
    std::vector<LaneCheck> checks = check_lanes(scene, lanes, &updated);
    if (updated == *scene.expect) return checks;
    scene.expect = std::move(updated);
    save_scene(scene, path);
    tell(path.string() + ": updated");
    return check_lanes(scene, lanes);
  }

  void check_file(const Path& path) {
    Scene scene = load_scene(path);
    const std::vector<Lane> lanes = lanes_for(scene, arguments, path);
    require_named_lanes(scene, lanes);
    require_runnable(scene, lanes, make_stepper);
    const std::vector<LaneCheck> checks =
        arguments.update ? update_file(scene, lanes, path) : check_lanes(scene, lanes);
    std::size_t frames = 0;
    std::vector<std::string> failures;
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
      const LaneCheck& check = checks[lane];
      frames += check.frames;
      if (check.mismatch_count > 0)
        failures.push_back(fmt::format("solver {}, {}", printable(solver_label(lanes[lane])),
                                       failure_text(check, *scene.map)));
    }
    if (frames == 0) {
      tell(path.string() + ": nothing to check, since it has no frame or no solver");
      return;
    }
    ++(failures.empty() ? passed : failed);
    results.push_back(
        {path.string(), scene.name.empty() ? path.filename().string() : scene.name, joined(failures, "")});
    if (arguments.json) {
      print_line(JsonObject()
                     .text("case", path.string())
                     .text("name", scene.name)
                     .boolean("passed", failures.empty())
                     .raw("failures", json_strings(failures))
                     .line());
      return;
    }
    print_line(fmt::format("{} {}{}", coloured(failures.empty() ? "ok  " : "FAIL", failures.empty()),
                           printable(path.string()),
                           scene.name.empty() ? "" : fmt::format(" ({})", printable(scene.name))));
    for (const std::string_view line : lines_of(results.back().failure))
      print_line(fmt::format("  {}", line));
  }
};

}  // namespace

int check_command(const Arguments& arguments) {
  Checker checker{arguments};
  for (const Path& path : case_files(arguments.paths)) {
    if (is_same_file(path, arguments.junit)) fail("{}: --junit names a case", arguments.junit);
    try {
      at_place(path.string(), [&] { checker.check_file(path); });
    } catch (const Error& error) {
      // One broken file should not hide how the others do.
      tell(fmt::format("tilescope: {}", error.what()));
      checker.results.push_back({path.string(), path.filename().string(), error.what(), true});
      ++checker.unreadable;
    }
  }
  if (!arguments.junit.empty()) write_file(arguments.junit, junit_report(checker.results));
  if (checker.results.empty())
    fail("no case to check in {}; a case is a *.scene.json file with a box that moves",
         joined(arguments.paths, ", "));
  const std::string summary =
      fmt::format("{} passed, {} failed{}", checker.passed, checker.failed,
                  checker.unreadable > 0 ? fmt::format(", {} could not be checked", checker.unreadable) : "");
  arguments.json ? tell(summary) : print_line(summary);
  return checker.unreadable > 0 ? exit_bad_input : checker.failed > 0 ? exit_found : exit_done;
}

}  // namespace tilescope::cli
