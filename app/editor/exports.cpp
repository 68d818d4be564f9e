// Writing cases, tests, pictures and maps.
#include "base/error.hpp"
#include "editor/dialogs.hpp"
#include "editor/documents.hpp"
#include "editor/widgets.hpp"
#include "export/markup.hpp"
#include "export/test_export.hpp"
#include "platform/child.hpp"
#include "platform/draft.hpp"
#include "scene/edits.hpp"
#include "scene/make_case.hpp"
#include "scene/scene_file.hpp"

namespace tilescope {
namespace {

Finish told_of(const Path& path) {
  return [path](Editor& editor) { say(editor, "Exported " + path.string()); };
}

/// Without the lanes that the user has not agreed to run.
Scene without_untrusted(Scene scene, std::size_t& chosen) {
  for (std::size_t lane = scene.lanes.size(); lane-- > 0;) {
    if (scene.lanes[lane].trusted) continue;
    remove_lane(scene, lane);
    if (chosen >= lane && chosen > 0) --chosen;
  }
  if (scene.lanes.empty()) fail("there is no lane that may run");
  return scene;
}

/// Of the selected box, on the frame on show or else anywhere in the run.
bool has_fault(const Editor& editor, std::size_t lane, bool whole_run) {
  if (lane >= editor.runs.lanes().size()) return false;
  const std::vector<std::uint8_t>& marks = editor.runs.lanes()[lane].marks;
  const Frame* frame = editor.runs.frames(editor.view.box, editor.view.frame)[lane];
  return (frame != nullptr && is_fault(frame->judgement.verdict)) ||
         (whole_run && std::any_of(marks.begin(), marks.end(),
                                   [](std::uint8_t mark) { return is_fault(marked_verdict(mark)); }));
}

bool is_unjudged(const Editor& editor, std::size_t lane) {
  const std::vector<const Frame*> frames = editor.runs.frames(editor.view.box, editor.view.frame);
  return lane < frames.size() && frames[lane] != nullptr &&
         frames[lane]->judgement.verdict == Verdict::unjudged;
}

struct ExportDialog {
  std::string name;
  std::size_t lane = 0;
  int whole_scene = 0;
  Expecting expecting = Expecting::these_results;
  std::size_t form = 0;  ///< 0 for a case, else 1 + an index into test_forms.

  void write(Editor& editor, const Path& path) const {
    check_output(editor, path, form == 0 ? OutputKind::scene : kind_of_form(test_forms[form - 1]));
    Scene scene = *editor.runnable;
    std::size_t chosen = lane;
    if (whole_scene == 0) {
      const std::vector<const Frame*> frames = editor.runs.frames(editor.view.box, editor.view.frame);
      if (chosen >= frames.size() || frames[chosen] == nullptr)
        fail("that lane has no result for this frame");
      scene = single_frame_scene(scene, *selected_box(editor), editor.view.frame, frames, chosen);
    }
    for (SceneBox& box : scene.boxes) {
      if (frame_count(box) == 0) box.drive = MoveList{std::vector{Vec2{}}};
    }
    scene.name = name;
    scene = without_untrusted(std::move(scene), chosen);
    start_job(editor, "Exporting",
              [options = *this, scene, chosen, path,
               make_stepper = editor.make_stepper](const std::stop_token& stop) {
                const Scene made = with_expectations(scene, options.expecting, chosen, make_stepper, stop);
                if (stop.stop_requested()) fail("the export was cancelled");
                write_file(path, options.form == 0
                                     ? scene_text(made, path.parent_path())
                                     : exported_test(made, scene.lanes[chosen], test_forms[options.form - 1],
                                                     path.parent_path()));
                return told_of(path);
              });
  }

  bool pins_a_fault(const Editor& editor) const {
    return expecting != Expecting::no_fault && has_fault(editor, lane, whole_scene != 0);
  }

  void choose_expectation(const Editor& editor) {
    const auto option = [&](const char* label, Expecting value, const char* help) {
      const bool pressed = ImGui::RadioButton(label, expecting == value);
      tooltip(help);
      if (pressed) expecting = value;
      return pressed;
    };
    option("These results, pinned for each lane", Expecting::these_results,
           "It passes now, faults included, and fails when any result changes.");
    if (option("One lane's result, from every solver", Expecting::one_lane,
               "It fails until all agree with the lane below.")) {
      for (std::size_t other = 0; other < editor.runnable->lanes.size() && pins_a_fault(editor); ++other) {
        if (editor.runnable->lanes[other].trusted && !has_fault(editor, other, whole_scene != 0))
          lane = other;
      }
    }
    option("Just no fault", Expecting::no_fault, "It fails until every lane is judged ok.");
  }

  bool operator()(Editor& editor) {
    name_field(editor, "Name", name, "what this case is about");
    heading(editor, "What it holds");
    ImGui::RadioButton(
        fmt::format("Frame {}, cropped to the tiles that matter###frame", editor.view.frame).c_str(),
        &whole_scene, 0);
    ImGui::RadioButton("The whole scene", &whole_scene, 1);
    heading(editor, "What it expects");
    choose_expectation(editor);
    std::vector<std::string> titles;
    for (const Lane& one : editor.scene().lanes) titles.push_back(title_of(one));
    choice_field(editor, "Lane", titles, lane);
    tooltip("The lane whose result is expected, whose start a single frame takes, and that a test is for.");
    heading(editor, "As");
    const bool reformed = choice_field(editor, "Form",
                                       {"A case for tilescope check", "A GoogleTest test", "A Catch2 test",
                                        "A doctest test", "A plain Lua test"},
                                       form);
    // A test is there to fail until the solver is mended.
    if (reformed && form != 0 && pins_a_fault(editor)) expecting = Expecting::no_fault;
    const bool may_run = lane < titles.size() && editor.runnable->lanes[lane].trusted;
    if (!may_run) {
      wrapped(titles.empty() ? "Add a lane first."
                             : "This lane has not been run, since it needs your consent. Choose another.",
              editor.theme().disagree);
    } else if (pins_a_fault(editor)) {
      wrapped(fmt::format("{} has a fault here, and the case would pin it. For a case that fails until it is "
                          "mended, choose \"Just no fault\".",
                          titles[lane]),
              editor.theme().disagree);
    }
    if (expecting == Expecting::no_fault && whole_scene == 0 && may_run && is_unjudged(editor, lane))
      wrapped("This frame is unjudged, so the case could never fail. Pin its results instead.",
              editor.theme().disagree);
    const auto pressed = dialog_buttons(editor, {"Export...", "Cancel"}, first_if(may_run));
    if (pressed == 0U) {
      const std::string extension = form == 0                       ? ".scene.json"
                                    : test_forms[form - 1] == "lua" ? ".lua"
                                                                    : ".cpp";
      choose_file(editor,
                  {"Export the case", "Export",
                   suggested_path(editor, (form == 0 ? "-case" : "-test") + extension), extension},
                  [options = *this](Editor& on, const Path& path) { options.write(on, path); });
    }
    return !pressed;
  }
};

std::vector<std::string> render_arguments(const Editor& editor, const Path& path) {
  const View& view = editor.view;
  const Settings& settings = editor.settings;
  std::vector<std::string> arguments{"--trust",
                                     "-o",
                                     path.string(),
                                     "--theme",
                                     settings.light ? "light" : "dark",
                                     "--overlays",
                                     overlay_keys(settings.overlays)};
  if (selected_box(editor) != nullptr) arguments.push_back("--box=" + selected_box(editor)->name);
  if (settings.overlaid) arguments.emplace_back("--overlay-lanes");
  if (view.faults == FaultView::by_verdict) arguments.emplace_back("--fault-map");
  if (lowercase(path.extension().string()) == ".gif") {
    const auto first = static_cast<std::size_t>(view.timeline_first);
    if (view.timeline_span > 0)
      arguments.push_back(
          fmt::format("--frames={}-{}", first + 1, first + static_cast<std::size_t>(view.timeline_span)));
    return arguments;
  }
  arguments.push_back(fmt::format("--frame={}", view.frame));
  if (!view.fit_wanted && !view.canvases.empty()) {
    const Box shown = view.canvases[0].visible();
    arguments.push_back(
        fmt::format("--view={},{},{},{}", shown.at.x, shown.at.y, shown.size.x, shown.size.y));
  }
  return arguments;
}

}  // namespace

void open_export_dialog(Editor& editor) {
  ExportDialog dialog{editor.scene().name, editor.view.lane};
  if (dialog.pins_a_fault(editor) && runs_code(editor.scene().lanes[dialog.lane]))
    dialog.expecting = Expecting::no_fault;
  editor.dialogs.push_front({"Export case", dialog});
}

void export_picture(Editor& editor, const std::string& extension) {
  choose_file(editor, {"Export a picture", "Export", suggested_path(editor, extension), extension},
              [extension](Editor& on, const Path& path) {
                check_output(on, path, extension == ".gif" ? OutputKind::gif : OutputKind::png);
                std::size_t unused = 0;
                // `render` draws it in a process of its own, so a long GIF never holds up the window.
                start_job(
                    on, "Drawing " + path.filename().string(),
                    [scene = without_untrusted(*on.runnable, unused), arguments = render_arguments(on, path),
                     program = on.setup.program, path](const std::stop_token& stop) mutable {
                      Draft copy(temporary_folder(), Draft::Readers::only_the_user);
                      copy.write(scene_text(scene, temporary_folder()));
                      arguments.insert(arguments.begin(), {program.string(), "render", copy.path().string()});
                      if (const Outcome outcome = run_to_end({arguments}, stop); outcome.status != 0)
                        fail("{}", outcome.errors);
                      return told_of(path);
                    });
              });
}

void export_map(Editor& editor, const std::string& extension) {
  choose_file(editor,
              {"Export the map", "Export", suggested_path(editor, "-collision" + extension), extension},
              [extension](Editor& on, const Path& path) {
                check_output(on, path, kind_of_form(extension.substr(1)));
                write_file(path, (extension == ".tmx" ? map_as_tmx : map_as_csv)(*on.scene().map));
                told_of(path)(on);
              });
}

}  // namespace tilescope
