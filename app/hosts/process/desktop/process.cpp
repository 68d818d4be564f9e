// A solver in a child process, from both sides.
#include "hosts/external.hpp"
#include "hosts/host.hpp"
#include "hosts/lua/loop_finder.hpp"
#include "hosts/peer.hpp"
#include "platform/system.hpp"
#include "scene/file/lane_spec.hpp"

namespace tilescope {
namespace {

/// In front of a spec, it makes the host look for the script's loop.
constexpr std::string_view loop_search = "find-loop:";
/// What a script does at first need not be its loop.
constexpr std::chrono::milliseconds run_up_to_loop{150};

Launch launch_for(const Lane& lane, const Path& host_program) {
  if (const auto* program = std::get_if<Program>(&lane.source))
    return {.arguments = shell_command(program->command), .folder = program->folder, .memory_mib = 2048};
#if defined(TILESCOPE_SANITIZED)
  constexpr std::size_t host_memory = 0;  // A sanitizer reserves terabytes.
#else
  constexpr std::size_t host_memory = 1024;
#endif
  const Path folder = code_file_of(lane).parent_path();
  return {{host_program.string(), std::string(host_argument), full_spec_of(lane)},
          is_folder(folder) ? folder : Path(),
          host_memory};
}

class SolverProcess final : public Peer {
 public:
  explicit SolverProcess(const Launch& launch) : launch_(launch), child_(launch) {}

  bool exchange(std::string_view& input, std::string& output, std::string& errors,
                const std::function<bool()>& /*is_given_up*/) override {
    return child_.exchange(input, output, errors, std::chrono::milliseconds(20));
  }
  std::string finish(std::string& errors, std::chrono::milliseconds patience) override {
    return child_.finish(errors, patience).description;
  }
  bool has_read_input() const override { return child_.has_read_input(); }
  Clock::time_point now() const override { return Clock::now(); }

  /// No hook reaches a loop that LuaJIT has compiled, so a second process runs it again without compiling.
  std::string find_loop(std::string_view request, const TimeSlice& slice) override {
    Launch launch = launch_;
    launch.arguments.back().insert(0, loop_search);
    Child searcher(launch);
    std::string message;
    packed::append_message(message, packed::Kind::moves, [&] { message += request; });
    std::string place;
    for (std::string_view unsent = message; !place.ends_with('\n');) {
      std::string printed;
      if (slice.is_over() || !searcher.exchange(unsent, place, printed, std::chrono::milliseconds(20)))
        return "";
    }
    place.pop_back();
    return place;
  }

 private:
  Launch launch_;
  Child child_;
};

bool read_message(std::FILE* input, packed::Header& header, std::string& body) {
  if (std::fread(&header, sizeof header, 1, input) != 1) return false;
  body.resize(header.size);
  return std::fread(body.data(), 1, body.size(), input) == body.size();
}

void write_at_once(std::FILE* output, std::string_view bytes) {
  std::fwrite(bytes.data(), 1, bytes.size(), output);
  std::fflush(output);
}

/// The other side of find_loop(). It writes the place as a line, and runs on until it is killed.
void search_for_loop(const Lane& lane, const PrivateStreams& streams) {
  packed::Header header{};
  std::string request;
  if (!read_message(streams.input, header, request)) return;
  LoopFinder finder(code_file_of(lane).parent_path());
  Clock::time_point due = request.empty() ? Clock::now() + run_up_to_loop : Clock::time_point::max();
  const auto check = [&](lua_State* lua) {
    if (Clock::now() < due || !finder.take_sample(lua)) return;
    write_at_once(streams.output, finder.place() + "\n");
    due = Clock::time_point::max();
  };
  std::string reply;
  Host host(lane, {.check = check}, reply);
  due = Clock::now() + run_up_to_loop;
  if (std::string_view input = request; host.has_loaded()) host.answer_all(input, reply);
}

}  // namespace

std::unique_ptr<Peer> start_peer(const Lane& lane, const Path& host_program) {
  return std::make_unique<SolverProcess>(launch_for(lane, host_program));
}

int run_host(const std::string& spec) {
  const PrivateStreams streams = take_standard_streams();
  if (spec.starts_with(loop_search)) {
    search_for_loop(parse_lane(spec.substr(loop_search.size())), streams);
    return 0;
  }
  std::string reply;
  Host host(parse_lane(spec), {}, reply);
  std::string body;
  for (packed::Header header{};; host.answer(header.kind, body, reply)) {
    write_at_once(streams.output, reply);
    reply.clear();
    if (!host.has_loaded() || !read_message(streams.input, header, body)) return 0;
  }
}

}  // namespace tilescope
