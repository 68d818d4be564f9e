// How much memory a scene takes.
#pragma once

#include "scene/scene.hpp"

namespace tilescope {

std::size_t bytes_of(const JsonMembers& members);
/// About what would be freed if `scene` went and `other` stayed. The map of `scene` may be null.
std::size_t bytes_not_shared(const Scene& scene, const Scene& other);

}  // namespace tilescope
