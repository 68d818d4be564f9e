// The command line's grammar. The only user of CLI11, whose header is slow to compile.
#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/common.hpp"
#include "external/external.hpp"
#include "platform/system.hpp"

namespace tilescope::cli {
namespace {

std::string solver_help() {
  std::string text = "Solvers, as NAME or NAME:KEY=VALUE,KEY=VALUE. All take substep=N.\n";
  for (const SolverInfo* info : builtin_solvers()) {
    text += fmt::format("  {:<10}{}\n", info->name, info->summary);
    for (const OptionInfo& option : info->options) {
      text += fmt::format("{:12}{}={}\n", "", option.name,
                          joined({option.values.begin(), option.values.end()}, "|"));
    }
  }
  return text +
         "  Your own: lua:FILE, plugin:FILE, exec:COMMAND\n\nExit status: 0 done, 1 a check failed or a "
         "fault was found, 2 bad usage or input or nothing could be judged, 130 interrupted.";
}

void add_amount(CLI::App& command, const std::string& name, const std::function<void(double)>& set,
                const std::string& help, bool required = false) {
  const auto take = [name, set](const std::string& text) {
    const double value = parse_number(text).value_or(-1);
    if (value < 0) fail("{}: expected a number, 0 or more, found {}", name, excerpt(text));
    set(value);
  };
  command.add_option_function<std::string>(name, take, help)->type_name("N")->required(required);
}

void add_tolerance(CLI::App& command, Arguments& to) {
  add_amount(
      command, "--tolerance", [&to](double value) { to.tolerance = value; },
      "What the judge lets pass, in pixels (default: 1/1024 of a tile)");
}

void add_timeout(CLI::App& command, Arguments& to) {
  const auto set = [&to](double seconds) {
    if (seconds == 0) fail("--timeout: it must be above 0");
    to.timeout = seconds;
  };
  add_amount(command, "--timeout", set,
             "Seconds that your solver has for a reply, and ten times as many for its first (default: 5 for "
             "a program, else 2)");
}

CLI::Option* add_lane_options(CLI::App& command, Arguments& to) {
  add_tolerance(command, to);
  command.add_flag("--trust", to.trust, "Run the code that the scene's lua:, plugin: and exec: lanes name");
  return command.add_option("--solver", to.solvers, "A solver to use; may repeat")
      ->type_name("SPEC")
      ->allow_extra_args(false);
}

void add_import_options(CLI::App& command, Arguments& to) {
  const std::string group = "Level options";
  command.add_option("--level", to.choices.level, "The level, in a file with several")
      ->type_name("NAME")
      ->group(group);
  command.add_option("--layer", to.choices.layers, "A layer to take; may repeat")
      ->type_name("NAME")
      ->allow_extra_args(false)
      ->group(group);
  const auto add_list = [&](const char* name, std::optional<std::string>& list, const char* help) {
    command
        .add_option_function<std::string>(
            name, [&list](const std::string& text) { list = text; }, help)
        ->type_name("LIST")
        ->group(group);
  };
  add_list("--solid", to.choices.solid,
           "The solid values: ids, ranges (0-8), characters, names or rrggbb, with commas");
  add_list("--one-way", to.choices.one_way, "The one-way values, likewise");
  command.add_option("--tile", to.tile, "The tile size")->type_name("WxH")->group(group);
}

void add_space_options(CLI::App& command, Arguments& to) {
  const std::string group = "The game's coordinates";
  command.add_option("--anchor", to.anchor, "The point of the box that it logs")
      ->check(CLI::IsMember({"top-left", "center", "feet"}))
      ->group(group);
  command
      .add_flag("--y-up", to.y_up,
                "Its y grows upward, from the map's bottom edge unless --origin says otherwise")
      ->group(group);
  command.add_option("--scale", to.scale, "Pixels per unit of the game")->group(group);
  command.add_option("--origin", to.origin, "Where its (0, 0) is in the level")
      ->type_name("X,Y")
      ->group(group);
}

void add_hunt_options(CLI::App& hunt, Arguments& to) {
  hunt.add_option("LEVEL", to.file, "A scene or level; without one, generated neighbourhoods");
  add_lane_options(hunt, to)->required();
  hunt.add_option("--size", to.size, "The box, or a range such as 8x8-16x32")->type_name("WxH")->required();
  add_amount(
      hunt, "--speed", [&to](double value) { to.speed = value; }, "The most |dx| and |dy| of a move", true);
  hunt.add_option("--moves", to.moves, "How many moves to try (default: 1000000)")->type_name("N");
  hunt.add_option("--seed", to.seed, "The same seed gives the same output (default: 1)");
  CLI::Option* exhaustive =
      hunt.add_flag("--exhaustive", to.exhaustive, "Try every whole-pixel start and move");
  hunt.add_flag("--walk", to.walk, "Play many frames in a row, feeding back each result")
      ->excludes(exhaustive);
  hunt.add_option("--jobs", to.jobs, "Threads (default: one per core)")->check(CLI::Range(1, 1024));
  hunt.add_option("--shard", to.shard, "Do only part I of N")->type_name("I/N");
  hunt.add_option("--verdict", to.verdicts, "Count only these faults, with commas")
      ->type_name("LIST")
      ->join(',');
  add_amount(
      hunt, "--min-by", [&to](double value) { to.least_by = value; },
      "Count only faults of at least this size");
  hunt.add_option("-o,--output", to.output, "The folder for the cases")->type_name("DIR");
}

void add_render_options(CLI::App& render, Arguments& to) {
  render.add_option_function<std::int64_t>(
      "--frame", [&to](std::int64_t frame) { to.frame = frame; },
      "The frame of a PNG (default: the first fault, else 1)");
  render.add_option("--frames", to.frames, "The frames of a GIF (default: all)")->type_name("FIRST-LAST");
  render.add_option("--box", to.box, "The box to explain (default: the first)")->type_name("NAME");
  render.add_option("--size", to.size, "The picture's size in pixels")->type_name("WxH");
  render.add_option("--view", to.view, "The part of the world to show")->type_name("X,Y,W,H");
  render
      .add_option_function<std::string>(
          "--overlays", [&to](const std::string& list) { to.overlays = list; },
          "The overlays to draw, with commas")
      ->type_name("LIST");
  render.add_option("--theme", to.theme, "The colours")->check(CLI::IsMember({"dark", "light"}));
  render.add_flag("--overlay-lanes", to.stacked, "All lanes on one canvas");
  render.add_flag("--fault-map", to.fault_map, "Tint every start by its verdict");
}

int run_program(int count, char** words) {
  Arguments given;
  int (*command)(const Arguments&) = edit_command;
  CLI::App app(
      "Tilescope: a visual debugger for collision between boxes and tile maps.\nWithout a command, it opens "
      "the editor.",
      "tilescope");
  app.set_version_flag("--version", "tilescope " TILESCOPE_VERSION);
  app.footer(solver_help());
  app.require_subcommand(0, 1);
  const auto add_command = [&](const char* name, int (*function)(const Arguments&),
                               const char* help) -> CLI::App& {
    return *app.add_subcommand(name, help)->callback([&command, function] { command = function; });
  };
  app.add_option("FILE", given.file, "A scene or level to open");
  app.add_option("--recording", given.recording, "A game's log to show as a lane")->type_name("FILE");
  app.add_option("--solver", given.solvers, "A lane to add; may repeat")
      ->type_name("SPEC")
      ->allow_extra_args(false);
  app.add_flag("--trust", given.trust, "Run the code that the scene names without asking");

  CLI::App& run = add_command("run", run_command, "Play a scene and print each frame");
  CLI::App& check = add_command("check", check_command, "Check cases against what they expect");
  CLI::App& render = add_command("render", render_command, "Draw a frame to .png, or all frames to .gif");
  CLI::App& hunt = add_command("hunt", hunt_command, "Search for faults, and shrink them to cases");
  CLI::App& judge = add_command("judge", judge_command, "Judge the moves that a game logged");
  CLI::App& import =
      add_command("import", import_command, "Convert a Tiled, LDtk, CSV, text, PNG or .map level to a scene");
  CLI::App& export_to =
      add_command("export", export_command, "Write a case as a test, or its map for a level editor");

  for (CLI::App* one : {&run, &render, &export_to})
    one->add_option("SCENE", given.file, "The scene")->required();
  for (CLI::App* one : {&judge, &import})
    one->add_option("LEVEL", given.file, "A scene or level")->required();
  check.add_option("PATH", given.paths, "Cases, or folders of them")->required();
  judge.add_option("RECORDING", given.recording, "The log, as JSON Lines or CSV")->required();
  for (CLI::App* one : {&run, &check, &render, &export_to}) add_lane_options(*one, given);
  for (CLI::App* one : {&render, &import, &export_to})
    one->add_option("-o,--output", given.output, "The file to write")->type_name("FILE")->required();
  for (CLI::App* one : {&run, &check, &hunt, &judge})
    one->add_flag("--json", given.json, "Print one JSON object a line");
  run.add_flag("--trace", given.trace, "Print each decision");
  check.add_option("--junit", given.junit, "Write a JUnit report")->type_name("FILE");
  check.add_flag("--update", given.update, "Rewrite the expectations that name a solver");
  export_to.add_option("--as", given.form, "What to write")
      ->check(CLI::IsMember({"gtest", "catch2", "doctest", "lua", "tmx", "csv"}))
      ->required();
  judge.add_flag("--faults-only", given.faults_only, "With --json, leave out the frames that are fine");
  add_tolerance(judge, given);
  for (CLI::App* one : {&app, &run, &check, &render, &hunt}) add_timeout(*one, given);
  add_hunt_options(hunt, given);
  add_render_options(render, given);
  for (CLI::App* one : {&app, &judge}) add_space_options(*one, given);
  for (CLI::App* one : {&app, &run, &render, &hunt, &judge, &import, &export_to})
    add_import_options(*one, given);

  try {
    app.parse(count, words);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_done : exit_bad_input;
  }
  const int status = command(given);
  if (std::fflush(stdout) != 0) fail("cannot write the output");
  return status;
}

}  // namespace
}  // namespace tilescope::cli

int main(int count, char** words) {
  using namespace tilescope;
  try {
    prepare_process();
    if (count == 3 && words[1] == host_argument) return run_host(words[2]);
    return cli::run_program(count, words);
  } catch (const std::bad_alloc&) {
    std::fputs("tilescope: out of memory\n", stderr);
  } catch (const std::exception& error) {
    cli::tell(std::string("tilescope: ") + error.what());
  }
  return cli::exit_bad_input;
}
