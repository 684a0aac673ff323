cmake_minimum_required(VERSION 4.4)
project(Scalpel VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Targeted, explained rewrites for MLIR's Transform dialect")

option(SCALPEL_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SCALPEL_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(oldest_GNU 16)
set(oldest_Clang 22)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${oldest_${CMAKE_CXX_COMPILER_ID}}")
  message(FATAL_ERROR
    "Scalpel needs GCC ${oldest_GNU} or Clang ${oldest_Clang}, but "
    "${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a "
    "newer compiler, and use a new build folder.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
# Relative to the build folder and to an installed prefix alike.
set(SCALPEL_SCRIPT_DIR share/scalpel/transform-scripts)

include(cmake/FindMLIR22.cmake)
include(cmake/AddScalpel.cmake)

add_subdirectory(include/scalpel/TransformOps)
add_subdirectory(lib)
add_subdirectory(tools)
if(SCALPEL_BUILD_TESTS)
  add_subdirectory(test)
  add_dependencies(check-scalpel scalpel-lsp-server)
endif()
if(SCALPEL_INSTALL)
  include(cmake/Install.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/OpReference.cmake)
  include(cmake/Package.cmake)
endif()
