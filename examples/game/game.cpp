// A game loop in miniature: run right, and jump at walls. It prints a recording for `tilescope judge`.
#include <cstdio>
#include <tilescope/tilescope.hpp>

int main() {
  using namespace tilescope;
  const Map map = Map::from_rows({"........", "........", "....#...", "########"},
                                 {.tile = {16, 16}, .solid_outside = true});
  Box player{{4, 20}, {10, 14}};
  Vec2 velocity{1.5, 0};

  std::puts("x,y,w,h,dx,dy,to_x,to_y");
  for (int frame = 0; frame < 120; ++frame) {
    velocity.y += 0.4;
    const StepResult result = sweep(map, {player, velocity});
    std::printf("%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g\n", player.at.x, player.at.y, player.size.x,
                player.size.y, velocity.x, velocity.y, result.at.x, result.at.y);
    player.at = result.at;

    const bool grounded = (result.blocked & bit(Direction::down)) != 0;
    if ((result.blocked & sides_on(Axis::y)) != 0) velocity.y = 0;
    if (grounded && (result.blocked & bit(Direction::right)) != 0) velocity.y = -4.5;
  }
  const bool arrived = player.end().x == 128;
  return arrived ? 0 : 1;
}
