#include "analysis/problem_output.hpp"

#include <fmt/format.h>

#include <utility>

#include "analysis/explain.hpp"
#include "base/lists.hpp"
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

std::string place_sentence(const Occurrence& example, std::uint64_t count) {
  const std::string position = position_words(example.origin);
  const std::string& file = example.origin.file;
  return fmt::format("{} at {}{}{}.", count > 1 ? "The first is" : "It is", brief(example.spot, 1),
                     file.empty() ? "" : " in " + file, position.empty() ? "" : ": " + position);
}

std::string example_sentence(const Problem& problem) {
  const Occurrence& example = problem.occurrences.front();
  if (!example.frame) return place_sentence(example, problem.count.total());
  const Step& step = example.frame->query.step;
  const double by = example.frame->judgement.by;
  const std::string subject =
      example.log
          ? fmt::format("On frame {}{}{}, a", example.log->logged.game_frame.value_or(0),
                        example.log->level.empty() ? "" : " of level " + example.log->level,
                        example.log->line > 0 ? fmt::format(" (line {} of the log)", example.log->line) : "")
          : "A";
  return fmt::format("{} {} at {} {}, and ends at {}.", subject, box_words(step.box), brief(step.box.at, by),
                     step_words(step), brief(example.frame->result.at, by));
}

/// It is empty if there is nothing to say.
std::string case_line(const Occurrence& occurrence) {
  const std::string& path = occurrence.case_path;
  if (occurrence.role == Occurrence::Role::worst)
    return fmt::format("Worst case, by {} px{}", brief(occurrence.fault().by),
                       path.empty() ? "." : ": " + path);
  if (path.empty()) return "";
  if (path.ends_with(".replay.json")) return "Replay: " + path;
  if (occurrence.role == Occurrence::Role::lead_up) return "The frames that lead there: " + path;
  return (occurrence.role == Occurrence::Role::smallest ? "Smallest case: " : "Case: ") + path;
}

/// Null for a problem with no frame.
const Judgement* largest_of(const Problem& problem) {
  if (problem.largest) return &*problem.largest;
  return problem.frame() != nullptr ? &problem.frame()->judgement : nullptr;
}

/// "the player", or for another box of a log its name.
std::string subject_of(const Problem& problem) {
  if (problem.log() == nullptr) return "the box";
  const std::string& box = problem.log()->box;
  const bool has_others = std::ranges::any_of(
      problem.occurrences, [&](const Occurrence& one) { return one.log && one.log->box != box; });
  return (lowercase(box) == "player" || problem.log()->is_of_player ? "the player"
                                                                    : "the box " + excerpt(box)) +
         (has_others ? ", like others," : "");
}

std::string symptom_words(const Problem& problem) {
  if (!problem.advice.summary.empty()) return problem.advice.summary;
  const Occurrence* worst = problem.find(Occurrence::Role::worst);
  const Judgement* largest = largest_of(problem);
  const double by = worst != nullptr ? worst->fault().by : largest != nullptr ? largest->by : 0;
  const std::string symptom =
      problem.advice.symptom.empty()
          ? fmt::format(fmt::runtime(info_of(problem.cause()).symptom),
                        fmt::arg("by", by >= 0.1 ? brief(std::round(by * 10) / 10) : brief(by, by)))
          : problem.advice.symptom;
  return fmt::format("{} {}.", subject_of(problem), symptom);
}

std::string line_words(const CodeLine& line) {
  return place_words(line.file, line.line) + (line.text.empty() ? "" : ", " + line.text);
}

JsonObject line_json(const CodeLine& line) {
  JsonObject object;
  object.text("file", line.file).count("line", static_cast<std::uint64_t>(line.line));
  return line.text.empty() ? object : object.text("text", line.text);
}

std::string points_json(const Problem& problem) {
  std::vector<Vec2> points = problem.points;
  for (const Occurrence& occurrence : problem.occurrences) {
    if (problem.points.empty() && occurrence.role == Occurrence::Role::in_place &&
        points.size() < most_points)
      points.push_back(occurrence.spot);
  }
  return json_list(mapped(points, [](Vec2 point) {
    return exact(per_axis([&](Axis axis) { return std::round(point[axis] * 100) / 100; }));
  }));
}

}  // namespace

std::string summary_of(const Problem& problem) {
  return capitalised(symptom_words(problem));
}

std::string fix_of(const Problem& problem) {
  const CauseInfo& cause = info_of(problem.cause());
  if (is_about_level(problem.advice) || problem.advice.shows_in_moves) return problem.advice.fix;
  const bool has_own_solver = problem.advice.engine == Engine::own_code;
  if (!has_own_solver && !cause.engine_cure.empty()) return std::string(cause.engine_cure);
  if (!problem.advice.fix.empty()) return problem.advice.fix;
  if (!has_own_solver && problem.advice.kind != ProblemKind::setup)
    return "The engine does this collision, so look at what it is given: the body's shape, the tiles' "
           "shapes, and any code of yours that sets the position.";
  if (!cause.cure.empty()) return std::string(cause.cure);
  return problem.log() != nullptr
             ? "Open its case to see the move, and check that its box and tiles are your game's."
             : "Open its case, and step through the solver's trace.";
}

std::string line_sentence(const Problem& problem) {
  const std::vector<CodeLine> lines = lines_of(problem);
  return lines.empty() ? "" : fmt::format("Likely at {}.", line_words(lines.front()));
}

std::string_view qualifier_of(const Problem& problem) {
  if (!problem.is_error()) return " (note)";
  return !problem.is_confirmed && problem.cause() != Cause::unknown ? " (likely)" : "";
}

JsonObject where_json(const Advice& advice) {
  JsonObject where = origin_json(advice.culprit);
  return advice.property.empty() ? where : where.text("property", advice.property);
}

std::string count_words(const Problem& problem) {
  const ProblemCount& count = problem.count;
  if (count.places > 1)
    return fmt::format("{} at {}", counted(count.times, count.unit), counted(count.places, "place"));
  if (const LogSpan* log = problem.log(); log != nullptr && log->line > 0)
    return span_words(*log, count.times);
  if (problem.log() != nullptr) return counted(count.times, count.unit);
  if (!count.preposition.empty())
    return fmt::format("{} {}", count.preposition, counted(count.times, count.unit));
  std::vector<std::string> parts;
  if (count.times > 0)
    parts.push_back((count.is_estimate ? "about " : "") + counted(count.times, count.unit));
  if (count.drills > 0) parts.push_back(counted(count.drills, "drill"));
  return joined(parts, " and ");
}

std::string problem_text(const Problem& problem, std::string_view whose, std::string_view note) {
  const CauseInfo& cause = info_of(problem.cause());
  const std::string count = count_words(problem);
  std::string text = printable(fmt::format("{}{}{}{}{}: {}", whose, whose.empty() ? "" : ": ", cause.key,
                                           qualifier_of(problem), count.empty() ? "" : ", " + count,
                                           symptom_words(problem))) +
                     "\n";
  const auto add_line = [&](std::string_view line) {
    if (!line.empty()) text += "  " + printable(line) + "\n";
  };
  add_line(trimmed(line_sentence(problem) + " " + fix_of(problem)));
  const std::vector<CodeLine> lines = lines_of(problem);
  for (std::size_t index = 1; index < lines.size(); ++index) add_line("Or at " + line_words(lines[index]));
  if (!problem.occurrences.empty()) add_line(example_sentence(problem));
  std::string verdict = problem.frame() != nullptr ? verdict_label(problem.frame()->judgement) + ": " : "";
  // A flaw in a level leaves the move right, and its summary has said all.
  for (const std::string& sentence :
       is_about_level(problem.advice) ? std::vector<std::string>() : sentences_of(problem.diagnosis))
    add_line(std::exchange(verdict, "") + sentence);
  if (const LogSpan* log = problem.log()) {
    const std::string values = values_words(log->logged);
    if (!values.empty()) add_line("The game's values: " + values);
  } else if (const Frame* frame = problem.frame()) {
    text += text_picture(*problem.occurrences.front().scene.map, *frame);
  }
  const bool is_vague = problem.advice.fix.empty() && problem.advice.engine == Engine::own_code;
  if (is_vague && !cause.mistake.empty()) add_line(fmt::format("Usual mistake: {}", cause.mistake));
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
  const Judgement* largest = largest_of(problem);
  object.raw("verdict", largest != nullptr ? json_string(name_of(largest->verdict)) : "null");
  add_diagnosis(object, problem.diagnosis);
  object.count("count", problem.count.total())
      .number("by", largest != nullptr ? largest->by : problem.size.value_or(NAN));
  constexpr std::array kinds{"code", "level", "setting", "setup"};
  object.text("kind", kinds[static_cast<std::size_t>(problem.advice.kind)]);
  object.text("severity", problem.is_error() ? "error" : "note");
  object.text("certainty",
              problem.is_confirmed && problem.cause() != Cause::unknown ? "confirmed" : "likely");
  object.text("summary", summary_of(problem)).text("fix", fix_of(problem));
  const std::vector<CodeLine> lines = lines_of(problem);
  Advice at_line = problem.advice;
  if (!lines.empty()) at_line.culprit.file = lines.front().file;
  JsonObject where = where_json(at_line);
  if (!lines.empty()) where.count("line", static_cast<std::uint64_t>(lines.front().line));
  object.raw("where", where.line());
  object.raw("lines", json_list(mapped(lines, [](const CodeLine& line) { return line_json(line).line(); })));
  object.raw("points", points_json(problem));
}

}  // namespace tilescope
