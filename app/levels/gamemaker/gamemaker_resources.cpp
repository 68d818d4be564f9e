#include <span>

#include "levels/gamemaker/gamemaker.hpp"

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

MaskKind mask_kind_of(const Json& sprite) {
  return static_cast<MaskKind>(sprite["collisionKind"] ? sprite["collisionKind"].integer(0, 6) : 1);
}

/// The pixels within `box` that are opaque in any frame, as runs along rows, joined where they repeat. The
/// frames have one size.
Outlines opaque_runs(std::span<const SheetRef> frames, const Box& box, double tolerance) {
  const Image& image = frames[0]->image();
  const CellRange pixels =
      intersection(per_axis([&](Axis axis) { return Ruler(0, 1).overlapped(box.at[axis], box.end()[axis]); }),
                   {{0, image.width - 1}, {0, image.height - 1}});
  std::vector<Box> runs;
  std::map<std::pair<Index, Index>, std::size_t> latest;  // By its columns.
  for (Index row = pixels.y.first; row <= pixels.y.last; ++row) {
    const auto is_opaque = [&](Index column) {
      const std::size_t offset = image.offset(static_cast<int>(column), static_cast<int>(row));
      const auto is_opaque_in = [&](const SheetRef& frame) {
        return frame->image().pixels[offset][3] > tolerance;
      };
      return column <= pixels.x.last && std::ranges::any_of(frames, is_opaque_in);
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
  return mapped(runs, rectangle_outline);
}

/// One for each frame, or one for all. None if a picture cannot be had.
std::vector<Outlines> precise_masks(const Json& sprite, const std::vector<SheetRef>& frames, const Box& box) {
  const auto is_usable = [&](const SheetRef& frame) {
    const Image& image = frame->image();
    return image.width > 0 && image.width == frames[0]->image().width &&
           image.height == frames[0]->image().height;
  };
  if (frames.empty() || !std::ranges::all_of(frames, is_usable)) return {};
  const double tolerance = sprite["collisionTolerance"].number_or(0);
  if (mask_kind_of(sprite) == MaskKind::precise) return {opaque_runs(frames, box, tolerance)};
  return mapped(frames, [&](const SheetRef& frame) { return opaque_runs({&frame, 1}, box, tolerance); });
}

}  // namespace

Box stretched_box(const CollisionMask& mask, Vec2 scale) {
  const Box whole = bounds_of(scaling(scale), mask.sprite);
  const Box middle = mask.middle.value_or(mask.sprite);
  const auto moved = [&](Vec2 point) {
    return per_axis([&](Axis axis) {
      const double before = middle.at[axis] - mask.sprite.at[axis];
      const double after = mask.sprite.end()[axis] - middle.end()[axis];
      const double stretched = std::max(whole.size[axis] - before - after, 0.0);
      const double inside = std::clamp(point[axis] - middle.at[axis], 0.0, middle.size[axis]);
      const double from_edge =
          point[axis] - mask.sprite.at[axis] - inside + inside * stretched / middle.size[axis];
      return whole.at[axis] + std::min(from_edge, whole.size[axis]);
    });
  };
  return box_of({moved(mask.box.at), moved(mask.box.end())});
}

std::optional<Outlines> precise_mask(const TileSet& set, const TilePicture& tile) {
  const std::optional<Box> patch = patch_of(tile);
  if (!patch) return std::nullopt;
  const Outlines runs = opaque_runs({&tile.sheet, 1}, *patch, set.tolerance);
  return divided(transformed(runs, translation(Vec2{} - patch->at)), patch->size);
}

Json Resources::open(const Json& reference) {
  const Path path = file_in(folder_, reference["path"].text());
  std::shared_ptr<const JsonDocument>& document = documents_[path];
  if (document) return document->root();
  if (!file_exists(path)) {
    level_->files.push_back(path);
    reference.reject(printable(path.string()) + " is missing");
  }
  document = read_json(*level_, path);
  return document->root();
}

std::vector<SheetRef> Resources::frames_of(const Json& sprite_reference) {
  const Path folder = file_in(folder_, sprite_reference["path"].text()).parent_path();
  return mapped(open(sprite_reference)["frames"], [&](const Json& frame) {
    return sheet_of(*level_, file_in(folder, frame["name"].text_or("") + ".png"));
  });
}

TileSet Resources::tiles_of(const Json& tileset_reference) {
  const Json tileset = open(tileset_reference);
  TilePicture picture{nullptr, as_vec(counts_at(tileset, "tileWidth", "tileHeight")),
                      numbers_at(tileset, "tilexoff", "tileyoff"),
                      numbers_at(tileset, "tilehsep", "tilevsep")};
  const Json sprite = tileset["spriteId"];
  if (!sprite || !file_exists(file_in(folder_, sprite["path"].text()))) return {picture};
  if (const std::vector<SheetRef> frames = frames_of(sprite); !frames.empty()) picture.sheet = frames[0];
  const MaskKind kind = mask_kind_of(open(sprite));
  return {picture, kind == MaskKind::precise || kind == MaskKind::precise_per_frame,
          open(sprite)["collisionTolerance"].number_or(0)};
}

CollisionMask Resources::mask_of(const Json& sprite_reference) {
  const Json sprite = open(sprite_reference);
  const Vec2 origin = numbers_at(sprite["sequence"], "xorigin", "yorigin");
  // The right and bottom are the last pixels inside.
  const Box box = box_of({{sprite["bbox_left"].number(), sprite["bbox_top"].number()},
                          {sprite["bbox_right"].number() + 1, sprite["bbox_bottom"].number() + 1}});
  const MaskKind kind = mask_kind_of(sprite);
  const std::vector<SheetRef> frames = frames_of(sprite_reference);
  CollisionMask mask{{box.at - origin, box.size}};
  if (!frames.empty()) mask.picture.sheet = frames[0];
  mask.is_upright = kind == MaskKind::rectangle;
  if (kind == MaskKind::rectangle || kind == MaskKind::turning_rectangle) {
    const Json slices = sprite["nineSlice"];
    if (!slices["enabled"].boolean_or(false)) return mask;
    mask.sprite = {Vec2{} - origin, {sprite["width"].number(), sprite["height"].number()}};
    const Box middle = box_of({mask.sprite.at + numbers_at(slices, "left", "top"),
                               mask.sprite.end() - numbers_at(slices, "right", "bottom")});
    if (middle.size.x > 0 && middle.size.y > 0) mask.middle = middle;
    return mask;
  }
  std::vector<Outlines> masks;
  if (kind == MaskKind::ellipse) {
    masks.push_back({rounded_outline(box, box.size / 2, longest(box.size))});
  } else if (kind == MaskKind::diamond) {
    masks.push_back(transformed({{{{0.5, 0}, {1, 0.5}, {0.5, 1}, {0, 0.5}}}}, onto(box)));
  } else if (kind != MaskKind::spine) {
    masks = precise_masks(sprite, frames, box);
  }
  mask.is_unknown = masks.empty();
  for (const Outlines& outlines : masks)
    mask.outlines.push_back(
        std::make_shared<const Outlines>(transformed(outlines, translation(Vec2{} - origin))));
  return mask;
}

const ObjectKind& Resources::object(const Json& reference) {
  const auto [entry, is_new] = objects_.try_emplace(reference["path"].text_or(""));
  ObjectKind& kind = entry->second;
  if (!is_new) return kind;
  try {
    const Json object = open(reference);
    kind.is_solid = object["solid"].boolean_or(false);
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

}  // namespace tilescope::gamemaker
