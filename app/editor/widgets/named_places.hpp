// The controls on show, by the names that the user reads. A page hands them to whatever drives it.
#pragma once

#include <string>
#include <vector>

#include "render/pen.hpp"

namespace tilescope {

struct NamedPlace {
  std::string name;
  Box place;                   ///< The part of it that is in view.
  std::optional<Box> world{};  ///< What a canvas shows.
};

/// From now on the frame's controls go there. It must outlive the frame.
void gather_places_in(std::vector<NamedPlace>& places);
/// For the last widget, if it is in view. Icons are dropped from `label`, and with no words left its id
/// serves.
void name_item(std::string_view label, const std::optional<Box>& world = {});

}  // namespace tilescope
