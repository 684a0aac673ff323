scalpel_add_library(ScalpelRetype
  Options.cpp
  Quantization.cpp
  Retype.cpp
  LINK
  ScalpelSupport)
