scalpel_add_library(ScalpelPrecision
  Calibrate.cpp
  ToleranceSearch.cpp
  LINK
  ScalpelExecution
  ScalpelRetype
  ScalpelSupport)
