#include "log/flaw_case.hpp"

#include "analysis/problem_output.hpp"
#include "levels/import.hpp"
#include "lint/lint.hpp"
#include "lint/mending.hpp"
#include "log/baseline.hpp"

namespace tilescope {

Scene case_of_flaw(const Flaw& flaw, const LintReport& report, const Source& source) {
  const LintSubject& subject = report.subject;
  Scene scene = scene_showing(flaw, flaw.places.front(), subject);
  scene.source = source;
  JsonObject entry = entry_json(listed_flaw(flaw, *subject.map));
  if (subject.body && subject.body->is_given)
    entry.pair("size", subject.body->box.size).number("radius", subject.body->box.radius);
  std::vector<std::string> besides;
  for (const Cause other : causes_of(report, flaw.advice.culprit)) {
    if (other != flaw.cause) besides.emplace_back(name_of(other));
  }
  if (!besides.empty()) entry.raw("besides", json_strings(besides));
  scene.flaw = entry.line();
  return scene;
}

std::string flaw_that_remains(const Scene& flaw_case) {
  const JsonDocument document(flaw_case.flaw, "flaw");
  const Json entry = document.root();
  const ListedFlaw wanted = read_listed_flaw(entry);
  if (!flaw_case.source) fail("it has a flaw, and no source in which to look for it");
  const Source& source = *flaw_case.source;
  GivenBody body;
  if (entry["size"]) body = {entry["size"].pair(), entry["radius"].number_or(0)};
  const LintReport report = lint(with_body(
      lint_subject(read_level(source.file, source.choices.level), source.file, source.choices), body));
  for (const Flaw& flaw : report.flaws) {
    const auto is_listed = [&](const FlawPlace& place) {
      return is_among_places(wanted, cell_of(place, *report.subject.map));
    };
    if (key_of(flaw.cause, flaw.advice) == key_of(wanted.cause, wanted.advice) &&
        std::ranges::any_of(flaw.places, is_listed))
      return problem_text(problem_of(flaw, report.subject));
  }
  if (const std::string doubt = why_not_ruled_out(report, wanted.cause); !doubt.empty())
    fail("{} cannot be checked, since {}", name_of(wanted.cause), doubt);
  std::set<Cause> besides;
  for (const Json other : entry["besides"]) besides.insert(read_cause(other));
  const std::string trouble = trouble_instead(report, wanted.cause, wanted.advice.culprit, besides);
  if (trouble.empty()) return "";
  return printable(fmt::format("{} is gone from {}, but {}.", name_of(wanted.cause),
                               owner_words(wanted.advice.culprit), trouble)) +
         "\n";
}

}  // namespace tilescope
