// Which labels are drawn, what the magnifier shows, and the fonts for the user's own words.
#include "play/player.hpp"
#include "render/sketch.hpp"
#include "support/editor_test.hpp"

namespace tilescope::testing {
namespace {

struct TheOverlays : EditorTest {};

TEST_F(TheOverlays, FourLabelsAreDrawnUnaskedAndThePointerBringsOutTheNearest) {
  std::vector<Label> labels(10);
  for (int index = 0; Label & label : labels) {
    label = {.text = std::to_string(index), .anchor = {10.0 * index, 50}, .away = {}, .priority = 8 - index};
    ++index;
  }
  ImDrawList list(ImGui::GetDrawListSharedData());
  list._ResetForNewFrame();
  list.PushClipRectFullScreen();
  const Pen pen(&list, editor().look, {{}, {200, 200}});
  const auto drawn = [&](const MoreLabels& more) {
    std::string texts;
    for (const Label& label : chosen_labels(pen, labels, {.busy = {{{}, {100, 100}}}}, more))
      texts += label.text;
    return texts;
  };
  EXPECT_EQ(drawn({}), "0123");
  EXPECT_EQ(drawn({.pointer = Vec2{95, 50}}), "01239876");
  EXPECT_EQ(drawn({.pointer = Vec2{150, 150}}), "0123") << "the pointer is over nothing";
  EXPECT_EQ(drawn({.all = true}), "0123456789");
}

TEST(PixelWords, HaveNoExponent) {
  EXPECT_EQ(pixel_words(-7), "7");
  EXPECT_EQ(pixel_words(0.08), "0.08");
  EXPECT_EQ(pixel_words(1.2e-07), "under 0.00001");
  EXPECT_EQ(pixel_words(1e-04), "0.0001");
}

TEST_F(TheOverlays, TheMagnifierShowsAGapOrOverlapOfLessThanAPixel) {
  const auto magnifier = static_cast<std::size_t>(Overlay::magnifier);
  const auto gap_at = [&](double x) {
    Frame frame = *open().selected_frame();
    frame.result.at = {x, 32};
    const std::optional<Sliver> sliver = sliver_of(*ui->scene().map, frame, nullptr);
    return sliver ? sliver->gap : 0;
  };
  ui->settle();
  EXPECT_EQ(gap_at(20), 0) << "it is flush";
  EXPECT_EQ(gap_at(19.875), 0.125);
  EXPECT_EQ(gap_at(20.125), -0.125);
  EXPECT_EQ(gap_at(18), 0) << "that much is plain to see";
  EXPECT_FALSE(open().view.overlays_used[magnifier]);

  ui->drop(space.write("log.csv", "x,y,w,h,dx,dy,to_x,to_y\n18,32,12,48,7,0,19.99,32\n"));
  ui->press(SDLK_RETURN);
  ui->settle();
  EXPECT_TRUE(open().view.overlays_used[magnifier]);
}

TEST_F(TheOverlays, ANameInAnotherScriptGetsASystemFont) {
  ImFont& font = *editor().look.fonts.regular;
  ASSERT_FALSE(font.IsGlyphInFont(u'勇'));
  open().edit_box("Rename", [](SceneBox& box) { box.name = "勇者 プレイヤー"; });
  ui->frames(4);
  for (const ImWchar character : {u'勇', u'者', u'プ'})
    EXPECT_NE(font.GetFontBaked(16)->FindGlyphNoFallback(character), nullptr) << character;
}

}  // namespace
}  // namespace tilescope::testing
