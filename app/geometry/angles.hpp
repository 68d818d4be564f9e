// Angles in degrees, as users give and read them.
#pragma once

#include <cmath>
#include <numbers>

namespace tilescope {

constexpr double to_degrees(double radians) {
  return radians * 180 / std::numbers::pi;
}
constexpr double to_radians(double degrees) {
  return degrees * std::numbers::pi / 180;
}
/// Of a slope with that rise over its run.
inline double slope_degrees(double gradient) {
  return to_degrees(std::atan(gradient));
}
inline double to_tenths(double degrees) {
  return std::round(degrees * 10) / 10;
}

}  // namespace tilescope
