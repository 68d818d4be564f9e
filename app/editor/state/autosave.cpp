#include "editor/state/autosave.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/system.hpp"
#include "scene/file/lane_spec.hpp"
#include "scene/file/scene_file.hpp"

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

Autosave::Autosave(Scheduler& scheduler, const Path& config)
    : scheduler_(scheduler),
      copy_(config / "autosave" /
            fmt::format("{}-{}.scene.json", std::chrono::system_clock::now().time_since_epoch().count(),
                        process_number())) {}

void Autosave::update(const Document& document, const Provenance& origin) {
  if (writing_) {
    if (!writing_->is_done()) return;
    try {
      const auto job = std::move(writing_);
      job->take();
    } catch (const Error& error) {
      written_ = 0;
      if (!std::exchange(complained_, true))
        fail("Autosave is not working, so save by hand. {}", error.what());
    }
  }
  if (!document.is_edited()) return discard();
  // A larger scene is copied less often.
  const Scene& scene = document.scene();
  const auto interval = std::chrono::milliseconds(
      (is_browser ? 100 : 1000) + (scene.map->data().size() + 20 * box_frame_count(scene)) / 4000);
  if (written_ == document.revision() || Clock::now() - last_write_ < interval) return;
  written_ = document.revision();
  last_write_ = Clock::now();
  writing_ = std::make_unique<Job<bool>>(scheduler_, [this, copy = scene, origin](const TimeSlice&) mutable {
    make_folder(copy_.parent_path());
    if (!lock_) lock_ = try_lock(lock_of(copy_));
    copy.extras.emplace_back(origin_key, json_string(origin.path.string()));
    // As text, since a count of nanoseconds does not fit a double.
    copy.extras.emplace_back(stamp_key,
                             json_string(fmt::format("{} {}", origin.stamp.modified, origin.stamp.size)));
    save_scene(copy, copy_);
    return true;
  });
}

void Autosave::discard() {
  writing_ = nullptr;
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
  for (const Path& file : list_folder(copy_.parent_path()).entries) {
    // A kill between taking a lock and the first copy leaves the lock alone.
    if (const Path copy = file.without_extension(); file == lock_of(copy)) {
      if (const FileLock lock = try_lock(file); lock && !file_exists(copy)) remove_copy(copy);
    }
    if (!file.string().ends_with(".scene.json") || file == copy_) continue;
    if (FileLock lock = try_lock(lock_of(file))) found.push_back({file, std::move(lock)});
  }
  std::sort(found.begin(), found.end(), [](const Orphan& a, const Orphan& b) { return a.copy < b.copy; });
  return found;
}

std::pair<Scene, Provenance> read_orphan(const Orphan& orphan) {
  Scene scene = load_scene(orphan.copy);
  const std::string stamp = take_last_extra(scene, stamp_key);
  Provenance origin{take_last_extra(scene, origin_key), {}};
  if (const auto numbers = split(stamp, ' '); numbers.size() == 2)
    origin.stamp = {parse_integer(numbers[0]).value_or(0), parse_integer(numbers[1]).value_or(0)};
  for (Lane& lane : scene.lanes) {
    if (!origin.path.empty()) lane.as_written = spelling_in(origin.path.parent_path(), lane);
  }
  return {std::move(scene), origin};
}

void remove_copy(const Path& copy) {
  remove_quietly(copy);
  remove_quietly(lock_of(copy));
}

}  // namespace tilescope
