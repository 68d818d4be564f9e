// Output that must not change by accident. TILESCOPE_REPIN=1 writes it anew, for a change that is meant.
#pragma once

#include "platform/system.hpp"
#include "support/workspace.hpp"

namespace tilescope::testing {

/// The bytes pinned in tests/pins under `name`.
inline std::string pinned(const std::string& name, std::string_view actual) {
  const Path path = source_path("tests/pins/" + name);
  if (environment_value("TILESCOPE_REPIN")) write_file(path, actual);
  return read_file(path);
}

/// A pin's name, and the arguments of the command that makes it.
using PinnedCommands = std::vector<std::pair<std::string, std::string>>;

inline std::string quoted_example(const std::string& name) {
  return fmt::format("'{}'", example_path("scenes/" + name + ".scene.json"));
}

/// Every example scene as it is, so that a new one needs a pin too.
inline PinnedCommands example_commands() {
  PinnedCommands commands;
  for (const Path& file : list_folder(example_path("scenes")).entries) {
    const std::string name = file.stem().stem().string();
    commands.emplace_back(name, quoted_example(name));
  }
  return commands;
}

/// Names the first line that differs, since the texts are long.
inline void expect_same_lines(std::string_view actual, std::string_view expected, const std::string& name) {
  const std::vector<std::string_view> ours = lines_of(actual);
  const std::vector<std::string_view> theirs = lines_of(expected);
  for (std::size_t line = 0; line < std::min(ours.size(), theirs.size()); ++line)
    ASSERT_EQ(ours[line], theirs[line]) << name << ", line " << line + 1;
  EXPECT_EQ(ours.size(), theirs.size()) << name << " has another count of lines";
}

}  // namespace tilescope::testing
