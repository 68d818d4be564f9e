// A log of a sound game, in coordinates of the test's choosing.
#pragma once

#include <fmt/format.h>

#include <functional>

#include "base/random.hpp"
#include "tilescope/solver.hpp"

namespace tilescope::testing {

inline std::vector<std::string> room_with_steps() {
  return {"##########", "#........#", "#........#", "#........#", "#......###",
          "#......###", "#..#...###", "##########", "##########", "##########"};
}

/// A 12x20 box that runs and jumps about `map`, logged as `to_game` turns its top-left corner.
inline std::string played_log(const Map& map, const std::function<Vec2(Vec2)>& to_game) {
  std::string log = "x,y,w,h,dx,dy,to_x,to_y\n";
  Random random(1);
  Step step{{{20, 20}, {12, 20}}, {}};
  for (int frame = 0; frame < 3000; ++frame) {
    if (frame % 40 == 0) step.move = {random.between(-3, 3), random.chance(0.4) ? -7.0 : 0.0};
    step.move.y += 0.4;
    const StepResult result = sweep(map, step);
    const Vec2 from = to_game(step.box.at);
    const Vec2 move = to_game(step.box.at + step.move) - from;
    log += fmt::format("{},{},12,20,{},{},{},{}\n", from.x, from.y, move.x, move.y, to_game(result.at).x,
                       to_game(result.at).y);
    if ((result.blocked & sides_on(Axis::y)) != 0) step.move.y = 0;
    step.box.at = result.at;
  }
  return log;
}

}  // namespace tilescope::testing
