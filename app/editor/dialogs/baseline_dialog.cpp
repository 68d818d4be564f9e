// Choosing the file that holds a log's ignored problems.
#include "base/error.hpp"
#include "editor/dialogs/dialogs.hpp"

namespace tilescope {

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

}  // namespace tilescope
