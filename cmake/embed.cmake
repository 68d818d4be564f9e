# Builds files into a target, to be read through base/embedded.hpp by their file names, or as NAME for NAME=PATH.
function(tilescope_embed target)
  set(data "")
  set(table "")
  set(paths "")
  set(index 0)
  # g++ 12 has no #embed, so its assembler reads the files.
  set(enter ".pushsection .rodata")
  set(leave ".popsection")
  if(WIN32)
    set(enter ".section .rdata,\"dr\"")
    set(leave ".text")
  endif()
  foreach(path IN LISTS ARGN)
    get_filename_component(name "${path}" NAME)
    if(path MATCHES "^([a-z][a-z0-9._/-]*)=(.*)$")
      set(name "${CMAKE_MATCH_1}")
      set(path "${CMAKE_MATCH_2}")
    endif()
    list(APPEND paths "${path}")
    set(symbol "tilescope_embedded_${index}")
    if(EMSCRIPTEN)
      string(APPEND data "static const unsigned char ${symbol}[] = {\n#embed \"${path}\" suffix(,)\n0};\n")
      set(bytes "reinterpret_cast<const char*>(${symbol}), sizeof ${symbol} - 1")
    else()
      string(APPEND data
        "asm(R\"(${enter}\n${symbol}: .incbin \"${path}\"\n${symbol}_end: .byte 0\n${leave})\");\n"
        "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
      set(bytes "${symbol}, ${symbol}_end")
    endif()
    string(APPEND table "      {\"${name}\", {${bytes}}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include "base/embedded.hpp"
@data@
std::span<const tilescope::EmbeddedFile> tilescope::embedded_files() {
  static const EmbeddedFile files[] = {
@table@  };
  return files;
}
]])
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${paths}" SKIP_UNITY_BUILD_INCLUSION ON
    SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -w)
  target_sources(${target} PRIVATE "${source}")
endfunction()
