#include "base/encoding.hpp"

#include <rapidjson/encodedstream.h>
#include <rapidjson/ostreamwrapper.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace tilescope {

using UnicodeStream = rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream>;

std::string narrowed_to_utf8(std::string bytes) {
  rapidjson::MemoryStream memory(bytes.data(), bytes.size());
  UnicodeStream in(memory);
  if (in.GetType() == rapidjson::kUTF8) return std::move(bytes.erase(0, in.HasBOM() ? 3 : 0));
  // RapidJSON's own StringBuffer adds to a null pointer, which is undefined.
  std::ostringstream text;
  rapidjson::OStreamWrapper out(text);
  while (in.Peek() != 0 || memory.Tell() < bytes.size()) {
    // Half of a surrogate pair leaves a byte that is not UTF-8 either.
    if (!rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>::Transcode(in, out))
      out.Put('\xFF');
  }
  return std::move(text).str();
}

std::size_t first_invalid_byte(std::string_view bytes) {
  // Most levels are all ASCII, which is much quicker to skip than to check.
  const auto is_ascii = [](unsigned char c) { return c < 0x80; };
  const std::string_view::iterator found =
      utf8::find_invalid(std::find_if_not(bytes.begin(), bytes.end(), is_ascii), bytes.end());
  return found == bytes.end() ? std::string_view::npos : static_cast<std::size_t>(found - bytes.begin());
}

std::string as_utf8(std::string bytes) {
  if (first_invalid_byte(bytes) == std::string::npos) return bytes;
  // Before version 4, utfcpp drops or refuses a character that is cut off by the end of its input.
  bytes += ' ';
  std::string text;
  utf8::replace_invalid(bytes.begin(), bytes.end(), std::back_inserter(text));
  text.pop_back();
  return text;
}

std::string_view byte_order_mark_for(std::string_view start) {
  // In the order of rapidjson::UTFType.
  constexpr std::array<std::string_view, 5> marks{
      {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF", {"\xFF\xFE\0\0", 4}, {"\0\0\xFE\xFF", 4}}};
  rapidjson::MemoryStream memory(start.data(), start.size());
  return marks.at(UnicodeStream(memory).GetType());
}

}  // namespace tilescope
