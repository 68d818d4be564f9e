#include "levels/tiled/tiled_node.hpp"

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

struct DepthGauge : pugi::xml_tree_walker {
  std::ptrdiff_t too_deep_at = -1;

  bool for_each(pugi::xml_node& node) override {
    if (node.type() == pugi::node_element && static_cast<std::size_t>(depth()) >= nesting_limit)
      too_deep_at = node.offset_debug();
    return too_deep_at < 0;
  }
};

void add_property(TiledProperties& properties, std::string_view name, const Json& value) {
  if (!value.is(Json::Kind::object)) {
    properties.emplace_back(name, value.spelled());
    return;
  }
  for (const auto& [member, inner] : value.members()) add_property(properties, member, inner);
}

}  // namespace

TiledProperties json_properties(const Json& given) {
  TiledProperties properties;
  if (given.is(Json::Kind::object)) {
    add_property(properties, "", given);
  } else {
    for (const Json property : given)
      add_property(properties, property["name"].text_or(""), property["value"]);
  }
  return properties;
}

struct TiledNode::File {
  std::string name;
  std::string text;
  pugi::xml_document xml;
  std::optional<JsonDocument> json;

  std::string place_of(std::ptrdiff_t offset) const {
    return place_in_text(name, text, static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)));
  }
};

TiledNode TiledNode::parse(std::string text, const Path& path) {
  const auto file = std::make_shared<File>();
  TiledNode root;
  root.file_ = file;
  if (!trimmed(text).starts_with('<'))
    return root.with(file->json.emplace(std::move(text), path.string()).root());
  file->name = path.string();
  file->text = std::move(text);
  const pugi::xml_parse_result parsed =
      file->xml.load_buffer(file->text.data(), file->text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) {
    const bool at_end = static_cast<std::size_t>(parsed.offset) + 2 >= file->text.size();
    fail("{}: not valid XML: {}{}", file->place_of(parsed.offset), parsed.description(),
         at_end ? " (is it cut off?)" : "");
  }
  DepthGauge gauge;
  if (!file->xml.traverse(gauge))
    fail("{}: nested deeper than the limit of {}", file->place_of(gauge.too_deep_at), nesting_limit);
  return root.with(file->xml.document_element());
}

void TiledNode::reject(std::string_view cause) const {
  if (json() != nullptr) json()->reject(cause);
  fail("{}: <{}>: {}", file_->place_of(xml().offset_debug()), xml().name(), cause);
}

bool TiledNode::has(const char* key) const {
  return json() != nullptr ? bool((*json())[key]) : !xml().attribute(key).empty();
}

std::string TiledNode::text(const char* key, std::string_view fallback) const {
  if (!has(key)) return std::string(fallback);
  return json() != nullptr ? (*json())[key].spelled() : xml().attribute(key).value();
}

double TiledNode::number(const char* key, double fallback) const {
  const std::optional<double> value = has(key) ? parse_number(text(key)) : fallback;
  if (!value) reject(fmt::format("{} must be a number, not {}", key, excerpt(text(key))));
  if (std::abs(*value) > 0x1p32) reject(fmt::format("{} is past the limit of 2^31 for coordinates", key));
  return *value;
}

std::int64_t TiledNode::integer(const char* key, std::int64_t least, std::int64_t most,
                                std::optional<std::int64_t> fallback) const {
  if (!has(key) && fallback) return *fallback;
  if (!has(key)) reject(fmt::format("{} is missing", key));
  const double value = parse_number(text(key)).value_or(0.5);
  if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most)) {
    reject(fmt::format("{} must be a whole number within the limits of {} and {}, not {}", key, least, most,
                       excerpt(text(key))));
  }
  return static_cast<std::int64_t>(value);
}

std::optional<TiledNode> TiledNode::child(const char* name) const {
  if (json() != nullptr) return has(name) ? std::optional(with((*json())[name])) : std::nullopt;
  return xml().child(name).empty() ? std::nullopt : std::optional(with(xml().child(name)));
}

std::vector<TiledNode> TiledNode::children(const char* name) const {
  std::vector<TiledNode> found;
  if (json() == nullptr) {
    for (const pugi::xml_node element : xml().children(name)) found.push_back(with(element));
    return found;
  }
  const std::string plural = std::string(name) + "s";
  const Json list = (*json())[plural];
  if (!list.is(Json::Kind::object)) return mapped(list, [&](const Json& item) { return with(item); });
  for (const auto& [key, item] : list.members()) found.push_back(with(item, key));
  return found;
}

std::vector<TiledNode> TiledNode::layers() const {
  std::vector<TiledNode> found = json() != nullptr ? children("layer") : std::vector<TiledNode>();
  for (const TiledNode& layer : found) {
    const std::string type = layer.text("type");
    if (!is_one_of(type, {"tilelayer", "objectgroup", "imagelayer", "group"}))
      layer.reject(
          fmt::format("type must be tilelayer, objectgroup, imagelayer or group, not {}", excerpt(type)));
  }
  if (json() != nullptr) return found;
  for (const pugi::xml_node element : xml().children()) found.push_back(with(element));
  return found;
}

std::string TiledNode::kind() const {
  if (json() == nullptr) return xml().name();
  return text("type") == "tilelayer" ? "layer" : text("type");
}

std::int64_t TiledNode::tile_id() const {
  return integer("id", 0, INT32_MAX, parse_integer(key_));
}

TiledProperties TiledNode::properties() const {
  if (json() != nullptr) return json_properties((*json())["properties"]);
  TiledProperties found;
  for (const pugi::xml_node property : xml().child("properties").children("property")) {
    found.emplace_back(property.attribute("name").value(),
                       property.attribute("value").as_string(property.child_value()));
    for (auto& member : with(property).properties()) found.push_back(std::move(member));
  }
  return found;
}

std::vector<std::string> TiledNode::property_types() const {
  std::vector<std::string> found;
  if (json() == nullptr) {
    for (const pugi::xml_node property : xml().child("properties").children("property"))
      found.emplace_back(property.attribute("propertytype").value());
  } else if (const Json given = (*json())["properties"]; given.is(Json::Kind::array)) {
    for (const Json property : given) found.push_back(property["propertytype"].text_or(""));
  }
  std::erase(found, "");
  return found;
}

std::vector<std::pair<std::int64_t, TiledProperties>> TiledNode::tile_properties() const {
  std::vector<std::pair<std::int64_t, TiledProperties>> found;
  if (json() == nullptr) return found;
  for (const auto& [id, given] : (*json())["tileproperties"].members())
    found.emplace_back(parse_integer(id).value_or(-1), json_properties(given));
  return found;
}

std::string TiledNode::image() const {
  return json() != nullptr ? text("image") : xml().child("image").attribute("source").value();
}

std::optional<Rgba> TiledNode::colour_key() const {
  const std::string given =
      json() != nullptr ? text("transparentcolor") : xml().child("image").attribute("trans").value();
  constexpr std::size_t digits = 6;
  const auto rgb =
      given.size() < digits ? std::nullopt : parse_integer(given.substr(given.size() - digits), 16);
  if (!rgb) return std::nullopt;
  return Rgba{static_cast<std::uint8_t>(*rgb >> 16U), static_cast<std::uint8_t>(*rgb >> 8U),
              static_cast<std::uint8_t>(*rgb), 255};
}

Vec2 TiledNode::image_size() const {
  if (json() != nullptr) return pair("imagewidth", "imageheight");
  return child("image") ? child("image")->pair("width", "height") : Vec2{};
}

std::vector<Vec2> TiledNode::points(const char* shape) const {
  const TiledNode given = child(shape).value();
  if (json() != nullptr)
    return mapped(*given.json(), [&](const Json& point) { return with(point).pair("x", "y"); });
  std::vector<Vec2> found;
  const std::string list = given.text("points");
  for (const std::string_view point : words_of(list)) {
    const std::vector<std::string_view> parts = split(point, ',');
    const Vec2 parsed{parse_number(parts.front()).value_or(NAN), parse_number(parts.back()).value_or(NAN)};
    if (parts.size() != 2 || !is_finite(parsed) || longest(parsed) > 0x1p32)
      given.reject(fmt::format("expected a point as x,y, found {}", excerpt(point)));
    found.push_back(parsed);
  }
  return found;
}

bool TiledNode::is_shape(const char* shape) const {
  return child(shape) && (json() == nullptr || text(shape) != "false");
}

std::vector<TiledNode> TiledNode::blocks(bool infinite) const {
  const std::optional<TiledNode> holder = json() != nullptr ? *this : child("data");
  if (!holder) reject("it has no <data>");
  std::vector<TiledNode> chunks = holder->children("chunk");
  if (chunks.empty() && (!infinite || (json() != nullptr && has("data")))) chunks.push_back(*this);
  return chunks;
}

std::vector<std::uint32_t> TiledNode::cells_of(const TiledNode& block, std::size_t count) const {
  const TiledNode settings = json() != nullptr ? *this : *child("data");
  const TiledNode holder = json() != nullptr || block.kind() == "chunk" ? block : settings;
  std::vector<std::uint32_t> ids;
  std::string_view encoded;
  if (json() != nullptr && (*holder.json())["data"].is(Json::Kind::array)) {
    ids = mapped((*holder.json())["data"],
                 [](const Json& id) { return static_cast<std::uint32_t>(id.integer(0, UINT32_MAX)); });
  } else if (json() == nullptr && !settings.has("encoding")) {
    for (const pugi::xml_node tile : holder.xml().children("tile")) {
      ids.push_back(static_cast<std::uint32_t>(with(tile).integer("gid", 0, UINT32_MAX, 0)));
    }
  } else {
    encoded = json() != nullptr ? (*holder.json())["data"].text() : holder.xml().child_value();
  }
  try {
    if (encoded.data() != nullptr)
      ids = decode_cells(encoded, settings.text("encoding", "base64"), settings.text("compression"), count);
    if (ids.size() != count) fail("expected {}, found {}", counted(count, "cell"), with_commas(ids.size()));
  } catch (const Error& error) {
    holder.reject(fmt::format("layer {}: {}", excerpt(text("name")), error.what()));
  }
  return ids;
}

}  // namespace tilescope
