scalpel_add_library(ScalpelSupport
  Report.cpp
  Sites.cpp)
