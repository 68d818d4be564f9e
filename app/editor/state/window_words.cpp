#include "editor/state/window_words.hpp"

#include <cctype>

#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/traits.hpp"

namespace tilescope {
namespace {

bool is_flag(std::string_view word) {
  return word.size() > 2 && word.starts_with("--") && std::islower(static_cast<unsigned char>(word[2])) != 0;
}

}  // namespace

std::string with_short_paths(std::string message) {
  if (!is_browser) return message;
  const std::string home = home_folder().string() + "/";
  for (std::size_t at = 0; (at = message.find(home, at)) != std::string::npos;) {
    const bool starts_path = at == 0 || contains(" \n:(\"'", message.substr(at - 1, 1));
    if (starts_path) message.erase(at, home.size());
    at += starts_path ? 0 : 1;
  }
  return message;
}

std::string solver_words(std::string message) {
  constexpr std::string_view flag = "--timeout or ";
  if (const std::size_t at = message.find(flag); at != std::string::npos) message.erase(at, flag.size());
  return with_short_paths(std::move(message));
}

std::string with_field_names(std::string message) {
  for (std::size_t at = 0; (at = message.find("--", at)) != std::string::npos; ++at) {
    const std::string word = message.substr(at, message.find(' ', at) - at);
    const bool starts_word = at == 0 || message[at - 1] == ' ';
    if (starts_word && is_flag(word) && word.ends_with(':'))
      message.replace(at, word.size(), capitalised(word.substr(2)));
  }
  return message;
}

std::string without_flags(const std::string& whole) {
  const std::string named = with_field_names(whole);
  std::string_view message = named;
  std::string kept;
  for (bool was_dropped = false; !message.empty();) {
    const std::size_t stop = std::min(message.find(". "), message.find("; "));
    const std::string_view clause = message.substr(0, stop == std::string_view::npos ? stop : stop + 2);
    message.remove_prefix(clause.size());
    const bool names_flag = std::ranges::any_of(words_of(clause), is_flag);
    if (!names_flag) kept += was_dropped ? capitalised(std::string(clause)) : std::string(clause);
    if (names_flag && kept.ends_with("; ")) kept.replace(kept.size() - 2, 2, ". ");
    was_dropped = names_flag;
  }
  return with_short_paths(std::string(trimmed(kept)));
}

}  // namespace tilescope
