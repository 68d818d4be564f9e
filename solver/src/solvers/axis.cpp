// Axis-separated resolving, and the combined move that the same article warns of (zaunfish, 2018).
#include "resolver.hpp"

namespace tilescope {
namespace {

constexpr std::array<std::string_view, 2> order_values{"xy", "yx"};
constexpr std::array<std::string_view, 2> side_values{"centers", "edges"};
constexpr std::array axis_options{
    OptionInfo{"order", order_values, "Which axis is resolved first."},
    OptionInfo{"side", side_values,
               "edges takes (left + width) / 2 for a center, as the article's listing does."}};

constexpr std::size_t order_option = 0;  // Their places in axis_options.
constexpr std::size_t side_option = 1;

std::array<Axis, 2> pass_order(const Choices& choices) {
  return choices[order_option] == 0 ? axes : std::array{Axis::y, Axis::x};
}

StepResult step_axis(const Map& map, const Step& step, const Choices& choices, Trace* trace) {
  detail::Resolver resolver{map, step, trace};
  for (const Axis axis : pass_order(choices)) {
    resolver.move_by(oriented(axis, step.move[axis], 0.0));
    resolver.run_pass(axis, choices[side_option] == 0 ? detail::SideBy::centers : detail::SideBy::edges);
  }
  return resolver.result();
}

StepResult step_combined(const Map& map, const Step& step, const Choices& choices, Trace* trace) {
  detail::Resolver resolver{map, step, trace};
  resolver.move_by(step.move);
  for (const Axis axis : pass_order(choices)) resolver.run_pass(axis, detail::SideBy::centers);
  return resolver.result();
}

}  // namespace

extern const SolverInfo axis_solver{"axis",
                                    "Axis-separated",
                                    "Moves and resolves on one axis, then on the other.",
                                    step_axis,
                                    axis_options,
                                    0,
                                    detail::knows_rectangles};

extern const SolverInfo combined_solver{"combined",
                                        "Combined move",
                                        "Moves on both axes at once, then resolves one axis at a time.",
                                        step_combined,
                                        std::span(axis_options).first(1),
                                        0,
                                        detail::knows_rectangles};

}  // namespace tilescope
