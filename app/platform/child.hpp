// A child process on pipes.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/task.hpp"
#include "platform/files.hpp"

namespace tilescope {

struct Launch {
  std::vector<std::string> arguments;
  Path folder{};                                     ///< Empty for the present one.
  std::size_t memory_mib = 0;                        ///< 0 for no limit.
  std::map<std::string, std::string> environment{};  ///< In addition to ours, or in its place.
};

std::vector<std::string> shell_command(const std::string& command);

/// The child and whatever it starts are killed when this object goes, or when this process dies.
class Child {
 public:
  explicit Child(const Launch& launch);
  ~Child();

  /// Waits up to `patience` for progress: writes from the front of `input`, and appends what the child
  /// wrote. Returns false once its standard output has ended.
  bool exchange(std::string_view& input, std::string& output, std::string& errors,
                std::chrono::milliseconds patience);
  void close_input();
  /// Whether it has read any of what was written to it.
  bool has_read_input() const;

  struct Ending {
    /// The exit status, or 128 plus the signal. On Windows a crash has its exception's code.
    int status = 0;
    std::string description;
  };

  /// Gives it `patience` to end by itself, then kills it.
  Ending finish(std::string& errors, std::chrono::milliseconds patience);

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

/// Starts a program that goes on by itself. Throws an Error if it cannot be started.
void start_detached(const std::vector<std::string>& arguments);

struct Outcome {
  int status = 0;
  std::string output;
  std::string errors;
};

/// A program with no input, whose output is gathered.
class ProgramRun {
 public:
  explicit ProgramRun(const Launch& launch);
  /// Waits for it until the slice is over. Returns nothing if it is still running.
  std::optional<Outcome> wait(const TimeSlice& slice = {});

 private:
  Child child_;
  Outcome outcome_;
};

}  // namespace tilescope
