// What the checks of a level cost beside its import.
#include <benchmark/benchmark.h>

#include "base/random.hpp"
#include "levels/import.hpp"
#include "lint/lint.hpp"
#include "support/godot_level.hpp"
#include "support/paths.hpp"
#include "support/temporary_folder.hpp"

namespace tilescope {
namespace {

using namespace testing;

/// Floors with hills, gaps and crates. One surface tile in 200 has a lip, and as many have no shape.
std::vector<std::string> storeys(std::size_t side) {
  Random random(1);
  std::vector<std::string> rows(side, std::string(side, '.'));
  for (std::size_t row = 5; row + 1 < side; row += 7) {
    for (std::size_t col = 0; col < side; ++col) {
      if (col % 40 > 36) continue;
      const std::uint64_t luck = random.bits() % 200;
      rows[row][col] = luck == 0 ? 'l' : luck == 1 ? 'm' : 'g';
      rows[row + 1][col] = 'd';
    }
    for (std::size_t col = 5; col + 20 < side; col += 40) rows[row - 1].replace(col, 16, "/gg\\......##....");
  }
  return rows;
}

/// The same cells as art, with the walls painted in a hidden layer.
std::string as_tmx(const std::vector<std::string>& rows) {
  std::string art;
  std::string walls;
  for (const char symbol : joined(rows, "")) {
    art += fmt::format("{},", tile_symbols.find(symbol == 'm' ? 'g' : symbol) + 1);
    walls += symbol == '.' || symbol == 'm' ? "0," : "1,";
  }
  art.pop_back();
  walls.pop_back();
  return fmt::format(
      R"(<map width="{0}" height="{0}" tilewidth="16" tileheight="16"><tileset firstgid="1" tilewidth="16"
tileheight="16"><image source="tiles.png"/></tileset><layer name="Art"><data encoding="csv">{1}</data></layer>
<layer name="Collision" visible="0"><data encoding="csv">{2}</data></layer></map>)",
      rows.size(), art, walls);
}

/// With `is_linted`, the time is that of the checks alone, with reading the pictures.
void time_level(benchmark::State& state, bool is_godot, bool is_linted) {
  const TemporaryFolder folder;
  for (const char* name : {"project.godot", "tiles.tres", "tiles.png"})
    write_file(folder.path() / name, read_file(Path(source_folder()) / "examples/lint" / name));
  const std::vector<std::string> rows = storeys(static_cast<std::size_t>(state.range(0)));
  const Path file = folder.path() / "level";
  write_file(file, is_godot ? godot_scene(godot_layer("Ground", rows) + godot_player()) : as_tmx(rows));
  for ([[maybe_unused]] const auto turn : state) {
    if (!is_linted) {
      benchmark::DoNotOptimize(open_level(file, {}));
      continue;
    }
    state.PauseTiming();
    const LintSubject subject =
        with_body(lint_subject(read_level_file(file), file, {}), {.size = Vec2{12, 17}});
    state.ResumeTiming();
    benchmark::DoNotOptimize(lint(subject));
  }
}

void import_godot(benchmark::State& state) {
  time_level(state, true, false);
}
void lint_godot(benchmark::State& state) {
  time_level(state, true, true);
}
void import_tiled(benchmark::State& state) {
  time_level(state, false, false);
}
void lint_tiled(benchmark::State& state) {
  time_level(state, false, true);
}

BENCHMARK(import_godot)->Arg(200)->Arg(632)->Unit(benchmark::kMillisecond);
BENCHMARK(lint_godot)->Arg(200)->Arg(632)->Unit(benchmark::kMillisecond);
BENCHMARK(import_tiled)->Arg(200)->Arg(632)->Unit(benchmark::kMillisecond);
BENCHMARK(lint_tiled)->Arg(200)->Arg(632)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tilescope
