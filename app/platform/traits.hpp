// What the platform is like, for the few places outside this folder that must know.
#pragma once

#include <string_view>

namespace tilescope {

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif

/// A page has no processes or threads, and sees only the files that it has been given.
#ifdef __EMSCRIPTEN__
inline constexpr bool is_browser = true;
#else
inline constexpr bool is_browser = false;
#endif

inline constexpr std::string_view shared_library_extension = is_windows ? ".dll" : ".so";

}  // namespace tilescope
