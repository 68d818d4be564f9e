#include "follow/baseline.hpp"

#include <fmt/format.h>

#include "base/json.hpp"
#include "base/text.hpp"

namespace tilescope {

Baseline::Baseline(const Path& path) {
  const std::string text = read_text(path);
  std::size_t number = 0;
  for (const std::string_view line : lines_of(text)) {
    ++number;
    if (trimmed(line).empty() || trimmed(line).starts_with("//")) continue;
    const JsonDocument document(std::string(line), path.string(), number);
    const Json listed = document.root();
    const std::optional<Cause> cause = value_with_key(cause_infos, listed["cause"].text());
    if (!cause) listed["cause"].reject("there is no such cause");
    const std::optional<Verdict> verdict = verdict_from_name(listed["verdict"].text());
    if (!verdict) listed["verdict"].reject("there is no such verdict");
    if (listed["places"].size() == 0) listed["places"].reject("expected a list of [column, row]");
    const IncidentKind kind{listed["level"].text_or(""), std::string(listed["box"].text()), *cause};
    for (const Json place : listed["places"]) {
      if (place.size() != 2) place.reject("expected [column, row]");
      auto item = place.begin();
      const Cell cell{(*item).integer(INT32_MIN, INT32_MAX), (*++item).integer(INT32_MIN, INT32_MAX)};
      places_[kind].emplace(cell, entries_.size());
    }
    entries_.push_back(*verdict);
  }
}

std::set<std::size_t> Baseline::entries_near(const Incident& incident) const {
  std::set<std::size_t> found;
  // A later version may name a cause that was not known when the baseline was written.
  for (const Cause cause : {incident.kind.cause, Cause::unknown}) {
    const auto places = places_.find({incident.kind.level, incident.kind.box, cause});
    if (places == places_.end()) continue;
    for (const Cell place : incident.places) {
      for_each_cell(grown(range_of(place), 1), [&](Cell cell) {
        for (auto listed = places->second.equal_range(cell); listed.first != listed.second; ++listed.first)
          found.insert(listed.first->second);
      });
    }
  }
  return found;
}

bool Baseline::accepts(const Incident& incident) const {
  const std::set<std::size_t> near = entries_near(incident);
  return std::any_of(near.begin(), near.end(), [&](std::size_t entry) {
    return gravity_of(entries_[entry]) >= gravity_of(incident.frame.judgement.verdict);
  });
}

std::size_t Baseline::count_gone(const std::deque<Incident>& incidents) const {
  std::set<std::size_t> met;
  for (const Incident& incident : incidents) met.merge(entries_near(incident));
  return entries_.size() - met.size();
}

JsonObject incident_json(const Incident& incident) {
  std::vector<std::string> places;
  places.reserve(incident.places.size());
  for (const Cell place : incident.places) places.push_back(fmt::format("[{}, {}]", place.x, place.y));
  JsonObject object;
  object.text("level", incident.kind.level)
      .text("box", incident.kind.box)
      .text("cause", name_of(incident.kind.cause));
  return object.text("verdict", name_of(incident.frame.judgement.verdict)).raw("places", json_list(places));
}

std::string baseline_text(const std::deque<Incident>& incidents) {
  std::vector<std::string> lines;
  lines.reserve(incidents.size());
  for (const Incident& incident : incidents) lines.push_back(incident_json(incident).line() + "\n");
  std::sort(lines.begin(), lines.end());
  return joined(lines, "");
}

}  // namespace tilescope
