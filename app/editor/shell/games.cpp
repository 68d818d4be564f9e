#include "editor/shell/games.hpp"

#include <utility>

#include "analysis/problem_output.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"
#include "editor/shell/problems.hpp"
#include "platform/traits.hpp"

namespace tilescope {
namespace {

void start_session(Editor& editor, const GameSpec& spec) {
  editor.game = std::make_unique<GameSession>(spec, *editor.scheduler);
  editor.game->godot = editor.settings.godot;
}

/// Showing another scene would otherwise close the game.
void keeping_game(Editor& editor, const std::function<void()>& work) {
  std::unique_ptr<GameSession> game = std::move(editor.game);
  attempt(editor, work);
  editor.game = std::move(game);
  show_tab(editor, LeftTab::problems);
}

void with_consent(Editor& editor, const EditorCallback& then) {
  if (editor.game->has_consent) return then(editor);
  const GameSpec& spec = editor.game->spec;
  const EditorCallback agree = [then](Editor& on) {
    if (!on.game) return;
    on.game->has_consent = true;
    then(on);
  };
  ask(editor, "Run this game?",
      fmt::format("{} is code. It will run with your rights{}, from a copy and with saves of its own.",
                  spec.folder.string(),
                  spec.command.empty() ? "" : fmt::format(" as `{}`", joined(spec.command, " "))),
      {{"Run it", agree}, {"Cancel", {}}});
}

const ExploredProblem* selected_explored(const Editor& editor) {
  const std::optional<ProblemEntry> entry = chosen_entry(editor);
  return entry && entry->ref.source == ProblemSource::game
             ? &editor.game->news().exploration->problems[entry->ref.index]
             : nullptr;
}

bool follows_play(const Editor& editor) {
  const Following* following = editor.own().following.get();
  return following != nullptr && !editor.game->news().exploration &&
         following->feed.setup().log == editor.game->news().log;
}

PlayedMoment selected_played_moment(const Editor& editor) {
  const Following& following = *editor.own().following;
  const LogItem& item = following.selected.value();
  const RunFindings& run = *following.run_of(item);
  const GameSession& game = *editor.game;
  if (const ListedProblem* listed = following.selected_problem()) {
    const Problem& whole = listed->problem();
    const Problem& part = run.incidents.all()[following.part_of(item).value()];
    PlayedMoment moment = replay_up_to(
        game.spec, game.news().stretches, part.log()->logged.game_frame.value_or(0),
        {summary_of(whole), whole.cause(), part.log()->level, part.frame()->start().center(),
         FaultSign{part.frame()->judgement.verdict, part.cause()}, part.advice.kind != ProblemKind::code});
    moment.replay.habits = following.feed.judge().measured();
    return moment;
  }
  const KeptBookmark& bookmark = run.bookmarks[item.index];
  const LoggedMove& last = bookmark.clip.moves->back();
  return replay_up_to(game.spec, game.news().stretches, last.game_frame.value_or(0),
                      {.summary = "A bookmark: " + bookmark.text,
                       .level = bookmark.clip.segment->level,
                       .at = last.from.center()});
}

void show_explored_level(Editor& editor, const LevelCoverage& coverage) {
  const Path file = editor.game->spec.folder / coverage.level;
  const OpenScene& own = editor.own();
  const bool is_shown = is_level_shown(own, coverage);
  // The user's unsaved work stays, and the cards still show each problem.
  if ((is_shown && coverage.is_as_in_file) || (!own.following && own.document.is_edited())) return;
  keeping_game(editor, [&] {
    if (coverage.is_as_in_file) return show_imported(editor, open_level(file, {}).scene);
    Scene scene;
    scene.name = coverage.level;
    scene.map = coverage.map;
    scene.lanes = {reference_lane()};
    show_scene(editor, std::move(scene));
  });
}

}  // namespace

void open_game(Editor& editor, const GameSpec& spec) {
  const std::string scene = spec.scene.substr(spec.scene.starts_with("res://") ? 6 : 0);
  try {
    show_imported(editor, open_level(spec.folder / (scene.empty() ? "project.godot" : scene), {}).scene);
  } catch (const Error&) {
    // The game can still be played, and its log then gives the level.
    Scene blank;
    blank.name = spec.folder.filename().string();
    blank.note = "The level shows here once the game runs.";
    blank.lanes = {reference_lane()};
    show_scene(editor, std::move(blank));
  }
  start_session(editor, spec);
  remember_recent(editor, spec.folder);
  show_tab(editor, LeftTab::problems);
}

void adopt_game_of(Editor& editor, const Path& level) {
  if (is_browser || !level.has_extension({".tscn", ".godot"})) return;
  if (const std::optional<GameSpec> spec = godot_game_at(level)) start_session(editor, *spec);
}

void choose_game(Editor& editor) {
  choose_file(editor, {.title = "Choose your game's folder", .button = "Open", .wants_folder = true},
              open_after_asking);
}

void open_replay(Editor& editor, const Path& path) {
  const Replay replay = load_replay(path);
  if (is_browser) fail("{}: a replay runs a game, which takes the desktop program", path.string());
  after_asking(editor, [replay](Editor& on) {
    open_game(on, replay.game);
    with_consent(on, [replay](Editor& agreed) { agreed.game->show_replay(replay, ""); });
  });
}

bool is_level_shown(const OpenScene& own, const LevelCoverage& coverage) {
  const std::optional<Source>& source = own.scene().source;
  if (own.following || !source) return !own.following && own.scene().name == coverage.level;
  return source->choices.level == coverage.level || source->file.string().ends_with("/" + coverage.level);
}

void play_game(Editor& editor) {
  with_consent(editor, [](Editor& on) { after_asking(on, [](Editor& saved) { saved.game->play(); }); });
}

void explore_game(Editor& editor) {
  with_consent(editor, [](Editor& on) { on.game->explore(); });
}

void choose_godot(Editor& editor) {
  choose_file(editor, {.title = "Choose Godot 4's program", .button = "Choose"},
              [](Editor& on, const Path& path) {
                on.settings.godot = path.string();
                if (on.game) on.game->godot = path.string();
                on.open().say("Godot is " + path.string());
              });
}

bool has_moment_to_replay(const Editor& editor) {
  if (!editor.game) return false;
  if (const ExploredProblem* explored = selected_explored(editor)) return explored->replay.has_value();
  if (editor.chosen || !follows_play(editor)) return false;
  const Following& following = *editor.own().following;
  return following.selected && following.run_of(*following.selected) != nullptr &&
         (following.selected_problem() != nullptr || following.selected->kind == LogItem::Kind::bookmark);
}

void replay_selected(Editor& editor) {
  GameSession& game = *editor.game;
  if (const ExploredProblem* explored = selected_explored(editor))
    return game.show_replay(explored->replay.value(), key_of(explored->found.problem));
  const ListedProblem* listed = editor.own().following->selected_problem();
  game.show_replay(selected_played_moment(editor).replay, listed != nullptr ? key_of(listed->problem()) : "");
}

void save_selected_replay(Editor& editor) {
  const ExploredProblem* explored = selected_explored(editor);
  const bool is_confirmed = explored != nullptr;
  const PlayedMoment moment =
      is_confirmed ? PlayedMoment{explored->replay.value()} : selected_played_moment(editor);
  const std::string ending(replay_ending);
  const Path folder = editor.case_folder.empty() ? editor.game->spec.folder : editor.case_folder;
  choose_file(editor, {"Save the replay", "Save", folder / (replay_name(moment.replay) + ending), ending},
              [moment, is_confirmed](Editor& on, const Path& path) {
                on.case_folder = path.parent_path();
                if (!is_confirmed && on.game)
                  return start_export(on, "Trying the replay", on.game->saving(moment, path));
                write_file(path, replay_text(moment.replay, path.parent_path()));
                on.open().say("Saved " + path.string());
              });
}

void open_explored(Editor& editor, const Problem& problem, const Occurrence& occurrence) {
  const std::shared_ptr<const Exploration> found = editor.game->news().exploration;
  if (!occurrence.can_replay()) return;
  Scene scene = occurrence.scene;
  const bool has_art = !found->coverage.empty() && is_level_shown(editor.own(), found->coverage.front()) &&
                       found->coverage.front().is_as_in_file &&
                       found->coverage.front().level == occurrence.log.value().level;
  if (has_art) scene.source = editor.own().scene().source;
  const Box box = occurrence.frame.value().end();
  const FlawMark mark{box, std::string(name_of(problem.cause())), problem.cause(), grown(box, box.size * 4),
                      problem.advice.kind == ProblemKind::level};
  // The judge has nothing against such a move, so the place is ringed.
  const bool is_move_right = is_from_check(problem.cause()) || problem.advice.shows_in_moves;
  if (!is_move_right) scene.note = summary_of(problem);
  open_finding(editor, std::move(scene), is_move_right ? std::optional(mark) : std::nullopt);
}

void take_game_news(Editor& editor) {
  GameSession& game = *editor.game;
  game.poll();
  if (!editor.dialogs.empty()) return;
  const GameSession::News& news = game.news();
  if (news.exploration && !news.exploration->coverage.empty() && !std::exchange(game.has_shown_level, true))
    show_explored_level(editor, news.exploration->coverage.front());
  if (news.log.empty() || std::exchange(game.log_shown, news.log) == news.log) return;
  keeping_game(editor, [&] {
    start_following(editor, {.log = news.log,
                             .habits = game.options.habits,
                             .measures = game.options.measures,
                             .game = game.spec.folder});
  });
}

}  // namespace tilescope
