// The tour of the first start: from a fault in the first example to a saved case.
#pragma once

#include "editor/actions/actions.hpp"

namespace tilescope {

enum class TourStep : std::uint8_t { fault, why, change, hunt, finding, keep, own_game };

/// The part of the window that a step is about.
enum class TourPart : std::uint8_t { none, lanes, left, right };

struct TourStepInfo {
  TourStep value;
  TourPart part;
  std::string_view title;
  std::string_view text;
  ActionId action = ActionId::none;  ///< What its button does, if it has one.
  std::string_view button{};
};

inline constexpr std::array tour_step_infos{
    TourStepInfo{TourStep::fault, TourPart::lanes, "Here is a fault",
                 "Three solvers get the same move: a tall box walks into a block. Lane 2 throws it on top."},
    TourStepInfo{TourStep::why, TourPart::right, "Read why",
                 "The Why panel names the cause and lists each decision. Point at a box for more labels.",
                 ActionId::next_decision, "Step a decision"},
    TourStepInfo{TourStep::change, TourPart::lanes, "Change anything",
                 "Drag the box, a corner or the dot, and every lane answers at once. Ctrl+Z takes it back."},
    TourStepInfo{TourStep::hunt, TourPart::none, "Let it find faults for you",
                 "A hunt tries the box all over the map in the selected lane, and sorts the faults by cause.",
                 ActionId::hunt, "Hunt"},
    TourStepInfo{TourStep::finding, TourPart::left, "Open a finding",
                 "Click a picture on the left for its smallest case, or a pin for a move on this map."},
    TourStepInfo{TourStep::keep, TourPart::none, "Keep it",
                 "A case is a small file that tilescope check replays, so that a mended fault stays mended.",
                 ActionId::export_case, "Export case"},
    TourStepInfo{TourStep::own_game, TourPart::none, "Now your own game",
                 "These three are always at the top right, beside a search for every command."}};

}  // namespace tilescope
