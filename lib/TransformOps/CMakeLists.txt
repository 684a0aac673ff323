scalpel_add_library(ScalpelTransformOps
  CastOps.cpp
  ConstantOps.cpp
  ExecutionOps.cpp
  Extension.cpp
  Graveyard.cpp
  Handles.cpp
  PayloadWatch.cpp
  PrecisionOps.cpp
  RetypeOps.cpp
  SiteRewrite.cpp
  SliceOps.cpp
  TargetingOps.cpp
  LINK
  ScalpelCasts
  ScalpelConstants
  ScalpelExecution
  ScalpelPrecision
  ScalpelRetype
  ScalpelSlices
  ScalpelSupport
  ScalpelTargeting)
add_dependencies(ScalpelTransformOps ScalpelOpsIncGen)

# The top of Handles.cpp gives the reason.
set_source_files_properties(Handles.cpp PROPERTIES
  COMPILE_OPTIONS -fno-access-control SKIP_PRECOMPILE_HEADERS ON)
