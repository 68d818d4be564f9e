#include "editor/state/settings.hpp"

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/json_writer.hpp"

namespace tilescope {
namespace {

constexpr std::array<std::pair<const char*, bool Settings::*>, 14> switches{
    {{"light", &Settings::light},
     {"maximized", &Settings::maximized},
     {"overlaid", &Settings::overlaid},
     {"show_left", &Settings::show_left},
     {"show_right", &Settings::show_right},
     {"show_timeline", &Settings::show_timeline},
     {"show_minimap", &Settings::show_minimap},
     {"show_pins", &Settings::show_pins},
     {"all_labels", &Settings::all_labels},
     {"owes_tour", &Settings::owes_tour},
     {"show_source", &Settings::show_source},
     {"show_art", &Settings::show_art},
     {"pause_on_fault", &Settings::pause_on_fault},
     {"pause_on_disagreement", &Settings::pause_on_disagreement}}};

constexpr std::array<std::pair<const char*, double Settings::*>, 4> lengths{
    {{"left_width", &Settings::left_width},
     {"right_width", &Settings::right_width},
     {"source_width", &Settings::source_width},
     {"timeline_height", &Settings::timeline_height}}};

Settings read_settings(const Json& root) {
  Settings settings;
  for (const auto& [key, field] : switches) settings.*field = root[key].boolean_or(settings.*field);
  for (const auto& [key, field] : lengths)
    settings.*field = std::clamp(root[key].number_or(settings.*field), 40.0, 2000.0);
  if (const double scale = root["scale"].number_or(0); scale > 0)
    settings.scale = std::clamp(scale, 0.75, 4.0);
  if (root["window_size"])
    settings.window_size =
        per_axis([&](Axis axis) { return std::clamp(root["window_size"].pair()[axis], 0.0, 16384.0); });
  if (root["window_position"] && longest(root["window_position"].pair()) < 65536)
    settings.window_position = root["window_position"].pair();
  if (root["snap"]) settings.snap = static_cast<Snap>(root["snap"].integer(0, snap_infos.size() - 1));
  settings.overlays = ~parse_overlays(root["hidden_overlays"].text_or(""));
  settings.godot = root["godot"].text_or("");
  settings.code_editor = root["code_editor"].text_or("");
  for (const Json path : root["recent"]) settings.recent.emplace_back(path.text());
  for (const Json chosen : root["baselines"])
    settings.baselines.emplace(chosen["log"].text(), chosen["baseline"].text());
  return settings;
}

}  // namespace

Settings load_settings(const Path& folder, std::string& problem) {
  const Path path = folder / "settings.json";
  try {
    return file_exists(path) ? read_settings(JsonDocument(read_text(path), path.string()).root())
                             : Settings{.owes_tour = true};
  } catch (const Error& error) {
    rename_quietly(path, folder / "settings.broken.json");
    problem = fmt::format("The settings were reset, and the old file is kept as settings.broken.json. {}",
                          error.what());
    return {};
  }
}

void save_settings(const Settings& settings, const Path& folder) {
  JsonObject object;
  for (const auto& [key, field] : switches) object.boolean(key, settings.*field);
  for (const auto& [key, field] : lengths) object.number(key, settings.*field);
  object.number("scale", settings.scale).pair("window_size", settings.window_size);
  if (settings.window_position) object.pair("window_position", *settings.window_position);
  object.count("snap", static_cast<std::uint64_t>(settings.snap))
      .text("hidden_overlays", overlay_keys(~settings.overlays));
  std::vector<std::string> baselines;
  baselines.reserve(settings.baselines.size());
  for (const auto& [log, baseline] : settings.baselines)
    baselines.push_back(JsonObject().text("log", log).text("baseline", baseline).line());
  object.raw("baselines", json_list(baselines))
      .text("godot", settings.godot)
      .text("code_editor", settings.code_editor);
  make_folder(folder);
  write_file(folder / "settings.json", object.raw("recent", json_strings(settings.recent)).block(0) + "\n");
}

}  // namespace tilescope
