#include "platform/page.hpp"

#include "base/json.hpp"
#include "platform/browser/imports.hpp"

namespace tilescope {

PageStart page_start() {
  const JsonDocument document(taken_text(page_start_facts()), "the page's address");
  const Json facts = document.root();
  return {.address = facts["address"].text_or(""),
          .fragment = facts["fragment"].text_or(""),
          .is_embedded = facts["embedded"].boolean(),
          .is_reloaded = facts["reloaded"].boolean(),
          .last_file = facts["file"].text_or("")};
}

void describe_page(const PageState& state) {
  page_describe(state.status.c_str(), state.file.string().c_str(), state.is_busy, state.has_unkept_work);
}

void forget_fragment() {
  page_forget_fragment();
}

void open_new_tab(const std::string& address) {
  page_open_tab(address.c_str());
}

void pick_files(Picking picking) {
  page_pick_files(picking == Picking::folder);
}

std::optional<PageArrival> take_arrival() {
  std::string text = taken_text(page_take_arrival());
  if (text.empty()) return std::nullopt;
  const JsonDocument document(std::move(text), "what was dropped");
  PageArrival arrival{.link = document.root()["link"].text_or(""),
                      .problem = document.root()["problem"].text_or("")};
  for (const Json file : document.root()["files"]) arrival.files.emplace_back(file.text());
  return arrival;
}

void download(const Path& file) {
  page_download(file.string().c_str());
}

}  // namespace tilescope
