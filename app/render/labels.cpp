#include "render/labels.hpp"

#include <numbers>
#include <optional>

#include "render/viewport.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_labels = 40;
constexpr std::array<Vec2, 8> compass{{{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}};

Vec2 nearest_point(const Box& box, Vec2 to) {
  return per_axis([&](Axis axis) { return std::clamp(to[axis], box.at[axis], box.end()[axis]); });
}

std::optional<Box> best_place(const Pen& pen, const Label& label, Vec2 size, const std::vector<Box>& taken,
                              const std::vector<Box>& busy) {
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
      if (std::any_of(taken.begin(), taken.end(), [&](const Box& other) {
            return overlaps(grown(place, {2, 2}), other);
          }))
        continue;
      double cost = length(nearest_point(place, label.anchor) - label.anchor) / pen.scaled(1) +
                    6 * length(way - label.away);
      for (const Box& other : busy) {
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

void draw_labels(const Pen& pen, std::vector<Label> labels, const std::vector<Box>& busy) {
  std::erase_if(labels, [&](const Label& label) { return !holds(pen.area(), label.anchor); });
  std::stable_sort(labels.begin(), labels.end(),
                   [](const Label& a, const Label& b) { return a.priority > b.priority; });
  labels.resize(std::min(labels.size(), most_labels));
  const TextStyle type{pen.look().fonts.mono, 14};
  const Vec2 padding{pen.scaled(4), pen.scaled(1.5)};
  std::vector<Box> taken;
  std::vector<const Label*> placed;
  for (Label& label : labels) {
    label.text = pen.shortened(label.text, type, pen.area().size.x - 4 * padding.x);
    const std::optional<Box> place =
        best_place(pen, label, pen.measure(label.text, type) + padding * 2, taken, busy);
    if (!place) continue;
    taken.push_back(*place);
    placed.push_back(&label);
    const Vec2 edge = nearest_point(*place, label.anchor);
    if (length(edge - label.anchor) > pen.scaled(9))
      pen.line(label.anchor, edge, {faded(label.colour, 0.55F), 1});
  }
  for (std::size_t index = 0; index < placed.size(); ++index) {
    pen.fill(taken[index], faded(pen.theme().panel, 0.92F), 3);
    pen.text(taken[index].at + padding, placed[index]->text, type, placed[index]->colour);
  }
}

}  // namespace tilescope
