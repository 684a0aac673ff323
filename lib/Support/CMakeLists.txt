scalpel_add_library(ScalpelSupport
  CallIndex.cpp
  Report.cpp
  Sites.cpp)
