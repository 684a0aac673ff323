configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(check-scalpel
  COMMAND "${LLVM_TOOLS_BINARY_DIR}/lit" -sv "${CMAKE_CURRENT_BINARY_DIR}"
  USES_TERMINAL)
add_dependencies(check-scalpel ScalpelPlugin scalpel-opt)

# A folder with a CMakeLists.txt builds a program that its tests run.
file(GLOB_RECURSE test_projects CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM test_projects "${CMAKE_CURRENT_LIST_FILE}")
foreach(test_project ${test_projects})
  cmake_path(GET test_project PARENT_PATH folder)
  add_subdirectory("${folder}")
  get_directory_property(programs DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  add_dependencies(check-scalpel ${programs})
endforeach()
