// Why a result is wrong. Each cause has a row here, a file beside this one, and a section in the manual.
#pragma once

#include <array>
#include <cstdint>

#include "base/enum_table.hpp"

// The rows are tried from the top, and the first that fits names the fault. So those that explain most come
// first: a solver that drops fractions also leaves gaps and loses motion.
// clang-format off
#define TILESCOPE_CAUSES(ROW)                                       \
  /* The solver's numbers, which can look like any other flaw. */   \
  ROW(gap)                                                          \
  ROW(rounding)                                                     \
  ROW(truncation)                                                   \
  ROW(lost_motion)                                                  \
  ROW(coordinates)                                                  \
  ROW(map_edge)                                                     \
  /* Changes of size, and moving solids. */                         \
  ROW(false_crush)                                                  \
  ROW(stand_up)                                                     \
  ROW(resize)                                                       \
  ROW(crush)                                                        \
  ROW(missed_mover)                                                 \
  ROW(carry)                                                        \
  /* Slopes. */                                                     \
  ROW(slide)                                                        \
  ROW(hop)                                                          \
  ROW(slope_top)                                                    \
  ROW(no_climb)                                                     \
  ROW(tall_side)                                                    \
  ROW(headroom)                                                     \
  /* How the box meets one face. */                                 \
  ROW(one_way)                                                      \
  ROW(creep)                                                        \
  ROW(no_snap)                                                      \
  ROW(too_fast)                                                     \
  ROW(touching)                                                     \
  ROW(floor_snap)                                                   \
  /* Which face and which axis the solver chooses. */               \
  ROW(seam)                                                         \
  ROW(sticky)                                                       \
  ROW(stale_axis)                                                   \
  ROW(missed_tile)                                                  \
  ROW(wrong_axis)                                                   \
  /* What only a log of many frames shows. */                       \
  ROW(moved_outside)                                                \
  ROW(two_positions)                                                \
  ROW(kept_velocity)                                                \
  ROW(lost_jump)                                                    \
  ROW(wrong_side)                                                   \
  ROW(unlogged_solid)                                               \
  ROW(off_sprite)                                                   \
  /* Flaws of a level, which lint finds. It finds seams too. */     \
  ROW(lip)                                                          \
  ROW(missing_shape)                                                \
  ROW(wrong_layer)                                                  \
  ROW(invisible_wall)                                               \
  ROW(tight_gap)                                                    \
  ROW(too_steep)                                                    \
  ROW(one_way_margin)                                               \
  ROW(starts_in_wall)                                               \
  ROW(leak)                                                         \
  /* The rest. */                                                   \
  ROW(sides)                                                        \
  ROW(error)                                                        \
  ROW(unknown)
// clang-format on

namespace tilescope {

#define TILESCOPE_ROW(name) name,
enum class Cause : std::uint8_t { TILESCOPE_CAUSES(TILESCOPE_ROW) };
#undef TILESCOPE_ROW

/// The kinds of change that are tried on a fault, to say under which it goes away.
namespace change {
inline constexpr unsigned splitting = 1;   ///< The move is made one axis at a time, or in substeps.
inline constexpr unsigned filling_in = 2;  ///< A cell beside the culprit becomes a wall.
inline constexpr unsigned reshaping = 4;   ///< The box becomes square, or small.
inline constexpr unsigned symmetry = 8;    ///< The scene is mirrored or turned.
inline constexpr unsigned whole_numbers = 16;
inline constexpr unsigned removing = 32;  ///< The culprit is taken away.
inline constexpr unsigned usual = splitting | symmetry | removing;
}  // namespace change

struct Clues;
struct Reproduction;
struct Conclusion;
/// What a cause has to say of a fault, or nothing if it does not fit.
using Fit = std::optional<Conclusion>;

struct CauseInfo {
  Cause value{};  ///< The table fills it in.
  std::string_view key{};
  /// What a player sees, to follow "The player". `{by}` stands for the size of the largest fault.
  std::string_view symptom{};
  std::string_view shows{};    ///< What the evidence shows.
  std::string_view mistake{};  ///< The usual one in code. It is empty if there is none.
  std::string_view cure{};
  /// The cure where an engine does the collision, and the user has no solver to change. It may be empty.
  std::string_view engine_cure{};
  /// The test for a solver that cannot be asked, such as a log. It is null if geometry cannot tell.
  Fit (*by_geometry)(const Clues&) = nullptr;
  /// The test for one that can. If it is null, geometry decides there too.
  Fit (*by_experiment)(const Reproduction&) = nullptr;
  /// A cause leaves out the changes that would cure its faults by chance, or as a matter of course.
  unsigned changes = change::usual;
  /// Its tests take the box's sides for flat, so they say nothing where a round body meets a corner.
  bool needs_flat_sides = false;
  bool is_in_level = false;  ///< Every move is right, and what is wrong is a tile or a setting.
};

/// A row for each Cause, in its order. `unknown` is the last.
extern const std::array<CauseInfo, static_cast<std::size_t>(Cause::unknown) + 1> cause_infos;

inline const CauseInfo& info_of(Cause cause) {
  return cause_infos[static_cast<std::size_t>(cause)];
}
inline std::string_view name_of(Cause cause) {
  return info_of(cause).key;
}

}  // namespace tilescope
