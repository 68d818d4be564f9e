// The drives, the user's folders, and locks on files.
#include "platform/system.hpp"
#include "platform/windows/handle.hpp"

namespace tilescope {

std::vector<Path> drives() {
  std::vector<Path> roots;
  DWORD present = GetLogicalDrives();
  for (char letter = 'A'; letter <= 'Z'; ++letter, present >>= 1U) {
    if ((present & 1U) != 0) roots.emplace_back(std::string{letter} + ":/");
  }
  return roots;
}

Path home_folder() {
  return environment_value("USERPROFILE").value_or(temporary_folder().string());
}

Path config_folder() {
  return Path(environment_value("APPDATA").value_or(home_folder().string())) / "Tilescope";
}

Path temporary_folder() {
  std::wstring folder(MAX_PATH + 1, L'\0');
  folder.resize(GetTempPathW(static_cast<DWORD>(folder.size()), folder.data()));
  return full_path(narrow(folder));
}

FileLock try_lock(const Path& path) {
  // Nobody else can open it for writing, yet its holder can remove it by name.
  auto file = std::make_shared<Handle>(CreateFileW(wide_path(path).c_str(), GENERIC_WRITE, FILE_SHARE_DELETE,
                                                   nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
  return *file ? file : nullptr;
}

}  // namespace tilescope
