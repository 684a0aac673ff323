scalpel_add_library(ScalpelSupport
  CallIndex.cpp
  DroppedDims.cpp
  Layout.cpp
  ReachableBlocks.cpp
  Report.cpp
  Sites.cpp)
