// What is kept of a log to find its causes from: its faults in groups, and its right moves as the
// experiments. It has a bounded size however long the log is, and a copy is cheap.
#pragma once

#include "analysis/clues.hpp"
#include "base/random.hpp"
#include "log/problems/scrolling.hpp"
#include "log/suspect_lines.hpp"

namespace tilescope {

struct SampledMove {
  MapRef map;
  Frame frame;  ///< With the ruling of its symptom, and the state of the user's solver if one was given.
  JudgeSettings settings;
  std::uint64_t serial = 0;
  std::optional<double> time_step{};  ///< If the game logs it among its values.
  Vec2 move_before{};
  std::optional<Vec2> move_after{};  ///< Only a fault has it, if the box goes on from there.
};

/// An even choice of a few from any number of moves.
struct Reservoir {
  std::vector<SampledMove> moves{};
  std::uint64_t offered = 0;
  Box last_start{};
  Vec2 last_move{};
};

/// What the faults of a group share. They mostly have one cause.
struct FaultTraits {
  std::size_t actor = 0;
  Cause guess = Cause::unknown;  ///< From the geometry of the one move, or from a check.
  Verdict verdict = Verdict::ok;
  Direction side = Direction::down;
  bool is_small = false;  ///< By less than a pixel.
  bool starts_in_wall = false;
  bool is_plain = false;
  bool is_thrown = false;
  std::string flaw{};  ///< The key_of() the flaw in the level that it has run into, if any.

  bool has_gone_in() const { return is_entry(verdict) && !is_thrown; }
  auto key() const {
    return std::tie(actor, guess, verdict, side, is_small, starts_in_wall, is_plain, is_thrown, flaw);
  }
  friend bool operator<(const FaultTraits& a, const FaultTraits& b) { return a.key() < b.key(); }
};

struct LoggedFaults {
  FaultTraits traits;
  std::uint64_t episodes = 0;  ///< Runs of frames, each of which counts as one sighting.
  Reservoir sample{};
  std::shared_ptr<const Advice> flaw{};
  std::optional<CodeLine> source{};  ///< Of its first move.
};

/// A box whose code may be its own. Those past the first few are taken together.
struct Actor {
  std::map<unsigned, Reservoir> right_moves{};  ///< By their kind, so that rare kinds are kept too.
  std::array<std::uint64_t, directions.size()> arrivals{};  ///< Right stops at the end of a move, by side.
  std::array<double, directions.size()> usual_speed{};      ///< The most that lasted several frames.
  ScrollCheck scrolling{};
  // Each is null unless the log gives it.
  std::shared_ptr<const Origin> origin{};
  std::shared_ptr<const GameCode> code{};
};

class LogSample {
 public:
  /// Call it for every move, with any state that the user's solver had before it. Returns the group of a
  /// fault. One that only goes on in a wall belongs to the fault that took the box there.
  std::optional<std::size_t> add(const JudgedMove& move, const SharedText& state = {});

  const std::vector<LoggedFaults>& groups() const { return groups_; }
  const std::vector<Actor>& actors() const { return actors_; }
  const LineTally& lines() const { return lines_; }
  std::uint64_t moves_judged() const { return moves_judged_; }
  Engine engine() const { return engine_; }

 private:
  struct BoxTrail {
    std::size_t actor = 0;
    std::optional<std::size_t> group{};  // Of its last fault.
    std::uint64_t moves_since_fault = 0;
    std::uint64_t frames_in_episode = 0;
    std::array<Vec2, 2> last_moves{};
    std::uint64_t last_serial = 0;
  };

  BoxTrail& trail_of(const std::string& box);
  std::size_t add_fault(const JudgedMove& move, const SharedText& state, BoxTrail& trail);
  void follow(const JudgedMove& move, BoxTrail& trail);
  void offer(Reservoir& reservoir, const JudgedMove& move, const SharedText& state, const BoxTrail& trail);
  MapRef map_to_keep(const JudgedMove& move);

  std::vector<LoggedFaults> groups_;
  std::map<FaultTraits, std::size_t> group_numbers_;
  std::vector<Actor> actors_;
  std::map<std::string, BoxTrail> trails_;
  LineTally lines_;
  Random random_{0};
  std::uint64_t moves_judged_ = 0;
  Engine engine_ = Engine::own_code;
  std::weak_ptr<const Map> last_map_;
  std::size_t map_bytes_ = 0;
};

using Moves = std::vector<const SampledMove*>;

/// Whether only whole tiles are near a move, as a model and a survey need.
bool is_among_whole_tiles(const Map& map, const Frame& frame);
Moves right_moves_of(const Actor& actor);
/// The groups take turns, so that the start of the list has even the rarest.
Moves faults_of(const LogSample& sample, std::span<const std::size_t> groups);
/// How many different moments of the game they are from. Frames that follow each other prove no more than
/// one.
std::size_t moments_in(const Moves& moves);

}  // namespace tilescope
