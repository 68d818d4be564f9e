// What a tab keeps of the scene on show, so that a reload brings it back.
#include "editor/browser/page_session.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/dialogs/import_state.hpp"
#include "editor/shell/documents.hpp"
#include "editor/shell/links.hpp"
#include "editor/state/watching.hpp"
#include "scene/file/scene_file.hpp"
#include "share/link_packing.hpp"

namespace tilescope {
namespace {

constexpr const char* facts_key = "tilescope";
/// A scene that no file holds: an example, a link's, a level as it was imported, or the level of a log.
constexpr const char* scene_key = "tilescope-scene";

/// Unsaved work comes before the scene that a finding lies on.
const OpenScene& scene_to_keep(const Editor& editor) {
  const auto edited =
      std::ranges::find_if(editor.scenes, [](const auto& open) { return open->document.is_edited(); });
  return edited != editor.scenes.end() ? **edited : editor.own();
}

/// It is empty if a file has the scene, or if it is too large for the tab's few megabytes.
std::string packed_scene(const OpenScene& open) {
  const bool has_file = open.document.is_edited() || !open.files.path.empty();
  const std::optional<Scene> scene = open.following ? open.following->feed.setup().level
                                     : has_file     ? std::nullopt
                                                    : std::optional(open.scene());
  if (!scene || scene->map->data().size() > most_link_bytes) return "";
  const std::string text = scene_text(*scene, home_folder());
  const std::string packed = text.size() > most_link_bytes ? "" : packed_for_link(text);
  return packed.size() > 2 * longest_link ? "" : packed;
}

/// A scene's file is the one format that holds a level's path and choices.
std::string source_text(const Path& file, const ImportChoices& choices) {
  Scene holder;
  holder.source = Source{file, choices};
  return scene_text(holder, home_folder());
}

Source source_in(const Json& holder) {
  return read_scene(holder, home_folder()).source.value();
}

std::string space_text(const GameSpace& space) {
  JsonObject object;
  object.text("anchor", row_of(anchor_infos, space.anchor).key)
      .boolean("anchor_chosen", space.is_anchor_chosen)
      .boolean("y_up", space.y_up)
      .number("scale", space.scale);
  if (space.origin) object.pair("origin", *space.origin);
  return object.line();
}

GameSpace space_in(const Json& object) {
  return {.anchor = value_with_key(anchor_infos, object["anchor"].text()).value(),
          .y_up = object["y_up"].boolean(),
          .scale = object["scale"].number(),
          .origin = object["origin"] ? std::optional(object["origin"].pair()) : std::nullopt,
          .is_anchor_chosen = object["anchor_chosen"].boolean()};
}

void add_scene_facts(JsonObject& facts, const OpenScene& open, const Settings& settings) {
  const Path& file = open.document.is_edited() ? open.autosave.copy()
                     : open.following          ? open.following->feed.setup().log
                                               : open.files.path;
  facts.text("file", file.string())
      .boolean("example", open.is_example)
      .boolean("from_link", open.is_from_link)
      .text("view", view_fields(view_of(open, settings)));
  if (open.following) facts.raw("log_space", space_text(open.following->feed.setup().space));
  if (const std::optional<Source>& source = open.scene().source)
    facts.raw("level", source_text(source->file, source->choices));
  std::vector<std::string> allowed;
  for (const Lane& lane : open.scene().lanes) {
    if (lane.is<Script>() && open.may_run(lane)) allowed.push_back(code_file_of(lane).string());
  }
  facts.raw("scripts", json_strings(allowed));
}

/// The scene that the tab holds, or else its level, imported again.
std::optional<Scene> kept_scene(const Json& facts) {
  if (const std::string packed = kept_in_tab(scene_key); !packed.empty())
    return parse_scene(unpacked_from_link(packed), home_folder() / "the tab's scene");
  if (!facts["level"]) return std::nullopt;
  const Source source = source_in(facts["level"]);
  return file_exists(source.file) ? std::optional(open_level(source.file, source.choices).scene)
                                  : std::nullopt;
}

/// It is empty if the page has nothing to show the scene from.
EditorCallback way_to_reopen(const Json& facts) {
  const Path file = facts["file"].text_or("");
  if (file_exists(file) && !facts["log_space"]) {
    // A tab that an earlier release left may name a level or a log.
    if (!facts["view"]) return [file](Editor& on) { open_after_asking(on, file); };
    return [file](Editor& on) { show_scene(on, load_scene(file), file); };
  }
  const std::optional<Scene> scene = kept_scene(facts);
  if (file_exists(file)) {
    return [setup = FeedSetup{file, scene, space_in(facts["log_space"])}](Editor& on) {
      start_following(on, setup);
    };
  }
  if (!scene) return {};
  return [kept = *scene](Editor& on) { kept.source ? show_level(on, kept) : show_scene(on, kept); };
}

void restore_around_scene(Editor& editor, const Json& facts, const PageStart& start) {
  OpenScene& open = editor.open();
  open.is_example = facts["example"].boolean_or(false);
  open.is_from_link = facts["from_link"].boolean_or(false);
  if (facts["of_address"].boolean_or(false)) editor.last_link = "#" + start.fragment;
  // A reload does not take back the consent that was given in this tab.
  for (const Lane& lane : open.scene().lanes) {
    for (const Json script : facts["scripts"]) {
      if (code_file_of(lane) == Path(script.text())) open.allow(lane);
    }
  }
  watch_files(open);
  // A log opens on its worst fault.
  if (!open.following) show_view(editor, view_in_link(facts["view"].text_or("")));
  if (facts["view"]) ask_for_consent(editor);
}

}  // namespace

void keep_for_reload(TabMemory& memory, const Editor& editor, bool is_of_address) {
  const OpenScene& open = scene_to_keep(editor);
  // Each open scene has a name of its own for autosave's copy.
  if (std::exchange(memory.scene_id, open.autosave.copy()) != open.autosave.copy())
    keep_in_tab(scene_key, packed_scene(open));
  JsonObject facts;
  facts.boolean("of_address", is_of_address).boolean("tour", editor.tour.has_value());
  add_scene_facts(facts, open, editor.settings);
  const auto importing = std::ranges::find_if(
      editor.dialogs, [](const Dialog& dialog) { return dialog.import_state != nullptr; });
  if (importing != editor.dialogs.end()) {
    const ImportState& state = *importing->import_state;
    facts.raw("import", source_text(state.path, state.choices)).boolean("replaces_map", state.replaces_map);
  }
  const std::string line = facts.line();
  if (std::exchange(memory.facts, line) != line) keep_in_tab(facts_key, memory.facts);
}

void open_at_page_start(Editor& editor, const PageStart& start) {
  const std::string text = start.is_reloaded ? kept_in_tab(facts_key) : "";
  const JsonDocument document(text.empty() ? "{}" : text, "what the tab has kept");
  const Json facts = document.root();
  const Path file = facts["file"].text_or("");
  OpenRequest request;
  if (file.string().starts_with(config_folder().string()) && file_exists(file)) {
    request.resumed = file;
  } else if (!text.empty() && !facts["tour"].boolean_or(false)) {
    attempt(editor, [&] { request.reopen = way_to_reopen(facts); });
  }
  const bool is_back = request.reopen || !request.resumed.empty();
  if (!is_back && !start.fragment.empty()) request.link = "#" + start.fragment;
  open_at_start(editor, request);
  attempt(editor, [&] {
    if (is_back) restore_around_scene(editor, facts, start);
    if (facts["import"])
      open_import_dialog(editor, source_in(facts["import"]), facts["replaces_map"].boolean());
  });
}

}  // namespace tilescope
