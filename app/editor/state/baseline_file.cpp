#include "editor/state/baseline_file.hpp"

#include "base/error.hpp"

namespace tilescope {

Path usual_baseline_of(const Path& file) {
  return file.parent_path() / "tilescope-baseline.jsonl";
}

bool has_baseline_name(const Path& path) {
  return path.filename().string().starts_with("tilescope-baseline") && path.has_extension({".jsonl"});
}

BaselineFile::BaselineFile(Path path) : path_(std::move(path)) {
  read();
}

bool BaselineFile::watch() {
  if (stamp_of(path_) == stamp_) return false;
  read();
  return true;
}

void BaselineFile::read() {
  stamp_ = stamp_of(path_);
  baseline_ = {};
  refusal_.clear();
  try {
    if (file_exists(path_)) baseline_ = Baseline(path_);
  } catch (const Error& error) {
    refusal_ =
        fmt::format("{} cannot be read as a baseline, so it is left as it is. Mend it, or choose another. {}",
                    path_.filename().string(), error.what());
  }
}

void BaselineFile::rewrite(const std::function<std::string(const Baseline&)>& text_of) {
  read();
  if (!refusal_.empty()) throw Error(refusal_);
  // This throws if a comment has a character that writing it again would lose.
  if (file_exists(path_)) read_exact_text(path_);
  write_file(path_, text_of(baseline_));
  read();
}

}  // namespace tilescope
