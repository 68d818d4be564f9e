#include "share/link.hpp"

#include <utility>

#include "base/embedded.hpp"
#include "base/pause.hpp"
#include "base/text.hpp"
#include "scene/edits.hpp"
#include "scene/file/lane_spec.hpp"
#include "scene/file/scene_file.hpp"
#include "share/link_packing.hpp"
#include "share/link_scripts.hpp"

namespace tilescope {
namespace {

constexpr int link_version = 1;
constexpr std::string_view scene_ending = ".scene.json";
constexpr std::string_view cause_folder = "causes/";

using LinkFields = std::map<std::string, std::string>;

/// The name of the example that this scene is, or an empty text.
std::string example_with_text(const Scene& scene, const std::string& text) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.name.ends_with(scene_ending) || file.name.starts_with(cause_folder) ||
        !contains(file.bytes, scene.name))
      continue;
    if (scene_text(parse_scene(std::string(file.bytes), file.name), {}) == text)
      return std::string(file.name.substr(0, file.name.size() - scene_ending.size()));
  }
  return "";
}

void move_script(Scene& scene, Lane lane, const std::string& name, const Path& folder) {
  const Lane moved = parse_lane("lua:" + name, folder);
  lane.source = moved.source;
  lane.as_written = moved.as_written;
  replace_lane(scene, lane);
}

/// Makes each script's lane name its file as the link does.
LinkScripts gather_scripts(Scene& scene) {
  LinkScripts scripts;
  std::vector<Path> folders;
  for (const Lane& lane : std::vector(scene.lanes)) {
    if (!lane.is<Script>()) continue;
    const Path file = code_file_of(lane);
    const Path folder = file.parent_path();
    require_readable(file);
    const auto number = std::find(folders.begin(), folders.end(), folder) - folders.begin();
    if (std::cmp_equal(number, folders.size())) folders.push_back(folder);
    const std::string prefix = number == 0 ? "" : fmt::format("folder-{}/", number + 1);
    for (const auto& [name, code] : script_with_its_modules(file)) scripts[prefix + name] = code;
    move_script(scene, lane, prefix + file.filename().string(), {});
  }
  require_fit_for_link(scripts);
  return scripts;
}

/// Mail breaks a link into lines, and some programs escape its signs.
std::string as_it_was_made(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::optional<std::int64_t> escaped =
        text[at] == '%' ? parse_integer(text.substr(at + 1, 2), 16) : std::nullopt;
    const char c = escaped ? static_cast<char>(*escaped) : text[at];
    if (!contains(" \t\r\n", {&c, 1})) plain += c;
    at += escaped ? 2U : text.substr(at).starts_with("&amp;") ? 4U : 0U;
  }
  return plain;
}

LinkFields fields_of(std::string_view link) {
  if (link.size() > longest_link) fail("This link is longer than the limit of 1,000,000 characters.");
  std::string fragment = as_it_was_made(link.substr(link.find('#') + 1));
  // It may have ended a sentence, or stood in brackets.
  fragment.resize(fragment.find_last_not_of(".,;:!?)]>\"'") + 1);
  LinkFields fields;
  for (const std::string_view field : split(fragment, '&')) {
    const std::size_t sign = field.find('=');
    if (sign != std::string_view::npos) fields.emplace(field.substr(0, sign), field.substr(sign + 1));
  }
  return fields;
}

LinkView read_view(const LinkFields& fields) {
  const auto refuse_field = [&](const char* key, const char* wanted) {
    fail("This link is damaged: its {} must be {}, not {}.", key, wanted, excerpt(fields.at(key)));
  };
  const auto ordinal = [&](const char* key) -> std::optional<std::size_t> {
    if (!fields.contains(key)) return std::nullopt;
    const std::int64_t number = parse_integer(fields.at(key)).value_or(0);
    if (number < 1 || number > INT32_MAX) refuse_field(key, "a whole number from 1");
    return static_cast<std::size_t>(number);
  };
  LinkView view{ordinal("frame"), ordinal("box"), ordinal("lane")};
  if (fields.contains("view")) {
    std::vector<double> numbers;
    for (const std::string_view part : split(fields.at("view"), ','))
      numbers.push_back(parse_number(part).value_or(NAN));
    const auto is_in_reach = [](double number) { return std::abs(number) < 1e12; };
    if (numbers.size() != 4 || !std::ranges::all_of(numbers, is_in_reach) || numbers[2] <= 0 ||
        numbers[3] <= 0)
      refuse_field("view", "X,Y,W,H with a size above 0");
    view.area = Box{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
  }
  if (!fields.contains("show")) return view;
  for (const std::string_view name : split(fields.at("show"), ',')) view.switches.emplace_back(name);
  return view;
}

/// `folder` is empty for an example.
Scene built_in_scene(std::string_view folder, const std::string& name, const Path& parent) {
  const auto read = [&](const std::string& wanted) -> std::optional<std::string> {
    for (const EmbeddedFile& file : embedded_files()) {
      if (file.name == std::string(folder) + wanted) return std::string(file.bytes);
    }
    return std::nullopt;
  };
  const std::optional<std::string> text =
      contains(name, "/") ? std::nullopt : read(name + std::string(scene_ending));
  if (!text)
    fail("This link names the {} {}, which this Tilescope does not have.",
         folder.empty() ? "example" : "cause", excerpt(name));
  Scene scene = parse_scene(*text, name);
  for (const Lane& lane : std::vector(scene.lanes)) {
    const std::string script = code_file_of(lane).filename().string();
    if (lane.is<Script>())
      move_script(scene, lane, script, unpack_scripts(script_with_its_modules(script, read), parent));
  }
  return scene;
}

Scene carried_scene(const std::string& packed, const Path& parent) {
  const JsonDocument document(unpacked_from_link(packed), "the link");
  const Json root = document.root();
  if (root["tilescope_link"].integer(1, INT32_MAX) > link_version)
    fail("This link was made by a later Tilescope. Open it in that, or update this one.");
  LinkScripts scripts;
  for (const auto& [name, code] : root["scripts"].members()) scripts.emplace(name, code.text());
  // Nothing is written for a link that is refused.
  for (const Lane& lane : read_scene(root["scene"], parent).lanes) {
    const bool is_carried = lane.is<Script>() &&
                            spelling_of(lane).spec == "lua:" + path_from(parent, code_file_of(lane)) &&
                            scripts.contains(path_from(parent, code_file_of(lane)));
    if (runs_code(lane) && !is_carried)
      fail("This link names code that it does not carry, so it is not opened: {}",
           excerpt(spelling_of(lane).spec));
  }
  Scene scene = read_scene(root["scene"], unpack_scripts(scripts, parent));
  scene.source.reset();
  return scene;
}

}  // namespace

std::string view_fields(const LinkView& view) {
  std::string fields;
  for (const auto& [key, number] : {std::pair{"frame", view.frame}, {"box", view.box}, {"lane", view.lane}}) {
    if (number) fields += fmt::format("{}={}&", key, *number);
  }
  if (const std::optional<Box>& area = view.area)
    fields += fmt::format("view={},{},{},{}&", brief(area->at.x), brief(area->at.y), brief(area->size.x),
                          brief(area->size.y));
  if (!view.switches.empty()) fields += fmt::format("show={}&", joined(view.switches, ","));
  return fields;
}

LinkView view_in_link(std::string_view link) {
  return read_view(fields_of(link));
}

MadeLink make_link(Scene scene, LinkView view) {
  MadeLink made;
  for (std::size_t number = scene.lanes.size(); number > 0; --number) {
    const Lane& lane = scene.lanes[number - 1];
    if (!runs_code(lane) || lane.is<Script>()) continue;
    made.lanes_left_out.push_back(title_of(lane));
    remove_lane(scene, lane.id);
    if (view.lane > number) --*view.lane;
  }
  if (scene.lanes.empty()) add_lane(scene, reference_lane());
  scene.source.reset();
  JsonObject scripts;
  for (const auto& [name, code] : gather_scripts(scene)) {
    scripts.text(name, code);
    made.scripts.push_back(name);
  }
  const auto refuse_length = [] {
    fail(
        "This scene is too large for a link. Export a case of the frame that matters and link to that, or "
        "share the scene's file.");
  };
  if (scene.map->data().size() > most_link_bytes) refuse_length();
  const std::string text = scene_text(scene, {});
  const std::string whole = JsonObject()
                                .count("tilescope_link", link_version)
                                .raw("scene", text)
                                .raw("scripts", scripts.line())
                                .line();
  if (whole.size() > most_link_bytes) refuse_length();
  allow_pause();
  const std::string example = example_with_text(scene, text);
  // The scene comes last, so that any cut is noticed.
  made.fragment =
      view_fields(view) + (example.empty() ? "scene=" + packed_for_link(whole) : "example=" + example);
  constexpr std::size_t room_for_address = 2000;
  if (made.fragment.size() > longest_link - room_for_address) refuse_length();
  return made;
}

bool is_link(std::string_view text) {
  const std::size_t mark = text.find('#');
  if (mark == std::string_view::npos) return false;
  const std::string start = "&" + as_it_was_made(text.substr(mark + 1, 400));
  return contains(text.substr(0, mark), "://") || contains(start, "&scene=") ||
         contains(start, "&example=") || contains(start, "&cause=");
}

OpenedLink open_link(std::string_view link, const Path& folder) {
  const LinkFields fields = fields_of(link);
  const LinkView view = read_view(fields);
  if (fields.contains("scene")) return {carried_scene(fields.at("scene"), folder), view};
  if (fields.contains("example")) return {built_in_scene("", fields.at("example"), folder), view, true};
  if (fields.contains("cause")) return {built_in_scene(cause_folder, fields.at("cause"), folder), view, true};
  fail("This link has no scene, example or cause after its #. It may have been cut short.");
}

}  // namespace tilescope
