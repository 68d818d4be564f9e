// A scene with its history. All the edits of one gesture undo at once.
#pragma once

#include <functional>

#include "scene/map_versions.hpp"

namespace tilescope {

class Document {
 public:
  /// The oldest steps are forgotten when the history holds more than `history_limit` bytes.
  explicit Document(Scene scene = {}, std::size_t history_limit = std::size_t{512} << 20U)
      : scene_(std::move(scene)), maps_(scene_.map), history_limit_(history_limit) {}

  const Scene& scene() const { return scene_; }
  const MapVersions& maps() const { return maps_; }
  /// Goes up with every change, undo and redo.
  std::uint64_t revision() const { return revision_; }

  /// An edit joins the open gesture if that has the same label. One that would break a limit of the file
  /// format throws an Error and changes nothing. Returns how many expectations went with their frames.
  std::size_t edit(const std::string& label, const std::function<void(Scene&)>& change);
  void paint(const std::string& label, const std::vector<CellEdit>& edits);
  /// Takes a scene that is no edit of the user's, and forgets the history.
  void start_over(Scene scene);
  void end_gesture() { gesture_open_ = false; }
  /// Takes back the open gesture, if any, as if it had never been.
  void cancel_gesture();

  /// Empty if there is nothing to undo or redo.
  std::string undo_label() const { return done_.empty() ? "" : done_.back().label; }
  std::string redo_label() const { return undone_.empty() ? "" : undone_.back().label; }
  void undo();
  void redo();

  bool is_edited() const { return saved_state_ != state(); }
  void mark_saved();
  void mark_unsaved() { saved_state_.reset(); }

 private:
  /// What it takes to get back. Reverting it turns it into the record for the way forward.
  struct Record {
    std::string label;
    std::uint64_t state = 0;
    std::optional<Scene> scene{};  // Its map is null unless the gesture replaced the whole map.
    std::vector<CellEdit> cells{};
    std::size_t bytes = 0;  // What forgetting it would free, while it is in done_.
  };

  std::uint64_t state() const { return done_.empty() ? oldest_state_ : done_.back().state; }
  Record& record_for(const std::string& label, bool painting);
  void weigh_last_record();
  void revert_last(std::deque<Record>& from, std::deque<Record>& to);

  Scene scene_;
  MapVersions maps_;
  std::size_t history_limit_;
  std::size_t history_bytes_ = 0;
  std::deque<Record> done_;
  std::deque<Record> undone_;
  bool gesture_open_ = false;
  std::uint64_t revision_ = 1;
  std::uint64_t oldest_state_ = 0;
  std::optional<std::uint64_t> saved_state_ = 0;
};

}  // namespace tilescope
