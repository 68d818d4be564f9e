// The editor in a web page: what arrives there, what the page is told, and what a reload brings back.
#pragma once

#include "editor/shell/application.hpp"
#include "platform/page.hpp"

namespace tilescope {

class PageSession {
 public:
  explicit PageSession(const PageStart& start);
  void turn();

 private:
  void take_in(const PageArrival& arrival);
  void keep_drafts();
  void restore_drafts();
  PageState state();

  Application application_;
  Editor& editor_ = application_.editor();
  PageState described_;
  std::string kept_drafts_ = "{}";
  bool shows_link_;  // The address bar has one.
};

}  // namespace tilescope
