// The editor's state, as plain data that the panels and tools work on.
#pragma once

#include <list>
#include <set>

#include "editor/autosave.hpp"
#include "editor/runs.hpp"
#include "editor/settings.hpp"
#include "editor/solver_output.hpp"
#include "hunt/hunt.hpp"
#include "scene/explain.hpp"
#include "scene/tile_shapes.hpp"

namespace tilescope {

struct Editor;

/// Each lane has a thread, and needs room.
inline constexpr std::size_t most_lanes = 256;

struct EditorSetup {
  Path program;
  Path config;
};

enum class FaultView : std::uint8_t { off, by_verdict, disagreement };

/// What is on show. None of it is in the document.
struct View {
  Camera camera;
  bool fit_wanted = true;  ///< Stays set, and follows the window's size, until the user takes over.
  std::size_t frame = 1;
  std::size_t followed_frame = 1;  ///< The last frame that the camera went after.
  std::optional<std::size_t>
      decision;  ///< How many of the selected lane's decisions are shown; absent for all.
  std::size_t box = 0;
  std::size_t lane = 0;
  FaultView faults = FaultView::off;
  std::vector<Viewport> canvases;
  std::optional<Vec2> pointer;   ///< In the world, when it is over a canvas.
  std::optional<Cell> lit_cell;  ///< The tile of the row under the pointer in the Why panel.
  std::string pointer_note;
  std::size_t timeline_frame = 1;  ///< The last frame that the timeline went after.
  double timeline_first = 0;
  double timeline_span = 0;  ///< In frames; 0 shows the whole run.
};

enum class Tool : std::uint8_t { select, add_box, brush, line, rectangle, fill, region, bits };

struct Drag {
  enum class Kind : std::uint8_t { pan, move_box, resize_box, aim, new_box, paint, mark_region, move_region };

  Kind kind = Kind::pan;
  std::size_t canvas = 0;
  Vec2 from{};       ///< Where the pointer went down, in the world.
  Box box{};         ///< The box as it was then.
  Vec2 move{};       ///< And its move.
  Pair<int> edge{};  ///< The handle: -1, 0 or 1 on each axis.
  Tile tile = Tile::solid;
  std::optional<Cell> last_cell{};
  CellRange region{};
  bool started = false;  ///< The pointer has moved far enough to mean it.
};

struct Tools {
  Tool tool = Tool::select;
  Tile tile = Tile::solid;
  std::optional<Drag> drag;
  CellRange region;
};

struct Playback {
  enum class Mode : std::uint8_t { paused, replaying, driving };

  Mode mode = Mode::paused;
  double speed = 1;
  double frames_owed = 0;
  std::size_t checked = 0;   ///< The frames up to this one have been looked at for a reason to pause.
  double hands_on_keys = 0;  ///< Seconds until the keys that drove the box mean editing again.
  Keys tapped = 0;           ///< Keys pressed since the last frame, so that a quick tap is not lost.
};

/// The open scene's files, and whether they have changed on disk.
struct Files {
  Path path;             ///< Empty until it has been saved.
  FileStamp stamp;       ///< When it was opened or saved.
  FileStamp seen_stamp;  ///< When it was last looked at.
  bool changed_on_disk = false;
  std::vector<std::pair<Path, FileStamp>> source_stamps;
  bool source_changed = false;
  std::map<std::string, std::vector<FileStamp>> solver_stamps;
};

struct LaneHunt {
  std::string title;
  HuntReport report{};
  std::string error{};
};

/// The scene that was left to look at a finding.
struct LeftScene {
  Scene scene;
  Origin origin;
  bool edited = false;
  std::set<std::string> trusted;
};

struct HuntState {
  HuntOptions options{.moves = 300000};
  bool follow_box = true;
  bool generated = false;
  std::shared_ptr<HuntProgress> progress{};  ///< Null when no hunt is running.
  std::stop_source stop{};
  Clock::time_point started{};
  std::string running_lane{};
  HuntOptions reported_options{};
  std::string reported_place{};
  std::vector<LaneHunt> reports{};
  std::optional<LeftScene> left{};
};

/// `draw` returns false to close it.
struct Dialog {
  std::string title;
  std::function<bool(Editor&)> draw;
  double width = 460;
};

/// Work on another thread. What it returns is then run on the window's.
using Finish = std::function<void(Editor&)>;

struct Job {
  std::string title;
  std::future<Finish> result;
  std::jthread thread;
};

struct Editor {
  Editor(EditorSetup given, const Fonts& fonts, Wake waker);

  const Scene& scene() const { return document.scene(); }
  const Theme& theme() const { return *look.theme; }

  EditorSetup setup;
  Wake wake;
  Settings settings;
  Look look;
  Document document;
  Files files;
  View view;
  Tools tools;
  TileGrid copied;
  Playback playback;
  HuntState hunt;
  bool quit = false;
  bool typing = false;               ///< A text field has the keyboard.
  std::vector<Finish> after_typing;  ///< Waits a frame, for the field to hand over what is in it.

  std::string message;
  Clock::time_point message_time;
  std::list<Dialog> dialogs;  ///< The first is on show.
  std::set<std::string> trusted;
  SolverOutput output;
  StepperFactory make_stepper;

  // Derived from the document by sync().
  std::shared_ptr<const Scene> runnable;
  std::uint64_t synced_revision = 0;
  std::uint64_t pictured_map = 0;
  std::size_t frame_total = 1;
  std::size_t frames_played = SIZE_MAX;  ///< No box is played past this frame, for lack of memory.
  std::shared_ptr<const Trace> explained;
  std::vector<Decision> decisions;

  GridPainter painter;
  MapPicture picture;
  Runs runs;
  Autosave autosave;
  std::list<Job> jobs;
};

/// Brings everything derived up to date with the document and the view. Cheap if nothing has changed.
void sync(Editor& editor);

/// Null if there is none.
const SceneBox* selected_box(const Editor& editor);
const Frame* selected_frame(const Editor& editor);
void seek(Editor& editor, Index frame);

/// An edit that would break a limit changes nothing, and the status bar says why.
void edit(Editor& editor, const std::string& label, const std::function<void(Scene&)>& change);
void edit_box(Editor& editor, const std::string& label, const std::function<void(SceneBox&)>& change);

/// Runs `work` once any field that is being typed in has taken effect.
void finish_typing(Editor& editor, Finish work);

void say(Editor& editor, std::string message);
void show_error(Editor& editor, const std::string& message);
/// Shows any Error in a dialog. Returns whether there was none.
bool attempt(Editor& editor, const std::function<void()>& work);
void start_job(Editor& editor, std::string title, std::function<Finish(const std::stop_token&)> work);
void finish_jobs(Editor& editor);

bool is_trusted(const Editor& editor, const Lane& lane);
void trust(Editor& editor, const Lane& lane);

}  // namespace tilescope
