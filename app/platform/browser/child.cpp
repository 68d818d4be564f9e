// A page can start no program, so there is never a Child to call.
#include "platform/child.hpp"

#include "base/error.hpp"

namespace tilescope {

struct Child::Handles {};

Child::Child(const Launch& launch) {
  fail("a web page cannot start {}; that takes the desktop program", launch.arguments.front());
}

Child::~Child() = default;

// NOLINTBEGIN(readability-convert-member-functions-to-static): other systems need the object
bool Child::exchange(std::string_view& /*input*/, std::string& /*output*/, std::string& /*errors*/,
                     std::chrono::milliseconds /*patience*/) {
  return false;
}

void Child::close_input() {}

Child::Ending Child::finish(std::string& /*errors*/, std::chrono::milliseconds /*patience*/) {
  return {};
}
// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace tilescope
