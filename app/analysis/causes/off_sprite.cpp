// No move is wrong with this cause, so it has no test here. It shows where a log says what is drawn.
#include "analysis/causes/rule.hpp"

namespace tilescope::causes::off_sprite {

constexpr CauseInfo info{.key = "off-sprite",
                         .symptom = "collides somewhere other than where it is drawn",
                         .shows = "The shape of the player, or of a platform, is far from its sprite.",
                         .mistake = "The shape or the sprite was moved, scaled or turned without the other.",
                         .cure = "Line up the shape with the sprite.",
                         .is_in_level = true};

}  // namespace tilescope::causes::off_sprite
