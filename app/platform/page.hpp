// What a web page does in place of a desktop. Only browsers have these, so call them under `if constexpr`.
#pragma once

#include <functional>
#include <optional>

#include "platform/files.hpp"
#include "platform/traits.hpp"

namespace tilescope {

/// How the page came to be opened.
struct PageStart {
  std::string address;       ///< Without its query and fragment.
  std::string fragment;      ///< Without its `#`.
  bool is_embedded = false;  ///< Its address has `?embed`.
  bool is_reloaded = false;
  bool is_narrow = false;               ///< As on a phone, where the side panels would leave no room.
  Path last_file;                       ///< The one that was on show before a reload, if any.
  std::vector<Path> allowed_scripts{};  ///< Those that were running then.
};

PageStart page_start();
/// Calls `turn` once for each frame of the display, from now on.
void run_page(std::function<void()> turn);

/// What a screen reader is told, and what a reload needs.
struct PageState {
  std::string status;
  Path file;
  std::vector<Path> allowed_scripts{};
  bool is_busy = false;
  bool has_unkept_work = false;  ///< Closing the page now would lose it.

  friend bool operator==(const PageState&, const PageState&) = default;
};

void describe_page(const PageState& state);
/// Takes the link out of the address bar, once the scene on show is no longer the link's.
void forget_fragment();
void open_new_tab(const std::string& address);

enum class Picking : std::uint8_t { files, folder };

/// Opens the browser's own dialog. What is picked comes as an arrival, as what is dropped does.
void pick_files(Picking picking);

/// Something that the user has given to the page.
struct PageArrival {
  std::vector<Path> files{};  ///< They are in home_folder() now.
  std::string link{};
  std::string problem{};
};

std::optional<PageArrival> take_arrival();
void download(const Path& file);

}  // namespace tilescope
