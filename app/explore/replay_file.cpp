#include "explore/replay_file.hpp"

#include "base/enum_table.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

constexpr std::int64_t replay_format = 1;

std::string sign_json(const FaultSign& sign) {
  return JsonObject().text("verdict", name_of(sign.verdict)).text("guess", name_of(sign.guess)).line();
}

Cause read_replayed_cause(const Json& name) {
  const std::optional<Cause> cause = name ? value_with_key(cause_infos, name.text()) : Cause::unknown;
  if (!cause) name.reject("there is no such cause");
  return *cause;
}

FaultSign read_sign(const Json& given) {
  const std::optional<Verdict> verdict = verdict_from_name(given["verdict"].text());
  if (!verdict || !is_fault(*verdict)) given["verdict"].reject("expected the verdict of a fault");
  return {*verdict, read_replayed_cause(given["guess"])};
}

/// A key that is mistyped could make a replay pass.
void require_known_keys(const Json& object, std::initializer_list<std::string_view> keys) {
  for (const auto& [key, value] : object.members()) {
    if (!is_one_of(key, keys))
      value.reject("unknown key. The keys here are " + listed_in_words({keys.begin(), keys.end()}));
  }
}

}  // namespace

bool is_replay_file(const Path& path) {
  return lowercase(path.string()).ends_with(replay_ending);
}

Replay load_replay(const Path& path) {
  return parse_replay(read_exact_text(path), path.string(), full_path(path).parent_path());
}

Replay parse_replay(std::string text, std::string name, const Path& folder) {
  const JsonDocument document(std::move(text), std::move(name));
  const Json root = document.root();
  if (!root.is(Json::Kind::object) || !root["tilescope_replay"])
    root.reject(R"(not a replay: it needs the key "tilescope_replay" with the format's version)");
  if (const std::int64_t version = root["tilescope_replay"].integer(1, INT32_MAX); version > replay_format)
    root["tilescope_replay"].reject(fmt::format(
        "format version {} is newer than this Tilescope, which reads version {}", version, replay_format));
  const Json game = root["game"];
  const Json problem = root["problem"];
  require_known_keys(root,
                     {"tilescope_replay", "note", "game", "seed", "peaceful", "habits", "problem", "steps"});
  require_known_keys(game, {"folder", "command", "scene", "player"});
  require_known_keys(problem,
                     {"summary", "cause", "level", "at", "sign", "local", "jump", "platform", "besides"});
  Replay replay{{full_path(folder / game["folder"].text()), mapped(game["command"], read_word),
                 read_word(game["scene"]), read_word(game["player"])},
                root["seed"] ? static_cast<std::uint64_t>(root["seed"].integer(0, INT32_MAX)) : 1,
                root["peaceful"].boolean_or(false),
                root["habits"] ? read_habits(root["habits"]) : GivenHabits(),
                read_plan(root["steps"]),
                {problem["summary"].text_or(""), read_replayed_cause(problem["cause"]),
                 problem["level"].text_or(""), problem["at"].pair()}};
  if (problem["sign"]) replay.problem.sign = read_sign(problem["sign"]);
  replay.problem.is_local = problem["local"].boolean_or(false);
  replay.problem.jump = problem["jump"].text_or("");
  replay.problem.platform = problem["platform"].text_or("");
  replay.problem.besides = mapped(problem["besides"], read_sign);
  if (!replay.game.command.empty() &&
      std::ranges::any_of(replay.plan, [](const PlanStep& step) { return step.placing.has_value(); }))
    root["steps"].reject("only a Godot game's player can be placed");
  return replay;
}

std::string replay_text(const Replay& replay, const Path& folder) {
  JsonObject game;
  game.text("folder", path_from(folder, replay.game.folder));
  if (!replay.game.command.empty()) game.raw("command", json_strings(replay.game.command));
  if (!replay.game.scene.empty()) game.text("scene", replay.game.scene);
  if (!replay.game.player.empty()) game.text("player", replay.game.player);
  const ReplayedProblem& given = replay.problem;
  JsonObject problem;
  problem.text("summary", given.summary)
      .text("cause", name_of(given.cause))
      .text("level", given.level)
      .pair("at", given.at);
  if (given.sign) problem.raw("sign", sign_json(*given.sign));
  if (given.is_local) problem.boolean("local", true);
  if (!given.jump.empty()) problem.text("jump", given.jump);
  if (!given.platform.empty()) problem.text("platform", given.platform);
  if (!given.besides.empty()) problem.raw("besides", json_list(mapped(given.besides, sign_json)));
  JsonObject root;
  root.count("tilescope_replay", replay_format)
      .raw("game", game.line())
      .count("seed", replay.seed)
      .boolean("peaceful", replay.is_peaceful);
  if (replay.habits != GivenHabits()) root.raw("habits", habits_json(replay.habits));
  return root.raw("problem", problem.block(1)).raw("steps", plan_json(replay.plan, 1)).block(0) + "\n";
}

std::string replay_name(const Replay& replay) {
  return replay.problem.sign ? std::string(name_of(replay.problem.cause)) : "bookmark";
}

Path save_replay_in(const Replay& replay, const Path& folder) {
  const std::string text = replay_text(replay, folder);
  for (int number = 1;; ++number) {
    Path path = folder / fmt::format("{}-{}{}", replay_name(replay), number, replay_ending);
    if (is_name_taken(path) && !(file_exists(path) && read_file(path) == text)) continue;
    write_file(path, text);
    return path;
  }
}

}  // namespace tilescope
