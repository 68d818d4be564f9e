// A case as a test in the user's own project.
#pragma once

#include "export/forms.hpp"

namespace tilescope {

/// The lane whose expectations a test holds if the user names none: the one likeliest to be right.
Lane lane_to_export(const Scene& scene);

/// The source of a test that will be saved in `folder`. It runs no code of the user's.
std::string exported_test(const Scene& scene, const Lane& lane, TestForm form, const Path& folder);
/// Where that test differs from `tilescope check`, as sentences. It is empty for a scene of whole tiles.
std::string test_caveat(const Scene& scene, const Lane& lane, TestForm form);

}  // namespace tilescope
