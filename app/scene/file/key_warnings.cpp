#include "scene/file/key_warnings.hpp"

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_key_warnings = 32;

/// Whether one letter is added, missing or wrong, or two are swapped.
bool is_one_slip_apart(std::string_view a, std::string_view b) {
  while (!a.empty() && b.starts_with(a.front())) a.remove_prefix(1), b.remove_prefix(1);
  while (!a.empty() && b.ends_with(a.back())) a.remove_suffix(1), b.remove_suffix(1);
  const bool is_swap = a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0];
  return is_swap || (a.size() <= 1 && b.size() <= 1);
}

std::string advice_on(std::string_view name, const KnownNames& known) {
  for (const std::string_view meant : known.names) {
    // Nearly any short word is one slip from "to" or "at".
    if (std::max(name.size(), meant.size()) > 2 && is_one_slip_apart(simplified(name), simplified(meant)))
      return fmt::format(R"(. Did you mean "{}"?)", meant);
  }
  return known.advice.empty() ? "" : fmt::format(". {}", known.advice);
}

}  // namespace

bool KeyWarnings::is_first(std::string topic) {
  return topics_.size() < most_key_warnings && topics_.insert(std::move(topic)).second;
}

void KeyWarnings::pass_over(std::string_view key, std::string_view why) {
  if (is_first(std::string(key))) untold_.push_back(fmt::format("{}, so it is passed over", why));
}

void KeyWarnings::check_name(std::string_view name, const KnownNames& known,
                             const std::optional<Json>& place) {
  if (is_one_of(name, known.names)) return;
  const std::string refusal = fmt::format("{} {}", known.refusal, excerpt(name));
  if (!is_first(refusal)) return;
  untold_.push_back(fmt::format("{}, so it is passed over{}", place ? place->complaint(refusal) : refusal,
                                advice_on(name, known)));
}

void KeyWarnings::check_keys(const Json& object, const KnownNames& known) {
  for (const auto& member : object.members()) check_name(member.first, known, object);
}

}  // namespace tilescope
