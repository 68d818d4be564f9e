#include "platform/page.hpp"

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "platform/browser/imports.hpp"

namespace tilescope {

PageStart page_start() {
  const JsonDocument document(taken_text(page_start_facts()), "the page's address");
  const Json facts = document.root();
  std::optional<Embedding> embedding;
  if (const Json parts = facts["embed"])
    embedding = {contains(parts.text(), "note"), contains(parts.text(), "why")};
  return {.address = facts["address"].text_or(""),
          .fragment = facts["fragment"].text_or(""),
          .embedding = embedding,
          .is_reloaded = facts["reloaded"].boolean()};
}

void describe_page(const PageState& state) {
  page_describe(state.status.c_str(), state.controls.c_str(), state.is_busy, state.has_unkept_work);
}

void keep_in_tab(const char* key, const std::string& text) {
  page_keep_in_tab(key, text.c_str());
}

std::string kept_in_tab(const char* key) {
  return taken_text(page_kept_in_tab(key));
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

void want_endings(const std::vector<std::string>& endings) {
  page_want_endings(joined(endings, " ").c_str());
}

GivenFiles::~GivenFiles() {
  page_release_given(number_);
}

bool GivenFiles::clashes(const Path& name, const Path& place) const {
  return file_exists(place) && !page_is_given_alike(number_, name.string().c_str(), place.string().c_str());
}

void GivenFiles::put_at(const Path& name, const Path& place) const {
  if (is_folder(place)) fail("{}: the page has a folder of this name", place.string());
  make_folder(place.parent_path());
  if (!file_exists(place) || clashes(name, place))
    page_put_given(number_, name.string().c_str(), place.string().c_str());
}

bool is_as_given(const Path& file) {
  return page_is_as_given(file.string().c_str());
}

std::optional<PageArrival> take_arrival() {
  std::string text = taken_text(page_take_arrival());
  if (text.empty()) return std::nullopt;
  const JsonDocument document(std::move(text), "what was dropped");
  const Json root = document.root();
  PageArrival arrival{.link = root["link"].text_or(""), .problem = root["problem"].text_or("")};
  if (root["copied"]) arrival.is_copied = root["copied"].boolean();
  if (!root["files"]) return arrival;
  std::vector<Path> names = mapped(root["files"], [](const Json& name) { return Path(name.text()); });
  arrival.files =
      std::make_shared<GivenFiles>(static_cast<int>(root["number"].integer(0, INT32_MAX)), std::move(names));
  return arrival;
}

void download(const Path& file) {
  page_download(file.string().c_str());
}

}  // namespace tilescope
