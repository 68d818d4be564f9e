// What the parent and a solver's process say to each other. Scripts and plugins use packed bytes, for speed;
// `exec:` uses lines of JSON.
#pragma once

#include "play/stepper.hpp"
#include "scene/file/key_warnings.hpp"

namespace tilescope {

/// Where the parts of a reply go. An answer's blocked sides go in its report.
struct Reply {
  std::span<Answer> answers;
  Trace* trace;
  Declared& declared;
  std::string& stray;  ///< Text that is no reply.
  KeyWarnings& warnings;
};

struct Protocol {
  void (*write_map)(std::string& request, const Map& map);
  void (*write_moves)(std::string& request, std::span<const Query> queries, bool tracing);
  /// Takes a whole reply from the front of `received` and returns true, or returns false to wait for more.
  /// Throws an Error for a malformed reply.
  bool (*read_reply)(std::string& received, const Reply& reply);
  /// The process speaks first, with one result that says whether its solver has loaded. Its state is what
  /// the solver declares.
  bool greets;
};

Protocol packed_protocol();
Protocol line_protocol();

/// Takes `knows` and `habits` from an object, if it has them. Throws an Error for a malformed one.
void read_declared(const Json& object, Declared& declared, KeyWarnings& warnings);
/// Warns of a key of a result's extras that will not be read.
void check_extra(std::string_view key, const Knows& knows, KeyWarnings& warnings);
Answer failed_answer(const SharedText& message);

/// Whether there is more to say of a step than its box and its move.
inline bool has_world(const Step& step) {
  return !step.solids.empty() || step.wanted_size;
}

}  // namespace tilescope
