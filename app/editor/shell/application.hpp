// The window and its loop.
#pragma once

#include "editor/shell/editor.hpp"

union SDL_Event;

namespace tilescope {

class Application {
 public:
  explicit Application(const EditorSetup& setup);
  ~Application();

  Editor& editor() { return editor_; }
  GlWindow& window() { return window_; }

  /// Until the user quits. It sleeps while there is nothing to draw. An interrupt is a request to quit.
  void run(const std::stop_token& interrupt = {});
  /// One turn of run(). It waits no longer than half a second.
  void turn();
  /// The same for a page, which calls it for each frame of the display. It draws only if there is a reason.
  /// Returns whether it drew or did the chores, since nothing else changes what is on show.
  bool turn_without_waiting();
  /// Whether there is input, or something on show that is not at rest.
  bool has_news() const;
  void owe_frames();
  /// Takes the waiting events and draws one frame, as if `seconds` had passed.
  void frame(double seconds);
  /// Watches files, autosaves and keeps the settings.
  void do_chores();

 private:
  void handle(SDL_Event event);
  void place_window();
  void update_window();
  void give_tasks_time(Clock::duration time);
  void show_next_frame();
  void notice_news();
  void count_frame();
  bool is_animating() const;

  std::string settings_problem_;
  Settings saved_settings_;
  GlWindow window_;
  Editor editor_;
  std::string title_;
  float natural_scale_ = 1;
  bool styled_ = false;
  Clock::time_point last_frame_ = Clock::now();
  Clock::time_point last_chores_;
  Clock::time_point tooltip_due_;
  int frames_owed_ = 0;
  bool minimized_ = false;
  std::string news_;  // The dialog and the message that were last on show.
};

}  // namespace tilescope
