// Telling keywords, numbers, strings and comments apart, well enough to colour them.
#pragma once

#include <vector>

#include "platform/path.hpp"

namespace tilescope {

enum class CodeKind : std::uint8_t { plain, keyword, number, string, comment };

/// It lasts until the next one starts.
struct CodeSpan {
  std::size_t start = 0;
  CodeKind kind = CodeKind::plain;
};

/// The first starts at 0. The file's name says which language it is.
std::vector<CodeSpan> spans_of(std::string_view code, const Path& file);

}  // namespace tilescope
