set(tool "${PROJECT_SOURCE_DIR}/tools/scalpel-opt")
scalpel_add_executable(read-options
  read-options.cpp "${tool}/Files.cpp" "${tool}/Selector.cpp"
  LINK ScalpelExecution ScalpelTargeting)
target_include_directories(read-options PRIVATE
  "${tool}" "${PROJECT_SOURCE_DIR}/lib/Execution")
