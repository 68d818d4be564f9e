// For a check of a log that knows what to change.
#pragma once

#include "analysis/checks/watched.hpp"
#include "analysis/problem.hpp"

namespace tilescope {

using SymptomRef = std::shared_ptr<const Symptom>;

inline SymptomRef new_symptom(Ruling ruling, Cause cause, std::string sentence, Advice advice) {
  const Evidence evidence{.side = ruling.direction, .sentence = std::move(sentence)};
  return std::make_shared<const Symptom>(
      Symptom{ruling, {cause, evidence}, std::make_shared<const Advice>(std::move(advice))});
}

}  // namespace tilescope
