// The entries of a baseline that are about flaws in levels.
#include "analysis/problem_output.hpp"
#include "log/baseline.hpp"
#include "log/problems/problem_json.hpp"
#include "scene/file/members.hpp"

namespace tilescope {

ListedFlaw listed_flaw(const Flaw& flaw, const Map& map) {
  ListedFlaw listed{flaw.cause, flaw.advice};
  for (const FlawPlace& place : flaw.places) {
    if (flaw.advice.is_by_place) listed.places.insert(cell_of(place, map));
  }
  return listed;
}

JsonObject entry_json(const ListedFlaw& flaw) {
  JsonObject json;
  json.text("cause", name_of(flaw.cause)).raw("where", where_json(flaw.advice).line());
  if (flaw.advice.severity == Severity::note) json.text("severity", "note");
  return flaw.places.empty() ? json : json.raw("places", places_json(flaw.places));
}

ListedFlaw read_listed_flaw(const Json& listed) {
  const Json where = listed["where"];
  if (!where) where.reject("is missing: it says which tile, layer or node is meant");
  const auto text = [&](const char* key) { return where[key].text_or(""); };
  ListedFlaw flaw{read_cause(listed["cause"])};
  flaw.advice.culprit = {
      .file = text("file"), .layer = text("layer"), .node = text("node"), .tile = text("tile")};
  if (const Json cell = where["cell"]) flaw.advice.culprit.cell = read_cell(cell);
  flaw.advice.property = text("property");
  if (listed["severity"].text_or("") == "note") flaw.advice.severity = Severity::note;
  if (listed["places"]) flaw.places = read_places(listed["places"]);
  return flaw;
}

bool is_among_places(const ListedFlaw& flaw, Cell place) {
  bool is_there = flaw.places.empty();
  for_each_cell(grown(range_of(place), 1),
                [&](Cell cell) { is_there = is_there || flaw.places.contains(cell); });
  return is_there;
}

void Baseline::read_flaw(const Json& listed, Entry& entry) {
  entry.flaw = read_listed_flaw(listed);
  by_flaw_.emplace(key_of(entry.cause, entry.flaw->advice), entries_.size());
}

/// Without a place, all that speak of the flaw. One for a note does not accept an error.
std::set<std::size_t> Baseline::entries_for_flaw(Cause cause, const Advice& advice,
                                                 std::optional<Cell> place) const {
  std::set<std::size_t> found;
  for (auto [listed, end] = by_flaw_.equal_range(key_of(cause, advice)); listed != end; ++listed) {
    const ListedFlaw& flaw = *entries_[listed->second].flaw;
    const bool is_there = !place || is_among_places(flaw, *place);
    if (is_there && flaw.advice.severity <= advice.severity) found.insert(listed->second);
  }
  return found;
}

Flaw Baseline::without_accepted(Flaw flaw, const Map& map) const {
  if (entries_for_flaw(flaw.cause, flaw.advice, std::nullopt).empty()) return flaw;
  std::erase_if(flaw.places, [&](const FlawPlace& place) {
    return !entries_for_flaw(flaw.cause, flaw.advice, cell_of(place, map)).empty();
  });
  return flaw;
}

std::string Baseline::text_without(const Flaw& flaw) const {
  return text_without(entries_for_flaw(flaw.cause, flaw.advice, std::nullopt));
}

std::string Baseline::text_with_flaws(const std::vector<ListedFlaw>& flaws, UnmetEntries unmet) const {
  std::map<std::pair<std::string, Severity>, ListedFlaw> wanted;
  const auto want = [&](const ListedFlaw& flaw) {
    const auto [entry, is_new] =
        wanted.try_emplace({key_of(flaw.cause, flaw.advice), flaw.advice.severity}, flaw);
    if (flaw.places.empty()) entry->second.places.clear();
    if (!entry->second.places.empty()) entry->second.places.insert(flaw.places.begin(), flaw.places.end());
  };
  std::ranges::for_each(flaws, want);
  std::map<std::string, std::string> lines;  // With the comments above each.
  std::string loose_comments;
  for (const Entry& entry : entries_) {
    const auto met = entry.flaw
                         ? wanted.find({key_of(entry.cause, entry.flaw->advice), entry.flaw->advice.severity})
                         : wanted.end();
    if (met == wanted.end()) {
      (entry.flaw && unmet == UnmetEntries::drop ? loose_comments : lines[entry.line]) += entry.comments;
      continue;
    }
    if (unmet == UnmetEntries::keep || entry.flaw->places.empty()) want(*entry.flaw);
    lines[entry_json(met->second).members(entry.own_keys).line()] += entry.comments;
    wanted.erase(met);
  }
  for (const auto& [key, flaw] : wanted) lines.try_emplace(entry_json(flaw).line());
  return text_of(lines) + loose_comments + last_comments_;
}

}  // namespace tilescope
