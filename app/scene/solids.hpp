// A scene's solids, and where each is on a frame. That never depends on a box, so any frame can be asked for.
#pragma once

#include "base/json_writer.hpp"
#include "scene/shared_list.hpp"
#include "tilescope/map.hpp"
#include "tilescope/step.hpp"

namespace tilescope {

inline constexpr std::size_t solid_limit = 100000;
inline constexpr std::size_t solid_move_limit = 10000000;
/// The most solids that one logged move may list.
inline constexpr std::size_t logged_solid_limit = 1024;

struct SceneSolid {
  std::string name;
  Box box;
  bool one_way = false;
  SharedList<Vec2> moves{};  ///< One for each frame. After the last it stands still.
  bool loop = false;         ///< It starts its moves again instead, from where it then is.
  JsonMembers extras{};

  friend bool operator==(const SceneSolid&, const SceneSolid&) = default;
};

/// Owns what a Step only views. Having none costs no allocation.
class SharedSolids {
 public:
  SharedSolids() = default;
  SharedSolids(std::vector<Solid> solids)
      : solids_(solids.empty() ? nullptr : std::make_shared<const std::vector<Solid>>(std::move(solids))) {}

  Solids view() const { return solids_ ? Solids(*solids_) : Solids(); }
  friend bool operator==(const SharedSolids& a, const SharedSolids& b) { return a.view() == b.view(); }

 private:
  std::shared_ptr<const std::vector<Solid>> solids_;
};

/// An immutable list that copies share, together with its index. Any thread may read it.
class SceneSolids {
 public:
  SceneSolids(std::vector<SceneSolid> solids = {});
  const std::vector<SceneSolid>& operator*() const;
  const std::vector<SceneSolid>* operator->() const { return &**this; }
  friend bool operator==(const SceneSolids& a, const SceneSolids& b) {
    return a.data_ == b.data_ || *a == *b;
  }

  /// Where it is as a frame, counted from 0, begins, and its move in that frame. Its id is its index.
  Solid at(std::size_t index, std::size_t frame) const;
  /// Those that touch `area` anywhere on their move in that frame, in the list's order.
  std::vector<Solid> in(const Map& map, const Box& area, std::size_t frame) const;
  /// Those that can matter to `step` on that frame, if a ride comes first.
  std::vector<Solid> near(const Map& map, const Step& step, std::size_t frame) const;
  /// The longest move of any of them on an axis.
  double top_speed() const;
  /// The frames of the longest path.
  std::size_t longest_path() const;

 private:
  struct Data;
  std::shared_ptr<Data> data_;
};

bool any_moves(Solids solids);
/// Each where its move begins, and still.
std::vector<Solid> before_their_moves(Solids solids);
/// Each where its move ends, and still.
std::vector<Solid> after_their_moves(Solids solids);
/// Solids for a scene that is to repeat one step.
std::vector<SceneSolid> scene_solids_of(Solids solids);
/// "solid 3", or with a higher number if that is taken.
std::string unused_solid_name(const std::vector<SceneSolid>& solids);

}  // namespace tilescope
