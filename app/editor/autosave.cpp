#include "editor/autosave.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/system.hpp"
#include "scene/edits.hpp"
#include "scene/scene_file.hpp"

namespace tilescope {
namespace {

constexpr const char* origin_key = "autosave_of";
constexpr const char* stamp_key = "autosave_stamp";

Path lock_of(const Path& copy) {
  return copy.string() + ".lock";
}

std::string take_last_extra(Scene& scene, const char* key) {
  if (scene.extras.empty() || scene.extras.back().first != key) return "";
  std::string text(JsonDocument(scene.extras.back().second, key).root().text());
  scene.extras.pop_back();
  return text;
}

}  // namespace

Autosave::Autosave(const Path& config)
    : copy_(config / "autosave" /
            fmt::format("{}-{}.scene.json", std::chrono::system_clock::now().time_since_epoch().count(),
                        process_number())) {}

void Autosave::update(const Document& document, const Origin& origin) {
  if (writing_.valid()) {
    if (writing_.wait_for(Clock::duration()) != std::future_status::ready) return;
    try {
      writing_.get();
    } catch (const Error& error) {
      written_ = 0;
      if (!std::exchange(complained_, true))
        fail("Autosave is not working, so save by hand. {}", error.what());
    }
  }
  if (!document.is_edited()) return discard();
  // A larger scene is copied less often.
  const Scene& scene = document.scene();
  const auto interval =
      std::chrono::milliseconds(1000 + (scene.map->data().size() + 20 * box_frame_count(scene)) / 4000);
  if (written_ == document.revision() || Clock::now() - last_write_ < interval) return;
  written_ = document.revision();
  last_write_ = Clock::now();
  writing_ = std::async(std::launch::async, [this, copy = scene, origin]() mutable {
    make_folder(copy_.parent_path());
    if (!lock_) lock_ = try_lock(lock_of(copy_));
    copy.extras.emplace_back(origin_key, json_string(origin.path.string()));
    // As text, since a count of nanoseconds does not fit a double.
    copy.extras.emplace_back(stamp_key,
                             json_string(fmt::format("{} {}", origin.stamp.modified, origin.stamp.size)));
    save_scene(std::exchange(copy, {}), copy_);
  });
}

void Autosave::discard() {
  if (writing_.valid()) writing_.wait();
  writing_ = {};
  if (lock_) remove_copy(copy_);
  lock_ = nullptr;
  written_ = 0;
}

void Autosave::take_over(const Orphan& orphan) {
  discard();
  copy_ = orphan.copy;
  lock_ = orphan.lock;
}

std::vector<Orphan> Autosave::orphans() const {
  std::vector<Orphan> found;
  std::error_code problem;
  for (std::filesystem::directory_iterator entry(copy_.parent_path(), problem), end; !problem && entry != end;
       entry.increment(problem)) {
    // A kill between taking a lock and the first copy leaves the lock alone.
    if (const Path copy = Path(entry->path()).replace_extension(); entry->path() == lock_of(copy)) {
      if (const FileLock lock = try_lock(entry->path()); lock && !file_exists(copy)) remove_copy(copy);
    }
    if (!entry->path().string().ends_with(".scene.json") || entry->path() == copy_) continue;
    if (FileLock lock = try_lock(lock_of(entry->path()))) found.push_back({entry->path(), std::move(lock)});
  }
  std::sort(found.begin(), found.end(), [](const Orphan& a, const Orphan& b) { return a.copy < b.copy; });
  return found;
}

std::pair<Scene, Origin> read_orphan(const Orphan& orphan) {
  Scene scene = load_scene(orphan.copy);
  const std::string stamp = take_last_extra(scene, stamp_key);
  Origin origin{take_last_extra(scene, origin_key), {}};
  if (const auto numbers = split(stamp, ' '); numbers.size() == 2)
    origin.stamp = {parse_integer(numbers[0]).value_or(0), parse_integer(numbers[1]).value_or(0)};
  for (std::size_t lane = 0; !origin.path.empty() && lane < scene.lanes.size(); ++lane) {
    replace_lane(scene, lane, moved_to(scene.lanes[lane], origin.path.parent_path()));
  }
  return {std::move(scene), origin};
}

void remove_copy(const Path& copy) {
  remove_quietly(copy);
  remove_quietly(lock_of(copy));
}

}  // namespace tilescope
