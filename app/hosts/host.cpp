#include "hosts/host.hpp"

#include "platform/traits.hpp"
#include "scene/file/world.hpp"

namespace tilescope {
namespace {

void append_result(std::string& reply, const HostedResult& result, std::string_view reads,
                   std::string_view error) {
  const auto size = [](std::string_view text) { return static_cast<std::uint32_t>(text.size()); };
  const auto byte = [](const auto& given) {
    return given ? static_cast<std::uint8_t>(*given) : packed::not_given;
  };
  const bool has_world = result.world != packed::WorldResult();
  packed::append(reply, packed::Result{result.at, byte(result.report.blocked), byte(result.report.grounded),
                                       static_cast<std::uint8_t>(result.tried.has_value()),
                                       static_cast<std::uint8_t>(has_world), size(result.state),
                                       size(result.notes), size(reads), size(error)});
  if (result.tried) packed::append(reply, *result.tried);
  if (has_world) packed::append(reply, result.world);
  if (result.state.size() + result.notes.size() + reads.size() + error.size() > 0)
    reply.append(result.state).append(result.notes).append(reads).append(error);
}

/// An empty text would mean success.
std::string message_of(const Error& error) {
  return *error.what() != '\0' ? error.what() : "the solver failed";
}

Map unpacked_map(std::string_view body) {
  const auto head = packed::take<packed::MapHead>(body);
  const std::string_view tiles =
      packed::take_bytes(body, static_cast<std::size_t>(head.size.x * head.size.y));
  Map map(head.size, head.layout, {reinterpret_cast<const Tile*>(tiles.data()), tiles.size()});
  if (!body.empty()) read_shapes(JsonDocument(std::string(body), "shapes").root(), map);
  return map;
}

void append_step(std::string& reply, HostedSolver& solver, const Step& step, std::string_view state,
                 bool tracing) {
  const auto reads = [&] { return tracing ? solver.take_reads() : std::string(); };
  try {
    const HostedResult result = solver.step(step, state, tracing);
    append_result(reply, result, reads(), {});
  } catch (const Error& error) {
    append_result(reply, {}, reads(), message_of(error));
  }
}

std::unique_ptr<HostedSolver> load_solver(const Lane& lane, const ScriptWatch& watch) {
  require_readable(code_file_of(lane));
  if constexpr (!is_browser) {
    if (lane.is<Plugin>()) return load_plugin_solver(code_file_of(lane));
  }
  return load_lua_solver(code_file_of(lane), watch);
}

}  // namespace

Host::Host(const Lane& lane, const ScriptWatch& watch, std::string& reply) {
  HostedResult greeting;
  std::string load_error;
  try {
    solver_ = load_solver(lane, watch);
    greeting.state = solver_->declaration();
  } catch (const Error& error) {
    solver_.reset();
    load_error = message_of(error);
  }
  packed::append_message(reply, packed::Kind::reply, [&] { append_result(reply, greeting, {}, load_error); });
}

void Host::answer(packed::Kind kind, std::string_view body, std::string& reply) {
  if (kind == packed::Kind::map) {
    map_ = unpacked_map(body);
    return solver_->set_map(map_);
  }
  packed::append_message(reply, packed::Kind::reply, [&] {
    while (!body.empty()) {
      const auto move = packed::take<packed::Move>(body);
      const std::string_view state = packed::take_bytes(body, move.state_size);
      Step step{.box = move.box, .move = move.move, .ignore_one_way = move.drop != 0};
      if (move.has_world != 0) {
        const auto world = packed::take<packed::World>(body);
        solids_.resize(world.solid_count);
        for (Solid& solid : solids_) solid = packed::take<Solid>(body);
        step.solids = Solids(solids_);
        step.wanted_size = world.wanted_size;
      }
      append_step(reply, *solver_, step, state, kind == packed::Kind::traced_moves);
    }
  });
}

void Host::answer_all(std::string_view& input, std::string& reply) {
  while (!input.empty()) {
    const auto header = packed::take<packed::Header>(input);
    answer(header.kind, packed::take_bytes(input, header.size), reply);
  }
}

}  // namespace tilescope
