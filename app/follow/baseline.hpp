// The incidents that a project knows of and accepts, so that its CI fails only on new ones.
#pragma once

#include "follow/incidents.hpp"

namespace tilescope {

class Baseline {
 public:
  Baseline() = default;
  /// One incident a line, as baseline_text() and `judge --json --incidents` write them.
  explicit Baseline(const Path& path);

  /// Whether one of its box, cause and level is listed within a tile of it, with a verdict as grave.
  bool accepts(const Incident& incident) const;
  /// How many of those listed are like none of these.
  std::size_t count_gone(const std::deque<Incident>& incidents) const;

 private:
  std::set<std::size_t> entries_near(const Incident& incident) const;

  std::vector<Verdict> entries_;
  std::map<IncidentKind, std::multimap<Cell, std::size_t, RowOrder>> places_;
};

/// The keys by which a baseline knows an incident.
JsonObject incident_json(const Incident& incident);
/// It has no counts or frames, and is sorted, so that it changes only when the incidents do.
std::string baseline_text(const std::deque<Incident>& incidents);

}  // namespace tilescope
