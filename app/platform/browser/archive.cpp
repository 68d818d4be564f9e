// Zips: several files as one download, or as one drop.
#include <minizip/unzip.h>
#include <minizip/zip.h>

#include <array>
#include <ctime>
#include <set>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/pause.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "platform/browser/imports.hpp"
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

constexpr std::uint64_t most_unpacked_bytes = 256U << 20U;
constexpr std::size_t most_unpacked_files = 20'000;

std::string entry_name(unzFile archive, unz_file_info& info) {
  std::array<char, 1024> name{};
  if (unzGetCurrentFileInfo(archive, &info, name.data(), name.size() - 1, nullptr, 0, nullptr, 0) != UNZ_OK)
    fail("it is damaged");
  std::string path = decode_text(name.data());
  // Some Windows programs write its own separator.
  std::ranges::replace(path, '\\', '/');
  if (path.starts_with('/') || is_one_of("..", split(path, '/')))
    fail("{} would lie outside it", printable(path));
  return path;
}

std::string entry_bytes(unzFile archive, const unz_file_info& info, const std::string& name) {
  constexpr uLong is_encrypted = 1;
  if ((info.flag & is_encrypted) != 0) fail("it has a password. Unpack it, and drop its folder");
  if (info.compression_method != 0 && info.compression_method != Z_DEFLATED)
    fail("it is packed in a way that the page cannot read. Unpack it, and drop its folder");
  std::string bytes(info.uncompressed_size, '\0');
  const auto size = static_cast<unsigned>(bytes.size());
  if (unzOpenCurrentFile(archive) != UNZ_OK ||
      unzReadCurrentFile(archive, bytes.data(), size) != static_cast<int>(size) ||
      unzCloseCurrentFile(archive) != UNZ_OK)
    fail("{} in it is damaged", printable(name));
  return bytes;
}

/// Gives each file of it that is wanted to `take`. They lie in one folder, which is `folder` unless it has
/// one.
void unpack(const Path& zip, const std::string& folder,
            const std::function<void(const std::string&, const std::string&)>& take) {
  const std::unique_ptr<void, int (*)(unzFile)> archive(unzOpen(zip.string().c_str()), unzClose);
  remove_quietly(zip);
  if (!archive) fail("it is no zip, or it is cut short");
  const auto for_each_entry =
      [&](const std::function<void(const std::string&, const unz_file_info&)>& visit) {
        for (int step = unzGoToFirstFile(archive.get()); step == UNZ_OK;
             step = unzGoToNextFile(archive.get())) {
          unz_file_info info{};
          const std::string name = entry_name(archive.get(), info);
          if (page_is_wanted(fmt::format("{}/{}", folder, name).c_str())) visit(name, info);
          allow_pause();
        }
      };
  std::set<std::string> tops;
  std::uint64_t size = 0;
  std::size_t count = 0;
  for_each_entry([&](const std::string& name, const unz_file_info& info) {
    tops.insert(name.substr(0, name.find('/') + 1));
    size += info.uncompressed_size;
    if (size > most_unpacked_bytes || ++count > most_unpacked_files)
      fail("it is past the page's limit of 256 MiB and 20,000 files at once");
  });
  if (count == 0) fail("there is no level, scene, log or script in it");
  const std::string prefix = tops.size() == 1 && !tops.contains("") ? "" : folder + "/";
  for_each_entry([&](const std::string& name, const unz_file_info& info) {
    take(prefix + name, entry_bytes(archive.get(), info, name));
  });
}

}  // namespace

std::shared_ptr<const GivenFiles> GivenFiles::unpacked() const {
  const auto files = std::make_shared<GivenFiles>(page_copy_given(number_), std::vector<Path>());
  const auto take = [&](const std::string& name, const std::string& bytes) {
    page_add_given(files->number_, name.c_str(), bytes.data(), static_cast<unsigned>(bytes.size()));
    files->names_.emplace_back(name);
  };
  for (const Path& name : names_) {
    if (!name.has_extension({".zip"})) {
      files->names_.push_back(name);
      continue;
    }
    const Path zip = "/tmp/given.zip";
    page_write_given(number_, name.string().c_str(), zip.string().c_str());
    at_place(name.string(), [&] { unpack(zip, name.stem().string(), take); });
  }
  return files;
}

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
