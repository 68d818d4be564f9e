// Showing the dialogs, and the plain ones that ask a question.
#include "editor/dialogs/dialogs.hpp"
#include "editor/state/window_words.hpp"
#include "platform/traits.hpp"

namespace tilescope {

void ask(Editor& editor, std::string title, std::string question,
         std::vector<std::pair<std::string, EditorCallback>> answers) {
  question = with_short_paths(std::move(question));
  const auto draw = [question, choices = std::move(answers)](Editor& on) {
    wrapped(question);
    std::vector<std::string> labels;
    for (const auto& [label, action] : choices) labels.push_back(label);
    const std::optional<std::size_t> pressed = dialog_buttons(on.look, labels);
    if (pressed && choices[*pressed].second) attempt(on, [&] { choices[*pressed].second(on); });
    return !pressed;
  };
  editor.dialogs.push_front({.title = std::move(title), .draw = draw, .words = std::move(question)});
}

void ask_for_text(Editor& editor, TextQuestion question,
                  const std::function<void(Editor&, const std::string&)>& then) {
  const auto draw = [question, then](Editor& on) mutable {
    wrapped(question.words);
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    name_field(on.look, question.caption, question.text, question.hint);
    const auto pressed =
        dialog_buttons(on.look, {question.button, "Cancel"}, first_if(!trimmed(question.text).empty()));
    if (pressed == 0U) attempt(on, [&] { then(on, question.text); });
    return !pressed;
  };
  editor.dialogs.push_front({std::move(question.title), draw, 620});
}

void show_error(Editor& editor, const std::string& message) {
  ask(editor, "That did not work", with_page_advice(with_field_names(message)), {{"OK", {}}});
  editor.dialogs.front().kind = Dialog::Kind::error;
}

Path missing_file_in(const std::string& message) {
  const std::size_t end = is_browser ? message.find(" is missing") : std::string::npos;
  if (end == std::string::npos) return {};
  // A key can be missing too, and then the last path only says where.
  const std::size_t start = message.rfind(home_folder().string() + "/", end);
  if (start == std::string::npos || contains(message.substr(start, end - start), ": ")) return {};
  return message.substr(start, end - start);
}

std::string with_page_advice(const std::string& message) {
  if (missing_file_in(message).empty()) return message;
  return message + (message.ends_with('.') ? "" : ".") +
         " Drop that file on the page, or the project's folder.";
}

void draw_dialogs(Editor& editor) {
  if (editor.dialogs.empty()) return;
  const auto dialog = editor.dialogs.begin();
  const ImGuiViewport& screen = *ImGui::GetMainViewport();
  const float width = std::min(scaled(editor.look, dialog->width), screen.Size.x - 16);
  if (!ImGui::IsPopupOpen(dialog->title.c_str())) ImGui::OpenPopup(dialog->title.c_str());
  ImGui::SetNextWindowPos(screen.GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.Size.y - 16});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(editor.look, 16), scaled(editor.look, 12)});
  const bool shown = ImGui::BeginPopupModal(dialog->title.c_str(), nullptr,
                                            ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!shown) return;
  if (!dialog->draw(editor)) {
    ImGui::CloseCurrentPopup();
    editor.dialogs.erase(dialog);
  }
  ImGui::EndPopup();
}

}  // namespace tilescope
