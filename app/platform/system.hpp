// This process and its surroundings.
#pragma once

#include <cstdio>
#include <optional>
#include <stop_token>
#include <thread>

#include "platform/files.hpp"

namespace tilescope {

inline constexpr std::string_view shared_library_extension = ".so";

/// Call first in main(). A file size quota then fails a write instead of killing the program.
void prepare_process();
Path own_program();
int process_number();
std::optional<std::string> environment_value(const char* name);
/// Whether `stream` is a terminal that may get colour and progress bars.
bool is_fancy_terminal(std::FILE* stream);

/// Turns Ctrl+C into a stop request while it lives, and ends the program at a second one. Make it before any
/// other thread.
class InterruptWatch {
 public:
  InterruptWatch();
  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;
  ~InterruptWatch();
  std::stop_token token() const { return interrupted_.get_token(); }

 private:
  std::stop_source interrupted_;
  std::jthread watcher_;
};

/// The address of `symbol` in a shared library, which stays loaded; or null if it has none.
void* find_symbol(const Path& library, const char* symbol);
/// The same, but it throws an Error for null.
void* load_symbol(const Path& library, const char* symbol);

struct PrivateStreams {
  std::FILE* input;
  std::FILE* output;
};

/// Takes standard input and output for a protocol. What other code prints goes to standard error instead.
PrivateStreams take_standard_streams();

}  // namespace tilescope
