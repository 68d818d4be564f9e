// Turning bytes into UTF-8. RapidJSON tells the forms of Unicode apart and converts them, and utfcpp checks.
#pragma once

#include <string>
#include <string_view>

namespace tilescope {

/// What stands for a byte that is no part of a Unicode character, such as an accent in Windows-1252.
inline constexpr std::string_view lost_character = "\uFFFD";

/// UTF-16 and UTF-32 become UTF-8. Any other bytes stay as they are, without a byte-order mark.
std::string narrowed_to_utf8(std::string bytes);
/// Where the first byte that is not UTF-8 is, or npos.
std::size_t first_invalid_byte(std::string_view bytes);
/// With lost_character for each such byte.
std::string as_utf8(std::string bytes);
/// The mark of the encoding that a file with this start has, even if the file leaves it out.
std::string_view byte_order_mark_for(std::string_view start);

}  // namespace tilescope
