// The commands, and what the command line gives them. main.cpp says which command takes which option.
#pragma once

#include "export/output.hpp"
#include "hunt/hunt.hpp"
#include "log/game_space.hpp"

namespace tilescope::cli {

struct HuntArguments {
  HuntOptions options;  ///< Those that need no more reading.
  std::string moves = "1000000";
  std::string shard;
  std::string features;
};

struct RenderArguments {
  std::optional<std::int64_t> frame;
  std::string frames;
  std::string box;
  std::string view;
  std::optional<std::string> overlays;
  std::string theme = "dark";
  std::string art = "both";
  std::optional<std::size_t> problem;
  bool overlay_lanes = false;
  bool fault_map = false;
  bool all_labels = false;
};

struct GameArguments {
  std::vector<std::string> command;  ///< What follows `--`.
  std::string godot;
  std::string scene;
  std::string player;
  std::int64_t frames = 100'000;
  std::uint32_t seed = 1;
  unsigned jobs = 1;
};

struct Arguments {
  // What to read.
  std::string file;  ///< A scene or a level.
  ImportChoices choices;
  std::vector<std::string> cases;  ///< Or lint's levels.
  std::string log;
  GameSpace space;
  bool follow = false;

  // Which solvers to run, and how to judge them.
  std::vector<std::string> specs;
  bool trust = false;
  std::optional<double> timeout;
  std::optional<double> tolerance;
  GivenHabits habits;
  bool measure_habits = true;
  bool measure_cases = false;  ///< `--habits auto`, which also measures for a saved case.
  FaultFilter filter;
  std::string baseline;

  // What to write.
  std::string output;
  IfChanged if_changed = IfChanged::refuse;
  std::string form;  ///< Of an export, or the engine of a kit.
  std::string junit;
  bool update = false;
  bool json = false;
  bool trace = false;
  bool problems = false;
  bool incidents = false;
  bool faults_only = false;

  std::string size;              ///< Of a hunt's box, of lint's, or of a picture.
  std::optional<double> radius;  ///< Of lint's box.
  GameArguments game;
  HuntArguments hunt;
  RenderArguments render;
};

// Each returns an exit status, or throws an Error for bad usage or input.
int check_command(const Arguments& arguments);
int edit_command(const Arguments& arguments);
int explore_command(const Arguments& arguments);
int export_command(const Arguments& arguments);
int hunt_command(const Arguments& arguments);
int import_command(const Arguments& arguments);
int judge_command(const Arguments& arguments);
int kit_command(const Arguments& arguments);
int lint_command(const Arguments& arguments);
int play_command(const Arguments& arguments);
int render_command(const Arguments& arguments);
int run_command(const Arguments& arguments);

}  // namespace tilescope::cli
