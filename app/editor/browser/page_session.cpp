#include "editor/browser/page_session.hpp"

#include "base/error.hpp"
#include "base/json.hpp"
#include "editor/shell/links.hpp"
#include "editor/state/window_words.hpp"
#include "levels/formats.hpp"

namespace tilescope {
namespace {

Path drafts_file() {
  return config_folder() / "drafts.json";
}

std::string link_in_address(const PageStart& start) {
  return start.fragment.empty() ? "" : "#" + start.fragment;
}

/// A line for each lane, with its verdict on the frame on show.
std::string lanes_in_words(const OpenScene& open) {
  std::string words;
  for (const LiveLane& live : open.runs().lanes()) {
    const Frame* frame = live.run->frame(open.box_index(), open.frame_number());
    const Diagnosis* diagnosis = open.diagnosis_of(live);
    words += fmt::format("\n{}, frame {}: {}", title_of(live.lane), open.frame_name(open.frame_number()),
                         frame != nullptr ? verdict_label(frame->judgement) : "not run");
    for (const std::string& more : {diagnosis != nullptr ? std::string(name_of(diagnosis->cause)) : "",
                                    frame != nullptr ? frame->failure() : "", open.why_not_run(live)}) {
      if (!more.empty()) words += ". " + with_short_paths(more);
    }
  }
  return words;
}

std::string control_json(const NamedPlace& control) {
  JsonObject object;
  object.text("name", control.name).pair("at", control.place.at).pair("size", control.place.size);
  if (control.world) object.pair("world_at", control.world->at).pair("world_size", control.world->size);
  return object.line();
}

}  // namespace

PageSession::PageSession(const PageStart& start)
    : application_({.program = {}, .config = config_folder(), .embedding = start.embedding}),
      address_link_(link_in_address(start)) {
  if (start.embedding) editor_.settings.owes_tour = false;
  // A game's code is only read: for what its scripts set, and for the lines that a log names.
  std::vector<std::string> endings = level_endings();
  endings.insert(endings.end(), {".jsonl", ".ndjson", ".log", ".lua", ".gd", ".cs", ".py", ".import"});
  want_endings(endings);
  open_at_page_start(editor_, start);
  attempt(editor_, [&] { restore_drafts(); });
  application_.owe_frames();
}

void PageSession::turn() {
  while (const std::optional<PageArrival> arrival = take_arrival()) {
    if (arrival->is_copied) {
      const std::string words = std::exchange(editor_.words_once_copied, {});
      if (!*arrival->is_copied) editor_.open().say("The browser did not let the page copy.");
      if (*arrival->is_copied && !words.empty()) editor_.open().say(words);
    } else {
      finish_typing(editor_, [this, arrival](Editor& on) { attempt(on, [&] { take_in(*arrival); }); });
    }
    application_.owe_frames();
  }
  const bool has_worked = application_.turn_without_waiting();
  if (!has_worked && has_work() == described_.is_busy) return;
  attempt(editor_, [&] { keep_drafts(); });
  // The address bar must not offer a link to something else than what is on show.
  const OpenScene& open = editor_.own();
  const bool is_links =
      open.is_unsaved_link() && editor_.last_link == address_link_ && !open.document.is_edited();
  if (!is_links && !address_link_.empty() && editor_.dialogs.empty() && !editor_.embedding) {
    forget_fragment();
    address_link_.clear();
  }
  if (!editor_.embedding) keep_for_reload(memory_, editor_, is_links);
  if (const PageState now = state(); now != described_) describe_page(described_ = now);
}

void PageSession::take_in(const PageArrival& arrival) {
  if (!arrival.problem.empty()) fail("{}", arrival.problem);
  if (arrival.files) return take_in_files(editor_, arrival.files->unpacked());
  address_link_ = link_in_address(page_start());
  open_link_after_asking(editor_, arrival.link);
}

void PageSession::keep_drafts() {
  JsonObject drafts;
  for (const Path& path : editor_.scripts.unsaved())
    drafts.text(path.string(), *editor_.scripts.file(path).draft);
  const std::string line = drafts.line();
  if (std::exchange(kept_drafts_, line) != line) write_file(drafts_file(), kept_drafts_);
}

void PageSession::restore_drafts() {
  if (!file_exists(drafts_file())) return;
  kept_drafts_ = read_file(drafts_file());
  const JsonDocument drafts(kept_drafts_, drafts_file().string());
  for (const auto& [path, text] : drafts.root().members()) editor_.scripts.file(path).draft = text.text();
}

bool PageSession::has_work() const {
  return application_.has_news() || editor_.scheduler->needs_time() || is_busy(editor_) ||
         !editor_.words_once_copied.empty();
}

PageState PageSession::state() {
  const auto is_unkept = [](const auto& open) {
    return open->document.is_edited() && !open->autosave.is_current(open->document);
  };
  const Dialog* dialog = editor_.dialogs.empty() ? nullptr : &editor_.dialogs.front();
  PageState now{.status = dialog != nullptr ? fmt::format("{}\n{}", dialog->title, dialog->words)
                                            : editor_.open().message,
                .controls = json_list(mapped(editor_.controls, control_json)),
                .is_busy = has_work(),
                .has_unkept_work = std::ranges::any_of(editor_.scenes, is_unkept)};
  // A screen reader would never catch up with lanes that change in every frame.
  if (dialog == nullptr && !now.is_busy) now.status += lanes_in_words(editor_.open());
  return now;
}

}  // namespace tilescope
