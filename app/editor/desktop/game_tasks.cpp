// The tasks of a GameSession, which run the user's game.
#include "base/pause.hpp"
#include "editor/state/game_session.hpp"
#include "explore/game_files.hpp"

namespace tilescope {
namespace {

/// Those that a user would change to mend a problem. Each costs a look at the disk twice a second.
FileWatch sources_of(const Path& folder) {
  constexpr std::size_t most_watched = 2000;
  FileWatch watch;
  for (const Path& file : game_files(folder)) {
    if (watch.stamps.size() < most_watched &&
        file.has_extension({".gd", ".cs", ".py", ".lua", ".tscn", ".tres", ".godot", ".tmx", ".tsx", ".json",
                            ".csv", ".txt"}) &&
        !is_replay_file(file))
      watch.add(folder / file);
  }
  return watch;
}

}  // namespace

std::unique_ptr<Job<bool>> GameSession::start(const GameSpec& game, bool has_window, GameWork work,
                                              std::shared_ptr<const ReadyGame> ready) {
  shared_->update([](News& news) {
    news.failure.clear();
    news.lacks_godot = false;
    news.stage = "Starting";
  });
  return std::make_unique<Job<bool>>(scheduler_, [=, program = godot, shared = shared_, run = std::move(work),
                                                  given = std::move(ready)](const TimeSlice& slice) {
    const auto tell_stage = [&](const std::string& stage) {
      shared->update([&](News& news) { news.stage = stage; });
    };
    try {
      const auto copy = given ? given
                              : std::make_shared<const ReadyGame>(
                                    prepare_game(game, {program, slice.stop, tell_stage, has_window}));
      tell_stage("");
      run(copy, *shared, slice.stop);
    } catch (const Stopped&) {
      return true;
    } catch (const Error& error) {
      shared->update([&](News& news) {
        news.failure = error.what();
        news.lacks_godot = dynamic_cast<const NoGodot*>(&error) != nullptr;
      });
    }
    return true;
  });
}

void GameSession::play(std::shared_ptr<const ReadyGame> ready) {
  stop();
  shared_->update([](News& news) { news.exploration = nullptr; });
  activity_ = Activity::playing;
  task_ = start(
      spec, true,
      [](const std::shared_ptr<const ReadyGame>& game, Shared& shared, const std::stop_token& stop) {
        const auto run = std::make_shared<GameRun>(*game, RunSetup{.has_window = true, .is_by_hand = true});
        shared.update([&](News& news) {
          shared.played_run = run;
          shared.played_game = game;
          news.log = run->log();
          news.stretches.clear();
        });
        for (bool goes_on = true; goes_on;) {
          goes_on = run->poll(std::chrono::milliseconds(50)) && !stop.stop_requested();
          shared.update([&](News& news) { news.stretches = run->report().stretches; });
        }
        run->end();
        if (!stop.stop_requested() && (!run->failure().empty() || run->report().player.empty()))
          require_played(*game, *run);
      },
      std::move(ready));
}

void GameSession::explore() {
  stop();
  shared_->update([](News& news) {
    news.exploration = std::make_shared<const Exploration>();
    news.progress = 0;
    news.replayed.clear();
  });
  activity_ = Activity::exploring;
  has_shown_level = false;
  sources_ = sources_of(spec.folder);
  task_ = start(spec, false,
                [given = options](const std::shared_ptr<const ReadyGame>& game, Shared& shared,
                                  const std::stop_token& stop) {
                  ExploreOptions used = given;
                  used.stop = stop;
                  Explorer explorer(*game, used);
                  const auto publish = [&] {
                    const auto found = std::make_shared<const Exploration>(explorer.found());
                    const auto incidents = std::make_shared<const IncidentList>(explorer.incidents());
                    shared.update([&](News& news) {
                      news.exploration = found;
                      news.incidents = incidents;
                    });
                  };
                  try {
                    explorer.run([&](double done, bool has_news) {
                      if (has_news) publish();
                      shared.update([&](News& news) { news.progress = done; });
                    });
                  } catch (const std::exception&) {
                    publish();
                    throw;
                  }
                });
}

void GameSession::show_replay(const Replay& replay, const std::string& key) {
  replay_.reset();
  shared_->update([&](News& news) { news.replayed.erase(key); });
  replay_ = start(replay.game, true,
                  [replay, key](const std::shared_ptr<const ReadyGame>& game, Shared& shared,
                                const std::stop_token& stop) {
                    constexpr std::int64_t frames_to_look = 90;
                    RunSetup setup = run_of(replay);
                    setup.has_window = true;
                    add_step(setup.plan, {frames_to_look, setup.plan.back().keys});
                    RunQueue queue(*game, 1, default_game_timeout, stop);
                    const ReplayResult result = judge_replay(*game, replay, queue, *queue.add(setup));
                    shared.update([&](News& news) { news.replayed[key] = result; });
                  });
}

void GameSession::replay_all() {
  replay_.reset();
  shared_->update([](News& news) { news.replayed.clear(); });
  replay_ =
      start(spec, false,
            [found = news_.exploration](const std::shared_ptr<const ReadyGame>& game, Shared& shared,
                                        const std::stop_token& stop) {
              for (const ExploredProblem& explored : found->problems) {
                if (!explored.replay) continue;
                const ReadyGame placed = starting_in(*game, explored.replay->game);
                RunQueue queue(placed, 1, default_game_timeout, stop);
                const ReplayResult result =
                    judge_replay(placed, *explored.replay, queue, *queue.add(run_of(*explored.replay)));
                shared.update([&](News& news) { news.replayed[key_of(explored.found.problem)] = result; });
              }
            });
}

Job<std::string>::Work GameSession::saving(PlayedMoment moment, Path path) const {
  return [played = std::move(moment), file = std::move(path), program = godot](const TimeSlice& slice) {
    std::optional<Replay> replay;
    // A bookmark has no fault to look for.
    if (!played.replay.problem.sign) replay = played.replay;
    if (!replay) {
      const ReadyGame game = prepare_game(played.replay.game, {program, slice.stop});
      RunQueue queue(game, 1, default_game_timeout, slice.stop);
      confirm(game, played.replay, played.frame, queue, Shrinking::keys,
              [&](const Confirmed& confirmed) { replay = confirmed.replay; });
    }
    if (!replay)
      fail(
          "The problem did not occur when your keys were played again, so no replay was saved. It may depend "
          "on the "
          "mouse, or on an earlier scene.");
    write_file(file, replay_text(*replay, file.parent_path()));
    return "Saved " + file.string();
  };
}

}  // namespace tilescope
