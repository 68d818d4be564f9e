#include "scene/document.hpp"

#include <utility>

#include "scene/edits.hpp"
#include "scene/footprint.hpp"
#include "scene/ranges.hpp"

namespace tilescope {

std::size_t Document::edit(const std::string& label, const std::function<void(Scene&)>& change) {
  Scene changed = scene_;
  change(changed);
  if (changed == scene_) return 0;
  // A scene that still referred to a lane that is gone could not be saved.
  for (const Lane& lane : scene_.lanes) {
    if (find_lane(changed, lane.id) == nullptr) remove_lane(changed, lane.id);
  }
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
  weigh_last_record();
  return dropped;
}

void Document::paint(const std::string& label, const std::vector<CellEdit>& edits) {
  std::vector<CellEdit> changes;
  std::ranges::copy_if(edits, std::back_inserter(changes), [&](const CellEdit& edit) {
    return contains(scene_.map->cells(), edit.cell) && cell_state(*scene_.map, edit.cell) != edit;
  });
  if (changes.empty()) return;
  Record& record = record_for(label, true);
  for (const CellEdit& change : changes) record.cells.push_back(cell_state(*scene_.map, change.cell));
  maps_.apply(std::move(changes));
  scene_.map = maps_.current();
  weigh_last_record();
}

void Document::start_over(Scene scene) {
  if (scene.map != scene_.map) maps_.replace(scene.map);
  scene_ = std::move(scene);
  done_.clear();
  undone_.clear();
  history_bytes_ = 0;
  gesture_open_ = false;
  saved_state_ = oldest_state_ = ++revision_;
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
    done_.push_back({label, revision_});
    gesture_open_ = true;
  }
  return done_.back();
}

void Document::weigh_last_record() {
  Record& last = done_.back();
  history_bytes_ -= last.bytes;
  last.bytes = sizeof(Record) + last.cells.capacity() * sizeof(CellEdit) +
               (last.scene ? bytes_not_shared(*last.scene, scene_) : 0);
  history_bytes_ += last.bytes;
  // The last step can always be undone, whatever its size.
  for (; history_bytes_ > history_limit_ && done_.size() > 1; done_.pop_front()) {
    history_bytes_ -= done_.front().bytes;
    oldest_state_ = done_.front().state;
  }
}

void Document::undo() {
  if (!done_.empty()) history_bytes_ -= std::exchange(done_.back().bytes, 0);
  revert_last(done_, undone_);
}

void Document::redo() {
  const bool possible = !undone_.empty();
  revert_last(undone_, done_);
  if (possible) weigh_last_record();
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
