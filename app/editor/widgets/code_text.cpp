#include "editor/widgets/code_text.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_history_bytes = std::size_t{64} << 20U;
constexpr double pause_in_typing = 1;
constexpr std::size_t tab_columns = 4;

}  // namespace

TextChange change_between(std::string_view before, std::string_view after) {
  const auto start = static_cast<std::size_t>(
      std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first - before.begin());
  before.remove_prefix(start);
  after.remove_prefix(start);
  const auto same = static_cast<std::size_t>(
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin());
  return {start, start + before.size() - same, start + after.size() - same};
}

void CodeText::take(const std::string& text, const Path& file, double seconds) {
  const bool is_first = starts_.empty();
  if (!is_first && text == text_) return;
  const TextChange change = change_between(text_, text);
  const bool is_typed = change.old_end + change.new_end - 2 * change.start == 1 &&
                        (change.new_end == change.start || text[change.start] != '\n');
  const bool goes_on = is_typed && last_typed_ && seconds - *last_typed_ < pause_in_typing;
  if (!is_first && !goes_on) done_.push_back(text_);
  last_typed_ = is_typed ? std::optional(seconds) : std::nullopt;
  std::size_t bytes = 0;
  for (const std::string& older : done_) bytes += older.size();
  for (; bytes > most_history_bytes; done_.pop_front()) bytes -= done_.front().size();
  undone_.clear();
  file_ = file;
  text_ = text;
  index();
}

std::size_t CodeText::step(std::deque<std::string>& from, std::deque<std::string>& to) {
  to.push_back(std::exchange(text_, std::move(from.back())));
  from.pop_back();
  last_typed_.reset();
  index();
  return change_between(to.back(), text_).new_end;
}

void CodeText::index() {
  starts_.clear();
  columns_ = 0;
  for (std::size_t start = 0; const std::string_view one : split(text_, '\n')) {
    starts_.push_back(start);
    start += one.size() + 1;
    columns_ = std::max(columns_,
                        one.size() + tab_columns * static_cast<std::size_t>(std::ranges::count(one, '\t')));
  }
  spans_ = spans_of(text_, file_);
  searched_.reset();
}

std::string_view CodeText::line(std::size_t line) const {
  const std::size_t end = line + 1 < starts_.size() ? starts_[line + 1] - 1 : text_.size();
  return std::string_view(text_).substr(starts_[line], end - starts_[line]);
}

std::size_t CodeText::line_at(std::size_t offset) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin()) - 1;
}

const std::vector<std::size_t>& CodeText::matches(const std::string& wanted) {
  if (std::exchange(searched_, wanted) == wanted) return matches_;
  matches_.clear();
  const std::string whole = lowercase(text_);
  const std::string part = lowercase(wanted);
  for (std::size_t at = 0; !part.empty() && (at = whole.find(part, at)) != std::string::npos;
       at += part.size())
    matches_.push_back(at);
  return matches_;
}

}  // namespace tilescope
