// PICO-8 carts in their text form.

#include "levels/pico8/pico8_code.hpp"
#include "levels/reading.hpp"

namespace tilescope {
namespace {

constexpr int map_columns = 128;
constexpr int map_rows = 32;
constexpr int sheet_side = 128;
constexpr Vec2 sprite_size{8, 8};

/// The hexadecimal digits of one section, padded with zeros.
struct CartSection {
  std::size_t width;
  std::size_t height;
  std::vector<std::uint8_t> digits = std::vector<std::uint8_t>(width * height);
  std::size_t lines_read = 0;

  unsigned high_first(std::size_t byte) const { return digits[2 * byte] * 16U + digits[2 * byte + 1]; }
  unsigned low_first(std::size_t byte) const { return digits[2 * byte + 1] * 16U + digits[2 * byte]; }

  void read_line(std::string_view line, bool is_last) {
    if (lines_read == height) fail("a section has more than its {} lines", height);
    if (line.size() > width || (is_last && line.size() < width))
      fail("expected {} digits, found {}{}", width, line.size(), is_last ? "; is the cart cut off?" : "");
    for (std::size_t column = 0; column < line.size(); ++column) {
      const std::optional<std::int64_t> digit = parse_integer(line.substr(column, 1), 16);
      if (!digit)
        fail("column {}: expected a hexadecimal digit, found {}", column + 1,
             excerpt(line.substr(column, 1)));
      digits[lines_read * width + column] = static_cast<std::uint8_t>(*digit);
    }
    ++lines_read;
  }
};

struct Cart {
  CartSection sprites{128, 128};
  CartSection flags{256, 2};
  CartSection map{256, 64};  ///< Very old carts keep the shared rows here too.

  unsigned sprite_at(Cell cell) const {
    const auto byte = static_cast<std::size_t>(cell.y * map_columns + cell.x);
    // The lower half of the map is the lower half of the sprite sheet.
    return map.high_first(byte) | (cell.y >= map_rows ? sprites.low_first(byte) : 0);
  }
};

Cart read_cart(std::string_view text) {
  Cart cart;
  CartSection* section = nullptr;
  const std::vector<std::string_view> lines = lines_of(text);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = trimmed(lines[index]);
    if (line.size() > 4 && line.starts_with("__") && line.ends_with("__") && !contains(line, " ")) {
      section = line == "__gfx__"   ? &cart.sprites
                : line == "__gff__" ? &cart.flags
                : line == "__map__" ? &cart.map
                                    : nullptr;
    } else if (section != nullptr && !line.empty()) {
      const bool is_last = line.data() + line.size() == text.data() + text.size();
      at_place(fmt::format("line {}", index + 1), [&] { section->read_line(line, is_last); });
    }
  }
  return cart;
}

SheetRef sprite_sheet(const Cart& cart) {
  constexpr std::array<unsigned, 16> palette{0x000000, 0x1D2B53, 0x7E2553, 0x008751, 0xAB5236, 0x5F574F,
                                             0xC2C3C7, 0xFFF1E8, 0xFF004D, 0xFFA300, 0xFFEC27, 0x00E436,
                                             0x29ADFF, 0x83769C, 0xFF77A8, 0xFFCCAA};
  Image image(sheet_side, sheet_side);
  std::ranges::transform(cart.sprites.digits, image.pixels.begin(), [&](std::uint8_t colour) {
    const auto part = [&](unsigned shift) { return static_cast<std::uint8_t>(palette[colour] >> shift); };
    return Rgba{part(16), part(8), part(0), static_cast<std::uint8_t>(colour == 0 ? 0 : 255)};
  });
  return std::make_shared<const Sheet>(std::move(image));
}

LevelLayer cart_layer(const Cart& cart, const char* name, Index first_row, const SheetRef& sheet,
                      const Level& level) {
  LevelLayer layer{.name = name, .kind = "sprites", .tile = sprite_size};
  allocate_cells(layer, {{0, map_columns - 1}, {first_row, first_row + map_rows - 1}}, level);
  ValueIndex<unsigned> index;
  for_each_cell(layer.cells, [&](Cell cell) {
    const unsigned sprite = cart.sprite_at(cell);
    const unsigned flags = cart.flags.high_first(sprite);
    if (sprite == 0 && flags == 0) return;
    layer.at(cell) = index.of(layer, sprite, [&] {
      LevelValue value{std::to_string(sprite)};
      for (unsigned flag = 0; flag < pico8_flag_count; ++flag) {
        if ((flags >> flag & 1U) != 0) value.tags.push_back(fmt::format("flag{}", flag));
      }
      value.name = joined(value.tags, " ");
      // Sprite 0 is not drawn, but its flags count.
      if (sprite != 0) value.picture = {sheet, sprite_size, {}, {}, sprite};
      return value;
    });
  });
  count_values(layer);
  return layer;
}

std::string_view code_of(std::string_view text) {
  text.remove_prefix(std::min(text.find("__lua__"), text.size()));
  return text.substr(0, std::min(text.find("__gfx__"), text.find("__gff__")));
}

/// Either is empty if there is none.
struct FlagGuess {
  std::string wall;
  std::string one_way;
  bool is_from_code = false;
  bool is_one_way_named = false;  ///< Then it also marks sprites that have the flag of walls.
};

/// Only the flags that are on the map come into question. Of equally likely ones, the lowest is taken.
FlagGuess guess_flags(const FlagUses& uses, const std::map<std::string, std::size_t>& counts) {
  const auto lowest = [&](const std::function<bool(const FlagUse&)>& test) -> std::string {
    for (std::size_t flag = 0; flag < uses.size(); ++flag) {
      std::string name = fmt::format("flag{}", flag);
      if (counts.contains(name) && test(uses[flag])) return name;
    }
    return "";
  };
  FlagGuess guess;
  for (const auto sign : {&FlagUse::is_named_solid, &FlagUse::is_tested_sideways, &FlagUse::is_collided}) {
    if (guess.wall.empty())
      guess.wall = lowest([&](const FlagUse& use) { return use.*sign && !use.is_named_one_way; });
  }
  guess.is_from_code = !guess.wall.empty();
  if (guess.wall.empty())
    guess.wall = lowest([](const FlagUse& use) { return !use.is_named_passable && !use.is_named_one_way; });
  guess.one_way = lowest([](const FlagUse& use) { return use.is_named_one_way; });
  guess.is_one_way_named = !guess.one_way.empty();
  // A game that tests one flag under the feet and another at the sides lets the player jump through the
  // first.
  if (guess.one_way.empty() &&
      guess.wall == lowest([](const FlagUse& use) { return use.is_tested_sideways; }))
    guess.one_way = lowest([](const FlagUse& use) { return use.is_tested_down; });
  if (guess.one_way == guess.wall) guess.one_way.clear();
  return guess;
}

/// Where the map goes on, it uses the same sprites. Pixels that are read as a map give others.
bool continues_map(const LevelLayer& shared, const LevelLayer& map) {
  const std::vector<std::string> known = mapped(map.values, &LevelValue::key);
  std::size_t alike = 0;
  for (const LevelValue& value : shared.values) alike += is_one_of(value.key, known) ? value.count : 0;
  return 10 * alike > 9 * shared.filled();
}

}  // namespace

bool is_pico8(const LevelFile& file) {
  return trimmed(file.content).starts_with("pico-8 cartridge");
}

Level read_pico8(const LevelFile& file) {
  const std::string_view text = file.content;
  const Cart cart = read_cart(text);
  const SheetRef sheet = sprite_sheet(cart);
  Level level{"PICO-8 cart"};
  level.layers.push_back(cart_layer(cart, "map", 0, sheet, level));
  level.layers.push_back(cart_layer(cart, "shared", map_rows, sheet, level));
  if (cart.map.lines_read == 0)
    fail("line {}: the cart ends without a __map__; is it cut off, or does its code make the level?",
         lines_of(text).size());

  std::map<std::string, std::size_t> counts;
  for (const LevelValue& value : level.layers[0].values) {
    for (const std::string& flag : value.tags) counts[flag] += value.count;
  }
  const FlagGuess guess = guess_flags(flag_uses(code_of(text)), counts);
  level.wall_flag = guess.wall;
  for (LevelLayer& layer : level.layers) {
    layer.reason = counts.empty()       ? "no sprite on the map has a flag, so all are taken"
                   : guess.wall.empty() ? "no flag on the map is for walls"
                   : guess.is_from_code ? "the code tests " + guess.wall + " for walls"
                                        : guess.wall + " is taken for the walls";
    for (LevelValue& value : layer.values) {
      const auto has = [&](const std::string& flag) { return is_one_of(flag, value.tags); };
      const bool is_ledge = has(guess.one_way) && (guess.is_one_way_named || !has(guess.wall));
      value.guess = is_ledge ? Tile::one_way : counts.empty() || has(guess.wall) ? Tile::solid : Tile::empty;
      value.if_layer_named = value.guess;
    }
  }
  level.layers[1].joins = continues_map(level.layers[1], level.layers[0]);
  level.layers[0].score = likelihood::possible;
  std::vector<std::string> uses;
  for (const auto& [flag, count] : counts) {
    level.flags.push_back(flag);
    uses.push_back(fmt::format("{} on {}", flag, counted(count, "cell")));
  }
  if (!uses.empty()) level.notes.push_back("--solid and --one-way take flags too: " + joined(uses, ", "));
  if (level.layers[1].filled() > 0 && !level.layers[1].joins)
    level.notes.emplace_back(
        "rows 32 to 63 may hold more map or only sprites; --layer map --layer shared takes them");
  level.art = art_of_layers(level.layers);
  return level;
}

}  // namespace tilescope
