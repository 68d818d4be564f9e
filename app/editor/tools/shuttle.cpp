#include "editor/tools/shuttle.hpp"

#include "tilescope/habits.hpp"

namespace tilescope {
namespace {

/// Each way. It is nearly half an hour.
constexpr double most_shuttle_frames = 100000;

}  // namespace

std::vector<Vec2> moves_of(const Shuttle& shuttle) {
  if (shuttle.reach == Vec2{} || !(shuttle.speed > 0)) return {};
  const double frames =
      std::clamp(std::round(straight_length(shuttle.reach) / shuttle.speed), 1.0, most_shuttle_frames);
  const Vec2 move = shuttle.reach / frames;
  std::vector moves(static_cast<std::size_t>(frames), move);
  if (shuttle.comes_back) moves.resize(2 * moves.size(), Vec2{} - move);
  return moves;
}

Shuttle shuttle_of(const std::vector<Vec2>& moves) {
  Shuttle shuttle;
  Vec2 at;
  // Equal moves are multiplied, since adding them up would round.
  for (auto first = moves.begin(); first != moves.end();) {
    const auto end = std::find_if(first, moves.end(), [&](Vec2 move) { return move != *first; });
    at = at + *first * static_cast<double>(end - first);
    if (straight_length(at) > straight_length(shuttle.reach)) shuttle.reach = at;
    shuttle.speed = std::max(shuttle.speed, straight_length(*first));
    first = end;
  }
  shuttle.comes_back = straight_length(at) <= straight_length(shuttle.reach) / 2;
  return shuttle;
}

bool is_shuttle(const std::vector<Vec2>& moves) {
  if (moves.empty()) return true;
  const auto out = std::count(moves.begin(), moves.end(), moves.front());
  const auto turn = moves.begin() + out;
  const auto back = std::count(turn, moves.end(), Vec2{} - moves.front());
  return turn == moves.end() || (back == out && turn + back == moves.end());
}

}  // namespace tilescope
