scalpel_add_library(ScalpelPrecision
  Calibrate.cpp
  ToleranceSearch.cpp
  Trials.cpp
  LINK
  ScalpelExecution
  ScalpelRetype
  ScalpelSupport)
