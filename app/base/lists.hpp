// What C++20's library lacks for lists and maps.
#pragma once

#include <algorithm>
#include <functional>
#include <string_view>
#include <vector>

namespace tilescope {

template <class Item, class List = std::initializer_list<std::string_view>>
bool is_one_of(const Item& item, const List& list) {
  return std::find(list.begin(), list.end(), item) != list.end();
}

/// What `change` gives for each item. It may be a pointer to a member.
template <class List, class Function>
auto mapped(const List& items, Function change) {
  std::vector<std::decay_t<decltype(std::invoke(change, *items.begin()))>> results;
  results.reserve(items.size());
  for (auto&& item : items) results.push_back(std::invoke(change, item));
  return results;
}

template <class Table>
auto found_or(const Table& table, const typename Table::key_type& key,
              const typename Table::mapped_type& fallback) {
  const auto found = table.find(key);
  return found != table.end() ? found->second : fallback;
}

/// The entry of `key`, which `make` gives the first time that it is asked for.
template <class Table, class Function>
auto& remembered(Table& table, const typename Table::key_type& key, Function make) {
  const auto [entry, is_new] = table.try_emplace(key);
  if (is_new) entry->second = make();
  return entry->second;
}

}  // namespace tilescope
