#include "explore/replaying.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"
#include "log/clips.hpp"

namespace tilescope {
namespace {

/// In tiles. A mended game takes a slightly different way.
constexpr double reach_of_place = 1.5;
constexpr std::size_t longest_lead_up = 60;

/// Without placing, a replay begins at the game's start, and so has far more keys to lose.
int most_shrinking_runs(const ReadyGame& game) {
  return game.can_place() ? 8 : 24;
}

/// Follows the moves of a replay.
struct ReplayWatch {
  const ReplayedProblem& wanted;
  ReplayResult result{};
  ClipMaker clips{};
  std::deque<Vec2> centers{};  // Of the last moves.
  std::map<Direction, Vec2> first_stops{};
  std::size_t judged_there = 0;
  std::size_t unjudged_there = 0;

  void add(const JudgedMove& move) {
    clips.add(move);
    const Box box = move.frame.start();
    const double reach = reach_of_place * longest(move.segment->map->layout().tile);
    const bool is_on_platform =
        move.floor && !wanted.platform.empty() && move.floor->origin.node == wanted.platform;
    const bool is_there = (is_on_platform || longest(box.center() - wanted.at) <= reach) &&
                          (wanted.level.empty() || move.segment->level == wanted.level);
    const bool is_judged = move.frame.judgement.verdict != Verdict::unjudged;
    if (is_there) (is_judged ? judged_there : unjudged_there) += 1;
    centers.push_back(box.center());
    if (centers.size() > longest_lead_up) centers.pop_front();
    for (const Direction side : {Direction::up, Direction::left, Direction::right}) {
      if ((sides_that_lose(move.frame, move.settings) & bit(side)) != 0)
        first_stops.try_emplace(side, box.center());
    }
    if (!move.symptom) return;
    const FaultSign sign = sign_of(*move.symptom);
    const bool is_same = sign == wanted.sign && (is_there || !wanted.is_local);
    if (sign != wanted.sign && !is_one_of(sign, result.others)) result.others.push_back(sign);
    const bool is_note = move.symptom->flaw && move.symptom->flaw->severity == Severity::note;
    const bool is_new_there = is_there && !is_note && !is_one_of(sign, wanted.besides);
    if (result.has_same_sign || !(is_same || (is_new_there && !result.first))) return;
    IncidentList list;
    list.add(move, &clips);
    result.first = list.all().front();
    result.has_same_sign = is_same;
    const std::size_t frames =
        wanted.is_local ? 1 : std::clamp<std::size_t>(move.symptom->ruling.frames, 1, centers.size());
    result.began_at = centers[centers.size() - frames];
    // A check may need several such stops before it is sure, and the mended game differs from the first on.
    if (frames > 1)
      result.began_at = found_or(first_stops, move.symptom->diagnosis.evidence.side, result.began_at);
  }
};

std::string occurrence_words(const Problem& found, bool is_same) {
  const Frame& frame = *found.frame();
  return fmt::format("{} on frame {}, at {}: {} by {} px.",
                     is_same ? "It still occurs" : "Another fault occurs there", found.log()->first_frame,
                     brief(frame.start().center(), 1), name_of(frame.judgement.verdict),
                     brief(frame.judgement.by));
}

/// The plans that are worth a try in place of one whose fault is on its last frames, the shortest first.
std::vector<KeyPlan> shorter_plans(const KeyPlan& plan) {
  std::vector<KeyPlan> plans;
  const auto add = [&](std::size_t first, std::size_t end, bool keeps_time) {
    KeyPlan shorter;
    for (std::size_t index = 0; index < plan.size(); ++index) {
      const bool is_cut = index >= first && index < end;
      add_step(shorter, !is_cut ? plan[index] : PlanStep{keeps_time ? plan[index].frames : 0});
    }
    if (shorter != plan && !shorter.empty() && !is_one_of(shorter, plans))
      plans.push_back(std::move(shorter));
  };
  // The keys begin after the last placing, or else after the wait for the game to start.
  std::size_t first = 1;
  for (std::size_t index = 0; index < plan.size(); ++index) first = plan[index].placing ? index + 1 : first;
  if (first > 2) {
    add(0, first - 1, true);
    add(1, first / 2, false);
  }
  const std::size_t count = plan.size() - std::min(first, plan.size());
  for (std::size_t size = std::max<std::size_t>(count, 1) - 1; size > 0; size /= 2) {
    for (std::size_t start = first; start + size < plan.size(); start += size)
      add(start, start + size, false);
  }
  return plans;
}

}  // namespace

FaultSign sign_of(const Symptom& symptom) {
  return {symptom.ruling.verdict, symptom.diagnosis.cause};
}

std::unique_ptr<LogRun> log_of(const ReadyGame& game, RunWatch& watch, LogJudgeSetup judging) {
  judging.on_mark = [](const Bookmark&) {};
  judging.watches_notes = true;
  judging.on_judged = [pass_on = judging.on_judged, &watch](const JudgedMove& move) {
    const std::shared_ptr<const Symptom> symptom = watch.symptom_of(move);
    if (symptom == move.symptom) return pass_on(move);
    JudgedMove changed = move;
    changed.symptom = symptom;
    pass_on(changed);
  };
  return std::make_unique<LogRun>("the game's log", LogWorldSetup{.folder = game.spec.folder},
                                  std::move(judging), [](const std::string&) {});
}

RunSetup run_of(const Replay& replay) {
  return {.plan = replay.plan, .seed = replay.seed, .is_peaceful = replay.is_peaceful};
}

void require_played(const ReadyGame& game, const GameRun& run) {
  const RunReport& report = run.report();
  if (!run.failure().empty() && !report.player.empty())
    fail("the game {}, after about {}.{}", run.failure(),
         counted(static_cast<std::uint64_t>(report.frames), "frame"), run.last_words());
  if (!report.player.empty()) return;
  if (!report.is_done)
    fail("the game does not start: it {}.{}", run.failure().empty() ? "ended at once" : run.failure(),
         run.last_words());
  if (!game.can_place())
    fail(
        "the game logged no move in its first 20 seconds. It may wait in a menu that Return and Space do not "
        "leave, or "
        "not call the kit's move.{}",
        run.last_words());
  const std::string scene = game.spec.scene.empty() ? "the main scene" : game.spec.scene;
  if (report.bodies.empty())
    throw NoPlayer(fmt::format("{} has no player. It may be a menu.{}", scene, run.last_words()));
  throw NoPlayer(
      fmt::format("{} has no body that {}. It has {}.{}", scene,
                  game.spec.player.empty() ? "seems to be the player" : "is named " + game.spec.player,
                  some_of(report.bodies), run.last_words()));
}

ReplayResult judge_replay(const ReadyGame& game, const Replay& replay, RunQueue& queue, GameRun& run) {
  ReplayWatch watch{replay.problem};
  RunWatch keys(replay.problem.jump, RunWatch::Proof::is_known);
  keys.begin_run(run.setup().plan);
  const auto log =
      log_of(game, keys, {.habits = replay.habits, .on_judged = std::bind_front(&ReplayWatch::add, &watch)});
  queue.follow(run, [&](std::string_view bytes) { log->reader.read(bytes); });
  log->judge.flush();
  ReplayResult& result = watch.result;
  result.frames = run.report().frames;
  if (result.first) {
    result.outcome = ReplayResult::Outcome::occurs;
    result.words = occurrence_words(*result.first, result.has_same_sign);
    return result;
  }
  require_played(game, run);
  const std::string place = brief(replay.problem.at, 1);
  if (const std::set<std::string>& unknown = run.report().unknown; !unknown.empty()) {
    result.words = fmt::format("The game no longer has {}.", some_of({unknown.begin(), unknown.end()}));
  } else if (!run.report().is_done) {
    result.words = "The game quit before the keys were over.";
  } else if (watch.judged_there == 0 && watch.unjudged_there == 0) {
    result.words = fmt::format("The player no longer comes to {}, so this says nothing about the problem.{}",
                               place, run.last_words());
  } else if (watch.unjudged_there > watch.judged_there) {
    result.words = fmt::format("Most moves at {} could not be judged.", place);
  } else {
    result.outcome = ReplayResult::Outcome::is_gone;
  }
  return result;
}

void confirm(const ReadyGame& game, const Replay& whole, std::int64_t frame, RunQueue& queue,
             Shrinking shrinking, const std::function<void(Confirmed)>& keep) {
  std::optional<KeyPlan> best;
  const auto shows = [&](const KeyPlan& plan) {
    Replay replay = whole;
    replay.plan = plan;
    ReplayResult result;
    try {
      result = judge_replay(game, replay, queue, *queue.add(run_of(replay), true));
    } catch (const Error&) {
      return false;
    }
    if (!result.first || !result.has_same_sign) return false;
    replay.plan = part_of(plan, 0, result.first->log()->first_frame + frames_after_fault);
    replay.problem.at = result.began_at;
    replay.problem.besides = result.others;
    best = replay.plan;
    keep({std::move(replay), std::move(*result.first)});
    return true;
  };

  const KeyPlan all = part_of(whole.plan, 0, frame + frames_after_fault);
  // An episode may show it by itself, or need the platforms to be where they were, or all that went before.
  if (const std::optional<std::int64_t> start = last_placing(all, frame)) {
    for (const std::int64_t wait : {all.front().frames, *start}) {
      KeyPlan episode{{wait}};
      add_steps(episode, part_of(all, *start, most_plan_frames));
      if (shows(episode)) break;
    }
  }
  if (!best && !shows(all)) return;
  std::vector<KeyPlan> tried;
  for (int runs = 0; shrinking == Shrinking::keys && runs < most_shrinking_runs(game); ++runs) {
    const std::vector<KeyPlan> plans = shorter_plans(best.value());
    const auto next =
        std::ranges::find_if(plans, [&](const KeyPlan& plan) { return !is_one_of(plan, tried); });
    if (next == plans.end()) return;
    shows(tried.emplace_back(*next));
  }
}

}  // namespace tilescope
