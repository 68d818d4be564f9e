// This process and its surroundings.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <stop_token>

#include "base/error.hpp"
#include "platform/files.hpp"
#include "platform/traits.hpp"

namespace tilescope {

/// Call first in main(). It makes the systems behave alike: output is UTF-8 with LF, a file size quota fails
/// a write, and a crash ends the program without a question.
void prepare_process();
/// Says why the program ends, where a program that was started with a click has no standard error.
void show_last_words(const std::string& words);
Path own_program();
int process_number();
inline std::optional<std::string> environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}
/// Whether `stream` is a terminal that may get colour and progress bars.
bool is_fancy_terminal(std::FILE* stream);

/// Turns Ctrl+C into a stop request while it lives, and ends the program at a second one. Make it before any
/// other thread.
class InterruptWatch {
 public:
  InterruptWatch();
  ~InterruptWatch();
  std::stop_token token() const { return interrupted_.get_token(); }

 private:
  std::stop_source interrupted_;
  struct Watcher;
  std::unique_ptr<Watcher> watcher_;
};

/// For this thread and the processes that it starts.
void lower_thread_priority();

/// The address of `symbol` in a shared library, which stays loaded; or null if it has none.
void* find_symbol(const Path& library, const char* symbol);
/// The same, but it throws an Error for null.
inline void* load_symbol(const Path& library, const char* symbol) {
  void* address = find_symbol(library, symbol);
  if (address == nullptr) fail("{}: it does not export {}", library.string(), symbol);
  return address;
}

struct PrivateStreams {
  std::FILE* input;
  std::FILE* output;
};

/// Takes standard input and output for a protocol. What other code prints goes to standard error instead.
PrivateStreams take_standard_streams();

}  // namespace tilescope
