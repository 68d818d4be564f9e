// Ignoring a log's problems, and choosing the file that holds them.
#include "base/error.hpp"
#include "editor/dialogs/dialogs.hpp"
#include "editor/state/delivery.hpp"
#include "platform/traits.hpp"

namespace tilescope {

void toggle_ignoring(Editor& editor) {
  Following& following = *editor.own().following;
  const LogItem item = following.selected.value();
  const ListedProblem& listed = *following.problem_of(item);
  const bool ignores = !listed.is_ignored();
  const std::string_view cause = name_of(listed.problem().cause());
  following.problems.set_ignored(following.feed, *following.run_of(item), listed, ignores);
  const std::string file = following.problems.baseline().path().string();
  if (!ignores) return editor.open().say(fmt::format("{} counts again. It was taken out of {}", cause, file));
  editor.open().say(
      is_browser ? fmt::format("{} is ignored in this page. Download the baseline to keep that.", cause)
                 : fmt::format("{} is ignored. It was written to {}", cause, file));
}

void use_baseline(Editor& editor, const Path& path) {
  Following& following = *editor.own().following;
  const Path log = following.feed.setup().home();
  // A log that is still empty would pass for a baseline.
  if (is_same_file(path, log)) fail("{}: this is the log that is being followed", path.string());
  BaselineFile file(full_path(path));
  if (!file.refusal().empty()) throw Error(file.refusal());
  editor.settings.baselines[log.string()] = file.path().string();
  if (file.path() == usual_baseline_of(log)) editor.settings.baselines.erase(log.string());
  following.problems.use_baseline(following.feed, std::move(file));
  editor.open().say("The baseline is " + path.string());
}

void choose_baseline(Editor& editor) {
  choose_file(editor,
              {.title = "Choose the baseline, or name a new one",
               .button = "Use it",
               .listed = {".jsonl", ".ndjson"},
               .may_be_new = true},
              [](Editor& on, const Path& path) {
                if (on.own().following) use_baseline(on, path);
              });
}

void download_baseline(Editor& editor) {
  deliver(editor.open(), editor.own().following->problems.baseline().path(), "Saved");
}

}  // namespace tilescope
