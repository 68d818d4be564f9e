// Exporting a folder of cases as one file of tests.
#include "export/test_export.hpp"
#include "support/exported.hpp"

namespace tilescope::testing {
namespace {

using ::testing::AllOf;

class ExportFolder : public ::testing::Test {
 protected:
  void SetUp() override {
    for (const char* name : {"a-b", "a b", "deep/A_B", "\"]]\n@CASES@"})
      space.write(fmt::format("cases/{}.scene.json", name), awkward_case());
    space.write("cases/notes.json", "not a case");
    space.write("still.lua", "return function(map, x, y) return x, y end");
  }

  Workspace space;
};

TEST(ExportNames, TheyAreValidAndDiffer) {
  const auto names = [](TestForm form) {
    TestNames taken(form);
    std::vector<std::string> found;
    for (const char* text : {"a b", "A [b]", "a  b ", "a b 2", "é", "1"}) found.push_back(taken.take(text));
    return found;
  };
  EXPECT_THAT(names(TestForm::gtest), ElementsAre("AB", "ABNo2", "ABNo3", "AB2", "Case", "Case1"));
  EXPECT_THAT(names(TestForm::pytest),
              ElementsAre("test_a_b", "test_a_b_2", "test_a_b_3", "test_a_b_2_2", "test_case", "test_1"));
  EXPECT_THAT(names(TestForm::catch2), ElementsAre("a b", "A  b ", "a  b  2", "a b 2", "é", "1"));
}

TEST_F(ExportFolder, ABrokenCaseFailsAndTheOthersAreWritten) {
  space.write("cases/skin.scene.json",
              tall_box_scene(R"("solvers": [{"spec": "exec:game", "habits": {"skin": 0.1}}])"));
  space.write("cases/0 broken.scene.json", "{");
  for (const char* form : {"lua -o t.lua", "pytest -o t.py"}) {
    const Outcome outcome = space.run(fmt::format("export cases/ --as {}", form));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, AllOf(HasSubstr("cases/0 broken.scene.json:1"), HasSubstr("Wrote 5 cases")));
  }
  const Outcome lua = space.shell("luajit t.lua still.lua");
  EXPECT_THAT(lua.output, AllOf(HasSubstr("ok: cases/deep/A_B"), HasSubstr("ok: cases/skin")));
  EXPECT_THAT(lua.errors, HasSubstr("1 of 6 cases failed\ncases/0 broken could not be exported"));
  fill_in_python(space, "t.py", "return x, y");
  EXPECT_THAT(run_pytest(space, "t.py").output, HasSubstr("1 failed, 5 passed"));
}

TEST_F(ExportFolder, ExportingAgainKeepsTheUsersCode) {
  for (const TestFormInfo& form : test_form_infos) {
    const std::string file(form.key);
    const std::string command = fmt::format("export cases --as {0} -o {0}", form.key);
    ASSERT_EQ(space.run(command).status, 0);
    const std::string edited = replaced(space.read(file), "call your own solver here", "mine é");
    space.write(file, edited);
    ASSERT_EQ(space.run(command).status, 0);
    space.write(file, replaced(edited, "frame ", "edited outside "));
    EXPECT_THAT(space.run(command).errors, HasSubstr("it has been changed"));
    ASSERT_EQ(space.run(command + " --force").status, 0);
    EXPECT_EQ(space.read(file), edited);
  }
  space.write("lua", "\xEF\xBB\xBF" + replaced(space.read("lua"), "\n", "\r\n"));
  ASSERT_EQ(space.run("export cases --as lua -o lua").status, 0);
  EXPECT_THAT(space.read("lua"), HasSubstr("mine é"));
  EXPECT_EQ(space.shell("luajit lua still.lua").status, 0);

  EXPECT_THAT(space.run("export cases/a-b.scene.json --as gtest -o gtest").errors,
              HasSubstr("it holds a folder's tests"));
  space.write("gtest", replaced(space.read("gtest"), "// END your", "//"));
  EXPECT_THAT(space.run("export cases --as gtest -o gtest --force").errors,
              HasSubstr("lacks the BEGIN or the END"));
  EXPECT_THAT(space.read("gtest"), HasSubstr("mine é"));
}

TEST_F(ExportFolder, NothingIsWrittenWithoutACase) {
  space.write("broken/a.scene.json", "{");
  space.write("empty/level.scene.json", R"({"tilescope": 1, "map": {"rows": ["."]}})");
  for (const auto& [arguments, words] : {std::pair{"empty --as gtest", "no case to export in empty"},
                                         {"broken --as lua", "no case in broken could be exported"},
                                         {"cases --as tmx", "the map of one scene"},
                                         {"cases --as lua --tile 8x8", "do not apply"}}) {
    const Outcome outcome = space.run(fmt::format("export {} -o out", arguments));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, HasSubstr(words));
  }
  EXPECT_FALSE(file_exists(space / "out"));
}

}  // namespace
}  // namespace tilescope::testing
