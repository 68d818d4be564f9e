#include "levels/art_cover.hpp"

#include "base/pause.hpp"

namespace tilescope {
namespace {

/// A picture that is used less often than this may be in the open by chance.
constexpr std::size_t least_backdrop_uses = 8;
/// A tile that is stretched over more cells than this is a backdrop in any case.
constexpr Index most_cells_drawn = 256;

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

std::uint32_t ArtCover::number_of(const TilePicture& picture, std::size_t layer) {
  return remembered(numbers_, kind_of(picture, layer), [&] {
    kinds_.push_back({.layer = layer, .is_blank = is_blank(picture)});
    return static_cast<std::uint32_t>(kinds_.size() - 1);
  });
}

void ArtCover::count_uses(const Origins& origins, const Map& map) {
  const Transform to_cells = out_of({map.layout().origin, map.layout().tile}) * scaling(origins.scale());
  const Vec2 size = as_vec(map.size());
  std::optional<std::pair<Kind, std::uint32_t>> last;
  origins.level().art([&](const TilePicture& picture, const Transform& place, std::size_t layer) {
    allow_pause_between(placed_.size(), placed_.size() + 1);
    // Most tiles are like the one before.
    if (!last || last->first != kind_of(picture, layer))
      last = {kind_of(picture, layer), number_of(picture, layer)};
    Uses& kind = kinds_[last->second];
    const Vec2 middle = to_cells(place({0.5, 0.5}));
    const CellRange cells = per_axis([&](Axis axis) {
      const double half = (std::abs(place.x[axis]) + std::abs(place.y[axis])) *
                          (axis == Axis::x ? to_cells.x.x : to_cells.y.y) / 2;
      // Art that only just reaches into a cell does not stand for it.
      const double reach = half - std::min(0.125, half / 2);
      if (!(middle[axis] + reach >= 0 && middle[axis] - reach < size[axis])) return Span();
      return Span{static_cast<Index>(std::max(0.0, middle[axis] - reach)),
                  static_cast<Index>(std::min(size[axis] - 1, middle[axis] + reach))};
    });
    kind.is_backdrop = kind.is_backdrop || cells.x.count() * cells.y.count() > most_cells_drawn;
    if (kind.is_blank || kind.is_backdrop) return;
    bool is_on_wall = false;
    for_each_cell(cells, [&](Cell cell) {
      const std::size_t offset = cell_offset(cells_, cell);
      is_on_wall = is_on_wall || map.data()[offset] != 0;
      placed_.emplace_back(last->second, static_cast<std::uint32_t>(offset));
    });
    (is_on_wall ? kind.on_walls : kind.in_the_open) +=
        static_cast<std::size_t>(cells.x.count() * cells.y.count());
    extent_ = hull(extent_, cells);
  });
}

void ArtCover::find_backdrops(const Map& map) {
  std::map<std::size_t, Uses> layers;
  for (const Uses& kind : kinds_) {
    layers[kind.layer].on_walls += kind.on_walls;
    layers[kind.layer].in_the_open += kind.in_the_open;
  }
  const auto open_cells = static_cast<std::size_t>(std::ranges::count(map.data(), 0));
  for (Uses& kind : kinds_) {
    const Uses& layer = layers[kind.layer];
    // In a layer that is mostly ground, a tile in the open is more likely one that has lost its shape.
    const bool fills_the_open = 2 * layer.in_the_open > open_cells;
    const auto is_largely_open = [](const Uses& uses) { return 3 * uses.in_the_open > uses.on_walls; };
    const bool is_behind = (fills_the_open && is_largely_open(kind)) ||
                           (is_largely_open(layer) && kind.in_the_open >= least_backdrop_uses);
    // A tile that has lost its shape is on no wall at all.
    const bool is_anywhere =
        kind.in_the_open >= 2 * least_backdrop_uses && kind.on_walls >= least_backdrop_uses;
    kind.is_backdrop = kind.is_backdrop || is_behind || is_anywhere;
  }
}

std::vector<bool> ArtCover::cells_drawn(std::optional<std::size_t> without_layer) const {
  std::vector<bool> drawn(static_cast<std::size_t>(cells_.x.count() * cells_.y.count()));
  for (const auto& [kind, offset] : placed_) {
    if (!kinds_[kind].is_backdrop && kinds_[kind].layer != without_layer) drawn[offset] = true;
  }
  return drawn;
}

/// A layer of a tile or two, all on walls that other layers draw already.
void ArtCover::find_markers() {
  std::map<std::size_t, std::vector<Uses*>> layers;
  for (Uses& kind : kinds_) layers[kind.layer].push_back(&kind);
  std::size_t tried = 0;
  for (const auto& [layer, kinds] : layers) {
    const auto is_in_the_open = [](const Uses* kind) { return kind->in_the_open > 0; };
    if (layers.size() == 1 || kinds.size() > most_markers || std::ranges::any_of(kinds, is_in_the_open) ||
        ++tried > 4)
      continue;
    const std::vector<bool> drawn = cells_drawn(layer);
    std::size_t all = 0;
    std::size_t twice = 0;
    for (const auto& [kind, offset] : placed_) {
      all += kinds_[kind].layer == layer ? 1U : 0U;
      twice += kinds_[kind].layer == layer && drawn[offset] ? 1U : 0U;
    }
    for (Uses* kind : kinds) kind->is_backdrop = 2 * twice > all;
  }
}

ArtCover::ArtCover(const Origins& origins, const Map& map) : cells_(map.cells()) {
  if (origins.level().art) count_uses(origins, map);
  find_backdrops(map);
  if (!origins.level().marks_collision) find_markers();
  drawn_ = cells_drawn(std::nullopt);
}

bool ArtCover::is_backdrop(const TilePicture& picture, std::size_t layer) const {
  const auto kind = numbers_.find(kind_of(picture, layer));
  return kind != numbers_.end() && kinds_[kind->second].is_backdrop;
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
