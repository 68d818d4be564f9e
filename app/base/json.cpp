#include "base/json.hpp"

#include <bit>

#include "base/error.hpp"
#include "base/json_writer.hpp"
#include "base/lists.hpp"
#include "base/pause.hpp"
#include "base/text.hpp"

namespace tilescope {

std::string place_in_text(std::string_view name, std::string_view text, std::size_t offset,
                          std::size_t first_line) {
  const std::string_view before = text.substr(0, offset);
  const auto line = first_line + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
  return fmt::format("{}:{}:{}", name, line, before.size() - (before.rfind('\n') + 1) + 1);
}

std::string JsonDocument::place_of(std::size_t offset) const {
  return place_in_text(name_, text_, offset, first_line_);
}

Json::Iterator& Json::Iterator::operator++() {
  allow_pause_between(index, document->nodes_[index].next);
  index = document->nodes_[index].next;
  return *this;
}

bool Json::is(Kind kind) const {
  return kind == (missing_key_.empty() ? static_cast<Kind>(document_->nodes_[index_].kind) : Kind::null);
}

Json Json::operator[](std::string_view key) const {
  if (!missing_key_.empty()) return *this;
  if (*this) expect(is(Kind::object), "an object");
  const auto& nodes = document_->nodes_;
  std::optional<Json> found;
  for (std::uint32_t child = index_ + 1; child < nodes[index_].next; child = nodes[child + 1].next) {
    if (Json(document_, child).text() != key) continue;
    if (found) Json(document_, child + 1).reject("this key appears twice");
    found = Json(document_, child + 1);
  }
  return found.value_or(Json(document_, index_, key));
}

std::size_t Json::size() const {
  if (!*this) return 0;
  expect(is(Kind::array), "a list");
  return static_cast<std::size_t>(document_->nodes_[index_].payload);
}

Json::Iterator Json::begin() const {
  return size() == 0 ? end() : Iterator{document_, index_ + 1};
}

Json::Iterator Json::end() const {
  return {document_, document_->nodes_[index_].next};
}

std::vector<std::pair<std::string_view, Json>> Json::members() const {
  std::vector<std::pair<std::string_view, Json>> found;
  if (!*this) return found;
  expect(is(Kind::object), "an object");
  const auto& nodes = document_->nodes_;
  for (std::uint32_t child = index_ + 1; child < nodes[index_].next; child = nodes[child + 1].next) {
    found.emplace_back(Json(document_, child).text(), Json(document_, child + 1));
  }
  return found;
}

double Json::number() const {
  expect(is_number(), "a number");
  const std::uint64_t bits = document_->nodes_[index_].payload;
  if (is(Kind::real)) return std::bit_cast<double>(bits);
  return is(Kind::integer) ? static_cast<double>(static_cast<std::int64_t>(bits)) : static_cast<double>(bits);
}

std::int64_t Json::integer(std::int64_t least, std::int64_t most) const {
  const double value = number();
  if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most)) {
    expect(false, fmt::format("a whole number from {} to {}", least, most));
  }
  return static_cast<std::int64_t>(value);
}

bool Json::boolean() const {
  expect(is(Kind::boolean), "true or false");
  return document_->nodes_[index_].payload != 0;
}

std::string_view Json::text() const {
  expect(is(Kind::string), "text in quotes");
  const std::uint64_t place = document_->nodes_[index_].payload;
  return std::string_view(document_->strings_).substr(place >> 32U, place & 0xFFFFFFFFU);
}

Vec2 Json::pair() const {
  expect(is(Kind::array) && size() == 2, "two numbers, as [x, y]");
  return {(*begin()).number(), (*++begin()).number()};
}

void Json::require_finite() const {
  if (!*this) return;
  for (std::uint32_t index = index_; index < document_->nodes_[index_].next; ++index) {
    const Json part(document_, index);
    if (part.is(Kind::real) && !std::isfinite(part.number())) part.reject("not a finite number");
  }
}

std::string Json::dump() const {
  if (!*this) return "null";
  const std::uint64_t payload = document_->nodes_[index_].payload;
  if (is(Kind::boolean)) return boolean() ? "true" : "false";
  if (is(Kind::integer)) return std::to_string(static_cast<std::int64_t>(payload));
  if (is(Kind::large_integer)) return std::to_string(payload);
  if (is(Kind::string)) return json_string(text());
  if (is(Kind::real)) {
    if (!std::isfinite(number())) return "null";
    // Typed languages tell 1.0 from 1.
    const std::string digits = exact(number());
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
  }
  if (is(Kind::object)) {
    JsonObject object;
    for (const auto& [key, value] : members()) object.raw(key, value.dump());
    return object.line();
  }
  return json_list(mapped(*this, &Json::dump));
}

std::string Json::path() const {
  const auto& nodes = document_->nodes_;
  std::string path;
  const auto add_key = [&](std::string_view key) {
    path.append(path.empty() ? "" : ".").append(printable(key));
  };
  for (std::uint32_t parent = 0; parent != index_;) {
    const bool keyed = Json(document_, parent).is(Kind::object);
    const std::uint32_t to_value = keyed ? 1 : 0;
    std::uint32_t child = parent + 1;
    std::size_t position = 0;
    for (; nodes[child + to_value].next <= index_; child = nodes[child + to_value].next) ++position;
    if (keyed) add_key(Json(document_, child).text());
    if (!keyed) path += fmt::format("[{}]", position);
    parent = child + to_value;
  }
  if (!missing_key_.empty()) add_key(missing_key_);
  return path;
}

std::string Json::complaint(std::string_view cause) const {
  const std::string where = path();
  return fmt::format("{}: {}{}{}", document_->place_of(document_->nodes_[index_].offset), where,
                     where.empty() ? "" : ": ", cause);
}

void Json::reject(std::string_view cause) const {
  throw Error(complaint(cause));
}

void Json::expect(bool right, std::string_view what) const {
  if (right) return;
  if (!missing_key_.empty()) reject(fmt::format("is missing; expected {}", what));
  std::string found = is(Kind::array) ? "a list of " + counted(size(), "item") : "an object";
  if (!is(Kind::array) && !is(Kind::object)) found = is(Kind::string) ? excerpt(text()) : dump();
  reject(fmt::format("expected {}, found {}", what, found));
}

}  // namespace tilescope
