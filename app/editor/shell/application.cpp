#include "editor/shell/application.hpp"

#include <SDL.h>
#include <imgui_impl_sdl2.h>
#include <imgui_internal.h>

#include <utility>

#include "base/embedded.hpp"
#include "base/pause.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"
#include "editor/shell/links.hpp"
#include "editor/tools/playback.hpp"
#include "platform/gl.hpp"
#include "platform/traits.hpp"
#include "share/link.hpp"

namespace tilescope {
namespace {

using namespace std::chrono_literals;

/// A page can be closed at any moment, so it keeps its work sooner.
constexpr auto chore_period = is_browser ? 100ms : 500ms;
/// How often the window is drawn when only the progress of an inline scheduler's tasks has changed.
constexpr auto progress_frame_period = 100ms;
/// How often a log that is followed is looked at.
constexpr auto log_period = 8ms;
constexpr auto shortest_frame = 8ms;
/// What an inline scheduler's tasks get of each frame.
constexpr auto task_time_per_frame = 8ms;
constexpr auto task_time_between_frames = 12ms;
constexpr auto longest_wait_for_tooltip = 600ms;
/// ImGui measures a new window or table in one frame and shows it in a later one, however long frames take.
constexpr int frames_to_settle = 5;

void push_event(Uint32 type) {
  SDL_Event event{};
  event.type = type;
  if (SDL_HasEvent(type) == SDL_FALSE) SDL_PushEvent(&event);
}

void set_window_icon(SDL_Window* window) {
  Image image = decode_png(embedded("tilescope.png"));
  SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormatFrom(image.pixels.data(), image.width, image.height,
                                                            32, 4 * image.width, SDL_PIXELFORMAT_RGBA32);
  SDL_SetWindowIcon(window, surface);
  SDL_FreeSurface(surface);
}

bool is_on_a_display(Vec2 point) {
  for (int display = 0; display < SDL_GetNumVideoDisplays(); ++display) {
    SDL_Rect bounds{};
    SDL_GetDisplayBounds(display, &bounds);
    if (holds({Vec2{1.0 * bounds.x, 1.0 * bounds.y}, Vec2{bounds.w - 100.0, bounds.h - 100.0}}, point))
      return true;
  }
  return false;
}

bool is_any_key_down() {
  for (int key = ImGuiKey_NamedKey_BEGIN; key < ImGuiKey_GamepadStart; ++key) {
    if (ImGui::IsKeyDown(static_cast<ImGuiKey>(key))) return true;
  }
  return false;
}

/// Each visit to a field is a gesture of its own, which Escape takes back.
void follow_typing(Editor& editor) {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  if (editor.open().typing && ImGui::IsKeyPressed(ImGuiKey_Escape, false))
    editor.open().document.cancel_gesture();
  editor.open().typing = context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
  if (editor.open().typing && context.ActiveIdIsJustActivated) editor.open().document.end_gesture();
}

void note_finger(Touches& touches, const SDL_TouchFingerEvent& event) {
  // A finger on a trackpad is nowhere on the screen.
  const SDL_TouchDeviceType device = SDL_GetTouchDeviceType(event.touchId);
  if (device == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE || device == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE) return;
  touches.has_been_used = true;
  touches.fingers[event.fingerId] = scaling(vec(ImGui::GetIO().DisplaySize))(Vec2{event.x, event.y});
  if (event.type == SDL_FINGERUP) touches.fingers.erase(event.fingerId);
}

void run_after_typing(Editor& editor) {
  for (const EditorCallback& work : std::exchange(editor.after_typing, {})) work(editor);
}

}  // namespace

Application::Application(const EditorSetup& setup)
    : saved_settings_(load_settings(setup.config, settings_problem_)),
      window_(GlWindow::Kind::on_screen, 1280, 720),
      editor_(setup, window_.fonts(), [] { push_event(SDL_USEREVENT); }) {
  editor_.settings = saved_settings_;
  if (!settings_problem_.empty()) show_error(editor_, settings_problem_);
  ImGui::GetIO().ConfigInputTextCursorBlink = false;
  // The page sets the size of its canvas.
  if (is_browser) return;
  set_window_icon(window_.handle());
  place_window();
}

Application::~Application() {
  try {
    if (editor_.settings != saved_settings_) save_settings(editor_.settings, editor_.services.config);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "tilescope: %s\n", error.what());
  }
}

void Application::place_window() {
  const Settings& settings = editor_.settings;
  SDL_Window* window = window_.handle();
  natural_scale_ = window_.natural_scale();
  SDL_Rect screen{0, 0, 1280, 720};
  SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &screen);
  const Vec2 usual{std::min<double>(1600 * natural_scale_, screen.w),
                   std::min<double>(900 * natural_scale_, screen.h)};
  const Vec2 size =
      std::min(settings.window_size.x, settings.window_size.y) >= 300 ? settings.window_size : usual;
  const bool placed = settings.window_position && is_on_a_display(*settings.window_position);
  const Vec2 corner = placed ? *settings.window_position
                             : Vec2{screen.x + std::max(0.0, screen.w - size.x) / 2,
                                    screen.y + std::max(0.0, screen.h - size.y) / 2};
  SDL_SetWindowMinimumSize(window, 360, 400);
  SDL_SetWindowSize(window, static_cast<int>(size.x), static_cast<int>(size.y));
  SDL_SetWindowPosition(window, static_cast<int>(corner.x), static_cast<int>(corner.y));
  if (settings.maximized) SDL_MaximizeWindow(window);
}

void Application::update_window() {
  Settings& settings = editor_.settings;
  const Theme* theme = settings.light ? &light_theme : &dark_theme;
  const double scale = settings.scale > 0 ? settings.scale : natural_scale_;
  if (!styled_ || theme != editor_.look.theme || scale != editor_.look.scale)
    apply_theme(*theme, static_cast<float>(scale));
  styled_ = true;
  editor_.look = {theme, window_.fonts(), scale};

  const OpenScene& open = editor_.open();
  const std::string name = open.files.path.empty() ? open.scene().name : open.files.path.filename().string();
  const std::string title = fmt::format("{}{} - Tilescope", open.document.is_edited() ? "*" : "",
                                        name.empty() ? "Untitled" : printable(name.substr(0, 200)));
  if (title != title_) SDL_SetWindowTitle(window_.handle(), title.c_str());
  title_ = title;

  // SDL polls gamepads many times a second, so they are open only while they are wanted.
  const bool driving = editor_.open().playback.is_driving();
  if (driving == (SDL_WasInit(SDL_INIT_GAMECONTROLLER) != 0)) return;
  ImGui_ImplSDL2_SetGamepadMode(ImGui_ImplSDL2_GamepadMode_Manual);
  if (!driving) return SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
  if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0)
    ImGui_ImplSDL2_SetGamepadMode(ImGui_ImplSDL2_GamepadMode_AutoAll);
}

void Application::handle(SDL_Event event) {
  // SDL names no window for a button that is let go outside it, and ImGui would go on holding that button.
  if (event.type == SDL_MOUSEBUTTONUP) event.button.windowID = SDL_GetWindowID(window_.handle());
  ImGui_ImplSDL2_ProcessEvent(&event);
  owe_frames();
  if (event.type != SDL_USEREVENT) tooltip_due_ = Clock::now() + longest_wait_for_tooltip;
  if (event.type == SDL_QUIT) finish_typing(editor_, request_quit);
  if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) {
    const std::string dropped = event.drop.file;
    SDL_free(event.drop.file);
    if (event.type == SDL_DROPFILE) {
      finish_typing(editor_, [dropped](Editor& on) { open_after_asking(on, dropped); });
    } else if (is_link(dropped)) {
      finish_typing(editor_,
                    [dropped](Editor& on) { attempt(on, [&] { open_link_after_asking(on, dropped); }); });
    }
  }
  if (event.type == SDL_FINGERDOWN || event.type == SDL_FINGERMOTION || event.type == SDL_FINGERUP)
    note_finger(editor_.touches, event.tfinger);
  if (event.type != SDL_WINDOWEVENT) return;
  const Vec2 data{static_cast<double>(event.window.data1), static_cast<double>(event.window.data2)};
  Settings& settings = editor_.settings;
  settings.maximized = (SDL_GetWindowFlags(window_.handle()) & SDL_WINDOW_MAXIMIZED) != 0;
  if (event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED && !settings.maximized) settings.window_size = data;
  if (event.window.event == SDL_WINDOWEVENT_MOVED && !settings.maximized) settings.window_position = data;
  if (event.window.event == SDL_WINDOWEVENT_DISPLAY_CHANGED) natural_scale_ = window_.natural_scale();
  if (event.window.event == SDL_WINDOWEVENT_MINIMIZED) editor_.open().playback.pause();
}

void Application::give_tasks_time(Clock::duration time) {
  Scheduler& scheduler = *editor_.scheduler;
  if (!scheduler.needs_time()) return;
  scheduler.wait_until(Clock::now() + time, [] { return false; });
  if (!scheduler.needs_time()) owe_frames();
}

void Application::frame(double seconds) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    handle(event);
    // A quick Ctrl+Z would lose its modifier if the release came in the same frame.
    if (event.type == SDL_KEYDOWN && event.key.repeat == 0) break;
  }
  give_tasks_time(task_time_per_frame);
  if (read_log(editor_) || editor_.open().is_flowing()) owe_frames();
  take_results(editor_);
  minimized_ = (SDL_GetWindowFlags(window_.handle()) & SDL_WINDOW_MINIMIZED) != 0;
  if (minimized_) return run_after_typing(editor_);
  update_window();
  window_.begin_frame();
  editor_.actions.handle_shortcuts();
  if (!editor_.dialogs.empty()) editor_.open().playback.pause();
  advance_playback(editor_.open(), editor_.settings, seconds);
  if (!editor_.after_typing.empty()) ImGui::ClearActiveID();
  draw_window(editor_);
  follow_typing(editor_);
  run_after_typing(editor_);
  const bool mid_gesture =
      ImGui::IsAnyItemActive() || is_any_key_down() || editor_.open().playback.is_driving();
  if (!mid_gesture) editor_.open().document.end_gesture();
  allow_pause();
  window_.draw(editor_.look.theme->window);
  count_frame();
}

void Application::do_chores() {
  last_chores_ = Clock::now();
  for (const auto& open : editor_.scenes)
    attempt(editor_, [&] { open->autosave.update(open->document, {open->files.path, open->files.stamp}); });
  if (last_chores_ - editor_.open().message_time > message_lifetime) editor_.open().message.clear();
  if (watch_all_files(editor_)) owe_frames();
  // For the progress of work in the background.
  if (is_busy(editor_)) frames_owed_ = std::max(frames_owed_, 1);
  if (editor_.settings == saved_settings_) return;
  saved_settings_ = editor_.settings;
  try {
    save_settings(saved_settings_, editor_.services.config);
  } catch (const Error& error) {
    editor_.open().say(fmt::format("The settings are not kept: {}", error.what()));
  }
}

void Application::owe_frames() {
  frames_owed_ = frames_to_settle;
}

void Application::notice_news() {
  const std::list<Dialog>& dialogs = editor_.dialogs;
  const std::string news = fmt::format("{} {} {}", dialogs.size(),
                                       dialogs.empty() ? "" : dialogs.front().title, editor_.open().message);
  if (news != news_) owe_frames();
  news_ = news;
}

void Application::count_frame() {
  frames_owed_ = std::max(frames_owed_ - 1, 0);
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  const bool fading = context.DimBgRatio > 0 && context.DimBgRatio < 1;
  if (fading || window_.has_missed_glyphs() || !context.InputEventsQueue.empty() ||
      Clock::now() < tooltip_due_)
    owe_frames();
}

bool Application::is_animating() const {
  if (editor_.scheduler->needs_time()) return true;
  return !minimized_ && (frames_owed_ > 0 || !editor_.open().playback.is_paused());
}

void Application::turn() {
  notice_news();
  const auto patience = editor_.own().following ? log_period : chore_period;
  if (!is_animating() && read_log(editor_)) owe_frames();
  if (is_animating() || SDL_WaitEventTimeout(nullptr, static_cast<int>(patience.count())) != 0) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(last_frame_ + shortest_frame - Clock::now());
    if (left > 0ms) SDL_Delay(static_cast<Uint32>(left.count()));
    show_next_frame();
  }
  if (!editor_.quit && Clock::now() - last_chores_ >= chore_period) do_chores();
}

bool Application::has_news() const {
  return frames_owed_ > 0 || !editor_.open().playback.is_paused() || SDL_PollEvent(nullptr) != 0;
}

bool Application::turn_without_waiting() {
  notice_news();
  const bool is_working = editor_.scheduler->needs_time();
  const bool draws =
      !is_gpu_busy() && (has_news() || (is_working && Clock::now() - last_frame_ >= progress_frame_period));
  if (draws) {
    show_next_frame();
  } else {
    give_tasks_time(task_time_between_frames);
    if (read_log(editor_)) owe_frames();
  }
  allow_pause();
  if (Clock::now() - last_chores_ < chore_period) return draws;
  do_chores();
  return true;
}

void Application::show_next_frame() {
  const Clock::time_point before = std::exchange(last_frame_, Clock::now());
  frame(std::min(std::chrono::duration<double>(last_frame_ - before).count(), 0.1));
  if (!minimized_) window_.present();
}

void Application::run(const std::stop_token& interrupt) {
  const std::stop_callback on_interrupt(interrupt, [] { push_event(SDL_QUIT); });
  owe_frames();
  while (!editor_.quit) turn();
}

}  // namespace tilescope
