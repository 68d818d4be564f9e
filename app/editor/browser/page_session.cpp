#include "editor/browser/page_session.hpp"

#include "base/error.hpp"
#include "base/json.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"
#include "editor/shell/links.hpp"
#include "editor/state/watching.hpp"
#include "export/link.hpp"

namespace tilescope {
namespace {

Path drafts_file() {
  return config_folder() / "drafts.json";
}

OpenRequest request_of(const PageStart& start) {
  // What was on show is a file of the user's, or autosave's copy of unsaved work.
  const Path last = start.is_reloaded && file_exists(start.last_file) ? start.last_file : Path();
  if (last.string().starts_with(config_folder().string())) return {.resumed = last};
  if (!last.empty() || start.fragment.empty()) return {.file = last};
  return {.link = "#" + start.fragment};
}

/// A reload does not take back the consent that was given in this tab.
void allow_again(OpenScene& open, const std::vector<Path>& scripts) {
  for (const Lane& lane : open.scene().lanes) {
    if (std::find(scripts.begin(), scripts.end(), code_file_of(lane)) != scripts.end()) open.allow(lane);
  }
  watch_files(open);
}

/// The file from which the scene on show can be had again, if it is not edited.
Path origin_of(const OpenScene& open) {
  if (open.following) return open.following->feed.setup().log;
  return open.files.path.empty() && open.scene().source ? open.scene().source->file : open.files.path;
}

/// A line for each lane, with its verdict on the frame on show.
std::string lanes_in_words(const OpenScene& open) {
  std::string words;
  for (const LiveLane& live : open.runs().lanes()) {
    const Frame* frame = live.run->frame(open.box_index(), open.frame_number());
    const Diagnosis* diagnosis = open.diagnosis_of(live);
    words += fmt::format("\n{}, frame {}: {}", title_of(live.lane), open.frame_name(open.frame_number()),
                         frame != nullptr ? verdict_label(frame->judgement) : "not run");
    for (const std::string& more :
         {diagnosis != nullptr ? std::string(name_of(diagnosis->cause)) : "",
          frame != nullptr ? frame->failure() : "",
          open.awaits_consent(live.lane) || open.leader_awaits_consent() ? "" : live.run->error}) {
      if (!more.empty()) words += ". " + more;
    }
  }
  return words;
}

}  // namespace

PageSession::PageSession(const PageStart& start)
    : application_({.program = {}, .config = config_folder(), .is_embedded = start.is_embedded}),
      shows_link_(!start.fragment.empty()) {
  Settings& settings = editor_.settings;
  if (start.is_embedded || start.is_narrow) settings.owes_tour = false;
  if (start.is_narrow) settings.show_left = settings.show_right = false;
  const OpenRequest request = request_of(start);
  open_at_start(editor_, request);
  if (!request.resumed.empty()) allow_again(editor_.open(), start.allowed_scripts);
  attempt(editor_, [&] { restore_drafts(); });
  application_.owe_frames();
}

void PageSession::turn() {
  while (const std::optional<PageArrival> arrival = take_arrival()) {
    finish_typing(editor_, [this, arrival](Editor& on) { attempt(on, [&] { take_in(*arrival); }); });
    application_.owe_frames();
  }
  application_.turn_without_waiting();
  attempt(editor_, [&] { keep_drafts(); });
  // The address bar must not offer a link to something else than what is on show.
  const OpenScene& open = *editor_.scenes.front();
  const bool is_links = open.is_from_link && !open.document.is_edited() && open.files.path.empty();
  if (!is_links && shows_link_ && editor_.dialogs.empty() && !editor_.is_embedded) {
    forget_fragment();
    shows_link_ = false;
  }
  if (const PageState now = state(); now != described_) describe_page(described_ = now);
}

void PageSession::take_in(const PageArrival& arrival) {
  if (!arrival.problem.empty()) fail("{}", arrival.problem);
  if (arrival.files.empty()) {
    shows_link_ = !page_start().fragment.empty();
    return open_link_after_asking(editor_, arrival.link);
  }
  const bool is_choosing =
      !editor_.dialogs.empty() && editor_.dialogs.front().kind == Dialog::Kind::open_file;
  const Path main = main_file_among(arrival.files, {});
  const std::vector<Lane>& lanes = editor_.open().scene().lanes;
  // A script that runs already is dropped again when it has changed, and then reloads by itself.
  const bool is_running =
      std::any_of(lanes.begin(), lanes.end(), [&](const Lane& lane) { return code_file_of(lane) == main; });
  if (!is_choosing && !main.empty()) return is_running ? void() : open_after_asking(editor_, main);
  if (!is_choosing) choose_and_open(editor_);
  editor_.arrived = arrival.files;
}

void PageSession::keep_drafts() {
  JsonObject drafts;
  for (const Path& path : editor_.scripts.unsaved())
    drafts.text(path.string(), *editor_.scripts.file(path).draft);
  if (std::exchange(kept_drafts_, drafts.line()) != drafts.line()) write_file(drafts_file(), kept_drafts_);
}

void PageSession::restore_drafts() {
  if (!file_exists(drafts_file())) return;
  kept_drafts_ = read_file(drafts_file());
  const JsonDocument drafts(kept_drafts_, drafts_file().string());
  for (const auto& [path, text] : drafts.root().members()) editor_.scripts.file(path).draft = text.text();
}

PageState PageSession::state() {
  const auto is_unkept = [](const auto& open) {
    return open->document.is_edited() && !open->autosave.is_current(open->document);
  };
  const auto edited = std::find_if(editor_.scenes.begin(), editor_.scenes.end(),
                                   [](const auto& open) { return open->document.is_edited(); });
  const Dialog* dialog = editor_.dialogs.empty() ? nullptr : &editor_.dialogs.front();
  PageState now{.status = dialog != nullptr ? fmt::format("{}\n{}", dialog->title, dialog->words)
                                            : editor_.open().message,
                .file = edited != editor_.scenes.end() ? (*edited)->autosave.copy()
                                                       : origin_of(*editor_.scenes.front()),
                .has_unkept_work = std::any_of(editor_.scenes.begin(), editor_.scenes.end(), is_unkept)};
  for (const Lane& lane : editor_.open().scene().lanes) {
    if (lane.is<Script>() && editor_.open().may_run(lane)) now.allowed_scripts.push_back(code_file_of(lane));
  }
  now.is_busy = application_.has_news() || editor_.scheduler->needs_time() || is_busy(editor_);
  // A screen reader would never catch up with lanes that change in every frame.
  if (dialog == nullptr && !now.is_busy) now.status += lanes_in_words(editor_.open());
  return now;
}

}  // namespace tilescope
