// Maps and fault maps, drawn by a shader so that a frame's cost does not grow with them.
#pragma once

#include "hunt/fault_map.hpp"
#include "levels/level.hpp"
#include "render/art_view.hpp"
#include "render/pen.hpp"
#include "render/viewport.hpp"

namespace tilescope {

/// Needs the GL context for as long as it lives.
class Texture {
 public:
  Texture() = default;
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture();

  unsigned id() const { return id_; }
  /// One byte a cell. With `changed`, only those cells are sent again.
  void set_bytes(Cell size, const std::uint8_t* bytes, std::optional<CellRange> changed = std::nullopt);
  /// The id of each cell's shape, likewise.
  void set_shape_ids(const Map& map, std::optional<CellRange> changed);
  void set_shapes(const std::vector<ShapeRef>& shapes);
  void set_image(const Image& image);

 private:
  struct Format;
  /// With `part`, only that is replaced, and `texels` begin at its corner. Their rows are `size.x` apart.
  void send(const Format& format, Cell size, const void* texels, std::optional<CellRange> part = {});
  unsigned id_ = 0;
};

/// A map, and any art under it, on the graphics card.
struct MapPicture {
  Texture cells;
  Texture shape_ids;
  Texture shape_table;
  std::vector<ShapeRef> shapes;  ///< Those in the table. With none, neither of those textures is kept up.
  Texture art;
  std::optional<Box> art_area;
  std::string problem;  ///< Why the map cannot be drawn, or empty.

  void set_map(const Map& map, std::optional<CellRange> changed = std::nullopt);
  /// Art that is too large for the graphics card is left out.
  void set_art(const LevelArt& level_art);
};

/// What ArtView::differences lights: a wall with no art, and art with no collision.
inline Colour bare_wall_colour(const Theme& theme) {
  return theme.of(Verdict::tunneled);
}
inline Colour hollow_art_colour(const Theme& theme) {
  return theme.accent;
}

/// A fault map, with its samples on the graphics card.
struct FaultPicture {
  std::shared_ptr<const FaultMap> map;
  Texture samples;

  void set(std::shared_ptr<const FaultMap> faults);
};

/// Needs the GL context for as long as it lives.
class GridPainter {
 public:
  /// Throws an Error if the driver refuses a shader.
  GridPainter();
  GridPainter(const GridPainter&) = delete;
  GridPainter& operator=(const GridPainter&) = delete;
  ~GridPainter();

  void draw_map(const Pen& pen, const Viewport& view, const Map& map, const MapPicture& picture, bool bits,
                ArtView art) const;
  void draw_faults(const Pen& pen, const Viewport& view, const FaultPicture& picture) const;

 private:
  unsigned map_program_;
  unsigned shapes_program_;  // For maps with shapes, so that the others do not pay for them.
  unsigned faults_program_;
};

}  // namespace tilescope
