#include "analysis/problem_output.hpp"

#include <fmt/format.h>

#include <utility>

#include "analysis/explain.hpp"
#include "base/text.hpp"
#include "scene/logged_values.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

std::string span_words(const LogSpan& log, std::uint64_t count) {
  if (count == 1) return fmt::format("frame {}", log.first_frame);
  const std::string frames = fmt::format("{} from {}", counted(count, "frame"), log.first_frame);
  // A game may count its frames afresh.
  if (log.last_frame < log.first_frame) return frames + " on";
  return fmt::format("{} to {}{}", frames, log.last_frame,
                     log.visits > 1 ? ", in " + counted(log.visits, "visit") : "");
}

std::string example_sentence(const Occurrence& example) {
  if (!example.frame) return fmt::format("At {}.", brief(example.spot));
  const Step& step = example.frame->query.step;
  const double by = example.frame->judgement.by;
  const std::string subject = example.log
                                  ? fmt::format("On frame {} (line {} of the log), a",
                                                example.log->logged.game_frame.value_or(0), example.log->line)
                                  : "A";
  return fmt::format("{} {} box at {} {}, and ends at {}.", subject, brief_size(step.box.size),
                     brief(step.box.at, by), step_words(step), brief(example.frame->result.at, by));
}

/// It is empty if there is nothing to say.
std::string case_line(const Occurrence& occurrence) {
  const std::string& path = occurrence.case_path;
  if (occurrence.role == Occurrence::Role::worst)
    return fmt::format("Worst case, by {} px{}", brief(occurrence.fault().by),
                       path.empty() ? "." : ": " + path);
  if (path.empty()) return "";
  if (occurrence.role == Occurrence::Role::lead_up) return "The frames that lead there: " + path;
  return (occurrence.role == Occurrence::Role::smallest ? "Smallest case: " : "Case: ") + path;
}

}  // namespace

std::string count_words(const Problem& problem) {
  const ProblemCount& count = problem.count;
  if (const LogSpan* log = problem.log()) return span_words(*log, count.times);
  std::vector<std::string> parts;
  if (count.times > 0)
    parts.push_back((count.is_estimate ? "about " : "") + counted(count.times, count.unit));
  if (count.drills > 0) parts.push_back(counted(count.drills, "drill"));
  return joined(parts, " and ");
}

std::string problem_text(const Problem& problem, std::string_view whose, std::string_view note) {
  const CauseInfo& cause = info_of(problem.cause());
  const std::string count = count_words(problem);
  std::string text =
      fmt::format("{}: {}{}\n", printable(whose), cause.key, count.empty() ? "" : ", in " + count);
  const auto add_line = [&](std::string_view line) {
    if (!line.empty()) text += "  " + printable(line) + "\n";
  };
  if (!problem.occurrences.empty()) add_line(example_sentence(problem.occurrences.front()));
  std::string verdict = problem.frame() != nullptr ? verdict_label(problem.frame()->judgement) + ": " : "";
  for (const std::string& sentence : sentences_of(problem.diagnosis))
    add_line(std::exchange(verdict, "") + sentence);
  if (const LogSpan* log = problem.log()) {
    const std::string values = values_words(log->logged);
    if (!values.empty()) add_line("The game's values: " + values);
  } else if (const Frame* frame = problem.frame()) {
    text += text_picture(*problem.occurrences.front().scene.map, *frame);
  }
  // A cause that is only likely may be wrong, and its cure would then send the user to the wrong code.
  if (problem.is_confirmed && !cause.mistake.empty()) {
    add_line(fmt::format("Usual mistake: {}", cause.mistake));
    add_line(fmt::format("Usual cure: {}", cause.cure));
  }
  add_line(note);
  for (const Occurrence& occurrence : problem.occurrences) add_line(case_line(occurrence));
  return text;
}

void add_diagnosis(JsonObject& object, const Diagnosis& diagnosis) {
  const Evidence& evidence = diagnosis.evidence;
  std::vector<std::string> tiles;
  tiles.reserve(evidence.contacts.size());
  for (const Cell cell : evidence.tiles()) tiles.push_back(fmt::format("[{}, {}]", cell.x, cell.y));
  object.text("cause", name_of(diagnosis.cause)).text("why", joined(sentences_of(diagnosis), " "));
  object.text("axis", name_of(evidence.axis())).raw("tiles", json_list(tiles));
  object.number("gap", evidence.gap.value_or(NAN)).number("lost", evidence.lost);
}

void add_problem(JsonObject& object, const Problem& problem) {
  const Frame* frame = problem.frame();
  object.raw("verdict", frame != nullptr ? json_string(name_of(frame->judgement.verdict)) : "null");
  add_diagnosis(object, problem.diagnosis);
  object.count("count", problem.count.total()).number("by", frame != nullptr ? frame->judgement.by : NAN);
}

}  // namespace tilescope
