#include "explore/game_run.hpp"

#include "base/lists.hpp"
#include "base/pause.hpp"
#include "base/points.hpp"
#include "base/text.hpp"
#include "explore/game_files.hpp"
#include "platform/system.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_error_lines = 8;
/// Loading takes longer than a few hundred frames.
constexpr int timeouts_to_start = 6;

std::string settings_lines(const ReadyGame& game, const RunSetup& setup) {
  std::string text = fmt::format("seed\t{}\nfrom\t{}\n", setup.seed, setup.logged_from);
  if (!game.spec.player.empty()) text += fmt::format("player\t{}\n", game.spec.player);
  if (setup.is_peaceful) text += "peace\t1\n";
  if (setup.has_window) text += "window\t1\n";
  if (setup.is_by_hand) text += fmt::format("record\t1\nkeys\t{}\n", joined(game.keys, "\t"));
  return text;
}

}  // namespace

GameRun::GameRun(const ReadyGame& game, RunSetup setup, Clock::duration timeout)
    : game_(game), setup_(std::move(setup)), timeout_(timeout) {}

Launch GameRun::launch() const {
  const Path& folder = folder_.path();
  Launch launch{
      .arguments = game_.arguments, .folder = game_.copy(), .environment = saves_in(folder / "saves")};
  std::map<std::string, std::string>& variables = launch.environment;
  // LÖVE cannot open every absolute path on Windows.
  variables["TILESCOPE_RUN"] =
      game_.engine == GameEngine::love ? path_from(game_.copy(), folder) : folder.string();
  // In Godot it is the driver that logs, and a kit of the game's own must not write there too.
  variables["TILESCOPE_LOG"] = (game_.engine == GameEngine::godot ? folder / "own.jsonl" : log()).string();
  if (game_.engine == GameEngine::pygame) {
    const std::optional<std::string> others = environment_value("PYTHONPATH");
    variables["PYTHONPATH"] =
        (game_.scratch->path() / "python").string() + (others ? (is_windows ? ";" : ":") + *others : "");
    variables["PYTHONHASHSEED"] = "0";
  }
  if (setup_.has_window) return launch;
  if (game_.engine == GameEngine::godot) launch.arguments.insert(launch.arguments.begin() + 1, "--headless");
  variables.insert({{"SDL_VIDEODRIVER", "dummy"}, {"SDL_AUDIODRIVER", "dummy"}, {"ALSOFT_DRIVERS", "null"}});
  return launch;
}

void GameRun::take_report(const std::vector<std::string_view>& words) {
  const auto word = [&](std::size_t index) { return std::string(index < words.size() ? words[index] : ""); };
  const auto number = [&](std::size_t index) { return parse_integer(word(index)).value_or(0); };
  const std::string kind = word(0);
  if (kind == "frames") deadline_ = Clock::now() + timeout_;
  if (kind == "frames") report_.frames = number(1);
  if (kind == "done") report_.is_done = true;
  if (kind == "body") report_.bodies.push_back(word(1));
  if (kind == "mover") report_.movers[word(1)] = as_vec(Cell{number(2), number(3)});
  if (kind == "unknown") report_.unknown.insert(word(1));
  if (kind == "player") {
    report_.player = word(1);
    report_.stretches.push_back({word(2), number(3)});
  }
  if (kind == "keys" && words.size() > 1 && !report_.stretches.empty())
    report_.stretches.back().keys[number(1)] = KeyNames(words.begin() + 2, words.end());
}

/// Godot's first errors cause the later ones, and a traceback ends with its cause.
void GameRun::take_errors(const TextLine& line) {
  const std::string_view text = trimmed(line.text);
  const bool is_godot = game_.engine == GameEngine::godot;
  const bool is_of_game = contains(text, "ERROR") || (text.starts_with("at:") && contains(text, "res://"));
  if (text.empty() || text.starts_with("AL lib") ||
      (is_godot && (!is_of_game || contains(text, "at exit") || errors_.size() == most_error_lines)) ||
      is_one_of(text, errors_))
    return;
  errors_.emplace_back(text.substr(0, 300));
  if (errors_.size() > most_error_lines) errors_.pop_front();
}

std::string GameRun::last_words() const {
  std::string text;
  for (const std::string& line : errors_) text += "\n  " + line;
  return text.empty() ? "" : " It printed:" + text;
}

void GameRun::end() {
  child_.reset();
  is_over_ = true;
}

bool GameRun::poll(std::chrono::milliseconds patience) {
  if (is_over_) return false;
  if (!child_) {
    write_file(folder_.path() / "plan.txt", settings_lines(game_, setup_) + plan_lines(setup_.plan));
    child_.emplace(launch());
    child_->close_input();
    deadline_ = Clock::now() + timeouts_to_start * timeout_;
  }
  std::string_view no_input;
  std::string output;
  std::string errors;
  const bool is_running = child_->exchange(no_input, output, errors, patience);
  const Child::Ending ending = is_running ? Child::Ending() : child_->finish(errors, std::chrono::seconds(5));
  error_lines_.add(errors, std::bind_front(&GameRun::take_errors, this));
  for (TailPiece piece; !(piece = report_file_.read()).bytes.empty();)
    report_lines_.add(piece.bytes, [&](const TextLine& line) { take_report(split(line.text, '\t')); });
  const bool hangs = is_running && !setup_.is_by_hand && Clock::now() > deadline_;
  // An engine may take long to close, or crash as it does.
  if (is_running && !hangs && !report_.is_done) return true;
  if (!report_.is_done && hangs)
    failure_ =
        fmt::format("made no progress for {} s", brief(std::chrono::duration<double>(timeout_).count()));
  if (!report_.is_done && ending.status != 0) failure_ = ending.description;
  end();
  return false;
}

std::shared_ptr<GameRun> RunQueue::add(RunSetup setup, bool is_urgent) {
  auto run = std::make_shared<GameRun>(game_, std::move(setup), timeout_);
  waiting_.insert(is_urgent ? waiting_.begin() : waiting_.end(), run);
  return run;
}

void RunQueue::poll_others(const GameRun& followed) {
  const auto is_other = [&](const std::weak_ptr<GameRun>& held) {
    const std::shared_ptr<GameRun> run = held.lock();
    return run && run.get() != &followed && !run->is_over();
  };
  std::erase_if(running_,
                [&](const std::weak_ptr<GameRun>& run) { return !is_other(run) || !run.lock()->poll(); });
  while (!waiting_.empty() && running_.size() + (followed.is_over() ? 0 : 1) < jobs_) {
    if (is_other(waiting_.front())) running_.push_back(waiting_.front());
    waiting_.pop_front();
  }
}

void RunQueue::follow(GameRun& run, const std::function<void(std::string_view)>& take) {
  constexpr std::chrono::milliseconds pause{4};
  Tail log(run.log());
  for (bool is_behind = true;;) {
    throw_if_stopped(stop_);
    const bool is_running = run.poll(is_behind ? std::chrono::milliseconds() : pause);
    poll_others(run);
    const TailPiece piece = log.read();
    is_behind = !piece.bytes.empty();
    if (!is_behind && !is_running) return;
    take(piece.bytes);
  }
}

}  // namespace tilescope
