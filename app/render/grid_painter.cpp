#include "render/grid_painter.hpp"

#include "base/embedded.hpp"
#include "platform/gl.hpp"
#include "render/imgui_versions.hpp"
#include "render/shape_table.hpp"
#include "render/verdict_style.hpp"

namespace tilescope {
namespace {

/// The length of the shaders' arrays.
constexpr std::size_t palette_size = 32;
static_assert(sample_kinds <= palette_size);

/// `library` is the text of more functions for it.
unsigned link_program(std::string_view fragment, std::string_view library = {}) {
  const unsigned program = glCreateProgram();
  const auto attach = [&](GLenum stage, const std::string& source) {
    const unsigned shader = glCreateShader(stage);
    const std::string whole =
        fmt::format("{}\n{}\n{}", gl_flavour().version_line, gl_flavour().precision_lines, source);
    const char* text = whole.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    wait_for_gpu();
    int compiled = 0;
    std::array<char, 1024> log{};
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    if (compiled == 0) fail("the graphics driver cannot compile {}: {}", fragment, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
  };
  attach(GL_VERTEX_SHADER, std::string(embedded("grid.vert")));
  attach(GL_FRAGMENT_SHADER, std::string(embedded("grid.glsl")).append(library).append(embedded(fragment)));
  glLinkProgram(program);
  wait_for_gpu();
  int linked = 0;
  std::array<char, 1024> log{};
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  glGetProgramInfoLog(program, log.size(), nullptr, log.data());
  if (linked == 0) fail("the graphics driver cannot link {}: {}", fragment, log.data());
  return program;
}

int largest_texture_side() {
  int side = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
  return side;
}

/// Copied into the draw list, and drawn when ImGui gets there.
struct GridPass {
  unsigned program = 0;
  unsigned texture = 0;
  int options = 0;
  unsigned shape_ids = 0;
  unsigned shape_table = 0;
  std::array<ImVec4, palette_size> colours{};
  std::array<int, palette_size> strokes{};
  Cell base_cell{};
  Vec2 base_point{};
  Vec2 cell_size{};
  double scale = 1;
};

void run_grid_pass(const ImDrawList* /*list*/, const ImDrawCmd* command) {
  const GridPass& pass = *static_cast<const GridPass*>(command->UserCallbackData);
  const float density = ImGui::GetDrawData()->FramebufferScale.x;
  const float height = ImGui::GetDrawData()->DisplaySize.y * density;
  const ImVec4 clip = command->ClipRect;
  if (clip.z <= clip.x || clip.w <= clip.y) return;
  const auto pixels = [&](float units) { return static_cast<int>(units * density); };
  glScissor(pixels(clip.x), static_cast<int>(height) - pixels(clip.w), pixels(clip.z - clip.x),
            pixels(clip.w - clip.y));
  glUseProgram(pass.program);

  const auto uniform = [&](const char* name) { return glGetUniformLocation(pass.program, name); };
  const auto bind = [&](const char* name, unsigned unit, unsigned texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindSampler(unit, 0);
    glUniform1i(uniform(name), static_cast<int>(unit));
  };
  bind("shape_table", 2, pass.shape_table);
  bind("shape_ids", 1, pass.shape_ids);
  // This one comes last, since ImGui draws with the first unit.
  bind("cells", 0, pass.texture);
  const ImVec2 base = im(pass.base_point * density);
  const ImVec2 cell = im(pass.cell_size * density);
  glUniform2i(uniform("base_cell"), static_cast<int>(pass.base_cell.x), static_cast<int>(pass.base_cell.y));
  glUniform2f(uniform("base_pixel"), base.x, height - base.y);
  glUniform2f(uniform("cell_pixels"), cell.x, cell.y);
  glUniform1f(uniform("scale"), static_cast<float>(pass.scale) * density);
  glUniform1i(uniform("options"), pass.options);
  glUniform4fv(uniform("colours"), static_cast<int>(pass.colours.size()), &pass.colours[0].x);
  glUniform1iv(uniform("strokes"), static_cast<int>(pass.strokes.size()), pass.strokes.data());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void queue_pass(const Pen& pen, const Viewport& view, GridPass pass, const Box& first_cell,
                std::span<const Colour> colours) {
  std::transform(colours.begin(), colours.end(), pass.colours.begin(), ImGui::ColorConvertU32ToFloat4);
  Vec2 corner;
  for (const Axis axis : axes) {
    const Ruler ruler(first_cell.at[axis], first_cell.size[axis]);
    pass.base_cell[axis] = std::clamp<Index>(ruler.cell_at(view.camera.center[axis]), -(1 << 30), 1 << 30);
    corner[axis] = ruler.line(pass.base_cell[axis]);
  }
  pass.base_point = view.to_screen(corner);
  pass.cell_size = first_cell.size * view.camera.zoom;
  pass.scale = pen.look().scale;
  pen.list()->AddCallback(run_grid_pass, &pass, sizeof pass);
  pen.list()->AddCallback(reset_render_state(), nullptr);
}

}  // namespace

Texture::~Texture() {
  if (id_ != 0) glDeleteTextures(1, &id_);
}

void Texture::bind(int filter) {
  if (id_ == 0) glGenTextures(1, &id_);
  glBindTexture(GL_TEXTURE_2D, id_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

void Texture::set_bytes(Cell size, const std::uint8_t* bytes, std::optional<CellRange> changed) {
  const auto narrow = [](Index value) { return static_cast<int>(value); };
  const bool fresh = id_ == 0;
  bind(GL_NEAREST);
  if (fresh || !changed) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8UI, narrow(size.x), narrow(size.y), 0, GL_RED_INTEGER,
                 GL_UNSIGNED_BYTE, bytes);
  } else if (!is_empty(*changed)) {
    const auto& [cols, rows] = *changed;
    glPixelStorei(GL_UNPACK_ROW_LENGTH, narrow(size.x));
    glTexSubImage2D(GL_TEXTURE_2D, 0, narrow(cols.first), narrow(rows.first), narrow(cols.count()),
                    narrow(rows.count()), GL_RED_INTEGER, GL_UNSIGNED_BYTE,
                    bytes + rows.first * size.x + cols.first);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  }
}

void Texture::set_shape_ids(const Map& map, std::optional<CellRange> changed) {
  const CellRange range = changed.value_or(map.cells());
  if (is_empty(range)) return;
  std::vector<ShapeId> ids;
  ids.reserve(static_cast<std::size_t>(range.x.count() * range.y.count()));
  for_each_cell(range, [&](Cell cell) { ids.push_back(map.shape_id(cell)); });
  const auto width = static_cast<int>(range.x.count());
  const auto height = static_cast<int>(range.y.count());
  bind(GL_NEAREST);
  if (changed) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, static_cast<int>(range.x.first), static_cast<int>(range.y.first), width,
                    height, GL_RED_INTEGER, GL_UNSIGNED_SHORT, ids.data());
  } else {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R16UI, width, height, 0, GL_RED_INTEGER, GL_UNSIGNED_SHORT, ids.data());
  }
}

void Texture::set_shapes(const std::vector<ShapeRef>& shapes) {
  std::vector<TableEntry> table = shape_table(shapes);
  const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(table.size()))));
  table.resize(side * side);
  bind(GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, static_cast<int>(side), static_cast<int>(side), 0, GL_RGBA,
               GL_FLOAT, table.data());
}

void Texture::set_samples(const FaultMap& faults) {
  set_bytes(faults.lattice.count, reinterpret_cast<const std::uint8_t*>(faults.samples.data()));
}

void Texture::set_image(const Image& image) {
  bind(GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               image.pixels.data());
}

void MapPicture::set_map(const Map& map, std::optional<CellRange> changed) {
  const int most = largest_texture_side();
  problem.clear();
  if (std::max(map.size().x, map.size().y) <= most) {
    cells.set_bytes(map.size(), map.data().data(), changed);
    if (!map.shapes().empty()) shape_ids.set_shape_ids(map, shapes.empty() ? std::nullopt : changed);
    if (map.shapes() != shapes) shape_table.set_shapes(map.shapes());
    shapes = map.shapes();
    return;
  }
  problem = fmt::format("it has {}x{} cells, and this graphics card takes at most {} a side", map.size().x,
                        map.size().y, most);
}

void MapPicture::set_art(const LevelArt& level_art) {
  const Image& image = level_art.image;
  const bool drawable =
      !image.pixels.empty() && std::max(image.width, image.height) <= largest_texture_side();
  art_area = drawable ? std::optional(level_art.area) : std::nullopt;
  if (drawable) art.set_image(image);
}

GridPainter::GridPainter()
    : map_program_(link_program("map.frag")),
      shapes_program_(link_program("map.frag", embedded("shapes.glsl"))),
      faults_program_(link_program("faults.frag")) {}

GridPainter::~GridPainter() {
  for (const unsigned program : {map_program_, shapes_program_, faults_program_}) glDeleteProgram(program);
}

void GridPainter::draw_map(const Pen& pen, const Viewport& view, const Map& map, const MapPicture& picture,
                           bool bits, bool art) const {
  const Theme& theme = pen.theme();
  if (!picture.problem.empty()) return pen.fill(pen.area(), theme.canvas);
  art = art && picture.art_area;
  if (art) pen.fill(pen.area(), theme.canvas);
  if (art && overlaps(*picture.art_area, view.visible())) {
    const Box whole = *picture.art_area;
    const Box part = intersection(whole, view.visible());
    const auto uv = [&](Vec2 point) {
      return im(per_axis([&](Axis axis) { return (point[axis] - whole.at[axis]) / whole.size[axis]; }));
    };
    pen.list()->AddImage(ImTextureID{picture.art.id()}, im(view.to_screen(part.at)),
                         im(view.to_screen(part.end())), uv(part.at), uv(part.end()));
  }
  const int options = (bits ? 1 : 0) + (map.layout().solid_outside ? 2 : 0) + (art ? 4 : 0);
  const GridPass pass{.program = map.has_shapes() ? shapes_program_ : map_program_,
                      .texture = picture.cells.id(),
                      .options = options,
                      .shape_ids = picture.shape_ids.id(),
                      .shape_table = picture.shape_table.id()};
  queue_pass(pen, view, pass, {map.layout().origin, map.layout().tile},
             std::array{theme.canvas, theme.outside, theme.grid, theme.wall, theme.face, theme.one_way,
                        theme.unknown, theme.bits, theme.overridden});
}

void GridPainter::draw_faults(const Pen& pen, const Viewport& view, const FaultMap& faults,
                              const Texture& samples) const {
  GridPass pass{.program = faults_program_, .texture = samples.id()};
  std::array<Colour, sample_kinds> colours{};
  for (std::size_t kind = 0; kind < sample_kinds; ++kind) {
    colours[kind] = colour_of(static_cast<Sample>(kind), pen.theme());
    pass.strokes[kind] = hatching_of(static_cast<Sample>(kind)).strokes;
  }
  queue_pass(pen, view, pass, {faults.area().at, Vec2{1, 1} * faults.lattice.spacing}, colours);
}

}  // namespace tilescope
