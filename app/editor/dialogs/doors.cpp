// The ways in for a user's own solver and game.
#include "editor/dialogs/dialogs.hpp"
#include "editor/widgets/cards.hpp"
#include "platform/traits.hpp"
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
    const Pen pen(look, place);
    const double width = place.size.x - pen.scaled(66);
    pen.centered_text(place.at + Vec2{29, 29} * look.scale, choice.icon, {28}, look.theme->accent);
    pen.text(place.at + Vec2{58, 10} * look.scale, choice.title, bold_type, look.theme->text, width);
    pen.text(place.at + Vec2{58, 31} * look.scale, choice.detail, plain_type, look.theme->muted, width);
  }
  grid.end();
  return clicked;
}

/// Performs the choice that is clicked. Returns whether the dialog stays open.
bool draw_door(Editor& editor, const std::vector<DoorChoice>& choices) {
  const std::optional<ActionId> chosen = draw_choices(editor.look, choices);
  if (chosen) editor.actions.perform(editor.actions[*chosen]);
  return !dialog_buttons(editor.look, {"Cancel"}, Enter::does_nothing) && !chosen;
}

bool draw_solver_door(Editor& editor) {
  wrapped(
      "Your solver gets the first lane, beside swept, which is known to be right. It runs again whenever you "
      "save it.");
  return draw_door(editor, {{ActionId::add_solver, icon::code,
                             is_browser ? "Open a Lua script" : "Open a Lua script or a plugin",
                             "A function that takes the map, a box and a move, and gives a position."},
                            {ActionId::new_solver, icon::plus, "Start from a working script",
                             "It writes a short Lua solver for you to change."},
                            {ActionId::add_program, icon::terminal, "Run a program in any language",
                             is_browser ? "This needs the desktop program."
                                        : "It reads a move and writes the result, as a line of JSON each."}});
}

bool draw_game_door(Editor& editor) {
  wrapped(is_browser ? "Your game logs its moves to a file. Drop that here, and Tilescope lists each fault "
                       "and says why. The desktop program reads along as you play."
                     : "Your game logs its moves to a file, and Tilescope reads along as you play. It stops "
                       "on each fault, "
                       "and says why.");
  return draw_door(editor, {{ActionId::add_kit, icon::plus, "Add a kit to my game",
                             "One file, for Godot, LÖVE, pygame, Phaser, JavaScript, C, C++ or C#."},
                            {ActionId::open_log, icon::gamepad, "Open my game's log",
                             "If it has no map of its own, open the level first."}});
}

}  // namespace

void open_solver_door(Editor& editor) {
  editor.dialogs.push_front({"Try my solver", draw_solver_door, 600});
}

void open_game_door(Editor& editor) {
  editor.dialogs.push_front({"Follow my game", draw_game_door, 600});
}

}  // namespace tilescope
