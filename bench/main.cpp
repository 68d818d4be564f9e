// Runs the benchmarks, and then prints the ratios that docs/internals/performance.md quotes.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <array>
#include <map>

namespace {

struct Ratio {
  const char* title;
  const char* over;
  const char* under;
};

constexpr std::array ratios{
    Ratio{"swept against Box2D, slow moves (times as fast)", "box2d/5", "swept/5"},
    Ratio{"swept against Box2D, fast moves (times as fast)", "box2d/40", "swept/40"},
    Ratio{"a round move against a box's, slow (times the cost)", "swept_round/5", "swept/5"},
    Ratio{"a round move against a box's, fast (times the cost)", "swept_round/40", "swept/40"},
    Ratio{"a round move against Box2D's, slow (times as fast)", "box2d_round/5", "swept_round/5"},
    Ratio{"a round move against Box2D's, fast (times as fast)", "box2d_round/40", "swept_round/40"},
    Ratio{"solve and judge against solve alone, round", "swept_round_and_judge/5", "swept_round/5"},
    Ratio{"swept against the scan, slow moves (times the cost)", "swept/5", "scan/5"},
    Ratio{"solve and judge against solve alone, slow moves", "swept_and_judge/5", "swept/5"},
    Ratio{"walking on a floor against the slow move (times the cost)", "walk_on_floor", "swept/5"},
    Ratio{"walking on slopes against the slow move (times the cost)", "walk_on_slopes", "swept/5"},
    Ratio{"solve and judge against solve alone, on slopes", "walk_on_slopes_and_judge", "walk_on_slopes"},
    Ratio{"a move among 10,000 solids against 100", "among_solids/10000", "among_solids/100"},
    Ratio{"a move on a 4096x4096 map against 256x256", "swept_on_large_map/5", "swept/5"},
    Ratio{"hunt on two threads against one (times as fast)", "hunt_threads/1", "hunt_threads/2"},
    Ratio{"exhaustive against judging every move (times as fast)", "every_move", "exhaustive"},
    Ratio{"hunt through a plugin against built in", "hunt_plugin", "hunt_builtin"},
    Ratio{"hunt through Lua against built in", "hunt_lua", "hunt_builtin"},
    Ratio{"hunt with its diagnosis against the search alone, Lua", "hunt_diagnosed/lua",
          "hunt_undiagnosed/lua"},
    Ratio{"hunt with its diagnosis against the search alone, built in", "hunt_diagnosed/builtin",
          "hunt_undiagnosed/builtin"},
    Ratio{"loading a cell, 2048x2048 against 640x640 TMX", "load_tmx/2048", "load_tmx/640"},
    Ratio{"loading a cell, 2048x2048 against 640x640 CSV", "load_csv/2048", "load_csv/640"},
    Ratio{"loading a cell, 2048x2048 against 640x640 scene", "load_saved/2048", "load_saved/640"},
    Ratio{"loading a value of CSV, 60,000 different against 6,000", "load_values/60000", "load_values/6000"},
    Ratio{"loading a polygon, 30,000 against 3,000", "load_polygons/30000", "load_polygons/3000"},
    Ratio{"lint against the import, Godot, 200x200", "lint_godot/200", "import_godot/200"},
    Ratio{"lint against the import, Godot, 632x632", "lint_godot/632", "import_godot/632"},
    Ratio{"lint against the import, Tiled, 200x200", "lint_tiled/200", "import_tiled/200"},
    Ratio{"lint against the import, Tiled, 632x632", "lint_tiled/632", "import_tiled/632"},
    Ratio{"a frame, 1,000,000 frames against 100,000", "play_frames/1000000", "play_frames/100000"},
    Ratio{"a box, 100,000 boxes against 10,000", "play_boxes/100000", "play_boxes/10000"},
    Ratio{"appending a move to a log, after an hour against a minute", "append_after/216000",
          "append_after/3600"},
    Ratio{"the same until it is drawn", "follow_after/216000", "follow_after/3600"},
    Ratio{"the longest editor frame while a log is fitted, against none", "longest_frame_fitting/1",
          "longest_frame_fitting/0"},
    Ratio{"editor frame zoomed in, 4096x4096 against 64x64", "frame_zoomed_in/4096", "frame_zoomed_in/64"},
    Ratio{"editor frame zoomed out, 4096x4096 against 64x64", "frame_zoomed_out/4096", "frame_zoomed_out/64"},
    Ratio{"editor frame with 1,000 problems against none", "frame_with_problems/1000",
          "frame_with_problems/0"},
    Ratio{"editor frame with a script of 5,000 lines against 50", "frame_with_script/5000",
          "frame_with_script/50"},
    Ratio{"paint stroke with its frames, 4096x4096 against 64x64", "paint_stroke/4096", "paint_stroke/64"},
    Ratio{"paint stroke in a level that is checked, against a plain map", "paint_checked_level/1024",
          "paint_stroke/1024"},
    Ratio{"paint stroke, document only, 4096x4096 against 64x64", "paint_document/4096", "paint_document/64"},
    Ratio{"a seek in 100,000 frames against a plain editor frame", "seek_in/100000",
          "frame_of_long_run/100000"},
    Ratio{"an edit of 100,000 frames against a plain editor frame", "edit_long_run/100000",
          "frame_of_long_run/100000"},
};

class RatioReporter final : public benchmark::ConsoleReporter {
 public:
  RatioReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      failed_ = failed_ || run.error_occurred;
      const auto items = run.counters.find("items");
      const double cost = run.real_accumulated_time / static_cast<double>(run.iterations) /
                          (items == run.counters.end() ? 1 : items->second.value);
      const std::string name =
          run.run_name.function_name + (run.run_name.args.empty() ? "" : "/" + run.run_name.args);
      // The fastest repeat is the one least disturbed.
      double& fastest = costs_.try_emplace(name, cost).first->second;
      fastest = std::min(fastest, cost);
    }
  }

  void Finalize() override {
    for (const Ratio& ratio : ratios) {
      if (!costs_.contains(ratio.over) || !costs_.contains(ratio.under)) continue;
      fmt::print("{:8.2f}  {}\n", costs_[ratio.over] / costs_[ratio.under], ratio.title);
    }
  }

  bool failed() const { return failed_; }

 private:
  std::map<std::string, double> costs_;
  bool failed_ = false;
};

}  // namespace

int main(int count, char** words) {
  benchmark::Initialize(&count, words);
  RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  return reporter.failed() ? 1 : 0;
}
