// No move is wrong with these causes, so they have no test here. Each has a check in lint/checks.
#include "analysis/causes/rule.hpp"

namespace tilescope::causes {

constexpr CauseInfo lip::info{.key = "lip",
                              .symptom = "stops dead on a floor that looks flat",
                              .shows = "A step too small to be meant is in the way.",
                              .cure = "Make the two surfaces level.",
                              .is_in_level = true};

constexpr CauseInfo missing_shape::info{
    .key = "missing-shape",
    .symptom = "goes through a tile that looks solid",
    .shows = "A tile that is drawn like the ground beside it has no collision.",
    .cure = "Give the tile a collision shape.",
    .is_in_level = true};

constexpr CauseInfo wrong_layer::info{
    .key = "wrong-layer",
    .symptom = "goes through a tile that looks solid",
    .shows = "A tile has its shape only on a layer that is not in the player's mask.",
    .cure = "Draw the shape on the layer that the other walls use.",
    .is_in_level = true};

constexpr CauseInfo invisible_wall::info{.key = "invisible-wall",
                                         .symptom = "stops at nothing",
                                         .shows = "A wall has no art over it.",
                                         .cure = "Erase the wall, or draw it.",
                                         .is_in_level = true};

constexpr CauseInfo tight_gap::info{.key = "tight-gap",
                                    .symptom = "does not fit through an opening that looks large enough",
                                    .shows = "An opening is a little too small for the body.",
                                    .cure = "Make the body smaller, or the opening larger.",
                                    .is_in_level = true};

constexpr CauseInfo too_steep::info{.key = "too-steep",
                                    .symptom = "cannot walk up a slope",
                                    .shows = "A slope is just steeper than the steepest floor.",
                                    .cure = "Raise the limit, or flatten the slope.",
                                    .is_in_level = true};

constexpr CauseInfo one_way_margin::info{.key = "one-way-margin",
                                         .symptom = "pops up through a one-way platform",
                                         .shows = "A one-way platform lifts feet that are far below its top.",
                                         .cure = "Make its margin smaller.",
                                         .is_in_level = true};

constexpr CauseInfo starts_in_wall::info{.key = "starts-in-wall",
                                         .symptom = "starts inside a wall",
                                         .shows = "The player's start overlaps a wall.",
                                         .cure = "Move the start into the open.",
                                         .is_in_level = true};

constexpr CauseInfo leak::info{.key = "leak",
                               .symptom = "walks out of the level",
                               .shows = "The level's border has a hole.",
                               .cure = "Close the hole.",
                               .is_in_level = true};

}  // namespace tilescope::causes
