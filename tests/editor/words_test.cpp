// How the window words, breaks and colours text.
#include "editor/state/window_words.hpp"
#include "editor/widgets/code_text.hpp"
#include "support/editor_test.hpp"

namespace tilescope::testing {
namespace {

using Words = EditorTest;

TEST_F(Words, AClauseAboutAFlagIsLeftOut) {
  EXPECT_EQ(without_flags("layer a is taken as solid. If it is not, give --one-way a"),
            "layer a is taken as solid.");
  EXPECT_EQ(without_flags("it has two; --level picks one. the rest stays"), "it has two. The rest stays");
  EXPECT_EQ(without_flags("a.tmx: --solid: it must be 0.5 or more"), "a.tmx: Solid: it must be 0.5 or more");
  EXPECT_EQ(solver_words("x --y: raise --timeout or the lane's Timeout"), "x --y: raise the lane's Timeout");
  EXPECT_EQ(without_flags("a--b.tmx -- and --- stay"), "a--b.tmx -- and --- stay");
}

TEST_F(Words, AHuntsBadSettingIsNamedAsItsField) {
  editor().hunt_settings.options.speed = -1;
  ui->perform("Hunt in this lane");
  ASSERT_EQ(ui->dialog(), "That did not work");
  EXPECT_THAT(editor().dialogs.front().words, ::testing::StartsWith("Speed: "));
}

TEST_F(Words, ALineBreaksOnlyAtASpace) {
  ImFont& mono = *editor().look.fonts.mono;
  const double ten_letters = mono.CalcTextSizeA(16, FLT_MAX, 0, "0123456789").x + 2;
  EXPECT_EQ(broken_at_spaces("it is 10.25 in a.tscn\nnow or so", mono, 16, ten_letters),
            "it is\n10.25 in\na.tscn\nnow or so");
}

TEST(CodeColours, EachLanguageHasItsOwnCommentsAndStrings) {
  const auto letters = [](std::string_view code, const char* file) {
    std::string marks(code.size(), ' ');
    for (const CodeSpan& span : spans_of(code, file))
      marks.replace(span.start, marks.size(), marks.size() - span.start,
                    " knsc"[static_cast<int>(span.kind)]);
    return marks;
  };
  EXPECT_EQ(letters("if x1 --[[a\n]] '\\'' 0.5 #t", "a.lua"), "kk    cccccccc ssss nnn   ");
  EXPECT_EQ(letters("\"#\" # if\nif 'a\nb", "a.gd"), "sss ccccckk ss  ");
}

TEST(CodeHistory, TypingIsOneStepUntilAPauseAndAnyOtherChangeIsItsOwn) {
  CodeText code;
  const std::string long_text(100'000, 'x');
  for (const auto& [typed, second] :
       {std::pair<std::string, double>{"", 0}, {"a", 1}, {"ab", 1.2}, {"abc", 5}, {long_text, 5.1}})
    code.take(typed, "a.lua", second);
  for (const char* expected : {"abc", "ab", ""}) {
    code.undo();
    EXPECT_EQ(code.text(), expected);
  }
  EXPECT_FALSE(code.can_undo());
  while (code.can_redo()) code.redo();
  EXPECT_EQ(code.text(), long_text);
}

}  // namespace
}  // namespace tilescope::testing
