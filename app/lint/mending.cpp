#include "lint/mending.hpp"

#include "lint/lint.hpp"

namespace tilescope {
namespace {

bool is_same_culprit(const Origin& a, const Origin& b) {
  return (!a.tile.empty() || !a.node.empty()) && a.file == b.file && a.tile == b.tile && a.node == b.node;
}

/// Whether the level still has that tile, and it collides in no layer.
bool has_lost_collision(const Origins& origins, const Origin& tile) {
  bool is_used = false;
  for (const LevelLayer& layer : origins.level().layers) {
    for (const LevelValue& value : layer.values) {
      const Owner owner{&layer, &value};
      if (value.count == 0 || layer.indices.empty() ||
          !is_same_culprit(tile_alone(origins.origin_of(owner)), tile))
        continue;
      if (origins.collides(owner)) return false;
      is_used = true;
    }
  }
  return is_used;
}

}  // namespace

std::string why_not_ruled_out(const LintReport& report, Cause cause) {
  const auto left_out = std::ranges::find(report.left_out, cause, &LeftOut::cause);
  if (left_out != report.left_out.end()) return std::string(left_out->reason);
  if (!is_one_of(cause, lint_causes())) return "lint has no such check";
  if (!report.subject.origins) return "";
  std::vector<std::string> missing;
  for (const Path& file : report.subject.origins->level().all_files()) {
    if (!file_exists(file)) missing.push_back(file.filename().string());
  }
  return missing.empty() ? "" : "the level lacks " + some_of(missing);
}

std::set<Cause> causes_of(const LintReport& report, const Origin& culprit) {
  std::set<Cause> causes;
  for (const Flaw& flaw : report.flaws) {
    if (is_same_culprit(flaw.advice.culprit, culprit)) causes.insert(flaw.cause);
  }
  return causes;
}

std::string trouble_instead(const LintReport& report, Cause cause, const Origin& culprit,
                            const std::set<Cause>& besides) {
  for (const Cause other : causes_of(report, culprit)) {
    if (other != cause && !besides.contains(other)) return fmt::format("it has {} now", name_of(other));
  }
  // These are cured by changing a shape, and never by taking it away.
  const bool needs_shape = is_one_of(
      cause, std::array{Cause::lip, Cause::too_steep, Cause::one_way, Cause::one_way_margin, Cause::seam});
  const OriginsRef& origins = report.subject.origins;
  return needs_shape && origins && has_lost_collision(*origins, culprit) ? "it has no collision now" : "";
}

}  // namespace tilescope
