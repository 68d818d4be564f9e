// The parts of the window. Each draws into the present ImGui window, and shell/layout.cpp places them.
#pragma once

#include "editor/actions/actions.hpp"
#include "editor/state/problem_list.hpp"
#include "editor/state/scripts.hpp"
#include "editor/state/settings.hpp"
#include "editor/state/solver_output.hpp"
#include "editor/state/tour.hpp"

namespace tilescope {

void draw_toolbar(const Look& look, Actions& actions, Snap& snap);
/// For a scene that follows a log: the row above its lanes, which says what is on show.
void draw_following_row(const OpenScene& open, const Look& look, Actions& actions);
/// The game's own values on the frame on show, for the Why panel. A click on a number plots it.
void draw_game_values(OpenScene& open, const Look& look);
void draw_boxes_panel(OpenScene& open, const Look& look, Actions& actions);
/// For the selected solid, in the Boxes tab.
void draw_solid_fields(OpenScene& open, const Look& look);
/// The size and the radius of a box or a solid. Returns whether either was typed.
bool shape_fields(const Look& look, Box& box);
void draw_lanes_panel(OpenScene& open, const Look& look, Actions& actions);
/// The top of the Map tab.
void draw_shape_palette(OpenScene& open, const Look& look, Actions& actions);
void draw_map_panel(OpenScene& open, const Look& look, Actions& actions);
/// `hunted` is the scene that a hunt would be in.
void draw_hunt_panel(const OpenScene& hunted, const Look& look, Actions& actions, HuntSettings& settings,
                     HuntSession* hunt);
/// Those that start a hunt, or else its progress. `hunt` may be null.
void draw_hunt_buttons(const OpenScene& hunted, const Look& look, Actions& actions, HuntSession* hunt);
void draw_tour(const Look& look, Actions& actions, TourStep& step);

enum class Note : std::uint8_t { shown, hidden };

/// `open` is the scene on show, which may be a finding on top of `own`.
void draw_banners(const OpenScene& own, OpenScene& open, const Look& look, Actions& actions, Note note);

/// Why a lane has no frame on show.
std::string lane_status(const OpenScene& open, const LiveLane& live);

inline ArtView art_view_of(const View& view, const Settings& settings) {
  return view.art == ArtView::both && !settings.show_art ? ArtView::collision : view.art;
}

/// What the canvases show besides the scene.
struct CanvasExtras {
  const Settings& settings;
  const GridPainter& painter;
  const ProblemList& pinned;
  const HuntSession* hunt = nullptr;  ///< Null if there is none.
  const Exploration* explored = nullptr;
};

void draw_canvases(OpenScene& open, const Look& look, Actions& actions, const CanvasExtras& extras);
void draw_why_panel(OpenScene& open, const Look& look, Actions& actions);
/// The lane that the Source panel shows: the selected one if it is a script that may run, else the first
/// such. So the panel stays, and the canvases keep their size, when another lane is clicked.
std::optional<std::size_t> script_lane(const OpenScene& open);
void draw_source_panel(OpenScene& open, const Look& look, Actions& actions, Scripts& scripts);
/// Whether a problem of the followed log has lines, so that the Source panel has something to show for it.
bool has_game_source(const OpenScene& open);
/// Whether it shows those, and not a script. It shows a script while that one's lane is selected.
bool shows_game_source(const OpenScene& open);
void draw_game_source(OpenScene& open, const Look& look, Scripts& scripts);
void draw_explored_source(OpenScene& open, const Look& look, Scripts& scripts, const Problem& problem,
                          const GameSpec& game);
void draw_own_editor_button(OpenScene& open, const Path& file, int line);
void draw_log_panel(const Look& look, SolverOutput& output);
/// Leads to the lanes that there is no room for, if any. The legend goes on from where it ends.
void draw_lane_pager(OpenScene& open, const Look& look);
/// It lists the overlays that are `used` or switched off.
void draw_legend(const Look& look, Overlays& overlays, const Overlays& used);
/// The legend's entries as the items of a menu.
void draw_overlay_items(Overlays& overlays);
void draw_transport(OpenScene& open, const Look& look, Settings& settings, Actions& actions);
/// For where there is no timeline.
void draw_short_transport(OpenScene& open, const Look& look, Actions& actions);
/// Over the corners of `area`, while the box is driven. `fingers` are where the screen is touched.
void draw_driving_keys(OpenScene& open, const Look& look, const Box& area, const std::vector<Vec2>& fingers);
void draw_timeline(OpenScene& open, const Look& look);
/// `work` is what goes on in the background, if anything.
void draw_status_bar(const OpenScene& open, const Look& look, const std::string& work);

}  // namespace tilescope
