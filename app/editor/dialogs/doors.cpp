// The ways in for a user's own solver and game.
#include <fmt/format.h>

#include "editor/dialogs/dialogs.hpp"
#include "editor/widgets/cards.hpp"
#include "render/icons.hpp"

namespace tilescope {
namespace {

struct DoorChoice {
  ActionId action;
  const char* icon;
  std::string title;
  const char* detail;
};

/// Returns the action of the card that was clicked, if any.
std::optional<ActionId> draw_choices(const Look& look, const std::vector<DoorChoice>& choices) {
  std::optional<ActionId> clicked;
  const CardGrid grid = card_grid(look, {500, 58}, choices.size());
  for (std::size_t index = 0; index < choices.size(); ++index) {
    const DoorChoice& choice = choices[index];
    const Box place = grid.place(index);
    ImGui::PushID(static_cast<int>(index));
    if (card(look, "choice", place)) clicked = choice.action;
    ImGui::PopID();
    const Pen pen(ImGui::GetWindowDrawList(), look, place);
    const TextStyle sign{look.fonts.regular, 28};
    const TextStyle title{look.fonts.bold};
    const double width = place.size.x - pen.scaled(66);
    pen.text(place.at + Vec2{29, 29} * look.scale - pen.measure(choice.icon, sign) / 2, choice.icon, sign,
             look.theme->accent);
    pen.text(place.at + Vec2{58, 10} * look.scale, pen.shortened(choice.title, title, width), title,
             look.theme->text);
    pen.text(place.at + Vec2{58, 31} * look.scale, pen.shortened(choice.detail, {look.fonts.regular}, width),
             {look.fonts.regular}, look.theme->muted);
  }
  grid.end();
  return clicked;
}

bool draw_solver_door(Editor& editor) {
  wrapped(
      "Your solver gets the first lane, beside swept, which is known to be right. It runs again whenever you "
      "save it.");
  const std::optional<ActionId> chosen =
      draw_choices(editor.look, {{ActionId::add_solver, icon::code, "Open a Lua script or a plugin",
                                  "A function that takes the map, a box and a move, and gives a position."},
                                 {ActionId::new_solver, icon::plus, "Start from a working script",
                                  "It writes a short Lua solver for you to change."},
                                 {ActionId::add_program, icon::terminal, "Run a program in any language",
                                  "It reads a move and writes the result, as a line of JSON each."}});
  if (chosen) editor.actions.perform(editor.actions[*chosen]);
  return !dialog_buttons(editor.look, {"Cancel"}, Enter::does_nothing) && !chosen;
}

bool draw_game_door(Editor& editor) {
  constexpr const char* log_lines = "x,y,w,h,dx,dy,to_x,to_y\n49,36,12,12,-2,4,48,36\n";
  const Look& look = editor.look;
  wrapped("Have your game write a line for each move: the box, the move that it tried, and where it ended.");
  wrapped(log_lines, look.theme->note, look.fonts.mono);
  ImGui::SameLine(0, scaled(look, 16));
  if (ImGui::Button("Copy")) ImGui::SetClipboardText(log_lines);
  const OpenScene& open = editor.open();
  const Path level = open.scene().source ? open.scene().source->file : open.files.path;
  const std::optional<ActionId> chosen = draw_choices(
      look,
      {{ActionId::open_level, level.empty() ? icon::map : icon::check,
        level.empty() ? "1. Open the level that was played" : "1. The level is " + level.filename().string(),
        level.empty() ? "Tiled, LDtk, Godot, PICO-8 and more." : "Click to open another."},
       {ActionId::open_recording, icon::gamepad, "2. Open the game's log",
        "Every move is judged, with swept beside it. Q goes to the worst."}});
  // For the level, this stays behind the browser, and is there again for the log.
  if (chosen) editor.actions.perform(editor.actions[*chosen]);
  return !dialog_buttons(look, {"Cancel"}, Enter::does_nothing) && chosen != ActionId::open_recording;
}

}  // namespace

void open_solver_door(Editor& editor) {
  editor.dialogs.push_front({"Try my solver", draw_solver_door, 600});
}

void open_game_door(Editor& editor) {
  editor.dialogs.push_front({"Follow my game", draw_game_door, 600});
}

}  // namespace tilescope
