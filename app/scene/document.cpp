#include "scene/document.hpp"

#include "scene/edits.hpp"
#include "scene/ranges.hpp"

namespace tilescope {
namespace {

constexpr std::size_t history_bytes = std::size_t{512} << 20U;

}  // namespace

std::size_t Document::edit(const std::string& label, const std::function<void(Scene&)>& change) {
  Scene changed = scene_;
  change(changed);
  if (changed == scene_) return 0;
  refuse(scene_problem(changed));
  const std::size_t dropped = drop_stale_expectations(changed);

  Record& record = record_for(label, false);
  if (!record.scene) {
    record.scene = scene_;
    record.scene->map = nullptr;
  }
  if (changed.map != scene_.map) {
    if (!record.scene->map) record.scene->map = scene_.map;
    maps_.replace(changed.map);
  }
  scene_ = std::move(changed);
  return dropped;
}

void Document::paint(const std::string& label, const std::vector<CellEdit>& edits) {
  std::vector<CellEdit> changes;
  std::copy_if(edits.begin(), edits.end(), std::back_inserter(changes), [&](const CellEdit& edit) {
    return contains(scene_.map->cells(), edit.cell) && cell_state(*scene_.map, edit.cell) != edit;
  });
  if (changes.empty()) return;
  Record& record = record_for(label, true);
  for (const CellEdit& change : changes) record.cells.push_back(cell_state(*scene_.map, change.cell));
  maps_.apply(std::move(changes));
  scene_.map = maps_.current();
}

void Document::cancel_gesture() {
  if (!gesture_open_) return;
  undo();
  undone_.clear();
}

void Document::mark_saved() {
  end_gesture();
  saved_state_ = state();
}

Document::Record& Document::record_for(const std::string& label, bool painting) {
  ++revision_;
  undone_.clear();
  if (!gesture_open_ || done_.back().label != label || done_.back().scene.has_value() == painting) {
    if (revision_ % 64 == 0 || !painting) forget_oldest();
    done_.push_back({label, revision_});
    gesture_open_ = true;
  }
  return done_.back();
}

void Document::forget_oldest() {
  std::size_t bytes = 0;
  std::size_t kept = 0;
  for (auto record = done_.rbegin(); record != done_.rend() && bytes < history_bytes; ++record, ++kept) {
    bytes += sizeof(Record) + record->cells.size() * sizeof(CellEdit);
    if (record->scene) bytes += record->scene->boxes.size() * sizeof(SceneBox);
    if (record->scene && record->scene->map) bytes += record->scene->map->data().size();
  }
  for (; done_.size() > kept; done_.pop_front()) oldest_state_ = done_.front().state;
}

void Document::revert_last(std::deque<Record>& from, std::deque<Record>& to) {
  end_gesture();
  if (from.empty()) return;
  ++revision_;
  Record record = std::move(from.back());
  from.pop_back();
  if (record.scene) {
    const bool replaced_map = record.scene->map != nullptr;
    if (replaced_map) maps_.replace(record.scene->map);
    std::swap(scene_, *record.scene);
    if (!replaced_map) record.scene->map = nullptr;
  } else {
    // Backwards, so that a cell painted twice ends with its first value.
    std::vector<CellEdit> earlier(record.cells.rbegin(), record.cells.rend());
    for (CellEdit& cell : record.cells) cell = cell_state(*scene_.map, cell.cell);
    maps_.apply(std::move(earlier));
  }
  scene_.map = maps_.current();
  to.push_back(std::move(record));
}

}  // namespace tilescope
