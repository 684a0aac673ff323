scalpel_add_executable(scalpel-opt
  Check.cpp
  Diff.cpp
  Explanation.cpp
  Files.cpp
  Options.cpp
  Pipeline.cpp
  Script.cpp
  ScriptLibrary.cpp
  Selector.cpp
  ValueNames.cpp
  scalpel-opt.cpp
  LINK ScalpelTransformOps)

# The program finds the scripts by their place relative to itself. A link puts
# them in the same place in the build tree.
set(link "${PROJECT_BINARY_DIR}/${SCALPEL_SCRIPT_DIR}")
cmake_path(GET link PARENT_PATH link_folder)
file(MAKE_DIRECTORY "${link_folder}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/transform-scripts" "${link}" SYMBOLIC)

target_compile_definitions(scalpel-opt PRIVATE
  SCALPEL_SCRIPTS_FROM_BIN="../${SCALPEL_SCRIPT_DIR}"
  SCALPEL_VERSION="${PROJECT_VERSION}")
