# The library that a game links. This folder also works as a project of its own.
cmake_minimum_required(VERSION 3.20)
if(NOT DEFINED tilescope_VERSION)
  include("${CMAKE_CURRENT_LIST_DIR}/version.cmake")
  project(tilescope VERSION ${TILESCOPE_VERSION} LANGUAGES CXX)
endif()
include(GNUInstallDirs)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(tilescope_solver STATIC ${sources})
add_library(tilescope::solver ALIAS tilescope_solver)
set_target_properties(tilescope_solver PROPERTIES EXPORT_NAME solver POSITION_INDEPENDENT_CODE ON)
target_compile_features(tilescope_solver PUBLIC cxx_std_20)
target_include_directories(tilescope_solver PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# Fused multiply-adds would make results differ between compilers and processors.
target_compile_options(tilescope_solver PRIVATE
  $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off -fno-fast-math>
  $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  include(CMakePackageConfigHelpers)
  set(config_dir "${CMAKE_INSTALL_LIBDIR}/cmake/tilescope")
  install(TARGETS tilescope_solver EXPORT tilescope)
  install(DIRECTORY include/ TYPE INCLUDE)
  install(EXPORT tilescope NAMESPACE tilescope:: FILE tilescope-config.cmake DESTINATION "${config_dir}")
  write_basic_package_version_file(tilescope-config-version.cmake COMPATIBILITY AnyNewerVersion)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/tilescope-config-version.cmake" DESTINATION "${config_dir}")
endif()
