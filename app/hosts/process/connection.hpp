// One request and reply with a solver's process, which is started again whenever it has been lost.
#pragma once

#include "hosts/external.hpp"
#include "hosts/peer.hpp"
#include "hosts/process/protocol.hpp"

namespace tilescope {

class Connection {
 public:
  Connection(const Lane& lane, const ExternalSetup& setup);
  ~Connection();

  struct Loss {
    enum class Kind : std::uint8_t { not_started, ended, hung, stopped };

    Kind kind = Kind::ended;
    std::string message{};
  };

  /// Whether its process is there and has answered. Until then, a reply may take as long as starting does.
  bool is_ready() const { return ready_; }
  bool has_ever_been_ready() const { return ever_ready_; }
  const Declared& declared() const { return declared_; }
  void set_muted(bool muted) { muted_ = muted; }

  /// Fills in all the answers, or says how the process was lost.
  std::optional<Loss> ask(const MapRef& map, std::span<const Query> queries, std::span<Answer> answers,
                          Trace* trace, const std::stop_token& stop);
  void log(LogKind kind, std::string_view text) const;

 private:
  enum class Lines : std::uint8_t { all, finished };

  std::optional<Loss> start(const std::stop_token& stop);
  double seconds_allowed() const;
  Loss timed_out() const;
  /// Puts the place of a script's loop in front of `message`, and reports it. `request` is as for
  /// find_loop().
  std::string report_hang(std::string message, std::string_view request, const std::stop_token& stop);
  void tell_of_slow_start(const std::stop_token& stop);
  std::optional<Loss> await_reply(std::span<Answer> answers, Trace* trace, const std::stop_token& stop);
  void pass_on_printed(Lines lines = Lines::all);

  std::string name_;
  ExternalSetup setup_;
  Lane lane_;
  Protocol protocol_;
  double timeout_seconds_;
  double start_seconds_;  // What starting may add: long at first, and then about what it took.
  bool ready_ = false;
  bool ever_ready_ = false;
  bool muted_ = false;
  Declared declared_;
  KeyWarnings key_warnings_;
  std::unique_ptr<Peer> peer_;
  std::weak_ptr<const Map> sent_map_;
  std::string request_;
  std::string received_;
  std::string printed_;
  std::string last_words_;
};

}  // namespace tilescope
