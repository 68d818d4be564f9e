// The problems that a project knows of and accepts, so that its CI fails only on new ones.
#pragma once

#include "lint/flaw.hpp"
#include "log/problems/log_problems.hpp"

namespace tilescope {

/// What becomes of the entries that a run has not met. One that is filtered or partly judged may miss them.
enum class UnmetEntries : std::uint8_t { drop, keep };

/// The faults of a problem that a baseline does not accept.
struct NewFaults {
  std::uint64_t count = 0;
  std::int64_t first_frame = 0;
  Vec2 first_at{};
  bool are_all = true;  ///< The baseline accepts no other fault of it.
};

/// A flaw in a level, as a baseline lists it.
struct ListedFlaw {
  Cause cause = Cause::unknown;
  Advice advice{};
  Places places{};  ///< With none, it is accepted anywhere.
};

ListedFlaw listed_flaw(const Flaw& flaw, const Map& map);

class Baseline {
 public:
  Baseline() = default;
  /// One entry a line, as this class and `judge --json` with `--problems` or `--incidents` write them.
  explicit Baseline(const Path& path);

  bool is_empty() const { return entries_.empty(); }
  NewFaults new_faults(const IncidentList& list, const LogProblem& problem) const;
  /// How many of those listed are like none of these.
  std::size_t count_gone(const IncidentList& list, std::span<const LogProblem> problems) const;
  /// It has no counts or frames, and is sorted, so that it changes only when the problems do. The user's
  /// comments and own keys stay with their entries. A problem whose cause is only likely is accepted only
  /// where it showed, and so is one that is listed with places already.
  std::string updated_text(const IncidentList& list, std::span<const LogProblem> problems,
                           UnmetEntries unmet) const;
  /// With all that it has, and that problem anywhere. An `unknown` one is accepted only where it showed.
  std::string text_ignoring(const IncidentList& list, const LogProblem& problem) const;
  /// Without the entries that speak of that problem. One that the user has added to becomes a comment.
  std::string text_without(const IncidentList& list, const LogProblem& problem) const;

  /// The flaw without the places that are accepted, which may leave none.
  Flaw without_accepted(Flaw flaw, const Map& map) const;
  /// Without the entries that speak of that flaw, as text_without() does it.
  std::string text_without(const Flaw& flaw) const;
  /// With these flaws, and all the entries that are about logs.
  std::string text_with_flaws(const std::vector<ListedFlaw>& flaws, UnmetEntries unmet) const;

 private:
  struct Entry {
    Cause cause = Cause::unknown;
    std::optional<std::string> level;  // Without places, these two may be left out, to mean any.
    std::optional<std::string> box;
    Judgement most;  // With places, its size is infinite.
    bool has_places = false;
    std::string line;
    std::string comments;  // The lines above it.
    JsonMembers own_keys;
    std::optional<ListedFlaw> flaw;  // With one, the entry is about a level.
  };

  /// A line to write, and the faults that it stands for.
  struct Wanted {
    LogProblem faults;
    JsonObject json;
  };

  static std::string text_of(const std::map<std::string, std::string>& comments_by_line);
  std::string text_without(const std::set<std::size_t>& unwanted) const;
  void read_entry(const Json& listed, std::string_view line);
  void read_faults(const Json& listed, Entry& entry);
  void read_flaw(const Json& listed, Entry& entry);
  std::set<std::size_t> entries_for_flaw(Cause cause, const Advice& advice, std::optional<Cell> place) const;
  std::set<std::size_t> entries_at(const Problem& part, Cause cause, Cell place) const;
  std::set<std::size_t> entries_for(const IncidentList& list, const LogProblem& problem) const;
  static std::vector<Wanted> wanted_for(const IncidentList& list, const LogProblem& problem,
                                        bool is_anywhere);
  std::string text_with(const IncidentList& list, const std::vector<Wanted>& wanted,
                        UnmetEntries unmet) const;

  std::vector<Entry> entries_;
  std::string last_comments_;
  std::multimap<Cell, std::size_t, RowOrder> by_place_;
  std::multimap<Cause, std::size_t> anywhere_;
  std::multimap<std::string, std::size_t> by_flaw_;  // By key_of().
};

/// What a baseline holds for it.
JsonObject entry_json(const ListedFlaw& flaw);
/// The reverse.
ListedFlaw read_listed_flaw(const Json& listed);
Cause read_cause(const Json& name);
/// Whether it is one of those of the flaw, or beside one.
bool is_among_places(const ListedFlaw& flaw, Cell place);
/// A list of [column, row].
Places read_places(const Json& list);

}  // namespace tilescope
