// A script that runs on the page's own thread, and is watched from inside.
#include <utility>

#include "base/pause.hpp"
#include "hosts/host.hpp"
#include "hosts/lua/loop_finder.hpp"
#include "hosts/lua/shared_clock.hpp"
#include "hosts/peer.hpp"
#include "platform/pause.hpp"

namespace tilescope {
namespace {

/// Of one request. A process's output is taken away as it comes, but this piles up.
constexpr std::size_t most_printed_bytes = std::size_t{1} << 16U;

class ScriptInPage final : public Peer {
 public:
  explicit ScriptInPage(Lane lane) : lane_(std::move(lane)) {}

  bool exchange(std::string_view& input, std::string& output, std::string& errors,
                const std::function<bool()>& is_given_up) override {
    is_given_up_ = &is_given_up;
    finder_.reset();
    clock_.begin_reply();
    asked_at_ = Clock::now();
    paused_before_ = time_paused();
    try {
      std::string reply;
      serve(input, reply);
      output += reply;
    } catch (const ScriptEnded& ended) {
      ending_ = ended.description;
    } catch (const Error& error) {
      ending_ = fmt::format("failed: {}", error.what());
    }
    errors += std::exchange(printed_, {});
    // The connection has its own words for a solver that it gives up.
    return ending_.empty() || is_given_up();
  }

  std::string finish(std::string& /*errors*/, std::chrono::milliseconds /*patience*/) override {
    return ending_;
  }
  bool has_read_input() const override { return host_.has_value(); }
  Clock::time_point now() const override { return clock_.now(); }
  std::string find_loop(std::string_view /*request*/, const TimeSlice& /*slice*/) override {
    return finder_ ? finder_->place() : "";
  }

 private:
  void serve(std::string_view& input, std::string& reply) {
    const auto print = [this](std::string_view text) {
      printed_.append(text.substr(0, most_printed_bytes - printed_.size()));
    };
    if (!host_) host_.emplace(lane_, ScriptWatch{print, [this](lua_State* lua) { check(lua); }}, reply);
    host_->answer_all(input, reply);
  }

  void check(lua_State* lua) {
    const bool is_cancelled = pause_if_due();
    // Reading the script and its state may pause too.
    const Clock::duration waited = time_paused() - paused_before_;
    clock_.set_reply(Clock::now() - asked_at_ - waited, waited);
    if (!finder_ && (*is_given_up_)()) finder_.emplace(code_file_of(lane_).parent_path());
    if (is_cancelled || (finder_ && finder_->take_sample(lua))) throw ScriptEnded{"was stopped"};
  }

  Lane lane_;
  std::optional<Host> host_;
  const std::function<bool()>* is_given_up_ = nullptr;
  std::string printed_;
  std::string ending_;
  std::optional<LoopFinder> finder_;  // Present once the reply is given up.
  SharedClock clock_;
  Clock::time_point asked_at_;
  Clock::duration paused_before_{};
};

}  // namespace

std::unique_ptr<Peer> start_peer(const Lane& lane, const Path& /*host_program*/) {
  return std::make_unique<ScriptInPage>(lane);
}

}  // namespace tilescope
