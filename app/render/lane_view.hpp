// Drawing a lane. The editor and `render` both do it with this.
#pragma once

#include "analysis/diagnosis.hpp"
#include "lint/flaw.hpp"
#include "play/lane_engine.hpp"
#include "render/grid_painter.hpp"
#include "render/sketch.hpp"

namespace tilescope {

struct TrailPoint {
  Vec2 center;
  Verdict verdict = Verdict::ok;
  bool is_after_jump = false;  ///< The game put the box somewhere else before this frame.
};

struct NamedFrame {
  std::string_view name;
  const Frame* frame = nullptr;
};

/// What one lane shows of one frame. It borrows its frames and trace.
struct LaneView {
  std::string title;
  std::size_t number = 0;
  NamedFrame chosen{};  ///< The box that is explained. Without a frame, `status` says why.
  std::string status{};
  const Trace* trace = nullptr;
  const Diagnosis* diagnosis = nullptr;  ///< Of that box's fault, once it is known.
  std::size_t events_shown = SIZE_MAX;
  std::vector<NamedFrame> others{};
  std::vector<TrailPoint> trail{};
  bool disagrees = false;
  bool is_bystander =
      false;  ///< It is the level that is in question, and an "ok" would read as a verdict on that.
  bool is_reference = false;  ///< It is there to show a right result, so it is the other lane that differs.
  bool selected = false;
  const FaultPicture* faults = nullptr;
  std::size_t frame_number = 0;  ///< The one that `chosen` was asked for, which may be behind the editor's.
  bool has_ended = false;        ///< The box's run is over, and solids move on without it.
  Solids logged_solids{};
  const FlawMark* mark = nullptr;  ///< Of the flaw in the level that the scene shows, if any.
};

/// What the lanes share.
struct MapBackground {
  const GridPainter& painter;
  const Scene& scene;
  const MapPicture& picture;
  Overlays overlays;
  ArtView art = ArtView::both;
  std::size_t frame_number = 1;
};

/// Those that are null have none.
bool has_fault(const std::vector<const Frame*>& frames);
/// The verdict with the kind of its step, unless that is a move: "dropped by 1 px in the ride".
std::string outcome_words(const Frame& frame);

/// What a lane's header and the Why panel say of a frame first.
struct Headline {
  std::string words;
  Colour colour = 0;
};

/// The verdict, unless a check has found a bug in the game loop on a frame with no fault. `diagnosis` may be
/// null.
Headline headline_of(const Theme& theme, const Frame& frame, const Diagnosis* diagnosis);
/// For a sound move into a flaw of the level, which "ok" would belie.
Headline headline_of(const Theme& theme, const FlawMark& mark);

/// The frame that `run` was asked for. `number` is the lane's place, from 0.
LaneView view_of(const LaneRun& run, const Lane& lane, std::size_t number);

/// `spare` is the width to leave free at the right.
void draw_lane_header(const Pen& pen, const Box& place, const LaneView& lane, double spare = 0);

/// These return the sketch with its labels still to be drawn, so that the caller can add to it.
Sketch draw_lane(const Pen& pen, const Viewport& view, const MapBackground& background, const LaneView& lane);
/// All lanes' results on one canvas, with the trace of the selected one.
Sketch draw_lanes_overlaid(const Pen& pen, const Viewport& view, const MapBackground& background,
                           const std::vector<LaneView>& lanes);

// lane_layout.cpp

/// What the lanes are to be laid out for.
struct LaneRoom {
  Vec2 size;
  std::size_t lanes = 1;
  double scale = 1;  ///< Of the interface.
};

double header_height(double scale);
/// The number of columns in which `subject` is drawn largest: one for rows, or as many as there are lanes. A
/// layout that is nearly as good as the best is kept, if `present` gives one.
std::size_t best_columns(const LaneRoom& room, Vec2 subject, std::size_t present = 0);
/// How many of the lanes can be shown at once, each large enough to read. It is at least 1.
std::size_t lanes_that_fit(const LaneRoom& room);
/// A box for each lane, with its header, row by row from `corner`.
std::vector<Box> lane_boxes(Vec2 corner, const LaneRoom& room, std::size_t columns);

}  // namespace tilescope
