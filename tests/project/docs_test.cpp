// Labels: long
#include "support/workspace.hpp"

namespace tilescope::testing {
namespace {

struct CodeBlock {
  std::string language;
  std::string text;
};

std::vector<CodeBlock> code_blocks_of(const Path& page) {
  const std::string text = read_file(page);
  std::vector<CodeBlock> blocks;
  bool is_inside = false;
  for (const std::string_view line : lines_of(text)) {
    if (line.starts_with("```")) {
      is_inside = !is_inside;
      if (is_inside) blocks.push_back({std::string(line.substr(3)), ""});
    } else if (is_inside) {
      blocks.back().text.append(line).append("\n");
    }
  }
  return blocks;
}

/// The first line is "--- FILE". The lines with a minus are replaced by those with a plus.
void apply_page_diff(const Workspace& space, const std::string& diff) {
  std::string file;
  std::string before;
  std::string after;
  for (const std::string_view line : lines_of(diff)) {
    if (line.starts_with("--- ")) {
      file = line.substr(4);
    } else {
      (line.starts_with('-') ? before : after).append(line.substr(1)).append("\n");
    }
  }
  EXPECT_THAT(space.read(file), HasSubstr(before));
  space.write(file, replaced(space.read(file), before, after));
}

/// Pages wrap the output that they quote, so it is compared word by word.
std::string unwrapped(const std::string& text) {
  std::string joined;
  for (const std::string_view line : lines_of(text)) {
    for (const std::string_view word : words_of(line)) joined.append(word).append(" ");
  }
  return joined;
}

/// Runs a page's `sh` blocks and applies its `diff` blocks, and returns how many commands ran. A command may
/// end in "# exits N". A `text` block must be part of what the last `sh` block printed.
/// Blocks marked `bash` are not run here. Those of the engine pages are run by tests/kits/test_pages.py, and
/// the others build or install, as the scripts that CI runs do.
int replay_page(const Path& page) {
  SCOPED_TRACE(page.string());
  const Workspace space;
  space.shell(
      fmt::format("cp -r '{}' '{}' .", source_path("examples").string(), source_path("plugin").string()));
  int commands = 0;
  std::string printed;
  for (const CodeBlock& block : code_blocks_of(page)) {
    if (block.language != "sh" && commands == 0) continue;  // Nothing has been made or printed yet.
    if (block.language == "diff") apply_page_diff(space, block.text);
    if (block.language == "text") {
      EXPECT_THAT(unwrapped(printed), HasSubstr(unwrapped(block.text)));
    }
    if (block.language != "sh") continue;
    printed.clear();
    const std::string lines = replaced(block.text, "\\\n", "");
    for (const std::string_view line : lines_of(lines)) {
      const Outcome outcome = space.shell(std::string(line));
      const int status = contains(line, "# exits ") ? line.back() - '0' : 0;
      EXPECT_EQ(outcome.status, status) << line << "\n" << outcome.errors;
      printed += outcome.output;
      ++commands;
    }
  }
  return commands;
}

TEST(Docs, TheFirstBugIsFoundAndMended) {
  EXPECT_GE(replay_page(source_path("docs/start/first-bug.md")), 5);
}

TEST(Docs, EveryCommandRuns) {
  int commands = replay_page(source_path("README.md"));
  for (const Path& page : list_tree(source_path("docs")).entries) {
    if (page.extension() == ".md" && page.stem() != "first-bug") commands += replay_page(page);
  }
  EXPECT_GE(commands, 30);
}

TEST(Docs, AGameBuildsWithTheLibraryAlone) {
  const Workspace space;
  space.write(
      "CMakeLists.txt",
      fmt::format(
          "cmake_minimum_required(VERSION 3.22)\nproject(game CXX)\nadd_subdirectory(\"{}\" tilescope)\n"
          "add_executable(game \"{}\")\ntarget_link_libraries(game tilescope::solver)\n",
          source_folder(), example_path("game/game.cpp")));
  space.write("level.txt", "........\n........\n....#...\n########\n");
  const Outcome built = space.shell(
      "cmake -B b -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 "
      "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON && cmake --build b && b/game > log");
  ASSERT_EQ(built.status, 0) << built.errors;
  EXPECT_THAT(space.run("judge level.txt log").output, HasSubstr("120 moves judged"));
}

}  // namespace
}  // namespace tilescope::testing
