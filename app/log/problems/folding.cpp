#include "log/problems/folding.hpp"

#include <utility>

#include "analysis/clues.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

constexpr std::array look_alikes{
    Cause::unknown,     Cause::gap,       Cause::rounding, Cause::truncation, Cause::lost_motion,
    Cause::coordinates, Cause::map_edge,  Cause::creep,    Cause::no_snap,    Cause::too_fast,
    Cause::touching,    Cause::seam,      Cause::sticky,   Cause::stale_axis, Cause::missed_tile,
    Cause::wrong_axis,  Cause::wrong_side};
/// These put the box where the game does not expect it, and anything can follow from that.
constexpr std::array far_reaching{Cause::two_positions, Cause::coordinates};
/// These leave the box off the floor, or in it, so that a flag looks wrong or a velocity looks kept.
constexpr std::array off_the_floor{Cause::gap, Cause::no_snap, Cause::creep, Cause::truncation,
                                   Cause::one_way};

struct Folder {
  const LogSample& sample;

  std::uint64_t weight(const Finding& finding) const {
    std::uint64_t episodes = 0;
    for (const std::size_t group : finding.groups) episodes += sample.groups()[group].episodes;
    return episodes;
  }

  template <class Test>
  bool any_group(const Finding& finding, Test test) const {
    return std::ranges::any_of(finding.groups,
                               [&](std::size_t group) { return test(sample.groups()[group].traits); });
  }

  bool share_actor(const Finding& a, const Finding& b) const {
    return any_group(a, [&](const FaultTraits& one) {
      return any_group(b, [&](const FaultTraits& other) { return one.actor == other.actor; });
    });
  }

  bool explains(const Finding& major, const Finding& minor) const {
    if (major.cause == Cause::unknown || !share_actor(major, minor)) return false;

    if (major.is_traced_to_line && minor.is_traced_to_line)
      return major.advice.lines.front() == minor.advice.lines.front();
    if (minor.is_confirmed) return false;
    const bool is_vague = is_look_alike(minor.cause);
    if (is_one_of(major.cause, far_reaching) &&
        (is_vague || minor.cause == Cause::sides || minor.cause == Cause::unlogged_solid))
      return true;
    if (major.cause == Cause::unlogged_solid) {
      const bool has_drift =
          any_group(minor, [](const FaultTraits& traits) { return traits.verdict == Verdict::drifted; });
      return (is_vague || minor.cause == Cause::sides) && !has_drift && weight(minor) <= 3 * weight(major);
    }
    if (minor.cause == Cause::sides)
      return is_one_of(major.cause, off_the_floor) && weight(minor) <= 2 * weight(major);
    if (!is_vague && minor.cause != Cause::unlogged_solid) return false;
    if (!any_group(minor, [](const FaultTraits& traits) { return !traits.starts_in_wall; })) return true;
    if (!is_look_alike(major.cause) && major.cause != Cause::one_way) return false;
    const auto has_own_way = [](const FaultTraits& traits) {
      return !traits.is_thrown && !traits.starts_in_wall;
    };
    if (minor.cause == Cause::unknown && !any_group(minor, has_own_way)) return true;
    // Code that throws the box about leaves it just inside a wall now and then.
    if (major.is_confirmed && any_group(major, std::mem_fn(&FaultTraits::is_thrown)) &&
        8 * weight(minor) <= weight(major) && minor.advice.fix.empty())
      return true;
    // A model that has a slip of its own for a few faults knows better than their count.
    if (!minor.advice.fix.empty() && major.is_confirmed) return false;
    // Going into a tile and being stopped by one are seldom the same slip, unless the larger has both.
    const auto has_entries = [&](const Finding& finding, bool wanted) {
      return any_group(finding, [&](const FaultTraits& traits) { return traits.has_gone_in() == wanted; });
    };
    const bool is_same_sort = (!has_entries(minor, true) || has_entries(major, true)) &&
                              (!has_entries(minor, false) || has_entries(major, false));
    return is_same_sort && (minor.cause == Cause::unknown ? weight(minor) <= 4 * weight(major)
                                                          : 2 * weight(minor) <= weight(major));
  }
};

void append(Groups& to, const Groups& more) {
  to.insert(to.end(), more.begin(), more.end());
}

void absorb(Finding& major, Finding& minor) {
  append(major.folded, std::exchange(minor.groups, {}));
  append(major.folded, std::exchange(minor.folded, {}));
}

/// A body that is never on the floor never has its fall cleared by one. A position that is rounded looks like
/// a second one.
bool follows_in_godot(const Finding& major, const Finding& minor) {
  if (!major.advice.shows_in_moves) return false;
  return (major.cause == Cause::sides && minor.cause == Cause::kept_velocity) ||
         (major.cause == Cause::truncation && minor.cause == Cause::two_positions);
}

/// One wrong line may show in two ways. The line of the move itself is named for want of a better one.
bool is_same_edit(const Finding& a, const Finding& b) {
  if (a.advice.lines.empty() || b.advice.lines.empty() || a.advice.lines.front() != b.advice.lines.front())
    return false;
  return a.cause == b.cause || !contains(a.advice.lines.front().text, "move_and_");
}

}  // namespace

bool is_look_alike(Cause cause) {
  return is_one_of(cause, look_alikes);
}

void fold_in_godot(Findings& findings) {
  for (Finding& major : findings) {
    for (Finding& minor : findings) {
      if (follows_in_godot(major, minor)) absorb(major, minor);
    }
  }
  std::erase_if(findings, [](const Finding& one) { return one.groups.empty(); });
  Findings kept;
  for (Finding& finding : findings) {
    const auto same =
        std::ranges::find_if(kept, [&](const Finding& one) { return is_same_edit(one, finding); });
    if (same == kept.end()) {
      kept.push_back(std::move(finding));
      continue;
    }
    // A check of its own has the more telling words.
    if (finding.advice.severity == Severity::error &&
        (finding.advice.shows_in_moves || same->advice.severity == Severity::note))
      std::swap(*same, finding);
    absorb(*same, finding);
  }
  findings = std::move(kept);
}

Findings folded(const LogSample& sample, Findings findings, bool by_weight) {
  const Folder folder{sample};
  const auto sort_by_standing = [&] {
    std::ranges::stable_sort(findings, std::greater(), [&](const Finding& finding) {
      return std::tuple(finding.cause != Cause::unknown, finding.is_confirmed, folder.weight(finding));
    });
  };
  sort_by_standing();
  Findings by_cause;
  for (Finding& finding : findings) {
    const auto same = std::ranges::find(by_cause, finding.cause, &Finding::cause);
    if (same == by_cause.end()) {
      by_cause.push_back(std::move(finding));
    } else {
      append(same->groups, finding.groups);
    }
  }
  findings = std::move(by_cause);
  sort_by_standing();
  Findings kept;
  for (Finding& finding : findings) {
    const auto major = std::ranges::find_if(
        kept, [&](const Finding& one) { return by_weight && folder.explains(one, finding); });
    if (major == kept.end()) {
      kept.push_back(std::move(finding));
    } else {
      append(major->folded, finding.groups);
    }
  }
  return kept;
}

}  // namespace tilescope
