#include "editor/dialogs/import_state.hpp"
#include "editor/state/watching.hpp"
#include "support/editor_test.hpp"

namespace tilescope::testing {
namespace {

using Importing = EditorTest;

TEST_F(Importing, ValuesAreSortedWithPicturesAndLightUp) {
  ImportState state{.path = example_path("levels/meadow.p8"), .level = {}, .choices = {}};
  const auto level = std::make_shared<const Level>(std::get<Level>(read_level_file(state.path)));
  apply_choices(state, level, {});
  std::vector<std::string> keys;
  for (const ValueRow& row : state.rows) {
    keys.push_back(state.level->layers[row.layer].values[row.values[0]].key);
    EXPECT_TRUE(row.thumbnail);
  }
  EXPECT_THAT(keys, ElementsAre("1", "2", "3", "4", "5", "6", "10"));
  point_at(state, 0, state.rows[4].values);
  EXPECT_THAT(state.lit, ElementsAre(Box{{152, 64}, {32, 8}}, Box{{16, 80}, {24, 8}}));
}

TEST_F(Importing, TheDialogGivesAShapeAndAWholeLayer) {
  ui->drop(space.write("a.tmx", R"(<map width="2" height="2" tilewidth="16" tileheight="16">
    <layer name="Ground"><data encoding="csv">0,0,10,9</data></layer>
    <layer name="Platforms"><data encoding="csv">1,0,0,0</data></layer></map>)"));
  ui->press_in("layers", "##layer1");
  ui->press_in("##Combo", "One-way");
  // The first row's last column.
  const ImGuiWindow* values = Window::panel("values");
  ASSERT_NE(values, nullptr);
  ui->click({values->InnerRect.Max.x - 25, values->Pos.y + 36});
  ui->press_in("##Popup", "up45");
  ui->press_dialog_button("Open");
  EXPECT_THAT(rows(), ElementsAre("-.", "#?"));
  EXPECT_EQ(ui->scene().source->choices,
            (ImportChoices{
                .layers = {"Ground", "Platforms"}, .one_way = "Platforms:*", .shapes = {"Ground:9=up45"}}));
}

TEST_F(Importing, AReloadReplacesTheLevelsSolidsAndKeepsTheUsers) {
  const auto level = [&](int x) {
    return space.write("a.tscn", fmt::format(R"([gd_scene format=3]
[sub_resource type="RectangleShape2D" id="1"]
[node name="Level" type="Node2D"]
[node name="Player" type="Marker2D" parent="."]
position = Vector2(6, -10)
[node name="Lift" type="StaticBody2D" parent="."]
position = Vector2({}, 0)
[node name="Shape" type="CollisionShape2D" parent="Lift"]
shape = SubResource("1")
)",
                                             x));
  };
  ui->drop(level(10));
  ui->press(SDLK_RETURN);
  EXPECT_EQ(box().box, (Box{{0, -34}, {12, 24}}));
  const SceneSolid own{"mine", {{50, 0}, {5, 5}}};
  const std::vector<Vec2> moves{{1, 0}};
  open().edit("Add", [&](Scene& scene) {
    scene.solids = std::vector{SceneSolid{"Lift", scene.solids->at(0).box, false, moves}, own};
  });
  level(30);
  reload_source(open());
  EXPECT_THAT(*ui->scene().solids, ElementsAre(SceneSolid{"Lift", {{20, -10}, {20, 20}}, false, moves}, own));

  // The level now has a name that two of the user's solids had taken first.
  open().edit("Add", [&](Scene& scene) {
    scene.source->solids.clear();
    scene.solids =
        std::vector{SceneSolid{"Lift", own.box}, SceneSolid{"Lift", own.box}, SceneSolid{"Lift 2", own.box}};
  });
  level(50);
  reload_source(open());
  std::vector<std::string> names;
  for (const SceneSolid& solid : *ui->scene().solids) names.push_back(solid.name);
  EXPECT_THAT(names, ElementsAre("Lift", "Lift 3", "Lift 4", "Lift 2"));
}

}  // namespace
}  // namespace tilescope::testing
