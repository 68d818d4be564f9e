// What the user sees of an open scene, and is doing with it. None of it is in the document.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "editor/state/problem_ref.hpp"
#include "editor/tools/shuttle.hpp"
#include "platform/path.hpp"
#include "render/art_view.hpp"
#include "render/overlays.hpp"
#include "render/viewport.hpp"
#include "scene/scene.hpp"
#include "scene/shapes.hpp"
#include "scene/tile_shapes.hpp"

namespace tilescope {

enum class FaultView : std::uint8_t { off, by_verdict, disagreement };

/// What the camera is fitted to. It follows the window's size until the user takes over.
enum class Framing : std::uint8_t { level, event, by_hand };

struct SavedCamera {
  Camera camera;
  Framing framing = Framing::level;
};

struct View {
  Camera camera;
  Framing framing = Framing::level;
  std::size_t followed_frame = 1;     ///< The last frame that the camera went after.
  std::uint64_t framed_revision = 0;  ///< Of the document, when an event was framed.
  Vec2 subject{1, 1};                 ///< The size of what was last fitted, which the lanes are laid out for.
  std::optional<Box> wanted_area;     ///< It is kept fitted as the layout settles, until the camera is moved.
  Camera area_camera;                 ///< Where that left the camera.
  std::optional<SavedCamera>
      before_pause;  ///< Before playback or a followed game stopped, and it closed in on a fault.
  bool wants_playable_zoom = false;  ///< Once, as a game begins to be followed.
  bool shows_worst = false;  ///< The last jump was to a worst fault, so another goes to the next worst.
  std::size_t columns = 0;
  bool is_maximized = false;  ///< Only the selected lane is shown.
  FaultView faults = FaultView::off;
  ArtView art = ArtView::both;  ///< With `both`, the settings may still hide the art.
  std::vector<Viewport> canvases;
  std::size_t first_lane = 0;                ///< That of the first canvas. The others follow in order.
  std::size_t lanes_shown = 0;               ///< How many have a header.
  Overlays overlays_used;                    ///< Those that have had something to show in this scene.
  std::optional<Vec2> pointer;               ///< In the world, when it is over a canvas.
  std::optional<Cell> lit_cell;              ///< The tile of the row under the pointer in the Why panel.
  std::optional<ProblemRef> lit_problem;     ///< The one whose card is under the pointer.
  std::optional<PlaceRef> clicked_place;     ///< That of a card or a pin, until the shell opens it.
  std::optional<std::string> clicked_level;  ///< Another of the project's, likewise.
  std::optional<std::pair<Path, int>> clicked_line;  ///< To open in the user's own editor, likewise.
  bool hides_why = false;   ///< A level has that panel's room, until the user asks for it or compares.
  bool was_narrow = false;  ///< The window, on the last frame.
  bool shows_slope_advice = true;
  // These two follow the scene only between drags, since they move the canvas under the pointer.
  bool lacks_slope_lane = false;
  bool has_one_frame = true;
  std::string pointer_note;
  std::size_t timeline_frame = 1;  ///< The last frame that the timeline went after.
  std::size_t timeline_lane = 0;   ///< And the last lane.
  std::size_t timeline_top = 0;    ///< The lane in its first row.
  std::size_t timeline_rows = 0;
  double timeline_first = 0;
  double timeline_span = 0;          ///< In frames; 0 shows the whole run.
  std::vector<std::string> plotted;  ///< The game's values that the timeline plots, by name.
  /// Of a solver with many options, those that have a field in the Lanes tab. One stays when it is unset.
  std::set<std::pair<LaneId, std::size_t>> options_listed;
};

enum class Tool : std::uint8_t {
  select,
  add_box,
  add_solid,
  brush,
  line,
  ramp,
  rectangle,
  fill,
  region,
  bits
};

struct ToolInfo {
  enum class Work : std::uint8_t { boxes, paints, cells };  ///< `cells` picks cells without painting them.

  Tool value;
  Work work;
  std::string_view hint = "Drag to paint. The right button erases, and the middle one pans.";
};

inline constexpr std::array tool_infos{
    ToolInfo{Tool::select, ToolInfo::Work::boxes,
             "Drag a box, a handle, or the dot at its arrow's tip. Drag the ground to pan; the wheel zooms."},
    ToolInfo{Tool::add_box, ToolInfo::Work::boxes, "Drag out a new box, or click for one of the usual size."},
    ToolInfo{Tool::add_solid, ToolInfo::Work::boxes,
             "Drag out a crate or a platform, or click for one of the usual size."},
    ToolInfo{Tool::brush, ToolInfo::Work::paints},
    ToolInfo{Tool::line, ToolInfo::Work::paints},
    ToolInfo{Tool::ramp, ToolInfo::Work::paints,
             "Drag along the ramp's top. Shift makes it a ceiling, and Alt frees its height."},
    ToolInfo{Tool::rectangle, ToolInfo::Work::paints},
    ToolInfo{Tool::fill, ToolInfo::Work::paints},
    ToolInfo{Tool::region, ToolInfo::Work::cells,
             "Drag to mark tiles, and drag the marked ones to move them. Ctrl+C copies them as text."},
    ToolInfo{
        Tool::bits, ToolInfo::Work::cells,
        "Click a side of a wall to flip its bit; the right button restores it. Only push bits read these."}};

/// What a painting tool puts in a cell.
struct Paint {
  Tile tile = Tile::solid;
  ShapeRef shape{};  ///< With one, the tile is Tile::unknown.
};

struct Drag {
  enum class Kind : std::uint8_t {
    pan,
    move_box,
    resize_box,
    round_box,
    aim,
    new_box,
    lay_path,
    paint,
    mark_region,
    move_region
  };

  Kind kind = Kind::pan;
  std::size_t canvas = 0;
  Vec2 from{};               ///< Where the pointer went down, in the world.
  Box box{};                 ///< The box as it was then.
  Vec2 move{};               ///< And its move.
  Shuttle path{};            ///< Or a solid's path.
  bool is_of_solid = false;  ///< It is about the selected solid, and not a box.
  Pair<int> edge{};          ///< The handle: -1, 0 or 1 on each axis.
  Paint paint{};
  std::optional<Cell> last_cell{};
  CellRange region{};
  std::shared_ptr<const TileGrid> covered{};  ///< What that region lay on.
  bool started = false;                       ///< The pointer has moved far enough to mean it.
};

/// What marked tiles have been moved or pasted onto. It comes back when they go on.
struct CoveredTiles {
  std::shared_ptr<const TileGrid> tiles{};
  CellRange region{};
  std::uint64_t map_version = 0;  ///< After any other change to the map, they are gone for good.
};

/// A path as it was typed or dragged. Its moves round its speed, and with no reach they keep nothing of it.
struct LaidPath {
  std::string solid;
  Shuttle path;
  SharedList<Vec2> moves;
};

struct Tools {
  Tool tool = Tool::select;
  Tile tile = Tile::solid;  ///< Tile::unknown paints `shape`.
  ShapeRef shape = stock_shape("up45");
  std::optional<Drag> drag;
  CellRange region;
  CoveredTiles covered;
  std::optional<LaidPath> laid;
  std::optional<std::size_t> solid;  ///< The selected one. It may be gone after an undo.
};

struct Playback {
  enum class Mode : std::uint8_t { paused, replaying, driving };

  Mode mode = Mode::paused;
  double frames_owed = 0;
  std::size_t checked = 0;  ///< The frames up to this one have been looked at for a reason to pause.
  double seconds_until_shortcuts = 0;  ///< The keys that drove the box do not mean editing until then.
  bool tapped_crouch = false;
  Keys touched = 0;  ///< Those on the screen that are held.
  Keys tapped = 0;   ///< Keys pressed since the last frame, so that a quick tap is not lost.

  bool is_paused() const { return mode == Mode::paused; }
  bool is_driving() const { return mode == Mode::driving; }
  void pause() { mode = Mode::paused; }
};

}  // namespace tilescope
