// The one exception type for bad input and failed operations. Its text is shown to the user as it is.
#pragma once

#include <fmt/format.h>

#include <stdexcept>

namespace tilescope {

class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...));
}

/// Runs `work`, and puts `place` in front of any Error that does not start with it yet.
template <class Function>
auto at_place(std::string_view place, Function work) {
  try {
    return work();
  } catch (const Error& error) {
    if (std::string_view(error.what()).starts_with(fmt::format("{}:", place))) throw;
    fail("{}: {}", place, error.what());
  }
}

/// Runs `work`, and has a value of a file reject any Error. Finding a value's place costs as much as reading
/// the file, so that waits for an error.
template <class Value, class Function>
auto blaming(const Value& value, Function work) {
  try {
    return work();
  } catch (const Error& error) {
    value.reject(error.what());
  }
}

}  // namespace tilescope
