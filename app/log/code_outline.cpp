#include "log/code_outline.hpp"

#include "base/pause.hpp"
#include "base/text.hpp"

namespace tilescope {
namespace {

/// A name may be set on many lines, as in each branch of an `if`. Only the last few are its inputs.
constexpr std::size_t most_setters = 4;
constexpr std::size_t longest_statement = 12;
constexpr std::size_t deepest_nesting = 24;

bool ends_unfinished(std::string_view code) {
  constexpr std::array endings{"||", "&&", " or", " and", "\\", "=", "(", "({", "+", "-", "?"};
  return std::ranges::any_of(endings, [&](const char* ending) { return code.ends_with(ending); });
}

bool begins_unfinished(std::string_view code) {
  constexpr std::array starts{"||", "&&", "or ", "and ", "? ", ": "};
  return std::ranges::any_of(starts, [&](const char* start) { return code.starts_with(start); });
}

/// Takes the lines of a game in order.
class OutlineBuilder {
 public:
  void add(const CodeLine& place, std::string_view text) {
    const bool is_new_file = lines_.empty() || lines_.back().place.file != place.file;
    if (is_new_file) open_.clear(), setters_.clear();
    if (is_new_file || lines_.back().place.line + 1 != place.line) statement_.reset();
    const std::size_t index = lines_.size();
    lines_.push_back({{place.file, place.line, printable(trimmed(text))}, roles_of(text)});
    const std::string_view code = without_comment(text);
    if (code.empty()) return;

    const bool goes_on =
        statement_ && index - *statement_ < longest_statement && (is_unfinished_ || begins_unfinished(code));
    if (goes_on) {
      lines_[*statement_].inputs.push_back(index);
      lines_[index].guard = lines_[*statement_].guard;
    } else {
      statement_ = index;
      brackets_ = 0;
      nest(index, text.find_first_not_of(" \t"), code);
    }
    brackets_ += std::ranges::count(code, '(') - std::ranges::count(code, ')');
    // The brackets around a callback stay open over its whole body.
    is_unfinished_ = ends_unfinished(code) ||
                     (brackets_ > 0 && !code.ends_with('{') && !lines_[index].does.has(role::header));
    link_names(index, names_in(code));
  }

  std::vector<OutlineLine> finish() {
    for (const auto& [index, name] : calls_) {
      if (const auto found = functions_.find(name); found != functions_.end())
        lines_[index].callees.push_back(found->second);
    }
    return std::move(lines_);
  }

 private:
  struct OpenLine {
    std::size_t index = 0;
    std::size_t indent = 0;
    std::optional<std::size_t> early_exit{};  // The last `if` under it that returns or continues.
  };

  void nest(std::size_t index, std::size_t indent, std::string_view code) {
    const bool is_else = simplified(code) == "else" || code == "{";
    const bool is_else_if = contains_any(code.substr(0, 10), {"elif", "elseif", "else if"});
    std::optional<std::size_t> first_branch;
    while (!open_.empty() && open_.back().indent >= indent + (is_else ? 1 : 0)) {
      if (is_else_if && lines_[open_.back().index].does.has(role::condition))
        first_branch = open_.back().index;
      open_.pop_back();
    }
    if (is_else) return;
    OutlineLine& line = lines_[index];
    if (!open_.empty()) line.guard = open_.back().early_exit.value_or(open_.back().index);
    // A later branch runs only if the earlier ones have failed.
    if (first_branch && !lines_[*first_branch].does.has(role::heading)) line.inputs.push_back(*first_branch);
    const auto function = std::find_if(open_.rbegin(), open_.rend(), [&](const OpenLine& above) {
      return lines_[above.index].does.has(role::header);
    });
    if (function != open_.rend()) lines_[function->index].body.push_back(index);
    if (line.does.has(role::header) && function == open_.rend()) setters_.clear();

    if (open_.size() < deepest_nesting) open_.push_back({index, indent});
    const std::size_t levels_up = line.does.has(role::condition) ? 1 : 2;
    if (!contains_any(code, {"return", "continue"}) || open_.size() <= levels_up) return;
    const std::size_t exit = open_[open_.size() - levels_up].index;
    if (lines_[exit].does.has(role::condition)) open_[open_.size() - levels_up - 1].early_exit = exit;
  }

  void link_names(std::size_t index, const LineNames& names) {
    OutlineLine& line = lines_[index];
    if (line.does.has(role::header)) {
      if (!names.function.empty()) functions_[names.function] = index;
      return;
    }
    for (const std::string& name : names.called) calls_.emplace_back(index, name);
    for (const std::string& name : names.used) {
      if (const auto found = setters_.find(name); found != setters_.end())
        line.inputs.insert(line.inputs.end(), found->second.begin(), found->second.end());
    }
    for (const std::string& name : names.set) {
      std::vector<std::size_t>& setters = setters_[name];
      if (setters.size() == most_setters) setters.erase(setters.begin());
      setters.push_back(index);
    }
  }

  std::vector<OutlineLine> lines_;
  std::vector<OpenLine> open_;
  std::optional<std::size_t> statement_;  // Its first line.
  std::ptrdiff_t brackets_ = 0;           // Those that it has left open.
  bool is_unfinished_ = false;
  std::map<std::string, std::vector<std::size_t>> setters_;
  std::map<std::string, std::size_t> functions_;
  std::vector<std::pair<std::size_t, std::string>> calls_;
};

/// Drawing and the camera use the box's position too, in much the same words as collision.
void clear_roles_of_display(std::vector<OutlineLine>& lines) {
  for (const OutlineLine& function : lines) {
    if (!contains_any(lowercase(function.place.text), {"camera", "draw", "render"})) continue;
    for (const std::size_t index : function.body) lines[index].does.roles &= role::header | role::condition;
  }
}

}  // namespace

std::vector<OutlineLine> outline_of(const GameCode& code) {
  std::map<std::pair<std::string_view, int>, std::string_view> texts;
  for (const auto& block : code) {
    int number = block->first_line;
    for (const std::string& text : block->lines) texts[{block->file, number++}] = text;
  }
  OutlineBuilder builder;
  for (const auto& [place, text] : texts) {
    allow_pause();
    builder.add({std::string(place.first), place.second}, text);
  }
  std::vector<OutlineLine> lines = builder.finish();
  clear_roles_of_display(lines);
  return lines;
}

std::vector<CodeLine> early_moves(const std::vector<OutlineLine>& outline) {
  std::vector<CodeLine> lines;
  const auto does = [&](std::size_t index) { return outline[index].does; };
  const auto tests_axis = [&](std::size_t index) { return does(index).has(role::test) && does(index).axis; };
  for (const OutlineLine& function : outline) {
    const auto first = std::ranges::find_if(function.body, tests_axis);
    const auto is_second = [&](std::size_t index) {
      return tests_axis(index) && does(index).axis != does(*first).axis;
    };
    if (std::none_of(first, function.body.end(), is_second)) continue;
    // Where the position is copied to a rect, it is the rect that is tested.
    const auto stores = [&](std::size_t index) { return does(index).has(role::store); };
    const unsigned moves = std::any_of(function.body.begin(), first, stores) ? role::store : role::advance;
    for (auto line = function.body.begin(); line != first; ++line) {
      if (does(*line).has(moves) && does(*line).axis != does(*first).axis)
        lines.push_back(outline[*line].place);
    }
  }
  return lines;
}

}  // namespace tilescope
