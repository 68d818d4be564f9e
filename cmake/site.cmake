# The program for a browser, its site, and the same as one file.
set(browser_dir "${PROJECT_SOURCE_DIR}/app/platform/browser")
file(GLOB page_scripts CONFIGURE_DEPENDS "${browser_dir}/page/*.js")
list(TRANSFORM page_scripts PREPEND "--pre-js=" OUTPUT_VARIABLE script_options)
target_link_options(tilescope PRIVATE ${script_options} "--js-library=${browser_dir}/imports.js" -sENVIRONMENT=web
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB
  -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -Wno-version-check)
set_target_properties(tilescope PROPERTIES LINK_DEPENDS "${page_scripts};${browser_dir}/imports.js")

# The rest is built for size.
target_compile_options(tilescope_solver PRIVATE -O2)
# These are large, and no hunt waits for them.
foreach(module editor explore export lint render share)
  target_compile_options(tilescope_${module} PRIVATE -Oz)
endforeach()

set(site "${PROJECT_BINARY_DIR}/site")
set(site_maker "${PROJECT_SOURCE_DIR}/packaging/make_site.py")
add_custom_command(OUTPUT "${site}/index.html" DEPENDS tilescope "${site_maker}" "${browser_dir}/index.html"
  COMMAND python3 "${site_maker}" "$<TARGET_FILE:tilescope>" "${port_licences}" "${PROJECT_BINARY_DIR}")
add_custom_target(site ALL DEPENDS "${site}/index.html")

# Node runs this, to show that WebAssembly gives the pinned bits.
add_executable(bits EXCLUDE_FROM_ALL tests/portability/bits.cpp)
target_include_directories(bits PRIVATE app tests)
target_link_libraries(bits PRIVATE tilescope::solver)
target_link_options(bits PRIVATE -O1 -sALLOW_MEMORY_GROWTH)
tilescope_own_code(bits)
