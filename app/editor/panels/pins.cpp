// Pins on the level, where its own problems, a hunt's or an exploration's occur.
#include "analysis/problem_output.hpp"
#include "editor/panels/canvas_parts.hpp"

namespace tilescope {
namespace {

constexpr double badge_radius = 8;
constexpr double pin_height = 14;

/// More could not be told apart.
constexpr std::size_t most_pins_on_canvas = 100;

/// A hunt's problem is in one lane, and on the map that was hunted in.
bool is_in_lane(const OpenScene& open, const CanvasExtras& extras, const ProblemEntry& entry,
                std::size_t lane) {
  if (entry.ref.source == ProblemSource::game && extras.explored == nullptr) return false;
  if (entry.ref.source != ProblemSource::hunt) return !open.is_finding && !open.following;
  return lane < open.scene().lanes.size() && extras.hunt->is_about(*open.scene().map) &&
         solves_alike(extras.hunt->reports()[entry.ref.report].lane, open.scene().lanes[lane]);
}

std::string pin_help(const Pin& pin) {
  const Problem& problem = *pin.entry->problem;
  const std::string what = pin.entry->ref.source == ProblemSource::hunt
                               ? verdict_label(problem.occurrences[pin.occurrence].fault())
                               : printable(summary_of(problem));
  return fmt::format("{}{}: {}\nClick to see it.", name_of(problem.cause()),
                     pin.is_mended ? ", now mended" : "", what);
}

}  // namespace

Colour colour_of(const Theme& theme, std::size_t finding, bool is_mended) {
  // None is green, which is for those that are mended.
  const std::array colours{theme.push, theme.centers, theme.pass, theme.area, theme.target};
  return is_mended ? theme.of(Verdict::ok) : colours[finding % colours.size()];
}

void draw_badge(const Pen& pen, Vec2 center, std::size_t finding, bool is_mended, float opacity) {
  const std::string sign = is_mended ? icon::check : std::to_string(finding + 1);
  pen.dot(center, badge_radius + 1, faded(pen.theme().window, opacity));
  pen.dot(center, badge_radius, faded(colour_of(pen.theme(), finding, is_mended), opacity));
  pen.centered_text(center + Vec2{0.5, 0.5}, sign, {13, &Fonts::bold}, faded(pen.theme().on_accent, opacity));
}

std::vector<Pin> pins_of(const OpenScene& open, const CanvasExtras& extras, std::size_t lane) {
  std::vector<Pin> pins;
  const std::optional<ProblemRef>& lit = open.view.lit_problem;
  for (const ProblemEntry& entry : extras.pinned) {
    // What may well be meant has pins only while its card is pointed at.
    const bool is_pinned = entry.problem->is_error() && entry.standing != Standing::ignored;
    if ((!is_pinned && lit != entry.ref) || !is_in_lane(open, extras, entry, lane)) continue;
    const std::vector<Occurrence>& occurrences = entry.problem->occurrences;
    for (std::size_t index = 0; index < occurrences.size(); ++index) {
      const std::optional<LogSpan>& log = occurrences[index].log;
      const bool is_elsewhere = entry.ref.source == ProblemSource::game && log &&
                                log->level != extras.explored->coverage.front().level;
      if (occurrences[index].role != Occurrence::Role::in_place || is_elsewhere) continue;
      pins.push_back({.entry = &entry,
                      .occurrence = index,
                      .spot = occurrences[index].spot,
                      .is_mended = entry.recheck != nullptr ? entry.is_gone() && entry.recheck->passed[index]
                                                            : entry.standing == Standing::mended,
                      .is_dimmed = lit && lit != entry.ref});
    }
  }
  return pins;
}

std::vector<Pin> place_pins(const OpenScene& open, const Look& look, const CanvasExtras& extras) {
  std::vector<Pin> placed;
  // A finding on show is there to be looked at, and pins would crowd it.
  if (open.is_finding && open.view.framing == Framing::event) return placed;
  for (std::size_t canvas = 0; canvas < open.view.canvases.size(); ++canvas) {
    const Viewport view = open.viewport(canvas);
    std::vector<Pin> pins = pins_of(open, extras, open.lane_on(canvas));
    // The rarer findings have fewer pins to lose.
    std::ranges::stable_sort(pins, std::greater(),
                             [](const Pin& pin) { return std::pair(!pin.is_dimmed, pin.entry->number); });
    const std::size_t most = placed.size() + most_pins_on_canvas;
    for (Pin& pin : pins) {
      if (placed.size() == most) break;
      const Vec2 tip = view.to_screen(pin.spot);
      pin.canvas = canvas;
      pin.head = grown(Box{tip - Vec2{0, pin_height * look.scale}, {}},
                       Vec2{badge_radius, badge_radius} * look.scale);
      const auto covers = [&](const Pin& other) { return overlaps(other.head, pin.head); };
      if (holds(view.screen, pin.head.center()) && std::ranges::none_of(placed, covers))
        placed.push_back(pin);
    }
  }
  return placed;
}

void take_pin_input(OpenScene& open, const std::vector<Pin>& pins) {
  if (open.tools.tool != Tool::select) return;
  const Frame* shown = open.selected_frame();
  for (std::size_t id = 0; const Pin& pin : pins) {
    // The box must stay free to be dragged.
    const Vec2 pointer = open.view.canvases[pin.canvas].to_world(vec(ImGui::GetMousePos()));
    if (shown != nullptr && holds(shown->start(), pointer)) continue;
    const ScopedId scope(id++);
    if (hit_area("pin", pin.head)) open.view.clicked_place = {pin.entry->ref, pin.occurrence};
    if (!ImGui::IsItemHovered()) continue;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    tooltip(pin_help(pin));
  }
}

void draw_pin(Sketch& sketch, const Pin& pin) {
  const Pen& pen = sketch.pen;
  const float opacity = pin.is_dimmed ? 0.25F : 1;
  const Vec2 center = pin.head.center();
  const Vec2 side{pen.scaled(badge_radius * 0.75), pen.scaled(badge_radius * 0.6)};
  pen.list()->AddTriangleFilled(im(center + side), im(center + Vec2{0, pen.scaled(pin_height)}),
                                im(center + Vec2{-side.x, side.y}),
                                faded(colour_of(pen.theme(), pin.entry->number, pin.is_mended), opacity));
  draw_badge(pen, center, pin.entry->number, pin.is_mended, opacity);
}

}  // namespace tilescope
