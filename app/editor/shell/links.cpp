#include "editor/shell/links.hpp"

#include "base/error.hpp"
#include "base/lists.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/shell/documents.hpp"
#include "editor/state/watching.hpp"
#include "editor/tools/tools.hpp"
#include "platform/page.hpp"

namespace tilescope {
namespace {

/// Discord's limit for a message, and about where other sites begin to cut.
constexpr std::size_t longest_safe_link = 2000;

/// Where a link leads. It is empty if no site is known.
std::string site_address() {
  if constexpr (is_browser) {
    if (std::string here = page_start().address; here.starts_with("http")) return here;
  }
  return TILESCOPE_SITE;
}

/// Where the scripts of links are kept. A page's file browser shows only the home folder.
Path folder_for_links(const Editor& editor) {
  return is_browser ? home_folder() : editor.services.config / "links";
}

}  // namespace

LinkView view_of(const OpenScene& open, const Settings& settings) {
  const View& view = open.view;
  LinkView shown{.frame = open.frame_number(), .lane = open.lane_index() + 1};
  if (open.box_index() > 0) shown.box = open.box_index() + 1;
  if (view.framing == Framing::by_hand && !view.canvases.empty()) shown.area = view.canvases[0].visible();
  for (const auto& [name, is_on] : {std::pair{"event", view.framing == Framing::event},
                                    {"one-lane", view.is_maximized && !view.was_narrow},
                                    {"overlaid", settings.overlaid},
                                    {"faults", view.faults == FaultView::by_verdict},
                                    {"disagreement", view.faults == FaultView::disagreement}}) {
    if (is_on) shown.switches.emplace_back(name);
  }
  return shown;
}

void show_view(Editor& editor, const LinkView& wanted) {
  OpenScene& open = editor.open();
  const auto is_on = [&](const char* name) { return is_one_of(name, wanted.switches); };
  if (wanted.box) open.select_box(*wanted.box - 1);
  if (wanted.lane) open.select_lane(*wanted.lane - 1);
  if (wanted.frame) {
    open.show_frame(*wanted.frame);
    open.view.framing = Framing::level;
  }
  if (is_on("event")) frame_event(open);
  if (wanted.area) frame_area(open, *wanted.area);
  open.view.is_maximized = is_on("one-lane");
  open.view.was_narrow = false;
  editor.settings.overlaid = is_on("overlaid");
  if (is_on("faults")) open.view.faults = FaultView::by_verdict;
  if (is_on("disagreement")) open.view.faults = FaultView::disagreement;
}

void copy_link(Editor& editor) {
  if (const std::vector<Path> unsaved = editor.scripts.unsaved(); !unsaved.empty())
    fail("{} has changes that are not saved, and a link would lack them. Save or discard them first.",
         unsaved.front().filename().string());
  const MadeLink made = make_link(editor.open().scene(), view_of(editor.open(), editor.settings));
  const std::string site = site_address();
  const std::string link = fmt::format("{}#{}", site.empty() ? "tilescope.html" : site, made.fragment);
  ImGui::SetClipboardText(link.c_str());
  std::string words = fmt::format("Copied a link of {}", counted(link.size(), "character"));
  words += made.scripts.empty() ? "." : fmt::format(", with {}.", listed_in_words(made.scripts));
  if (!made.lanes_left_out.empty())
    words += fmt::format(" It cannot carry {}.", listed_in_words(made.lanes_left_out));
  if (site.empty()) words += " It names no site: paste it into any Tilescope.";
  if (link.size() > longest_safe_link) words += " Some chats cut one this long.";
  if (is_browser) editor.words_once_copied = words;
  editor.open().say(is_browser ? "" : words);
}

void open_in_own_tab([[maybe_unused]] Editor& editor) {
  if constexpr (is_browser)
    open_new_tab(page_start().address + "#" +
                 make_link(editor.open().scene(), view_of(editor.open(), editor.settings)).fragment);
}

void open_link_after_asking(Editor& editor, std::string_view link) {
  after_asking(editor,
               [opened = open_link(link, folder_for_links(editor)), text = std::string(link)](Editor& on) {
                 opened.is_built_in ? show_example(on, opened.scene) : show_scene(on, opened.scene);
                 on.open().is_from_link = true;
                 on.last_link = text;
                 show_view(on, opened.view);
                 for (const Lane& lane : opened.scene.lanes) {
                   if (opened.is_built_in) on.open().allow(lane);
                 }
                 watch_files(on.open());
                 // In a blog, the banner asks, and no dialog covers the picture.
                 if (!on.embedding) ask_for_consent(on);
               });
}

void ask_for_link(Editor& editor) {
  ask_for_text(
      editor,
      {"Open a link", "Paste a link that Copy link has made. Any script in it runs only if you agree.",
       "Link", "an address, or its part from the #", "Open"},
      open_link_after_asking);
}

}  // namespace tilescope
