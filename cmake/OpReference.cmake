# docs/ops.md is generated from the ops' ODS text. The target `op-reference`
# refreshes it, and `check-op-reference` fails when it is stale.
set(generate "${CMAKE_COMMAND}"
  "-DTABLEGEN=$<TARGET_FILE:mlir-tblgen>"
  "-DMLIR_INCLUDE_DIR=$<JOIN:${MLIR_INCLUDE_DIRS},$<SEMICOLON>>"
  "-DINCLUDE_DIR=${PROJECT_SOURCE_DIR}/include"
  "-DREFERENCE=${PROJECT_SOURCE_DIR}/docs/ops.md")
set(script "${PROJECT_SOURCE_DIR}/cmake/GenerateOpReference.cmake")

add_custom_target(op-reference COMMAND ${generate} -P "${script}" VERBATIM)
add_custom_target(check-op-reference
  COMMAND ${generate} -DCHECK=ON -P "${script}" VERBATIM)
