// What the map and fault map shaders share: finding the cell under a pixel.
uniform usampler2D cells;
uniform ivec2 base_cell;    // The cell at `base_pixel`, kept whole so that far cells lose no precision.
uniform vec2 base_pixel;    // With y up, as gl_FragCoord has it.
uniform vec2 cell_pixels;
uniform float scale;        // Pixels per unit of the interface.
uniform int options;
uniform vec4 colours[32];
out vec4 colour;

vec2 grid_position() { return vec2(gl_FragCoord.x - base_pixel.x, base_pixel.y - gl_FragCoord.y) / cell_pixels; }

bool in_grid(ivec2 cell) { return all(greaterThanEqual(cell, ivec2(0))) && all(lessThan(cell, textureSize(cells, 0))); }

uint byte_at(ivec2 cell) { return texelFetch(cells, clamp(cell, ivec2(0), textureSize(cells, 0) - 1), 0).r; }

bool stripe(float along, float period) { return mod(along, period * scale) < 1.5 * scale; }
