// A small polygon editor for the scene's own shapes.
#include "editor/dialogs/dialogs.hpp"
#include "editor/tools/tools.hpp"
#include "geometry/transform.hpp"
#include "render/world_sketch.hpp"
#include "scene/ramp.hpp"
#include "tilescope/limits.hpp"

namespace tilescope {
namespace {

constexpr double largest_cell_view = 300;
constexpr double cell_view_margin = 14;
constexpr double point_grip = 9;
constexpr Index finest_grid_drawn = 32;

/// The steps across a cell.
using CellSnap = Titled<Index>;
constexpr std::array cell_snap_infos{
    CellSnap{2, "Halves"},      CellSnap{3, "Thirds"}, CellSnap{4, "Quarters"},       CellSnap{8, "Eighths"},
    CellSnap{16, "Sixteenths"}, CellSnap{32, "1/32"},  CellSnap{parts_of_cell, "Off"}};

bool is_shape_name_taken(const Map& map, const std::string& name, const ShapeRef& except) {
  const auto has_name = [&](const ShapeRef& other) {
    return other->name == name && !(except && *other == *except);
  };
  return std::ranges::any_of(map.shapes(), has_name) ||
         (stock_shape(name) && !(except && except->name == name));
}

std::string unused_shape_name(const Map& map) {
  for (int number = 1;; ++number) {
    if (std::string name = fmt::format("shape {}", number); !is_shape_name_taken(map, name, nullptr))
      return name;
  }
}

/// The place in `points` at which `point` lengthens the outline least.
std::size_t best_place_for(const std::vector<Vec2>& points, Vec2 point) {
  std::size_t best = 0;
  double least = HUGE_VAL;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Vec2 from = points[index];
    const Vec2 to = points[(index + 1) % points.size()];
    const double detour =
        straight_length(point - from) + straight_length(to - point) - straight_length(to - from);
    if (detour < least) best = index + 1;
    least = std::min(least, detour);
  }
  return best;
}

struct ShapeEditor {
  Shape shape;
  ShapeRef replaced;
  std::size_t piece_index = 0;
  std::size_t point_index = 0;
  bool is_dragging = false;
  Index steps = 8;

  std::vector<Vec2>& points() { return shape.pieces[piece_index].points; }

  void choose_piece(std::size_t index) {
    piece_index = index;
    point_index = 0;
  }

  static Vec2 on_screen(const Box& cell, Vec2 point) { return onto(cell)(point); }

  Vec2 snapped_pointer(const Box& cell) const {
    const auto count = static_cast<double>(ImGui::GetIO().KeyAlt ? parts_of_cell : steps);
    return per_axis([&](Axis axis) {
      const double part = (vec(ImGui::GetMousePos())[axis] - cell.at[axis]) / cell.size[axis];
      return std::round(std::clamp(part, 0.0, 1.0) * count) / count;
    });
  }

  void press(const Look& look, const Box& cell) {
    std::vector<Vec2>& all = points();
    const Vec2 wanted = snapped_pointer(cell);
    const auto held = std::ranges::find_if(all, [&](Vec2 point) {
      return point == wanted ||
             longest(on_screen(cell, point) - vec(ImGui::GetMousePos())) <= point_grip * look.scale;
    });
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
      if (held != all.end() && all.size() > 3) all.erase(held);
      point_index = 0;
    } else if (held != all.end()) {
      point_index = static_cast<std::size_t>(held - all.begin());
      is_dragging = true;
    } else if (all.size() < limits::piece_points) {
      point_index = best_place_for(all, wanted);
      all.insert(all.begin() + static_cast<std::ptrdiff_t>(point_index), wanted);
      is_dragging = true;
    }
  }

  void draw_grid(const Pen& pen, const Box& cell) const {
    pen.fill(pen.area(), pen.theme().outside);
    pen.fill(cell, pen.theme().canvas);
    for (Index line = 1; line < steps && steps <= finest_grid_drawn; ++line) {
      const double part = static_cast<double>(line) / static_cast<double>(steps);
      for (const Axis axis : axes)
        pen.line(on_screen(cell, oriented(axis, part, 0.0)), on_screen(cell, oriented(axis, part, 1.0)),
                 {pen.theme().grid, 1});
    }
    pen.outline(cell, {pen.theme().muted, 1});
  }

  void draw_pieces(const Pen& pen, const Box& cell) {
    const Theme& theme = pen.theme();
    for (const Piece& piece : shape.pieces) {
      const bool is_sound = piece_problem(piece).empty();
      if (is_sound) draw_shape(pen, cell, {"", {piece}});
      if (!is_sound) outline_piece(pen, cell, piece, {theme.of(Verdict::ejected), 2.5});
    }
    const Piece& chosen = shape.pieces[piece_index];
    if (piece_problem(chosen).empty()) outline_piece(pen, cell, chosen, {theme.accent, 1.5});
    for (std::size_t index = 0; index < points().size(); ++index) {
      pen.dot(on_screen(cell, points()[index]), 6, index == point_index ? theme.text : theme.window);
      pen.dot(on_screen(cell, points()[index]), 4.5, theme.accent);
    }
  }

  void draw_cell(const Look& look, Vec2 tile) {
    const Box area = free_area();
    const Viewport view{fitted({{}, tile}, area.size, cell_view_margin * look.scale), area};
    const Box cell = view.to_screen(Box{{}, tile});
    ImGui::InvisibleButton("points", im(area.size),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    if (ImGui::IsItemActivated()) press(look, cell);
    is_dragging = is_dragging && ImGui::IsItemActive() && ImGui::IsMousePosValid();
    if (is_dragging && ImGui::IsMouseDragging(ImGuiMouseButton_Left))
      points()[point_index] = snapped_pointer(cell);
    const Pen pen(look, area);
    draw_grid(pen, cell);
    draw_pieces(pen, cell);
  }

  void draw_fields(const Look& look) {
    name_field(look, "Name", shape.name);
    enum_field(look, "Snap to", cell_snap_infos, steps);
    heading(look, "Pieces");
    std::vector<std::string> names;
    for (const Piece& piece : shape.pieces)
      names.push_back(fmt::format("{}: {}", names.size() + 1, counted(piece.points.size(), "point")));
    if (std::size_t index = piece_index; choice_field(look, "Piece", names, index)) choose_piece(index);
    if (button("Add a piece", {}, shape.pieces.size() < limits::shape_pieces)) {
      shape.pieces.push_back(rectangle_piece({0.25, 0.25}, {0.75, 0.75}));
      choose_piece(shape.pieces.size() - 1);
    }
    ImGui::SameLine();
    if (button("Remove it", {}, shape.pieces.size() > 1)) {
      shape.pieces.erase(shape.pieces.begin() + static_cast<std::ptrdiff_t>(piece_index));
      choose_piece(0);
    }
    checkbox("One-way", shape.pieces[piece_index].one_way,
             "Only this piece's floors block, and only from above.");
    if (Vec2 point = points()[point_index]; pair_field(look, "Point", point))
      points()[point_index] = nearest_point({{}, {1, 1}}, point);
    tooltip("The marked point, in fractions of the cell from its top-left corner.");
    muted_text(look, "Drag a point to move it. A click adds one, and the right button removes one.");
  }

  std::string problem(const Map& map) const {
    for (std::size_t index = 0; index < shape.pieces.size(); ++index) {
      if (const std::string words = piece_problem(shape.pieces[index]); !words.empty())
        return fmt::format("Piece {}: {}.", index + 1, words);
    }
    if (shape.name.empty()) return "The shape needs a name.";
    return is_shape_name_taken(map, shape.name, replaced) ? "Another shape has that name." : "";
  }

  bool operator()(Editor& editor) {
    const Look& look = editor.look;
    OpenScene& open = editor.open();
    const float side = std::clamp(ImGui::GetMainViewport()->Size.y - scaled(look, 150), scaled(look, 100),
                                  scaled(look, largest_cell_view));
    child("cell", {side, side}, [&] { draw_cell(look, open.scene().map->layout().tile); });
    ImGui::SameLine(0, scaled(look, 14));
    child("fields", {0, side}, [&] { draw_fields(look); });
    // The room for it is always there, so that the dialog does not move under a drag.
    const std::string words = problem(*open.scene().map);
    child("problem", {0, 2 * ImGui::GetTextLineHeight()}, [&] {
      wrapped(words.empty() ? "Each piece is convex. Pieces may touch or overlap." : words,
              words.empty() ? look.theme->muted : look.theme->of(Verdict::ejected));
    });
    const std::optional<std::size_t> pressed =
        dialog_buttons(look, {"Save", "Cancel"}, first_if(words.empty()));
    if (pressed == 0U) {
      const auto saved = std::make_shared<const Shape>(shape);
      save_shape(open, saved, replaced);
      choose_shape(open, saved);
      editor.tab_wanted = LeftTab::map;
    }
    return !pressed;
  }
};

}  // namespace

void open_shape_editor(Editor& editor, ShapeEditing editing) {
  const ShapeRef chosen = editor.open().tools.shape;
  const bool is_copy = editing == ShapeEditing::copy;
  ShapeEditor state{*chosen, is_copy ? nullptr : chosen};
  if (is_copy) state.shape.name = unused_shape_name(*editor.open().scene().map);
  editor.dialogs.push_front({is_copy ? "New shape" : "Edit the shape", std::move(state), 610});
}

}  // namespace tilescope
