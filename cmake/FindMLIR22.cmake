# Finds MLIR 22 through MLIR_DIR, llvm-config-22 or CMake's own search.
find_program(SCALPEL_LLVM_CONFIG llvm-config-22)
if(SCALPEL_LLVM_CONFIG)
  execute_process(COMMAND "${SCALPEL_LLVM_CONFIG}" --prefix
    OUTPUT_VARIABLE scalpel_llvm_prefix OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
find_package(MLIR QUIET CONFIG HINTS ${scalpel_llvm_prefix})
if(NOT MLIR_FOUND)
  message(FATAL_ERROR
    "Scalpel needs MLIR 22, and found none. On Debian, install libmlir-22-dev, "
    "mlir-22-tools and llvm-22-dev. Elsewhere, set MLIR_DIR to its "
    "lib/cmake/mlir folder.")
endif()
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR
    "Scalpel needs MLIR 22, but ${MLIR_DIR} holds MLIR ${LLVM_VERSION}. "
    "Set MLIR_DIR to the lib/cmake/mlir folder of MLIR 22.")
endif()
if(NOT TARGET MLIR OR NOT TARGET LLVM)
  message(FATAL_ERROR
    "Scalpel needs the shared MLIR and LLVM libraries, which ${MLIR_DIR} "
    "lacks. Build MLIR with -DLLVM_LINK_LLVM_DYLIB=ON.")
endif()
