#include "render/labels.hpp"

#include <fmt/format.h>

#include "base/points.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_labels = 40;
constexpr std::size_t labels_unasked = 4;
constexpr std::size_t labels_at_pointer = 4;
constexpr std::array<Vec2, 8> compass{{{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}};

std::optional<Box> best_place(const Pen& pen, const Label& label, Vec2 size, const LabelRoom& others) {
  const Box room = grown(pen.area(), {-2, -2});
  std::optional<Box> best;
  double least_cost = HUGE_VAL;
  for (const double gap : {4, 14, 26, 40, 58, 80}) {
    for (const Vec2 way : compass) {
      const Box place{per_axis([&](Axis axis) {
                        const double at = label.anchor[axis] +
                                          way[axis] * (pen.scaled(gap) + size[axis] / 2) - size[axis] / 2;
                        return std::max(room.at[axis], std::min(at, room.end()[axis] - size[axis]));
                      }),
                      size};
      const Box padded = grown(place, {2, 2});
      if (std::ranges::any_of(others.taken, [&](const Box& other) { return overlaps(padded, other); }))
        continue;
      double cost = length(nearest_point(place, label.anchor) - label.anchor) / pen.scaled(1) +
                    6 * length(way - label.away);
      for (const Box& other : others.busy) {
        const Vec2 shared = intersection(place, other).size;
        if (shared.x > 0 && shared.y > 0) cost += 20 + 120 * shared.x * shared.y / (size.x * size.y);
      }
      if (cost >= least_cost) continue;
      least_cost = cost;
      best = place;
    }
  }
  return best;
}

}  // namespace

std::string pixel_words(double length) {
  const double size = std::abs(length);
  if (size == 0 || !(size < 0.001)) return brief(size);
  // Nobody counts more zeros than these.
  if (size < 0.00001) return "under 0.00001";
  std::string words = fmt::format("{:.{}f}", size, 1 - static_cast<int>(std::floor(std::log10(size))));
  if (words.ends_with('0')) words.pop_back();
  return words;
}

std::vector<Label> chosen_labels(const Pen& pen, std::vector<Label> labels, const LabelRoom& room,
                                 const MoreLabels& more) {
  std::erase_if(labels, [&](const Label& label) { return !holds(pen.area(), label.anchor); });
  std::ranges::stable_sort(labels, std::greater(), &Label::priority);
  std::vector<Label> chosen;
  std::vector<Label> rest;
  std::size_t explaining = 0;
  for (Label& label : labels) {
    const bool is_exempt = label.is_name || label.priority >= essential_priority;
    const bool is_drawn = more.all || (!label.is_detail && (is_exempt || ++explaining <= labels_unasked));
    (is_drawn ? chosen : rest).push_back(std::move(label));
  }
  chosen.resize(std::min(chosen.size(), most_labels));
  if (!more.pointer) return chosen;

  const Vec2 pointer = *more.pointer;
  if (std::ranges::none_of(room.busy, [&](const Box& box) { return holds(box, pointer); })) return chosen;
  std::ranges::stable_sort(rest, {}, [&](const Label& label) { return length(label.anchor - pointer); });
  rest.resize(std::min(rest.size(), labels_at_pointer));
  chosen.insert(chosen.end(), rest.begin(), rest.end());
  return chosen;
}

void draw_labels(const Pen& pen, std::vector<Label> labels, LabelRoom room) {
  const Vec2 padding{pen.scaled(5), pen.scaled(1.5)};
  std::vector<std::pair<const Label*, Box>> placed;
  for (Label& label : labels) {
    label.text = pen.shortened(label.text, small_type, pen.area().size.x - 4 * padding.x);
    const std::optional<Box> place =
        best_place(pen, label, pen.measure(label.text, small_type) + padding * 2, room);
    if (!place) continue;
    room.taken.push_back(*place);
    placed.emplace_back(&label, *place);
    const Vec2 edge = nearest_point(*place, label.anchor);
    if (length(edge - label.anchor) > pen.scaled(9))
      pen.line(label.anchor, edge, {faded(label.colour, 0.55F), 1});
  }
  for (const auto& [label, place] : placed) {
    pen.fill(place, faded(pen.theme().panel, 0.92F), 4);
    pen.text(place.at + padding, label->text, small_type, label->colour);
  }
}

}  // namespace tilescope
