// This process and its surroundings.
#pragma once

#include <cstdio>
#include <optional>
#include <stop_token>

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
  struct Watcher;
  std::unique_ptr<Watcher> watcher_;
};

/// For this thread and the processes that it starts.
void lower_thread_priority();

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
