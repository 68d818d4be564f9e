// Choosing what is solid in a level, with a live preview.
#include "base/error.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/dialogs/import_state.hpp"
#include "editor/shell/documents.hpp"
#include "editor/state/watching.hpp"
#include "editor/state/window_words.hpp"
#include "render/world_sketch.hpp"

namespace tilescope {
namespace {

/// Why these layers and values were taken, before the user has chosen.
std::string reason_for_guess(const ImportState& state) {
  if (state.level->marks_collision) return "The scene's own collision shapes say what is solid.";
  const auto best = std::ranges::max_element(state.imported.selection, {}, [&](const auto& chosen) {
    return state.level->layers[chosen.first].score;
  });
  const LevelLayer& layer = state.level->layers[best->first];
  return fmt::format("The file does not say what is solid, so this is a guess: {}.",
                     layer.reason.empty() ? "by the usual values"
                     : state.level->layers.size() > 1
                         ? fmt::format("{}, {}", excerpt(layer.name), layer.reason)
                         : layer.reason);
}

void draw_import_map(const Editor& editor, const ImportState& state, const Box& place) {
  const Map& map = state.imported.map;
  const Theme& theme = *editor.look.theme;
  const Pen pen(editor.look, place);
  const Viewport view{fitted(state.used_area, place.size, 6), place};
  editor.painter.draw_map(pen, view, map, state.picture, false, ArtView::both);
  const Sketch sketch{pen, view, map, {}};
  for (const SceneSolid& solid : state.imported.solids) draw_solid(sketch, {solid.box, {}, solid.one_way});
  if (state.imported.player) pen.outline(view.to_screen(*state.imported.player), {theme.of(Verdict::ok), 2});
  for (const Box& box : state.lit) sketch.mark(box, 0.55F, {theme.disagree, 1});
}

void draw_import_preview(const Editor& editor, ImportState& state) {
  const Theme& theme = *editor.look.theme;
  const Box place{vec(ImGui::GetCursorScreenPos()),
                  {ImGui::GetContentRegionAvail().x, ImGui::GetContentRegionAvail().y * 0.68}};
  draw_import_map(editor, state, place);
  ImGui::Dummy(im(place.size));
  child("notes", {}, [&] {
    if (!state.problem.empty()) wrapped(without_flags(state.problem), theme.of(Verdict::ejected));
    wrapped(state.imported.notes[0]);
    if (state.choices.layers.empty() && !state.choices.solid)
      muted_text(editor.look, reason_for_guess(state));
    if (!state.imported.likely_shapes.empty() && button("Shape tiles like their pictures")) {
      ImportChoices wanted = state.choices;
      wanted.shapes.insert(wanted.shapes.end(), state.imported.likely_shapes.begin(),
                           state.imported.likely_shapes.end());
      choose(state, wanted);
    }
    for (const auto* warnings : {&state.imported.warnings, &state.art_warnings}) {
      for (const std::string& warning : *warnings)
        warning_text(editor.look, "Warning: " + without_flags(with_page_advice(warning)));
    }
  });
}

/// Returns whether the dialog stays open.
bool draw_import_dialog(Editor& editor, ImportState& state) {
  const float height =
      std::min(scaled(editor.look, 580), ImGui::GetMainViewport()->Size.y - scaled(editor.look, 130));
  const bool is_stacked = is_narrow(editor.look);
  const Vec2 size = is_stacked ? Vec2{0, height * 0.55} : Vec2{free_area().size.x * 0.46, height};
  child("choices", size, [&] { draw_import_choices(state, editor.look); });
  if (!is_stacked) ImGui::SameLine(0, scaled(editor.look, 14));
  child("preview", {0, is_stacked ? height - size.y : height}, [&] { draw_import_preview(editor, state); });
  const auto pressed = dialog_buttons(editor.look, {state.replaces_map ? "Apply" : "Open", "Cancel"});
  if (pressed == 0U) {
    attempt(editor, [&] {
      const Scene scene = scene_of(state.imported, *state.level, state.path, state.choices);
      state.replaces_map ? replace_level(editor.open(), scene)
                         : after_asking(editor, [scene](Editor& on) { show_imported(on, scene); });
    });
  }
  return !pressed;
}

}  // namespace

void open_import_dialog(Editor& editor, const Source& source, bool replaces_map, std::optional<Level> level) {
  const auto state = std::make_shared<ImportState>();
  state->path = source.file;
  state->replaces_map = replaces_map;
  const auto read = std::make_shared<const Level>(level ? std::move(*level)
                                                        : read_level(source.file, source.choices.level));
  at_place(source.file.string(), [&] { apply_choices(*state, read, source.choices); });
  const auto draw = [state](Editor& on) { return draw_import_dialog(on, *state); };
  editor.dialogs.push_front({.title = "What is solid?", .draw = draw, .width = 1180, .import_state = state});
}

}  // namespace tilescope
