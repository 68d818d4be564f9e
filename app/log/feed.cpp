#include "log/feed.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "platform/traits.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_runs_kept = 5;
constexpr std::size_t most_bookmarks = 1000;
constexpr std::size_t most_warnings_kept = 100;
constexpr std::uint64_t moves_to_check_space = 600;
/// A log that has not grown this long after it was opened is likely an old one, so its last moves need not
/// wait for more. A page has only old ones.
constexpr std::chrono::milliseconds first_silence{300};

}  // namespace

Feed::Feed(FeedSetup setup) : setup_(std::move(setup)), tail_(setup_.log) {
  if (setup_.level) still_level_ = without_moving_platforms(*setup_.level);
  start_reading();
}

void Feed::warn(std::string_view words) {
  constexpr std::string_view heading = "warning: ";
  if (words.starts_with(heading)) words.remove_prefix(heading.size());
  if (!words.empty() && warnings().size() < most_warnings_kept) run_.warnings.emplace_back(words);
}

void Feed::warn_once(std::string_view words) {
  if (!is_one_of(words, warnings())) warn(words);
}

void Feed::add(const JudgedMove& move) {
  RunFindings& found = runs_.back();
  run_.clips.add(move);
  const std::optional<Sighting> sighting = found.incidents.add(move, &run_.clips);
  run_.window.add(move, found.incidents.last_group(), sighting);
  run_.main_box.add(move, sighting);
  ++found.moves;
  if (sighting) ++found.faults;
  if (found.code != move.code) found.code = move.code;
}

void Feed::add(const Bookmark& mark) {
  std::vector<KeptBookmark>& kept = runs_.back().bookmarks;
  if (!main_box().last_move()) return;
  if (kept.size() == most_bookmarks) return warn_once("bookmarks past the limit of 1,000 are left out");
  const JudgedMove& felt = main_box().felt_move();
  kept.push_back({mark.text, run_.clips.clip_of(*main_box().last_move()), main_box().felt_fault(),
                  felt.serial, stop_of(felt)});
}

void Feed::start_reading() {
  runs_.back() = {runs_.back().number, ++reading_};
  run_ = {MainBox(setup_.box)};
  const Warn keep_warning = [this](const std::string& words) { warn(words); };
  const LogWorldSetup world{
      .levels = still_level_ ? std::make_shared<LevelMaps>(*still_level_, keep_warning) : nullptr,
      .space = setup_.space,
      .folder = setup_.game,
      .on_differences = [this](const auto& found) { run_.differences.push_back(found); }};
  const LogJudgeSetup judging{.habits = setup_.habits,
                              .measures = setup_.measures,
                              .tolerance = setup_.tolerance,
                              .on_judged = [this](const JudgedMove& move) { add(move); },
                              .on_mark = [this](const Bookmark& mark) { add(mark); }};
  log_ = std::make_unique<LogRun>(setup_.log.filename().string(), world, judging, keep_warning, before_cut_);
  is_behind_ = true;
}

void Feed::read_again(const GivenHabits& habits, std::optional<double> tolerance) {
  setup_.habits = habits;
  setup_.tolerance = tolerance;
  tail_ = Tail(setup_.log);
  start_reading();
}

void Feed::begin_new_run() {
  before_cut_ = log_->head();
  runs_.back().space = space_advice();
  const std::size_t number = runs_.back().number + 1;
  if (!runs_.back().incidents.all().empty() || !runs_.back().bookmarks.empty()) runs_.emplace_back();
  runs_.back().number = number;
  if (runs_.size() > most_runs_kept) runs_.pop_front();
  start_reading();
}

void Feed::take(const TailPiece& piece) {
  if (piece.starts_over) begin_new_run();
  if (piece.bytes.empty()) return;
  has_grown_ = has_grown_ || run_.has_caught_up;
  // Its last line was taken for whole, and was not.
  if (run_.is_finished) return read_again(setup_.habits, setup_.tolerance);
  run_.last_bytes = Clock::now();
  run_.is_silent = false;
  run_.has_open_line = !piece.bytes.ends_with('\n');
  if (run_.problem.empty()) log_->reader.read(piece.bytes);
}

bool Feed::catch_up() {
  const std::uint64_t judged = log_->judge.counts().total();
  const bool is_silent = Clock::now() - run_.last_bytes > long_silence;
  const bool finishes =
      is_silent && run_.has_open_line && !has_grown_ && !run_.is_finished && run_.problem.empty();
  run_.has_caught_up = true;
  if (finishes) {
    run_.is_finished = true;
    log_->reader.finish();
  }
  const bool is_old_log = is_browser || (!has_grown_ && Clock::now() - run_.last_bytes > first_silence);
  if (is_silent || is_old_log) log_->judge.flush();
  log_->catch_up();
  // Whether the moves fit their map is said once, when there are enough to tell.
  if (judge().counts().total() >= moves_to_check_space && !std::exchange(run_.is_space_checked, true))
    warn(space_advice().words);
  warn_once(log_->world.mover_warning());
  const bool falls_silent = is_silent && !std::exchange(run_.is_silent, true);
  return finishes || falls_silent || log_->judge.counts().total() != judged;
}

bool Feed::read(Clock::time_point deadline) {
  bool has_news = false;
  try {
    do {
      const TailPiece piece = tail_.read();
      has_news = has_news || piece.starts_over || !piece.bytes.empty() || piece.is_missing != is_missing_ ||
                 is_behind_;
      is_missing_ = piece.is_missing;
      take(piece);
      is_behind_ = !piece.bytes.empty();
    } while (is_behind_ && Clock::now() < deadline);
    return (!is_behind_ && catch_up()) || has_news;
  } catch (const Error& error) {
    is_behind_ = false;
    log_->judge.flush();
    return std::exchange(run_.problem, error.what()) != error.what();
  }
}

void Feed::choose_box(const std::string& box) {
  setup_.box = box;
  run_.main_box.choose(box);
}

}  // namespace tilescope
