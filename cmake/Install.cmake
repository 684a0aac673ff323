# Installs a prefix that can be moved: nothing in it holds the prefix's path.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Debian keeps MLIR's library outside the loader's path.
set_target_properties(scalpel-opt scalpel-lsp-server ScalpelPlugin PROPERTIES
  INSTALL_RPATH "${LLVM_LIBRARY_DIR}")
install(TARGETS scalpel-opt scalpel-lsp-server DESTINATION bin)
install(TARGETS ScalpelPlugin DESTINATION "${CMAKE_INSTALL_LIBDIR}")
install(DIRECTORY transform-scripts/ DESTINATION "${SCALPEL_SCRIPT_DIR}")

get_property(scalpel_libraries GLOBAL PROPERTY SCALPEL_LIBRARIES)
install(TARGETS ${scalpel_libraries} EXPORT ScalpelTargets
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/scalpel TYPE INCLUDE FILES_MATCHING PATTERN *.h)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/Scalpel")
list(TRANSFORM scalpel_libraries REPLACE "^Scalpel" "Scalpel::"
  OUTPUT_VARIABLE scalpel_exported_libraries)
configure_package_config_file(cmake/ScalpelConfig.cmake.in ScalpelConfig.cmake
  INSTALL_DESTINATION "${package_dir}"
  PATH_VARS SCALPEL_SCRIPT_DIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(ScalpelConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(EXPORT ScalpelTargets NAMESPACE Scalpel:: DESTINATION "${package_dir}")
install(FILES
  "${PROJECT_BINARY_DIR}/ScalpelConfig.cmake"
  "${PROJECT_BINARY_DIR}/ScalpelConfigVersion.cmake"
  DESTINATION "${package_dir}")
