#include "platform/system.hpp"

#include <cstdlib>

#include "base/error.hpp"

namespace tilescope {

std::optional<std::string> environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

void* load_symbol(const Path& library, const char* symbol) {
  void* address = find_symbol(library, symbol);
  if (address == nullptr) fail("{}: it does not export {}", library.string(), symbol);
  return address;
}

}  // namespace tilescope
