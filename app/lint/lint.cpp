#include "lint/lint.hpp"

#include "lint/checks/checks.hpp"

namespace tilescope {
namespace {

constexpr std::array<std::pair<Cause, LevelCheck*>, 11> level_checks{
    {{Cause::lip, check_lips},
     {Cause::missing_shape, check_missing_shapes},
     {Cause::wrong_layer, check_wrong_layers},
     {Cause::invisible_wall, check_invisible_walls},
     {Cause::tight_gap, check_tight_gaps},
     {Cause::too_steep, check_slopes},
     {Cause::one_way, check_one_way_tiles},
     {Cause::one_way_margin, check_one_way_margins},
     {Cause::seam, check_seams},
     {Cause::starts_in_wall, check_start},
     {Cause::leak, check_leaks}}};

/// A level's bounds are often bodies that a script puts in place. Where they are saved, they may bury it.
LintSubject without_burying_bodies(LintSubject subject) {
  if (!subject.origins || !subject.start) return subject;
  const Vec2 start = subject.start->center();
  std::vector<Box> burying;
  for (const LevelLayer& layer : subject.origins->level().layers) {
    for (const LevelObject& object : layer.objects) {
      if (!object.is_scripted) continue;
      const Owner body = owner_of(layer, object);
      const Box box = subject.origins->box_of(body);
      if (!holds(shrunk(box, subject.map->layout().tile), start) || !subject.origins->collides(body))
        continue;
      burying.push_back(box);
      subject.remarks.push_back(
          fmt::format("The start is deep in {}, so that is taken to be moved by its script.",
                      owner_words(subject.origins->origin_of(body))));
    }
  }
  if (burying.empty()) return subject;
  std::vector<SceneSolid> solids = *subject.solids;
  std::erase_if(solids, [&](const SceneSolid& solid) {
    return std::ranges::any_of(burying, [&](const Box& box) {
      return length(box.at - solid.box.at) + length(box.size - solid.box.size) < 1e-3;
    });
  });
  subject.solids = std::move(solids);
  return subject;
}

}  // namespace

LintReport lint(const LintSubject& subject, const std::stop_token& stop) {
  LintReport report{without_burying_bodies(subject)};
  Inspection inspection(report.subject, stop);
  for (const auto& [cause, check] : level_checks) {
    inspection.pause();
    const CheckOutcome outcome = check(inspection);
    report.checks_run += outcome.has_run ? 1U : 0U;
    if (!outcome.reason.empty()) report.left_out.push_back({cause, outcome.reason});
  }
  report.flaws = inspection.take_flaws();
  return report;
}

std::vector<Cause> lint_causes() {
  return mapped(level_checks, [](const auto& row) { return row.first; });
}

}  // namespace tilescope
