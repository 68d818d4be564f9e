#include "support/editor_test.hpp"

namespace tilescope::testing {
namespace {

using Playing = EditorTest;

// Labels: threads
TEST_F(Playing, RecordedKeysReplayToTheSameBits) {
  ui->show(load_scene(example_path("scenes/13-playground.scene.json")));
  editor().settings.pause_on_fault = false;
  ui->press(SDLK_p);
  ui->send_key(true, SDLK_RIGHT);
  ui->frames(20);
  ui->press(SDLK_SPACE);
  ui->frames(30);
  ui->send_key(false, SDLK_RIGHT);
  ui->press(SDLK_p);
  ASSERT_TRUE(ui->settle());
  ASSERT_GT(frame_count(box()), 50U);
  EXPECT_GT(open().selected_frame()->result.at.x, 60) << "it jumped the wall";

  std::vector<std::string> shown;
  for (const LiveLane& lane : open().runs().lanes()) {
    for (std::size_t frame = 0; frame < lane.track.size(); ++frame)
      shown.push_back(exact(lane.track[frame].result.at));
  }
  save_scene(ui->scene(), space / "run");
  EXPECT_EQ(column_of(space.run("run run --json").output, "to"), shown);

  open().document.end_gesture();
  open().document.paint("Paint", filled({{2, 2}, {0, 8}}, Tile::solid));
  ui->settle();
  EXPECT_EQ(open().runs().frames(0, frame_count(box()))[2]->result.at.x, 22)
      << "a new wall changes the whole run";
}

TEST_F(Playing, PausesOnAFaultAndTheHeldKeyNudgesNothing) {
  ui->show(load_scene(example_path("scenes/13-playground.scene.json")));
  ui->press(SDLK_SPACE);
  ASSERT_TRUE(ui->until([&] { return open().playback.mode == Playback::Mode::paused; }));
  EXPECT_EQ(open().frame_number(), 26U);
  EXPECT_EQ(ui->verdict(0), Verdict::ejected);
  ui->press(SDLK_HOME);
  ui->press(SDLK_n);
  EXPECT_EQ(open().frame_number(), 26U);

  ui->show(example_scenes().front());
  editor().settings.pause_on_fault = false;
  editor().settings.pause_on_disagreement = true;
  ui->press(SDLK_p);
  ui->send_key(true, SDLK_RIGHT);
  ASSERT_TRUE(ui->until([&] { return open().playback.mode == Playback::Mode::paused; }));
  EXPECT_THAT(open().message, HasSubstr("Center distance differs"));
  ui->frames(60);
  EXPECT_EQ(box().box.at, (Vec2{20, 32}));
}

TEST_F(Playing, TheSpeedStaysFromOneSceneToTheNext) {
  editor().settings.playback_speed = 0.5;
  ui->show(example_scenes().back());
  EXPECT_EQ(editor().settings.playback_speed, 0.5);
  open_finding(editor(), example_scenes().front());
  EXPECT_EQ(editor().settings.playback_speed, 0.5);
  editor().settings.playback_speed = 0.1;
  leave_finding(editor());
  EXPECT_EQ(editor().settings.playback_speed, 0.1);
}

TEST_F(Playing, DrivingSaysWhatItReplaces) {
  ui->show(parse_scene(tall_box_scene(R"("expect": [{"solver": "quad", "verdict": "ok"}])"), "x"));
  editor().settings.pause_on_fault = false;
  ui->press(SDLK_p);
  EXPECT_THAT(open().message, HasSubstr("replace 1 frame and 1 expectation"));
}

TEST_F(Playing, AGamepadDrivesTheBox) {
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  editor().settings.pause_on_fault = false;
  ui->press(SDLK_p);
  const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                               SDL_CONTROLLER_BUTTON_MAX, 0);
  ASSERT_GE(device, 0) << SDL_GetError();
  ui->frames(2);
  SDL_JoystickSetVirtualAxis(SDL_JoystickOpen(device), SDL_CONTROLLER_AXIS_LEFTX, -30000);
  ui->frames(6);
  EXPECT_EQ(std::get<Played>(box().drive).keys->back(), bit(Direction::left));
}

// Labels: long threads
TEST_F(Playing, ALongRunIsSoughtAndTracedOneFrameAtATime) {
  Scene scene = example_scenes().front();
  scene.boxes[0].drive = Physics{{0, 0}, {0, 0.5}, 100000};
  ui->show(scene);
  ui->press(SDLK_END);
  ASSERT_TRUE(ui->settle());
  EXPECT_EQ(open().runs().lanes()[0].run->request.frame, 100000U);
  EXPECT_EQ(open().runs().lanes()[0].marks.size(), 100000U);
  EXPECT_THAT(open().decisions().back().sentence, HasSubstr("up 0.5"));
}

}  // namespace
}  // namespace tilescope::testing
