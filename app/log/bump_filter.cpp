#include "log/bump_filter.hpp"

#include "log/code_outline.hpp"
#include "log/new_symptom.hpp"

namespace tilescope {

std::shared_ptr<const Symptom> let_in_by_filter(const RecordedMove& move) {
  if (!move.drawn || move.drawn->missed_by != "filter" || !move.drawn->met) return nullptr;
  Advice advice{
      .kind = ProblemKind::code,
      .engine = Engine::bump,
      .symptom = "goes sideways into walls, since its filter treats them as one-way platforms",
      .fix =
          "Unless that is meant, return \"slide\" for a wall from every side, and compare the player's feet "
          "with the top only for a platform that is marked as one-way.",
      .severity = Severity::note,
      .shows_in_moves = true};
  if (const std::optional<CodeLine> source = source_of(move.logged); source && move.code) {
    for (const OutlineLine& line : outline_of(*move.code)) {
      if (line.place.file == source->file && line.place.line == source->line) advice.lines = {line.place};
    }
  }
  return new_symptom({{Verdict::tunneled, 1}, *move.drawn->met}, Cause::one_way,
                     "The filter has held it on top of this wall before.", std::move(advice));
}

}  // namespace tilescope
