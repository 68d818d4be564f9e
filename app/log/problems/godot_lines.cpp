// Which lines of a Godot game's scripts a finding is likely at. The engine collides, so they are known by
// their words.
#include "base/text.hpp"
#include "log/code_outline.hpp"
#include "log/problems/finding.hpp"

namespace tilescope {
namespace {

/// Whether the line sets something whose name has that part, as `sprite.scale.x = 2` or a tween of "scale"
/// does.
bool sets(std::string_view line, std::string_view part) {
  const std::string_view code = without_comment(line);
  if (contains(code, "tween_property")) return contains(code, part);
  const std::size_t sign = code.find('=');
  if (sign == std::string_view::npos || code.starts_with("var ") || code.substr(sign).starts_with("=="))
    return false;
  const std::string_view target = code.substr(0, sign);
  return contains(target, part) && !contains_any(target, {"<", ">", "!"}) &&
         std::ranges::count(target, '(') == std::ranges::count(target, ')');
}

using CodeLines = std::vector<CodeLine>;

void put_first(CodeLines& lines, std::initializer_list<std::string_view> words) {
  std::stable_partition(lines.begin(), lines.end(),
                        [&](const CodeLine& line) { return contains_any(line.text, words); });
}

std::string subject_of(std::string_view line) {
  return lowercase(line.substr(0, line.find_first_of("=,")));
}

/// As the script of a state or a component would.
bool names_body(std::string_view line) {
  return contains_any(subject_of(line), {"player", "owner", "parent", "character", "actor", "body"});
}

/// Whether it is about the body itself or its shape, and not about a sprite or a muzzle.
bool is_of_body(std::string_view line) {
  return line.starts_with("position") || line.starts_with("global_position") || line.starts_with("scale") ||
         names_body(line) || contains_any(subject_of(line), {"self", "collision", "collider", "shape"});
}

bool clears_jump(std::string_view line) {
  const std::string_view value = trimmed(line.substr(std::min(line.find('='), line.size() - 1) + 1));
  return sets(line, "velocity") && !sets(line, "velocity.x") &&
         (value.starts_with('0') || value.starts_with("Vector2"));
}

/// The lines of the game's code, with the call that makes the move.
struct GodotScripts {
  std::vector<OutlineLine> outline;
  CodeLine call;
  Direction side{};  ///< Of the box, on which the faults are.

  /// Those that pass the test, the nearest to the call first. With `is_anywhere`, other scripts count too.
  template <class Test>
  CodeLines lines_where(Test test, bool is_anywhere = false) const {
    CodeLines lines;
    for (const OutlineLine& line : outline) {
      if ((is_anywhere || line.place.file == call.file) && !line.place.text.empty() && test(line.place))
        lines.push_back(line.place);
    }
    std::ranges::stable_sort(lines, {}, [&](const CodeLine& line) {
      return std::pair(line.file != call.file, std::abs(line.line - call.line));
    });
    return lines;
  }

  CodeLines lines_with(std::initializer_list<std::string_view> words) const {
    return lines_where([&](const CodeLine& line) { return contains_any(without_comment(line.text), words); });
  }

  /// The tests for a wall under which a rise or a fall is cleared.
  CodeLines wall_tests_that_stop() const {
    CodeLines lines;
    for (const OutlineLine& line : outline) {
      for (auto guard = clears_jump(line.place.text) ? line.guard : std::nullopt; guard;
           guard = outline[*guard].guard) {
        if (contains(outline[*guard].place.text, "is_on_wall")) lines.push_back(outline[*guard].place);
      }
    }
    return lines;
  }

  CodeLines lines_that_place(const std::string& property) const {
    CodeLines lines = lines_where(
        [&](const CodeLine& line) {
          // In another script, a bare `position` is that of another node.
          if (!is_of_body(line.text) || (line.file != call.file && !names_body(line.text))) return false;
          return sets(line.text, "scale") ||
                 (property != "scale" && (sets(line.text, "position") || sets(line.text, "shape")));
        },
        property == "position");
    if (property == "position") put_first(lines, {"+=", "-="});
    return lines;
  }

  CodeLines lines_of(const Finding& finding) const {
    const std::string& property = finding.advice.property;
    if (property == "is_on_floor") return lines_with({"is_on_floor_only", "is_on_wall"});
    if (property == "move_and_slide") return lines_with({"move_and_slide("});
    if (is_one_of(property, {"floor_stop_on_slope", "floor_snap_length"})) return lines_with({property});
    if (property == "collision_mask") {
      // A layer that the mask has never had is missing from the scene, unless the script sets the whole mask.
      if (finding.advice.kind == ProblemKind::setting) return lines_with({"collision_mask ="});
      CodeLines lines = lines_with({property});
      put_first(lines, {"true"});
      return lines;
    }
    switch (finding.cause) {
      case Cause::lost_jump:
        return lines_where([](const CodeLine& line) { return clears_jump(line.text); });
      case Cause::moved_outside:
        return lines_that_place(property);
      case Cause::truncation:
        return lines_where([](const CodeLine& line) {
          return sets(line.text, "position") &&
                 contains_any(line.text, {"floor", "round", "ceil", "snapped", "int(", "Vector2i"});
        });
      case Cause::sticky:
        return property == "velocity" ? lines_with({"is_on_wall"}) : CodeLines();
      case Cause::kept_velocity:
        if (side == Direction::up) {
          const CodeLines tests = lines_with({"is_on_ceiling"});
          if (CodeLines lines = tests.empty() ? wall_tests_that_stop() : tests; !lines.empty()) return lines;
        }
        // The copy is given to the body just before the move.
        return lines_where([&](const CodeLine& line) {
          return line.line < call.line && sets(line.text, "velocity") &&
                 contains_any(line.text, {"velocity =", "velocity.y ="});
        });
      default:
        return {};
    }
  }
};

}  // namespace

std::vector<CodeLine> godot_lines(const GameCode& code, const CodeLine& call, Direction side,
                                  const Finding& finding) {
  const GodotScripts script{outline_of(code), call, side};
  constexpr std::size_t most_lines = 3;
  CodeLines lines = script.lines_of(finding);
  const bool may_be_in_call = finding.advice.kind == ProblemKind::code &&
                              finding.cause != Cause::moved_outside && finding.cause != Cause::wrong_layer;
  if (lines.empty() && may_be_in_call)
    lines = script.lines_where([&](const CodeLine& line) { return line.line == call.line; });
  lines.resize(std::min(lines.size(), most_lines));
  return lines;
}

}  // namespace tilescope
