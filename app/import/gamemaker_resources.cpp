#include "base/error.hpp"
#include "base/text.hpp"
#include "import/gamemaker.hpp"

namespace tilescope::gamemaker {
namespace {

/// A sprite's collisionKind.
enum class MaskKind : std::uint8_t {
  precise,
  rectangle,
  ellipse,
  diamond,
  precise_per_frame,
  turning_rectangle,
  spine
};

/// The opaque pixels within `box`, as runs along rows, joined where they repeat.
Outlines opaque_runs(const Image& image, const Box& box, double tolerance) {
  const CellRange pixels =
      intersection(per_axis([&](Axis axis) { return Ruler(0, 1).overlapped(box.at[axis], box.end()[axis]); }),
                   {{0, image.width - 1}, {0, image.height - 1}});
  std::vector<Box> runs;
  std::map<std::pair<Index, Index>, std::size_t> latest;  // By its columns.
  for (Index row = pixels.y.first; row <= pixels.y.last; ++row) {
    const auto is_opaque = [&](Index column) {
      return column <= pixels.x.last &&
             image.pixels[image.offset(static_cast<int>(column), static_cast<int>(row))][3] > tolerance;
    };
    for (Index end = pixels.x.first; end <= pixels.x.last; ++end) {
      const Index first = end;
      while (is_opaque(end)) ++end;
      if (end == first) continue;
      const Vec2 corner = as_vec({first, row});
      const auto [entry, is_new] = latest.try_emplace({first, end});
      if (is_new || runs[entry->second].end().y != corner.y) {
        entry->second = runs.size();
        runs.push_back({corner, {static_cast<double>(end - first), 0}});
      }
      ++runs[entry->second].size.y;
    }
  }
  Outlines outlines;
  for (const Box& run : runs) outlines.push_back(rectangle_outline(run));
  return outlines;
}

}  // namespace

Json Resources::open(const Json& reference) {
  const Path path = file_in(folder_, reference["path"].text());
  std::unique_ptr<const JsonDocument>& document = documents_[path];
  if (!document && !file_exists(path)) reference.reject(printable(path.string()) + " is missing");
  if (!document) document = std::make_unique<const JsonDocument>(read_text(path), path.string());
  return document->root();
}

SheetRef Resources::first_frame(const Json& sprite_reference) {
  const Json frames = open(sprite_reference)["frames"];
  if (frames.size() == 0) return nullptr;
  const Path folder = file_in(folder_, sprite_reference["path"].text()).parent_path();
  return sheets_.of(file_in(folder, (*frames.begin())["name"].text_or("") + ".png"));
}

TilePicture Resources::tiles_of(const Json& tileset_reference) {
  const Json tileset = open(tileset_reference);
  const auto pair = [&](const char* x_key, const char* y_key) {
    return Vec2{tileset[x_key].number_or(0), tileset[y_key].number_or(0)};
  };
  TilePicture picture{nullptr,
                      {static_cast<double>(tileset["tileWidth"].integer(1, INT32_MAX)),
                       static_cast<double>(tileset["tileHeight"].integer(1, INT32_MAX))},
                      pair("tilexoff", "tileyoff"),
                      pair("tilehsep", "tilevsep")};
  const Json sprite = tileset["spriteId"];
  if (sprite && file_exists(file_in(folder_, sprite["path"].text()))) picture.sheet = first_frame(sprite);
  return picture;
}

CollisionMask Resources::mask_of(const Json& sprite_reference) {
  const Json sprite = open(sprite_reference);
  const Vec2 origin{sprite["sequence"]["xorigin"].number_or(0), sprite["sequence"]["yorigin"].number_or(0)};
  // The right and bottom are the last pixels inside.
  const Box box = box_of({{sprite["bbox_left"].number(), sprite["bbox_top"].number()},
                          {sprite["bbox_right"].number() + 1, sprite["bbox_bottom"].number() + 1}});
  const auto kind =
      static_cast<MaskKind>(sprite["collisionKind"] ? sprite["collisionKind"].integer(0, 6) : 1);
  CollisionMask mask{{box.at - origin, box.size}};
  mask.picture.sheet = first_frame(sprite_reference);
  mask.is_upright = kind == MaskKind::rectangle;
  if (kind == MaskKind::rectangle || kind == MaskKind::turning_rectangle) return mask;
  Outlines outlines;
  if (kind == MaskKind::ellipse) outlines = {rounded_outline(box, box.size / 2, longest(box.size))};
  if (kind == MaskKind::diamond)
    outlines = transformed({{{{0.5, 0}, {1, 0.5}, {0.5, 1}, {0, 0.5}}}}, onto(box));
  if (outlines.empty() && kind != MaskKind::spine && patch_of(mask.picture)) {
    outlines = opaque_runs(mask.picture.sheet->image(), box, sprite["collisionTolerance"].number_or(0));
    mask.is_pixels = outlines.size() > 1;
  }
  mask.is_unknown = outlines.empty();
  if (!mask.is_unknown)
    mask.outlines = std::make_shared<const Outlines>(transformed(outlines, translation(Vec2{} - origin)));
  return mask;
}

const ObjectKind& Resources::object(const Json& reference) {
  const auto [entry, is_new] = objects_.try_emplace(reference["path"].text_or(""));
  ObjectKind& kind = entry->second;
  if (!is_new) return kind;
  try {
    const Json object = open(reference);
    const Json sprite = object["spriteMaskId"] ? object["spriteMaskId"] : object["spriteId"];
    for (Json parent = object["parentObjectId"]; parent && kind.parents.size() < 32;) {
      kind.parents.push_back(parent["name"].text_or(""));
      if (!file_exists(file_in(folder_, parent["path"].text()))) break;
      parent = open(parent)["parentObjectId"];
    }
    if (sprite) kind.mask = mask_of(sprite);
  } catch (const Error& error) {
    kind.problem = error.what();
  }
  return kind;
}

std::vector<Path> Resources::files() const {
  std::vector<Path> paths;
  for (const auto& [path, document] : documents_) paths.push_back(path);
  return paths;
}

}  // namespace tilescope::gamemaker
