#include "geometry/cell_stack.hpp"

#include <fmt/format.h>

#include "scene/shapes.hpp"
#include "tilescope/limits.hpp"

namespace tilescope {
namespace {

/// The same for the cuts of one slope at different places, which differ by rounding.
std::string fingerprint(const Shape& shape) {
  std::string text = shape.name + '\0';
  for (const Piece& piece : shape.pieces) {
    std::vector<std::array<long long, 2>> points;
    for (const Vec2 point : piece.points)
      points.push_back({std::llround(point.x * 1e11), std::llround(point.y * 1e11)});
    std::sort(points.begin(), points.end());
    text += {piece.one_way ? '-' : '#', static_cast<char>(points.size())};
    text.append(reinterpret_cast<const char*>(points.data()), points.size() * sizeof points[0]);
  }
  return text;
}

/// Whether they are all one-way, and their tops make the whole top of the cell.
bool make_one_way_tile(const std::vector<Piece>& pieces) {
  std::vector<std::pair<double, double>> tops;
  for (const Piece& piece : pieces) {
    const Box bounds = box_of(bounds_of_points(piece.points));
    const Polygon top = clipped(piece.points, Axis::y, 0, 0);
    if (!piece.one_way || top.empty() || box_of(bounds_of_points(top)).size.x < bounds.size.x) return false;
    tops.emplace_back(bounds.at.x, bounds.end().x);
  }
  std::sort(tops.begin(), tops.end());
  double reached = 0;
  for (const auto& [from, to] : tops) {
    if (from <= reached + least_area) reached = std::max(reached, to);
  }
  return reached >= 1 - least_area;
}

}  // namespace

CellStack::CellStack(const CellRange& extent, WorkBudget& budget)
    : extent_(extent),
      budget_(&budget),
      tiles_(static_cast<std::size_t>(extent.x.count() * extent.y.count())) {}

CellStack::Content CellStack::content_of(Shape shape) {
  // Far past what a map can hold, nothing more is worth the work.
  if (shape.pieces.size() > 4 * limits::shape_pieces) return {};
  std::vector<Polygon> walls;
  double area = 0;
  for (const Piece& piece : shape.pieces) {
    if (piece.one_way) continue;
    walls.push_back(piece.points);
    area += std::abs(signed_area(piece.points));
  }
  if (area > 1 - 1e-6 && covers(walls, rectangle_outline(unit_square).points, *budget_)) return {Tile::solid};
  if (make_one_way_tile(shape.pieces)) return {Tile::one_way};
  if (shapes_.size() >= 16 * limits::shapes) return {};
  const auto [entry, is_new] =
      places_.try_emplace(fingerprint(shape), static_cast<std::uint32_t>(shapes_.size()));
  if (is_new) shapes_.push_back(std::move(shape));
  return {Tile::unknown, entry->second};
}

Stamp CellStack::stamp_of(const Cuts& cuts, const std::string& name, bool is_bare) {
  Stamp stamp;
  for (const CellRange& cells : cuts.whole)
    stamp.tiles.emplace_back(cells, is_bare ? Tile::unknown : Tile::solid);
  const bool is_one_cell = cuts.whole.empty() && cuts.pieces.size() == 1;
  for (const auto& [cell, pieces] : cuts.pieces) {
    const Content content = is_bare ? Content{} : content_of({is_one_cell ? name : "", pieces});
    if (content.shape) stamp.shapes.emplace_back(cell, *content.shape);
    if (!content.shape) stamp.tiles.emplace_back(range_of(cell), content.tile);
  }
  return stamp;
}

void CellStack::lay(const Stamp& stamp, Cell shift) {
  for (const auto& [cells, kind] : stamp.tiles) {
    const CellRange inside = intersection(shifted(cells, shift), extent_);
    budget_->spend(static_cast<std::size_t>(inside.x.count() * inside.y.count()) + 1);
    for_each_cell(inside, [&, tile = kind](Cell cell) { lay(cell, tile); });
  }
  budget_->spend(6 * stamp.shapes.size());
  for (const auto& [cell, shape] : stamp.shapes) {
    if (contains(extent_, cell + shift))
      laid_.emplace_back(static_cast<std::uint32_t>(cell_offset(extent_, cell + shift)), shape);
  }
}

CellStack::Content CellStack::merged(const std::vector<std::uint32_t>& shapes, bool over_one_way) {
  if (shapes.size() == 1 && !over_one_way) return {Tile::unknown, shapes[0]};
  Shape all;
  if (over_one_way) all.pieces.push_back(rectangle_piece({0, 0}, {1, 0.25}, true));
  for (const std::uint32_t shape : shapes)
    all.pieces.insert(all.pieces.end(), shapes_[shape].pieces.begin(), shapes_[shape].pieces.end());
  budget_->spend(64 * all.pieces.size());
  return content_of(std::move(all));
}

Map CellStack::finish(const Layout& layout) {
  std::sort(laid_.begin(), laid_.end());
  laid_.erase(std::unique(laid_.begin(), laid_.end()), laid_.end());
  std::array<std::map<std::vector<std::uint32_t>, Content>, 2> known;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> shaped;
  std::vector<std::uint32_t> here;
  for (auto entry = laid_.begin(); entry != laid_.end();) {
    const std::uint32_t offset = entry->first;
    for (here.clear(); entry != laid_.end() && entry->first == offset; ++entry) here.push_back(entry->second);
    Tile& tile = tiles_[offset];
    if (tile == Tile::solid || tile == Tile::unknown) continue;
    const auto [content, is_new] = known[tile == Tile::one_way ? 1 : 0].try_emplace(here);
    if (is_new) content->second = merged(here, tile == Tile::one_way);
    tile = content->second.tile;
    if (content->second.shape) shaped.emplace_back(offset, *content->second.shape);
  }

  Map map(size_of(extent_), layout, tiles_);
  std::vector<std::optional<ShapeId>> ids(shapes_.size());
  for (const auto& [offset, place] : shaped) {
    if (!ids[place] && map.shapes().size() < limits::shapes) {
      Shape shape = shapes_[place];
      const bool is_named = !shape.name.empty() && !stock_shape(shape.name);
      if (!is_named) shape.name = fmt::format("shape {}", map.shapes().size() + 1);
      ids[place] = map.add_shape(is_named ? std::make_shared<const Shape>(shape) : as_stock_or_own(shape));
    }
    map.place({offset % map.size().x, offset / map.size().x}, ids[place].value_or(ShapeId::none));
  }
  return map;
}

}  // namespace tilescope
