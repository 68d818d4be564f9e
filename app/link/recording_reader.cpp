#include <map>
#include <utility>

#include "base/csv.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "link/recording.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

constexpr std::array<std::string_view, 8> needed_columns{"x", "y", "w", "h", "dx", "dy", "to_x", "to_y"};
constexpr std::string_view expected_forms =
    "expected JSON Lines, or CSV under a header with x, y, w, h, dx, dy, to_x and to_y";
constexpr std::size_t longest_quiet_banner = 20;
constexpr std::size_t longest_banner = 100000;
constexpr std::size_t most_warnings = 10;

/// A game may log its sizes on every line. A line on which the box moves and keeps its size is just a move,
/// and so is one on which it wants no other.
void drop_idle_resize(LoggedMove& logged) {
  const Solids solids = logged.solids.view();
  const bool has_motion =
      kind_of({.box = logged.from, .move = logged.move, .solids = solids}) != StepKind::move ||
      logged.move != Vec2{};
  if (logged.to_size != logged.from.size || (!has_motion && logged.wanted_size != logged.from.size)) return;
  logged.wanted_size.reset();
  logged.to_size.reset();
}

/// Whether the line has a list under `solids` that may have been meant for us, and was not read.
bool has_unread_solids(const Json& entry, const LoggedMove& logged) {
  const Json solids = entry["solids"];
  if (solids.is(Json::Kind::object)) return solids["at"].is(Json::Kind::array);
  if (!solids.is(Json::Kind::array) || solids.size() == 0 || !logged.solids.view().empty()) return false;
  return (*solids.begin()).is(Json::Kind::array) || (*solids.begin()).is(Json::Kind::object);
}

/// Nothing for a line that only declares habits.
std::optional<RecordedMove> read_json_line(const TextLine& line, const std::string& name, GivenHabits& habits,
                                           std::size_t& first_unread_solids) {
  const std::string_view text = line.text.substr(0, line.text.find_last_not_of(", \t") + 1);
  const JsonDocument document(std::string(text), name, line.number, JsonDocument::Numbers::any);
  const Json entry = document.root();
  if (!entry["from"] && entry["habits"]) {
    habits = read_habits(entry["habits"]);
    return std::nullopt;
  }
  RecordedMove move{entry["box"] ? entry["box"].spelled() : "player",
                    entry["level"] ? entry["level"].spelled() : "", read_logged_move(entry), line.number};
  if (!move.logged.to) entry["to"].pair();
  if (move.logged.wanted_size && !move.logged.to_size) entry["to_size"].pair();
  if (first_unread_solids == 0 && has_unread_solids(entry, move.logged)) first_unread_solids = line.number;
  drop_idle_resize(move.logged);
  move.logged.extras.clear();
  return move;
}

class CsvColumns {
 public:
  /// Whether the line is a header. One that lacks a column throws an Error, and leaves none in force.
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
    columns_.clear();
    if (!missing.empty())
      fail("the header lacks {}; a recording needs x, y, w, h, dx, dy, to_x and to_y", joined(missing, ", "));
    separator_ = separator;
    columns_ = std::move(found);
    header_ = line;
    width_ = names.size();
    return true;
  }

  /// For a line that is no row: it may be the next run's header, perhaps after the cut end of the last run.
  /// Returns whether it is a header and nothing else.
  bool take_later_header(std::string_view line) {
    if (line.ends_with(header_)) return false;
    std::size_t start = 0;
    for (const std::string_view field : split_fields(line, guess_separator(line))) {
      const std::size_t digits = std::min(field.find_first_not_of("0123456789.-"), field.size());
      if (digits > 0) start = static_cast<std::size_t>(field.data() - line.data()) + digits;
    }
    line.remove_prefix(start);
    if (start > 0 && line.starts_with(separator_)) line.remove_prefix(1);
    return take_header(line) && start == 0;
  }

  bool has_header() const { return !columns_.empty(); }

  /// Nothing for a row with no content, or the header again.
  std::optional<RecordedMove> read(const TextLine& line) {
    fields_ = split_fields(line.text, separator_);
    const bool is_comment = trimmed(line.text).starts_with('#') && fields_.size() < needed_columns.size();
    if (fields_.empty() || is_comment || line.text == header_) return std::nullopt;
    if (line.text.ends_with(header_)) fail("it is cut off, and the next run starts on the same line");
    if (fields_.size() == 1) fail("it is not a move: {}", excerpt(line.text));
    if (fields_.size() > width_)
      fail("it has {} fields, and the header {}; is a comma also the decimal mark?", fields_.size(), width_);
    LoggedMove logged{{any_pair("x", "y"), pair("w", "h")}, any_pair("dx", "dy"), any_pair("tox", "toy")};
    if (!field("triedx").empty() || !field("triedy").empty()) logged.tried = pair("triedx", "triedy");
    if (!field("frame").empty())
      logged.game_frame = static_cast<std::int64_t>(std::clamp(number("frame"), -0x1p53, 0x1p53));
    logged.ignore_one_way = is_on("ignoreoneway");
    logged.skip = is_on("skip");
    logged.report = {.blocked = sides_in("blocked"), .grounded = truth_of("grounded")};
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

  std::optional<bool> truth_of(std::string_view name) const {
    const std::string word = lowercase(field(name));
    if (word == "1" || word == "true" || word == "yes") return true;
    return word == "0" || word == "false" || word == "no" ? std::optional(false) : std::nullopt;
  }

  bool is_on(std::string_view name) const {
    if (!field(name).empty() && !truth_of(name)) reject(name, "true, false, 1 or 0");
    return truth_of(name).value_or(false);
  }

  /// "bottom left", or "none". Nothing for other words, since a game may mean something else by the column.
  std::optional<Sides> sides_in(std::string_view name) const {
    const std::string text = lowercase(field(name));
    if (text.empty()) return std::nullopt;
    Sides sides = 0;
    for (const std::string_view word : words_of(text)) {
      if (side_from_name(word) == 0 && word != "none") return std::nullopt;
      sides |= side_from_name(word);
    }
    return sides;
  }

  char separator_ = ',';
  std::string header_;
  std::size_t width_ = 0;
  std::map<std::string, std::size_t, std::less<>> columns_;
  std::vector<std::string_view> fields_;
};

/// Reads lines of either form, since a game's other output may look like the start of one.
struct LineReader {
  const std::string& name;
  CsvColumns csv{};
  GivenHabits habits{};
  bool met_json = false;
  std::size_t banner_lines = 0;
  std::size_t first_unread_solids = 0;  // A line's number.

  bool has_begun() const { return met_json || csv.has_header(); }

  std::optional<RecordedMove> read_csv(const TextLine& line) {
    if (!csv.has_header()) {
      if (csv.take_header(line.text)) return std::nullopt;
      fail("it is not a move: {}", excerpt(line.text));
    }
    try {
      return csv.read(line);
    } catch (const Error&) {
      if (csv.take_later_header(line.text)) return std::nullopt;
      throw;
    }
  }

  /// Nothing for a line that needs no remark. Throws an Error, with its place, for one that does.
  std::optional<RecordedMove> read(const TextLine& line, bool in_banner) {
    const std::string_view text = trimmed(line.text);
    if (text.starts_with('{') && text != "{") {
      std::optional<RecordedMove> move = read_json_line(line, name, habits, first_unread_solids);
      met_json = met_json || move;
      return move;
    }
    const bool is_comment = (met_json && text.starts_with('#')) || text.starts_with("//");
    if ((text.empty() && !line.too_long) || is_comment || text.starts_with("```") || text == "[" ||
        text == "]")
      return std::nullopt;
    try {
      if (line.too_long) fail("it is longer than the limit of 1 MiB");
      if (text == "{") fail("a recording has each move on one line, and this JSON is spread over several");
      if (!in_banner) return read_csv(line);
      if (!csv.take_header(line.text)) ++banner_lines;
      return std::nullopt;
    } catch (const Error& error) {
      fail("{}:{}: {}", name, line.number, error.what());
    }
  }
};

/// Tells of the first few skipped lines, once it is clear that the file is a recording at all.
struct SkippedLines {
  const Warn& warn;
  std::size_t count = 0;
  std::vector<std::string> untold{};

  void add(std::string cause) {
    if (++count <= most_warnings) untold.push_back(std::move(cause));
  }

  void tell() {
    for (const std::string& cause : std::exchange(untold, {})) warn("skipped " + cause);
  }
};

}  // namespace

std::size_t read_recording(std::istream& stream, const std::string& name, const TakeMove& take,
                           const Warn& warn) {
  LineReader reader{name};
  SkippedLines skipped{warn};
  bool begun = false;
  std::size_t moves = 0;
  const auto skip = [&](const TextLine& line, std::string_view cause) {
    skipped.add(fmt::format("{}:{}: {}", name, line.number, cause));
  };
  const auto read_line = [&](const TextLine& line) {
    begun = begun || reader.has_begun();
    if (!begun && line.number > longest_banner)
      fail("no move within the limit of 100,000 lines from its start; {}", expected_forms);
    std::optional<RecordedMove> move;
    try {
      move = reader.read(line, !begun);
    } catch (const Error& error) {
      const bool is_cut = !line.ended && moves > 0 && !trimmed(line.text).ends_with('}');
      is_cut ? skip(line, "the last line is cut off") : skipped.add(error.what());
    }
    if (!move) return;
    move->habits = reader.habits;
    // Once a position is NaN it stays so, and only the move that made it so can be judged.
    const bool finite = is_finite(move->logged.from.at) && is_finite(move->logged.move);
    const std::string problem = finite ? take(*move) : "the start or move is not a finite number";
    if (!problem.empty()) return skip(line, problem);
    ++moves;
    skipped.tell();
  };
  at_place(name, [&] {
    for_each_line(stream, read_line);
    if (moves == 0 && skipped.count > 0) throw Error(skipped.untold.front());
    if (moves == 0) fail("it has no moves; {}", expected_forms);
  });
  skipped.tell();
  if (skipped.count > most_warnings)
    warn(fmt::format("{}: skipped {} in all", name, counted(skipped.count, "line")));
  if (reader.banner_lines > longest_quiet_banner)
    warn(fmt::format("{}: passed over {} before the recording begins", name,
                     counted(reader.banner_lines, "line")));
  if (reader.first_unread_solids > 0)
    warn(fmt::format(
        R"({}:{}: "solids" is passed over, since it is not like [{{"at": [x, y], "size": [w, h]}}])", name,
        reader.first_unread_solids));
  return skipped.count;
}

std::size_t read_recording(const Path& path, const TakeMove& take, const Warn& warn) {
  return read_recording(*open_for_reading(path), path.string(), take, warn);
}

bool looks_like_recording(const Path& path) {
  std::string start(65536, '\0');
  const std::unique_ptr<std::istream> stream = open_for_reading(path);
  stream->read(start.data(), static_cast<std::streamsize>(start.size()));
  start.resize(static_cast<std::size_t>(stream->gcount()));
  const std::string text = lowercase(decode_text(start));
  // A level may hold its game's code or fields, with any names in them.
  for (const char* mark : {"[gd_scene", "pico-8 cartridge", "\"gmroom\"", "\"ogmoversion\"", "<map "}) {
    if (contains(text, mark)) return false;
  }
  return !contains(text, "\"tilescope\"") &&
         (contains(text, "to_x") || (contains(text, "\"from\"") && contains(text, "\"move\"")));
}

}  // namespace tilescope
