// A path as the system takes it.
#pragma once

#include <filesystem>

#include "platform/path.hpp"

namespace tilescope {

std::filesystem::path native(const Path& path);
Path from_native(const std::filesystem::path& path);

}  // namespace tilescope
