// Pins on the level, where its own problems, a hunt's or an exploration's occur.
#include "analysis/problem_case.hpp"
#include "analysis/problem_output.hpp"
#include "editor/panels/canvas_parts.hpp"

namespace tilescope {
namespace {

constexpr double badge_radius = 8;
constexpr double pin_height = 14;

/// A note has pins only while its card is pointed at.
void add_pins(const OpenScene& open, const Problem& problem, FindingRef which, std::vector<Pin>& pins) {
  if (!problem.is_error() && open.view.lit_finding != which) return;
  for (const Occurrence& occurrence : problem.occurrences) {
    pins.push_back({.problem = &problem,
                    .occurrence = &occurrence,
                    .finding = which,
                    .is_dimmed = open.view.lit_finding && open.view.lit_finding != which});
  }
}

void take_click(OpenScene& open, const Pin& pin) {
  const auto place = static_cast<std::size_t>(pin.occurrence - pin.problem->occurrences.data());
  if (pin.finding.report == FindingRef::of_level) {
    open.view.clicked_flaw = flaw_ref(*pin.problem, place);
  } else if (pin.finding.report == FindingRef::of_game) {
    open.view.clicked_explored = {pin.finding.finding, place};
  } else {
    open.view.clicked_case = case_of(*pin.problem, *pin.occurrence);
  }
}

std::string pin_help(const Pin& pin) {
  const std::string_view cause = name_of(pin.problem->cause());
  if (pin.finding.report >= FindingRef::of_game)
    return printable(fmt::format("{}: {}", cause, summary_of(*pin.problem))) + "\nClick to see it.";
  return fmt::format("{}: {}{}\nClick to see this move.", cause, verdict_label(pin.occurrence->fault()),
                     pin.is_mended ? ", now mended" : "");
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
  for (std::size_t index = 0; extras.flaws != nullptr && index < extras.flaws->problems.size(); ++index)
    add_pins(open, extras.flaws->problems[index], {FindingRef::of_level, index}, pins);
  const bool pins_game = extras.explored != nullptr && extras.hunt == nullptr && extras.settings.show_pins;
  for (std::size_t index = 0; pins_game && index < extras.explored->problems.size(); ++index)
    add_pins(open, extras.explored->problems[index].found.problem, {FindingRef::of_game, index}, pins);
  if (extras.hunt == nullptr) return pins;
  const HuntSession& hunt = *extras.hunt;
  if (lane >= open.scene().lanes.size() || !hunt.is_about(*open.scene().map)) return pins;
  for (std::size_t report = 0; report < hunt.reports().size(); ++report) {
    const LaneReport& done = hunt.reports()[report];
    if (!solves_alike(done.lane, open.scene().lanes[lane])) continue;
    for (std::size_t finding = 0; finding < done.report.problems.size(); ++finding) {
      const FindingRef which{report, finding};
      const Problem& problem = done.report.problems[finding];
      for (std::size_t index = 0; index < problem.occurrences.size(); ++index) {
        if (problem.occurrences[index].role != Occurrence::Role::in_place) continue;
        pins.push_back({.problem = &problem,
                        .occurrence = &problem.occurrences[index],
                        .finding = which,
                        .is_mended = done.is_mended(finding, index),
                        .is_dimmed = open.view.lit_finding && open.view.lit_finding != which});
      }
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
                             [](const Pin& pin) { return std::pair(!pin.is_dimmed, pin.finding.finding); });
    for (Pin& pin : pins) {
      const Vec2 tip = view.to_screen(pin.occurrence->spot);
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
    if (hit_area("pin", pin.head)) take_click(open, pin);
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
                                faded(colour_of(pen.theme(), pin.finding.finding, pin.is_mended), opacity));
  draw_badge(pen, center, pin.finding.finding, pin.is_mended, opacity);
}

}  // namespace tilescope
