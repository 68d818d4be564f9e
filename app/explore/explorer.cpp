#include "explore/explorer.hpp"

#include "analysis/problem_output.hpp"
#include "base/lists.hpp"
#include "base/pause.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

/// A player that cannot jump at first may still be falling, and one that takes no keys may be in an intro.
constexpr std::array<std::int64_t, 3> leads{60, 240, 900};
/// Among so many frames, a game loop may do something odd once or twice by chance.
constexpr std::uint64_t least_frames_of_check = 3;
constexpr std::size_t most_witnesses = 3;
constexpr std::int64_t frames_between_witnesses = 100;
/// Without floors to count, this many cells stand for a level that has been played.
constexpr std::size_t least_cells_visited = 40;

/// Short runs come first, since each learns from those before. Long ones then spread the cost of starting the
/// game.
std::int64_t frames_of_run(std::size_t number, bool can_place) {
  return std::min<std::int64_t>(std::int64_t{can_place ? 1500 : 500} << std::min<std::size_t>(number / 2, 5),
                                can_place ? 48000 : 2000);
}

/// How many runs are planned ahead of the results. It must not depend on the jobs, or the results would.
std::size_t runs_ahead(std::size_t runs_done) {
  return std::min<std::size_t>(2 + runs_done / 2, 16);
}

/// An engine's own collision has small quirks, for which its user can change nothing.
bool is_engines_quirk(const Problem& problem) {
  const Advice& advice = problem.advice;
  if (advice.engine == Engine::own_code || is_about_level(advice) || advice.shows_in_moves) return false;
  return !is_from_check(problem.cause()) &&
         !is_one_of(problem.cause(), std::array{Cause::carry, Cause::stand_up, Cause::error});
}

/// Nobody would see it.
bool is_slight_quirk(const LogProblem& found) {
  return is_engines_quirk(found.problem) && found.problem.largest.value_or(Judgement()).by <
                                                std::max(1.0, found.problem.frame()->start().size.y / 8);
}

}  // namespace

std::string replay_remark(const ExploredProblem& explored) {
  const bool is_error = explored.found.problem.is_error();
  if (explored.replay)
    return !is_engines_quirk(explored.found.problem)
               ? ""
               : "This may be a quirk of the engine's own collision, so it is only a note.";
  return is_error ? "It has not been played again yet, so it has no replay."
                  : "It did not occur when the same keys were played again, so it is only a note.";
}

std::size_t Exploration::count_errors() const {
  return static_cast<std::size_t>(std::ranges::count_if(
      problems, [](const ExploredProblem& one) { return one.found.problem.is_error(); }));
}

Explorer::Explorer(const ReadyGame& game, ExploreOptions options)
    : game_(game),
      options_(std::move(options)),
      log_(log_of(game, watch_,
                  {.habits = options_.habits,
                   .measures = options_.measures,
                   .on_judged = [this](const JudgedMove& move) { add(move); }})) {}

void Explorer::add_witness(std::size_t group, const JudgedMove& move) {
  GroupState& state = groups_[group];
  const std::int64_t now = frames_ + move.game_frame();
  if (state.confirmed || state.witnesses == most_witnesses ||
      std::abs(now - state.last_witness) < frames_between_witnesses)
    return;
  ++state.witnesses;
  state.last_witness = now;
  const RunSetup& setup = run_->setup();
  const ReplayedProblem problem{
      .level = move.segment->level,
      .at = move.frame.start().center(),
      .sign = sign_of(*move.symptom),
      .is_local = move.symptom->flaw && move.symptom->flaw->kind != ProblemKind::code,
      .jump = move.symptom->flaw && move.symptom->diagnosis.cause == Cause::lost_jump ? watch_.jump() : "",
      .platform = move.floor && move.symptom->diagnosis.cause == Cause::carry ? move.floor->origin.node : ""};
  state.untried.push_back(
      {{game_.spec, setup.seed, setup.is_peaceful, {}, setup.plan, problem}, move.game_frame()});
}

void Explorer::add(const JudgedMove& move) {
  clips_.add(move);
  incidents_.add(move, &clips_);
  if (run_ == nullptr) return;
  if (const std::optional<std::size_t> group = incidents_.last_group(); group && !move.stays_in_wall)
    add_witness(*group, move);
  // A game with a kit may log other boxes too.
  const std::string& named = game_.spec.player;
  if (player_.empty() || move.box == (named.empty() ? "player" : named)) player_ = move.box;
  if (game_.can_place() || move.box == player_) on_players_move_(move);
}

void Explorer::play(GameRun& run, const std::function<void(const JudgedMove&)>& on_players_move) {
  run_ = &run;
  watch_.begin_run(run.setup().plan);
  on_players_move_ = on_players_move;
  const auto done = [&] { return std::max<std::int64_t>(run.report().frames - run.setup().logged_from, 0); };
  const auto end_run = [&] {
    log_->reader.read("\n");
    log_->judge.flush();
    frames_ += done();
    run_ = nullptr;
  };
  try {
    queue_.follow(run, [&](std::string_view bytes) {
      log_->reader.read(bytes);
      on_progress_(static_cast<double>(frames_ + done()) / static_cast<double>(options_.frames), false);
    });
  } catch (const Stopped&) {
    end_run();
    throw;
  }
  end_run();
  movers_.insert(run.report().movers.begin(), run.report().movers.end());
  if (!run.failure().empty()) confirm_new();
  require_played(game_, run);
}

std::optional<KeyRoles> Explorer::try_keys(std::int64_t lead) {
  KeyTrials trials(safe_keys(game_.keys), game_.can_place(), lead);
  const auto runs = mapped(trials.plans(), [&](const KeyPlan& plan) {
    frames_planned_ += frames_of(plan);
    return queue_.add({.plan = plan, .seed = options_.seed, .is_peaceful = game_.can_place()});
  });
  std::optional<JudgedMove> first;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    play(*runs[index], [&](const JudgedMove& move) {
      trials.add(index, move);
      if (!first || move.game_frame() < lead) first = move;
    });
  }
  const KeyRoles controls = trials.controls();
  if (!first || !controls.can_move()) {
    if (lead != leads.back()) return std::nullopt;
    const KeyNames tried = safe_keys(game_.keys);
    fail(
        "no key moves {}. {} A game that is played with the mouse cannot be explored, but it can be played "
        "by hand.{}",
        runs.front()->report().player,
        tried.empty() ? "Its code asks for none." : fmt::format("It was given {}.", some_of(tried)),
        runs.front()->last_words());
  }
  if (!controls.is_top_down && controls.jumps.empty() && lead == leads.front()) return std::nullopt;
  if (!controls.jumps.empty() && game_.can_place())
    watch_ = RunWatch(controls.jumps.front(), RunWatch::Proof::is_needed);
  search_.emplace(controls, game_.can_place(), lead, options_.seed);
  search_->begin_run(std::make_shared<const KeyPlan>(trials.plans().front()));
  search_->add(*first);
  return controls;
}

void Explorer::find_controls() {
  for (const std::int64_t lead : leads) {
    const std::optional<KeyRoles> controls = try_keys(lead);
    if (!controls) continue;
    keys_ = controls_words(*controls);
    return;
  }
}

std::vector<LogProblem> Explorer::problems() {
  std::vector<LogProblem> found =
      problems_of(incidents_, find_causes(incidents_.sample(), log_->world.advice()));
  std::erase_if(found, is_slight_quirk);
  for (LogProblem& one : found) {
    Problem& problem = one.problem;
    const bool is_rare = is_from_check(problem.cause()) && !is_about_level(problem.advice) &&
                         problem.count.times < least_frames_of_check;
    if (is_rare || is_engines_quirk(problem)) problem.advice.severity = Severity::note;
  }
  std::ranges::stable_sort(found, is_worse, &LogProblem::problem);
  return found;
}

void Explorer::confirm_new() {
  if (std::ranges::all_of(groups_, [](const auto& entry) { return entry.second.untried.empty(); })) return;
  for (const LogProblem& found : problems()) {
    const auto is_confirmed = [&](std::size_t part) {
      return groups_[incidents_.group_of(part)].confirmed.has_value();
    };
    std::size_t tries = 0;
    for (const std::size_t part : found.parts) {
      GroupState& state = groups_[incidents_.group_of(part)];
      while (!state.untried.empty() && tries < most_witnesses &&
             std::ranges::none_of(found.parts, is_confirmed)) {
        ++tries;
        Witness& witness = state.untried.front();
        witness.run.habits = either(options_.habits, log_->judge.measured());
        confirm(game_, witness.run, witness.frame, queue_,
                found.problem.is_error() ? Shrinking::keys : Shrinking::episode,
                [&](Confirmed confirmed) { state.confirmed = std::move(confirmed); });
        state.untried.pop_front();
      }
    }
  }
}

void Explorer::run(const std::function<void(double, bool)>& on_progress) {
  on_progress_ = on_progress;
  find_controls();
  KeySearch& search = search_.value();
  std::deque<std::shared_ptr<GameRun>> runs;
  for (std::size_t done = 0;; ++done) {
    search.add_movers(movers_);
    while (runs.size() < runs_ahead(done) && frames_planned_ < options_.frames) {
      RunSetup setup = search.next_run(
          std::min(frames_of_run(done + runs.size(), game_.can_place()), options_.frames - frames_planned_));
      setup.seed = options_.seed;
      frames_planned_ += frames_of(setup.plan) - setup.logged_from;
      runs.push_back(queue_.add(std::move(setup)));
    }
    confirm_new();
    on_progress_(static_cast<double>(frames_) / static_cast<double>(options_.frames), true);
    if (runs.empty()) return;
    search.begin_run(std::make_shared<const KeyPlan>(runs.front()->setup().plan));
    play(*runs.front(), std::bind_front(&KeySearch::add, &search));
    runs.pop_front();
  }
}

std::string Explorer::doubt() const {
  if (std::string why = log_->why_inconclusive(); !why.empty() || !search_) return why;
  std::size_t floors = 0;
  std::size_t played = 0;
  for (const LevelCoverage& level : search_->coverage()) {
    floors += level.floors.size();
    played += level.count_played();
  }
  if (floors == 0 && search_->cells_visited() < least_cells_visited)
    return all_clear_refusal(
        {fmt::format("the player came to only {}", counted(search_->cells_visited(), "cell"))});
  return 2 * played >= floors ? ""
                              : all_clear_refusal({fmt::format("only {} of the floors were played on",
                                                               percentage(played, floors))});
}

Exploration Explorer::found() {
  Exploration result{.frames = frames_, .doubt = doubt()};
  if (search_) result.coverage = search_->coverage();
  for (LogProblem& whole : problems()) {
    ExploredProblem& one = result.problems.emplace_back(ExploredProblem{std::move(whole)});
    Problem& problem = one.found.problem;
    bool is_pending = false;
    for (const std::size_t part : one.found.parts) {
      const GroupState& state = groups_[incidents_.group_of(part)];
      is_pending = is_pending || !state.untried.empty();
      if (!state.confirmed || one.replay) continue;
      one.replay = state.confirmed->replay;
      problem.occurrences.front() = state.confirmed->example.occurrences.front();
      problem.diagnosis = with_cause(state.confirmed->example.diagnosis, problem.cause());
    }
    for (Occurrence& occurrence : problem.occurrences) {
      LogSpan& span = occurrence.log.value();
      span.line = 0;
      span.is_of_player = game_.can_place() || span.box == player_;
    }
    if (!one.replay && !is_pending) problem.advice.severity = Severity::note;
    if (!one.replay) continue;
    one.replay->problem.cause = problem.cause();
    one.replay->problem.summary = summary_of(problem);
  }
  std::ranges::stable_sort(result.problems, is_worse,
                           [](const ExploredProblem& one) -> const Problem& { return one.found.problem; });
  if (!keys_.empty()) result.remarks.push_back(fmt::format("Played {} with {}.", player_, keys_));
  if (search_ && game_.can_place())
    result.remarks.emplace_back("Areas and other characters were turned off, to keep the player alive.");
  return result;
}

}  // namespace tilescope
