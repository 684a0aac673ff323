scalpel_add_library(ScalpelExecution
  Array.cpp
  Call.cpp
  Checkpoint.cpp
  ChildProcess.cpp
  Comparison.cpp
  Experiment.cpp
  Inputs.cpp
  IntegerBounds.cpp
  Jit.cpp
  Lowering.cpp
  Npy.cpp
  Program.cpp
  Signature.cpp
  Worker.cpp
  LINK
  ScalpelSupport)

set_source_files_properties(Jit.cpp PROPERTIES
  COMPILE_DEFINITIONS SCALPEL_RUNTIME_DIR="${LLVM_LIBRARY_DIR}")
