#include "cli/output.hpp"

#include <fmt/format.h>

#include "analysis/explain.hpp"
#include "analysis/habits/measure_habits.hpp"
#include "base/text.hpp"
#include "platform/system.hpp"
#include "scene/names.hpp"

namespace tilescope::cli {

void print_line(std::string_view text) {
  write_standard_output(text);
  write_standard_output("\n");
}

void tell(std::string_view text) {
  std::fflush(stdout);
  std::fputs((printable(text) + "\n").c_str(), stderr);
}

void tell_lines(std::string_view text) {
  for (const std::string_view line : lines_of(text)) tell(line);
}

void tell_warning(const std::string& warning) {
  if (!warning.empty()) tell("warning: " + warning);
}

std::string coloured(std::string_view text, bool good) {
  return is_fancy_terminal(stdout) ? fmt::format("\x1b[{}m{}\x1b[0m", good ? 32 : 31, text)
                                   : std::string(text);
}

JsonObject frame_json(std::string_view solver, std::string_view box, std::int64_t number,
                      const Frame& frame) {
  JsonObject object;
  object.text("solver", solver).text("box", box).raw("frame", std::to_string(number));
  const Frame& last = frame.last();
  object.pair("from", frame.first().start().at).pair("move", last.query.step.move).pair("to", last.result.at);
  object.text("verdict", name_of(frame.judgement.verdict)).number("by", frame.judgement.by);
  if (frame.kind() != StepKind::move) object.text("step", name_of(frame.kind()));
  if (frame.judgement.doubt != Doubt::none) object.text("doubt", doubt_words(frame.judgement.doubt));
  if (last.result.tried) object.pair("tried", *last.result.tried);
  if (last.result.blocked != 0)
    object.raw("blocked", json_strings(names_in(last.result.blocked, side_names)));
  if (last.report.grounded) object.boolean("grounded", *last.report.grounded);
  if (is_slope(last.result.normal)) object.pair("normal", last.result.normal);
  if (frame.first().query.step.wanted_size) object.pair("size", last.end().size);
  if (last.result.crushed) object.boolean("crushed", true);
  if (const std::string failure = frame.failure(); !failure.empty()) object.text("error", failure);
  return object;
}

void print_problem(const Problem& problem, std::string_view whose, std::string_view note) {
  const std::string text = problem_text(problem, whose, note);
  const std::size_t end_of_heading = text.find('\n');
  print_line(problem.is_error()
                 ? coloured(text.substr(0, end_of_heading), false) + text.substr(end_of_heading)
                 : text);
}

void tell_measured(std::string_view solver, const GivenHabits& habits) {
  if (habits != GivenHabits()) tell(fmt::format("{}: measured {}", solver, measured_words(habits)));
}

}  // namespace tilescope::cli
