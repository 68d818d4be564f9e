#include "scene/map_versions.hpp"

#include "scene/shapes.hpp"

namespace tilescope {

CellEdit cell_state(const Map& map, Cell cell) {
  const bool overridden = (map.flags(cell) & flag::overridden) != 0;
  return {cell, map.tile(cell),
          overridden ? std::optional(map.overridden_bits(cell) & flag::pushes) : std::nullopt,
          map.shape_at(cell)};
}

void apply_edit(Map& map, const CellEdit& edit) {
  map.set(edit.cell, edit.tile);
  if (edit.shape) map.place(edit.cell, intern(map, edit.shape));
  map.set_override(edit.cell, edit.pushes);
}

void MapVersions::replace(MapRef map) {
  current_ = std::move(map);
  ++version_;
  recent_.clear();
  spare_ = std::make_shared<Spare>();
}

void MapVersions::apply(std::vector<CellEdit> edits) {
  std::unique_ptr<Map> map;
  std::uint64_t behind = 0;
  {
    const std::lock_guard lock(spare_->mutex);
    if (spare_->map && remembers(spare_->version)) {
      map = std::move(spare_->map);
      behind = version_ - spare_->version;
    }
  }
  if (!map) map = std::make_unique<Map>(*current_);
  recent_.push_back(std::move(edits));
  ++version_;
  for (std::size_t step = recent_.size() - static_cast<std::size_t>(behind) - 1; step < recent_.size();
       ++step) {
    for (const CellEdit& edit : recent_[step]) apply_edit(*map, edit);
  }
  constexpr std::size_t versions_remembered = 256;
  if (recent_.size() > versions_remembered) recent_.pop_front();

  current_ = std::shared_ptr<Map>(map.release(), [spare = spare_, version = version_](Map* released) {
    std::unique_ptr<Map> owned(released);
    const std::lock_guard lock(spare->mutex);
    if (spare->map && spare->version > version) return;
    std::swap(spare->map, owned);
    spare->version = version;
  });
}

std::optional<CellRange> MapVersions::changed_since(std::uint64_t version) const {
  if (!remembers(version)) return std::nullopt;
  CellRange changed;
  for (std::size_t step = recent_.size() - static_cast<std::size_t>(version_ - version);
       step < recent_.size(); ++step) {
    for (const CellEdit& edit : recent_[step]) changed = hull(changed, grown(range_of(edit.cell), 1));
  }
  return intersection(changed, current_->cells());
}

}  // namespace tilescope
