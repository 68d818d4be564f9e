// Tints and hatches each sample by its kind. render/verdict_style.hpp has the bits of the strokes.
uniform int strokes[32];

void main() {
  ivec2 cell = base_cell + ivec2(floor(grid_position()));
  uint kind = byte_at(cell);
  if (!in_grid(cell) || strokes[kind] == 0) discard;
  vec2 pixel = gl_FragCoord.xy;
  bool level = stripe(pixel.y, 5.0);
  bool upright = stripe(pixel.x, 5.0);
  int here = (stripe(pixel.x - pixel.y, 6.0) ? 1 : 0) | (stripe(pixel.x + pixel.y, 6.0) ? 2 : 0) | (level ? 4 : 0)
           | (upright ? 8 : 0) | (level && upright ? 16 : 0);
  colour = vec4(colours[kind].rgb, (here & strokes[kind]) != 0 ? 0.85 : 0.4);
}
