#include <tilescope_plugin.h>

#include <deque>
#include <utility>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "hosts/host.hpp"
#include "platform/system.hpp"
#include "play/trace_reader.hpp"
#include "scene/solver_shapes.hpp"

namespace tilescope {
namespace {

std::string json_numbers(std::span<const double> numbers) {
  return json_list(
      mapped(numbers, [](double number) { return std::isfinite(number) ? exact(number) : "null"; }));
}

/// JSON lacks infinity and NaN, so those are kept as text.
std::string slot_json(double slot) {
  return std::isfinite(slot) ? exact(slot) : json_string(std::isnan(slot) ? "nan" : exact(slot));
}

/// What a plugin adds to a traced step, as JSON.
struct Collected {
  std::vector<std::string> notes;
  std::vector<std::string> reads;
};

void collect_read(void* collected, std::int32_t col, std::int32_t row, const char* file, std::int32_t line) {
  constexpr std::size_t most_reads = 2000;
  std::vector<std::string>& reads = static_cast<Collected*>(collected)->reads;
  if (reads.size() == most_reads) return;
  JsonObject object;
  object.raw("cell", fmt::format("[{}, {}]", col, row));
  if (file != nullptr) object.text("file", file).raw("line", std::to_string(line));
  reads.push_back(object.line());
}

/// What an optional function of the plugin returns, or an empty text.
std::string optional_text(const Path& library, const char* symbol) {
  const auto function = reinterpret_cast<decltype(&tilescope_knows)>(find_symbol(library, symbol));
  const char* text = function != nullptr ? function() : nullptr;
  return text != nullptr ? text : "";
}

void collect_note(void* collected, const tilescope_note* note) {
  JsonObject object;
  if (note->text != nullptr) object.text("text", note->text);
  if (note->cell != nullptr) object.raw("cell", fmt::format("[{}, {}]", note->cell[0], note->cell[1]));
  if (note->box != nullptr) object.raw("box", json_numbers({note->box, 4}));
  if (note->arrow != nullptr) object.raw("arrow", json_numbers({note->arrow, 4}));
  static_cast<Collected*>(collected)->notes.push_back(object.line());
}

static_assert(TILESCOPE_MOVE == static_cast<int>(StepKind::move) &&
              TILESCOPE_RIDE == static_cast<int>(StepKind::ride) &&
              TILESCOPE_RESIZE == static_cast<int>(StepKind::resize) &&
              TILESCOPE_MIXED == static_cast<int>(StepKind::mixed));

tilescope_solid plugin_solid(const Solid& solid) {
  return {.x = solid.box.at.x,
          .y = solid.box.at.y,
          .w = solid.box.size.x,
          .h = solid.box.size.y,
          .dx = solid.move.x,
          .dy = solid.move.y,
          .one_way = solid.one_way ? 1 : 0};
}

class PluginSolver final : public HostedSolver {
 public:
  explicit PluginSolver(const Path& library)
      : library_(library),
        step_(reinterpret_cast<decltype(&tilescope_step)>(load_symbol(library, "tilescope_step"))) {
    const int version = reinterpret_cast<decltype(&tilescope_plugin_version)>(
        load_symbol(library, "tilescope_plugin_version"))();
    if (version < 1 || version > TILESCOPE_PLUGIN_VERSION) {
      fail("{}: it has plugin version {}, and this Tilescope takes up to {}", library.string(), version,
           TILESCOPE_PLUGIN_VERSION);
    }
  }

  void set_map(const Map& map) override {
    const auto& [tile, origin, solid_outside] = map.layout();
    points_.clear();
    pieces_.clear();
    shapes_.clear();
    add_shape(nullptr, {rectangle_piece({0, 0}, {1, 1})}, tile);
    for (const ShapeRef& shape : map.shapes()) add_shape(shape->name.c_str(), shape->pieces, tile);
    add_shape(nullptr, {rectangle_piece({0, 0}, {1, 1}, true)}, tile);
    placed_ = placed_ids(map);
    map_ = {static_cast<std::int32_t>(map.size().x),
            static_cast<std::int32_t>(map.size().y),
            tile.x,
            tile.y,
            origin.x,
            origin.y,
            map.data().data(),
            solid_outside ? 1 : 0,
            map_.revision + 1,
            placed_.empty() ? nullptr : placed_.data(),
            shapes_.data(),
            static_cast<std::int32_t>(shapes_.size())};
  }

  std::string declaration() override {
    std::vector<std::string> knows;
    const std::string names = optional_text(library_, "tilescope_knows");
    for (const std::string_view name : split(names, ',')) {
      if (!trimmed(name).empty()) knows.emplace_back(trimmed(name));
    }
    const GivenHabits habits = at_place(library_.string() + ": tilescope_habits", [&] {
      return parse_habits(optional_text(library_, "tilescope_habits"));
    });
    return JsonObject().raw("knows", json_strings(knows)).raw("habits", habits_json(habits)).line();
  }

  std::string take_reads() override { return json_list(std::exchange(collected_.reads, {})); }

  HostedResult step(const Step& step, std::string_view state, bool tracing) override {
    const Box& box = step.box;
    const Vec2 move = step.move;
    collected_.notes.clear();
    solids_.resize(step.solids.size());
    std::transform(step.solids.begin(), step.solids.end(), solids_.begin(), plugin_solid);
    solid_radii_.clear();
    for (const Solid& solid : step.solids) solid_radii_.push_back(solid.box.radius);
    const Vec2 wanted = step.wanted_size.value_or(box.size);
    const tilescope_move given{.x = box.at.x,
                               .y = box.at.y,
                               .w = box.size.x,
                               .h = box.size.y,
                               .dx = move.x,
                               .dy = move.y,
                               .drop = step.ignore_one_way ? 1 : 0,
                               .kind = static_cast<std::int32_t>(kind_of(step)),
                               .solids = solids_.data(),
                               .solid_count = static_cast<std::int32_t>(solids_.size()),
                               .wanted_w = wanted.x,
                               .wanted_h = wanted.y,
                               .radius = box.radius,
                               .solid_radii = solid_radii_.data()};
    tilescope_result out{.x = NAN,
                         .y = NAN,
                         .tried_x = move.x,
                         .tried_y = move.y,
                         .blocked = -1,
                         .state = {},
                         .note = tracing ? collect_note : nullptr,
                         .notes = &collected_,
                         .grounded = -1,
                         .read = tracing ? collect_read : nullptr,
                         .normal_x = 0,
                         .normal_y = 0,
                         .w = box.size.x,
                         .h = box.size.y,
                         .crushed = 0};
    std::span<double> slots(out.state);
    if (!state.empty()) {
      const JsonDocument saved(std::string(state), "state");
      if (saved.root().size() > slots.size()) fail("a plugin's state is at most {} numbers", slots.size());
      std::transform(saved.root().begin(), saved.root().end(), slots.begin(), read_any_number);
    }
    if (const char* problem = step_(&map_, &given, &out)) throw Error(problem);

    HostedResult result{{out.x, out.y}};
    if (out.blocked >= 0) result.report.blocked = static_cast<Sides>(out.blocked) & flag::pushes;
    if (out.grounded >= 0) result.report.grounded = out.grounded != 0;
    if (const Vec2 tried{out.tried_x, out.tried_y}; tried != move) result.tried = tried;
    result.world.normal = {out.normal_x, out.normal_y};
    if (step.wanted_size) result.world.size = {out.w, out.h};
    result.world.crushed = out.crushed != 0 ? 1 : 0;
    while (!slots.empty() && slots.back() == 0) slots = slots.first(slots.size() - 1);
    if (!slots.empty()) result.state = json_list(mapped(slots, slot_json));
    if (!collected_.notes.empty()) result.notes = json_list(collected_.notes);
    return result;
  }

 private:
  void add_shape(const char* name, const std::vector<Piece>& pieces, Vec2 tile) {
    std::vector<tilescope_piece>& made = pieces_.emplace_back();
    for (const Piece& piece : pieces) {
      std::vector<tilescope_point>& points = points_.emplace_back();
      for (const Vec2 point : clockwise_points(piece)) points.push_back({point.x * tile.x, point.y * tile.y});
      made.push_back({points.data(), static_cast<std::int32_t>(points.size()), piece.one_way ? 1 : 0});
    }
    shapes_.push_back({name, made.data(), static_cast<std::int32_t>(made.size())});
  }

  Path library_;
  Collected collected_;
  decltype(&tilescope_step) step_;
  tilescope_map map_{};
  // What map_ points to, apart from the cells and the shapes' names, which are the Map's.
  std::deque<std::vector<tilescope_point>> points_;
  std::deque<std::vector<tilescope_piece>> pieces_;
  std::vector<tilescope_shape> shapes_;
  std::vector<std::uint16_t> placed_;
  std::vector<tilescope_solid> solids_;
  std::vector<double> solid_radii_;
};

}  // namespace

std::unique_ptr<HostedSolver> load_plugin_solver(const Path& library) {
  return std::make_unique<PluginSolver>(library);
}

}  // namespace tilescope
