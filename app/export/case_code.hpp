// One case as the body of a test.
#pragma once

#include "base/error.hpp"
#include "export/language.hpp"
#include "scene/scene.hpp"

namespace tilescope {

/// The case is sound, but the judge that a Lua or Python test carries would pass what it should not.
class CannotJudge : public Error {
 public:
  using Error::Error;
};

/// What a test says of a case, and what the file around it must provide.
struct CaseCode {
  std::string body;
  std::string stand_in;  ///< The spec of the built-in solver that a C++ test calls until it is filled in.
  Knows knows;
  Path script;           ///< The lane's Lua file, or empty.
  bool revives = false;  ///< Whether a Lua body calls `revive` on its states.
};

/// The fields of a `Knows`, in C++.
std::string knows_code(const Knows& knows);

/// What a case expects of `lane`. Failures call it `name`. It runs no code of the user's. With `shares_file`,
/// the file's `knows` is not this lane's alone. Throws CannotJudge, or another Error for a case with no
/// frame.
CaseCode case_code(const Scene& scene, const Lane& lane, Language language, std::string_view name,
                   bool shares_file);

}  // namespace tilescope
