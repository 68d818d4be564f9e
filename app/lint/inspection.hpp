// One run of the checks: what they share, and what they have found.
#pragma once

#include <fmt/format.h>

#include "base/pause.hpp"
#include "lint/corners.hpp"
#include "lint/flaw.hpp"
#include "lint/regions.hpp"
#include "tilescope/obstacles.hpp"

namespace tilescope {

/// What a check has to say of a place. The words are asked for only at the first place of each flaw.
struct Sighted {
  Cause cause = Cause::unknown;
  Severity severity = Severity::error;
  Origin culprit{};
  std::string property{};  ///< With one, it is a setting that has to change.
  bool is_by_place = false;
};

struct FlawWords {
  std::string summary;
  std::string fix;
};

class Inspection {
 public:
  Inspection(const LintSubject& inspected, std::stop_token stop)
      : subject(inspected), stop_(std::move(stop)) {}

  const LintSubject& subject;
  const Map& map = *subject.map;
  const Vec2 tile = map.layout().tile;
  bool has_art_of_walls = false;  ///< As far as the check for missing shapes has found.

  /// The subject's, or else a box of the usual size to show a flaw with.
  Box body() const;
  bool is_floating() const { return subject.body && subject.body->floating; }
  /// "a 12x16 player".
  std::string player_words() const;
  /// What a box meets anywhere in `area`. It holds until the next call.
  Obstacles obstacles_in(const Box& area, const Box& box);
  const std::vector<Corner>& shaped_corners();
  Regions& regions();
  /// That of the start, or `none`.
  Region start_region();
  /// False where the player can surely never be: outside a closed level, or within the fill of its ground.
  bool is_played(const Box& box);
  /// Whether something that notices the player is there, such as an exit or a hazard.
  bool has_trigger_in(const Box& area);

  std::optional<Owner> collider_at(Vec2 point) const;
  /// Without an owner it is the map's cell at that point, or the solid there.
  Origin origin_of(const std::optional<Owner>& owner, Vec2 point) const;

  void add(Sighted sighted, FlawPlace place, const std::function<FlawWords()>& words);
  std::vector<Flaw> take_flaws();
  /// Throws Stopped if the run has been cancelled.
  void pause() const { throw_if_stopped(stop_); }

 private:
  struct Found {
    Flaw flaw;
    std::set<std::tuple<const void*, Index, Index>> counted;  // Owners that have a place already.
  };

  std::stop_token stop_;
  std::vector<Solid> solids_;
  std::optional<std::vector<Corner>> corners_;
  std::optional<Regions> regions_;
  std::optional<SceneSolids> triggers_;
  std::map<std::pair<Severity, std::string>, Found> found_;
};

inline Severity error_if(bool is_sure) {
  return is_sure ? Severity::error : Severity::note;
}

/// The box at the place where `side` of it is on that line, and its middle is at `along` on the other axis.
Box box_against(const Box& box, Direction side, double line, double along);

}  // namespace tilescope
