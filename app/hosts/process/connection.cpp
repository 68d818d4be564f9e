#include "hosts/process/connection.hpp"

#include <utility>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/traits.hpp"

namespace tilescope {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t longest_reply = std::size_t{64} << 20U;
constexpr std::size_t last_words_kept = 400;
constexpr std::size_t longest_held_line = 4096;
constexpr double seconds_per_move = 0.0002;
/// A JVM or an engine takes many times as long to start as to answer. A page starts neither.
constexpr double timeouts_to_start = is_browser ? 0 : 9;
/// It takes a fraction of this, unless the script waits for something instead of looping.
constexpr std::chrono::seconds longest_loop_search{3};

}  // namespace

Connection::Connection(const Lane& lane, const ExternalSetup& setup)
    : name_(title_of(lane)),
      setup_(setup),
      lane_(lane),
      protocol_(lane.is<Program>() ? line_protocol() : packed_protocol()),
      timeout_seconds_(setup.timeout.value_or(timeout_of(lane))),
      start_seconds_(timeouts_to_start * timeout_seconds_) {}

Connection::~Connection() {
  if (!peer_) return;
  // A solver ends when its input does, and may have files of its own to close.
  peer_->finish(printed_, 250ms);
  pass_on_printed();
}

void Connection::log(LogKind kind, std::string_view text) const {
  if (setup_.log && !muted_) setup_.log(name_, kind, text);
}

void Connection::pass_on_printed(Lines lines) {
  // A line can arrive in pieces.
  const bool hold_back = lines == Lines::finished && printed_.size() < longest_held_line;
  const std::string ready = printed_.substr(0, hold_back ? printed_.rfind('\n') + 1 : printed_.size());
  if (ready.empty()) return;
  log(LogKind::printed, ready);
  last_words_ += ready;
  last_words_.erase(0, last_words_.size() - std::min(last_words_.size(), last_words_kept));
  printed_.erase(0, ready.size());
}

std::optional<Connection::Loss> Connection::ask(const MapRef& map, std::span<const Query> queries,
                                                std::span<Answer> answers, Trace* trace,
                                                const std::stop_token& stop) {
  std::optional<Loss> loss;
  last_words_.clear();
  try {
    if (!peer_) loss = start(stop);
    if (!loss) {
      request_.clear();
      if (sent_map_.lock() != map) protocol_.write_map(request_, *map);
      sent_map_ = map;
      protocol_.write_moves(request_, queries, trace != nullptr);
      loss = await_reply(answers, trace, stop);
    }
    // The moves of a batch that hangs are then asked one by one.
    if (loss && loss->kind == Loss::Kind::hung && queries.size() == 1) {
      std::string again;
      protocol_.write_map(again, *map);
      protocol_.write_moves(again, queries, false);
      loss->message = report_hang(loss->message, again, stop);
    }
  } catch (const Error& error) {
    loss = peer_ ? Loss{Loss::Kind::ended, fmt::format("malformed reply: {}", error.what())}
                 : Loss{Loss::Kind::not_started, error.what()};
  }
  pass_on_printed();
  // A warning is given once, so it waits while nobody listens.
  for (const std::string& warning : muted_ ? std::vector<std::string>() : key_warnings_.take())
    log(LogKind::warning, fmt::format("warning: {}\n", warning));
  if (!loss) return loss;
  if (!trimmed(last_words_).empty())
    loss->message += fmt::format("; it last printed: {}", as_utf8(std::string(trimmed(last_words_))));
  peer_.reset();
  ready_ = false;
  if (!ever_ready_ && loss->kind == Loss::Kind::hung) start_seconds_ = 0;
  sent_map_.reset();
  received_.clear();
  return loss;
}

std::optional<Connection::Loss> Connection::start(const std::stop_token& stop) {
  peer_ = start_peer(lane_, setup_.host_program);
  if (!protocol_.greets) return std::nullopt;
  request_.clear();
  Answer greeting;
  std::optional<Loss> loss = await_reply({&greeting, 1}, nullptr, stop);
  if (!loss && greeting.message) loss = Loss{.message = *greeting.message};
  if (!loss && greeting.state)
    read_declared(JsonDocument(*greeting.state, name_).root(), declared_, key_warnings_);
  if (loss && loss->kind == Loss::Kind::hung) loss->message = report_hang(loss->message, "", stop);
  if (loss && loss->kind != Loss::Kind::stopped) loss->kind = Loss::Kind::not_started;
  return loss;
}

double Connection::seconds_allowed() const {
  return timeout_seconds_ + (ready_ ? 0 : start_seconds_);
}

Connection::Loss Connection::timed_out() const {
  const bool starting = seconds_allowed() > timeout_seconds_;
  return {Loss::Kind::hung,
          fmt::format("no reply within {} s{}: an endless loop{}. If it is just slow, raise {}the lane's "
                      "Timeout, now {} s",
                      brief(std::round(seconds_allowed() * 100) / 100), starting ? " of starting" : "",
                      lane_.is<Program>() ? ", or output that is not flushed" : "",
                      is_browser ? "" : "--timeout or ", brief(timeout_seconds_))};
}

std::string Connection::report_hang(std::string message, std::string_view request,
                                    const std::stop_token& stop) {
  const std::string place =
      lane_.is<Script>() ? peer_->find_loop(request, {Clock::now() + longest_loop_search, stop}) : "";
  if (!place.empty()) message.insert(0, as_utf8(place) + ": ");
  if (setup_.on_hang && !muted_) setup_.on_hang(lane_.id, message);
  return message;
}

void Connection::tell_of_slow_start(const std::stop_token& stop) {
  const std::string words = fmt::format("no reply yet; it has {} s to start{}", brief(seconds_allowed()),
                                        lane_.is<Program>() ? ", and must flush each reply" : "");
  log(LogKind::printed, words + "\n");
  if (setup_.on_hang && !muted_) report_hang(words, "", stop);
}

std::optional<Connection::Loss> Connection::await_reply(std::span<Answer> answers, Trace* trace,
                                                        const std::stop_token& stop) {
  // A large map takes time to take in: allow a second for each 10 MB.
  const double for_size =
      seconds_per_move * static_cast<double>(answers.size()) + 1e-7 * static_cast<double>(request_.size());
  const Clock::time_point start = peer_->now();
  const auto seconds_waited = [&] { return std::chrono::duration<double>(peer_->now() - start).count(); };
  const std::function<bool()> is_given_up = [&] {
    return stop.stop_requested() || seconds_waited() > seconds_allowed() + for_size;
  };
  bool told_of_wait = ever_ready_;
  for (std::string_view unsent = request_; !stop.stop_requested(); pass_on_printed(Lines::finished)) {
    const bool open = peer_->exchange(unsent, received_, printed_, is_given_up);
    const double waited = seconds_waited();
    if (!open && !received_.empty()) received_ += '\n';
    if (protocol_.read_reply(received_, {answers, trace, declared_, printed_, key_warnings_})) {
      if (!ever_ready_) start_seconds_ = 2 * waited;
      ready_ = ever_ready_ = true;
      return std::nullopt;
    }
    if (!open) {
      const std::string ending = "the solver " + peer_->finish(printed_, 500ms);
      const bool started = ever_ready_ || peer_->has_read_input();
      return Loss{started ? Loss::Kind::ended : Loss::Kind::not_started, ending};
    }
    if (received_.size() > longest_reply) fail("it is longer than the limit of 64 MiB");
    if (waited > seconds_allowed() + for_size) return timed_out();
    if (waited > timeout_seconds_ + for_size && !std::exchange(told_of_wait, true)) tell_of_slow_start(stop);
  }
  return Loss{Loss::Kind::stopped, "cancelled"};
}

}  // namespace tilescope
