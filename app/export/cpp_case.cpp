#include "export/cpp_case.hpp"

#include <fmt/format.h>

#include "base/enum_table.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "export/flat_steps.hpp"
#include "export/language.hpp"
#include "scene/file/lane_spec.hpp"

namespace tilescope {
namespace {

std::string cpp_text(std::string_view text) {
  return literal(text, Language::cpp);
}

std::string braced(const std::vector<std::string>& items) {
  return fmt::format("{{{}}}", joined(items, ", "));
}

std::string pair_code(Vec2 pair) {
  return braced({exact(pair.x), exact(pair.y)});
}

std::string optional_pair_code(std::optional<Vec2> pair) {
  return pair ? "Vec2" + pair_code(*pair) : "std::nullopt";
}

std::string box_code(const Box& box) {
  std::vector<std::string> fields{pair_code(box.at), pair_code(box.size)};
  if (box.radius > 0) fields.push_back(exact(box.radius));
  return braced(fields);
}

std::string solid_code(const Solid& solid) {
  return fmt::format("{{{}, {}, {}}}", box_code(solid.box), pair_code(solid.move), solid.one_way);
}

std::string piece_code(const Piece& piece) {
  return fmt::format("{{.points = {}, .one_way = {}}}", braced(mapped(piece.points, pair_code)),
                     piece.one_way);
}

std::string report_code(const Report& report) {
  if (!report.blocked && !report.grounded) return "{}";
  return fmt::format("{{{}, {}}}", report.blocked ? fmt::format("{}U", *report.blocked) : "std::nullopt",
                     report.grounded ? fmt::format("{}", *report.grounded) : "std::nullopt");
}

std::string habits_code(const Habits& habits) {
  if (habits == Habits()) return "";
  const std::string_view numbers =
      habits.numbers == Numbers::doubles ? "doubles" : row_of(numbers_infos, habits.numbers).key;
  std::string code = fmt::format(".skin = {}, .numbers = tilescope::Numbers::{}, .nudge = {}",
                                 exact(habits.skin), numbers, exact(habits.nudge));
  if (habits.max_move < HUGE_VAL) code += ", .max_move = " + exact(habits.max_move);
  if (habits.walk != Habits().walk) code += ", .walk = " + exact(habits.walk);
  if (habits.step > 0) code += ", .step = " + exact(habits.step);
  if (habits.foot < HUGE_VAL) code += ", .foot = " + exact(habits.foot);
  if (const Promises& given = habits.promises; given != Promises())
    code += fmt::format(", .promises = {{.pace = {}, .hold = {}, .stick = {}}}", given.pace, given.hold,
                        given.stick);
  if (habits.numbers == Numbers::fixed) code += fmt::format(", .subpixels = {}", habits.subpixels);
  if (habits.remainder) code += ", .remainder = true";
  if (habits.grounded_if_stopped) code += ", .grounded_if_stopped = true";
  if (habits.floating) code += ", .floating = true";
  if (habits.constant_speed) code += ", .constant_speed = true";
  if (habits.min_slide_angle > 0) code += ", .min_slide_angle = " + exact(habits.min_slide_angle);
  if (habits.one_way_margin > 0) code += ", .one_way_margin = " + exact(habits.one_way_margin);
  if (habits.bevel > 0) code += ", .bevel = " + exact(habits.bevel);
  return code;
}

/// The named fields of a frame's row, which are about solids, sizes and the radius.
std::vector<std::string> world_fields(const CaseFrame& frame, const Expectation& expected) {
  const LoggedMove* logged = logged_move(frame.box, frame.number - 1);
  const WantedSize* entry = size_wanted_on(frame.box, frame.number);
  std::optional<Vec2> wanted = entry != nullptr ? std::optional(entry->size) : std::nullopt;
  std::vector<std::string> fields;
  std::vector<Solid> solids;
  if (logged != nullptr) {
    wanted = logged->wanted_size;
    fields.emplace_back(".is_one_step = true");
    solids.assign(logged->solids.view().begin(), logged->solids.view().end());
  }
  // The test plays each box alone, so a solid box is where it was in this run.
  std::ranges::copy_if(frame.played.last().query.step.solids, std::back_inserter(solids),
                       [](const Solid& solid) { return solid.id >= first_solid_box_id; });
  if (!solids.empty()) fields.push_back(".solids = " + braced(mapped(solids, solid_code)));
  if (wanted) fields.push_back(".wanted_size = " + optional_pair_code(wanted));
  if (expected.size) fields.push_back(".expected_size = " + optional_pair_code(expected.size));
  if (expected.crushed) fields.push_back(fmt::format(".expected_crushed = {}", *expected.crushed));
  if (const double radius = (logged != nullptr ? logged->from : frame.box.box).radius; radius > 0)
    fields.push_back(".radius = " + exact(radius));
  return fields;
}

std::string frame_code(const CaseFrame& frame) {
  const Expectation expected = frame.expected.value_or(Expectation());
  const std::string_view unless_given = frame.expected ? "any" : "no fault";
  // A list has its moves even after the stand-in is crushed.
  const auto* list = std::get_if<MoveList>(&frame.box.drive);
  const Vec2 move = list != nullptr ? (*list->moves)[frame.number - 1] : frame.played.last().query.step.move;
  const Step& step = frame.played.first().query.step;
  std::vector<std::string> fields{
      cpp_text(frame.box.name),
      std::to_string(frame.number),
      optional_pair_code(frame.is_placed ? std::optional(step.box.at) : std::nullopt),
      pair_code(step.box.size),
      pair_code(move),
      fmt::format("{}", step.ignore_one_way),
      optional_pair_code(expected.at),
      cpp_text(expected.verdict ? name_of(*expected.verdict) : unless_given),
      report_code(expected.report)};
  if (const std::vector<std::string> world = world_fields(frame, expected); !world.empty())
    fields.push_back(braced(world));
  return braced(fields);
}

std::string remainders_code(const Scene& scene, const Lane& lane) {
  std::vector<std::string> entries;
  for (const SceneBox& box : scene.boxes) {
    Query query;
    load_state(query, scene, box, lane);
    if (query.step.remainder != Vec2{})
      entries.push_back(braced({cpp_text(box.name), pair_code(query.step.remainder)}));
  }
  return joined(entries, ", ");
}

/// Statements that give `map` its shapes.
std::string shapes_code(const Map& map) {
  if (!map.has_shapes()) return {};
  std::map<ShapeId, std::vector<std::string>> cells_of;
  for_each_cell(map.cells(), [&](Cell cell) {
    if (map.shape_id(cell) != ShapeId::none)
      cells_of[map.shape_id(cell)].push_back(fmt::format("{{{}, {}}}", cell.x, cell.y));
  });
  std::string code =
      "  const auto place = [&](const tilescope::Shape& shape, const std::vector<tilescope::Cell>& cells) {\n"
      "    const tilescope::ShapeId id = map.add_shape(shape);\n"
      "    for (const tilescope::Cell cell : cells) map.place(cell, id);\n"
      "  };\n";
  for (const auto& [id, cells] : cells_of) {
    const Shape& shape = *map.shapes()[static_cast<std::size_t>(id) - 1];
    code += fmt::format("  place({{{}, {}}},\n        {});\n", cpp_text(shape.name),
                        braced(mapped(shape.pieces, piece_code)), braced(cells));
  }
  return code;
}

std::string scene_solids_code(const std::vector<SceneSolid>& solids) {
  std::string code;
  for (const SceneSolid& solid : solids) {
    code += fmt::format("\n      {{{}, {}, {}, {}}},", box_code(solid.box), solid.one_way, solid.loop,
                        braced(mapped(*solid.moves, pair_code)));
  }
  return code.empty() ? code : code + "\n    ";
}

/// What both the lane and the file's `knows` know. The lane's results say nothing of the rest.
std::string shared_knows_code(const Knows& knows) {
  if (knows == knows_all) return "knows";
  std::vector<std::string> fields;
  if (knows.shapes) fields.emplace_back(".shapes = knows.shapes");
  if (knows.slopes) fields.emplace_back(".slopes = knows.slopes");
  if (knows.solids) fields.emplace_back(".solids = knows.solids");
  if (knows.sizes) fields.emplace_back(".sizes = knows.sizes");
  if (knows.round) fields.emplace_back(".round = knows.round");
  return braced(fields);
}

}  // namespace

std::string knows_code(const Knows& knows) {
  return fmt::format(".shapes = {}, .slopes = {}, .solids = {}, .sizes = {}, .round = {}", knows.shapes,
                     knows.slopes, knows.solids, knows.sizes, knows.round);
}

Knows knows_of(const Lane& lane) {
  return lane.is<Builtin>() ? solver_of(lane).info->knows : knows_all;
}

std::string cpp_case_code(const Scene& scene, const Lane& lane, std::string_view name, bool shares_file) {
  const Map& map = *scene.map;
  const JudgeSettings settings = judge_settings_of(lane, map);
  std::string rows;
  for (Index row = 0; row < map.size().y; ++row)
    rows += fmt::format("      {},\n", cpp_text(map.row_text(row)));
  std::string overrides;
  for (const auto& [cell, pushes] : map.overrides())
    overrides += fmt::format("  map.set_override({{{}, {}}}, {}U);\n", cell.x, cell.y, pushes);
  std::string frames;
  for_each_case_frame(
      scene, lane, [&](const CaseFrame& frame) { frames += fmt::format("      {},\n", frame_code(frame)); });
  const auto& [tile, origin, solid_outside] = map.layout();
  return filled_in("case.cpp.in", {{"NAME", cpp_text(name)},
                                   {"NOTE", cpp_text(scene.note)},
                                   {"ROWS", rows},
                                   {"OVERRIDES", overrides},
                                   {"SHAPES", shapes_code(map)},
                                   {"SOLIDS", scene_solids_code(*scene.solids)},
                                   {"KNOWS", shares_file ? shared_knows_code(knows_of(lane)) : "knows"},
                                   {"TILE", pair_code(tile)},
                                   {"ORIGIN", pair_code(origin)},
                                   {"OUTSIDE", fmt::format("{}", solid_outside)},
                                   {"TOLERANCE", exact(settings.tolerance)},
                                   {"HABITS", habits_code(settings.habits)},
                                   {"AUDITS", fmt::format("{}", settings.audits || is_about_audit(scene))},
                                   {"SPEC", cpp_text(spec_of(solver_of(stand_in_for(lane))))},
                                   {"STATES", remainders_code(scene, lane)},
                                   {"FRAMES", frames}});
}

}  // namespace tilescope
