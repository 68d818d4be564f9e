#include "log/baseline.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "log/problems/folding.hpp"
#include "log/problems/problem_json.hpp"
#include "scene/file/members.hpp"

namespace tilescope {
namespace {

std::size_t end_of_entry(std::string_view line) {
  std::size_t slashes = line.find("//");
  while (slashes != std::string_view::npos && !trimmed(line.substr(0, slashes)).ends_with('}'))
    slashes = line.find("//", slashes + 1);
  return std::min(slashes, line.size());
}

/// The output of `judge --json` serves as a baseline. In such a line, only a key that it never has is the
/// user's.
std::set<std::string> output_keys() {
  const LogSpan log{.logged = {.from = {}, .move = {}, .extras = {{"values", "{}"}}}};
  const Problem sample{.occurrences = {{.frame = Frame(), .log = log, .case_path = "a case"}}};
  std::set<std::string> keys{"places"};
  for (const std::string& line : {incident_line(sample, "news"), problem_line(sample, "news", "a model")}) {
    const JsonDocument document(line, "a sample");
    for (const auto& [key, value] : document.root().members()) keys.emplace(key);
  }
  return keys;
}

bool is_within(const Judgement& fault, const Judgement& most) {
  // Other keys give the same bug a slightly larger fault.
  return severity_of(fault.verdict) <= severity_of(most.verdict) && fault.by <= most.by * 1.05;
}

/// Some causes are found both in the level and in moves. What the entry names says which it is.
bool is_of_flaw(const Json& listed, Cause cause) {
  const Json where = listed["where"];
  if (info_of(cause).is_in_level) return where || !listed["verdict"];
  if (!where.is(Json::Kind::object)) return false;
  return (cause == Cause::seam && where["property"]) || (cause == Cause::one_way && where["tile"]);
}

}  // namespace

Baseline::Baseline(const Path& path) {
  const std::string text = read_text(path);
  const std::set<std::string> printed_keys = output_keys();
  std::size_t number = 0;
  for (const std::string_view line : lines_of(text)) {
    ++number;
    if (trimmed(line).starts_with("//")) last_comments_.append(line).append("\n");
    if (trimmed(line).empty() || trimmed(line).starts_with("//")) continue;
    const JsonDocument document(std::string(line), path.string(), number);
    const Json listed = document.root();
    read_entry(listed, line);
    for (const auto& [key, value] : listed.members()) {
      const bool is_ours = listed["why"] && listed["count"]
                               ? printed_keys.contains(std::string(key))
                               : is_one_of(key, {"level", "box", "cause", "verdict", "by", "places"}) ||
                                     (entries_.back().flaw && is_one_of(key, {"where", "severity"}));
      if (!is_ours) entries_.back().own_keys.emplace_back(key, value.dump());
    }
  }
}

Cause read_cause(const Json& name) {
  const std::optional<Cause> cause = value_with_key(cause_infos, name.text());
  if (!cause) name.reject("there is no such cause");
  return *cause;
}

Places read_places(const Json& list) {
  if (list.size() == 0) list.reject("expected a list of [column, row]");
  Places places;
  for (const Json place : list) places.insert(read_cell(place));
  return places;
}

std::string Baseline::text_of(const std::map<std::string, std::string>& comments_by_line) {
  std::string text;
  for (const auto& [line, comments] : comments_by_line) text.append(comments).append(line).append("\n");
  return text;
}

void Baseline::read_faults(const Json& listed, Entry& entry) {
  if (listed["verdict"] || entry.has_places) {
    const std::optional<Verdict> verdict = verdict_from_name(listed["verdict"].text());
    if (!verdict) listed["verdict"].reject("there is no such verdict");
    entry.most.verdict = *verdict;
  }
  if (listed["level"] || entry.has_places) entry.level = listed["level"].text_or("");
  if (listed["box"] || entry.has_places) entry.box = listed["box"].text();
  if (entry.has_places) {
    for (const Cell cell : read_places(listed["places"])) by_place_.emplace(cell, entries_.size());
  } else {
    if (listed["by"]) entry.most.by = listed["by"].number();
    if (!(entry.most.by >= 0)) listed["by"].reject("expected a size in pixels, 0 or more");
    anywhere_.emplace(entry.cause, entries_.size());
  }
}

void Baseline::read_entry(const Json& listed, std::string_view line) {
  Entry entry;
  entry.cause = read_cause(listed["cause"]);
  entry.has_places = static_cast<bool>(listed["places"]);
  entry.most = {Verdict::invalid, HUGE_VAL};
  is_of_flaw(listed, entry.cause) ? read_flaw(listed, entry) : read_faults(listed, entry);
  // A comment at the end of the line would be lost with it, so it goes above.
  const std::size_t end = end_of_entry(line);
  if (end < line.size()) last_comments_.append(line.substr(end)).append("\n");
  entry.line = trimmed(line.substr(0, end));
  entry.comments = std::exchange(last_comments_, {});
  entries_.push_back(std::move(entry));
}

/// Those that speak of such a fault, whatever its verdict and size.
std::set<std::size_t> Baseline::entries_at(const Problem& part, Cause cause, Cell place) const {
  std::set<std::size_t> found = entries_for_flaw(cause, part.advice, place);
  if (is_about_level(part.advice)) return found;
  const auto offer = [&](std::size_t index) {
    const Entry& entry = entries_[index];
    const LogSpan& log = *part.log();
    if ((!entry.level || entry.level == log.level) && (!entry.box || entry.box == log.box))
      found.insert(index);
  };
  for (auto [listed, end] = anywhere_.equal_range(cause); listed != end; ++listed) offer(listed->second);
  for_each_cell(grown(range_of(place), 1), [&](Cell cell) {
    for (auto [listed, end] = by_place_.equal_range(cell); listed != end; ++listed) {
      // A longer log, or a later version, may name another cause for the same fault at the same place. So an
      // entry holds for any cause that one move can be mistaken for.
      const Cause named = entries_[listed->second].cause;
      const bool is_same_fault =
          entries_[listed->second].most.verdict == part.frame()->judgement.verdict && is_look_alike(named);
      if (named == cause || named == part.cause() || named == Cause::unknown || is_same_fault)
        offer(listed->second);
    }
  });
  return found;
}

std::set<std::size_t> Baseline::entries_for(const IncidentList& list, const LogProblem& problem) const {
  std::set<std::size_t> found;
  for (const std::size_t part : problem.parts) {
    for (const auto& [place, faults] : list.faults_by_place(part))
      found.merge(entries_at(list.all()[part], problem.problem.cause(), place));
  }
  return found;
}

NewFaults Baseline::new_faults(const IncidentList& list, const LogProblem& problem) const {
  NewFaults news;
  for (const std::size_t part : problem.parts) {
    // Place by place, since an incident that begins at a known one may spread over the whole level.
    for (const auto& at_place : list.faults_by_place(part)) {
      const PlaceFaults& faults = at_place.second;
      const auto accepts = [&](std::size_t entry) { return is_within(faults.worst, entries_[entry].most); };
      if (std::ranges::any_of(entries_at(list.all()[part], problem.problem.cause(), at_place.first),
                              accepts)) {
        news.are_all = false;
        continue;
      }
      if (news.count == 0 || faults.first_frame < news.first_frame) {
        news.first_frame = faults.first_frame;
        news.first_at = faults.first_at;
      }
      news.count += faults.count;
    }
  }
  return news;
}

std::size_t Baseline::count_gone(const IncidentList& list, std::span<const LogProblem> problems) const {
  std::set<std::size_t> met;
  for (const LogProblem& problem : problems) met.merge(entries_for(list, problem));
  // One run meets few of a level's flaws.
  for (const auto& [key, index] : by_flaw_) met.insert(index);
  return entries_.size() - met.size();
}

std::vector<Baseline::Wanted> Baseline::wanted_for(const IncidentList& list, const LogProblem& problem,
                                                   bool is_anywhere) {
  const auto verdict_of = [](const LogProblem& faults) {
    return name_of(faults.problem.largest.value().verdict);
  };
  const std::string_view cause = name_of(problem.problem.cause());
  if (const Problem& flaw = problem.problem; is_about_level(flaw.advice)) {
    ListedFlaw listed{flaw.cause(), flaw.advice};
    for (const std::size_t part : flaw.advice.is_by_place ? problem.parts : std::vector<std::size_t>())
      listed.places.insert(list.all()[part].log()->places.begin(), list.all()[part].log()->places.end());
    return {{problem, entry_json(listed)}};
  }
  if (is_anywhere) {
    // With room to spare, since one run seldom has the largest fault that the bug can give.
    const double by = std::ceil(1.5 * problem.problem.largest.value().by);
    return {
        {problem, JsonObject().text("cause", cause).text("verdict", verdict_of(problem)).number("by", by)}};
  }
  return mapped(incidents_of(list, problem), [&](const LogProblem& incident) {
    const LogSpan& log = *incident.problem.log();
    JsonObject json;
    json.text("level", log.level)
        .text("box", log.box)
        .text("cause", cause)
        .text("verdict", verdict_of(incident));
    return Wanted{incident, json.raw("places", places_json(log.places))};
  });
}

std::string Baseline::text_with(const IncidentList& list, const std::vector<Wanted>& wanted,
                                UnmetEntries unmet) const {
  std::map<std::string, std::string> lines;  // With the comments above each.
  std::set<std::size_t> carried;
  for (const Wanted& one : wanted) {
    const bool is_accepted = new_faults(list, one.faults).count == 0;
    if (unmet == UnmetEntries::keep || is_about_level(one.faults.problem.advice)) {
      if (!is_accepted) lines.try_emplace(one.json.line());
      continue;
    }
    std::string comments;
    std::map<std::string, std::string> own_keys;
    const std::set<std::size_t> listed = entries_for(list, one.faults);
    // An entry that holds anywhere stays as it is for as long as it is enough, whatever this run's sizes
    // were.
    const auto is_anywhere = [&](std::size_t index) { return !entries_[index].has_places; };
    const bool stays = is_accepted && std::ranges::all_of(listed, is_anywhere);
    for (const std::size_t index : listed) {
      if (!carried.insert(index).second) continue;
      (stays ? lines[entries_[index].line] : comments) += entries_[index].comments;
      own_keys.insert(entries_[index].own_keys.begin(), entries_[index].own_keys.end());
    }
    if (!stays) lines[JsonObject(one.json).members({own_keys.begin(), own_keys.end()}).line()] += comments;
  }
  std::string loose_comments;
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    if (carried.contains(index)) continue;
    const bool stays = unmet == UnmetEntries::keep || entries_[index].flaw;
    (stays ? lines[entries_[index].line] : loose_comments) += entries_[index].comments;
  }
  return text_of(lines) + loose_comments + last_comments_;
}

std::string Baseline::updated_text(const IncidentList& list, std::span<const LogProblem> problems,
                                   UnmetEntries unmet) const {
  std::vector<Wanted> wanted;
  for (const LogProblem& problem : problems) {
    const std::set<std::size_t> listed = entries_for(list, problem);
    const auto has_places = [&](std::size_t index) { return entries_[index].has_places; };
    const bool is_anywhere =
        listed.empty() ? problem.problem.is_confirmed : !std::ranges::all_of(listed, has_places);
    std::ranges::move(wanted_for(list, problem, is_anywhere), std::back_inserter(wanted));
  }
  return text_with(list, wanted, unmet);
}

std::string Baseline::text_ignoring(const IncidentList& list, const LogProblem& problem) const {
  return text_with(list, wanted_for(list, problem, problem.problem.cause() != Cause::unknown),
                   UnmetEntries::keep);
}

std::string Baseline::text_without(const IncidentList& list, const LogProblem& problem) const {
  return text_without(entries_for(list, problem));
}

std::string Baseline::text_without(const std::set<std::size_t>& unwanted) const {
  std::string text;
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    const Entry& entry = entries_[index];
    const bool is_unwanted = unwanted.contains(index);
    if (is_unwanted && entry.comments.empty() && entry.own_keys.empty()) continue;
    text.append(entry.comments).append(is_unwanted ? "// " : "").append(entry.line).append("\n");
  }
  return text + last_comments_;
}

}  // namespace tilescope
