#include "platform/path.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "platform/native_path.hpp"
#include "platform/traits.hpp"

namespace tilescope {
namespace {

/// MinGW's std::filesystem takes //server/share for a folder of the present drive.
bool is_on_a_server(const Path& path) {
  return is_windows && path.string().starts_with("//");
}

}  // namespace

Path::Path(std::string text) : text_(std::move(text)) {
  if (is_windows) std::replace(text_.begin(), text_.end(), '\\', '/');
}

Path Path::filename() const {
  return from_native(native(*this).filename());
}

Path Path::stem() const {
  return from_native(native(*this).stem());
}

Path Path::extension() const {
  return from_native(native(*this).extension());
}

bool Path::has_extension(std::initializer_list<std::string_view> extensions) const {
  return is_one_of(lowercase(extension().string()), extensions);
}

Path Path::parent_path() const {
  return is_on_a_server(*this) && !has_relative_path() ? *this : from_native(native(*this).parent_path());
}

Path Path::without_extension() const {
  return from_native(native(*this).replace_extension());
}

Path Path::lexically_normal() const {
  const Path normal = from_native(native(*this).lexically_normal());
  return is_on_a_server(*this) && !is_on_a_server(normal) ? Path("/" + normal.text_) : normal;
}

Path Path::lexically_relative(const Path& base) const {
  const auto share_of = [](const Path& path) {
    const std::string& text = path.text_;
    return is_on_a_server(path) ? text.substr(0, text.find('/', text.find('/', 2) + 1)) : "";
  };
  if (share_of(*this) != share_of(base)) return {};
  return from_native(native(*this).lexically_relative(native(base)));
}

bool Path::has_relative_path() const {
  constexpr int slashes_in_a_share = 3;
  if (is_on_a_server(*this)) return std::count(text_.begin(), text_.end(), '/') > slashes_in_a_share;
  return native(*this).has_relative_path();
}

bool Path::is_relative() const {
  return !native(*this).has_root_directory();
}

Path operator/(const Path& folder, const Path& name) {
  return is_on_a_server(name) ? name : from_native(native(folder) / native(name));
}

int Path::compare(const Path& a, const Path& b) {
  return native(a).compare(native(b));
}

}  // namespace tilescope
