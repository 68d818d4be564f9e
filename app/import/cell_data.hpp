// The encodings of Tiled's cell data.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tilescope {

/// Exactly `count` global ids from `csv` or `base64` text, or an Error.
std::vector<std::uint32_t> decode_cells(std::string_view text, std::string_view encoding,
                                        std::string_view compression, std::size_t count);

}  // namespace tilescope
