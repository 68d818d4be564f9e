// All that the file of a cause needs.
#pragma once

#include <fmt/format.h>

#include "analysis/causes/cause.hpp"
#include "analysis/experiments/reproduction.hpp"
#include "analysis/explain.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "scene/names.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {

struct Conclusion {
  std::string because{};  ///< What settled it.
  /// What acted, or failed to, in the map of the experiments.
  std::optional<Surface> culprit{};
  std::string cure{};          ///< A change that the test itself has shown to cure the fault.
  bool needs_no_tile = false;  ///< The fault is the same on open ground, so the evidence names nothing.
  bool is_complete = false;    ///< No line of code and no other cure would add to it.
};

inline Fit fits_if(bool is_so, std::string_view because = {}) {
  return is_so ? Fit(Conclusion{std::string(because)}) : std::nullopt;
}

/// The rest says what settled it.
template <class... Args>
Conclusion blame(const Surface& culprit, fmt::format_string<Args...> format, Args&&... args) {
  return {fmt::format(format, std::forward<Args>(args)...), culprit};
}

/// "tile" or "solid".
inline std::string_view noun_for(const Surface& surface) {
  return surface.is_solid ? "solid" : "tile";
}

// Each cause's file defines its `info`, in a namespace of its own.
#define TILESCOPE_ROW(name)    \
  namespace causes::name {     \
  extern const CauseInfo info; \
  }
TILESCOPE_CAUSES(TILESCOPE_ROW)
#undef TILESCOPE_ROW

}  // namespace tilescope
