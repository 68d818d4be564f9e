#include "platform/draft.hpp"

#include <cstring>

#include "base/error.hpp"
#include "platform/windows/handle.hpp"

namespace tilescope {

/// While it is open nobody else can remove the file, which is all the lock that a draft needs.
struct Draft::Handle {
  tilescope::Handle file;
};

// A draft for the user alone lies in the temporary folder, which on Windows is private already.
Draft::Draft(const Path& folder, Readers /*readers*/) : handle_(std::make_unique<Handle>()) {
  for (int slot = 0; is_name_taken(draft_path(folder, slot)); ++slot)
    remove_quietly(draft_path(folder, slot));
  for (int slot = 0; !handle_->file; ++slot) {
    path_ = draft_path(folder, slot);
    remove_quietly(path_);
    handle_->file =
        tilescope::Handle(CreateFileW(wide_path(path_).c_str(), GENERIC_WRITE | DELETE, FILE_SHARE_READ,
                                      nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr));
    const DWORD cause = GetLastError();
    if (!handle_->file && cause != ERROR_FILE_EXISTS && !is_name_taken(path_))
      throw Error(system_cause(cause));
  }
}

Draft::~Draft() {
  FILE_DISPOSITION_INFO removal{TRUE};
  if (!path_.empty())
    SetFileInformationByHandle(handle_->file.get(), FileDispositionInfo, &removal, sizeof removal);
}

void Draft::write(std::string_view bytes) {
  if (!write_all(handle_->file, bytes)) throw Error(system_cause());
}

void Draft::replace(const Path& target) {
  // It is renamed while it is still open, since another program would take a closed draft for abandoned.
  const std::wstring name = wide_path(full_path(target));
  const std::size_t name_size = name.size() * sizeof(wchar_t);
  std::vector<FILE_RENAME_INFO> request(2 + name_size / sizeof(FILE_RENAME_INFO));
  request[0].ReplaceIfExists = TRUE;
  request[0].FileNameLength = static_cast<DWORD>(name_size);
  std::memcpy(reinterpret_cast<char*>(request.data()) + offsetof(FILE_RENAME_INFO, FileName), name.data(),
              name_size);
  const auto rename = [&] {
    return SetFileInformationByHandle(handle_->file.get(), FileRenameInfo, request.data(),
                                      static_cast<DWORD>(request.size() * sizeof(FILE_RENAME_INFO))) != 0;
  };
  if (FlushFileBuffers(handle_->file.get()) == 0) throw Error(system_cause());
  if (!despite_brief_holds(rename)) fail("{}. Does another program have it open?", system_cause());
  path_ = {};
}

}  // namespace tilescope
