// What a web page does in place of a desktop. Only browsers have these, so call them under `if constexpr`.
#pragma once

#include <functional>
#include <optional>

#include "platform/files.hpp"
#include "platform/traits.hpp"

namespace tilescope {

/// What a frame in another page shows besides the lanes.
struct Embedding {
  bool has_note = false;
  bool has_why = false;
};

/// How the page came to be opened.
struct PageStart {
  std::string address;                   ///< Without its query and fragment.
  std::string fragment;                  ///< Without its `#`.
  std::optional<Embedding> embedding{};  ///< If its address has `?embed`.
  bool is_reloaded = false;
};

PageStart page_start();
/// Calls `turn` once for each frame of the display, from now on.
void run_page(std::function<void()> turn);

/// What a screen reader is told, and whether the page may be closed.
struct PageState {
  std::string status;
  std::string controls{};  ///< A JSON list of their names and places.
  bool is_busy = false;
  bool has_unkept_work = false;  ///< Closing the page now would lose it.

  friend bool operator==(const PageState&, const PageState&) = default;
};

void describe_page(const PageState& state);
/// A tab keeps these texts across a reload. One that the browser has no room for reads as empty.
void keep_in_tab(const char* key, const std::string& text);
std::string kept_in_tab(const char* key);
/// Takes the link out of the address bar, once the scene on show is no longer the link's.
void forget_fragment();
void open_new_tab(const std::string& address);

enum class Picking : std::uint8_t { files, folder };

/// Opens the browser's own dialog. What is picked comes as an arrival, as what is dropped does.
void pick_files(Picking picking);
/// Of a folder that is picked or dropped, only the files with these endings are taken.
void want_endings(const std::vector<std::string>& endings);

/// Files that were dropped or picked together. None is among the page's files until it is put there.
class GivenFiles {
 public:
  GivenFiles(int number, std::vector<Path> names) : number_(number), names_(std::move(names)) {}
  GivenFiles(const GivenFiles&) = delete;
  GivenFiles& operator=(const GivenFiles&) = delete;
  ~GivenFiles();

  /// With the folders that they were given in.
  const std::vector<Path>& names() const { return names_; }
  /// Whether another file than this one is in that place.
  bool clashes(const Path& name, const Path& place) const;
  /// It takes the place of any such. Throws an Error if it cannot.
  void put_at(const Path& name, const Path& place) const;
  /// With each zip replaced by the files in it that are wanted. Throws an Error for a bad or too large one.
  std::shared_ptr<const GivenFiles> unpacked() const;

 private:
  int number_;
  std::vector<Path> names_;
};

/// Whether the file is as the user gave it, and so is on their disk too.
bool is_as_given(const Path& file);

/// Something that the user has given to the page, or the browser's answer to a copy.
struct PageArrival {
  std::shared_ptr<const GivenFiles> files{};
  std::string link{};
  std::string problem{};
  std::optional<bool> is_copied{};
};

std::optional<PageArrival> take_arrival();
void download(const Path& file);
/// Downloads `name`.zip. It has one folder of that name, which holds the files as they lie in `folder`.
void download_archive(const std::string& name, const Path& folder, const std::vector<Path>& files);

}  // namespace tilescope
