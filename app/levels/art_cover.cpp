#include "levels/art_cover.hpp"

#include "base/pause.hpp"

namespace tilescope {
namespace {

/// A picture that is used less often than this may be in the open by chance.
constexpr std::size_t least_backdrop_uses = 8;
/// A tile that is stretched over more cells than this is a backdrop in any case.
constexpr Index most_cells_drawn = 1024;

/// A picture that cannot be read may show anything.
bool is_blank(const TilePicture& picture) {
  const std::optional<Box> patch = patch_of(picture);
  if (!patch) return !picture.sheet;
  const Image& image = picture.sheet->image();
  for (auto y = static_cast<int>(patch->at.y); y < patch->end().y; ++y) {
    for (auto x = static_cast<int>(patch->at.x); x < patch->end().x; ++x) {
      if (image.pixels[image.offset(x, y)][3] > 0) return false;
    }
  }
  return true;
}

}  // namespace

std::size_t ArtCover::KindHash::operator()(const Kind& kind) const {
  const auto& [layer, sheet, index, left, top] = kind;
  const auto whole = [](double value) { return static_cast<std::size_t>(std::clamp(value, 0.0, 1e6)); };
  return ((layer * 8191 + static_cast<std::size_t>(index)) * 8191 + whole(left)) * 8191 + whole(top) +
         std::hash<const Sheet*>()(sheet);
}

ArtCover::Kind ArtCover::kind_of(const TilePicture& picture, std::size_t layer) {
  return {layer, picture.sheet.get(), picture.index, picture.margin.x, picture.margin.y};
}

ArtCover::ArtCover(const Origins& origins, const Map& map) : cells_(map.cells()), drawn_(map.data().size()) {
  const Level& level = origins.level();
  const Vec2 scale = origins.scale();
  if (!level.art) return;
  struct OnWall {
    const Uses* kind;
    std::size_t layer;
    CellRange cells;
  };
  std::vector<OnWall> on_walls;
  // Art that only just reaches into a cell does not stand for it.
  const Vec2 inset = map.layout().tile / 8;
  level.art([&](const TilePicture& picture, const Transform& place, std::size_t layer) {
    allow_pause();
    const Box bounds = bounds_of(place, unit_square);
    const Box box{{bounds.at.x * scale.x, bounds.at.y * scale.y}, {bounds.size.x * scale.x, bounds.size.y * scale.y}};
    if (!(longest(box.at) + longest(box.size) < 1e9)) return;
    const auto [entry, is_new] = kinds_.try_emplace(kind_of(picture, layer));
    Uses& kind = entry->second;
    if (is_new) kind.is_blank = is_blank(picture);
    if (kind.is_blank) return;
    const Vec2 edge = per_axis([&](Axis axis) { return std::min(inset[axis], box.size[axis] / 4); });
    const CellRange cells = intersection(map.overlapped(grown(box, edge * -1)), cells_);
    const bool is_on_wall = !is_empty(cells) && cells.x.count() * cells.y.count() <= most_cells_drawn &&
                            map.any(cells, flag::wall | flag::one_way);
    layers_.resize(std::max(layers_.size(), layer + 1));
    for (Uses* uses : {&kind, &layers_[layer]}) {
      ++uses->all;
      uses->on_walls += is_on_wall ? 1U : 0U;
    }
    extent_ = hull(extent_, cells);
    if (is_on_wall) on_walls.push_back({&kind, layer, cells});
  });
  for (const OnWall& tile : on_walls) {
    if (!is_backdrop(*tile.kind, tile.layer))
      for_each_cell(tile.cells, [&](Cell cell) { drawn_[cell_offset(cells_, cell)] = true; });
  }
}

bool ArtCover::is_backdrop(const Uses& kind, std::size_t layer) const {
  return kind.all >= least_backdrop_uses && 4 * kind.on_walls < kind.all &&
         2 * layers_[layer].on_walls < layers_[layer].all;
}

bool ArtCover::is_backdrop(const TilePicture& picture, std::size_t layer) const {
  const auto kind = kinds_.find(kind_of(picture, layer));
  return kind != kinds_.end() && is_backdrop(kind->second, layer);
}

LevelArt art_against(const Origins& origins, const Map& map, std::vector<std::string>& warnings) {
  const ArtCover cover(origins, map);
  LevelArt art = draw_art(origins.level().art, warnings, [&](const TilePicture& picture, std::size_t layer) {
    return cover.is_backdrop(picture, layer);
  });
  art.area = scaled(art.area, origins.scale());
  return art;
}

}  // namespace tilescope
