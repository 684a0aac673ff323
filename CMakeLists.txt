cmake_minimum_required(VERSION 3.25)
project(Scalpel VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Targeted, explained rewrites for MLIR's Transform dialect")

option(SCALPEL_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

include(GNUInstallDirs)
set(SCALPEL_INSTALL_SCRIPTDIR
  "${CMAKE_INSTALL_DATADIR}/scalpel/transform-scripts")
include(cmake/FindMLIR22.cmake)
include(cmake/AddScalpel.cmake)

add_subdirectory(include/scalpel/TransformOps)
add_subdirectory(lib)
add_subdirectory(tools)
if(SCALPEL_BUILD_TESTS)
  add_subdirectory(test)
endif()
