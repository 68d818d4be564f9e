// The command line's grammar. The only user of CLI11, whose header is slow to compile.
#include <CLI/CLI.hpp>

#include "base/enum_table.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "export/forms.hpp"
#include "export/kits.hpp"
#include "levels/import.hpp"
#include "platform/system.hpp"
#include "platform/threads.hpp"
#include "render/art_view.hpp"
#include "scene/ranges.hpp"

namespace tilescope::cli {
namespace {

using Texts = std::vector<std::string>;

std::string solver_help() {
  constexpr std::size_t most_options_listed = 8;
  std::string text = "Solvers, as NAME or NAME:KEY=VALUE,KEY=VALUE. All take substep=N.\n";
  for (const SolverInfo* info : builtin_solvers()) {
    text += fmt::format("  {:<10}{}\n", info->name, info->summary);
    if (info->options.size() > most_options_listed) {
      text += fmt::format("{:12}It has {}, which the manual lists.\n", "",
                          counted(info->options.size(), "option"));
      continue;
    }
    for (const OptionInfo& option : info->options) {
      text += fmt::format("{:12}{}={}{}\n", "", option.name,
                          joined({option.values.begin(), option.values.end()}, "|"),
                          option.most > 0 ? fmt::format("|... up to {}", option.most) : "");
    }
  }
  return text +
         "  Your own: lua:FILE, plugin:FILE, exec:COMMAND\n\nExit status: 0 done, 1 a check failed or a "
         "fault was found, 2 bad usage or input or nothing could be judged, 130 interrupted.";
}

/// `Amount` is a double, or an optional one.
template <class Amount>
CLI::Option* add_amount(CLI::App& command, const char* name, Amount& to, const char* help) {
  const auto take = [name, &to](const std::string& text) {
    to = parse_number(text).value_or(-1);
    if (to < 0) fail("{}: expected a number, 0 or more, found {}", name, excerpt(text));
  };
  return command.add_option_function<std::string>(name, take, help)->type_name("N");
}

/// Such an option takes one value each time, so that a file's name may follow it.
CLI::Option* repeating(CLI::Option* option, const char* type_name) {
  return option->type_name(type_name)->allow_extra_args(false);
}

void add_tolerance(CLI::App& command, Arguments& to) {
  add_amount(command, "--tolerance", to.tolerance,
             "What the judge lets pass, in pixels (default: 1/1024 of a tile)");
}

void add_habits(CLI::App& command, Arguments& to) {
  const auto take = [&to](const Texts& lists) {
    const std::string list = joined(lists, ",");
    for (const std::string_view entry : split(list, ',')) {
      if (trimmed(entry) == "auto" || trimmed(entry) == "none") {
        to.measure_habits = to.measure_cases = trimmed(entry) == "auto";
      } else {
        to.habits = either(at_place("--habits", [&] { return parse_habits(entry); }), to.habits);
      }
    }
  };
  const char* help =
      "What the game does on purpose: skin=N, numbers=double|float32|whole|1/N, remainder=true, "
      "moves=any|whole, nudge=N, max_move=N, one_way=false, grounded=touching|stopped, walk=N, step=N, "
      "foot=N, promises=pace+hold+stick. Most are measured unless given; none measures nothing, and auto "
      "measures for saved cases too";
  repeating(command.add_option_function<Texts>("--habits", take, help), "KEY=VALUE,...");
}

void add_json(CLI::App& command, Arguments& to) {
  command.add_flag("--json", to.json, "Print one JSON object a line");
}

void add_output_file(CLI::App& command, Arguments& to) {
  command.add_option("-o,--output", to.output, "The file to write")->type_name("FILE")->required();
  command.add_flag_callback(
      "--force", [&to] { to.if_changed = IfChanged::replace; },
      "Replace a file of the same kind, though it may have been changed");
}

void add_timeout(CLI::App& command, Arguments& to) {
  add_amount(command, "--timeout", to.timeout,
             "Seconds that your solver has for a reply, and ten times as many for its first (default: 5 for "
             "a program, else 2)");
}

CLI::Option* add_solver_options(CLI::App& command, Arguments& to) {
  add_tolerance(command, to);
  add_habits(command, to);
  command.add_flag("--trust", to.trust,
                   "Run the code that the scene's lua:, plugin: and exec: lanes name, or a replay's game");
  return repeating(command.add_option("--solver", to.specs, "A solver to use; may repeat"), "SPEC");
}

void add_baseline_options(CLI::App& command, Arguments& to) {
  CLI::Option* baseline =
      command.add_option("--baseline", to.baseline, "Accept the problems listed here")->type_name("FILE");
  command.add_flag("--update", to.update, "Write the problems that are found to the baseline")
      ->needs(baseline);
}

void add_filter_options(CLI::App& command, Arguments& to) {
  const auto take = [&to](const std::string& list) {
    Texts faults;
    for (const VerdictInfo& info : verdict_infos) {
      if (info.is_fault) faults.emplace_back(info.name);
    }
    for (const std::string_view name : split(list, ',')) {
      const std::optional<Verdict> verdict = verdict_from_name(trimmed(name));
      if (verdict && is_fault(*verdict)) {
        to.filter.wanted.push_back(*verdict);
      } else if (!name.empty()) {
        fail("--verdict: the faults are {}, not {}", listed_in_words(faults), excerpt(name));
      }
    }
  };
  command.add_option_function<std::string>("--verdict", take, "Count only these faults, with commas")
      ->type_name("LIST")
      ->join(',');
  add_amount(command, "--min-by", to.filter.least_by, "Count only faults of at least this size");
}

// The next two begin a heading in the help, and so come after a command's other options.

void add_space_options(CLI::App& command, GameSpace& to) {
  const auto take_anchor = [&to](const std::string& key) {
    to.anchor = value_with_key(anchor_infos, key).value();
    to.is_anchor_chosen = true;
  };
  const auto take_origin = [&to](const std::string& text) {
    if (!text.empty()) to.origin = parse_pair(text, "--origin", "0,480");
  };
  command.option_defaults()->group("The game's coordinates");
  command.add_option_function<std::string>("--anchor", take_anchor, "The point of the box that it logs")
      ->check(CLI::IsMember(keys_of(anchor_infos)));
  command.add_flag("--y-up", to.y_up,
                   "Its y grows upward, from the map's bottom edge unless --origin says otherwise");
  command.add_option("--scale", to.scale, "Pixels per unit of the game");
  command.add_option_function<std::string>("--origin", take_origin, "Where its (0, 0) is in the level")
      ->type_name("X,Y");
}

void add_level_options(CLI::App& command, ImportChoices& to) {
  const auto add_list = [&](const char* name, std::optional<std::string>& list, const char* help) {
    const auto take = [&list](const Texts& texts) { list = joined(texts, ","); };
    repeating(command.add_option_function<Texts>(name, take, help), "LIST");
  };
  const auto take_tile = [&to](const std::string& text) {
    if (text.empty()) return;
    to.tile = parse_pair(text, "--tile");
    at_place("--tile", [&] { refuse(tile_problem(*to.tile)); });
  };
  command.option_defaults()->group("Level options");
  command.add_option("--level", to.level, "The level, in a file with several")->type_name("NAME");
  repeating(command.add_option("--layer", to.layers, "A layer to take; may repeat"), "NAME");
  add_list("--solid", to.solid,
           "The solid values: ids, ranges (0-8), characters, names or rrggbb, with commas; or a whole layer");
  add_list("--one-way", to.one_way, "The one-way values or layers, likewise");
  repeating(command.add_option("--shape", to.shapes,
                               "Give values a shape, as in 5,6=up45 or 7=1/4:1/2; may repeat"),
            "VALUES=NAME");
  command.add_option_function<std::string>("--tile", take_tile, "The tile size")->type_name("WxH");
}

/// The commands share most of these, so they may also stand before a command's name.
void add_editor_options(CLI::App& app, Arguments& to) {
  app.add_option("FILE", to.file, "A scene, level or link to open, or a game's log to follow");
  app.add_option("--recording", to.log, "A game's log to follow in that level")->type_name("FILE");
  repeating(app.add_option("--solver", to.specs, "A lane to add; may repeat"), "SPEC");
  app.add_flag("--trust", to.trust, "Run the code that the scene names without asking");
  add_habits(app, to);
  add_timeout(app, to);
  add_space_options(app, to.space);
  add_level_options(app, to.choices);
}

void add_run_options(CLI::App& run, Arguments& to) {
  run.add_option("SCENE", to.file, "The scene")->required();
  add_solver_options(run, to);
  add_json(run, to);
  run.add_flag("--trace", to.trace, "Print each decision");
  add_timeout(run, to);
  add_level_options(run, to.choices);
}

void add_godot(CLI::App& command, Arguments& to) {
  command
      .add_option("--godot", to.game.godot, "Godot 4 (default: the variable GODOT, else the one on the PATH)")
      ->type_name("PROGRAM");
}

void add_play_options(CLI::App& play, Arguments& to) {
  play.add_option("GAME", to.file,
                  "A Godot project's folder or scene, or the folder of the command after --");
  play.add_option("--scene", to.game.scene, "The scene to start in (default: the main one)")
      ->type_name("res://...");
  play.add_option("--player", to.game.player, "The player's node or box, if another is taken for it")
      ->type_name("NAME");
  add_godot(play, to);
  add_habits(play, to);
  play.footer("A pygame or LOVE game needs the kit. Give its command last, as in: -- python3 game.py");
}

void add_explore_options(CLI::App& explore, Arguments& to) {
  to.game.jobs = std::min(core_count(), 8U);
  add_play_options(explore, to);
  explore.add_option("--frames", to.game.frames, "How many frames to play (default: 100000)")
      ->check(CLI::Range(std::int64_t{1}, std::int64_t{1} << 40U).description(""))
      ->type_name("N");
  explore.add_option("--seed", to.game.seed, "The same seed gives the same output (default: 1)")
      ->check(CLI::Range(0, INT32_MAX).description(""))
      ->type_name("N");
  explore.add_option("--jobs", to.game.jobs, "Copies of the game at once (default: one per core, up to 8)")
      ->check(CLI::Range(1, 64).description(""))
      ->type_name("N");
  explore.add_option("-o,--output", to.output, "The folder for a replay of each problem")->type_name("DIR");
  add_json(explore, to);
  explore.add_option("--junit", to.junit, "Write a JUnit report")->type_name("FILE");
  add_baseline_options(explore, to);
  add_amount(explore, "--timeout", to.timeout,
             "Seconds after which a game that makes no progress is ended, and six times as many to start "
             "(default: 10)");
}

void add_check_options(CLI::App& check, Arguments& to) {
  check.add_option("PATH", to.cases, "Cases and replays, or folders of them")->required();
  add_solver_options(check, to);
  add_json(check, to);
  check.add_option("--junit", to.junit, "Write a JUnit report")->type_name("FILE");
  check.add_flag("--update", to.update, "Rewrite the expectations that name a solver");
  add_godot(check, to);
  add_timeout(check, to);
}

void add_render_options(CLI::App& render, Arguments& to) {
  RenderArguments& own = to.render;
  render.add_option("SCENE", to.file, "The scene")->required();
  add_solver_options(render, to);
  add_output_file(render, to);
  render.add_option("--frame", own.frame, "The frame of a PNG (default: the first fault, else 1)");
  render.add_option("--frames", own.frames, "The frames of a GIF (default: all)")->type_name("FIRST-LAST");
  render.add_option("--box", own.box, "The box to explain (default: the first)")->type_name("NAME");
  render.add_option("--size", to.size, "The picture's size in pixels")->type_name("WxH");
  render.add_option("--view", own.view, "The part of the world to show")->type_name("X,Y,W,H");
  const auto take_overlays = [&own](const std::string& list) { own.overlays = list; };
  render.add_option_function<std::string>("--overlays", take_overlays, "The overlays to draw, with commas")
      ->type_name("LIST");
  render.add_option("--theme", own.theme, "The colours")->check(CLI::IsMember({"dark", "light"}));
  render.add_option("--art", own.art, "What to show of a level's art and its collision (default: both)")
      ->check(CLI::IsMember(keys_of(art_view_infos)));
  render.add_option("--problem", own.problem, "Draw the player running into the Nth problem that lint finds")
      ->type_name("N");
  render.add_flag("--overlay-lanes", own.overlay_lanes, "All lanes on one canvas");
  render.add_flag("--fault-map", own.fault_map, "Tint every start by its verdict");
  render.add_flag("--all-labels", own.all_labels, "Draw every label, and not only the few that say most");
  add_timeout(render, to);
  add_level_options(render, to.choices);
}

void add_hunt_options(CLI::App& hunt, Arguments& to) {
  HuntOptions& options = to.hunt.options;
  const auto add_mode = [&](const char* name, HuntMode mode, const char* help) {
    const auto choose = [&options, mode] { options.mode = mode; };
    return hunt.add_flag_callback(name, choose, help);
  };
  options.jobs = core_count();
  hunt.add_option("LEVEL", to.file, "A scene or level; without one, generated neighbourhoods");
  add_solver_options(hunt, to)->required();
  hunt.add_option("--size", to.size, "The box, or a range such as 8x8-16x32")->type_name("WxH")->required();
  hunt.add_option("--radius", options.radius, "Round the box's corners, by up to half its shorter side")
      ->type_name("N");
  add_amount(hunt, "--speed", options.speed, "The most |dx| and |dy| of a move")->required();
  hunt.add_option("--moves", to.hunt.moves, "How many moves to try (default: 1000000)")->type_name("N");
  hunt.add_option("--seed", options.seed, "The same seed gives the same output (default: 1)");
  CLI::Option* exhaustive =
      add_mode("--exhaustive", HuntMode::exhaustive, "Try every whole-pixel start and move");
  add_mode("--walk", HuntMode::walk, "Play many frames in a row, feeding back each result")
      ->excludes(exhaustive);
  hunt.add_flag("--vary", options.vary,
                "Also vary the generated level: its origin, its tiles' shape, and a solid outside")
      ->excludes(exhaustive);
  const char* with_help =
      "What to generate besides whole tiles: rectangles, slopes, solids, movers, sizes, round or nothing "
      "(default: what the solver knows)";
  hunt.add_option("--with", to.hunt.features, with_help)->type_name("LIST")->join(',');
  hunt.add_option("--jobs", options.jobs, "Threads (default: one per core)")->check(CLI::Range(1, 1024));
  hunt.add_option("--shard", to.hunt.shard, "Do only part I of N")->type_name("I/N");
  add_filter_options(hunt, to);
  hunt.add_option("-o,--output", to.output, "The folder for the cases")->type_name("DIR");
  add_json(hunt, to);
  add_timeout(hunt, to);
  add_level_options(hunt, to.choices);
}

void add_judge_options(CLI::App& judge, Arguments& to) {
  judge.add_option("LEVEL", to.file, "A scene or level; leave it out if the log has its map");
  judge.add_option("LOG", to.log, "The log, as JSON Lines or CSV; - is standard input");
  add_json(judge, to);
  CLI::Option* problems = judge.add_flag("--problems", to.problems,
                                         "With --json, print one object a problem, and not one a frame");
  judge.add_flag("--incidents", to.incidents, "Print each place at which a problem shows")
      ->excludes(problems);
  judge.add_flag("--faults-only", to.faults_only, "With --json, leave out the frames that are fine");
  judge.add_flag("--follow", to.follow, "Keep reading as the log grows, and print each problem as it shows");
  add_filter_options(judge, to);
  judge.add_option("-o,--output", to.output, "The folder for a case of each problem")->type_name("DIR");
  add_baseline_options(judge, to);
  add_tolerance(judge, to);
  add_habits(judge, to);
  repeating(judge.add_option("--solver", to.specs,
                             "Ask this solver for causes, or say where it differs from the game; may repeat"),
            "SPEC");
  add_timeout(judge, to);
  add_space_options(judge, to.space);
  add_level_options(judge, to.choices);
}

void add_lint_options(CLI::App& lint, Arguments& to) {
  lint.add_option("LEVEL", to.cases, "Levels, projects, or folders of them")->required();
  lint.add_option("--size", to.size, "The player's box (default: that of the level's player)")
      ->type_name("WxH");
  add_amount(lint, "--radius", to.radius, "Round the box's corners, by up to half its shorter side");
  add_habits(lint, to);
  add_json(lint, to);
  lint.add_option("--junit", to.junit, "Write a JUnit report")->type_name("FILE");
  add_baseline_options(lint, to);
  add_level_options(lint, to.choices);
}

void add_kit_options(CLI::App& kit, Arguments& to) {
  kit.add_option("ENGINE", to.form, "The game's engine or language")
      ->check(CLI::IsMember(keys_of(kit_infos)))
      ->required();
  kit.add_option("-o,--output", to.output, "The folder to write it in (default: the present one)")
      ->type_name("DIR");
}

void add_import_options(CLI::App& command, Arguments& to) {
  command.add_option("LEVEL", to.file, "A scene or level")->required();
  add_output_file(command, to);
  add_level_options(command, to.choices);
}

void add_export_options(CLI::App& command, Arguments& to) {
  command.add_option("SCENE", to.file, "The scene, or a folder of cases")->required();
  add_solver_options(command, to);
  add_output_file(command, to);
  Texts forms = keys_of(test_form_infos);
  for (const std::string& form : keys_of(map_form_infos)) forms.push_back(form);
  command.add_option("--as", to.form, "What to write")->check(CLI::IsMember(forms))->required();
  add_level_options(command, to.choices);
}

struct Command {
  const char* name;
  int (*run)(const Arguments&);
  void (*add_options)(CLI::App&, Arguments&);
  std::string help;
};

std::vector<Command> all_commands() {
  return {
      {"run", run_command, add_run_options, "Play a scene and print each frame"},
      {"check", check_command, add_check_options, "Check cases against what they expect"},
      {"render", render_command, add_render_options, "Draw a frame to .png, or all frames to .gif"},
      {"hunt", hunt_command, add_hunt_options,
       "Search for faults, find their causes, and shrink them to cases"},
      {"judge", judge_command, add_judge_options, "Find the bugs in a game's log"},
      {"lint", lint_command, add_lint_options, "Find the bugs in a level, or in all of a project's"},
      {"explore", explore_command, add_explore_options, "Play a game with its own keys, and find its bugs"},
      {"play", play_command, add_play_options, "Start a game, and follow it in the editor while you play"},
      {"kit", kit_command, add_kit_options, "Write the file that makes a game log its map and moves"},
      {"import", import_command, add_import_options,
       fmt::format("Convert a {} level to a scene", level_format_names())},
      {"export", export_command, add_export_options,
       "Write a case or a folder of cases as tests, or a map for a level editor"}};
}

int run_program(int count, char** words) {
  CLI::App app(
      "Tilescope: a visual debugger for collision between boxes and tile maps.\nWithout a command, it opens "
      "the editor.",
      "tilescope");
  app.set_version_flag("--version", "tilescope " TILESCOPE_VERSION);
  // On Windows, CLI11 would take a path that starts with a slash for an option.
  app.allow_windows_style_options(false);
  app.footer(solver_help());
  app.require_subcommand(0, 1);
  Arguments arguments;
  auto* chosen = edit_command;
  for (const Command& command : all_commands()) {
    CLI::App& added = *app.add_subcommand(command.name, command.help);
    added.callback([&chosen, run = command.run] { chosen = run; });
    command.add_options(added, arguments);
  }
  // These come last, or every command would inherit their heading.
  add_editor_options(app, arguments);

  // What follows `--` is a game's command, whose options are not ours.
  if (count > 1 && is_one_of(words[1], {"explore", "play"})) {
    char** const end = words + count;
    char** const dashes = std::find(words, end, std::string_view("--"));
    if (dashes != end) arguments.game.command.assign(dashes + 1, end);
    count = static_cast<int>(dashes - words);
  }
  try {
    app.parse(count, words);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_done : exit_bad_input;
  }
  if (arguments.timeout == 0) fail("--timeout: it must be above 0");
  const double scale = arguments.space.scale;
  if (!(scale > 0 && std::isfinite(scale))) fail("--scale: it must be a number above 0");
  const int status = chosen(arguments);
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
  } catch (const ChangedOutput& error) {
    cli::tell(fmt::format("tilescope: {}. --force replaces it", error.what()));
  } catch (const std::exception& error) {
    cli::tell(std::string("tilescope: ") + error.what());
    show_last_words(error.what());
  }
  return cli::exit_bad_input;
}
