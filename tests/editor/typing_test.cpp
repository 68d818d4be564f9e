#include "support/editor_test.hpp"

namespace tilescope::testing {
namespace {

using Typing = EditorTest;

TEST_F(Typing, SavingAndQuittingTakeTheFieldThatIsBeingTyped) {
  ui->drop(space.write("a.scene.json", tall_box_scene()));
  ui->type_into("Name", {}, "hero");
  ui->press(SDLK_s, KMOD_LCTRL);
  EXPECT_EQ(load_scene(space / "a.scene.json").boxes[0].name, "hero");
  ui->type_into("Name", {}, "villain");
  ui->send({SDL_QUIT});
  ui->frames(3);
  EXPECT_EQ(ui->dialog(), "Save your changes?");
  EXPECT_EQ(box().name, "villain");
}

TEST_F(Typing, ARefusedNumberLeavesNoneOfItsDigits) {
  ui->type_into("Size", 0, "14");
  ui->type_into("Size", 1, "5000");
  EXPECT_THAT(open().message, HasSubstr("Not changed"));
  EXPECT_EQ(box().box.size, (Vec2{14, 48}));
}

TEST_F(Typing, EscapeTakesANumberBack) {
  ui->type_into("Position", 0, "3");
  EXPECT_EQ(box().box.at.x, 3);
  ui->press(SDLK_ESCAPE);
  EXPECT_EQ(box().box.at.x, 20);
  EXPECT_FALSE(open().document.is_edited());
}

TEST_F(Typing, EscapeClosesAMenuAndKeepsTheTool) {
  ui->press(SDLK_w);
  ui->send_motion({24, 10});
  ui->frames(2);
  ui->send_button(true);
  ui->send_button(false);
  ui->frames(4);
  ASSERT_FALSE(ImGui::GetCurrentContext()->OpenPopupStack.empty());
  ui->press(SDLK_ESCAPE);
  EXPECT_TRUE(ImGui::GetCurrentContext()->OpenPopupStack.empty());
  EXPECT_EQ(open().tools.tool, Tool::brush);
}

}  // namespace
}  // namespace tilescope::testing
