#include "levels/grids/grid_header.hpp"

#include <fmt/format.h>

#include <array>
#include <span>

#include "base/csv.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

using Lines = std::span<const std::string_view>;

constexpr std::size_t most_lines_above = 3;

/// Nothing unless its only words are those for a size.
std::vector<std::size_t> sizes_in(std::string_view line) {
  constexpr std::array<std::string_view, 12> labels{"width", "height", "w", "h",   "cols", "columns",
                                                    "rows",  "size",   "x", "map", "tile", "tiles"};
  if (line.size() > 200 || line.find_first_of(".-") != std::string_view::npos) return {};
  std::string digits;
  std::string letters;
  for (const char c : lowercase(line)) {
    digits += c >= '0' && c <= '9' ? c : ' ';
    letters += c >= 'a' && c <= 'z' ? c : ' ';
  }
  for (const std::string_view word : words_of(letters)) {
    if (!is_one_of(word, labels)) return {};
  }
  std::vector<std::size_t> sizes;
  for (const std::string_view word : words_of(digits)) {
    const std::int64_t size = parse_integer(word).value_or(0);
    if (size < 2 || size > INT32_MAX || word.starts_with('0')) return {};
    sizes.push_back(static_cast<std::size_t>(size));
  }
  return sizes;
}

std::size_t field_count(std::string_view line) {
  return split_fields(line, guess_separator(line)).size();
}

/// Its cells may be characters or fields.
bool has_width(std::string_view row, std::size_t width) {
  return characters_of(row).size() == width || characters_of(trimmed(row)).size() == width ||
         field_count(row) == width;
}

/// Rows that end in spaces are often cut short, so one of the full width is enough.
bool is_grid_of(Lines rows, std::size_t width, std::size_t height) {
  return rows.size() == height &&
         std::ranges::any_of(rows, [&](std::string_view row) { return has_width(row, width); });
}

/// `parts` are views into `text`, in their order.
std::string without(std::string_view text, Lines parts) {
  std::string kept;
  const char* from = text.data();
  for (const std::string_view part : parts) {
    kept.append(from, part.data());
    from = part.data() + part.size();
  }
  return kept.append(from, text.data() + text.size());
}

struct SizeHeader {
  Lines lines;
  Lines rows;
  std::size_t width;
  std::size_t height;
};

/// One line with two or more numbers, or two lines with one each. A row of the grid is as wide as the others.
std::optional<SizeHeader> header_atop(Lines lines) {
  if (lines.size() < 3) return std::nullopt;
  std::vector<std::size_t> sizes = sizes_in(lines[0]);
  const std::size_t count = sizes.size() == 1 ? 2 : 1;
  if (count == 2) {
    for (const std::size_t size : sizes_in(lines[1])) sizes.push_back(size);
  }
  if (sizes.size() < 2 || sizes.size() > (count == 1 ? 4 : 2)) return std::nullopt;
  const bool has_labels = !parse_integer(simplified(lines[0]));
  const bool is_spaced_picture =
      guess_separator(lines[1]) == ' ' && lines[1].find_first_of("0123456789") == std::string_view::npos;
  const bool is_as_wide = count == 1 ? field_count(lines[1]) == sizes.size() && !is_spaced_picture
                                     : trimmed(lines[2]).size() == trimmed(lines[0]).size();
  if (is_as_wide && !has_labels) return std::nullopt;
  return SizeHeader{lines.first(count), lines.subspan(count), sizes[0], sizes[1]};
}

}  // namespace

BareGrid without_size_header(std::string_view text) {
  std::vector<std::string_view> lines = lines_of(text);
  std::erase_if(lines,
                [](std::string_view line) { return line.find_first_not_of(" \t,;") == std::string::npos; });
  for (std::size_t above = 0; above <= std::min(most_lines_above, lines.size()); ++above) {
    const std::optional<SizeHeader> header = header_atop(Lines(lines).subspan(above));
    if (!header) continue;
    const std::size_t width = header->width;
    const std::size_t height = header->height;
    Lines rows = header->rows;
    // A title or comment may stand between the size and the grid.
    for (std::size_t skipped = 0;
         skipped < most_lines_above && rows.size() > height && !has_width(rows[0], width); ++skipped)
      rows = rows.subspan(1);
    // Where a space is a cell, a row may be blank.
    const std::size_t with_blanks =
        lines_of({rows[0].data(), rows.back().data() + rows.back().size()}).size();
    const bool fits = is_grid_of(rows, width, height) || is_grid_of(rows, height, width) ||
                      (with_blanks == height && has_width(rows.back(), width));
    if (!fits && (above > 0 || !has_width(header->rows[0], width))) continue;
    std::vector<std::string_view> unwanted(header->lines.begin(), header->lines.end());
    std::vector<std::string> warnings;
    if (!fits && rows.size() < height) {
      warnings.push_back(fmt::format("its first line gives {} rows, and it has {}; is the file cut off?",
                                     height, rows.size()));
    } else if (!fits) {
      warnings.push_back(
          fmt::format("its first line gives {} rows, so the {} after them are left out, from {}", height,
                      counted(rows.size() - height, "line"), excerpt(rows[height])));
      unwanted.insert(unwanted.end(), rows.begin() + static_cast<std::ptrdiff_t>(height), rows.end());
    }
    return {without(text, unwanted), warnings};
  }
  return {std::string(text)};
}

}  // namespace tilescope
