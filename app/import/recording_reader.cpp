#include <fstream>
#include <map>
#include <utility>

#include "base/csv.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "import/recording.hpp"
#include "scene/scene_file.hpp"

namespace tilescope {
namespace {

constexpr std::array<std::string_view, 8> needed_columns{"x", "y", "w", "h", "dx", "dy", "to_x", "to_y"};
constexpr std::size_t most_lines_before_header = 20;

/// printf writes nan and inf, which JSON does not have.
std::string with_nulls(std::string_view line) {
  std::string text;
  for (std::size_t at = 0; at < line.size(); ++at) {
    text += line[at];
    if (line[at] != '[' && line[at] != ',') continue;
    const std::size_t end = std::min(line.find_first_of(",]\"", at + 1), line.size());
    const std::string word = simplified(line.substr(at + 1, end - at - 1));
    if (!word.starts_with("nan") && !word.starts_with("inf")) continue;
    text += "null";
    at = end - 1;
  }
  return text;
}

RecordedMove read_json_line(const TextLine& line, const std::string& name) {
  const std::string_view text = line.text.substr(0, line.text.find_last_not_of(", \t") + 1);
  const bool odd_numbers =
      contains(text, "nan") || contains(text, "inf") || contains(text, "NaN") || contains(text, "Inf");
  const JsonDocument document(odd_numbers ? with_nulls(text) : std::string(text), name, line.number);
  const Json entry = document.root();
  const auto is_nan = [&](const char* key) { return odd_numbers && contains(entry[key].dump(), "null"); };
  if (is_nan("from") || is_nan("move")) return {"", "", {{{NAN, NAN}, {}}, {}}, line.number};
  RecordedMove move{entry["box"] ? entry["box"].spelled() : "player",
                    entry["level"] ? entry["level"].spelled() : "", read_logged_move(entry), line.number};
  if (!move.logged.to) entry["to"].pair();
  move.logged.extras.clear();
  return move;
}

class CsvColumns {
 public:
  /// Whether the line is the header.
  bool take_header(std::string_view line) {
    const char separator = guess_separator(line);
    std::map<std::string, std::size_t, std::less<>> found;
    const std::vector<std::string_view> names = split_fields(line, separator);
    for (std::size_t column = 0; column < names.size(); ++column)
      found.emplace(simplified(names[column]), column);
    std::vector<std::string> missing;
    for (const std::string_view needed : needed_columns) {
      if (!found.contains(simplified(needed))) missing.emplace_back(needed);
    }
    if (missing.size() > needed_columns.size() / 2) return false;
    if (!missing.empty())
      fail("the header lacks {}; a recording needs x, y, w, h, dx, dy, to_x and to_y", joined(missing, ", "));
    separator_ = separator;
    columns_ = std::move(found);
    header_ = line;
    width_ = names.size();
    return true;
  }

  bool has_header() const { return !columns_.empty(); }

  /// Nothing for a row with no content, or the header again.
  std::optional<RecordedMove> read(const TextLine& line) {
    fields_ = split_fields(line.text, separator_);
    const bool is_comment = trimmed(line.text).starts_with('#') && fields_.size() < needed_columns.size();
    if (fields_.empty() || is_comment || line.text == header_) return std::nullopt;
    if (fields_.size() > width_)
      fail("it has {} fields, and the header {}; is a comma also the decimal mark?", fields_.size(), width_);
    LoggedMove logged{{any_pair("x", "y"), pair("w", "h")}, any_pair("dx", "dy"), any_pair("tox", "toy")};
    if (!field("triedx").empty() || !field("triedy").empty()) logged.tried = pair("triedx", "triedy");
    if (!field("frame").empty())
      logged.game_frame = static_cast<std::int64_t>(std::clamp(number("frame"), -0x1p53, 0x1p53));
    logged.ignore_one_way = is_on("ignoreoneway");
    logged.skip = is_on("skip");
    return RecordedMove{std::string(field("box").empty() ? "player" : field("box")),
                        std::string(field("level")), logged, line.number, !line.ended};
  }

 private:
  std::string_view field(std::string_view name) const {
    const auto column = columns_.find(name);
    return column != columns_.end() && column->second < fields_.size() ? fields_[column->second] : "";
  }

  [[noreturn]] void reject(std::string_view name, std::string_view wanted) const {
    const auto column = columns_.find(name);
    const std::string_view title =
        column != columns_.end() ? split_fields(header_, separator_)[column->second] : name;
    fail("column {}: expected {}, found {}", excerpt(title), wanted,
         field(name).empty() ? "nothing" : excerpt(field(name)));
  }

  double number(std::string_view name) const {
    if (const std::optional<double> plain = parse_number(field(name))) return *plain;
    // A comma inside a field can only be a decimal mark.
    std::string text(field(name));
    std::replace(text.begin(), text.end(), ',', '.');
    if (text.starts_with("\xE2\x88\x92")) text.replace(0, 3, "-");
    const std::optional<double> value = parse_number(text);
    if (!value) reject(name, "a number");
    return *value;
  }

  /// A game's numbers may have become NaN.
  double any_number(std::string_view name) const {
    const std::string word = simplified(field(name));
    return word.starts_with("nan") || word.starts_with("inf") ? NAN : number(name);
  }

  Vec2 pair(std::string_view x, std::string_view y) const { return {number(x), number(y)}; }

  Vec2 any_pair(std::string_view x, std::string_view y) const { return {any_number(x), any_number(y)}; }

  bool is_on(std::string_view name) const {
    const std::string word = lowercase(field(name));
    if (word == "1" || word == "true" || word == "yes") return true;
    if (!word.empty() && word != "0" && word != "false" && word != "no") reject(name, "true, false, 1 or 0");
    return false;
  }

  char separator_ = ',';
  std::string header_;
  std::size_t width_ = 0;
  std::map<std::string, std::size_t, std::less<>> columns_;
  std::vector<std::string_view> fields_;
};

}  // namespace

void read_recording(std::istream& stream, const std::string& name,
                    const std::function<void(RecordedMove&)>& visit, const Warn& warn) {
  CsvColumns csv;
  bool is_json = false;
  bool met_nan = false;
  std::size_t moves = 0;
  std::size_t passed_over = 0;
  const auto parse = [&](const TextLine& line) -> std::optional<RecordedMove> {
    const std::string_view text = trimmed(line.text);
    if (text.empty() || (is_json && text.starts_with('#')) || text.starts_with("//") ||
        text.starts_with("```") || text == "[" || text == "]")
      return std::nullopt;
    is_json = is_json || (!csv.has_header() && text.starts_with('{'));
    if (text == "{")
      fail("{}:{}: a recording has each move on one line, and this JSON is spread over several", name,
           line.number);
    if (is_json) return read_json_line(line, name);
    try {
      if (csv.has_header()) return csv.read(line);
      if (csv.take_header(line.text) || ++passed_over <= most_lines_before_header) return std::nullopt;
      fail("expected JSON Lines, or CSV under a header with x, y, w, h, dx, dy, to_x and to_y");
    } catch (const Error& error) {
      fail("{}:{}: {}", name, line.number, error.what());
    }
  };
  at_place(name, [&] {
    for_each_line(stream, [&](const TextLine& line) {
      std::optional<RecordedMove> move;
      try {
        move = parse(line);
      } catch (const Error&) {
        if (line.ended || moves == 0 || trimmed(line.text).ends_with('}')) throw;
        warn(fmt::format("{}:{}: the last line is cut off, so the log is read up to there", name,
                         line.number));
      }
      if (!move) return;
      // Once a position is NaN it stays so, and only the move that made it so can be judged.
      if (!is_finite(move->logged.from.at) || !is_finite(move->logged.move)) {
        if (!std::exchange(met_nan, true))
          warn(fmt::format("{}:{}: the start or move is not a finite number; such lines are left out", name,
                           line.number));
        return;
      }
      ++moves;
      visit(*move);
    });
    if (moves == 0)
      fail(
          "it has no moves; expected JSON Lines, or CSV under a header with x, y, w, h, dx, dy, to_x and "
          "to_y");
  });
}

void read_recording(const Path& path, const std::function<void(RecordedMove&)>& visit, const Warn& warn) {
  require_readable(path);
  std::ifstream stream(path, std::ios::binary);
  read_recording(stream, path.string(), visit, warn);
}

bool looks_like_recording(const Path& path) {
  std::string start(4096, '\0');
  std::ifstream stream(path, std::ios::binary);
  start.resize(static_cast<std::size_t>(
      stream.read(start.data(), static_cast<std::streamsize>(start.size())).gcount()));
  const std::string text = lowercase(decode_text(start));
  return !contains(text, "\"tilescope\"") &&
         (contains(text, "to_x") || (contains(text, "\"from\"") && contains(text, "\"move\"")));
}

}  // namespace tilescope
