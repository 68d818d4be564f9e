// Exporting a regression case or a test.
#include "base/error.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"
#include "editor/state/delivery.hpp"
#include "editor/state/leading.hpp"
#include "editor/state/window_words.hpp"
#include "export/test_export.hpp"
#include "play/make_case.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/names.hpp"

namespace tilescope {
namespace {

/// The selected box's verdict in a lane, on the frame on show. With no frame it is `ok`.
Verdict verdict_on_show(const OpenScene& open, std::size_t lane) {
  const Frame* frame = open.frame_in(lane);
  return frame != nullptr ? frame->judgement.verdict : Verdict::ok;
}

bool spans_frames(const OpenScene& open, std::size_t lane) {
  const Frame* frame = open.frame_in(lane);
  return frame != nullptr && frame->judgement.frames > 1;
}

struct ExportDialog {
  std::string name;
  std::size_t lane = 0;
  bool whole_scene = false;
  Expecting expecting = Expecting::these_results;
  std::optional<TestForm> test{};  ///< Absent for a case.
  LaneId subject = LaneId::none;   ///< The lane that was selected.
  bool all_lanes = true;
  /// The dialog waits behind the file browser, so that its choices outlast a cancel or an error there.
  std::shared_ptr<bool> is_exported = std::make_shared<bool>(false);

  Scene scene_to_export(const OpenScene& open) const {
    Scene scene = open.scene();
    // Nothing is measured for a case, so it must hold the habits that its lanes are judged with here.
    for (std::size_t index = 0; index < scene.lanes.size(); ++index) {
      GivenHabits& habits = scene.lanes[index].options.habits;
      if (runs_code(scene.lanes[index]))
        habits = either(habits, as_given(open.runs().lanes()[index].run->settings.habits));
    }
    if (!whole_scene) {
      if (open.frame_in(lane) == nullptr) fail("that lane has no result for this frame");
      const std::vector<const Frame*> frames = open.runs().frames(open.box_index(), open.frame_number());
      scene = single_frame_scene(scene, *open.selected_box(), open.frame_number(), frames, lane);
    }
    for (SceneBox& box : scene.boxes) {
      if (frame_count(box) == 0) box.drive = MoveList{std::vector{Vec2{}}};
    }
    scene.needs_audit |= is_from_audit(verdict_on_show(open, lane)) || spans_frames(open, lane);
    scene.name = name;
    if (!all_lanes) keep_only_lanes(scene, {subject, scene.lanes[lane].id});
    return without_unapproved_lanes(open, std::move(scene));
  }

  void write(Editor& editor, const Path& path) const {
    const OutputKind kind = test ? row_of(test_form_infos, *test).kind : OutputKind::scene;
    check_output(editor, path, kind);
    const OpenScene& open = editor.open();
    const Lane chosen = open.scene().lanes.at(lane);
    const auto recorder = std::make_shared<ExpectationRecorder>(scene_to_export(open), expecting, chosen.id,
                                                                open.make_stepper());
    start_export(
        editor, "Exporting",
        [recorder, chosen, path, kind, form = test](const TimeSlice& slice) -> std::optional<std::string> {
          const std::optional<Scene> made = recorder->record(slice);
          if (!made) return std::nullopt;
          const Path folder = path.parent_path();
          write_output(path, kind,
                       form ? exported_test(*made, chosen, *form, folder) : scene_text(*made, folder));
          const bool runs_scripts = !form || form == TestForm::lua;
          return delivered(path, "Exported", runs_scripts ? &*made : nullptr);
        },
        [](Editor& on) {
          if (on.tour == TourStep::keep) on.tour = TourStep::own_game;
        });
    editor.case_folder = path.parent_path();
    *is_exported = true;
  }

  Path suggested_file(const Editor& editor, const std::string& extension) const {
    const Path folder = folder_for_cases(editor);
    const std::string stem = file_stem_for(name);
    // pytest looks for test_*.py, and imports it as a module.
    if (test == TestForm::pytest) return folder / (TestNames(*test).take(stem) + extension);
    const Path path = folder / (stem + (test ? "-test" : "") + extension);
    return is_same_file(path, editor.open().files.path) ? folder / (stem + "-case" + extension) : path;
  }

  bool has_fault(const OpenScene& open, std::size_t index) const {
    if (is_fault(verdict_on_show(open, index))) return true;
    const std::vector<LiveLane>& lanes = open.runs().lanes();
    return whole_scene && index < lanes.size() &&
           std::ranges::any_of(lanes[index].marks, [](FrameMark mark) { return is_fault(mark.verdict); });
  }

  bool pins_a_fault(const OpenScene& open) const {
    return expecting != Expecting::no_fault && has_fault(open, lane);
  }

  void choose_expectation(const OpenScene& open) {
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
      const std::vector<Lane>& lanes = open.scene().lanes;
      for (std::size_t other = 0; other < lanes.size() && pins_a_fault(open); ++other) {
        if (open.may_run(lanes[other]) && !has_fault(open, other)) lane = other;
      }
    }
    option("Just no fault", Expecting::no_fault, "It fails until every lane is judged ok.");
  }

  /// Returns whether it has changed.
  bool choose_form(const Look& look) {
    NamedValues<std::optional<TestForm>> forms{{"A case for tilescope check", std::nullopt}};
    for (const TestFormInfo& info : test_form_infos) forms.emplace_back(info.title, info.value);
    return value_field(look, "Form", forms, test);
  }

  /// What the user should know before exporting, or nothing.
  std::string caution(const OpenScene& open) const {
    const std::vector<Lane>& lanes = open.scene().lanes;
    if (lanes.empty()) return "Add a lane first.";
    if (!open.may_run(lanes.at(lane)))
      return "This lane has not been run, since it needs your consent or the desktop program. Choose "
             "another.";
    if (!whole_scene && spans_frames(open, lane))
      return "This fault builds up over several frames, so one frame alone does not have it. Choose the "
             "whole scene.";
    if (pins_a_fault(open)) {
      return fmt::format(
          "{} has a fault here, and the case would pin it. For a case that fails until it is mended, choose "
          "\"Just no fault\".",
          title_of(lanes[lane]));
    }
    const bool cannot_fail =
        expecting == Expecting::no_fault && !whole_scene && verdict_on_show(open, lane) == Verdict::unjudged;
    return cannot_fail ? "This frame is unjudged, so the case could never fail. Pin its results instead."
                       : "";
  }

  bool operator()(Editor& editor) {
    const OpenScene& open = editor.open();
    const Look& look = editor.look;
    // A file that is dropped on the window can change the scene behind this.
    if (*is_exported || open.selected_box() == nullptr) return false;
    if (lane >= open.scene().lanes.size()) lane = 0;
    name_field(look, "Name", name, "what this case is about");
    heading(look, "What it holds");
    const std::string one_frame = fmt::format("Frame {}, cropped to the tiles that matter###frame",
                                              open.frame_name(open.frame_number()));
    if (ImGui::RadioButton(one_frame.c_str(), !whole_scene)) whole_scene = false;
    if (ImGui::RadioButton("The whole scene", whole_scene)) whole_scene = true;
    if (open.scene().lanes.size() > 1) {
      checkbox(
          "Every lane", all_lanes,
          "Otherwise only the selected lane and the one chosen below, with the reference if there is one.");
    }
    heading(look, "What it expects");
    choose_expectation(open);
    std::vector<std::string> titles;
    for (const Lane& one : open.scene().lanes) titles.push_back(title_of(one));
    choice_field(look, "Lane", titles, lane);
    tooltip("The lane whose result is expected, whose start a single frame takes, and that a test is for.");
    heading(look, "As");
    // A test is there to fail until the solver is mended.
    if (choose_form(look) && test && pins_a_fault(open)) expecting = Expecting::no_fault;
    if (const std::string words = caution(open); !words.empty()) warning_text(look, without_flags(words));

    const bool may_run = !titles.empty() && open.may_run(open.scene().lanes[lane]);
    const auto pressed = dialog_buttons(look, {"Export...", "Cancel"}, first_if(may_run));
    if (pressed == 0U) {
      const std::string extension(test ? row_of(test_form_infos, *test).extension : ".scene.json");
      choose_file(editor, {"Export the case", "Export", suggested_file(editor, extension), extension},
                  [options = *this](Editor& on, const Path& path) { options.write(on, path); });
    }
    return pressed != 1U;
  }
};

}  // namespace

void open_export_dialog(Editor& editor) {
  const OpenScene& open = editor.open();
  ExportDialog dialog{open.scene().name, open.lane_index(), spans_frames(open, open.lane_index())};
  if (const Lane* lane = open.selected_lane()) {
    dialog.subject = lane->id;
    dialog.all_lanes = !leading_lane(open.scene());
    const Frame* frame = open.selected_frame();
    if (dialog.name.empty() && frame != nullptr)
      dialog.name = fmt::format("{}: {}", title_of(*lane), name_of(frame->judgement.verdict));
  }
  if (dialog.pins_a_fault(open) && runs_code(*open.selected_lane())) dialog.expecting = Expecting::no_fault;
  editor.dialogs.push_front({"Export case", dialog});
}

}  // namespace tilescope
