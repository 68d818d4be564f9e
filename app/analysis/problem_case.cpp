#include "analysis/problem_case.hpp"

#include <fmt/format.h>

#include "analysis/checks/check.hpp"
#include "analysis/explain.hpp"
#include "base/text.hpp"
#include "play/make_case.hpp"
#include "scene/file/scene_file.hpp"

namespace tilescope {
namespace {

Ruling last_ruling(const Scene& scene) {
  Ruling ruling;
  FrameStream(scene, scene.lanes[0], make_builtin_stepper)
      .play(
          [&](const SceneBox&, std::size_t, const Frame& frame, const Trace&) { ruling = frame.judgement; });
  return ruling;
}

/// The last `frames` moves of a scene's logged box, in as little of the map as gives the same ruling.
Scene cut_to_last_moves(Scene whole, std::size_t frames) {
  const std::vector<LoggedMove>& all = *std::get<Logged>(whole.boxes[0].drive).moves;
  const std::vector<LoggedMove> moves(all.end() - static_cast<std::ptrdiff_t>(std::min(frames, all.size())),
                                      all.end());
  whole.boxes[0].box = moves.front().from;
  whole.boxes[0].drive = Logged{moves};
  const Ruling uncropped = last_ruling(whole);
  // Cropping moves the origin, which can change how grid lines round.
  for (const Index margin : {Index{2}, widest_crop_margin}) {
    Scene cropped = whole;
    cropped.map = cropped_around(*whole.map, moves, margin);
    std::vector<SceneSolid> solids;
    const Box area = grown(cropped.map->box_of(cropped.map->cells()), moves.back().from.size);
    for (const Solid& solid : whole.solids.in(*whole.map, hull(area, moves.back().from), 0))
      solids.push_back((*whole.solids)[solid.id]);
    cropped.solids = std::move(solids);
    if (last_ruling(cropped) == uncropped) return cropped;
  }
  return whole;
}

/// "recording-seam" for a log, and "player-snagged" for player.lua.
std::string case_name(const Problem& problem) {
  const Occurrence& example = problem.occurrences.front();
  const Lane& lane = example.scene.lanes[0];
  if (lane.is<Recording>()) return fmt::format("recording-{}", name_of(problem.cause()));
  std::string solver = lane.is<Builtin>() ? spec_of(solver_of(lane)) : "exec";
  if (!code_file_of(lane).empty()) solver = code_file_of(lane).stem().string();
  for (char& letter : solver) {
    if (simplified({&letter, 1}).empty()) letter = '-';
  }
  return fmt::format("{}-{}", solver, name_of(example.fault().verdict));
}

}  // namespace

MapRef cropped_around(const Map& map, const std::vector<LoggedMove>& moves, Index margin) {
  CellRange reached;
  for (const LoggedMove& logged : moves)
    reached = hull(reached, cells_reached(map, step_of(logged), logged.to.value_or(logged.from.at), {}));
  const CellRange kept = intersection(grown(reached, margin), map.cells());
  return share(map.cropped(is_empty(kept) ? range_of({}) : kept));
}

Scene case_of(const Problem& problem, const Occurrence& occurrence) {
  const Frame& frame = occurrence.frame.value();
  const Ruling& ruling = frame.judgement;
  Scene scene = occurrence.log ? cut_to_last_moves(occurrence.scene, ruling.frames) : occurrence.scene;
  const SceneBox& box = scene.boxes[0];
  const std::size_t frames = frame_count(box);
  const bool is_checked = is_from_check(problem.cause());
  std::string when = frames > 1 ? fmt::format(" on frame {}", frames) : "";
  if (occurrence.log)
    when = fmt::format(" on frame {} of the game", occurrence.log->logged.game_frame.value_or(0));
  scene.name = fmt::format("{}{}, {}", scene.name.empty() ? "" : scene.name + ": ", name_of(problem.cause()),
                           verdict_label(ruling));
  scene.note = fmt::format("A {} {}{}. {}",
                           box.box.radius > 0 ? box_words(box.box) : "box of " + brief_size(box.box.size),
                           step_words(frame.query.step), when,
                           is_checked ? info_of(problem.cause()).shows : info_of(ruling.verdict).meaning);
  scene.expect =
      std::vector{Expectation{.lane = {}, .box = box.name, .frame = frames, .verdict = Verdict::ok}};
  scene.needs_audit = is_checked || is_from_audit(ruling);
  return scene;
}

void CaseFolder::save(Problem& problem) {
  // Its moves are right, so its case would pass. `lint` is the test for it.
  if (is_about_level(problem.advice)) return;
  for (Occurrence& occurrence : problem.occurrences) {
    const bool is_example = &occurrence == &problem.occurrences.front();
    if (!occurrence.can_replay() || (occurrence.role == Occurrence::Role::in_place && !is_example)) continue;
    const std::string text = scene_text(case_of(problem, occurrence), folder_);
    const std::string name = case_name(problem);
    Path path;
    do {
      path = folder_ / fmt::format("{}-{}.scene.json", name, ++last_numbers_[name]);
    } while (is_name_taken(path) && !(file_exists(path) && read_file(path) == text));
    write_file(path, text);
    occurrence.case_path = path.string();
  }
}

}  // namespace tilescope
