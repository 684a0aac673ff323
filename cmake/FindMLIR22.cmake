# Finds MLIR 22 through MLIR_DIR, llvm-config-22 or CMake's own search.
find_program(SCALPEL_LLVM_CONFIG llvm-config-22)
if(SCALPEL_LLVM_CONFIG)
  execute_process(COMMAND "${SCALPEL_LLVM_CONFIG}" --prefix
    OUTPUT_VARIABLE scalpel_llvm_prefix OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
find_package(MLIR REQUIRED CONFIG HINTS ${scalpel_llvm_prefix})
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR
    "Scalpel needs MLIR 22, but ${MLIR_DIR} holds MLIR ${LLVM_VERSION}. "
    "Set MLIR_DIR to the lib/cmake/mlir folder of MLIR 22.")
endif()
