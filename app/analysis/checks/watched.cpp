#include "analysis/checks/watched.hpp"

#include "analysis/experiments/experiment.hpp"
#include "tilescope/free_space.hpp"

namespace tilescope {

double Watched::pixel() const {
  return pixel_of(map.layout().tile);
}

bool Watched::is_in_wall(const Box& box) const {
  const Vec2 inset = per_axis([&](Axis axis) { return -std::min(settings.tolerance, box.size[axis] / 4); });
  if (box.radius > 0) return !is_free(map, shrunk(box, inset * -1));
  return map.any(map.overlapped(grown(box, inset)), flag::wall);
}

bool Watched::has_floor_under(const Box& box) const {
  const Box below{{box.at.x, box.end().y}, {box.size.x, pixel() + slack()}};
  return map.any(map.overlapped(below), flag::wall | flag::one_way) ||
         std::ranges::any_of(frame.query.step.solids,
                             [&](const Solid& solid) { return overlaps(below, solid.box); });
}

Symptom Watched::symptom(Judgement judgement, Direction side, FrameNumber first, std::string sentence) const {
  Symptom found{{judgement, side}, {}};
  found.ruling.frames = static_cast<std::uint32_t>(std::min<FrameNumber>(number - first + 1, UINT32_MAX));
  Evidence& evidence = found.diagnosis.evidence;
  evidence.side = side;
  evidence.lost = std::abs(now.lost()[axis_of(side)]);
  evidence.sentence = std::move(sentence);
  const ContactSearch touching{side, -now.start.size[axis_of(side)], slack(), Faces::exposed};
  if (const std::optional<Contact> face = Contacts{map, frame, settings}.nearest(now.start, touching)) {
    evidence.contacts = {*face};
    evidence.gap = face->gap;
  }
  return found;
}

}  // namespace tilescope
