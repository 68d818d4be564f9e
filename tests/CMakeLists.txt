if(WIN32)
  set(INSTALL_GTEST OFF)
  add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL)
  foreach(library gtest gmock)
    target_compile_options(${library} PRIVATE -O0)
  endforeach()
else()
  find_package(GTest REQUIRED)
endif()
include(GoogleTest)

add_library(test_paths STATIC support/paths.cpp)
target_include_directories(test_paths PUBLIC . "${PROJECT_SOURCE_DIR}/app")
target_compile_definitions(test_paths PRIVATE
  TILESCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  TILESCOPE_PROGRAM="$<TARGET_FILE:tilescope>"
  TILESCOPE_SOLVER_LIBRARY="$<TARGET_FILE:tilescope_solver>")
tilescope_own_code(test_paths)

# tilescope_tests(NAME LIBRARY FOLDER...)
# One program for the tests of several folders, since each program costs a parse of gtest and a link.
function(tilescope_tests name library)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  if(TILESCOPE_TEST_LABEL)
    foreach(source IN LISTS sources)
      file(STRINGS "${source}" lines REGEX "^// Labels:.* ${TILESCOPE_TEST_LABEL}")
      if(NOT lines)
        list(REMOVE_ITEM sources "${source}")
      endif()
    endforeach()
    if(NOT sources)
      return()
    endif()
  endif()
  set(target ${name}_tests)
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE test_paths GTest::gmock_main ${library})
  # The tests' own code is glue, and gtest's macros are slow to optimise.
  target_compile_options(${target} PRIVATE $<$<NOT:$<STREQUAL:${name},solver>>:-O0>)
  tilescope_own_code(${target})
  if(TILESCOPE_PRECOMPILE AND name STREQUAL editor)
    target_precompile_headers(editor_tests REUSE_FROM core_tests)
  elseif(TILESCOPE_PRECOMPILE AND name STREQUAL core)
    target_precompile_headers(core_tests PRIVATE <gmock/gmock.h> <chrono> <filesystem> <stop_token> <fmt/format.h>)
  endif()
  add_dependencies(${target} tilescope)

  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120 NO_PRETTY_VALUES)
  set(labelling "${CMAKE_CURRENT_BINARY_DIR}/${target}_labels.cmake")
  file(CONFIGURE OUTPUT "${labelling}" @ONLY CONTENT [[
include("@CMAKE_CURRENT_SOURCE_DIR@/labels.cmake")
label_tests("${@target@_TESTS}" "@sources@")
]])
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${labelling}")
endfunction()

tilescope_tests(solver tilescope::solver solver)
if(WIN32)
  # The rest need a shell, so scripts/windows runs them on Linux with the Windows program.
  return()
endif()
tilescope_tests(core tilescope_core base platform scene geometry levels play analysis hunt lint log explore hosts export share cli project)
if(TILESCOPE_EDITOR)
  tilescope_tests(editor tilescope_editor render editor)
  # Again with no threads for background work. The tests that are left out only run commands.
  gtest_discover_tests(editor_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120 NO_PRETTY_VALUES TEST_SUFFIX .inline
    TEST_FILTER "-PicturePins.*:Render.*" PROPERTIES LABELS inline ENVIRONMENT TILESCOPE_TEST_INLINE=1)
endif()

function(tilescope_pytest name file)
  add_test(NAME ${name} COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  get_filename_component(folder "${file}" DIRECTORY)
  set_tests_properties(${name} PROPERTIES LABELS ${folder} ENVIRONMENT TILESCOPE=$<TARGET_FILE:tilescope>)
endfunction()

# Godot 4 is left to scripts/godot4. An engine would only make a sanitized program wait.
if(NOT TILESCOPE_SANITIZE)
  tilescope_pytest(Docs.Links project/test_links.py)
  foreach(kit godot3 love pygame js c csharp pages explore)
    tilescope_pytest(Kits.${kit} kits/test_${kit}.py)
  endforeach()
endif()
