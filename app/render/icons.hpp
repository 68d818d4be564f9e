// Font Awesome 4.7 glyphs.
#pragma once

#include "tilescope/judge.hpp"

namespace tilescope::icon {

inline constexpr const char* pointer = "\uf245";
inline constexpr const char* add_box = "\uf196";
inline constexpr const char* solid = "\uf1b2";
inline constexpr const char* shape = "\uf1fe";
inline constexpr const char* ramp = "\uf201";
inline constexpr const char* flip_x = "\uf07e";
inline constexpr const char* flip_y = "\uf07d";
inline constexpr const char* wall = "\uf0c8";
inline constexpr const char* one_way = "\uf141";
inline constexpr const char* eraser = "\uf12d";
inline constexpr const char* brush = "\uf1fc";
inline constexpr const char* line = "\uf068";
inline constexpr const char* rectangle = "\uf096";
inline constexpr const char* fill = "\uf043";
inline constexpr const char* region = "\uf247";
inline constexpr const char* bits = "\uf047";
inline constexpr const char* fit = "\uf0b2";
inline constexpr const char* layers = "\uf24d";
inline constexpr const char* gamepad = "\uf11b";
inline constexpr const char* play = "\uf04b";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* first = "\uf049";
inline constexpr const char* last = "\uf050";
inline constexpr const char* back = "\uf048";
inline constexpr const char* forward = "\uf051";
inline constexpr const char* left = "\uf053";
inline constexpr const char* right = "\uf054";
inline constexpr const char* up = "\uf077";
inline constexpr const char* down = "\uf078";
inline constexpr const char* plus = "\uf067";
inline constexpr const char* trash = "\uf1f8";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* file = "\uf016";
inline constexpr const char* save = "\uf019";
inline constexpr const char* search = "\uf002";
inline constexpr const char* check = "\uf00c";
inline constexpr const char* map = "\uf279";
inline constexpr const char* code = "\uf121";
inline constexpr const char* terminal = "\uf120";
inline constexpr const char* home = "\uf015";
inline constexpr const char* drive = "\uf0a0";
inline constexpr const char* link = "\uf0c1";
inline constexpr const char* upload = "\uf093";
inline constexpr const char* caret = "\uf0d7";
inline constexpr const char* expand = "\uf065";
inline constexpr const char* compress = "\uf066";
inline constexpr const char* crosshairs = "\uf05b";
inline constexpr const char* bookmark = "\uf02e";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* undo = "\uf0e2";
inline constexpr const char* redo = "\uf01e";
inline constexpr const char* bars = "\uf0c9";
inline constexpr const char* columns = "\uf0db";
inline constexpr const char* question = "\uf128";
inline constexpr const char* warning = "\uf071";

inline const char* of(Verdict verdict) {
  return verdict == Verdict::ok ? check : is_fault(verdict) ? warning : question;
}

}  // namespace tilescope::icon
