#include <glad/gl.h>

#include <set>

#include "base/random.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/tools/follow.hpp"
#include "platform/system.hpp"
#include "support/editor_test.hpp"
#include "support/game_log.hpp"

namespace tilescope::testing {
namespace {

using Editing = EditorTest;

TEST_F(Editing, StartsOnAFaultThatItExplains) {
  EXPECT_THAT((std::array{ui->verdict(0), ui->verdict(1), ui->verdict(2)}),
              ElementsAre(Verdict::ok, Verdict::ejected, Verdict::ok));
  EXPECT_EQ(open().decisions().back().sentence, "|diffY| 16 >= |diffX| 7, so it resolves on y: up 16.");
  ui->press(SDLK_LEFTBRACKET);
  EXPECT_EQ(open().decisions_shown(), 2U);
  ui->press(SDLK_RIGHTBRACKET);
  EXPECT_EQ(open().decisions_shown(), std::nullopt);
}

TEST_F(Editing, AFastStrokeHasNoGapsAndUndoesAtOnce) {
  const std::string before = text();
  ui->press(SDLK_w);
  ui->drag({8, 8}, {56, 24}, 2);
  EXPECT_THAT(rows(), ElementsAre("##..", ".###", "....", "....", "..#.", "####"));
  ui->press(SDLK_z, KMOD_LCTRL);
  EXPECT_EQ(text(), before);
  ui->press(SDLK_y, KMOD_LCTRL);
  EXPECT_EQ(rows()[1], ".###");
}

TEST_F(Editing, ShapesFillAndBitOverrides) {
  ui->press(SDLK_o);
  ui->press(SDLK_r);
  ui->drag({8, 8}, {24, 24});
  ui->press(SDLK_w);
  ui->press(SDLK_g);
  ui->drag({8, 8}, {8, 8});
  ui->press(SDLK_e);
  ui->press(SDLK_l);
  ui->drag({24, 8}, {24, 88});
  EXPECT_THAT(rows(), ElementsAre("#...", "#...", "....", "....", "..#.", "#.##"));
  ui->press(SDLK_i);
  ui->drag({34, 72}, {34, 72});
  EXPECT_EQ(ui->scene().map->overridden_bits({2, 4}), 128U + 1 + 8);
  EXPECT_EQ(ui->verdict(0), Verdict::ejected) << "without its left bit, the block lifts the box";
}

TEST_F(Editing, BoxesAreAimedResizedMovedAndAdded) {
  ui->drag({33, 56}, {30, 61});
  EXPECT_THAT(*std::get<MoveList>(box().drive).moves, ElementsAre(Vec2{4, 5}));
  ui->drag({20, 32}, {16, 64});
  EXPECT_EQ(box().box, (Box{{16, 64}, {16, 16}}));
  EXPECT_EQ(ui->verdict(1), Verdict::ok);
  ui->drag({20, 68}, {10, 28});
  ui->press(SDLK_RIGHT);
  ui->press(SDLK_UP, KMOD_LSHIFT);
  EXPECT_EQ(box().box.at, (Vec2{7, 8}));
  ui->press(SDLK_d, KMOD_LCTRL);
  EXPECT_EQ(box().name, "player 2");
  ui->press(SDLK_DELETE);
  ui->press(SDLK_x);
  ui->drag({36, 84}, {56, 90});
  EXPECT_EQ(box().box, (Box{{36, 84}, {20, 6}}));
  EXPECT_EQ(ui->scene().boxes.size(), 2U);
  EXPECT_NE(open().selected_frame()->result.at, box().box.at) << "a box in a wall is pushed out with no move";
}

TEST_F(Editing, TilesAreCopiedPastedAndMovedAsText) {
  ui->press(SDLK_s);
  ui->drag({40, 72}, {56, 88});
  ui->press(SDLK_c, KMOD_LCTRL);
  EXPECT_STREQ(ImGui::GetClipboardText(), "#.\n##\n");
  ui->drag({40, 72}, {8, 8});
  EXPECT_THAT(rows(), ElementsAre("#...", "##..", "....", "....", "....", "##.."));
  ImGui::SetClipboardText("    --#\r\n    ..#\r\n");
  ui->point_at({40, 40});
  ui->press(SDLK_v, KMOD_LCTRL);
  EXPECT_THAT(rows(), ElementsAre("#....", "##...", "..--#", "....#", ".....", "##..."));
  ImGui::SetClipboardText("not a map");
  ui->press(SDLK_v, KMOD_LCTRL);
  EXPECT_EQ(ui->dialog(), "That did not work");
}

TEST_F(Editing, OverriddenBitsGoWhereTheirTileGoes) {
  const auto overridden = [&] {
    std::vector<Cell> cells;
    for (const auto& [cell, pushes] : ui->scene().map->overrides()) cells.push_back(cell);
    return cells;
  };
  ui->press(SDLK_i);
  ui->drag({34, 72}, {34, 72});
  ui->press(SDLK_s);
  ui->drag({40, 72}, {56, 72});
  ui->press(SDLK_UP);
  EXPECT_THAT(overridden(), ElementsAre(Cell{2, 3}));
  ui->press(SDLK_x, KMOD_LCTRL);
  EXPECT_THAT(overridden(), ElementsAre());
  ui->point_at({56, 8});
  ui->press(SDLK_v, KMOD_LCTRL);
  EXPECT_THAT(overridden(), ElementsAre(Cell{3, 0})) << "also when the map grows";
  ui->perform("Delete the box");
  EXPECT_TRUE(ui->scene().boxes.empty());
  EXPECT_EQ(rows()[0], "...#.") << "the marked tiles stay";
}

TEST_F(Editing, TheLanesShowInTheSmallestWindow) {
  ui.reset();
  ui.emplace(space / "small", "offscreen", Vec2{640, 400});
  ASSERT_FALSE(open().view.canvases.empty());
  EXPECT_GT(open().view.canvases[0].screen.size.y, 80);
}

// Labels: threads
TEST_F(Editing, AClickOnTheFaultMapPutsTheBoxThere) {
  ui->press(SDLK_m);
  ui->settle();
  const FaultPicture* picture = open().fault_maps.picture_of(ui->scene().lanes[1].id);
  ASSERT_NE(picture, nullptr);
  const FaultMap* faults = picture->map.get();
  ASSERT_TRUE(faults != nullptr && faults->complete);
  ui->drag({22, 44}, {22, 44}, 1);
  EXPECT_LT(length(box().box.center() - Vec2{22, 44}), 1.5);
  EXPECT_EQ(ui->verdict(1), Verdict::ejected);
}

TEST_F(Editing, EveryActionIdHasOneRowAndNoTwoActionsShareAKey) {
  std::multiset<ActionId> ids;
  std::map<ImGuiKeyChord, std::string> owners;
  for (const Menu& menu : editor().actions.menus()) {
    for (const ActionGroup& group : menu.groups) {
      for (const Action& action : group) {
        ids.insert(action.id);
        for (const ImGuiKeyChord key : action.keys)
          EXPECT_TRUE(owners.emplace(key, action.name).second) << action.name << " and " << owners[key];
      }
    }
  }
  for (int id = 1; id < static_cast<int>(ActionId::count); ++id)
    EXPECT_EQ(ids.count(static_cast<ActionId>(id)), 1U) << id;
}

TEST_F(Editing, TheSelectionAndItsResultsFollowAnEditWithNoFrameDrawn) {
  open().select_lane(2);
  open().edit("Remove", [](Scene& scene) { remove_lane(scene, scene.lanes[2].id); });
  EXPECT_EQ(open().lane_index(), 1U);
  EXPECT_EQ(open().runs().lanes().size(), 2U);
  open().edit("Delete", [](Scene& scene) { scene.boxes.clear(); });
  EXPECT_EQ(open().selected_frame(), nullptr);
}

/// Dialogs that would write files or run commands are closed before they get any input.
bool is_harmless(const std::string& dialog) {
  return dialog.empty() || dialog == "Shortcuts" || dialog == "Export case" || dialog == "New shape" ||
         dialog == "Edit the shape" || dialog == "That did not work" || dialog == "Save your changes?";
}

void send_random_input(Window& ui, Random& random) {
  constexpr std::array<SDL_Keycode, 13> special{
      SDLK_DELETE, SDLK_LEFT, SDLK_RIGHT, SDLK_UP,     SDLK_DOWN,         SDLK_RETURN, SDLK_ESCAPE,
      SDLK_SPACE,  SDLK_TAB,  SDLK_END,   SDLK_PERIOD, SDLK_RIGHTBRACKET, SDLK_MINUS};
  const std::vector<Viewport>& canvases = ui.open().view.canvases;
  const std::int64_t kind = random.below(20);
  if (kind < 7) {
    const Box area = kind < 3 && !canvases.empty()
                         ? random.pick(canvases).screen
                         : Box{{}, kind == 3 ? Vec2{240, 480} : vec(ImGui::GetIO().DisplaySize)};
    ui.send_motion(area.at + per_axis([&](Axis axis) { return area.size[axis] * random.unit(); }));
  } else if (kind < 14) {
    const std::uint8_t button =
        random.chance(0.85) ? SDL_BUTTON_LEFT
                            : random.pick(std::array<std::uint8_t, 2>{SDL_BUTTON_MIDDLE, SDL_BUTTON_RIGHT});
    if (kind < 12) ui.send_button(true, button);
    if (kind > 8 || button != SDL_BUTTON_LEFT) ui.send_button(false, button);
  } else if (kind < 18) {
    const auto key =
        random.chance(0.6) ? static_cast<SDL_Keycode>('a' + random.below(26)) : random.pick(special);
    ui.send_key(true, key, random.pick(std::array<std::uint16_t, 5>{0, 0, 0, KMOD_LCTRL, KMOD_LSHIFT}));
    ui.send_key(false, key);
  } else if (kind == 18) {
    ui.send_text(random.pick(std::array{"0", "7", "-", "1e30", ".", "%s##é"}));
  } else {
    SDL_Event wheel{SDL_MOUSEWHEEL};
    wheel.wheel.preciseY = static_cast<float>(random.between(-6, 6));
    ui.send(wheel);
  }
}

std::int64_t setting(const char* name, std::int64_t usual) {
  return parse_integer(environment_value(name).value_or("")).value_or(usual);
}

TEST_F(Editing, AMonkeyBreaksNothingAndUndoBringsItAllBack) {
  Random random(static_cast<std::uint64_t>(setting("TILESCOPE_MONKEY_SEED", 1)));
  glEnable(GL_RASTERIZER_DISCARD);  // Nobody looks, and software rendering would take most of the time.
  std::string first = text();
  // The monkey may open a finding too, which lies on top.
  const auto own = [&]() -> Document& { return editor().scenes.front()->document; };
  std::size_t edits = 0;
  bool made_shapes = false;
  bool made_solids = false;
  for (std::int64_t event = setting("TILESCOPE_MONKEY_EVENTS", 1500); event > 0; --event) {
    // Without threads, a hunt that is left to run takes its share of every frame.
    if (event % 50 == 0 && editor().hunt) editor().hunt->stop();
    // Keys alone would seldom reach the tools for shapes and solids.
    if (event % 50 == 0 && editor().dialogs.empty() && !open().view.canvases.empty()) {
      ui->perform(std::array{"Draw a platform or a crate", "Ramp",
                             "Shape"}[static_cast<std::size_t>(event / 50 % 3)]);
      const Box canvas = open().view.canvases[0].screen;
      const auto anywhere = [&] {
        return canvas.at + per_axis([&](Axis axis) { return canvas.size[axis] * random.unit(); });
      };
      const Vec2 from = anywhere();
      ui->drag_on_screen(from, anywhere());
      made_shapes = made_shapes || ui->scene().map->has_shapes();
      made_solids = made_solids || !ui->scene().solids->empty();
      editor().dialogs.remove_if([](const Dialog& dialog) { return !is_harmless(dialog.title); });
      if (own().revision() == 1) first = scene_text(own().scene(), ".");
    }
    send_random_input(*ui, random);
    const std::uint64_t revision = open().document.revision();
    do {
      ui->frames(1);
      editor().dialogs.remove_if([](const Dialog& dialog) { return !is_harmless(dialog.title); });
    } while (Window::has_input_waiting());
    editor().settings.scale = std::min(editor().settings.scale, 1.5);
    // The monkey may open an example, which starts a new history.
    if (own().revision() == 1) first = scene_text(own().scene(), ".");
    edits += open().document.revision() != revision ? 1U : 0U;
  }
  EXPECT_GT(edits, 10U);
  EXPECT_TRUE(made_shapes && made_solids);
  EXPECT_EQ(scene_text(parse_scene(text(), "x"), "."), text());
  while (!own().undo_label().empty()) own().undo();
  EXPECT_EQ(scene_text(own().scene(), "."), first);
}

TEST_F(Editing, AMonkeyBreaksNothingBesideARunningGame) {
  Random random(static_cast<std::uint64_t>(setting("TILESCOPE_MONKEY_SEED", 1)));
  glEnable(GL_RASTERIZER_DISCARD);
  const Path log = space / "game.jsonl";
  const std::array<std::string, 5> events{corridor_line("hill"), "{\"mark\": \"F8\"}\n",
                                          "{\"set\": [[9, 0, \"#\"]]}\n", walk_line(1, 100, 0),
                                          walk_line(1, 200, 0, R"("box": "slime", "values": {"v": 1}, )")};
  append_to(log, corridor_line());
  std::set<Following::Mode> modes;
  for (int frame = 0; frame < setting("TILESCOPE_MONKEY_EVENTS", 1500) / 5; ++frame) {
    if (frame % 40 == 0) {
      editor().dialogs.clear();
      editor().hunt.reset();
      editor().scenes.resize(1);
      open().following ? resume_following(open()) : start_following(editor(), {log});
    }
    if (random.chance(0.01)) space.write("game.jsonl", corridor_line());
    append_to(log, walk_lines(frame, 1) + (random.chance(0.1) ? random.pick(events) : ""));
    send_random_input(*ui, random);
    do {
      ui->frames(1);
      editor().dialogs.remove_if([](const Dialog& dialog) { return !is_harmless(dialog.title); });
    } while (Window::has_input_waiting());
    editor().settings.scale = std::min(editor().settings.scale, 1.5);
    if (open().following) modes.insert(open().following->mode);
  }
  EXPECT_GE(modes.size(), 3U);
  EXPECT_EQ(scene_text(parse_scene(text(), "x"), "."), text());
}

}  // namespace
}  // namespace tilescope::testing
