// The real editor, driven by SDL events.
#pragma once

#include <SDL.h>
#include <fmt/format.h>
#include <imgui_internal.h>

#include <cstring>

#include "base/text.hpp"
#include "editor/shell/application.hpp"
#include "editor/shell/documents.hpp"
#include "platform/system.hpp"
#include "support/paths.hpp"

namespace tilescope::testing {

/// The editor's tests run twice, the second time with this variable set.
inline Scheduling scheduling_under_test() {
  return environment_value("TILESCOPE_TEST_INLINE") ? Scheduling::in_line : Scheduling::threads;
}

class Window {
 public:
  /// Without a driver, the one that DISPLAY implies.
  explicit Window(const Path& config, const char* driver = "offscreen", Vec2 size = {1024, 700}) {
    driver != nullptr ? setenv("SDL_VIDEODRIVER", driver, 1) : unsetenv("SDL_VIDEODRIVER");
    if (!file_exists(config / "settings.json")) save_settings({.scale = 1, .window_size = size}, config);
    application_.emplace(EditorSetup{program_path(), config, scheduling_under_test()});
    // ImGui's assertions may be compiled out; this still hears of a missing End or PopID.
    ImGui::GetCurrentContext()->ErrorCallbackUserData = &errors;
    ImGui::GetCurrentContext()->ErrorCallback = [](ImGuiContext*, void* list, const char* message) {
      static_cast<std::vector<std::string>*>(list)->emplace_back(message);
    };
    open_at_start(editor(), {});
    frames(3);
  }

  Application& application() { return *application_; }
  Editor& editor() { return application_->editor(); }
  OpenScene& open() { return editor().open(); }
  const Scene& scene() { return open().scene(); }
  std::string dialog() { return editor().dialogs.empty() ? "" : editor().dialogs.front().title; }

  static bool has_input_waiting() {
    return SDL_HasEvents(SDL_KEYDOWN, SDL_MOUSEWHEEL) == SDL_TRUE ||
           !ImGui::GetCurrentContext()->InputEventsQueue.empty();
  }

  void frames(int count) {
    for (int frame = 0; frame < count; ++frame) application_->frame(1.0 / 60);
  }

  /// Draws and does chores until `done`, or gives up after a minute.
  template <class Function>
  bool until(Function done) {
    for (const auto deadline = Clock::now() + std::chrono::minutes(1); Clock::now() < deadline;) {
      application_->do_chores();
      frames(1);
      if (done()) return true;
    }
    return false;
  }

  bool settle() {
    return until([&] { return !is_busy(editor()); });
  }

  void show(Scene scene) {
    show_scene(editor(), std::move(scene));
    frames(3);
    settle();
  }

  Vec2 on_screen(Vec2 world, std::size_t canvas = 0) {
    return open().view.canvases.at(canvas).to_screen(world);
  }

  void send(SDL_Event event) {
    event.window.windowID =
        SDL_GetWindowID(application_->window().handle());  // In the same place in every kind.
    SDL_PushEvent(&event);
  }

  void send_motion(Vec2 screen) {
    SDL_Event event{SDL_MOUSEMOTION};
    event.motion.x = static_cast<int>(std::lround(screen.x));
    event.motion.y = static_cast<int>(std::lround(screen.y));
    send(event);
  }

  void send_button(bool down, std::uint8_t button = SDL_BUTTON_LEFT) {
    SDL_Event event{down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP};
    event.button.button = button;
    send(event);
  }

  void send_key(bool down, SDL_Keycode key, std::uint16_t modifiers = 0) {
    SDL_Event event{down ? SDL_KEYDOWN : SDL_KEYUP};
    event.key.keysym = {SDL_GetScancodeFromKey(key), key, modifiers, 0};
    send(event);
  }

  void send_text(std::string_view text) {
    for (const std::string_view character : characters_of(text)) {
      SDL_Event event{SDL_TEXTINPUT};
      character.copy(event.text.text, character.size());
      send(event);
    }
  }

  void point_at(Vec2 world, std::size_t canvas = 0) {
    send_motion(on_screen(world, canvas));
    frames(2);
  }

  /// From one place on the screen to another.
  void drag_on_screen(Vec2 from, Vec2 to) {
    send_motion(from);
    frames(2);
    send_button(true);
    frames(1);
    send_motion(to);
    frames(2);
    send_button(false);
    frames(2);
  }

  void drag(Vec2 from, Vec2 to, std::size_t canvas = 0) {
    drag_on_screen(on_screen(from, canvas), on_screen(to, canvas));
  }

  void click(Vec2 screen) { drag_on_screen(screen, screen); }

  /// The last control on show with this name, or nothing.
  std::optional<Box> control(std::string_view name) {
    std::optional<Box> found;
    for (const NamedPlace& one : editor().controls) {
      if (one.name == name) found = one.place;
    }
    return found;
  }

  void click_on(std::string_view name) {
    frames(3);
    const std::optional<Box> place = control(name);
    if (!place) return errors.push_back(fmt::format("there is no control {}", name));
    click(place->center());
  }

  /// The window on show whose own name, without its parents', begins so. It may be null.
  static ImGuiWindow* panel(std::string_view start) {
    for (ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
      const std::string_view name = window->Name;
      if (window->Active && name.substr(name.rfind('/') + 1).starts_with(start)) return window;
    }
    return nullptr;
  }

  /// Presses the button with this label in a panel.
  void press_in(std::string_view name, const char* label, const char* scope = nullptr) {
    ImGuiWindow* window = panel(name);
    if (window == nullptr) return errors.push_back(fmt::format("there is no panel {}", name));
    ImGui::ActivateItemByID(scope != nullptr ? ImHashStr(label, 0, window->GetID(scope))
                                             : window->GetID(label));
    frames(4);
  }

  /// For a dialog's own widgets. Its row of buttons is press_dialog_button's.
  void press_in_dialog(const char* label) {
    ImGui::ActivateItemByID(ImGui::GetTopMostPopupModal()->GetID(label));
    frames(4);
  }

  void press(SDL_Keycode key, std::uint16_t modifiers = 0) {
    send_key(true, key, modifiers);
    send_key(false, key);
    frames(4);
  }

  /// Types over the selected text of a file browser, and presses Enter.
  void answer(const Path& path) {
    frames(2);
    send_text(path.string());
    frames(2);
    press(SDLK_RETURN);
  }

  void press_dialog_button(const std::string& label) {
    ImGui::ActivateItemByID(ImGui::GetTopMostPopupModal()->GetID(("  " + label + "  ").c_str()));
    frames(3);
  }

  /// Types over a field of the first box, and stays in it. A row of numbers has several `part`s. The first
  /// solid is the `owner` -1.
  void type_into(const std::string& caption, std::optional<int> part, std::string_view text, int owner = 0) {
    ImGuiContext& context = *ImGui::GetCurrentContext();
    for (ImGuiWindow* window : context.Windows) {
      if (!window->Active || !contains(window->Name, "/left_") || !contains(window->Name, "/page_") ||
          contains(window->Name, "/list_"))
        continue;
      ImGuiID id = ImHashStr(("##" + caption).c_str(), 0, window->GetID(owner));
      if (part) id = ImHashStr("", 0, ImHashData(&*part, sizeof(int), id));
      ImGui::ActivateItemByID(id);
      context.NavNextActivateFlags = ImGuiActivateFlags_PreferInput;
    }
    frames(3);
    for (const std::string_view character : characters_of(text)) {
      send_text(character);
      frames(2);
    }
  }

  void drop(const Path& path) {
    SDL_Event event{SDL_DROPFILE};
    event.drop.file = SDL_strdup(path.string().c_str());
    SDL_PushEvent(&event);
    frames(3);
  }

  /// By the name that the user reads.
  void perform(std::string_view name) {
    for (const Menu& menu : editor().actions.menus()) {
      for (const ActionGroup& group : menu.groups) {
        const auto action =
            std::find_if(group.begin(), group.end(), [&](const Action& one) { return one.name == name; });
        if (action == group.end()) continue;
        editor().actions.perform(*action);
        return frames(3);
      }
    }
    errors.push_back(fmt::format("there is no action {}", name));
  }

  Verdict verdict(std::size_t lane) {
    settle();
    const Frame* frame = open().runs().frames(open().box_index(), open().frame_number()).at(lane);
    return frame != nullptr ? frame->judgement.verdict : Verdict::unjudged;
  }

  std::vector<std::string> errors;

 private:
  std::optional<Application> application_;
};

}  // namespace tilescope::testing
