#include "render/lane_view.hpp"

#include <fmt/format.h>

#include "analysis/checks/check.hpp"
#include "analysis/explain.hpp"
#include "render/icons.hpp"
#include "render/verdict_style.hpp"
#include "render/world_sketch.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_other_boxes = 400;

void draw_result(Sketch& sketch, const Box& box, Colour colour, bool faulty, float strength = 1) {
  const Box place = sketch.view.to_screen(box, 3);
  sketch.pen.fill(place, faded(colour, 0.2F * strength));
  if (faulty) sketch.pen.hatch(place, faded(colour, 0.45F * strength));
  sketch.pen.outline(place, {faded(colour, strength), 2});
  sketch.keep_clear(box);
}

void mark_if_crushed(Sketch& sketch, const Frame& frame, Colour colour) {
  if (!frame.last().result.crushed) return;
  const Box box = frame.last().end();
  sketch.line(box.at, box.end(), {colour, 2});
  sketch.line({box.at.x, box.end().y}, {box.end().x, box.at.y}, {colour, 2});
  sketch.label("crushed", {box.end().x, box.center().y}, {1, 0}, colour, essential_priority);
}

/// Where the frame begins and ends, if the step that is drawn in full is not its only one.
void draw_other_steps(Sketch& sketch, const Frame& frame) {
  if (!frame.steps || !sketch.draws(Overlay::boxes)) return;
  const Colour colour = sketch.theme.muted;
  if (const Box first = frame.first().start(); first != step_drawn(frame).start()) {
    sketch.outline(first, {colour, 1, Stroke::dotted});
    sketch.label(fmt::format("before the {}", name_of(frame.first().kind())), first.at, {-1, 0}, colour, 2);
  }
  if (const Box last = frame.last().end(); last != step_drawn(frame).end()) {
    sketch.outline(last, {colour, 1});
    sketch.label(fmt::format("after the {}", name_of(frame.last().kind())), last.end(), {1, 0}, colour, 2);
  }
}

void draw_trail(Sketch& sketch, const LaneView& lane) {
  if (lane.trail.size() < 2 || !sketch.draws(Overlay::trails)) return;
  for (std::size_t index = 1; index < lane.trail.size(); ++index) {
    const float age = static_cast<float>(lane.trail.size() - index) / trail_length;
    if (!lane.trail[index].is_after_jump) {
      sketch.line(lane.trail[index - 1].center, lane.trail[index].center,
                  {faded(sketch.theme.of_lane(lane.number), 0.8F - 0.65F * age), 1.5});
    }
    if (is_fault(lane.trail[index].verdict))
      sketch.dot(lane.trail[index].center, sketch.theme.of(lane.trail[index].verdict));
  }
}

void draw_others(Sketch& sketch, const LaneView& lane) {
  const Box visible = sketch.view.visible();
  for (std::size_t drawn = 0; const auto& [name, whole] : lane.others) {
    const Frame* frame = &step_drawn(*whole);
    if (!overlaps(hull(frame->start(), frame->end()), visible) || ++drawn > most_other_boxes) continue;
    const Verdict verdict = whole->judgement.verdict;
    sketch.outline(frame->start(), {faded(sketch.theme.start, 0.6F), 1, Stroke::dotted});
    draw_result(sketch, frame->end(), sketch.theme.of(verdict), is_fault(verdict), 0.65F);
    mark_if_crushed(sketch, *whole, sketch.theme.of(verdict));
    sketch.label(is_fault(verdict) ? fmt::format("{}: {}", name, name_of(verdict)) : std::string(name),
                 {frame->end().center().x, frame->end().at.y}, {0, -1}, sketch.theme.of(verdict), 1);
    sketch.labels.back().is_name = true;
  }
}

void draw_start_and_target(Sketch& sketch, const Frame& frame) {
  if (!sketch.draws(Overlay::boxes)) return;
  const Theme& theme = sketch.theme;
  const Box start = frame.start();
  const Box target = frame.target();
  if (target != frame.end()) {
    sketch.outline(target, {theme.target, 1.5, Stroke::dashed});
    sketch.keep_clear(target);
    sketch.label("target", {target.end().x, target.at.y}, {1, 0}, theme.target, 4);
  }
  if (start != frame.end()) {
    sketch.outline(start, {theme.start, 1.5, Stroke::dotted});
    sketch.keep_clear(start);
    sketch.label("start", {start.at.x, start.end().y - start.size.y * 0.15}, {-1, 0}, theme.start, 3);
  }
  sketch.arrow(start.center(), start.center() + frame.query.step.move, {theme.start, 1.5});
}

void draw_final_push(Sketch& sketch, const Frame& frame) {
  // What is within the tolerance is rounding, and no push.
  const Vec2 push = per_axis([&](Axis axis) {
    const double apart = frame.end().at[axis] - frame.target().at[axis];
    return std::abs(apart) > default_tolerance(sketch.map) ? apart : 0;
  });
  if (push == Vec2{} || frame.judgement.verdict == Verdict::invalid || !sketch.draws(Overlay::push)) return;
  // Off the center, where the move's own arrow is.
  const Vec2 offset{frame.start().size.x * 0.3, frame.start().size.y * 0.12};
  sketch.arrow(frame.target().at + offset, frame.end().at + offset, {sketch.theme.push, 2.5});
  sketch.label(fmt::format("pushed {} px", push_words(push)), frame.end().at + offset, {-1, 0},
               sketch.theme.push, 8);
}

/// Names the patterns that are in a fault map.
void draw_fault_key(const Pen& pen, const FaultMap& faults) {
  std::array<bool, sample_kinds> present{};
  for (const Sample sample : faults.samples) present[static_cast<std::size_t>(sample)] = true;
  const TextStyle type{14, &Fonts::mono};
  Vec2 at{pen.area().at.x + pen.scaled(8), pen.area().end().y - pen.scaled(4)};
  const auto entry = [&](const std::string& words, Colour colour) {
    const Vec2 size = pen.measure(words, type);
    at.y -= size.y + pen.scaled(4);
    pen.fill(grown(Box{at, size}, {pen.scaled(4), pen.scaled(2)}), pen.theme().panel);
    pen.text(at, words, type, colour);
  };
  const double bottom = at.y;
  for (std::size_t kind = 0; kind < sample_kinds; ++kind) {
    const auto sample = static_cast<Sample>(kind);
    if (present[kind] && is_tinted(sample))
      entry(fmt::format("{} {}", hatching_of(sample).in_text, name_of(sample)),
            colour_of(sample, pen.theme()));
  }
  entry(at.y != bottom    ? "by the box's center:"
        : faults.complete ? "no tint in view"
                          : "scanning...",
        pen.theme().muted);
}

/// Only outlines, which leave the tint to be seen. The dot is the spot that stands for this box.
void draw_over_fault_map(Sketch& sketch, const Frame& frame) {
  const Theme& theme = sketch.theme;
  sketch.outline(frame.end(), {theme.of(frame.judgement.verdict), 1.5});
  sketch.outline(frame.start(), {theme.start, 1.5, Stroke::dotted});
  sketch.arrow(frame.start().center(), frame.target().center(), {theme.start, 1.5});
  sketch.dot(frame.start().center(), theme.text, 2.5);
}

Sketch draw_ground(const Pen& pen, const Viewport& view, const MapBackground& background,
                   const LaneView* lane) {
  Sketch sketch{pen, view, *background.scene.map, background.overlays};
  background.painter.draw_map(pen, view, sketch.map, background.picture, sketch.draws(Overlay::bits),
                              background.art);
  const bool has_art = background.picture.art_area.has_value();
  if (has_art && background.art == ArtView::differences) draw_differences_key(sketch);
  const bool is_played = lane != nullptr && lane->chosen.frame != nullptr;
  if (!has_art || background.art != ArtView::art)
    draw_solids(sketch, background.scene.solids, is_played ? lane->frame_number : background.frame_number);
  if (lane == nullptr) return sketch;
  for (const Solid& solid : lane->logged_solids) draw_solid(sketch, solid);
  if (lane->mark != nullptr) draw_flaw(sketch, lane->mark->area, lane->mark->label);
  if (lane->faults != nullptr) {
    background.painter.draw_faults(pen, view, *lane->faults);
    draw_fault_key(pen, *lane->faults->map);
  }
  draw_others(sketch, *lane);
  return sketch;
}

std::optional<Cell> culprit_of(const LaneView& lane) {
  if (lane.diagnosis == nullptr) return std::nullopt;
  const std::vector<Cell> tiles = lane.diagnosis->evidence.tiles();
  return tiles.empty() ? std::nullopt : std::optional(tiles.front());
}

/// Says where a box has gone when it is out of sight.
void point_at_if_hidden(Sketch& sketch, const Box& box, Colour colour, const std::string& name) {
  if (overlaps(box, sketch.view.visible())) return;
  const Box rim = grown(sketch.pen.area(), Vec2{1, 1} * -sketch.pen.scaled(8));
  const Vec2 far = sketch.view.to_screen(box.center());
  const Vec2 tip =
      per_axis([&](Axis axis) { return std::max(rim.at[axis], std::min(far[axis], rim.end()[axis])); });
  const Vec2 tail = tip - (far - tip) * (sketch.pen.scaled(16) / std::max(length(far - tip), 1e-9));
  sketch.pen.arrow(tail, tip, {colour, 2.5});
  sketch.labels.push_back({name, tail, {}, colour, essential_priority});
}

}  // namespace

bool has_fault(const std::vector<const Frame*>& frames) {
  return std::ranges::any_of(
      frames, [](const Frame* frame) { return frame != nullptr && is_fault(frame->judgement.verdict); });
}

std::string outcome_words(const Frame& frame) {
  const std::string words = verdict_label(frame.judgement) + step_suffix(frame);
  return frame.last().result.crushed && frame.judgement.verdict != Verdict::miscrushed ? words + ", crushed"
                                                                                       : words;
}

Headline headline_of(const Theme& theme, const Frame& frame, const Diagnosis* diagnosis) {
  const Verdict verdict = frame.judgement.verdict;
  if (!is_fault(verdict) && diagnosis != nullptr)
    return {fmt::format("{} a bug outside the move", icon::warning), theme.disagree};
  return {fmt::format("{} {}", icon::of(verdict), outcome_words(frame)), theme.of(verdict)};
}

LaneView view_of(const LaneRun& run, const Lane& lane, std::size_t number) {
  LaneView view{.title = title_of(lane), .number = number, .trace = run.trace.get()};
  const RunRequest& shown = run.request;
  for (std::size_t index = 0; run.tracks && index < run.tracks->size(); ++index) {
    const NamedFrame named{shown.scene->boxes[index].name, run.frame(index, shown.frame)};
    if (named.frame == nullptr) continue;
    if (index == shown.box) {
      view.chosen = named;
    } else {
      view.others.push_back(named);
    }
  }
  if (view.chosen.frame == nullptr) return view;
  const SceneBox& box = shown.scene->boxes[shown.box];
  view.frame_number = shown.frame;
  view.has_ended = shown.frame > frames_shown(box) && shown.scene->solids.longest_path() > 0;
  if (const auto* log = std::get_if<Logged>(&box.drive); log != nullptr && !log->moves->empty())
    view.logged_solids = (*log->moves)[std::min(shown.frame, log->moves->size()) - 1].solids.view();
  for (std::size_t past = shown.frame - std::min(shown.frame - 1, trail_length); past <= shown.frame;
       ++past) {
    const Frame& frame = *run.frame(shown.box, past);
    const bool has_jumped = !view.trail.empty() && std::holds_alternative<Logged>(box.drive) &&
                            longest(frame.first().start().center() - view.trail.back().center) >
                                2 * longest(shown.scene->map->layout().tile);
    view.trail.push_back({frame.last().end().center(), frame.judgement.verdict, has_jumped});
  }
  return view;
}

Headline headline_of(const Theme& theme, const FlawMark& mark) {
  return {fmt::format("{} {}{}", icon::warning, name_of(mark.cause),
                      mark.is_in_level ? ": a bug in the level" : ""),
          theme.disagree};
}

void draw_lane_header(const Pen& pen, const Box& place, const LaneView& lane, double spare) {
  const Theme& theme = pen.theme();
  pen.fill(place, lane.selected ? theme.control : theme.panel);
  pen.fill({place.at, {place.size.x, pen.scaled(lane.selected ? 3 : 1)}}, theme.of_lane(lane.number));
  const Vec2 start = place.at + Vec2{pen.scaled(9), pen.scaled(6)};
  const double width = place.size.x - pen.scaled(18);

  const double title_width = width - spare;
  const bool roomy = pen.measure(lane.title, bold_type).x + pen.scaled(84) <= title_width;
  const std::string mark = lane.is_reference ? (roomy ? "reference" : "")
                           : !lane.disagrees ? ""
                           : roomy           ? "≠ differs"
                                             : "≠";
  const double mark_width = pen.measure(mark, small_type).x;
  pen.text(start + Vec2{title_width - mark_width, pen.scaled(1)}, mark, small_type,
           lane.is_reference ? theme.muted : theme.disagree);
  pen.text(start, std::to_string(lane.number + 1), bold_type, theme.of_lane(lane.number));
  const double indent = pen.measure(std::to_string(lane.number + 1), bold_type).x + pen.scaled(7);
  pen.text(start + Vec2{indent, 0}, lane.title, bold_type, theme.text,
           title_width - indent - mark_width - pen.scaled(4));

  const Frame* frame = lane.chosen.frame;
  auto [words, colour] =
      frame != nullptr ? headline_of(theme, *frame, lane.diagnosis) : Headline{lane.status, theme.muted};
  if (lane.mark != nullptr && frame != nullptr && frame->judgement.verdict == Verdict::ok) {
    const Headline flaw = headline_of(theme, *lane.mark);
    words = flaw.words;
    colour = flaw.colour;
  }
  if (frame != nullptr && lane.diagnosis != nullptr && lane.diagnosis->cause != Cause::unknown) {
    const std::string with_cause = fmt::format("{}: {}", words, name_of(lane.diagnosis->cause));
    // The cause says more than the size does.
    const Verdict verdict = frame->judgement.verdict;
    const std::string short_form =
        fmt::format("{} {}: {}", icon::warning, name_of(verdict), name_of(lane.diagnosis->cause));
    if (is_fault(verdict) && pen.measure(short_form, small_type).x <= width) words = short_form;
    if (pen.measure(with_cause, small_type).x <= width) words = with_cause;
  }
  if (frame != nullptr && frame->judgement.doubt != Doubt::none) {
    const std::string with_reason = fmt::format("{}: {}", words, doubt_words(frame->judgement.doubt));
    words = pen.measure(with_reason, small_type).x <= width ? with_reason : words + ": see Why";
  }
  if (lane.is_bystander && colour == theme.of(Verdict::ok)) {
    words = "Drag the box, or press P to play the level.";
    colour = theme.muted;
  }
  if (lane.has_ended) words = "The box's run is over; it ended " + outcome_words(*frame);
  pen.text(start + Vec2{0, pen.scaled(19)}, words, small_type, lane.has_ended ? theme.muted : colour, width);
}

Sketch draw_lane(const Pen& pen, const Viewport& view, const MapBackground& background,
                 const LaneView& lane) {
  Sketch sketch = draw_ground(pen, view, background, &lane);
  draw_trail(sketch, lane);
  if (lane.chosen.frame == nullptr) return sketch;
  const Frame& frame = *lane.chosen.frame;
  if (lane.faults != nullptr) {
    draw_over_fault_map(sketch, frame.last());
    return sketch;
  }
  const bool whole = lane.trace == nullptr || lane.events_shown >= lane.trace->size();
  const Frame& step = step_drawn(frame);
  const Box box = whole ? step.end() : box_after(frame, *lane.trace, lane.events_shown);
  const Colour colour = whole ? pen.theme().of(frame.judgement.verdict) : pen.theme().accent;
  if (lane.trace != nullptr) draw_visited(sketch, *lane.trace, lane.events_shown);
  if (whole && lane.diagnosis != nullptr) draw_evidence(sketch, frame, lane.diagnosis->evidence);
  draw_result(sketch, box, colour, whole && is_fault(frame.judgement.verdict));
  draw_other_steps(sketch, frame);
  draw_start_and_target(sketch, step);
  if (lane.trace != nullptr) draw_trace(sketch, frame, *lane.trace, lane.events_shown, culprit_of(lane));
  // A ride or a resize has no target to be pushed back from.
  if (whole && step.kind() == StepKind::move) draw_final_push(sketch, step);
  if (whole) mark_if_crushed(sketch, frame, colour);
  const bool is_named = whole && !lane.others.empty();
  const std::string_view name = is_named ? lane.chosen.name : whole ? "result" : "so far";
  sketch.label(std::string(name), {box.center().x, box.at.y}, {0, -1}, colour, whole && !is_named ? 2 : 8);
  sketch.labels.back().is_name = is_named;
  if (whole) draw_magnifier(sketch, step, lane.diagnosis != nullptr ? &lane.diagnosis->evidence : nullptr);
  point_at_if_hidden(sketch, box, colour, std::string(lane.chosen.name));
  return sketch;
}

Sketch draw_lanes_overlaid(const Pen& pen, const Viewport& view, const MapBackground& background,
                           const std::vector<LaneView>& lanes) {
  const auto selected = std::ranges::find_if(lanes, &LaneView::selected);
  const LaneView* explained = selected != lanes.end() ? &*selected : lanes.empty() ? nullptr : lanes.data();
  Sketch sketch = draw_ground(pen, view, background, explained);
  if (explained == nullptr) return sketch;
  const Frame* frame = explained->chosen.frame;
  const Trace* trace = explained->trace;
  if (trace != nullptr) draw_visited(sketch, *trace, explained->events_shown);
  if (frame != nullptr && explained->diagnosis != nullptr)
    draw_evidence(sketch, *frame, explained->diagnosis->evidence);
  for (const LaneView& lane : lanes) {
    draw_trail(sketch, lane);
    if (lane.chosen.frame == nullptr) continue;
    // Each lane's outline lies a little inside the one before, so that equal results stay visible.
    const Box box = step_drawn(*lane.chosen.frame).end();
    const double inset = std::min(pen.scaled(3) * static_cast<double>(lane.number) / view.camera.zoom,
                                  std::min(box.size.x, box.size.y) * 0.4);
    const Colour colour = pen.theme().of_lane(lane.number);
    const Judgement judgement = lane.chosen.frame->judgement;
    draw_result(sketch, grown(box, {-inset, -inset}), colour, is_fault(judgement.verdict));
    mark_if_crushed(sketch, *lane.chosen.frame, colour);
    const std::string name =
        fmt::format("{} {}: {}", lane.number + 1, lane.title, name_of(judgement.verdict));
    sketch.label(name, box.at + Vec2{inset, inset}, {-1, -1}, colour, essential_priority);
    point_at_if_hidden(sketch, box, colour, name);
  }
  if (frame == nullptr) return sketch;
  draw_other_steps(sketch, *frame);
  draw_start_and_target(sketch, step_drawn(*frame));
  if (trace != nullptr) draw_trace(sketch, *frame, *trace, explained->events_shown, culprit_of(*explained));
  return sketch;
}

}  // namespace tilescope
