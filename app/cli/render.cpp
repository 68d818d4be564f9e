// `tilescope render` draws a frame or a run.
#include "base/enum_table.hpp"
#include "base/text.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "lint/lint.hpp"
#include "render/picture.hpp"

namespace tilescope::cli {
namespace {

std::optional<Span> frames_asked(const Arguments& arguments, const Scene& scene) {
  const RenderArguments& own = arguments.render;
  if (!own.frame && own.frames.empty()) return std::nullopt;
  const std::vector<std::string_view> ends = split(own.frames, '-');
  const Span asked{own.frame.value_or(parse_integer(ends.front()).value_or(0)),
                   own.frame.value_or(parse_integer(ends.back()).value_or(0))};
  const std::size_t last = frames_to_watch(scene);
  if (asked.first < 1 || asked.count() == 0 || static_cast<std::size_t>(asked.last) > last) {
    fail("{}: there is no frame {}: it has {}, counted from 1", arguments.file,
         own.frame ? std::to_string(*own.frame) : own.frames, counted(last, "frame"));
  }
  return asked;
}

Box parse_view(std::string_view text) {
  std::vector<double> numbers;
  for (const std::string_view part : split(text, ',')) numbers.push_back(parse_number(part).value_or(NAN));
  const bool four = numbers.size() == 4;
  const Box view = four ? Box{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}} : Box{};
  if (!is_finite(view.end()) || view.size.x <= 0 || view.size.y <= 0)
    fail("--view: expected X,Y,W,H with a size above 0, found {}", excerpt(text));
  return view;
}

PictureOptions picture_options(const Arguments& arguments, const Scene& scene) {
  const RenderArguments& own = arguments.render;
  const Path output = arguments.output;
  if (!output.has_extension({".png", ".gif"})) fail("{}: -o must end in .png or .gif", arguments.output);
  PictureOptions options{.animated = output.has_extension({".gif"}),
                         .frames = frames_asked(arguments, scene),
                         .light = own.theme == "light",
                         .overlaid = own.overlay_lanes,
                         .fault_map = own.fault_map,
                         .all_labels = own.all_labels,
                         .art = value_with_key(art_view_infos, own.art).value()};
  if (!own.box.empty()) {
    const auto box =
        std::ranges::find_if(scene.boxes, [&](const SceneBox& one) { return one.name == own.box; });
    if (box == scene.boxes.end()) fail("{}: there is no box {}", arguments.file, excerpt(own.box));
    options.box = static_cast<std::size_t>(box - scene.boxes.begin());
  }
  if (!arguments.size.empty()) {
    const Vec2 size = parse_pair(arguments.size, "--size");
    if (std::min(size.x, size.y) < 128 || longest(size) > 8192)
      fail("--size: each side must be within the limits of 128 and 8,192 pixels");
    options.size = Vec2{std::floor(size.x), std::floor(size.y)};
  }
  if (!own.view.empty()) options.view = parse_view(own.view);
  if (own.overlays) options.overlays = at_place("--overlays", [&] { return parse_overlays(*own.overlays); });
  return options;
}

/// Puts the scene of the problem that --problem names in place of the level.
FlawMark show_problem(const Arguments& arguments, Scene& scene) {
  const LintSubject level = lint_subject(read_level_file(arguments.file, arguments.choices.level),
                                         arguments.file, arguments.choices);
  const LintReport report = lint(with_body(level, {.habits = arguments.habits}));
  const std::size_t number = *arguments.render.problem;
  if (number < 1 || number > report.flaws.size())
    fail("{}: there is no problem {}: lint finds {}", arguments.file, number,
         with_commas(report.flaws.size()));
  const Flaw& flaw = report.flaws[number - 1];
  const std::optional<Source> source = scene.source;
  scene = scene_showing(flaw, flaw.places.front(), report.subject);
  scene.source = source;
  return mark_of(flaw, flaw.places.front(), report.subject);
}

}  // namespace

int render_command(const Arguments& arguments) {
  Scene scene = open_scene(arguments);
  const std::optional<FlawMark> mark =
      arguments.render.problem ? std::optional(show_problem(arguments, scene)) : std::nullopt;
  PictureOptions options = picture_options(arguments, scene);
  options.mark = mark;
  if (mark && !options.view) options.view = mark->view;
  std::vector<ChosenLane> chosen = choose_lanes(scene, arguments);
  protect_inputs(arguments.output, scene, arguments.file, lanes_of(chosen));
  const OutputKind kind = options.animated ? OutputKind::gif : OutputKind::png;
  require_replaceable(arguments.output, kind, arguments.if_changed);
  const StepperFactory make_stepper =
      at_place(arguments.file, [&] { return prepare_solvers(scene, chosen, arguments); });
  measure_if_asked(scene, chosen, arguments, make_stepper);
  const StepperFactory measuring = measuring_by_default(scene, chosen, arguments, make_stepper);
  write_output(arguments.output, kind, render_picture(scene, lanes_of(chosen), measuring, options),
               arguments.if_changed);
  return exit_done;
}

}  // namespace tilescope::cli
