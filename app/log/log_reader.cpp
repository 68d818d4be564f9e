#include "log/log_reader.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "log/log_kind.hpp"

namespace tilescope {
namespace {

constexpr std::string_view expected_forms =
    "expected JSON Lines, or CSV under a header with x, y, w, h, dx, dy, to_x and to_y";
constexpr std::size_t longest_quiet_banner = 20;
constexpr std::size_t longest_banner = 100000;
constexpr std::size_t longest_plain_line = std::size_t{1} << 20U;
constexpr std::size_t most_warnings = 10;

/// Whether a line that could not be read is whole, and was meant as a move or as a part of the map.
bool is_whole_entry(std::string_view line) {
  const std::string_view json = json_in(line);
  return (is_move_line(json) || is_map_line(json) || is_change_line(json)) && json.ends_with('}');
}

}  // namespace

LogReader::LogReader(std::string name, TakeEntry take, Warn warn, const std::string& csv_header)
    : name_(std::move(name)), take_(std::move(take)), warn_(std::move(warn)) {
  csv_.take_header(csv_header);
}

std::vector<LogEntry> LogReader::read_json(const TextLine& line, std::string_view json) {
  // Blanks stand in for a prefix, so that an error's column is that of the file.
  std::string text(static_cast<std::size_t>(json.data() - line.text.data()), ' ');
  const JsonDocument document(std::move(text.append(json)), name_, line.number, JsonDocument::Numbers::any);
  std::vector<LogEntry> entries =
      at_place(name_, [&] { return read_entries(document.root(), key_warnings_); });
  if (auto* move = std::get_if<RecordedMove>(&entries.front())) {
    met_json_ = true;
    move->line = line.number;
  }
  return entries;
}

std::vector<LogEntry> LogReader::read_csv(const TextLine& line) {
  std::vector<LogEntry> entries;
  if (!csv_.has_header()) {
    if (csv_.take_header(line.text)) return entries;
    if (has_begun_) fail("it is not a move: {}", excerpt(line.text));
    ++banner_lines_;
    return entries;
  }
  try {
    if (std::optional<RecordedMove> move = csv_.read(line, name_, key_warnings_))
      entries.emplace_back(std::move(*move));
  } catch (const Error&) {
    if (!csv_.take_later_header(line.text)) throw;
  }
  return entries;
}

/// Takes either form on any line, since a game's other output may look like the start of one. It gives none
/// for a line that needs no remark, and throws an Error, with its place, for one that does.
std::vector<LogEntry> LogReader::parse(const TextLine& line) {
  const std::string_view text = trimmed(line.text);
  const bool is_too_long = line.too_long || (text.size() > longest_plain_line && !is_map_line(text));
  if (const std::string_view json = json_in(text); !json.empty() && !is_too_long)
    return read_json(line, json);
  const bool is_comment = (met_json_ && text.starts_with('#')) || text.starts_with("//");
  if ((text.empty() && !is_too_long) || is_comment || text.starts_with("```") || text == "[" || text == "]")
    return {};
  try {
    if (is_too_long) fail("it is longer than the limit of 1 MiB, or 64 MiB for a map");
    if (text == "{") fail("a log has each move on one line, and this JSON is spread over several");
    return read_csv(line);
  } catch (const Error& error) {
    fail("{}:{}: {}", name_, line.number, error.what());
  }
}

/// As parse(), but a bad line is skipped.
std::vector<LogEntry> LogReader::entries_of(const TextLine& line) {
  try {
    return parse(line);
  } catch (const Error& error) {
    const bool is_cut = !line.ended && moves_ > 0 && !trimmed(line.text).ends_with('}');
    skip(is_cut ? fmt::format("{}:{}: the last line is cut off", name_, line.number) : error.what());
    // A game that was killed in the middle of a line may have appended its next run.
    const std::size_t next_run = line.text.rfind(R"({"tilescope")");
    if (!line.too_long && next_run != std::string_view::npos &&
        contains(line.text.substr(0, next_run), "{\"")) {
      TextLine rest = line;
      rest.text.remove_prefix(next_run);
      return entries_of(rest);
    }
    const bool may_be_map = line.too_long || is_map_line(line.text);
    if (!is_cut && (may_be_map || is_whole_entry(line.text) || csv_.looks_like_row(line.text))) {
      dropped_.add(line.number);
    } else if (!is_cut && (has_part_of_move(line.text) || csv_.has_part_of_row(line.text))) {
      broken_.add(line.number);
    }
    if (may_be_map) return {RecordedLevel()};
    return {};
  }
}

void LogReader::skip(std::string cause) {
  if (++skipped_ <= most_warnings) untold_.push_back(std::move(cause));
}

/// Once a position is NaN it stays so, and only the move that made it so is the fault.
bool LogReader::stays_not_finite(const RecordedMove& move) {
  const bool starts_finite = is_finite(move.logged.from.at);
  if (!starts_finite && boxes_gone_.contains(move.box)) return true;
  if (starts_finite && is_finite(move.logged.to.value_or(Vec2{}))) {
    boxes_gone_.erase(move.box);
  } else if (boxes_gone_.size() < box_limit) {
    boxes_gone_.insert(move.box);
  }
  return false;
}

void LogReader::take_line(const TextLine& line) {
  has_begun_ = has_begun_ || met_json_ || csv_.has_header();
  if (!has_begun_ && line.number > longest_banner)
    fail("no move within the limit of 100,000 lines from its start; {}", expected_forms);
  for (LogEntry& entry : entries_of(line)) {
    const auto* move = std::get_if<RecordedMove>(&entry);
    // A name can do without an accent, but names in another alphabet would all look alike.
    if (move != nullptr && contains(move->box, "\uFFFD\uFFFD"))
      fail("line {}: the box's name is not Unicode. Have the game write its log as UTF-8", line.number);
    const bool is_lost = move != nullptr && stays_not_finite(*move);
    const std::string problem = is_lost ? "the start or move is not a finite number" : take_(entry);
    if (!problem.empty()) {
      skip(fmt::format("{}:{}: {}", name_, line.number, problem));
      dropped_.add(line.number);
    } else if (move != nullptr) {
      ++moves_;
    }
  }
  if (moves_ > 0) tell_skipped();
}

void LogReader::read(std::string_view bytes) {
  at_place(name_, [&] { splitter_.add(bytes, [&](const TextLine& line) { take_line(line); }); });
}

void LogReader::finish() {
  at_place(name_, [&] {
    splitter_.finish([&](const TextLine& line) { take_line(line); });
    if (moves_ == 0 && !untold_.empty()) throw Error(untold_.front());
    if (moves_ == 0) fail("it has no moves; {}", expected_forms);
  });
  if (skipped_ > most_warnings) warn_(fmt::format("{}: skipped {} in all", name_, counted(skipped_, "line")));
  if (banner_lines_ > longest_quiet_banner)
    warn_(fmt::format("{}: passed over {} before the log begins", name_, counted(banner_lines_, "line")));
}

void LogReader::tell_skipped() {
  for (const std::string& cause : std::exchange(untold_, {})) warn_("skipped " + cause);
  for (const std::string& warning : key_warnings_.take()) warn_(warning);
}

DroppedLines LogReader::dropped_lines() const {
  // A game that is killed breaks one line. More than a few mean that it writes its moves wrongly.
  if (broken_.count <= 1 + moves_ / 100) return dropped_;
  return {dropped_.count + broken_.count,
          dropped_.count > 0 ? std::min(dropped_.first, broken_.first) : broken_.first};
}

}  // namespace tilescope
