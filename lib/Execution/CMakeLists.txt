scalpel_add_library(ScalpelExecution
  Array.cpp
  BoundsChecks.cpp
  Branches.cpp
  BufferGuards.cpp
  Call.cpp
  Checkpoint.cpp
  ChildProcess.cpp
  Comparison.cpp
  Decompose.cpp
  Entry.cpp
  EntryFunction.cpp
  Experiment.cpp
  Functions.cpp
  InputSources.cpp
  Inputs.cpp
  IntegerBounds.cpp
  Jit.cpp
  Lowering.cpp
  Npy.cpp
  Pieces.cpp
  Program.cpp
  Signature.cpp
  SymbolGraph.cpp
  Table.cpp
  TensorUses.cpp
  Worker.cpp
  LINK
  ScalpelSupport)

# The versioned files: their plain names come only with the development package.
set(runtime "")
foreach(library mlir_float16_utils mlir_c_runner_utils mlir_runner_utils)
  string(APPEND runtime "\"$<TARGET_FILE:${library}>\",")
endforeach()
set_source_files_properties(Jit.cpp PROPERTIES
  COMPILE_DEFINITIONS "SCALPEL_RUNTIME_LIBRARIES=${runtime}")
