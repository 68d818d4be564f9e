// Finds what a cell's shape puts under a pixel. Only a map with shapes is drawn with this.
#define SHAPES
uniform usampler2D shape_ids;
uniform sampler2D shape_table;  // render/grid_painter.cpp says what is in it.

vec4 table_entry(int index) {
  int width = textureSize(shape_table, 0).x;
  return texelFetch(shape_table, ivec2(index % width, index / width), 0);
}

int shape_id_at(ivec2 cell) { return in_grid(cell) ? int(texelFetch(shape_ids, cell, 0).r) : 0; }

// An edge's outward normal on the screen, and how many pixels inside it a point of its cell is.
vec3 measure_edge(vec4 edge, vec2 point) {
  vec2 along = normalize((edge.zw - edge.xy) * cell_pixels);
  vec2 normal = vec2(along.y, -along.x);
  return vec3(normal, dot(normal, (edge.xy - point) * cell_pixels));
}

bool is_filled(vec2 position, bool outside_is_solid) {
  ivec2 cell = base_cell + ivec2(floor(position));
  int id = shape_id_at(cell);
  bool filled = in_grid(cell) ? id == 0 && byte_at(cell) >= 128u : outside_is_solid;
  vec4 shape = table_entry(id);
  for (int at = int(shape.x); at < int(shape.y);) {
    vec4 piece = table_entry(at++);
    bool inside = piece.y == 0.0;
    for (int end = at + int(piece.x); at < end; ++at)
      inside = inside && measure_edge(table_entry(at), fract(position)).z >= 0.0;
    filled = filled || inside;
  }
  return filled;
}

// How much of a pixel each covers, from 0 to 1.
struct Cover {
  float solid;
  float face;
  float one_way;
  float one_way_top;
  float thin;
};

// An edge with something solid just beyond it is a seam, and is neither outlined nor smoothed.
Cover shape_cover(int id, vec2 position, float face_width, float top_width, bool outside_is_solid) {
  Cover cover = Cover(0.0, 0.0, 0.0, 0.0, 0.0);
  vec4 shape = table_entry(id);
  for (int at = int(shape.x); at < int(shape.y);) {
    vec4 piece = table_entry(at++);
    bool one_way = piece.y != 0.0;
    // A thin piece would fall between the pixels of a level that is seen whole.
    float side = min(cell_pixels.x, cell_pixels.y);
    float thinness = side < 8.0 * scale && piece.w < 0.4 ? max(0.0, 1.25 - piece.w * side) : 0.0;
    float inside = 1.0;
    float rim = 0.0;
    for (int end = at + int(piece.x); at < end; ++at) {
      vec3 edge = measure_edge(table_entry(at), fract(position));
      edge.z += max(piece.z * face_width, thinness);  // A line is widened until it shows.
      if (edge.z < -0.5) inside = 0.0;
      float width = one_way ? top_width : face_width;
      if (inside == 0.0 || edge.z > width + 0.5) continue;
      if (!one_way && is_filled(position + edge.xy * (edge.z + 0.25) / cell_pixels, outside_is_solid)) continue;
      // Only slopes are smoothed, so that level and upright faces are as sharp as a wall's.
      vec2 shares = clamp(vec2(edge.z, width - edge.z) + 0.5, 0.0, 1.0);
      if (edge.x * edge.y == 0.0) shares = step(0.5, shares);
      inside = min(inside, shares.x);
      if (!one_way || edge.y < -0.001) rim = max(rim, shares.y);
    }
    if (thinness > 0.0) cover.thin = max(cover.thin, inside);
    if (one_way) {
      cover.one_way = max(cover.one_way, inside);
      cover.one_way_top = max(cover.one_way_top, min(inside, rim));
    } else {
      cover.solid = max(cover.solid, inside);
      cover.face = max(cover.face, min(inside, rim));
    }
  }
  return cover;
}

// A wall's flags take a shaped neighbour for a wall, so the faces that it leaves bare are found here.
bool is_bared_by_shape(vec2 position, float face_width, bool outside_is_solid) {
  ivec2 cell = base_cell + ivec2(floor(position));
  vec2 way = step(0.5, fract(position)) * 2.0 - 1.0;
  vec2 gap = min(fract(position), 1.0 - fract(position)) * cell_pixels;
  ivec2 ids = ivec2(shape_id_at(cell + ivec2(way.x, 0)), shape_id_at(cell + ivec2(0, way.y)));
  bool bare = false;
  // Across the nearest side on x, on y, and across their corner, where a slope goes on in the next cell.
  for (int sides = 1; sides <= 3 && ids != ivec2(0) && min(gap.x, gap.y) <= face_width; ++sides) {
    vec2 across = vec2(sides & 1, sides >> 1);
    if (dot(across, gap) > face_width * length(across)) continue;
    bare = bare || !is_filled(position + across * way * (gap + 0.25) / cell_pixels, outside_is_solid);
  }
  return bare;
}
