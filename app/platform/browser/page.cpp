#include "platform/page.hpp"

#include "base/json.hpp"
#include "base/json_writer.hpp"
#include "platform/browser/imports.hpp"

namespace tilescope {

PageStart page_start() {
  const JsonDocument document(taken_text(page_start_facts()), "the page's address");
  const Json facts = document.root();
  PageStart start{.address = facts["address"].text_or(""),
                  .fragment = facts["fragment"].text_or(""),
                  .is_embedded = facts["embedded"].boolean(),
                  .is_reloaded = facts["reloaded"].boolean(),
                  .is_narrow = facts["narrow"].boolean(),
                  .last_file = facts["kept"]["file"].text_or("")};
  for (const Json script : facts["kept"]["scripts"]) start.allowed_scripts.emplace_back(script.text());
  return start;
}

void describe_page(const PageState& state) {
  std::vector<std::string> scripts;
  scripts.reserve(state.allowed_scripts.size());
  for (const Path& script : state.allowed_scripts) scripts.push_back(script.string());
  const std::string kept =
      JsonObject().text("file", state.file.string()).raw("scripts", json_strings(scripts)).line();
  page_describe(state.status.c_str(), kept.c_str(), state.is_busy, state.has_unkept_work);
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
