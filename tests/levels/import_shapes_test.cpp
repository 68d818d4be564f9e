// Shapes, solids and spawn points in Tiled, LDtk and grids.
#include <zlib.h>

#include "base/random.hpp"
#include "export/markup.hpp"
#include "scene/file/scene_file.hpp"
#include "scene/shapes.hpp"
#include "support/import_test.hpp"

namespace tilescope::testing {
namespace {

constexpr const char* up45_object = R"(<object y="16"><polygon points="0,0 16,-16 16,0"/></object>)";
constexpr const char* whole_object = R"(<object width="16" height="16"/>)";

/// 4x3 cells of 16x16.
std::string square_map(const std::string& body) {
  return R"(<map width="4" height="3" tilewidth="16" tileheight="16">)" + body + "</map>";
}
std::string tileset_with(const std::string& tiles, int side = 16) {
  return fmt::format(R"(<tileset firstgid="1" tilewidth="{0}" tileheight="{0}">{1}</tileset>)", side, tiles);
}
std::string shaped_tile(int id, const std::string& objects) {
  return fmt::format(R"(<tile id="{}"><objectgroup>{}</objectgroup></tile>)", id, objects);
}
std::string ground(const std::string& ids) {
  return Import::csv_layer(R"(name="Ground")", ids);
}
std::string collision_objects(const std::string& objects) {
  return R"(<objectgroup name="Collision">)" + objects + "</objectgroup>";
}

TEST_F(Import, TilePolygonsFollowEveryFlip) {
  const std::string low = R"(<object y="16"><polygon points="0,0 16,-8 16,0"/></object>)";
  std::string ids;
  for (std::uint32_t flips = 0; flips < 8; ++flips) ids += fmt::format("{},", 1 + (flips << 29U));
  EXPECT_EQ(cells(square_map(tileset_with(shaped_tile(0, low)) + ground(ids + "0,0,0,0"))),
            "???\?/???\?/.... up-low steep-up-high ceiling-down-thin ceiling-steep-down-thin down-low "
            "steep-down-high ceiling-up-thin ceiling-steep-up-thin");
}

TEST_F(Import, TileObjectsAreTheirTiles) {
  const std::string tiles = tileset_with(shaped_tile(0, up45_object) +
                                         R"(<tile id="1" type="one-way"/><tile id="2" type="coin"/>)");
  const auto placed = [&](const std::string& objects) {
    return cells(square_map(tiles + collision_objects(objects)));
  };
  EXPECT_EQ(placed(R"(<object gid="1" x="16" y="48" width="16" height="16"/>)"), "..../..../.?.. up45");
  EXPECT_EQ(placed(R"(<object gid="2147483649" y="48" width="32" height="16"/>)"),
            "..../..../??.. down-high down-low");
  EXPECT_EQ(placed(R"(<object gid="1" rotation="90"/>)"), "?.../..../.... down45");
  EXPECT_EQ(
      placed(R"(<object gid="2" y="48"/><object gid="3" x="32" y="48"/><object gid="4" x="48" y="48"/>)"),
      "..../..../-..#");

  space.write("sets/a.tsx", R"(<tileset tilewidth="16" tileheight="16" objectalignment="topleft">)" +
                                shaped_tile(1, R"(<object template="slope.tx" y="16"/>)") + "</tileset>");
  space.write("sets/slope.tx", fmt::format("<template>{}</template>", up45_object));
  space.write("a.tx", R"(<template><tileset firstgid="5" source="sets/a.tsx"/><object gid="6"/></template>)");
  EXPECT_EQ(placed(R"(<object template="a.tx" y="16"/>)"), "..../?.../.... up45");
}

TEST_F(Import, TileShapesAreWhereTiledDrawsThem) {
  const auto one = [&](const std::string& tileset) {
    return square_map(tileset + ground("0,0,0,0,0,0,0,0,0,1,0,0"));
  };
  EXPECT_EQ(cells(one(tileset_with(shaped_tile(0, R"(<object width="32" height="32"/>)"), 32))),
            "..../.##./.##.");
  EXPECT_EQ(cells(one(tileset_with(R"(<tileoffset y="-16"/>)" + shaped_tile(0, whole_object)))),
            "..../.#../....");
  const auto in_collection = [&](int side, const std::string& shapes) {
    return one(
        tileset_with(fmt::format(R"(<tile id="0"><image source="a.png" width="{0}" height="{0}"/>{1}</tile>)",
                                 side, shapes),
                     32));
  };
  EXPECT_EQ(cells(in_collection(16, fmt::format("<objectgroup>{}</objectgroup>", whole_object))),
            "..../..../.#..");
  EXPECT_THAT(messages(in_collection(32, "")), HasSubstr("1 tile larger than the grid"));

  const std::string mixed =
      R"(<object type="oneway" width="16" height="4"/><object y="8" width="16" height="8"/>)";
  const Map map = *opened(one(tileset_with(shaped_tile(0, mixed)))).scene.map;
  EXPECT_THAT(map.shape_at({1, 2})->pieces,
              ElementsAre(rectangle_piece({0, 0}, {1, 0.25}, true), rectangle_piece({0, 0.5}, {1, 1})));
  const std::string nez = R"(<tile id="0"><properties><property name="nez:slopeTopLeft" value="16"/>
    <property name="nez:slopeTopRight" value="8"/></properties></tile>)";
  EXPECT_EQ(cells(one(tileset_with(nez))), "..../..../.?.. up-low");
}

TEST_F(Import, ClassesCountWhereverTiledHasThem) {
  const std::string body = R"(<tile id="0"><properties><property name="physics" type="class"><properties>
    <property name="oneWay" type="bool" value="true"/></properties></property></properties></tile>)";
  EXPECT_EQ(cells(square_map(tileset_with(body) + ground("0,0,2,2,0,0,0,0,1,1,1,1"))), "..##/..../----");
  space.write("a.tsj",
              R"({"tiles": [{"id": 0, "properties": [{"name": "physics", "value": {"oneWay": true}}]}]})");
  EXPECT_EQ(
      cells(square_map(R"(<tileset firstgid="1" source="a.tsj"/>)" + ground("0,0,2,2,0,0,0,0,1,1,1,1"))),
      "..##/..../----");
  const std::string ladder = shaped_tile(0, R"(<object type="ladder" width="16" height="16"/>)");
  EXPECT_EQ(cells(square_map(tileset_with(ladder + shaped_tile(1, whole_object)) +
                             ground("0,0,0,0,0,1,0,0,2,2,2,2"))),
            "..../..../####");
  const std::string fuller = csv_layer(R"(name="A")", "1,1,1,1,0,0");
  EXPECT_EQ(cells(tmx(fuller + csv_layer(R"(name="B" class="collision")", "0,0,0,0,1,1"))), ".../.##");
  EXPECT_EQ(cells(tmx(fuller + csv_layer(R"(name="B" class="one-way")", "0,0,0,0,1,1"))), "###/#--");
}

TEST_F(Import, AFewSlopesDoNotMakeTheOtherTilesEmpty) {
  const auto with = [&](const std::string& shape, const std::string& ids) {
    return cells(square_map(tileset_with(shaped_tile(0, shape)) + csv_layer(R"(name="Tiles")", ids)));
  };
  EXPECT_EQ(with(up45_object, "0,0,0,0,0,0,1,2,2,2,2,2"), "..../..?#/#### up45");
  EXPECT_EQ(with(whole_object, "0,0,0,0,0,0,2,0,1,1,1,1"), "..../..../####");
  EXPECT_EQ(with(up45_object, "2,2,2,2,2,1,2,2,2,2,2,2"), "..../.?../.... up45") << "a full layer is a floor";
}

TEST_F(Import, ObjectsAreAtTheirTruePlace) {
  const auto scene_with = [&](const std::string& objects) {
    return opened(square_map(collision_objects(objects))).scene;
  };
  const Scene off = scene_with(R"(<object y="16.25" width="64" height="15.75"/>)");
  EXPECT_FALSE(is_wall_at(off, {5, 16.24}));
  EXPECT_TRUE(is_wall_at(off, {5, 16.26}));
  EXPECT_FALSE(off.map->has_bare_unknown());

  const Scene capsule = scene_with(R"(<object width="64" height="16"><capsule/></object>)");
  EXPECT_THAT(rows_of(*capsule.map), ElementsAre("?##?", "....", "...."));
  EXPECT_TRUE(is_wall_at(capsule, {2.4, 2.4}));
  EXPECT_FALSE(is_wall_at(capsule, {2.3, 2.3}));

  const Scene loop =
      scene_with(R"(<object x="16" y="16"><polyline points="0,0 32,0 32,16 0,16 0,0"/></object>)");
  for (const Vec2 point : {Vec2{16.001, 24}, {47.999, 24}, {24, 16.001}, {24, 31.999}})
    EXPECT_TRUE(is_wall_at(loop, point));
  EXPECT_FALSE(is_wall_at(loop, {24, 24}));

  const Scene border = scene_with(R"(<object x="-8" width="24" height="16"/>)");
  EXPECT_THAT(rows_of(*border.map), ElementsAre("#...", "....", "...."));
  EXPECT_EQ(border.solids->at(0).box, (Box{{-8, 0}, {8, 16}}));
  const std::string along_the_edge =
      square_map(collision_objects(R"(<object><polyline points="0,32 16,48 64,48 64,0"/></object>)"));
  for (const std::string& level :
       {along_the_edge, replaced(along_the_edge, "<map ", R"(<map infinite="1" )")}) {
    EXPECT_TRUE(is_wall_at(opened(level).scene, {40, 48.001}));
    EXPECT_TRUE(is_wall_at(opened(level).scene, {64.001, 20}));
  }
  EXPECT_EQ(cells(square_map(collision_objects(
                R"(<object width="5" height="16"/><object x="5" width="11" height="16"/>)"))),
            "#.../..../....");
  EXPECT_EQ(cells(square_map(collision_objects(
                R"(<object type="oneway" y="48"><polygon points="0,0 32,-32 64,-32 64,0"/></object>)"))),
            "..../.?--/?... one-way-up45 one-way-up45")
      << "there is no floor inside it";
}

TEST_F(Import, AnyPolygonFillsExactlyWhatIsInsideIt) {
  Random random(15);
  for (int trial = 0; trial < 150; ++trial) {
    std::vector<Vec2> points;
    std::string list;
    for (std::int64_t count = 3 + random.below(8); count > 0; --count) {
      // Coarse points make edges that lie on the grid and on each other.
      const std::int64_t pitch = trial % 2 == 0 ? 8 : 1;
      points.push_back({static_cast<double>(pitch * random.below(64 / pitch + 1)),
                        static_cast<double>(pitch * random.below(48 / pitch + 1))});
      list += fmt::format("{},{} ", points.back().x, points.back().y);
    }
    const std::string level =
        square_map(collision_objects(R"(<object><polygon points=")" + list + R"("/></object>)"));
    const Scene scene = open_content(parse_level_file(level, "a.tmx"), "a.tmx", {}).scene;
    ASSERT_FALSE(scene.map->has_bare_unknown()) << list;
    for (int probe = 0; probe < 100; ++probe) {
      const Vec2 point{random.between(0, 64), random.between(0, 48)};
      bool is_inside = false;
      bool is_near_edge = false;
      for (Vec2 from = points.back(); const Vec2 to : points) {
        const double side = cross(to - from, point - from);
        if ((from.y < point.y) != (to.y < point.y) && (side > 0) == (to.y > from.y)) is_inside = !is_inside;
        is_near_edge = is_near_edge || std::abs(side) < 0.01 * length(to - from);
        from = to;
      }
      ASSERT_TRUE(is_near_edge || is_wall_at(scene, point) == is_inside) << list << exact(point);
    }
  }
}

TEST_F(Import, LdtkGroupsStacksAndEntities) {
  const auto project = [](const std::string& definitions, const std::string& layers) {
    return fmt::format(
        R"({{"defs": {{{}}}, "levels": [{{"identifier": "L", "layerInstances": [{}]}}]}})", definitions,
        replaced(layers, "$",
                 R"("__cWid": 3, "__cHei": 1, "__gridSize": 16, "layerDefUid": 1, "__tilesetDefUid": 5)"));
  };
  const std::string groups =
      R"("layers": [{"uid": 1, "intGridValuesGroups": [{"uid": 2, "identifier": "one way"}, {"uid": 3, "identifier": "hazards"}],
    "intGridValues": [{"value": 1}, {"value": 2, "identifier": "wood", "groupUid": 2}, {"value": 3, "identifier": "fire", "groupUid": 3}]}])";
  const std::string grid = R"({$, "__type": "IntGrid", "__identifier": "Walls", "intGridCsv": [1, 2, 3]})";
  EXPECT_EQ(cells(project(groups, grid)), "#-.");
  EXPECT_EQ(cells(project(groups, grid), {.shapes = {"hazards=half", "2=up45"}}), "#?? one-way-up45 half");

  const std::string stack = project(
      R"("tilesets": [{"uid": 5, "enumTags": [{"enumValueId": "Solid", "tileIds": [0]}]}])",
      R"({$, "__type": "Tiles", "gridTiles": [{"px": [16, 0], "t": 0}, {"px": [16, 0], "t": 7}, {"px": [32, 0], "t": 7, "f": 1}]})");
  EXPECT_EQ(cells(stack), ".#.");
  EXPECT_EQ(cells(stack, {.shapes = {"7=up45"}}), ".#? down45");

  const std::string entities =
      project(groups, R"({$, "__type": "Entities", "__identifier": "Things", "entityInstances": [
    {"__identifier": "Crate", "__tags": ["solid"], "px": [40, 16], "__pivot": [0.5, 1], "width": 16, "height": 8},
    {"__identifier": "Coin", "px": [16, 0]}, {"__identifier": "Player", "px": [4, -20], "width": 10, "height": 20}]}, )" +
                          grid);
  EXPECT_EQ(cells(entities), "#-? half");
  EXPECT_EQ(cells(entities, {.layers = {"#1"}}), "#-.") << "entity layers are numbered last";
  EXPECT_EQ(opened(entities).scene.boxes.at(0).box, (Box{{4, -20}, {10, 20}}));
}

TEST_F(Import, APngsGammaChangesNoColour) {
  Image image(2, 1);
  image.pixels = {{0x80, 0x40, 0x20, 255}, {255, 255, 255, 255}};
  std::string chunk("gAMA\0\x01\x86\xA0", 8);
  const uLong sum = crc32(0, reinterpret_cast<const Bytef*>(chunk.data()), 8);
  for (const unsigned bits : {24U, 16U, 8U, 0U}) chunk += static_cast<char>(sum >> bits);
  std::string png = encode_png(image);
  // It takes the place of the sRGB chunk, which would overrule it.
  png.replace(png.find("sRGB") - 4, 13, std::string("\0\0\0\4", 4) + chunk);
  EXPECT_EQ(cells(png, {.solid = "804020"}), "#.");
}

TEST_F(Import, TheUserGivesShapesAndWholeLayers) {
  EXPECT_EQ(cells("-1,5,-2147483643,6\n", {.shapes = {"5=up45", "6=half"}}), ".??? up45 down45 half");
  EXPECT_EQ(cells("/=#\\\n", {.shapes = {"/=up45", "\\=down45", "==half"}}), "??#? up45 half down45");
  EXPECT_EQ(cells("0,slope,1\n"), ".?# ?");
  EXPECT_THAT(error("0,1\n", {.shapes = {"1=up46"}}),
              HasSubstr("there is no shape \"up46\"; there are half"));
  EXPECT_EQ(opened("0,1\n", {.shapes = {"1=1/4:0.5"}}).scene.map->shape_at({1, 0})->pieces[0].points,
            (std::vector<Vec2>{{0, 0.75}, {1, 0.5}, {1, 1}, {0, 1}}));
  EXPECT_THAT(error("0,1\n", {.shapes = {"1=0:0"}}), HasSubstr("there is no shape"));
  EXPECT_THAT(error("0,1\n", {.shapes = {"up45"}}), HasSubstr("VALUES=NAME"));
  EXPECT_THAT(messages("0,1,2,3,4,5\n"), HasSubstr("warning: 5 different values"));

  const std::string level =
      tmx(csv_layer(R"(name="Ground")", "0,0,0,1,1,1") + csv_layer(R"(name="Platforms")", "1,0,0,0,0,0") +
          csv_layer(R"(name="Boxes")", "0,0,2,0,0,0"));
  EXPECT_THAT(messages(level), HasSubstr("give --one-way \"Platforms\""));
  EXPECT_EQ(cells(level, {.one_way = "Platforms"}), "-../###");
  EXPECT_EQ(cells("1,2,water\n", {.solid = "+water"}), "###");
  EXPECT_EQ(cells(replaced(level, "Boxes", "EnemyCollision")), "#../###");
  EXPECT_EQ(cells("0.000000000000000000e+00 1.000000000000000000e+00\n1 0\n"), ".#/#.");
  EXPECT_EQ(cells(level, {.solid = "Boxes", .one_way = "platforms:*"}), "-.#/###");
  EXPECT_EQ(cells(level, {.layers = {"Ground"}, .one_way = "Boxes"}), "..-/###");

  space.write("a.csv", "0,1\n");
  ASSERT_EQ(space.run("import a.csv --shape 1=half -o a.scene.json").status, 0);
  EXPECT_THAT(parse_scene(space.read("a.scene.json"), space / "a.scene.json").source->choices.shapes,
              ElementsAre("1=half"));
}

TEST_F(Import, ChoicesAreSpelledOutSoThatTheyGiveTheSameAgain) {
  const Level level = std::get<Level>(parse_level_file(
      tmx(csv_layer(R"(name="a")", "1,2,3,0,0,0") + csv_layer(R"(name="a,b")", "0,0,0,2147483649,1,2")),
      "a.tmx"));
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    Selection selection;
    for (std::size_t layer = 0; layer < 2; ++layer) {
      std::map<std::string, ValueChoice> by_key;
      const bool is_uniform = random.chance(0.5);
      for (const LevelValue& value : level.layers[layer].values) {
        const auto tile = static_cast<Tile>(random.below(3));
        const ValueChoice choice{tile,
                                 tile != Tile::empty && random.chance(0.2) ? stock_shape("half") : nullptr};
        selection[layer].push_back(by_key.try_emplace(is_uniform ? "" : value.key, choice).first->second);
      }
    }
    std::vector<std::string> warnings;
    ASSERT_EQ(selection_for(level, spelled_out(level, selection), warnings), selection) << trial;
  }
  EXPECT_EQ(spelled_out(level, {{0, as_a_whole(level.layers[0], Tile::one_way)}}),
            (ImportChoices{.layers = {"a"}, .one_way = "a:*"}));
  std::vector<std::string> keys{"10", "1:10:0", "9", "wall", "1:2:0", "1:2:0/1"};
  std::sort(keys.begin(), keys.end(), is_key_before);
  EXPECT_THAT(keys, ElementsAre("1:2:0", "1:2:0/1", "1:10:0", "9", "10", "wall"));
}

TEST_F(Import, ASpawnPointPlacesTheBox) {
  const auto boxes_with = [&](const std::string& objects) {
    std::vector<Box> boxes;
    for (const SceneBox& box :
         opened(square_map(ground("0,0,0,0,0,0,0,0,1,1,1,1") + "<objectgroup>" + objects + "</objectgroup>"))
             .scene.boxes)
      boxes.push_back(box.box);
    return boxes;
  };
  EXPECT_THAT(
      boxes_with(R"(<object name="spawn"/><object type="PlayerStart" x="3" y="4" width="10" height="20"/>)"),
      ElementsAre(Box{{3, 4}, {10, 20}}));
  EXPECT_THAT(boxes_with(R"(<object name="Player spawn" x="30" y="35"><point/></object>)"),
              ElementsAre(Box{{24, 8}, {12, 24}}));
  EXPECT_THAT(
      boxes_with(
          R"(<object name="Player Death Zone"/><object name="enemy_spawn"/><object name="potion" type="spawn"/>
    <object type="spawn"><properties><property name="kind" value="bat"/></properties></object>)"),
      ElementsAre());
}

TEST_F(Import, AnExportedMapComesBackWithItsShapesAndSolids) {
  Scene scene = parse_scene(read_file(example_path("scenes/20-hills.scene.json")), "hills");
  Map map = scene.map->with_layout({{16, 16}, {-40, 3}});
  map.place({0, 0}, map.add_shape(Shape{"water ladder", {rectangle_piece({0.01, 0}, {1, 1})}}));
  map.place({1, 0},
            map.add_shape(Shape{
                "mixed", {rectangle_piece({0, 0.1}, {1, 0.2}, true), {{{0, 1}, {1.0 / 3, 0.5}, {1, 1}}}}}));
  std::vector<SceneSolid> solids = *scene.solids;
  solids.push_back({"player", {{0.1, -0.7}, {0.2, 16}}});
  const Scene back = opened(map_as_tmx(map, solids)).scene;
  EXPECT_EQ(back.map->layout(), map.layout());
  ASSERT_EQ(rows_of(*back.map), rows_of(map));
  for_each_cell(map.cells(), [&](Cell cell) {
    if (map.shape_at(cell)) {
      EXPECT_EQ(*back.map->shape_at(cell), *map.shape_at(cell)) << map.shape_at(cell)->name;
    }
  });
  EXPECT_EQ(*back.solids, solids);
  EXPECT_EQ(opened(map_as_tmx(Map({3, 2}), solids)).scene.map->size(), (Cell{3, 2}));
}

TEST_F(Import, ASceneOfRelease1KeepsItsCells) {
  space.write("a.tmx",
              square_map(tileset_with(shaped_tile(0, up45_object)) + ground("0,0,0,0,0,0,0,0,0,1,0,0")));
  const Scene scene = opened(R"({"tilescope": 1, "map": {"rows": ["....", "....", ".?.."]},
    "source": {"file": "a.tmx", "digest": "0", "shapes": 5}})")
                          .scene;
  EXPECT_TRUE(scene.map->has_bare_unknown());
  EXPECT_THAT(scene_text(scene, space / ""), HasSubstr(R"("shapes": 5)"));
  EXPECT_EQ(opened("0,1\n1,1\n").scene.source->digest, "a4c282f3378124c5")
      << "as release 1 gave for whole tiles";
}

}  // namespace
}  // namespace tilescope::testing
