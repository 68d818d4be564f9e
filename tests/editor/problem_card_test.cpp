// The card of a problem that no move has shown.
#include "editor/panels/problem_card.hpp"

#include "support/editor_test.hpp"
#include "support/problems.hpp"

namespace tilescope::testing {
namespace {

struct ProblemCards : EditorTest {
  Problem problem = tile_problem();
  Box place;
  std::set<Colour> colours;
  std::optional<std::size_t> clicked;

  void draw_and_click() {
    editor().dialogs.push_front({"Card", [&](Editor& on) {
                                   const ImVector<ImDrawVert>& drawn = ImGui::GetWindowDrawList()->VtxBuffer;
                                   const int first = drawn.Size;
                                   draw_card_grid(
                                       on.look, least_problem_card, 1, [&](std::size_t, const Box& at) {
                                         place = at;
                                         const CardInput input = draw_problem_card(on.look, place, {problem});
                                         if (input.clicked) clicked = input.clicked;
                                       });
                                   for (int index = first; index < drawn.Size; ++index)
                                     colours.insert(drawn[index].col);
                                   return true;
                                 }});
    ui->frames(4);
    ui->click(place.center());
    editor().dialogs.clear();
  }
};

TEST_F(ProblemCards, ATileHasItsPictureAndCanBeClicked) {
  draw_and_click();
  const Theme& theme = *editor().look.theme;
  EXPECT_THAT(colours, ::testing::IsSupersetOf({theme.wall, theme.disagree, theme.text}));
  EXPECT_EQ(clicked, 0U);
}

TEST_F(ProblemCards, AProblemWithNoPlaceHasOnlyWords) {
  problem.occurrences.clear();
  draw_and_click();
  EXPECT_TRUE(colours.contains(editor().look.theme->text));
  EXPECT_FALSE(colours.contains(editor().look.theme->disagree));
  EXPECT_EQ(clicked, std::nullopt);
}

}  // namespace
}  // namespace tilescope::testing
