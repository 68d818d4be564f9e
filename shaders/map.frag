// Draws the map and its push bits from the cells' flags.
const int CANVAS = 0, OUTSIDE = 1, GRID = 2, WALL = 3, FACE = 4, ONE_WAY = 5, UNKNOWN = 6, BITS = 7, OVERRIDE = 8;
const int BARE_WALL = 9, HOLLOW_ART = 10;
const int SHOW_BITS = 1, SOLID_OUTSIDE = 2, OVER_ART = 4, DIFFERENCES = 8;
uniform sampler2D art_pixels;
uniform vec2 art_corner;  // Its top left, with y up.
uniform vec2 art_size;

// A backdrop has an alpha of 254, and stands for no wall.
bool is_drawn() {
  vec2 share = vec2(gl_FragCoord.x - art_corner.x, art_corner.y - gl_FragCoord.y) / art_size;
  if (any(lessThan(share, vec2(0.0))) || any(greaterThanEqual(share, vec2(1.0)))) return false;
  return texelFetch(art_pixels, ivec2(share * vec2(textureSize(art_pixels, 0))), 0).a > 0.998;
}

// The art shows through where it agrees with the collision.
vec4 difference(bool wall, bool one_way) {
  bool drawn = is_drawn();
  if (wall && !drawn) return vec4(colours[BARE_WALL].rgb, 0.9);
  if (drawn && !wall && !one_way) return vec4(colours[HOLLOW_ART].rgb, 0.7);
  return vec4(colours[CANVAS].rgb, drawn ? 0.45 : 0.8);
}

void main() {
  vec2 position = grid_position();
  ivec2 cell = base_cell + ivec2(floor(position));
  float slant = gl_FragCoord.x - gl_FragCoord.y;
  float art = (options & OVER_ART) != 0 ? 1.0 : 0.0;
  if (!in_grid(cell)) {
    colour = (options & SOLID_OUTSIDE) != 0 && stripe(slant, 9.0) ? colours[WALL] : colours[OUTSIDE];
    colour.a = 1.0 - 0.1 * art;
    if ((options & DIFFERENCES) != 0) colour = difference(false, false);
    return;
  }
  uint flags = byte_at(cell);
  float side = min(cell_pixels.x, cell_pixels.y);
#ifdef SHAPES
  // A shape is drawn on an empty cell.
  int shape = shape_id_at(cell);
  if (shape != 0) flags = 0u;
#endif
  bool wall = flags >= 128u;
  bool one_way = (flags & 16u) != 0u;
  // In the order of the bits: the distances to the top, bottom, left and right edge.
  vec2 near = fract(position) * cell_pixels;
  vec4 edges = vec4(near.y, cell_pixels.y - near.y, near.x, cell_pixels.x - near.x);
  vec4 open = vec4(notEqual(uvec4(flags) & uvec4(1u, 2u, 4u, 8u), uvec4(0u)));

  vec3 paint = colours[wall ? WALL : CANVAS].rgb;
  // Art in an empty cell is veiled more than a wall's, so that the room does not read as solid.
  float wall_cover = mix(1.0, 0.3, art);
  float cover = wall ? wall_cover : mix(1.0, 0.55, art);
  if (wall) paint = mix(paint, colours[FACE].rgb, 0.6 * art);
  if ((flags & 32u) != 0u) paint = mix(paint, colours[UNKNOWN].rgb, stripe(slant, 6.0) || side < 5.0 ? 0.9 : 0.15);
  float top_width = max(3.0 * scale, 0.1 * side);
  bool in_dash = side < 16.0 * scale || fract(position.x * 4.0 + 0.875) < 0.75;
  float face = wall && dot(open, step(edges, vec4(1.5 * scale))) > 0.0 ? 1.0 : 0.0;
#ifdef SHAPES
  bool outside_is_solid = (options & SOLID_OUTSIDE) != 0;
  if (wall && is_bared_by_shape(position, 1.5 * scale, outside_is_solid)) face = 1.0;
  Cover part = shape_cover(shape, position, 1.5 * scale, top_width, outside_is_solid);
  float top = in_dash ? part.one_way_top : 0.0;
  paint = mix(paint, colours[ONE_WAY].rgb, max(top, part.one_way * (side < 4.0 ? 1.0 : 0.14)));
  paint = mix(paint, mix(colours[WALL].rgb, colours[FACE].rgb, 0.6 * art), part.solid);
  cover = max(mix(cover, wall_cover, part.solid), top);
  face = max(face, part.face);
  if (part.thin > 0.0 && part.solid > 0.0) paint = mix(paint, colours[FACE].rgb, 0.6 * part.thin);
  wall = wall || part.solid > 0.5;
  if ((options & DIFFERENCES) != 0) one_way = one_way || part.one_way > 0.5;
#endif
  if ((options & DIFFERENCES) != 0) {
    colour = difference(wall, one_way);
    return;
  }
  if (one_way) {
    bool dash = near.y < top_width && in_dash;
    paint = mix(paint, colours[ONE_WAY].rgb, dash || side < 4.0 ? 1.0 : 0.14);
    if (dash) cover = 1.0;
  }
  if (side >= 6.0 * scale && min(near.x, near.y) < 1.0) paint = mix(paint, colours[GRID].rgb, colours[GRID].a);
  if (side >= mix(5.0, 3.0, art) * scale) {
    paint = mix(paint, colours[FACE].rgb, face);
    cover = mix(cover, 1.0, face);
  }
  if ((options & SHOW_BITS) != 0 && side >= 13.0 * scale) {
    float size = clamp(0.13 * side, 2.5 * scale, 8.0 * scale);
    vec4 depth = edges - (0.6 * size + (one_way ? 0.1 * side : 1.5 * scale));
    vec4 aside = abs(near - 0.5 * cell_pixels).xxyy;
    vec4 inside = open * clamp(min(0.707 * (depth - aside), size - depth) + 0.5, 0.0, 1.0);
    paint = mix(paint, colours[(flags & 64u) != 0u ? OVERRIDE : BITS].rgb, max(max(inside.x, inside.y), max(inside.z, inside.w)));
  }
  colour = vec4(paint, cover);
}
