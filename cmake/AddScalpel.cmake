# Every target links the shared MLIR and LLVM libraries. AddMLIR's helpers are
# not used: they can pick static archives, which would give the plugin a second
# copy of MLIR.

# Gives a target the project's flags and include paths.
function(scalpel_set_flags target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wno-unused-parameter -fPIC -fno-exceptions
    -fno-semantic-interposition -fvisibility-inlines-hidden)
  # Without NDEBUG, the Transform dialect's headers call checks that an MLIR
  # built without assertions does not have.
  if(NOT LLVM_ENABLE_ASSERTIONS)
    target_compile_definitions(${target} PRIVATE
      "$<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:NDEBUG>")
  endif()
  # The installed headers stay C++17, like MLIR and the compilers built on it.
  target_compile_features(${target} PUBLIC cxx_std_17)
  target_include_directories(${target} SYSTEM PUBLIC
    "$<BUILD_INTERFACE:${MLIR_INCLUDE_DIRS};${LLVM_INCLUDE_DIRS}>")
  target_include_directories(${target} SYSTEM PRIVATE
    "${PROJECT_BINARY_DIR}/include")
  target_include_directories(${target} PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
  target_link_libraries(${target} PUBLIC MLIR LLVM)
endfunction()

# MLIR's headers take over ten times as long to compile as a typical source
# file here, so all targets share one precompiled header.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/Precompiled.cpp" CONTENT "")
add_library(ScalpelPrecompiled OBJECT "${PROJECT_BINARY_DIR}/Precompiled.cpp")
scalpel_set_flags(ScalpelPrecompiled)
target_precompile_headers(ScalpelPrecompiled PRIVATE
  <mlir/Dialect/Affine/IR/AffineOps.h>
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/Linalg/IR/Linalg.h>
  <mlir/Dialect/Math/IR/Math.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/Dialect/Tensor/IR/Tensor.h>
  <mlir/Dialect/Transform/IR/TransformDialect.h>
  <mlir/Dialect/Transform/Interfaces/TransformInterfaces.h>
  <mlir/IR/PatternMatch.h>)

function(scalpel_configure target)
  scalpel_set_flags(${target})
  target_precompile_headers(${target} REUSE_FROM ScalpelPrecompiled)
endfunction()

# scalpel_add_library(<name> <source>... [LINK <library>...])
# Other projects know the library ScalpelX as Scalpel::X.
function(scalpel_add_library name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  scalpel_configure(${name})
  target_link_libraries(${name} PUBLIC ${ARG_LINK})
  string(REGEX REPLACE "^Scalpel" "" export_name ${name})
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${export_name})
  add_library(Scalpel::${export_name} ALIAS ${name})
  set_property(GLOBAL APPEND PROPERTY SCALPEL_LIBRARIES ${name})
endfunction()

# scalpel_add_executable(<name> <source>... [LINK <library>...])
function(scalpel_add_executable name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
  scalpel_configure(${name})
  target_link_libraries(${name} PRIVATE ${ARG_LINK})
endfunction()
