// The fixture of lint's tests: a Godot project with the tile set of examples/lint.
#pragma once

#include "analysis/problem_output.hpp"
#include "levels/import.hpp"
#include "lint/lint.hpp"
#include "support/godot_level.hpp"
#include "support/workspace.hpp"

namespace tilescope::testing {

struct LintTest : ::testing::Test {
  Workspace space;
  LintReport report;

  LintTest() {
    for (const char* name : {"project.godot", "tiles.tres", "tiles.png"})
      space.write(name, read_file(example_path("lint/") + name));
  }

  void change_tiles(std::string_view from, std::string_view to) const {
    ASSERT_THAT(space.read("tiles.tres"), HasSubstr(std::string(from)));
    space.write("tiles.tres", replaced(space.read("tiles.tres"), from, to));
  }

  /// Each flaw as "lip", or as "lip?" for a note.
  std::vector<std::string> lint_file(const Path& file, const GivenBody& body = {},
                                     const ImportChoices& choices = {}) {
    report = lint(with_body(lint_subject(read_level_file(file), file, choices), body));
    return mapped(report.flaws, [](const Flaw& flaw) {
      return std::string(name_of(flaw.cause)) + (flaw.advice.severity == Severity::note ? "?" : "");
    });
  }
  std::vector<std::string> lint_nodes(const std::string& nodes, const GivenBody& body = {}) {
    return lint_file(space.write("level.tscn", godot_scene(nodes)), body);
  }
  std::vector<std::string> lint_rows(const std::vector<std::string>& rows,
                                     const std::string& others = godot_player()) {
    return lint_nodes(godot_layer("Ground", rows) + others);
  }

  /// Of the first flaw.
  std::string text() const { return problem_text(problem_of(report.flaws.at(0), report.subject)); }
  std::string left_out() const { return joined(left_out_sentences(report.left_out), " "); }
};

}  // namespace tilescope::testing
