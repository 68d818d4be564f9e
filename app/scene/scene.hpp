// The document: a map, boxes, lanes, and what a regression case expects. Copies are cheap, because
// everything large is shared and never changed in place.
#pragma once

#include <memory>
#include <tuple>
#include <variant>

#include "base/json_writer.hpp"
#include "platform/files.hpp"
#include "scene/lane.hpp"
#include "scene/solids.hpp"
#include "tilescope/audit.hpp"

namespace tilescope {

inline constexpr int format_version = 1;
inline constexpr std::size_t box_limit = 100000;
/// The most boxes of a scene or a log that block the others.
inline constexpr std::size_t solid_box_limit = 1024;
inline constexpr std::size_t box_frame_limit = 10000000;

using MapRef = std::shared_ptr<const Map>;

inline MapRef share(Map map) {
  return std::make_shared<const Map>(std::move(map));
}

struct MoveList {
  SharedList<Vec2> moves;

  friend bool operator==(const MoveList&, const MoveList&) = default;
};

struct Physics {
  Vec2 velocity;
  Vec2 gravity{0, 0.5};
  std::size_t frames = 60;

  friend bool operator==(const Physics&, const Physics&) = default;
};

/// Held keys: a bit for each Direction, and one for jump.
using Keys = std::uint8_t;
inline constexpr Keys jump_key = 16;
constexpr Keys key_of(Direction direction) {
  return static_cast<Keys>(1U << static_cast<unsigned>(direction));
}

/// Speeds are in pixels per frame, the rest in pixels per frame per frame.
struct Controls {
  bool top_down = false;
  double run = 2.5;
  double acceleration = 0.5;
  double jump = 7;
  double gravity = 0.375;
  double fall = 7;
  JsonMembers extras{};

  friend bool operator==(const Controls&, const Controls&) = default;
};

struct Played {
  Controls controls;
  SharedList<Keys> keys;

  friend bool operator==(const Played&, const Played&) = default;
};

/// One frame as a game logged it.
struct LoggedMove {
  Box from;
  Vec2 move;
  std::optional<Vec2> to{};
  std::optional<Vec2> tried{};
  std::optional<std::int64_t> game_frame{};
  bool ignore_one_way = false;
  bool skip = false;
  Report report{};
  JsonMembers extras{};
  SharedSolids solids{};  ///< Those near the box, as the step begins.
  bool crushed = false;
  std::optional<Vec2> wanted_size{};  ///< With one, the step is a resize.
  std::optional<Vec2> to_size{};
  /// The box's velocity as the frame before this one ended, in any unit.
  std::optional<Vec2> last_velocity{};

  friend bool operator==(const LoggedMove&, const LoggedMove&) = default;
};

struct Logged {
  SharedList<LoggedMove> moves;

  friend bool operator==(const Logged&, const Logged&) = default;
};

using Drive = std::variant<MoveList, Physics, Played, Logged>;

/// The lane that an expectation or a state is meant for.
struct LaneRef {
  LaneId id = LaneId::none;
  bool with_twins = false;     ///< A file gave a spec that several lanes have, and so means them all.
  std::string unknown_name{};  ///< In place of an id: a solver that the scene lacks, and --solver may bring.

  friend bool operator==(const LaneRef&, const LaneRef&) = default;
  friend bool operator<(const LaneRef& a, const LaneRef& b) {
    return std::tie(a.id, a.with_twins, a.unknown_name) < std::tie(b.id, b.with_twins, b.unknown_name);
  }
};

/// What a solver remembers of a box before frame 1.
struct SolverState {
  LaneRef lane;
  std::string json;

  friend bool operator==(const SolverState&, const SolverState&) = default;
};

/// The size that a box wants from a frame on, counted from 1.
struct WantedSize {
  std::size_t frame = 1;
  Vec2 size;

  friend bool operator==(const WantedSize&, const WantedSize&) = default;
};

struct SceneBox {
  std::string name;
  Box box;
  Drive drive;
  std::vector<SolverState> states{};
  JsonMembers extras{};
  std::vector<WantedSize> sizes{};  ///< By rising frame.
  bool is_solid = false;            ///< The other boxes meet it as a solid.

  friend bool operator==(const SceneBox&, const SceneBox&) = default;
};

struct Expectation {
  std::optional<LaneRef> lane;  ///< Absent for every solver.
  std::string box;
  std::size_t frame = 1;
  std::optional<Vec2> at{};
  std::optional<Verdict> verdict{};
  Report report{};
  std::optional<bool> crushed{};
  std::optional<Vec2> size{};

  friend bool operator==(const Expectation&, const Expectation&) = default;
};

/// How a level file becomes a map. Whatever is left empty is guessed.
struct ImportChoices {
  std::string level{};
  std::vector<std::string> layers{};
  std::optional<std::string> solid{};
  std::optional<std::string> one_way{};
  std::optional<Vec2> tile{};
  std::vector<std::string> shapes{};  ///< Each as VALUES=NAME.

  friend bool operator==(const ImportChoices&, const ImportChoices&) = default;
};

struct Source {
  Path file;
  ImportChoices choices;
  std::string digest{};  ///< Of the imported cells, to notice a change made while the scene was closed.
  JsonMembers extras{};
  std::vector<std::string> solids{};  ///< The names of the level's own, which a reload replaces.

  friend bool operator==(const Source&, const Source&) = default;
};

/// Push bits, center distance and axis-separated.
std::vector<Lane> default_lanes();

/// `extras` everywhere are the keys that this version does not know, kept for saving.
struct Scene {
  std::string name;
  std::string note;
  MapRef map = share(Map());
  SceneSolids solids;
  std::vector<SceneBox> boxes;
  std::vector<Lane> lanes = default_lanes();
  LaneId follow = LaneId::none;  ///< If set, every lane starts each frame where this lane does.
  SharedList<Expectation> expect;
  /// The case is about what audit() checks, so a judge of positions alone would wrongly pass it.
  bool needs_audit = false;
  std::optional<Source> source;
  /// As JSON, the flaw of `source` that the case fails for. It is empty in a case about moves.
  std::string flaw;
  JsonMembers map_extras;
  JsonMembers extras;

  // These are out of line, so that they are not compiled again in every file that holds a scene.
  Scene();
  Scene(const Scene&);
  Scene(Scene&&) noexcept;
  Scene& operator=(const Scene&);
  Scene& operator=(Scene&&) noexcept;
  ~Scene();
  friend bool operator==(const Scene&, const Scene&) = default;
};

std::size_t frame_count(const SceneBox& box);
/// On a frame counted from 0. Null unless the box has a log that long.
const LoggedMove* logged_move(const SceneBox& box, std::size_t frame);
/// Its box, move, solids and wanted size. It borrows the solids.
Step step_of(const LoggedMove& logged);
/// Where the game left the box, or where it began if the result is not logged.
Box end_of(const LoggedMove& logged);
/// The entry of `sizes` that holds on a frame counted from 1, or null.
const WantedSize* size_wanted_on(const SceneBox& box, std::size_t frame);
std::size_t box_frame_count(const Scene& scene);
/// The frames of the longest run, and at least 1.
std::size_t last_frame_of(const Scene& scene);
/// Whether only audit() gives this verdict.
bool is_from_audit(Verdict verdict);
bool is_from_audit(const Ruling& ruling);
/// Whether it is marked so, or expects a report or one of those verdicts.
bool is_about_audit(const Scene& scene);
/// Whether a box, a solid or a logged move has a radius.
bool has_round_bodies(const Scene& scene);
bool has_solid_boxes(const Scene& scene);
/// Null if there is none.
const Lane* find_lane(const Scene& scene, LaneId id);
/// `wanted`, with a number after it if a box has that name already.
std::string unused_box_name(const Scene& scene, std::string_view wanted);

}  // namespace tilescope
