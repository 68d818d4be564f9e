// The ways in for a user's own solver and game.
#include "editor/dialogs/dialogs.hpp"
#include "platform/traits.hpp"

namespace tilescope {
namespace {

struct DoorChoice {
  ActionId action;
  const char* icon;
  const char* title;
  const char* detail;
};

/// Returns whether it was clicked.
bool draw_door_card(const Look& look, const Box& place, const DoorChoice& choice) {
  const bool is_clicked = card(look, choice.title, place);
  const Pen pen(look, place);
  const double width = place.size.x - pen.scaled(66);
  pen.centered_text(place.at + Vec2{29, 29} * look.scale, choice.icon, {28}, look.theme->accent);
  pen.text(place.at + Vec2{58, 10} * look.scale, choice.title, bold_type, look.theme->text, width);
  pen.wrapped_text(place.at + Vec2{58, 31} * look.scale, choice.detail, plain_type, look.theme->muted, width);
  return is_clicked;
}

void open_door(Editor& editor, const char* title, const char* words, const std::vector<DoorChoice>& choices) {
  const auto draw = [words, choices](Editor& on) {
    wrapped(words);
    std::optional<ActionId> chosen;
    draw_card_grid(on.look, {500, is_narrow(on.look) ? 76.0 : 58.0}, choices.size(),
                   [&](std::size_t index, const Box& place) {
                     if (draw_door_card(on.look, place, choices[index])) chosen = choices[index].action;
                   });
    if (chosen) on.actions.perform(on.actions[*chosen]);
    return !dialog_buttons(on.look, {"Cancel"}, Enter::does_nothing) && !chosen;
  };
  editor.dialogs.push_front({title, draw, 600});
}

}  // namespace

void open_solver_door(Editor& editor) {
  open_door(
      editor, "Try my solver",
      "Your solver gets the first lane, beside swept, which is known to be right. It runs again whenever you "
      "save it.",
      {{ActionId::add_solver, icon::code, is_browser ? "Open a Lua script" : "Open a Lua script or a plugin",
        "A function that takes the map, a box and a move, and gives a position."},
       {ActionId::new_solver, icon::plus, "Start from a working script",
        "It writes a short Lua solver for you to change."},
       {ActionId::add_program, icon::terminal, "Run a program in any language",
        is_browser ? "This needs the desktop program."
                   : "It reads a move and writes the result, as a line of JSON each."}});
}

void open_game_door(Editor& editor) {
  open_door(editor, "Follow my game",
            is_browser ? "Your game logs its moves to a file. Drop that here, and Tilescope lists each fault "
                         "and says why. The desktop program reads along as you play."
                       : "Your game logs its moves to a file, and Tilescope reads along as you play. It "
                         "stops on each fault, and says why.",
            {{ActionId::open_game, icon::folder, "Open my game's folder",
              is_browser ? "This needs the desktop program."
                         : "Play it, or have it explored. A Godot 4 game needs no kit."},
             {ActionId::add_kit, icon::plus, "Add a kit to my game",
              "One file, for Godot, LÖVE, pygame, Phaser, JavaScript, C, C++ or C#."},
             {ActionId::open_log, icon::gamepad, "Open my game's log",
              "If it has no map of its own, open the level first."}});
}

}  // namespace tilescope
