#include "editor/shell/editor.hpp"

#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/games.hpp"
#include "editor/shell/problems.hpp"
#include "editor/state/watching.hpp"
#include "editor/state/window_words.hpp"
#include "platform/pause.hpp"
#include "platform/threads.hpp"
#include "platform/traits.hpp"

namespace tilescope {
namespace {

std::unique_ptr<Scheduler> make_scheduler(Scheduling scheduling, const std::function<void()>& wake) {
  if constexpr (is_browser) {
    return make_pausing_scheduler();
  } else {
    return scheduling == Scheduling::in_line
               ? make_inline_scheduler()
               : make_threaded_scheduler({.low_priority = true, .on_task_done = wake});
  }
}

}  // namespace

Editor::Editor(const EditorSetup& setup, const Fonts& fonts, const std::function<void()>& wake)
    : look{&dark_theme, fonts},
      scheduler(make_scheduler(setup.scheduling, wake)),
      services{.scheduler = *scheduler,
               .program = setup.program,
               .config = setup.config,
               .log = [this](const std::string& lane, LogKind kind,
                             std::string_view text) { output.add(lane, kind, text); },
               .wake = wake},
      embedding(setup.embedding) {
  scenes.push_back(std::make_unique<OpenScene>(services, Scene()));
}

void show_tab(Editor& editor, LeftTab tab) {
  editor.settings.show_left = true;
  editor.tab_wanted = tab;
}

void finish_typing(Editor& editor, EditorCallback work) {
  if (!editor.open().typing) return work(editor);
  editor.after_typing.push_back(std::move(work));
}

bool attempt(Editor& editor, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::bad_alloc&) {
    show_error(editor, "There is not enough memory for that.");
  } catch (const std::exception& error) {
    show_error(editor, error.what());
  }
  return false;
}

void start_export(Editor& editor, std::string title, Job<std::string>::Work work, EditorCallback on_done) {
  editor.exports.push_back({std::move(title),
                            std::make_unique<Job<std::string>>(*editor.scheduler, std::move(work)),
                            std::move(on_done)});
}

bool watch_all_files(Editor& editor) {
  const bool is_rechecking = editor.hunt && editor.hunt->watch_solvers();
  Following* following = editor.own().following.get();
  const bool has_new_baseline = following != nullptr && following->problems.watch_baseline(following->feed);
  bool has_changed = editor.own().checks.watch_baseline() || is_rechecking || has_new_baseline;
  if (editor.game && editor.game->watch_files()) has_changed = true;
  // The user's level may be mended while one of its flaws is on show.
  if (editor.open().is_finding) editor.open().files.source = {};
  for (const auto& open : editor.scenes) has_changed = watch_files(*open) || has_changed;
  return has_changed;
}

bool read_log(Editor& editor) {
  constexpr std::chrono::milliseconds slice{is_browser ? 12 : 40};
  Following* following = editor.own().following.get();
  return following != nullptr && following->feed.read(Clock::now() + slice);
}

void take_results(Editor& editor) {
  if (editor.game) attempt(editor, [&] { take_game_news(editor); });
  attempt(editor, [&] { update_log_problems(editor.own()); });
  // A dialog is about the frame on show, which must not change under it.
  if (editor.open().following && editor.dialogs.empty()) attempt(editor, [&] { show_log(editor); });
  editor.open().take_results();
  for (const auto& open : editor.scenes) attempt(editor, [&] { finish_source_scan(*open); });
  attempt(editor, [&] { update_level_checks(editor); });
  attempt(editor, [&] { finish_measuring(editor.open()); });
  if (editor.hunt) attempt(editor, [&] { editor.hunt->poll(); });
  editor.exports.remove_if([&](const ExportJob& running) {
    if (!running.job->is_done()) return false;
    attempt(editor, [&] {
      try {
        editor.open().say(running.job->take());
      } catch (const Error& error) {
        throw Error(without_flags(error.what()));
      }
      if (running.on_done) running.on_done(editor);
    });
    return true;
  });
}

bool is_busy(const Editor& editor) {
  const OpenScene& open = editor.open();
  const Following* following = editor.own().following.get();
  if (following != nullptr && following->problems.is_busy(following->feed)) return true;
  return !open.runs().is_idle() || !open.fault_maps.is_idle() || !open.diagnoses().is_idle() ||
         !open.habit_measurements.empty() || (open.following && open.following->feed.is_behind()) ||
         open.files.source_scan || editor.own().files.source_scan || editor.own().checks.is_busy() ||
         editor.project.is_busy() || (editor.game && editor.game->is_busy()) || !editor.exports.empty() ||
         (editor.hunt && (editor.hunt->is_running() || editor.hunt->is_rechecking()));
}

}  // namespace tilescope
