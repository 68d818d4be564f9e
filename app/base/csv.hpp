// Separated values as spreadsheets and people write them.
#pragma once

#include <string_view>
#include <vector>

namespace tilescope {

/// The likeliest of comma, semicolon, tab and bar in a line; a space if it has none of them.
char guess_separator(std::string_view line);

/// The fields of a line without quotes, padding or trailing empty fields. A space separates by any blanks.
std::vector<std::string_view> split_fields(std::string_view line, char separator);

}  // namespace tilescope
