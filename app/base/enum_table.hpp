// An enum's facts stand in one table, with a row for each value, so that no code depends on its order.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "base/lists.hpp"

namespace tilescope {

/// The row whose member `value` is `wanted`.
template <class Table, class Enum>
constexpr const typename Table::value_type& row_of(const Table& table, Enum wanted) {
  for (const auto& row : table) {
    if (row.value == wanted) return row;
  }
  throw std::logic_error("a value has no row in its table");
}

/// The value of the row whose member `key` is `wanted`.
template <class Table>
auto value_with_key(const Table& table, std::string_view wanted) -> std::optional<decltype(table[0].value)> {
  for (const auto& row : table) {
    if (row.key == wanted) return row.value;
  }
  return std::nullopt;
}

template <class Table>
std::vector<std::string> keys_of(const Table& table) {
  return mapped(table, [](const auto& row) { return std::string(row.key); });
}

}  // namespace tilescope
