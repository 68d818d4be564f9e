// Tints each sample by its verdict. Every verdict has a pattern too, so that colour is not needed to read it.
void main() {
  ivec2 cell = base_cell + ivec2(floor(grid_position()));
  uint kind = byte_at(cell);
  if (!in_grid(cell) || kind == 0u || kind > 7u) discard;
  vec2 pixel = gl_FragCoord.xy;
  bool rising = stripe(pixel.x - pixel.y, 6.0);
  bool falling = stripe(pixel.x + pixel.y, 6.0);
  bool level = stripe(pixel.y, 5.0);
  bool upright = stripe(pixel.x, 5.0);
  // invalid, unjudged, embedded, ejected, tunneled, snagged, disagreeing
  bool marked = kind == 1u ? level || upright : kind == 2u ? level && upright : kind == 3u ? rising || falling
              : kind == 4u ? rising : kind == 5u ? level : kind == 6u ? upright : falling;
  colour = vec4(colours[kind].rgb, marked ? 0.85 : 0.4);
}
