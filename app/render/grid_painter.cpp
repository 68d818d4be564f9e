#include "render/grid_painter.hpp"

#include "base/embedded.hpp"
#include "geometry/cutting.hpp"
#include "platform/gl.hpp"
#include "render/imgui_versions.hpp"
#include "render/verdict_style.hpp"
#include "scene/solver_shapes.hpp"

namespace tilescope {
namespace {

/// The length of the shaders' arrays.
constexpr std::size_t palette_size = 32;
static_assert(sample_kinds <= palette_size);

/// `library` is the text of more functions for it.
unsigned link_program(std::string_view fragment, std::string_view library = {}) {
  const unsigned program = glCreateProgram();
  int is_done = 0;
  std::array<char, 1024> log{};
  const auto attach = [&](GLenum stage, const std::string& source) {
    const unsigned shader = glCreateShader(stage);
    const std::string whole =
        fmt::format("{}\n{}\n{}", gl_flavour().version_line, gl_flavour().precision_lines, source);
    const char* text = whole.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    wait_for_gpu();
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_done);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    if (is_done == 0) fail("the graphics driver cannot compile {}: {}", fragment, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
  };
  attach(GL_VERTEX_SHADER, std::string(embedded("grid.vert")));
  attach(GL_FRAGMENT_SHADER, std::string(embedded("grid.glsl")).append(library).append(embedded(fragment)));
  glLinkProgram(program);
  wait_for_gpu();
  glGetProgramiv(program, GL_LINK_STATUS, &is_done);
  glGetProgramInfoLog(program, log.size(), nullptr, log.data());
  if (is_done == 0) fail("the graphics driver cannot link {}: {}", fragment, log.data());
  return program;
}

int largest_texture_side() {
  int side = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
  return side;
}

double thickness_of(const std::vector<Vec2>& points) {
  return signed_area(points) / longest(box_of(bounds_of_points(points)).size);
}

/// A wall that was drawn as a line is too thin to see at any zoom.
bool is_line(const std::vector<Vec2>& points) {
  return thickness_of(points) < on_the_line;
}

using TableEntry = std::array<float, 4>;

/// A map's shapes as the rows of numbers that shapes.glsl reads.
/// The entry at a shape's id has the places where its own entries begin and end. Those are, for each piece,
/// its count of edges, whether it is one-way, whether it is a mere line and how thick it is, and then the two
/// ends of each edge, clockwise.
std::vector<TableEntry> table_of(const std::vector<ShapeRef>& shapes) {
  const auto number = [](auto value) { return static_cast<float>(value); };
  std::vector<TableEntry> table(shapes.size() + 1);
  for (std::size_t id = 1; id <= shapes.size(); ++id) {
    const std::size_t first = table.size();
    for (const Piece& piece : shapes[id - 1]->pieces) {
      const std::size_t head = table.size();
      table.emplace_back();
      const std::vector<Vec2> points = clockwise_points(piece);
      for (Vec2 from = points.back(); const Vec2 to : points) {
        const TableEntry edge{number(from.x), number(from.y), number(to.x), number(to.y)};
        // An edge with no length has no normal.
        if (edge[0] != edge[2] || edge[1] != edge[3]) table.push_back(edge);
        from = to;
      }
      table[head] = {number(table.size() - head - 1), piece.one_way ? 1.0F : 0.0F,
                     is_line(points) ? 1.0F : 0.0F, number(thickness_of(points))};
    }
    table[id] = {number(first), number(table.size())};
  }
  return table;
}

/// Copied into the draw list, and drawn when ImGui gets there.
struct GridPass {
  unsigned program = 0;
  unsigned texture = 0;
  int options = 0;
  unsigned shape_ids = 0;
  unsigned shape_table = 0;
  unsigned art = 0;
  Box art_area{};  // On the screen.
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
  bind("art_pixels", 3, pass.art);
  bind("shape_table", 2, pass.shape_table);
  bind("shape_ids", 1, pass.shape_ids);
  // This one comes last, since ImGui draws with the first unit.
  bind("cells", 0, pass.texture);
  const ImVec2 base = im(pass.base_point * density);
  const ImVec2 cell = im(pass.cell_size * density);
  glUniform2i(uniform("base_cell"), static_cast<int>(pass.base_cell.x), static_cast<int>(pass.base_cell.y));
  glUniform2f(uniform("base_pixel"), base.x, height - base.y);
  glUniform2f(uniform("cell_pixels"), cell.x, cell.y);
  const ImVec2 art_at = im(pass.art_area.at * density);
  const ImVec2 art_size = im(pass.art_area.size * density);
  glUniform2f(uniform("art_corner"), art_at.x, height - art_at.y);
  glUniform2f(uniform("art_size"), art_size.x, art_size.y);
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

struct Texture::Format {
  int stored = 0;
  GLenum channels = 0;
  GLenum type = 0;
  int filter = GL_NEAREST;
};

void Texture::send(const Format& format, Cell size, const void* texels, std::optional<CellRange> part) {
  const auto narrow = [](Index value) { return static_cast<int>(value); };
  if (id_ == 0) glGenTextures(1, &id_);
  glBindTexture(GL_TEXTURE_2D, id_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, format.filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  for (const GLenum wrap : std::array<GLenum, 2>{GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  if (!part)
    return glTexImage2D(GL_TEXTURE_2D, 0, format.stored, narrow(size.x), narrow(size.y), 0, format.channels,
                        format.type, texels);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, narrow(size.x));
  glTexSubImage2D(GL_TEXTURE_2D, 0, narrow(part->x.first), narrow(part->y.first), narrow(part->x.count()),
                  narrow(part->y.count()), format.channels, format.type, texels);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void Texture::set_bytes(Cell size, const std::uint8_t* bytes, std::optional<CellRange> changed) {
  if (id_ == 0) changed.reset();
  if (changed && is_empty(*changed)) return;
  const Index skipped = changed ? changed->y.first * size.x + changed->x.first : 0;
  send({GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE}, size, bytes + skipped, changed);
}

void Texture::set_shape_ids(const Map& map, std::optional<CellRange> changed) {
  const CellRange range = changed.value_or(map.cells());
  if (is_empty(range)) return;
  std::vector<ShapeId> ids;
  ids.reserve(static_cast<std::size_t>(range.x.count() * range.y.count()));
  for_each_cell(range, [&](Cell cell) { ids.push_back(map.shape_id(cell)); });
  send({GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT}, size_of(range), ids.data(), changed);
}

void Texture::set_shapes(const std::vector<ShapeRef>& shapes) {
  std::vector<TableEntry> table = table_of(shapes);
  const auto side = static_cast<Index>(std::ceil(std::sqrt(static_cast<double>(table.size()))));
  table.resize(static_cast<std::size_t>(side * side));
  send({GL_RGBA32F, GL_RGBA, GL_FLOAT}, {side, side}, table.data());
}

void Texture::set_image(const Image& image) {
  send({GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_LINEAR_MIPMAP_LINEAR}, {image.width, image.height},
       image.pixels.data());
  // Without these, thin art falls between the samples of a level that is seen whole.
  glGenerateMipmap(GL_TEXTURE_2D);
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

void FaultPicture::set(std::shared_ptr<const FaultMap> faults) {
  map = std::move(faults);
  if (!map->samples.empty())
    samples.set_bytes(map->lattice.count, reinterpret_cast<const std::uint8_t*>(map->samples.data()));
}

GridPainter::GridPainter()
    : map_program_(link_program("map.frag")),
      shapes_program_(link_program("map.frag", embedded("shapes.glsl"))),
      faults_program_(link_program("faults.frag")) {}

GridPainter::~GridPainter() {
  for (const unsigned program : {map_program_, shapes_program_, faults_program_}) glDeleteProgram(program);
}

void GridPainter::draw_map(const Pen& pen, const Viewport& view, const Map& map, const MapPicture& picture,
                           bool bits, ArtView art_view) const {
  const Theme& theme = pen.theme();
  if (!picture.problem.empty()) return pen.fill(pen.area(), theme.canvas);
  const bool art = art_view != ArtView::collision && picture.art_area;
  if (art) pen.fill(pen.area(), theme.canvas);
  if (art && overlaps(*picture.art_area, view.visible())) {
    const Box whole = *picture.art_area;
    const Box part = intersection(whole, view.visible());
    const auto uv = [&](Vec2 point) {
      return im(per_axis([&](Axis axis) { return (point[axis] - whole.at[axis]) / whole.size[axis]; }));
    };
    // ImGui's own sampler would blur pixel art from near, and lose thin art from afar.
    pen.list()->AddCallback([](const ImDrawList*, const ImDrawCmd*) { glBindSampler(0, 0); }, nullptr);
    pen.list()->AddImage(ImTextureID{picture.art.id()}, im(view.to_screen(part.at)),
                         im(view.to_screen(part.end())), uv(part.at), uv(part.end()));
    pen.list()->AddCallback(reset_render_state(), nullptr);
  }
  if (art && art_view == ArtView::art) return;
  const bool compares = art && art_view == ArtView::differences;
  const int options =
      (bits ? 1 : 0) + (map.layout().solid_outside ? 2 : 0) + (art ? 4 : 0) + (compares ? 8 : 0);
  const GridPass pass{.program = map.has_shapes() ? shapes_program_ : map_program_,
                      .texture = picture.cells.id(),
                      .options = options,
                      .shape_ids = picture.shape_ids.id(),
                      .shape_table = picture.shape_table.id(),
                      .art = compares ? picture.art.id() : 0,
                      .art_area = compares ? view.to_screen(*picture.art_area) : Box()};
  queue_pass(pen, view, pass, {map.layout().origin, map.layout().tile},
             std::array{theme.canvas, theme.outside, theme.grid, theme.wall, theme.face, theme.one_way,
                        theme.unknown, theme.bits, theme.overridden, bare_wall_colour(theme),
                        hollow_art_colour(theme)});
}

void GridPainter::draw_faults(const Pen& pen, const Viewport& view, const FaultPicture& picture) const {
  GridPass pass{.program = faults_program_, .texture = picture.samples.id()};
  std::array<Colour, sample_kinds> colours{};
  for (std::size_t kind = 0; kind < sample_kinds; ++kind) {
    colours[kind] = colour_of(static_cast<Sample>(kind), pen.theme());
    pass.strokes[kind] = hatching_of(static_cast<Sample>(kind)).strokes;
  }
  queue_pass(pen, view, pass, {picture.map->area().at, Vec2{1, 1} * picture.map->lattice.spacing}, colours);
}

}  // namespace tilescope
