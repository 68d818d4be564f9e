// One run of a game, from the bytes of its log to judged moves.
#pragma once

#include "follow/log_judge.hpp"

namespace tilescope {

struct LogRun {
  /// `world_setup` needs no `on_move` or `on_mark`. `name` is for messages.
  LogRun(const std::string& name, LogWorldSetup world_setup, LogJudgeSetup judge_setup, Warn warn)
      : judge(std::move(judge_setup)),
        world(joined_to(judge, std::move(world_setup))),
        reader(
            name, [this](LogEntry& entry) { return world.take(entry); }, std::move(warn)) {}

  LogJudge judge;
  LogWorld world;
  RecordingReader reader;

 private:
  static LogWorldSetup joined_to(LogJudge& next, LogWorldSetup setup) {
    setup.on_move = [&next](PlacedMove move) { next.add(std::move(move)); };
    setup.on_mark = [&next](const Bookmark& mark) { next.add(mark); };
    return setup;
  }
};

}  // namespace tilescope
