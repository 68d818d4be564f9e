#include "log/incidents.hpp"

#include <numeric>

namespace tilescope {
namespace {

/// A box that scrapes along something is not at fault on every frame.
constexpr std::size_t longest_lull = 10;
constexpr std::size_t most_places = 1000000;

Cell place_of(const JudgedMove& move) {
  const Vec2 center = move.frame.start().center();
  const Vec2 tile = move.segment->map->layout().tile;
  return per_axis([&](Axis axis) { return static_cast<Index>(std::floor(center[axis] / tile[axis])); });
}

}  // namespace

std::optional<std::size_t> IncidentList::part_near(const PartKind& kind, Cell place) const {
  const auto owners = owners_.find(kind);
  if (owners == owners_.end()) return std::nullopt;
  if (const auto owner = owners->second.find(place); owner != owners->second.end()) return owner->second;
  std::optional<std::size_t> found;
  for_each_cell(grown(range_of(place), 1), [&](Cell cell) {
    if (const auto owner = owners->second.find(cell); owner != owners->second.end())
      found = std::min(owner->second, found.value_or(SIZE_MAX));
  });
  return found;
}

void IncidentList::take_as_worst(std::size_t index, const JudgedMove& move, ClipMaker* clips) {
  Problem& incident = parts_[index];
  incident.diagnosis = move.symptom->diagnosis;
  if (move.symptom->flaw) incident.advice = *move.symptom->flaw;
  incident.is_confirmed = is_from_check(incident.cause());
  Occurrence& occurrence = incident.occurrences.front();
  occurrence.spot = move.frame.start().at;
  occurrence.frame.emplace(move.frame).judgement = move.symptom->ruling;
  LogSpan& log = occurrence.log.value();
  log.logged = move.logged;
  log.line = move.line;
  if (clips == nullptr) return;
  const Clip& clip = clips_[index] = clips->clip_of(move, incident.count.times == 0);
  occurrence.scene = scene_of(*clip.segment, clip.box, clip.moves);
  log.is_cropped = clip.segment->map != move.segment->map;
}

void IncidentList::count_at(std::size_t index, const PartKind& kind, const JudgedMove& move) {
  FaultsByPlace& faults = tallies_[index].faults;
  // Past the limit, a part's faults are counted at its first place, so that a baseline still sees them.
  const Cell place = places_ < most_places || faults.empty() ? place_of(move) : faults.begin()->first;
  const auto [entry, is_new] = faults.try_emplace(
      place, PlaceFaults{0, move.game_frame(), move.frame.start().at, move.symptom->ruling});
  ++entry->second.count;
  if (is_more_severe(move.symptom->ruling, entry->second.worst)) entry->second.worst = move.symptom->ruling;
  if (!is_new) return;
  ++places_;
  parts_[index].occurrences.front().log.value().places.insert(place);
  owners_[kind].try_emplace(place, index);
}

std::optional<Sighting> IncidentList::add(const JudgedMove& move, ClipMaker* clips, const SharedText& state) {
  last_group_ = sample_.add(move, state);
  const auto visit = visits_.find(move.box);
  if (!last_group_ || !filter_.accepts(move.symptom->ruling)) {
    if (visit != visits_.end() && ++visit->second.moves_since > longest_lull) visits_.erase(visit);
    return std::nullopt;
  }
  const PartKind kind{*last_group_, move.box, move.segment->level};
  std::optional<std::size_t> index;
  // All that follows from being in a wall belongs to the move that took the box there.
  const bool is_aftermath = visit != visits_.end() && visit->second.moves_since == 0 && move.stays_in_wall &&
                            move.frame.judgement.verdict != Verdict::invalid;
  bool goes_on = is_aftermath;
  if (visit != visits_.end() && !is_aftermath) {
    const Problem& last = parts_[visit->second.part];
    goes_on = last.cause() == move.symptom->diagnosis.cause && last.log()->level == move.segment->level &&
              visit->second.end == move.frame.start().at;
  }
  if (is_aftermath || (goes_on && group_of(visit->second.part) == *last_group_)) index = visit->second.part;
  if (!index) index = part_near(kind, place_of(move));
  if (!index && parts_.size() == incident_limit) {
    ++faults_left_out_;
    return std::nullopt;
  }
  if (!index) {
    index = parts_.size();
    const LogSpan log{.level = move.segment->level, .box = move.box, .first_frame = move.game_frame()};
    parts_.push_back({.count = {.unit = "frame"}, .occurrences = {{.log = log}}});
    tallies_.push_back({*last_group_});
  }

  Problem& part = parts_[*index];
  const bool begins_visit = visit == visits_.end() || (visit->second.part != *index && !goes_on);
  if (part.count.times == 0 ||
      (!is_aftermath && is_more_severe(move.symptom->ruling, part.frame()->judgement)))
    take_as_worst(*index, move, clips);
  if (!is_aftermath) count_at(*index, kind, move);
  ++part.count.times;
  LogSpan& log = part.occurrences.front().log.value();
  log.visits += begins_visit ? 1 : 0;
  log.last_frame = move.game_frame();
  visits_[move.box] = {*index, 0, move.frame.end().at};
  return Sighting{*index, begins_visit};
}

void IncidentList::sort_worst_first(std::vector<std::size_t>& parts) const {
  std::ranges::stable_sort(parts, is_more_severe,
                           [&](std::size_t part) { return Judgement(parts_[part].frame()->judgement); });
}

std::vector<std::size_t> IncidentList::worst_first() const {
  std::vector<std::size_t> order(parts_.size());
  std::iota(order.begin(), order.end(), 0);
  sort_worst_first(order);
  return order;
}

}  // namespace tilescope
