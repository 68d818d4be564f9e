#include "log/godot/node_checks.hpp"

#include "log/line_roles.hpp"
#include "scene/logged_values.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {

bool NodeWatch::is_free_to(Vec2 shift) const {
  return is_free(map, shrunk(placed_at(now.end, now.end.at + shift), {slack, slack}),
                 frame.query.step.solids);
}

std::optional<bool> NodeWatch::is_on_floor() const {
  return on_floor_of(recorded.logged);
}

bool NodeWatch::has_in_code(std::string_view text) const {
  const auto is_in_line = [&](const std::string& line) { return contains(without_comment(line), text); };
  return recorded.code && std::ranges::any_of(*recorded.code, [&](const auto& block) {
           return std::ranges::any_of(block->lines, is_in_line);
         });
}

bool has_lasted(int& count, bool holds, int least) {
  count = holds ? std::min(count + 1, least) : 0;
  return count == least;
}

std::string node_words(const Origin& node) {
  return node.file.empty() ? node.node : fmt::format("{} in {}", node.node, node.file);
}

Advice node_advice(ProblemKind kind, const Origin& node, std::string property, std::string symptom,
                   std::string fix, Severity severity) {
  return {.kind = kind,
          .engine = Engine::godot,
          .symptom = std::move(symptom),
          .fix = std::move(fix),
          .severity = severity,
          .culprit = node,
          .property = std::move(property),
          .shows_in_moves = true};
}

}  // namespace tilescope
