#include "hosts/process/protocol.hpp"

#include "base/error.hpp"
#include "scene/file/members.hpp"

namespace tilescope {
namespace {

constexpr std::array<std::string_view, 6> knowable{"drop",   "shapes", "rectangles",
                                                   "solids", "sizes",  "round"};
constexpr std::array<std::string_view, 10> extra_keys{"blocked", "grounded", "state", "tried",  "notes",
                                                      "reads",   "error",    "size",  "normal", "crushed"};

}  // namespace

void read_declared(const Json& object, Declared& declared, KeyWarnings& warnings) {
  if (object["habits"]) declared.habits = read_habits(object["habits"]);
  const Json names = object["knows"];
  if (!names) return;
  declared.knows_drop = false;
  Knows& knows = declared.knows = {};
  if (is_blank(names)) return;
  for (const Json entry : names) {
    const std::string_view name = entry.text();
    warnings.check_name(name, {"a solver cannot know", knowable,
                               "It may know drop, shapes, rectangles, solids, sizes and round"});
    if (name == "drop") declared.knows_drop = true;
    if (name == "shapes" || name == "rectangles") knows.shapes = true;
    if (name == "shapes") knows.slopes = true;
    if (name == "solids") knows.solids = true;
    if (name == "sizes") knows.sizes = true;
    if (name == "round") knows.round = true;
  }
}

void check_extra(std::string_view key, const Knows& knows, KeyWarnings& warnings) {
  warnings.check_name(key, {"a result has no extra", extra_keys});
  const auto needs = [&](std::string_view name) {
    warnings.pass_over(key, fmt::format(R"(the extra "{}" needs "{}" in the solver's knows)", key, name));
  };
  if (!knows.shapes && !knows.round && key == "normal") needs("shapes");
  if (!knows.sizes && key == "size") needs("sizes");
  if (!knows.solids && key == "crushed") needs("solids");
}

Answer failed_answer(const SharedText& message) {
  return {{.at = {}, .failure = Failure::reported}, {}, message};
}

}  // namespace tilescope
