scalpel_add_library(ScalpelSlices
  Aliases.cpp
  ApplyMerge.cpp
  BoundsHorizon.cpp
  Conflicts.cpp
  IndexExpr.cpp
  IndexProofs.cpp
  MergeSlices.cpp
  Nests.cpp
  PlanRead.cpp
  PlanRow.cpp
  PlanWrite.cpp
  Slice.cpp
  SliceForm.cpp
  SliceMemory.cpp
  Window.cpp
  WriteAnalysis.cpp
  LINK ScalpelSupport)
