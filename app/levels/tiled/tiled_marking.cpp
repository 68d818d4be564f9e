// The properties of things in a Tiled map, and what those, classes and names say about collision.
#include "levels/tiled/tiled.hpp"

namespace tilescope::tiled {

TiledProperties overridden(TiledProperties inherited, const TiledProperties& own) {
  std::set<std::string> names;
  for (const auto& [name, value] : own) names.insert(name);
  std::erase_if(inherited, [&](const auto& property) { return names.contains(property.first); });
  inherited.insert(inherited.end(), own.begin(), own.end());
  return inherited;
}

Classes read_classes(const Json& project) {
  const Json types = project["propertyTypes"];
  Classes plain;
  for (const Json type : types) plain[type["name"].text_or("")] = json_properties(type["members"]);
  // A member may be of a class itself.
  Classes classes = plain;
  for (const Json type : types) {
    TiledProperties& members = classes[type["name"].text_or("")];
    for (const Json member : type["members"]) {
      if (member["propertyType"])
        members = overridden(found_or(plain, member["propertyType"].text_or(""), {}), members);
    }
  }
  return classes;
}

TiledProperties properties_of(const TiledNode& node, const std::string& type, const Classes& classes) {
  TiledProperties defaults = found_or(classes, type, {});
  for (const std::string& other : node.property_types())
    defaults = overridden(found_or(classes, other, {}), defaults);
  return overridden(std::move(defaults), node.properties());
}

Marking marking_of(const std::string& type, const TiledProperties& properties) {
  Marking marking{.solid = {}, .word = type};
  const auto take = [&](const std::string& word, bool on) {
    const Meaning meaning = meaning_of_name(word);
    // collidesWithBullets=false does not undo collides=true.
    if (meaning == Meaning::collision || simplified(word) == "wall")
      marking.solid = on || marking.solid.value_or(false);
    if (!on || meaning == Meaning::none || meaning == Meaning::terrain || meaning == Meaning::actor) return;
    marking.one_way = marking.one_way || meaning == Meaning::one_way;
    marking.slope = marking.slope || meaning == Meaning::slope;
    marking.harmless = marking.harmless || meaning == Meaning::harmless || meaning == Meaning::scenery;
    if (marking.word.empty() || meaning != Meaning::collision) marking.word = word;
  };
  take(type, true);
  // A property such as blocks=player does not say that the thing is a player, as its class would.
  marking.harmless = marking.harmless || meaning_of_name(type) == Meaning::actor;
  for (const auto& [name, value] : properties) {
    // This is the name of a tile's shape in our own export, and says nothing.
    if (name == "shape" && type == "slope") continue;
    const std::string plain = simplified(value);
    const bool off = is_one_of(plain, {"false", "0", "no", "none"});
    // A number such as slopeTopLeft=1 is a measure, not a switch.
    const bool on =
        plain == "true" || plain == "yes" || (plain == "1" && meaning_of_name(name) != Meaning::slope);
    take(on || off ? name : value, !off);
  }
  return marking;
}

std::optional<std::string> property_of(const TiledProperties& properties, std::string_view name) {
  const auto found = std::ranges::find(properties, name, &TiledProperties::value_type::first);
  return found != properties.end() ? std::optional(found->second) : std::nullopt;
}

bool rate_by_marking(LevelLayer& layer, const Layer& source) {
  const Marking marking = marking_of("", source.properties);
  Meaning meaning = Meaning::none;
  for (const std::string* name : {&source.type, &source.name, &source.path}) {
    const Meaning own = meaning_of_name(*name);
    if (meaning == Meaning::none || (meaning == Meaning::actor && own == Meaning::collision)) meaning = own;
  }
  const bool unlikely = marking.solid == false || marking.harmless || source.parallax ||
                        names_other_actor(source.name) || is_passable(meaning);
  const std::string sign = !marking.word.empty()                           ? "property " + marking.word
                           : meaning_of_name(source.type) != Meaning::none ? "class"
                                                                           : "name";
  layer.joins = marking.one_way || names_one_way_layer(source.type);
  const bool is_marked = layer.joins || marking.solid == true || (meaning == Meaning::collision && !unlikely);
  if (meaning == Meaning::one_way) meaning = Meaning::terrain;
  if (unlikely || names_mover(source.name)) meaning = Meaning::scenery;
  rate_by_meaning(layer, is_marked ? Meaning::collision : meaning, sign);
  if (layer.score == likelihood::by_name && contains(simplified(source.name), "foreground")) --layer.score;
  if (layer.score == likelihood::possible && !source.has_tiles) layer.score = 1;
  // Ledges are seldom all that is solid, so another layer is looked for as well.
  if (layer.joins && marking.solid != true) layer.score = likelihood::possible - 1;
  return is_marked;
}

}  // namespace tilescope::tiled
