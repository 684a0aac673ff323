scalpel_add_executable(scalpel-opt
  Diff.cpp
  Experiment.cpp
  Explanation.cpp
  Files.cpp
  Options.cpp
  Script.cpp
  ScriptLibrary.cpp
  ValueNames.cpp
  scalpel-opt.cpp
  LINK ScalpelTransformOps)

# The program finds the scripts by their place relative to itself. A link puts
# them in the same place in the build tree.
cmake_path(ABSOLUTE_PATH SCALPEL_INSTALL_SCRIPTDIR
  BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE installed_scripts)
file(RELATIVE_PATH scripts_from_bin
  "${CMAKE_INSTALL_FULL_BINDIR}" "${installed_scripts}")
cmake_path(SET link NORMALIZE
  "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${scripts_from_bin}")
cmake_path(GET link PARENT_PATH link_folder)
file(MAKE_DIRECTORY "${link_folder}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/transform-scripts" "${link}" SYMBOLIC)

target_compile_definitions(scalpel-opt PRIVATE
  SCALPEL_SCRIPTS_FROM_BIN="${scripts_from_bin}"
  SCALPEL_VERSION="${PROJECT_VERSION}")
