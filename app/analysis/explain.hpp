// A trace, a verdict and a frame as text, for the Why panel and the commands.
#pragma once

#include "play/player.hpp"

namespace tilescope {

struct Decision {
  std::size_t event = 0;  ///< The last event of the trace that this decision covers.
  std::string_view kind;  ///< A stable word, for JSON output.
  std::string subject;    ///< "Tile (3, 3)".
  std::string numbers;    ///< "diffX -10, diffY -16". May be empty.
  std::string sentence;
  std::optional<Cell> cell{};
  bool is_line = false;         ///< A line of a script, which only the Source panel shows.
  std::string plain_numbers{};  ///< For the editor, if `numbers` has a code that needs the manual.
};

enum class ScriptLines : std::uint8_t { left_out, included };

/// A push is told together with the comparison that led to it, so there are fewer decisions than events.
/// Lines do not count toward `most`.
std::vector<Decision> explain(const Trace& trace, std::size_t most = SIZE_MAX,
                              ScriptLines lines = ScriptLines::left_out);

/// "ejected by 16 px".
std::string verdict_label(const Judgement& judgement);
/// "blocked bottom and left, not grounded". It is empty if nothing is reported.
std::string report_words(const Report& report);
/// "tile (3, 2)".
std::string tile_name(Cell cell);
/// "the solid at (32, 48)".
std::string solid_name(const Box& solid);
/// The tile or the solid that a surface belongs to.
std::string owner_name(const Surface& surface);
/// "top face", "45-degree slope" or "27-degree ceiling".
std::string face_name(Vec2 normal);
/// The same, or "corner, at 30 degrees" for one that a round body meets.
std::string face_name(const Surface& face);
/// "12x24 box", or "12x24 capsule".
std::string box_words(const Box& box);
/// What the box does in it: "moves 3 px left", or "wants the size 12x24".
std::string step_words(const Step& step);
/// Why a step is unjudged, as a clause. It is empty for Doubt::none.
std::string_view doubt_words(Doubt doubt);
/// "move", "ride", "resize" or "mixed".
std::string_view name_of(StepKind kind);
/// Whether it is a ride in which no moving solid touched the box.
bool is_idle_ride(const Frame& step);
/// " in the ride" or " in the resize", to follow a verdict that such a step has earned. Else empty.
std::string step_suffix(const Frame& step);
/// "player.lua:14", without the file's folder.
std::string place_words(std::string_view file, int line);
/// "grid.lua:7 (called at player.lua:14)".
std::string reader_words(const event::Read& read);
/// "up 16", "left 3 and up 2", or "nowhere".
std::string push_words(Vec2 push);

/// The start, the result and any expected position side by side, each among its tiles.
std::string text_picture(const Map& map, const Frame& frame, std::optional<Vec2> expected = std::nullopt);

}  // namespace tilescope
