// Choosing what is solid in a level, with a live preview.
#include "base/error.hpp"
#include "base/text.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"
#include "editor/state/watching.hpp"
#include "editor/widgets/widgets.hpp"

namespace tilescope {
namespace {

struct ImportDialog {
  Path path;
  std::shared_ptr<const Level> level;
  ImportChoices choices;
  bool replaces_map = false;
  std::shared_ptr<const Imported> imported{};
  std::shared_ptr<MapPicture> picture = std::make_shared<MapPicture>();
  std::vector<std::string> art_warnings{};
  std::string problem{};

  /// Keeps the last good choices if these are not.
  void choose(const ImportChoices& wanted) {
    try {
      const bool other_level = wanted.level != choices.level;
      const auto source =
          other_level ? std::make_shared<const Level>(std::get<Level>(read_level_file(path, wanted.level)))
                      : level;
      const bool first = !imported;
      imported = std::make_shared<const Imported>(build_map(*source, wanted));
      level = source;
      choices = wanted;
      problem.clear();
      picture->set_map(imported->map);
      if (first && level->draw_art) picture->set_art(level->draw_art(art_warnings));
    } catch (const std::exception& error) {
      if (!imported) fail("{}: {}", path.string(), error.what());
      problem = error.what();
    }
  }

  void choose_exactly(const std::vector<std::size_t>& layers, const std::vector<std::vector<Tile>>& tiles) {
    ImportChoices wanted = spelled_out(*level, layers, tiles);
    wanted.level = choices.level;
    wanted.tile = choices.tile;
    choose(wanted);
  }

  void toggle_layer(std::size_t index) {
    std::vector<std::size_t> layers = imported->layers;
    std::vector<std::vector<Tile>> tiles = imported->tiles;
    const auto slot = std::lower_bound(layers.begin(), layers.end(), index) - layers.begin();
    if (std::erase(layers, index) > 0) {
      tiles.erase(tiles.begin() + slot);
    } else {
      std::vector<Tile> guesses;
      for (const LevelValue& value : level->layers[index].values) guesses.push_back(value.if_layer_named);
      layers.insert(layers.begin() + slot, index);
      tiles.insert(tiles.begin() + slot, guesses);
    }
    if (layers.empty()) problem = "Tick another layer first: at least one is needed.";
    if (!layers.empty()) choose_exactly(layers, tiles);
  }

  void draw_layers(const Editor& editor) {
    const std::shared_ptr<const Level> shown = level;
    const float rows = std::min(static_cast<float>(shown->layers.size()), 4.5F);
    if (ImGui::BeginChild("layers", {0, rows * ImGui::GetFrameHeightWithSpacing()})) {
      for (std::size_t index = 0; index < shown->layers.size(); ++index) {
        const LevelLayer& layer = shown->layers[index];
        bool used = std::binary_search(imported->layers.begin(), imported->layers.end(), index);
        if (ImGui::Checkbox(fmt::format("##layer{}", index).c_str(), &used)) toggle_layer(index);
        ImGui::SameLine();
        one_line(editor.look,
                 fmt::format("{}  ({}, {})", layer.name, layer.kind, counted(layer.filled(), "cell")),
                 layer.filled() == 0 ? editor.look.theme->muted : 0);
      }
    }
    ImGui::EndChild();
  }

  void draw_value(const Editor& editor, const Imported& shown, std::size_t slot, std::size_t index) {
    const LevelLayer& layer = level->layers[shown.layers[slot]];
    const LevelValue& value = layer.values[index];
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    one_line(editor.look, fmt::format("{}{} {}{}", shown.layers.size() > 1 ? layer.name + ": " : "",
                                      value.key, value.name, value.partial ? " ?" : ""));
    if (value.partial) tooltip("It does not fill its cell, so it becomes a ? cell if it is taken.");
    ImGui::TableNextColumn();
    text(with_commas(value.count), editor.look.theme->muted);
    for (const Tile tile : {Tile::empty, Tile::solid, Tile::one_way}) {
      ImGui::TableNextColumn();
      if (!ImGui::RadioButton(fmt::format("##{} {} {}", slot, index, static_cast<int>(tile)).c_str(),
                              shown.tiles[slot][index] == tile))
        continue;
      std::vector<std::vector<Tile>> tiles = shown.tiles;
      for (std::size_t other = 0; other < layer.values.size(); ++other) {
        if (layer.values[other].key == value.key) tiles[slot][other] = tile;
      }
      choose_exactly(shown.layers, tiles);
    }
  }

  void draw_values(const Editor& editor) {
    if (!ImGui::BeginTable("values", 5,
                           ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingFixedFit))
      return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Value", ImGuiTableColumnFlags_WidthStretch);
    for (const char* title : {"Cells", "Empty", "Solid", "One-way"}) ImGui::TableSetupColumn(title);
    ImGui::TableHeadersRow();
    const std::shared_ptr<const Imported> shown = imported;
    for (std::size_t slot = 0; slot < shown->layers.size(); ++slot) {
      ImGuiListClipper clipper;
      for (clipper.Begin(static_cast<int>(shown->tiles[slot].size())); clipper.Step();) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
          draw_value(editor, *shown, slot, static_cast<std::size_t>(row));
      }
    }
    ImGui::EndTable();
  }

  void draw_choices(const Editor& editor) {
    const std::vector<std::string> names = level->levels;
    auto chosen =
        static_cast<std::size_t>(std::find(names.begin(), names.end(), level->level) - names.begin());
    if (names.size() > 1 && choice_field(editor.look, "Level", names, chosen))
      choose({.level = names[chosen], .tile = choices.tile});
    if (Vec2 tile = imported->map.layout().tile;
        !level->has_tile_size && pair_field(editor.look, "Tile size", tile)) {
      choose({choices.level, choices.layers, choices.solid, choices.one_way, tile});
    }
    if (level->layers.size() > 1) {
      heading(editor.look, "Layers");
      draw_layers(editor);
    }
    draw_values(editor);
  }

  void draw_preview(const Editor& editor) const {
    const Box place{vec(ImGui::GetCursorScreenPos()),
                    {ImGui::GetContentRegionAvail().x, ImGui::GetContentRegionAvail().y * 0.68}};
    const Map& map = imported->map;
    editor.painter.draw_map(Pen(ImGui::GetWindowDrawList(), editor.look, place),
                            {fitted(map.box_of(map.cells()), place.size, 6), place}, map, *picture, false,
                            true);
    ImGui::Dummy(im(place.size));
    if (ImGui::BeginChild("notes")) {
      if (!problem.empty()) wrapped(problem, editor.look.theme->of(Verdict::ejected));
      wrapped(imported->notes[0]);
      if (choices.layers.empty())
        wrapped(fmt::format("No format says what is solid, so this is a guess: {}.", reason()),
                editor.look.theme->muted);
      for (const auto* warnings : {&imported->warnings, &art_warnings}) {
        for (const std::string& warning : *warnings)
          wrapped("Warning: " + warning, editor.look.theme->disagree);
      }
    }
    ImGui::EndChild();
  }

  std::string reason() const {
    const LevelLayer& layer = level->layers[imported->layers[0]];
    return layer.reason.empty()       ? "by the usual values"
           : level->layers.size() > 1 ? fmt::format("{}, {}", excerpt(layer.name), layer.reason)
                                      : layer.reason;
  }

  bool operator()(Editor& editor) {
    const float height =
        std::min(scaled(editor.look, 500), ImGui::GetMainViewport()->Size.y - scaled(editor.look, 130));
    if (ImGui::BeginChild("choices", {ImGui::GetContentRegionAvail().x * 0.42F, height}))
      draw_choices(editor);
    ImGui::EndChild();
    ImGui::SameLine(0, scaled(editor.look, 14));
    if (ImGui::BeginChild("preview", {0, height})) draw_preview(editor);
    ImGui::EndChild();
    const auto pressed = dialog_buttons(editor.look, {replaces_map ? "Apply" : "Open", "Cancel"});
    if (pressed == 0U) {
      const Scene scene = scene_of(*imported, *level, path, choices);
      attempt(editor, [&] {
        replaces_map ? replace_level(editor.open(), scene)
                     : after_asking(editor, [scene](Editor& on) { show_level(on, scene); });
      });
    }
    return !pressed;
  }
};

void show_import_dialog(Editor& editor, ImportDialog dialog) {
  dialog.choose(dialog.choices);
  editor.dialogs.push_front({"What is solid?", std::move(dialog), 1040});
}

}  // namespace

void open_import_dialog(Editor& editor, const Path& path, Level level) {
  show_import_dialog(editor, {path, std::make_shared<const Level>(std::move(level)), {}});
}

void reopen_import_dialog(Editor& editor) {
  const Source& source = *editor.open().scene().source;
  auto content = read_level_file(source.file, source.choices.level);
  if (!std::holds_alternative<Level>(content)) fail("{}: this is a scene, not a level", source.file.string());
  show_import_dialog(editor, {source.file, std::make_shared<const Level>(std::get<Level>(std::move(content))),
                              source.choices, true});
}

}  // namespace tilescope
