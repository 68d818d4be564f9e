#include "analysis/explain.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "hosts/process/protocol.hpp"
#include "play/trace_reader.hpp"
#include "scene/file/reports.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/file/world.hpp"

namespace tilescope {
namespace {

constexpr std::array<std::string_view, 3> reply_keys{"results", "knows", "habits"};

void write_map_line(std::string& request, const Map& map) {
  JsonObject object = map_json(map, false);
  if (map.has_shapes()) object.members(shape_members(map, std::nullopt));
  request += JsonObject().count("tilescope", format_version).raw("map", object.line()).line() + "\n";
}

std::string move_json(const Query& query) {
  const auto& [at, size, radius] = query.step.box;
  const Vec2 move = query.step.move;
  return fmt::format("[{}, {}, {}, {}, {}, {}{}]", at.x, at.y, size.x, size.y, move.x, move.y,
                     query.state ? ", " + *query.state : "");
}

std::string step_json(const Query& query) {
  JsonObject object;
  object.text("kind", name_of(kind_of(query.step))).raw("solids", step_solids_json(query.step.solids));
  if (query.step.wanted_size) object.pair("wanted_size", *query.step.wanted_size);
  return object.line();
}

void write_moves_line(std::string& request, std::span<const Query> queries, bool tracing) {
  const auto drops = [](const Query& query) { return query.step.ignore_one_way; };
  const auto drop_json = [&](const Query& query) { return fmt::format("{}", drops(query)); };
  JsonObject object;
  object.raw("moves", json_list(mapped(queries, move_json)));
  if (std::ranges::any_of(queries, drops)) object.raw("drop", json_list(mapped(queries, drop_json)));
  const auto radius_json = [](const Query& query) { return exact(query.step.box.radius); };
  if (std::ranges::any_of(queries, [](const Query& query) { return query.step.box.radius > 0; }))
    object.raw("radius", json_list(mapped(queries, radius_json)));
  if (std::ranges::any_of(queries, [](const Query& query) { return has_world(query.step); }))
    object.raw("steps", json_list(mapped(queries, step_json)));
  if (tracing) object.boolean("trace", true);
  request += object.line() + "\n";
}

Answer read_result(const Json& entry, const Reply& to) {
  if (entry.size() < 2) entry.reject("expected [x, y] or [x, y, extras]");
  const auto coordinate = [](const Json& value) { return value ? value.number() : NAN; };
  auto item = entry.begin();
  Answer answer{{.at = {coordinate(*item), coordinate(*++item)}}};
  if (++item == entry.end()) return answer;
  const Json extras = *item;
  if (extras["error"]) return failed_answer(share_text(extras["error"].spelled()));
  extras["tried"].require_finite();
  extras["state"].require_finite();
  if (extras["blocked"]) answer.report.blocked = read_sides(extras["blocked"]);
  if (extras["grounded"]) answer.report.grounded = read_truth(extras["grounded"]);
  if (extras["tried"]) answer.result.tried = extras["tried"].pair();
  if (extras["state"]) answer.state = share_text(extras["state"].dump());
  const Knows& knows = to.declared.knows;
  if (knows.shapes || knows.round) answer.result.normal = extras["normal"].pair_or({});
  if (knows.sizes && extras["size"]) answer.result.size = extras["size"].pair();
  if (knows.solids) answer.result.crushed = read_truth(extras["crushed"]);
  for (const auto& [key, value] : extras.members()) {
    if (value) check_extra(key, knows, to.warnings);
  }
  if (to.trace == nullptr) return answer;
  read_reads(extras["reads"], *to.trace);
  read_notes(extras["notes"], *to.trace);
  return answer;
}

/// Nothing for a line that a solver printed for its author.
std::optional<JsonDocument> as_reply(const std::string& line) {
  if (!trimmed(line).starts_with('{')) return std::nullopt;
  try {
    return std::optional<JsonDocument>(std::in_place, line, "reply", 1, JsonDocument::Numbers::any);
  } catch (const Error&) {
    if (contains(line, "results")) throw;
    return std::nullopt;
  }
}

bool read_reply_line(std::string& received, const Reply& to) {
  const std::span<Answer> answers = to.answers;
  std::size_t start = 0;
  for (std::size_t end = 0; (end = received.find('\n', start)) != std::string::npos; start = end + 1) {
    const std::string line = decode_text(received.substr(start, end - start));
    const std::optional<JsonDocument> reply = as_reply(line);
    if (!reply) {
      to.stray.append(line).append("\n");
      continue;
    }
    const Json results = reply->root()["results"];
    if (results.size() != answers.size()) {
      results.reject(fmt::format("expected {}, found {}", counted(answers.size(), "result"), results.size()));
    }
    to.warnings.check_keys(reply->root(), {"a reply has no key", reply_keys});
    read_declared(reply->root(), to.declared, to.warnings);
    for (auto answer = answers.begin(); const Json entry : results) {
      try {
        *answer = read_result(entry, to);
      } catch (const Error& error) {
        // A bad result spoils only its own move, and the solver need not start again.
        *answer = failed_answer(share_text(fmt::format("malformed {}", error.what())));
      }
      ++answer;
    }
    received.erase(0, end + 1);
    return true;
  }
  received.erase(0, start);
  return false;
}

}  // namespace

Protocol line_protocol() {
  return {write_map_line, write_moves_line, read_reply_line, false};
}

}  // namespace tilescope
