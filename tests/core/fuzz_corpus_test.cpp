#include "fuzz/targets.hpp"
#include "support/workspace.hpp"

namespace tilescope::testing {
namespace {

/// A file whose name starts with "bad-" must be refused, and any other taken.
TEST(FuzzCorpus, SeedsAndPastFindingsAreHandled) {
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("tests/fuzz/corpus"))) {
    if (!entry.is_regular_file()) continue;
    const std::string error = feed(entry.path().parent_path().filename().string(), read_file(entry.path()));
    EXPECT_EQ(!error.empty(), entry.path().filename().string().starts_with("bad-")) << entry.path() << error;
    ++files;
  }
  EXPECT_GE(files, 10);
}

}  // namespace
}  // namespace tilescope::testing
