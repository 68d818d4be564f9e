// A lane's script, with the lines that ran and the values that they set.
#include "editor/panels/panels.hpp"
#include "editor/state/delivery.hpp"
#include "editor/state/window_words.hpp"
#include "platform/traits.hpp"

namespace tilescope {
namespace {

/// A file and a line in it, from 1. Line 0 is no place.
using SourcePlace = std::pair<Path, int>;

/// The part of that lane's trace that is on show.
struct ShownTrace {
  std::size_t lane = 0;
  Path folder;
  std::span<const Event> all;
  std::size_t count = 0;
  bool is_stepping = false;

  /// A trace names the script itself without its folder.
  Path path_of(const std::string& file) const { return (folder / file).lexically_normal(); }
};

/// What the steps on show have done on one line.
struct LineState {
  int runs = 0;
  const event::LineRan* ran = nullptr;  ///< The last time.
  const event::Read* read = nullptr;
};

std::pair<const std::string*, int> place_in(const Event& event) {
  if (const auto* ran = std::get_if<event::LineRan>(&event)) return {&ran->file, ran->line};
  if (const auto* read = std::get_if<event::Read>(&event); read != nullptr && !read->file.empty())
    return {&read->file, read->line};
  return {nullptr, 0};
}

ShownTrace shown_trace(const OpenScene& open, std::size_t lane) {
  const LiveLane& live = open.runs().lanes()[lane];
  ShownTrace shown{lane, code_file_of(live.lane).parent_path(),
                   live.run->trace ? std::span(*live.run->trace) : std::span<const Event>()};
  shown.is_stepping = lane == open.lane_index() && open.decisions_shown();
  shown.count = shown.is_stepping ? open.events_shown() : shown.all.size();
  return shown;
}

/// Each file that ran, with what the trace calls it. The script itself is always there.
std::map<Path, std::string> files_in(const ShownTrace& trace, const Path& script) {
  std::map<Path, std::string> files{{script, script.filename().string()}};
  const std::string* last = nullptr;
  for (const Event& event : trace.all) {
    const std::string* file = place_in(event).first;
    if (file != nullptr && (last == nullptr || *last != *file)) files[trace.path_of(*file)] = *file;
    last = file;
  }
  return files;
}

/// A message has its place as "file:line:". Lua cuts the front off a long path, and a loop leaves no trace to
/// name its file.
SourcePlace place_of_error(const std::string& message, const ShownTrace& trace,
                           const std::map<Path, std::string>& files) {
  const std::vector<std::string_view> parts = split(message, ':');
  for (std::size_t index = 0; index + 2 < parts.size(); ++index) {
    const std::optional<std::int64_t> line = parse_integer(parts[index + 1]);
    if (!line) continue;
    const Path named = trace.path_of(std::string(trimmed(parts[index])));
    if (named.extension() == ".lua" && file_exists(named)) return {named, static_cast<int>(*line)};
    for (const auto& [path, name] : files) {
      if (named.filename() == path.filename()) return {path, static_cast<int>(*line)};
    }
  }
  return {};
}

SourcePlace place_of_fault(const OpenScene& open, const ShownTrace& trace,
                           const std::map<Path, std::string>& files) {
  const std::string trouble = open.trouble_of(open.runs().lanes()[trace.lane]);
  if (!trouble.empty()) return place_of_error(trouble, trace, files);
  const Diagnosis* diagnosis = open.diagnoses().of(open.runs().lanes()[trace.lane]);
  return diagnosis != nullptr && !diagnosis->file.empty()
             ? SourcePlace{trace.path_of(diagnosis->file), diagnosis->line}
             : SourcePlace();
}

SourcePlace place_of_step(const ShownTrace& trace) {
  if (!trace.is_stepping || trace.count == 0) return {};
  const auto [file, line] = place_in(trace.all[trace.count - 1]);
  return file != nullptr ? SourcePlace{trace.path_of(*file), line} : SourcePlace();
}

/// The events up to the first run of the fault's line for the fault's tile, or else all that are on show.
std::size_t events_up_to_fault(const ShownTrace& trace, const Diagnosis* diagnosis) {
  if (trace.is_stepping || diagnosis == nullptr || diagnosis->evidence.tiles().empty()) return trace.count;
  bool has_read_tile = false;
  for (std::size_t index = 0; index < trace.count; ++index) {
    const auto* read = std::get_if<event::Read>(&trace.all[index]);
    has_read_tile = has_read_tile || (read != nullptr && read->cell == diagnosis->evidence.tiles().front());
    const auto [file, line] = place_in(trace.all[index]);
    if (has_read_tile && file != nullptr && *file == diagnosis->file && line == diagnosis->line)
      return index + 1;
  }
  return trace.count;
}

/// A line that ran within the first `valued` events keeps the values that it had then.
std::map<int, LineState> line_states(const ShownTrace& trace, const std::string& file, std::size_t valued) {
  std::map<int, LineState> states;
  for (std::size_t index = 0; index < trace.count; ++index) {
    const Event& event = trace.all[index];
    const auto [name, line] = place_in(event);
    if (name == nullptr || *name != file) continue;
    LineState& state = states[line];
    const auto* ran = std::get_if<event::LineRan>(&event);
    if (ran != nullptr) ++state.runs;
    if (index >= valued && state.ran != nullptr) continue;
    state.read = std::get_if<event::Read>(&event);
    if (ran != nullptr) state.ran = ran;
  }
  return states;
}

/// Goes to the next time that the line ran, or else to the first.
void step_to_line(OpenScene& open, const ShownTrace& trace, const std::string& file, int line) {
  open.select_lane(trace.lane);
  const std::size_t count = open.decisions().size();
  const std::size_t first = open.decisions_shown().value_or(0);
  for (std::size_t tried = 0; tried < count; ++tried) {
    const std::size_t index = (first + tried) % count;
    const Decision& decision = open.decisions()[index];
    const auto [name, number] = place_in(trace.all[decision.event]);
    if (decision.is_line && name != nullptr && *name == file && number == line)
      return open.show_decisions(index + 1);
  }
}

void draw_file_choice(const Look& look, const std::map<Path, std::string>& files, Path& shown) {
  if (files.size() == 1) {
    ImGui::AlignTextToFramePadding();
    return one_line(look, printable(shown.filename().string()));
  }
  NamedValues<Path> choices;
  for (const auto& [path, name] : files) choices.emplace_back(printable(path.filename().string()), path);
  value_field(look, "File", choices, shown);
}

/// What a line has just set, or with `all` every number in its scope.
std::string values_of(const LineState& state, bool all) {
  std::vector<std::string> parts;
  if (state.read != nullptr)
    parts.push_back(fmt::format("({}, {}) {}", state.read->cell.x, state.read->cell.y, state.read->answer));
  for (const event::Local& local :
       state.ran != nullptr ? std::span(state.ran->locals) : std::span<const event::Local>()) {
    if (all || local.changed)
      parts.push_back(fmt::format(fmt::runtime(all ? "{} = {}" : "{}={}"), local.name,
                                  all ? exact(local.value) : brief(local.value)));
  }
  return joined(parts, all ? "\n" : " ");
}

CodeMarks marks_of(const OpenScene& open, const ShownTrace& trace, const std::string& file) {
  const std::size_t valued = events_up_to_fault(trace, open.diagnoses().of(open.runs().lanes()[trace.lane]));
  CodeMarks marks{.has_run = !trace.all.empty()};
  for (const auto& [line, state] : line_states(trace, file, valued))
    marks.lines[line] = {
        .runs = state.runs, .values = values_of(state, false), .help = values_of(state, true)};
  return marks;
}

void draw_source_buttons(OpenScene& open, const Look& look, Actions& actions, Scripts& scripts) {
  ScriptFile& script = scripts.file(scripts.shown);
  CodeView& view = scripts.views[scripts.shown];
  if (toggle_button(look, "Save and run", script.is_edited(), script.is_edited()))
    actions.request(ActionId::save_script);
  tooltip("The lane then runs it again.  (Ctrl+S)");
  ImGui::SameLine();
  if (draw_code_buttons(look, view, script.problem.empty())) script.draft = view.text.text();
  ImGui::SameLine();
  action_button(look, actions, ActionId::previous_decision, icon::left, 3);
  action_button(look, actions, ActionId::next_decision, icon::right);
  beside_if_room(look, script.is_edited() ? "Discard" : "Open in my editor");
  if (script.is_edited()) {
    if (button("Discard",
               "Goes back to the saved text, which is the one that the lanes run. Undo brings yours back."))
      script.draft.reset();
  } else if (!is_browser) {
    draw_own_editor_button(open, scripts.shown, view.caret_line() + 1);
  } else if (button("Download", {}, file_exists(scripts.shown))) {
    deliver(open, scripts.shown, "Saved");
  }
  beside_if_room(look, scripts.shown.filename().string() + "    ");
}

/// Why the marked line is marked. It takes one line even with nothing to say, so that the code stays in
/// place.
void draw_blame(const OpenScene& open, const Look& look, const ShownTrace& trace, int line) {
  const LiveLane& live = open.runs().lanes()[trace.lane];
  const std::string trouble = open.trouble_of(live);
  const Diagnosis* diagnosis = open.diagnoses().of(live);
  const Colour colour = look.theme->of(Verdict::ejected);
  if (!trouble.empty())
    return wrapped(printable(solver_words(trouble.substr(0, std::min<std::size_t>(trouble.find('\n'), 300)))),
                   colour);
  if (line == 0 || diagnosis == nullptr)
    return one_line(look, "Type to change it. A click on a number steps to that line.", look.theme->muted);
  one_line(look, fmt::format("Line {} is the likely cause of {}.", line, name_of(diagnosis->cause)), colour);
}

}  // namespace

void draw_own_editor_button(OpenScene& open, const Path& file, int line) {
  if (button("Open in my editor", fmt::format("Opens line {} in the program that you write code in.", line)))
    open.view.clicked_line = {file, line};
}

std::optional<std::size_t> script_lane(const OpenScene& open) {
  const std::vector<Lane>& lanes = open.scene().lanes;
  const auto is_script = [&](const Lane& lane) { return lane.is<Script>() && open.may_run(lane); };
  const auto first = std::ranges::find_if(lanes, is_script);
  if (first == lanes.end()) return std::nullopt;
  return is_script(*open.selected_lane()) ? open.lane_index()
                                          : static_cast<std::size_t>(first - lanes.begin());
}

void draw_source_panel(OpenScene& open, const Look& look, Actions& actions, Scripts& scripts) {
  const std::optional<std::size_t> lane = script_lane(open);
  if (!lane) return;
  const Path main_script = code_file_of(open.scene().lanes[*lane]);
  const ShownTrace trace = shown_trace(open, *lane);
  std::map<Path, std::string> files = files_in(trace, main_script);
  for (const Path& path : scripts.unsaved()) files.try_emplace(path);
  const SourcePlace step = place_of_step(trace);
  const SourcePlace fault = place_of_fault(open, trace, files);
  if (fault.second > 0) files.try_emplace(fault.first);
  const SourcePlace focus = step.second > 0 ? step : fault;
  const bool is_editing = scripts.is_editing();
  // After a save the fault is often where it was, and the user's place is kept.
  const bool follows = focus.second > 0 && focus != scripts.followed && !is_editing;
  if (follows) {
    scripts.shown = focus.first;
    scripts.views[focus.first].wanted_line = focus.second;
  }
  if (focus.second > 0 || !trace.all.empty()) scripts.followed = focus;
  // A file stays while its lane starts again, and has no trace to name it.
  if (is_editing || (trace.all.empty() && scripts.shown.parent_path() == main_script.parent_path()))
    files.try_emplace(scripts.shown);
  if (!files.contains(scripts.shown)) scripts.shown = main_script;

  draw_source_buttons(open, look, actions, scripts);
  // The buttons step the selected lane, so a press on the panel makes it this one.
  if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) open.select_lane(*lane);
  draw_file_choice(look, files, scripts.shown);
  ScriptFile& script = scripts.file(scripts.shown);
  if (!script.problem.empty()) muted_text(look, printable(with_short_paths(script.problem)));
  if (script.lines.empty() && !script.problem.empty()) return;
  if (script.is_edited() && scripts.has_changed_on_disk(scripts.shown))
    warning_text(look, "Something else has changed this file, and the lane runs that. Discard shows it.");

  const std::string& name = files[scripts.shown];
  CodeShown shown{script.newest(), scripts.shown, marks_of(open, trace, name),
                  script.is_edited() ? &script.text : nullptr, script.problem.empty()};
  if (step.first == scripts.shown) shown.marks.lines[step.second].is_stepped = true;
  if (fault.first == scripts.shown) shown.marks.lines[fault.second].is_blamed = true;
  draw_blame(open, look, trace, fault.first == scripts.shown ? fault.second : 0);
  CodeView& view = scripts.views[scripts.shown];
  const CodeInput input = draw_code(look, view, shown);
  if (input.is_changed) script.draft = view.text.text();
  if (input.clicked_line > 0 && !script.is_edited()) step_to_line(open, trace, name, input.clicked_line);
}

}  // namespace tilescope
