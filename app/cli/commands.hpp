// The commands. Each returns its exit status, or throws an Error for bad usage or input.
#pragma once

#include "import/recording.hpp"
#include "scene/stepper.hpp"

namespace tilescope::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_found = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_interrupted = 130;

/// Everything that can be said on the command line. Each command reads its own part.
struct Arguments {  // NOLINT(*.Padding): there is only one, and it is grouped by command
  std::string file;
  std::vector<std::string> paths;
  std::string output;
  bool json = false;

  std::vector<std::string> solvers;
  std::optional<double> tolerance;
  std::optional<double> timeout;
  bool trust = false;

  ImportChoices choices;
  std::string tile;

  bool trace = false;
  std::string junit;
  bool update = false;
  std::string form;

  std::string size;
  double speed = 0;
  std::string moves = "1000000";
  std::uint64_t seed = 1;
  unsigned jobs = 0;
  std::string shard;
  bool exhaustive = false;
  bool walk = false;
  std::string verdicts;
  double least_by = 0;

  std::string recording;
  std::string anchor = "top-left";
  bool y_up = false;
  double scale = 1;
  std::string origin;
  bool faults_only = false;

  std::optional<std::int64_t> frame;
  std::string frames;
  std::string box;
  std::string view;
  std::optional<std::string> overlays;
  std::string theme = "dark";
  bool stacked = false;
  bool fault_map = false;
};

int run_command(const Arguments& arguments);
int check_command(const Arguments& arguments);
int hunt_command(const Arguments& arguments);
int judge_command(const Arguments& arguments);
int import_command(const Arguments& arguments);
int export_command(const Arguments& arguments);
int render_command(const Arguments& arguments);
int edit_command(const Arguments& arguments);

}  // namespace tilescope::cli
