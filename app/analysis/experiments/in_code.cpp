// Finding a fault in the trace of a user's solver: the read of its tile, and the line that set the result.
#include <fmt/format.h>

#include "analysis/experiments/reproduction.hpp"
#include "analysis/explain.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

/// A trace holds no more, so a tile that is missing from so many may still have been read.
constexpr std::size_t most_reads_traced = 2000;

/// The local that the event changed to this value, if it is a line of `file`; or null. A new local is as
/// likely the edge of a tile that happens to be the same number.
const event::Local* local_set_by(const Event& event, std::string_view file, double value) {
  const auto* ran = std::get_if<event::LineRan>(&event);
  if (ran == nullptr || ran->file != file) return nullptr;
  const auto found = std::ranges::find_if(ran->locals, [&](const event::Local& local) {
    return local.changed && !local.is_new && local.value == value;
  });
  return found == ran->locals.end() ? nullptr : &*found;
}

}  // namespace

void find_in_code(const Reproduction& repro, Cell cell, Diagnosis& diagnosis) {
  const Clues& clues = repro.whole_clues;
  const Trace trace = repro.runner.trace_of(repro.whole);
  const Axis axis = clues.evidence.axis();
  const double result = clues.end.at[axis];
  const bool is_pushed = result != clues.target.at[axis];
  const std::string name = tile_name(cell + repro.corner);
  const auto point_to = [&](const auto& event, std::string words) {
    diagnosis.in_code = std::move(words);
    diagnosis.file = event.file;
    diagnosis.line = event.line;
  };
  const auto asked_words = [&](const event::Read& read) {
    return fmt::format("{} asked about {}.", reader_words(read), name);
  };

  std::vector<const event::Read*> reads;
  std::vector<const event::Read*> reads_of_cell;
  for (const Event& event : trace) {
    const auto* read = std::get_if<event::Read>(&event);
    if (read != nullptr) reads.push_back(read);
    if (read != nullptr && read->cell == cell) reads_of_cell.push_back(read);
    if (!is_pushed || reads_of_cell.empty()) continue;
    // Of several reads, the one that counts is the last before the wrong number appears.
    if (const event::Local* local = local_set_by(event, reads_of_cell.front()->file, result)) {
      const auto& ran = std::get<event::LineRan>(event);
      if (reads_of_cell.back()->file.empty()) return;
      return point_to(
          ran, fmt::format("{} {} then set {} to {}.", asked_words(*reads_of_cell.back()),
                           place_words(ran.file, ran.line), local->name, brief(result + repro.offset[axis])));
    }
  }
  if (!reads_of_cell.empty()) {
    if (const event::Read& first = *reads_of_cell.front(); !first.file.empty())
      point_to(first, asked_words(first));
  } else if (!reads.empty()) {
    // A tile that stopped the box may stand for its neighbour, which would have done the same.
    const bool is_missed = is_entry(clues.verdict) && reads.size() < most_reads_traced;
    point_to(*reads.back(), is_missed ? fmt::format("The solver never asked about {}, in {} of the map.",
                                                    name, counted(reads.size(), "read"))
                                      : "");
  } else if (!trace.empty() && std::holds_alternative<event::LineRan>(trace.front())) {
    diagnosis.in_code =
        "The script asked the map nothing in this step. If it keeps a copy of the tiles, its reads of that "
        "do not show.";
  }
}

}  // namespace tilescope
