// The editor in a web page: what arrives there, and what the page is told.
#pragma once

#include "editor/shell/application.hpp"
#include "platform/page.hpp"

namespace tilescope {

// drops.cpp

/// Files that have nothing to do with earlier ones get a folder of their own, so that no level finds another
/// game's tileset. It asks before any would replace work, or run under the consent that was given to another.
void take_in_files(Editor& editor, const std::shared_ptr<const GivenFiles>& given);

// tab_memory.cpp

/// What the tab has been given, so that it gets each text once.
struct TabMemory {
  Path scene_id;
  std::string facts;
};

/// `is_of_address` says that the scene is that of the link in the address bar.
void keep_for_reload(TabMemory& memory, const Editor& editor, bool is_of_address);
/// Shows what the tab had before a reload, or else what the address asks for.
void open_at_page_start(Editor& editor, const PageStart& start);

class PageSession {
 public:
  explicit PageSession(const PageStart& start);
  void turn();

 private:
  void take_in(const PageArrival& arrival);
  void keep_drafts();
  void restore_drafts();
  bool has_work() const;
  PageState state();

  Application application_;
  Editor& editor_ = application_.editor();
  PageState described_;
  std::string kept_drafts_ = "{}";
  TabMemory memory_;
  std::string address_link_;  // The fragment in the address bar, with its `#`, if any.
};

}  // namespace tilescope
