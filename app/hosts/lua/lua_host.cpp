#include <lua.hpp>

#include "analysis/explain.hpp"
#include "base/embedded.hpp"
#include "base/error.hpp"
#include "hosts/host.hpp"
#include "hosts/lua/lua_values.hpp"
#include "scene/lua_keys.hpp"
#include "scene/names.hpp"
#include "scene/solver_shapes.hpp"

namespace tilescope {
namespace {

/// What stays on the Lua stack, and where a step's values go.
enum Slot : int {
  make_map_slot = 1,
  add_shapes_slot,
  make_codec_slot,
  tracer_slot,
  warn_slot,
  module_slot,
  solver_slot,
  inputs_slot,
  flatten_slot,
  revive_slot,
  map_slot,
  retire_slot,
  state_slot,
  x_slot,
  y_slot,
  extras_slot
};

/// The slots, and what a step pushes on top of them.
constexpr int stack_needed = 64;
/// A warning goes the way of what the script prints, which every host passes on.
constexpr std::string_view warn_code =
    R"(local stderr = io.stderr return function(text) stderr:write("warning: " .. text .. "\n") end)";

class LuaSolver final : public HostedSolver {
 public:
  LuaSolver(const Path& script, const ScriptWatch& watch)
      : name_(script.filename().string()), runtime_(script.parent_path(), watch) {
    lua_checkstack(lua_, stack_needed);
    for (const char* name : {"lua_map.lua", "lua_shapes.lua", "lua_state.lua", "lua_trace.lua"})
      run_chunk(embedded(name), name);
    run_chunk(warn_code, "warn");
    const std::string search = fmt::format("{0}/?.lua;{0}/?/init.lua;", script.parent_path().string());
    lua_getglobal(lua_, "package");
    lua_pushstring(lua_, search.c_str());
    lua_getfield(lua_, -2, "path");
    lua_concat(lua_, 2);
    lua_setfield(lua_, -2, "path");
    lua_pop(lua_, 1);
    run_chunk(read_text(script), name_);
    is_module_ = lua_istable(lua_, module_slot);
    is_module_ ? push_field(module_slot, "step") : lua_pushvalue(lua_, module_slot);
    if (!lua_isfunction(lua_, solver_slot)) {
      fail("{}: the file must return function(map, x, y, w, h, dx, dy), not {}{}", name_,
           luaL_typename(lua_, module_slot),
           is_module_ ? "; a table must have that function as its step" : "");
    }
    lua_newtable(lua_);
    lua_pushvalue(lua_, make_codec_slot);
    lua_pushvalue(lua_, solver_slot);
    call(1, 2);
    KeyWarnings left_to_parent;  // It reads the same declaration.
    read_declared(JsonDocument(declaration(), name_).root(), declared_, left_to_parent);
  }

  void set_map(const Map& map) override {
    if (lua_gettop(lua_) >= retire_slot) {
      lua_settop(lua_, retire_slot);
      call(0, 0);
    }
    lua_settop(lua_, revive_slot);
    lua_pushvalue(lua_, make_map_slot);
    runtime_.push_array(map.data().data());
    push_pairs({{static_cast<double>(map.size().x), static_cast<double>(map.size().y)},
                map.layout().tile,
                map.layout().origin});
    lua_pushboolean(lua_, map.layout().solid_outside ? 1 : 0);
    if (declared_.knows.shapes) push_shapes(map);
    call(lua_gettop(lua_) - map_slot, 2);
  }

  std::string declaration() override {
    if (!is_module_) return "{}";
    const auto member = [&](const char* key) {
      push_field(module_slot, key);
      const JsonDocument value(lua_to_json(lua_, lua_gettop(lua_)), key);
      lua_pop(lua_, 1);
      return value.root().dump();
    };
    return at_place(name_, [&] {
      const GivenHabits habits = read_habits(JsonDocument(member("habits"), "habits").root());
      return JsonObject().raw("knows", member("knows")).raw("habits", habits_json(habits)).line();
    });
  }

  std::string take_reads() override {
    push_field(tracer_slot, "take");
    call(0, 1);
    return lua_to_json(lua_, lua_gettop(lua_), /*empty_table=*/"[]");
  }

  HostedResult step(const Step& step, std::string_view state, bool tracing) override {
    lua_settop(lua_, retire_slot);
    state.empty() ? lua_newtable(lua_) : push_json(lua_, JsonDocument(std::string(state), "state").root());
    if (has_lua_marks(state)) convert_state(revive_slot);
    if (tracing) push_field(tracer_slot, "call");
    lua_pushvalue(lua_, solver_slot);
    lua_pushvalue(lua_, map_slot);
    push_pairs({step.box.at, step.box.size, step.move});
    lua_pushvalue(lua_, state_slot);
    if (is_module_) push_inputs(step);
    call(lua_gettop(lua_) - x_slot, 3);
    if (lua_type(lua_, x_slot) != LUA_TNUMBER || lua_type(lua_, y_slot) != LUA_TNUMBER) {
      fail("the solver must return x and y as numbers, not {} and {}", luaL_typename(lua_, x_slot),
           luaL_typename(lua_, y_slot));
    }
    HostedResult result{{lua_tonumber(lua_, x_slot), lua_tonumber(lua_, y_slot)}};
    if (lua_istable(lua_, extras_slot)) read_extras(result, tracing);
    if (is_state_blank()) return result;
    convert_state(flatten_slot);
    result.state = lua_to_json(lua_, state_slot);
    return result;
  }

 private:
  [[noreturn]] void throw_lua_error() {
    const char* message = lua_tostring(lua_, -1);
    throw Error(message != nullptr ? message : "the script raised an error that is not text");
  }

  void call(int arguments, int results) {
    if (lua_pcall(lua_, arguments, results, 0) != 0) throw_lua_error();
  }

  void run_chunk(std::string_view code, const std::string& name) {
    if (luaL_loadbuffer(lua_, code.data(), code.size(), ("@" + name).c_str()) != 0) throw_lua_error();
    call(0, 1);
  }

  void convert_state(Slot converter) {
    lua_pushvalue(lua_, converter);
    lua_pushvalue(lua_, state_slot);
    call(1, 1);
    lua_replace(lua_, state_slot);
  }

  bool is_state_blank() {
    if (!lua_istable(lua_, state_slot) || lua_getmetatable(lua_, state_slot) != 0) return false;
    lua_pushnil(lua_);
    return lua_next(lua_, state_slot) == 0;
  }

  void push_pairs(std::initializer_list<Vec2> pairs) {
    for (const Vec2 pair : pairs) {
      for (const Axis axis : axes) lua_pushnumber(lua_, pair[axis]);
    }
  }

  void push_field(Slot table, const char* key) {
    lua_pushstring(lua_, key);
    lua_rawget(lua_, table);
  }

  void push_shapes(const Map& map) {
    lua_pushvalue(lua_, add_shapes_slot);
    push_json(lua_, JsonDocument(shape_list_json(map), "shapes").root());
    placed_ = placed_ids(map);
    placed_.empty() ? lua_pushnil(lua_) : runtime_.push_array(placed_.data());
  }

  /// Sets a field of the table on top of the stack to what `push_value` pushes.
  template <class Function>
  void set_field(const char* key, Function push_value) {
    lua_pushstring(lua_, key);
    push_value();
    lua_rawset(lua_, -3);
  }

  void set_pair(Pair<const char*> keys, Vec2 pair) {
    for (const Axis axis : axes) set_field(keys[axis], [&] { lua_pushnumber(lua_, pair[axis]); });
  }

  void push_solids(Solids solids) {
    lua_createtable(lua_, static_cast<int>(solids.size()), 0);
    for (int position = 0; const Solid& solid : solids) {
      lua_createtable(lua_, 0, 8);
      set_pair({"x", "y"}, solid.box.at);
      set_pair({"w", "h"}, solid.box.size);
      set_field("radius", [&] { lua_pushnumber(lua_, solid.box.radius); });
      set_pair({"dx", "dy"}, solid.move);
      set_field("one_way", [&] { lua_pushboolean(lua_, solid.one_way ? 1 : 0); });
      lua_rawseti(lua_, -2, ++position);
    }
  }

  void push_as_list(Vec2 pair) {
    lua_createtable(lua_, 2, 0);
    for (int position = 0; const Axis axis : axes) {
      lua_pushnumber(lua_, pair[axis]);
      lua_rawseti(lua_, -2, ++position);
    }
  }

  /// The ninth argument. One table serves every step, so that a move among tiles allocates nothing.
  void push_inputs(const Step& step) {
    lua_pushvalue(lua_, inputs_slot);
    set_field("drop", [&] { lua_pushboolean(lua_, step.ignore_one_way ? 1 : 0); });
    const Knows& knows = declared_.knows;
    if (knows.round) set_field("radius", [&] { lua_pushnumber(lua_, step.box.radius); });
    if (!knows.solids && !knows.sizes) return;
    const std::string_view kind = name_of(kind_of(step));
    set_field("kind", [&] { lua_pushlstring(lua_, kind.data(), kind.size()); });
    set_field("solids", [&] { push_solids(step.solids); });
    set_field("wanted_size", [&] { step.wanted_size ? push_as_list(*step.wanted_size) : lua_pushnil(lua_); });
  }

  /// Leaves the extra on top of the stack.
  bool push_extra(const char* key) {
    push_field(extras_slot, key);
    return !lua_isnil(lua_, -1);
  }

  /// From a bit mask, {"bottom"} or {bottom = true}.
  Sides top_as_sides() {
    if (lua_type(lua_, -1) == LUA_TNUMBER) return static_cast<Sides>(lua_tointeger(lua_, -1)) & flag::pushes;
    if (!lua_istable(lua_, -1)) fail("blocked must be a table of sides");
    Sides sides = 0;
    for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
      const char* name = lua_tostring(lua_, lua_type(lua_, -2) == LUA_TSTRING ? -2 : -1);
      if (name == nullptr || side_from_name(name) == 0)
        fail("the sides in blocked are top, bottom, left and right");
      if (lua_toboolean(lua_, -1) != 0) sides |= side_from_name(name);
    }
    return sides;
  }

  /// `form` is for the message, such as "tried must be {dx, dy}".
  Vec2 top_as_pair(std::string_view form) {
    const int list = lua_gettop(lua_);
    return per_axis([&](Axis axis) {
      if (lua_istable(lua_, list)) lua_rawgeti(lua_, list, axis == Axis::x ? 1 : 2);
      if (!lua_istable(lua_, list) || lua_type(lua_, -1) != LUA_TNUMBER) fail("{}", form);
      return lua_tonumber(lua_, -1);
    });
  }

  void warn_of_unread_extras() {
    for (lua_pushnil(lua_); lua_next(lua_, extras_slot) != 0; lua_pop(lua_, 1)) {
      if (lua_type(lua_, -2) == LUA_TSTRING) check_extra(lua_tostring(lua_, -2), declared_.knows, warnings_);
    }
    for (const std::string& warning : warnings_.take()) {
      lua_pushvalue(lua_, warn_slot);
      lua_pushstring(lua_, warning.c_str());
      call(1, 0);
    }
  }

  void read_extras(HostedResult& result, bool tracing) {
    warn_of_unread_extras();
    if (push_extra("blocked")) result.report.blocked = top_as_sides();
    if (push_extra("grounded")) result.report.grounded = lua_toboolean(lua_, -1) != 0;
    if (push_extra("tried")) result.tried = top_as_pair("tried must be {dx, dy}");
    const Knows& knows = declared_.knows;
    const auto push_given = [&](const char* key) { return push_extra(key) && lua_toboolean(lua_, -1) != 0; };
    if ((knows.shapes || knows.round) && push_given("normal"))
      result.world.normal = top_as_pair("normal must be {x, y}");
    if (knows.sizes && push_given("size")) result.world.size = top_as_pair("size must be {w, h}");
    if (knows.solids && push_given("crushed")) result.world.crushed = 1;
    if (push_extra("state")) lua_replace(lua_, state_slot);
    if (!tracing || !push_extra("notes")) return;
    try {
      result.notes = lua_to_json(lua_, lua_gettop(lua_));
      if (result.notes == "{}") result.notes.clear();
    } catch (const Error& error) {
      result.notes = json_string(error.what());
    }
  }

  std::string name_;
  bool is_module_ = false;  // The script returned a table, and not just its function.
  Declared declared_;
  KeyWarnings warnings_;
  std::vector<std::uint16_t> placed_;  // The script's map points into it.
  LuaRuntime runtime_;
  lua_State* lua_ = runtime_.state();
};

}  // namespace

std::unique_ptr<HostedSolver> load_lua_solver(const Path& script, const ScriptWatch& watch) {
  return std::make_unique<LuaSolver>(script, watch);
}

}  // namespace tilescope
