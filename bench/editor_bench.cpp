// Whole frames of the editor. Run it on a display, or under xvfb-run.
#include <benchmark/benchmark.h>
#include <glad/gl.h>

#include <ctime>

#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/problems.hpp"
#include "editor/tools/tools.hpp"
#include "export/markup.hpp"
#include "levels/import.hpp"
#include "resident.hpp"
#include "support/game_log.hpp"
#include "support/random_world.hpp"
#include "support/temporary_folder.hpp"
#include "support/window.hpp"

namespace tilescope {
namespace {

struct EditorBench {
  TemporaryFolder config;
  testing::Window ui{config.path(), nullptr, {1600, 900}};
  double megabytes_before = resident_megabytes();

  EditorBench(Index side, std::size_t frames) {
    Random random(1);
    Scene scene;
    scene.map = share(testing::random_map(random, {side, side}, {.solid_outside = true}, 0.2));
    const std::vector<Keys> choices{4, 8, 20, 24};
    std::vector<Keys> keys;
    while (keys.size() < frames) keys.resize(std::min(frames, keys.size() + 20), random.pick(choices));
    scene.boxes = {{"player", box_standing_near(*scene.map, {500, 500}), Played{{}, keys}}};
    ui.show(std::move(scene));
  }

  void draw() {
    ui.frames(1);
    glFinish();
  }

  void zoom_in() {
    ui.open().view.framing = Framing::by_hand;
    ui.open().view.camera = {{500, 500}, 2};
    draw();
  }

  template <class Function>
  void time(benchmark::State& state, Function change) {
    change();
    draw();
    for ([[maybe_unused]] const auto turn : state) {
      change();
      draw();
    }
    state.counters["added_MB"] = resident_megabytes() - megabytes_before;
  }
};

void frame_zoomed_out(benchmark::State& state) {
  EditorBench(state.range(0), 1).time(state, [] {});
}

void frame_zoomed_in(benchmark::State& state) {
  EditorBench bench(state.range(0), 1);
  bench.zoom_in();
  bench.time(state, [] {});
}

void time_strokes(benchmark::State& state, EditorBench& bench) {
  bench.zoom_in();
  bench.ui.press(SDLK_w);
  bench.time(state, [&] {
    bench.ui.drag({440, 400}, {560, 600});
    bench.ui.open().document.undo();
  });
}

void paint_stroke(benchmark::State& state) {
  EditorBench bench(state.range(0), 1);
  time_strokes(state, bench);
}

/// The same map as a level file, which is checked again after each stroke.
void paint_checked_level(benchmark::State& state) {
  EditorBench bench(state.range(0), 1);
  const Path file = bench.config.path() / "level.csv";
  write_file(file, map_as_csv(*bench.ui.scene().map));
  Scene scene = open_level(file, {}).scene;
  scene.boxes = bench.ui.scene().boxes;
  scene.boxes[0].box.size = {12, 15};
  bench.ui.show(std::move(scene));
  time_strokes(state, bench);
  state.counters["checks_run"] = static_cast<double>(bench.ui.open().checks.findings()->report.checks_run);
}

void frame_of_long_run(benchmark::State& state) {
  EditorBench(64, static_cast<std::size_t>(state.range(0))).time(state, [] {});
}

void seek_in(benchmark::State& state) {
  EditorBench bench(64, static_cast<std::size_t>(state.range(0)));
  OpenScene& open = bench.ui.open();
  Random random(2);
  double late = 0;
  bench.time(state, [&] {
    for (const LiveLane& lane : open.runs().lanes())
      late += lane.run->request.frame != open.frame_number() ? 1 : 0;
    open.seek(1 + random.below(state.range(0)));
  });
  state.counters["late"] = late;
}

void edit_long_run(benchmark::State& state) {
  EditorBench bench(64, static_cast<std::size_t>(state.range(0)));
  bench.ui.open().seek(state.range(0));
  bench.time(state,
             [&] { bench.ui.open().edit_box("Resize", [](SceneBox& box) { box.box.size.x -= 0.001; }); });
}

/// From writing a line until the lanes have drawn it, after that many moves of play.
void follow_after(benchmark::State& state) {
  EditorBench bench(64, 1);
  const Path log = bench.config.path() / "log.jsonl";
  auto frame = static_cast<int>(state.range(0));
  testing::append_to(log, testing::corridor_line() + testing::walk_lines(0, frame));
  bench.ui.drop(log);
  bench.ui.settle();
  const OpenScene& open = bench.ui.open();
  const auto is_drawn = [&] {
    const auto is_current = [&](const LiveLane& live) {
      return open.is_current(*live.run) && live.run->trace;
    };
    return open.frame_name(open.frame_number()) == frame &&
           std::all_of(open.runs().lanes().begin(), open.runs().lanes().end(), is_current);
  };
  const auto play_one = [&] {
    testing::append_to(log, testing::walk_lines(frame, 1));
    int draws = 0;
    for (; !is_drawn(); ++draws) bench.draw();
    ++frame;
    return draws;
  };
  play_one();
  int most_draws = 0;
  for ([[maybe_unused]] const auto turn : state) most_draws = std::max(most_draws, play_one());
  state.counters["most_display_frames"] = most_draws;
}

/// A level with 1,000 tiles that are each a little too high. With the argument 0 it is not checked, and so
/// has the same picture with no card and no pin.
void frame_with_problems(benchmark::State& state) {
  constexpr int kinds = 1000;
  EditorBench bench(64, 1);
  std::string tiles;
  for (int id = 0; id <= kinds; ++id) {
    const double rise = id > 0 ? 0.5 : 0;
    tiles += fmt::format(
        R"(<tile id="{}"><objectgroup><object x="0" y="{}" width="16" height="{}"/></objectgroup></tile>)",
        id, -rise, 16 + rise);
  }
  // Each floor is a row with four of air above it, in which every fourth tile is one of a kind.
  std::vector<std::string> cells;
  for (int cell = 0, next = 1; cell < 160 * 125; ++cell)
    cells.push_back(std::to_string(cell / 160 % 5 < 4 ? 0 : cell % 4 == 2 ? ++next : 1));
  const Path file = bench.config.path() / "level.tmx";
  write_file(
      file,
      fmt::format(R"(<map orientation="orthogonal" width="160" height="125" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16">{}</tileset>
<layer name="Ground" width="160" height="125"><data encoding="csv">{}</data></layer></map>)",
                  tiles, joined(cells, ",")));
  bench.ui.drop(file);
  bench.ui.open().edit_box("Resize", [](SceneBox& box) { box.box.size = {12, 15}; });
  bench.ui.settle();
  if (state.range(0) == 0) bench.ui.open().checks.set_level(nullptr, bench.ui.scene().source.value());
  bench.time(state, [] {});
  state.counters["problems"] = static_cast<double>(list_problems(bench.ui.editor()).size());
}

/// A script of that many lines, with the caret in it.
void frame_with_script(benchmark::State& state) {
  EditorBench bench(64, 1);
  std::string code;
  for (int line = 1; line < state.range(0); ++line)
    code += fmt::format("step_{0} = math.floor({0} / 16) + 0.5 -- \"a cell\"\n", line);
  const Path file = bench.config.path() / "long.lua";
  write_file(file, code + "return function(map, x, y) return x, y end");
  add_own_lane(bench.ui.editor(), lane_for_file(file));
  bench.ui.settle();
  bench.ui.click_on("Code");
  bench.ui.settle();
  bench.time(state, [] {});
}

void idle(benchmark::State& state) {
  EditorBench bench(64, 1);
  const auto run_for = [&](int seconds) {
    for (const auto end = Clock::now() + std::chrono::seconds(seconds); Clock::now() < end;)
      bench.ui.application().turn();
  };
  run_for(2);
  const std::clock_t before = std::clock();
  for ([[maybe_unused]] const auto turn : state) run_for(10);
  state.counters["percent_of_a_core"] = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC * 10;
}

BENCHMARK(frame_zoomed_out)->Arg(64)->Arg(4096)->Iterations(60)->Unit(benchmark::kMillisecond);
BENCHMARK(frame_zoomed_in)->Arg(64)->Arg(4096)->Iterations(60)->Unit(benchmark::kMillisecond);
BENCHMARK(paint_stroke)->Arg(64)->Arg(1024)->Arg(4096)->Iterations(10)->Unit(benchmark::kMillisecond);
BENCHMARK(paint_checked_level)->Arg(1024)->Iterations(10)->Unit(benchmark::kMillisecond);
BENCHMARK(frame_of_long_run)->Arg(100000)->Iterations(60)->Unit(benchmark::kMillisecond);
BENCHMARK(seek_in)->Arg(100000)->Iterations(60)->Unit(benchmark::kMillisecond);
BENCHMARK(edit_long_run)->Arg(100000)->Iterations(60)->Unit(benchmark::kMillisecond);
BENCHMARK(follow_after)->Arg(3600)->Arg(216000)->Iterations(600)->Unit(benchmark::kMillisecond);
BENCHMARK(frame_with_problems)->Arg(0)->Arg(1000)->Iterations(200)->Unit(benchmark::kMillisecond);
BENCHMARK(frame_with_script)->Arg(50)->Arg(5000)->Iterations(200)->Unit(benchmark::kMillisecond);
BENCHMARK(idle)->Iterations(1)->Repetitions(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tilescope
