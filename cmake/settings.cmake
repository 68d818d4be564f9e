# How the project's own code is compiled.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
option(TILESCOPE_UNITY "Compile each folder's files together, which makes a full build much faster" ON)
set(TILESCOPE_BATCH 40 CACHE STRING "The most files that compile together. Fewer make rebuilding after an edit faster.")
option(TILESCOPE_PRECOMPILE "Precompile the common headers, which clang-tidy cannot read" ON)
option(TILESCOPE_QUICK "Fully optimise only the solvers and the judge, so that the program builds sooner" OFF)
include("${CMAKE_CURRENT_LIST_DIR}/ccache.cmake")

# The folders of app/platform that this system takes.
set(other_kind browser)
if(WIN32)
  set(platform_folders desktop windows)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
elseif(EMSCRIPTEN)
  set(platform_folders posix browser)
  set(other_kind desktop)
  add_compile_definitions(TILESCOPE_PAUSES)
  add_compile_options(-fwasm-exceptions)
  add_link_options(-fwasm-exceptions)
else()
  set(platform_folders desktop posix linux)
endif()

# libc++ before version 20 keeps std::jthread and std::stop_token behind a flag.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__cpp_lib_jthread version TILESCOPE_HAS_JTHREAD)
if((EMSCRIPTEN OR NOT TILESCOPE_HAS_JTHREAD) AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)
  add_link_options($<$<LINK_LANGUAGE:CXX>:-fexperimental-library>)
endif()

if(TILESCOPE_SANITIZE)
  add_compile_options(-fsanitize=${TILESCOPE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${TILESCOPE_SANITIZE})
  add_compile_definitions(TILESCOPE_SANITIZED _GLIBCXX_ASSERTIONS)
endif()
if(TILESCOPE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

function(tilescope_own_code target)
  target_compile_options(${target} PRIVATE -ffp-contract=off
    -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast -Wnon-virtual-dtor
    -Woverloaded-virtual -Wimplicit-fallthrough $<$<BOOL:${TILESCOPE_STRICT}>:-Werror>
    # g++ 12 reports overlaps and bounds that are not there inside std::string (its bug 105329).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  if(TILESCOPE_SANITIZE AND target MATCHES "solver")
    target_compile_options(${target} PRIVATE -O1)  # The property tests make millions of moves.
  endif()
  if(TILESCOPE_QUICK AND NOT TILESCOPE_STRICT)
    # Looking for warnings takes time, and so does g++'s collecting of its own garbage in a small heap.
    target_compile_options(${target} PRIVATE -w $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)
    # All that shares the precompiled header must share its level, or g++ 12 crashes.
    if(NOT target MATCHES "solver|test")
      target_compile_options(${target} PRIVATE -O1)
    endif()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TILESCOPE_UNITY} UNITY_BUILD_BATCH_SIZE ${TILESCOPE_BATCH})
endfunction()

# Nearly every file reads these headers, which would take a second or two each time.
function(tilescope_precompile target)
  if(NOT TILESCOPE_PRECOMPILE)
    return()
  elseif(target STREQUAL tilescope_base)
    target_precompile_headers(${target} PRIVATE <chrono> <deque> <functional> <list> <map> <mutex> <numeric> <set>
      <stop_token> <unordered_map> <fmt/format.h> <tilescope/tilescope.hpp> <base/json.hpp> <scene/scene.hpp>)
  else()
    target_precompile_headers(${target} REUSE_FROM tilescope_base)
  endif()
endfunction()

# tilescope_library(NAME STATIC|OBJECT SOURCES [LIBRARY]...)
function(tilescope_library name kind sources)
  add_library(tilescope_${name} ${kind} ${sources})
  target_include_directories(tilescope_${name} PUBLIC "${PROJECT_SOURCE_DIR}/app")
  target_link_libraries(tilescope_${name} PUBLIC ${ARGN})
  tilescope_own_code(tilescope_${name})
  tilescope_precompile(tilescope_${name})
endfunction()

# A static library from the sources in one folder and those inside it, but for `desktop` or `browser`.
function(tilescope_module name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/app/${name}/(.*/)?${other_kind}/")
  tilescope_library(${name} STATIC "${sources}" ${ARGN})
endfunction()

# The files that `pattern` finds in this system's folders of app/platform.
function(tilescope_platform_sources variable pattern)
  list(TRANSFORM platform_folders REPLACE ".+" "platform/\\0/${pattern}" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns} ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()
