#include "explore/plan.hpp"

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace tilescope {

PlanStep placing_step(Placing placing) {
  constexpr std::int64_t frames_to_settle = 12;
  return {frames_to_settle, {}, std::move(placing)};
}

void add_step(KeyPlan& plan, const PlanStep& step) {
  if (step.frames <= 0) return;
  if (plan.empty() || step.placing || plan.back().placing || plan.back().keys != step.keys)
    return plan.push_back(step);
  plan.back().frames += step.frames;
}

void add_steps(KeyPlan& plan, const KeyPlan& more) {
  for (const PlanStep& step : more) add_step(plan, step);
}

std::int64_t frames_of(const KeyPlan& plan) {
  std::int64_t frames = 0;
  for (const PlanStep& step : plan) frames += step.frames;
  return frames;
}

KeyPlan part_of(const KeyPlan& plan, std::int64_t first, std::int64_t end) {
  KeyPlan part;
  std::int64_t start = 0;
  for (const PlanStep& step : plan) {
    add_step(part, {std::min(start + step.frames, end) - std::max(start, first), step.keys, step.placing});
    start += step.frames;
  }
  return part;
}

std::optional<std::int64_t> last_placing(const KeyPlan& plan, std::int64_t frame) {
  std::optional<std::int64_t> found;
  std::int64_t start = 0;
  for (const PlanStep& step : plan) {
    if (step.placing && start <= frame) found = start;
    start += step.frames;
  }
  return found;
}

std::string plan_lines(const KeyPlan& plan) {
  std::string text;
  for (const auto& [frames, keys, placing] : plan) {
    if (placing) {
      text += fmt::format("place\t{}\t{}\t{}\t{}\n", frames, exact(placing->feet.x), exact(placing->feet.y),
                          placing->on);
    } else {
      text += fmt::format("hold\t{}{}{}\n", frames, keys.empty() ? "" : "\t", joined(keys, "\t"));
    }
  }
  return text;
}

std::string plan_json(const KeyPlan& plan, int indent) {
  const auto step_json = [](const PlanStep& step) {
    JsonObject object;
    object.count("frames", static_cast<std::uint64_t>(step.frames));
    if (!step.placing) return object.raw("keys", json_strings(step.keys)).line();
    object.pair("place", step.placing->feet);
    return (step.placing->on.empty() ? object : object.text("on", step.placing->on)).line();
  };
  return json_block(mapped(plan, step_json), indent);
}

std::string read_word(const Json& word) {
  std::string text = word.text_or("");
  if (text.find_first_of("\t\r\n") != std::string::npos) word.reject("it must not hold a tab or a line end");
  return text;
}

KeyPlan read_plan(const Json& steps) {
  if (!steps.is(Json::Kind::array) || steps.size() == 0)
    steps.reject(R"(expected a list of steps, such as {"frames": 30, "keys": ["jump"]})");
  KeyPlan plan;
  std::int64_t frames = 0;
  for (const Json given : steps) {
    for (const auto& [key, value] : given.members()) {
      if (!is_one_of(key, {"frames", "keys", "place", "on"}))
        value.reject("a step has frames, and keys or place");
    }
    PlanStep step{given["frames"].integer(1, most_plan_frames), mapped(given["keys"], read_word)};
    if (given["place"]) step.placing = {given["place"].pair(), read_word(given["on"])};
    frames += step.frames;
    if (frames > most_plan_frames) given.reject("past the limit of 10,000,000 frames");
    plan.push_back(std::move(step));
  }
  return plan;
}

}  // namespace tilescope
