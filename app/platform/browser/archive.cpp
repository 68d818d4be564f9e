// Several files as one download.
#include <minizip/zip.h>

#include <ctime>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "platform/page.hpp"

namespace tilescope {
namespace {

zip_fileinfo dated_now() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  zip_fileinfo info{};
  // Its fields are signed in some versions of minizip.
  using Field = decltype(info.tmz_date.tm_sec);
  info.tmz_date = {static_cast<Field>(local.tm_sec),  static_cast<Field>(local.tm_min),
                   static_cast<Field>(local.tm_hour), static_cast<Field>(local.tm_mday),
                   static_cast<Field>(local.tm_mon),  static_cast<Field>(local.tm_year)};
  return info;
}

bool add_to_archive(zipFile archive, const std::string& name, const std::string& bytes) {
  // Unpackers take a name from DOS for one in its code page, whatever the flag says.
  constexpr uLong made_on_unix = 3U << 8U | 20U;
  constexpr uLong has_utf8_name = 1U << 11U;
  constexpr uLong plain_file_mode = 0100644;
  zip_fileinfo info = dated_now();
  info.external_fa = plain_file_mode << 16U;
  return zipOpenNewFileInZip4(archive, name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED,
                              Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY,
                              nullptr, 0, made_on_unix, has_utf8_name) == ZIP_OK &&
         zipWriteInFileInZip(archive, bytes.data(), static_cast<unsigned>(bytes.size())) == ZIP_OK &&
         zipCloseFileInZip(archive) == ZIP_OK;
}

}  // namespace

void download_archive(const std::string& name, const Path& folder, const std::vector<Path>& files) {
  const auto entries = mapped(files, [&](const Path& file) {
    return std::pair(name + "/" + path_from(folder, file), read_file(file));
  });

  const Path path = Path("/tmp") / (name + ".zip");
  zipFile archive = zipOpen(path.string().c_str(), APPEND_STATUS_CREATE);
  bool is_whole = archive != nullptr;
  for (const auto& [entry, bytes] : entries) is_whole = is_whole && add_to_archive(archive, entry, bytes);
  is_whole = zipClose(archive, nullptr) == ZIP_OK && is_whole;
  if (is_whole) download(path);
  remove_quietly(path);
  if (!is_whole) fail("{}.zip could not be made", name);
}

}  // namespace tilescope
