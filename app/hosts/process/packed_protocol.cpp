#include "base/encoding.hpp"
#include "hosts/process/packed.hpp"
#include "play/trace_reader.hpp"
#include "scene/file/world.hpp"

namespace tilescope {
namespace {

void write_packed_map(std::string& request, const Map& map) {
  packed::append_message(request, packed::Kind::map, [&] {
    packed::append(request, packed::MapHead{map.size(), map.layout()});
    for_each_cell(map.cells(), [&](Cell cell) { request += static_cast<char>(map.tile(cell)); });
    if (map.has_shapes()) request += JsonObject().members(shape_members(map, std::nullopt)).line();
  });
}

void write_packed_moves(std::string& request, std::span<const Query> queries, bool tracing) {
  packed::append_message(request, tracing ? packed::Kind::traced_moves : packed::Kind::moves, [&] {
    for (const auto& [step, state, solids] : queries) {
      packed::append(request,
                     packed::Move{step.box, step.move, static_cast<std::uint32_t>(state ? state->size() : 0),
                                  static_cast<std::uint16_t>(step.ignore_one_way),
                                  static_cast<std::uint16_t>(has_world(step))});
      if (state) request += *state;
      if (!has_world(step)) continue;
      packed::append(request, packed::World{step.wanted_size, step.solids.size()});
      for (const Solid& solid : step.solids) packed::append(request, solid);
    }
  });
}

bool read_packed_reply(std::string& received, const Reply& to) {
  std::string_view bytes = received;
  if (bytes.size() < sizeof(packed::Header)) return false;
  const auto header = packed::take<packed::Header>(bytes);
  if (header.kind != packed::Kind::reply) fail("something else wrote to the host's output");
  if (bytes.size() < header.size) return false;
  for (Answer& answer : to.answers) {
    const auto result = packed::take<packed::Result>(bytes);
    answer = {{.at = result.at}};
    if (result.blocked != packed::not_given) answer.report.blocked = result.blocked;
    if (result.grounded != packed::not_given) answer.report.grounded = result.grounded != 0;
    if (result.has_tried != 0) answer.result.tried = packed::take<Vec2>(bytes);
    if (result.has_world != 0) {
      const auto world = packed::take<packed::WorldResult>(bytes);
      answer.result.normal = world.normal;
      answer.result.size = world.size;
      answer.result.crushed = world.crushed != 0;
    }
    const std::string_view state = packed::take_bytes(bytes, result.state_size);
    const std::string_view notes = packed::take_bytes(bytes, result.notes_size);
    const std::string_view reads = packed::take_bytes(bytes, result.reads_size);
    const std::string_view error = packed::take_bytes(bytes, static_cast<std::size_t>(result.error_size));
    if (!state.empty()) answer.state = share_text(std::string(state));
    if (to.trace != nullptr && !reads.empty())
      read_reads(JsonDocument(as_utf8(std::string(reads)), "reads").root(), *to.trace);
    if (to.trace != nullptr && !notes.empty())
      read_notes(JsonDocument(std::string(notes), "notes").root(), *to.trace);
    if (!error.empty()) answer = failed_answer(share_text(as_utf8(std::string(error))));
  }
  received.clear();
  return true;
}

}  // namespace

Protocol packed_protocol() {
  return {write_packed_map, write_packed_moves, read_packed_reply, true};
}

}  // namespace tilescope
