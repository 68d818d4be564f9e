#include "editor/editor.hpp"

#include "base/error.hpp"
#include "editor/widgets.hpp"
#include "external/external.hpp"

namespace tilescope {
namespace {

constexpr std::size_t most_decisions = 400;

/// Consent is for the code, whatever its options.
std::string consent_key(Lane lane) {
  set_option(lane, "substep", std::nullopt);
  return identity_of(lane);
}

void sync_document(Editor& editor) {
  if (editor.runnable && editor.synced_revision == editor.document.revision()) return;
  editor.synced_revision = editor.document.revision();
  Scene scene = editor.scene();
  for (Lane& lane : scene.lanes) lane.trusted = is_trusted(editor, lane);
  editor.frame_total = 1;
  for (const SceneBox& box : scene.boxes) editor.frame_total = std::max(editor.frame_total, frame_count(box));
  editor.frames_played = frames_that_fit(scene);
  editor.runnable = std::make_shared<const Scene>(std::move(scene));

  const MapVersions& maps = editor.document.maps();
  if (editor.pictured_map != maps.version())
    editor.picture.set_map(*maps.current(), maps.changed_since(editor.pictured_map));
  editor.pictured_map = maps.version();
  editor.tools.region = intersection(editor.tools.region, maps.current()->cells());
}

}  // namespace

Editor::Editor(EditorSetup given, const Fonts& fonts, Wake waker)
    : setup(std::move(given)),
      wake(std::move(waker)),
      look{&dark_theme(), fonts},
      make_stepper(
          stepper_factory({setup.program, [this](const std::string& lane,
                                                 std::string_view text) { output.add(lane, text); }})),
      runs(make_stepper, wake),
      autosave(setup.config) {}

void sync(Editor& editor) {
  sync_document(editor);
  View& view = editor.view;
  const auto keep_within = [](std::size_t& index, std::size_t count) {
    index = std::min(index, std::max<std::size_t>(count, 1) - 1);
  };
  keep_within(view.box, editor.scene().boxes.size());
  keep_within(view.lane, editor.scene().lanes.size());
  view.frame = std::clamp<std::size_t>(view.frame, 1, editor.frame_total);
  editor.runs.update({editor.runnable, view.box, view.frame});

  const std::shared_ptr<const Trace> trace =
      editor.runs.lanes().empty() ? nullptr : editor.runs.lanes()[view.lane].run->trace;
  if (trace != editor.explained)
    editor.decisions = trace ? explain(*trace, most_decisions) : std::vector<Decision>();
  editor.explained = trace;
  if (view.decision && *view.decision > editor.decisions.size()) view.decision.reset();
}

const SceneBox* selected_box(const Editor& editor) {
  return editor.view.box < editor.scene().boxes.size() ? &editor.scene().boxes[editor.view.box] : nullptr;
}

const Frame* selected_frame(const Editor& editor) {
  const std::vector<LiveLane>& lanes = editor.runs.lanes();
  if (editor.view.lane >= lanes.size() || selected_box(editor) == nullptr) return nullptr;
  return lanes[editor.view.lane].run->frame(editor.view.box, editor.view.frame);
}

void seek(Editor& editor, Index frame) {
  editor.view.frame =
      static_cast<std::size_t>(std::clamp<Index>(frame, 1, static_cast<Index>(editor.frame_total)));
  editor.view.decision.reset();
  editor.playback.mode = Playback::Mode::paused;
}

void edit(Editor& editor, const std::string& label, const std::function<void(Scene&)>& change) {
  try {
    if (const std::size_t dropped = editor.document.edit(label, change); dropped > 0)
      say(editor, fmt::format("Dropped {} of frames that are gone; Ctrl+Z undoes that.",
                              counted(dropped, "expectation")));
  } catch (const Error& error) {
    // The digits typed so far were taken, but they are not what was meant.
    if (editor.typing) editor.document.cancel_gesture();
    say(editor, fmt::format("Not changed: {}", error.what()));
  }
}

void edit_box(Editor& editor, const std::string& label, const std::function<void(SceneBox&)>& change) {
  if (selected_box(editor) != nullptr)
    edit(editor, label, [&](Scene& scene) { change(scene.boxes[editor.view.box]); });
}

void finish_typing(Editor& editor, Finish work) {
  if (!editor.typing) return work(editor);
  editor.after_typing.push_back(std::move(work));
}

void say(Editor& editor, std::string message) {
  editor.message = std::move(message);
  editor.message_time = Clock::now();
}

void show_error(Editor& editor, const std::string& message) {
  ask(editor, "That did not work", message, {{"OK", {}}});
}

bool attempt(Editor& editor, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::bad_alloc&) {
    show_error(editor, "There is not enough memory for that.");
  } catch (const std::exception& error) {
    show_error(editor, error.what());
  }
  return false;
}

void start_job(Editor& editor, std::string title, std::function<Finish(const std::stop_token&)> work) {
  std::packaged_task<Finish(const std::stop_token&)> task(std::move(work));
  std::future<Finish> result = task.get_future();
  editor.jobs.push_back(
      {std::move(title), std::move(result),
       std::jthread([run = std::move(task), wake = editor.wake](const std::stop_token& stop) mutable {
         lower_thread_priority();
         run(stop);
         wake();
       })});
}

void finish_jobs(Editor& editor) {
  for (auto job = editor.jobs.begin(); job != editor.jobs.end();) {
    if (job->result.wait_for(Clock::duration()) != std::future_status::ready) {
      ++job;
      continue;
    }
    attempt(editor, [&] { job->result.get()(editor); });
    job = editor.jobs.erase(job);
  }
}

bool is_trusted(const Editor& editor, const Lane& lane) {
  return !runs_code(lane) || editor.trusted.contains(consent_key(lane));
}

void trust(Editor& editor, const Lane& lane) {
  editor.trusted.insert(consent_key(lane));
  editor.runnable = nullptr;
}

}  // namespace tilescope
