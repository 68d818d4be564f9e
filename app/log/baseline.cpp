#include "log/baseline.hpp"

#include <fmt/format.h>

#include <utility>

#include "analysis/problem_output.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "scene/logged_values.hpp"

namespace tilescope {
namespace {

std::size_t end_of_entry(std::string_view line) {
  std::size_t slashes = line.find("//");
  while (slashes != std::string_view::npos && !trimmed(line.substr(0, slashes)).ends_with('}'))
    slashes = line.find("//", slashes + 1);
  return std::min(slashes, line.size());
}

std::string places_json(const Places& places) {
  return json_list(mapped(places, [](Cell place) { return fmt::format("[{}, {}]", place.x, place.y); }));
}

/// The keys by which a baseline knows an incident.
JsonObject entry_json(const Problem& incident) {
  const LogSpan& log = *incident.log();
  JsonObject object;
  object.text("level", log.level).text("box", log.box).text("cause", name_of(incident.cause()));
  return object.text("verdict", name_of(incident.frame()->judgement.verdict))
      .raw("places", places_json(log.places));
}

/// The output of `judge --json --incidents` serves as a baseline, so only a key that it never has is the
/// user's.
std::set<std::string> incident_keys() {
  const LogSpan log{.logged = {.from = {}, .move = {}, .extras = {{"values", "{}"}}}};
  const Problem sample{.occurrences = {{.frame = Frame(), .log = log, .case_path = "a case"}}};
  const JsonDocument document(incident_line(sample, "news"), "an incident");
  std::set<std::string> keys;
  for (const auto& [key, value] : document.root().members()) keys.emplace(key);
  return keys;
}

}  // namespace

Baseline::Baseline(const Path& path) {
  const std::string text = read_text(path);
  const std::set<std::string> our_keys = incident_keys();
  std::size_t number = 0;
  for (const std::string_view line : lines_of(text)) {
    ++number;
    if (trimmed(line).starts_with("//")) last_comments_.append(line).append("\n");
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
    // A comment at the end of the line would be lost with it, so it goes above.
    const std::size_t end = end_of_entry(line);
    if (end < line.size()) last_comments_.append(line.substr(end)).append("\n");
    JsonMembers own_keys;
    for (const auto& [key, value] : listed.members()) {
      if (!our_keys.contains(std::string(key))) own_keys.emplace_back(key, value.dump());
    }
    entries_.push_back({*verdict, std::string(trimmed(line.substr(0, end))),
                        std::exchange(last_comments_, {}), std::move(own_keys)});
  }
}

std::set<std::size_t> Baseline::entries_near(const IncidentKind& kind, const Places& places) const {
  std::set<std::size_t> found;
  // A later version may name a cause that was not known when the baseline was written.
  for (const Cause cause : {kind.cause, Cause::unknown}) {
    const auto known = places_.find({kind.level, kind.box, cause});
    if (known == places_.end()) continue;
    for (const Cell place : places) {
      for_each_cell(grown(range_of(place), 1), [&](Cell cell) {
        for (auto listed = known->second.equal_range(cell); listed.first != listed.second; ++listed.first)
          found.insert(listed.first->second);
      });
    }
  }
  return found;
}

bool Baseline::accepts(const IncidentKind& kind, Cell place, Verdict verdict) const {
  const std::set<std::size_t> near = entries_near(kind, {place});
  return std::ranges::any_of(
      near, [&](std::size_t entry) { return severity_of(entries_[entry].verdict) >= severity_of(verdict); });
}

std::size_t Baseline::count_gone(const std::deque<Problem>& incidents) const {
  std::set<std::size_t> met;
  for (const Problem& incident : incidents)
    met.merge(entries_near(kind_of(incident), incident.log()->places));
  return entries_.size() - met.size();
}

std::string Baseline::updated_text(const std::deque<Problem>& incidents, UnmetEntries unmet) const {
  std::map<std::string, std::string> lines;  // With the comments above each.
  std::set<std::size_t> carried;
  for (const Problem& incident : incidents) {
    const auto is_accepted = [&](Cell place) {
      return accepts(kind_of(incident), place, incident.frame()->judgement.verdict);
    };
    if (unmet == UnmetEntries::keep) {
      if (!std::ranges::all_of(incident.log()->places, is_accepted))
        lines.try_emplace(entry_json(incident).line());
      continue;
    }
    std::string comments;
    std::map<std::string, std::string> own_keys;
    for (const std::size_t index : entries_near(kind_of(incident), incident.log()->places)) {
      if (!carried.insert(index).second) continue;
      comments += entries_[index].comments;
      own_keys.insert(entries_[index].own_keys.begin(), entries_[index].own_keys.end());
    }
    lines[entry_json(incident).members({own_keys.begin(), own_keys.end()}).line()] += comments;
  }
  std::string loose_comments;
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    if (carried.contains(index)) continue;
    (unmet == UnmetEntries::keep ? lines[entries_[index].line] : loose_comments) += entries_[index].comments;
  }
  std::string text;
  for (const auto& [line, comments] : lines) text.append(comments).append(line).append("\n");
  return text + loose_comments + last_comments_;
}

std::string incident_line(const Problem& incident, const std::string& news) {
  const LogSpan& log = *incident.log();
  JsonObject object;
  object.text("level", log.level).text("box", log.box);
  add_problem(object, incident);
  object.raw("places", places_json(log.places)).count("visits", log.visits);
  object.raw("first_frame", std::to_string(log.first_frame))
      .raw("last_frame", std::to_string(log.last_frame));
  object.pair("at", incident.frame()->start().at);
  object.raw("frame", std::to_string(log.logged.game_frame.value_or(0))).count("line", log.line);
  if (const std::string* values = extra_of(log.logged, "values")) object.raw("values", *values);
  if (!news.empty()) object.text("new", news);
  if (const std::string& saved = incident.occurrences.front().case_path; !saved.empty())
    object.text("case", saved);
  return object.line();
}

}  // namespace tilescope
