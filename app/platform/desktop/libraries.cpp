// What loading a shared library is alike in on every desktop.
#include "base/error.hpp"
#include "platform/system.hpp"

namespace tilescope {

void* load_symbol(const Path& library, const char* symbol) {
  void* address = find_symbol(library, symbol);
  if (address == nullptr) fail("{}: it does not export {}", library.string(), symbol);
  return address;
}

}  // namespace tilescope
