scalpel_add_library(ScalpelSupport
  CallIndex.cpp
  DroppedDims.cpp
  Layout.cpp
  Report.cpp
  Sites.cpp)
