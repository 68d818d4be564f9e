// Habits as a lane, a solver or the command line gives them: each may be left to someone else.
#pragma once

#include "base/json.hpp"
#include "tilescope/habits.hpp"

namespace tilescope {

/// The most that a habit that is a length may be, in pixels.
inline constexpr double longest_habit = 1e6;
/// PICO-8 and Doom have this many.
inline constexpr std::uint32_t most_subpixels = 65536;

struct GivenHabits {
  std::optional<double> skin{};
  std::optional<Numbers> numbers{};
  std::optional<bool> whole_moves{};
  std::optional<double> nudge{};
  std::optional<double> max_move{};
  std::optional<bool> one_way{};
  std::optional<double> walk{};
  std::optional<double> step{};
  std::optional<double> foot{};
  std::optional<Promises> promises{};
  std::optional<std::uint32_t> subpixels{};  ///< It is part of `numbers`, and counts only if that is fixed.
  std::optional<bool> remainder{};
  std::optional<bool> grounded_if_stopped{};
  std::optional<bool> floating{};
  std::optional<bool> constant_speed{};
  std::optional<double> min_slide_angle{};
  std::optional<double> one_way_margin{};
  std::optional<double> bevel{};

  friend bool operator==(const GivenHabits&, const GivenHabits&) = default;
};

struct NumbersInfo {
  Numbers value;
  std::string_view key;
  std::string_view title;
};

inline constexpr std::array numbers_infos{NumbersInfo{Numbers::doubles, "double", "Doubles"},
                                          NumbersInfo{Numbers::float32, "float32", "32-bit floats"},
                                          NumbersInfo{Numbers::whole, "whole", "Whole pixels"},
                                          NumbersInfo{Numbers::fixed, "fixed", "Fixed point"}};

/// `first`, and `second` for what it leaves out.
GivenHabits either(const GivenHabits& first, const GivenHabits& second);
/// Those of `habits` that `others` leaves out.
GivenHabits without(const GivenHabits& habits, const GivenHabits& others);
/// Whole numbers for 1, and else fixed point.
GivenHabits numbers_with(std::uint32_t subpixels);
/// With the defaults for what is left out.
Habits habits_of(const GivenHabits& given);
/// Those that differ from the defaults.
GivenHabits as_given(const Habits& habits);

/// "skin=0.1,numbers=float32". Throws an Error for an unknown key or a bad value.
GivenHabits parse_habits(std::string_view text);
/// An object with those keys, or such a text.
GivenHabits read_habits(const Json& given);
/// What parse_habits() reads. It is empty for none.
std::string habits_text(const GivenHabits& habits);
std::string habits_json(const GivenHabits& habits);

}  // namespace tilescope
