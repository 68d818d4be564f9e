// What the editor remembers from one start to the next, in the user's config folder.
#pragma once

#include <map>

#include "editor/widgets/widgets.hpp"
#include "platform/files.hpp"
#include "render/overlays.hpp"

namespace tilescope {

/// The settings file has these numbers.
enum class Snap : std::uint8_t { off, pixels, tiles };

inline constexpr std::array<Titled<Snap>, 3> snap_infos{
    {{Snap::off, "No snapping"}, {Snap::pixels, "Snap to pixels"}, {Snap::tiles, "Snap to tiles"}}};

struct Settings {
  bool light = false;
  double scale = 0;    ///< 0 follows the display.
  Vec2 window_size{};  ///< Zero until the window has been sized.
  std::optional<Vec2> window_position{};
  bool maximized = false;
  double left_width = 236;
  double right_width = 290;
  double timeline_height = 150;
  double source_width = 560;
  bool show_left = true;
  bool show_right = true;
  bool show_timeline = true;
  bool show_source = true;
  bool show_minimap = true;
  bool show_pins = true;
  bool all_labels = false;
  bool owes_tour = false;  ///< From the first start, until the tour is ended or skipped.
  Overlays overlays = Overlays().set();
  bool overlaid = false;
  bool show_art = true;
  Snap snap = Snap::pixels;
  bool pause_on_fault = true;
  bool pause_on_disagreement = false;
  std::string godot{};        ///< The program, if the user has chosen one.
  std::string code_editor{};  ///< A command or an address, with {file} and {line}.
  std::vector<std::string> recent{};
  std::map<std::string, std::string> baselines{};  ///< For each log whose baseline the user has chosen.
  double playback_speed = 1;  ///< This alone is not saved, so each start is at full speed.

  friend bool operator==(const Settings&, const Settings&) = default;
};

/// A file that cannot be read is set aside, not overwritten, and `problem` says so.
Settings load_settings(const Path& folder, std::string& problem);
void save_settings(const Settings& settings, const Path& folder);

}  // namespace tilescope
