// The narrow window, and fingers on it.
#include "support/editor_test.hpp"

namespace tilescope::testing {
namespace {

struct Phone : EditorTest {
  static constexpr Vec2 size{390, 720};

  void SetUp() override {
    ui.reset();
    ui.emplace(space / "phone", "offscreen", size);
    ui->settle();
  }

  /// As SDL does it, the first finger is the pointer too.
  void touch(SDL_EventType type, int finger, Vec2 at) {
    SDL_Event event{type};
    event.tfinger.fingerId = finger;
    event.tfinger.x = static_cast<float>(at.x / size.x);
    event.tfinger.y = static_cast<float>(at.y / size.y);
    SDL_PushEvent(&event);
    if (finger == 0) {
      SDL_Event motion{SDL_MOUSEMOTION};
      motion.motion.which = SDL_TOUCH_MOUSEID;
      motion.motion.x = static_cast<int>(at.x);
      motion.motion.y = static_cast<int>(at.y);
      ui->send(motion);
      SDL_Event press{type == SDL_FINGERDOWN ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP};
      press.button.which = SDL_TOUCH_MOUSEID;
      press.button.button = SDL_BUTTON_LEFT;
      if (type != SDL_FINGERMOTION) ui->send(press);
    }
    ui->frames(3);
  }
};

TEST_F(Phone, OneLaneIsShownAndTheWidePanelsAreNotForgotten) {
  EXPECT_EQ(open().view.canvases.size(), 1U);
  EXPECT_TRUE(ui->control("Why tab"));
  EXPECT_TRUE(editor().settings.show_left && editor().settings.show_right);
}

TEST_F(Phone, AMenuUnfoldsAndChoosesNothingByItself) {
  const std::string before = text();
  for (const char* name : {"Menu", "File"}) ui->click_on(name);
  EXPECT_EQ(text(), before);
  ui->click_on("Open a link...");
  EXPECT_EQ(ui->dialog(), "Open a link");
}

TEST_F(Phone, APinchZoomsAndTakesBackWhatItsFirstFingerDid) {
  const std::string before = text();
  const double zoom = open().view.camera.zoom;
  const Vec2 on_box = ui->on_screen({24, 44});
  touch(SDL_FINGERDOWN, 0, on_box);
  touch(SDL_FINGERMOTION, 0, on_box - Vec2{20, 0});
  ASSERT_NE(text(), before);
  touch(SDL_FINGERDOWN, 1, on_box + Vec2{20, 0});
  touch(SDL_FINGERMOTION, 1, on_box + Vec2{60, 0});
  EXPECT_NEAR(open().view.camera.zoom, 2 * zoom, 0.01);
  touch(SDL_FINGERUP, 1, on_box + Vec2{60, 0});
  touch(SDL_FINGERUP, 0, on_box - Vec2{20, 0});
  EXPECT_EQ(text(), before);
}

TEST_F(Phone, ASwipeScrollsAndPressesNothing) {
  ui->click_on("Scene tab");
  ui->frames(3);
  const Vec2 on_button = ui->control("Duplicate").value().center();
  touch(SDL_FINGERDOWN, 0, on_button);
  touch(SDL_FINGERMOTION, 0, on_button - Vec2{0, 12});
  touch(SDL_FINGERUP, 0, on_button - Vec2{0, 12});
  EXPECT_NEAR(ui->control("Duplicate").value().center().y, on_button.y - 12, 1);
  EXPECT_EQ(ui->scene().boxes.size(), 1U);
}

TEST_F(Phone, TwoKeysOnTheScreenAreHeldAtOnce) {
  ui->show(playground_example());
  editor().settings.pause_on_fault = false;
  ui->click_on("Drive");
  ui->frames(2);
  touch(SDL_FINGERDOWN, 0, ui->control("Right key").value().center());
  touch(SDL_FINGERDOWN, 1, ui->control("Jump key").value().center());
  EXPECT_EQ(std::get<Played>(box().drive).keys->back(), key_of(Direction::right) | jump_key);
}

TEST_F(Phone, DrivingEndsWhenTheBoxHasFallenOutOfTheMap) {
  open().edit_box("Move", [](SceneBox& moved) { moved.box.at.x = -40; });
  ui->click_on("Drive");
  EXPECT_TRUE(ui->until([&] { return open().playback.is_paused(); }));
  EXPECT_THAT(open().message, HasSubstr("fallen out"));
}

}  // namespace
}  // namespace tilescope::testing
