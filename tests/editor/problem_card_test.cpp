// The card of a problem that no move has shown.
#include "editor/panels/problem_card.hpp"

#include "support/editor_test.hpp"
#include "support/problems.hpp"

namespace tilescope::testing {
namespace {

struct ProblemCards : EditorTest {
  Problem problem = tile_problem();
  std::set<Colour> colours;
  bool is_clicked = false;

  void draw_and_click() {
    const auto draw = [&](Editor& on) {
      const ImVector<ImDrawVert>& drawn = ImGui::GetWindowDrawList()->VtxBuffer;
      const int first = drawn.Size;
      is_clicked = draw_problem_card(on.look, {problem}).is_clicked || is_clicked;
      for (int index = first; index < drawn.Size; ++index) colours.insert(drawn[index].col);
      return true;
    };
    editor().dialogs.push_front({"Card", draw});
    ui->click_on(fmt::format("{} card", name_of(problem.cause())));
    editor().dialogs.clear();
  }
};

TEST_F(ProblemCards, ATileHasItsPictureAndCanBeClicked) {
  draw_and_click();
  const Theme& theme = *editor().look.theme;
  EXPECT_THAT(colours, ::testing::IsSupersetOf({theme.wall, theme.disagree, theme.text}));
  EXPECT_TRUE(is_clicked);
}

TEST_F(ProblemCards, AProblemWithNoPlaceHasOnlyWords) {
  problem.occurrences.clear();
  draw_and_click();
  EXPECT_TRUE(colours.contains(editor().look.theme->text));
  EXPECT_FALSE(colours.contains(editor().look.theme->disagree));
  EXPECT_FALSE(is_clicked);
}

}  // namespace
}  // namespace tilescope::testing
