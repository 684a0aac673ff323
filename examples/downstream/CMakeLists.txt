cmake_minimum_required(VERSION 4.4)
# LLVM's CMake package needs C to be enabled.
project(Downstream LANGUAGES C CXX)
# Like MLIR's, Scalpel's headers need no more than this.
set(CMAKE_CXX_STANDARD 17)

set(SCALPEL_GIT_URL "" CACHE STRING
  "Fetch Scalpel from this repository, instead of using an installed one")
if(SCALPEL_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Scalpel GIT_REPOSITORY "${SCALPEL_GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Scalpel)
else()
  find_package(Scalpel 0.1 REQUIRED)
endif()

add_executable(my-opt my-opt.cpp)
target_link_libraries(my-opt PRIVATE Scalpel::TransformOps)

add_executable(merge-slices merge-slices.cpp)
target_link_libraries(merge-slices PRIVATE Scalpel::Slices)
