// What each fuzzer does with its input. Any outcome but a result or an Error is a fault.
#pragma once

#include "analysis/diagnosis.hpp"
#include "analysis/explain.hpp"
#include "analysis/problem_case.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "explore/replay_file.hpp"
#include "explore/source_words.hpp"
#include "hosts/process/protocol.hpp"
#include "levels/art_cover.hpp"
#include "levels/import.hpp"
#include "lint/lint.hpp"
#include "log/incidents.hpp"
#include "log/log_run.hpp"
#include "log/move_window.hpp"
#include "play/player.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/ranges.hpp"
#include "share/link.hpp"
#include "share/link_packing.hpp"
#include "support/temporary_folder.hpp"

namespace tilescope::testing {

inline void feed_scene(const std::string& text) {
  const Scene scene = parse_scene(text, "/nowhere/scene");
  const std::string saved = scene_text(scene, "/nowhere");
  try {
    if (scene_text(parse_scene(saved, "/nowhere/scene"), "/nowhere") != saved) fail("it changed");
  } catch (const Error& error) {
    throw std::logic_error(fmt::format("a saved scene does not read back: {}", error.what()));
  }
  for (const Lane& lane : scene.lanes) {
    LanePlayer player(scene, lane, make_builtin_stepper);
    for (const SceneBox& box : scene.boxes) {
      // Large boxes in many substeps are slow, not wrong.
      if (lane.options.substep > 0 && longest(box.box.size) > 16 * default_tolerance(*scene.map) * 1024)
        continue;
      for (auto progress = player.start(scene, box);
           progress.frames_done < std::min<std::size_t>(frame_count(box), 4);) {
        Trace trace;
        player.advance(scene, box, progress, &trace);
        explain(trace, 50);
      }
    }
  }
}

/// The reader gets the input whether or not it would recognise it.
inline Level level_from(std::string_view target, const std::string& bytes) {
  const LevelFormat& format = *std::find_if(level_formats().begin(), level_formats().end(),
                                            [&](const LevelFormat& one) { return one.key == target; });
  LevelFile file{"/nowhere/level", format.syntax == FileSyntax::bytes ? bytes : decode_text(bytes)};
  if (trimmed(file.content).empty()) fail("empty");
  if (format.syntax == FileSyntax::json)
    file.json = std::make_shared<const JsonDocument>(file.content, "level");
  if (target != "gamemaker") return format.read(file);
  // A room is nothing without its project, so the input also stands for the files that it refers to.
  const TemporaryFolder project;
  write_file(project.path() / "self.yy", bytes);
  file.path = project.path() / "rooms/a/a.yy";
  return format.read(file);
}

/// In two pieces, as a running game's log comes.
inline void feed_log(std::string_view bytes) {
  Scene level;
  level.map = share(Map::from_rows({"..-?", "####"}));
  const Warn ignore = [](const std::string&) {};
  MoveWindow window;
  ClipMaker clips;
  IncidentList incidents;
  const auto keep = [&](const JudgedMove& move) {
    window.add(move);
    clips.add(move);
    incidents.add(move, &clips);
  };
  LogRun run(
      "log", {.levels = std::make_shared<LevelMaps>(level, ignore), .on_differences = [](const auto&) {}},
      {.measures = bytes.size() % 2 == 0, .on_judged = keep, .on_mark = [](const Bookmark&) {}}, ignore);
  run.reader.read(bytes.substr(0, bytes.size() / 2));
  run.reader.read(bytes.substr(bytes.size() / 2));
  run.reader.finish();
  run.judge.flush();
  run.world.advice();
  for (const Problem& incident : incidents.all())
    scene_text(case_of(incident, incident.occurrences.front()), "/nowhere");
}

inline void feed_reply(std::string bytes) {
  std::array<Answer, 1> answers;
  Trace trace;
  std::string stray;
  Declared declared;
  KeyWarnings warnings;
  (bytes.starts_with('{') ? line_protocol() : packed_protocol())
      .read_reply(bytes, {answers, &trace, declared, stray, warnings});
  judge(Map::from_rows({"..-?", "####"}), {{{0, 0}, {8, 8}}, {3, 9}}, answers[0].result, 0.01);
  explain(trace);
}

/// A checksum guards what a link holds, so JSON is packed into one first.
inline void feed_link(const std::string& bytes) {
  const TemporaryFolder folder;
  const OpenedLink opened =
      open_link(bytes.starts_with('{') ? "#scene=" + packed_for_link(bytes) : bytes, folder.path());
  make_link(opened.scene, opened.view);
}

/// Returns the message of the Error, or nothing if the input was taken.
inline std::string feed(std::string_view target, const std::string& bytes) {
  try {
    if (target == "scene") {
      feed_scene(decode_text(bytes));
    } else if (target == "recording") {
      feed_log(bytes);
    } else if (target == "link") {
      feed_link(bytes);
    } else if (target == "replay") {
      replay_text(parse_replay(decode_text(bytes), "replay", "/cases"), "/cases");
    } else if (target == "script") {
      with_driver_calls(bytes, "a.gd", {});
    } else if (target == "reply") {
      feed_reply(bytes);
    } else {
      const Level level = level_from(target, bytes);
      // A few bytes may ask for a huge empty map, which is slow but right.
      if (std::all_of(level.layers.begin(), level.layers.end(),
                      [](const LevelLayer& layer) { return layer.indices.size() < 100000; })) {
        std::vector<std::string> warnings;
        const LintSubject subject = lint_subject(level, "level", {});
        if (subject.map->data().size() >= 1000) return {};
        art_against(*subject.origins, *subject.map, warnings);
        lint(with_body(subject, {.size = subject.map->layout().tile}));
      }
    }
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

}  // namespace tilescope::testing
