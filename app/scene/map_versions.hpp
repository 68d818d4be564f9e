// Immutable snapshots of a map that is being painted, at a cost that follows the edit and not the map.
#pragma once

#include <deque>
#include <mutex>

#include "scene/scene.hpp"

namespace tilescope {

struct CellEdit {
  Cell cell;
  Tile tile = Tile::empty;
  std::optional<Sides> pushes{};  ///< The override, if any.
  ShapeRef shape{};               ///< With one, the tile is Tile::unknown.

  friend bool operator==(const CellEdit&, const CellEdit&) = default;
};

CellEdit cell_state(const Map& map, Cell cell);
void apply_edit(Map& map, const CellEdit& edit);

/// A snapshot that its last reader has let go of is brought up to date and used for a later version.
class MapVersions {
 public:
  explicit MapVersions(MapRef first) : current_(std::move(first)) {}

  const MapRef& current() const { return current_; }
  std::uint64_t version() const { return version_; }
  void replace(MapRef map);
  void apply(std::vector<CellEdit> edits);
  /// The cells whose flags may differ from those at `version`, or nothing if that could be any of them.
  std::optional<CellRange> changed_since(std::uint64_t version) const;

 private:
  struct Spare {
    std::mutex mutex;
    std::unique_ptr<Map> map;
    std::uint64_t version = 0;
  };

  bool remembers(std::uint64_t version) const {
    return version <= version_ && version_ - version <= recent_.size();
  }

  MapRef current_;
  std::uint64_t version_ = 1;
  std::deque<std::vector<CellEdit>> recent_;  // The edits that led to the last versions.
  std::shared_ptr<Spare> spare_ = std::make_shared<Spare>();
};

}  // namespace tilescope
