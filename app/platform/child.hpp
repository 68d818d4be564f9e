// A child process on pipes.
#pragma once

#include <chrono>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "platform/files.hpp"

namespace tilescope {

struct Launch {
  std::vector<std::string> arguments;
  Path folder{};               ///< Empty for the present one.
  std::size_t memory_mib = 0;  ///< 0 for no limit.
};

std::vector<std::string> shell_command(const std::string& command);

/// The child and whatever it starts are killed when this object goes, or when this process dies.
class Child {
 public:
  explicit Child(const Launch& launch);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// Waits up to `patience` for progress: writes from the front of `input`, and appends what the child
  /// wrote. Returns false once its standard output has ended.
  bool exchange(std::string_view& input, std::string& output, std::string& errors,
                std::chrono::milliseconds patience);
  void close_input();
  /// Whether it has read any of what was written to it.
  bool has_read_input() const;

  struct Ending {
    int status = 0;  ///< The exit status, or 128 plus the signal.
    std::string description;
  };

  /// Gives it `patience` to end by itself, then kills it.
  Ending finish(std::string& errors, std::chrono::milliseconds patience);

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

struct Outcome {
  int status = 0;
  std::string output;
  std::string errors;
};

/// Runs a program with no input. A stop kills it.
Outcome run_to_end(const Launch& launch, const std::stop_token& stop = {});

}  // namespace tilescope
